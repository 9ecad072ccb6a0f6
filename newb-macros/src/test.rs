//! `#[newb_test]`. One expansion serves every runner: a description of the test, a `#[test]` that
//! runs it under libtest, and an entry that `newb::main!()` finds.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, ExprLit, Lit, LitStr, Meta, MetaNameValue, Result, ReturnType};

use crate::function::Function;

pub(crate) fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    if !arguments.is_empty() {
        let advice = "#[newb_test] takes no arguments; set options with `Flow::builder()`";
        return Err(Error::new_spanned(arguments, advice));
    }
    let mut body: Function =
        syn::parse2(item).map_err(|cause| Error::new(cause.span(), "#[newb_test] goes on a function"))?;
    if !body.parameters.is_empty() {
        return Err(Error::new_spanned(&body.parameters, "a test function takes no parameters"));
    }
    if !body.generics.params.is_empty() {
        return Err(Error::new_spanned(&body.generics, "a test function cannot be generic"));
    }

    let (mut ignore, mut should_panic) = (None, None);
    let mut ignore_attribute = None;
    for attribute in std::mem::take(&mut body.attributes) {
        let path = attribute.path();
        if path.is_ident("ignore") {
            ignore = Some(text_of(&attribute, "#[ignore] or #[ignore = \"reason\"]")?);
            ignore_attribute = Some(attribute);
        } else if path.is_ident("should_panic") {
            should_panic = Some(expected_panic(&attribute)?);
        } else if path.segments.last().is_none_or(|last| last.ident != "test") {
            body.attributes.push(attribute);
        } else if body.is_async {
            let advice = "#[newb_test] runs an async test itself; remove this attribute, or put it above #[newb_test]";
            return Err(Error::new_spanned(attribute, advice));
        }
    }

    let name = &body.name;
    let result_span = match &body.output {
        ReturnType::Type(_, result) => result.span(),
        ReturnType::Default => name.span(),
    };
    let call = quote_spanned!(result_span=> #name());
    let call = if body.is_async { quote_spanned!(result_span=> ::newb::__private::block_on(#call)) } else { call };
    let run = quote_spanned!(result_span=> ::newb::__private::Returned::into_result(#call));
    let line = quote_spanned!(name.span()=> ::core::line!());
    let (ignore, should_panic) = (option(ignore), option(should_panic));
    let description = format_ident!("__newb_test_{}", name);
    // The body keeps its name, which backtraces and insta's snapshot names show.
    Ok(quote! {
        #[doc(hidden)]
        const fn #description() -> ::newb::__private::RustTest {
            #body
            ::newb::__private::RustTest {
                package: ::newb::__private::package!(),
                module: ::core::module_path!(),
                function: ::core::stringify!(#name),
                file: ::core::file!(),
                line: #line,
                ignore: #ignore,
                should_panic: #should_panic,
                body: || #run,
            }
        }

        ::newb::__private::register!(#description());

        #[::core::prelude::v1::test]
        #ignore_attribute
        fn #name() {
            #description().run_under_libtest();
        }
    })
}

/// The text of `#[name = "text"]`, which is empty for a bare `#[name]`.
fn text_of(attribute: &Attribute, usage: &str) -> Result<String> {
    match &attribute.meta {
        Meta::Path(_) => Ok(String::new()),
        Meta::NameValue(MetaNameValue { value: Expr::Lit(ExprLit { lit: Lit::Str(text), .. }), .. }) => {
            Ok(text.value())
        }
        _ => Err(Error::new_spanned(attribute, format!("write {usage}"))),
    }
}

fn expected_panic(attribute: &Attribute) -> Result<String> {
    const USAGE: &str = "#[should_panic] or #[should_panic(expected = \"text\")]";
    if !matches!(attribute.meta, Meta::List(_)) {
        return text_of(attribute, USAGE);
    }
    let mut expected = String::new();
    attribute.parse_nested_meta(|argument| {
        if !argument.path.is_ident("expected") {
            return Err(argument.error(format!("write {USAGE}")));
        }
        expected = argument.value()?.parse::<LitStr>()?.value();
        Ok(())
    })?;
    Ok(expected)
}

fn option(text: Option<String>) -> TokenStream {
    match text {
        Some(text) => quote!(::core::option::Option::Some(#text)),
        None => quote!(::core::option::Option::None),
    }
}
