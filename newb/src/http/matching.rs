//! When two requests are the same. Each has a key, and they match exactly when their keys are
//! equal; a key reads well, so a miss is explained by a diff of two keys.

use std::collections::BTreeSet;
use std::fmt::Write;

use newb_core::base::text;
use serde_json::Value;

use super::message::{self, Query};
use super::{mask, multipart};

const MAX_DIFF_LINES: usize = 40;
/// A JSON number with this many digits may be rounded when it is parsed.
const ROUNDED_DIGITS: usize = 16;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MatchKey {
    /// The method and the URL up to its query.
    target: String,
    /// One line for each parameter and field.
    details: String,
    /// A body, or its parts, that can only be compared byte for byte.
    opaque: Vec<Vec<u8>>,
}

impl MatchKey {
    /// `query` is already masked.
    pub(super) fn of(query: &Query, ignore: &[String]) -> Self {
        let (origin, path, parameters) = message::split_url(&query.url);
        let target = format!("{} {origin}{path}", query.method);
        let mut key = Self { target, details: String::new(), opaque: Vec::new() };
        key.add_form("query", parameters, ignore);
        // Two ranges of one file are different things, and programs fetch them at the same time.
        let is_compared = |header: &str| !ignore.iter().any(|name| name.eq_ignore_ascii_case(header));
        if let Some(range) = query.headers.get("range").filter(|_| is_compared("range")) {
            let _ = writeln!(key.details, "range {range}");
        }
        let content_type = query.headers.content_type();
        if !content_type.is_empty() && is_compared("content-type") {
            let _ = writeln!(key.details, "content-type {}", media_type(content_type));
        }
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
        let mut pairs: Vec<_> = kept.collect();
        // The values of one name keep their order, as in `sort=name&sort=date`.
        pairs.sort_by(|a, b| a.0.cmp(&b.0));
        self.details.extend(pairs.iter().map(|(name, value)| format!("{label} {} = {}\n", quote(name), quote(value))));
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

    /// For a key from format 1, which redacted some values that are now kept, or given a secret's name.
    pub(super) fn covers(&self, live: &Self) -> bool {
        let is_same = |then: &str, now: &str| then == now || fills_redactions(then, &without_names(now));
        let is_same_field = |(then, now): (&str, &str)| {
            let name = then.trim_end_matches(',').strip_suffix("\"REDACTED\"");
            let value = name.and_then(|name| now.trim_end_matches(',').strip_prefix(name)?.strip_prefix('"'));
            is_same(then, now) || value.is_some_and(|value| !mask::is_unset(value.trim_end_matches('"')))
        };
        let is_same_content = |(then, now): (&Vec<u8>, &Vec<u8>)| {
            then == now || message::as_text(then).zip(message::as_text(now)).is_some_and(|(a, b)| is_same(a, b))
        };
        let [then, now] = [self, live].map(|key| key.details.lines().filter(|line| !line.starts_with("content of ")));
        is_same(&self.target, &live.target)
            && (then.clone().count(), self.opaque.len()) == (now.clone().count(), live.opaque.len())
            && then.zip(now).all(is_same_field)
            && self.opaque.iter().zip(&live.opaque).all(is_same_content)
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
        let advice = self.advice(nearest).map(|advice| format!("\n{advice}")).unwrap_or_default();
        Some(format!("The nearest recorded request is {} (- recorded, + now):\n{diff}{advice}", nearest.target))
    }

    /// How to match `recorded`, if what differs may be new on each run.
    fn advice(&self, recorded: &Self) -> Option<String> {
        if self.target == recorded.target {
            let advice = "To ignore a parameter or field that is new on each run, list its name in `http_ignore`.";
            return (self.opaque == recorded.opaque).then(|| advice.to_owned());
        }
        let [(server, now, _), (recorded_server, then, _)] =
            [self, recorded].map(|key| message::split_url(&key.target));
        let may_be_id = |part: &str| part.len() >= 8 || part.contains(|c: char| c.is_ascii_digit());
        let segment = |(then, now): (&str, &str)| match then == now {
            true => Some(now.replace(mask::IGNORED, "*")),
            false => (may_be_id(then) && may_be_id(now)).then(|| "*".to_owned()),
        };
        let pattern: Vec<String> = then.split('/').zip(now.split('/')).map(segment).collect::<Option<_>>()?;
        (server == recorded_server && then.split('/').count() == now.split('/').count()).then(|| {
            let pattern = pattern.join("/");
            format!("To ignore a part of the path that is new on each run, add `http_ignore: [{pattern:?}]`.")
        })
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

/// A content type without what clients write in different ways. UTF-8 goes without saying.
fn media_type(content_type: &str) -> String {
    let lower = content_type.to_ascii_lowercase().replace([' ', '\t', '"'], "");
    let says_more =
        |part: &&str| !["", "charset=utf-8", "charset=utf8"].contains(part) && !part.starts_with("boundary=");
    let mut parts: Vec<&str> = lower.split(';').filter(says_more).collect();
    parts.get_mut(1..).into_iter().for_each(<[&str]>::sort_unstable);
    parts.join("; ")
}

/// Whether `now` is `then` with one word, of a credential's length, for each `REDACTED`.
fn fills_redactions(then: &str, now: &str) -> bool {
    let mut pieces = then.split(mask::REDACTED).peekable();
    let mut rest = now.strip_prefix(pieces.next().unwrap_or_default());
    while let (Some(piece), Some(text)) = (pieces.next(), rest) {
        let end = match pieces.peek() {
            Some(_) => {
                text.get(mask::REDACTED.len()..).and_then(|after| Some(after.find(piece)? + mask::REDACTED.len()))
            }
            None => text.strip_suffix(piece).map(str::len),
        };
        let is_word = |word: &str| {
            word.len() >= mask::REDACTED.len() && !word.contains([' ', '\n', '"', '&', '/']) && !mask::is_unset(word)
        };
        rest = end.filter(|&end| is_word(&text[..end])).map(|end| &text[end + piece.len()..]);
    }
    rest == Some("")
}

/// `text` with `REDACTED` for each secret's `${NAME}`.
fn without_names(text: &str) -> String {
    let mut pieces = text.split("${");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.split_once('}') {
        Some((name, rest)) if name != "PORT" && !name.ends_with("_FOLDER") => format!("{text}REDACTED{rest}"),
        _ => format!("{text}${{{piece}"),
    })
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
