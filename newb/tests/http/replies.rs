//! A replayed reply means what the live one did.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};

use crate::server::Server;
use crate::stage::{Stage, cassette, record_and_replay, recorded};
use crate::support::Project;
use crate::wire::{self, Message, chunk, gzip, ok};

const EVENTS: &[u8] = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";

#[test]
fn binary_bodies_return_byte_for_byte_even_when_compressed() {
    let mut random = fastrand::Rng::with_seed(1);
    let bytes: Vec<u8> = (0..100_000).map(|_| random.u8(..)).collect();
    let cases = [
        ("/raw", "X-Kind: raw", bytes.clone()),
        ("/coded", "Content-Encoding: gzip", gzip(&bytes)),
        ("/text.gz", "Content-Type: application/gzip", gzip("plain text\n")),
        ("/text", "X-Kind: text", "\u{feff}é\r\nlone\rend ${HOME} token=abcdefghi".into()),
    ];
    let served = cases.clone();
    let server = Server::answering(move |request| {
        let (_, header, body) = served.iter().find(|(path, ..)| *path == request.path()).unwrap();
        ok(&[header], body)
    });
    record_and_replay(&server, |stage| {
        for (path, _, body) in &cases {
            assert!(stage.send(&format!("PUT {path}"), &[], &bytes).body() == *body, "{path}");
        }
    });
    assert_eq!(server.seen().iter().filter(|seen| seen.body() == bytes).count(), cases.len());
}

