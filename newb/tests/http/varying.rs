//! What is new on each run or machine does not fail a replay, and comes back as this run sent it.

use std::sync::Mutex;

use crate::server::Server;
use crate::stage::{Stage, cassette, recorded};
use crate::support::Project;
use crate::wire::ok;

const JSON: &str = "Content-Type: application/json";
const IDS: [&str; 2] = ["0b9c1f52-7d1e-4c55-9a31-5e2f6d8a7c10", "f3a47e08-22bc-41d9-8b6e-c91d0a5e3b77"];

fn echoing_all() -> Server {
    Server::answering(|request| ok(&[&format!("Location: {}", request.path())], request.body()))
}

#[test]
fn the_tests_folders_are_masked_in_requests_and_return_in_replies() {
    let server = echoing_all();
    let part = |stage: &Stage| {
        for folder in ["PWD", "HOME", "TMPDIR"].map(|name| &stage.env[name]) {
            let escaped: String = url::form_urlencoded::byte_serialize(folder.as_bytes()).collect();
            let (path, body) = (format!("/files{folder}/a?in={escaped}"), format!(r#"{{"file":"{folder}/a"}}"#));
            let reply = stage.send(&format!("POST {path}"), &[JSON], &body);
            assert_eq!((reply.header("location"), reply.text()), (Some(&*path), body));
        }
    };
    let (first, second) = (recorded(&server, &[], part), Project::new());
    let text = cassette(&first);
    assert!(text.contains("${WORK_FOLDER}/a") && !text.contains(std::env::temp_dir().to_str().unwrap()), "{text}");
    second.write(first.cassettes()[0].strip_prefix(first.path()).unwrap().to_str().unwrap(), text);
    let stage = Stage::replay(&second, &server);
    part(&stage);
    stage.close().passed();
}

#[test]
fn a_miss_offers_to_ignore_a_part_of_the_path_and_that_needs_no_new_recording() {
    let server = echoing_all();
    let put = |stage: &Stage, id: &str, rest: &str| stage.send(&format!("PUT /uploads/{id}{rest}"), &[], "");
    let project = recorded(&server, &[], |stage| drop([put(stage, IDS[0], ""), put(stage, IDS[0], "/done")]));
    let stage = Stage::replay(&project, &server);
    assert_eq!(put(&stage, IDS[1], "").status(), 502);
    stage.close().failed(r#"add `http_ignore: ["/uploads/*"]`"#);

    let keys = ["http_ignore: ['/uploads/*']"];
    let stage = Stage::replay_with(&project, &server, &keys);
    for rest in ["/done", ""] {
        assert_eq!(put(&stage, IDS[1], rest).header("location").unwrap(), format!("/uploads/{}{rest}", IDS[1]));
    }
    stage.close().passed();
    for (id, rest) in [(IDS[1], "/other"), ("", "/done")] {
        let stage = Stage::replay_with(&project, &server, &keys);
        assert_eq!(put(&stage, id, rest).status(), 502);
        stage.close().failed("not recorded");
    }
}

#[test]
fn an_ignored_id_is_echoed_and_may_be_used_again() {
    let last = Mutex::new(String::new());
    let server = Server::answering(move |request| match request.path() {
        "/items" => {
            *last.lock().unwrap() = request.text();
            ok(&[&format!("X-Request-Id: {}", request.header("x-request-id").unwrap())], "")
        }
        "/rpc" => ok(&[], request.text().replace("\"params\"", "\"result\"")),
        "/since" => ok(&[], r#"{"released": "2024-05-01"}"#),
        _ => ok(&[], format!("[{}]", last.lock().unwrap())),
    });
    let keys = ["http_ignore: [id, X-Request-Id, nonce, day]"];
    let part = |stage: &Stage, run: usize| {
        let (id, trace) = (IDS[run], format!("trace-{run}{run}{run}"));
        let body = format!(r#"{{"id":"{id}"}}"#);
        let reply = stage.send("POST /items", &[JSON, &format!("X-Request-Id: {trace}")], &body);
        assert_eq!(reply.header("x-request-id"), Some(&*trace));
        assert_eq!(stage.get(&format!("/items/{id}?nonce=never-echoed-{run}")).text(), format!("[{body}]"));
        // A short value is known only by its field.
        let batch = format!(r#"[{{"id":{},"params":{{"n":1}}}},{{"id":{},"params":1}}]"#, 1 + run * 9, 2 + run * 9);
        assert_eq!(stage.send("POST /rpc", &[JSON], &batch).text(), batch.replace("params", "result"));
        let day = format!(r#"{{"day":"2024-05-0{}"}}"#, run + 1);
        assert!(stage.send("POST /since", &[JSON], day).text().contains("2024-05-01"));
    };
    let project = recorded(&server, &keys, |stage| part(stage, 0));
    assert!(!cassette(&project).contains("never-echoed"));
    let stage = Stage::replay_with(&project, &server, &keys);
    part(&stage, 1);
    stage.close().passed();
}
