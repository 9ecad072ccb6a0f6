//! Whole projects under `cargo test` and `cargo nextest run`.

use crate::cargo::{NEWB, cargo, in_fixture};
use crate::outcomes;
use crate::support::{Project, Ran};

#[test]
fn what_init_writes_passes_with_no_key_even_in_a_workspace() {
    let project = Project::new();
    project.newb(&["init", "made-by-init", "--path", NEWB], &[]).passed();
    project.write("Cargo.toml", "[workspace]\nmembers = ['made-by-init']\nresolver = '3'");
    let test = || {
        Ran::from(
            cargo(&project, &project.path())
                .args(["test", "--test", "newb"])
                .env("RECORD_MODE", "none")
                .env("GITHUB_ACTIONS", "true")
                .env("GITHUB_WORKSPACE", project.path())
                .output()
                .unwrap(),
        )
    };
    let ran = test();
    assert_eq!(outcomes(ran.passed()), [("greets_by_name", "ok"), ("tests_newb.yaml::greets_by_name", "ok")].into());

    let broken = project.read("made-by-init/tests_newb.yaml").replace("see: Hello", "see: Bye");
    project.write("made-by-init/tests_newb.yaml", broken);
    assert!(test().stderr.contains("::error file=made-by-init/tests_newb.yaml,line=10,"));
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_spreads_the_suite_over_partitions_with_the_same_verdicts() {
    let mut seen = Vec::new();
    for partition in ["hash:1/2", "hash:2/2"] {
        let targets = ["--test", "own", "--test", "plain", "--no-fail-fast", "--final-status-level", "none"];
        let ran = in_fixture(
            &[&["nextest", "run", "--partition", partition, "verdict::", "tests_newb"][..], &targets].concat(),
        );
        let lines =
            ran.stderr.lines().map(str::trim).filter(|line| line.starts_with("PASS [") || line.starts_with("FAIL ["));
        let before = seen.len();
        seen.extend(lines.map(str::to_owned));
        assert!(seen.len() > before, "{}", ran.stderr);
    }
    assert_eq!(seen.len(), 15 + 15 + 1, "{seen:#?}");
    assert!(seen.iter().all(|line| line.starts_with("FAIL") == line.contains("::bad_")), "{seen:#?}");
}
