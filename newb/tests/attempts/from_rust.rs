//! Attempts through the Rust API.

use newb::{Attempt, Flow, FrictionKind};

use crate::support::Project;
use crate::{project, quick_start};

fn attempt(project: &Project) -> Attempt {
    Flow::builder()
        .docs(project.path())
        .runtime("host")
        .model("offline")
        .env("NAME", "it's done")
        .attempt("Get started")
}

#[test]
fn an_attempt_gives_its_report_or_its_failure() {
    let project = project(&quick_start("mv draft \"$NAME\""), serde_json::json!({}));
    project.write("README.md", project.read("README.md") + "\n```\nmoved 1 file\n```\n");
    let report = attempt(&project).setup("touch draft").verify("test -f \"it's done\"");
    assert_eq!((report.commands.len(), report.runtime.as_str()), (1, "host"));
    assert_eq!(report.friction[0].kind, FrictionKind::DifferentOutput);

    let (error, line) = (attempt(&project).try_verify("test -f done").unwrap_err().to_string(), line!());
    assert!(error.contains(&format!("from_rust.rs:{line}")) && error.contains("README.md:4"), "{error}");
    assert!(attempt(&project).try_verify(" ").unwrap_err().to_string().contains("need some text"));
}

#[test]
fn the_tests_own_source_is_not_among_its_files() {
    let project = project(&quick_start("ls >listed"), serde_json::json!({}));
    let builder = Flow::builder().docs(project.path()).runtime("host").model("offline").files("tests/attempts");
    builder.attempt("Get started").verify("grep -q main.rs listed && ! grep -q from_rust.rs listed");
}

#[test]
#[should_panic(expected = "never ran")]
fn an_attempt_with_no_verify_fails() {
    let _ = Flow::attempt("Get started").setup("true");
}
