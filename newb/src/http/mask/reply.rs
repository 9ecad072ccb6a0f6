//! Replies on their way into a cassette and out again. A binary body with no secret in it is stored
//! exactly as it came, compressed or not.

use std::time::SystemTime;

use super::fields::{self, Field, Value};
use super::spelling::{self, Escaping, Swap};
use super::{Hidden, Mask, REDACTED, credential, is_credential_name, port_swap};
use crate::http::coding::{self, Coding};
use crate::http::message::{self, End, Reply, codings_of};

const GZIP_MAGIC: [u8; 3] = [0x1f, 0x8b, 8];

impl Mask {
    /// `live` is the reply, as it came, to a request for `url`.
    pub(in crate::http) fn reply(&self, live: &Reply, url: &str) -> Result<Reply, String> {
        let port = port_swap(url);
        let mut hidden = Hidden::default();
        let mut reply = Reply { body: Vec::new(), ..live.clone() };

        for (name, value) in &mut reply.headers.0 {
            let text = String::from_utf8_lossy(value).into_owned();
            if name == "set-cookie" {
                self.note(name);
                *value = mask_cookie(&text).into_bytes();
            } else if is_credential_name(name) && !credential::is_state(&text) {
                self.note(name);
                *value = credential::stand_in(&text).into_bytes();
            }
            spelling::replace_spelled(value, port.as_slice(), Escaping::AsFound);
            fields::rewrite_pairs(value, false, &mut |field| self.redact(field));
            self.hide(value, Escaping::AsFound, &mut hidden);
        }
        reply.reason = live.reason.as_deref().map(|reason| self.text(reason));

        let (mut body, codings) = unpack(live)?;
        let (is_text, content_type) = (message::as_text(&body).is_some(), live.headers.content_type());
        hidden.is_changed = false;
        if is_text {
            spelling::replace_spelled(&mut body, port.as_slice(), Escaping::AsFound);
            self.hide_split(&mut body, content_type, &mut hidden);
            let mut rule = |field: Field<'_>| self.redact(field).inspect(|_| hidden.is_changed = true);
            fields::rewrite_body(&mut body, content_type, &mut rule);
        }
        self.hide(&mut body, if is_text { Escaping::AsFound } else { Escaping::Plain }, &mut hidden);
        let is_archive = codings.len() > codings_of(&live.headers).len();
        (reply.body, reply.compress) = if !hidden.is_changed && (is_archive || !is_text) || live.body.is_empty() {
            (live.body.clone(), Vec::new())
        } else {
            (body, codings)
        };
        reply.secrets = hidden.names.into_iter().collect();
        Ok(reply)
    }

    /// A secret that has a name is left for `hide`, as a replay puts that run's value in its place.
    fn redact(&self, field: Field<'_>) -> Option<String> {
        let value = credential::in_reply(field)?;
        if self.masker.search_traffic(value.as_bytes()).iter().any(|found| found.name.is_some() && found.is_whole) {
            return None;
        }
        self.note_field(field);
        Some(if matches!(field.value, Value::Number(_)) {
            credential::NUMBER.into()
        } else {
            credential::stand_in(value)
        })
    }

    /// A stored reply to a request for `url`, with this run's port and secrets in place of their names.
    pub(in crate::http) fn restore(&self, stored: &Reply, url: &str) -> Reply {
        let back = |swap: &Swap| Swap { from: swap.to.as_str().into(), to: String::from_utf8_lossy(&swap.from).into() };
        let known = self.masker.secrets();
        let named = |name: &String| {
            let (_, secret) = known.iter().rfind(|(own, _)| own == name)?;
            Some(Swap { from: format!("${{{name}}}").into(), to: secret.expose().to_owned() })
        };
        let secrets: Vec<Swap> = stored.secrets.iter().filter_map(named).collect();
        let port = port_swap(url).as_ref().map(back);
        let fill = |text: &mut Vec<u8>, style: Escaping| {
            spelling::replace(text, &secrets, style);
            spelling::replace_spelled(text, port.as_slice(), style);
        };
        let mut reply = stored.clone();
        reply.headers.0.iter_mut().for_each(|(_, value)| fill(value, Escaping::AsFound));
        let style = if message::looks_like_json(&reply.body) { Escaping::Json } else { Escaping::AsFound };
        fill(&mut reply.body, style);
        reply
    }
}

/// The body with all compression undone, and the codings that would put it back.
pub(super) fn unpack(live: &Reply) -> Result<(Vec<u8>, Vec<Coding>), String> {
    let mut codings = codings_of(&live.headers);
    let body = coding::decompress(&live.body, &codings, live.end == End::Whole)?;
    // A `.gz` file is no content coding, but it can hold a secret all the same.
    let archive = body.starts_with(&GZIP_MAGIC).then(|| coding::decompress(&body, &[Coding::Gzip], true).ok());
    let Some(inside) = archive.flatten() else { return Ok((body, codings)) };
    codings.insert(0, Coding::Gzip);
    Ok((inside, codings))
}

/// Keeps the cookie's name and attributes. A date that would one day pass becomes one that will not.
fn mask_cookie(cookie: &str) -> String {
    let mut parts = cookie.split(';');
    let first = match parts.next().and_then(|pair| pair.split_once('=')) {
        Some((name, "")) => format!("{name}="),
        Some((name, value)) => format!("{name}={}", credential::stand_in(value)),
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
