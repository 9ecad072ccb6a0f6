//! A model as the reader: its tools, its bounds and its citations.

use serde_json::{Value, json};

use crate::support::Project;
use crate::support::scripted_model::{KEY, Say, ScriptedModel};
use crate::{enlarge, mode, tally, text, write_tests};

fn large_docs() -> Project {
    let project = tally();
    enlarge(&project);
    write_tests(&project, json!([{"prompt": "Parallel?", "expect_excludes": "--parallel"}]));
    project
}

fn places(result: &Value) -> String {
    let place = |cited: &Value| format!("{}:{}-{}", text(&cited["file"]), cited["first_line"], cited["last_line"]);
    result["citations"].as_array().unwrap().iter().map(place).collect::<Vec<_>>().join(" ")
}

#[test]
fn small_docs_go_whole_into_a_prompt_that_questions_share() {
    let project = tally();
    write_tests(&project, ["One?", "Two?"].map(|prompt| json!({"prompt": prompt, "expect_contains": "yes"})).into());
    let model = ScriptedModel::always(Say::text("Yes [README.md:1]."));
    project.test(&model.env()).passed();
    let asked = model.requests();
    assert_eq!(asked[0].system(), asked[1].system());
    assert!(asked[0].system().contains("15| cargo install tally") && asked[0].tools().is_empty());
    assert!(asked[0].body["system"].to_string().contains("cache_control"));
    assert_eq!(asked[1].messages().len(), 1);
}

#[test]
fn large_docs_are_read_through_tools_in_either_protocol() {
    for env in [ScriptedModel::env, ScriptedModel::openai_env] {
        let model = ScriptedModel::saying([
            Say::call("list", json!({})),
            Say::call("search", json!({"query": "PARALLEL run"})),
            Say::call("read", json!({"path": "./README.md", "line": 26})),
            Say::text("No [README.md:28], see [README.md:15]."),
        ]);
        let result = &large_docs().test(&env(&model)).passed().json()["tests"][0];
        let asked = model.requests();
        assert_eq!(asked[0].tools(), ["list", "search", "read"]);
        assert!(!asked[0].text().contains("xargs"));
        assert_eq!(asked[1].last(), "README.md\nconfiguration.md\nmore/");
        assert!(asked[2].last().starts_with("README.md\n28| tally does not run in parallel."));
        assert!(asked[3].last().starts_with("README.md\n26| ## Limits"));
        assert_eq!(places(result), "README.md:28-28");
        assert_eq!(result["bad_citations"], json!(["README.md:15: the reader was not shown those lines"]));
        assert_eq!(result["tokens"], json!({"input": 400, "output": 40}));
    }
}

#[test]
fn a_long_page_and_a_long_folder_come_in_parts() {
    let project = large_docs();
    project.write("docs/long.md", "A line of the long page.\n".repeat(1000));
    for number in 100..220 {
        project.write(&format!("docs/many/{number}.md"), "Text.");
    }
    let calls = [
        ("read", json!({"path": "long.md"})),
        ("list", json!({"folder": "many/"})),
        ("list", json!({"folder": "many", "after": "many/199.md"})),
    ];
    let model = ScriptedModel::saying(
        calls.map(|(tool, input)| Say::call(tool, input)).into_iter().chain([Say::text("The docs do not say.")]),
    );
    project.test(&model.env()).passed();
    let asked = model.requests();
    assert!(asked[1].last().ends_with("(The page goes on at line 376.)"));
    assert!(asked[2].last().ends_with("`after` set to many/199.md.)"));
    assert_eq!(asked[3].last().lines().count(), 20);
}

#[test]
fn tools_reach_nothing_outside_the_docs() {
    let project = large_docs();
    project.write("private.md", "FORBIDDEN").write("docs/.env.md", "FORBIDDEN");
    let absolute = project.path().join("private.md");
    let paths = ["../private.md", "more/../../private.md", absolute.to_str().unwrap(), ".env.md", "../tests_newb.yaml"];
    let mut calls: Vec<_> = paths.iter().map(|path| ("read".to_owned(), json!({"path": path}))).collect();
    calls.extend([
        ("list".to_owned(), json!({"folder": ".."})),
        ("bash".to_owned(), json!({})),
        ("read".to_owned(), json!({"path": 7})),
    ]);
    let model = ScriptedModel::saying([Say::Calls(calls), Say::text("The docs do not say.")]);
    project.test(&model.env()).passed();
    let results = model.requests()[1].last();
    assert_eq!(results.matches("outside the docs").count(), 5, "{results}");
    assert!(!results.contains("FORBIDDEN") && !results.contains("--parallel"));
    assert!(!project.read(&project.cassettes()[0]).contains("private.md"));
}

