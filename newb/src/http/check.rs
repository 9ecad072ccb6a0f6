//! What a test says about the requests that were made. A check reads what was really sent; one that
//! could never match is refused, so that "no such request" cannot pass through a slip.

use std::fmt;

use hyper::header::HeaderName;
use memchr::memmem;
use newb_core::base::text;
use newb_core::cassette::Masker;
use percent_encoding::percent_decode_str;

use super::message::{self, Request};

const METHODS: [&str; 20] = [
    "GET",
    "HEAD",
    "POST",
    "PUT",
    "PATCH",
    "DELETE",
    "OPTIONS",
    "TRACE",
    "QUERY",
    "PROPFIND",
    "PROPPATCH",
    "MKCOL",
    "COPY",
    "MOVE",
    "LOCK",
    "UNLOCK",
    "REPORT",
    "SEARCH",
    "PURGE",
    "LIST",
];

/// Describes requests, for [`Flow::requested`](crate::Flow::requested). Text converts into one.
///
/// ```
/// use newb::RequestCheck;
///
/// let check = RequestCheck::new("POST /v1/items").body_contains("Widget").times(1);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a check does nothing until it is given to `Flow::requested`"]
pub struct RequestCheck {
    target: String,
    body: Vec<String>,
    headers: Vec<(String, String)>,
    times: Option<usize>,
}

impl RequestCheck {
    /// `target` is a path or a whole URL, with an optional method before it: `GET /items?page=2`.
    ///
    /// The whole path must match, and `*` stands for any text. The request must have the query
    /// parameters that are given, and may have others.
    pub fn new(target: impl Into<String>) -> Self {
        Self { target: target.into(), body: Vec::new(), headers: Vec::new(), times: None }
    }

    /// The body must hold this text. A form is also searched with its escapes undone.
    pub fn body_contains(mut self, text: impl Into<String>) -> Self {
        self.body.push(text.into());
        self
    }

    /// The request must have this header. In `value`, `*` stands for any text.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Exactly this many requests must match once the program is at rest; 0 means none.
    /// Without it, one or more must.
    pub fn times(mut self, count: usize) -> Self {
        self.times = Some(count);
        self
    }

    pub(crate) fn exact_count(&self) -> Option<usize> {
        self.times
    }

