//! What the first release recorded must replay for ever: each cassette passes its program, fails the
//! program's regressions, and is left as it is.

use std::path::Path;

use crate::support::Project;

/// A test of `released/suite.yaml`, and a variable that makes its program regress.
const REGRESSIONS: &[(&str, &str, &str)] = &[
    ("text", "SCREEN", "Sorry, 13 files are missing"),
    ("text", "SCREEN", "Sorry, 3 files are missing-ish"),
    ("text", "SCREEN", "Sorry, 3 files are missing%9000s."),
    ("text_of_the_echo", "ECHO", "-echo"),
    ("resembles", "SCREEN", "Built nothing in 12ms on localhost:8080"),
    ("resembles", "SCREEN", "Re-Built v1.2.3 in 12ms on localhost:8080"),
    ("regex", "SCREEN", "Ticket null is open"),
    ("absent", "SCREEN", "All is well\\nPANICKED"),
    ("order", "SCREEN", "test took 4s\\nbuild took 3s"),
    ("order", "SCREEN", "test\\nbuild took 3s\\ntest took 4s"),
    ("under", "SCREEN", "Staged:\\n  notes.txt\\nUntracked:\\n  app.py"),
    ("under", "SCREEN", "Staged:\\n  app.py\\nUntracked:\\n  notes.txt\\nStaged:\\n  other.py"),
    ("asks", "SCREEN", "Enter the project name: shop\\nEnter the licence: "),
    ("verdict", "SCREEN", "Sorry to trouble you at 10:15:00\\nYou fool"),
    ("verdict", "SCREEN", "Sorry to trouble you at once, you fool"),
    ("exit", "STATUS", "0"),
    ("item", "LIST", "Small,Larger,!Huge"),
    ("no_item", "LIST", "Small,Large,Tiny"),
    ("no_item", "LIST", "Small,Large,Tiny cup"),
    ("highlighted", "AT", "1"),
    ("disabled", "LIST", "Small,Large,Huge"),
    ("count", "LIST", "Small,Large"),
    ("ticked_and_unticked", "LIST", "-Ham,-Egg"),
    ("ticked_and_unticked", "LIST", "+Ham,+Egg"),
    ("verdict_on_a_list", "LIST", "+Ham,-Gruel"),
    ("answer_and_confirm", "ASKS", "Name of the database to drop"),
    ("type_clear_and_press", "ASKS", "Host"),
    ("guard_that_resembles", "SCREEN", "Ready in part"),
    ("password", "ASKS", "Root password"),
    ("choose", "LIST", "Small,Larger"),
    ("choose", "ASKS", "Pick a victim"),
    ("highlight", "LIST", "Small,Larger"),
    ("default", "AT", "1"),
    ("tick_and_untick", "LIST", "+Spam,-Egg"),
    ("snapshot", "SCREEN", "Total: 9000"),
];

/// Changes that the first release let pass.
const HARMLESS: &[(&str, &str, &str)] = &[
    ("text", "SCREEN", "News\\nOh. Sorry, 3 files\\nare missing!"),
    ("resembles", "SCREEN", "Built v2.0.0 in 1.5s on localhost:999"),
    ("order", "SCREEN", "build took 30s\\ntest took 400ms"),
    ("verdict", "SCREEN", "Sorry to trouble you at 23:59:01"),
    ("count", "LIST", "Tall,Short,Wide"),
    ("choose", "LIST", "Large,Small"),
];

fn copy(from: &Path, project: &Project, to: &str) {
    if from.is_file() {
        project.write(to, std::fs::read(from).unwrap());
        return;
    }
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), project, &format!("{to}/{}", entry.file_name().display()));
    }
}

fn released() -> Project {
    let (project, from) = (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/english/released"));
    let places =
        [("suite.yaml", "tests_newb.yaml"), ("cassettes", ".cassettes"), ("docs", "docs"), ("menu.sh", "menu.sh")];
    for (name, place) in places {
        copy(&from.join(name), &project, place);
    }
    project
}

fn replay(project: &Project, (test, name, value): (&str, &str, &str)) -> crate::support::Ran {
    project.newb(&["test", "--exact", "-f", test], &[("RECORD_MODE", "none".to_owned()), (name, value.to_owned())])
}

#[test]
fn every_cassette_of_format_1_replays_and_is_not_rewritten() {
    let project = released();
    let recorded = || project.cassettes().iter().map(|file| project.read(file)).collect::<Vec<_>>();
    let before = recorded();
    for mode in ["none", "once"] {
        let report = project.test(&[("RECORD_MODE", mode.to_owned())]).passed().json();
        assert_eq!(report["tests"].as_array().unwrap().len(), before.len());
    }
    assert_eq!(recorded(), before);
    for change in HARMLESS {
        replay(&project, *change).passed();
    }
}

#[test]
fn every_cassette_of_format_1_still_fails_its_regressions() {
    let project = released();
    project.write("newb.toml", "timeout = 1\n");
    for change in REGRESSIONS {
        let ran = replay(&project, *change);
        assert!(ran.status == Some(1) && ran.stdout.contains("failed at"), "{change:?}: {ran:?}");
    }
}
