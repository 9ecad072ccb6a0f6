//! A model server on loopback that says what a test tells it to, in Anthropic's protocol or
//! either of OpenAI's, whichever it is asked in. It keeps every request it got.
//!
//! ```text
//! let model = ScriptedModel::saying([Say::call("read", json!({"path": "a.md"})), Say::text("Yes.")]);
//! command.envs(model.env());
//! assert!(model.requests()[1].text().contains("what a.md says"));
//! ```

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

/// The key that `env` gives out.
pub const KEY: &str = "sk-scripted-0123456789abcdef";

/// The model that `env` names, and the one that `openai_env` names.
pub const NAME: &str = "claude-scripted";
pub const OPENAI_NAME: &str = "openai/scripted";

/// Every reply reports these counts of tokens.
pub const TOKENS_IN: u64 = 100;
pub const TOKENS_OUT: u64 = 10;

/// What the server does with one request.
#[derive(Clone, Debug)]
pub enum Say {
    /// A finished reply.
    Text(String),
    /// Tool calls, each a name and its input.
    Calls(Vec<(String, Value)>),
    /// Text that ends for this reason, such as `max_tokens` or `length`.
    Stopped { text: String, reason: String },
    /// Exactly this response.
    Raw { status: u16, headers: Vec<(String, String)>, body: String },
    /// Nothing, until the client gives up.
    Stall,
    /// Half a response, and then a closed connection.
    Cut,
}

impl Say {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// A structured reply.
    pub fn json(value: Value) -> Self {
        Self::Text(value.to_string())
    }

    pub fn call(tool: &str, input: Value) -> Self {
        Self::Calls(vec![(tool.to_owned(), input)])
    }

    pub fn stopped(text: &str, reason: &str) -> Self {
        Self::Stopped { text: text.to_owned(), reason: reason.to_owned() }
    }

    pub fn raw(status: u16, headers: &[(&str, &str)], body: impl Into<String>) -> Self {
        let headers = headers.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        Self::Raw { status, headers, body: body.into() }
    }

    /// An error in the shape both services use. It asks for any retry to come at once.
    pub fn error(status: u16, message: &str) -> Self {
        let body = json!({"type": "error", "error": {"type": "scripted_error", "message": message}});
        Self::raw(status, &[("retry-after-ms", "1")], body.to_string())
    }
}

/// One request, as the server got it.
#[derive(Clone, Debug)]
pub struct Asked {
    /// How many came before it.
    pub index: usize,
    pub path: String,
    /// By name in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

impl Asked {
    pub fn is_openai(&self) -> bool {
        self.path.contains("/chat/completions")
    }

    pub fn is_responses(&self) -> bool {
        self.path.contains("/responses")
    }

    fn conversation(&self) -> &[Value] {
        list(&self.body[if self.is_responses() { "input" } else { "messages" }])
    }

    /// The system prompt.
    pub fn system(&self) -> String {
        let first = &self.body["messages"][0];
        words(if first["role"] == "system" {
            &first["content"]
        } else {
            &self.body[if self.is_responses() { "instructions" } else { "system" }]
        })
    }

    /// The text of each message after the system prompt, tool results included.
    pub fn messages(&self) -> Vec<String> {
        let messages = self.conversation().iter().filter(|message| message["role"] != "system");
        messages.map(|message| words(message.get("output").unwrap_or(&message["content"]))).collect()
    }

    /// The text of the last message.
    pub fn last(&self) -> String {
        self.messages().pop().unwrap_or_default()
    }

    /// All that the model was given to read.
    pub fn text(&self) -> String {
        format!("{}\n{}", self.system(), self.messages().join("\n"))
    }

    /// How many replies the model has already given in this conversation.
    pub fn turn(&self) -> usize {
        let is_a_reply = |item: &&Value| item["role"] == "assistant" || item["type"] == "reasoning";
        self.conversation().iter().filter(is_a_reply).count()
    }

    /// The names of the tools on offer.
    pub fn tools(&self) -> Vec<&str> {
        let tools = list(&self.body["tools"]).iter();
        tools.filter_map(|tool| tool["name"].as_str().or(tool["function"]["name"].as_str())).collect()
    }

