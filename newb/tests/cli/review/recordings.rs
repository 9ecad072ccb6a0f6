//! Pins and snapshots, and the recordings that a review leaves alone.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use serde_json::json;

use super::{accept, recordings, replay};
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::support::{Project, program};

/// A project whose tests have passed once with this script as `tool`.
fn recorded(steps: &str, script: &str) -> Project {
    let project = Project::with_tests(&format!("- {{name: t, spawn: sh tool, steps: {steps}}}"));
    project.write("tool", script).test(&[]).passed();
    project
}

#[test]
fn a_pin_is_renewed_while_its_sentence_is_true_and_not_after_that() {
    let project = recorded("[expect: 3 files were created]", "echo Created 3 files");
    replay(project.write("tool", "echo Created 3 files; echo Goodbye")).failed("newb review");
    let before = recordings(&project);
    project.newb(&["review"], &[]).failed("expect: 3 files were created").failed("Goodbye");
    assert_eq!(recordings(&project), before);
    project.newb(&["review", "--accept"], &[("CI", "true".into())]).passed();
    project.newb(&["test", "--last-failed"], &[]).refused("nothing to test");
    replay(&project).passed();

    let before = recordings(&project);
    for regression in ["echo Created 0 files", "echo Could not create 3 files", "true"] {
        accept(project.write("tool", regression)).failed("No pin is offered").failed("3 files were created");
        assert_eq!(recordings(&project), before);
    }
}

#[test]
fn every_change_of_a_test_is_found_even_after_a_pin_has_sent_keys() {
    let script = |second: &str, last: &str| {
        format!("printf 'Name: '; read n; printf '{second}: '; read c; echo Saved $n in $c{last}")
    };
    let steps =
        "[step: \"Enter 'Ann' as the name, then enter 'Oslo' as the city\", expect: Ann was saved, snapshot: end]";
    let project = recorded(steps, &script("City", ""));
    replay(project.write("tool", script("Your city", " today"))).failed("step 1");
    assert!(accept(&project).passed().stdout.contains("3 accepted"));
    assert!(recordings(&project)[1].ends_with("Your city: Oslo\nSaved Ann in Oslo today\n"));
    replay(&project).passed();
    accept(project.write("tool", script("Password", " today"))).failed("No pin is offered");
}

#[test]
fn a_snapshot_is_replaced_or_made_but_never_by_a_blank_screen_or_a_crash() {
    let project =
        Project::with_tests(r"- {spawn: sh tool, steps: [{snapshot: s, mask: '\d+'}, {snapshot: f, of: tool}]}");
    accept(project.write("tool", "echo old $$")).passed();
    accept(project.write("tool", "echo new $$")).passed();
    let saved = recordings(&project);
    assert!(saved[0].contains("echo new $$") && saved[1] == "new [masked]\n", "{saved:?}");
    accept(project.write("tool", "true")).failed("blank");
    accept(project.write("tool", "echo Traceback; exit 1")).failed("no step asked for");
    assert_eq!(recordings(&project), saved);
}

#[test]
fn a_models_answer_is_kept_and_a_model_is_asked_only_on_request() {
    let answer =
        json!({"kind": "answer", "text": "Why?", "model": "m", "value": {"answer": "No.", "saw": {"calls": []}}});
    let pin =
        json!({"kind": "expect", "text": "It is polite", "model": "m", "value": {"steps": [{"last_line": "Sorry"}]}});
    let project = Project::with_tests(
        "- {name: t, spawn: echo Pardon, steps: [{expect: It is polite, by: model}]}\n- {prompt: 'Why?', expect_contains: x}",
    );
    project.write("README.md", "Hello.");
    project.write(".cassettes/cli/tests_newb.yaml/t.json", json!({"version": 2, "entries": [answer, pin]}).to_string());
    let model = ScriptedModel::new(|asked| match asked.schema().unwrap()["properties"].get("checks") {
        Some(_) => Say::json(json!({"checks": []})),
        None => Say::json(
            json!({"evidence": "Pardon", "answer": if asked.text().contains("false?") { "no" } else { "yes" }}),
        ),
    });
    let before = recordings(&project);
    let env = [model.env(), vec![("RECORD_MODE", "all".into())]].concat();
    project.newb(&["review", "--accept"], &env).failed("--ask-model");
    assert!(model.requests().is_empty() && recordings(&project) == before);

    project.newb(&["review", "--accept", "--ask-model"], &env).passed();
    let [saved] = recordings(&project).try_into().unwrap();
    let entries = &serde_json::from_str::<serde_json::Value>(&saved).unwrap()["entries"];
    assert_eq!((&entries[0], &entries[1]["model"]), (&answer, &json!("claude-scripted")));
}

#[test]
fn no_request_reaches_a_server_whatever_the_record_mode() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (served, requests)) = (listener.local_addr().unwrap(), mpsc::channel());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            BufReader::new(&client).lines().map_while(Result::ok).find(String::is_empty);
            served.send(()).unwrap();
            client.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 6\r\nconnection: close\r\n\r\nsunny\n").unwrap();
        }
    });
    let forecast = program("forecast");
    let tests = |city: &str, text: &str| {
        let keys = format!(
            "name: t, base_urls: {{FORECAST_URL: 'http://{address}'}}, env: {{FORECAST_TOKEN: hunter2-hunter2}}"
        );
        format!(r#"- {{{keys}, steps: [{{run: [{forecast:?}], stdin: "{city}\nn\n", stdout: "City: {text}\n..."}}]}}"#)
    };
    let project = Project::with_tests(&tests("Oslo", "sunny"));
    project.test(&[]).passed();
    let (before, all) = (recordings(&project), [("RECORD_MODE", "all".to_owned())]);
    project.write("tests_newb.yaml", tests("Oslo", "rainy")).newb(&["review", "--accept"], &all).passed();
    assert_eq!(project.read("tests_newb.yaml"), tests("Oslo", "sunny"));
    project.write("tests_newb.yaml", tests("Rome", "rainy")).newb(&["review", "--accept"], &all).failed("not offered");
    assert_eq!((recordings(&project), requests.try_iter().count()), (before, 1));
}

#[test]
fn the_other_pins_of_a_released_cassette_still_replay() {
    let action =
        json!({"actions": [{"type": "Ann"}, {"press": "Enter"}], "guard": {"question": "Name"}, "screen": ["Name:"]});
    let pin = json!({"kind": "step", "text": "Be Ann", "model": "m", "value": {"rounds": [action]}});
    let project = Project::with_tests(
        "- {name: t, spawn: \"printf 'Name: '; read n; echo Saved $n\", steps: [step: Be Ann, expect: Ann was saved]}",
    );
    project.write(".cassettes/cli/tests_newb.yaml/t.json", json!({"version": 1, "entries": [pin]}).to_string());
    assert!(accept(&project).passed().stdout.contains("1 accepted"));
    assert_eq!(replay(&project).passed().json()["tests"][0]["sentences"][0]["by"], "m, pinned");
}
