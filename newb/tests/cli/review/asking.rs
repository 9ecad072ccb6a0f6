//! The dialogue, driven by newb itself.

use super::replay;
use crate::in_terminal;
use crate::support::Project;

fn with_changes() -> Project {
    let test = |name: &str| format!("- {{name: {name}, steps: [{{run: echo new {name}, stdout: old {name}}}]}}\n");
    Project::with_tests(&["one", "two", "three"].map(test).concat())
}

fn accepted(project: &Project) -> Vec<&'static str> {
    let tests = project.read("tests_newb.yaml");
    ["one", "two", "three"].into_iter().filter(|name| tests.contains(&format!("stdout: new {name}"))).collect()
}

#[test]
fn it_shows_old_and_new_side_by_side_and_saves_what_is_accepted() {
    let project = with_changes();
    let mut flow = in_terminal(&project, &["review"]);
    flow.see("1 of 3: one (tests_newb.yaml:1)").see_regex(r"- old one +│ \+ new one").answer("n");
    flow.see("2 of 3: two").answer("maybe").answer("Y").see("3 of 3: three").press("Enter");
    flow.see("1 accepted, 2 skipped, 0 not offered. Tests: 1 passed, 2 failed").exit(1);
    assert_eq!(accepted(&project), ["two"]);

    in_terminal(&project, &["review"]).see("1 of 2: one").answer("all").see("2 accepted").exit(0);
    replay(&project).passed();
    in_terminal(&project, &["review"]).exit(0).see("0 accepted").see_not("Accept");
}

#[test]
fn quitting_saves_the_answers_so_far_and_an_interrupt_saves_none() {
    let project = with_changes();
    in_terminal(&project, &["review"]).answer("y").see("2 of 3").press("Ctrl+C").exit(130);
    assert!(accepted(&project).is_empty());
    in_terminal(&project, &["review"]).answer("y").answer("q").see("1 accepted, 2 skipped").exit(1);
    assert_eq!(accepted(&project), ["one"]);
}

#[test]
fn with_no_input_it_shows_everything_and_saves_nothing() {
    let project = with_changes();
    project.newb(&["review"], &[]).failed("+ new three").failed("--accept");
    assert!(accepted(&project).is_empty());
    project.newb(&["review", "--accept", "--filter", "two"], &[]).passed();
    assert_eq!(accepted(&project), ["two"]);
    project.newb(&["review", "--filter", "four"], &[]).refused("No test matches");
    Project::new().newb(&["review"], &[]).refused("nothing to review");
}

#[test]
fn a_test_that_cannot_run_here_gets_no_offer() {
    let project = Project::with_tests("- {needs: 'false', steps: [{run: echo new, stdout: old}]}");
    project.newb(&["review", "--accept"], &[]).refused("left no test to run");
}

#[test]
fn an_edit_made_while_it_asks_is_not_overwritten() {
    let project = with_changes();
    let mut flow = in_terminal(&project, &["review"]);
    flow.see("Accept this change?");
    let edited = format!("# mine\n{}", project.read("tests_newb.yaml"));
    project.write("tests_newb.yaml", &edited);
    flow.answer("a").see("has changed since it was read").exit(2);
    assert_eq!(project.read("tests_newb.yaml"), edited);
}

#[test]
fn no_difference_is_hidden_by_a_long_line_a_long_text_or_an_escape() {
    let (long, same) = ("語".repeat(70), (1..=20).map(|number| format!("{number}\\n")).collect::<String>());
    let project = Project::with_tests(&format!("- steps: [{{run: cat out, stdout: \"{long}a\\n{same}end\"}}]"));
    project.write("out", format!("{long}b\n{}end \x1b[2J ", same.replace("\\n", "\n")));
    let mut flow = in_terminal(&project, &["review"]);
    flow.see_regex("語a +│ +語+b").see_regex("… +│ +…").see(r"+ end \u{1b}[2J·").see_not("12").answer("n").exit(1);
}
