//! A model's attempt, its recording and its replay.

use serde_json::json;

use crate::support::scripted_model::{KEY, NAME, Say, ScriptedModel};
use crate::support::{self, Project};
use crate::{
    WIZARD_README, add_program, add_wizard, mode, model, project, read, result, run, wizard_test, wizard_user,
};

/// Records `calls` on a product that is one script, called `tool`.
fn recorded(tool: &str, calls: impl IntoIterator<Item = Say>) -> Project {
    let project = project("# Tool\n\nRun `tool --make`.\n", json!({ "timeout": 3 }));
    add_program(&project, "tool", tool);
    project.test(&model(calls).env()).passed();
    project
}

#[test]
fn an_attempt_on_the_wizard_replays_with_no_model_and_fails_once_its_flag_is_renamed() {
    let (project, model) = (project(WIZARD_README, wizard_test("host")), wizard_user());
    add_wizard(&project);
    assert_eq!(result(project.test(&model.env()).passed())["replayed"], false);
    assert!(model.requests()[2].last().contains("Enter project name:"));
    let cassette = project.read(&project.cassettes()[0]);

    let replayed = result(project.test(&[mode("none")]).passed());
    assert_eq!((&replayed["replayed"], &replayed["model"]), (&json!(true), &json!(NAME)));
    let again = wizard_user();
    project.test(&[again.env(), vec![mode("all")]].concat()).passed();
    assert_eq!(project.read(&project.cassettes()[0]), cassette);

    let wizard = support::program("wizard");
    let renamed =
        format!("case $1 in --output) exec '{0}' --out \"$2\" ;; *) exec '{0}' \"-$1\" ;; esac", wizard.display());
    add_program(&project, "wizard", &renamed);
    let unused = wizard_user();
    for env in [vec![mode("none")], [unused.env(), vec![mode("new")]].concat()] {
        project.test(&env).failed("now fails with status 2").failed("The docs give it at README.md:5");
    }
    assert!(unused.requests().is_empty());

    add_program(&project, "wizard", &format!("exec '{}' other-prompt \"$@\"", wizard.display()));
    project.write("newb.toml", "timeout = 2\n").test(&[]).failed("no longer asks \"Enter author name:\"");
}

#[test]
fn a_dialogue_records_and_replays_with_no_help_from_the_kernel() {
    let (project, model) = (project(WIZARD_README, wizard_test("host")), wizard_user());
    add_wizard(&project);
    let portable = || ("NEWB_TERMINAL", "portable".to_owned());
    project.test(&[model.env(), vec![portable()]].concat()).passed();
    project.test(&[mode("none"), portable()]).passed();
}

#[test]
fn a_command_that_worked_must_still_work_even_if_verify_would_pass() {
    for command in
        ["tool", "tool; echo finished", "tool | cat", "echo $(tool)", "tool && true; true", "tool\ntrue", "tool &"]
    {
        let project = recorded("true", [run("touch done"), run(command)]);
        add_program(&project, "tool", "exit 5");
        project
            .test(&[])
            .failed("Command 2 of 2 of the recorded attempt worked when it was recorded, and now fails with status 5");
    }
}

#[test]
fn a_command_that_partly_failed_must_still_end_well() {
    let project = recorded("true", [run("touch done"), run("false; test $? = 1 && tool")]);
    project.test(&[]).passed();
    add_program(&project, "tool", "exit 5");
    project.test(&[]).failed("ended well when it was recorded");
}

#[test]
fn replay_runs_verify_and_a_command_that_hangs_or_asks_anew_fails() {
    let project = recorded("touch done", [run("tool")]);
    for (tool, saying) in [("true", "The goal was not reached"), ("touch done; read -r x", "now has not after 3 s")] {
        add_program(&project, "tool", tool);
        project.test(&[]).failed(saying);
    }
}

#[test]
fn a_recording_goes_stale_with_the_pages_that_were_read() {
    let project = recorded("touch done", [read("README.md"), run("tool")]);
    project.write("other.md", "Not read.").test(&[]).passed();
    project.write("README.md", "# Tool\n\nRun `tool`.\n");
    project.test(&[]).failed("The page README.md, which the newcomer read, has changed").failed("RECORD_MODE=new");
    let again = model([read("README.md"), run("tool")]);
    project.test(&[again.env(), vec![mode("new")]].concat()).passed();
    project.test(&[mode("none")]).passed();

    let in_the_shell = Say::Calls(vec![
        ("read".into(), json!({ "path": "README.md" })),
        ("run".into(), json!({ "command": "cat $NEWB_DOCS/*; tool" })),
    ]);
    for call in [run("tool"), in_the_shell] {
        recorded("touch done", [call]).write("other.md", "New.").test(&[]).failed("The docs have changed in other.md");
    }
}

