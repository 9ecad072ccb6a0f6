//! Exact steps, and how they run against a live program. Knows nothing of English or models.
//! A step states intent, never keystrokes that happen to work: each run reads the real screen.

mod act;
mod action;
mod check;
mod navigate;
pub(crate) mod pattern;
mod pin;
mod prompt;
mod require;
pub(crate) mod text;
mod verify;

pub(crate) use act::act;
pub(crate) use action::{Action, scalar};
pub(crate) use check::{Check, Search, Status, color_name, literal_line, named_color, whole_list};
pub use check::{ItemState, LineCheck, ProgramState, TextCheck};
pub(crate) use pin::{Evidence, Masks, pin};
pub(crate) use prompt::{InputMode, Item, Kind, Look, Prompt, is_red, yes_or_no};
pub(crate) use require::is_unproven;
use require::require;
pub(crate) use verify::{Moment, Timing, await_check};