    /// The schema, if a structured reply is wanted.
    pub fn schema(&self) -> Option<&Value> {
        let places = ["/output_config/format/schema", "/response_format/json_schema/schema", "/text/format/schema"];
        places.iter().find_map(|place| self.body.pointer(place))
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn words(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(blocks) => blocks.iter().map(words).collect::<Vec<_>>().join("\n"),
        Value::Object(block) => block.get("text").or(block.get("content")).map(words).unwrap_or_default(),
        _ => String::new(),
    }
}

struct Shared {
    script: Box<dyn Fn(&Asked) -> Say + Send + Sync>,
    requests: Mutex<Vec<Asked>>,
    stopped: AtomicBool,
}

/// The server. It stops when dropped.
pub struct ScriptedModel {
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl ScriptedModel {
    /// Each request runs `script` on a thread of its own, so it may block.
    pub fn new(script: impl Fn(&Asked) -> Say + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port on loopback");
        let shared = Arc::new(Shared { script: Box::new(script), requests: Mutex::default(), stopped: false.into() });
        let server = Self { address: listener.local_addr().expect("a bound port"), shared: shared.clone() };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !shared.stopped.load(Ordering::SeqCst)) {
                let shared = shared.clone();
                std::thread::spawn(move || serve(stream, &shared));
            }
        });
        server
    }

    /// Gives these in order. A request too many gets an error that is not retried.
    pub fn saying(replies: impl IntoIterator<Item = Say>) -> Self {
        let replies: Vec<Say> = replies.into_iter().collect();
        Self::new(move |asked| replies.get(asked.index).cloned().unwrap_or(Say::error(400, "the script has ended")))
    }

    pub fn always(reply: Say) -> Self {
        Self::new(move |_| reply.clone())
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The variables that make newb ask this server in Anthropic's protocol.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        vec![("NEWB_MODEL", NAME.into()), ("ANTHROPIC_BASE_URL", self.url()), ("ANTHROPIC_API_KEY", KEY.into())]
    }

    /// The variables that make newb ask this server in OpenAI's protocol.
    pub fn openai_env(&self) -> Vec<(&'static str, String)> {
        let url = format!("{}/v1", self.url());
        vec![("NEWB_MODEL", OPENAI_NAME.into()), ("OPENAI_BASE_URL", url), ("OPENAI_API_KEY", KEY.into())]
    }

    /// The variables that make newb ask this server in OpenAI's Responses protocol.
    pub fn responses_env(&self) -> Vec<(&'static str, String)> {
        let url = format!("{}/v1/responses", self.url());
        vec![("NEWB_MODEL", OPENAI_NAME.into()), ("OPENAI_BASE_URL", url), ("OPENAI_API_KEY", KEY.into())]
    }

    pub fn requests(&self) -> Vec<Asked> {
        self.shared.requests.lock().unwrap().clone()
    }
}

impl Drop for ScriptedModel {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // Wakes the listener, so that it sees the flag.
        let _ = TcpStream::connect(self.address);
    }
}

fn serve(mut stream: TcpStream, shared: &Shared) -> io::Result<()> {
    let mut reader = BufReader::new(stream.try_clone()?);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some(path) = head.first().and_then(|line| line.strip_prefix("POST ")?.split(' ').next()) else {
        return respond(&mut stream, 404, &[], "");
    };
    let fields = head[1..].iter().filter_map(|line| line.split_once(':'));
    let headers: BTreeMap<_, _> = fields.map(|(name, value)| (name.to_lowercase(), value.trim().to_owned())).collect();
    let mut body = vec![0; headers.get("content-length").and_then(|length| length.parse().ok()).unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let asked = {
        let mut requests = shared.requests.lock().unwrap();
        let body = serde_json::from_slice(&body).unwrap_or_default();
        let asked = Asked { index: requests.len(), path: path.to_owned(), headers, body };
        requests.push(asked.clone());
        asked
    };
    let (text, calls, reason) = match (shared.script)(&asked) {
        Say::Text(text) => (Some(text), Vec::new(), None),
        Say::Calls(calls) => (None, calls, None),
        Say::Stopped { text, reason } => (Some(text), Vec::new(), Some(reason)),
        Say::Raw { status, headers, body } => return respond(&mut stream, status, &headers, &body),
        Say::Stall => return io::copy(&mut reader, &mut io::sink()).map(drop),
        Say::Cut => return stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 500\r\n\r\n{\"content\": [{\"ty"),
    };
    // Real ids differ on every run, and so do these.
    let port = stream.peer_addr()?.port();
    let calls = calls.into_iter().enumerate().map(|(at, (name, input))| (format!("toolu_{port}_{at}"), name, input));
    let reply = match (asked.is_responses(), asked.is_openai()) {
        (true, _) => responses_reply(text, calls.collect(), reason),
        (_, true) => openai_reply(text, calls.collect(), reason),
        _ => anthropic_reply(text, calls.collect(), reason),
    };
    if asked.body["stream"] == true {
        return respond(&mut stream, 200, &[("content-type".into(), "text/event-stream".into())], &events(&reply));
    }
    respond(&mut stream, 200, &[("content-type".into(), "application/json".into())], &reply.to_string())
}

fn respond(stream: &mut TcpStream, status: u16, headers: &[(String, String)], body: &str) -> io::Result<()> {
    let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let head = format!("HTTP/1.1 {status} Scripted\r\n{headers}connection: close\r\ncontent-length: {}", body.len());
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes())
}

