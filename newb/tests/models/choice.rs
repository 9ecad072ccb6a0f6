//! Which model is asked, where, and with which credential.

use crate::project::{ANSWER, Project, Run};
use crate::support::scripted_model::{KEY, Say, ScriptedModel};

type Pairs<'a> = &'a [(&'static str, &'static str)];

#[test]
fn a_name_and_credentials_decide_the_request() {
    // Variables (URL stands for the server); then the path, model and credential that it must get.
    let anthropic = ("ANTHROPIC_BASE_URL", "URL");
    let local = ("NEWB_MODEL", "openai/org/Model:7b");
    let cases: [(Pairs, _, _, _); 9] = [
        (&[anthropic, ("ANTHROPIC_API_KEY", "key-a")], "/v1/messages", "claude-sonnet-5-6", Some("key-a")),
        (
            &[anthropic, ("ANTHROPIC_API_KEY", "key-a"), ("NEWB_ANTHROPIC_API_KEY", " key-b\r\n"), ("NEWB_MODEL", "")],
            "/v1/messages",
            "claude-sonnet-5-6",
            Some("key-b"),
        ),
        (
            &[("ANTHROPIC_BASE_URL", "URL/gw/v1/"), ("ANTHROPIC_API_KEY", "key-a"), ("NEWB_MODEL", "Claude-Haiku-5-5")],
            "/gw/v1/messages",
            "claude-haiku-5-5",
            Some("key-a"),
        ),
        (&[anthropic, ("NEWB_MODEL", "anthropic/Local")], "/v1/messages", "Local", None),
        (&[local, ("OPENAI_BASE_URL", "URL")], "/v1/chat/completions", "org/Model:7b", None),
        (&[local, ("OPENAI_BASE_URL", "URL/v1/chat/completions")], "/v1/chat/completions", "org/Model:7b", None),
        (&[local, ("OPENAI_BASE_URL", "URL/api/?v=2")], "/api/chat/completions?v=2", "org/Model:7b", None),
        (
            &[local, ("OPENAI_BASE_URL", "URL/v1"), anthropic, ("ANTHROPIC_API_KEY", "key-a")],
            "/v1/chat/completions",
            "org/Model:7b",
            None,
        ),
        (
            &[local, ("OPENAI_BASE_URL", "URL/v1"), ("OPENAI_API_KEY", "key-o"), ("NO_PROXY", "")],
            "/v1/chat/completions",
            "org/Model:7b",
            Some("Bearer key-o"),
        ),
    ];
    for (variables, path, name, credential) in cases {
        let model = ScriptedModel::always(Say::text(ANSWER));
        Project::new(1)
            .test(variables.iter().map(|&(name, value)| (name, value.replace("URL", &model.url()))))
            .passed();
        let asked = &model.requests()[0];
        let sent = asked.headers.get("x-api-key").or(asked.headers.get("authorization")).map(String::as_str);
        assert_eq!((&*asked.path, asked.body["model"].as_str(), sent), (path, Some(name), credential), "{variables:?}");
    }
}

#[test]
fn a_flag_beats_a_variable_and_a_test_beats_both() {
    let model = ScriptedModel::always(Say::text(ANSWER));
    let project = Project::new(0);
    let question = "prompt: Which port?, expect_contains: 7311";
    project.write("docs/tests_newb.yaml", format!("- {{{question}}}\n- {{{question}, model: claude-own}}"));
    let mut command = project.newb(&["test", "--model", "claude-flag", "--api-key", "key-flag"]);
    Run::of(command.envs(model.env()).env("NEWB_CLAUDE_CODE_CREDENTIAL", "unused.json")).passed();

    let requests = model.requests();
    let count = |name: &str| requests.iter().filter(|asked| asked.body["model"] == name).count();
    assert_eq!((count("claude-flag"), count("claude-own"), requests.len()), (1, 1, 2));
    assert!(requests.iter().all(|asked| asked.headers["x-api-key"] == "key-flag"));
}

#[test]
fn a_model_that_cannot_be_used_stops_the_run_and_says_why() {
    let local = ("NEWB_MODEL", "openai/local");
    let cases: [(Pairs, &[&str]); 9] = [
        (&[("NEWB_MODEL", "claude-opus-5-6")], &["`claude-opus-5-6`, named by NEWB_MODEL", "Set ANTHROPIC_API_KEY"]),
        (&[local], &["OPENAI_API_KEY", "OPENAI_BASE_URL"]),
        (&[("NEWB_MODEL", "ofline")], &["Did you mean `offline`?"]),
        (&[("NEWB_MODEL", "Haiku")], &["Did you mean `claude-haiku-5-5`?"]),
        (&[("NEWB_MODEL", "llama3")], &["write `openai/llama3`"]),
        (&[("NEWB_MODEL", "openai/")], &["Unknown model"]),
        (&[local, ("OPENAI_BASE_URL", "localhost:11434")], &["OPENAI_BASE_URL is not a URL"]),
        (&[local, ("OPENAI_BASE_URL", KEY)], &["OPENAI_BASE_URL is not a URL"]),
        (&[("ANTHROPIC_API_KEY", "half\nof it")], &["The key in ANTHROPIC_API_KEY has a line break"]),
    ];
    for (variables, saying) in cases {
        let model = ScriptedModel::always(Say::text(ANSWER));
        let url = model.url();
        Project::new(1).test(variables.iter().copied().chain([("ANTHROPIC_BASE_URL", &*url)])).ended(2, saying);
        assert!(model.requests().is_empty());
    }
}

#[test]
fn offline_by_name_asks_nothing_even_with_a_key() {
    let model = ScriptedModel::always(Say::text("From the model."));
    let run = Project::new(1).test(model.env().into_iter().chain([("NEWB_MODEL", "Offline".to_owned())]));
    assert!(run.passed().answer().contains("Beacon listens on port 7311."));
    assert!(model.requests().is_empty());
}

#[test]
fn a_recording_replays_when_the_named_model_has_no_key() {
    let (model, project) = (ScriptedModel::always(Say::text(ANSWER)), Project::new(1));
    project.test(model.env()).passed();
    let run = project.test(model.env().into_iter().filter(|(name, _)| *name != "ANTHROPIC_API_KEY"));
    assert_eq!((run.passed().answer(), model.requests().len()), (ANSWER, 1));
}

#[test]
fn doctor_says_which_model_is_in_effect_and_why() {
    let cases: [(Pairs, _); 5] = [
        (&[("OPENAI_API_KEY", KEY)], "the OPENAI_ variables need NEWB_MODEL=openai/NAME"),
        (&[("NEWB_MODEL", "offline")], "offline, named by NEWB_MODEL"),
        (
            &[("ANTHROPIC_API_KEY", KEY)],
            "claude-sonnet-5-6, the default, at URL/v1/messages with the key in ANTHROPIC_API_KEY",
        ),
        (&[("NEWB_MODEL", "claude-code"), ("PATH", "home")], "no `claude` program on PATH"),
        (&[("NEWB_MODEL", "claude-opus-5-6")], "needs a key or a subscription"),
    ];
    let model = ScriptedModel::always(Say::text(ANSWER));
    for (variables, saying) in cases {
        let project = Project::new(1);
        let run =
            Run::of(project.newb(&["doctor"]).envs(variables.iter().copied()).env("ANTHROPIC_BASE_URL", model.url()));
        assert!(run.text.contains(&saying.replace("URL", &model.url())), "{}", run.text);
    }
    assert!(model.requests().is_empty());
}
