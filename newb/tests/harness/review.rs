//! `newb review` for Rust tests, from the notes that their failing run has left.

use crate::FAILED;
use crate::cargo::{NEWB, cargo};
use crate::support::{Project, Ran, program};

const TESTS: &str = r#"
fn check() {
    newb::Flow::spawn("cat said").expect("3 files were created").exit(0);
}

#[newb::newb_test]
fn marked() {
    check();
}

#[test]
fn plain() {
    check();
}
"#;

#[test]
fn pins_are_renewed_only_for_sentences_that_are_still_true() {
    let project = Project::new();
    let manifest =
        format!("[package]\nname = 'reviewed'\nedition = '2024'\n[dev-dependencies]\nnewb = {{ path = {NEWB:?} }}");
    project.write("Cargo.toml", manifest).write("tests/reviewed.rs", TESTS);
    let test =
        |said: &str| Ran::from(cargo(project.write("said", said), &project.path()).arg("test").output().unwrap());
    let review = |flags: &[&str]| {
        let toolchain = cargo(&project, &project.path());
        let mut command = project.command(program("newb"));
        command.envs(toolchain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let path = format!("{}:/usr/bin:/bin", std::path::Path::new(env!("CARGO")).parent().unwrap().display());
        Ran::from(command.env("PATH", path).arg("review").args(flags).output().unwrap())
    };
    let pins = || project.cassettes().iter().map(|file| project.read(file)).collect::<Vec<_>>();
    test("Created 3 files\n").passed();
    review(&[]).refused("run `cargo test` first");

    let (ran, before) = (test("Created 3 files\nGoodbye\n"), pins());
    assert!(ran.status == FAILED && ran.stdout.contains("`newb review`"), "{ran:#?}");
    review(&[]).failed("marked (tests/reviewed.rs:3)").failed("Goodbye").failed("2 skipped");
    assert_eq!(pins(), before);
    assert!(review(&["--accept", "--filter", "plain"]).passed().stdout.contains("1 accepted"));
    assert!(review(&["--accept", "tests/reviewed.rs"]).passed().stdout.contains("1 accepted"));
    review(&[]).refused("nothing to review");
    test("Created 3 files\nGoodbye\n").passed();

    let (ran, before) = (test("Created 0 files\n"), pins());
    assert_eq!(ran.status, FAILED);
    review(&["--accept"]).failed("No pin is offered").failed("0 accepted, 0 skipped, 2 not offered");
    assert_eq!(pins(), before);
    project.write("tests/reviewed.rs", TESTS.replace('3', "0"));
    review(&["--accept"]).refused("has changed since it failed");
}
