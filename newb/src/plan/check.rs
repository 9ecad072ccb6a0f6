//! What can be required of a program. Cassettes store these, so a variant's name and meaning are fixed.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Check {
    /// These very characters.
    Exact(String),
    /// These whole words, however they are spaced or wrapped.
    Text(String),
    /// A line says this, give or take small words, and does not deny it.
    Statement(String),
    /// These words, once noise is masked on the screen as it is in them.
    Resembles(String),
    Regex(String),
    Under {
        heading: String,
        text: String,
    },
    Order {
        first: String,
        second: String,
    },
    /// The text is on the row of this item, or else on a line with this label.
    Beside {
        label: String,
        text: String,
    },
    /// Blank lines do not count.
    Line {
        at: Position,
        text: String,
        starts: bool,
        ends: bool,
    },
    /// As `Text`, but not plainly false while the words are in the scrollback.
    Output(String),
    /// Something reads as an error.
    Complaint,
    /// Something that reads as an error says this.
    Complains(String),
    /// These words, other than as the echo of an answer to one of these questions.
    Printed {
        text: String,
        typed_at: Vec<String>,
    },
    Title(String),
    /// The screen is no longer what it was at the last input.
    Reacted,

    /// The question has these words.
    Asks(String),
    /// The question has this very text.
    Prompts(String),
    /// The question is this one, once noise is masked in both.
    Question(String),
    /// The question is the one that had the last input.
    AsksAgain,
    AsksYesOrNo,
    Default(String),
    Value(String),
    Item {
        label: String,
        is: Trait,
    },
    /// These items, and no others, have the trait.
    Only {
        labels: Vec<String>,
        are: Trait,
    },
    Count {
        of: Trait,
        is: Bound,
        number: usize,
    },
    Position {
        label: String,
        is: Position,
    },

    Exit(i32),
    Exited,
    /// Exited of its own accord, with a status other than 0.
    ExitedWithError,
    Listening,

    Not(Box<Check>),
    All(Vec<Check>),
    Any(Vec<Check>),
}

/// What may be true of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trait {
    Listed,
    /// Listed, and not disabled.
    Available,
    Highlighted,
    Ticked,
    Unticked,
    Disabled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

/// Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Position {
    FromStart(usize),
    FromEnd(usize),
}

impl Check {
    pub(crate) fn not(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub(crate) fn all(checks: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(checks).map_or_else(Self::All, |[only]| only)
    }

    pub(crate) fn any(checks: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(checks).map_or_else(Self::Any, |[only]| only)
    }

    /// Whether it, or any part of it, is so.
    pub(crate) fn has(&self, is: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Not(check) => is(self) || check.has(is),
            Self::All(checks) | Self::Any(checks) => checks.iter().any(|check| check.has(is)),
            _ => is(self),
        }
    }

    /// Whether it could be true of a half-drawn screen and false of the whole.
    pub(crate) fn needs_rest(&self) -> bool {
        use Check::*;
        self.has(&|check| {
            !matches!(
                check,
                Exact(_)
                    | Text(_)
                    | Statement(_)
                    | Resembles(_)
                    | Regex(_)
                    | Title(_)
                    | Exit(_)
                    | Exited
                    | ExitedWithError
            )
        })
    }

    /// Whether, by holding, it accounts for an exit status other than 0.
    pub(crate) fn asks_for_status(&self) -> bool {
        match self {
            Self::Exit(_) | Self::ExitedWithError => true,
            Self::All(checks) => checks.iter().any(Self::asks_for_status),
            Self::Any(checks) => checks.iter().all(Self::asks_for_status),
            _ => false,
        }
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromStart(place) => write!(f, "{place}"),
            Self::FromEnd(place) => write!(f, "{place} from the end"),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |checks: &[Self], word: &str| checks.iter().map(Self::to_string).collect::<Vec<_>>().join(word);
        match self {
            Self::Exact(text) | Self::Text(text) | Self::Output(text) | Self::Resembles(text) => {
                write!(f, "the screen shows \"{text}\"")
            }
            Self::Statement(text) => write!(f, "a line says \"{text}\""),
            Self::Regex(pattern) => write!(f, "the screen matches /{pattern}/"),
            Self::Under { heading, text } => write!(f, "\"{text}\" is under \"{heading}\""),
            Self::Order { first, second } => write!(f, "\"{first}\" comes before \"{second}\""),
            Self::Beside { label, text } => write!(f, "\"{text}\" is beside \"{label}\""),
            Self::Line { at, text, .. } => write!(f, "line {at} has \"{text}\""),
            Self::Complains(text) => write!(f, "an error says \"{text}\""),
            Self::Printed { text, .. } => write!(f, "the program prints \"{text}\""),
            Self::Complaint => f.write_str("an error is shown"),
            Self::Title(title) => write!(f, "the window's title has \"{title}\""),
            Self::Reacted => f.write_str("the program reacts"),
            Self::Asks(words) => write!(f, "the question is about \"{words}\""),
            Self::Prompts(text) | Self::Question(text) => write!(f, "the question is \"{text}\""),
            Self::AsksAgain => f.write_str("the same question is asked"),
            Self::AsksYesOrNo => f.write_str("the question takes yes or no"),
            Self::Default(value) => write!(f, "the default is \"{value}\""),
            Self::Value(value) => write!(f, "the field holds \"{value}\""),
            Self::Item { label, is } => write!(f, "\"{label}\" is {is}"),
            Self::Only { labels, are } => write!(f, "the {are} items are exactly [{}]", labels.join(", ")),
            Self::Count { of, is: Bound::Exactly, number } => write!(f, "{number} items are {of}"),
            Self::Count { of, is: Bound::AtLeast, number } => write!(f, "at least {number} items are {of}"),
            Self::Count { of, is: Bound::AtMost, number } => write!(f, "at most {number} items are {of}"),
            Self::Position { label, is } => write!(f, "\"{label}\" is item {is}"),
            Self::Exit(status) => write!(f, "the program exits with status {status}"),
            Self::Exited => f.write_str("the program exits"),
            Self::ExitedWithError => f.write_str("the program exits with an error"),
            Self::Listening => f.write_str("the program waits for input"),
            Self::Not(check) => write!(f, "not ({check})"),
            Self::All(checks) => f.write_str(&joined(checks, " and ")),
            Self::Any(checks) => write!(f, "({})", joined(checks, " or ")),
        }
    }
}
