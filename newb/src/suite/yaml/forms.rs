//! The forms that a value in a tests file can take. Each type both reads its form and describes
//! it as a JSON Schema, so that the two cannot drift apart.

use std::fmt::Display;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::Fault;
use super::tree::{Node, Value};
use crate::terminal::{Command, Key, Size};

/// A value, or every mistake in it.
pub(super) type Reading<T> = Result<T, Vec<Fault>>;

pub(super) trait Form: Sized {
    /// `key` is for messages.
    fn read(key: &str, node: &Node) -> Reading<Self>;
    fn schema() -> Json;
}

pub(super) fn wrong<T>(key: &str, node: &Node, fault: impl Display) -> Reading<T> {
    Err(vec![Fault::new(node.line, format!("`{key}` {fault}."))])
}

/// Every value, or the mistakes of all of them.
pub(super) fn gather<T>(readings: impl Iterator<Item = Reading<T>>) -> Reading<Vec<T>> {
    let (mut values, mut faults) = (Vec::new(), Vec::new());
    for reading in readings {
        match reading {
            Ok(value) => values.push(value),
            Err(more) => faults.extend(more),
        }
    }
    if faults.is_empty() { Ok(values) } else { Err(faults) }
}

/// Text exactly as written, which may be `""`.
impl Form for String {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        match &node.value {
            Value::Text(text) => Ok(text.to_string()),
            Value::Missing => wrong(key, node, "is empty. Give it a value, in quotes if that starts with `#`"),
            Value::List(_) => wrong(key, node, "takes one text, not a list. Put text that starts with `[` in quotes"),
            Value::Map(_) => wrong(key, node, "takes text. Put text in quotes if it has `:` or starts with `{`"),
        }
    }

    fn schema() -> Json {
        json!({"type": ["string", "number", "boolean"]})
    }
}

/// Text that says something. The line end that closes a YAML block is no part of it.
#[derive(Clone, Debug)]
pub(crate) struct Text(pub String);

impl Form for Text {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let text = String::read(key, node)?;
        if text.trim().is_empty() {
            return wrong(key, node, "is empty. Give it some text, or remove it");
        }
        Ok(Self(text.trim_end_matches('\n').to_owned()))
    }

    fn schema() -> Json {
        json!({"type": ["string", "number", "boolean"], "pattern": "\\S"})
    }
}

/// A list that is not empty, or one value that stands for a list of one.
impl<T: Form> Form for Vec<T> {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        if node.items().is_empty() {
            return wrong(key, node, "is empty. Give it at least one item");
        }
        gather(node.items().iter().map(|item| T::read(key, item)))
    }

    fn schema() -> Json {
        json!({"anyOf": [{"type": "array", "items": T::schema(), "minItems": 1}, T::schema()]})
    }
}

/// A list that may be `[]`.
#[derive(Clone, Debug)]
pub(crate) struct Any<T>(pub Vec<T>);

impl<T: Form> Form for Any<T> {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        match &node.value {
            Value::List(items) if items.is_empty() => Ok(Self(Vec::new())),
            _ => Vec::read(key, node).map(Self),
        }
    }

    fn schema() -> Json {
        json!({"anyOf": [{"type": "array", "items": T::schema()}, T::schema()]})
    }
}

/// Reads text that `parse` understands; `wanted` completes "must be".
pub(super) fn parsed<T>(key: &str, node: &Node, wanted: &str, parse: impl FnOnce(&str) -> Option<T>) -> Reading<T> {
    let Value::Text(text) = &node.value else { return wrong(key, node, format!("must be {wanted}")) };
    parse(text.trim()).map_or_else(|| wrong(key, node, format!("must be {wanted}, not `{text}`")), Ok)
}

/// Reads text that another module knows how to check, and passes on what that says of it.
pub(super) fn checked<T, E: Display>(key: &str, node: &Node, check: impl FnOnce(&str) -> Result<T, E>) -> Reading<T> {
    check(&String::read(key, node)?).map_err(|cause| vec![Fault::new(node.line, format!("in `{key}`: {cause}"))])
}

fn switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// An exit status.
impl Form for u8 {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        parsed(key, node, "a whole number from 0 to 255", |text| text.parse().ok())
    }

    fn schema() -> Json {
        json!({"type": "integer", "minimum": 0, "maximum": 255})
    }
}

/// A count.
impl Form for usize {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        parsed(key, node, "a whole number, 0 or more", |text| text.parse().ok())
    }

    fn schema() -> Json {
        json!({"type": "integer", "minimum": 0})
    }
}

/// Notches of the mouse wheel.
impl Form for i16 {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let wanted = "a whole number of notches, negative for up";
        parsed(key, node, wanted, |text| text.parse().ok().filter(|&notches| notches != 0))
    }

    fn schema() -> Json {
        json!({"type": "integer", "not": {"const": 0}})
    }
}

impl Form for Duration {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let number = parsed(key, node, "a number of seconds, such as `30`", |text| text.parse().ok())?;
        crate::settings::seconds(number).or_else(|fault| wrong(key, node, fault))
    }

    fn schema() -> Json {
        json!({"type": "number", "exclusiveMinimum": 0})
    }
}

