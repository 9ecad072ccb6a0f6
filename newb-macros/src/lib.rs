//! The macros of `newb`. Use them through that crate.
