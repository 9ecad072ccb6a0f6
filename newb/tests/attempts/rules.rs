//! What holds for every newcomer: `setup`, `verify`, `files` and the choice of a runtime.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::Project;
use crate::{model, project, quick_start, result, run};

#[test]
fn setup_and_verify_each_start_in_the_work_folder_and_stop_at_a_failure() {
    let cases = [
        (json!({ "setup": ["mkdir a && cd a", "touch a/ready"], "verify": ["test -f a/ready", "test -f done"] }), None),
        (json!({ "verify": "test -f done; test $? = 0" }), None),
        (json!({ "setup": "false\ntrue" }), Some("`setup` failed with status 1")),
        (json!({ "setup": "touch done" }), Some("already passes before the attempt")),
        (json!({ "verify": "true" }), Some("already passes before the attempt")),
        (json!({ "verify": "test -f missing\ntest -f done" }), Some("The goal was not reached")),
        (json!({ "verify": "! test -f done\ntest -f done" }), Some("The goal was not reached")),
        (json!({ "verify": "test -f missing && true; test -f done" }), Some("The goal was not reached")),
        (json!({ "verify": "test -f done && cat missing | sort" }), Some("The goal was not reached")),
        (json!({ "verify": "test -f done && yes | grep -q y" }), None),
        (json!({ "verify": ["test -f done", "false"] }), Some("The goal was not reached")),
        (json!({ "verify": "test -f done || sleep 600", "timeout": 1 }), Some("had not ended after 1 s")),
    ];
    for (keys, saying) in cases {
        let ran = project(&quick_start("touch done\ncd /"), keys).test(&[]);
        saying.map_or_else(|| ran.passed(), |saying| ran.failed(saying));
    }
}

#[test]
fn a_verify_that_passes_beforehand_costs_no_model_call() {
    let model = model([run("true")]);
    project("# Tool", json!({ "verify": "true" })).test(&model.env()).failed("already passes");
    assert!(model.requests().is_empty());
}

#[test]
fn the_newcomer_sees_neither_verify_nor_the_tests_file_even_among_its_files() {
    let project = project("# Tool", json!({ "files": ".", "verify": "echo telltale; test -f done" }));
    for file in
        [".git/objects/ab", ".cassettes/old.txt", "deep/tests_newb.yaml", ".tests_newb.yaml.swp", "target/debug/deps/t"]
    {
        project.write(file, "- { spawn: telltale, steps: [exit: 0], ignore: true }");
    }
    project
        .write("target/CACHEDIR.TAG", "")
        .write("target/.rustc_info.json", "")
        .write("Cargo.toml", "")
        .write(".hidden/data", "given");
    let model = model([run("grep -r -e 'tell[t]ale' -e given $NEWB_ROOT; touch done")]);
    project.test(&model.env()).passed();
    let seen = model.requests().pop().unwrap().text();
    assert!(seen.contains(".hidden/data:given") && !seen.contains("telltale"), "{seen}");
    assert!(!project.path().join("done").exists());
}

/// A `PATH` with only these programs, each of which fails.
fn broken(project: &Project, programs: &[&str]) -> [(&'static str, String); 1] {
    for file in programs.iter().map(|program| format!("only/{program}")) {
        project.write(&file, "#!/bin/sh\necho it is broken >&2\nexit 1\n");
        std::fs::set_permissions(project.path().join(file), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    [("PATH", project.path().join("only").display().to_string())]
}

#[test]
fn an_attempt_never_falls_back_to_the_host() {
    let cases: [(Option<&str>, &[&str], &str); 6] = [
        (None, &[], "An attempt needs an isolated runtime"),
        (None, &["docker", "bwrap"], "The runtime `sandbox` did not start"),
        (None, &["docker", "podman"], "The runtime `podman` did not start"),
        (Some("sandbox"), &["docker"], "apt install bubblewrap"),
        (Some("apptainer"), &["apptainer"], "it is broken"),
        (Some("docker"), &["docker"], "NEWB_DOCKER_IMAGE"),
    ];
    for (runtime, installed, saying) in cases {
        let project = project("", json!({ "runtime": runtime }));
        let witness = project.path().join("ran");
        project.write("README.md", quick_start(&format!(": >done >'{}'", witness.display())));
        project.test(&broken(&project, installed)).failed(saying);
        assert!(!witness.exists());
    }
}

#[test]
fn the_host_is_named_in_the_report_and_says_what_it_is() {
    let ran = project(&quick_start("touch done"), json!({ "runtime": null }))
        .newb(&["test", "--format", "json", "--runtime", "Local"], &[]);
    assert_eq!(result(ran.passed())["runtime"], "host");
    assert!(ran.stderr.contains("not a security boundary"), "{}", ran.stderr);
    project("", json!({ "runtime": "sandbx" })).test(&[]).refused("Did you mean `sandbox`?");
}

#[test]
fn a_question_fails_when_its_runtime_is_missing_or_broken() {
    for (installed, saying) in [(&[][..], "not on PATH"), (&["bwrap"], "it is broken")] {
        let project =
            Project::with_tests("- { prompt: What colour is the sky?, expect_contains: blue, runtime: sandbox }");
        project.write("README.md", "The colour of the sky is blue.").test(&broken(&project, installed)).failed(saying);
    }
}
