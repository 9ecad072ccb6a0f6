//! What a reply goes through besides its masking, on its way into a cassette and out. Its dates
//! count from the time of replay, and a body that nothing changed returns byte for byte.

use std::time::{Duration, SystemTime};

use crate::http::coding;
use crate::http::mask::Mask;
use crate::http::message::{End, Headers, Reply, codings_of};

/// These tell the time of the recording.
const DATED: [&str; 3] = ["age", "date", "expires"];
const PARTIAL: u16 = 206;
/// Enough for "never", and far from the last date that can be written.
const LONGEST_LIFE: u64 = 1000 * 365 * 86_400;

/// `edit` gets the masked reply, with its body decompressed if that is text.
pub(super) fn store(live: &Reply, url: &str, mask: &Mask, edit: impl FnOnce(&mut Reply)) -> Result<Reply, String> {
    // A range of a compressed body cannot be decompressed to its end.
    let readable = (live.status == PARTIAL).then(|| Reply { end: End::Open, ..live.clone() });
    let mut reply = Reply { end: live.end, ..mask.reply(readable.as_ref().unwrap_or(live), url)? };
    reply.headers.0.retain(|(name, _)| !DATED.contains(&name.as_str()));
    if let Some(expires) = live.headers.get("expires") {
        let date = live.headers.get("date").and_then(read_date).unwrap_or_else(SystemTime::now);
        match read_date(expires).and_then(|expires| expires.duration_since(date).ok()) {
            Some(life) => reply.expires_in = Some(life.as_secs()),
            None => reply.headers.0.push(("expires".to_owned(), mask.text(expires).into_bytes())),
        }
    }
    edit(&mut reply);
    if is_body_of(&live.body, &reply) {
        reply.as_sent = live.body.clone();
    }
    Ok(reply)
}

fn read_date(text: &str) -> Option<SystemTime> {
    httpdate::parse_http_date(text.trim()).ok()
}

fn is_body_of(packed: &[u8], reply: &Reply) -> bool {
    !reply.compress.is_empty()
        && !packed.is_empty()
        && coding::decompress(packed, &reply.compress, false).is_ok_and(|plain| plain == reply.body)
}

/// Readies a reply for the request with the headers `now`. It was recorded for one with `then`.
pub(super) fn finish(reply: &mut Reply, then: &Headers, now: &Headers) {
    let time = SystemTime::now();
    let expires = reply.expires_in.map(|life| ("expires", time + Duration::from_secs(life.min(LONGEST_LIFE))));
    for (name, date) in [("date", time)].into_iter().chain(expires) {
        reply.headers.0.push((name.to_owned(), httpdate::fmt_http_date(date).into_bytes()));
    }
    let as_sent = std::mem::take(&mut reply.as_sent);
    if then.get("accept-encoding").is_some() && accepts(then, reply) && !accepts(now, reply) {
        undo_coding(reply);
    } else if is_body_of(&as_sent, reply) {
        (reply.body, reply.compress) = (as_sent, Vec::new());
    }
}

fn accepts(request: &Headers, reply: &Reply) -> bool {
    let list = |headers: &Headers, name| -> Vec<String> {
        let items = headers.all(name).flat_map(|value| value.split(','));
        items.map(|item| item.replace(' ', "").to_ascii_lowercase()).collect()
    };
    let offers = list(request, "accept-encoding");
    let is_offered = |coding: &String| {
        let mut offers = offers.iter().map(|offer| offer.split_once(";q=").unwrap_or((offer, "1")));
        offers.any(|(name, weight)| (name == coding || name == "*") && weight.parse() != Ok(0.0))
    };
    list(&reply.headers, "content-encoding").iter().all(is_offered)
}

/// The server would have sent the plain body to a client that does not take its coding.
fn undo_coding(reply: &mut Reply) {
    let codings = codings_of(&reply.headers);
    if reply.status == PARTIAL || codings.is_empty() {
        return;
    }
    if reply.compress.ends_with(&codings) {
        reply.compress.truncate(reply.compress.len() - codings.len());
    } else if let Ok(plain) = coding::decompress(&reply.body, &codings, reply.end == End::Whole) {
        reply.body = plain;
    }
    reply.headers.0.retain(|(name, _)| name != "content-encoding");
}
