//! JUnit XML and GitHub annotations.

use crate::passing;
use crate::support::Project;

const FAILING: &str =
    "- name: 'a <b> & \"c\", 100%: d'\n  spawn: echo ']]> <x>'\n  steps:\n  - see: x\n  - see: \"no\\e\\uffff\"\n";

#[test]
fn junit_counts_each_outcome_and_keeps_text_as_text() {
    let project = Project::with_tests(&(passing("fine") + FAILING + "- {ignore: later, spawn: cat, steps: [exit: 0]}"));
    project.newb(&["test", "--junit", "out/junit.xml"], &[("NEWB_JUNIT_DIR", "dir".into())]).failed("");
    let xml = project.read("out/junit.xml");
    for expected in [
        r#"<testsuite name="tests_newb.yaml" tests="3""#,
        r#"failures="1""#,
        r#"<testcase name="fine" classname="tests_newb.yaml""#,
        r#"name="a &lt;b&gt; &amp; &quot;c&quot;, 100%: d""#,
        r#"<failure message="step 2 failed at tests_newb.yaml:6">"#,
        "]]&gt; &lt;x&gt;",
        r#"<skipped message="ignored: later""#,
    ] {
        assert!(xml.contains(expected), "{expected} is not in {xml}");
    }
    assert!(!xml.contains(['\x1b', '\u{ffff}']));
    assert_eq!(project.path().join("dir").read_dir().unwrap().count(), 1);
}

#[test]
fn github_gets_one_annotation_at_the_failing_step() {
    let project = Project::with_tests(&(passing("fine") + FAILING));
    let checkout = project.path().parent().unwrap().display().to_string();
    let github = [("GITHUB_ACTIONS", "true".to_owned()), ("GITHUB_WORKSPACE", checkout)];
    let annotations = |env: &[(&str, String)]| -> Vec<String> {
        project.test(env).stderr.lines().filter(|line| line.starts_with("::")).map(str::to_owned).collect()
    };
    let [annotation] = &annotations(&github)[..] else { panic!("wanted one annotation") };
    let start = "::error file=project/tests_newb.yaml,line=6,title=a <b> & \"c\"%2C 100%25%3A d::step 2 failed at tests_newb.yaml:6%0A";
    assert!(annotation.starts_with(start), "{annotation}");
    assert!(annotations(&[]).is_empty());

    project.write("tests_newb.yaml", "- spawn: cat\n  steps: [sea: a]");
    assert_eq!(
        annotations(&github),
        ["::error file=project/tests_newb.yaml,line=2,title=newb::unknown step `sea`. Did you mean `see`?"]
    );
}

fn on_github() -> [(&'static str, String); 1] {
    [("GITHUB_ACTIONS", "true".to_owned())]
}

#[test]
fn text_from_a_page_or_a_screen_is_no_command_to_the_runner() {
    let project = Project::with_tests(
        "- {prompt: Which port does the server listen on?, model: offline, expect_contains: zzz}\n\
         - {spawn: cat README.md, steps: [exit: 0, see: \"zzz\\n::stop-commands::x\"]}",
    );
    project.write("README.md", "# Port\n\nThe server listens on port 80 \x1b[1m ##[error]x\n::warning::on that port\n");
    for format in ["text", "json"] {
        let ran = project.newb(&["test", "--format", format], &on_github());
        let log = format!("{}{}", ran.failed("port 80").stdout, ran.stderr);
        let commands = log.lines().filter(|line| line.trim_start().starts_with("::"));
        assert_eq!(commands.map(|line| &line[..12]).collect::<Vec<_>>(), ["::error file"; 2], "{log}");
        assert!(!log.contains("##[") && !log.contains('\x1b'), "{log}");
    }
}

#[test]
fn annotations_keep_within_githubs_limits() {
    let test = |number| format!("- {{name: t{number}, spawn: 'seq -s x 1400', steps: [exit: 0, see: absent]}}\n");
    let ran = Project::with_tests(&(1..=12).map(test).collect::<String>()).test(&on_github());
    let messages: Vec<_> =
        ran.stderr.lines().filter_map(|line| line.strip_prefix("::error ")?.split_once("::")).collect();
    assert_eq!(messages.len(), 10);
    let first = messages[0].1.replace("%0A", "\n");
    assert!(first.chars().count() <= 4096 && first.contains("absent") && first.contains("x1400"), "{first}");
    assert!(
        messages[9].0.ends_with("title=3 more failures") && messages[9].1.ends_with(":12: t12"),
        "{:?}",
        messages[9]
    );
}
