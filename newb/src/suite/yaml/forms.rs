//! The plain forms of a value: text, numbers and lists. Each type both reads its form and describes
//! it as a JSON Schema, so that the two cannot drift apart.

use std::fmt::Display;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::fault::Fault;
use super::tree::{Node, Value};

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

pub(super) fn switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

impl Form for bool {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        parsed(key, node, "`true` or `false`", switch)
    }

    fn schema() -> Json {
        json!({"type": "boolean"})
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
        newb_core::settings::seconds(number).or_else(|fault| wrong(key, node, fault))
    }

    fn schema() -> Json {
        json!({"type": "number", "exclusiveMinimum": 0})
    }
}
