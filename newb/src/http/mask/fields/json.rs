//! The fields of JSON, of several documents in a row, and of the JSON in a stream's events.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::IgnoredAny;

use super::field::{Field, Nested, Rule, Value};
use crate::http::mask::spelling;

/// Deeper fields are still found, but not what they are in.
const MAX_DEPTH: usize = 128;

/// A list or an object that the scan is inside.
#[derive(Clone, Default)]
struct Level<'a> {
    is_list: bool,
    name: Cow<'a, str>,
    parent: Cow<'a, str>,
    /// The value of its `name` or `key`, which may say what its `value` is.
    label: Option<Cow<'a, str>>,
}

/// Says whether anything was replaced.
pub(super) fn rewrite(text: &mut Vec<u8>, rule: Rule<'_>, nested: Nested<'_>) -> bool {
    let mut edits = Vec::new();
    scan(text, &mut |field, place| {
        let new = match (rule(field), field.value) {
            (Some(new), Value::Number(_)) if new.parse::<u64>().is_ok() => new,
            (Some(new), _) => format!("\"{new}\""),
            (None, Value::Text(value)) => {
                serde_json::to_string(&String::from_utf8_lossy(&nested(value, rule)?)).ok()?
            }
            (None, _) => return None,
        };
        let end = if place.is_empty() { place.start + length_of_value(&text[place.start..])? } else { place.end };
        edits.push((place.start..end, new.into_bytes()));
        Some(end)
    });
    spelling::splice(text, edits)
}

/// Calls `visit` with each field and its place, which for a list or an object is only its start.
/// `visit` may say where to go on.
pub(in crate::http::mask) fn scan(text: &[u8], visit: &mut dyn FnMut(Field<'_>, Range<usize>) -> Option<usize>) {
    let (mut levels, mut too_deep, mut key, mut at) = (Vec::<Level<'_>>::new(), 0, None, 0);
    while let Some(&byte) = text.get(at) {
        let start = at;
        at += 1;
        let string = match byte {
            b'}' | b']' => {
                if too_deep > 0 {
                    too_deep -= 1
                } else {
                    levels.truncate(levels.len().saturating_sub(1))
                }
                key = None;
                continue;
            }
            b'"' => {
                let string;
                (string, at) = string_at(text, start);
                let Some(string) = string else { continue };
                if text[at..].trim_ascii_start().starts_with(b":") {
                    key = Some(string);
                    continue;
                }
                Some(string)
            }
            // A number that was a named secret.
            b'$' if key.is_some() && text[at..].starts_with(b"{") => {
                at += text[at..].iter().take(100).position(|byte| *byte == b'}').map_or(0, |end| end + 1);
                Some(String::from_utf8_lossy(&text[start..at]))
            }
            b'{' | b'[' => None,
            b'-' | b'0'..=b'9' | b'a'..=b'z' => {
                at +=
                    text[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
                None
            }
            _ => continue,
        };
        let (name, parent) = match (key.take(), levels.last()) {
            (Some(name), Some(Level { label: Some(label), .. })) if name.eq_ignore_ascii_case("value") => {
                (name, short(label))
            }
            (Some(name), level) => (name, level.map(|level| short(&level.name)).unwrap_or_default()),
            (None, Some(list)) if list.is_list => (short(&list.name), short(&list.parent)),
            (None, _) => Default::default(),
        };
        let opens = matches!(byte, b'{' | b'[');
        let value = match &string {
            Some(string) => Value::Text(string),
            None if byte == b'-' || byte.is_ascii_digit() => {
                Value::Number(str::from_utf8(&text[start..at]).unwrap_or_default())
            }
            None => Value::Other,
        };
        if let Some(end) = visit(Field { name: &name, parent: &parent, value }, start..if opens { start } else { at }) {
            at = end;
        } else if opens && levels.len() >= MAX_DEPTH {
            too_deep += 1;
        } else if opens {
            levels.push(Level { is_list: byte == b'[', name, parent, label: None });
        } else if let Some(level) =
            levels.last_mut().filter(|_| name.eq_ignore_ascii_case("name") || name.eq_ignore_ascii_case("key"))
        {
            level.label = string;
        }
    }
}

/// A name is handed to each of its list's items, so a huge one would take quadratic time.
fn short<'a>(name: &Cow<'a, str>) -> Cow<'a, str> {
    if name.len() <= 200 { name.clone() } else { Cow::default() }
}

/// The string that opens at `start`, if it is closed on its line, and where to go on.
fn string_at(text: &[u8], start: usize) -> (Option<Cow<'_, str>>, usize) {
    let (mut at, mut has_escapes) = (start + 1, false);
    while let Some(next) = text.get(at..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest)) {
        at += next + 1;
        match text[at - 1] {
            b'\\' => (at, has_escapes) = (at + 1, true),
            b'\n' => return (None, at),
            _ => {
                let decoded = has_escapes.then(|| serde_json::from_slice(&text[start..at]).ok()).flatten();
                return (
                    Some(decoded.map_or_else(|| String::from_utf8_lossy(&text[start + 1..at - 1]), Cow::Owned)),
                    at,
                );
            }
        }
    }
    (None, text.len())
}

fn length_of_value(text: &[u8]) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    Some(values.byte_offset())
}
