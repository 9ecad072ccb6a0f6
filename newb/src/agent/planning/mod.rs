//! Asks a model to turn a sentence into a plan. The model proposes; nothing that it says is used
//! until code has held it against the sentence and the screen.

mod claim;
mod named;
mod step;
mod verdict;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::model::{Message, Model, Request};
use crate::plan::{Item, Prompt, Scene};
pub(crate) use claim::{Compiled, compile};
pub(crate) use step::propose;

const MAX_REPLY_TOKENS: u32 = 1024;

/// All that a model is given. Every part of it is masked.
pub(crate) struct Case<'a> {
    pub model: &'a dyn Model,
    pub sentence: &'a str,
    pub scene: &'a Scene,
    /// With the items that are out of view, where that matters.
    pub prompt: &'a Prompt,
}

/// The screen as lines of text, with what only its colours show.
pub(crate) fn describe(scene: &Scene, prompt: &Prompt) -> Vec<String> {
    let mut lines: Vec<String> = scene.screen.lines().map(str::to_owned).collect();
    let labels = |is: fn(&Item) -> bool| {
        prompt.items.iter().filter(|item| is(item)).map(|item| item.label.as_str()).collect::<Vec<_>>().join(", ")
    };
    let notes = [
        ("highlighted", labels(|item| item.highlighted)),
        ("ticked", labels(|item| item.ticked == Some(true))),
        ("disabled", labels(|item| item.disabled)),
        ("the program", scene.exit.map(|exit| exit.to_string()).unwrap_or_default()),
    ];
    lines.extend(notes.iter().filter(|(_, note)| !note.is_empty()).map(|(name, note)| format!("({name}: {note})")));
    lines
}

fn object(properties: &[(&str, Value)]) -> Value {
    let names: Vec<&str> = properties.iter().map(|(name, _)| *name).collect();
    let properties: serde_json::Map<_, _> =
        properties.iter().map(|(name, schema)| ((*name).to_owned(), schema.clone())).collect();
    json!({ "type": "object", "properties": properties, "required": names, "additionalProperties": false })
}

/// As JSON, so that nothing on the screen can pass for our own words.
fn message(fields: &[(&str, Value)]) -> String {
    let fields: Vec<String> = fields.iter().map(|(name, value)| format!("\"{name}\": {value}")).collect();
    format!("{{{}}}", fields.join(",\n "))
}

impl Case<'_> {
    /// A reply that `accept` refuses goes back once, with the reason. The inner error is the last reason.
    fn ask<R: DeserializeOwned, T>(
        &self,
        system: &str,
        user: String,
        schema: Value,
        accept: impl Fn(R) -> Result<T, String>,
    ) -> Result<Result<T, String>> {
        let (system, messages) = (system.to_owned(), vec![Message::User(user)]);
        let mut request =
            Request { system, messages, tools: Vec::new(), schema: Some(schema), max_tokens: MAX_REPLY_TOKENS };
        let first = self.model.reply(&request)?;
        let reason = match first.parse().and_then(&accept) {
            Ok(accepted) => return Ok(Ok(accepted)),
            Err(reason) => reason,
        };
        request.messages.extend([
            Message::Assistant(first),
            Message::User(format!("That reply was refused: {reason}. Reply again.")),
        ]);
        Ok(self.model.reply(&request)?.parse().and_then(&accept))
    }

    fn refusal(&self, what: &str, reason: &str) -> Error {
        Error::undecided(format!(
            "{} gave no {what} that newb could accept, in two tries: {reason}.",
            self.model.name()
        ))
    }
}
