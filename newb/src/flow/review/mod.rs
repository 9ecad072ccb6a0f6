//! A test's side of `newb review`. Under review, a pin, a snapshot or an inline text that no longer holds
//! is noted with what would take its place, and the test goes on. Nothing here saves any of them.

mod change;
mod findings;
mod rust_test;

pub(crate) use change::{Change, ChangeTarget};
pub(crate) use findings::Review;
#[cfg(feature = "full")]
pub(crate) use findings::{Finding, ReviewRequest};
pub(crate) use rust_test::FailedRustTest;
