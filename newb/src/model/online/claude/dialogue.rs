//! A conversation with tools, carried by a program that takes one prompt and gives one result.
//! The prompt never holds an `@path`, which the program would replace with that file's contents.

use newb_core::base::error::{Error, Result};
use serde_json::{Value, json};

use crate::model::online::service::malformed;
use crate::model::{Message, Reply, Request, ToolCall};

pub(super) fn system(request: &Request) -> String {
    let mut system = format!("{}\n\n{}", request.system, include_str!("conversation.txt"));
    if !request.tools.is_empty() {
        system.extend(["\n", include_str!("tools.txt")]);
        system.extend(request.tools.iter().map(|tool| format!("\n- {}: {}", tool.name, tool.description)));
    }
    system
}

/// One JSON object a line, so that no text can pose as another turn or as a slash command.
pub(super) fn prompt(request: &Request) -> String {
    let lines = request.messages.iter().map(|message| match message {
        Message::User(text) => json!({"user": text}),
        Message::Assistant(reply) if reply.calls.is_empty() => json!({"assistant": reply.text}),
        Message::Assistant(reply) => {
            let calls = reply.calls.iter().map(|call| json!({"tool": call.name, "input": call.input}));
            json!({"assistant_calls": calls.collect::<Value>()})
        }
        Message::ToolResults(results) => {
            let results = results.iter().map(|one| json!({if one.is_error { "error" } else { "result" }: one.text}));
            json!({"results_in_order": results.collect::<Value>()})
        }
    });
    lines.map(|line| format!("{line}\n").replace('@', r"\u0040")).collect()
}

/// The structured output to ask for, if any.
pub(super) fn schema(request: &Request) -> Option<Value> {
    if request.tools.is_empty() {
        return request.schema.clone();
    }
    let object = |fields: Value, required: [&str; 2]| json!({"type": "object", "properties": fields, "required": required, "additionalProperties": false});
    let calls: Value = (request.tools.iter())
        .map(|tool| object(json!({"tool": {"const": tool.name}, "input": tool.input}), ["tool", "input"]))
        .collect();
    let answer = request.schema.clone().unwrap_or(json!({"type": "string"}));
    let fields = json!({
        "calls": {"type": "array", "items": {"anyOf": calls}},
        "answer": {"anyOf": [answer, {"type": "null"}]},
    });
    Some(object(fields, ["calls", "answer"]))
}

/// The reply in the result of a run that succeeded.
pub(super) fn reply(request: &Request, result: &Value) -> Result<Reply> {
    let saying = |text: String| Ok(Reply { text, ..Reply::default() });
    if request.tools.is_empty() && request.schema.is_none() {
        // When a reply is cut off the program asks for the rest, and then reports only the rest.
        if result["num_turns"].as_u64() > Some(1) {
            return Err(Error::undecided("its reply was cut off, and the `claude` program kept only the end of it."));
        }
        return saying(result["result"].as_str().ok_or_else(|| malformed("it has no `result`"))?.to_owned());
    }
    let output = &result["structured_output"];
    if !output.is_object() {
        return Err(malformed("it has no `structured_output`"));
    }
    if request.tools.is_empty() {
        return saying(output.to_string());
    }
    let listed = output["calls"].as_array().ok_or_else(|| malformed("it has no `calls` list"))?;
    let calls = listed.iter().enumerate().map(|(index, call)| {
        let id = format!("call_{}_{index}", request.messages.len());
        Some(ToolCall { id, name: call["tool"].as_str()?.to_owned(), input: call["input"].as_object()?.clone().into() })
    });
    let calls = calls.collect::<Option<_>>().ok_or_else(|| malformed("a tool call lacks its name or input"))?;
    let text = match &output["answer"] {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        structured => structured.to_string(),
    };
    Ok(Reply { text, calls, ..Reply::default() })
}
