use crate::model_steps::{FREE, choosing, plan, with_mode};
use crate::support::scripted_model::{NAME, Say, ScriptedModel};
use crate::{Project, project};

fn recorded() -> Project {
    let project = project("wizard", &["Enter a", FREE]);
    project.test(&choosing("Library").env()).passed();
    project
}

fn cassette(project: &Project) -> String {
    project.read(".cassettes/cli/tests_newb.yaml/t.json")
}

#[test]
fn a_model_is_asked_once_and_recording_twice_gives_the_same_bytes() {
    let (project, model) = (recorded(), choosing("CLI Tool"));
    assert_eq!(cassette(&project), cassette(&recorded()));
    assert!(cassette(&project).contains(NAME));
    for mode in ["once", "none", "new", "", "NONE"] {
        project.test(&with_mode(&model, mode)).passed();
    }
    project.test(&[]).passed();
    assert!(model.requests().is_empty());
    project.test(&with_mode(&model, "all")).passed();
    assert!(cassette(&project).contains("\"choose\": \"CLI Tool\""));
    project.test(&with_mode(&model, "nnoe")).refused("Did you mean `none`?");
}

#[test]
fn a_missing_entry_is_recorded_only_where_the_mode_allows() {
    let (fresh, model) =
        (project("wizard", &["Enter a", FREE]), ScriptedModel::always(plan("author", &[("answer", "Bo")], true)));
    fresh.test(&with_mode(&model, "none")).failed("has no pin");
    let project = recorded();
    project.write(
        "tests_newb.yaml",
        crate::project("wizard", &["Enter a", FREE, "Make up an author"]).read("tests_newb.yaml"),
    );
    project.test(&with_mode(&model, "none")).failed("has no pin");
    assert!(model.requests().is_empty() && fresh.cassettes().is_empty());
    project.test(&with_mode(&model, "once")).passed();
    assert!(model.requests().len() == 1 && cassette(&project).contains("Library") && cassette(&project).contains("Bo"));
}

#[test]
fn only_all_reads_a_pinned_step_again() {
    let project = project("printf \"${ASKS:-Name}: \"; read x; echo got $x", &["Make one up", "= got Bo"]);
    let model = |guard| ScriptedModel::always(plan(guard, &[("answer", "Bo")], true));
    let renamed = |env: Vec<_>| [env, vec![("ASKS", "Nickname".to_owned())]].concat();
    project.test(&model("Name").env()).passed();
    let willing = model("Nickname");
    project.test(&renamed(with_mode(&willing, "new"))).failed("RECORD_MODE=all");
    assert!(willing.requests().is_empty());
    assert!(project.test(&renamed(with_mode(&willing, "all"))).passed().stderr.contains("- asked: Nickname"));
    project.test(&renamed(vec![("RECORD_MODE", "none".to_owned())])).passed();
}

#[test]
fn a_failed_or_killed_test_leaves_the_old_cassette_whole() {
    let project = recorded();
    let (before, rewrite) = (cassette(&project), |lines: &[&str]| {
        project.write("tests_newb.yaml", crate::project("wizard", lines).read("tests_newb.yaml"))
    });
    rewrite(&["Enter a", FREE, "= never"]).test(&with_mode(&choosing("CLI Tool"), "all")).failed("never");
    project.test(&[("RECORD_MODE", "all".to_owned())]).failed("NEWB_MODEL");

    let stalls = ScriptedModel::saying([plan("project type", &[("choose", "CLI Tool")], true), Say::Stall]);
    rewrite(&["Enter a", FREE, "Make up an author"]);
    let mut newb =
        project.command(crate::support::program("newb")).arg("test").envs(with_mode(&stalls, "all")).spawn().unwrap();
    while stalls.requests().len() < 2 && newb.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    newb.kill().unwrap();
    assert_eq!((newb.wait().unwrap().code(), cassette(&project), project.cassettes().len()), (None, before, 1));
}

