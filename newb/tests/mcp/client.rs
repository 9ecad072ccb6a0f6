//! The least of a client. It fails on any line of the server's stdout that is not a message.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Project, program};

pub struct Client {
    pub server: Child,
    replies: BufReader<ChildStdout>,
    requests: u64,
}

pub fn revision(date: &str) -> Value {
    json!({"io.modelcontextprotocol/protocolVersion": date, "io.modelcontextprotocol/clientCapabilities": {}})
}

impl Client {
    pub fn of(project: &Project) -> Self {
        Self::with_env(project, &[])
    }

    pub fn with_env(project: &Project, env: &[(&str, &str)]) -> Self {
        let mut newb = project.command(program("newb"));
        newb.arg("mcp").envs(env.iter().copied()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = newb.spawn().unwrap();
        Self { replies: BufReader::new(server.stdout.take().unwrap()), server, requests: 0 }
    }

    pub fn write(&mut self, line: impl AsRef<[u8]>) {
        self.server.stdin.as_ref().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    #[track_caller]
    pub fn read(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        let message: Value = serde_json::from_str(&line).unwrap_or_else(|_| panic!("not a message: {line:?}"));
        assert_eq!(message["jsonrpc"], "2.0");
        message
    }

    /// Gives the request's id.
    pub fn send(&mut self, method: &str, parameters: Value) -> u64 {
        self.requests += 1;
        self.write(json!({"jsonrpc": "2.0", "id": self.requests, "method": method, "params": parameters}).to_string());
        self.requests
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, parameters: Value) -> Value {
        let (id, reply) = (self.send(method, parameters), self.read());
        assert_eq!(reply["id"], id, "{reply}");
        reply
    }

    /// Calls a tool, and does not wait.
    pub fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        self.send("tools/call", json!({"name": tool, "arguments": arguments, "_meta": revision("2026-07-28")}))
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value, is_error: bool, wanted: &[&str]) -> String {
        let (id, reply) = (self.begin(tool, arguments), self.read());
        let text = reply["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{reply}"));
        assert!(reply["id"] == id && reply["result"]["isError"] == is_error, "{text}");
        assert!(wanted.iter().all(|part| text.contains(part)), "{wanted:?} in:\n{text}");
        text.to_owned()
    }

    /// The tool succeeds, and says all of `wanted`.
    #[track_caller]
    pub fn ok(&mut self, tool: &str, arguments: Value, wanted: &[&str]) -> String {
        self.call(tool, arguments, false, wanted)
    }

    #[track_caller]
    pub fn fails(&mut self, tool: &str, arguments: Value, wanted: &[&str]) -> String {
        self.call(tool, arguments, true, wanted)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let _ = self.server.wait();
    }
}
