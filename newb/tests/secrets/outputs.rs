//! Each way in which a secret comes to be known, and each thing that must be left as it is.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::{assert_hidden, made_up, run_and_collect};

const SNAPSHOT: &str = ".cassettes/screens/tests_newb.yaml/t/s.txt";

fn none() -> (&'static str, String) {
    ("RECORD_MODE", "none".to_owned())
}

fn snapshot_of(command: &str, mask: &[&str]) -> Project {
    let steps = json!([{"exit": 0}, {"snapshot": "s", "mask": mask}]);
    Project::with_tests(&json!([{"name": "t", "spawn": command, "steps": steps}]).to_string())
}

fn private_key(lines: &[String]) -> String {
    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} PRIVATE KEY-----"));
    format!("{begin}\n{}\n{end}\n", lines.join("\n"))
}

#[test]
fn undeclared_secrets_are_masked_alike_on_every_machine() {
    let project = snapshot_of("echo $MYAPP_API_KEY $NOTE $REGION $DB_PASSWORD $TOKEN_FILE", &[]);
    let env = |seed| {
        let harmless = [("REGION", "north-2"), ("DB_PASSWORD", "postgres"), ("TOKEN_FILE", "/run/token")];
        let secrets = [("MYAPP_API_KEY", made_up(seed, 20)), ("NOTE", format!("ghp_{}", made_up(seed + 1, 36)))];
        [&harmless.map(|(name, value)| (name, value.to_owned()))[..], &secrets].concat()
    };
    let (ran, all) = run_and_collect(&project, &env(1));
    ran.passed();
    assert_eq!(project.read(SNAPSHOT), "${MYAPP_API_KEY} REDACTED north-2 postgres /run/token\n");
    assert_hidden(&format!("{} {}", made_up(1, 20), made_up(2, 36)), &all);
    project.test(&[env(3), vec![none(), ("NEVER_SHOWN_TOKEN", made_up(5, 20))]].concat()).passed();
}

#[test]
fn a_snapshot_tells_a_shortened_secret_from_the_whole() {
    let project = snapshot_of("echo $API_TOKEN | cut -c 1-$SHOWN", &[]);
    let env = |shown: &str| [("API_TOKEN", made_up(1, 40)), ("SHOWN", shown.to_owned())];
    project.test(&env("12")).passed();
    project.test(&env("40")).failed("-part(${API_TOKEN})");
}

#[test]
fn a_snapshot_that_was_saved_with_less_masked_still_matches() {
    let token = made_up(1, 24);
    for (mask, saved) in [(&[][..], format!("key={token} ok")), (&["=[a-zA-Z0-9]{24}"], "key[masked] ok".to_owned())] {
        let project = snapshot_of("echo key=$API_TOKEN $STATE", mask);
        project.write(SNAPSHOT, &saved);
        let env = |state: &str| [none(), ("API_TOKEN", token.clone()), ("STATE", state.to_owned())];
        project.test(&env("ok")).passed();
        assert_hidden(&token, &project.test(&env("bad")).failed("is not the one in").stdout);
    }
}

#[test]
fn a_password_on_any_line_of_a_type_is_masked() {
    let program = "printf 'User: '; read u; stty -echo; printf 'Password: '; read p; echo; echo Welcome $u";
    let steps = json!([{"see": "User"}, {"type": "annabel\nplain words\n"}, {"see": "Welcome"}, {"see": "absent"}]);
    let project = Project::with_tests(&json!([{"spawn": program, "steps": steps}]).to_string());
    let (ran, all) = run_and_collect(&project, &[]);
    ran.failed(r"annabel\n${PASSWORD_1}");
    assert_hidden("plain words", &all);
}

#[test]
fn a_key_that_is_written_out_in_a_sentence_replays_as_written() {
    let key = format!("ghp_{}", made_up(1, 36));
    let program = "printf 'Label: '; read a; echo Got ${#a}";
    let steps = json!([{"step": format!("Enter '{key}' as the label")}, {"see": "Got 40"}]);
    let project = Project::with_tests(&json!([{"spawn": program, "steps": steps}]).to_string());
    let (ran, all) = run_and_collect(&project, &[]);
    ran.passed();
    assert_hidden(&key, &all);
    project.test(&[none()]).passed();
}

