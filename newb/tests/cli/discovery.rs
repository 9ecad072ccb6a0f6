//! Which files `newb test` finds.

use crate::passing;
use crate::support::Project;

fn listed(project: &Project, arguments: &[&str]) -> Vec<String> {
    let ran = project.newb(&[&["test", "--list"], arguments].concat(), &[]);
    ran.passed().stdout.lines().map(str::to_owned).collect()
}

#[test]
fn finds_every_name_of_a_tests_file_and_sorts_the_tests() {
    let project = Project::with_tests(&(passing("z") + &passing("a") + "- {spawn: cat, steps: [exit: 0]}"));
    project.write("b/tests_newb.yml", passing("t")).write("a/deep/_red_tests.yaml", passing("t"));
    project.write("c/Tests_Newb.YAML", passing("t")).write("other.yaml", passing("t"));
    project.write("traces/tests_newb.yaml/a.html", "");
    let expected = [
        "a/deep/_red_tests.yaml::t",
        "b/tests_newb.yml::t",
        "c/Tests_Newb.YAML::t",
        "tests_newb.yaml::a",
        "tests_newb.yaml::test_2",
        "tests_newb.yaml::z",
    ];
    assert_eq!(listed(&project, &[]), expected);
    assert_eq!(listed(&project, &["other.yaml", "b", "./b/tests_newb.yml"]), ["b/tests_newb.yml::t", "other.yaml::t"]);
}

#[test]
fn passes_over_what_is_not_the_package_s_own() {
    let project = Project::new();
    project.write("Cargo.toml", "[package]\nname = 'a'").write(".gitignore", "ignored/\n");
    project.write("newb.toml", "exclude = ['./excluded', 'fixtures/*/bad']").write("build/CACHEDIR.TAG", "");
    project.write("nested/Cargo.toml", "[package]\nname = 'b'");
    let skipped =
        ["target/debug", "build", "ignored", "excluded", "fixtures/x/bad", "nested/tests", "node_modules/x", ".git"];
    let found = ["docs/excluded", "docs/target", "fixtures/x/good"];
    for folder in skipped.iter().chain(&found) {
        project.write(&format!("{folder}/tests_newb.yaml"), passing("t"));
    }
    let expected = found.map(|folder| format!("{folder}/tests_newb.yaml::t"));
    assert_eq!(listed(&project, &[]), expected);
    std::fs::remove_dir_all(project.path().join(".git")).unwrap();
    assert_eq!(listed(&project, &[]), expected, "a checkout and an unpacked archive have the same suite");
    for folder in ["ignored", "excluded", "nested"] {
        assert_eq!(listed(&project, &[folder]).len(), 1, "a folder that is named is searched");
    }
}

#[test]
fn at_the_top_of_a_workspace_it_finds_the_members_tests() {
    let project = Project::new();
    project
        .write("Cargo.toml", "[workspace]")
        .write("a/Cargo.toml", "[package]")
        .write("a/tests_newb.yaml", passing("t"));
    assert_eq!(listed(&project, &[]), ["a/tests_newb.yaml::t"]);
}

#[test]
fn a_file_with_nearly_the_right_name_gets_a_warning() {
    let project = Project::with_tests(&passing("a"));
    project.write("cassettes/cli/tests_newb.yaml/a.json", "");
    let ran = project.write("docs/test-newb.yml", passing("b")).test(&[]);
    assert!(ran.passed().stderr.contains("docs/test-newb.yml is not run"));
    assert_eq!(ran.stderr.matches("is not run").count(), 1, "a folder of cassettes is no slip");
}

#[test]
fn nothing_to_test_is_an_error() {
    let project = Project::new();
    project.test(&[]).refused("No test was found");
    project.write("tests_newb.yaml", passing("login")).write("empty/README.md", "");
    project.newb(&["test", ".", "empty"], &[]).refused("no tests_newb.yaml under empty");
    project.newb(&["test", "absent.yaml"], &[]).refused("Cannot find absent.yaml");
    project.newb(&["test", "--filter", "logni"], &[]).refused("Did you mean `login`?");
    project.newb(&["test", "--ignored"], &[]).refused("nothing to test");
}
