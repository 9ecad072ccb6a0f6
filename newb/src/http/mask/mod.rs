//! Turns live requests and replies into what a cassette may hold, and stored replies back. What
//! comes out has no secret in it, and nothing that differs between two runs of the same test.

mod credential;
mod exchange;
mod fields;
mod learn;
mod names;
mod reply;
mod spelling;
mod stream;

use std::cell::RefCell;
use std::collections::BTreeSet;

pub(super) use credential::is_unset;
use fields::Field;
use names::Secrecy;
use newb_core::cassette::Masker;
pub(super) use newb_core::cassette::mask::REDACTED;
use newb_core::cassette::mask::{Encoding, Found, MIN_INSIDE_A_WORD};
use spelling::{Escaping, Swap};

use super::message::{self, Headers, Query};
use super::{multipart, options};

pub(super) const IGNORED: &str = "IGNORED";
/// With more secrets than this in one body's base64, the rest do not stay base64.
const MAX_IN_BASE64: usize = 32;
const MAX_LISTED: usize = 20;

/// The test's masker, as it applies to traffic.
pub(super) struct Mask {
    masker: Masker,
    /// The fields and secrets that it has taken out so far.
    taken_out: RefCell<BTreeSet<String>>,
}

/// What hiding the secrets in a text came to.
#[derive(Default)]
struct Hidden {
    is_changed: bool,
    /// The secrets whose `${NAME}` stands for all of their value.
    names: BTreeSet<String>,
}

impl Mask {
    pub(super) fn new(masker: &Masker) -> Self {
        Self { masker: masker.clone(), taken_out: RefCell::default() }
    }

    /// What it has taken out so far, for the person who records.
    pub(super) fn summary(&self) -> Option<String> {
        let taken_out = self.taken_out.borrow();
        let mut items: Vec<String> = taken_out.iter().take(MAX_LISTED).cloned().collect();
        items.extend((taken_out.len() > MAX_LISTED).then(|| format!("and {} more", taken_out.len() - MAX_LISTED)));
        (!items.is_empty()).then(|| items.join(", "))
    }

    fn note(&self, what: &str) {
        self.taken_out.borrow_mut().insert(newb_core::base::text::shorten(what, 60));
    }

    fn note_field(&self, field: Field<'_>) {
        self.note(if is_credential_name(field.name) || field.parent.is_empty() { field.name } else { field.parent });
    }

    fn note_found(&self, found: &Found, hidden: &mut Hidden) {
        match &found.name {
            Some(name) => self.note(&format!("${{{name}}}")),
            None if found.secrets.is_empty() => self.note("a key of a well-known shape"),
            None => {}
        }
        hidden.is_changed = true;
        hidden.names.extend(found.name.clone().filter(|_| found.is_whole && found.encoding == Encoding::Plain));
    }

    /// Puts its placeholder in place of each secret that the masker knows or recognises.
    fn hide(&self, text: &mut Vec<u8>, style: Escaping, hidden: &mut Hidden) {
        // A short secret turns up in any large binary body by chance, and sample keys do in any archive.
        let is_text = message::as_text(text).is_some();
        let counts = |found: &Found| is_text || (found.is_whole && found.place.len() >= MIN_INSIDE_A_WORD);
        let mut found = self.masker.search_traffic(text);

        let mut encoded =
            self.masker.secrets().into_iter().map(|(name, secret)| (Some(name), secret)).collect::<Vec<_>>();
        encoded.retain(|(_, secret)| is_text && secret.expose().len() < MIN_INSIDE_A_WORD);
        encoded.reverse();
        let in_base64 = found.iter().filter(|found| found.encoding == Encoding::Base64 && (is_text || found.is_whole));
        for secret in in_base64.flat_map(|found| &found.secrets) {
            if encoded.len() < MAX_IN_BASE64 && !encoded.contains(secret) {
                encoded.push(secret.clone());
            }
        }
        encoded.sort_by_key(|(name, secret)| (name.is_none(), std::cmp::Reverse(secret.expose().len())));
        let placeholder =
            |name: &Option<String>| name.as_ref().map_or(REDACTED.to_owned(), |name| format!("${{{name}}}"));
        let swaps: Vec<Swap> =
            encoded.iter().map(|(name, secret)| Swap { from: secret.expose().into(), to: placeholder(name) }).collect();
        // The plain ones go first, as any long word would pass for base64.
        let plain = found.extract_if(.., |found| found.encoding == Encoding::Plain && found.is_whole).filter(counts);
        let mut is_changed = self.replace(text, &plain.collect::<Vec<_>>(), style, hidden);
        for index in spelling::replace_in_base64(text, &swaps) {
            (is_changed, hidden.is_changed) = (true, true);
            hidden.names.extend(encoded[index].0.clone().inspect(|_| self.note(&swaps[index].to)));
        }
        if is_changed && !found.is_empty() {
            found = self.masker.search_traffic(text);
        }
        found.retain(counts);
        self.replace(text, &found, style, hidden);
    }

