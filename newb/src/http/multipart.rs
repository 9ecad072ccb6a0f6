//! Multipart bodies, taken apart so that their random boundary is no part of a recording.

use memchr::memmem;

/// The boundary of every multipart request in a cassette.
pub(super) const BOUNDARY: &str = "newb-boundary";

pub(super) struct Part<'a> {
    /// The header lines, with the blank line after them.
    pub head: &'a [u8],
    pub content: &'a [u8],
}

impl Part<'_> {
    /// The name of the form field.
    pub(super) fn name(&self) -> String {
        parameter(&String::from_utf8_lossy(self.head), "name").unwrap_or_default().to_owned()
    }
}

pub(super) fn boundary(content_type: &str) -> Option<&str> {
    content_type.get(..10).filter(|start| start.eq_ignore_ascii_case("multipart/"))?;
    parameter(content_type, "boundary").filter(|boundary| !boundary.is_empty())
}

fn parameter<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = header.split([';', '\n']).filter_map(|pair| pair.split_once('='));
    pairs.find(|(own, _)| own.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim().trim_matches('"'))
}

/// The parts, if `body` is well formed.
pub(super) fn split<'a>(content_type: &str, body: &'a [u8]) -> Option<Vec<Part<'a>>> {
    let delimiter = format!("\r\n--{}", boundary(content_type)?);
    let first = &delimiter.as_bytes()[2..];
    let mut rest = &body[memmem::find(body, first)? + first.len()..];
    let mut parts = Vec::new();
    while !rest.starts_with(b"--") {
        let end = memmem::find(rest, delimiter.as_bytes())?;
        let head_end = memmem::find(&rest[..end], b"\r\n\r\n").map_or(end, |at| at + 4);
        parts.push(Part { head: &rest[..head_end], content: &rest[head_end..end] });
        rest = &rest[end + delimiter.len()..];
    }
    Some(parts)
}

/// A body with `BOUNDARY` between `parts`, each a head and its content.
pub(super) fn join(parts: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut body = format!("--{BOUNDARY}").into_bytes();
    for part in parts {
        body.extend(part);
        body.extend(format!("\r\n--{BOUNDARY}").bytes());
    }
    body.extend(b"--\r\n");
    body
}
