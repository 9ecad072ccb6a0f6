use serde_json::{Value, json};

use crate::project;
use crate::support::scripted_model::{Say, ScriptedModel};

pub const FREE: &str = "Go with whichever kind is meant for other code to import";

pub fn plan(guard: &str, actions: &[(&str, &str)], done: bool) -> Say {
    let actions: Vec<Value> = actions.iter().map(|(verb, text)| json!({"do": verb, "text": text})).collect();
    Say::json(json!({"guard": guard, "actions": actions, "done": done}))
}

pub fn choosing(label: &str) -> ScriptedModel {
    ScriptedModel::always(plan("Select project type:", &[("choose", label)], true))
}

pub fn with_mode(model: &ScriptedModel, mode: &str) -> Vec<(&'static str, String)> {
    model.env().into_iter().chain([("RECORD_MODE", mode.to_owned())]).collect()
}

const FINISH: [&str; 4] = ["Enter b", "Pick ruff", "Answer yes", "= kind=Library"];

#[test]
fn arrow_presses_are_stored_as_the_item_only_if_the_sentence_names_it() {
    let down = ("press", "Down");
    let model = ScriptedModel::always(plan("project type", &[down, down, down, ("press", "Enter")], true));
    let reordered = [("CHANGE", "reordered".to_owned()), ("RECORD_MODE", "none".to_owned())];
    let record = |sentence: &str, pinned: &str| {
        let project = project("wizard $CHANGE", &[&["Enter a", sentence], &FINISH[..]].concat());
        let recording = project.test(&model.openai_env());
        assert!(recording.passed().stderr.contains(pinned), "{recording:?}");
        project
    };
    record("I fancy the library today", "- choose: Library").test(&reordered).passed();
    record(FREE, "- press: Down").test(&reordered).failed("step 2 failed");
}

#[test]
fn an_editor_needs_no_guard() {
    let spawn = "printf '\\033[?1049hsome text'; stty raw -echo; a=$(head -c2); printf '\\033[?1049lgot %s' $a";
    let model = ScriptedModel::always(plan("", &[("type", "dd")], true));
    project(spawn, &["Get rid of this line", "= got dd"]).test(&model.env()).passed();
}

#[test]
fn a_step_may_take_several_screens_but_not_without_end() {
    let sentence = "Fill in the rest with defaults";
    let model = ScriptedModel::new(|asked| match asked.last() {
        screen if screen.contains("Created 13") => plan("", &[], true),
        _ => plan("Wizard", &[("press", "Enter"), ("press", "Enter"), ("press", "Enter")], true),
    });
    let whole = project("wizard $CHANGE", &["Enter a", sentence, "= kind=Web Application; author= linter=ruff"]);
    whole.test(&model.env()).passed();
    assert_eq!(model.requests().len(), 5);
    whole.test(&[]).passed();
    whole
        .test(&[("CHANGE", "other-prompt".to_owned())])
        .failed("- asked: Enter author name")
        .failed("The question is \"Enter license\"");
    whole.test(&[("CHANGE", "reordered".to_owned())]).failed("\"Web Application\" is not highlighted");

    let endless = ScriptedModel::always(plan("Again", &[("press", "Enter")], false));
    project("while :; do printf 'Again? '; read x; done", &[sentence]).test(&endless.env()).failed("after 12 screens");
}

#[test]
fn a_plan_that_code_cannot_verify_goes_back_once_and_is_never_stored() {
    for (sentence, reply, reason) in [
        (FREE, plan("Select project type:", &[], true), "the plan is empty"),
        (FREE, plan("Pick a flavour", &[("choose", "Library")], true), "is not on the screen"),
        (FREE, plan(" ", &[("choose", "Library")], true), "is not on the screen"),
        (FREE, plan("project type", &[("choose", "Plugin")], true), "has no item \"Plugin\""),
        (FREE, plan("project type", &[("press", "Library")], true), "is not one key"),
        (FREE, plan("project type", &[("run", "ls")], true), "is not an action"),
        (FREE, plan("project type", &[("type", "${TOKEN}")], true), "is not in the instruction"),
        (FREE, Say::text("Yes, done."), "not one JSON object"),
        ("I fancy 'Mobile App' today", plan("project type", &[("choose", "Library")], true), "names \"Mobile App\""),
        ("I fancy the library today", plan("project type", &[("press", "Enter")], true), "names \"Library\""),
    ] {
        let (project, model) = (project("wizard", &["Enter a", sentence]), ScriptedModel::always(reply));
        project.test(&model.env()).failed(reason);
        let requests = model.requests();
        assert!(
            requests.len() == 2 && requests[1].last().contains(reason) && project.cassettes().is_empty(),
            "{reason}"
        );
    }
    let model =
        ScriptedModel::saying([plan("project type", &[], true), plan("project type", &[("choose", "library")], true)]);
    project("wizard", &[&["Enter a", FREE], &FINISH[..]].concat()).test(&model.env()).passed();
}

#[test]
fn a_model_cannot_overrule_a_name_that_is_not_on_the_screen() {
    let model = choosing("Library");
    for lines in [
        ["Enter a", "Select 'Mobile App'"],
        ["Type a", "Enter author name 'Alice'"],
        ["Enter a", "? 'Library' is highlighted"],
    ] {
        project("wizard", &lines).test(&model.env()).failed("step 2 failed");
    }
}

#[test]
fn noise_is_not_recorded_and_does_not_break_replay() {
    let project = project(
        "printf \"Tool $NOISE\\nDeploy $NOISE in $PWD/out? \"; read x; echo got $x",
        &["Be agreeable", "= got sure"],
    );
    let noise = |noise: &str| ("NOISE", noise.to_owned());
    let model = ScriptedModel::always(plan("Deploy", &[("answer", "sure")], true));
    project.test(&[model.env(), vec![noise("v1.2.3 at 10:15:00 on localhost:4312 after 31ms")]].concat()).passed();
    let cassette = project.read(&project.cassettes()[0]);
    assert!(!cassette.contains("4312") && !cassette.contains(project.path().to_str().unwrap()), "{cassette}");
    project.test(&[noise("v2.0.0 at 23:59:01 on localhost:999 after 1.2s")]).passed();
    project.test(&[noise("and delete everything")]).failed("RECORD_MODE=all");
}

#[test]
fn no_secret_reaches_the_model_the_cassette_or_the_report() {
    let spawn = "printf 'Token: '; read a; echo $a; stty -echo; printf 'Password: '; read b; stty echo; echo $b; printf 'Sure? '; read c; echo \"${#a} ${#b} $c\"";
    let steps = crate::steps(&["Hand ${TOKEN} over as usual", "Whisper hunter22 to it", "Be agreeable", "= 10 8 sure"]);
    let project =
        crate::Project::with_tests(&json!([{"spawn": spawn, "secrets": "TOKEN", "steps": steps}]).to_string());
    let model = ScriptedModel::saying(
        [("Token", "${TOKEN}"), ("Password", "hunter22"), ("Sure", "sure")]
            .map(|(guard, text)| plan(guard, &[("answer", text)], true)),
    );
    let ran = project.test(&[model.env(), vec![("TOKEN", "tok-123456".to_owned())]].concat());
    let left =
        [ran.passed().stdout.clone(), ran.stderr, project.read(&project.cassettes()[0]), model.requests()[2].text()]
            .concat();
    assert!(!left.contains("tok-123456") && !left.contains("hunter22"), "{left}");
    project.test(&[("TOKEN", "another-10".to_owned()), ("RECORD_MODE", "none".to_owned())]).passed();
}