fn anthropic_reply(text: Option<String>, calls: Vec<(String, String, Value)>, reason: Option<String>) -> Value {
    let reason = reason.unwrap_or(if calls.is_empty() { "end_turn" } else { "tool_use" }.into());
    let calls =
        calls.iter().map(|(id, name, input)| json!({"type": "tool_use", "id": id, "name": name, "input": input}));
    let content: Value = text.iter().map(|text| json!({"type": "text", "text": text})).chain(calls).collect();
    json!({
        "id": "msg_scripted", "type": "message", "role": "assistant", "model": NAME, "content": content,
        "stop_reason": reason, "usage": {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT},
    })
}

fn openai_reply(text: Option<String>, calls: Vec<(String, String, Value)>, reason: Option<String>) -> Value {
    let reason = reason.unwrap_or(if calls.is_empty() { "stop" } else { "tool_calls" }.into());
    let mut message = json!({"role": "assistant", "content": text});
    if !calls.is_empty() {
        let calls = calls.iter().map(|(id, name, input)| {
            json!({"id": id, "type": "function", "function": {"name": name, "arguments": input.to_string()}})
        });
        message["tool_calls"] = calls.collect();
    }
    json!({
        "object": "chat.completion", "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT},
    })
}

fn responses_reply(text: Option<String>, calls: Vec<(String, String, Value)>, reason: Option<String>) -> Value {
    let first = match text {
        Some(text) => {
            json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]})
        }
        None => json!({"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}),
    };
    let calls = calls.iter().map(|(id, name, input)| {
        json!({"type": "function_call", "id": "fc_1", "call_id": id, "name": name, "arguments": input.to_string()})
    });
    json!({
        "object": "response", "status": if reason.is_some() { "incomplete" } else { "completed" }, "error": null,
        "incomplete_details": reason.map(|reason| json!({"reason": reason})),
        "output": std::iter::once(first).chain(calls).collect::<Value>(),
        "usage": {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT},
    })
}

/// An Anthropic reply as server-sent events, which is how the `claude` program asks for it.
fn events(reply: &Value) -> String {
    let mut opening = reply.clone();
    (opening["content"], opening["stop_reason"]) = (json!([]), Value::Null);
    let mut events = vec![json!({"type": "message_start", "message": opening})];
    for (index, block) in list(&reply["content"]).iter().enumerate() {
        let mut empty = block.clone();
        let delta = if block["type"] == "text" {
            json!({"type": "text_delta", "text": std::mem::replace(&mut empty["text"], json!(""))})
        } else {
            let input = std::mem::replace(&mut empty["input"], json!({}));
            json!({"type": "input_json_delta", "partial_json": input.to_string()})
        };
        events.push(json!({"type": "content_block_start", "index": index, "content_block": empty}));
        events.push(json!({"type": "content_block_delta", "index": index, "delta": delta}));
        events.push(json!({"type": "content_block_stop", "index": index}));
    }
    events.push(
        json!({"type": "message_delta", "delta": {"stop_reason": reply["stop_reason"]}, "usage": reply["usage"]}),
    );
    events.push(json!({"type": "message_stop"}));
    events.iter().map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap())).collect()
}
