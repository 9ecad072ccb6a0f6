//! One request and its reply. A replayed reply and a live one are framed by the same code, so the
//! program sees the same thing while a test is recorded as it does afterwards.

use std::io;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::ext::ReasonPhrase;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode, Version};
use newb_core::base::error::Error;
use tokio::sync::mpsc;

use super::body::Outgoing;
use super::respond::{Answer, Caller, end_to_end, refuse};
use super::route::Route;
use super::shared::{Busy, Shared};
use crate::http::message::{self, End, Headers, Query, Reply, codings_of};
use crate::http::recording::{Dispatch, RequestId};
use crate::http::{MAX_BODY, coding, too_large};

/// Past this, matching a body would hold up the other tests' connections.
const LARGE: usize = 64 << 10;
/// A program may hang up just before a reply ends, as on the last event of a stream.
const LINGER: Duration = Duration::from_millis(100);

struct Exchange {
    shared: Arc<Shared>,
    route: Route,
    method: Method,
    url: String,
}

pub(super) async fn handle(
    shared: Arc<Shared>,
    request: Request<Incoming>,
    route: Route,
    mut caller: Caller,
    busy: Busy,
) {
    let url = route.to_server(format!("{}{}", route.origin, request.uri()));
    let exchange = Exchange { shared, route, method: request.method().clone(), url };
    match exchange.admit(request).await {
        Ok((Dispatch::Replay(Some(reply)), _)) => exchange.replay(reply, caller),
        Ok((Dispatch::Replay(None), _)) => {
            drop(busy);
            caller.closed().await;
        }
        Ok((Dispatch::Forward(request_id), request)) => exchange.record(request_id, request, caller, busy).await,
        Err(reason) => refuse(caller, reason),
    }
}

impl Exchange {
    fn described(&self) -> String {
        format!("{} {}", self.method, newb_core::base::text::shorten(&self.shared.recording.mask().url(&self.url), 300))
    }

    fn cannot_record(&self, cause: &str) -> String {
        self.shared.cannot_record(&self.described(), cause)
    }

