//! Finds named values in queries, forms, JSON and XML, also where one of these is a value in another.
//! It scans and does not parse, so that every byte outside a replaced value stays as it was.

mod field;
pub(super) mod json;
mod xml;

use std::ops::Range;

pub(super) use field::{Field, Rule, Value};

use super::spelling;
use crate::http::message;

/// How many URLs may stand, with no escapes, in one value. It bounds the time that a text full of `?a=` can take.
const MAX_URLS_IN_A_VALUE: usize = 8;
/// How many documents, one inside the other, are looked into.
const MAX_NESTING: usize = 4;

/// Applies `rule` to every field of a body.
pub(super) fn rewrite_body(body: &mut Vec<u8>, content_type: &str, rule: Rule<'_>) {
    let content_type = content_type.to_ascii_lowercase();
    let Some(text) = message::as_text(body) else { return };
    // Some token endpoints send a form as plain text.
    let is_form = message::is_form(&content_type, body)
        || (!message::looks_like_json(body) && !text.trim_end().contains([' ', '\n', '<']));
    let nested = |value: &str, rule: Rule<'_>| rewrite_inside(value, rule, 0);
    if message::looks_like_json(body) || content_type.contains("json") || content_type.contains("event-stream") {
        json::rewrite(body, rule, &nested);
    } else if content_type.contains("xml") || (looks_like_xml(body) && !content_type.contains("html")) {
        xml::rewrite(body, rule, &nested);
    }
    rewrite_pairs(body, is_form, rule);
}

fn looks_like_xml(text: &[u8]) -> bool {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start().starts_with(b"<")
}

/// `value` with `rule` applied to the document that it holds, if it holds one and that changes it.
fn rewrite_inside(value: &str, rule: Rule<'_>, nesting: usize) -> Option<Vec<u8>> {
    let is_form = || value.contains('=') && !value.contains([' ', '\n', '?']) && !value.ends_with('=');
    let nested = |value: &str, rule: Rule<'_>| rewrite_inside(value, rule, nesting + 1);
    let mut inside = value.as_bytes().to_vec();
    let is_changed = match value.as_bytes() {
        _ if nesting >= MAX_NESTING => false,
        value if message::looks_like_json(value) => json::rewrite(&mut inside, rule, &nested),
        value if looks_like_xml(value) => xml::rewrite(&mut inside, rule, &nested),
        _ => is_form() && rewrite_nested_pairs(&mut inside, true, rule, nesting + 1),
    };
    is_changed.then_some(inside)
}

/// Applies `rule` to the parameters of every URL in `text`. If it `is_form`, it starts with one.
pub(super) fn rewrite_pairs(text: &mut Vec<u8>, is_form: bool, rule: Rule<'_>) {
    rewrite_nested_pairs(text, is_form, rule, 0);
}

fn rewrite_nested_pairs(text: &mut Vec<u8>, is_form: bool, rule: Rule<'_>, nesting: usize) -> bool {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.%[]".contains(byte);
    let ends: &[u8] = if is_form { b"&\r\n" } else { b"&#\"'<>\\ \t\r\n" };
    let mut edits: Vec<(Range<usize>, Vec<u8>)> = Vec::new();
    let (mut looked_into, mut inner_urls) = (0, 0);
    for equals in memchr::memchr_iter(b'=', text) {
        let start = equals - text[..equals].iter().rev().take_while(in_name).count();
        let before = &text[..start];
        let name = &text[start..equals];
        let (name, opens) = match name.strip_prefix(b"u0026").filter(|_| before.ends_with(b"\\")) {
            Some(name) => (name, true),
            None => (name, before.last().map_or(is_form, |byte| b"?&#".contains(byte)) || before.ends_with(b"&amp;")),
        };
        if !opens || edits.last().is_some_and(|(place, _)| place.end > start) {
            continue;
        }
        inner_urls = if equals < looked_into { inner_urls + 1 } else { 0 };
        if inner_urls > MAX_URLS_IN_A_VALUE {
            continue;
        }
        let value = text[equals + 1..].iter().take_while(|byte| !ends.contains(byte)).count();
        let place = equals + 1..equals + 1 + value;
        let (name, value) = (message::form_decode(name), message::form_decode(&text[place.clone()]));
        let (name, value) = (String::from_utf8_lossy(&name), String::from_utf8_lossy(&value));
        // `user[password][]` is a list named `password`, in `user`.
        let mut path = name.split(['[', ']']).filter(|part| part.parse::<u32>().is_err() && !part.is_empty());
        let parent = path.nth_back(1).unwrap_or_default();
        let new =
            rule(Field { name: &name, parent, value: Value::Text(&value) }).map(String::into_bytes).or_else(|| {
                let inside = (equals >= looked_into).then(|| rewrite_inside(&value, rule, nesting))??;
                Some(spelling::url_escaped(&inside).into_bytes())
            });
        looked_into = looked_into.max(place.end);
        edits.extend(new.map(|new| (place, new)));
    }
    spelling::splice(text, edits)
}
