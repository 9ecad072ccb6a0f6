//! Results, and the forms that they are written in.

pub(crate) mod public {}
