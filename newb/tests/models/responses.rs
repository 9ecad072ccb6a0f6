//! OpenAI's Responses protocol: what newb sends in it, and which replies count.

use serde_json::{Value, json};

use crate::project::{ANSWER, Project};
use crate::support::scripted_model::{Say, ScriptedModel};

fn completed(output: Value) -> Say {
    Say::raw(200, &[], json!({"status": "completed", "output": output}).to_string())
}

fn message(text: &str, phase: &str) -> Value {
    json!({"type": "message", "role": "assistant", "phase": phase, "content": [{"type": "output_text", "text": text}]})
}

#[test]
fn a_gateway_that_refuses_tools_in_chat_is_asked_through_responses_with_nothing_stored() {
    let model = ScriptedModel::new(|asked| match asked.turn() {
        _ if asked.is_openai() => Say::error(400, "Function tools are not supported here. Use /v1/responses."),
        0 => Say::call("read", json!({"path": "README.md"})),
        _ => Say::text(ANSWER),
    });
    let run = Project::with_large_docs().test(model.openai_env());
    assert_eq!(run.passed().report["tests"][0]["tokens"], json!({"input": 200, "output": 20}));

    let [chat, first, second] = &model.requests()[..] else { panic!("three requests were expected") };
    assert_eq!((&*second.path, first.system(), first.tools()), ("/v1/responses", chat.system(), chat.tools()));
    let keys: Vec<_> = first.body.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["input", "instructions", "max_output_tokens", "model", "store", "tools"]);
    assert_eq!([&first.body["store"], &second.body["store"], &first.body["tools"][0]["strict"]], [false; 3]);
    let [_, reasoning, call, result] = &second.body["input"].as_array().unwrap()[..] else { panic!("{second:?}") };
    assert_eq!((&reasoning["encrypted_content"], &result["call_id"]), (&json!("sealed"), &call["call_id"]));
    assert!(result["type"] == "function_call_output" && second.last().contains("Beacon listens on port 7311."));
}

#[test]
fn reasoning_that_the_server_did_not_hand_over_is_not_referred_to() {
    let call = json!({"type": "function_call", "id": "fc_1", "call_id": "c", "name": "read", "arguments": r#"{"path":"README.md"}"#});
    let turn = completed(json!([{"type": "reasoning", "id": "rs_1", "summary": []}, call]));
    let model = ScriptedModel::saying([turn, Say::text(ANSWER)]);
    Project::with_large_docs().test(model.responses_env()).passed();
    let input = model.requests()[1].body["input"].to_string();
    assert!(input.contains("function_call_output") && !input.contains("rs_1") && !input.contains("fc_1"), "{input}");
}

#[test]
fn a_structured_reply_is_asked_for_with_a_strict_schema() {
    let model = ScriptedModel::saying([Say::text(ANSWER), Say::text("Yes.")]);
    Project::with_a_judge().test(model.responses_env()).ended(1, &["ungraded"]);
    let format = &model.requests()[1].body["text"]["format"];
    assert_eq!((&format["type"], &format["strict"]), (&json!("json_schema"), &json!(true)));
    assert!(format["name"].is_string() && format["schema"]["properties"].is_object());
}

#[test]
fn only_the_final_answer_of_a_complete_response_is_graded() {
    let mut unfinished = message(ANSWER, "final_answer");
    unfinished["status"] = json!("incomplete");
    let refusal = json!({"type": "message", "content": [{"type": "refusal", "refusal": "No."}]});
    let thought = json!({"type": "reasoning", "summary": [{"type": "summary_text", "text": ANSWER}]});
    let failed = json!({"status": "failed", "error": {"code": "invalid_prompt", "message": "Not this."}});
    for (reply, saying) in [
        (Say::stopped(ANSWER, "max_output_tokens"), "cut off"),
        (Say::stopped(ANSWER, "content_filter"), "refused"),
        (Say::raw(200, &[], json!({"status": "queued", "output": [message(ANSWER, "")]}).to_string()), "`queued`"),
        (Say::raw(200, &[], failed.to_string()), "Not this."),
        (completed(json!([unfinished])), "`incomplete`"),
        (completed(json!([refusal, message(ANSWER, "final_answer")])), "refused"),
        (completed(json!([thought, message(ANSWER, "commentary")])), "empty"),
        (
            completed(json!([{"type": "function_call", "call_id": "c", "name": "read", "arguments": "{\"pa"}])),
            "malformed",
        ),
    ] {
        let (model, project) = (ScriptedModel::always(reply), Project::new(1));
        assert_eq!(project.test(model.responses_env()).ended(1, &[saying]).answer(), "");
        assert_eq!((model.requests().len(), project.recorded()), (1, String::new()), "{saying}");
    }
    let model = ScriptedModel::always(completed(json!([
        message("Let me see.", "commentary"),
        message(ANSWER, "final_answer")
    ])));
    assert_eq!(Project::new(1).test(model.responses_env()).passed().answer(), ANSWER);
}
