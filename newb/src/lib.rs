//! Tests software the way a newcomer meets it: through its terminal and its docs.
//!
//! A [`Flow`] drives a program in a real terminal, from plain English or with exact verbs:
//!
//! ```
//! let mut flow = newb::Flow::spawn("printf 'Your name: '; read name; echo Hello $name");
//! flow.step("Enter 'Ann' as the name").expect("Hello Ann").exit(0);
//! ```
//!
//! Mark a test with [`#[newb_test]`](newb_test), and whatever it needs from a model or a server is
//! recorded once and replayed after that. The manual is in the repository's `docs` folder.

#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "full"),
    allow(dead_code, unused_imports, reason = "the core has parts that only `full` uses")
)]

mod agent;
#[cfg(feature = "full")]
mod cli;
#[cfg(feature = "full")]
mod docs;
mod english;
mod flow;
#[cfg(feature = "full")]
mod follow;
mod harness;
#[cfg(feature = "full")]
mod http;
mod model;
#[cfg(feature = "full")]
mod record;
#[cfg(feature = "full")]
mod report;
#[cfg(feature = "full")]
mod runtime;
#[cfg(feature = "full")]
mod suite;
#[cfg(feature = "full")]
mod tls;
#[cfg(feature = "full")]
mod trace;

#[cfg(feature = "full")]
#[doc(hidden)]
pub use cli::main as __program;
pub use flow::{Builder, Flow};
#[cfg(feature = "full")]
pub use flow::{attempt::public::*, question::public::*, snapshot::Snapshot, traffic::public::*};
pub use harness::public::*;
pub use newb_core::base::error::{Error, Result};
pub use newb_core::plan::{ItemState, LineCheck, ProgramState, TextCheck};
pub use newb_core::scenario::{FileCheck, Output, Run};
pub use newb_core::terminal::{Cell, Color, Command, Screen, Style};
#[cfg(feature = "full")]
pub use report::public::*;
#[cfg(feature = "full")]
pub use suite::docs_report::{report, try_report};
