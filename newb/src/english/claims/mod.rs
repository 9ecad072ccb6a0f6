//! A claim as a check. Every reading that the grammar allows is made, and the claim holds if one of
//! them does; so each must be sound alone, and what is claimed to be absent must be spelt out.

mod answers;
mod exit;
mod gist;
mod items;
mod joints;
mod presence;
mod questions;
mod texts;

use std::sync::LazyLock;

use answers::diff;

use super::pattern::{self, Match, Table};
use super::token::{self, MAX_TOKENS, Token, written};
use super::{Context, names};
use crate::plan::{Check, Prompt, Source, text, words};

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("table.txt")));

/// A sentence that says what is so.
pub(crate) struct Claim {
    tokens: Vec<Token>,
}

impl Claim {
    pub(crate) fn new(sentence: &str, expand: impl Fn(&str) -> String) -> Self {
        Self::of(token::split(sentence, expand))
    }

    pub(super) fn of(tokens: Vec<Token>) -> Self {
        Self { tokens }
    }

    /// The claim as words that the program itself would print.
    pub(crate) fn literally(&self) -> Check {
        match &self.tokens[..] {
            [only] if only.is_quoted => Check::Text(only.text.clone()),
            tokens => Check::Statement(written(tokens)),
        }
    }

    pub(crate) fn is_verbatim_on(&self, screen: &str) -> bool {
        text::shows(screen, &written(&self.tokens))
    }

    /// Whether it reads as a description, which may be true though its words are not on the screen.
    pub(crate) fn is_description(&self) -> bool {
        self.tokens.len() > 1
            && (self.tokens[0].is_in("the a an it there i we")
                || self.tokens.iter().any(|token| token.is_in("is are was were should must has have")))
    }

    /// The check that the grammar makes of it, if any.
    pub(crate) fn check(&self, prompt: &Prompt, context: &Context<'_>) -> Option<Check> {
        if self.tokens.len() > MAX_TOKENS {
            return None;
        }
        let read = self.by_the_tables(prompt, context);
        // How a program ended is not for it to say.
        let is_of_the_exit = read.as_ref().is_some_and(|check| check.has(&Check::is_of_the_exit));
        let said = texts::statement(&self.tokens, Source::Screen)
            .filter(|_| !is_of_the_exit && !matches!(&self.tokens[..], [only] if only.is_quoted));
        let readings: Vec<Check> = read.into_iter().chain(said).collect();
        (!readings.is_empty()).then(|| Check::any(readings))
    }

    /// Whether the tables have a reading of it, and not only the screen's own words could make it true.
    pub(crate) fn is_understood(&self, prompt: &Prompt, context: &Context<'_>) -> bool {
        self.tokens.len() <= MAX_TOKENS && self.by_the_tables(prompt, context).is_some()
    }

    fn by_the_tables(&self, prompt: &Prompt, context: &Context<'_>) -> Option<Check> {
        Reader { prompt, context }.conjunction(&self.tokens, &mut vec![None; self.tokens.len()])
    }

    /// Whether, when this check fails, the claim is false whatever a model might say.
    pub(crate) fn is_firm(check: &Check) -> bool {
        match check {
            Check::Any(readings) => readings.iter().any(Self::is_firm),
            Check::All(parts) => parts.iter().all(Self::is_firm),
            Check::Not(inner) => Self::is_firm(inner),
            _ => !matches!(
                check,
                Check::Statement(_)
                    | Check::Says { .. }
                    | Check::Rows { .. }
                    | Check::Complaint
                    | Check::Refused
                    | Check::Asks(_)
                    | Check::HasAsked(_)
                    | Check::NothingDone(_)
                    | Check::Answered { .. }
                    | Check::Figures
                    | Check::Field { .. }
                    | Check::Under { .. }
                    | Check::Beside { .. }
            ),
        }
    }
}

struct Reader<'a> {
    prompt: &'a Prompt,
    context: &'a Context<'a>,
}

