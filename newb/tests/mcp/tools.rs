use serde_json::{Value, json};

use crate::client::Client;
use crate::support::Project;

fn steps(steps: Value) -> Value {
    json!({"steps": steps})
}

fn replays(project: &Project) {
    project.test(&[("RECORD_MODE", "none".to_owned())]).passed();
}

#[test]
fn an_agent_tries_a_program_and_leaves_a_test_that_passes() {
    let project = Project::new();
    let mut client = Client::of(&project);
    let asks = ["state: waiting for input", "question: Enter project name", "│ Welcome"];
    client.ok("start", json!({"spawn": "wizard", "cwd": null}), &asks);
    let menu = ["answer: shop", "kind: menu", "  - Web Application [highlighted]\n  - CLI Tool\n"];
    client.ok("step", steps(json!([{"step": "Call the project 'shop'"}])), &menu);
    let refused = ["Web Application, CLI Tool", "the 1 after it were not taken"];
    client.fails("step", steps(json!([{"choose": "Plugin"}, {"press": "Enter"}])), &refused);
    client.ok("step", steps(json!([{"choose": "Library"}, {"whole_words": true, "see": "author name"}])), &[]);
    client.ok("screen", json!({}), &["question: Enter author name"]);
    assert!(project.cassettes().is_empty());

    client.ok("save_test", json!({"name": "creates_a_library"}), &["added to tests_newb.yaml", "pinned"]);
    let saved = "- name: creates_a_library\n  spawn: wizard\n  steps:\n    - step: Call the project 'shop'\n    - choose: Library\n    - see: author name\n      whole_words: true\n";
    assert_eq!(project.read("tests_newb.yaml"), saved);
    replays(&project);
    client.fails("screen", json!({}), &["Call `start`"]);
    client.ok("run_tests", json!({}), &["1 passed"]);
    project.write("tests_newb.yaml", saved.replace("author name", "licence"));
    client.fails("run_tests", json!({"filter": "creates"}), &["tests_newb.yaml:6", "Enter author name", "1 failed"]);
    client.fails("run_tests", json!({"paths": ["--help"]}), &["Cannot find --help"]);
}

#[test]
fn a_scenario_has_commands_files_captures_and_several_programs() {
    let project = Project::new();
    let mut client = Client::of(&project);
    let text = "two 🎉\n  lines: \"here\"\n";
    client.ok("start", json!({"files": {"in.txt": text}}), &["no program in a terminal"]);
    let copy = json!([{"run": "cp in.txt out.txt; echo made", "capture": "word"}, {"file": "out.txt", "equals": text}]);
    client.ok("step", steps(copy), &["stdout:\n    made", "step 2 passed: file: out.txt"]);
    let programs = json!([{"spawn": "echo ${word}; read x; exit 3", "as": "first"}, {"spawn": "seq 100"}, {"exit": 0}]);
    assert!(!client.ok("step", steps(programs), &["state: exited with status 0", "│ 100"]).contains("│ 7\n"));
    client.ok("screen", json!({"scrolled": true}), &["│ 7\n"]);
    client.ok("step", steps(json!([{"switch": "first"}, {"see": "made"}, {"press": "Enter"}, {"exit": 3}])), &[]);
    client.ok("save_test", json!({"name": "story"}), &["equals: |\n        two 🎉\n"]);
    replays(&project);
    assert!(!project.path().join("out.txt").exists());
}

#[test]
fn a_test_is_added_after_what_its_file_has_and_gets_its_defaults() {
    let list = "# Mine\r\n- {name: old, spawn: 'true', steps: [exit: 0]}";
    let map = "defaults:\n  env: {WHO: Ann}\n  unset:\n  - NOTHING\ntests:\n    - {name: old, spawn: 'true', steps: [exit: 0]}\n";
    for (before, greeting) in [(list, "hello ."), (map, "hello Ann.")] {
        let project = Project::new();
        let mut client =
            Client::of(project.write("sub/tests_newb.yaml", before).write("sub/greet", "echo hello $WHO."));
        client.ok(
            "start",
            json!({"file": "sub/tests_newb.yaml", "spawn": "sh greet", "steps": [{"see": greeting}]}),
            &[],
        );
        client.fails("save_test", json!({"name": "old"}), &["already used"]);
        client.ok("save_test", json!({"name": "new"}), &[]);
        assert!(project.read("sub/tests_newb.yaml").starts_with(before));
        assert_eq!(project.test(&[]).passed().json()["tests"][1]["name"], "new");
    }
}

#[test]
fn a_test_that_would_not_pass_is_not_saved() {
    let cases = [
        (json!({"spawn": "mkdir once && echo made", "steps": [{"see": "made"}]}), "\"made\" is not on the screen"),
        (json!({"spawn": "echo bye; exit 3", "steps": [{"see": "bye"}]}), "which no step asked for"),
        (json!({"spawn": "true"}), "No step has passed"),
        (json!({"steps": [{"spawn": "true"}]}), "checks nothing"),
    ];
    for (start, why) in cases {
        let project = Project::new();
        let mut client = Client::of(&project);
        client.ok("start", start, &[]);
        client.fails("save_test", json!({"name": "t"}), &[why]);
        assert!(!project.path().join("tests_newb.yaml").exists() && project.cassettes().is_empty());
    }
}

