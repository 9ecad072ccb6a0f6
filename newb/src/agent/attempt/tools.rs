//! The tools that a newcomer has beside the docs, and the checking of a model's calls to them.

use newb_core::base::text;
use newb_core::terminal::Key;
use serde_json::{Value, json};

use super::recording::Keys;
use crate::docs::tools;
use crate::model::{Tool, ToolCall};

const MAX_KEYS: usize = 50;
const MAX_NOTE: usize = 500;

pub(super) enum Act {
    Look(tools::Call),
    Run(String),
    Send(Vec<Keys>),
    Wait,
    Note { text: String, misled_by: Option<(String, usize)> },
}

pub(super) fn definitions() -> Vec<Tool> {
    let field = |kind: &str, description: &str| json!({ "type": kind, "description": description });
    let tool = |name, description, properties: Value, required: &[&str]| Tool {
        name,
        description,
        input: json!({ "type": "object", "properties": properties, "required": required }),
    };
    let mut all = tools::definitions();
    all.extend([
        tool(
            "run",
            "Run a shell command. Gives its output and status, or its screen if it waits for input.",
            json!({ "command": field("string", "As you would type it.") }),
            &["command"],
        ),
        tool(
            "type",
            "Type text into the running command, and then press Enter.",
            json!({ "text": field("string", "May be empty."), "enter": field("boolean", "False to leave out Enter.") }),
            &["text"],
        ),
        tool(
            "press",
            "Press keys in the running command, one after another.",
            json!({ "keys": { "type": "array", "items": field("string", "Such as Enter, Down, Space, Tab, Ctrl+C or y.") } }),
            &["keys"],
        ),
        tool("wait", "Give the running command more time, and see its screen again.", json!({}), &[]),
        tool(
            "note",
            "Tell the authors of something that you had to guess, or of a line of the docs that misled you.",
            json!({
                "text": field("string", "One sentence."),
                "path": field("string", "The page that misled you. Leave out for a guess."),
                "line": field("integer", "The line that misled you."),
            }),
            &["text"],
        ),
    ]);
    all
}

impl Act {
    /// The error is for the model.
    pub(super) fn parse(call: &ToolCall) -> Result<Self, String> {
        let input = &call.input;
        let given = |key: &str| input[key].as_str().map(str::trim).filter(|value| !value.is_empty());
        let missing = |key: &str| format!("Give `{key}`, as text.");
        match call.name.as_str() {
            "list" | "search" | "read" => tools::Call::parse(call).map(Self::Look),
            "run" => given("command").map(|command| Self::Run(command.to_owned())).ok_or_else(|| missing("command")),
            "type" => {
                let text = input["text"].as_str().ok_or_else(|| missing("text"))?.trim_end_matches(['\r', '\n']);
                let typed = (!text.is_empty()).then(|| Keys::Type(text.to_owned()));
                let enter = (input["enter"] != false).then_some(Keys::Press(Key::ENTER));
                Ok(Self::Send(typed.into_iter().chain(enter).collect()))
            }
            "press" => {
                let names = input["keys"].as_array().map_or(std::slice::from_ref(&input["keys"]), Vec::as_slice);
                if names.len() > MAX_KEYS {
                    return Err(format!("Press at most {MAX_KEYS} keys at a time."));
                }
                let key = |name: &Value| {
                    let name = name.as_str().ok_or_else(|| missing("keys"))?;
                    name.parse::<Key>().map(Keys::Press).map_err(|fault| fault.to_string())
                };
                names.iter().map(key).collect::<Result<_, _>>().map(Self::Send)
            }
            "wait" => Ok(Self::Wait),
            "note" => Ok(Self::Note {
                text: text::shorten(given("text").ok_or_else(|| missing("text"))?, MAX_NOTE),
                misled_by: given("path").map(|path| (path.to_owned(), input["line"].as_u64().unwrap_or(0) as usize)),
            }),
            _ => Err("There is no such tool. Use list, search, read, run, type, press, wait or note.".to_owned()),
        }
    }
}
