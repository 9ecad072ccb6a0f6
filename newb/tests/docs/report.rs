//! `newb SOURCE`: the standard questions, the source's tests, `--runs` and `--baseline`.

use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::{mode, tally, text};

const YES: &str = "Yes [README.md:1].";

fn tally_with(tests: Value) -> Project {
    let project = tally();
    project.write("docs/tests_newb.yaml", tests.to_string());
    project
}

#[test]
fn reports_offline_with_no_set_up() {
    let project = tally_with(json!([
        {"name": "good", "prompt": "How do I install it?", "expect_contains": "cargo"},
        {"name": "bad", "prompt": "Is there a zanzibar?", "expect_contains": "yes"},
        {"name": "program", "spawn": "echo hi", "steps": [{"see": "hi"}]},
        {"name": "later", "prompt": "Why?", "expect_contains": "so", "ignore": true},
    ]));
    let report = project.newb(&["docs"], &[]).failed("No passage matches").json();
    for (key, part) in [
        ("what_for", "counts the words"),
        ("problems_solved", "lean on"),
        ("quick_start", "tally notes.txt"),
        ("when_not_to_use", "wrong tool"),
    ] {
        assert!(text(&report[key]).contains(part), "{key}: {}", report[key]);
    }
    assert_eq!(report["tests_summary"], json!({"passed": 2, "total": 3}));
    assert_eq!(report["tests"][0]["substring"], json!({"contains_ok": true, "excludes_ok": true, "passed": true}));
    assert_eq!((&report["gaps"], &report["models"]), (&json!(["Is there a zanzibar?"]), &json!(["offline"])));
    assert_eq!(report["not_run"][0]["name"], "later");

    let one_page = project.newb(&["docs/README.md"], &[]).passed().json();
    assert_eq!(one_page["not_run"].as_array().unwrap().len(), 4);
}

#[test]
fn eight_questions_are_under_way_at_once() {
    let project =
        tally_with((0..4).map(|number| json!({"prompt": format!("{number}?"), "expect_contains": "yes"})).collect());
    project.write("newb.toml", "model_timeout = 20");
    let all_here = Barrier::new(8);
    let model = ScriptedModel::new(move |_| {
        all_here.wait();
        Say::text(YES)
    });
    assert_eq!(project.newb(&["docs"], &model.env()).passed().json()["tokens"], json!({"input": 800, "output": 80}));
}

#[test]
fn costs_nothing_until_the_docs_or_the_named_model_change() {
    let (project, model) = (tally(), ScriptedModel::always(Say::text("The docs do not say.")));
    let spent = |env: &[(&str, String)]| project.newb(&["docs"], env).passed().json()["tokens"]["input"].clone();
    assert_eq!([spent(&model.env()), spent(&model.env()), spent(&mode("none"))], [400, 0, 0]);
    project.write("docs/new.md", "New.");
    let stale = project.newb(&["docs"], &mode("none")).failed("new.md").json();
    assert_eq!(stale["what_for"], "");
    assert_eq!([spent(&model.env()), spent(&model.openai_env())], [400, 400]);
    assert_eq!(project.newb(&["docs"], &[]).json()["gaps"].as_array().unwrap().len(), 4);
    assert_eq!(project.newb(&["docs", "--model", "offline"], &[]).json()["models"], json!(["offline"]));
}

#[test]
fn runs_give_lists_and_pass_rates() {
    let project = tally_with(json!([{"name": "shaky", "prompt": "Shaky?", "expect_contains": "yes"}]));
    let count = AtomicUsize::new(0);
    let model = ScriptedModel::new(move |asked| {
        Say::text(if asked.last().contains("Shaky?") && count.fetch_add(1, Ordering::SeqCst) == 1 {
            "No [README.md:1]."
        } else {
            YES
        })
    });
    let report = project.newb(&["docs", "--runs", "3"], &model.env()).failed("does not contain").json();
    assert_eq!(report["what_for"], json!([YES, YES, YES]));
    assert_eq!(report["tests_summary"], json!({"passed": 0, "total": 1}));
    assert_eq!(
        (&report["tests"][0]["name"], &report["tests"][0]["runs"]),
        (&json!("shaky"), &json!({"passed": 2, "total": 3}))
    );
    assert_eq!(model.requests().len(), 15);
    project.newb(&["docs", "--runs", "0"], &[]).refused("--runs");
}

