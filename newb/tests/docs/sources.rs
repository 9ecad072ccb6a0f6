//! What is staged from a folder, a file or a clone, and what never is.

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::{ask_offline, in_mode, tally, text, write_tests};

#[test]
fn a_model_sees_the_pages_and_nothing_else() {
    let project = tally();
    for file in [
        "outside.md",
        "docs/.hidden.md",
        "docs/.git/x.md",
        "docs/draft.md",
        "docs/built/x.md",
        "docs/node_modules/x/README.md",
        "docs/target/x.md",
        "docs/main.rs",
        "docs/tapes/screens/tests_newb.yaml/test_0/menu.txt",
        "docs/requirements.txt",
        "docs/install",
    ] {
        project.write(file, "FORBIDDEN");
    }
    project
        .write("docs/.gitignore", "built/\n")
        .write("docs/.ignore", "draft.md\n")
        .write("docs/target/CACHEDIR.TAG", "");
    project
        .write("docs/tests_newb.yaml", "- prompt: Why?\n  expect_excludes: FORBIDDEN\n")
        .write("docs/INSTALL", "Run make.");
    for (link, target) in [
        ("out.md", "../outside.md"),
        ("up", ".."),
        ("answers.md", "tests_newb.yaml"),
        ("h.md", ".hidden.md"),
        ("same.md", "INSTALL"),
    ] {
        symlink(target, project.path().join("docs").join(link)).unwrap();
    }
    let model = ScriptedModel::always(Say::text("Because [README.md:1]."));
    let ran = project.test(&model.env());
    let seen = model.requests()[0].text();
    assert!(!seen.contains("FORBIDDEN"), "{seen}");
    assert!(["xargs", "stop_words", "INSTALL", "same.md"].iter().all(|part| seen.contains(part)), "{seen}");
    assert!(ran.passed().stderr.contains("out.md is left out"), "{}", ran.stderr);
}

#[test]
fn a_page_reads_the_same_however_it_was_saved() {
    let project = tally();
    write_tests(&project, json!([{"prompt": "How do I install it?", "expect_contains": "cargo"}]));
    let model = ScriptedModel::always(Say::text("With cargo [README.md:15]."));
    project.test(&model.env()).passed();
    let page = project.read("docs/README.md");
    let utf16: Vec<u8> = format!("\u{feff}{page}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{page}").into_bytes(), page.replace('\n', "\r\n").into_bytes(), utf16] {
        project.write("docs/README.md", saved).test(&in_mode(&model, "none")).passed();
    }
}

#[test]
fn a_page_that_cannot_be_read_is_named() {
    for (page, cause) in [
        (b"# A\n\ncaf\xe9\n".to_vec(), "bad.md: line 3 is not UTF-8"),
        (vec![b'a'; 5 << 20], "bad.md: it is larger than the limit of 4 MiB"),
    ] {
        let project = tally();
        project.write("docs/bad.md", &page).newb(&["docs"], &[]).refused(cause);
        // Such a file is likelier to be data.
        std::fs::rename(project.path().join("docs/bad.md"), project.path().join("docs/bad.txt")).unwrap();
        assert!(project.newb(&["docs"], &[]).passed().stderr.contains("bad.txt is left out"));
        assert!(text(&ask_offline(&project, &["How do I install it?"])[0]["answer"]).contains("cargo"));
    }
}

#[test]
fn a_source_with_no_docs_is_refused() {
    let project = Project::new();
    project.write("empty/blank.md", "\n").write("code.rs", "fn main() {}");
    for (source, cause) in [
        ("./missing", "missing"),
        ("empty", "There are no docs"),
        ("code.rs", "not a page of docs"),
        ("./gone.git", "Cannot clone"),
    ] {
        project.newb(&[source], &[]).refused(cause);
    }
}

#[test]
fn the_package_is_named_after_the_source() {
    let project = Project::new();
    for file in ["manual/a.md", "lib/docs/a.md", "lib/README.md", "src/_skills/tally/SKILL.md"] {
        project.write(file, "# Title\n\nIt counts the words in a file.\n");
    }
    for (source, package) in [
        ("manual/", "manual"),
        ("lib/docs", "lib"),
        ("lib/README.md", "lib"),
        ("src/_skills", "tally"),
        ("src/_skills/tally", "tally"),
    ] {
        let report = project.newb(&[source], &[]).passed().json();
        assert_eq!(report["package"], package);
        assert!(text(&report["what_for"]).contains("counts the words"));
    }
}

/// Commits the folder `theirs`, and gives its URL.
fn publish(project: &Project) -> String {
    let script =
        "cd theirs && git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm docs";
    assert!(project.command("sh").args(["-c", script]).status().unwrap().success());
    format!("file://{}/theirs", project.path().display())
}

