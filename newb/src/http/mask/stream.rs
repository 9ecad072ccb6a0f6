//! Secrets that a stream delivers in pieces, as a language model's answer comes a few letters at a time.
//! The first piece gets the placeholder and the others lose their share, so a client joins them as before.

use std::collections::BTreeMap;
use std::ops::Range;

use newb_core::cassette::mask::guess;

use super::fields::{Value, json};
use super::{Hidden, Mask, spelling};

const STREAM_TYPES: [&str; 5] = ["event-stream", "ndjson", "jsonl", "json-seq", "stream+json"];

impl Mask {
    pub(super) fn hide_split(&self, body: &mut Vec<u8>, content_type: &str, hidden: &mut Hidden) {
        let is_stream = STREAM_TYPES.iter().any(|kind| content_type.to_ascii_lowercase().contains(kind));
        // Some services stream the items of one list, or lines of JSON, as plain JSON.
        let has_items = body.starts_with(b"[") || memchr::memmem::find(body, b"}\n{").is_some();
        if !is_stream && !has_items && !body.starts_with(b"data:") {
            return;
        }
        let mut edits = Vec::new();
        for pieces in pieces_by_field(body).into_values().filter(|pieces| pieces.len() > 1) {
            let (mut joined, mut ends) = (Vec::new(), Vec::new());
            for piece in &pieces {
                joined.extend_from_slice(&body[piece.clone()]);
                ends.push(joined.len());
            }
            for found in self.masker.search_traffic(&joined) {
                let first = ends.partition_point(|&end| end <= found.place.start);
                let last = ends.partition_point(|&end| end < found.place.end);
                // In a mere list, neighbours would take the shape of a key by chance.
                if first == last || found.place.len() < guess::MIN_GUESSED || !(is_stream || found.is_whole) {
                    continue;
                }
                self.note_found(&found, hidden);
                let mut placeholder = found.placeholder().into_bytes();
                for (piece, &end) in pieces[first..=last].iter().zip(&ends[first..]) {
                    let in_body = |at: usize| piece.end - (end - at.clamp(end - piece.len(), end));
                    edits
                        .push((in_body(found.place.start)..in_body(found.place.end), std::mem::take(&mut placeholder)));
                }
            }
        }
        edits.sort_by_key(|(place, _)| (place.start, place.end));
        edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        spelling::splice(body, edits);
    }
}

/// Where the text of each field stands, in order. An event that is not JSON is one piece of text.
fn pieces_by_field(body: &[u8]) -> BTreeMap<String, Vec<Range<usize>>> {
    let mut pieces = BTreeMap::<String, Vec<Range<usize>>>::new();
    json::scan(body, &mut |field, place| {
        if matches!(field.value, Value::Text(_)) && body[place.start] == b'"' {
            pieces.entry(format!("{}.{}", field.parent, field.name)).or_default().push(place.start + 1..place.end - 1);
        }
        None
    });
    let mut end = 0;
    for line in body.split_inclusive(|byte| *byte == b'\n') {
        end += line.len();
        let data = line.strip_prefix(b"data:").map(|data| data.strip_prefix(b" ").unwrap_or(data));
        if let Some(data) = data.filter(|data| !data.starts_with(b"{") && !data.starts_with(b"\"")) {
            let line_end = data.iter().rev().take_while(|byte| b"\r\n".contains(byte)).count();
            pieces.entry(String::new()).or_default().push(end - data.len()..end - line_end);
        }
    }
    pieces
}
