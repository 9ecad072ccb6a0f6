//! The fields of XML: attributes, and the text or CDATA that an element starts with.

use std::ops::Range;

use super::field::{Field, Nested, Rule, Value};
use crate::http::mask::spelling;

const CDATA: &str = "<![CDATA[";
const ENTITIES: [(&str, &str); 5] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")];
/// Deeper fields are still found, but not what they are in.
const MAX_DEPTH: usize = 128;

/// Says whether anything was replaced.
pub(super) fn rewrite(bytes: &mut Vec<u8>, rule: Rule<'_>, nested: Nested<'_>) -> bool {
    let Ok(text) = str::from_utf8(bytes) else { return false };
    let (mut edits, mut open, mut at) = (Vec::new(), Vec::new(), 0);
    let mut visit = |name: &str, parent: &str, place: Range<usize>, is_cdata: bool| {
        let (raw, mut value) = (&text[place.clone()], text[place.clone()].trim().to_owned());
        if !is_cdata && value.contains('&') {
            value = ENTITIES.iter().rev().fold(value, |value, (plain, entity)| value.replace(entity, plain));
        }
        let new = rule(Field { name, parent, value: Value::Text(&value) }).or_else(|| {
            let inside = String::from_utf8(nested(&value, rule)?).ok()?;
            let escapes = ENTITIES.iter().filter(|(_, entity)| !is_cdata && raw.contains(entity));
            Some(escapes.fold(inside, |inside, (plain, entity)| inside.replace(plain, entity)))
        });
        edits.extend(new.map(|new| (place, new.into_bytes())));
    };
    while let Some(start) = text[at..].find('<').map(|found| at + found + 1) {
        let (element, attributes, end) = tag(text, start);
        at = end;
        if text[start..].starts_with('/') {
            open.pop();
        }
        if !element.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            continue;
        }
        let label =
            attributes.iter().find(|(name, _)| matches!(*name, "name" | "key")).map(|(_, place)| &text[place.clone()]);
        for (name, place) in &attributes {
            visit(name, label.filter(|_| *name == "value").unwrap_or(element), place.clone(), false);
        }
        if text[..end].ends_with("/>") {
            continue;
        }
        let parent = open.last().copied().unwrap_or_default();
        let mut place = end..text[end..].find('<').map_or(text.len(), |length| end + length);
        let is_cdata = text[place.end..].starts_with(CDATA) && text[place.clone()].trim().is_empty();
        if is_cdata {
            let inside = place.end + CDATA.len();
            place = inside..text[inside..].find("]]>").map_or(text.len(), |length| inside + length);
        }
        at = place.end;
        visit(element, label.unwrap_or(parent), place, is_cdata);
        if open.len() < MAX_DEPTH {
            open.push(element);
        }
    }
    spelling::splice(bytes, edits)
}

/// The name of the tag that starts at `start`, the place of each attribute's value, and the tag's end.
fn tag(text: &str, start: usize) -> (&str, Vec<(&str, Range<usize>)>, usize) {
    fn local(name: &str) -> &str {
        name.rsplit(':').next().unwrap_or(name)
    }
    let mut at = text[start..].find([' ', '\t', '\r', '\n', '>', '/', '<']).map_or(text.len(), |length| start + length);
    let (element, mut attributes) = (local(&text[start..at]), Vec::new());
    while let Some(mark) = text[at..].find(['"', '\'', '>', '<']).map(|length| at + length) {
        let quote = char::from(text.as_bytes()[mark]);
        if let '<' | '>' = quote {
            return (element, attributes, mark + usize::from(quote == '>'));
        }
        let name = text[at..mark].trim_end().strip_suffix('=').and_then(|before| before.split_whitespace().next_back());
        at = text[mark + 1..].find([quote, '<']).map_or(text.len(), |length| mark + 1 + length);
        if text[at..].starts_with(quote) {
            attributes.extend(name.map(|name| (local(name), mark + 1..at)));
            at += 1;
        }
    }
    (element, attributes, text.len())
}
