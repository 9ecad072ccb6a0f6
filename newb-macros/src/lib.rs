//! The macros of the `newb` crate, which re-exports and documents them. Use them from there.

mod dropped;
mod function;
mod runner;
mod test;

use proc_macro::TokenStream;

// No rustdoc here: it would be added to what `newb` says of each.
#[proc_macro_attribute]
pub fn newb_test(arguments: TokenStream, item: TokenStream) -> TokenStream {
    test::expand(arguments.into(), item.clone().into()).map(Into::into).unwrap_or_else(|mistake| {
        // With the item still there, an editor keeps working inside it.
        [mistake.into_compile_error().into(), item].into_iter().collect()
    })
}

#[proc_macro]
pub fn main(input: TokenStream) -> TokenStream {
    let file = proc_macro::Span::call_site().local_file();
    let expanded = runner::expand(input.into(), file.as_deref()).unwrap_or_else(|mistake| {
        let mistake = mistake.into_compile_error();
        quote::quote!(#mistake fn main() {})
    });
    expanded.into()
}
