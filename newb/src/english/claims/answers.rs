//! Claims about what came of an answer, and about the rows of a table.

use super::texts::statement;
use super::{Reader, is_plain_name};
use crate::english::names;
use crate::english::pattern::{Captures, Match};
use crate::english::token::{Token, written};
use crate::plan::{Check, Prompt, Share, Source};

/// Any answer may be called one of these.
const ANSWERS: &str =
    "it input value answer entry choice selection request guess move command attempt text number name";
/// What a program does once it has its answers.
const DEEDS: &str = "created saved written deleted removed added booked ordered sent installed deployed published changed made printed issued \
    uploaded applied committed pushed charged generated started restarted registered reserved built migrated destroyed stored updated done";

impl Reader<'_> {
    /// "The prompt is back"
    pub(super) fn shell(&self, slots: &Captures<'_>) -> Option<Check> {
        let name = slots
            .get("field")
            .filter(|name| !self.context.is_program(Some(name)) && !name[0].is_in("python node shell repl"));
        match name {
            Some(name) => Some(Check::Prompts(written(name))),
            None => self.prompt.is_shell().then_some(Check::Listening),
        }
    }

    /// "The name is rejected as reserved"
    pub(super) fn verdict(&self, found: &Match<'_>) -> Option<Check> {
        let slots = &found.captures;
        let is_typed = |token: &Token| self.context.typed == Some(&token.text);
        let is_any = |token: &&Token| token.is_in(names::ARTICLES) || token.is_in(ANSWERS) || is_typed(token);
        let field: Vec<Token> = slots.slot("thing").iter().filter(|token| !is_any(token)).cloned().collect();
        let is_refused = (found.meaning == "refused") != slots.has("not");
        let is_asked = |words: &[Token]| self.prompt.is_about(&written(words));
        if !(field.is_empty() || (is_refused && is_asked(&field))) {
            return None;
        }
        let is_idle = |reason: &&[Token]| {
            reason.iter().all(|token| token.is_in("an a invalid not valid input value")) || is_asked(reason)
        };
        match (is_refused, slots.get("texts").filter(|reason| !is_idle(reason))) {
            (true, Some(reason)) => Some(Check::All(vec![Check::Refused, statement(reason, Source::Complaint)?])),
            (true, None) => Some(Check::Refused),
            (false, reason) => reason.is_none().then(|| Check::Refused.not()),
        }
    }

    /// "My destination shows as Bern"
    pub(super) fn answered(&self, slots: &Captures<'_>) -> Option<Check> {
        let (question, words) = (names::field(slots.slot("field")), slots.slot("value"));
        let answer = names::value(words, true, &Prompt::default())
            .filter(|_| !slots.has("not") && self.context.answered.iter().any(|prompt| prompt.is_about(&question)))?;
        Some(Check::Answered { question, answer })
    }

    /// "No job was saved"
    pub(super) fn undone(&self, slots: &Captures<'_>) -> Option<Check> {
        let is_plain = slots.get("thing").is_none_or(is_plain_name)
            && !slots.slot("thing").iter().any(|token| token.is_in("error errors warning warnings message"));
        (is_plain && slots.slot("deed")[0].is_in(DEEDS) && !slots.has("not"))
            .then(|| Check::NothingDone(written(slots.slot("deed"))))
    }

    pub(super) fn rows(&self, slots: &Captures<'_>) -> Option<Check> {
        let rows =
            |state: &[Token], are: Share| Check::Rows { noun: written(slots.slot("noun")), state: written(state), are };
        let (state, count) =
            (slots.slot("texts"), slots.get("count").and_then(names::count).or(slots.has("both").then_some(2)));
        let is_plain =
            |words: &[Token]| words.len() <= 3 && !words.iter().any(|token| token.is_in(", and or but not no"));
        if slots.has("not") || !is_plain(state) || !is_plain(slots.slot("noun")) {
            return None;
        }
        Some(match (slots.has("all"), slots.get("label")) {
            (true, _) => Check::all(
                count
                    .map(|count| rows(&[], Share::Exactly(count)))
                    .into_iter()
                    .chain([rows(state, Share::All)])
                    .collect(),
            ),
            (_, Some(label)) => rows(state, Share::Only(written(label))),
            _ => rows(state, Share::Exactly(count?)),
        })
    }
}

/// "The hunk changes retries from 3 to 5"
pub(super) fn diff(slots: &Captures<'_>) -> Option<Check> {
    let line = |sign: &str, value: Option<&[Token]>| {
        let value = value
            .map(|value| format!(r".*[\s=:'\x22]{}['\x22,;]?$", regex::escape(&written(value))))
            .unwrap_or_default();
        Check::Regex(format!(
            r"^[{sign}](.*\W)?{}\b{value}",
            regex::escape(written(slots.slot("texts")).trim_end_matches('.'))
        ))
    };
    let lines = match slots.get("value") {
        Some(value) => vec![line("-", slots.get("old")), line("+", Some(value))],
        None => vec![line(if slots.has("plus") { "+" } else { "-" }, None)],
    };
    let file = slots.get("file").map(|file| Check::Text(written(file)));
    (!slots.has("not")).then(|| Check::all(lines.into_iter().chain(file).collect()))
}
