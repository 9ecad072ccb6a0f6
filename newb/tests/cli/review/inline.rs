//! Texts in the tests file.

use std::os::unix::fs::{PermissionsExt, symlink};

use super::{accept, replay};
use crate::support::Project;

/// How the step goes on after `stdout:`, what the command prints, and how the step goes on once that is accepted.
const STYLES: [(&str, &str, &str); 25] = [
    (" old  # why", "new\n", " new  # why"),
    (" 'old'  # why", "it's\n", " 'it''s'  # why"),
    (" \"old\"  # why", "new", " \"new\"  # why"),
    (" \"a\\nb\\n\"", "a\nc\n", " \"a\\nc\\n\""),
    (" old", "key: value", " \"key: value\""),
    (" old", "Fixed #12", " \"Fixed #12\""),
    (" old", "!important", " \"!important\""),
    (" old", "", " \"\""),
    (" ''", "new", " 'new'"),
    (" old", "\x1b[1m\0\r\n", " \"\\u001b[1m\\u0000\\r\""),
    (" old # why", "a\n\nb\n", " | # why\n        a\n\n        b"),
    (" old\n          # deep", "a\nb", " \"a\\nb\"\n          # deep"),
    (" old\n        folded", "new", " new"),
    ("\n        old", "new", "\n        new"),
    (
        " |-  # why\n          a\n          b\n\n      # below",
        "a\nc: d\n",
        " |-  # why\n          a\n          c: d\n\n      # below",
    ),
    (" |\n        a", "  indented\nb\n", " |2\n          indented\n        b"),
    (" |\n        a", "a\n\n", " \"a\\n\\n\""),
    (" |+\n        a\n", "b\n\n", " |+\n        b\n"),
    (" | # why\n        a\n        b", "", " \"\" # why"),
    (" |", "new", " |\n        new"),
    (" >\n        a\n        b", "c\nd\n", " |\n        c\n        d"),
    (
        " |\n        Took [..]s\n        ...\n        Bye",
        "Took 3s\nx\ny\nCiao\n",
        " |\n        Took [..]s\n        ...\n        Ciao",
    ),
    (" Created demo in [..]s", "Made demo in 0.3s", " Made demo in [..]s"),
    (" é old", "é 語 😀", " é 語 😀"),
    (
        " |\n        b\n        old\n      unordered: true",
        "new\nb\n",
        " |\n        b\n        new\n      unordered: true",
    ),
];

fn styles(is_accepted: bool) -> String {
    let step = |(index, (before, _, after)): (usize, &(&str, &str, &str))| {
        format!("    - run: cat {index}\n      stdout:{}\n", if is_accepted { after } else { before })
    };
    format!("# é\n- name: styles\n  steps:\n{}", STYLES.iter().enumerate().map(step).collect::<String>())
}

#[test]
fn a_text_keeps_its_style_its_comments_and_its_wildcards() {
    let project = Project::with_tests(&styles(false));
    for (index, (_, printed, _)) in STYLES.iter().enumerate() {
        project.write(&index.to_string(), printed);
    }
    replay(&project).failed("newb review");
    let ran = accept(&project);
    assert_eq!(project.read("tests_newb.yaml"), styles(true), "{ran:?}");
    ran.passed();
}

#[test]
fn no_other_byte_changes_in_any_encoding_and_with_any_line_ends() {
    let tests = |word: &str| {
        format!(
            "# é😀\n-  steps:\n   - {{run: echo é, stdout: {}}}\n   - run: printf 'a\\nnew\\nz'\n     stdout: |\n       a\n       {word}\n       z",
            if word == "new" { "é" } else { "e" }
        )
    };
    let encodings: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}\n").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace("a\n", "a\r\n").replace("|\n", "|\r").into(),
        |text| format!("\u{feff}{text}\n").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (index, encode) in encodings.iter().enumerate() {
        let project = Project::new();
        accept(project.write("tests_newb.yaml", encode(&tests("old")))).passed();
        assert_eq!(std::fs::read(project.path().join("tests_newb.yaml")).unwrap(), encode(&tests("new")), "{index}");
    }
}