#[test]
fn a_private_key_among_the_docs_reaches_no_model_even_in_part() {
    let lines: Vec<String> = (1..9).map(|seed| made_up(seed, 64)).collect();
    for filler in [0, 4000] {
        let project = Project::with_tests("- {prompt: What does it do?, expect_contains: counts words}");
        project.write("README.md", format!("# Tally\n\nTally counts words.\n{}", "More words.\n".repeat(filler)));
        project.write("deploy-key.txt", private_key(&lines));
        let calls =
            [Say::call("search", json!({"query": &lines[4][..6]})), Say::call("read", json!({"path": "README.md"}))];
        let answer = Say::text("It counts words [README.md:3].");
        let model = ScriptedModel::saying(calls.into_iter().filter(|_| filler > 0).chain([answer]));
        project.test(&model.env()).passed();
        let asked = model.requests().pop().unwrap().text();
        assert!(asked.contains("Tally counts words") && asked.contains("REDACTED"), "{asked}");
        lines.iter().for_each(|line| assert_hidden(line, &asked));
    }
}

#[test]
fn a_trace_has_no_frame_with_the_start_of_an_undeclared_key() {
    let body = made_up(1, 36);
    let project = Project::with_tests("- {spawn: sh slow.sh, steps: [exit: 0]}");
    project.write("slow.sh", format!("printf 'key ghp_{}'; sleep 0.2; echo {}", &body[..12], &body[12..]));
    let (ran, all) = run_and_collect(&project, &[]);
    ran.passed();
    assert!(all.contains("key REDACTED"), "{all}");
    assert_hidden(&body, &all);
}

#[test]
fn an_undeclared_key_is_masked_after_its_start_has_scrolled_off() {
    let (body, lines) = (made_up(1, 95), (2..14).map(|seed| made_up(seed, 64)).collect::<Vec<_>>());
    let unfinished = private_key(&lines).replace("-----END PRIVATE KEY-----\n", "");
    let cases =
        [("30x4", format!("sk-ant-api03-{body}\nready"), body), ("80x6", unfinished + "ready", lines[8..].concat())];
    for (size, shown, secret) in cases {
        let test = json!([{"spawn": "cat shown", "size": size, "steps": [{"exit": 0}, {"see": "absent"}]}]);
        let (ran, all) = run_and_collect(Project::with_tests(&test.to_string()).write("shown", shown), &[]);
        ran.failed("│ REDACTED");
        assert_hidden(&secret, &all);
    }
}

#[test]
fn a_save_that_is_killed_leaves_no_draft() {
    let project = Project::with_tests("- {spawn: seq 2000, http: off, steps: [exit: 0, snapshot: s]}");
    // The kernel kills a process as its file outgrows this limit.
    let ran = project.command("sh").args(["-c", "ulimit -c 0; ulimit -f 2; exec newb test"]).output().unwrap();
    assert!(ran.status.code().is_none() && project.path().join(".cassettes/screens").exists(), "{ran:?}");
    let deadline = Instant::now() + Duration::from_secs(30);
    while !project.cassettes().is_empty() {
        assert!(Instant::now() < deadline, "{:?}", project.cassettes());
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn what_was_recorded_with_less_masked_replays() {
    let value = made_up(1, 24);
    let steps = json!([{"exit": 0}, {"ask": "What is the id?", "judge": "Gives an id."}]);
    let project =
        Project::with_tests(&json!([{"spawn": format!("echo id {value} ready"), "steps": steps}]).to_string());
    let answer = format!("It is {value} [screen:1].");
    let model = ScriptedModel::new(move |asked| match asked.schema() {
        None => Say::text(&answer),
        Some(schema) if schema["required"][1] == "failed" => Say::json(json!({"reason": "", "failed": false})),
        Some(_) => Say::json(json!({"reason": "It does.", "passed": true})),
    });
    project.write("README.md", "# Tool\n").test(&model.env()).passed();
    assert_hidden(&value, &project.test(&[none(), ("APP_TOKEN", value.clone())]).passed().stdout);
}
