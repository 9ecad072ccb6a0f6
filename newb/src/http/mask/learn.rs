//! Teaches the test's masker the credentials in its traffic, so that they are masked wherever else
//! they turn up: in other requests and replies, on the screen, and in reports.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use newb_core::cassette::mask::{MIN_INSIDE_A_WORD, REDACTED, guess, jwt_signature};

use super::fields::{self, Field};
use super::names::{self, Secrecy};
use super::{Mask, credential, is_credential_name, is_unset, reply, rewrite_fields};
use crate::http::message::{self, Headers, Query, Reply};

/// Passwords that everybody knows, and that are ordinary words in a reply.
const WELL_KNOWN: [&str; 4] = ["administrator", "changeme", "localhost", "postgres"];
const MAX_LENGTH: usize = 16 << 10;

impl Mask {
    pub(in crate::http) fn learn_request(&self, query: &Query) {
        self.learn_headers(&query.headers);
        let mut rule = |field: Field<'_>| {
            let is_telling = |value: &&str| {
                let is_word = guess::is_word(value.as_bytes());
                value.len() >= guess::MIN_GUESSED && !(is_word && names::secrecy(field.name) <= Secrecy::Vague)
            };
            credential::in_request(field).filter(is_telling).inspect(|value| self.learn(value));
            None
        };
        fields::rewrite_pairs(&mut query.url.clone().into(), false, &mut rule);
        rewrite_fields(&query.body, query.headers.content_type(), &mut rule);
    }

    /// `live` may be unfinished.
    pub(in crate::http) fn learn_reply(&self, live: &Reply) {
        self.learn_headers(&live.headers);
        self.learn_body(&reply::unpack(live).map(|(body, _)| body).unwrap_or_default(), &live.headers);
    }

    /// A program shows a stream's events before the stream ends.
    pub(in crate::http) fn learn_piece(&self, piece: &[u8], headers: &Headers) {
        if message::looks_like_json(piece) || headers.content_type().contains("event-stream") {
            self.learn_body(piece, headers);
        }
    }

    fn learn_body(&self, body: &[u8], headers: &Headers) {
        rewrite_fields(body, headers.content_type(), &mut |field| self.learn_reply_field(field));
    }

    fn learn_reply_field(&self, field: Field<'_>) -> Option<String> {
        credential::in_reply(field).inspect(|value| self.learn(value));
        None
    }

    fn learn_headers(&self, headers: &Headers) {
        for (name, bytes) in &headers.0 {
            let value = String::from_utf8_lossy(bytes);
            if let "cookie" | "set-cookie" = name.as_str() {
                let cookies = value.split(';').take(if name == "cookie" { usize::MAX } else { 1 });
                let cookies = cookies.filter_map(|cookie| cookie.split_once('='));
                let sessions = cookies.filter(|(name, value)| names::is_session_cookie(name, value));
                let values = sessions.map(|(_, value)| value.trim().trim_matches('"'));
                values.filter(|value| !guess::is_word(value.as_bytes())).for_each(|value| self.learn(value));
            } else if is_credential_name(name) {
                self.learn(&value);
            } else if name == "location" {
                fields::rewrite_pairs(&mut bytes.clone(), false, &mut |field| self.learn_reply_field(field));
            }
        }
    }

    /// `value` may start with a scheme, such as `Bearer`.
    fn learn(&self, value: &str) {
        let (scheme, token) = credential::split_scheme(value);
        self.learn_token(token);
        let pair = BASE64_STANDARD.decode(token).ok().and_then(|pair| String::from_utf8(pair).ok());
        if let Some((user, password)) =
            pair.as_deref().filter(|_| !scheme.is_empty()).and_then(|pair| pair.split_once(':'))
        {
            self.learn_token(password);
            // Some services take a token in place of the user's name.
            if password.is_empty() || (user.len() >= 20 && !user.contains('@')) {
                self.learn_token(user);
            }
        }
    }

    fn learn_token(&self, token: &str) {
        let token = jwt_signature(token.as_bytes()).map_or(token, |signature| &token[signature]);
        let is_mixed = token.contains(|c: char| c.is_ascii_digit()) && token.contains(char::is_alphabetic);
        let least = if is_mixed { MIN_INSIDE_A_WORD } else { guess::MIN_GUESSED };
        let is_common = token.contains(REDACTED)
            || token.contains("${")
            || is_unset(token)
            || credential::is_state(token)
            || WELL_KNOWN.contains(&token)
            || (!is_mixed && matches!(names::secrecy(token), Secrecy::Vague | Secrecy::Certain));
        if (least..=MAX_LENGTH).contains(&token.len()) && !is_common {
            self.masker.learn(token);
        }
    }
}
