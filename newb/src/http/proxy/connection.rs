//! One connection from the program. Each request on it is recorded, replayed, passed through by the
//! test's own choice, or refused; nothing that newb does not understand is sent on.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use hyper::body::Incoming;
use hyper::{Method, Request, StatusCode, Uri};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::oneshot;

use super::authority::Authority;
use super::respond::{Caller, MAX_HEADERS, empty, refuse};
use super::route::{Origin, Route};
use super::shared::Shared;
use super::upstream::Stream;
use super::{exchange, passage};

const TLS_HANDSHAKE: u8 = 0x16;
/// An HTTP client speaks first. One that waits this long expects a greeting, as for SSH or mail.
const SILENCE: Duration = Duration::from_secs(5);
const TELLING_SILENCE: Duration = Duration::from_millis(500);

pub(super) async fn serve(shared: Arc<Shared>, socket: std::net::TcpStream, endpoint: usize) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    socket.set_nodelay(true)?;
    let endpoint = &shared.endpoints[endpoint];
    let origin =
        endpoint.server.as_ref().and_then(|server| Origin::of(&server.origin().ascii_serialization().parse().ok()?));
    let route = origin.map(|origin| Route { origin, endpoint: Some(endpoint.origin()) });
    converse(shared, Box::new(TcpStream::from_std(socket)?), route).await;
    Ok(())
}

/// With no `route`, the program is talking to a proxy, and each request names its own server.
fn converse(
    shared: Arc<Shared>,
    stream: Box<dyn Stream>,
    route: Option<Route>,
) -> Pin<Box<dyn Future<Output = ()> + Send>> {
    Box::pin(async move {
        let spoke_http = AtomicBool::new(false);
        let service = hyper::service::service_fn(|request| {
            spoke_http.store(true, Ordering::Relaxed);
            // A task of its own, so that a request counts even if the program hangs up at once.
            let (caller, answer) = oneshot::channel();
            dispatch(&shared, request, route.clone(), caller);
            answer
        });
        let mut builder = hyper::server::conn::http1::Builder::new();
        builder.preserve_header_case(true).title_case_headers(true).max_headers(MAX_HEADERS);
        let Err(cause) = builder.serve_connection(TokioIo::new(stream), service).with_upgrades().await else { return };
        if cause.is_parse() || (cause.is_incomplete_message() && !spoke_http.load(Ordering::Relaxed)) {
            let place = route.map_or_else(|| "the proxy".to_owned(), |route| route.origin.authority());
            shared.cannot_record(&format!("a connection to {place}"), &format!("it is not HTTP/1 ({cause})."));
        }
    })
}

fn dispatch(shared: &Arc<Shared>, mut request: Request<Incoming>, route: Option<Route>, caller: Caller) {
    let named = Origin::of(request.uri()).map(|origin| Route { origin, endpoint: None });
    let is_connect = request.method() == Method::CONNECT;
    let Some(route) = route.clone().filter(|_| !is_connect).or(named.filter(|_| route.is_none())) else {
        let what = format!("{} {}", request.method(), shared.recording.mask().url(&request.uri().to_string()));
        return refuse(caller, shared.cannot_record(&what, "it names no HTTP or HTTPS server."));
    };
    if !is_connect {
        *request.uri_mut() = request.uri().path_and_query().cloned().map(Uri::from).unwrap_or_default();
    }
    let own = Arc::clone(shared);
    match (is_connect, route.endpoint.is_none() && shared.passes(&route.origin)) {
        (true, true) => shared.tasks.spawn(passage::tunnel(own, request, route.origin, caller)),
        (false, true) => shared.tasks.spawn(passage::forward(own, request, route.origin, caller)),
        (true, false) => shared.tasks.spawn(intercept(own, request, route.origin, caller)),
        (false, false) => shared.tasks.spawn(exchange::handle(own, request, route, caller, shared.mark_busy())),
    }
}

/// Takes the far end of a tunnel, and serves the HTTP inside it.
async fn intercept(shared: Arc<Shared>, request: Request<Incoming>, mut origin: Origin, caller: Caller) -> Option<()> {
    let busy = shared.mark_busy();
    caller.send(empty(StatusCode::OK)).ok()?;
    let mut stream = BufReader::new(TokioIo::new(hyper::upgrade::on(request).await.ok()?));
    let what = format!("a connection to {}:{}", origin.host, origin.port);
    let opened = Instant::now();
    let first = tokio::time::timeout(SILENCE, stream.fill_buf()).await.ok().and_then(Result::ok);
    let Some(&first) = first.and_then(<[u8]>::first) else {
        if opened.elapsed() >= TELLING_SILENCE {
            shared.cannot_record(&what, "it is not HTTP (the program waited for the server to speak first).");
        }
        return None;
    };
    origin.tls = first == TLS_HANDSHAKE;
    let stream: Box<dyn Stream> = if origin.tls {
        let handshake = secure(stream, &origin.host).await;
        handshake.map_err(|cause| cause.map(|cause| shared.cannot_record(&what, &cause))).ok()?
    } else {
        Box::new(stream)
    };
    drop(busy);
    converse(shared, stream, Some(Route { origin, endpoint: None })).await;
    Some(())
}

/// The error is empty if the program merely went away.
async fn secure(stream: impl Stream + 'static, host: &str) -> Result<Box<dyn Stream>, Option<String>> {
    let authority = Authority::get().map_err(|cause| cause.to_string())?;
    let config = authority.config_for(host).map_err(|cause| format!("no certificate can be made for it ({cause})."))?;
    match tokio_rustls::TlsAcceptor::from(config).accept(stream).await {
        Ok(stream) => Ok(Box::new(stream)),
        Err(cause) => Err(cause.get_ref().and_then(|cause| cause.downcast_ref()).map(|cause| match cause {
            rustls::Error::NoApplicationProtocol => "it is not HTTP/1 (the program needs HTTP/2 or another protocol).".to_owned(),
            cause => format!(
                "the program refused newb's certificate ({cause}).\nIt may have its own list of roots; if it takes a base URL, use `base_urls`."
            ),
        })),
    }
}
