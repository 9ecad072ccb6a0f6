//! What a test with no name is known by: digests of what is written in it. They are part of its
//! recordings' names, so the way that they are made never changes.

use newb_core::base::text;
use serde_json::{Value as Json, json};

use super::keys::KINDS;
use super::tree::{MapEntry, Node, Value};
use crate::suite::Unnamed;

/// These say how a test is run, not what it is.
const PASSED_OVER: [&str; 6] = ["ignore", "timeout", "model", "runtime", "tags", "needs"];

/// `given` has each key by its proper name.
pub(super) fn of(given: &[(&str, &MapEntry)]) -> Unnamed {
    let has_kind = given.iter().any(|(name, _)| KINDS.contains(name));
    let says_what = |name: &str| if has_kind { KINDS.contains(&name) } else { name == "steps" };
    let digest = |is_subject: bool| {
        let keys = given.iter().filter(|(name, _)| says_what(name) == is_subject && !PASSED_OVER.contains(name));
        text::digest(sorted(keys.map(|(name, entry)| ((*name).to_owned(), &entry.value))).to_string())[..8].to_owned()
    };
    Unnamed { subject: digest(true), rest: digest(false), moves_to: None }
}

/// The same for any layout, quoting or order of keys.
fn canonical(node: &Node) -> Json {
    match &node.value {
        Value::Missing => Json::Null,
        Value::Text(text) => text.trim_end_matches('\n').into(),
        Value::List(items) if items.len() == 1 => canonical(&items[0]),
        Value::List(items) => items.iter().map(canonical).collect(),
        Value::Map(entries) => sorted(entries.iter().map(|entry| (entry.key.to_lowercase(), &entry.value))),
    }
}

fn sorted<'a>(entries: impl Iterator<Item = (String, &'a Node)>) -> Json {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.into_iter().map(|(key, value)| json!([key, canonical(value)])).collect()
}
