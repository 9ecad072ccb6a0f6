//! No secret reaches a cassette or a report, and a replay works with another one.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::server::Server;
use crate::stage::{NONE, Script, Stage, cassette, record_and_replay};
use crate::support::Project;
use crate::wire::{self, Message, gzip, ok};

/// Every string in a cassette, with what base64 and gzip hide in it.
fn revealed(cassette: &str) -> String {
    let pieces = cassette.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c));
    let decoded = pieces.filter_map(|piece| BASE64_STANDARD.decode(piece).ok());
    let show = |bytes: Vec<u8>| {
        if bytes.starts_with(&[0x1f, 0x8b]) { wire::gunzip(&bytes) } else { String::from_utf8_lossy(&bytes).into() }
    };
    decoded.map(show).chain([cassette.to_owned()]).collect()
}

fn echo(request: &Message) -> String {
    format!("{}\n{:?}\n{}", request.path(), request.headers, request.text())
}

#[test]
fn well_known_names_are_masked_with_no_setting() {
    let server = Server::answering(|request| {
        let headers = [
            "Content-Encoding: gzip",
            "Set-Cookie: id=hush0; Path=/",
            "Location: /in#access_token=hush1&a=b",
            "X-Auth-Token: hush2",
        ];
        let body = match request.path() {
            "/xml" => {
                return ok(&["Content-Type: text/xml"], "<a><SessionToken>hush-5678</SessionToken><b>kept</b></a>");
            }
            "/form" => "scope=kept&access_token=hush3".to_owned(),
            "/json" => {
                r#"{"a": [{"refreshToken" : "hush4"}], "js-token": "^1.0", "url": "/x?a=1\u0026sig=hush5"}"#.to_owned()
            }
            _ => echo(request),
        };
        ok(&headers, gzip(body))
    });
    let project = Project::new();
    for (open, word) in [(Stage::record as fn(_, _) -> _, "hush"), (Stage::replay, "x")] {
        let stage = open(&project, &server);
        let basic = BASE64_STANDARD.encode(format!("ann:{word}-basic"));
        let headers = [
            &*format!("Authorization: Bearer {word}-bearer"),
            &format!("Cookie: session={word}-cookie"),
            &format!("X-Api-Key: {word}-header"),
            &format!("Authorization: Basic {basic}"),
        ];
        let part = format!("--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n{word}-part\r\n--b--\r\n");
        let replies = [
            stage.send(
                &format!("POST /?api_key={word}-query"),
                &headers,
                format!(r#"{{"client_secret":"{word}-json"}}"#),
            ),
            stage.send(
                "POST /xml",
                &["Content-Type: application/x-www-form-urlencoded"],
                format!("user[password]={word}"),
            ),
            stage.send("POST /form", &["Content-Type: multipart/form-data; boundary=b"], part),
            stage.send("POST /json", &["Content-Encoding: gzip"], gzip(format!(r#"{{"github_token":"{word}"}}"#))),
        ];
        assert_eq!(replies.each_ref().map(Message::status), [200; 4]);
        assert!(
            replies[1].text().contains("<b>kept</b>")
                && wire::gunzip(&replies[3].body()).contains(r#""js-token": "^1.0""#)
        );
        stage.close().passed();
    }
    let text = revealed(&cassette(&project));
    assert!(!text.contains("hush") && !text.contains("proxy-pass"), "{text}");
}

#[test]
fn a_named_secret_is_masked_in_every_form_and_any_token_replays() {
    let server = Server::answering(|request| match request.path() {
        "/binary" => ok(&[], [b"\0\xff", &request.body()[..]].concat()),
        "/archive" => ok(&[], gzip(request.body())),
        _ => ok(&["Content-Encoding: gzip"], gzip(request.body())),
    });
    let project = Project::new();
    for (mode, token) in [("once", "hush/a+b c&d=?"), ("none", "another-token"), ("none", "test"), ("none", "x")] {
        let env = [("RECORD_MODE", mode), ("TOKEN", token)];
        let stage =
            Stage::open(&project, &server, Script { keys: &["secrets: TOKEN"], env: &env, ..Script::default() });
        let escaped: String = url::form_urlencoded::byte_serialize(token.as_bytes()).collect();
        assert_eq!(stage.get(&format!("/test/{escaped}?q={escaped}")).status(), 200, "{token}");
        for body in
            [format!("it is {token}."), BASE64_STANDARD.encode(format!("a:{token}")), BASE64_STANDARD.encode(token)]
        {
            assert_eq!(wire::gunzip(&stage.send("POST /echo", &[], &body).body()), body);
        }
        assert_eq!(stage.send("POST /binary", &[], token).body(), [b"\0\xff", token.as_bytes()].concat());
        assert_eq!(wire::gunzip(&stage.send("POST /archive", &[], token).body()), token);
        stage.close().passed();
        server.stop();
    }
    let text = revealed(&cassette(&project));
    assert!(!text.contains("hush") && text.contains("it is ${TOKEN}."), "{text}");
}

#[test]
fn a_token_from_a_reply_can_be_used_in_later_requests() {
    let server = Server::answering(|request| match request.path() {
        "/login" => ok(&[], r#"{"access_token":"hush-123456"}"#),
        _ => ok(&[], echo(request)),
    });
    let cassette = record_and_replay(&server, |stage| {
        let login: serde_json::Value = serde_json::from_slice(&stage.get("/login").body()).unwrap();
        assert_eq!(stage.get(&format!("/sessions/{}", login["access_token"].as_str().unwrap())).status(), 200);
    });
    assert!(!cassette.contains("hush"), "{cassette}");
}

#[test]
fn a_failure_and_its_trace_show_no_secret() {
    let (project, server) = (Project::new(), Server::counting());
    let env = [NONE, ("TOKEN", "hush/1 2"), ("NEWB_TRACE_DIR", "traces")];
    let stage = Stage::open(&project, &server, Script { keys: &["secrets: TOKEN"], env: &env, ..Script::default() });
    let reply = stage.send("POST /a/hush%2F1%202?token=hush", &[], r#"{"password":"hush"}"#);
    let ran = stage.close();
    ran.failed("/a/${TOKEN}?token=REDACTED");
    let mut said = format!("{ran:?}{}", reply.text());
    let mut paths = vec![project.path().join("traces")];
    while let Some(path) = paths.pop() {
        paths.extend(std::fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        said += &std::fs::read_to_string(&path).unwrap_or_default();
    }
    assert!(!said.contains("hush"), "{said}");
}
