//! Checks on the requests that were made, from YAML and from Rust.

use std::io::{BufReader, Write};
use std::net::TcpStream;

use newb::{Flow, Http, RequestCheck};

use crate::server::Server;
use crate::stage::{Script, Stage};
use crate::support::Project;
use crate::wire::{self, Message};

fn run_with(steps: &[&str]) -> crate::support::Ran {
    let (project, server) = (Project::new(), Server::counting());
    let stage =
        Stage::open(&project, &server, Script { keys: &["secrets: TOKEN"], steps, env: &[("TOKEN", "hush-1234")] });
    stage.get("/items?page=1&q=a+b");
    stage.get("/items?page=2");
    let headers = ["Authorization: Bearer hush-1234", "Content-Type: application/x-www-form-urlencoded"];
    stage.send("POST /items/new%20one", &headers, "name=Big+Widget");
    stage.close()
}

#[test]
fn checks_that_hold() {
    run_with(&[
        "requested: /items",
        "requested: get /items?q=a b",
        "requested: POST https://api.example.test/items/new one",
        "{requested: GET /items, times: 2}",
        "{requested: 'https://*.example.test/*', times: 3}",
        "{requested: 'https://api.example.test*', times: 3}",
        "{requested: '*/items?page=*', times: 2}",
        "{requested: 'DELETE *', times: 0}",
        "{requested: 'POST /items/*', body_contains: [Big Widget], headers: {authorization: 'Bearer ${TOKEN}'}}",
    ])
    .passed();
}

#[test]
fn checks_that_fail_say_what_was_sent() {
    for (step, message) in [
        ("requested: GET /item", "GET https://api.example.test/items?page=2"),
        ("requested: PUT /items", "No request matches."),
        ("requested: /items?page=3", "No request matches."),
        ("requested: https://example.test/items", "No request matches."),
        ("{requested: GET /items, times: 1}", "2 requests match, not 1."),
        ("{requested: GET /items, times: 3}", "2 requests match, not 3."),
        ("{requested: 'POST *', times: 0}", "1 request matches, not 0."),
        ("{requested: 'POST *', body_contains: Gadget}", "which does not have \"Gadget\" in its body"),
        ("{requested: 'POST *', headers: {Authorization: Bearer x}}", "has another value in the header Authorization"),
    ] {
        run_with(&[step]).failed(message);
    }
}

