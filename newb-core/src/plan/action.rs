//! What can be done to a program. An author can write each action, and cassettes store them, so a
//! variant's name and meaning are fixed.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Check, TextCheck};
use crate::cassette::Masker;
use crate::terminal::{Key, Signal};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Type(String),
    /// Types it and submits it once, whether or not the prompt needs Enter for that.
    Answer(String),
    Paste(String),
    Press(Key),
    /// Empties the field.
    Clear,
    /// Answers a yes-or-no question.
    Confirm(bool),
    /// Moves to the item with this label and confirms it.
    Choose(String),
    /// Only moves to it.
    Highlight(String),
    /// Moves to the field of a form that has this label.
    Focus(String),
    Tick(String),
    Untick(String),
    Click(String),
    Scroll(i32),
    Resize(u16, u16),
    Signal(Signal),
    /// Waits for a check to hold before going on.
    #[serde(untagged)]
    Require(Check),
}

impl Action {
    /// Whether the program is likely to go on to another question.
    pub fn submits(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::Confirm(_) | Self::Choose(_)) || *self == Self::Press(Key::ENTER)
    }

    /// With each secret and folder in place of its `${NAME}`.
    pub fn expanded(&self, masker: &Masker) -> Self {
        if let Self::Require(Check::SeeRegex(check)) = self {
            let (text, after) =
                (masker.expand_as(&check.text, regex::escape), check.after.as_ref().map(|after| masker.expand(after)));
            return Self::Require(Check::SeeRegex(TextCheck { text, after, ..check.clone() }));
        }
        let Some(mut value) = serde_json::to_value(self).ok().filter(|value| value.to_string().contains("${")) else {
            return self.clone();
        };
        masker.expand_json(&mut value);
        serde_json::from_value(value).unwrap_or_else(|_| self.clone())
    }

    /// What follows its verb, for a transcript.
    pub fn argument(&self) -> String {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match self.keys().swap_remove(0).1 {
            Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
            value => text(&value),
        }
    }

    /// Its keys in a tests file, the verb first.
    fn keys(&self) -> Vec<(String, Value)> {
        let Ok(Value::Object(stored)) = serde_json::to_value(self) else {
            return vec![("clear".to_owned(), true.into())];
        };
        let keys = |(verb, value): (String, Value)| match (self, value) {
            (Self::Resize(columns, rows), _) => vec![(verb, format!("{columns}x{rows}").into())],
            (_, Value::Object(mut options)) => {
                let value = match options.remove("text").or_else(|| options.remove("lines")).unwrap_or_default() {
                    Value::Array(mut lines) if verb == "see_line" && lines.len() == 1 => lines.remove(0),
                    value => value,
                };
                [(verb, value)].into_iter().chain(options).collect()
            }
            (_, value) => vec![(verb, value)],
        };
        stored.into_iter().flat_map(keys).collect()
    }
}

/// Text has quotes unless YAML is sure to read it as it is.
pub fn scalar(value: &Value) -> String {
    let is_plain = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && !text.ends_with(' ')
            && text.chars().all(|c| c.is_alphanumeric() || " ._/+-()'".contains(c))
            && !["null", "true", "false", "yes", "no", "on", "off"].contains(&text.to_lowercase().as_str())
    };
    match value {
        Value::String(text) if is_plain(text) => text.clone(),
        // JSON leaves these as they are, and YAML does not allow them.
        value => value
            .to_string()
            .chars()
            .map(|c| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() })
            .collect(),
    }
}

/// As an item of `steps` in a tests file.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |(key, value): &(String, Value)| match value {
            Value::Array(lines) if key.starts_with("see_line") && !lines.is_empty() => {
                format!("{key}:{}", lines.iter().map(|line| format!("\n    - {}", scalar(line))).collect::<String>())
            }
            Value::Array(items) => format!("{key}: [{}]", items.iter().map(scalar).collect::<Vec<_>>().join(", ")),
            value => format!("{key}: {}", scalar(value)),
        };
        write!(f, "- {}", self.keys().iter().map(written).collect::<Vec<_>>().join("\n  "))
    }
}
