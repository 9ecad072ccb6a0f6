//! The flags of `newb test` that shorten the way from an edit to a verdict.

use serde_json::{Value, json};

use crate::support::{Project, Ran};
use crate::{failing, in_terminal, passing};

/// Fails on its second run, and only then.
const FLAKY: &str =
    "- {name: flaky, spawn: 'echo >> runs; echo run $(wc -l < runs)', steps: [exit: 0, see_not: run 2]}\n";

fn test(project: &Project, flags: &[&str]) -> Ran {
    project.newb(&[&["test", "--format", "json"], flags].concat(), &[])
}

fn names(ran: &Ran, list: &str) -> Vec<String> {
    ran.json()[list].as_array().unwrap().iter().map(|test| test["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn fail_fast_starts_no_test_after_a_failure() {
    let project =
        Project::with_tests(&(passing("a") + &failing("b") + "- {name: c, spawn: touch ran, steps: [exit: 0]}"));
    let ran = test(&project, &["--fail-fast", "-j", "1"]);
    ran.failed("1 passed, 1 failed, 1 not run");
    assert_eq!(names(&ran, "not_run"), ["c"]);
    assert!(!project.path().join("ran").exists());
    assert_eq!(names(test(&project, &["-j", "1"]).failed("2 passed"), "tests"), ["a", "b", "c"]);
}

#[test]
fn last_failed_runs_a_test_until_it_has_passed() {
    let needing = |name: &str| format!("- {{name: {name}, spawn: cat {name}, steps: [exit: 0]}}\n");
    let project = Project::with_tests(&(passing("a") + &needing("one") + &needing("two")));
    test(&project, &["--last-failed"]).refused("nothing to test");
    test(&project, &[]).failed("2 failed");
    // A run of other tests forgets nothing.
    test(&project, &["--exact", "--filter", "a"]).passed();
    project.write("one", "");
    assert_eq!(names(test(&project, &["--last-failed"]).failed("1 failed"), "tests"), ["one", "two"]);
    project.write("two", "");
    assert_eq!(names(test(&project, &["--last-failed"]).passed(), "tests"), ["two"]);
    test(&project, &["--last-failed"]).refused("nothing to test");
}

#[test]
fn repeat_names_the_test_whose_verdict_varies_and_keeps_its_trace() {
    let project = Project::with_tests(&(passing("steady") + FLAKY + &failing("broken")));
    let ran = test(&project, &["--repeat", "3"]);
    let report = ran.failed("flaky flaky (2 of 3 runs passed)").failed("The verdict varies").json();
    let runs: Vec<&Value> = report["tests"].as_array().unwrap().iter().map(|test| &test["runs"]["passed"]).collect();
    assert_eq!(runs, [3, 2, 0]);
    assert_eq!(report["tests_summary"], json!({"passed": 1, "total": 3}));
    assert!(!ran.stderr.contains("flaky steady") && !ran.stderr.contains("flaky broken"));
    assert!(project.read(report["tests"][1]["trace"].as_str().unwrap()).contains("run 2"));

    let project = Project::with_tests(FLAKY);
    test(&project, &["--repeat", "9", "--fail-fast"]).failed("1 of 2 runs passed");
    test(&project, &["--repeat", "2"]).passed();
    assert_eq!(project.read("runs").len(), 4);
}

#[test]
fn timeout_overrides_the_settings_but_not_a_tests_own() {
    let slow =
        |name: &str, own: &str| format!("- {{name: {name}, {own} spawn: 'sleep 1; echo up', steps: [see: up]}}\n");
    let project = Project::with_tests(&(slow("plain", "") + &slow("own", "timeout: 60,")));
    let report =
        test(project.write("newb.toml", "timeout = 60"), &["--timeout", "0.05"]).failed("1 passed, 1 failed").json();
    assert_eq!(report["tests"][0]["passed"], false);
}

#[test]
fn shards_part_the_tests_and_a_test_stays_in_its_own() {
    let shards = |project: &Project, folder: &str| {
        ["1/3", "2/3", "3/3"].map(|shard| {
            let mut command = project.command(crate::support::program("newb"));
            command.args(["test", "--format", "json", "--shard", shard]).current_dir(project.path().join(folder));
            names(Ran::from(command.output().unwrap()).passed(), "tests")
        })
    };
    let tests: String = ('a'..='l').map(|name| passing(&name.to_string())).collect();
    let parts = shards(Project::new().write("cli/tests_newb.yaml", &tests), ".");
    let mut all = parts.concat();
    all.sort();
    assert_eq!(all.concat(), "abcdefghijkl");
    assert!(parts.iter().all(|part| !part.is_empty()), "{parts:?}");

    let mut elsewhere = shards(Project::new().write("cli/tests_newb.yaml", passing("new") + &tests), "cli");
    elsewhere.iter_mut().for_each(|part| part.retain(|name| name != "new"));
    assert_eq!(elsewhere, parts);
}

#[test]
fn a_failing_test_fails_exactly_one_shard() {
    let project = Project::with_tests(&(passing("a") + &failing("b")));
    let mut statuses = ["1/2", "2/2"].map(|shard| test(&project, &["--shard", shard]).status);
    statuses.sort();
    assert_eq!(statuses, [Some(0), Some(1)]);
}

#[test]
fn a_run_that_would_test_nothing_is_refused() {
    let project =
        Project::with_tests(&(passing("a") + "- {name: slow, ignore: true, spawn: 'true', steps: [exit: 0]}"));
    let cases: [(&[&str], &str); 9] = [
        (&["--filter", "slow"], "Every selected test is ignored"),
        (&["--shard", "999/1000"], "more shards"),
        (&["--shard", "0/2"], "from 1 to N"),
        (&["--shard", "3/2"], "from 1 to N"),
        (&["--shard", "2"], "I/N"),
        (&["--repeat", "0"], "--repeat"),
        (&["--timeout", "0"], "above 0"),
        (&["--timeout", "soon"], "seconds"),
        (&["--watch", "nowhere"], "Cannot find nowhere"),
    ];
    for (flags, saying) in cases {
        test(&project, flags).refused(saying);
    }
}

const LOGIN: &str = "\
- name: logs_in
  spawn: printf 'Token? '; read token; echo Welcome
  env: {TOKEN: hunter2-hunter2}
  secrets: TOKEN
  steps:
    - answer: hunter2-hunter2
    - expect: The screen shows 'Welcome'
    - see: Goodbye
    - exit: 0
";

#[test]
fn the_json_report_has_each_step() {
    let ran = test(&Project::with_tests(LOGIN), &[]);
    let mut report = ran.failed("Goodbye").json();
    let steps = report["tests"][0]["steps"].as_array_mut().unwrap();
    for step in steps.iter_mut() {
        assert!(step.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    }
    assert_eq!(
        (&steps[1]["line"], &steps[1]["text"], &steps[1]["result"]),
        (&json!(6), &json!("${TOKEN}"), &json!("passed"))
    );
    let exact = ["- see: Welcome\n  whole_words: true"];
    let text = "The screen shows 'Welcome'";
    assert_eq!(
        steps[2],
        json!({"line": 7, "verb": "expect", "text": text, "by": "phrasebook", "exact_steps": exact, "result": "passed"})
    );
    assert_eq!((&steps[3]["line"], &steps[3]["result"]), (&json!(8), &json!("failed")));
    assert!(steps[3]["error"].as_str().unwrap().contains("Goodbye"));
    assert_eq!(report["tests"][0]["not_reached"], json!([9]));
    assert!(!ran.stdout.contains("hunter2"));
}

#[test]
fn verbose_shows_each_step_with_no_secret() {
    let project = Project::with_tests(LOGIN);
    let said = test(&project, &["-v"]).stderr;
    for line in [
        "logs_in, line 6: answer: ${TOKEN} ok",
        "(phrasebook) ok",
        "\n    - see: Welcome\n",
        "line 8: see: Goodbye failed",
    ] {
        assert!(said.contains(line), "{line}: {said}");
    }
    assert!(!said.contains("hunter2"));
    assert!(!test(&project, &[]).stderr.contains("line 6"));
}

#[test]
fn a_long_run_shows_its_steps_and_progress_while_it_goes() {
    let slow =
        "- {name: slow, timeout: 99, spawn: 'echo up; until [ -e go ]; do sleep 0.1; done', steps: [see: up, exit: 0]}";
    let project = Project::with_tests(&(failing("a") + slow));
    let mut flow = in_terminal(&project, &["test", "-v"]);
    flow.see("slow, line 2: see: up ok").see_regex(r"1 of 2 tests done, \d+s, 1 failed; running slow \(\d+s\)");
    project.write("go", "");
    flow.exit(1).see_not("tests done");
    assert!(!test(&project, &[]).stderr.contains("tests done"));
}
