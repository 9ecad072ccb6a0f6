//! What goes wrong between newb and a server. None of it may be graded or recorded as an answer.

use serde_json::json;

use crate::project::{ANSWER, PROTOCOLS, Project};
use crate::support::scripted_model::{KEY, Say, ScriptedModel};

#[test]
fn a_passing_fault_is_tried_again() {
    let told_to = Say::raw(400, &[("x-should-retry", "true"), ("retry-after", "0.001")], "");
    let faults = [408, 409, 429, 500, 503, 529].map(|status| Say::error(status, "busy"));
    for fault in faults.into_iter().chain([told_to, Say::Cut]) {
        for protocol in PROTOCOLS {
            let model = ScriptedModel::saying([fault.clone(), Say::text(ANSWER)]);
            Project::new(1).test(protocol(&model)).passed();
            assert_eq!(model.requests().len(), 2, "{fault:?}");
        }
    }
}

#[test]
fn a_lasting_fault_fails_the_test_and_says_why() {
    let cases = [
        (Say::error(429, "slow down"), 5, "lower `max_requests`"),
        (Say::error(529, "Overloaded"), 5, "after 5 tries"),
        (Say::error(400, "prompt is too long: 7311"), 1, "prompt is too long"),
        (Say::raw(500, &[("x-should-retry", "false")], ANSWER), 1, "HTTP 500"),
        (Say::raw(429, &[("retry-after", "3600")], ""), 1, "a wait of 3600 s"),
        (Say::raw(503, &[("retry-after", "Fri, 01 Jan 2100 00:00:00 GMT")], ""), 1, "a wait of"),
        (Say::Cut, 3, "was cut"),
        (Say::raw(200, &[], format!("{{\"content\": \"{ANSWER}")), 1, "no valid JSON"),
        (Say::raw(200, &[], "<html>7311</html>"), 1, "no valid JSON"),
        (Say::raw(200, &[], "[".repeat(100_000)), 1, "no valid JSON"),
        (Say::raw(200, &[], "[7311]"), 1, "malformed"),
        (Say::raw(200, &[], json!({"error": {"message": ANSWER}}).to_string()), 1, "sent the error"),
        (Say::text(" \n"), 1, "empty"),
        (Say::text(ANSWER.repeat(300_000)), 1, "limit of 8 MiB"),
    ];
    for (fault, tries, saying) in cases {
        for protocol in PROTOCOLS {
            let (model, project) = (ScriptedModel::always(fault.clone()), Project::new(1));
            let run = project.test(protocol(&model));
            assert_eq!(run.ended(1, &[saying]).answer(), "");
            assert_eq!((model.requests().len(), project.recorded()), (tries, String::new()), "{saying}");
        }
    }
}

#[test]
fn a_stall_ends_at_the_time_limit() {
    for protocol in PROTOCOLS {
        let (model, project) = (ScriptedModel::always(Say::Stall), Project::new(1));
        project.write("newb.toml", "model_timeout = 0.2");
        project.test(protocol(&model)).ended(1, &["after 2 tries", "timed out", "model_timeout"]);
    }
}

#[test]
fn an_unfinished_reply_is_no_answer() {
    let [anthropic, openai] = PROTOCOLS;
    let cases = [
        (anthropic, "max_tokens", "cut off"),
        (anthropic, "model_context_window_exceeded", "cut off"),
        (anthropic, "refusal", "refused"),
        (anthropic, "pause_turn", "stopped before the end"),
        (anthropic, "schema_enforcement_failed", "the form asked for"),
        (anthropic, "tool_use", "called none"),
        (anthropic, "a_new_reason", "`a_new_reason`"),
        (openai, "length", "cut off"),
        (openai, "content_filter", "refused"),
        (openai, "tool_calls", "called none"),
        (openai, "abort", "`abort`"),
    ];
    for (protocol, reason, saying) in cases {
        let (model, project) = (ScriptedModel::always(Say::stopped(ANSWER, reason)), Project::new(1));
        assert_eq!(project.test(protocol(&model)).ended(1, &[saying]).answer(), "");
        assert_eq!((model.requests().len(), project.recorded()), (1, String::new()), "{reason}");
    }
}

#[test]
fn a_refusal_that_would_only_repeat_is_sent_once_and_stops_the_run() {
    let coded = |status, code| Say::raw(status, &[], json!({"error": {"message": "No.", "code": code}}).to_string());
    let cases = [
        (Say::error(401, &format!("{KEY} is not a key")), "_API_KEY was refused"),
        (Say::error(401, &format!("{} {KEY}", "x".repeat(380))), "_API_KEY was refused"),
        (Say::error(403, "forbidden"), "_API_KEY was refused"),
        (Say::error(404, "model: scripted"), "no such model"),
        (coded(400, "model_not_found"), "no such model"),
        (coded(429, "insufficient_quota"), "no credit left"),
    ];
    for (refusal, saying) in cases {
        for protocol in PROTOCOLS {
            let (model, project) = (ScriptedModel::always(refusal.clone()), Project::new(6));
            project.write("newb.toml", "max_requests = 1");
            let run = project.test(protocol(&model));
            assert_eq!(run.ended(2, &[]).text.matches(saying).count(), 1, "{}", run.text);
            assert_eq!(model.requests().len(), 1, "{refusal:?}");
        }
    }
}

#[test]
fn a_redirect_is_not_followed() {
    for status in [301, 302, 307, 308] {
        for protocol in PROTOCOLS {
            let other = ScriptedModel::always(Say::text(ANSWER));
            let model = ScriptedModel::always(Say::raw(status, &[("location", &other.url())], ""));
            Project::new(1).test(protocol(&model)).ended(1, &["redirects to", &other.url()]);
            assert!(other.requests().is_empty());
        }
    }
}

#[test]
fn credentials_in_a_url_are_not_printed() {
    let model = ScriptedModel::always(Say::error(400, "no"));
    let url = format!("{}/v1?key={KEY}", model.url().replace("//", &format!("//user:{KEY}@")));
    Project::new(1).test([("NEWB_MODEL", "openai/local"), ("OPENAI_BASE_URL", &url)]).ended(1, &[&model.url()]);
}
