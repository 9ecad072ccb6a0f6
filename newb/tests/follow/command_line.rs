//! `newb follow PAGE`, with no tests file.

use crate::session;
use crate::support::Project;

#[test]
fn a_page_is_followed_with_the_flags_that_a_test_has_as_keys() {
    let project = Project::new();
    project.write("a.md", session("$ false\n$ cat given made; echo $X\none\ntwo\n3")).write("data/given", "one\n");
    let flags = ["follow", "a.md", "--runtime=host", "--files=data", "--setup=echo two >made", "--env=X=3"];
    project.newb(&flags, &[]).failed("a.md:2 failed");
    let ran = project.newb(&[&flags[..], &["--skip=false", "--format=json"]].concat(), &[]);
    assert_eq!(ran.passed().json()["tests"][0]["follow"][0], "a.md");
    assert!(project.cassettes().is_empty());
}

#[test]
fn listing_runs_nothing_and_gives_the_reasons() {
    let project = Project::new();
    let witness = project.path().join("ran");
    project.write("a.md", format!("```sh\ntouch {}\n```\n```go\nx\n```\n", witness.display()));
    let ran = project.newb(&["follow", "a.md", "--list", "--runtime=host"], &[]);
    for said in
        ["a.md:1: commands, as its language is `sh`", "a.md:4: skipped, as newb cannot run `go`", "would run 1 of 2"]
    {
        assert!(ran.passed().stdout.contains(said), "{}", ran.stdout);
    }
    assert!(!witness.exists());
}

#[test]
fn init_offers_a_test_of_the_readme_that_runs_once_it_is_no_longer_ignored() {
    let project = Project::new();
    project.write("README.md", format!("# Tool\n\n## Quick start\n\n{}", session("$ echo a\nb")));
    assert!(project.newb(&["init"], &[]).passed().stdout.contains("follows README.md#quick-start"));
    assert!(project.newb(&["follow", "--list"], &[]).passed().stdout.contains("run: echo a"));
    project.test(&[]).passed();
    let tests = project.read("tests_newb.yaml");
    let tests: Vec<&str> = tests.lines().filter(|line| !line.starts_with("  ignore:")).collect();
    project.write("tests_newb.yaml", tests.join("\n")).newb(&["test", "--runtime=host"], &[]).failed("README.md:7");
}

#[test]
fn what_cannot_be_found_is_refused() {
    let project = Project::new();
    project.write("a.md", "# Start\n");
    for (arguments, saying) in [(&["b.md"][..], "b.md"), (&["a.md#stop"], "stop"), (&[], "no `follow` test")] {
        project.newb(&[&["follow"], arguments].concat(), &[]).refused(saying);
    }
}

#[test]
fn a_page_never_runs_on_the_host_unasked_even_if_its_own_settings_say_so() {
    let project = Project::new();
    let witness = project.path().join("ran");
    project
        .write("theirs/newb.toml", "runtime = 'host'")
        .write("theirs/a.md", session(&format!("$ : >{}", witness.display())));
    project.newb(&["follow", "theirs/a.md"], &[("PATH", "/nowhere".to_owned())]).failed("needs an isolated runtime");
    assert!(!witness.exists());
}
