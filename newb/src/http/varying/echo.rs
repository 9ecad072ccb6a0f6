//! An ignored value that came back in a reply. On replay the program gets the value that it sent
//! this time, and may use that wherever it used the recorded one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::replacements::{self, Replacements};
use super::{Varying, json};
use crate::http::format::Exchange;
use crate::http::mask::{self, IGNORED};
use crate::http::message::{self, Query, Reply};
use crate::http::multipart;

/// A value this long is no chance likeness in a field of its own name, however deep that is.
const MIN_AT_ANY_DEPTH: usize = 6;

/// One ignored value of a request.
pub(in crate::http) struct Ignored {
    name: String,
    /// The name, with a number if the request has it more than once.
    label: String,
    depth: usize,
    value: String,
}

impl Varying {
    pub(in crate::http) fn ignored_in(&self, query: &Query) -> Vec<Ignored> {
        let (mut found, mut counts) = (Vec::new(), BTreeMap::<String, usize>::new());
        let mut add = |name: &[u8], depth: usize, value: &[u8]| {
            let (name, value) = (String::from_utf8_lossy(name).into_owned(), String::from_utf8_lossy(value).into());
            let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let label = if *count == 1 { name.clone() } else { format!("{name} {count}") };
            found.push(Ignored { name, label, depth, value });
        };
        let (_, path, parameters) = message::split_url(&query.url);
        self.split_path(path).1.iter().for_each(|part| add(b"/", 1, part.as_bytes()));
        if self.names.is_empty() {
            return found;
        }
        let is_ignored = |name: &[u8]| self.names.iter().any(|own| own.as_bytes() == name);
        let content_type = query.headers.content_type();
        let form = message::as_text(&query.body).filter(|_| message::is_form(content_type, &query.body));
        let pairs = message::form_pairs(parameters).chain(message::form_pairs(form.unwrap_or_default()));
        pairs.filter(|(name, _)| is_ignored(name)).for_each(|(name, value)| add(&name, 1, &value));
        if let Some(parts) = multipart::split(content_type, &query.body) {
            let named = parts.iter().filter(|part| is_ignored(part.name().as_bytes()));
            named.for_each(|part| add(part.name().as_bytes(), 1, part.content));
        } else if message::looks_like_json(&query.body) {
            let named = json::fields(&query.body).filter(|field| is_ignored(field.name));
            named.for_each(|field| add(field.name, field.depth, &query.body[field.value]));
        }
        let headers = query.headers.0.iter().filter(|(name, _)| self.ignores_header(name));
        headers.for_each(|(name, value)| add(format!("{name}:").as_bytes(), 1, value));
        found
    }
}

/// Whether a value can be known wherever it turns up. A word, a date or a short number may be there by chance.
fn is_id(value: &str) -> bool {
    let is_date = matches!(value.as_bytes(), [b'1' | b'2', b'9' | b'0', _, _, b'-', _, _, b'-', ..]);
    (8..=512).contains(&value.len())
        && !is_date
        && !value.contains(char::is_whitespace)
        && (value.contains(char::is_alphabetic) || (value.len() >= 12 && value.parse::<u128>().is_ok()))
        && (value.len() >= 16 || value.contains(|c: char| c.is_ascii_digit()))
}

/// Where `body` has the recorded value of one of `sent` in a field of the same name, with that one.
fn echoing_fields<'a>(
    body: &'a [u8],
    sent: impl Iterator<Item = (&'a str, &'a Ignored)>,
) -> impl Iterator<Item = (Range<usize>, &'a Ignored)> {
    let sent: BTreeMap<_, _> =
        sent.map(|(recorded, sent)| ((sent.name.as_bytes(), recorded.as_bytes()), sent)).collect();
    json::fields(if sent.is_empty() { &[] } else { body }).filter_map(move |field| {
        let sent = *sent.get(&(field.name, &body[field.value.clone()]))?;
        let is_placed_alike = field.depth == sent.depth || field.value.len() >= MIN_AT_ANY_DEPTH;
        (is_placed_alike && (field.is_quoted || sent.value.parse::<f64>().is_ok())).then_some((field.value, sent))
    })
}

/// Notes in each exchange which of its ignored values the cassette holds elsewhere. No other is stored.
pub(in crate::http) fn mark_echoed(exchanges: &mut [(Exchange, Vec<Ignored>)]) {
    let mut ids = Replacements::default();
    let values = exchanges.iter().flat_map(|(_, ignored)| ignored).map(|ignored| &ignored.value);
    values.filter(|value| is_id(value)).for_each(|id| ids.add(id, id));
    let mut stored = BTreeSet::new();
    for (Exchange { query, reply, .. }, _) in &*exchanges {
        let headers = reply.iter().flat_map(|reply| &reply.headers.0).map(|(_, value)| value.as_slice());
        let body = reply.iter().map(|reply| reply.body.as_slice());
        for text in [query.url.as_bytes(), &query.body].into_iter().chain(headers).chain(body) {
            stored.extend(ids.find(text).map(|(_, id)| percent_encoding::percent_decode(id).collect::<Vec<u8>>()));
        }
    }
    for (exchange, ignored) in exchanges {
        let body = exchange.reply.as_ref().map_or(&[][..], |reply| &reply.body);
        let in_fields = echoing_fields(body, ignored.iter().map(|sent| (sent.value.as_str(), sent)));
        let anywhere = ignored.iter().filter(|sent| stored.contains(sent.value.as_bytes()));
        let echoed = in_fields.map(|(_, sent)| sent).chain(anywhere);
        exchange.echoed.extend(echoed.map(|sent| (sent.label.clone(), sent.value.clone())));
    }
}

/// The ids that this run has sent in place of recorded ones.
#[derive(Default)]
pub(in crate::http) struct Ids {
    to_live: Replacements,
    to_recorded: Replacements,
}

impl Ids {
    /// `live` was matched with `recorded`, whose reply is to get this run's values.
    pub(in crate::http) fn echo(&mut self, varying: &Varying, live: &Query, recorded: &Exchange, reply: &mut Reply) {
        // A value that came to be ignored only after the recording is still in its request.
        let kept = varying.ignored_in(&recorded.query).into_iter().filter(|old| !old.value.contains(IGNORED));
        let old: BTreeMap<_, _> = kept.map(|old| (old.label, old.value)).chain(recorded.echoed.clone()).collect();
        let sent = if old.is_empty() { Vec::new() } else { varying.ignored_in(live) };
        let pairs = sent.iter().filter_map(|sent| Some((old.get(&sent.label)?.as_str(), sent)));
        let (ids, others): (Vec<_>, Vec<_>) = pairs.partition(|(old, _)| is_id(old));
        for (old, sent) in ids {
            self.to_live.add(old, &sent.value);
            // A program that has lost its id must not be handed the recorded one.
            if sent.value.len() >= 8 && !mask::is_unset(&sent.value) {
                self.to_recorded.add(&sent.value, old);
            }
        }
        let edits = echoing_fields(&reply.body, others.into_iter()).map(|(at, sent)| (at, sent.value.as_bytes()));
        if let Some(body) = replacements::splice(&reply.body, edits) {
            reply.body = body;
        }
        self.to_live.apply_to_reply(reply);
    }

    pub(in crate::http) fn query_as_recorded(&self, live: &Query) -> Query {
        let mut query = live.clone();
        self.to_recorded.apply_to_query(&mut query);
        query
    }

    pub(in crate::http) fn reply_as_recorded(&self, reply: &mut Reply) {
        self.to_recorded.apply_to_reply(reply);
    }
}
