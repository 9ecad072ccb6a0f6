//! Whether a check holds of one moment. There are three findings, not two: what cannot be told
//! satisfies neither a check nor its negation.

mod complaint;
mod history;
mod items;
mod page;
mod roles;
mod said;

use std::cell::OnceCell;

use super::prompt::{InputMode, Kind, Prompt};
use super::{Check, Source, noise, text, words};
use crate::terminal::{Asked, Console, Exit, Screen};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Finding {
    Holds,
    /// With what is so instead.
    Fails(String),
    Unclear(String),
}

use Finding::{Fails, Holds, Unclear};
pub(crate) use roles::questions;

fn holds_or(holds: bool, otherwise: impl FnOnce() -> String) -> Finding {
    if holds { Holds } else { Fails(otherwise()) }
}

/// A program at one moment.
pub(crate) struct Scene {
    pub screen: Screen,
    pub exit: Option<Exit>,
    before_input: Option<Screen>,
    /// What has scrolled off, where a check needs it.
    pub(super) scrollback: String,
    /// All that was written, where a check needs it and it is known.
    pub(super) written: Option<String>,
    /// `None` while the program is not asking anything.
    mode: Option<InputMode>,
    prompt: OnceCell<Prompt>,
    asked: Vec<Asked>,
    answered: OnceCell<Vec<roles::Answered>>,
    is_mid_answer: bool,
}

impl Scene {
    /// Of a program that has settled.
    pub(crate) fn of(console: &mut Console) -> Self {
        let mode = console.may_be_listening().then(|| InputMode::of(console));
        Self { mode, ..Self::glimpse(console) }
    }

    /// Of a program that may be in the middle of drawing, so that only its text can be relied on.
    pub(super) fn glimpse(console: &mut Console) -> Self {
        let (exit, mode) = (console.exit(), Some(InputMode::of(console)).filter(|_| console.exit().is_none()));
        let (before_input, asked) = (console.screen_at_input().cloned(), console.asked().to_vec());
        Self {
            before_input,
            asked,
            is_mid_answer: console.is_mid_answer(),
            exit,
            mode,
            ..Self::still(console.screen())
        }
    }

    pub(crate) fn still(screen: Screen) -> Self {
        Self {
            screen,
            exit: None,
            before_input: None,
            scrollback: String::new(),
            written: None,
            mode: None,
            prompt: OnceCell::new(),
            asked: Vec::new(),
            answered: OnceCell::new(),
            is_mid_answer: false,
        }
    }

    /// The same moment, showing another screen, such as a masked one.
    pub(crate) fn showing(&self, screen: Screen) -> Self {
        Self { exit: self.exit, mode: self.mode, ..Self::still(screen) }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.mode.is_some()
    }

    pub(crate) fn prompt(&self) -> &Prompt {
        self.prompt.get_or_init(|| self.mode.map(|mode| Prompt::read(&self.screen, mode)).unwrap_or_default())
    }

    pub(crate) fn evaluate(&self, check: &Check) -> Finding {
        let screen = &*self.screen;
        let absent = |text: &str| format!("\"{text}\" is not on the screen.");
        let nearly = |text: &str| {
            Unclear(format!("\"{text}\" is on the screen only in another case, or as part of something else."))
        };
        match check {
            Check::Exact(wanted) => holds_or(text::contains_exactly(screen, wanted), || absent(wanted)),
            Check::Text(wanted) if text::shows(screen, wanted) => Holds,
            Check::Text(wanted) if text::might_show(screen, wanted) => nearly(wanted),
            Check::Text(wanted) => Fails(absent(wanted)),
            Check::Statement(wanted) => self.says(wanted, Source::Screen),
            Check::Says { text, source } => self.says(text, *source),
            Check::Rows { noun, state, are } => self.rows(noun, state, are),
            Check::Resembles(wanted) => holds_or(text::shows(&noise::mask(screen, wanted), wanted), || absent(wanted)),
            Check::Regex(pattern) => match text::regex(pattern) {
                Ok(regex) => holds_or(regex.is_match(screen), || format!("Nothing on the screen matches /{pattern}/.")),
                Err(fault) => Unclear(fault.to_string()),
            },
            Check::Under { heading, text } => self.under(heading, text),
            Check::Order { first, second } => self.order(first, second),
            Check::Beside { label, text } => self.beside(label, text),
            Check::Line { at, text, starts, ends } => self.line(*at, text, *starts, *ends),
            Check::Output(wanted) if text::might_show(&self.scrollback, wanted) => {
                Unclear(format!("\"{wanted}\" has scrolled off the screen."))
            }
            Check::Output(wanted) => self.evaluate(&Check::Text(wanted.clone())),
            Check::HasShown(wanted) => self.has_shown(wanted),
            Check::Occurs { text, times } => self.occurs(text, *times),
            Check::HasAsked(name) => self.has_asked(name),
            Check::Complaint => self.complaint(),
            Check::Figures => self.figures(),
            Check::Field { key, text } => self.field(key, text),
            Check::Answered { question, answer } => self.has_answer(question, answer),
            Check::NothingDone(deed) => self.nothing_done(deed),
            Check::Refused => self.refusal(),
            Check::Printed { text, source } => self.printed(text, *source),
            Check::Title(title) => holds_or(text::shows(self.screen.title(), title), || {
                format!("The window's title is \"{}\".", self.screen.title())
            }),
            Check::Reacted => holds_or(self.exit.is_some() || self.before_input.as_ref() != Some(&self.screen), || {
                "Nothing happened.".to_owned()
            }),
            Check::Asks(_)
            | Check::Prompts(_)
            | Check::Question(_)
            | Check::AsksAgain
            | Check::AsksYesOrNo
            | Check::Default(_)
            | Check::Value(_) => self.question(check),
            Check::Item { label, is } => self.item(label, *is),
            Check::Only { labels, are } => self.only(labels, *are),
            Check::Count { of, is, number } => self.count(*of, *is, *number),
            Check::Position { label, is } => self.position(label, *is),
            Check::Exit(status) => self.exited(|exit| exit.status() == *status),
            Check::ExitedWithError => self.exited(|exit| matches!(exit, Exit::Status(1..))),
            Check::Exited => holds_or(self.exit.is_some(), || "The program is still running.".to_owned()),
            Check::Listening => holds_or(self.is_asking(), || "The program is not waiting for input.".to_owned()),
            Check::Not(inner) => match self.evaluate(inner) {
                Holds => Fails(match &**inner {
                    Check::Exact(text) | Check::Text(text) => format!("\"{text}\" is on the screen."),
                    inner => format!("On the contrary, {inner}."),
                }),
                Fails(_) => Holds,
                unclear => unclear,
            },
            Check::All(checks) | Check::Any(checks) if checks.is_empty() => {
                Unclear("There is nothing to check.".to_owned())
            }
            Check::All(checks) => {
                let findings: Vec<Finding> =
                    checks.iter().map(|check| self.evaluate(check)).filter(|finding| *finding != Holds).collect();
                findings
                    .iter()
                    .find(|finding| matches!(finding, Fails(_)))
                    .or(findings.first())
                    .cloned()
                    .unwrap_or(Holds)
            }
            Check::Any(checks) => {
                let findings: Vec<Finding> = checks.iter().map(|check| self.evaluate(check)).collect();
                match &findings[0] {
                    _ if findings.contains(&Holds) => Holds,
                    Fails(why) if findings.iter().any(|finding| matches!(finding, Unclear(_))) => Unclear(why.clone()),
                    first => first.clone(),
                }
            }
        }
    }

