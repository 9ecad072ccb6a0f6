//! The cassette file. A body is a list of pieces that give its exact bytes when joined, cut so that
//! a small change to it is a small diff.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hyper::header::{HeaderName, HeaderValue};
use newb_core::base::error::Result;
use newb_core::cassette::{Masked, store};
use serde::{Deserialize, Serialize};

use super::coding::Coding;
use super::message::{self, End, Headers, Query, Reply};

const VERSION: u64 = 2;
/// A longer line is cut before each JSON string that follows a comma.
const LONG_LINE: usize = 100;

/// A masked request, and its reply unless the program gave up first.
#[derive(Clone)]
pub(super) struct Exchange {
    pub query: Query,
    pub reply: Option<Reply>,
    /// The request's ignored values that came back, by where they stood in it.
    pub echoed: BTreeMap<String, String>,
    /// That format kept no credential's header, and redacted by other rules.
    pub is_format_1: bool,
}

impl Exchange {
    pub(super) fn new(query: Query, reply: Option<Reply>) -> Self {
        Self { query, reply, echoed: BTreeMap::new(), is_format_1: false }
    }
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
    #[serde(default, skip_serializing_if = "is_default")]
    from_format_1: bool,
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
    #[serde(default, skip_serializing_if = "is_default")]
    echoed: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredResponse {
    status: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    headers: Vec<Piece>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    expires_in: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    secrets: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    compress: Vec<Coding>,
    #[serde(default, skip_serializing_if = "is_default")]
    chunked: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    body: Vec<Piece>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    as_sent: Vec<Piece>,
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
    let Some(Contents { version, exchanges }) = store::load(path, VERSION)? else { return Ok(None) };
    let read = |(index, mut stored): (usize, StoredExchange)| {
        stored.from_format_1 |= version == 1;
        let url = stored.request.url.clone();
        stored.read().map_err(|cause| {
            store::damaged_item(path, "exchanges", index, &format!("in exchange {} ({url}), {cause}", index + 1))
        })
    };
    exchanges.into_iter().enumerate().map(read).collect::<Result<_>>().map(Some)
}

pub(super) fn save(path: &Path, exchanges: Masked<Vec<Exchange>>) -> Result<()> {
    let stored = |exchanges: Vec<Exchange>| exchanges.into_iter().map(StoredExchange::from).collect();
    store::save(path, &exchanges.map(|exchanges| Contents { version: VERSION, exchanges: stored(exchanges) }))
}

impl From<Exchange> for StoredExchange {
    fn from(Exchange { query, reply, echoed, is_format_1 }: Exchange) -> Self {
        let Query { method, url, headers, body } = query;
        Self {
            from_format_1: is_format_1,
            request: StoredRequest { method, url, headers: header_lines(&headers), body: cut(&body), echoed },
            response: reply.map(|reply| StoredResponse {
                status: reply.status,
                reason: reply.reason,
                headers: header_lines(&reply.headers),
                expires_in: reply.expires_in,
                secrets: reply.secrets,
                compress: reply.compress,
                chunked: reply.chunked,
                body: cut(&reply.body),
                as_sent: cut(&reply.as_sent),
                end: reply.end,
            }),
        }
    }
}

impl StoredExchange {
    fn read(self) -> Result<Exchange, String> {
        let StoredRequest { method, url, headers, body, echoed } = self.request;
        let query = Query { method, url, headers: read_headers(headers)?, body: join(body)?.into() };
        let reply = self.response.map(StoredResponse::read).transpose()?;
        Ok(Exchange { query, reply, echoed, is_format_1: self.from_format_1 })
    }
}

impl StoredResponse {
    fn read(self) -> Result<Reply, String> {
        let Self { status, reason, headers, expires_in, secrets, compress, chunked, body, as_sent, end } = self;
        if !(200..1000).contains(&status) {
            return Err(format!("{status} is not the status of a reply"));
        }
        let (headers, body, as_sent) = (read_headers(headers)?, join(body)?, join(as_sent)?);
        Ok(Reply { status, reason, headers, expires_in, body, compress, as_sent, chunked, end, secrets })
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
