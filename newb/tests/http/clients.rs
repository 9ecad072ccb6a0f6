//! Real programs record against an HTTPS server, and replay once it has stopped.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::server::{API, Server};
use crate::stage::cassette;
use crate::support::Project;
use crate::wire::{self, ok};

/// Redirects to a compressed greeting.
fn greeter() -> Server {
    Server::answering(|request| match (request.path(), request.header("accept-encoding")) {
        ("/start", _) => wire::message("HTTP/1.1 302 Found", &["Location: /hello", "Connection: close"], ""),
        (_, Some(codings)) if codings.contains("gzip") => {
            ok(&["Content-Encoding: gzip"], wire::gzip("hello from afar"))
        }
        _ => ok(&[], "hello from afar"),
    })
}

/// `keys` is a test with no steps. Its program gets the server's URL in `URL`, unless `keys` sees to that.
fn record_then_replay(server: &Server, mut keys: serde_json::Value, shows: &str) {
    keys["timeout"] = json!(60);
    keys["steps"] = json!([{"see": shows}, {"exit": 0}, {"requested": "GET *"}]);
    let project = Project::with_tests(&json!([keys]).to_string());
    let mut env = server.env();
    env.push(("URL", API.to_owned()));
    project.test(&env).passed();
    let recorded = cassette(&project);
    server.stop();
    env.push(("RECORD_MODE", "none".to_owned()));
    project.test(&env).passed();
    assert_eq!(cassette(&project), recorded);
}

fn greets(command: &[&str]) {
    record_then_replay(&greeter(), json!({ "spawn": command }), "hello from afar");
}

#[test]
#[ignore = "needs curl"]
fn curl() {
    greets(&["sh", "-c", "curl -fsSL --compressed $URL/start"]);
    let server = greeter();
    let command = format!("curl -fsSL https://127.0.0.1:{}/start", server.port);
    record_then_replay(&server, json!({"spawn": command, "http": "all"}), "hello from afar");
}

#[test]
#[ignore = "needs wget"]
fn wget() {
    greets(&["sh", "-c", "wget -nv -t 1 -O - $URL/start"]);
}

#[test]
#[ignore = "needs curl with Brotli and Zstandard"]
fn curl_reads_every_coding_on_replay() {
    // "hello hello hello hello", as each coding's own tool compresses it.
    let samples: [(&str, &[u8]); 3] = [
        ("br", b"\x1b\x16\x00\xf8\x8d\x94\x6e\xde\x44\x55\x86\x96\x6c\x20\x6f\x21\x4f\x1c\xe0\x38"),
        ("zstd", b"\x28\xb5\x2f\xfd\x20\x17\x65\x00\x00\x30\x68\x65\x6c\x6c\x6f\x20\x01\x00\x99\x4b\x11"),
        ("deflate", b"\x78\x9c\xcb\x48\xcd\xc9\xc9\x57\xc8\x40\x27\x01\x68\x03\x08\xb1"),
    ];
    for (coding, packed) in samples {
        let server = Server::answering(move |_| ok(&[&format!("Content-Encoding: {coding}")], packed));
        record_then_replay(&server, json!({"spawn": "curl -fsS --compressed $URL/"}), "hello hello hello hello");
    }
}

#[test]
#[ignore = "needs Python with requests"]
fn python_requests() {
    greets(&[
        "python-with-requests",
        "-c",
        "import os, requests; print(requests.get(os.environ['URL'] + '/start').text)",
    ]);
}

#[test]
#[ignore = "needs Python"]
fn python_urllib_with_strict_certificate_checks() {
    let program = "import os, ssl, urllib.request as u
c = ssl.create_default_context(); c.verify_flags |= ssl.VERIFY_X509_STRICT
print(u.urlopen(os.environ['URL'] + '/start', context=c).read())";
    greets(&["python3", "-c", program]);
}

const FETCH: &str = "fetch(process.env.URL + '/start').then(reply => reply.text()).then(console.log)";

#[test]
#[ignore = "needs Node"]
fn node_through_a_base_url() {
    record_then_replay(
        &greeter(),
        json!({"spawn": ["node", "-e", FETCH], "base_urls": {"URL": API}}),
        "hello from afar",
    );
}

#[test]
#[ignore = "needs Node 24, as node24"]
fn node_24_through_the_proxy() {
    let server = greeter();
    // On loopback, a Node that ignored the proxy would reach nothing but this test's server.
    let env = json!({"URL": format!("https://localhost:{}", server.port)});
    record_then_replay(
        &server,
        json!({"spawn": ["node24", "-e", FETCH], "http": "all", "env": env}),
        "hello from afar",
    );
}

