//! Whose recordings are whose, and when a missing one may be made.

use crate::passing;
use crate::support::Project;

const SCREENS: &str = ".cassettes/screens/tests_newb.yaml";
const TOTAL: &str = "- {spawn: cat total, timeout: 1, steps: [exit: 0, snapshot: total]}\n";
const OTHER: &str = "- {spawn: echo hi, steps: [exit: 0, snapshot: other]}\n";

fn set(name: &'static str, value: &str) -> Vec<(&'static str, String)> {
    vec![(name, value.to_owned())]
}

fn with_total(tests: &str) -> Project {
    let project = Project::with_tests(tests);
    project.write("total", "Total: 12");
    project
}

/// The test of the total is still held to its snapshot, in these tests.
#[track_caller]
fn keeps_its_snapshot(project: &Project, tests: &str) {
    project.write("tests_newb.yaml", tests).write("total", "Total: 99").test(&[]).failed("-Total: 12");
    project.write("total", "Total: 12").test(&[]).passed();
}

#[test]
fn where_ci_is_set_nothing_is_recorded_unless_a_mode_is_given() {
    let project = with_total(TOTAL);
    project.test(&set("CI", "true")).failed("There is no snapshot").failed("where CI is set");
    assert!(project.cassettes().is_empty());
    assert!(project.newb(&["doctor"], &set("CI", "1")).stdout.contains("(from CI)"));
    with_total(TOTAL).test(&set("CI", "false")).passed();
    with_total(TOTAL).test(&[set("CI", "true"), set("RECORD_MODE", "once")].concat()).passed();
    with_total(TOTAL).write("newb.toml", "record_mode = 'new'").test(&set("CI", "true")).passed();
}

#[test]
fn an_unnamed_test_keeps_its_recordings_when_it_moves_or_is_edited() {
    let project = with_total(TOTAL);
    project.test(&[]).passed();
    // This name is in users' repositories, so it never changes.
    assert_eq!(project.read(format!("{SCREENS}/unnamed-d611281d-406f8836/total.txt")), "Total: 12\n");
    keeps_its_snapshot(&project, &format!("{OTHER}- {{spawn: cat total, steps: [exit: 0]}}\n{TOTAL}"));
    let edited = TOTAL.replace("exit: 0", "see: Total");
    keeps_its_snapshot(&project, &format!("{edited}{OTHER}"));
    keeps_its_snapshot(&project, &format!("{OTHER}{}", edited.replace("cat total", "cat ./total")));
    assert_eq!(project.cassettes().len(), 2);
    assert_eq!(project.newb(&["prune"], &[]).passed().stdout, "");
}

#[test]
fn recordings_filed_by_position_are_found_and_then_filed_by_content() {
    let answer = r#"{"version": 1, "entries": [{"kind": "answer", "text": "Why?", "model": "m",
        "value": {"answer": "The docs do not say.", "saw": {"calls": []}}}]}"#;
    let question = "- {prompt: 'Why?', expect_contains: do not say}\n";
    for above in ["", &passing("new"), "- {spawn: 'true', steps: [exit: 0]}\n"] {
        let project = with_total(&format!("{above}{TOTAL}{question}"));
        project.write("README.md", "Hello.").write(".cassettes/cli/tests_newb.yaml/test_1.json", answer);
        let released = project.write(&format!("{SCREENS}/test_0/total.txt"), "Total: 12\n").cassettes();
        project.test(&set("RECORD_MODE", "none")).passed();
        assert_eq!(project.newb(&["prune"], &[]).passed().stdout, "");
        assert_eq!(project.cassettes(), released);

        assert!(project.test(&[]).passed().stderr.contains("Renamed"));
        assert!(project.cassettes().iter().all(|file| file.to_str().unwrap().contains("/unnamed-")));
        keeps_its_snapshot(&project, &format!("{question}{OTHER}{TOTAL}"));
        project.test(&set("RECORD_MODE", "none")).passed();
    }
}
