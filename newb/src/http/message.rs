//! Requests and replies as plain values, apart from any connection.

use std::fmt;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::coding::Coding;

/// Names are in lower case. A name may repeat.
#[derive(Clone, Default)]
pub(super) struct Headers(pub Vec<(String, Vec<u8>)>);

impl Headers {
    pub(super) fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        let named = self.0.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name));
        named.filter_map(|(_, value)| str::from_utf8(value).ok())
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    pub(super) fn content_type(&self) -> &str {
        self.get("content-type").unwrap_or_default()
    }
}

impl From<&hyper::HeaderMap> for Headers {
    fn from(headers: &hyper::HeaderMap) -> Self {
        Self(headers.iter().map(|(name, value)| (name.as_str().to_owned(), value.as_bytes().to_vec())).collect())
    }
}

/// A request with its body decompressed.
#[derive(Clone)]
pub(super) struct Query {
    pub method: String,
    pub url: String,
    pub headers: Headers,
    pub body: Bytes,
}

/// How a reply's body ended.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum End {
    #[default]
    Whole,
    /// The program hung up while the server was still sending.
    Open,
    /// The server hung up too soon.
    Broken,
}

#[derive(Clone, Default)]
pub(super) struct Reply {
    pub status: u16,
    /// Only when it is not the usual one for the status.
    pub reason: Option<String>,
    pub headers: Headers,
    /// The seconds from its `Date` to its `Expires`, which a cassette holds in place of both.
    pub expires_in: Option<u64>,
    pub body: Vec<u8>,
    /// What to compress `body` with, in order, before it is sent.
    pub compress: Vec<Coding>,
    /// `body` as the server compressed it, if nothing in it was masked.
    pub as_sent: Vec<u8>,
    /// Whether the server left its length unsaid.
    pub chunked: bool,
    pub end: End,
    /// The secrets whose `${NAME}` newb wrote into it.
    pub secrets: Vec<String>,
}

/// A request that the program made, from [`Flow::requests`](crate::Flow::requests).
///
/// Its methods give what was really sent. Only its `Debug` form has secrets masked.
#[derive(Clone)]
pub struct Request {
    pub(super) query: Query,
    pub(super) masked_url: String,
    pub(super) status: Option<u16>,
}

impl Request {
    /// The method, such as `GET`.
    pub fn method(&self) -> &str {
        &self.query.method
    }

    /// The whole URL. For a `base_urls` endpoint, it is that of the real server.
    pub fn url(&self) -> &str {
        &self.query.url
    }

    /// The first header with this name, in any letter case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.query.headers.get(name)
    }

    /// The body, decompressed.
    pub fn body(&self) -> &[u8] {
        &self.query.body
    }

    /// The status of the reply, if one has come.
    pub fn status(&self) -> Option<u16> {
        self.status
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.query.method, self.masked_url)
    }
}

pub(super) fn as_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}

/// Whether a body starts as JSON does. Programs often send it under another content type.
pub(super) fn looks_like_json(body: &[u8]) -> bool {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    matches!(body.trim_ascii_start().first(), Some(b'{' | b'['))
}

pub(super) fn is_form(content_type: &str, body: &[u8]) -> bool {
    content_type.to_ascii_lowercase().contains("x-www-form-urlencoded")
        && !looks_like_json(body)
        && as_text(body).is_some_and(|text| text.contains('='))
}

/// One name or value of a query or form, with its escapes undone.
pub(super) fn form_decode(text: &[u8]) -> Vec<u8> {
    let spaced: Vec<u8> = text.iter().map(|&byte| if byte == b'+' { b' ' } else { byte }).collect();
    percent_encoding::percent_decode(&spaced).collect()
}

/// The decoded names and values of a query or form.
pub(super) fn form_pairs(form: &str) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    form.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        (form_decode(name.as_bytes()), form_decode(value.as_bytes()))
    })
}

/// A URL's origin, path and query.
pub(super) fn split_url(url: &str) -> (&str, &str, &str) {
    let (place, query) = url.split_once('?').unwrap_or((url, ""));
    let host = if place.starts_with('/') { 0 } else { place.find("://").map_or(0, |at| at + 3) };
    let (origin, path) = place.split_at(place[host..].find('/').map_or(place.len(), |at| host + at));
    (origin, path, query)
}

/// The codings that `headers` name, in the order that they were applied.
pub(super) fn codings_of(headers: &Headers) -> Vec<Coding> {
    let names = headers.all("content-encoding").flat_map(|value| value.split(','));
    names
        .filter_map(|name| match name.trim().to_ascii_lowercase().as_str() {
            "gzip" | "x-gzip" => Some(Coding::Gzip),
            "deflate" => Some(Coding::Deflate),
            "br" => Some(Coding::Br),
            "zstd" => Some(Coding::Zstd),
            _ => None,
        })
        .collect()
}
