//! What can be done to a program. Cassettes store these, so a variant's name and meaning are fixed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Check;
use crate::terminal::Key;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Type(String),
    /// Types it and submits it once, whether or not the prompt needs Enter for that.
    Answer(String),
    Paste(String),
    Press(Key),
    /// Empties the field.
    Clear,
    /// Answers a yes-or-no question.
    Confirm(bool),
    /// Moves to the item with this label and confirms it.
    Choose(String),
    /// Only moves to it.
    Highlight(String),
    /// Moves to the field of a form that has this label.
    Focus(String),
    Tick(String),
    Untick(String),
    Click(String),
    Scroll(i32),
    Resize(u16, u16),
    /// Waits for a check to hold before going on.
    Require(Check),
}

impl Action {
    /// Whether the program is likely to go on to another question.
    pub(crate) fn submits(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::Confirm(_) | Self::Choose(_)) || *self == Self::Press(Key::ENTER)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(text) => write!(f, "type \"{text}\""),
            Self::Answer(text) => write!(f, "answer \"{text}\""),
            Self::Paste(text) => write!(f, "paste \"{text}\""),
            Self::Press(key) => write!(f, "press {key}"),
            Self::Clear => f.write_str("clear the field"),
            Self::Confirm(yes) => write!(f, "answer {}", if *yes { "yes" } else { "no" }),
            Self::Choose(label) => write!(f, "choose \"{label}\""),
            Self::Highlight(label) | Self::Focus(label) => write!(f, "move to \"{label}\""),
            Self::Tick(label) => write!(f, "tick \"{label}\""),
            Self::Untick(label) => write!(f, "untick \"{label}\""),
            Self::Click(text) => write!(f, "click \"{text}\""),
            Self::Scroll(notches) => write!(f, "scroll {notches}"),
            Self::Resize(columns, rows) => write!(f, "resize to {columns}x{rows}"),
            Self::Require(check) => write!(f, "see that {check}"),
        }
    }
}
