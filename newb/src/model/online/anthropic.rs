//! Anthropic's Messages protocol. Only a turn that ended by itself, or to call tools, is a reply.

use newb_core::base::error::Result;
use newb_core::cassette::Masked;
use newb_core::settings::Settings;
use serde_json::{Value, json};

use super::endpoint::{Credential, Endpoint, Protocol};
use super::schema;
use super::service::{REASONING_TOKENS, Service, malformed, stopped, token_count};
use crate::model::{Message, Reply, Request, ToolCall, Usage};

const PROTOCOL: Protocol = Protocol {
    default_url: "https://api.anthropic.com",
    url_variable: "ANTHROPIC_BASE_URL",
    key_variable: "ANTHROPIC_API_KEY",
    headers: &[("anthropic-version", "2026-10-21")],
    path: |base| format!("{}/v1/messages", base.strip_suffix("/v1").unwrap_or(base)),
};

pub(super) struct Anthropic {
    model: String,
    endpoint: Endpoint,
}

impl Anthropic {
    pub(super) fn new(settings: &Settings, model: &str) -> Result<Self> {
        let origin = settings.origin("anthropic_key");
        let key = settings.anthropic_key.as_ref().map(|key| Credential { key, origin, header: ("x-api-key", "") });
        let key = key
            .or(settings.anthropic_auth_token.as_ref().map(|token| Credential::bearer(token, "ANTHROPIC_AUTH_TOKEN")));
        let endpoint = Endpoint::new(&PROTOCOL, settings.anthropic_base_url.as_deref(), key, settings.model_timeout)?;
        Ok(Self { model: model.to_owned(), endpoint: endpoint.with_headers(settings.anthropic_headers.as_ref())? })
    }

    fn body(&self, request: &Request) -> Value {
        let cached = json!({"type": "ephemeral"});
        let mut messages: Vec<Value> = request.messages.iter().map(message).collect();
        let room = if self.model.contains("claude") { REASONING_TOKENS } else { 0 };
        let mut body = json!({"model": self.model, "max_tokens": request.max_tokens + room});
        if !request.system.trim().is_empty() {
            body["system"] = json!([{"type": "text", "text": request.system, "cache_control": cached}]);
        }
        if !request.tools.is_empty() {
            body["tools"] = (request.tools.iter())
                .map(|tool| json!({"name": tool.name, "description": tool.description, "input_schema": tool.input}))
                .collect();
            // The next turn of a tool loop starts with all of this one.
            if let Some(block) = messages.last_mut().and_then(|last| last["content"].as_array_mut()?.last_mut()) {
                block["cache_control"] = cached;
            }
        }
        if let Some(wanted) = &request.schema {
            body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema::for_anthropic(wanted)}});
        }
        body["messages"] = messages.into();
        body
    }
}

impl Service for Anthropic {
    fn ask(&self, request: &Masked<Request>) -> Result<Reply> {
        let response = self.endpoint.post(&self.body(request))?;
        let reason = response["stop_reason"].as_str().ok_or_else(|| malformed("it has no `stop_reason`"))?;
        if !is_finished(reason) {
            return Err(stopped(&self.endpoint.quote(reason)));
        }
        let blocks = response["content"].as_array().ok_or_else(|| malformed("it has no `content` list"))?;
        let of_type = |name: &'static str| blocks.iter().filter(move |block| block["type"] == name);
        let texts: Option<Vec<&str>> = of_type("text").map(|block| block["text"].as_str()).collect();
        let texts = texts.ok_or_else(|| malformed("a text block has no text"))?;
        let calls: Option<Vec<ToolCall>> = of_type("tool_use").map(tool_call).collect();
        let calls = calls.ok_or_else(|| malformed("a tool call lacks its id, name or input"))?;
        if reason == "tool_use" && calls.is_empty() {
            return Err(malformed("it stopped to call a tool, but called none"));
        }
        let text = match (&request.schema, texts.last()) {
            (Some(_), Some(last)) => (*last).to_owned(),
            _ => texts.concat(),
        };
        Ok(Reply { text, calls, usage: usage(&response["usage"]), original: response["content"].clone() })
    }

    fn describe(&self) -> String {
        self.endpoint.describe()
    }
}

pub(super) fn is_finished(stop_reason: &str) -> bool {
    matches!(stop_reason, "end_turn" | "stop_sequence" | "tool_use")
}

fn message(message: &Message) -> Value {
    let text = |text: &str| json!({"type": "text", "text": text});
    let (role, content): (_, Vec<Value>) = match message {
        Message::User(said) => ("user", vec![text(said)]),
        Message::Assistant(Reply { original: Value::Array(blocks), calls, .. }) if !calls.is_empty() => {
            ("assistant", blocks.iter().filter(|block| !is_blank(block)).cloned().collect())
        }
        Message::Assistant(reply) => {
            let calls = (reply.calls.iter())
                .map(|call| json!({"type": "tool_use", "id": call.id, "name": call.name, "input": call.input}));
            ("assistant", std::iter::once(text(&reply.text)).filter(|block| !is_blank(block)).chain(calls).collect())
        }
        Message::ToolResults(results) => {
            let blocks = results.iter().map(|result| {
                json!({"type": "tool_result", "tool_use_id": result.id, "content": result.text, "is_error": result.is_error})
            });
            ("user", blocks.collect())
        }
    };
    json!({"role": role, "content": content})
}

/// The service sometimes sends such a block, but never accepts one.
fn is_blank(block: &Value) -> bool {
    block["text"].as_str().is_some_and(|text| text.trim().is_empty())
}

fn tool_call(block: &Value) -> Option<ToolCall> {
    let input = block["input"].as_object()?.clone().into();
    Some(ToolCall { id: block["id"].as_str()?.to_owned(), name: block["name"].as_str()?.to_owned(), input })
}

/// Tokens written to or read from the cache count as input.
pub(super) fn usage(counts: &Value) -> Usage {
    let count = |name: &str| token_count(&counts[name]);
    Usage {
        input: count("input_tokens") + count("cache_creation_input_tokens") + count("cache_read_input_tokens"),
        output: count("output_tokens"),
    }
}
