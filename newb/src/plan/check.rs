//! What can be required of a program. Cassettes store these, so a variant's name and meaning are fixed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Source;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Check {
    /// These very characters.
    Exact(String),
    /// These whole words, however they are spaced or wrapped.
    Text(String),
    /// The screen says this, give or take small words, and does not deny it.
    Statement(String),
    /// As `Statement`, of some of its lines, once the program has settled.
    Says {
        text: String,
        source: Source,
    },
    /// Of the rows of the last table, these say `state`.
    Rows {
        noun: String,
        state: String,
        are: Share,
    },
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
    /// If a line gives this key a value, the last such line says this.
    Field {
        key: String,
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
    /// As `Text`, of all that the program has written.
    HasShown(String),
    Occurs {
        text: String,
        times: usize,
    },
    /// Something reads as an error.
    Complaint,
    /// What has come since the last answer has a figure or a field.
    Figures,
    /// The last answer was turned down.
    Refused,
    /// As `Text`, of some of the lines.
    Printed {
        text: String,
        source: Source,
    },
    Title(String),
    /// The screen is no longer what it was at the last input.
    Reacted,

    /// The question has these words.
    Asks(String),
    /// This question or an earlier one has them.
    HasAsked(String),
    /// The last question with these words shows this as its answer.
    Answered {
        question: String,
        answer: String,
    },
    /// The program has only complained or given up, and no line has this word for a deed.
    NothingDone(String),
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Share {
    All,
    Exactly(usize),
    Only(String),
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

    pub(crate) fn is_of_the_exit(&self) -> bool {
        matches!(self, Self::Exit(_) | Self::Exited | Self::ExitedWithError)
    }

    /// Gives each of its smallest parts.
    pub(crate) fn visit(&self, each: &mut impl FnMut(&Self)) {
        match self {
            Self::Not(check) => check.visit(each),
            Self::All(checks) | Self::Any(checks) => checks.iter().for_each(|check| check.visit(each)),
            _ => each(self),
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
                    | Printed { source: Source::Output, .. }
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

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Screen => "the screen",
            Self::Output | Self::Statements => "the output",
            Self::Reply => "the reply",
            Self::Warning => "a warning",
            Self::Complaint => "an error",
        })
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
            Self::Says { text, source } => write!(f, "{source} says \"{text}\""),
            Self::Printed { text, source } => write!(f, "{source} has \"{text}\""),
            Self::Rows { noun, state, are: Share::All } => write!(f, "all {noun} in the table are {state}"),
            Self::Rows { noun, state, are: Share::Exactly(number) } => {
                write!(f, "the table has {number} {}", format!("{state} {noun}").trim())
            }
            Self::Rows { state, are: Share::Only(label), .. } => write!(f, "only \"{label}\" in the table is {state}"),
            Self::HasShown(text) => write!(f, "the program has shown \"{text}\""),
            Self::Occurs { text, times } => write!(f, "the screen shows \"{text}\" {times} times"),
            Self::HasAsked(words) => write!(f, "a question has been about \"{words}\""),
            Self::Figures => f.write_str("the reply has figures"),
            Self::Field { key, text } => write!(f, "any line for \"{key}\" says \"{text}\""),
            Self::Answered { question, answer } => write!(f, "the answer for \"{question}\" is \"{answer}\""),
            Self::NothingDone(deed) => write!(f, "nothing has been {deed}"),
            Self::Refused => f.write_str("the answer is refused"),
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
