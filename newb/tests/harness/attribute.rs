//! A `#[newb_test]` function means the same under libtest and under `newb::main!()`.

use crate::cargo::{in_fixture, run};
use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::{FAILED, outcomes};

const RUNNERS: [&str; 2] = ["plain", "own"];
const CASES: &str = include_str!("fixture/tests/cases/mod.rs");

fn line_of(text: &str) -> usize {
    CASES.lines().position(|line| line.contains(text)).unwrap() + 1
}

fn with_docs() -> (Project, ScriptedModel) {
    let project = Project::new();
    project.write("README.md", "Tally is a counter.\n");
    (project, ScriptedModel::always(Say::text("It is a counter [README.md:1].")))
}

#[test]
fn every_runner_gives_the_same_verdicts() {
    for (runner, flags) in [("plain", &[][..]), ("own", &[]), ("own", &["--no-capture"])] {
        let ran = run(runner, &Project::new(), &[&["cases::verdict::"], flags].concat(), &[]);
        let outcomes = outcomes(&ran);
        assert_eq!((ran.status, outcomes.len()), (FAILED, 17), "{ran:#?}");
        for (name, outcome) in outcomes {
            match name.trim_start_matches("cases::verdict::") {
                "ignored" => assert!(outcome.starts_with("ignored") && outcome.contains("a reason")),
                name => assert_eq!(outcome, if name.starts_with("bad") { "FAILED" } else { "ok" }, "{runner} {name}"),
            }
        }
        let said = ran.stdout.clone() + &ran.stderr;
        let at_the_user_s_line = format!("step 1 failed at tests/cases/mod.rs:{}", line_of("fn bad_step") + 1);
        for cause in [
            &at_the_user_s_line,
            "returned an error",
            "did not panic",
            "could not be carried out",
            "something else",
            "a bug in newb",
        ] {
            assert!(said.contains(cause), "{runner}: {cause} is not in {said}");
        }
    }
}

#[test]
fn each_test_that_passes_saves_a_cassette_of_its_own_which_any_runner_replays() {
    for [recorder, player] in [RUNNERS, ["own", "plain"]] {
        let (project, model) = with_docs();
        let recorded = run(recorder, &project, &["cases::recorded::"], &model.env());
        assert!(recorded.stdout.contains("3 passed; 1 failed"), "{recorded:#?}");
        let cassettes = project.cassettes();
        assert_eq!(cassettes.len(), 3);
        assert!(cassettes.iter().all(|path| !path.to_string_lossy().contains("fails")));

        let sealed = [("RECORD_MODE", "none".to_owned())];
        run(player, &project, &["cases::recorded::", "--skip", "fails"], &sealed).passed();
        project.write("tests/cases/mod.rs", CASES);
        assert_eq!(project.newb(&["prune"], &[]).passed().stdout, "");
    }
}

#[test]
fn a_missing_recording_or_a_bad_key_is_not_the_expected_panic() {
    let (project, _) = with_docs();
    let refusing = ScriptedModel::always(Say::error(401, "invalid x-api-key"));
    for runner in RUNNERS {
        let ran = run(runner, &project, &["panics_as_expected"], &[("RECORD_MODE", "none".into())]);
        assert!(ran.status == FAILED && ran.stdout.contains("could not be carried out"), "{ran:#?}");
    }
    assert_eq!(run("plain", &project, &["panics_as_expected"], &refusing.env()).status, FAILED);
    run("own", &project, &["panics_as_expected"], &refusing.env()).refused("invalid x-api-key");
}

#[test]
fn ci_gets_a_report_and_an_annotation_with_no_secret() {
    for runner in RUNNERS {
        let project = Project::new();
        project.write("tests/cases/mod.rs", CASES);
        let env = [("GITHUB_ACTIONS", "true".to_owned()), ("NEWB_JUNIT_DIR", "junit".to_owned())];
        let ran = run(runner, &project, &["shows_a_secret"], &env);
        let annotation = format!("::error file=tests/cases/mod.rs,line={},", line_of("panicked with"));
        assert_eq!(ran.stderr.lines().filter(|line| line.starts_with(&annotation)).count(), 1, "{ran:#?}");
        let report = project.read(project.path().join("junit").read_dir().unwrap().next().unwrap().unwrap().path());
        assert!(report.contains("<failure message=\"panicked with ${TOKEN}\""), "{report}");
        assert!(!report.contains("hunter2") && !ran.stderr.contains("hunter2") && !ran.stdout.contains("with hunter2"));
    }
}

#[test]
fn compile_errors_point_at_the_user_s_code() {
    let ran = in_fixture(&["build", "--test", "mistakes", "--message-format", "short"]);
    let source = include_str!("fixture/tests/mistakes.rs").lines().zip(1..);
    let expected: Vec<_> = source.filter_map(|(text, line)| Some((line, text.split_once(" // ")?.1))).collect();
    let errors: Vec<&str> = ran.stderr.lines().filter(|line| line.contains(": error")).collect();
    for (line, message) in &expected {
        let place = format!("tests/mistakes.rs:{line}:");
        assert!(
            errors.iter().any(|error| error.starts_with(&place) && error.contains(message)),
            "{message}: {}",
            ran.stderr
        );
    }
    let is_marked =
        |error: &&str| expected.iter().any(|(line, _)| error.starts_with(&format!("tests/mistakes.rs:{line}:")));
    assert!(errors.iter().all(is_marked), "{}", ran.stderr);
}
