//! Whole projects under `cargo test` and `cargo nextest run`.

use crate::cargo::{NEWB, cargo, in_fixture};
use crate::support::{Project, Ran};
use crate::{FAILED, outcomes};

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
#[ignore = "builds newb a second time"]
fn without_default_features_it_drives_a_terminal_and_replays_a_plan() {
    let project = Project::new();
    let manifest = format!(
        "[package]\nname = 'lean'\nedition = '2024'\n[dev-dependencies]\nnewb = {{ path = {NEWB:?}, default-features = false }}"
    );
    project.write("Cargo.toml", manifest).write("tests/lean.rs", include_str!("lean.rs.txt"));
    let plan = include_str!("../../../.cassettes/cli/examples/local-model/tests_newb.yaml/free_english.json");
    let test = |settings: &[u8], plan: &str| {
        project.write("newb.toml", settings).write(".cassettes/cli/tests/lean.rs/replays.json", plan);
        Ran::from(cargo(&project, &project.path()).arg("test").output().unwrap())
    };
    let ran = test("\u{feff}timeout = 30\r\n".as_bytes(), plan);
    assert_eq!(outcomes(ran.passed()), [("is_async", "ok"), ("replays", "ok")].into());

    let ran = test(b"", &plan.replace("Library\"", "Plugin\""));
    assert!(ran.status == FAILED && ran.stdout.contains("(+):\n    -  Plugin\n    +  Library\n  If"), "{}", ran.stdout);
    let ran = test(b"model = '\xff'", plan);
    assert!(ran.status == FAILED && ran.stdout.contains("line 1 is not UTF-8"), "{}", ran.stdout);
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