#[test]
fn what_is_no_answer_is_never_graded_or_recorded() {
    for (reply, cause) in [
        (Say::call("list", json!({})), "kept calling tools"),
        (Say::stopped("It is", "max_tokens"), "step 1 failed"),
        (Say::stopped("I decline.", "refusal"), "step 1 failed"),
        (Say::text(" "), "step 1 failed"),
        (Say::raw(200, &[], "{not json"), "step 1 failed"),
    ] {
        let (project, model) = (large_docs(), ScriptedModel::always(reply));
        let result = &project.test(&model.env()).failed(cause).json()["tests"][0];
        assert_eq!((&result["answer"], &result["substring"]["passed"]), (&json!(""), &json!(false)));
        assert!(model.requests().len() <= 12 && project.cassettes().is_empty());
    }
}

#[test]
fn code_checks_each_citation() {
    let cases = [
        ("No [README.md:28].", "README.md:28-28", 0),
        ("No [README.md:26–28, 15; configuration.md:5].", "README.md:26-28 README.md:15-15 configuration.md:5-5", 0),
        ("No (README.md:L26-L28), and `configuration.md#L5`.", "README.md:26-28 configuration.md:5-5", 0),
        ("No [my guide.md:1] [README.md lines 1-3]", "deep/my guide.md:1-1 README.md:1-3", 0),
        ("No [README.md:999] [README.md:0] [README.md:9-3] [README.md:2] [made-up.md:1]", "", 5),
        ("Try x[0:5] on [localhost:8080], as in notes.txt:3.", "", 0),
    ];
    let project = tally();
    project.write("docs/deep/my guide.md", "Hello.");
    write_tests(
        &project,
        (0..cases.len()).map(|case| json!({"prompt": format!("Case {case}"), "expect_regex": "."})).collect(),
    );
    let model = ScriptedModel::new(move |asked| {
        Say::text(cases[asked.messages()[0].rsplit(' ').next().unwrap().parse::<usize>().unwrap()].0)
    });
    for env in [model.env(), model.env()] {
        let report = project.test(&env).failed("no citation that holds").json();
        for ((answer, good, bad), result) in cases.iter().zip(report["tests"].as_array().unwrap()) {
            assert_eq!(
                (places(result).as_str(), result["bad_citations"].as_array().map_or(0, Vec::len)),
                (*good, *bad),
                "{answer}"
            );
            assert_eq!([&result["uncited"], &result["passed"]], [good.is_empty(), !good.is_empty()]);
        }
    }
    assert_eq!(model.requests().len(), 4 + 2 * 2 * 2, "four are recorded; two are sent back once in each run");
}

#[test]
fn an_answer_that_is_sent_back_may_be_put_right() {
    let (project, read) = (large_docs(), Say::call("read", json!({"path": "README.md"})));
    let model = ScriptedModel::saying([Say::text("No [README.md:28]."), read, Say::text("Never [README.md:28].")]);
    for env in [model.env(), mode("none")] {
        assert_eq!(project.test(&env).passed().json()["tests"][0]["answer"], "Never [README.md:28].");
    }
    assert!(model.requests()[1].last().contains("README.md:28: the reader was not shown those lines"));
}

#[test]
fn no_secret_or_machine_path_reaches_the_model_or_the_cassette() {
    let project = tally();
    project.write("docs/leak.md", format!("Use {KEY} and swordfish-42."));
    let steps = json!([{"see": "token"}, {"ask": "What is the token?", "expect_contains": "token"}]);
    write_tests(
        &project,
        json!([{"spawn": "pwd; echo token $TOKEN", "files": "docs", "secrets": "TOKEN", "steps": steps}]),
    );
    let model = ScriptedModel::always(Say::text("The token is shown [screen:2]."));
    let secret = vec![("TOKEN", "swordfish-42".to_owned())];
    project.test(&[model.env(), secret.clone()].concat()).passed();
    for left in [model.requests()[0].text(), project.read(&project.cassettes()[0])] {
        assert!(left.contains("token ${TOKEN}"), "{left}");
        assert!(
            [KEY, "swordfish", project.temp_dir().to_str().unwrap()].iter().all(|private| !left.contains(private)),
            "{left}"
        );
    }
    project.test(&[mode("none"), secret].concat()).passed();
}

#[test]
fn cutting_a_long_line_leaves_no_part_of_a_secret() {
    let project = large_docs();
    project.write("docs/leak.md", format!("needle {}{KEY}", "a ".repeat(107)));
    let model =
        ScriptedModel::saying([Say::call("search", json!({"query": "needle"})), Say::text("The docs do not say.")]);
    project.test(&model.env()).passed();
    let found = model.requests()[1].last();
    assert!(found.ends_with("a …") && !found.contains(&KEY[..8]), "{found}");
}

#[test]
fn a_search_says_how_many_more_lines_of_a_page_match() {
    let project = large_docs();
    project.write("docs/many.md", "needle\n".repeat(7));
    let model =
        ScriptedModel::saying([Say::call("search", json!({"query": "needle"})), Say::text("Here [many.md:1].")]);
    project.test(&model.env()).passed();
    assert!(model.requests()[1].last().ends_with("4| needle\n(3 more in this page, the next at line 5.)"));
}
