//! What is said to a model and what comes back, in no service's own shape.

use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// The same for many requests, so services that can cache it are asked to.
    pub system: String,
    pub messages: Vec<Message>,
    pub tools: Vec<Tool>,
    /// A JSON Schema that the reply's text should follow. Not every server enforces it.
    pub schema: Option<Value>,
    pub max_tokens: u32,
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
