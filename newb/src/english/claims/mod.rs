//! A claim as a check. Every reading that the grammar allows is made, and the claim holds if one of
//! them does; so each must be sound alone, and what is claimed to be absent must be spelt out.

mod items;
mod texts;

use std::sync::LazyLock;

use super::names;
use super::pattern::{self, Captures, Match, Table};
use super::steps::openings;
use super::token::{self, MAX_TOKENS, Token, written};
use crate::plan::{Check, Prompt, text, words};

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("table.txt")));

/// What a sentence may lean on besides the screen.
pub(crate) struct Context<'a> {
    /// The command, which gives the program a name.
    pub command: &'a str,
    /// The last text that was typed.
    pub typed: Option<&'a str>,
    /// The questions at which this text, or one that holds it, was typed.
    pub typed_at: &'a dyn Fn(&str) -> Vec<String>,
    /// Whether the program has shown this text at any time.
    pub has_shown: &'a dyn Fn(&str) -> bool,
    pub has_mouse: bool,
    pub reads_lines: bool,
}

impl Context<'_> {
    pub(super) fn is_program(&self, name: Option<&[Token]>) -> bool {
        let words = self.command.split(' ').take(2).take_while(|word| !word.starts_with(['\'', '"', '-']));
        let parts = || words.clone().flat_map(|word| word.rsplit('/').next().unwrap_or(word).split(['-', '_', '.']));
        let is_part = |name: &Token| {
            parts().any(|part| part.eq_ignore_ascii_case(&name.word)) && !self.command.starts_with("echo ")
        };
        name.is_none_or(|name| name[0].word.len() > 1 && is_part(&name[0]))
    }
}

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
        let mut known = vec![None; self.tokens.len()];
        Reader { prompt, context }.conjunction(&self.tokens, &mut known)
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
                    | Check::Complaint
                    | Check::Complains(_)
                    | Check::Asks(_)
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
    /// One claim, or several joined by "and". `known` holds what each tail has come to.
    fn conjunction(&self, tokens: &[Token], known: &mut [Option<Option<Check>>]) -> Option<Check> {
        let index = tokens.len().checked_sub(1)?;
        if let Some(check) = &known[index] {
            return check.clone();
        }
        let mut readings = self.readings(tokens);
        for at in
            (1..tokens.len()).filter(|&at| tokens[at].is_in(", ; . and but while") && !tokens[at - 1].is_in(", ; ."))
        {
            let (first, rest) = (&tokens[..at], &tokens[at + 1..]);
            // In "not A and B", the denial may reach B.
            let is_clause = |part: &[Token]| {
                part.iter().any(|token| token.is_in("is are was were has have been"))
                    || part.len() > 1 && part.iter().any(|token| token.word.ends_with("ed"))
            };
            let said = |part: &[Token]| is_clause(part).then(|| texts::statement(part)).flatten();
            let first = Some(self.readings(first))
                .filter(|readings| !readings.is_empty())
                .map(Check::any)
                .or_else(|| said(first));
            if let Some(first) = first
                && let Some(rest) = self.conjunction(rest, known).or_else(|| said(rest))
            {
                readings.push(Check::All(vec![first, rest]));
            }
        }
        readings.sort_by_key(|check| !Claim::is_firm(check));
        let check = (!readings.is_empty()).then(|| Check::any(readings));
        known[index] = Some(check.clone());
        check
    }

    fn readings(&self, tokens: &[Token]) -> Vec<Check> {
        let starts = openings(tokens)
            .into_iter()
            .flat_map(|opening| pattern::after("verify", opening).into_iter().chain([opening]));
        let ends_well =
            |rest: &[Token]| rest.is_empty() || pattern::after("afterword", rest).iter().any(|rest| rest.is_empty());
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
        readings
    }

    fn read(&self, found: &Match<'_>) -> Option<Check> {
        let slots = &found.captures;
        // Only the present screen can be checked, and "never" speaks of all of them.
        if !self.context.is_program(slots.get("program")) || slots.has("never") || (slots.count("not") > 1) {
            return None;
        }
        let signed = |check: Check| Some(if slots.has("not") { check.not() } else { check });
        match found.meaning {
            "exit" => exit(slots),
            "running" => Some(if slots.has("not") { Check::Exited } else { Check::Exited.not() }),
            "asks_again" => signed(Check::AsksAgain),
            "crashes" if slots.has("not") => Some(Check::Any(vec![Check::Exit(0), Check::Exited.not()])),
            "yes_or_no" => signed(Check::AsksYesOrNo),
            "listening" => signed(Check::Listening),
            "asks" => signed(self.asks(slots)?),
            "title" => signed(Check::all(texts::quoted(slots.slot("texts"))?.into_iter().map(Check::Title).collect())),
            "hidden" if slots.has("not") != slots.has("hidden") => {
                Some(Check::Exact(self.context.typed?.to_owned()).not())
            }
            "hidden" => Some(Check::Exact(self.context.typed?.to_owned())),
            "default" | "value" => self.field_holds(found),
            "text" | "complains" | "under" | "order" | "line" | "row" | "by_the_list" => self.texts(found),
            _ => self.items(found),
        }
    }

    fn asks(&self, slots: &Captures<'_>) -> Option<Check> {
        let field = slots.slot("field");
        let field = &field[field.iter().take_while(|token| token.is_in("for about to whether if me us you")).count()..];
        let quotations: Vec<&Token> = field.iter().filter(|token| token.is_quoted).collect();
        let is_name = !field.iter().any(|token| {
            token.is_in("and but no nothing shown displayed visible") || token.is_quoted && quotations.len() > 1
        }) || self.prompt.is_about(&written(field)) && !slots.has("not");
        // What is denied must be a plain name, or any unread words would make the denial true.
        let is_plain = field.len() <= 5
            && !field.iter().any(|token| token.is_in("anything something any more other else twice all every than"));
        match quotations[..] {
            [only] if names::field(field) == only.text && (slots.has("very") || only.text.contains(' ')) => {
                Some(Check::Prompts(only.text.trim_end_matches([':', ' ']).to_owned()))
            }
            _ if slots.has("very") || names::names_any_field(field) || !is_name || (slots.has("not") && !is_plain) => {
                None
            }
            _ => Some(Check::Asks(names::field(field))),
        }
    }

    /// The field that a claim names must be the one on the screen, even for a denial.
    fn about(&self, slots: &Captures<'_>, check: Check) -> Check {
        match slots
            .get("field")
            .filter(|field| !names::names_any_field(field) && !names::is_kind_of_item(field, &Prompt::default()))
        {
            Some(field) => Check::All(vec![Check::Asks(names::field(field)), check]),
            None => check,
        }
    }

    fn field_holds(&self, found: &Match<'_>) -> Option<Check> {
        let slots = &found.captures;
        let words = slots.slot("value");
        let value = || {
            names::item(words, self.prompt)
                .map(|item| item.label.clone())
                .or_else(|| names::value(words, true, &Prompt::default()))
        };
        let check = match found.meaning {
            "default" => Check::Default(value()?),
            _ => Check::Value(if slots.has("empty") { String::new() } else { value()? }),
        };
        Some(self.about(slots, if slots.has("not") { check.not() } else { check }))
    }
}

fn exit(slots: &Captures<'_>) -> Option<Check> {
    let status = slots.get("status").and_then(names::count).map(|status| Check::Exit(status as i32));
    let manner = [slots.has("clean").then_some(Check::Exit(0)), slots.has("error").then_some(Check::ExitedWithError)];
    let parts: Vec<Check> = status.into_iter().chain(manner.into_iter().flatten()).collect();
    Some(match (&parts[..], slots.has("not")) {
        ([], false) => Check::Exited,
        ([], true) => Check::Exited.not(),
        (_, false) => Check::all(parts),
        ([Check::Exit(0)], true) => Check::ExitedWithError,
        ([Check::ExitedWithError], true) => Check::Exit(0),
        (_, true) => Check::all(parts).not(),
    })
}

/// Whether the words name something, and do not only describe it or go on to say more.
fn is_plain_name(tokens: &[Token]) -> bool {
    let is_grammar = |token: &Token| {
        token.is_quoted
            || token.is_in(", ; . and or but nor is are was were not no any anything all every other else it them")
    };
    (1..=5).contains(&tokens.len()) && !tokens.iter().any(is_grammar) && !words::meaningful(&written(tokens)).is_empty()
}
