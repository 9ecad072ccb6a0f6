//! `newb::main!()`: the `main` of a test target, and a guard for each way in which that target
//! could pass without running its tests.

use std::path::Path;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, LitStr, Result};

use crate::dropped::{self, Dropped};

const NEEDS_OWN_HARNESS: &str = "newb::main!() did not run, so no tests file was tested.\n\
    In Cargo.toml, give this target `harness = false`:\n\n[[test]]\nname = \"{}\"\nharness = false\n";

/// `file` is the target's root file, which an editor may not know.
pub(crate) fn expand(input: TokenStream, file: Option<&Path>) -> Result<TokenStream> {
    let folder: Option<LitStr> = syn::parse2(input).map_err(|cause| {
        Error::new(
            cause.span(),
            "write `newb::main!()`, or `newb::main!(\"folder\")` to look for tests files there only",
        )
    })?;
    let folder =
        folder.map_or(quote!(::core::option::Option::None), |name| quote!(::core::option::Option::Some(#name)));
    let dropped = file.map(dropped::find).unwrap_or_default().into_iter().map(|Dropped { conditions, name, file, line }| {
        quote!(#(#[cfg(#conditions)])* ::newb::__private::DroppedTest { name: #name, file: #file, line: #line })
    });
    Ok(quote! {
        fn main() -> ::std::process::ExitCode {
            ::newb::__private::main(&::newb::__private::Target {
                package: ::newb::__private::package!(),
                name: ::core::module_path!(),
                folder: #folder,
                dropped: &[#(#dropped),*],
            })
        }

        // The compiler keeps this only where libtest, and not the function above, is the `main`.
        #[::core::prelude::v1::test]
        fn newb_main_needs_harness_false() {
            ::core::panic!(#NEEDS_OWN_HARNESS, ::core::module_path!());
        }
    })
}
