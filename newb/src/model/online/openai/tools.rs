//! A tool's input and output, as both of OpenAI's protocols write them.

use serde_json::{Value, json};

use crate::model::ToolResult;

/// A tool call's input, if its arguments are a JSON object in any of the forms that servers use.
pub(super) fn tool_input(arguments: &Value) -> Option<Value> {
    let input = match arguments {
        Value::Null => json!({}),
        Value::String(text) if text.trim().is_empty() => json!({}),
        Value::String(text) => serde_json::from_str(text).ok()?,
        other => other.clone(),
    };
    input.is_object().then_some(input)
}

/// Neither protocol has a flag for a tool that failed.
pub(super) fn tool_output(result: &ToolResult) -> String {
    format!("{}{}", if result.is_error { "Error: " } else { "" }, result.text)
}
