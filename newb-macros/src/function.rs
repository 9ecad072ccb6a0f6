//! A function, parsed only as far as its signature. syn's parser for bodies is slow to build, and
//! the compiler reports a mistake in one better.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Generics, Ident, Result, ReturnType, Token, Visibility};

pub(crate) struct Function {
    pub attributes: Vec<Attribute>,
    pub is_async: bool,
    pub name: Ident,
    pub generics: Generics,
    pub parameters: TokenStream,
    pub output: ReturnType,
    /// All that follows the attributes, as it was written.
    written: TokenStream,
}

impl Parse for Function {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let written = input.fork().parse()?;
        input.parse::<Visibility>()?;
        input.parse::<Option<Token![const]>>()?;
        let is_async = input.parse::<Option<Token![async]>>()?.is_some();
        input.parse::<Option<Token![unsafe]>>()?;
        input.parse::<Option<syn::Abi>>()?;
        input.parse::<Token![fn]>()?;
        let (name, generics) = (input.parse()?, input.parse()?);
        let TokenTree::Group(parameters) = input.parse()? else { return Err(input.error("expected parameters")) };
        let output = input.parse()?;
        input.parse::<TokenStream>()?;
        Ok(Self { attributes, is_async, name, generics, parameters: parameters.stream(), output, written })
    }
}

impl ToTokens for Function {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.attributes);
        tokens.extend(self.written.clone());
    }
}
