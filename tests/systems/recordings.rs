use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::time::Duration;

use newb::{FileCheck, Flow, Run, newb_test};

fn copy(from: &Path, to: &Path, edit: &dyn Fn(&str) -> String) {
    if from.is_file() {
        return fs::write(to, edit(&fs::read_to_string(from).unwrap().replace("\r\n", "\n"))).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()), edit);
    }
}

/// A flow in a copy of the project, with each of its files edited.
fn project(has_recordings: bool, edit: impl Fn(&str) -> String) -> Flow {
    let folder = tempfile::tempdir().unwrap();
    copy(Path::new("tests/systems/project"), folder.path(), &edit);
    if !has_recordings {
        fs::remove_dir_all(folder.path().join(".cassettes")).unwrap();
    }
    Flow::builder().files(folder.path()).timeout(Duration::from_secs(120)).build()
}

fn newb_test(mode: &str, arguments: &[&str]) -> Run {
    Run::new([&["newb", "test"], arguments].concat()).env("RECORD_MODE", mode)
}

#[newb_test]
fn recordings_from_linux_replay_after_a_checkout_with_crlf() {
    project(true, |text| text.replace('\n', "\r\n")).run(newb_test("none", &[]).stdout_contains("6 passed, 0 failed"));
}

#[newb_test]
fn a_changed_program_fails_its_recordings_and_leaves_a_trace() {
    let mut flow = project(true, |text| text.replace("spawn: plain new demo", "spawn: plain new other"));
    let run = newb_test("none", &["--exact", "--filter", "con", "--trace", "--junit", "junit.xml"]);
    flow.run(run.env("NEWB_TRACE_DIR", "traces").status(1).stdout_contains("Wrote other/src/main.txt"));
    flow.file(FileCheck::new("traces/index.html").contains("./tests_newb.yaml/con~"));
    flow.file(FileCheck::new("junit.xml").contains("<failure"));
}

#[newb_test]
fn what_is_recorded_here_replays_with_no_server() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap().to_string();
    let serving = std::thread::spawn(move || {
        let mut client = BufReader::new(server.accept().unwrap().0);
        (&mut client).lines().find(|line| line.as_ref().unwrap().is_empty());
        client.get_mut().write_all("HTTP/1.1 200 OK\r\nContent-Length: 12\r\n\r\nrain, 9 °C\n".as_bytes()).unwrap();
    });
    // A sentence's first reading wants a path as the program shows it.
    let sentence = format!("expect: Wrote {}", Path::new("demo").join("src").join("main.txt").display());
    let edit =
        |text: &str| text.replace("127.0.0.1:8642", &address).replace("expect: Wrote demo/src/main.txt", &sentence);
    let mut flow = project(false, edit);
    flow.run(newb_test("none", &["--filter", "http"]).status(1)).run(newb_test("once", &[]));
    serving.join().unwrap();
    flow.run(newb_test("none", &["--format", "json"]).stdout_regex("guide/install.md"));
    let recorded = flow.snapshot_of(".cassettes").to_string();
    assert!(recorded.contains("--- cli/tests_newb.yaml/con~") && recorded.contains("/aux~"), "{recorded}");
}

#[newb_test]
#[cfg(unix)]
fn a_recording_under_a_name_that_windows_reserves_stays_in_use() {
    let tests = "- name: aux\n  spawn: plain count 1\n  steps:\n    - snapshot: nul";
    let with = |text| {
        let builder = Flow::builder().file("newb.toml", "").file("tests_newb.yaml", tests);
        builder.file(".cassettes/screens/tests_newb.yaml/aux/nul.txt", text).build()
    };
    with("line 1").run(newb_test("none", &[])).run(Run::new("newb prune").stdout(""));
    with("line 2").run(newb_test("once", &[]).status(1));
}
