//! The record modes, and everything that must fail a test although the program exits with 0.

use std::io::{Read, Write};

use crate::server::{API, Server};
use crate::stage::{NONE, SEALED, Script, Stage, cassette};
use crate::support::Project;
use crate::wire::Message;

fn recorded(server: &Server, paths: &[&str]) -> Project {
    crate::stage::recorded(server, &[], |stage| paths.iter().for_each(|path| drop(stage.get(path))))
}

fn in_mode<'a>(project: &'a Project, server: &Server, mode: &str) -> Stage<'a> {
    Stage::open(project, server, Script { env: &[("RECORD_MODE", mode)], ..Script::default() })
}

#[test]
fn a_swallowed_miss_fails_the_test_and_shows_the_nearest_request() {
    let server = Server::counting();
    let project = recorded(&server, &["/users?page=1", "/items?page=1&sort=name"]);
    let (before, seen) = (cassette(&project), server.seen().len());
    for mode in ["none", "once"] {
        let stage = in_mode(&project, &server, mode);
        assert_eq!(stage.get("/items?page=2&sort=name").status(), 502);
        let ran = stage.close();
        ran.failed("The nearest recorded request is GET https://api.example.test/items").failed("RECORD_MODE=new");
        ran.failed(r#"-query "page" = "1""#).failed(r#"+query "page" = "2""#);
    }
    assert_eq!((cassette(&project), server.seen().len()), (before, seen));
}

#[test]
fn a_request_that_the_program_never_waits_for_is_still_a_miss() {
    let (project, server) = (Project::new(), Server::counting());
    for request in ["POST /late", "POST http://plain.example.test/late"] {
        let stage = Stage::open(&project, &server, SEALED);
        drop(stage.start_raw(request, b"\r\nContent-Length: 2\r\n\r\nhi"));
        stage.close().failed("/late").failed("there is no cassette");
    }
    assert!(server.seen().is_empty());
}

#[test]
fn a_miss_ends_the_wait_that_is_under_way() {
    let (project, server) = (Project::new(), Server::counting());
    let stage = Stage::open(&project, &server, SEALED);
    assert_eq!(stage.get("/a").status(), 502);
    // The program is not told to exit, so the step would last for its whole time-out of 120 s.
    let started = std::time::Instant::now();
    crate::support::Ran::from(stage.newb.wait_with_output().unwrap()).failed("Nothing is recorded");
    assert!(started.elapsed().as_secs() < 100);
}

#[test]
fn one_request_more_than_was_recorded_is_a_miss() {
    let server = Server::counting();
    let project = recorded(&server, &["/job"]);
    let stage = Stage::replay(&project, &server);
    assert_eq!([stage.get("/job").status(), stage.get("/job").status()], [200, 502]);
    stage.close().failed("It was recorded once");
}

#[test]
fn new_records_only_what_is_missing_and_all_records_everything() {
    let server = Server::counting();
    let project = recorded(&server, &["/kept", "/unused"]);
    let stage = in_mode(&project, &server, "new");
    assert_eq!([stage.get("/kept").text(), stage.get("/added").text()], ["reply 1", "reply 3"]);
    let said = &stage.close().passed().stderr.clone();
    assert!(said.contains(&format!("+ GET {API}/added")) && cassette(&project).contains("/unused"), "{said}");

    let stage = in_mode(&project, &server, "all");
    assert_eq!(stage.get("/kept").text(), "reply 4");
    stage.close().passed();
    assert!(cassette(&project).contains("reply 4") && !cassette(&project).contains("added"));

    in_mode(&project, &server, "all").close().passed();
    assert!(project.cassettes().is_empty());
}

#[test]
fn a_failed_test_and_a_test_with_no_request_write_nothing() {
    let (project, server) = (Project::new(), Server::counting());
    Stage::record(&project, &server).close().passed();
    let stage = Stage::open(&project, &server, Script { steps: &["see: never shown"], ..Script::default() });
    assert_eq!(stage.get("/a").status(), 200);
    stage.close().failed("never shown");
    assert_eq!(std::fs::read_dir(project.path().join(".cassettes")).unwrap().count(), 0);
}

#[test]
fn a_test_that_is_set_up_for_requests_and_sees_none_says_so() {
    let server = Server::counting();
    let has_notice = |project: &Project, keys: &[&str], steps: &[&str]| {
        let ran = Stage::open(project, &server, Script { keys, steps, env: &[] }).close();
        ran.passed().stderr.contains("newb saw no HTTP request")
    };
    assert!(has_notice(&Project::new(), &["http: all"], &[]));
    assert!(has_notice(&Project::new(), &["base_urls: {API: 'https://api.example.test'}"], &[]));
    assert!(!has_notice(&Project::new(), &[], &[]));
    assert!(!has_notice(&Project::new(), &["http: all"], &["{requested: '*', times: 0}"]));
}

#[test]
fn what_cannot_be_recorded_is_refused_and_not_forwarded() {
    let server = Server::counting();
    let finish = |mut stream: std::net::TcpStream, says: &[u8]| {
        stream.write_all(says).unwrap();
        let _ = stream.read_to_end(&mut Vec::new());
    };
    type Part<'a> = &'a dyn Fn(&Stage);
    let cases: [(&str, Part); 4] = [
        ("it opens a WebSocket", &|stage| {
            drop(stage.send("GET /ws", &["Connection: Upgrade", "Upgrade: websocket"], ""))
        }),
        ("git.example.test:22: it is not HTTP", &|stage| finish(stage.tunnel("git.example.test:22"), b"SSH-2.0-x\r\n")),
        ("waited for the server to speak", &|stage| finish(stage.tunnel("mail.example.test:25"), b"")),
        ("the program refused newb's certificate", &|stage| {
            Message::read(&mut stage.start_trusting(&server.trust().1, "GET", &format!("{API}/"), b"\r\n\r\n"));
        }),
    ];
    for (message, part) in cases {
        let project = Project::new();
        let stage = Stage::record(&project, &server);
        part(&stage);
        stage.close().failed(message).failed("http_pass_through");
    }
    assert!(server.seen().is_empty());
}

#[test]
fn a_cassette_is_read_as_editors_save_it_and_damage_is_named() {
    let server = Server::counting();
    let project = recorded(&server, &["/a"]);
    let (file, clean) = (project.cassettes().remove(0), cassette(&project));
    std::fs::write(&file, format!("\u{feff}{}", clean.replace('\n', "\r\n"))).unwrap();
    let stage = Stage::replay(&project, &server);
    assert_eq!(stage.get("/a").text(), "reply 1");
    stage.close().passed();

    for (damaged, message) in [
        (clean[..clean.len() / 2].to_owned(), "is corrupt"),
        (clean.replace("200", "20"), "from line 4, in exchange 1 (https://api.example.test/a), 20 is not the status"),
        (
            clean.replace("200", "\"OK\""),
            "expected a whole number in range at line 10 column 22, near `\"status\": \"OK\",`",
        ),
        (clean.replace("\"body\"", "\"bodi\""), "unknown field `bodi`"),
        (clean.replace("\"version\": 2,", ""), "missing field `version`"),
        ("[".repeat(100_000), "is corrupt"),
        (clean.replace("\"version\": 2", "\"version\": 3"), "newer newb"),
    ] {
        std::fs::write(&file, &damaged).unwrap();
        project.test(&[("RECORD_MODE", "all".into())]).failed(message);
        assert_eq!(cassette(&project), damaged);
    }
}

#[test]
fn the_users_no_proxy_does_not_unseal_a_replay() {
    let (project, server) = (Project::new(), Server::counting());
    let env = [NONE, ("NO_PROXY", "*"), ("no_proxy", ".example.test")];
    let stage =
        Stage::open(&project, &server, Script { keys: &["env: {no_proxy: '*'}"], env: &env, ..Script::default() });
    assert_eq!([&stage.env["NO_PROXY"], &stage.env["no_proxy"]], ["localhost,127.0.0.1,::1,0.0.0.0,127.0.0.0/8"; 2]);
    stage.close().passed();
}

#[test]
fn no_key_is_on_disk_and_nothing_is_left_even_after_a_kill() {
    for terminal in ["native", "portable"] {
        let (project, server) = (Project::new(), Server::counting());
        let mut stage =
            Stage::open(&project, &server, Script { env: &[("NEWB_TERMINAL", terminal)], ..Script::default() });
        let bundle = std::path::PathBuf::from(&stage.env["SSL_CERT_FILE"]);
        assert_eq!(stage.get("/a").status(), 200);
        let pem = std::fs::read_to_string(&bundle).unwrap();
        assert!(pem.matches("BEGIN").count() == 2 && !pem.contains("PRIVATE"), "{pem}");
        stage.newb.kill().unwrap();
        stage.close();
        let is_clean = || !bundle.exists() && std::fs::read_dir(project.temp_dir()).unwrap().count() == 0;
        let waits =
            (0..1000).take_while(|_| !is_clean()).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
        assert!(waits.count() < 1000 && project.cassettes().is_empty());
    }
}
