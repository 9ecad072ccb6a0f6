//! Asks a model to turn a sentence into exact steps. The model proposes; nothing that it says is used
//! until code has held it against the sentence and the screen.

mod briefing;
mod claim;
mod named;
mod step;
mod verdict;

pub(crate) use briefing::Briefing;
pub(crate) use claim::{Compiled, compile};
use newb_core::base::error::{Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
pub(crate) use step::{Proposal, propose};

use crate::model::{Message, Model, Request};

const MAX_REPLY_TOKENS: u32 = 1024;

/// All that a model is given. Every part of it is masked.
pub(crate) struct ModelInput<'a> {
    pub model: &'a dyn Model,
    pub sentence: &'a str,
    pub briefing: &'a Briefing,
    /// Why the built-in reader found the sentence false. A model must then be sure both ways.
    pub objection: Option<&'a str>,
}

/// Whether a model can answer at all.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Opinion {
    #[default]
    Yes,
    No,
    NotYet,
    CannotTell,
}

/// What a model came to. With `NotYet` it is asked again once the screen has changed.
pub(crate) enum Reply<T> {
    Ready(T),
    NotYet(String),
}

fn object(properties: &[(&str, Value)]) -> Value {
    let names: Vec<&str> = properties.iter().map(|(name, _)| *name).collect();
    let properties: serde_json::Map<_, _> =
        properties.iter().map(|(name, schema)| ((*name).to_owned(), schema.clone())).collect();
    json!({ "type": "object", "properties": properties, "required": names, "additionalProperties": false })
}

fn string() -> Value {
    json!({ "type": "string" })
}

fn standing() -> Value {
    json!({ "type": "string", "enum": ["yes", "no", "not_yet", "cannot_tell"] })
}

impl ModelInput<'_> {
    /// As JSON, so that nothing on the screen can pass for our own words.
    fn message(&self, own: &[(&str, Value)]) -> String {
        let objection = self.objection.map(|objection| ("a_rule_based_reader_objects", json!(objection)));
        let fields = self.briefing.fields().into_iter().chain(objection).chain(own.iter().cloned());
        format!("{{{}}}", fields.map(|(name, value)| format!("\"{name}\": {value}")).collect::<Vec<_>>().join(",\n "))
    }

    /// A reply that `accept` refuses goes back once, with the reason.
    fn ask<R: DeserializeOwned, T>(
        &self,
        (what, system): (&str, &str),
        own: &[(&str, Value)],
        schema: Value,
        accept: impl Fn(R) -> Result<T, String>,
    ) -> Result<T> {
        let (system, messages) = (system.to_owned(), vec![Message::User(self.message(own))]);
        let mut request =
            Request { system, messages, tools: Vec::new(), schema: Some(schema), max_tokens: MAX_REPLY_TOKENS };
        let first = self.model.reply(&request)?;
        let reason = match first.parse().and_then(&accept) {
            Ok(accepted) => return Ok(accepted),
            Err(reason) => reason,
        };
        request.messages.extend([
            Message::Assistant(first),
            Message::User(format!("That reply was refused: {reason}. Reply again.")),
        ]);
        self.model.reply(&request)?.parse().and_then(&accept).map_err(|reason| {
            Error::undecided(format!(
                "{} gave no {what} that newb could accept, in two tries: {reason}.\nUse the screen's own words, an exact step, or a stronger model.",
                self.model.name()
            ))
        })
    }

    /// For a standing other than yes. `denial` is what no means.
    fn declined<T>(&self, standing: Opinion, reason: &str, denial: &str) -> Result<Reply<T>> {
        let (model, reason) = (self.model.name(), newb_core::base::text::shorten(reason.trim(), 400));
        let because = if reason.is_empty() { ".".to_owned() } else { format!(": {reason}") };
        match standing {
            Opinion::NotYet => Ok(Reply::NotYet(format!("{model} is still waiting{because}"))),
            Opinion::CannotTell => Err(Error::undecided(format!(
                "{model} cannot tell{because}\nSay more exactly what the screen should show, or write an exact step."
            ))),
            _ => Err(Error::failed(format!("{model} finds {denial}{because}"))),
        }
    }
}
