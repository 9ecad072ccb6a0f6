//! A guess is made once, pinned as exact steps, and from then on only those steps run.

use serde_json::json;

use crate::{Project, project};

/// Prints `$SCREEN`, so that a later run can be given another.
const PRINTS: &str = "printf '%b\\n' \"$SCREEN\"";
const CASSETTE: &str = ".cassettes/cli/tests_newb.yaml/t.json";

fn on(screen: &str, mode: &str) -> [(&'static str, String); 2] {
    [("SCREEN", screen.to_owned()), ("RECORD_MODE", mode.to_owned())]
}

#[test]
fn a_pin_catches_regressions_and_bears_noise() {
    // A claim, the screen that it is pinned on, screens that must fail, and screens that must pass.
    let cases: [(&str, &str, &[&str], &[&str]); 7] = [
        (
            "13 files were created",
            "Created 13 files in 12ms\\nBye",
            &[
                "Created 13 files in 12ms, all empty\\nBye",
                "Created 113 files in 12ms\\nBye",
                "Created 13 files in 12ms\\nRemoved the files\\nBye",
                "Created 13 files in 12ms\\nBye\\nSegmentation fault",
            ],
            &["News\\nCreated   13 files in 1.5s\\nBye"],
        ),
        ("Hello, Alice", "Hello, Alice!", &["Hello, alice!", "Hello, ['Alice']!"], &["v1.2\\nHello, Alice!"]),
        (
            "It listens on port 8080",
            "Listening on port 8080 since 10:15:00",
            &["Listening on port 80 since 10:15:00"],
            &["Listening on port 8080 since 23:59:01"],
        ),
        (
            "No error is shown",
            "Copied a\\nCopied b",
            &["Copied a\\nboom\\nCopied b", "oops\\nCopied a\\nCopied b"],
            &[],
        ),
        ("'a' comes before 'b'", "a\\nb", &["b\\na", "a\\nb\\nb\\na"], &[]),
        ("The summary shows 'Ann'", "Summary:\\n  Ann\\nEnd", &["Summary:\\n  Bob\\nEnd"], &[]),
        ("The tests passed", "Tests passed: 14", &["Tests passed: 0"], &["Tests passed: 15"]),
    ];
    for (claim, good, regressed, harmless) in cases {
        let project = project(PRINTS, &[&format!("? {claim}")]);
        project.test(&on(good, "once")).passed();
        let pinned = project.read(CASSETTE);
        for mode in ["none", "once", "new"] {
            for screen in regressed {
                let ran = project.test(&on(screen, mode));
                assert!(ran.status == Some(1) && ran.stdout.contains("RECORD_MODE=all"), "{screen}\n{pinned}");
            }
        }
        for screen in harmless {
            project.test(&on(screen, "none")).passed();
        }
        assert_eq!(project.read(CASSETTE), pinned, "{claim}");
    }
}

#[test]
fn a_failing_pin_shows_its_lines_beside_todays() {
    let project = project(PRINTS, &["? The config was saved"]);
    project.test(&on("Saved the config", "once")).passed();
    project
        .test(&on("Saved the config as a draft", "once"))
        .failed("-Saved the config\n")
        .failed("+Saved the config as a");
    project.test(&on("Saved the config\\nBye", "all")).passed();
    assert!(project.read(CASSETTE).contains("Bye"));
}

#[test]
fn a_pin_is_printed_once_has_no_machine_path_and_is_the_same_each_time() {
    let record = || {
        let spawn = "printf 'Name: '; read a; echo \"Saved $a in $PWD/out and $HOME/.rc as pid $$\"";
        let project = project(spawn, &["Enter Ann as the name", "? Ann was saved"]);
        let first = project.test(&[]);
        assert!(first.passed().stderr.contains("Enter Ann as the name\n") && first.stderr.contains("- answer: Ann"));
        assert!(!project.test(&[]).passed().stderr.contains("pinned"));
        project.read(CASSETTE)
    };
    let pinned = record();
    assert!(pinned == record() && !pinned.contains("/tmp"), "{pinned}");
}

#[test]
fn a_step_is_pinned_with_its_question_and_whole_label() {
    let project = project("wizard $CHANGE", &["Enter a", "Pick the last one", "Enter Bo", "Pick ruff"]);
    project.test(&[]).passed();
    assert!(project.read(CASSETTE).contains("\"choose\": \"Library\""));
    project.test(&[("CHANGE", "other-prompt".to_owned())]).failed("step 3 failed").failed("Enter license");
}

#[test]
fn a_guess_with_no_pin_fails_in_ci_and_is_pinned_otherwise() {
    let project = project("wizard", &["? Welcome to Project Setup Wizard"]);
    for ci in [("RECORD_MODE", "none".to_owned()), ("CI", "true".to_owned())] {
        project.test(&[ci]).failed("commit");
    }
    assert!(project.cassettes().is_empty());
    project.test(&[]).passed();
    let longer = crate::project("wizard", &["? Welcome to Project Setup Wizard", "Enter shop"]);
    project.write("tests_newb.yaml", longer.read("tests_newb.yaml"));
    project.test(&[("RECORD_MODE", "none".to_owned())]).failed("step 2 failed");
    project.test(&[]).passed();
    project.test(&[("RECORD_MODE", "none".to_owned())]).passed();
}

#[test]
fn a_test_that_fails_pins_nothing() {
    let project = project("wizard", &["Enter shop", "= never"]);
    project.test(&[]).failed("never");
    assert!(project.cassettes().is_empty());
}

#[test]
fn a_sentence_that_cannot_be_read_offers_an_exact_step_and_waits_for_nothing() {
    let steps = [json!({"expect": "Kindness is not"}), json!({"step": "Enter a, and then frobnicate the widget"})];
    for (step, offer) in steps.into_iter().zip(["- last_line: Working", "- answer"]) {
        let test = json!([{"spawn": "echo Working; (while :; do sleep 1; done) & read x", "timeout": 60, "steps": [{"see": "Working"}, step]}]);
        let ran = Project::with_tests(&test.to_string()).test(&[]);
        assert!(!ran.failed("exact step").failed(offer).stdout.contains("60 s"));
    }
}

#[test]
fn what_explain_prints_can_be_pasted_in_place_of_the_sentences() {
    let lines = [
        "? It asks for the project name",
        "Type 'a: #b' and press Enter",
        "? There are four options",
        "Select Library",
        "Enter Bo, pick ruff and say yes",
        "? 13 files were created",
        "? It exits successfully",
    ];
    let project = project("wizard $CHANGE", &lines);
    assert!(project.newb(&["explain"], &[]).passed().stdout.contains("not pinned yet"));
    assert!(project.cassettes().is_empty());
    project.test(&[]).passed();
    let explained = project.newb(&["explain"], &[]).passed().stdout.clone();
    assert!(explained.contains("# step: Select Library (pinned, built-in)") && explained.contains("(phrasebook)"));

    let pasted = Project::with_tests(&explained.replace("  steps:", "  spawn: wizard $CHANGE\n  steps:"));
    pasted.test(&[("RECORD_MODE", "none".to_owned())]).passed();
    pasted.test(&[("CHANGE", "reordered".to_owned())]).failed("Library");
}
