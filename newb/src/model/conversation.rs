//! What is said to a model and what comes back, in no service's own shape.

use newb_core::cassette::{Maskable, Masker};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// The same for many requests, so services that can cache it are asked to.
    pub system: String,
    pub messages: Vec<Message>,
    pub tools: Vec<Tool>,
    /// A JSON Schema that the reply's text should follow. Not every server enforces it. Its top
    /// level is an object, whose fields are asked for in the order of `required`.
    pub schema: Option<Value>,
    /// For the reply itself. A model that reasons first is given room for that on top.
    pub max_tokens: u32,
}

/// What the model said itself goes back as it came: it may be signed.
impl Maskable for Request {
    fn mask_with(&mut self, masker: &Masker) {
        self.system = masker.mask_but_words(&self.system);
        for message in &mut self.messages {
            match message {
                Message::User(text) => text.mask_with(masker),
                Message::ToolResults(results) => results.iter_mut().for_each(|result| result.text.mask_with(masker)),
                Message::Assistant(_) => {}
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Message {
    User(String),
    Assistant(Reply),
    /// One result for each call in the message before.
    ToolResults(Vec<ToolResult>),
}

#[derive(Clone, Debug)]
pub(crate) struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    /// A JSON Schema for the input.
    pub input: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct ToolCall {
    /// Random, so never recorded.
    pub id: String,
    pub name: String,
    pub input: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct ToolResult {
    pub id: String,
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reply {
    pub text: String,
    pub calls: Vec<ToolCall>,
    pub usage: Usage,
    /// The reply in the service's own shape, or null. It may hold signed reasoning, which the
    /// service wants back with the results of `calls`.
    pub original: Value,
}

impl Reply {
    /// The structured reply, or what is wrong with it, in words fit to send back to the model.
    ///
    /// The whole text must be the JSON value, bare or in one code fence. JSON inside prose does not
    /// count: it may be a quotation of the very text that the model was asked to judge.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        let text = self.text.trim();
        let json = unfenced(text).unwrap_or(text);
        // Serde would also fill a struct from a list, field by field.
        if !json.trim_start().starts_with('{') {
            return Err("the reply is not one JSON object and nothing else".to_owned());
        }
        serde_json::from_str(json).map_err(|cause| format!("the reply is not the JSON that was asked for: {cause}"))
    }
}

fn unfenced(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.strip_suffix("```")?;
    Some(inside.split_at_checked(4).filter(|(label, _)| label.eq_ignore_ascii_case("json")).map_or(inside, |cut| cut.1))
}

/// Tokens used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Usage {
    pub input: u64,
    pub output: u64,
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.input += more.input;
        self.output += more.output;
    }
}
