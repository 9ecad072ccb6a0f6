//! Cassettes in format 1, as newb 0.1.0 wrote them, replay whole and are held to no more than they have.

use crate::server::Server;
use crate::stage::{Script, Stage, cassette};
use crate::support::Project;
use crate::wire::{self, Message};

const JSON: &str = "Content-Type: application/json";
const LOGIN: &str = r#"{"user":"ann","password":"dummy","auth":"optional"}"#;

fn project(cassette: &str) -> Project {
    let project = Project::new();
    project.write(".cassettes/http/tests_newb.yaml/test_0.json", cassette);
    project
}

fn open<'a>(project: &'a Project, server: &Server, mode: &str) -> Stage<'a> {
    let keys = ["http: all", "secrets: TOKEN", "http_ignore: nonce"];
    Stage::open(
        project,
        server,
        Script { keys: &keys, env: &[("RECORD_MODE", mode), ("TOKEN", "a-dummy")], steps: &[] },
    )
}

fn send(stage: &Stage, server: &Server, request: &str, headers: &[&str], body: &str) -> Message {
    stage.send(&request.replacen(" /", &format!(" http://127.0.0.1:{}/", server.port), 1), headers, body)
}

#[test]
fn reads_replay_as_they_did_also_once_the_cassette_has_been_added_to() {
    let (project, server) = (project(include_str!("released/reads.json")), Server::counting());
    for mode in ["none", "new", "none"] {
        let stage = open(&project, &server, mode);
        let get = |path: &str, header: &str| send(&stage, &server, &format!("GET {path}"), &[header], "");
        assert_eq!(
            ["Accept: a/b", "X: 1"].map(|header| get("/report", header).text()),
            ["as text/csv", "as text/html"]
        );
        assert_eq!(["X: 1", "If-None-Match: \"v1\""].map(|header| get("/page", header).status()), [200, 304]);
        assert_eq!(wire::gunzip(&get("/packed", "Authorization: Bearer null").body()), "first\nsecond\n");
        assert_eq!(get("/binary", "X: 1").body(), b"\0\xff\x01");
        assert_eq!(get("/range", "Range: bytes=0-3").text(), "0123");
        assert_eq!(get("/tags?tag=b&tag=a", "X: 1").text(), "got /tags");
        if mode == "new" {
            assert_eq!(get("/added", "X: 1").text(), "reply 1");
        }
        stage.close().passed();
    }
    assert_eq!((cassette(&project).matches("\"method\"").count(), server.seen().len()), (9, 1));
}

#[test]
fn writes_replay_and_are_held_to_what_was_recorded() {
    let (project, server) = (project(include_str!("released/writes.json")), Server::counting());
    let stage = open(&project, &server, "none");
    let part =
        |name: &str, value: &str| format!("--b\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n");
    let upload = format!("{}{}--b--\r\n", part("name", "Widget"), part("nonce", "5"));
    for (request, header, body, reply) in [
        ("POST /login", JSON, LOGIN, r#"{"access_token":"REDACTED"}"#),
        ("GET /sessions/REDACTED", "X: 1", "", "got /sessions/REDACTED"),
        ("POST /whoami", "Content-Type: text/plain", "a-dummy", "you sent a-dummy"),
        ("POST /upload", "Content-Type: multipart/form-data; boundary=b", &upload, "got /upload"),
        (
            "POST /git-upload-pack",
            "Content-Type: application/x-git-upload-pack-request",
            "0014command=ls-refs\n001aagent=git/2.50.1-Linux0000",
            "got /git-upload-pack",
        ),
    ] {
        assert_eq!(send(&stage, &server, request, &[header], body).text(), reply);
    }
    stage.close().passed();

    for (request, header, body, message) in [
        ("POST /login", JSON, LOGIN, "did not send"),
        ("POST /login", JSON, &LOGIN.replace("dummy", "undefined"), "not recorded"),
        ("POST /login", JSON, &LOGIN.replace("ann", "bob"), "not recorded"),
        ("POST /login", "Content-Type: text/plain", LOGIN, "not recorded"),
        ("GET /sessions/another", "X: 1", "", "not recorded"),
    ] {
        let stage = open(&project, &server, "none");
        send(&stage, &server, request, &[header], body);
        stage.close().failed(message);
    }
    assert!(server.seen().is_empty());
}
