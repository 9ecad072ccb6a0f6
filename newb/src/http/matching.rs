//! When two requests are the same. Each has a key, and they match exactly when their keys are
//! equal; a key reads well, so a miss is explained by a diff of two keys.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::Value;

use super::message::{self, Query};
use super::multipart;
use crate::base::text;

const MAX_DIFF_LINES: usize = 40;
/// A JSON number with this many digits may be rounded when it is parsed.
const ROUNDED_DIGITS: usize = 16;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    /// The method and the URL up to its query.
    target: String,
    /// One line for each parameter and field.
    details: String,
    /// A body, or its parts, that can only be compared byte for byte.
    opaque: Vec<Vec<u8>>,
}

impl Key {
    /// `query` is already masked.
    pub(super) fn of(query: &Query, ignore: &[String]) -> Self {
        let (origin, path, parameters) = message::split_url(&query.url);
        let target = format!("{} {origin}{path}", query.method);
        let mut key = Self { target, details: String::new(), opaque: Vec::new() };
        key.add_form("query", parameters, ignore);
        // Two ranges of one file are different things, and programs fetch them at the same time.
        if let Some(range) = query.headers.get("range") {
            let _ = writeln!(key.details, "range {range}");
        }
        let content_type = query.headers.content_type();
        if let Some(parts) = multipart::split(content_type, &query.body) {
            for part in parts.iter().filter(|part| !ignore.contains(&part.name())) {
                let _ = writeln!(key.details, "part {}", quote(part.head.trim_ascii()));
                key.add_content(part.content, ignore);
            }
        } else if message::is_form(content_type, &query.body) {
            key.add_form("form", &String::from_utf8_lossy(&query.body), ignore);
        } else if !query.body.is_empty() {
            key.add_content(&query.body, ignore);
        }
        key
    }

    fn add_form(&mut self, label: &str, form: &str, ignore: &[String]) {
        let kept = message::form_pairs(form).filter(|(name, _)| !ignore.iter().any(|own| own.as_bytes() == name));
        let mut lines: Vec<String> =
            kept.map(|(name, value)| format!("{label} {} = {}\n", quote(&name), quote(&value))).collect();
        lines.sort();
        self.details.extend(lines);
    }

    fn add_content(&mut self, content: &[u8], ignore: &[String]) {
        let json = message::looks_like_json(content).then(|| serde_json::from_slice(content).ok()).flatten();
        let Some(mut json) = json else {
            let _ = writeln!(self.details, "content of {} bytes", content.len());
            return self.opaque.push(content.to_vec());
        };
        remove_fields(&mut json, ignore);
        json.sort_all_objects();
        let _ = writeln!(self.details, "{json:#}");
        let numbers = content.split(|byte| !byte.is_ascii_digit()).filter(|digits| digits.len() >= ROUNDED_DIGITS);
        for digits in numbers.collect::<BTreeSet<_>>() {
            let _ = writeln!(self.details, "digits {}", digits.escape_ascii());
        }
    }

    /// Says how this key differs from the most similar of `recorded`.
    pub(super) fn explain_miss<'a>(&self, recorded: impl Iterator<Item = &'a Self>) -> Option<String> {
        let own_lines: BTreeSet<&str> = self.details.lines().collect();
        let target = text::shorten(&self.target, 200);
        let nearest = recorded.min_by_key(|other| {
            let lines: BTreeSet<&str> = other.details.lines().collect();
            let distance = strsim::levenshtein(&target, &text::shorten(&other.target, 200));
            (distance, own_lines.symmetric_difference(&lines).count())
        })?;
        let diff = text::diff(&nearest.render(self), &self.render(nearest));
        let mut lines: Vec<String> = diff.lines().map(|line| text::shorten(line, 300)).collect();
        if lines.len() > MAX_DIFF_LINES {
            lines.splice(MAX_DIFF_LINES.., ["…".to_owned()]);
        }
        let diff = text::indent(&lines.join("\n"));
        Some(format!("The nearest recorded request is {} (- recorded, + now):\n{diff}", nearest.target))
    }

    /// For a diff with `other`. A large content is shown from where the two part.
    fn render(&self, other: &Self) -> String {
        const SHOWN: usize = 4096;
        let mut shown = format!("{}\n{}", self.target, self.details);
        for (index, content) in self.opaque.iter().enumerate() {
            let theirs = other.opaque.get(index).map_or(&[][..], Vec::as_slice);
            let shared = content.iter().zip(theirs).take_while(|(a, b)| a == b).count();
            let window = &content[shared.saturating_sub(100)..content.len().min(shared + SHOWN)];
            let _ = match message::as_text(content) {
                Some(_) => writeln!(shown, "{}", String::from_utf8_lossy(window).replace('\r', "\\r")),
                None => {
                    writeln!(shown, "from byte {shared}: {:02x?}", &content[shared..content.len().min(shared + 16)])
                }
            };
        }
        shown
    }
}

fn quote(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| format!("b\"{}\"", bytes.escape_ascii()), |text| format!("{text:?}"))
}

fn remove_fields(json: &mut Value, names: &[String]) {
    match json {
        Value::Object(fields) => {
            fields.retain(|name, _| !names.contains(name));
            fields.values_mut().for_each(|field| remove_fields(field, names));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| remove_fields(item, names)),
        _ => {}
    }
}
