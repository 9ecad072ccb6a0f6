//! Actions and checks, and how they run against a live program. Knows nothing of English or models.
//! A plan states intent, never keystrokes that happen to work: each run reads the real screen.

mod act;
mod action;
mod check;
mod evaluate;
mod navigate;
pub(crate) mod noise;
pub(crate) mod pattern;
mod prompt;
pub(crate) mod statement;
pub(crate) mod text;
mod verify;
pub(crate) mod words;

pub(crate) use act::act;
pub(crate) use action::Action;
pub(crate) use check::{Bound, Check, Position, Share, Trait};
pub(crate) use evaluate::{Finding, Scene, questions};
pub(crate) use navigate::{current_list, survey};
pub(crate) use prompt::{InputMode, Item, Kind, Look, Prompt};
pub(crate) use statement::Source;
pub(crate) use verify::{Patience, Timing, await_check, verify, watch};
