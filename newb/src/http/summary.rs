//! An exchange as a report shows it: masked, and short.

use newb_core::base::text;

use super::format::Exchange;
use super::message;

const MAX_CHARACTERS: usize = 4000;

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub method: String,
    pub url: String,
    pub status: Option<u16>,
    /// `replayed`, `recorded` or `refused`.
    pub source: &'static str,
    pub request_body: String,
    pub response_body: String,
}

impl Summary {
    pub(super) fn of(Exchange { query, reply, .. }: &Exchange, source: &'static str) -> Self {
        let show = |body: &[u8]| match message::as_text(body) {
            Some(text) => text::shorten(text, MAX_CHARACTERS),
            None => format!("{} bytes", body.len()),
        };
        Self {
            method: query.method.clone(),
            url: query.url.clone(),
            status: reply.as_ref().map(|reply| reply.status),
            source,
            request_body: show(&query.body),
            response_body: reply.as_ref().map(|reply| show(&reply.body)).unwrap_or_default(),
        }
    }
}
