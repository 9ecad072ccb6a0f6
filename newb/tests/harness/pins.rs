//! Every kind of Rust test has somewhere to keep its pins, and none passes in CI without them.

use crate::FAILED;
use crate::cargo::run;
use crate::support::{Project, Ran};

fn test(project: &Project, name: &str, mode: &str, says: &str) -> Ran {
    run("pins", project, &["--exact", name], &[("RECORD_MODE", mode.to_owned()), ("SAYS", says.to_owned())])
}

#[test]
fn a_missing_pin_is_red_however_the_test_takes_failures() {
    for name in ["plain", "plain_panic", "expected_panic", "swallowed_error"] {
        let ran = test(&Project::new(), name, "none", "");
        let said = ran.stdout + &ran.stderr;
        assert!(ran.status == FAILED && said.contains("has no pin"), "{name}: {said}");
        assert!(name != "plain_panic" || said.contains("use #[newb_test]"), "{said}");
    }
}

#[test]
fn a_plain_test_is_pinned_only_if_it_passes() {
    let project = Project::new();
    assert!(test(&project, "plain", "once", "Lost 3 files").status == FAILED && project.cassettes().is_empty());
    test(&project, "plain", "once", "").passed();
    assert!(project.cassettes()[0].ends_with("tests/pins.rs/plain.json"));
    test(&project, "plain", "none", "").passed();
    assert_eq!(test(&project, "plain", "none", "Saved 3 files, all empty").status, FAILED);
}

#[test]
fn a_claim_that_is_meant_to_fail_is_pinned_as_the_check_that_failed() {
    let project = Project::new();
    test(&project, "expected_panic", "once", "").passed();
    test(&project, "expected_panic", "none", "").passed();
    assert_eq!(test(&project, "expected_panic", "none", "Goodbye").status, FAILED);
}
