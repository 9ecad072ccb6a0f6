//! Traffic that the test lets through. It is neither read nor kept, and its faults are the program's.

use std::sync::Arc;

use http_body_util::Either;
use hyper::body::Incoming;
use hyper::header::PROXY_AUTHORIZATION;
use hyper::upgrade::OnUpgrade;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;

use super::respond::{Caller, empty, refuse};
use super::route::Origin;
use super::shared::Shared;
use super::upstream::Stream;

pub(super) async fn tunnel(shared: Arc<Shared>, request: Request<Incoming>, origin: Origin, mut caller: Caller) {
    let server = tokio::select! {
        server = shared.tunnel(&origin) => server,
        () = caller.closed() => return,
    };
    match server {
        Ok(server) => {
            let _ = caller.send(empty(StatusCode::OK));
            join(hyper::upgrade::on(request), server).await;
        }
        Err(cause) => refuse(caller, format!("cannot reach {}: {cause}", origin.authority())),
    }
}

pub(super) async fn forward(shared: Arc<Shared>, mut request: Request<Incoming>, origin: Origin, mut caller: Caller) {
    request.headers_mut().remove(PROXY_AUTHORIZATION);
    request.headers_mut().remove("proxy-connection");
    let program = hyper::upgrade::on(&mut request);
    let response = tokio::select! {
        response = shared.send(&origin, request) => response,
        () = caller.closed() => return,
    };
    // With no server the program must see a broken connection, not a reply that it could take for one.
    let Ok(mut response) = response else { return };
    let switched = response.status() == StatusCode::SWITCHING_PROTOCOLS;
    let server = hyper::upgrade::on(&mut response);
    let _ = caller.send(response.map(Either::Right));
    if switched && let Ok(server) = server.await {
        join(program, TokioIo::new(server)).await;
    }
}

async fn join(program: OnUpgrade, mut server: impl Stream) {
    if let Ok(program) = program.await {
        let _ = tokio::io::copy_bidirectional(&mut TokioIo::new(program), &mut server).await;
    }
}