    fn replace(&self, text: &mut Vec<u8>, found: &[Found], style: Escaping, hidden: &mut Hidden) -> bool {
        let is_json = message::looks_like_json(text);
        let edit = |found: &Found| {
            self.note_found(found, hidden);
            let (old, before) = (&text[found.place.clone()], text[..found.place.start].trim_ascii_end());
            let is_number = is_json
                && old.iter().all(u8::is_ascii_digit)
                && before.last().is_some_and(|byte| b":[,".contains(byte))
                && text[found.place.end..].trim_ascii_start().first().is_some_and(|byte| b",]}".contains(byte));
            let had_url_escapes = found
                .secrets
                .first()
                .is_some_and(|(_, secret)| spelling::has_url_escapes(old, secret.expose().as_bytes()));
            let new =
                if is_number && found.name.is_none() { credential::NUMBER.to_owned() } else { found.placeholder() };
            (found.place.clone(), style.spell(&new, had_url_escapes).into_bytes())
        };
        let edits = found.iter().map(edit).collect();
        spelling::splice(text, edits)
    }

    /// Masking a request that is masked already changes it no further.
    pub(super) fn query(&self, query: &Query, ignore: &[String]) -> Query {
        let mut rule = |field: Field<'_>| {
            let ignored = ignore.iter().any(|name| name == field.name);
            if ignored {
                return Some(IGNORED.to_owned());
            }
            credential::in_request(field).inspect(|_| self.note_field(field)).map(|_| REDACTED.to_owned())
        };
        let port = port_swap(&query.url);
        let hide = |text: &mut Vec<u8>| {
            spelling::replace_spelled(text, port.as_slice(), Escaping::Plain);
            self.hide(text, Escaping::Plain, &mut Hidden::default());
        };
        let mut url = query.url.clone().into_bytes();
        fields::rewrite_pairs(&mut url, false, &mut rule);
        hide(&mut url);

        let mut content_type = query.headers.content_type().to_owned();
        let mut body = rewrite_fields(&query.body, &content_type, &mut rule);
        hide(&mut body);
        if let Some(boundary) = multipart::split(&content_type, &query.body).and(multipart::boundary(&content_type)) {
            let at = content_type.rfind(boundary).unwrap_or_default();
            content_type.replace_range(at..at + boundary.len(), multipart::BOUNDARY);
        }
        // These are a part of a request's key. `http::headers` chooses the others to keep.
        let kept = [("content-type", content_type.as_str()), ("range", query.headers.get("range").unwrap_or(""))];
        let kept = kept.iter().filter(|(_, value)| !value.is_empty());
        let headers = Headers(kept.map(|(name, value)| ((*name).to_owned(), value.as_bytes().to_vec())).collect());
        let url = String::from_utf8_lossy(&url).into_owned();
        Query { method: query.method.clone(), url, headers, body: body.into() }
    }

    pub(super) fn url(&self, url: &str) -> String {
        let query = Query { method: String::new(), url: url.to_owned(), headers: Headers::default(), body: "".into() };
        self.query(&query, &[]).url
    }

    pub(super) fn text(&self, text: &str) -> String {
        let mut text = text.as_bytes().to_vec();
        self.hide(&mut text, Escaping::Plain, &mut Hidden::default());
        String::from_utf8_lossy(&text).into_owned()
    }
}

pub(super) fn is_credential_name(name: &str) -> bool {
    names::secrecy(name) != Secrecy::None
}

fn rewrite_fields(body: &[u8], content_type: &str, rule: fields::Rule<'_>) -> Vec<u8> {
    let Some(parts) = multipart::split(content_type, body) else {
        let mut body = body.to_vec();
        fields::rewrite_body(&mut body, content_type, rule);
        return body;
    };
    multipart::join(parts.iter().map(|part| {
        let mut content = part.content.to_vec();
        match rule(Field::text(&part.name(), &String::from_utf8_lossy(part.content))) {
            Some(new) => content = new.into(),
            None => fields::rewrite_body(&mut content, "", rule),
        }
        [part.head, &content].concat()
    }))
}

/// A loopback server has another port on each run, so its port is written as `${PORT}`.
fn port_swap(url: &str) -> Option<Swap> {
    let (_, authority) = message::split_url(url).0.split_once("://")?;
    let (host, port) = authority.rsplit_once(':')?;
    (port.parse::<u16>().is_ok() && options::is_loopback(host))
        .then(|| Swap { from: authority.into(), to: format!("{host}:${{PORT}}") })
}
