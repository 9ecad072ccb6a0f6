//! Which requests are the same, and in what order they get their replies.

use crate::server::Server;
use crate::stage::{Script, Stage, cassette, record_and_replay};
use crate::support::Project;
use crate::wire::gzip;

const JSON: &str = "Content-Type: application/json";
const FORM: &str = "Content-Type: application/x-www-form-urlencoded";

struct Sent(&'static str, String, Vec<u8>);

fn sent(request: &'static str, header: &str, body: impl AsRef<[u8]>) -> Sent {
    Sent(request, header.to_owned(), body.as_ref().to_vec())
}

fn get(request: &'static str) -> Sent {
    sent(request, "Accept: */*", "")
}

fn upload(request: &'static str, boundary: &str, nonce: &str, file: &[u8]) -> Sent {
    let part = |name: &str| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n");
    let (start, end) = (format!("{}{nonce}\r\n{}", part("nonce"), part("file")), format!("\r\n--{boundary}--\r\n"));
    sent(
        request,
        &format!("Content-Type: multipart/form-data; boundary=\"{boundary}\""),
        [start.as_bytes(), file, end.as_bytes()].concat(),
    )
}

/// Records the first of each pair, and says whether the second then gets the same reply.
fn replayed(pairs: &[(Sent, Sent)]) -> Vec<bool> {
    let (project, server) = (Project::new(), Server::counting());
    let script = Script { keys: &["http_ignore: [nonce, sent_at]"], ..Script::default() };
    let send = |stage: &Stage, Sent(request, header, body): &Sent| stage.send(request, &[header], body).text();
    let stage = Stage::open(&project, &server, script);
    let replies: Vec<String> = pairs.iter().map(|(first, _)| send(&stage, first)).collect();
    stage.close().passed();
    // Under `none`, the first miss would end the test.
    let stage = Stage::open(&project, &server, Script { env: &[("RECORD_MODE", "new")], ..script });
    let same = pairs.iter().zip(replies).map(|((_, second), reply)| send(&stage, second) == reply).collect();
    stage.close().passed();
    same
}

#[test]
fn order_spelling_boundaries_and_ignored_fields_do_not_matter() {
    let pairs = [
        (get("GET /a?x=1&y=a+b"), get("GET /a?y=a%20b&x=1")),
        (get("GET /b?x=1&nonce=1"), get("GET /b?nonce=2&x=1")),
        (get("GET /c?nonce=1"), get("GET https://API.example.test:443/c")),
        (
            sent("POST /d", JSON, r#"{"a":1,"b":{"c":"é","d":2}}"#),
            sent("POST /d", "Content-Type: Application/JSON; charset=UTF-8", r#" {"b": {"d":2, "c":"\u00e9"}, "a":1}"#),
        ),
        (
            sent("POST /e", JSON, r#"[{"sent_at":1700000000000000001,"a":1}]"#),
            sent("POST /e", JSON, r#"[{"a":1,"sent_at":{"s":2}}]"#),
        ),
        (sent("POST /f", FORM, "a=1&b=2&nonce=x"), sent("POST /f", FORM, "b=2&nonce=y&a=1")),
        (upload("POST /g", "one", "1", b"\xff\0\r\n"), upload("POST /g", "--another", "22", b"\xff\0\r\n")),
        (sent("POST /h", "Content-Encoding: gzip", gzip("text")), sent("POST /h", "User-Agent: new", "text")),
    ];
    assert_eq!(replayed(&pairs), [true; 8]);
}

#[test]
fn any_other_difference_is_a_miss() {
    let pairs = [
        (get("GET /a"), get("DELETE /a")),
        (get("GET /b"), get("GET /b/")),
        (get("GET /c"), get("GET https://other.example.test/c")),
        (get("GET /d"), get("GET http://api.example.test/d")),
        (get("GET /e"), get("GET https://api.example.test:8443/e")),
        (get("GET /f?x=1"), get("GET /f?x=1&x=1")),
        (get("GET /g?x=1%26y%3D2"), get("GET /g?x=1&y=2")),
        (get("GET /h?page_token=abcdefgh1&key=colour"), get("GET /h?page_token=abcdefgh2&key=colour")),
        (get("GET /i?key=colour"), get("GET /i?key=size")),
        (get("GET /j?token=abcdefgh"), get("GET /j?token=")),
        (sent("POST /k", JSON, "[1,2]"), sent("POST /k", JSON, "[2,1]")),
        (sent("POST /l", JSON, r#"{"max_tokens":1}"#), sent("POST /l", JSON, r#"{"max_tokens":"1"}"#)),
        (sent("POST /m", JSON, "[100000000000000000000001]"), sent("POST /m", JSON, "[100000000000000000000002]")),
        (upload("POST /n", "one", "1", b"\xff"), upload("POST /n", "one", "1", b"\xfe")),
        (sent("GET /o", "Range: bytes=0-9", ""), sent("GET /o", "Range: bytes=10-19", "")),
        (get("GET /p?sort=a&x=1&sort=b"), get("GET /p?sort=b&x=1&sort=a")),
        (sent("POST /q", FORM, "to=a&to=b"), sent("POST /q", FORM, "to=b&to=a")),
        (sent("POST /r", JSON, "{}"), sent("POST /r", FORM, "{}")),
        (sent("POST /s", JSON, "{}"), sent("POST /s", "X: 1", "{}")),
        (sent("POST /t", JSON, r#"{"password":"abc"}"#), sent("POST /t", JSON, r#"{"password":"undefined"}"#)),
        (sent("POST /u", FORM, "password=abc"), sent("POST /u", FORM, "password=None")),
    ];
    assert_eq!(replayed(&pairs), [false; 21]);
}

#[test]
fn polling_gets_the_replies_in_recorded_order() {
    record_and_replay(&Server::counting(), |stage| {
        let replies = ["/job", "/a", "/job", "/job"].map(|path| stage.get(path).text());
        assert_eq!(replies, ["reply 1", "reply 2", "reply 3", "reply 4"]);
    });
}

#[test]
fn concurrent_requests_are_all_recorded_and_match_in_any_order() {
    let (project, server) = (Project::new(), Server::echoing());
    let stage = Stage::record(&project, &server);
    let fetch = |stage: &Stage, n: usize| assert_eq!(stage.get(&format!("/{n}")).text(), format!("got /{n}."));
    std::thread::scope(|scope| {
        for n in 0..40 {
            let stage = &stage;
            scope.spawn(move || fetch(stage, n));
        }
    });
    stage.close().passed();
    assert_eq!(cassette(&project).matches("\"method\"").count(), 40);
    let stage = Stage::replay(&project, &server);
    (0..40).rev().for_each(|n| fetch(&stage, n));
    stage.close().passed();
}
