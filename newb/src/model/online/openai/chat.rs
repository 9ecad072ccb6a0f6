//! The Chat Completions protocol, as Ollama, llama.cpp, vLLM, DeepSeek and OpenRouter speak it.
//! Only a turn that ended by itself, or to call tools, is a reply.

use std::sync::atomic::{AtomicBool, Ordering};

use newb_core::base::error::Result;
use serde_json::{Value, json};

use super::tools::{tool_input, tool_output};
use crate::model::online::endpoint::Endpoint;
use crate::model::online::schema;
use crate::model::online::service::{REASONING_TOKENS, malformed, stopped, token_count};
use crate::model::{Message, Reply, Request, ToolCall, Usage};

/// OpenAI refuses the old name for newer models. Ollama ignores the new one.
const OLD_LIMIT: &str = "max_tokens";
const NEW_LIMIT: &str = "max_completion_tokens";

/// The flags are what this server has shown of itself so far.
pub(super) struct Chat {
    model: String,
    pub endpoint: Endpoint,
    wants_new_limit: AtomicBool,
    /// It can be asked for JSON, but not with a schema.
    refuses_schemas: AtomicBool,
    /// Not assumed: a small model that rambles would use all the room.
    reasons: AtomicBool,
}

impl Chat {
    pub(super) fn new(model: &str, endpoint: Endpoint) -> Self {
        let [wants_new_limit, refuses_schemas, reasons] = Default::default();
        Self { model: model.to_owned(), endpoint, wants_new_limit, refuses_schemas, reasons }
    }

    fn body(&self, request: &Request, limit: &str, room: u32, schema_in_prompt: bool) -> Value {
        let system = match request.schema.as_ref().filter(|_| schema_in_prompt) {
            Some(wanted) => {
                let wanted = schema::in_required_order(wanted);
                format!("{}\n\nReply with one json object that follows this JSON Schema:\n{wanted}", request.system)
            }
            None => request.system.clone(),
        };
        let system = (!system.trim().is_empty()).then(|| json!({"role": "system", "content": system}));
        let said = request.messages.iter().flat_map(|message| messages(message, !request.tools.is_empty()));
        let messages: Value = system.into_iter().chain(said).collect();
        let mut body = json!({"model": self.model, "messages": messages, limit: request.max_tokens + room});
        if !request.tools.is_empty() {
            body["tools"] = (request.tools.iter())
                .map(|tool| json!({"name": tool.name, "description": tool.description, "parameters": tool.input}))
                .map(|function| json!({"type": "function", "function": function}))
                .collect();
        }
        if let Some(wanted) = &request.schema {
            let format = json!({"name": "reply", "strict": schema::is_strict(wanted), "schema": wanted});
            body["response_format"] = match schema_in_prompt {
                true => json!({"type": "json_object"}),
                false => json!({"type": "json_schema", "json_schema": format}),
            };
        }
        body
    }

    fn post(&self, request: &Request, room: u32) -> Result<Value> {
        let flags = [&self.wants_new_limit, &self.refuses_schemas];
        let [has_new_limit, schema_in_prompt] = flags.map(|flag| flag.load(Ordering::Relaxed));
        let body = self.body(request, if has_new_limit { NEW_LIMIT } else { OLD_LIMIT }, room, schema_in_prompt);
        let outcome = self.endpoint.post(&body);
        let names = |words: &[&str]| {
            outcome.as_ref().is_err_and(|error| words.iter().any(|word| error.to_string().contains(word)))
        };
        if !has_new_limit && names(&[NEW_LIMIT]) {
            self.wants_new_limit.store(true, Ordering::Relaxed);
        } else if !schema_in_prompt && request.schema.is_some() && names(&["response_format", "json_schema"]) {
            self.refuses_schemas.store(true, Ordering::Relaxed);
        } else {
            // DeepSeek blanks what was not JSON, and advises a second try.
            let content =
                outcome.as_ref().ok().and_then(|response| response["choices"][0]["message"]["content"].as_str());
            let is_blanked =
                schema_in_prompt && request.schema.is_some() && content.is_some_and(|text| text.trim().is_empty());
            return if is_blanked { self.endpoint.post(&body) } else { outcome };
        }
        self.post(request, room)
    }

