//! Questions to docs and screens, through the `newb` program and the Rust API.

#[path = "../support/mod.rs"]
mod support;

mod api;
mod graders;
mod markdown;
mod offline;
mod reader;
mod replay;
mod report;
mod sources;

use serde_json::{Value, json};
use support::Project;
use support::scripted_model::ScriptedModel;

type Env = Vec<(&'static str, String)>;

fn example(file: &str) -> String {
    format!("{}/../examples/tally/{file}", env!("CARGO_MANIFEST_DIR"))
}

/// A project with tally's pages in `docs/`.
fn tally() -> Project {
    let project = Project::new();
    for page in ["README.md", "configuration.md"] {
        project.write(&format!("docs/{page}"), std::fs::read(example(page)).unwrap());
    }
    project
}

/// Adds enough pages to `docs/` that a model has to read through tools.
fn enlarge(project: &Project) {
    for number in 0..30 {
        project.write(&format!("docs/more/page{number}.md"), format!("# Page {number}\n\n{}", "Filler.\n".repeat(200)));
    }
}

/// Writes the tests file, with `docs/` as each test's docs. JSON is YAML too.
fn write_tests(project: &Project, mut tests: Value) {
    for test in tests.as_array_mut().unwrap() {
        test.as_object_mut().unwrap().entry("docs").or_insert(json!("docs"));
    }
    project.write("tests_newb.yaml", format!("{tests:#}"));
}

/// The offline reader's results, one for each question.
fn ask_offline(project: &Project, questions: &[&str]) -> Vec<Value> {
    write_tests(project, questions.iter().map(|prompt| json!({"prompt": prompt, "expect_regex": "."})).collect());
    project.test(&[]).json()["tests"].as_array().unwrap().clone()
}

fn mode(mode: &str) -> Env {
    vec![("RECORD_MODE", mode.to_owned())]
}

fn in_mode(model: &ScriptedModel, record_mode: &str) -> Env {
    [model.env(), mode(record_mode)].concat()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}
