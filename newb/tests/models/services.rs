//! Where one service differs from the others that speak its protocol.

use serde_json::{Value, json};

use crate::project::{ANSWER, PROTOCOLS, Project};
use crate::support::scripted_model::{KEY, Say, ScriptedModel};

fn raw(status: u16, body: Value) -> Say {
    Say::raw(status, &[("retry-after-ms", "1")], body.to_string())
}

/// A reply in both protocols, for which the server read this many tokens.
fn having_read(tokens: usize, message: Value) -> Say {
    let usage = json!({"input_tokens": tokens, "prompt_tokens": tokens});
    let (content, choice) =
        (json!([{"type": "text", "text": ANSWER}]), json!({"message": message, "finish_reason": "stop"}));
    raw(200, json!({"content": content, "stop_reason": "end_turn", "choices": [choice], "usage": usage}))
}

#[test]
fn anthropic_takes_a_token_and_custom_headers_but_neither_turns_a_model_on() {
    let model = ScriptedModel::always(Say::text(ANSWER));
    let run = |more: &[(&'static str, &str)]| {
        let headers = ("ANTHROPIC_CUSTOM_HEADERS", "Anthropic-Workspace-Id: wrk_1\r\n\r\nX-Route:  https://a:1 ");
        let given = [("ANTHROPIC_BASE_URL", &*model.url()), ("ANTHROPIC_AUTH_TOKEN", KEY), headers]
            .map(|(a, b)| (a, b.to_owned()));
        Project::new(1)
            .test(given.into_iter().chain(more.iter().map(|&(name, value)| (name, value.to_owned()))))
            .passed();
        model.requests().pop().map(|asked| asked.headers)
    };
    assert_eq!(run(&[]), None);
    for name in ["claude-haiku-5-5", "anthropic/other"] {
        let sent = run(&[("NEWB_MODEL", name)]).unwrap();
        assert_eq!((&sent["authorization"], sent.get("x-api-key")), (&format!("Bearer {KEY}"), None));
        assert_eq!([&sent["anthropic-workspace-id"], &sent["x-route"]], ["wrk_1", "https://a:1"]);
    }
    let sent = run(&[("ANTHROPIC_API_KEY", "key-a")]).unwrap();
    assert_eq!((&*sent["x-api-key"], sent.get("authorization")), ("key-a", None));
    let sent = run(&[("NEWB_MODEL", "openai/other"), ("OPENAI_BASE_URL", &model.url())]).unwrap();
    assert!(!sent.contains_key("authorization") && !sent.contains_key("x-route"));
}

#[test]
fn a_fault_with_anthropics_token_or_headers_names_the_variable_and_shows_no_value() {
    let headers = format!("X-Gateway: Bearer {KEY}");
    for (variable, value, reply, saying) in [
        ("ANTHROPIC_AUTH_TOKEN", KEY, Say::error(401, &format!("bad {KEY}")), "in ANTHROPIC_AUTH_TOKEN was refused"),
        ("ANTHROPIC_CUSTOM_HEADERS", &headers, Say::error(401, &format!("bad {KEY}")), "HTTP 401"),
        ("ANTHROPIC_CUSTOM_HEADERS", &format!("A: b\n{KEY}"), Say::text(ANSWER), "Line 2 of ANTHROPIC_CUSTOM_HEADERS"),
        (
            "ANTHROPIC_API_KEY",
            KEY,
            Say::error(400, "anthropic-workspace-id is required"),
            "set ANTHROPIC_CUSTOM_HEADERS=",
        ),
    ] {
        let model = ScriptedModel::always(reply);
        let variables = [("NEWB_MODEL", "anthropic/any"), ("ANTHROPIC_BASE_URL", &model.url()), (variable, value)];
        Project::new(1).test(variables).ended(2, &[saying]);
    }
}

#[test]
fn a_prompt_that_the_server_cut_in_silence_gives_no_answer() {
    let project = || {
        let project = Project::new(1);
        project.write("docs/guide.md", "Run `beacon --port 80` to start it, and see the log.\n".repeat(350));
        project
    };
    for protocol in PROTOCOLS {
        let (model, cut) = (ScriptedModel::always(having_read(2050, json!({"content": ANSWER}))), project());
        cut.test(protocol(&model)).ended(1, &["read only 2050 tokens", "OLLAMA_CONTEXT_LENGTH"]);
        assert_eq!(cut.recorded(), "");
        let model = ScriptedModel::new(|asked| having_read(asked.text().len() / 3, json!({"content": ANSWER})));
        project().test(protocol(&model)).passed();
    }
}

#[test]
fn so_does_a_conversation_whose_oldest_turns_were_dropped() {
    for (second, status) in [(3500, 1), (6000, 0)] {
        let read = |path| json!({"id": path, "function": {"name": "read", "arguments": {"path": path}}});
        let turn =
            having_read(3900, json!({"tool_calls": [read("README.md"), read("page1.md")], "reasoning": "Look."}));
        let model = ScriptedModel::saying([turn, having_read(second, json!({"content": ANSWER}))]);
        let run = Project::with_large_docs().test(model.openai_env());
        assert_eq!((run.status, run.text.contains("cut the prompt")), (Some(status), status == 1), "{}", run.text);
        assert_eq!(model.requests()[1].body["messages"][2]["reasoning"], "Look.");
    }
}

#[test]
fn deepseek_gets_the_schema_in_its_prompt_and_a_second_try_after_a_blank() {
    let model = ScriptedModel::saying([
        Say::text(ANSWER),
        Say::error(400, "This response_format type is unavailable now"),
        Say::text("   "),
        Say::text("Not JSON."),
    ]);
    Project::with_a_judge().test(model.openai_env()).ended(1, &["ungraded"]);
    let requests = model.requests();
    let fields = requests[1].schema().unwrap()["required"].to_string();
    assert_eq!(requests[2].body["response_format"], json!({"type": "json_object"}));
    assert!(requests[2].system().contains("json") && requests[2].system().contains(&fields));
    assert_eq!(requests[3].body, requests[2].body);
}

#[test]
fn a_passing_fault_inside_a_200_is_tried_again() {
    let choice = |mut choice: Value| {
        choice["message"] = json!({"content": "Port 1."});
        json!({"choices": [choice]})
    };
    for fault in [
        json!({"error": {"code": 502, "message": "The provider is down."}}),
        json!({"error": {"code": "rate_limit_exceeded", "message": "Slow down."}}),
        choice(json!({"finish_reason": "stop", "error": {"code": 429, "message": "Slow down."}})),
        choice(json!({"finish_reason": "error"})),
        choice(json!({"finish_reason": "insufficient_system_resource"})),
    ] {
        let model = ScriptedModel::saying([raw(200, fault.clone()), Say::text(ANSWER)]);
        assert_eq!(Project::new(1).test(model.openai_env()).passed().answer(), ANSWER, "{fault}");
    }
    let model = ScriptedModel::always(raw(200, json!({"error": {"code": 402, "message": "Add credits."}})));
    Project::new(1).test(model.openai_env()).ended(2, &["no credit left"]);
}

#[test]
fn input_that_openrouter_flags_fails_its_own_test_and_no_other() {
    let metadata = json!({"reasons": ["violence"], "flagged_input": "kill -9"});
    let flagged = raw(403, json!({"error": {"code": 403, "message": "Not allowed.", "metadata": metadata}}));
    let (model, project) = (ScriptedModel::saying([flagged, Say::text(ANSWER)]), Project::new(2));
    let run = project.test(model.openai_env());
    assert!(!run.ended(1, &["flagged the input"]).text.contains("was refused") && project.recorded().contains("7311"));
}
