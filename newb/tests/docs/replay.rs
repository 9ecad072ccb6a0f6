//! A recorded answer is stale exactly when something that its reader saw has changed.

use serde_json::json;

use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::{enlarge, in_mode, mode, tally, write_tests};

fn one_question() -> Project {
    let project = tally();
    write_tests(&project, json!([{"prompt": "Parallel?", "expect_contains": "xargs"}]));
    project
}

fn append(project: &Project, file: &str, more: &str) {
    project.write(file, project.read(file) + more);
}

#[test]
fn records_once_replays_with_no_model_and_goes_stale_on_an_edit() {
    let (project, model) = (one_question(), ScriptedModel::always(Say::text("Use xargs [README.md:28].")));
    project.test(&in_mode(&model, "none")).failed("Nothing is recorded");
    project.test(&model.env()).passed();
    let recorded = project.read(&project.cassettes()[0]);

    for env in [model.env(), mode("none"), vec![]] {
        let result = &project.test(&env).passed().json()["tests"][0];
        assert_eq!(
            (&result["model"], &result["replayed"], &result["tokens"]["input"]),
            (&json!("claude-scripted"), &json!(true), &json!(0))
        );
    }
    assert_eq!(model.requests().len(), 1);
    project.test(&in_mode(&model, "all")).passed();
    assert_eq!(project.read(&project.cassettes()[0]), recorded);

    append(&project, "docs/configuration.md", "More.\n");
    project.test(&in_mode(&model, "none")).failed("changed in configuration.md");
    project.test(&[mode("none"), vec![("NEWB_MODEL", "offline".into())]].concat()).failed("configuration.md");
    project.test(&model.env()).failed("RECORD_MODE=new");
    assert_eq!(model.requests().len(), 2);
    assert!(project.test(&in_mode(&model, "new")).passed().stderr.contains("asked again"));
    project.test(&mode("none")).passed();
    project.write("docs/new.md", "New.").test(&mode("none")).failed("new.md");
}

