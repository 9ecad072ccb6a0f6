//! Replies on their way into a cassette and out again. A binary body with no secret in it is stored
//! exactly as it came, compressed or not.

use std::time::SystemTime;

use super::fields::{self, Field};
use super::names::{self, Secrecy};
use super::spelling::{self, MIN_INSIDE_A_WORD, Style, Swap};
use super::{Learnt, MIN_LEARNT, Mask, REDACTED, holds_credential, port_swap};
use crate::http::coding::{self, Coding};
use crate::http::message::{self, End, Reply};

const GZIP_MAGIC: [u8; 3] = [0x1f, 0x8b, 8];

impl Learnt {
    pub(in crate::http) fn study_reply(&mut self, live: &Reply) {
        self.study("", &live.headers, &unpack(live).map(|(body, _)| body).unwrap_or_default());
    }
}

impl Mask {
    /// `live` is the reply, as it came, to a request for `url`.
    pub(in crate::http) fn reply(&self, live: &Reply, url: &str) -> Result<Reply, String> {
        let port = port_swap(url);
        let mut used = Vec::new();
        let mut reply = Reply { body: Vec::new(), ..live.clone() };

        for (name, value) in &mut reply.headers.0 {
            spelling::replace_spelled(value, port.as_slice(), Style::AsFound);
            used.extend(spelling::replace(value, &self.swaps, Style::AsFound));
            fields::rewrite_pairs(value, false, &mut redact);
            if name == "set-cookie" {
                *value = mask_cookie(&String::from_utf8_lossy(value)).into_bytes();
            } else if names::secrecy(name) != Secrecy::None {
                *value = REDACTED.into();
            }
        }
        reply.reason = live.reason.as_deref().map(|reason| self.text(reason));

        let (mut body, codings) = unpack(live)?;
        let is_text = message::as_text(&body).is_some();
        let in_body = if is_text {
            spelling::replace_spelled(&mut body, port.as_slice(), Style::AsFound);
            let found = spelling::replace(&mut body, &self.swaps, Style::AsFound);
            fields::rewrite_body(&mut body, live.headers.content_type(), &mut redact);
            found
        } else {
            // A short secret turns up in any large binary body by chance.
            let long = |index: &usize| self.swaps[*index].from.len() >= MIN_INSIDE_A_WORD;
            let replace =
                |index: &usize| !spelling::replace(&mut body, &self.swaps[*index..=*index], Style::Plain).is_empty();
            (0..self.swaps.len()).filter(long).filter(replace).collect()
        };
        let is_archive = codings.len() > coding::named_in(&live.headers).len();
        (reply.body, reply.compress) = if in_body.is_empty() && (is_archive || !is_text) || live.body.is_empty() {
            (live.body.clone(), Vec::new())
        } else {
            (body, codings)
        };

        let names = used.iter().chain(&in_body).filter_map(|&index| self.swaps[index].to.strip_prefix("${"));
        reply.secrets = names.map(|name| name.trim_end_matches('}').to_owned()).collect();
        reply.secrets.sort();
        reply.secrets.dedup();
        Ok(reply)
    }

    /// A stored reply to a request for `url`, with this run's port and secrets in place of their names.
    pub(in crate::http) fn restore(&self, stored: &Reply, url: &str) -> Reply {
        let back = |swap: &Swap| Swap { from: swap.to.as_str().into(), to: String::from_utf8_lossy(&swap.from).into() };
        let named = |name: &String| self.swaps.iter().find(|swap| swap.to == format!("${{{name}}}"));
        let secrets: Vec<Swap> = stored.secrets.iter().filter_map(named).map(back).collect();
        let port = port_swap(url).as_ref().map(back);
        let fill = |text: &mut Vec<u8>, style: Style| {
            spelling::replace(text, &secrets, style);
            spelling::replace_spelled(text, port.as_slice(), style);
        };
        let mut reply = stored.clone();
        reply.headers.0.iter_mut().for_each(|(_, value)| fill(value, Style::AsFound));
        let style = if message::looks_like_json(&reply.body) { Style::Json } else { Style::AsFound };
        fill(&mut reply.body, style);
        reply
    }
}

/// The body with all compression undone, and the codings that would put it back.
fn unpack(live: &Reply) -> Result<(Vec<u8>, Vec<Coding>), String> {
    let mut codings = coding::named_in(&live.headers);
    let body = coding::decompress(&live.body, &codings, live.end == End::Whole)?;
    // A `.gz` file is no content coding, but it can hold a secret all the same.
    let archive = body.starts_with(&GZIP_MAGIC).then(|| coding::decompress(&body, &[Coding::Gzip], true).ok());
    let Some(inside) = archive.flatten() else { return Ok((body, codings)) };
    codings.insert(0, Coding::Gzip);
    Ok((inside, codings))
}

/// The program reads a reply, so less is taken for a credential than in a request.
fn redact(field: Field<'_>) -> Option<&'static str> {
    let value = field.value?;
    let is_named = value.contains("${") || value.contains("%24%7B");
    let plausible =
        names::secrecy(field.name) == Secrecy::Certain || (value.len() >= MIN_LEARNT && !value.contains(' '));
    (holds_credential(&field) && plausible && !is_named).then_some(REDACTED)
}

/// Keeps the cookie's name and attributes. A date that would one day pass becomes one that will not.
fn mask_cookie(cookie: &str) -> String {
    let mut parts = cookie.split(';');
    let first = match parts.next().and_then(|pair| pair.split_once('=')) {
        Some((name, "")) => format!("{name}="),
        Some((name, _)) => format!("{name}={REDACTED}"),
        None => REDACTED.to_owned(),
    };
    let expires_later = |attribute: &&str| {
        let date = attribute.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("expires"));
        let date = date.and_then(|(_, date)| httpdate::parse_http_date(&date.trim().replace('-', " ")).ok());
        date.is_some_and(|date| date > SystemTime::now())
    };
    let attributes =
        parts.map(|part| if expires_later(&part) { " Expires=Tue, 31 Dec 2999 00:00:00 GMT" } else { part });
    std::iter::once(first.as_str()).chain(attributes).collect::<Vec<_>>().join(";")
}
