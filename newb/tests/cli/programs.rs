//! `newb test` in a Cargo project: it builds what it tests, and finds every member's tests.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::support::{Project, Ran};
use crate::{failing, passing};

fn package(name: &str, more: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{more}")
}

fn printing(text: &str) -> String {
    format!("fn main() {{ println!({text:?}); }}")
}

fn seeing_hello(program: &str) -> String {
    format!("- {{spawn: {program}, steps: [exit: 0, see: Hello]}}")
}

/// With this toolchain, and an installed `greeter` that says Hello, on `PATH`.
fn newb(project: &Project, arguments: &[&str]) -> Ran {
    let installed = project.write("../bin/greeter", "#!/bin/sh\necho Hello").path().with_file_name("bin");
    std::fs::set_permissions(installed.join("greeter"), PermissionsExt::from_mode(0o755)).unwrap();
    let toolchain = Path::new(env!("CARGO")).parent().unwrap();
    let path = format!("{}:{}:{}", installed.display(), toolchain.display(), std::env::var("PATH").unwrap());
    project.newb(arguments, &[("PATH", path)])
}

#[test]
fn the_packages_program_is_built_and_no_older_one_runs_in_its_place() {
    let project = Project::with_tests(&seeing_hello("greeter"));
    project.write("Cargo.toml", package("greeter", "")).write("src/main.rs", printing("Oops"));
    newb(&project, &["test"]).failed("Oops");
    newb(project.write("src/main.rs", printing("Hello")), &["test"]).passed();
    newb(project.write("src/main.rs", "fn main() { broken }"), &["test"]).refused("`greeter` does not build");
    newb(&project, &["test", "--list"]).passed();
    project.test(&[("PATH", String::new())]).refused("Cannot run `cargo`");
}

#[test]
fn a_program_that_needs_features_is_built_and_one_that_is_gone_is_not_found() {
    let project = Project::with_tests(&seeing_hello("extra"));
    let gated = "[features]\ncli = []\n[[bin]]\nname = 'extra'\npath = 'extra.rs'\nrequired-features = ['cli']";
    project.write("Cargo.toml", package("app", gated)).write("extra.rs", printing("Hello"));
    newb(&project, &["test"]).passed();
    project.write("tests_newb.yaml", seeing_hello("sh run.sh")).write("run.sh", "extra");
    newb(&project, &["test"]).failed("extra was not built");
    project.write("Cargo.toml", package("app", "")).write("src/main.rs", printing("Hello"));
    newb(&project, &["test"]).failed("not found");
}

#[test]
fn a_workspaces_members_are_tested_but_no_other_nested_package() {
    let project = Project::with_tests(&passing("top"));
    project.write("Cargo.toml", package("top", "[workspace]\nmembers = ['crates/*']")).write("src/lib.rs", "");
    for folder in ["crates/member", "fixtures/other"] {
        project.write(&format!("{folder}/Cargo.toml"), package(&folder.replace('/', "-"), ""));
        project.write(&format!("{folder}/src/lib.rs"), "").write(&format!("{folder}/tests_newb.yaml"), failing("a"));
    }
    project.write("crates/member/newb.toml", "exclude = 'bad'").write("crates/member/bad/tests_newb.yaml", "-");
    let ran = newb(&project, &["test"]);
    ran.failed("crates/member/tests_newb.yaml").failed("1 passed, 1 failed");
}
