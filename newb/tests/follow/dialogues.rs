//! Prompts are answered as the page shows, and only so.

use serde_json::json;

use crate::{blocks, catches, follow, project, session, support};

#[test]
fn each_prompt_gets_the_rest_of_its_line() {
    let page = session("$ todo ask\nTitle: Weekly shop\nPrivate? [y/N]\nMade Weekly shop, n");
    assert_eq!(
        blocks(&catches(&page, ("Title: Weekly", "Title: Daily"), "+ Made Daily shop, n"), "kind"),
        ["dialogue"]
    );
    catches(&page, ("Title:", "Name:"), "README.md:2 waits for input at \"Title:\"");
    catches(&page, ("Private?", "Owner: Ann\nPrivate?"), "- Owner: Ann");
    catches(&session("$ todo login\nPassword: *****\nWelcome, 5 letters"), ("*****", "**"), "+ Welcome, 2 letters");
}

#[test]
fn a_repl_is_played_to_its_end_or_left_at_its_prompt() {
    for end in ["\ntodo> quit", "", "\ntodo> ^D"] {
        let page = session(&format!("$ todo repl\ntodo> a\ngot a\ntodo> b\ngot b{end}\n$ echo after\nafter"));
        catches(&page, ("got a", "had a"), "- had a");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn input_with_no_prompt_is_typed_but_its_echo_passes_for_no_output() {
    catches(&session("$ while read -r n; do echo $((n * 2)); done\n2\n4\n5\n10"), ("10", "11"), "- 11");
    catches(&session("$ cat >list\nmilk\n^D\n$ todo show\nmilk"), ("show\nmilk", "show\ntea"), "- tea");
    follow(&session("$ cat >/dev/null\nmilk")).failed("waits for input");
}

#[test]
fn npm_is_told_to_fetch_a_package_but_not_to_pass_over_other_questions() {
    let page = session("$ npm() { echo ${npm_config_yes:-asks}; }\n$ npm create app\ntrue\n$ npm init\nasks");
    catches(&page, ("npm init", "npm init app"), "+ true");
}

#[test]
fn a_wizard_with_menus_is_played_from_how_it_looks_when_answered() {
    let page = include_str!("wizard.md");
    let test = |page: &str| {
        let project = project(page, json!({ "verify": "grep -q 'name=demo kind=CLI Tool' project.txt" }));
        std::fs::copy(support::program("wizard"), project.path().join("target/debug/wizard")).unwrap();
        project.test(&[])
    };
    test(page).passed();
    test(&page.replace(": pyright", ": flake8")).failed("cannot be answered as the page shows");
}
