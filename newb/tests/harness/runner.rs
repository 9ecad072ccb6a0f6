//! The runner that `newb::main!()` makes.

use std::process::Stdio;

use crate::cargo::{run, target};
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::support::{Project, Ran};
use crate::{FAILED, outcomes, passing};

fn listed(ran: &Ran) -> Vec<&str> {
    ran.passed().stdout.lines().map(|line| line.strip_suffix(": test").expect("a stray line")).collect()
}

#[test]
fn output_of_parallel_tests_is_shown_per_test_and_only_on_failure() {
    let ran = run("own", &Project::new(), &["noisy"], &[]);
    for name in ["ping", "pong"] {
        let lines: String = (0..3).map(|turn| format!("{name} out {turn}\n{name} err {turn}\n")).collect();
        assert!(ran.stdout.contains(&format!("---- cases::noisy::{name} ----\n{lines}")), "{ran:#?}");
    }
    assert!(!ran.stdout.contains("said by") && ran.stderr.is_empty(), "{ran:#?}");
    for flag in ["--show-output", "--no-capture", "--nocapture"] {
        assert!(run("own", &Project::new(), &["noisy::passes", flag], &[]).passed().stdout.contains("said by"));
    }
}

#[test]
fn a_test_that_ends_its_process_fails_alone() {
    let ran = run("own", &Project::new(), &["abrupt", "ok_plain"], &[]);
    assert_eq!(outcomes(&ran).into_values().collect::<Vec<_>>(), ["FAILED", "FAILED", "ok"]);
    assert!(ran.stdout.contains("last words"));
}

#[test]
fn the_list_is_sorted_holds_nothing_else_and_each_name_runs_its_test() {
    let project = Project::new();
    let names = [
        "plain",
        "plain too",
        "a::b",
        "ends: test",
        "é 日本 🚀",
        "--list",
        "[x] \"q\" 'q' $HOME *",
        "x/tests_newb.yaml::y",
    ];
    let yaml: String = names.map(passing).concat();
    project.write("tests_newb.yaml", &yaml).write("-odd :: folder/tests_newb.yml", &yaml);
    let list = run("yaml_only", &project, &["--list", "--format", "terse"], &[("GITHUB_ACTIONS", "true".into())]);
    let listed = listed(&list);
    assert!(listed.is_sorted() && listed.len() == 2 * names.len(), "{listed:#?}");
    for name in listed {
        for env in [&[][..], &[("NEXTEST", "1".to_owned())]] {
            let ran = run("yaml_only", &project, &["--exact", name, "--nocapture"], env);
            assert_eq!(outcomes(ran.passed()), [(name, "ok")].into());
        }
    }
}

#[test]
fn exact_reads_only_the_file_that_it_names() {
    let project = Project::with_tests(&passing("a"));
    project.write("broken/tests_newb.yaml", "- spwan: cat");
    run("own", &project, &["--exact", "tests_newb.yaml::a"], &[]).passed();
    run("own", &project, &["--exact", "cases::verdict::ok_plain"], &[]).passed();
    assert_eq!(run("own", &project, &["ok_plain"], &[]).refused("broken/tests_newb.yaml:1").stdout, "");
}

#[test]
fn under_nextest_a_name_runs_that_test_and_no_lookalike() {
    let yaml = "\
- {name: first, spawn: &hi echo hi, steps: [see: hi]}
- spawn: 'true'
  env: {name: test_0, my_name: fails}
  steps: [exit: 0]
- name: fails
  spawn: echo hi
  steps: [see: bye]
- {name: alias, spawn: *hi, steps: [see: bye]}
- {name: test_0, spawn: echo hi, steps: [see: bye]}
- name: last
  spawn: echo hi
  steps: [see: bye]";
    let project = Project::with_tests(yaml);
    for (name, line) in [("fails", 7), ("alias", 8), ("test_0", 9), ("last", 12)] {
        let ran =
            run("yaml_only", &project, &["--exact", &format!("tests_newb.yaml::{name}")], &[("NEXTEST", "1".into())]);
        assert!(ran.stdout.contains(&format!("failed at tests_newb.yaml:{line}\n")), "{ran:#?}");
    }
}

#[test]
fn under_nextest_a_test_keeps_the_file_s_defaults() {
    let project = Project::with_tests("defaults: {teardown: 'false'}\ntests:\n- {name: a, steps: [run: 'true']}\n");
    let ran = run("yaml_only", &project, &["--exact", "tests_newb.yaml::a"], &[("NEXTEST", "1".into())]);
    assert!(ran.status == FAILED && ran.stdout.contains("teardown failed"), "{ran:#?}");
}

#[test]
fn a_test_whose_need_is_unmet_is_ignored_and_cannot_be_the_only_one() {
    let project = Project::with_tests(&(passing("one") + "- {name: unmet, needs: 'false', steps: [run: 'true']}"));
    assert!(run("yaml_only", &project, &[], &[]).passed().stdout.contains("1 passed; 0 failed; 1 ignored"));
    run("yaml_only", &project, &["unmet"], &[]).refused("`needs` left no test");
    let for_nextest = run("yaml_only", &project, &["--list", "--ignored"], &[("NEXTEST", "1".into())]);
    assert_eq!(listed(&for_nextest), ["tests_newb.yaml::unmet"]);
}

