//! The `claude` program's faults and credentials, with a shell script in its place.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::project::{ANSWER, Project, Run, Variables};
use crate::support::scripted_model::{KEY, Say, ScriptedModel};

const BY_NAME: (&str, &str) = ("NEWB_MODEL", "claude-code");

/// Puts `script` on PATH as `claude`. It may keep notes in `$HOME`.
fn install(project: &Project, script: &str) -> Variables {
    // Copied by another process: a file that this one holds open for writing cannot be run.
    let source = project.write("bin/source", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(&source, PermissionsExt::from_mode(0o755)).unwrap();
    assert!(Command::new("cp").arg(&source).arg(project.path("bin/claude")).status().unwrap().success());
    vec![("PATH", format!("{}:/usr/bin:/bin", project.path("bin").display()))]
}

fn run(project: &Project, script: &str, variables: &[(&'static str, &str)]) -> Run {
    let variables = variables.iter().map(|&(name, value)| (name, value.to_owned()));
    project.test(install(project, script).into_iter().chain(variables))
}

/// A command that prints a good result, but for `changes`.
fn printing(changes: Value) -> String {
    let mut result =
        json!({"type": "result", "subtype": "success", "is_error": false, "num_turns": 1, "result": ANSWER});
    result.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    format!("echo '{result}'")
}

#[test]
fn a_subscription_wins_over_a_key_however_its_file_was_saved() {
    let file = json!({"claudeAiOauth": {"accessToken": "token-1", "refreshToken": "refresh-1"}}).to_string();
    let utf16 = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [file.clone().into_bytes(), utf16, "\u{feff}\r\ntoken-1\r\n".into()] {
        let (model, project) = (ScriptedModel::always(Say::text(ANSWER)), Project::new(1));
        project.write("login.json", content);
        let url = model.url();
        let variables = [
            ("NEWB_CLAUDE_CODE_CREDENTIAL", "login.json"),
            ("ANTHROPIC_API_KEY", KEY),
            ("ANTHROPIC_BASE_URL", &url),
            ("ANTHROPIC_CUSTOM_HEADERS", "X-Team: docs"),
        ];
        run(&project, &format!("env > $HOME/env; {}", printing(json!({}))), &variables).passed();

        let given = std::fs::read_to_string(project.path("home/env")).unwrap();
        assert!(given.contains("CLAUDE_CODE_OAUTH_TOKEN=token-1\n") && given.contains("_HEADERS=X-Team: docs\n"));
        assert!(!given.contains(KEY) && !given.contains("refresh-1") && model.requests().is_empty());
    }
}

#[test]
fn a_bad_credentials_file_stops_the_run_and_is_not_quoted() {
    let cases = [
        ("missing.json", String::new(), "Cannot use missing.json"),
        ("login.json", String::new(), "does not hold one token"),
        ("login.json", format!("export TOKEN={KEY}"), "does not hold one token"),
        ("login.json", format!("{{\"claudeAiOauth\": \"{KEY}"), "bad JSON"),
        ("login.json", format!("{{\"token\": \"{KEY}\"}}"), "claudeAiOauth.accessToken"),
        (KEY, String::new(), "give the file's path"),
    ];
    for (path, content, saying) in cases {
        let project = Project::new(1);
        project.write("login.json", content);
        run(&project, &printing(json!({})), &[("NEWB_CLAUDE_CODE_CREDENTIAL", path)]).ended(2, &[saying]);
    }
}

#[test]
fn a_run_that_went_wrong_is_no_answer() {
    let cases = [
        (printing(json!({"is_error": true})), "the `claude` program said"),
        (printing(json!({"subtype": "error_max_turns"})), "the `claude` program said"),
        (printing(json!({"stop_reason": "pause_turn"})), "pause_turn"),
        (printing(json!({"num_turns": 2})), "cut off"),
        (printing(json!({"result": ""})), "empty"),
        (format!("{}; exit 3", printing(json!({}))), "exit status: 3"),
        (format!("echo '{ANSWER}'"), "no result"),
        ("echo \"unknown option, $CLAUDE_CODE_OAUTH_TOKEN\" >&2; exit 1".to_owned(), "unknown option"),
        ("yes".to_owned(), "limit of 8 MiB"),
    ];
    for (script, saying) in cases {
        let project = Project::new(1);
        let run = run(&project, &script, &[BY_NAME, ("CLAUDE_CODE_OAUTH_TOKEN", KEY)]);
        assert_eq!((run.ended(1, &[saying]).answer(), &*project.recorded()), ("", ""));
    }
}

#[test]
fn a_missing_program_stops_the_run() {
    let project = Project::new(1);
    let nowhere = project.path("home").display().to_string();
    project.test([BY_NAME, ("PATH", &nowhere)]).ended(2, &["no `claude` program on PATH", "npm install"]);
}

/// A script that leaves a child holding a pipe open, and the pipe. It reads to its end only once
/// the script and the child are both gone.
fn with_a_child(project: &Project, then: &str) -> (String, std::path::PathBuf) {
    let pipe = project.path("home/pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    (format!("exec 3> $HOME/pipe; (sleep 60; echo survived >&3) & {then}"), pipe)
}

#[test]
fn nothing_outlives_a_run_or_its_time_limit() {
    for (then, limit, status, saying) in [(&*printing(json!({})), 30, 0, ANSWER), ("wait", 2, 1, "timed out")] {
        let project = Project::new(1);
        project.write("newb.toml", format!("model_timeout = {limit}"));
        let (script, pipe) = with_a_child(&project, then);
        let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
        run(&project, &script, &[BY_NAME]).ended(status, &[saying]);
        assert_eq!(reader.join().unwrap(), "");
        assert!(project.litter().is_empty(), "{:?}", project.litter());
    }
}

#[test]
fn nothing_outlives_a_newb_that_is_killed() {
    let project = Project::new(1);
    // The pause lets newb get past starting the program.
    let (script, pipe) = with_a_child(&project, "sleep 1; kill -s KILL $PPID; wait");
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    assert_eq!(run(&project, &script, &[BY_NAME]).status, None);
    assert_eq!(reader.join().unwrap(), "");
}