/// `true`, `false`, or a reason, which means `true`. Holds the reason, which may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Ignore(pub Option<String>);

impl Form for Ignore {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(text) = Text::read(key, node)?;
        let word = text.to_lowercase();
        let nearly_false =
            ["0", "n", "none", "null", "~"].contains(&&*word) || strsim::osa_distance(&word, "false") == 1;
        if nearly_false {
            return wrong(
                key,
                node,
                format!("would take `{text}` for a reason to skip the test. To run it, write `false`"),
            );
        }
        Ok(Self(switch(&text).map_or(Some(text), |ignored| ignored.then(String::new))))
    }

    fn schema() -> Json {
        json!({"type": ["boolean", "string"]})
    }
}

/// A test's name. It has to survive `--list` and come back through `--exact`.
#[derive(Clone, Debug)]
pub(crate) struct Name(pub String);

impl Form for Name {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(name) = Text::read(key, node)?;
        if name.contains(char::is_control) {
            return wrong(key, node, "must be one line, with no tab or other control character");
        }
        Ok(Self(name.trim().to_owned()))
    }

    fn schema() -> Json {
        Text::schema()
    }
}

impl Form for Size {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, str::parse)
    }

    fn schema() -> Json {
        json!({"type": "string", "pattern": "^[0-9]+ *[xX×] *[0-9]+$"})
    }
}

/// The name of a key that the terminal can press.
#[derive(Clone, Debug)]
pub(crate) struct KeyName(pub String);

impl Form for KeyName {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, |name| name.parse::<Key>().map(|_| Self(name.to_owned())))
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"], "examples": ["Enter", "Down", "Tab", "Space", "Esc", "Ctrl+C", "F5"]})
    }
}

/// A regular expression that compiles.
#[derive(Clone, Debug)]
pub(crate) struct Pattern(pub String);

impl Form for Pattern {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(pattern) = Text::read(key, node)?;
        // A `${NAME}` is filled in only when the test runs.
        let mut pieces = pattern.split("${");
        let start = pieces.next().unwrap_or_default().to_owned();
        let filled =
            pieces.fold(start, |so_far, piece| so_far + "x" + piece.split_once('}').map_or(piece, |cut| cut.1));
        match regex::Regex::new(&pattern).or_else(|cause| regex::Regex::new(&filled).or(Err(cause))) {
            Ok(_) => Ok(Self(pattern)),
            Err(cause) => {
                let cause = cause.to_string();
                let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
                wrong(key, node, format!("is not a valid regular expression: {}", cause.trim_end_matches('.')))
            }
        }
    }

    fn schema() -> Json {
        Text::schema()
    }
}

/// A regular expression for an answer.
#[derive(Clone, Debug)]
pub(crate) struct AnswerPattern(pub String);

impl Form for AnswerPattern {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(pattern) = Text::read(key, node)?;
        checked(key, node, |_| crate::flow::question::check_regex(&pattern)).map(|()| Self(pattern))
    }

    fn schema() -> Json {
        Text::schema()
    }
}

impl Form for Command {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        if !matches!(node.value, Value::List(_)) {
            return Text::read(key, node).map(|Text(line)| line.into());
        }
        let arguments = Vec::<String>::read(key, node)?;
        Text::read(key, &node.items()[0]).map(|_| arguments.into())
    }

    fn schema() -> Json {
        Vec::<String>::schema()
    }
}

/// The name of an environment variable.
#[derive(Clone, Debug)]
pub(crate) struct Variable(pub String);

impl Variable {
    fn named(key: &str, name: &str, line: usize) -> Reading<Self> {
        if name.is_empty() || name.contains(|c: char| "=${}".contains(c) || c.is_whitespace() || c.is_control()) {
            // What follows a `=` may be a secret.
            let shown = name.split_inclusive('=').next().unwrap_or_default();
            let text = format!("in `{key}`, `{shown}` is not the bare name of an environment variable, like `TOKEN`.");
            return Err(vec![Fault::new(line, text)]);
        }
        Ok(Self(name.to_owned()))
    }
}

impl Form for Variable {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        Self::named(key, &String::read(key, node)?, node.line)
    }

    fn schema() -> Json {
        json!({"type": "string", "pattern": "^[^=${}\\s]+$"})
    }
}

/// A value for each of some environment variables.
#[derive(Clone, Debug)]
pub(crate) struct Variables<T>(pub Vec<(String, T)>);

impl<T: Form> Form for Variables<T> {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Value::Map(entries) = &node.value else { return wrong(key, node, "takes a map, such as `{NAME: value}`") };
        let pairs = entries.iter().map(|entry| {
            let Variable(name) = Variable::named(key, &entry.key, entry.line)?;
            Ok((name, T::read(&entry.key, &entry.value)?))
        });
        gather(pairs).map(Self)
    }

    fn schema() -> Json {
        json!({"type": "object", "additionalProperties": T::schema()})
    }
}