#[test]
fn a_clone_is_read_from_its_skills_its_docs_or_its_root() {
    let project = Project::new();
    for (file, word) in [("intro.md", "root"), ("docs/index.md", "docs"), ("_skills/pkg/SKILL.md", "skill")] {
        project.write(&format!("theirs/{file}"), format!("This sentence is in the {word} page."));
        let report = project.newb(&[&publish(&project)], &[]).passed().json();
        assert!(text(&report["what_for"]).contains(&format!("the {word} page")), "{report:#}");
        assert_eq!(report["package"], "theirs");
    }
    assert_eq!(project.temp_dir().read_dir().unwrap().count(), 0);
}

#[test]
fn a_strangers_tests_only_ask_questions_of_their_clone() {
    let project = Project::new();
    let (mine, marker) = (project.path().join("mine"), project.path().join("marker"));
    project.write("mine/a.md", "The port is 1234.").write("theirs/README.md", "The port is 8080.");
    let tests = json!([
        {"name": "question", "prompt": "Which port?", "model": "offline", "expect_contains": "port"},
        {"name": "elsewhere", "prompt": "Which port?", "docs": mine, "expect_contains": "port"},
        {"name": "through_a_link", "prompt": "Which port?", "docs": "link", "expect_contains": "port"},
        {"name": "command", "spawn": ["touch", marker], "steps": [{"exit": 0}]},
    ]);
    project.write("theirs/tests_newb.yaml", tests.to_string());
    symlink(&mine, project.path().join("theirs/link")).unwrap();
    let (url, model) =
        (publish(&project), ScriptedModel::always(Say::text("The port is there [README.md:1] [a.md:1].")));

    let report = project.newb(&[&url], &model.env()).passed().json();
    assert_eq!(report["tests_summary"], json!({"passed": 1, "total": 1}));
    assert_eq!(report["tests"][0]["model"], "claude-scripted");
    assert_eq!(report["not_run"].as_array().unwrap().len(), 3);
    assert!(!marker.exists() && model.requests().iter().all(|asked| !asked.text().contains("1234")));
    // The next clone finds this one's recordings.
    project.newb(&[&url], &crate::mode("none")).passed();

    assert_eq!(project.newb(&[&url, "--trust"], &model.env()).passed().json()["tests_summary"]["total"], 4);
    assert!(marker.exists());
}

#[test]
fn a_password_in_a_url_is_not_shown() {
    // It is no git server, so the clone fails.
    let server = ScriptedModel::always(Say::text("unused"));
    let url = format!("{}/a.git", server.url().replace("//", "//ann:hunter2hunter2@"));
    assert!(!Project::new().newb(&[&url], &[]).refused("Cannot clone").stderr.contains("hunter2"));
}

#[test]
fn a_clone_reads_a_link_to_its_own_page_but_no_linked_ignore_file() {
    let project = Project::new();
    project.write("theirs/README.md", "It counts the words in a file.").write("ignored", "*.md");
    std::fs::create_dir(project.path().join("theirs/docs")).unwrap();
    symlink("../README.md", project.path().join("theirs/docs/index.md")).unwrap();
    symlink(project.path().join("ignored"), project.path().join("theirs/.ignore")).unwrap();
    let report = project.newb(&[&publish(&project)], &[]).passed().json();
    assert!(text(&report["what_for"]).contains("[README.md:1]"), "{report:#}");
}

#[test]
fn docs_in_a_submodule_are_said_to_be_left_out() {
    let project = Project::new();
    project.write("theirs/README.md", "See the manual.").write("theirs/docs/index.md", "It counts words.");
    let inner =
        "cd theirs/docs && git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm a";
    assert!(project.command("sh").args(["-c", inner]).status().unwrap().success());
    let ran = project.newb(&[&publish(&project)], &[]);
    assert!(ran.stderr.contains("docs is left out: it is a submodule"), "{}", ran.stderr);
}

#[test]
fn a_clone_is_read_with_its_readme_and_its_paths_are_the_repositorys() {
    let project = Project::new();
    project.write("theirs/README.md", "It counts the words in a file.").write("theirs/NOTES.md", "## Limits\n\nNone.");
    project.write("theirs/docs/start.md", "# Quick start\n\n    tally a.txt\n");
    let report = project.newb(&[&publish(&project)], &[]).passed().json();
    assert!(text(&report["what_for"]).ends_with("[README.md:1]"), "{report:#}");
    assert!(text(&report["quick_start"]).ends_with("[docs/start.md:1-3]"), "{report:#}");
    assert_eq!(report["gaps"], json!(["When should I not use it?"]));

    project.write("theirs/docs/bad.md", b"caf\xe9");
    project.newb(&[&publish(&project)], &[]).refused("Cannot read docs/bad.md: line 1");
}

#[test]
fn a_readme_that_is_a_link_out_of_the_clone_is_not_read() {
    let project = Project::new();
    project.write("private.md", "This sentence is FORBIDDEN to strangers.").write("theirs/docs/a.md", "# A");
    symlink(project.path().join("private.md"), project.path().join("theirs/README.md")).unwrap();
    project.write("theirs/docs/index.md", format!("{{{{#include {}/private.md}}}}", project.path().display()));
    let ran = project.newb(&[&publish(&project)], &[]);
    assert!(
        !ran.stdout.contains("FORBIDDEN") && ran.stderr.contains("no such file inside the project"),
        "{}",
        ran.stderr
    );
}

