//! The forms of a scenario's keys, and the command or file check that a step comes to.

use newb_core::plan::Status;
use newb_core::scenario::{FileCheck, Run, check_value_name};
use newb_core::terminal::Signal;
use serde_json::{Value as Json, json};

use super::fault::Fault;
use super::forms::{Form, Reading, Text, checked, gather, wrong};
use super::tree::{MapEntry, Node, Value};
use crate::flow::{file_name_fault, stub_name_fault};
use crate::suite::Files;

impl Form for Run {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        <newb_core::terminal::Command>::read(key, node).map(Self::new)
    }

    fn schema() -> Json {
        <newb_core::terminal::Command>::schema()
    }
}

impl Form for FileCheck {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        Text::read(key, node).map(|Text(path)| Self::new(path))
    }

    fn schema() -> Json {
        Text::schema()
    }
}

impl Form for Signal {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, str::parse)
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"], "examples": Self::names()})
    }
}

/// The status of a `run`.
pub(super) struct RunStatus(pub Status);

impl Form for RunStatus {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        match Status::read(key, node) {
            Ok(Status::Any) | Err(_) => wrong(key, node, "must be a whole number from 0 to 255, or `nonzero`"),
            Ok(status) => Ok(Self(status)),
        }
    }

    fn schema() -> Json {
        json!({"anyOf": [u8::schema(), {"const": "nonzero"}, super::cases::parameter_schema()]})
    }
}

/// Text to look for, which may be blank space. The line end that closes a YAML block is no part of it.
pub(super) struct Fragment(pub String);

impl Form for Fragment {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let text = String::read(key, node)?;
        Ok(Self(if node.is_block { text.trim_end_matches('\n').to_owned() } else { text }))
    }

    fn schema() -> Json {
        json!({"type": ["string", "number", "boolean"], "minLength": 1})
    }
}

/// What `${…}` calls a value.
#[derive(Clone, Debug)]
pub(crate) struct ValueName(pub String);

impl Form for ValueName {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, |name| check_value_name(name).map(|()| Self(name.to_owned())))
    }

    fn schema() -> Json {
        json!({"type": "string", "pattern": "^[A-Za-z_][A-Za-z0-9_-]*$"})
    }
}

/// A text for each of some names, each of which `fault` may object to.
fn named_texts(
    key: &str,
    entries: &[MapEntry],
    fault: impl Fn(&str) -> Option<String>,
) -> Reading<Vec<(String, String)>> {
    gather(entries.iter().map(|entry| match (fault(&entry.key), &entry.value.value) {
        (Some(fault), _) => Err(vec![Fault::new(entry.line, format!("in `{key}`: {fault}"))]),
        (None, Value::Missing) if entry.key.ends_with('/') => Ok((entry.key.to_string(), String::new())),
        (None, _) => Ok((entry.key.to_string(), String::read(&entry.key, &entry.value)?)),
    }))
}

impl Form for Files {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let mut files = Self::default();
        if node.items().is_empty() {
            return wrong(key, node, "is empty. For an empty work folder, write `{}`");
        }
        for item in node.items() {
            match &item.value {
                Value::Map(entries) => {
                    let contents = named_texts(key, entries, |name| file_name_fault(name.as_ref()))?;
                    if let Some((name, _)) =
                        contents.iter().find(|(name, text)| name.ends_with('/') && !text.is_empty())
                    {
                        return wrong(key, item, format!("has text for `{name}`, which is a folder"));
                    }
                    files.contents.get_or_insert_default().extend(contents);
                }
                _ if files.folder.is_some() => {
                    return wrong(key, item, "takes one folder, and a map of files to add to it");
                }
                _ => files.folder = Some(Text::read(key, item)?.0),
            }
        }
        Ok(files)
    }

    fn schema() -> Json {
        let contents =
            json!({"type": "object", "additionalProperties": {"type": ["string", "number", "boolean", "null"]}});
        json!({"anyOf": [Text::schema(), contents, {"type": "array", "items": {"anyOf": [Text::schema(), contents]}}]})
    }
}

pub(super) struct Stubs(pub Vec<(String, String)>);

impl Form for Stubs {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Value::Map(entries) = &node.value else {
            return wrong(key, node, "takes a map, such as `{docker: exit 1}`");
        };
        named_texts(key, entries, stub_name_fault).map(Self)
    }

    fn schema() -> Json {
        json!({"type": "object", "additionalProperties": String::schema()})
    }
}

pub(super) type Fragments = Option<Vec<Fragment>>;
