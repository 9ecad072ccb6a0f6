//! `newb init`. That Cargo accepts what it writes is tested with the harness.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::Project;

const URL: &str = "https://example.com/newb.git";
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() { files(&path) } else { [(path.clone(), std::fs::read(path).unwrap())].into() },
        )
        .collect()
}

#[test]
fn outside_cargo_it_sets_up_a_test_that_passes_with_no_key() {
    let project = Project::new();
    let ran = project.newb(&["init", "app"], &[]);
    assert!(ran.passed().stderr.contains("NEWB_GIT_URL"));
    assert!(project.path().join("app/.cassettes").is_dir() && !project.path().join("app/Cargo.toml").exists());
    let workflow = project.read("app/.github/workflows/newb.yml");
    assert!(workflow.contains("RECORD_MODE: none") && workflow.contains("run: newb test") && !workflow.contains("://"));
    project.newb(&["test", "app"], &[("RECORD_MODE", "none".into())]).passed();
}

#[test]
fn an_empty_folder_becomes_a_cargo_package_only_when_a_source_is_given() {
    let project = Project::new();
    for (arguments, is_package) in [(&["init", "plain"][..], false), (&["init", "rust", "--git", URL], true)] {
        project.newb(arguments, &[]).passed();
        assert_eq!(project.path().join(arguments[1]).join("Cargo.toml").exists(), is_package);
    }
}

#[test]
fn it_only_adds_to_a_manifest_and_changes_nothing_the_second_time() {
    let manifests = [
        "# mine\n[package]\nname   = 'app' # aligned\n\n[dev-dependencies]\n# why\nzed = \"1\"\n\n[features]\na = [ ]\n",
        "\u{feff}[package]\r\nname = \"app\"\r\n\r\n[[test]]\r\nname = \"other\"\r\n",
        "[package]\nname = \"app\"\n[dev-dependencies.zed]\nversion = \"1\"",
    ];
    for manifest in manifests {
        let project = Project::new();
        assert_eq!(project.write("Cargo.toml", manifest).newb(&["init", "--git", URL], &[]).passed().stderr, "");
        let edited = project.read("Cargo.toml");
        let mut lines = edited.split_inclusive('\n');
        assert!(manifest.split_inclusive('\n').all(|old| lines.any(|new| new.starts_with(old))), "{edited}");
        assert!(edited.contains(&format!("newb = {{ git = \"{URL}\" }}")) && edited.contains("harness = false"));
        assert_eq!(edited.matches("\r\n").count(), if manifest.contains('\r') { edited.lines().count() } else { 0 });

        let before = files(&project.path());
        for again in [&["init", "--git", URL][..], &["init"]] {
            assert!(project.newb(again, &[]).passed().stdout.contains("Nothing to change"));
            assert_eq!(files(&project.path()), before);
        }
    }
}

#[test]
fn it_overwrites_nothing_and_takes_no_test_target_of_the_user_s() {
    let project = Project::new();
    let mine = ["tests/newb.rs", "tests_newb.yml", ".github/workflows/newb.yml"];
    mine.iter()
        .fold(project.write("Cargo.toml", "[package]\nname = 'app'\n"), |project, file| project.write(file, "mine"));
    project.newb(&["init", "--git", URL], &[]).passed();
    assert!(mine.iter().all(|file| project.read(file) == "mine") && !project.path().join("tests_newb.yaml").exists());
    assert!(project.read("Cargo.toml").contains("name = \"newb_tests\"\nharness = false"));
}

#[test]
fn it_warns_that_the_workflow_cannot_reach_a_local_source() {
    for source in [["--path", CHECKOUT], ["--git", CHECKOUT], ["--git", "file:///srv/newb"]] {
        let ran = Project::new().write("Cargo.toml", "[package]").newb(&[&["init"], &source[..]].concat(), &[]);
        assert!(ran.passed().stderr.contains("workflow cannot reach"), "{source:?}");
    }
}

#[test]
fn the_workflow_goes_to_the_top_of_the_repository() {
    let project = Project::new();
    project
        .write(".git/HEAD", "")
        .write("crates/app/Cargo.toml", "[package]")
        .newb(&["init", "crates/app", "--git", URL], &[])
        .passed();
    assert!(project.read(".github/workflows/newb-crates-app.yml").contains("working-directory: \"crates/app\""));
    assert!(project.read(".github/workflows/newb-crates-app.yml").contains("workspaces: \"./crates/app\""));
}

#[test]
fn when_it_cannot_finish_it_writes_nothing() {
    let cases: [(&str, &[&str], &str); 5] = [
        ("[package]", &["init"], "--git URL"),
        ("[package]", &["init", "--path", "."], "is not a checkout of newb"),
        ("[package]", &["init", "--git", "nowhere"], "neither a git URL nor a folder"),
        ("[package", &["init", "--git", URL], "Cargo.toml is not valid"),
        ("[workspace]", &["init", "--git", URL], "in one of its members"),
    ];
    for (manifest, arguments, message) in cases {
        let project = Project::new();
        project.write("Cargo.toml", manifest).newb(arguments, &[]).refused(message);
        assert_eq!(files(&project.path()).into_values().collect::<Vec<_>>(), [manifest.as_bytes()]);
    }
}
