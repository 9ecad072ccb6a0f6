//! `newb test`: what it runs, what it prints and how it exits.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Project, Ran, program};
use crate::{failing, passing};

const IGNORED: &str = "- {name: slow, ignore: needs a GPU, spawn: 'true', steps: [exit: 1]}\n";

#[test]
fn the_json_report_has_each_test_in_file_order() {
    let project = Project::with_tests(&(passing("z") + &failing("a") + IGNORED));
    let ran = project.test(&[]);
    let mut report = ran.failed("step 1 failed at tests_newb.yaml:2").json();
    report["tests"][0].as_object_mut().unwrap().remove("steps");
    assert_eq!(report["tests"][0], json!({"name": "z", "passed": true, "file": "tests_newb.yaml", "line": 1}));
    assert_eq!(report["tests"][1]["passed"], false);
    assert_eq!(report["tests_summary"], json!({"passed": 1, "total": 2}));
    assert_eq!(
        report["not_run"],
        json!([{"name": "slow", "file": "tests_newb.yaml", "reason": "ignored: needs a GPU"}])
    );
}

#[test]
fn the_json_report_says_who_read_each_sentence() {
    let steps = "[expect: \"'hi' is shown\", see: hi, step: Do whatever a librarian would]";
    let report = Project::with_tests(&format!("- {{spawn: echo hi; cat, steps: {steps}}}")).test(&[]).json();
    let sentences = json!([
        {"text": "'hi' is shown", "by": "phrasebook", "passed": true},
        {"text": "Do whatever a librarian would", "by": "built-in", "passed": false},
    ]);
    assert_eq!(report["tests"][0]["sentences"], sentences);
}

#[test]
fn flags_select_tests() {
    let kept = "- {name: kept, ignore: No, spawn: 'true', steps: [exit: 0]}\n";
    let project = Project::with_tests(&(passing("add") + &failing("add twice") + IGNORED + kept));
    let cases: [(&[&str], &[&str]); 7] = [
        (&[], &["add", "add twice", "kept"]),
        (&["--filter", "add"], &["add", "add twice"]),
        (&["--filter", "twice", "--filter", "kept"], &["add twice", "kept"]),
        (&["--filter", "add", "--exact"], &["add"]),
        (&["--filter", "tests_newb.yaml::add", "--exact"], &["add"]),
        (&["--ignored"], &["slow"]),
        (&["--include-ignored"], &["add", "add twice", "slow", "kept"]),
    ];
    for (flags, expected) in cases {
        let report = project.newb(&[&["test", "--format", "json"], flags].concat(), &[]).json();
        let names: Vec<_> = report["tests"].as_array().unwrap().iter().map(|test| &test["name"]).collect();
        assert_eq!(names, expected, "{flags:?}");
    }
}

#[test]
fn eight_tests_run_at_once_however_few_the_cores() {
    let meet = "touch here.$$; until [ $(ls here.* | wc -l) -ge 8 ]; do sleep 0.05; done";
    Project::with_tests(&format!("- {{spawn: '{meet}', timeout: 60, steps: [exit: 0]}}\n").repeat(8))
        .test(&[])
        .passed();
}

#[test]
fn one_thread_runs_one_test_at_a_time() {
    let alone = "- {spawn: 'mkdir lock && sleep 0.05 && rmdir lock', steps: [exit: 0]}\n";
    Project::with_tests(&alone.repeat(4)).newb(&["test", "-j", "1"], &[]).passed();
}

#[test]
fn a_run_that_cannot_start_exits_with_2() {
    let project = Project::with_tests(&passing("a"));
    project.test(&[("RECORD_MODE", "nnoe".into())]).refused("Did you mean `none`?");
    project.newb(&["test", "--formt", "json"], &[]).refused("--format");
    project.newb(&["tset"], &[]).refused("Did you mean `newb test`?");
    project.newb(&["test", "--runtime", "dokcer"], &[]).refused("`docker`");
    project.newb(&["test", "--model", "sonnet"], &[]).refused("named by --model. Did you mean");
    project.newb(&[], &[]).refused("Usage");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let project = Project::with_tests(&failing("a"));
    let piped = project.newb(&["test"], &[]);
    assert!(!piped.failed("0 passed, 1 failed").stdout.contains('\x1b') && !piped.stderr.contains('\x1b'));
    for (no_color, coloured) in [("", true), ("1", false)] {
        let clean = ["env", "-i", "TERM=xterm", "PATH=/usr/bin:/bin", &format!("HOME={}", project.path().display())]
            .map(String::from);
        let rest = [format!("NO_COLOR={no_color}"), program("newb").display().to_string(), "test".into()];
        let mut flow = newb::Flow::builder().cwd(project.path()).spawn([&clean[..], &rest].concat());
        let output = flow.see("0 passed, 1 failed").exit(1).output();
        assert_eq!(String::from_utf8_lossy(&output).contains("\x1b[31m"), coloured);
    }
}

#[test]
fn a_closed_pipe_changes_nothing_but_the_output() {
    let project = Project::with_tests(&(passing("a") + &failing("b")));
    let cases: [(&[&str], i32); 6] = [
        (&["test"], 1),
        (&["test", "--format", "json"], 1),
        (&["test", "--list"], 0),
        (&["schema"], 0),
        (&["completions", "bash"], 0),
        (&["doctor"], 0),
    ];
    for (arguments, status) in cases {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let ran: Ran =
            project.command(program("newb")).args(arguments).stdout(closed()).stderr(closed()).output().unwrap().into();
        assert_eq!(ran.status, Some(status), "{arguments:?}");
    }
}

#[test]
fn output_that_cannot_be_saved_is_an_error() {
    let project = Project::with_tests(&passing("a"));
    project.newb(&["test", "--junit", "tests_newb.yaml/junit.xml"], &[]).refused("Cannot write the JUnit report");
}
