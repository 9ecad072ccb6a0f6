//! A request is held to its credentials, its conditions and the headers that its reply varies by.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::server::Server;
use crate::stage::{NONE, Script, Stage, cassette, recorded};
use crate::support::Project;
use crate::wire::{self, gzip, ok};

const MODIFIED: &str = "Mon, 01 Jan 2024 00:00:00 GMT";

/// The path says what the reply varies by, or what its status is.
fn server() -> Server {
    Server::answering(|request| {
        let name = request.path().trim_start_matches('/');
        let validators = ["ETag: \"v1\"", &format!("Last-Modified: {MODIFIED}")];
        match name {
            "page" if request.header("if-none-match").or(request.header("if-modified-since")).is_some() => {
                wire::message("HTTP/1.1 304 Not Modified", &validators, "")
            }
            "private" if request.header("authorization").is_none() => wire::message("HTTP/1.1 401 Who", &[], ""),
            "page" | "private" | "any" => ok(&validators, "page"),
            "Accept-Encoding" => ok(&["Vary: Accept-Encoding", "Content-Encoding: gzip"], gzip("plain")),
            _ => ok(&[&format!("Vary: Origin, {name}")], request.header(name).map_or(0, str::len).to_string()),
        }
    })
}

#[test]
fn a_lost_credential_or_condition_is_a_miss_that_names_its_header() {
    let basic = |login: &str| format!("Authorization: Basic {}", BASE64_STANDARD.encode(login));
    let (login, no_password) = (basic("ann:hush-hush-1"), basic("ann:undefined"));
    let (since, earlier) =
        (format!("If-Modified-Since: {MODIFIED}"), "If-Modified-Since: Sun, 31 Dec 2023 00:00:00 GMT");
    let bearer = "Authorization: Bearer hush-hush-2";
    let server = server();
    for (request, then, now, message) in [
        ("GET /any", bearer, "X: 1", "no `authorization` header, and was recorded with `Bearer REDACTED`"),
        ("GET /any", bearer, "Authorization: Bearer undefined", "is `Bearer undefined`"),
        ("GET /any", bearer, "Authorization: Bearer ", "is `Bearer`"),
        ("GET /any", bearer, "Authorization: hush-hush-2", "is `REDACTED`"),
        ("GET /any", &login, &no_password, "is `Basic REDACTED:undefined`"),
        ("GET /any", "X-Api-Key: hush", "X-Api-Key: None", "`x-api-key` header is `None`"),
        ("GET /any", "Cookie: id=hush", "X: 1", "no `cookie` header"),
        ("GET /any", "X: 1", "Authorization: Bearer null", "recorded with none"),
        ("GET /private", "X: 1", bearer, "recorded with none"),
        ("PUT /any", "If-Match: \"v1\"", "X: 1", "no `if-match` header"),
        ("PUT /any", "If-None-Match: *", "X: 1", "no `if-none-match` header"),
        ("GET /page", "If-None-Match: \"v1\"", "X: 1", "the recorded 304 is no answer"),
        ("GET /page", "If-None-Match: \"v1\"", "If-None-Match: v1", "was recorded as `\"v1\"`"),
        ("GET /page", &since, earlier, "`if-modified-since` header"),
        ("GET /Accept", "Accept: text/csv", "Accept: text/html", "was recorded as `text/csv`"),
        ("GET /Accept", "X: 1", "Accept: text/html", "list its name in `http_ignore`"),
    ] {
        let project = recorded(&server, &[], |stage| drop(stage.send(request, &[then], "")));
        assert!(!cassette(&project).contains("hush"), "{}", cassette(&project));
        let stage = Stage::open(&project, &server, Script { env: &[NONE], ..Script::default() });
        assert_eq!(stage.send(request, &[now], "").status(), 502, "{then}, then {now}");
        stage.close().failed(message);
    }
}

#[test]
fn each_request_gets_the_reply_for_its_own_headers_in_any_order() {
    let requests = [
        ("GET /Accept", "Accept: a/b", "Accept: a/b"),
        ("GET /Accept", "Accept: a/b,c/d", "Accept: a/b, c/d"),
        ("GET /Accept", "X: 1", "X: 2"),
        ("GET /page", "X: 1", "X: 1"),
        ("GET /page", "If-None-Match: \"v1\"", "If-None-Match: \"v1\""),
        (
            "GET /page",
            "If-Modified-Since: Tue, 02 Jan 2024 00:00:00 GMT",
            "If-Modified-Since: Wed, 03 Jan 2024 00:00:00 GMT",
        ),
        ("GET /private", "X: 1", "X: 1"),
        ("GET /private", "Authorization: Bearer hush-hush-1", "Authorization: bearer x"),
        ("GET /any", "X: 1", "If-None-Match: \"cached\""),
        ("PUT /any", "X: 1", "Authorization: Bearer only-in-ci"),
        ("GET /User-Agent", "User-Agent: tool/1.0", "User-Agent: tool/1.10"),
        ("GET /X-Trace", "X-Trace: 1", "X-Trace: 22"),
        ("GET /X-Shop", "X-Shop: hush0123456789abcdef", "X-Shop: hush0123456789abcdef"),
        ("GET /X-Shop-Key", "X-Shop-Key: hush", "X-Shop-Key: x"),
    ];
    let (server, keys, project) = (server(), ["http_ignore: x-trace"], Project::new());
    let send = |stage: &Stage, request, header| {
        let reply = stage.send(request, &[header], "");
        (reply.status(), reply.text())
    };
    let stage = Stage::open(&project, &server, Script { keys: &keys, ..Script::default() });
    let replies = requests.map(|(request, header, _)| send(&stage, request, header));
    stage.close().passed();
    assert!(!cassette(&project).contains("hush"), "{}", cassette(&project));
    let stage = Stage::replay_with(&project, &server, &keys);
    for ((request, _, header), reply) in requests.into_iter().zip(replies).rev() {
        assert_eq!(send(&stage, request, header), reply, "{request} with {header}");
    }
    stage.close().passed();
}

#[test]
fn a_client_that_does_not_take_the_recorded_coding_gets_the_plain_body() {
    let server = server();
    let get = |stage: &Stage, codings: &str| {
        stage.send("GET /Accept-Encoding", &[&format!("Accept-Encoding: {codings}")], "")
    };
    let project = recorded(&server, &[], |stage| drop([(); 2].map(|()| get(stage, "gzip, br"))));
    let stage = Stage::replay(&project, &server);
    assert_eq!(get(&stage, "zstd, gzip;q=0.5").body(), gzip("plain"));
    let plain = get(&stage, "br, gzip;q=0");
    assert_eq!((plain.header("content-encoding"), plain.text()), (None, "plain".to_owned()));
    stage.close().passed();
}

#[test]
fn headers_for_one_hop_are_passed_on_in_neither_direction() {
    let server = Server::answering(|_| ok(&["Connection: close, X-Hop", "X-Hop: 1", "X-Kept: 1"], ""));
    let project = recorded(&server, &[], |stage| {
        let reply = stage.send("GET /", &["Connection: TE, x-own", "TE: trailers", "X-Own: 1", "X-Kept: 1"], "");
        assert_eq!([reply.header("x-hop"), reply.header("x-kept")], [None, Some("1")]);
    });
    let seen = server.seen().pop().unwrap();
    assert_eq!(["te", "x-own", "x-kept"].map(|name| seen.header(name)), [None, None, Some("1")]);
    assert!(!cassette(&project).contains("x-hop"));
}
