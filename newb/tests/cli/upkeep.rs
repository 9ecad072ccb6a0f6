//! `newb prune`, `doctor`, `schema` and `completions`.

use crate::passing;
use crate::support::Project;

const USED: [&str; 11] = [
    "screens/tests_newb.yaml/ignored/menu.txt",
    "cli/tests/flows.rs/r_match~0123456789ab.json",
    "cli/git/example.com/app/tests_newb.yaml/kept.json",
    "cli/docs/docs-report/what_for.json",
    "cli/tests_newb.yaml/kept.json",
    "http/tests_newb.yaml/kept.json",
    "cli/tests_newb.yaml/ignored.json",
    "cli/excluded/by_name.yaml/kept.json",
    "cli/tests/flows.rs/log_in_twice.json",
    "cli/tests/flows.rs/inner__log_in_twice~0123456789ab.json",
    "cli/named/by_hand.json",
];
const UNUSED: [&str; 6] = [
    "cli/gone/tests_newb.yaml/kept.json",
    "cli/tests/flows.rs/log_in.json",
    "cli/tests/gone.rs/a.json",
    "cli/tests_newb.yaml/renamed.json",
    "http/tests_newb.yaml/renamed.json",
    "screens/tests_newb.yaml/ignored/old.txt",
];

fn with_cassettes() -> Project {
    let project = Project::with_tests(
        &(passing("kept") + "- {name: ignored, ignore: true, spawn: cat, steps: [snapshot: menu]}"),
    );
    project.write("newb.toml", "exclude = 'excluded'").write("excluded/by_name.yaml", passing("kept"));
    project.write("tests/flows.rs", "#[newb_test]\nfn log_in_twice() {}\n#[newb_test]\nfn r#match() {}");
    for cassette in USED.iter().chain(&UNUSED) {
        project.write(&format!(".cassettes/{cassette}"), "{}");
    }
    project
}

#[test]
fn prune_lists_unused_cassettes_and_deletes_only_when_told() {
    let project = with_cassettes();
    let listed = project.newb(&["prune"], &[]).passed().stdout.replace(".cassettes/", "");
    assert_eq!(listed.lines().collect::<Vec<_>>(), UNUSED);
    assert_eq!(project.cassettes().len(), USED.len() + UNUSED.len());

    project.newb(&["prune", "--delete"], &[]).passed();
    let mut kept = USED.map(|cassette| project.path().join(".cassettes").join(cassette));
    kept.sort();
    assert_eq!(project.cassettes(), kept);
    assert!(!project.path().join(".cassettes/cli/gone").exists());
}

#[test]
fn prune_deletes_nothing_unless_it_knows_the_whole_suite() {
    let project = with_cassettes();
    project.write("inner/newb.toml", "cassette_dir = '../.cassettes'");
    let shared = project.command("newb").args(["prune", "--delete"]).current_dir(project.path().join("inner")).output();
    crate::support::Ran::from(shared.unwrap()).refused("outside this project");
    project.write("b/tests_newb.yaml", "- spwan: cat").newb(&["prune", "--delete"], &[]).refused("nothing was pruned");
    assert_eq!(project.cassettes().len(), USED.len() + UNUSED.len());
}

#[test]
fn prune_deletes_nothing_that_a_link_shares_with_another_project() {
    for (link, target) in [
        (".cassettes", "../shared"),
        (".cassettes/cli", "../../shared/cli"),
        (".cassettes", "inner/.cassettes"),
        ("inner/.cassettes", "../.cassettes"),
    ] {
        let project = Project::with_tests(&passing("a"));
        let link = project.write("inner/newb.toml", "").path().join(link);
        let _ = std::fs::remove_dir(&link);
        std::fs::create_dir_all(link.with_file_name(target)).unwrap();
        std::os::unix::fs::symlink(target, &link).unwrap();
        let theirs = ".cassettes/cli/tests_newb.yaml/theirs.json";
        project.write(theirs, "{}").newb(&["prune", "--delete"], &[]).refused("project");
        assert_eq!(project.read(theirs), "{}");
    }
}

#[test]
fn prune_keeps_a_cassette_whose_test_a_macro_may_make() {
    let project = with_cassettes();
    project.write("tests/common.rs", "macro_rules! suite { () => { #[newb_test] fn log_in() {} } }");
    assert!(!project.newb(&["prune"], &[]).passed().stdout.contains("log_in.json"));
}

#[test]
fn doctor_says_what_is_in_effect_and_why_but_no_key() {
    let project = Project::with_tests(&passing("a"));
    project.write("newb.toml", "cassette_dir = 'tapes'");
    let env = [("RECORD_MODE", "none"), ("NEWB_MODEL", "claude-haiku-5-5"), ("ANTHROPIC_API_KEY", "sk-not-a-real-key")];
    let ran = project.newb(&["doctor"], &env.map(|(name, value)| (name, value.to_owned())));
    for expected in
        ["tapes (from newb.toml:1)", "(from RECORD_MODE)", "claude-haiku-5-5", "NEWB_MODEL", "tests_newb.yaml"]
    {
        assert!(ran.passed().stdout.contains(expected), "{expected} is not in {}", ran.stdout);
    }
    assert!(!ran.stdout.contains("sk-not"));
    project.write("tests_newb.yaml", "- spwan: cat").newb(&["doctor"], &[]).refused("PROBLEM: tests_newb.yaml:1");
}

#[test]
fn the_schema_has_exactly_the_keys_that_the_parser_takes() {
    let project = Project::new();
    let schema = project.newb(&["schema"], &[]).passed().json();
    for (definition, yaml) in [("test", "- zzzzzz: 1"), ("step", "- {spawn: cat, steps: [zzzzzz: 1]}")] {
        let refusal = project.write("tests_newb.yaml", yaml).test(&[]).stderr;
        let listed = refusal.lines().find_map(|line| line.split_once("s are: ")).unwrap().1;
        let mut parsed: Vec<&str> = listed.trim_end_matches('.').split(", ").collect();
        parsed.sort();
        let properties = schema["definitions"][definition]["properties"].as_object().unwrap();
        assert_eq!(properties.keys().collect::<Vec<_>>(), parsed);
        assert!(properties.values().all(|key| key["description"].as_str().unwrap().ends_with('.')));
    }
}

#[test]
fn completions_know_the_subcommands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let ran = Project::new().newb(&["completions", shell], &[]);
        assert!(ran.passed().stdout.contains("prune") && ran.stdout.contains("include-ignored"));
    }
}
