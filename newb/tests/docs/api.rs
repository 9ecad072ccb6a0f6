//! The Rust API. These tests share one process, so each names the offline reader.

use std::panic::{AssertUnwindSafe, catch_unwind};

use newb::{Builder, Flow};

use crate::example;
use crate::support::Project;

fn offline() -> Builder {
    Flow::builder().model("offline")
}

#[test]
fn graders_chain_and_the_answer_says_where_it_came_from() {
    let answer = offline().docs(example("")).build().ask("How do I run things in parallel?");
    answer.expect_contains("DOES NOT").expect_excludes("--parallel").expect_regex(r"XARGS -P\b");
    assert_eq!(answer.model(), "offline");
    assert!(!answer.is_gap());
    assert_eq!(answer.citations()[0].file, "README.md");
    assert!(answer.ends_with(&format!("[{}]", answer.citations()[0])));
    assert!(answer.report().passed());
}

#[test]
fn each_grader_fails_at_its_own_line() {
    let answer = offline().docs(example("")).build().ask("How do I install it?");
    for (result, line, cause) in [
        (answer.try_expect_contains("brew"), line!(), "does not contain \"brew\""),
        (answer.try_expect_excludes("Cargo"), line!(), "contains \"Cargo\""),
        (answer.try_expect_regex("^brew"), line!(), "no match"),
        (answer.try_judge("Names a command."), line!(), "ungraded"),
        (answer.try_expect_contains(""), line!(), "empty"),
        (answer.try_expect_excludes(" "), line!(), "empty"),
        (answer.try_expect_regex("x*"), line!(), "matches empty text"),
        (answer.try_expect_regex("("), line!(), "not a valid regex"),
    ] {
        let error = result.unwrap_err().to_string();
        for part in [&format!("{}:{line}", file!()), cause, "cargo install tally"] {
            assert!(error.contains(part), "no {part:?} in:\n{error}");
        }
    }
    assert!(!answer.report().passed());
    assert!(catch_unwind(AssertUnwindSafe(|| answer.expect_contains("brew"))).is_err());
}

#[test]
fn a_flow_answers_from_its_screen_its_docs_or_both() {
    let program = "echo 'Listening on port 8080'; read line";
    let answer = offline().spawn(program).ask("Which port is it on?");
    assert_eq!(answer.expect_contains("8080").citations()[0].file, "screen");

    let mut both = offline().docs(example("")).spawn(program);
    both.ask("Which port is it on?").expect_contains("8080");
    both.ask("How do I install it?").expect_contains("cargo install");
    assert!(both.ask("Who won the cup?").try_expect_excludes("anything").is_err());
}

#[test]
fn docs_that_a_test_rewrites_are_read_again() {
    let project = Project::new();
    for port in ["8080", "9090"] {
        project.write("README.md", format!("The port is {port}."));
        offline().docs(project.path()).build().ask("Which port?").expect_contains(port);
    }
}

#[test]
fn nothing_to_read_or_to_ask_is_an_error() {
    let empty = Project::new();
    for (error, cause) in [
        (Flow::try_docs("no/such/folder").unwrap_err(), "no/such/folder"),
        (offline().build().try_ask("Why?").unwrap_err(), "nothing to answer from"),
        (offline().docs(empty.path()).build().try_ask("Why?").unwrap_err(), "There are no docs"),
        (offline().docs(example("")).build().try_ask(" ").unwrap_err(), "empty"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}