#[test]
fn a_mistake_in_a_call_takes_no_step_and_keeps_the_test() {
    let project = Project::new();
    let mut client = Client::of(project.write("flow.yaml", "[{spawn: 'true', steps: [exit: 0]}]"));
    client.ok("start", json!({"spawn": "printf 'Name: '; read x"}), &[]);
    let cases = [
        ("step", steps(json!([{"type": "early"}, {"chose": "Library"}])), "Did you mean `choose`?"),
        ("step", steps(json!(["press Enter"])), "has no verb"),
        ("step", steps(json!([[{"type": "early"}]])), "not a list"),
        ("step", json!({"type": "early"}), "expected `steps`"),
        ("screen", json!({"scrolled": "yes"}), "expected a boolean"),
        ("start", json!({"spwan": "true"}), "Did you mean `spawn`?"),
        ("start", json!({"prompt": "Why?"}), "`steps`"),
        ("start", json!({"spawn": "true", "file": "main.rs"}), "ends in .yaml"),
        ("start", json!({"spawn": "true", "file": "no/tests_newb.yaml"}), "no folder"),
        ("start", json!({"spawn": "true", "file": "flow.yaml"}), "flow.yaml"),
    ];
    for (tool, arguments, why) in cases {
        client.fails(tool, arguments, &[why]);
        assert!(!client.ok("screen", json!({}), &["question: Name"]).contains("early"));
    }
}

#[test]
fn no_secret_is_in_a_reply_or_a_saved_test() {
    let (project, token, word) = (Project::new(), "tok_Zq7xK9wRt2mVp4Lb", "plain words here");
    let mut client = Client::with_env(&project, &[("DEPLOY_TOKEN", token), ("PHRASE", word)]);
    let spawn =
        "echo $DEPLOY_TOKEN; seq 50; printf '%110s%s\\nUse %s? ' '' $DEPLOY_TOKEN \"$PHRASE\"; read x; echo got $x";
    let replies = [
        client.ok("start", json!({"spawn": spawn, "secrets": ["PHRASE"]}), &["question: Use ${PHRASE}"]),
        client.ok("screen", json!({"scrolled": true}), &["│ ${DEPLOY_TOKEN}"]),
        client.fails("step", steps(json!([{"see": "absent"}])), &[]),
        client.fails("step", steps(json!([{"answer": word}])), &["write ${PHRASE}"]),
        client.fails("step", steps(json!([{"type": token}])), &["write ${DEPLOY_TOKEN}"]),
        client.ok("step", steps(json!([{"run": "echo $PHRASE >&2"}])), &["${PHRASE}"]),
        client.ok("step", steps(json!([{"answer": "${PHRASE}"}, {"see": "got ${PHRASE}"}])), &[]),
        client.ok("save_test", json!({"name": "t"}), &[]),
        project.read("tests_newb.yaml"),
    ];
    for reply in replies {
        assert!(!["Zq7x", "p4Lb", word].iter().any(|part| reply.contains(part)), "{reply}");
    }
}

#[test]
fn a_long_reply_keeps_its_start_and_its_end() {
    let project = Project::new();
    let mut client = Client::of(&project);
    client.ok("start", json!({"spawn": "seq -f 'é %g' 20000", "steps": [{"exit": 0}]}), &[]);
    let reply = client.ok("screen", json!({"scrolled": true}), &["state: exited", "bytes are left out", "é 20000"]);
    assert!(reply.len() < 41_000);
}

#[test]
fn the_docs_are_asked() {
    let project = Project::new();
    project.write("docs/guide.md", "# Tally\n\n## Install\n\nInstall it with `pip install tally`.\n");
    let mut client = Client::with_env(&project, &[("NEWB_MODEL", "offline")]);
    let question = json!({"question": "How do I install it?", "docs": "docs"});
    client.ok("ask_docs", question, &["pip install tally", "guide.md:"]);
    client.fails("ask_docs", json!({"question": "How?", "docs": "missing"}), &["missing"]);
    assert!(project.cassettes().is_empty());
}

#[test]
fn the_docs_are_followed() {
    let page = "# Tally\n\n```console\n$ echo three\nthree\n```\n";
    let project = Project::new();
    let mut client = Client::with_env(project.write("README.md", page), &[("NEWB_RUNTIME", "host")]);
    client.ok("follow_docs", json!({"page": "README.md"}), &["1 of 1"]);
    project.write("README.md", page.replace("\nthree", "\nfour"));
    client.fails("follow_docs", json!({"page": "README.md"}), &["README.md:", "four"]);
    client.ok("follow_docs", json!({"page": "README.md", "list": true}), &["README.md"]);
}
