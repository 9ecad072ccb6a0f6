//! The page that lists every trace.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::{Project, program};
use crate::traced;

fn passing(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    names.into_iter().map(|name| format!("- {{name: {name}, spawn: 'true', steps: [exit: 0]}}\n")).collect()
}

fn has_page(project: &Project, stem: &str) -> bool {
    let is_listed = project.read("traces/index.html").contains(&format!("./{stem}.html"));
    assert_eq!(project.path().join(format!("traces/{stem}.html")).exists(), is_listed, "{stem}");
    is_listed
}

/// As if the index had just been written, and were very long.
fn put_off_rewriting(project: &Project) {
    let list = project.read("traces/index.jsonl");
    let later = json!({"secs_since_epoch": 1_u64 << 40, "nanos_since_epoch": 0});
    project.write("traces/index.jsonl", format!("{later}\n{}", list.split_once('\n').unwrap().1));
}

/// As nextest runs it: in a process of its own, with nothing that ends the run.
fn run_rust_test(project: &Project, env: &[(&str, &str)]) {
    let mut tests = project.command(std::env::current_exe().unwrap());
    tests.arg("two_programs_greet_ann").envs(traced(env)).output().unwrap();
}

#[test]
fn a_plain_run_keeps_the_page_of_a_pass_and_removes_that_of_a_mended_failure() {
    let project = Project::with_tests(&(passing(["fine"]) + "- {name: flag, spawn: test -f flag, steps: [exit: 0]}\n"));
    project.newb(&["test", "--trace"], &traced(&[])).failed("flag.html");
    assert!(has_page(&project, "tests_newb.yaml/flag"));
    project.write("flag", "").test(&traced(&[])).passed();
    assert!(has_page(&project, "tests_newb.yaml/fine") && !has_page(&project, "tests_newb.yaml/flag"));
    assert!(!project.path().join("traces/tests_newb.yaml/flag.cast").exists());
}

#[test]
fn a_test_that_is_gone_leaves_the_index_and_one_that_did_not_run_stays() {
    let project = Project::with_tests(&passing(["runs", "rests", "old_name"]));
    for folder in ["deleted", "broken"] {
        project.write(&format!("{folder}/tests_newb.yaml"), passing(["t"]));
    }
    project.newb(&["test", "--trace"], &traced(&[])).passed();
    project.write("tests_newb.yaml", passing(["runs", "rests"])).write("broken/tests_newb.yaml", "- {");
    std::fs::remove_dir_all(project.path().join("deleted")).unwrap();
    project.newb(&["test", "tests_newb.yaml", "--filter", "runs"], &traced(&[])).passed();
    let stems =
        ["tests_newb.yaml/rests", "broken/tests_newb.yaml/t", "tests_newb.yaml/old_name", "deleted/tests_newb.yaml/t"];
    assert_eq!(stems.map(|stem| has_page(&project, stem)), [true, true, false, false]);
}

#[test]
fn the_index_has_every_test_when_each_is_a_process() {
    let names: Vec<String> = ('a'..='l').map(|letter| format!("only_{letter}")).collect();
    let project = Project::with_tests(&passing(&names));
    let start = |name: &String| {
        let mut newb = project.command(program("newb"));
        newb.args(["test", "--filter", name]).envs(traced(&[("NEWB_TRACE", "all")])).stderr(Stdio::null());
        newb.stdout(Stdio::null()).spawn().unwrap()
    };
    for mut process in names.iter().map(start).collect::<Vec<_>>() {
        assert!(process.wait().unwrap().success());
    }
    assert!(names.iter().all(|name| has_page(&project, &format!("tests_newb.yaml/{name}"))));
}

#[test]
fn a_test_adds_its_row_and_writes_no_other() {
    let project = Project::with_tests(&passing(["a", "b"]));
    project.newb(&["test", "--trace"], &traced(&[])).passed();
    put_off_rewriting(&project);
    let before = project.read("traces/index.html").replace("newb traces", "as it was");
    run_rust_test(project.write("traces/index.html", &before), &[("NEWB_TRACE", "all")]);
    let after = project.read("traces/index.html");
    let added = after.strip_prefix(&before).expect("only added to");
    assert!(added.contains("two_programs_greet_ann") && added.lines().count() == 1, "{added}");
}

#[test]
#[ignore = "needs chromium"]
fn each_test_counts_once_by_its_latest_row() {
    let project = Project::with_tests(&passing(["a", "b"]));
    project.newb(&["test", "--trace"], &traced(&[])).passed();
    put_off_rewriting(&project);
    let mut browser = Browser::start(&project);
    let (fails, passes) = (("GREETED", "Bob"), ("NEWB_TRACE", "all"));
    let runs: [(&[_], &[&str]); 4] = [
        (&[passes], &["3 passed"]),
        (&[fails], &["1 failed", "2 passed"]),
        (&[fails], &["1 failed", "2 passed"]),
        (&[], &["2 passed"]),
    ];
    for (env, counts) in runs {
        run_rust_test(&project, env);
        browser.open(&project, "traces/index.html");
        assert_eq!(browser.texts(".badge"), counts);
        assert_eq!(browser.texts("nav a i")[0] == "✕", counts.len() == 2, "a failure comes first");
    }
    assert_eq!(browser.texts("nav b"), ["a", "b"]);
}

#[test]
#[ignore = "needs chromium"]
fn on_a_phone_a_name_has_the_whole_width_and_the_filter_is_there_after_back() {
    let project = Project::with_tests(&passing(["creates_a_library_project", "deletes_it"]));
    project.newb(&["test", "--trace"], &traced(&[])).passed();
    let mut browser = Browser::start(&project);
    browser.resize(390, 780);
    browser.open(&project, "traces/index.html");
    assert_eq!(browser.ask("document.querySelector('nav b').getClientRects().length"), 1);
    browser.ask("document.querySelector('input').focus()");
    browser.call("Input.insertText", json!({"text": "DELETES"}));
    assert_eq!(browser.texts("nav b"), ["deletes_it"]);
    browser.go("document.querySelector('a:not([hidden])').click()");
    browser.go("history.back()");
    assert_eq!(browser.ask("document.querySelector('input').value"), "DELETES");
    assert_eq!(browser.texts("nav b"), ["deletes_it"]);
    assert_eq!(browser.complaints(), [] as [&Value; 0]);
}
