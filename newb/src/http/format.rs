//! The cassette file. A body is a list of pieces that give its exact bytes when joined, cut so that
//! a small change to it is a small diff.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hyper::header::{HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};

use super::coding::Coding;
use super::message::{self, End, Headers, Query, Reply};
use crate::base::error::Result;
use crate::cassette::store;

const VERSION: u64 = 1;
/// A longer line is cut before each JSON string that follows a comma.
const LONG_LINE: usize = 100;

/// A masked request, and its reply unless the program gave up first.
#[derive(Clone)]
pub(super) struct Exchange {
    pub query: Query,
    pub reply: Option<Reply>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: u64,
    exchanges: Vec<StoredExchange>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredExchange {
    request: StoredRequest,
    // A missing key is damage; only `null` means that no reply came.
    #[serde(deserialize_with = "Option::deserialize")]
    response: Option<StoredResponse>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRequest {
    method: String,
    url: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    headers: Vec<Piece>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    body: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredResponse {
    status: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    headers: Vec<Piece>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    secrets: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    compress: Vec<Coding>,
    #[serde(default, skip_serializing_if = "is_default")]
    chunked: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    body: Vec<Piece>,
    #[serde(default, skip_serializing_if = "is_default")]
    end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a header or a piece of a body must be text, or an object with `base64`")]
enum Piece {
    Text(String),
    Binary { base64: String },
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn load(path: &Path) -> Result<Option<Vec<Exchange>>> {
    let Some(Contents { exchanges, .. }) = store::load(path, VERSION)? else { return Ok(None) };
    let read = |(index, stored): (usize, StoredExchange)| {
        let url = stored.request.url.clone();
        stored.read().map_err(|cause| {
            store::damaged_item(path, "exchanges", index, &format!("in exchange {} ({url}), {cause}", index + 1))
        })
    };
    exchanges.into_iter().enumerate().map(read).collect::<Result<_>>().map(Some)
}

pub(super) fn save(path: &Path, exchanges: impl Iterator<Item = Exchange>) -> Result<()> {
    store::save(path, &Contents { version: VERSION, exchanges: exchanges.map(StoredExchange::from).collect() })
}

impl From<Exchange> for StoredExchange {
    fn from(Exchange { query, reply }: Exchange) -> Self {
        let Query { method, url, headers, body } = query;
        Self {
            request: StoredRequest { method, url, headers: header_lines(&headers), body: cut(&body) },
            response: reply.map(|Reply { status, reason, headers, body, compress, chunked, end, secrets }| {
                let (headers, body) = (header_lines(&headers), cut(&body));
                StoredResponse { status, reason, headers, secrets, compress, chunked, body, end }
            }),
        }
    }
}

impl StoredExchange {
    fn read(self) -> Result<Exchange, String> {
        let StoredRequest { method, url, headers, body } = self.request;
        let query = Query { method, url, headers: read_headers(headers)?, body: join(body)?.into() };
        let Some(StoredResponse { status, reason, headers, secrets, compress, chunked, body, end }) = self.response
        else {
            return Ok(Exchange { query, reply: None });
        };
        if !(200..1000).contains(&status) {
            return Err(format!("{status} is not the status of a reply"));
        }
        let (headers, body) = (read_headers(headers)?, join(body)?);
        Ok(Exchange { query, reply: Some(Reply { status, reason, headers, body, compress, chunked, end, secrets }) })
    }
}

impl Piece {
    fn binary(bytes: &[u8]) -> Self {
        Self::Binary { base64: BASE64_STANDARD.encode(bytes) }
    }

    fn into_bytes(self) -> Result<Vec<u8>, String> {
        match self {
            Self::Text(text) => Ok(text.into_bytes()),
            Self::Binary { base64 } => BASE64_STANDARD.decode(base64).map_err(|_| "a piece is not base64".to_owned()),
        }
    }
}

fn header_lines(headers: &Headers) -> Vec<Piece> {
    let lines = headers.0.iter().map(|(name, value)| [name.as_bytes(), b": ", value].concat());
    lines.map(|line| String::from_utf8(line).map_or_else(|line| Piece::binary(line.as_bytes()), Piece::Text)).collect()
}

fn read_headers(lines: Vec<Piece>) -> Result<Headers, String> {
    let read = |line: Piece| {
        let line = line.into_bytes()?;
        let header = memchr::memchr(b':', &line).and_then(|colon| {
            let value = HeaderValue::from_bytes(line[colon + 1..].trim_ascii()).ok()?;
            Some((HeaderName::from_bytes(&line[..colon]).ok()?.to_string(), value.as_bytes().to_vec()))
        });
        header.ok_or_else(|| format!("`{}` is not a header", line.escape_ascii()))
    };
    lines.into_iter().map(read).collect::<Result<_, _>>().map(Headers)
}

fn cut(body: &[u8]) -> Vec<Piece> {
    // Past this, a piece for each line would take many times the body's size in memory.
    const MAX_LINES: usize = 200_000;
    let Some(text) = message::as_text(body) else { return body.chunks(3 << 10).map(Piece::binary).collect() };
    let mut pieces = Vec::new();
    let mut rest = text;
    while !rest.is_empty() && pieces.len() < MAX_LINES {
        let (line, after) = rest.split_at(rest.find('\n').map_or(rest.len(), |at| at + 1));
        let mut start = 0;
        if line.len() > LONG_LINE {
            let commas = line.match_indices(',').map(|(at, _)| at + 1);
            for end in commas.filter(|&end| line[end..].trim_start().starts_with('"')).take(MAX_LINES) {
                pieces.push(&line[start..end]);
                start = end;
            }
        }
        pieces.push(&line[start..]);
        rest = after;
    }
    pieces.extend(Some(rest).filter(|rest| !rest.is_empty()));
    pieces.into_iter().map(|piece| Piece::Text(piece.to_owned())).collect()
}

fn join(pieces: Vec<Piece>) -> Result<Vec<u8>, String> {
    Ok(pieces.into_iter().map(Piece::into_bytes).collect::<Result<Vec<_>, _>>()?.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_join_into_the_same_bytes() {
        let mut random = fastrand::Rng::with_seed(6);
        let bits: [&[u8]; 9] = [b",", b"\"", b" ", b"\r\n", "é".as_bytes(), b"words and words", b"\\", b"\0", b"\xff"];
        for _ in 0..300 {
            let kinds = random.usize(1..=bits.len());
            let body: Vec<u8> = (0..random.usize(..400)).flat_map(|_| bits[random.usize(..kinds)]).copied().collect();
            let saved = serde_json::to_string(&cut(&body)).unwrap();
            assert_eq!(join(serde_json::from_str(&saved).unwrap()).unwrap(), body);
        }
    }
}