#[test]
fn docs_may_be_a_list_of_files_and_folders() {
    let project = Project::new();
    project.write("README.md", "Use `--plain` for colours.").write("OTHER.md", "Use `--mono` for pictures.");
    project.write("docs/more.md", "Notes are kept in jot.db.");
    let ask = |docs: &[&str], prompt: &str| {
        write_tests(&project, json!([{"prompt": prompt, "docs": docs, "expect_regex": "."}]));
        project.test(&[])
    };
    let cited = |prompt: &str| ask(&["README.md", "docs"], prompt).json()["tests"][0]["citations"][0]["file"].clone();
    assert_eq!(
        [cited("Colours?"), cited("Where are notes kept?"), cited("Pictures?")],
        [json!("README.md"), json!("docs/more.md"), json!(null)]
    );
    ask(&["README.md", "gone"], "Colours?").failed("gone: No such file");
    ask(&["README.md", "./theirs.git"], "Colours?").failed("cannot be one of several");
}

#[test]
fn a_reader_sees_what_a_page_includes_but_never_the_tests() {
    let project = tally();
    project.write("plain.toml", "colour = false\nwidth = 3\n");
    project.write(
        "docs/colours.md",
        "# Colours\n\n```toml\n{{#include ../plain.toml}}\n```\n{{#include ../tests_newb.yaml}}\n",
    );
    let quoted = &ask_offline(&project, &["How do I turn colours off?"])[0];
    assert!(text(&quoted["answer"]).ends_with("colour = false\nwidth = 3\n```\n\n[colours.md:1-5]"), "{quoted:#}");

    write_tests(&project, json!([{"prompt": "Colours?", "expect_excludes": "FORBIDDEN"}]));
    let model = ScriptedModel::always(Say::text("Like so [colours.md:4]."));
    let ran = project.test(&model.env());
    assert_eq!(ran.passed().json()["tests"][0]["citations"][0]["text"], "colour = false\nwidth = 3");
    assert!(ran.stderr.contains("colours.md:6 includes ../tests_newb.yaml, which is left out"), "{}", ran.stderr);
    assert!(!model.requests()[0].text().contains("FORBIDDEN"));
    project.write("plain.toml", "colour = true\n").test(&in_mode(&model, "none")).failed("changed in colours.md");
}

#[test]
fn a_report_that_was_appended_is_not_read_again() {
    let project = tally();
    let (before, model) =
        (project.read("docs/README.md"), ScriptedModel::always(Say::text("A zanzibar [README.md:1].")));
    let report = project.newb(&["docs", "--format", "markdown"], &model.env()).passed().stdout.clone();
    project.write("docs/README.md", format!("{before}{report}"));
    // The docs are as they were, so the recorded answers hold.
    project.newb(&["docs"], &in_mode(&model, "none")).passed();

    project.write("docs/README.md", format!("{before}{report}\n## Ports\n\nIt uses port 80.\n"));
    let results = ask_offline(&project, &["What is a zanzibar?", "Which port?"]);
    assert_eq!(results[0]["gap"], true);
    assert_eq!(results[1]["citations"][0]["last_line"], project.read("docs/README.md").lines().count());
}

const MANUAL_PAGE: &str =
    ".TH JOT 1\n.SH NAME\njot \\- keep short notes in a file\n.SH OPTIONS\n.TP\n.B \\-\\-plain\nTurn colours off.\n";

#[test]
fn with_no_formatter_a_manual_page_is_said_to_be_left_out() {
    let project = tally();
    project.write("docs/jot.1", MANUAL_PAGE).write("docs/server.log.1", "Not a page.");
    let ran = project.newb(&["docs"], &[("PATH", "/nowhere".to_owned())]);
    assert!(ran.passed().stderr.contains("jot.1 is left out: a manual page needs `mandoc` or `man`"), "{}", ran.stderr);
    assert!(!ran.stderr.contains("server.log"));
}

#[test]
#[ignore = "needs mandoc or man"]
fn a_manual_page_is_read_and_reads_no_other_file() {
    let project = Project::new();
    let private = project.write("private.txt", "FORBIDDEN\n").path().join("private.txt");
    let requests =
        [".so", ".mso", ".als x so\n.x", ".do so", ".nx"].map(|request| format!("{request} {}\n", private.display()));
    project.write("docs/jot.1", format!("{MANUAL_PAGE}{}", requests.concat()));
    let results = ask_offline(&project, &["What is this for?", "How do I turn colours off?"]);
    assert!(text(&results[0]["answer"]).contains("jot - keep short notes"), "{results:#?}");
    assert!(text(&results[1]["answer"]).contains("--plain"), "{results:#?}");
    assert!(!format!("{results:?}").contains("FORBIDDEN"));
}
