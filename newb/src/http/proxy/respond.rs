//! Replies to the program, and the headers that may pass through a proxy.

use http_body_util::Either;
use hyper::Response;
use hyper::StatusCode;
use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderValue};
use tokio::sync::oneshot;

use super::body::Outgoing;
use crate::http::message::End;

pub(super) const MAX_HEADERS: usize = 500;

pub(super) type Answer = Response<Either<Outgoing, Incoming>>;

/// Where the answer to one request goes. It closes if the program hangs up.
pub(super) type Caller = oneshot::Sender<Answer>;

pub(super) fn empty(status: StatusCode) -> Answer {
    let mut answer = Response::new(Either::Left(Outgoing::stored(Vec::new(), End::Whole)));
    *answer.status_mut() = status;
    answer
}

/// Tells the program why it gets nothing.
pub(super) fn refuse(caller: Caller, reason: String) {
    let text = format!("newb: {reason}\n").into_bytes();
    let mut answer = empty(StatusCode::BAD_GATEWAY);
    answer.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    answer.headers_mut().insert(header::CONTENT_LENGTH, text.len().into());
    *answer.body_mut() = Either::Left(Outgoing::stored(vec![text], End::Whole));
    let _ = caller.send(answer);
}

/// The headers that are about the message, not about one hop of its way, in their order.
pub(super) fn end_to_end(headers: &HeaderMap) -> HeaderMap {
    // `alt-svc` would lead the program to HTTP/3, which goes around a proxy.
    const ONE_HOP: [&str; 11] = [
        "alt-svc",
        "connection",
        "expect",
        "http2-settings",
        "keep-alive",
        "proxy-authorization",
        "proxy-connection",
        "te",
        "trailer",
        "transfer-encoding",
        "upgrade",
    ];
    let named = headers.get_all(header::CONNECTION).iter().filter_map(|value| value.to_str().ok());
    let dropped: Vec<&str> = named.flat_map(|names| names.split(',')).map(str::trim).chain(ONE_HOP).collect();
    let kept = headers.iter().filter(|(name, _)| !dropped.iter().any(|own| own.eq_ignore_ascii_case(name.as_str())));
    kept.map(|(name, value)| (name.clone(), value.clone())).collect()
}