impl Reader<'_> {
    fn readings(&self, tokens: &[Token]) -> Vec<Check> {
        // These may stand almost anywhere, but may be part of a label too.
        let is_idle = |token: &&Token| {
            token.is_in("now still currently already also initially actually really correctly properly indeed")
        };
        let plain: Vec<Token> = tokens.iter().filter(|token| !is_idle(token)).cloned().collect();
        let wordings =
            [tokens, &plain].into_iter().take(1 + usize::from(!plain.is_empty() && plain.len() < tokens.len()));
        let starts = wordings
            .flat_map(|wording| pattern::openings("opening", wording))
            .flat_map(|opening| pattern::after("verify", opening).into_iter().chain([opening]));
        let ends_well = |rest: &[Token]| rest.is_empty() || pattern::is("afterword", rest);
        let mut readings = Vec::new();
        for start in starts {
            let quoted = texts::quoted(start).map(|texts| Check::all(texts.into_iter().map(Check::Text).collect()));
            let found = TABLE.matches(start, ends_well);
            let mut checks: Vec<(&str, Check)> =
                found.iter().filter_map(|found| Some((found.meaning, self.read(found)?))).collect();
            // "The output" is the whole screen, even where a heading has that word.
            if checks.iter().any(|(meaning, _)| *meaning == "text") {
                checks.retain(|(meaning, _)| *meaning != "under");
            }
            let quoted = quoted.filter(|_| checks.is_empty());
            for check in checks.into_iter().map(|(_, check)| check).chain(quoted) {
                if !readings.contains(&check) {
                    readings.push(check);
                }
            }
        }
        let opening = pattern::after("verify", tokens).into_iter().find(|rest| !rest.is_empty());
        readings.extend(gist::readings(opening.unwrap_or(tokens), self));
        let says = |words: &str| tokens.iter().any(|token| token.is_in(words));
        readings.retain(|check| match check {
            Check::Asks(name) if says("again") => {
                self.context.has_asked(name) || self.prompt.is_about("confirm") && !self.prompt.takes_yes_or_no()
            }
            Check::Item { .. } => !says("both"),
            _ => true,
        });
        readings.into_iter().map(|check| self.within_its_field(tokens, check)).collect()
    }

    fn read(&self, found: &Match<'_>) -> Option<Check> {
        let slots = &found.captures;
        // Only the present screen can be checked, and "never" speaks of all of them.
        if !self.context.is_program(slots.get("program")) || slots.has("never") || (slots.count("not") > 1) {
            return None;
        }
        let signed = |check: Check| Some(if slots.has("not") { check.not() } else { check });
        match found.meaning {
            "exit" => exit::exit(slots),
            "shell" => self.shell(slots).and_then(signed),
            "refused" | "accepted" => self.verdict(found),
            "occurs" if !slots.has("not") => match &texts::quoted(slots.slot("texts"))?[..] {
                [text] => Some(Check::Occurs { text: text.clone(), times: names::count(slots.slot("count"))? }),
                _ => None,
            },
            "answered" => self.answered(slots),
            "undone" => self.undone(slots),
            "diff" => diff(slots),
            "between" if !slots.has("not") => {
                let label = |slot: &str| Some(names::item(slots.slot(slot), self.prompt)?.label.clone());
                Some(Check::all(items::in_order(&[label("first")?, label("items")?, label("second")?], true).collect()))
            }
            "rows" => self.rows(slots),
            "running" => Some(if slots.has("not") { Check::Exited } else { Check::Exited.not() }),
            "asks_again" => signed(Check::AsksAgain),
            "crashes" if slots.has("not") => Some(Check::Any(vec![Check::Exit(0), Check::Exited.not()])),
            "yes_or_no" => signed(Check::AsksYesOrNo),
            "listening" => signed(Check::Listening),
            "asks" => signed(self.asks(slots)?),
            "title" => signed(Check::all(texts::quoted(slots.slot("texts"))?.into_iter().map(Check::Title).collect())),
            "hidden" => {
                let shown =
                    Check::Exact(if slots.has("input") { self.context.typed } else { self.context.secret }?.to_owned());
                Some(if slots.has("not") == slots.has("hidden") { shown } else { shown.not() })
            }
            "default" | "value" => self.field_holds(found),
            "text" | "under" | "order" | "line" | "row" | "by_the_list" => self.texts(found),
            _ => self.items(found),
        }
    }
}

/// Whether the words name something, and do not only describe it or go on to say more.
fn is_plain_name(tokens: &[Token]) -> bool {
    let is_grammar = |token: &Token| {
        token.is_quoted
            || token.is_in(", ; . and or but nor is are was were not no any anything all every other else it them")
    };
    (1..=5).contains(&tokens.len()) && !tokens.iter().any(is_grammar) && !words::meaningful(&written(tokens)).is_empty()
}
