//! Exact steps, and how they run against a live program. Knows nothing of English or models.
//! A step states intent, never keystrokes that happen to work: each run reads the real screen.

mod act;
mod action;
mod capture;
mod check;
mod navigate;
pub mod pattern;
mod pin;
mod prompt;
mod require;
pub mod text;
mod verify;

pub use act::act;
pub use action::{Action, scalar};
pub use capture::{capture, capture_fault};
pub use check::{Check, Search, Status, color_name, literal_line, named_color, whole_list};
pub use check::{ItemState, LineCheck, ProgramState, TextCheck};
pub use pin::{Evidence, Masks, pin};
pub use prompt::{InputMode, Item, Look, Prompt, PromptKind, is_red, yes_or_no};
pub use require::is_unproven;
use require::require;
pub use verify::{Moment, Timing, await_check};