#[test]
fn a_baseline_shows_what_passes_from_memory() {
    let project = tally_with(
        ["cargo", "xargs"].map(|word| json!({"name": word, "prompt": "How?", "expect_contains": word})).into(),
    );
    let model = ScriptedModel::new(|asked| {
        Say::text(if asked.text().contains("xargs") { "cargo, xargs [README.md:1]" } else { "cargo" })
    });
    for env in [model.env(), mode("none")] {
        let ran = project.newb(&["docs", "--baseline"], &env);
        let tests = &ran.passed().json()["tests"];
        assert_eq!([&tests[0]["baseline"]["passed"], &tests[1]["baseline"]["passed"]], [true, false]);
        assert!(ran.stderr.contains("also pass with no docs"));
    }
    project.newb(&["docs", "--baseline"], &[]).refused("--baseline needs a model");
}

#[test]
fn a_bad_key_or_tests_file_stops_the_run() {
    let model = ScriptedModel::always(Say::error(401, "invalid x-api-key"));
    let ran = tally().newb(&["docs"], &model.env());
    assert_eq!((ran.refused("401").stderr.matches("invalid x-api-key").count(), ran.stdout.as_str()), (1, ""));
    tally_with(json!([{"prompt": "Why?", "expect_contain": "x"}])).newb(&["docs"], &[]).refused("expect_contains");
}

#[test]
fn a_missing_runtime_stops_the_run() {
    let project = tally();
    let no_programs = [("PATH", project.temp_dir().display().to_string())];
    assert_eq!(project.newb(&["docs", "--runtime", "podman"], &no_programs).refused("podman").stdout, "");
}

#[test]
fn a_folder_outside_the_project_runs_no_command_unless_it_is_trusted() {
    let tests = json!([
        {"name": "asks", "prompt": "What does it count?", "expect_contains": "words"},
        {"name": "runs", "spawn": "touch ran", "steps": [{"exit": 0}]},
        {"name": "pries", "prompt": "What does it count?", "docs": "..", "expect_contains": "words"},
    ]);
    for folder in ["../download", "cloned"] {
        let project = Project::new();
        project.write(&format!("{folder}/README.md"), "It counts words.").write("cloned/.git/HEAD", "");
        project.write(&format!("{folder}/tests_newb.yaml"), tests.to_string());
        let ran = project.path().join(folder).join("ran");
        let report = project.newb(&[folder], &[]).passed().json();
        assert_eq!((&report["tests_summary"]["total"], ran.exists()), (&json!(1), false));
        assert!(text(&report["not_run"][0]["reason"]).contains("--trust"));
        project.newb(&[folder, "--trust"], &[]).passed();
        assert!(ran.exists());
    }
}

#[test]
fn a_page_of_a_few_words_is_no_gap() {
    let project = Project::new();
    project.write("docs/README.md", "# Tally\n\nTally counts words.\n\n## Quick start\n\nRun `tally FILE`.\n");
    let report = project.newb(&["docs"], &[]).passed().json();
    assert!(text(&report["what_for"]).contains("counts words") && text(&report["quick_start"]).contains("tally FILE"));
}

#[test]
fn a_saved_report_renders_as_a_fresh_one_does() {
    let project = Project::new();
    project.write("docs/README.md", "# Tally\n\nTally counts **words**.\n\n## Quick start\n\n```sh\ntally FILE\n```\n");
    project.write("docs/tests_newb.yaml", "- {name: wrong, prompt: What does Tally count?, expect_contains: sheep}");
    let saved = project.newb(&["docs", "--runs", "2"], &[]).stdout;
    let fresh = project.newb(&["docs", "--runs", "2", "--format", "markdown"], &[]).stdout;
    assert!(fresh.contains("- FAIL `wrong` (0 of 2 runs)") && fresh.contains("```sh\ntally FILE"), "{fresh}");
    assert_eq!(project.write("saved.json", &saved).newb(&["--render", "saved.json"], &[]).passed().stdout, fresh);
    project.write("saved.json", saved.replace("\"quick_start\"", "\"start\""));
    project.newb(&["--render", "saved.json"], &[]).refused("saved.json: missing field `quick_start`");
}
