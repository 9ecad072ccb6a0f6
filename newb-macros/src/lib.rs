//! The macros of the `newb` crate, which re-exports and documents them. Use them from there.

#![warn(missing_docs)]

mod dropped;
mod function;
mod runner;
mod test;

use proc_macro::TokenStream;

// Rustdoc adds these lines to the end of what `newb` says of each macro.
/// Import it as `newb::newb_test`.
#[proc_macro_attribute]
pub fn newb_test(arguments: TokenStream, item: TokenStream) -> TokenStream {
    test::expand(arguments.into(), item.clone().into()).map(Into::into).unwrap_or_else(|mistake| {
        // With the item still there, an editor keeps working inside it.
        [mistake.into_compile_error().into(), item].into_iter().collect()
    })
}

/// Call it as `newb::main!()`, at the top level of the target.
#[proc_macro]
pub fn main(input: TokenStream) -> TokenStream {
    let file = proc_macro::Span::call_site().local_file();
    let expanded = runner::expand(input.into(), file.as_deref()).unwrap_or_else(|mistake| {
        let mistake = mistake.into_compile_error();
        quote::quote!(#mistake fn main() {})
    });
    expanded.into()
}