#[test]
fn compressed_text_is_readable_in_the_cassette_and_compressed_again_on_replay() {
    let server = Server::answering(|_| ok(&["Content-Encoding: gzip"], gzip("first line\nsecond line\n")));
    let cassette = record_and_replay(&server, |stage| {
        let reply = stage.get("/page");
        assert_eq!(reply.header("content-encoding"), Some("gzip"));
        assert_eq!(wire::gunzip(&reply.body()), "first line\nsecond line\n");
    });
    assert!(cassette.lines().any(|line| line.trim() == r#""second line\n""#), "{cassette}");
}

#[test]
fn a_compressed_or_partial_body_keeps_its_bytes_until_the_cassette_is_edited() {
    let text: String = (0..2000).map(|n| format!("line {n}\n")).collect();
    let mut packed = gzip(&text);
    // The time in its header, which no new compression would give.
    packed[4] = 7;
    let parts = [("/whole", 0..packed.len()), ("/first", 0..900), ("/rest", 900..packed.len())];
    let (served, ranges) = (packed.clone(), parts.clone());
    let server = Server::answering(move |request| {
        let (path, range) = ranges.iter().find(|(path, _)| *path == request.path()).unwrap();
        let status = if *path == "/whole" { "HTTP/1.1 200 OK" } else { "HTTP/1.1 206 Partial Content" };
        wire::message(status, &["Content-Encoding: gzip"], &served[range.clone()])
    });
    let fetch = |stage: &Stage| {
        for (path, range) in parts.clone() {
            let reply = stage.get(path);
            assert!(reply.whole && reply.body() == packed[range], "{path}");
        }
    };
    let project = recorded(&server, &[], fetch);
    let stage = Stage::replay(&project, &server);
    fetch(&stage);
    stage.close().passed();

    std::fs::write(&project.cassettes()[0], cassette(&project).replace("line 1999", "edited")).unwrap();
    let stage = Stage::replay(&project, &server);
    assert!(wire::gunzip(&stage.get("/whole").body()).ends_with("edited\n"));
    stage.close().passed();
}

#[test]
fn a_reply_is_dated_now_and_expires_as_long_after_as_it_did() {
    let server = Server::answering(|request| {
        let expires = if request.path() == "/hour" { "Mon, 01 Jan 2024 01:00:00 GMT" } else { "0" };
        ok(&["Date: Mon, 01 Jan 2024 00:00:00 GMT", &format!("Expires: {expires}")], "")
    });
    let project = recorded(&server, &[], |stage| drop(["/hour", "/stale"].map(|path| stage.get(path))));
    assert!(!cassette(&project).contains("2024"));
    let (before, stage) = (std::time::SystemTime::now(), Stage::replay(&project, &server));
    let reply = stage.get("/hour");
    let [date, expires] =
        ["date", "expires"].map(|name| httpdate::parse_http_date(reply.header(name).unwrap()).unwrap());
    assert!(before.duration_since(date).unwrap_or_default().as_secs() == 0 && reply.all("date").len() == 1);
    assert_eq!(expires.duration_since(date).unwrap().as_secs(), 3600);
    assert_eq!(stage.get("/stale").header("expires"), Some("0"));
    stage.close().passed();
}

#[test]
fn statuses_redirects_and_repeated_headers_are_kept() {
    let server = Server::answering(|request| match request.path() {
        "/old" => wire::message("HTTP/1.1 302 Gone Fishing", &["Location: /new", "Link: <a>", "Link: <b>"], ""),
        "/head" => {
            b"HTTP/1.1 200 OK\r\nContent-Length: 99000000\r\nContent-Encoding: gzip\r\nX-Name: caf\xe9\r\n\r\n".into()
        }
        "/until-close" => b"HTTP/1.0 500 Internal Server Error\r\n\r\noops".into(),
        _ => b"HTTP/1.1 204 No Content\r\n\r\n".into(),
    });
    record_and_replay(&server, |stage| {
        let moved = stage.get("/old");
        assert_eq!(moved.first_line, "HTTP/1.1 302 Gone Fishing");
        assert_eq!((moved.header("location"), moved.all("link")), (Some("/new"), vec!["<a>", "<b>"]));
        let head = Message::read_head(&mut stage.start("HEAD /head")).unwrap();
        assert_eq!((head.header("content-length"), head.header("x-name")), (Some("99000000"), Some("café")));
        let error = stage.get("http://plain.example.test/until-close");
        assert_eq!((error.status(), error.text(), error.whole), (500, "oops".to_owned(), true));
        assert_eq!(stage.get("/nothing").status(), 204);
    });
}

#[test]
fn events_arrive_as_they_are_sent_and_replay_as_chunks() {
    let (seen_first, may_go_on) = mpsc::channel();
    let may_go_on = Mutex::new(may_go_on);
    let server = Server::streaming(move |_, to| {
        to.write_all(&[EVENTS, &chunk("data: one\n\n")].concat())?;
        to.flush()?;
        may_go_on.lock().unwrap().recv().unwrap();
        to.write_all(&[chunk("event: e\ndata: two\n\n"), chunk("")].concat())
    });
    record_and_replay(&server, |stage| {
        let mut stream = stage.start("GET /events");
        Message::read_head(&mut stream).unwrap();
        assert_eq!(wire::read_chunk(&mut stream).unwrap(), b"data: one\n\n");
        let _ = seen_first.send(());
        assert_eq!(wire::read_chunk(&mut stream).unwrap(), b"event: e\ndata: two\n\n");
        assert_eq!(wire::read_chunk(&mut stream).unwrap(), b"");
    });
}

#[test]
fn a_reply_that_never_ends_never_comes_or_breaks_does_so_again() {
    let (arrived, arrival) = mpsc::channel();
    let server = Server::streaming(move |request, to| {
        if request.path() == "/silent" {
            arrived.send(()).unwrap();
        } else {
            to.write_all(&[EVENTS, &chunk("data: one\n\n")].concat())?;
            to.flush()?;
        }
        if request.path() == "/broken" { Ok(()) } else { to.read(&mut [0]).map(drop) }
    });
    let project = Project::new();
    for (open, is_live) in [(Stage::record as fn(_, _) -> _, true), (Stage::replay, false)] {
        let stage = open(&project, &server);
        let (mut endless, mut silent) = (stage.start("GET /endless"), stage.start("GET /silent"));
        Message::read_head(&mut endless).unwrap();
        assert_eq!(wire::read_chunk(&mut endless).unwrap(), b"data: one\n\n");
        let broken = stage.get("/broken");
        assert_eq!((broken.text().as_str(), broken.whole), ("data: one\n\n", false));
        if is_live {
            arrival.recv().unwrap();
        }
        stage.close().passed();
        assert_eq!((wire::read_chunk(&mut endless), Message::read(&mut silent)), (None, None));
    }
}

#[test]
fn recording_twice_gives_the_same_bytes() {
    let record = |date: &'static str, order: [&str; 2], boundary: &str| {
        let cookie = format!("Set-Cookie: id={boundary}; Expires={date}; Path=/");
        let server = Server::answering(move |_| ok(&[&format!("Date: {date}"), &cookie], "same"));
        let project = Project::new();
        let stage = Stage::record(&project, &server);
        for path in order {
            let headers =
                [&*format!("Content-Type: multipart/form-data; boundary={boundary}"), &format!("X-Id: {date}")];
            stage.send(&format!("POST {path}"), &headers, format!("--{boundary}\r\n\r\nx\r\n--{boundary}--\r\n"));
        }
        stage.close().passed();
        cassette(&project)
    };
    let first = record("Fri, 01 Jan 2100 00:00:00 GMT", ["/a", "/b"], "one");
    assert_eq!(first, record("Sat, 02 Jan 2100 00:00:00 GMT", ["/b", "/a"], "two"));
}

#[test]
fn a_body_past_the_limit_is_refused_in_bounded_memory() {
    let bomb = gzip(vec![b'a'; 1 << 20]).repeat(1000);
    let served = bomb.clone();
    let server = Server::streaming(move |request, to| match request.path() {
        "/declared" => to.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 9000000000\r\n\r\n"),
        "/bomb" => to.write_all(&ok(&["Content-Encoding: gzip"], &served)),
        _ => {
            to.write_all(EVENTS)?;
            let piece = chunk(vec![0; 1 << 20]);
            std::iter::repeat(&piece).try_for_each(|piece| to.write_all(piece))
        }
    });
    let url = |method: &str, path: &str| format!("{method} http://plain.example.test{path}");
    let endless_upload = |stage: &Stage| {
        let mut upload = stage.start_raw(&url("POST", "/up"), b"\r\nTransfer-Encoding: chunked\r\n\r\n");
        let piece = chunk(vec![0; 1 << 20]);
        while upload.get_mut().write_all(&piece).is_ok() {}
    };
    let parts: [&dyn Fn(&Stage); 6] = [
        &|stage| assert_eq!(stage.get("/declared").status(), 502),
        &|stage| assert!(!stage.send(&url("GET", "/endless"), &[], "").whole),
        &|stage| assert!(stage.get("/bomb").whole),
        &|stage| assert_eq!(stage.send("POST /up", &["Content-Encoding: gzip"], &bomb).status(), 502),
        &|stage| drop(Message::read(&mut stage.start_raw("POST /up", b"\r\nContent-Length: 9000000000\r\n\r\n"))),
        &endless_upload,
    ];
    for part in parts {
        let project = Project::new();
        let stage = Stage::record(&project, &server);
        // newb ends as soon as it has refused the body, so its peak is read while it runs.
        let (status, is_done) = (format!("/proc/{}/status", stage.newb.id()), AtomicBool::new(false));
        let peak = || {
            let status = std::fs::read_to_string(&status).ok()?;
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
            peak.trim().trim_end_matches(" kB").parse::<u64>().ok()
        };
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while let Some(peak) = peak().filter(|_| !is_done.load(Ordering::SeqCst)) {
                    assert!(peak < 150_000, "{peak} kB");
                    std::thread::sleep(std::time::Duration::from_millis(2));
                }
            });
            part(&stage);
            is_done.store(true, Ordering::SeqCst);
        });
        stage.close().failed("larger than the limit of 32 MiB");
        assert!(project.cassettes().is_empty());
    }
}