#[test]
fn any_output_can_be_accepted_in_any_style() {
    let pieces = [
        "a", " ", "  ", "\n", "\n", "\t", "#", ": ", "- ", "'", "\"", "\\", "[..]", "...", "---", "|", "{", ",", "\r",
        "\u{85}", "\u{2028}", "\u{feff}", "~", "&a", "*", "%",
    ];
    let styles = [
        "- run: cat N\n    stdout: old\n",
        "- run: cat N\n    stdout: |\n      old\n\n",
        "- {run: cat N, stdout: 'old'}\n",
    ];
    let (project, mut random, mut tests) = (Project::new(), fastrand::Rng::with_seed(19), String::new());
    for index in 0..90 {
        project.write(
            &index.to_string(),
            (0..random.usize(1..7)).map(|_| random.choice(pieces).unwrap()).collect::<String>(),
        );
        tests += &format!("- steps:\n  {}", styles[index % styles.len()].replace('N', &index.to_string()));
    }
    assert!(accept(project.write("tests_newb.yaml", tests)).passed().stdout.contains("90 accepted"));
}

#[test]
fn stderr_and_a_files_text_are_updated_and_the_link_and_mode_of_the_tests_file_stay() {
    let tests = |word: &str| {
        format!(
            "- {{files: {{}}, steps: [{{run: 'echo new | tee made >&2', stderr: {word}, stdout: ''}}, {{file: made, equals: {word}}}]}}"
        )
    };
    let project = Project::new();
    let real = project.write("real.yaml", tests("old")).path().join("real.yaml");
    symlink(&real, project.path().join("tests_newb.yaml")).unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o444)).unwrap();
    accept(&project).refused("read-only");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o664)).unwrap();
    accept(&project).passed();
    assert_eq!(
        (project.read("real.yaml"), real.metadata().unwrap().permissions().mode() & 0o777),
        (tests("new"), 0o664)
    );
}

#[test]
fn secrets_folders_and_values_stay_names() {
    let tests = |word: &str, more: &str| {
        format!(
            "- {{files: {{}}, secrets: TOKEN, steps: [{{run: echo $$, capture: id}}, {{run: 'echo new ${{id}} $TOKEN $PWD', stdout: '{word} ${{id}}{more}'}}]}}"
        )
    };
    let project = Project::with_tests(&tests("old", ""));
    let ran = project.newb(&["review", "--accept"], &[("TOKEN", "hunter2-hunter2".into())]);
    assert!(!ran.passed().stdout.contains("hunter2"));
    assert_eq!(project.read("tests_newb.yaml"), tests("new", " ${TOKEN} ${newb.work}"));
}

#[test]
fn a_shared_text_changes_only_if_every_test_that_has_it_agrees() {
    let cases = |command: &str, text: &str| {
        format!("- {{name: t, cases: [{{who: Ann}}, {{who: Bob}}], steps: [{{run: '{command}', stdout: '{text}'}}]}}")
    };
    let project = Project::with_tests(&cases("echo Bye ${who}", "Hello ${who}"));
    assert!(accept(&project).passed().stdout.contains("1 accepted"));
    assert_eq!(project.read("tests_newb.yaml"), cases("echo Bye ${who}", "Bye ${who}"));

    let refused = [
        (cases("echo ${who}", "Ann"), "share this text"),
        (cases("echo ${who}", "Eve"), "share this text"),
        (
            "- {env: {W: a}, steps: &s [{run: echo $W, stdout: a}]}\n- {env: {W: b}, steps: *s}".into(),
            "share this text",
        ),
        ("- steps: [{run: tr a b, stdin: &text a, stdout: *text}]".into(), "anchor"),
    ];
    for (tests, why) in refused {
        accept(project.write("tests_newb.yaml", &tests)).failed(why).failed("0 accepted");
        assert_eq!(project.read("tests_newb.yaml"), tests);
    }
}

#[test]
fn nothing_is_offered_in_a_test_that_would_still_fail() {
    let cases = [
        ("[{run: 'echo Traceback; false', stdout: old}]", "status"),
        ("[{run: echo new, stdout: old}, file: missing]", "offered once the rest of the test passes"),
        ("[{run: echo error, stdout: old, stdout_excludes: error}]", "contains"),
    ];
    for (steps, saying) in cases {
        let tests = format!("- steps: {steps}");
        let project = Project::with_tests(&tests);
        accept(&project).failed(saying).failed("0 accepted, 0 skipped, 1 not offered");
        assert_eq!(project.read("tests_newb.yaml"), tests);
    }
}

#[test]
fn output_that_varies_is_found_out() {
    accept(&Project::with_tests("- steps: [{run: echo process $$, stdout: old}]"))
        .failed("still fails")
        .failed("`[..]`");
}
