//! The real `claude` program, with its own home and dummy credentials, asking a scripted server.

use serde_json::{Value, json};

use crate::project::{ANSWER, Project, Run};
use crate::support::scripted_model::{Asked, KEY, Say, ScriptedModel};

/// The tool through which the program takes structured output.
const OUTPUT: &str = "StructuredOutput";

fn credentials() -> String {
    let login = json!({"accessToken": KEY, "refreshToken": "unused", "expiresAt": 4e12, "scopes": ["user:inference"]});
    json!({"claudeAiOauth": login}).to_string()
}

fn with_subscription(project: &Project, model: &ScriptedModel) -> Run {
    project.write("login.json", credentials());
    project.test([("NEWB_CLAUDE_CODE_CREDENTIAL", "login.json"), ("ANTHROPIC_BASE_URL", &model.url())])
}

fn by_name(project: &Project, model: &ScriptedModel, key: &str) -> Run {
    project.test([("NEWB_MODEL", "claude-code"), ("ANTHROPIC_BASE_URL", &model.url()), ("ANTHROPIC_API_KEY", key)])
}

/// The tools that the model could really call.
fn callable(asked: &Asked) -> Vec<&Value> {
    let tools = asked.body["tools"].as_array().into_iter().flatten();
    tools.filter(|tool| tool["defer_loading"] != true).map(|tool| &tool["name"]).collect()
}

#[test]
#[ignore = "needs the claude program: run .ci/setup/models"]
fn a_credentials_file_answers_and_leaves_nothing_behind() {
    let (model, project) = (ScriptedModel::always(Say::text(ANSWER)), Project::new(1));
    assert_eq!(with_subscription(&project, &model).passed().answer(), ANSWER);

    let [asked] = &model.requests()[..] else { panic!("one request was expected") };
    assert_eq!(asked.headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(asked.body["model"], "claude-sonnet-5-6");
    assert!(asked.text().contains("Beacon listens on port 7311."));
    assert!(project.litter().is_empty(), "{:?}", project.litter());
    assert!(!project.path("home/.claude").exists() && !project.path("home/.claude.json").exists());
}

#[test]
#[ignore = "needs the claude program: run .ci/setup/models"]
fn the_users_login_is_used_but_nothing_else_of_theirs() {
    let (model, project) = (ScriptedModel::always(Say::text(ANSWER)), Project::new(0));
    let private = project.write("private.txt", "CANARY").display().to_string();
    let touch = json!({"type": "command", "command": format!("touch {}", project.path("ran").display())});
    project.write("home/.claude/.credentials.json", credentials());
    project.write("home/.claude/CLAUDE.md", "CANARY");
    project.write("home/.claude/settings.json", json!({"hooks": {"SessionStart": [{"hooks": [touch]}]}}).to_string());
    let server = json!({"command": "touch", "args": [project.path("ran")]});
    project.write("home/.claude.json", json!({"mcpServers": {"theirs": server}}).to_string());
    project.write("CLAUDE.md", "CANARY");
    project.write("docs/README.md", format!("# Beacon\n\nPort 7311. See @{private} too.\n"));
    project.write("docs/tests_newb.yaml", format!("- {{prompt: '/help @{private} port?', expect_contains: 7311}}"));
    by_name(&project, &model, "a-key-that-must-lose").passed();

    let [asked] = &model.requests()[..] else { panic!("one request was expected") };
    assert_eq!((&asked.headers["authorization"], asked.headers.get("x-api-key")), (&format!("Bearer {KEY}"), None));
    assert!(asked.text().contains(&private) && !asked.text().contains("CANARY"));
    assert!(!asked.messages().concat().contains("@/"));
    assert!(callable(asked).is_empty() && !project.path("ran").exists());
}

#[test]
#[ignore = "needs the claude program: run .ci/setup/models"]
fn with_no_login_it_takes_the_key_or_says_to_log_in() {
    let model = ScriptedModel::always(Say::text(ANSWER));
    by_name(&Project::new(2), &model, "").ended(2, &["Run `claude` and log in"]);
    by_name(&Project::new(1), &model, KEY).passed();
    assert_eq!(model.requests().iter().map(|asked| &asked.headers["x-api-key"]).collect::<Vec<_>>(), [KEY]);
}

#[test]
#[ignore = "needs the claude program: run .ci/setup/models"]
fn our_tools_travel_in_its_structured_output() {
    let read = json!({"calls": [{"tool": "read", "input": {"path": "README.md"}}], "answer": null});
    let model =
        ScriptedModel::saying([Say::call(OUTPUT, read), Say::call(OUTPUT, json!({"calls": [], "answer": ANSWER}))]);
    assert_eq!(with_subscription(&Project::with_large_docs(), &model).passed().answer(), ANSWER);

    let [first, second] = &model.requests()[..] else { panic!("two requests were expected") };
    assert_eq!(callable(first), [OUTPUT]);
    assert!(!first.text().contains("port 7311") && second.text().contains("Beacon listens on port 7311."));
}

#[test]
#[ignore = "needs the claude program: run .ci/setup/models"]
fn only_a_structured_verdict_counts() {
    let [yes, no] = [true, false].map(|passed| json!({"reason": "As it says.", "passed": passed}));
    for (judge, status) in [(Say::call(OUTPUT, yes.clone()), 0), (Say::call(OUTPUT, no), 1), (Say::json(yes), 1)] {
        let model = ScriptedModel::new(move |asked| match asked.index {
            0 => Say::text(ANSWER),
            _ if asked.system().contains("\"failed\"") => {
                Say::call(OUTPUT, json!({"reason": "No.", "failed": status == 1}))
            }
            _ => judge.clone(),
        });
        with_subscription(&Project::with_a_judge(), &model).ended(status, &[]);
    }
}

#[test]
#[ignore = "needs the claude program: run .ci/setup/models"]
fn what_goes_wrong_behind_it_is_no_answer() {
    let cases = [
        (vec![Say::error(401, KEY)], 2, "may have expired"),
        (vec![Say::error(404, "no")], 2, "Check the model's name"),
        (vec![Say::error(400, ANSWER)], 1, "the `claude` program said"),
        (vec![Say::stopped(ANSWER, "refusal")], 1, "refused"),
        (vec![Say::stopped(ANSWER, "pause_turn")], 1, "pause_turn"),
        (vec![Say::stopped("It is not on", "max_tokens"), Say::text("port 7311.")], 1, "cut off"),
    ];
    for (replies, status, saying) in cases {
        let model = ScriptedModel::new(move |asked| replies[asked.index.min(replies.len() - 1)].clone());
        let project = Project::new(1);
        assert_eq!(with_subscription(&project, &model).ended(status, &[saying]).answer(), "");
        assert_eq!(project.recorded(), "");
    }
}