#[test]
fn a_damaged_cassette_is_named_and_never_overwritten() {
    let (project, model) = (recorded(), choosing("Library"));
    let good = cassette(&project);
    for (text, cause) in [
        (good[..good.len() / 2].to_owned(), "is corrupt"),
        (String::new(), "is corrupt"),
        ("[".repeat(100_000), "is corrupt"),
        (good.replace("\"version\": 2,", "<<<<<<< HEAD\n\"version\": 2,"), "merge conflict markers at line 2"),
        (good.replace("\"version\": 2", "\"version\": 99"), "comes from a newer newb"),
    ] {
        project.write(".cassettes/cli/tests_newb.yaml/t.json", &text);
        for mode in ["once", "all", "new"] {
            project.test(&with_mode(&model, mode)).failed(cause).failed("tests_newb.yaml/t.json");
        }
        assert_eq!(cassette(&project), text);
    }
    let mut emptied: serde_json::Value = serde_json::from_str(&good).unwrap();
    emptied["entries"][0]["value"]["steps"] = serde_json::json!([]);
    project.write(".cassettes/cli/tests_newb.yaml/t.json", emptied.to_string()).test(&[]).failed("has no steps");
    project
        .write(".cassettes/cli/tests_newb.yaml/t.json", format!("\u{feff}{}", good.replace('\n', "\r\n")))
        .test(&[])
        .passed();
}

#[test]
fn tests_with_like_names_never_share_a_cassette() {
    let tests = ["a b", "a_b", "A b", "a/b", "..", &"x".repeat(300)]
        .map(|name| serde_json::json!({"name": name, "spawn": "wizard", "steps": crate::steps(&["Enter a", FREE])}));
    let project = Project::with_tests(&serde_json::to_string(&tests).unwrap());
    project.test(&choosing("Library").env()).passed();
    let files: std::collections::BTreeSet<String> =
        project.cassettes().iter().map(|file| file.to_string_lossy().to_lowercase()).collect();
    assert_eq!(files.len(), tests.len());
}

#[test]
fn settings_come_from_a_flag_then_a_variable_then_the_file() {
    let project = project("wizard", &["Enter a", FREE]);
    let model = choosing("Library");
    let no_name: Vec<_> = model.env().into_iter().filter(|(name, _)| *name != "NEWB_MODEL").collect();
    project.write("newb.toml", "\u{feff}model = 'claude-file'\r\nrecord_mode = 'all'\r\n");
    for (flags, env, name) in [
        (&[][..], &no_name, "claude-file"),
        (&[], &model.env(), NAME),
        (&["--model", "claude-flag"], &model.env(), "claude-flag"),
    ] {
        project.newb(&[&["test"], flags].concat(), env).passed();
        assert!(cassette(&project).contains(name));
    }
    project
        .write("newb.toml", "modle = 'x'\n\ntimeout = -1\n")
        .test(&[])
        .refused("newb.toml:1: unknown key `modle`. Did you mean `model`?")
        .refused("newb.toml:3: `timeout` must be");
}

#[test]
fn all_drops_an_entry_that_is_no_longer_needed() {
    let choose = "Select 'CLI Tool' from the menu";
    let project = project("wizard", &["Type 'a' and press Enter", choose, "= > CLI Tool"]);
    project.write(".cassettes/cli/tests_newb.yaml/t.json", cassette(&recorded()).replace(FREE, choose));
    project.test(&[]).failed("> CLI Tool");
    project.test(&[("RECORD_MODE", "all".to_owned())]).passed();
    assert!(project.cassettes().is_empty());
}

#[test]
fn a_key_that_is_not_in_use_is_masked_too() {
    let keys =
        [("NEWB_ANTHROPIC_API_KEY", "sk-first-key".to_owned()), ("ANTHROPIC_API_KEY", "sk-second-key".to_owned())];
    let ran = project("cat key", &["= never"]).write("key", "sk-second-key").test(&keys);
    assert!(!ran.failed("${ANTHROPIC_API_KEY}").stdout.contains("sk-second"));
}
