//! OpenAI's Chat Completions protocol, as OpenAI, Ollama, llama.cpp and vLLM speak it.
//! Only a turn that ended by itself, or to call tools, is a reply.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::endpoint::{Endpoint, Protocol};
use super::{ROOM_TO_REASON, Service, malformed, schema, stopped, token_count};
use crate::base::error::Result;
use crate::model::{Message, Reply, Request, ToolCall, Usage};
use crate::settings::Settings;

const PROTOCOL: Protocol = Protocol {
    default_url: "https://api.openai.com/v1",
    url_variable: "OPENAI_BASE_URL",
    key_variable: "OPENAI_API_KEY",
    key_header: ("authorization", "Bearer "),
    headers: &[],
    path: |base| match base.strip_suffix("/chat/completions").unwrap_or(base) {
        "" => "/v1/chat/completions".to_owned(),
        base => format!("{base}/chat/completions"),
    },
};

/// OpenAI refuses the old name for newer models. Ollama ignores the new one.
const OLD_LIMIT: &str = "max_tokens";
const NEW_LIMIT: &str = "max_completion_tokens";

pub(super) struct OpenAi {
    model: String,
    endpoint: Endpoint,
    wants_new_limit: AtomicBool,
    /// Not assumed of other servers: a small model that rambles would use all the room.
    reasons: AtomicBool,
}

impl OpenAi {
    pub(super) fn new(settings: &Settings, model: &str) -> Result<Self> {
        let key = settings.openai_key.as_ref().map(|key| (key, settings.origin("openai_key")));
        let endpoint = Endpoint::new(&PROTOCOL, settings.openai_base_url.as_deref(), key, settings.model_timeout)?;
        let at_openai = endpoint.is_default();
        Ok(Self { model: model.to_owned(), endpoint, wants_new_limit: at_openai.into(), reasons: at_openai.into() })
    }

    fn body(&self, request: &Request, limit: &str, room: u32) -> Value {
        let system = (!request.system.trim().is_empty()).then(|| json!({"role": "system", "content": request.system}));
        let messages: Value = system.into_iter().chain(request.messages.iter().flat_map(messages)).collect();
        let mut body = json!({"model": self.model, "messages": messages, limit: request.max_tokens + room});
        if !request.tools.is_empty() {
            body["tools"] = (request.tools.iter())
                .map(|tool| json!({"name": tool.name, "description": tool.description, "parameters": tool.input}))
                .map(|function| json!({"type": "function", "function": function}))
                .collect();
        }
        if let Some(wanted) = &request.schema {
            let format = json!({"name": "reply", "strict": schema::is_strict(wanted), "schema": wanted});
            body["response_format"] = json!({"type": "json_schema", "json_schema": format});
        }
        body
    }

    fn post(&self, request: &Request, room: u32) -> Result<Value> {
        if !self.wants_new_limit.load(Ordering::Relaxed) {
            match self.endpoint.post(&self.body(request, OLD_LIMIT, room)) {
                // A gateway in front of OpenAI passes on its advice to use the other name.
                Err(error) if error.to_string().contains(NEW_LIMIT) => {
                    self.wants_new_limit.store(true, Ordering::Relaxed);
                }
                outcome => return outcome,
            }
        }
        self.endpoint.post(&self.body(request, NEW_LIMIT, room))
    }
}

impl Service for OpenAi {
    fn ask(&self, request: &Request) -> Result<Reply> {
        let has_room = self.reasons.load(Ordering::Relaxed);
        let response = self.post(request, if has_room { ROOM_TO_REASON } else { 0 })?;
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

    fn describe(&self) -> String {
        self.endpoint.describe()
    }
}

fn messages(message: &Message) -> Vec<Value> {
    match message {
        Message::User(text) => vec![json!({"role": "user", "content": text})],
        Message::Assistant(reply) => vec![assistant(reply)],
        Message::ToolResults(results) => (results.iter())
            .map(|result| {
                let mark = if result.is_error { "Error: " } else { "" };
                json!({"role": "tool", "tool_call_id": result.id, "content": format!("{mark}{}", result.text)})
            })
            .collect(),
    }
}

fn assistant(reply: &Reply) -> Value {
    let mut message = json!({"role": "assistant", "content": reply.text});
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
    copy_reasoning(&reply.original, &mut message);
    message
}

fn shows_reasoning(response: &Value) -> bool {
    let text = |name: &str| response["choices"][0]["message"][name].as_str().unwrap_or_default().trim_start();
    token_count(&response["usage"]["completion_tokens_details"]["reasoning_tokens"]) > 0
        || !text("reasoning_content").is_empty()
        || !text("reasoning").is_empty()
        || text("content").starts_with("<think>")
}

/// Servers that send reasoning with a tool call want it back, each under its own name.
fn copy_reasoning(from: &Value, to: &mut Value) {
    for name in ["reasoning_content", "reasoning_details", "extra_content"] {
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
    let input = match &call["function"]["arguments"] {
        Value::Null => json!({}),
        Value::String(text) if text.trim().is_empty() => json!({}),
        Value::String(text) => serde_json::from_str(text).ok()?,
        other => other.clone(),
    };
    let id = call["id"].as_str().filter(|id| !id.is_empty()).map_or(format!("call_{turn}_{index}"), str::to_owned);
    let name = call["function"]["name"].as_str()?.to_owned();
    input.is_object().then_some(ToolCall { id, name, input })
}
