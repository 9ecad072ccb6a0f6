//! The messages of the protocol, as far as a server with only tools needs them. A client of an older
//! revision opens with `initialize`; a newer one names its revision in each request. Neither needs state here.

use serde_json::{Map, Value, json};

/// The latest first. It is the only one with no `initialize`.
const REVISIONS: [&str; 5] = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const REVISION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const SERVER_KEY: &str = "io.modelcontextprotocol/serverInfo";
const INSTRUCTIONS: &str = include_str!("instructions.txt");

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const UNSUPPORTED_REVISION: i32 = -32022;

/// What a message from the client comes to.
pub(super) enum Incoming {
    Reply(Value),
    Call(ToolRequest),
    /// The id of a request.
    Cancel(Value),
    Nothing,
}

pub(super) struct ToolRequest {
    pub asker: Asker,
    pub tool: String,
    pub arguments: Map<String, Value>,
}

/// What a reply needs to know of its request.
pub(super) struct Asker {
    pub id: Value,
    is_latest: bool,
}

/// `tools` is the list of their definitions.
pub(super) fn read(line: &[u8], tools: &[Value]) -> Incoming {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Incoming::Nothing;
    }
    let mut message: Map<String, Value> = match serde_json::from_slice(line) {
        Ok(Value::Object(message)) => message,
        Ok(_) => return Incoming::Reply(refusal("A message is one JSON object. Batches are not served.")),
        Err(cause) => return Incoming::Reply(error(&Value::Null, PARSE_ERROR, &format!("This is not JSON: {cause}."))),
    };
    let parameters = message.remove("params").unwrap_or_default();
    match (message.get("method").and_then(Value::as_str), message.get("id")) {
        (Some("notifications/cancelled"), None) => Incoming::Cancel(parameters["requestId"].clone()),
        (Some(_), None) => Incoming::Nothing,
        (Some(method), Some(id @ (Value::String(_) | Value::Number(_)))) => request(id, method, &parameters, tools),
        (None, _) if message.contains_key("result") || message.contains_key("error") => Incoming::Nothing,
        (_, id) => {
            let id = id.filter(|id| id.is_string() || id.is_number()).unwrap_or(&Value::Null);
            Incoming::Reply(error(
                id,
                INVALID_REQUEST,
                "A request has a `method`, and an `id` that is text or a number.",
            ))
        }
    }
}

fn request(id: &Value, method: &str, parameters: &Value, tools: &[Value]) -> Incoming {
    let revision = parameters["_meta"].get(REVISION_KEY);
    if let Some(unknown) = revision.filter(|revision| !REVISIONS.iter().any(|known| revision == known)) {
        let mut reply = error(id, UNSUPPORTED_REVISION, "Unsupported protocol version");
        reply["error"]["data"] = json!({"requested": unknown, "supported": REVISIONS});
        return Incoming::Reply(reply);
    }
    let is_latest = revision.is_some_and(|revision| revision == REVISIONS[0]) || method == "server/discover";
    let (asker, capabilities) = (Asker { id: id.clone(), is_latest }, json!({"tools": {}}));
    Incoming::Reply(match method {
        "initialize" => {
            let agreed = REVISIONS[1..].iter().find(|known| parameters["protocolVersion"] == **known);
            asker.result(json!({
                "protocolVersion": agreed.unwrap_or(&REVISIONS[1]),
                "capabilities": capabilities,
                "serverInfo": server_info(),
                "instructions": INSTRUCTIONS,
            }))
        }
        "server/discover" => asker.cacheable(
            json!({"supportedVersions": REVISIONS, "capabilities": capabilities, "instructions": INSTRUCTIONS}),
        ),
        "ping" => asker.result(json!({})),
        "tools/list" => asker.cacheable(json!({"tools": tools})),
        "tools/call" => {
            let tool = parameters["name"].as_str().filter(|name| tools.iter().any(|tool| tool["name"] == *name));
            match (tool, &parameters["arguments"]) {
                (Some(tool), arguments @ (Value::Object(_) | Value::Null)) => {
                    let arguments = arguments.as_object().cloned().unwrap_or_default();
                    return Incoming::Call(ToolRequest { asker, tool: tool.to_owned(), arguments });
                }
                (Some(_), _) => error(id, INVALID_PARAMS, "A tool's `arguments` are an object."),
                (None, _) => error(id, INVALID_PARAMS, &format!("There is no tool {}.", parameters["name"])),
            }
        }
        _ => error(id, METHOD_NOT_FOUND, &format!("There is no method `{method}`.")),
    })
}

impl Asker {
    /// A tool's failure is a result, so that the agent gets to read it.
    pub(super) fn tool_result(&self, text: &str, is_error: bool) -> Value {
        self.result(json!({"content": [{"type": "text", "text": text}], "isError": is_error}))
    }

    fn cacheable(&self, mut result: Value) -> Value {
        if self.is_latest {
            (result["ttlMs"], result["cacheScope"]) = (0.into(), "private".into());
        }
        self.result(result)
    }

    fn result(&self, mut result: Value) -> Value {
        if self.is_latest {
            (result["resultType"], result["_meta"]) = ("complete".into(), json!({SERVER_KEY: server_info()}));
        }
        json!({"jsonrpc": "2.0", "id": self.id, "result": result})
    }
}

/// For a message whose id is not known.
pub(super) fn refusal(why: &str) -> Value {
    error(&Value::Null, INVALID_REQUEST, why)
}

fn error(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

fn server_info() -> Value {
    json!({"name": "newb", "version": env!("CARGO_PKG_VERSION")})
}