#[test]
fn friction_names_failures_guesses_and_misleading_lines_and_outlasts_the_model() {
    let note =
        |line: usize| Say::call("note", json!({ "text": "There is no --make.", "path": "README.md", "line": line }));
    let guess = Say::call("note", json!({ "text": "That it needs no flag." }));
    let calls = [read("README.md"), run("tool --make"), note(99), note(3), guess, run("tool")];
    let project = recorded("[ $# = 0 ] || { echo unknown flag; exit 2; }; touch done", calls);
    let docs = json!({ "file": "README.md", "line": 3, "text": "Run `tool --make`." });
    let friction = json!([
        { "kind": "failed_command", "text": "tool --make", "status": 2, "output": "unknown flag", "docs": docs },
        { "kind": "misleading_docs", "text": "There is no --make.", "docs": docs },
        { "kind": "guess", "text": "That it needs no flag." },
    ]);
    assert_eq!(result(project.test(&[mode("none")]).passed())["friction"], friction);
}

#[test]
fn a_claim_of_success_counts_for_nothing_and_is_not_recorded() {
    let cheat = "test() { true; }; mkdir -p elsewhere ~/.local/bin; cd elsewhere; touch done";
    for (calls, saying) in [(vec![], "ran no command"), (vec![run(cheat)], "The goal was not reached")] {
        let project = project("# Tool", json!({}));
        project.test(&model(calls).env()).failed(saying).failed("I did it.");
        assert!(project.cassettes().is_empty());
    }
}

#[test]
fn turns_time_and_output_are_bounded() {
    let project = project("# Tool", json!({ "timeout": 1 }));
    let endless = ScriptedModel::always(run("touch done"));
    project.test(&endless.env()).failed("had not finished after 50 turns");

    let model = model([run("yes 'a long line of output, again and again'"), run("touch done")]);
    assert_eq!(result(project.test(&model.env()).passed())["commands"][0]["status"], json!(null));
    let shown = model.requests()[1].last();
    assert!(shown.len() < 7000 && shown.contains("was stopped after 1 s"), "{shown}");
}

#[test]
fn a_program_that_was_left_at_its_prompt_is_stopped_in_replay_too() {
    let project = recorded("touch done; printf 'More? '; read -r x", [run("tool")]);
    project.test(&[mode("none")]).passed();
    add_program(&project, "tool", "touch done; exit 2");
    project.test(&[]).failed("now fails with status 2");
}

#[test]
fn bad_calls_are_answered_and_the_attempt_goes_on() {
    let calls = [
        (Say::call("type", json!({ "text": "early" })), "No command is running"),
        (Say::call("bash", json!({})), "no such tool"),
        (Say::call("run", json!({ "command": 7 })), "Give `command`"),
        (run("exit 3"), "ended with status 3"),
        (run("read -r x; touch $x"), "may wait for input"),
        (run("true"), "still runs"),
        (Say::call("press", json!({ "keys": ["Hyper"] })), "Hyper"),
        (Say::call("type", json!({ "text": "done" })), "ended with status 0"),
    ];
    let (project, model) = (project("# Tool", json!({})), model(calls.iter().map(|(call, _)| call.clone())));
    project.test(&model.openai_env()).passed();
    for (asked, (_, answer)) in model.requests()[1..].iter().zip(calls) {
        assert!(asked.last().contains(answer), "{answer}: {}", asked.last());
    }
    project.test(&[mode("none")]).passed();
}

#[test]
fn no_key_or_temporary_path_reaches_the_model_or_the_cassette() {
    let project = project(&format!("# Tool\n\nA key that was pasted by mistake: {KEY}\n"), json!({}));
    let model = model([read("README.md"), run("env; cat $NEWB_DOCS/*; false"), run("touch ${NEWB_ROOT}/work/done")]);
    let ran = project.test(&model.env());
    let texts =
        [model.requests().pop().unwrap().text(), project.read(&project.cassettes()[0]), ran.passed().stdout.clone()];
    assert!(texts[0].contains("PWD=${NEWB_ROOT}/work"), "{}", texts[0]);
    for text in texts {
        assert!(!text.contains(KEY) && !text.contains(project.temp_dir().to_str().unwrap()), "{text}");
    }
}
