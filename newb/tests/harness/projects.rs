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
    let names = ["greets_by_name", "tests_newb.yaml::greets_by_name", "tests_newb.yaml::writes_a_file"];
    assert_eq!(outcomes(ran.passed()), names.map(|name| (name, "ok")).into());

    let broken = project.read("made-by-init/tests_newb.yaml").replace("see: Hello", "see: Bye");
    project.write("made-by-init/tests_newb.yaml", broken);
    assert!(test().stderr.contains("::error file=made-by-init/tests_newb.yaml,line=10,"));
}

#[test]
fn doctests_that_run_one_command_each_replay_their_own_pins() {
    let project = Project::new();
    let manifest =
        format!("[package]\nname = 'shown'\nedition = '2024'\n[dev-dependencies]\nnewb = {{ path = {NEWB:?} }}");
    let example = |fence: &str, claim: &str| {
        format!("/// ```{fence}\n/// newb::Flow::spawn(\"cat shown\").expect(\"{claim}\");\n/// ```\n")
    };
    // Rustdoc compiles the first two of these together, from a temporary file.
    let examples = [("", "Apples"), ("", "Pears"), ("standalone_crate", "Plums"), ("standalone_crate", "Figs")];
    let examples: String = examples.iter().map(|(fence, claim)| example(fence, claim)).collect();
    project.write("Cargo.toml", manifest).write("src/lib.rs", examples + "pub fn shown() {}");
    let test = |mode: &str, shown: &str| {
        let mut cargo = cargo(project.write("shown", shown), &project.path());
        Ran::from(cargo.args(["test", "--doc"]).env("RECORD_MODE", mode).output().unwrap())
    };
    test("once", "Apples\nPears\nPlums\nFigs\nend").passed();
    assert_eq!(project.newb(&["prune"], &[]).passed().stdout, "");
    let ran = test("none", "Apples\nPears are gone\nPlums\nFigs\nend");
    let failed = outcomes(&ran).into_values().filter(|outcome| *outcome != "ok").count();
    assert!(failed == 1 && outcomes(&ran).len() == 4 && ran.stdout.contains("Pears are gone"), "{ran:#?}");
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
    assert!(
        ran.status == FAILED && ran.stdout.contains("no such item") && ran.stdout.contains("- choose: Plugin"),
        "{}",
        ran.stdout
    );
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
    assert_eq!(seen.len(), 16 + 16 + 1, "{seen:#?}");
    assert!(seen.iter().all(|line| line.starts_with("FAIL") == line.contains("::bad_")), "{seen:#?}");
}
