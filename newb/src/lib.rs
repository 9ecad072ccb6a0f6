//! Tests software the way a newcomer meets it: through its terminal and its docs.
//!
//! # Drive a program
//!
//! A [`Flow`] starts a program in a real terminal. Each of its methods is one step of a test: it waits
//! until the program is ready, so a test needs no sleeps, and it panics at your line if it fails.
//!
//! ```
//! use newb::{Flow, Key};
//!
//! let mut flow = Flow::spawn("printf 'Your name: '; read name; echo Hello $name");
//! flow.see("Your name").type_text("Ann").press(Key::ENTER);
//! flow.see("Hello Ann").exit(0);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Type | [`answer`](Flow::answer), [`type_text`](Flow::type_text), [`press`](Flow::press), [`confirm`](Flow::confirm) |
//! | Pick from a list | [`choose`](Flow::choose), [`tick`](Flow::tick) |
//! | Check text | [`see`](Flow::see), [`see_not`](Flow::see_not), [`see_line`](Flow::see_line) |
//! | Check a prompt | [`asked`](Flow::asked), [`items`](Flow::items), [`highlighted`](Flow::highlighted) |
//! | Check how it ends | [`exit`](Flow::exit) |
//! | Check anything else | [`wait_until`](Flow::wait_until), [`screen`](Flow::screen) |
//! | Set the folder, variables or size | [`Flow::builder`] |
//!
//! # Write the steps in English
//!
//! [`step`](Flow::step) does what a sentence says, and [`expect`](Flow::expect) checks one. Put
//! [`#[newb_test]`](newb_test) on the test in place of `#[test]`:
//!
//! ```test_harness
//! use newb::{Flow, newb_test};
//!
//! #[newb_test]
//! fn greets_by_name() {
//!     let mut flow = Flow::spawn("printf 'Your name: '; read name; echo Hello $name");
//!     flow.step("Enter 'Ann' as the name").expect("Hello Ann").exit(0);
//! }
//! ```
//!
//! newb reads most sentences itself, and asks a model about the rest. When the test passes, the exact
//! steps that a sentence came to are saved in `.cassettes`. Commit that folder: later runs take those
//! steps against the real program, and need no model.
//!
//! # Handle a failure yourself
//!
//! Each step has a `try_` twin that returns an [`Error`]. Its [`kind`](Error::kind) tells a fault of the
//! program from a test that could not be carried out.
//!
//! ```
//! let error = newb::Flow::spawn("echo Saved").try_see("Deleted").unwrap_err();
//! assert_eq!(error.kind(), newb::ErrorKind::Failed);
//! ```
//!
//! # More
//!
//! The default feature, `full`, adds tests in YAML (`newb::main!`), questions to docs (`Flow::ask`), a
//! newcomer's attempt at a goal (`Flow::attempt`), recorded HTTP (`Flow::requested`) and snapshots
//! (`Flow::snapshot`). The manual is in the repository's `docs` folder.

#![warn(missing_docs)]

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
#[cfg(feature = "full")]
mod mcp;
mod model;
#[cfg(feature = "full")]
mod record;
#[cfg(feature = "full")]
mod report;
#[cfg(feature = "full")]
mod review;
#[cfg(feature = "full")]
mod runtime;
#[cfg(feature = "full")]
mod suite;
#[cfg(feature = "full")]
mod system;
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
pub use newb_core::base::error::{Error, ErrorKind, Result};
pub use newb_core::plan::{ItemState, LineCheck, ProgramState, TextCheck};
pub use newb_core::scenario::{FileCheck, Output, Run};
pub use newb_core::terminal::{AsKey, Cell, Color, Command, Key, Screen, Style};
#[cfg(feature = "full")]
pub use report::public::*;
#[cfg(feature = "full")]
pub use suite::docs_report::{report, try_report};
