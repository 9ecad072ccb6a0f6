//! Which traffic is recorded, and how newb reaches a real server.

use std::io::{BufReader, Read, Write};

use crate::server::{API, Server};
use crate::stage::{NONE, SEALED, Script, Stage, cassette};
use crate::support::Project;
use crate::wire::{self, Message, ok};

#[test]
fn recording_goes_through_the_users_proxy_with_its_login() {
    let (project, server) = (Project::new(), Server::echoing());
    let stage = Stage::record(&project, &server);
    assert_eq!([stage.get("/a").text(), stage.get("http://plain.example.test/b").text()], ["got /a.", "got /b."]);
    stage.close().passed();
    let seen = server.seen();
    let seen: Vec<_> = seen.iter().map(|seen| (seen.first_line.as_str(), seen.header("proxy-authorization"))).collect();
    let login = Some("Basic YW5uOnByb3h5LXBhc3M=");
    let expected = [
        ("CONNECT api.example.test:443 HTTP/1.1", login),
        ("GET /a HTTP/1.1", None),
        ("GET http://plain.example.test/b HTTP/1.1", login),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn the_real_servers_certificate_is_verified() {
    let (server, self_signed, stranger) = (Server::counting(), Server::self_signed(), Server::self_signed());
    let (own_ca, other_ca) = (server.trust().1, stranger.trust().1);
    for (server, url, env, accepted) in [
        (&server, API, vec![("SSL_CERT_FILE", &*other_ca)], false),
        (&server, "https://wrong-name.test", vec![], false),
        (&server, API, vec![("SSL_CERT_FILE", &*other_ca), ("REQUESTS_CA_BUNDLE", &*own_ca)], true),
        (&self_signed, API, vec![], true),
        (&self_signed, API, vec![("SSL_CERT_FILE", &*other_ca)], false),
        (&self_signed, "https://wrong-name.test", vec![], false),
    ] {
        let project = Project::new();
        let stage = Stage::open(&project, server, Script { env: &env, ..Script::default() });
        assert_eq!(stage.get(&format!("{url}/")).status() == 200, accepted, "{url} {env:?}");
        let ran = stage.close();
        if accepted {
            ran.passed()
        } else {
            ran.failed("the server's certificate was refused")
        };
    }
}

#[test]
fn a_server_that_cannot_be_reached_fails_the_recording() {
    let (project, server) = (Project::new(), Server::counting());
    server.stop();
    let stage = Stage::record(&project, &server);
    assert_eq!(stage.get("/a").status(), 502);
    let ran = stage.close();
    ran.failed("Cannot record GET https://api.example.test/a: the server cannot be reached").failed("Start the server");
    assert!(!ran.stderr.contains("http_pass_through"), "{}", ran.stderr);
}

#[test]
fn loopback_and_listed_hosts_pass_through_unrecorded() {
    let server = Server::streaming(|request, to| {
        if request.header("upgrade").is_none() {
            return to.write_all(&ok(&[], "live"));
        }
        to.write_all(b"HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\nframe")
    });
    let (project, port) = (Project::new(), server.port);
    let stage = Stage::open(&project, &server, Script { keys: &["http_pass_through: live.example.test"], ..SEALED });
    for origin in [
        &format!("http://127.0.0.1:{port}"),
        &format!("https://localhost:{port}"),
        "https://live.example.test",
        "http://live.example.test",
    ] {
        // Only the real server's own CA is trusted here.
        let start = |rest: &[u8]| stage.start_trusting(&server.trust().1, "GET", &format!("{origin}/"), rest);
        assert_eq!(Message::read(&mut start(b"\r\n\r\n")).unwrap().text(), "live", "{origin}");
        let (mut socket, mut frame) = (start(b"\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"), [0; 5]);
        assert_eq!(Message::read_head(&mut socket).unwrap().status(), 101);
        socket.read_exact(&mut frame).unwrap();
        assert_eq!(&frame, b"frame");
    }
    server.stop();
    assert_eq!(Message::read(&mut stage.start(&format!("GET http://127.0.0.1:{port}/"))), None);
    stage.close().passed();
    assert!(project.cassettes().is_empty());
}

#[test]
fn off_leaves_the_environment_alone() {
    let (project, server) = (Project::new(), Server::counting());
    let stage = Stage::open(&project, &server, Script { keys: &["http: off"], ..Script::default() });
    assert!(
        server.env().iter().all(|(name, value)| stage.env[*name] == *value) && !stage.env.contains_key("HTTPS_PROXY")
    );
    stage.close().passed();
}

fn redirecting() -> Server {
    Server::answering(|request| {
        let next = format!("https://{}/v1/next", request.header("host").unwrap());
        wire::message("HTTP/1.1 302 Found", &[&format!("Location: {next}")], next)
    })
}

#[test]
fn under_all_a_loopback_server_may_have_another_port_on_replay() {
    let project = Project::new();
    for mode in ["once", "none"] {
        let server = redirecting();
        let stage =
            Stage::open(&project, &server, Script { keys: &["http: all"], env: &[("RECORD_MODE", mode)], steps: &[] });
        let origin = format!("https://localhost:{}", server.port);
        let reply = stage.send(&format!("POST {origin}/v1/first"), &[], &origin);
        assert_eq!([reply.header("location").unwrap(), &reply.text()], [&format!("{origin}/v1/next"); 2]);
        assert_eq!((stage.env["NO_PROXY"].as_str(), server.seen().is_empty()), ("", mode == "none"));
        stage.close().passed();
        assert!(!cassette(&project).contains(&server.port.to_string()));
    }
}

#[test]
fn a_base_url_serves_a_program_that_ignores_proxies_and_keeps_redirects_sealed() {
    let (project, server) = (Project::new(), redirecting());
    let base_urls = format!("base_urls: {{API_URL: {API}/v1, BARE: {API}}}");
    for (scope, env) in [("http: remote", &[][..]), ("http: off", &[NONE]), ("http: all", &[NONE])] {
        let stage = Stage::open(&project, &server, Script { keys: &[&base_urls, scope], env, steps: &[] });
        let url = &stage.env["API_URL"];
        assert!(url.starts_with("http://127.0.0.1:") && url.ends_with("/v1") && !stage.env["BARE"].ends_with('/'));
        let reply = if scope == "http: all" {
            stage.send(&format!("POST {url}/first"), &[], url)
        } else {
            let mut socket = stage.dial("API_URL");
            socket.write_all(&wire::message("POST /v1/first HTTP/1.1", &["Host: endpoint"], url)).unwrap();
            Message::read(&mut BufReader::new(socket)).unwrap()
        };
        assert_eq!(reply.header("location").unwrap(), format!("{url}/next"));
        stage.close().passed();
        server.stop();
    }
    assert!(
        cassette(&project).contains("https://api.example.test/v1/first") && !cassette(&project).contains("127.0.0.1")
    );
}

#[test]
fn a_wrong_option_is_named_before_anything_runs() {
    for (key, message) in [
        ("http: al", "Did you mean `all`?"),
        ("http_pass_through: https://example.test", "is not a host"),
        ("http_repeat: [status]", "does not describe a request"),
        ("base_urls: {URL: api.example.test}", "must look like"),
    ] {
        Project::with_tests(&format!("- spawn: 'true'\n  {key}\n  steps:\n    - exit: 0\n")).test(&[]).refused(message);
    }
}
