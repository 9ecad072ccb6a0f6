//! A replay fails a program that leaves out what it sent when recorded, and `new` loses nothing.

use crate::server::{API, Server};
use crate::stage::{Script, Stage, cassette, recorded};
use crate::support::Project;

fn send_all(stage: &Stage, requests: &[&str]) {
    for request in requests {
        let (request, body) = request.split_once(" with ").unwrap_or((request, ""));
        assert_eq!(stage.send(request, &[], body).status(), 200, "{request}");
    }
}

fn run(project: &Project, server: &Server, mode: &str, keys: &[&str], requests: &[&str]) -> crate::support::Ran {
    let stage = Stage::open(project, server, Script { keys, env: &[("RECORD_MODE", mode)], steps: &[] });
    send_all(&stage, requests);
    stage.close()
}

#[test]
fn a_write_or_all_requests_may_not_be_left_out_but_a_read_may() {
    let server = Server::counting();
    let project = recorded(&server, &[], |stage| send_all(stage, &["GET /a", "POST /a", "POST /a", "DELETE /b"]));
    let before = cassette(&project);
    for mode in ["none", "once", "new"] {
        let run = |requests| run(&project, &server, mode, &[], requests);
        run(&[]).failed("The program sent no HTTP request").failed("RECORD_MODE=all");
        run(&["GET /a", "POST /a", "DELETE /b"]).failed("did not send").failed(&format!("POST {API}/a"));
        run(&["POST /a", "POST /a"]).failed(&format!("DELETE {API}/b"));
        run(&["DELETE /b", "POST /a", "POST /a"]).passed();
    }
    assert_eq!(cassette(&project), before);
}

#[test]
fn new_keeps_a_read_that_was_not_needed_and_replaces_a_write_that_changed() {
    let server = Server::counting();
    let project = recorded(&server, &[], |stage| send_all(stage, &["GET /cached", "POST /a with 1", "PUT /v1"]));
    run(&project, &server, "new", &[], &["GET /added", "PUT /v1"]).failed(&format!("POST {API}/a"));
    let changed = ["POST /a with 2", "PUT /v2", "GET /added"];
    let said = run(&project, &server, "new", &[], &changed).passed().stderr.clone();
    assert!(said.contains(&format!("- PUT {API}/v1")) && !said.contains("/cached"), "{said}");
    run(&project, &server, "none", &[], &[&changed[..], &["GET /cached"]].concat()).passed();
}

#[test]
fn a_request_that_repeats_gets_its_last_reply_again_and_may_come_less_often() {
    let server = Server::counting();
    let project = recorded(&server, &[], |stage| send_all(stage, &["POST /jobs/7", "POST /jobs/7", "GET /other"]));
    let stage = Stage::replay(&project, &server);
    assert_eq!([(); 3].map(|()| stage.send("POST /jobs/7", &[], "").status()), [200, 200, 502]);
    stage.close().failed(r#"http_repeat: ["POST /jobs/7"]"#);

    let keys = ["http_repeat: POST /jobs/*"];
    let stage = Stage::replay_with(&project, &server, &keys);
    let replies = [(); 4].map(|()| stage.send("POST /jobs/7", &[], "").text());
    assert_eq!(replies, ["reply 1", "reply 2", "reply 2", "reply 2"]);
    assert_eq!([(); 2].map(|()| stage.get("/other").status()), [200, 502]);
    stage.close().failed("It was recorded once");

    run(&project, &server, "none", &keys, &["POST /jobs/7"]).passed();
    run(&project, &server, "none", &keys, &["GET /other"]).failed("did not send");
    run(&project, &server, "none", &["http_repeat: true"], &["POST /jobs/7", "GET /other", "GET /other"]).passed();
}
