//! OpenAI's Responses protocol. The server is told to store nothing, so each request carries the
//! whole conversation. Only a response that is complete is a reply.

use newb_core::base::error::Result;
use serde_json::{Value, json};

use super::tools::{tool_input, tool_output};
use crate::model::online::endpoint::Endpoint;
use crate::model::online::schema;
use crate::model::online::service::{REASONING_TOKENS, malformed, stopped, token_count};
use crate::model::{Message, Reply, Request, Tool, ToolCall, Usage};

pub(super) struct Responses {
    pub model: String,
    pub endpoint: Endpoint,
}

impl Responses {
    fn body(&self, request: &Request) -> Value {
        let input: Value = request.messages.iter().flat_map(items).collect();
        let limit = request.max_tokens + REASONING_TOKENS;
        let mut body = json!({"model": self.model, "input": input, "max_output_tokens": limit, "store": false});
        if !request.system.trim().is_empty() {
            body["instructions"] = request.system.as_str().into();
        }
        if !request.tools.is_empty() {
            // Tools are strict unless they say not, and a strict one can have no optional field.
            let tool = |Tool { name, description, input }: &Tool| json!({"type": "function", "name": name, "description": description, "parameters": input, "strict": false});
            body["tools"] = request.tools.iter().map(tool).collect();
        }
        if let Some(wanted) = &request.schema {
            let strict = schema::is_strict(wanted);
            body["text"] =
                json!({"format": {"type": "json_schema", "name": "reply", "strict": strict, "schema": wanted}});
        }
        body
    }

    pub(super) fn ask(&self, request: &Request) -> Result<Reply> {
        let response = self.endpoint.post(&self.body(request))?;
        let status = response["status"].as_str().ok_or_else(|| malformed("it has no `status`"))?;
        if status != "completed" {
            return Err(stopped(
                &self.endpoint.quote(response["incomplete_details"]["reason"].as_str().unwrap_or(status)),
            ));
        }
        let output = response["output"].as_array().ok_or_else(|| malformed("it has no `output` list"))?;
        if let Some(status) = output.iter().filter_map(|item| item["status"].as_str()).find(|&own| own != "completed") {
            return Err(stopped(&self.endpoint.quote(status)));
        }
        let of_type = |name: &'static str| output.iter().filter(move |item| item["type"] == name);
        if of_type("message").flat_map(parts).any(|part| part["type"] == "refusal") {
            return Err(stopped("refusal"));
        }
        // Commentary is what the model says on its way to the answer.
        let answer = of_type("message").rfind(|message| message["phase"] != "commentary");
        let texts = answer.into_iter().flat_map(parts).filter(|part| part["type"] == "output_text");
        let text: Option<String> = texts.map(|part| part["text"].as_str()).collect();
        let text = text.ok_or_else(|| malformed("a part of its message has no text"))?;
        let calls: Option<Vec<ToolCall>> = of_type("function_call").map(tool_call).collect();
        let calls =
            calls.ok_or_else(|| malformed("a tool call has no id or name, or its arguments are not a JSON object"))?;
        let counts = &response["usage"];
        let usage =
            Usage { input: token_count(&counts["input_tokens"]), output: token_count(&counts["output_tokens"]) };
        Ok(Reply { text, calls, usage, original: response["output"].clone() })
    }
}

fn parts(message: &Value) -> &[Value] {
    message["content"].as_array().map_or(&[], Vec::as_slice)
}

fn tool_call(item: &Value) -> Option<ToolCall> {
    let (id, name) = (item["call_id"].as_str()?.to_owned(), item["name"].as_str()?.to_owned());
    Some(ToolCall { id, name, input: tool_input(&item["arguments"])? })
}

fn items(message: &Message) -> Vec<Value> {
    match message {
        Message::User(text) => vec![json!({"role": "user", "content": text})],
        Message::Assistant(Reply { original: Value::Array(output), calls, .. }) if !calls.is_empty() => {
            // Reasoning with no content is only an id, of an item that the server has not kept. The
            // ids of the items that follow would ask for it too.
            let is_lost = |item: &Value| item["type"] == "reasoning" && item["encrypted_content"].is_null();
            let mut kept: Vec<Value> = output.iter().filter(|item| !is_lost(item)).cloned().collect();
            if kept.len() < output.len() {
                kept.iter_mut().filter_map(Value::as_object_mut).for_each(|item| drop(item.remove("id")));
            }
            kept
        }
        Message::Assistant(reply) => {
            let said = (!reply.text.is_empty())
                .then(|| json!({"type": "message", "role": "assistant", "content": reply.text}));
            let call = |ToolCall { id, name, input }: &ToolCall| json!({"type": "function_call", "call_id": id, "name": name, "arguments": input.to_string()});
            said.into_iter().chain(reply.calls.iter().map(call)).collect()
        }
        Message::ToolResults(results) => (results.iter())
            .map(|result| json!({"type": "function_call_output", "call_id": result.id, "output": tool_output(result)}))
            .collect(),
    }
}