/// This test binary, run again with `FETCH` set, is the reqwest program.
fn reqwest_program() -> [String; 4] {
    let program = std::env::current_exe().unwrap().display().to_string();
    [program, "--exact".into(), "clients::reqwest".into(), "--nocapture".into()]
}

#[test]
fn reqwest() {
    let Ok(path) = std::env::var("FETCH") else {
        return record_then_replay(
            &greeter(),
            json!({"spawn": reqwest_program(), "env": {"FETCH": "/start"}}),
            "hello from afar",
        );
    };
    (*wire::crypto()).clone().install_default().unwrap();
    let fetch = async { reqwest::get(format!("{API}{path}")).await?.error_for_status()?.text().await };
    println!(
        "{}",
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(fetch).unwrap()
    );
}

#[test]
fn a_count_waits_for_what_a_slow_reply_leads_to() {
    let server = Server::answering(|request| {
        if request.path() == "/slow" {
            // Longer than the grace period, so the program looks settled while it waits.
            std::thread::sleep(std::time::Duration::from_millis(1500));
            return wire::message("HTTP/1.1 302 Found", &["Location: /forbidden"], "");
        }
        ok(&[], "")
    });
    let steps = json!([{"requested": "/slow"}, {"requested": "/forbidden", "times": 0}]);
    let test = json!([{"spawn": reqwest_program(), "env": {"FETCH": "/slow"}, "timeout": 60, "steps": steps}]);
    Project::with_tests(&test.to_string()).test(&server.env()).failed("1 request matches, not 0.");
}

#[test]
fn a_count_waits_for_a_request_that_a_timer_holds_back() {
    let spawn = format!("echo started; sleep 1.5; '{}'", reqwest_program().join("' '"));
    let steps = json!([{"see": "started"}, {"requested": "*", "times": 0}]);
    let test = json!([{"spawn": spawn, "env": {"FETCH": "/late"}, "timeout": 60, "steps": steps}]);
    Project::with_tests(&test.to_string()).test(&Server::counting().env()).failed("1 request matches, not 0.");
}

#[test]
fn fifty_tests_record_and_replay_at_once_without_mixing_their_traffic() {
    let server = Server::counting();
    // Each waits until all have started. All ask for the same URL, and each notes the reply that it got.
    let test = |n: usize| {
        let wait = format!("touch $RECORD_MODE/{n}; while set -- $RECORD_MODE/*; [ $# -lt 50 ]; do sleep 0.3; done");
        let command = format!("{wait}; '{}' | grep -o 'reply.*' > $RECORD_MODE/{n}", reqwest_program().join("' '"));
        let steps = json!([{"exit": 0}, {"requested": "*", "times": 1}]);
        json!({"spawn": command, "env": {"FETCH": "/same"}, "timeout": 120, "steps": steps})
    };
    let project = Project::with_tests(&json!((0..50).map(test).collect::<Vec<_>>()).to_string());
    let replies = ["once", "none"].map(|mode| {
        std::fs::create_dir(project.path().join(mode)).unwrap();
        let env = [server.env(), vec![("RECORD_MODE", mode.to_owned())]].concat();
        project.newb(&["test", "--test-threads", "50"], &env).passed();
        server.stop();
        (0..50).map(|n| project.read(format!("{mode}/{n}"))).collect::<Vec<_>>()
    });
    assert_eq!(replies[0], replies[1]);
    assert_eq!(replies[0].iter().collect::<std::collections::BTreeSet<_>>().len(), 50);
    assert_eq!(project.cassettes().len(), 50);
}

#[test]
#[ignore = "needs git with HTTPS"]
fn git_clone() {
    let origin = Project::new();
    let commit = "git init -q . && echo 'hello from afar' > file && git add file && git -c user.name=A -c user.email=a@example.test commit -qm one";
    assert!(origin.command("sh").args(["-c", commit]).status().unwrap().success());
    let folder = origin.path();
    let server = Server::answering(move |request| {
        let advertises = request.first_line.starts_with("GET");
        let mut git = Command::new("git");
        git.args(["upload-pack", "--stateless-rpc"]).args(advertises.then_some("--advertise-refs")).arg(&folder);
        let mut git =
            git.env("GIT_PROTOCOL", "version=2").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        git.stdin.take().unwrap().write_all(&request.body()).unwrap();
        let kind = if advertises { "advertisement" } else { "result" };
        ok(&[&format!("Content-Type: application/x-git-upload-pack-{kind}")], git.wait_with_output().unwrap().stdout)
    });
    // It names another version on each run.
    let command =
        "rm -rf clone; GIT_USER_AGENT=git/2.$$ git clone -q $URL/repo.git clone && git -C clone fsck && cat clone/file";
    record_then_replay(&server, json!({ "spawn": command }), "hello from afar");
}
