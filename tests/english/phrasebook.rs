//! The phrasebook is what the manual's table says, and needs no pin.

use crate::{Project, project};

const NONE: (&str, &str) = ("RECORD_MODE", "none");

#[test]
fn each_row_in_the_manual_equals_the_exact_step_beside_it() {
    let page =
        include_str!("../../docs/english.md").split("\n## Phrasebook").nth(1).unwrap().split("\n## ").next().unwrap();
    let (mut mark, mut rows) = ("", Vec::new());
    for row in page.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<Vec<&str>> = row.split(" | ").map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect();
        match cells[0][..] {
            ["step"] => mark = "",
            ["expect"] => mark = "? ",
            _ => rows.extend(cells[0].iter().map(|sentence| (format!("{mark}{sentence}"), cells[1][0]))),
        }
    }
    assert!(rows.len() > 40);
    let lines: Vec<&str> = rows.iter().map(|(line, _)| line.as_str()).collect();
    let explained = project("true", &lines).newb(&["explain"], &[]).passed().stdout.clone();
    assert_eq!(explained.matches("(phrasebook)").count(), rows.len(), "{explained}");
    for ((line, exact), steps) in rows.iter().zip(explained.split("(phrasebook)\n").skip(1)) {
        // A list of one is written as that one in the manual.
        let steps = steps.replace(":\n        - ", ": ");
        assert!(steps.trim_start_matches(['-', ' ']).starts_with(exact), "{line} is not {exact}:\n{steps}");
    }
}

#[test]
fn its_sentences_pass_and_fail_with_no_pin() {
    let run = |spawn: &str, lines: &[&str]| -> (Project, crate::support::Ran) {
        let project = project(spawn, lines);
        let ran = project.test(&[(NONE.0, NONE.1.to_owned())]);
        (project, ran)
    };
    let steps = [
        "type “a” and press ENTER.",
        "Press Down twice",
        "? 'CLI Tool (async)' is highlighted",
        "? It is still running",
    ];
    let (project, ran) = run("wizard", &steps);
    assert!(ran.passed().status.is_some() && project.cassettes().is_empty());
    for (spawn, claim) in [
        ("echo nothing to commit", "It prints nothing"),
        ("echo error", "It exits with an error"),
        ("no-such-program-here 2>&1", "It fails"),
        ("echo unsaved", "The screen shows 'saved'"),
        ("echo SAVED", "'saved' is not shown"),
        ("echo oops; clear", "'oops' was never printed"),
        ("echo a; echo b", "The output is exactly 'a'"),
        ("echo a; echo b", "The last line is 'a'"),
    ] {
        let (_project, ran) = run(spawn, &[&format!("? {claim}")]);
        assert!(!ran.failed("step 1 failed").stdout.contains("commit `"), "{claim}");
    }
}
