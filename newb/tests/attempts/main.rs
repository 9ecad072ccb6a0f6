//! Attempts and runtimes, through the `newb` program and the Rust API.

mod conformance;
mod from_rust;
mod literal;
mod recorded;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod system;

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};
use support::scripted_model::{Say, ScriptedModel};
use support::{Project, Ran};

/// A project with a README and one attempt, on the host unless `keys` say otherwise.
fn project(readme: &str, keys: Value) -> Project {
    let project = Project::new();
    project.write("README.md", readme);
    set_test(&project, keys);
    project
}

fn set_test(project: &Project, keys: Value) {
    let mut test = json!({ "attempt": "Follow the quick start", "verify": "test -f done", "runtime": "host" });
    for (key, value) in keys.as_object().unwrap() {
        test[key] = value.clone();
    }
    test.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    project.write("tests_newb.yaml", json!([test]).to_string());
}

/// The commands start at line 4.
fn quick_start(commands: &str) -> String {
    format!("## Quick start\n\n```sh\n{commands}\n```\n")
}

/// Makes a shell script one of the project's own programs.
fn add_program(project: &Project, name: &str, script: &str) {
    let file = format!("target/debug/{name}");
    project.write("Cargo.toml", "").write(&file, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(project.path().join(file), std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn add_wizard(project: &Project) {
    project.write("Cargo.toml", "").write("target/debug/wizard", "");
    std::fs::copy(support::program("wizard"), project.path().join("target/debug/wizard")).unwrap();
}

fn run(command: &str) -> Say {
    Say::call("run", json!({ "command": command }))
}

fn read(page: &str) -> Say {
    Say::call("read", json!({ "path": page }))
}

/// Makes these calls, one a turn, and then claims success.
fn model(calls: impl IntoIterator<Item = Say>) -> ScriptedModel {
    ScriptedModel::saying(calls.into_iter().chain([Say::text("I did it.")]))
}

const WIZARD_README: &str =
    "# Wizard\n\nTo create a project, answer the questions of:\n\n    wizard --out project.txt\n";

fn wizard_test(runtime: &str) -> Value {
    let verify = "grep -q 'name=demo kind=CLI Tool; author=Ann' project.txt";
    json!({ "attempt": "Create a CLI tool called demo, by Ann", "verify": verify, "runtime": runtime })
}

fn wizard_user() -> ScriptedModel {
    let (answer, press) =
        (|text| Say::call("type", json!({ "text": text })), |keys| Say::call("press", json!({ "keys": keys })));
    let start = [read("README.md"), run("wizard --out project.txt")];
    model(start.into_iter().chain([
        answer("demo"),
        press(vec!["Down", "Enter"]),
        answer("Ann"),
        press(vec!["Enter"]),
        answer(""),
    ]))
}

fn mode(name: &str) -> (&'static str, String) {
    ("RECORD_MODE", name.to_owned())
}

fn result(ran: &Ran) -> Value {
    ran.json()["tests"][0].clone()
}

fn commands(ran: &Ran) -> Vec<String> {
    let commands = result(ran)["commands"].as_array().cloned().unwrap();
    commands.iter().map(|ran| ran["command"].as_str().unwrap().to_owned()).collect()
}