#[test]
fn a_check_that_could_never_match_is_refused() {
    for (check, message) in [
        ("DELTE /items", "Did you mean `DELETE`?"),
        ("items", "Write a path"),
        ("http://localhost/*", "does not see"),
        ("DELETE", "Write a path"),
    ] {
        let error = Flow::spawn("true").try_requested(RequestCheck::new(check).times(0)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    let error =
        Flow::builder().http(Http::Off).spawn("true").try_requested(RequestCheck::new("*").times(0)).unwrap_err();
    assert!(error.to_string().contains("`http` is off"), "{error}");
}

/// A plain test has no cassette, so what its request meets depends on the caller's `RECORD_MODE`.
/// The body therefore runs in a process of its own, in a project of its own.
fn in_own_process(name: &str, mode: &str, project: &Project, body: impl FnOnce()) -> Option<crate::support::Ran> {
    if std::env::var_os("IN_OWN_PROCESS").is_some() {
        body();
        return None;
    }
    let mut command = project.command(std::env::current_exe().unwrap());
    command.args(["--exact", name]).env("IN_OWN_PROCESS", "1").env("RECORD_MODE", mode);
    command.env("NEWB_CASSETTE_DIR", project.path().join(".cassettes"));
    let ran = crate::support::Ran::from(command.output().unwrap());
    assert!(ran.stdout.contains("running 1 test"), "{ran:?}");
    Some(ran)
}

fn waiting(builder: newb::Builder, server: &Server) -> (Flow, String) {
    let url = format!("http://127.0.0.1:{}", server.port);
    let mut flow = builder.base_urls([("URL", url)]).spawn("echo \"${URL#http://} ready\"; read _");
    let address = flow.see("ready").screen().split(' ').next().unwrap().to_owned();
    (flow, address)
}

fn post(address: &str, path: &str) -> Message {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.write_all(&wire::message(&format!("POST {path} HTTP/1.1"), &["X-Name: Ann"], "hello")).unwrap();
    Message::read(&mut BufReader::new(socket)).unwrap()
}

#[test]
fn rust_reads_the_requests_and_a_named_cassette_is_saved_by_finish() {
    let project = Project::new();
    for mode in ["once", "none"] {
        let ran = in_own_process(
            "checks::rust_reads_the_requests_and_a_named_cassette_is_saved_by_finish",
            mode,
            &project,
            || {
                let (mut flow, address) = waiting(Flow::builder().cassette("greeting"), &Server::counting());
                assert_eq!(post(&address, "/greet?token=hush").text(), "reply 1");
                flow.requested("POST /greet")
                    .requested(RequestCheck::new("http://127.0.0.1/greet").header("x-name", "A*").times(1));
                let [request] = &flow.requests()[..] else { panic!("wanted one request") };
                assert_eq!(
                    (request.method(), request.header("X-NAME"), request.status()),
                    ("POST", Some("Ann"), Some(200))
                );
                assert!(request.body() == b"hello" && request.url().ends_with("/greet?token=hush"));
                assert_eq!(format!("{request:?}"), "POST http://127.0.0.1:${PORT}/greet?token=REDACTED");
                flow.finish();
            },
        );
        let Some(ran) = ran else { return };
        ran.passed();
        assert_eq!(project.cassettes().len(), 1);
    }
}

#[test]
fn a_miss_fails_a_plain_test_with_no_step_after_it() {
    let ran =
        in_own_process("checks::a_miss_fails_a_plain_test_with_no_step_after_it", "none", &Project::new(), || {
            let (_flow, address) = waiting(Flow::builder(), &Server::counting());
            TcpStream::connect(address).unwrap().write_all(b"GET /late HTTP/1.1\r\n\r\n").unwrap();
        });
    let Some(ran) = ran else { return };
    assert!(ran.status != Some(0) && ran.stdout.contains("/late") && ran.stdout.contains("A plain #[test]"), "{ran:?}");
}

#[test]
fn a_plain_test_that_is_never_finished_is_still_held_to_its_cassette() {
    let (project, name) = (Project::new(), "checks::a_plain_test_that_is_never_finished_is_still_held_to_its_cassette");
    let run = |mode| {
        in_own_process(name, mode, &project, || {
            let server = Server::counting();
            let (mut flow, address) = waiting(Flow::builder().cassette("writes"), &server);
            post(&address, "/first");
            if std::env::var("RECORD_MODE").unwrap() == "once" {
                post(&address, "/second");
                flow.finish();
            }
        })
    };
    let Some(recorded) = run("once") else { return };
    recorded.passed();
    let ran = run("none").unwrap();
    assert!(ran.status != Some(0) && ran.stdout.contains("did not send") && ran.stdout.contains("/second"), "{ran:?}");
}

#[newb::newb_test]
fn the_flows_of_one_test_share_a_cassette_and_keep_their_own_requests() {
    let project = Project::new();
    let name = "checks::the_flows_of_one_test_share_a_cassette_and_keep_their_own_requests";
    for mode in ["once", "none"] {
        let ran = in_own_process(name, mode, &project, || {
            let server = Server::counting();
            for expected in ["reply 1", "reply 2"] {
                let (mut flow, address) = waiting(Flow::builder(), &server);
                assert_eq!(post(&address, "/same").text(), expected);
                flow.requested(RequestCheck::new("*").times(1));
            }
        });
        let Some(ran) = ran else { return };
        ran.passed();
        assert_eq!(project.cassettes().len(), 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_ended_flow_leaves_no_descriptor_or_thread() {
    let ran = in_own_process("checks::an_ended_flow_leaves_no_descriptor_or_thread", "once", &Project::new(), || {
        let server = Server::counting();
        let round = || {
            let (flow, address) = waiting(Flow::builder().env("CURL_CA_BUNDLE", server.trust().1), &server);
            assert_eq!(post(&address, "/a").status(), 200);
            drop(flow);
        };
        let count = || ["/proc/self/fd", "/proc/self/task"].map(|folder| std::fs::read_dir(folder).unwrap().count());
        round();
        let before = count();
        (0..20).for_each(|_| round());
        // The server's thread for the last request may still be on its way out.
        assert!(count()[0] <= before[0] + 2 && count()[1] <= before[1] + 1, "{before:?}, then {:?}", count());
    });
    let Some(ran) = ran else { return };
    ran.passed();
}