    /// The parts that may name a secret and that `Display` leaves out.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.headers.iter().map(|(_, value)| value.as_str())
    }

    fn method_and_place(&self) -> (Option<&str>, &str) {
        match self.target.trim().split_once(' ').filter(|(method, _)| !method.contains(['/', '*'])) {
            Some((method, place)) => (Some(method), place.trim_start()),
            None => (None, self.target.trim()),
        }
    }

    /// The server that the check names, if it names one.
    pub(super) fn origin(&self) -> &str {
        message::split_url(self.method_and_place().1).0
    }

    /// What is wrong with the check itself, if anything.
    pub(crate) fn validate(&self) -> Result<(), String> {
        let (method, place) = self.method_and_place();
        if let Some(method) = method.filter(|method| !METHODS.iter().any(|own| own.eq_ignore_ascii_case(method))) {
            let hint = text::nearest(method, METHODS).map(|name| format!(" Did you mean `{name}`?"));
            return Err(format!("`{method}` is not an HTTP method.{}", hint.unwrap_or_default()));
        }
        if !["/", "*", "http://", "https://"].iter().any(|start| place.to_ascii_lowercase().starts_with(start)) {
            return Err(format!(
                "`{}` does not describe a request. Write a path or a whole URL, as in `GET /items` or `POST https://api.example.com/*`.",
                self.target
            ));
        }
        if self.body.iter().any(String::is_empty) {
            return Err("`body_contains` is empty, so it checks nothing.".to_owned());
        }
        match self.headers.iter().find(|(name, _)| HeaderName::try_from(name).is_err()) {
            Some((name, _)) => Err(format!("`{name}` is not the name of a header.")),
            None => Ok(()),
        }
    }

    /// `${NAME}` stands for one of `secrets`.
    pub(crate) fn matches(&self, request: &Request, secrets: &Masker) -> bool {
        let fits = |pattern: &str, text: &str| {
            fits(&pattern.split('*').map(|piece| secrets.expand(piece)).collect::<Vec<_>>(), text)
        };
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (method, place) = self.method_and_place();
        let (origin, path, parameters) = message::split_url(place);
        let query = &request.query;
        let (sent_origin, sent_path, sent_parameters) = message::split_url(&query.url);

        let place_fits = if origin.starts_with('*') || origin.is_empty() || (origin.ends_with('*') && path.is_empty()) {
            let sent = if origin.is_empty() { sent_path.to_owned() } else { format!("{sent_origin}{sent_path}") };
            fits(&decoded(&format!("{}{path}", origin.to_ascii_lowercase())), &decoded(&sent))
        } else {
            let origin = origin.to_ascii_lowercase();
            let origin =
                origin.strip_suffix(if origin.starts_with("https") { ":443" } else { ":80" }).unwrap_or(&origin);
            // An origin with no port stands for every port.
            let portless = sent_origin.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':');
            (fits(origin, sent_origin) || portless.is_some_and(|sent| fits(origin, sent)))
                && fits(&decoded(if path.is_empty() { "/" } else { path }), &decoded(sent_path))
        };
        let has_parameter = |(name, value): (Vec<u8>, Vec<u8>)| {
            message::form_pairs(sent_parameters).any(|sent| sent.0 == name && fits(&lossy(&value), &lossy(&sent.1)))
        };
        let in_body = |text: &String| {
            let text = secrets.expand(text);
            let holds = |body: &[u8]| memmem::find(body, text.as_bytes()).is_some();
            holds(&query.body)
                || (message::is_form(query.headers.content_type(), &query.body)
                    && holds(&message::form_decode(&query.body)))
        };
        method.is_none_or(|method| method.eq_ignore_ascii_case(&query.method))
            && place_fits
            && message::form_pairs(parameters).all(has_parameter)
            && self.headers.iter().all(|(name, value)| query.headers.all(name).any(|sent| fits(value, sent)))
            && self.body.iter().all(in_body)
    }

    /// The same method and place, with no other condition.
    pub(crate) fn target_only(&self) -> Self {
        Self::new(self.target.as_str())
    }

    /// The first condition on headers or the body that `request` fails.
    pub(crate) fn unmet(&self, request: &Request, secrets: &Masker) -> Option<String> {
        let headers = self.headers.iter().map(|(name, value)| {
            let fault = if request.header(name).is_some() { "has another value in the" } else { "has no" };
            (self.target_only().header(name, value), format!("{fault} header {name}"))
        });
        let body = (self.body.iter())
            .map(|text| (self.target_only().body_contains(text), format!("does not have {text:?} in its body")));
        headers.chain(body).find(|(check, _)| !check.matches(request, secrets)).map(|(_, fault)| fault)
    }
}

/// Whether `text` is `pieces`, with any text between them.
fn fits(pieces: &[String], text: &str) -> bool {
    let [first, middle @ .., last] = pieces else { return pieces.first().is_some_and(|only| only == text) };
    let inner = text.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
    inner
        .and_then(|inner| middle.iter().try_fold(inner, |rest, piece| Some(rest.split_once(piece.as_str())?.1)))
        .is_some()
}

impl<T: Into<String>> From<T> for RequestCheck {
    fn from(target: T) -> Self {
        Self::new(target)
    }
}

impl fmt::Display for RequestCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.target)?;
        self.headers.iter().try_for_each(|(name, _)| write!(f, ", header {name}"))?;
        self.body.iter().try_for_each(|text| write!(f, ", body contains {text:?}"))?;
        self.times.map_or(Ok(()), |count| write!(f, ", times {count}"))
    }
}
