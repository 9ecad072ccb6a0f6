//! Claims about the question: what it asks for, its default, and what is in its field.

use super::Reader;
use crate::english::names;
use crate::english::pattern::{Captures, Match};
use crate::english::token::{Token, written};
use crate::plan::{Check, Prompt};

impl Reader<'_> {
    pub(super) fn asks(&self, slots: &Captures<'_>) -> Option<Check> {
        let field = slots.slot("field");
        let field = &field[field.iter().take_while(|token| token.is_in("for about to whether if me us you")).count()..];
        let quotations: Vec<&Token> = field.iter().filter(|token| token.is_quoted).collect();
        let is_name = !field.iter().any(|token| {
            token.is_in("and but no nothing shown displayed visible") || token.is_quoted && quotations.len() > 1
        }) || self.prompt.is_about(&written(field)) && !slots.has("not");
        // What is denied must be a plain name, or any unread words would make the denial true.
        let is_plain = field.len() <= 5
            && !field.iter().any(|token| token.is_in("anything something any more other else twice all every than is are was were error errors warning warnings"))
            && !field[field.len().saturating_sub(1)..].iter().any(|last| last.is_in(names::ARTICLES) || last.is_in("on in at for of to"))
            && !field.iter().skip(1).any(|token| token.is_in("on in at times has have") || (slots.has("kind") && (token.is_in(names::ARTICLES) || token.is_in("for"))));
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
    pub(super) fn about(&self, slots: &Captures<'_>, check: Check) -> Check {
        match slots
            .get("field")
            .filter(|field| !names::names_any_field(field) && !names::is_kind_of_item(field, &Prompt::default()))
        {
            Some(field) => Check::All(vec![Check::Asks(names::field(field)), check]),
            None => check,
        }
    }

    pub(super) fn field_holds(&self, found: &Match<'_>) -> Option<Check> {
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
