//! What `#[newb_test]` and `newb::main!` expand to.

pub(crate) mod public {}