    pub(super) fn ask(&self, request: &Request) -> Result<Reply> {
        let has_room = self.reasons.load(Ordering::Relaxed);
        let response = self.post(request, if has_room { REASONING_TOKENS } else { 0 })?;
        let choice = &response["choices"][0];
        let message = &choice["message"];
        let reason = choice["finish_reason"].as_str().ok_or_else(|| malformed("it has no `finish_reason`"))?;
        if reason == "length" && !has_room && shows_reasoning(&response) {
            self.reasons.store(true, Ordering::Relaxed);
            return self.ask(request);
        }
        if message["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()) {
            return Err(stopped("refusal"));
        }
        if !matches!(reason, "stop" | "eos" | "tool_calls") {
            return Err(stopped(&self.endpoint.quote(reason)));
        }
        let listed = message["tool_calls"].as_array().map_or(&[][..], Vec::as_slice);
        let calls: Option<Vec<ToolCall>> =
            listed.iter().enumerate().map(|(index, call)| tool_call(call, request.messages.len(), index)).collect();
        let calls =
            calls.ok_or_else(|| malformed("a tool call has no name, or its arguments are not a JSON object"))?;
        if reason == "tool_calls" && calls.is_empty() {
            return Err(malformed("it stopped to call a tool, but called none"));
        }
        let counts = &response["usage"];
        let usage =
            Usage { input: token_count(&counts["prompt_tokens"]), output: token_count(&counts["completion_tokens"]) };
        Ok(Reply { text: text(&message["content"])?, calls, usage, original: message.clone() })
    }
}

fn messages(message: &Message, has_tools: bool) -> Vec<Value> {
    match message {
        Message::User(text) => vec![json!({"role": "user", "content": text})],
        Message::Assistant(reply) => vec![assistant(reply, has_tools)],
        Message::ToolResults(results) => (results.iter())
            .map(|result| json!({"role": "tool", "tool_call_id": result.id, "content": tool_output(result)}))
            .collect(),
    }
}

fn assistant(reply: &Reply, has_tools: bool) -> Value {
    let mut message = json!({"role": "assistant", "content": reply.text});
    if has_tools {
        copy_reasoning(&reply.original, &mut message);
    }
    if reply.calls.is_empty() {
        return message;
    }
    let calls = reply.calls.iter().enumerate().map(|(index, call)| {
        let function = json!({"name": call.name, "arguments": call.input.to_string()});
        let mut sent = json!({"id": call.id, "type": "function", "function": function});
        copy_reasoning(&reply.original["tool_calls"][index], &mut sent);
        sent
    });
    message["tool_calls"] = calls.collect();
    message
}

fn shows_reasoning(response: &Value) -> bool {
    let text = |name: &str| response["choices"][0]["message"][name].as_str().unwrap_or_default().trim_start();
    token_count(&response["usage"]["completion_tokens_details"]["reasoning_tokens"]) > 0
        || !text("reasoning_content").is_empty()
        || !text("reasoning").is_empty()
        || text("content").starts_with("<think>")
}

/// In a conversation with tools, servers want their reasoning back, each under its own name.
fn copy_reasoning(from: &Value, to: &mut Value) {
    for name in ["reasoning", "reasoning_content", "reasoning_details", "extra_content"] {
        if !from[name].is_null() {
            to[name] = from[name].clone();
        }
    }
}

/// The answer alone. Reasoning is left out: a grader must not find its words there.
fn text(content: &Value) -> Result<String> {
    let whole: String = match content {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            parts.iter().filter(|part| part["type"] == "text").filter_map(|part| part["text"].as_str()).collect()
        }
        _ => return Err(malformed("its `content` is not text")),
    };
    let opened = whole.trim_start().starts_with("<think>");
    match whole.split_once("</think>") {
        // Some chat templates put the opening tag in the prompt.
        Some((before, answer)) if opened || (before.ends_with('\n') && !before.contains("<think>")) => {
            Ok(answer.trim_start().to_owned())
        }
        None if opened => Err(malformed("its reasoning has no end")),
        _ => Ok(whole),
    }
}

fn tool_call(call: &Value, turn: usize, index: usize) -> Option<ToolCall> {
    let input = tool_input(&call["function"]["arguments"])?;
    let id = call["id"].as_str().filter(|id| !id.is_empty()).map_or(format!("call_{turn}_{index}"), str::to_owned);
    let name = call["function"]["name"].as_str()?.to_owned();
    Some(ToolCall { id, name, input })
}
