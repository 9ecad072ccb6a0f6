//! Finds named values in queries, forms, JSON and XML. It scans and does not parse, so that every
//! byte outside a replaced value stays as it was.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::spelling;
use crate::http::message;

pub(super) struct Field<'a> {
    pub name: &'a str,
    /// With its escapes undone. A JSON value that is not a string has none.
    pub value: Option<&'a str>,
}

/// Gives the new value for a field, or nothing to leave it.
pub(super) type Rule<'a> = &'a mut dyn FnMut(Field<'_>) -> Option<&'static str>;

/// Applies `rule` to every field of a body.
pub(super) fn rewrite_body(body: &mut Vec<u8>, content_type: &str, rule: Rule<'_>) {
    let content_type = content_type.to_ascii_lowercase();
    let Some(text) = message::as_text(body) else { return };
    // Some token endpoints send a form as plain text.
    let is_form = message::is_form(&content_type, body)
        || (!message::looks_like_json(body) && !text.trim_end().contains([' ', '\n', '<']));
    if message::looks_like_json(body) || content_type.contains("json") || content_type.contains("event-stream") {
        rewrite_json(body, rule);
    } else if content_type.contains("xml") {
        rewrite_xml(body, rule);
    }
    rewrite_pairs(body, is_form, rule);
}

/// Applies `rule` to the parameters of every URL in `text`. If it `is_form`, it starts with one.
pub(super) fn rewrite_pairs(text: &mut Vec<u8>, is_form: bool, rule: Rule<'_>) {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.%[]".contains(byte);
    let ends: &[u8] = if is_form { b"&\r\n" } else { b"&#\"'<>\\ \t\r\n" };
    let mut edits: Vec<(Range<usize>, Vec<u8>)> = Vec::new();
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
        let value = text[equals + 1..].iter().take(MAX_VALUE).take_while(|byte| !ends.contains(byte)).count();
        let place = equals + 1..equals + 1 + value;
        let (name, value) = (message::form_decode(name), message::form_decode(&text[place.clone()]));
        let field = Field { name: &String::from_utf8_lossy(&name), value: Some(&String::from_utf8_lossy(&value)) };
        edits.extend(rule(field).map(|new| (place, new.into())));
    }
    spelling::splice(text, edits);
}

/// No token is longer, and it bounds the time that a text full of `?a=` can take.
const MAX_VALUE: usize = 16 << 10;

fn rewrite_json(text: &mut Vec<u8>, rule: Rule<'_>) {
    let mut edits = Vec::new();
    let mut at = 0;
    while let Some(open) = memchr::memchr(b'"', &text[at..]).map(|found| at + found) {
        let Some((name, end)) = first_value::<String>(&text[open..]) else {
            at = open + 1;
            continue;
        };
        at = open + end;
        let Some(rest) = text[at..].trim_ascii_start().strip_prefix(b":").map(<[u8]>::trim_ascii_start) else {
            continue;
        };
        let start = text.len() - rest.len();
        let string = rest.starts_with(b"\"").then(|| first_value::<String>(rest)).flatten();
        let new = rule(Field { name: &name, value: string.as_ref().map(|(value, _)| value.as_str()) });
        let length = string.map(|(_, length)| length).or_else(|| new.and(Some(first_value::<IgnoredAny>(rest)?.1)));
        if let Some(length) = length {
            at = start + length;
            edits.extend(new.map(|new| (start..at, format!("\"{new}\"").into_bytes())));
        }
    }
    spelling::splice(text, edits);
}

/// The JSON value that `text` starts with, and its length.
fn first_value<T: serde::de::DeserializeOwned>(text: &[u8]) -> Option<(T, usize)> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}

fn rewrite_xml(text: &mut Vec<u8>, rule: Rule<'_>) {
    let mut edits = Vec::new();
    let mut at = 0;
    for piece in String::from_utf8_lossy(text).split('<') {
        if let Some((tag, value)) = piece.split_once('>').filter(|(tag, _)| !tag.starts_with('/')) {
            let name = tag.split_whitespace().next().and_then(|name| name.rsplit(':').next()).unwrap_or_default();
            let new = rule(Field { name, value: Some(value.trim()) });
            edits.extend(new.map(|new| (at + tag.len() + 1..at + piece.len(), new.into())));
        }
        at += piece.len() + 1;
    }
    spelling::splice(text, edits);
}