#[test]
fn libtest_s_flags_select_tests() {
    let ignored = "- {name: slow, ignore: too slow, spawn: 'true', steps: [exit: 1]}";
    let project = Project::with_tests(&(passing("one") + &passing("two") + &passing("two more") + ignored));
    let cases: [(&[&str], &str); 9] = [
        (&[], "3 passed; 0 failed; 1 ignored; 0 measured; 0 filtered out"),
        (&["one", "more"], "2 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out"),
        (&["--exact", "tests_newb.yaml::one", "tests_newb.yaml::two"], "2 passed; 0 failed; 0 ignored"),
        (&["--skip", "two", "--skip", "slow"], "1 passed; 0 failed; 0 ignored"),
        (&["--ignored"], "0 passed; 1 failed; 0 ignored"),
        (&["--include-ignored", "-q", "--color=never"], "3 passed; 1 failed; 0 ignored"),
        (&["slow"], "ignored (too slow)"),
        (&["for another target"], "ok. 0 passed"),
        (&["one", "-Zunstable-options", "--format=json", "--show-output"], r#""event": "ok", "passed": 1"#),
    ];
    for (flags, expected) in cases {
        let ran = run("yaml_only", &project, flags, &[]);
        assert!(ran.stdout.contains(expected), "{flags:?}: {ran:#?}");
        assert_eq!(ran.status, if expected.contains("1 failed") { FAILED } else { Some(0) });
    }
    assert_eq!(listed(&run("yaml_only", &project, &["--list", "--ignored"], &[])), ["tests_newb.yaml::slow"]);
}

#[test]
fn the_number_of_threads_can_be_set() {
    let project =
        Project::with_tests(&"- {spawn: 'mkdir lock && sleep 0.05 && rmdir lock', steps: [exit: 0]}\n".repeat(4));
    run("yaml_only", &project, &["--test-threads=1"], &[("RUST_TEST_THREADS", "4".into())]).passed();
    run("yaml_only", &project, &[], &[("RUST_TEST_THREADS", "1".into())]).passed();
    run("yaml_only", &project, &[], &[("RUST_TEST_THREADS", "none".into())]).refused("RUST_TEST_THREADS");
}

#[test]
fn no_test_at_all_is_an_error() {
    run("yaml_only", &Project::new(), &[], &[]).refused("No test was found");
    run("dropped", &Project::new(), &[], &[]).refused("only_here");
}

#[test]
fn main_without_harness_false_fails_and_says_so() {
    let ran = run("plain", &Project::new(), &["newb_main"], &[]);
    assert!(ran.status == FAILED && ran.stdout.contains("name = \"plain\"\nharness = false"), "{ran:#?}");
}

#[test]
fn a_plain_test_under_main_fails_wherever_it_is() {
    let project = Project::with_tests(&passing("outside the folder"));
    let ran = run("dropped", project.write("only_here/tests_newb.yaml", passing("inside")), &[], &[]);
    let expected = [
        ("$name", "FAILED"),
        ("at_the_top", "FAILED"),
        ("elsewhere::by_path", "FAILED"),
        ("inline::kept", "ok"),
        ("inline::nested", "FAILED"),
        ("only_here/tests_newb.yaml::inside", "ok"),
        ("outer::inner::in_a_file", "FAILED"),
    ];
    assert_eq!((ran.status, outcomes(&ran)), (FAILED, expected.into()));
    assert!(ran.stdout.contains("tests/dropped/outer/inner.rs:2: `outer::inner::in_a_file` is a plain #[test]"));
}

#[test]
fn a_bad_key_stops_the_run_with_one_message() {
    let project = Project::with_tests(&"- {prompt: What is it?, expect_contains: counter}\n".repeat(100));
    project.write("README.md", "Tally is a counter.\n");
    let model = ScriptedModel::always(Say::error(401, "invalid x-api-key"));
    for ran in [run("yaml_only", &project, &[], &model.env()), project.newb(&["test"], &model.env())] {
        assert_eq!(ran.refused("invalid x-api-key").stderr.matches("invalid x-api-key").count(), 1);
        assert!(!ran.stdout.contains("FAILED"), "{ran:#?}");
    }
    assert!(model.requests().len() < 100);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    for arguments in [&["--list"][..], &[]] {
        let closed = Stdio::from(std::io::pipe().unwrap().1);
        let project = Project::with_tests(&passing("a"));
        assert_eq!(
            Ran::from(target("yaml_only", &project).args(arguments).stdout(closed).output().unwrap()).stderr,
            ""
        );
    }
}

#[test]
fn a_program_that_cargo_test_does_not_build_is_refused_once_its_source_is_newer() {
    let name = format!("helper-{}", std::process::id());
    let (program, project) = (crate::support::bin_dir().join(&name), Project::new());
    project.write("tests_newb.yaml", format!("- {{spawn: {name}, steps: [exit: 0]}}")).write("my src/main.rs", "");
    let source = project.path().join("my src/main.rs");
    std::os::unix::fs::symlink("/bin/sh", &program).unwrap();
    let rule = format!("{}: {}\n", program.display(), source.display().to_string().replace(' ', "\\ "));
    std::fs::write(program.with_extension("d"), rule).unwrap();
    let ran = run("yaml_only", &project, &[], &[]);
    [program.with_extension("d"), program].iter().for_each(|file| std::fs::remove_file(file).unwrap());
    assert!(ran.status == Some(101) && ran.stdout.contains("is older than my src/main.rs"), "{ran:?}");
}