    /// Letting the request through would not help: it would find no server either.
    fn cannot_reach(&self, cause: &(dyn std::error::Error + 'static)) -> String {
        let causes: Vec<String> =
            std::iter::successors(Some(cause), |cause| cause.source()).map(ToString::to_string).collect();
        let cause = causes.join(": ");
        let (fault, remedy) = if cause.contains("certificate") {
            ("the server's certificate was refused", "If you trust its CA, name that in SSL_CERT_FILE.")
        } else {
            (
                "the server cannot be reached",
                "Start the server, or check the URL and the network. It is needed only to record.",
            )
        };
        let on_purpose = "To test how the program handles this fault, set `http: off`, with no `base_urls`.";
        let message = format!("Cannot record {}: {fault} ({cause}).\n{remedy}\n{on_purpose}", self.described());
        self.shared.recording.fail(Error::undecided(message))
    }

    /// Reads the whole request and looks it up. On an error, the test has been failed.
    async fn admit(&self, request: Request<Incoming>) -> Result<(Dispatch, Request<Bytes>), String> {
        let (head, body) = request.into_parts();
        let headers = Headers::from(&head.headers);
        // An offer of HTTP/2 can simply be passed over.
        if let Some(protocol) = headers.get("upgrade").filter(|protocol| !protocol.starts_with("h2")) {
            let protocol = if protocol.eq_ignore_ascii_case("websocket") { "a WebSocket" } else { protocol };
            return Err(self.cannot_record(&format!("it opens {protocol}, and only plain HTTP can be replayed.")));
        }
        if body.size_hint().lower() > MAX_BODY as u64 {
            return Err(self.cannot_record(&too_large("its body")));
        }
        let body = Limited::new(body, MAX_BODY).collect().await.map_err(|cause| {
            let is_large = cause.is::<http_body_util::LengthLimitError>();
            self.cannot_record(&if is_large { too_large("its body") } else { "its body was cut short.".to_owned() })
        })?;
        let body = body.to_bytes();

        let look_up = || {
            let plain = coding::decompress(&body, &codings_of(&headers), true);
            let plain = plain.map_err(|cause| self.cannot_record(&cause))?;
            let plain = String::from_utf8(plain)
                .map_or_else(|binary| binary.into_bytes(), |text| self.route.to_server(text).into());
            let query = Query { method: self.method.to_string(), url: self.url.clone(), headers, body: plain.into() };
            let Shared { recording, flow, .. } = &*self.shared;
            recording.admit(*flow, query).map_err(|error| recording.fail(error))
        };
        let verdict = if body.len() > LARGE { tokio::task::block_in_place(look_up) } else { look_up() }?;
        Ok((verdict, Request::from_parts(head, body)))
    }

    fn replay(&self, mut reply: Reply, caller: Caller) {
        let body = std::mem::take(&mut reply.body);
        let pieces = if reply.chunked { split_stream(body, reply.headers.content_type()) } else { vec![body] };
        let answer = coding::compress(pieces, &reply.compress).map(|pieces| {
            let length =
                (!reply.chunked && reply.end == End::Whole).then(|| pieces.iter().map(Vec::len).sum::<usize>() as u64);
            self.answer(&reply, length, Outgoing::stored(pieces, reply.end))
        });
        match answer {
            Ok(answer) => drop(caller.send(answer)),
            Err(cause) => refuse(caller, self.cannot_record(&format!("{cause}."))),
        }
    }

    fn has_body(&self, status: u16) -> bool {
        self.method != Method::HEAD && ![204, 304].contains(&status)
    }

    fn answer(&self, reply: &Reply, length: Option<u64>, body: Outgoing) -> Answer {
        let mut answer = Response::new(Either::Left(body));
        *answer.status_mut() = StatusCode::from_u16(reply.status).unwrap_or(StatusCode::BAD_GATEWAY);
        if let Some(reason) = reply.reason.clone().and_then(|reason| ReasonPhrase::try_from(reason).ok()) {
            answer.extensions_mut().insert(reason);
        }
        for (name, value) in &reply.headers.0 {
            let link = str::from_utf8(value).ok().filter(|_| name == "link" || name.ends_with("location"));
            let link = link.map(|link| self.route.to_program(link));
            let value = HeaderValue::from_bytes(link.as_ref().map_or(value, String::as_bytes));
            answer.headers_mut().extend(HeaderName::try_from(name).ok().zip(value.ok()));
        }
        if let Some(length) = length.filter(|_| self.has_body(reply.status)) {
            answer.headers_mut().insert(header::CONTENT_LENGTH, length.into());
        }
        answer
    }

    async fn record(&self, request_id: RequestId, mut request: Request<Bytes>, mut caller: Caller, busy: Busy) {
        let origin = &self.route.origin;
        let mut headers = end_to_end(request.headers());
        if (self.route.endpoint.is_some() || !headers.contains_key(header::HOST))
            && let Ok(host) = HeaderValue::try_from(origin.authority())
        {
            headers.insert(header::HOST, host);
        }
        (*request.headers_mut(), *request.version_mut()) = (headers, Version::HTTP_11);
        let response = tokio::select! {
            response = self.shared.send(origin, request.map(Full::new)) => response,
            () = async { caller.closed().await; tokio::time::sleep(LINGER).await } => return,
        };
        let (head, body) = match response {
            // The program gave up first, so on replay it must be left waiting again.
            Ok(_) if caller.is_closed() => return,
            Ok(response) => response.into_parts(),
            Err(cause) => return refuse(caller, self.cannot_reach(&*cause)),
        };
        let (status, length) = (head.status.as_u16(), body.size_hint().exact());
        if head.status.is_informational() {
            return refuse(caller, self.cannot_record("the server switched to another protocol."));
        }
        if length.is_some_and(|length| length > MAX_BODY as u64) {
            return refuse(caller, self.cannot_record(&too_large("the reply")));
        }
        let mut headers = Headers::from(&end_to_end(&head.headers));
        headers.0.retain(|(name, _)| name != "content-length" || !self.has_body(status));
        // As RFC 9110 asks of a proxy. `Expires` is counted from it.
        if headers.get("date").is_none() {
            headers.0.push(("date".to_owned(), httpdate::fmt_http_date(SystemTime::now()).into_bytes()));
        }
        let reason =
            head.extensions.get::<ReasonPhrase>().map(|reason| String::from_utf8_lossy(reason.as_bytes()).into());
        let end = if length == Some(0) { End::Whole } else { End::Open };
        let reply = Reply { status, reason, headers, chunked: length.is_none(), end, ..Reply::default() };

        let (program, pieces) = mpsc::channel(1);
        let answer = self.answer(&reply, length, Outgoing::live(pieces));
        self.shared.recording.begin(request_id, reply);
        let _ = caller.send(answer);
        drop(busy);
        tokio::select! {
            () = self.relay(request_id, body, &program) => {}
            () = async { program.closed().await; tokio::time::sleep(LINGER).await } => {}
        }
    }

    /// Keeps each piece before it passes it on, so what the program has seen is always recorded.
    async fn relay(&self, request_id: RequestId, mut body: Incoming, program: &mpsc::Sender<io::Result<Bytes>>) {
        loop {
            let (data, mut end) = match body.frame().await {
                Some(Ok(frame)) => {
                    (frame.into_data().unwrap_or_default(), if body.is_end_stream() { End::Whole } else { End::Open })
                }
                Some(Err(_)) => (Bytes::new(), End::Broken),
                None => (Bytes::new(), End::Whole),
            };
            if let Err(cause) = self.shared.recording.extend(request_id, &data, end) {
                self.cannot_record(&cause);
                end = End::Broken;
            }
            if end == End::Broken {
                let _ = program.send(Err(io::ErrorKind::ConnectionAborted.into())).await;
            } else if !data.is_empty() {
                let _ = program.send(Ok(data)).await;
            }
            if end == End::Whole {
                let _ = program.send(Ok(Bytes::new())).await;
            }
            if end != End::Open {
                return;
            }
        }
    }
}

impl Route {
    /// `text` with the real server in place of the endpoint, whose port is new on each run.
    fn to_server(&self, text: String) -> String {
        let Some(endpoint) = &self.endpoint else { return text };
        let escaped = |origin: &str| origin.replace(':', "%3A").replace('/', "%2F");
        let server = self.origin.to_string();
        text.replace(endpoint, &server).replace(&escaped(endpoint), &escaped(&server))
    }

    /// `link` with the endpoint in place of the real server, so that following it stays sealed.
    fn to_program(&self, link: &str) -> String {
        let Some(endpoint) = &self.endpoint else { return link.to_owned() };
        let server = self.origin.to_string();
        let link = if link == server { endpoint } else { link };
        ['/', '?', '>']
            .iter()
            .fold(link.to_owned(), |link, next| link.replace(&format!("{server}{next}"), &format!("{endpoint}{next}")))
    }
}

/// A chunk for each event or line. Where the network cut a stream is chance, so that is not kept.
fn split_stream(body: Vec<u8>, content_type: &str) -> Vec<Vec<u8>> {
    let is_events = content_type.to_ascii_lowercase().contains("event-stream");
    if !is_events && (body.len() > LARGE || message::as_text(&body).is_none()) {
        return vec![body];
    }
    let mut pieces = vec![Vec::new()];
    for line in body.split_inclusive(|&byte| byte == b'\n') {
        pieces.last_mut().into_iter().for_each(|piece| piece.extend(line));
        if !is_events || line.trim_ascii().is_empty() {
            pieces.push(Vec::new());
        }
    }
    pieces
}
