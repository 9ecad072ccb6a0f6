//! The exact checks. An author can write each one, and cassettes store them, so a variant's name and
//! meaning are fixed.

mod lines;
mod list;
mod outcome;
mod text;

pub use lines::LineCheck;
pub use lines::{ANY_LINES, Lines, literal_line};
pub use list::ItemState;
use list::waiting_prompt;
pub use list::whole_list;
pub use outcome::Outcome;
use outcome::{holds_or, is_default};
use serde::{Deserialize, Serialize};
pub use text::TextCheck;
pub use text::{Search, color_name, named_color};

use super::Prompt;
use super::pattern::{self, Pattern};
use crate::terminal::{Console, Exit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Check {
    See(TextCheck),
    SeeNot(TextCheck),
    SeeRegex(TextCheck),
    Printed(TextCheck),
    NeverPrinted(TextCheck),
    SeeLine(LineCheck),
    SeeLines(LineCheck),
    LastLine(String),
    Asked {
        text: String,
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
    },
    Items(Vec<String>),
    Item {
        text: String,
        is: ItemState,
    },
    Highlighted(String),
    Ticked(Vec<String>),
    Title(String),
    Program(ProgramState),
    Exit(Status),
}

/// What `Flow::program` can require of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProgramState {
    /// It has not exited.
    Running,
    /// It is waiting for input.
    Waiting,
    /// It has changed the screen, or exited, since the last input.
    Reacted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// A failure of the program's own: neither a signal, nor a shell's 126 or 127.
    Nonzero,
    /// It does not account for a failure, which the end of the test still reports.
    Any,
    #[serde(untagged)]
    Is(i32),
}

impl Status {
    pub fn judge(self, exit: Option<Exit>) -> Outcome {
        let exit = exit.ok_or("The program has not exited.")?;
        match (self, exit) {
            (Self::Any, _) => Ok(()),
            (Self::Nonzero, Exit::Status(126 | 127)) => {
                Err(format!("The program {exit}, which is how a shell says that it could not start a command."))
            }
            (Self::Nonzero, Exit::Status(132..=139)) => {
                Err(format!("The program {exit}, which is how a shell says that a command crashed or was killed."))
            }
            (Self::Nonzero, _) => {
                holds_or(matches!(exit, Exit::Status(status) if status != 0), || format!("The program {exit}."))
            }
            (Self::Is(status), _) => holds_or(exit.status() == status, || format!("The program {exit}.")),
        }
    }
}

pub(super) const UNKNOWABLE: &str = "Windows does not show all that a program prints on a terminal.\nUse `see_not`, or `run` the program and check its `stdout`.";

impl Check {
    /// Windows passes on what its console looks like from time to time, and not all that was written to it.
    pub(super) fn is_unknowable(&self) -> bool {
        cfg!(windows) && matches!(self, Self::NeverPrinted(_) | Self::Printed(TextCheck { times: Some(_), .. }))
    }

    /// Whole words on the screen.
    pub fn words(text: impl Into<String>) -> Self {
        Self::See(TextCheck::new(text).whole_words())
    }

    /// Text that is nowhere on the screen, in any case.
    pub fn absent(text: impl Into<String>) -> Self {
        Self::SeeNot(TextCheck::new(text).any_case())
    }

    pub fn item(label: &str, is: ItemState) -> Self {
        Self::Item { text: pattern::escape(label), is }
    }

    /// Whether, by holding, it accounts for an exit status other than 0.
    pub fn asks_for_status(&self) -> bool {
        matches!(self, Self::Exit(Status::Is(_) | Status::Nonzero))
    }

    /// Why it could never fail, or never hold.
    pub fn fault(&self) -> Option<String> {
        let says_nothing = |pattern: &String| Pattern::new(pattern).says_nothing();
        let is_vacuous = match self {
            Self::See(check) | Self::SeeNot(check) => return check.fault(Search::Text),
            Self::SeeRegex(check) => return check.fault(Search::Regex),
            Self::Printed(check) | Self::NeverPrinted(check) if check.needs_a_screen() => {
                return Some("Styles and `on_screen` are for `see`: what was printed has no cells.".to_owned());
            }
            Self::Printed(check) | Self::NeverPrinted(check) => return check.fault(Search::Text),
            Self::SeeLine(check) => check.lines.iter().all(says_nothing),
            Self::SeeLines(check) => !check.lines.is_empty() && check.lines.iter().all(|line| line == ANY_LINES),
            Self::LastLine(text) | Self::Highlighted(text) | Self::Title(text) => says_nothing(text),
            Self::Asked { text, .. } | Self::Item { text, .. } => says_nothing(text),
            Self::Items(_) | Self::Ticked(_) | Self::Program(_) | Self::Exit(_) => false,
        };
        is_vacuous.then(|| "The text has no words, so this step would check nothing.".to_owned())
    }

    /// Whether it holds now. A check on a whole list moves the highlight, and puts it back.
    pub fn evaluate(&self, console: &mut Console) -> Outcome {
        match self {
            Self::See(check) => check.is_seen(Search::Text, console),
            Self::SeeRegex(check) => check.is_seen(Search::Regex, console),
            Self::SeeNot(check) => check.is_not_seen(console),
            _ if self.is_unknowable() => Err(UNKNOWABLE.to_owned()),
            Self::Printed(check) => check.was_printed(console),
            Self::NeverPrinted(check) => check.was_never_printed(console),
            Self::SeeLine(check) => check.is_among_the_lines(console),
            Self::SeeLines(check) => check.is_all_lines(console),
            Self::LastLine(line) => lines::is_last(line, console),
            Self::Asked { text, whole } => is_asked(text, *whole, &waiting_prompt(console)?),
            Self::Items(labels) => list::has_items(labels, console),
            Self::Item { text, is } => list::has_item(text, *is, console),
            Self::Highlighted(label) => list::has_highlight(label, console),
            Self::Ticked(labels) => list::has_ticks(labels, console),
            Self::Title(text) => {
                let title = console.screen().title().to_owned();
                holds_or(Pattern::new(text).is_in(&pattern::plain(&title)), || {
                    format!("The window's title is \"{title}\".")
                })
            }
            Self::Program(ProgramState::Running) => {
                console.exit().map_or(Ok(()), |exit| Err(format!("The program {exit}.")))
            }
            Self::Program(ProgramState::Waiting) => waiting_prompt(console).map(drop),
            Self::Program(ProgramState::Reacted) => {
                let now = console.screen();
                holds_or(console.exit().is_some() || console.screen_at_input() != Some(&now), || {
                    "Nothing happened.".to_owned()
                })
            }
            Self::Exit(status) => status.judge(console.exit()),
        }
    }
}

fn is_asked(text: &str, whole: bool, prompt: &Prompt) -> Outcome {
    let bare = |text: &str| text.trim_end_matches([':', '?', ' ']).to_owned();
    let holds = if whole {
        pattern::matches(&bare(text), &bare(&prompt.question))
    } else {
        // What has been typed is no part of the question.
        let asking = prompt.text.strip_suffix(&prompt.value).unwrap_or(&prompt.text);
        [asking, &prompt.question].iter().any(|asking| Pattern::new(text).is_in(&pattern::plain(asking)))
    };
    holds_or(holds, || match prompt.question.as_str() {
        "" => "No question is being asked.".to_owned(),
        question => format!("The question is \"{question}\"."),
    })
}
