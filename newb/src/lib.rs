//! Tests software the way a newcomer meets it: through its terminal and its docs.

#![warn(missing_docs)]

mod agent;
mod base;
mod cassette;
#[cfg(feature = "full")]
mod docs;
mod harness;
#[cfg(feature = "full")]
mod http;
mod model;
#[cfg(feature = "full")]
mod report;
#[cfg(feature = "full")]
mod runtime;
mod settings;
#[cfg(feature = "full")]
mod suite;

pub use base::error::{Error, Result};
pub use harness::public::*;
#[cfg(feature = "full")]
pub use report::public::*;
