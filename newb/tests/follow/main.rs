//! Pages that are followed with no model, through the `newb` program and the Rust API.

mod blocks;
mod command_line;
mod dialogues;
mod languages;
mod running;
#[path = "../support/mod.rs"]
mod support;
mod updating;

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};
use support::{Project, Ran};

/// A made-up program that keeps a list.
const TODO: &str = r#"case $1 in
new) : >list; echo "Started a list" ;;
add) [ -f list ] || { echo "todo: there is no list" >&2; exit 3; }; echo "$2" >>list; echo "Added $2" ;;
show) cat list ;;
import) cat "$2" >>list ;;
config) echo "colour = true" >todo.toml ;;
ask) printf 'Title: '; read -r title; printf 'Private? [y/N] '; read -r private; echo "Made $title, ${private:-n}" ;;
login) stty -echo; printf 'Password: '; read -r word; stty echo; echo; echo "Welcome, ${#word} letters" ;;
repl) while printf 'todo> '; read -r line; do [ "$line" != quit ] || exit 0; echo "got $line"; done ;;
serve) echo "Serving the list"; echo $$ >pid; while :; do sleep 0.1; [ ! -f crash ] || exit 9; [ ! -f chat ] || echo hit; done ;;
hang) echo "Done"; exec sleep 600 ;;
*) echo "todo: no such command: $1" >&2; exit 2 ;;
esac"#;

/// A project with `todo` on PATH and a test that follows `README.md`, on the host unless `keys` say otherwise.
fn project(page: &str, keys: Value) -> Project {
    let project = Project::new();
    let mut test = json!({ "follow": "README.md", "runtime": "host", "timeout": 60 });
    test.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    project.write("README.md", page).write("tests_newb.yaml", json!([test]).to_string());
    project.write("Cargo.toml", "").write("target/debug/todo", format!("#!/bin/sh\n{TODO}\n"));
    std::fs::set_permissions(project.path().join("target/debug/todo"), std::fs::Permissions::from_mode(0o755)).unwrap();
    project
}

fn follow(page: &str) -> Ran {
    project(page, json!({})).test(&[])
}

/// Its first line is line 2.
fn session(lines: &str) -> String {
    format!("```console\n{lines}\n```\n")
}

fn result(ran: &Ran) -> Value {
    ran.json()["tests"][0].clone()
}

/// One key of each block in the report.
fn blocks(ran: &Ran, key: &str) -> Vec<String> {
    result(ran)["blocks"].as_array().unwrap().iter().map(|block| block[key].as_str().unwrap().to_owned()).collect()
}

/// The page passes, and fails with these words once `from` is changed `to`.
#[track_caller]
fn catches(page: &str, (from, to): (&str, &str), saying: &str) -> Ran {
    let ran = follow(page);
    assert_eq!(ran.status, Some(0), "{page}\n{}", ran.stderr);
    assert!(page.contains(from), "{page}");
    follow(&page.replace(from, to)).failed(saying);
    ran
}