    /// Of a check's alternatives, only those that hold here, or else the first.
    pub(crate) fn narrow(&self, check: Check) -> Check {
        match check {
            Check::Any(mut checks) if !checks.is_empty() => {
                let holding = checks.iter().position(|check| self.evaluate(check) == Holds);
                self.narrow(checks.swap_remove(holding.unwrap_or(0)))
            }
            Check::All(checks) => Check::All(checks.into_iter().map(|check| self.narrow(check)).collect()),
            check => check,
        }
    }

    fn exited(&self, as_wanted: impl Fn(Exit) -> bool) -> Finding {
        match self.exit {
            Some(exit) => holds_or(as_wanted(exit), || format!("The program {exit}.")),
            None => Unclear("The program has not exited.".to_owned()),
        }
    }

    fn question(&self, check: &Check) -> Finding {
        let prompt = self.prompt();
        if let Some(exit) = self.exit {
            return Fails(format!("The program is asking nothing: it {exit}."));
        }
        if prompt.question.is_empty() && prompt.items.is_empty() && prompt.value.is_empty() {
            return Unclear("No question is being asked.".to_owned());
        }
        let asked = || format!("The question is \"{}\".", prompt.question);
        let plain = |text: &str| text::flatten(text).to_lowercase();
        match check {
            Check::Asks(name) => history::asks(prompt, name),
            Check::Prompts(wanted) => holds_or(text::has_word(&plain(&prompt.text), &plain(wanted)), asked),
            Check::Question(wanted) => {
                holds_or(words::split(&noise::mask(&prompt.question, wanted)) == words::split(wanted), asked)
            }
            Check::AsksAgain => {
                match self.before_input.as_ref().zip(self.mode).map(|(before, mode)| Prompt::read(before, mode)) {
                    Some(before) if !before.question.is_empty() => holds_or(before.question == prompt.question, asked),
                    _ => Unclear("No question was answered before this one.".to_owned()),
                }
            }
            Check::AsksYesOrNo => holds_or(prompt.takes_yes_or_no(), asked),
            Check::Value(wanted) => {
                holds_or(prompt.value == *wanted, || format!("The field holds \"{}\".", prompt.value))
            }
            Check::Default(wanted) => {
                let shown =
                    prompt.highlighted().map(|item| &item.label).or(prompt.default.as_ref()).unwrap_or(&prompt.value);
                let is_highlighted = prompt.item(wanted).is_some_and(|item| item.highlighted);
                let is_same_answer = prompt.kind == Kind::Confirm
                    && words::yes_or_no(wanted).is_some_and(|yes| words::yes_or_no(shown) == Some(yes));
                if shown.is_empty() {
                    return Unclear(format!("\"{}\" shows no default.", prompt.text));
                }
                holds_or(is_highlighted || is_same_answer || plain(shown) == plain(wanted), || {
                    format!("The default is \"{shown}\".")
                })
            }
            _ => Unclear(asked()),
        }
    }
}