#[test]
fn a_replayed_answer_is_graded_afresh_and_a_failed_one_is_not_kept() {
    let project = one_question();
    project.test(&ScriptedModel::always(Say::text("Use threads [README.md:28].")).env()).failed("does not contain");
    assert!(project.cassettes().is_empty());
    let model = ScriptedModel::always(Say::text("Use xargs [README.md:28]."));
    project.test(&model.env()).passed();
    write_tests(&project, json!([{"prompt": "Parallel?", "expect_contains": "threads"}]));
    project.test(&in_mode(&model, "new")).failed("does not contain");
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn in_large_docs_an_edit_stales_only_the_questions_that_it_touches() {
    let model = ScriptedModel::new(|asked| match (asked.turn(), asked.messages()[0].rsplit(' ').next().unwrap()) {
        (0, "reads") => Say::call("read", json!({"path": "configuration.md"})),
        (0, "searches") => Say::call("search", json!({"query": "parallel"})),
        (0, "lists") => Say::call("list", json!({"folder": "more"})),
        (0, "misses") => Say::call("read", json!({"path": "faq.md"})),
        (_, "guesses") => Say::text("The docs do not say."),
        (1, _) => Say::call("read", json!({"path": "more/page7.md"})),
        _ => Say::text("This does not say much [more/page7.md:1]."),
    });
    let project = tally();
    enlarge(&project);
    let names = ["reads", "searches", "lists", "misses", "guesses"];
    write_tests(&project, names.map(|name| json!({"name": name, "prompt": name, "expect_contains": "not say"})).into());
    project.test(&model.env()).passed();

    for (page, more, touched) in [
        ("more/page3.md", "Nothing of note.\n", vec!["guesses"]),
        ("README.md", "Nothing of note.\n", vec!["guesses"]),
        ("configuration.md", "More.\n", vec!["reads", "guesses"]),
        ("more/page3.md", "Parallel now works.\n", vec!["searches", "guesses"]),
        ("more/added.md", "Hello.\n", vec!["lists", "guesses"]),
        ("faq.md", "Hello.\n", vec!["misses", "guesses"]),
    ] {
        let file = format!("docs/{page}");
        project.write(&file, std::fs::read_to_string(project.path().join(&file)).unwrap_or_default() + more);
        let report = project.test(&mode("none")).json();
        let failed: Vec<_> =
            report["tests"].as_array().unwrap().iter().filter(|test| test["passed"] == false).collect();
        assert_eq!(failed.iter().map(|test| crate::text(&test["name"])).collect::<Vec<_>>(), touched, "{page}");
        assert!(failed.iter().all(|test| crate::text(&test["error"]).contains(page)), "{failed:#?}");

        let before = model.requests().len();
        project.test(&in_mode(&model, "new")).passed();
        assert_eq!(model.requests()[before..].iter().filter(|asked| asked.turn() == 0).count(), touched.len());
    }
    std::fs::remove_file(project.path().join("docs/configuration.md")).unwrap();
    project.test(&mode("none")).failed("configuration.md, which the reader read, is gone");
}

#[test]
fn an_answer_about_a_screen_holds_for_that_screen_only() {
    let project = Project::with_tests(
        "- spawn: echo port $PORT\n  steps:\n    - ask: Which port?\n      expect_contains: 8080\n",
    );
    let model = ScriptedModel::always(Say::text("8080 [screen:1]"));
    let port = |port: &str| vec![("PORT", port.to_owned())];
    project.test(&[model.env(), port("8080")].concat()).passed();
    project.test(&[mode("none"), port("8080")].concat()).passed();
    project.test(&[mode("none"), port("9090")].concat()).failed("+port 9090");
}

#[test]
fn a_test_that_names_offline_passes_over_an_old_recording() {
    let project = one_question();
    project.test(&ScriptedModel::always(Say::text("Use xargs [README.md:28].")).env()).passed();
    append(&project, "docs/README.md", "More.\n");
    write_tests(&project, json!([{"prompt": "Parallel?", "model": "offline", "expect_contains": "xargs"}]));
    assert_eq!(project.test(&mode("none")).passed().json()["tests"][0]["model"], "offline");
}

#[test]
fn what_passed_offline_passes_where_nothing_is_recorded() {
    let model = ScriptedModel::always(Say::text("Use xargs [README.md:28]."));
    for env in [vec![], vec![("NEWB_MODEL", "offline".to_owned())]] {
        let project = one_question();
        project.test(&mode("none")).failed("Nothing is recorded");
        project.test(&env).passed();
        append(&project, "docs/README.md", "More.\n");
        assert_eq!(project.test(&mode("none")).passed().json()["tests"][0]["model"], "offline");

        // The note is no answer, and stands in for no model that is named.
        project.test(&in_mode(&model, "none")).failed("not recorded");
        project.write("docs/README.md", "# Parallel\n\nNever.").test(&mode("none")).failed("does not contain");
    }
}

#[test]
fn a_model_takes_over_from_the_offline_reader_and_never_the_other_way() {
    let (project, model) = (one_question(), ScriptedModel::always(Say::text("Use xargs [README.md:28].")));
    project.test(&[]).passed();
    assert_eq!(project.test(&model.env()).passed().json()["tests"][0]["model"], "claude-scripted");
    let recorded = project.read(&project.cassettes()[0]);
    append(&project, "docs/README.md", "More.\n");
    for name in ["new", "all"] {
        project.test(&mode(name)).passed();
        assert_eq!(project.read(&project.cassettes()[0]), recorded);
    }
    project.test(&mode("none")).failed("stale");
}

#[test]
fn a_recorded_answer_with_no_citation_is_stale() {
    let (project, model) = (one_question(), ScriptedModel::always(Say::text("Use xargs [README.md:28].")));
    project.test(&model.env()).passed();
    let cassette = &project.cassettes()[0];
    std::fs::write(cassette, project.read(cassette).replace(" [README.md:28]", "")).unwrap();
    project.test(&mode("none")).failed("no citation that holds").failed("RECORD_MODE=new");
    project.test(&in_mode(&model, "new")).passed();
}

#[test]
fn an_answer_that_the_docs_do_not_say_is_stale_after_any_edit() {
    let project = tally();
    enlarge(&project);
    write_tests(&project, json!([{"prompt": "Parallel?", "expect_contains": "do not say"}]));
    let model =
        ScriptedModel::saying([Say::call("search", json!({"query": "threads"})), Say::text("The docs do not say.")]);
    project.test(&model.env()).passed();
    project.test(&mode("none")).passed();
    append(&project, "docs/more/page3.md", "Use `--jobs` for several cores.\n");
    project.test(&mode("none")).failed("they have changed in more/page3.md");
}
