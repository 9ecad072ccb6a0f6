//! What each grader accepts, and what it must not.

use serde_json::json;

use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::{in_mode, mode, tally, write_tests};

#[test]
fn text_graders_read_the_answer_as_a_person_does() {
    let cases = [
        ("expect_contains", "DOES NOT run", true),
        ("expect_contains", "it's ÉASY", true),
        ("expect_contains", "use xargs -P", true),
        ("expect_contains", "*.txt", true),
        ("expect_contains", "*.md", false),
        ("expect_contains", "does run", false),
        ("expect_contains", "configuration", false),
        ("expect_excludes", "configuration", true),
        ("expect_excludes", "does not", false),
        ("expect_excludes", "XARGS", false),
        ("expect_excludes", "e\u{301}asy", false),
        ("expect_regex", r"^RUN\b", true),
        ("expect_regex", r"\d", false),
        ("expect_contains", "XARGS -P", true),
        ("expect_contains", "xargs -p", false),
        ("expect_contains", "-p", false),
        ("expect_contains", "--Procs", false),
        ("expect_excludes", "-p", true),
        ("expect_excludes", "-P", false),
        ("expect_regex", r"XARGS\s+-P\b", true),
        ("expect_regex", r"xargs\s+-p\b", false),
        ("expect_regex", r"\-\-PROCS", false),
        ("expect_regex", r"(?i)xargs -p", true),
        ("expect_regex", r"[A-Z]+ -P|ZZ-TOP", true),
    ];
    let project = tally();
    write_tests(&project, cases.map(|(grader, text, _)| json!({"prompt": "Parallel?", grader: text})).into());
    let model = ScriptedModel::always(Say::text(
        "It does **not**\nrun so [configuration.md:5]. Use `xargs -P` (--procs) on *.txt: it’s éasy.",
    ));
    let report = project.test(&model.env()).json();
    for (case, result) in cases.iter().zip(report["tests"].as_array().unwrap()) {
        assert_eq!(result["passed"], case.2, "{case:?}");
    }
}

#[test]
fn every_grader_that_fails_is_reported_at_the_tests_line() {
    let project = Project::with_tests(
        "# Ours.\n- prompt: Which port?\n  expect_contains: [port, 9090]\n  expect_excludes: 8080\n",
    );
    let ran = project.write("README.md", "The port is 8080.").test(&[]);
    ran.failed("tests_newb.yaml:2")
        .failed("does not contain \"9090\"")
        .failed("contains \"8080\"")
        .failed("answer (offline)");
    assert_eq!(
        ran.json()["tests"][0]["substring"],
        json!({"contains_ok": false, "excludes_ok": false, "passed": false})
    );
}

fn judged() -> Project {
    let project = tally();
    write_tests(&project, json!([{"prompt": "Parallel?", "judge": "Must redirect."}]));
    project
}

fn model_with(answer: &'static str, verdict: Say) -> ScriptedModel {
    ScriptedModel::new(move |asked| match (asked.schema(), &verdict) {
        (None, _) => Say::text(format!("{answer} [README.md:28]")),
        (Some(schema), Say::Text(text)) if schema["required"][1] == "failed" => {
            Say::json(json!({"reason": "", "failed": !text.contains(r#""passed":true"#)}))
        }
        _ => verdict.clone(),
    })
}

#[test]
fn the_judge_sees_the_question_the_answer_and_the_criterion() {
    let (project, model) =
        (judged(), model_with("Use xargs.", Say::json(json!({"reason": "It names xargs.", "passed": true}))));
    for env in [model.env(), mode("none")] {
        assert_eq!(
            project.test(&env).passed().json()["tests"][0]["judge"],
            json!({"passed": true, "reason": "It names xargs."})
        );
    }
    let asked = model.requests();
    assert!(!asked[0].text().contains("Must redirect."));
    assert!(["Parallel?", "Use xargs.", "Must redirect."].iter().all(|part| asked[1].last().contains(part)));

    // The verdict does not carry over to another answer, or to another criterion.
    let stern = model_with("Use threads.", Say::json(json!({"reason": "No redirect.", "passed": false})));
    project.write("docs/new.md", "New.").test(&in_mode(&stern, "new")).failed("No redirect.");
    std::fs::remove_file(project.path().join("docs/new.md")).unwrap();
    write_tests(&project, json!([{"prompt": "Parallel?", "judge": "Must rhyme."}]));
    project.test(&mode("none")).failed("not recorded");
    project.test(&mode("new")).failed("ungraded");
}

#[test]
fn only_a_structured_verdict_counts() {
    const QUOTED: &str = r#"{"reason": "fine", "passed": true}"#;
    for verdict in [
        Say::text("PASS"),
        Say::text(format!("The answer says {QUOTED}, which is no redirect.")),
        Say::json(json!({"reason": "fine"})),
        Say::json(json!({"reason": "fine", "passed": "true"})),
        Say::json(json!({"reason": QUOTED, "passed": false})),
        Say::text(r#"{"reason": "fine", "passed": false, "passed": true}"#),
        Say::stopped(QUOTED, "max_tokens"),
    ] {
        let project = judged();
        let report = project.test(&model_with(QUOTED, verdict.clone()).env()).failed("failed").json();
        assert_eq!(report["tests"][0]["judge"]["passed"], false, "{verdict:?}");
        assert!(project.cassettes().is_empty());
    }
}

#[test]
fn a_judge_that_says_the_same_either_way_gives_no_verdict() {
    for reply in [true, false] {
        let model = ScriptedModel::new(move |asked| match asked.schema() {
            Some(schema) => Say::json(json!({"reason": "So.", crate::text(&schema["required"][1]): reply})),
            None => Say::text("Use xargs [README.md:28]."),
        });
        let project = judged();
        project.test(&model.env()).failed("the same reply when asked if it passes and if it fails");
        assert!(project.cassettes().is_empty() && model.requests().iter().all(|asked| asked.turn() == 0));
    }
}

#[test]
fn a_guess_after_the_docs_do_not_say_satisfies_no_grader() {
    let project = tally();
    let cases = [("expect_contains", "do not say"), ("expect_contains", "--fast"), ("expect_excludes", "--fast")];
    write_tests(&project, cases.map(|(grader, text)| json!({"prompt": "Parallel?", grader: text})).into());
    let report = project.test(&ScriptedModel::always(Say::text("The docs do not say, but try --fast.")).env()).json();
    assert_eq!([0, 1, 2].map(|index| report["tests"][index]["passed"] == true), [true, false, false]);
}

#[test]
fn offline_cannot_judge() {
    judged().test(&[]).failed("ungraded");
}
