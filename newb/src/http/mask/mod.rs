//! Turns live requests and replies into what a cassette may hold, and stored replies back. What
//! comes out has no secret in it, and nothing that differs between two runs of the same test.

mod fields;
mod names;
mod reply;
mod spelling;

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::message::{self, Headers, Query};
use super::{multipart, options};
use crate::cassette::Masker;
use fields::Field;
use names::Secrecy;
use spelling::{MIN_INSIDE_A_WORD, Style, Swap};

/// Stands for a credential that the test did not name. It is valid in any URL, header or body.
pub(super) const REDACTED: &str = "REDACTED";
pub(super) const IGNORED: &str = "IGNORED";
/// A shorter value is too likely to be an ordinary word elsewhere.
const MIN_LEARNT: usize = 8;
/// Programs that sign each request make a new credential every time.
const MAX_LEARNT: usize = 256;

/// Credentials seen under a well-known name, to be masked wherever else they turn up.
#[derive(Clone, Default)]
pub(super) struct Learnt(BTreeSet<String>);

impl Learnt {
    /// `url` is empty for a reply.
    pub(super) fn study(&mut self, url: &str, headers: &Headers, body: &[u8]) {
        for (name, value) in &headers.0 {
            let value = String::from_utf8_lossy(value);
            if let "cookie" | "set-cookie" = name.as_str() {
                let cookies = value.split(';').take(if name == "cookie" { usize::MAX } else { 1 });
                let cookies = cookies.filter_map(|cookie| cookie.split_once('='));
                let sessions = cookies.filter(|(name, value)| names::is_session_cookie(name, value));
                sessions.for_each(|(_, value)| self.add(value.trim().trim_matches('"')));
            } else if names::secrecy(name) != Secrecy::None {
                self.add_credential(&value);
            }
        }
        let mut note = |field: Field<'_>| {
            if let Some(value) = field.value.filter(|_| holds_credential(&field)) {
                self.add_credential(value);
            }
            None
        };
        fields::rewrite_pairs(&mut url.into(), false, &mut note);
        rewrite_fields(body, headers.content_type(), &mut note);
    }

    /// `value` may start with a scheme, such as `Bearer`.
    fn add_credential(&mut self, value: &str) {
        let Some((scheme, token)) = value.split_once(' ') else { return self.add(value) };
        if !token.contains(' ') && ["basic", "bearer", "bot", "token"].contains(&&*scheme.to_ascii_lowercase()) {
            self.add(token);
            let pair = BASE64_STANDARD.decode(token).ok().and_then(|pair| String::from_utf8(pair).ok());
            if let Some((user, password)) = pair.as_deref().and_then(|pair| pair.split_once(':')) {
                self.add(password);
                // Some services take a token in place of the user's name.
                if password.is_empty() || (user.len() >= 20 && !user.contains('@')) {
                    self.add(user);
                }
            }
        }
    }

    fn add(&mut self, value: &str) {
        let is_a_word = value.contains(REDACTED) || is_unset(value) || names::secrecy(value) == Secrecy::Certain;
        if value.len() >= MIN_LEARNT && !is_a_word && self.0.len() < MAX_LEARNT {
            self.0.insert(value.to_owned());
        }
    }
}

/// The secrets of one test at one moment.
pub(super) struct Mask {
    /// The test's own secrets, then the learnt ones; the longest of each first.
    swaps: Vec<Swap>,
}

impl Mask {
    pub(super) fn new(masker: &Masker, learnt: &Learnt) -> Self {
        let mut swaps = Vec::new();
        // The latest first: where a test names one of our own keys, its name is the one to use.
        for (name, secret) in masker.secrets().iter().rev() {
            let whole = secret.expose();
            let lines = whole.lines().map(str::trim).filter(|line| *line != whole && line.len() >= MIN_INSIDE_A_WORD);
            let parts = std::iter::once(whole).chain(lines);
            swaps.extend(parts.map(|part| Swap { from: part.into(), to: format!("${{{name}}}") }));
        }
        swaps.extend(learnt.0.iter().map(|value| Swap { from: value.as_str().into(), to: REDACTED.to_owned() }));
        swaps.sort_by_key(|swap| (swap.to == REDACTED, std::cmp::Reverse(swap.from.len())));
        Self { swaps }
    }

    /// Masking a request that is masked already changes it no further.
    pub(super) fn query(&self, query: &Query, ignore: &[String]) -> Query {
        let mut rule = |field: Field<'_>| {
            let ignored = ignore.iter().any(|name| name == field.name);
            if ignored { Some(IGNORED) } else { holds_credential(&field).then_some(REDACTED) }
        };
        let port = port_swap(&query.url);
        let hide = |text: &mut Vec<u8>| {
            spelling::replace_spelled(text, port.as_slice(), Style::Plain);
            spelling::replace(text, &self.swaps, Style::Plain);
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
        spelling::replace(&mut text, &self.swaps, Style::Plain);
        String::from_utf8_lossy(&text).into_owned()
    }
}

pub(super) fn is_credential_name(name: &str) -> bool {
    names::secrecy(name) != Secrecy::None
}

/// Whether `value` is how some language prints a variable that holds no text.
pub(super) fn is_unset(value: &str) -> bool {
    const NOTHING: [&str; 10] =
        ["", "undefined", "null", "(null)", "none", "nil", "<nil>", "nan", "[object object]", "[object promise]"];
    NOTHING.iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
}

/// An unset value is kept, so that a program which loses its token no longer matches.
fn holds_credential(field: &Field<'_>) -> bool {
    field.value.is_some_and(|value| {
        !is_unset(value) && (is_credential_name(field.name) || names::is_api_key(field.name, value))
    })
}

fn rewrite_fields(body: &[u8], content_type: &str, rule: fields::Rule<'_>) -> Vec<u8> {
    let Some(parts) = multipart::split(content_type, body) else {
        let mut body = body.to_vec();
        fields::rewrite_body(&mut body, content_type, rule);
        return body;
    };
    multipart::join(parts.iter().map(|part| {
        let mut content = part.content.to_vec();
        match rule(Field { name: &part.name(), value: Some(&String::from_utf8_lossy(part.content)) }) {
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
