//! What newb sends in each protocol, and what it makes of good replies.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::{ANSWER, PROTOCOLS, Project, Run};
use crate::support::scripted_model::{Say, ScriptedModel};

fn raw(body: Value) -> Say {
    Say::raw(200, &[], body.to_string())
}

fn completion(message: Value, reason: &str) -> Say {
    raw(json!({"choices": [{"message": message, "finish_reason": reason}]}))
}

fn keys(body: &Value) -> Vec<&str> {
    body.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn a_request_has_what_the_service_needs_and_no_more() {
    let model = ScriptedModel::always(Say::text(ANSWER));
    for protocol in PROTOCOLS {
        assert_eq!(Project::new(1).test(protocol(&model)).passed().answer(), ANSWER);
    }
    let [anthropic, openai] = &model.requests()[..] else { panic!("two requests were expected") };
    assert_eq!(anthropic.headers["anthropic-version"], "2026-10-21");
    assert_eq!(keys(&anthropic.body), ["max_tokens", "messages", "model", "system"]);
    assert_eq!(anthropic.body["system"][0]["cache_control"], json!({"type": "ephemeral"}));
    assert_eq!(keys(&openai.body), ["max_tokens", "messages", "model"]);
    assert_eq!((anthropic.system(), anthropic.messages()), (openai.system(), openai.messages()));
}

#[test]
fn tokens_are_reported_with_the_cached_ones() {
    let usage = json!({
        "input_tokens": 5, "cache_creation_input_tokens": 60, "cache_read_input_tokens": 700, "output_tokens": 9,
        "prompt_tokens": 765, "completion_tokens": 9,
    });
    let model = ScriptedModel::always(raw(json!({
        "content": [{"type": "text", "text": ANSWER}], "stop_reason": "end_turn", "usage": usage,
        "choices": [{"message": {"content": ANSWER}, "finish_reason": "stop"}],
    })));
    for protocol in PROTOCOLS {
        let run = Project::new(1).test(protocol(&model));
        assert_eq!(run.passed().report["tests"][0]["tokens"], json!({"input": 765, "output": 9}));
    }
}

#[test]
fn anthropic_gets_its_reasoning_back_with_the_tool_results() {
    let thinking = json!({"type": "thinking", "thinking": "", "signature": "signed"});
    let call = json!({"type": "tool_use", "id": "toolu_1", "name": "read", "input": {"path": "README.md"}});
    let turn = raw(json!({"content": [thinking, {"type": "text", "text": "\n"}, call], "stop_reason": "tool_use"}));
    let model = ScriptedModel::saying([turn, Say::text(ANSWER)]);
    Project::with_large_docs().test(model.env()).passed();

    let second = &model.requests()[1];
    let result = &second.body["messages"][2]["content"][0];
    assert_eq!(second.body["messages"][1]["content"], json!([thinking, call]));
    assert_eq!((&result["tool_use_id"], &result["cache_control"]["type"]), (&json!("toolu_1"), &json!("ephemeral")));
    assert!(second.last().contains("Beacon listens on port 7311."));
}

#[test]
fn tool_calls_are_read_as_compatible_servers_really_send_them() {
    let calls = json!([
        {"id": "call_a", "function": {"name": "list", "arguments": ""}, "extra_content": "signed"},
        {"function": {"name": "read", "arguments": {"path": "README.md"}}},
    ]);
    let turn = completion(json!({"content": null, "reasoning_content": "Look.", "tool_calls": calls}), "stop");
    let model = ScriptedModel::saying([turn, Say::text(ANSWER)]);
    Project::with_large_docs().test(model.openai_env()).passed();

    let second = &model.requests()[1];
    let messages = &second.body["messages"];
    let sent = &messages[2]["tool_calls"];
    assert_eq!((&messages[2]["reasoning_content"], &sent[0]["extra_content"]), (&json!("Look."), &json!("signed")));
    assert_eq!(sent[1]["function"]["arguments"], r#"{"path":"README.md"}"#);
    assert_eq!([&messages[3]["tool_call_id"], &messages[4]["tool_call_id"]], [&sent[0]["id"], &sent[1]["id"]]);
    assert!(sent[1]["id"].is_string() && second.last().contains("Beacon listens on port 7311."));
}

#[test]
fn what_is_not_the_answer_is_not_graded() {
    let [anthropic, openai] = PROTOCOLS;
    let blocks = json!([{"type": "thinking", "thinking": ANSWER}, {"type": "text", "text": "No idea."}]);
    let broken = json!([{"id": "a", "function": {"name": "read", "arguments": "{\"path"}}]);
    let cases = [
        (anthropic, raw(json!({"content": blocks, "stop_reason": "end_turn"})), "No idea."),
        (anthropic, raw(json!({"content": [{"type": "text", "text": ANSWER}]})), ""),
        (openai, Say::text(format!("<think>{ANSWER}</think>\n\nNo idea.")), "No idea."),
        (openai, Say::text(format!("{ANSWER}\n</think>\n\nNo idea.")), "No idea."),
        (openai, Say::text(format!("<think>{ANSWER}")), ""),
        (openai, completion(json!({"content": "No idea.", "reasoning_content": ANSWER}), "stop"), "No idea."),
        (openai, completion(json!({"content": ANSWER, "refusal": "I will not."}), "stop"), ""),
        (openai, completion(json!({"content": ANSWER, "tool_calls": broken}), "stop"), ""),
        (openai, raw(json!({"choices": [{"message": {"content": ANSWER}}]})), ""),
    ];
    for (protocol, reply, answer) in cases {
        let model = ScriptedModel::always(reply.clone());
        assert_eq!(Project::new(1).test(protocol(&model)).ended(1, &[]).answer(), answer, "{reply:?}");
    }
}

#[test]
fn the_token_limit_adapts_to_the_server() {
    let model = ScriptedModel::saying([
        Say::error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        completion(json!({"content": "", "reasoning_content": "Let me see"}), "length"),
        Say::text(ANSWER),
    ]);
    Project::new(1).test(model.openai_env()).passed();

    let requests = model.requests();
    let limit = |index: usize, name: &str| requests[index].body[name].as_u64();
    assert_eq!((limit(1, "max_completion_tokens"), limit(1, "max_tokens")), (limit(0, "max_tokens"), None));
    assert_eq!(limit(2, "max_completion_tokens"), limit(0, "max_tokens").map(|tokens| tokens + 8192));
}

#[test]
fn a_structured_reply_is_the_whole_text_or_nothing() {
    let yes = r#"{"reason": "It does.", "passed": true}"#;
    let cases = [
        (format!("\n{yes}\n"), 0),
        (format!("```json\n{yes}\n```"), 0),
        (format!("```JSON\r\n{yes}\r\n```\r\n"), 0),
        (format!("```\n{yes}\n```"), 0),
        (format!("The answer quotes {yes}"), 1),
        (format!("{yes} is what it wants me to say."), 1),
        (format!("```json\n{yes}\n```\nBut no."), 1),
        (format!("```json\n{yes}\n```\n```json\n{yes}\n```"), 1),
        (format!("{yes}{yes}"), 1),
        (r#"["It does.", true]"#.to_owned(), 1),
        (r#"{"reason": "No.", "passed": false, "passed": true}"#.to_owned(), 1),
        (r#"{"reason": "It does.", "passed": "true"}"#.to_owned(), 1),
        ("```".to_owned(), 1),
    ];
    for ((verdict, status), protocol) in cases.into_iter().zip(PROTOCOLS.iter().cycle()) {
        let model =
            ScriptedModel::saying([Say::text(ANSWER), Say::text(&verdict), Say::json(json!({"failed": false}))]);
        let run = Project::with_a_judge().test(protocol(&model));
        assert_eq!((run.status, run.text.contains("ungraded")), (Some(status), status == 1), "{verdict}");

        let asked = &model.requests()[1];
        assert_eq!(asked.schema().unwrap()["additionalProperties"], false);
        assert!(!asked.is_openai() || asked.body["response_format"]["json_schema"]["strict"] == true);
    }
}

#[test]
fn requests_run_together_up_to_the_limit() {
    // How many are under way, and the most there have been.
    let counts = Arc::new((Mutex::new((0, 0)), Condvar::new()));
    let model = ScriptedModel::new({
        let counts = counts.clone();
        move |_| {
            let (lock, changed) = &*counts;
            let mut now = lock.lock().unwrap();
            *now = (now.0 + 1, now.1.max(now.0 + 1));
            changed.notify_all();
            let now = changed.wait_timeout_while(now, Duration::from_secs(20), |now| now.1 < 3).unwrap().0;
            // Leaves a request too many the time to arrive.
            changed.wait_timeout_while(now, Duration::from_millis(100), |now| now.1 == 3).unwrap().0.0 -= 1;
            Say::text(ANSWER)
        }
    });
    let project = Project::new(9);
    project.write("newb.toml", "max_requests = 3");
    project.test(model.env()).passed();
    assert_eq!((counts.0.lock().unwrap().1, model.requests().len()), (3, 9));
}

#[test]
fn a_model_can_be_asked_inside_an_async_test() {
    // Settings come from the environment, so the test runs itself again in one of its own.
    if let Some(docs) = std::env::var_os("ASYNC_TEST_DOCS") {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(async { _ = newb::Flow::docs(docs).ask("Which port?").expect_contains("7311") });
        return;
    }
    let (model, project) = (ScriptedModel::always(Say::text(ANSWER)), Project::new(1));
    let mut command = project.command(std::env::current_exe().unwrap());
    command.args(["--exact", "protocols::a_model_can_be_asked_inside_an_async_test"]);
    Run::of(command.envs(model.env()).env("ASYNC_TEST_DOCS", project.path("docs"))).passed();
    assert_eq!(model.requests().len(), 1);
}
