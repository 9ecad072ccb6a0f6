use newb::Flow;

use crate::support::Project;

const FILE: &str = ".cassettes/screens/tests_newb.yaml/shows/first.txt";

fn showing(text: &str, more: &str) -> Project {
    let tests = format!("- name: shows\n  spawn: cat shown\n  timeout: 1\n  steps:\n    - snapshot: first\n{more}");
    let project = Project::with_tests(&tests);
    project.write("shown", text);
    project
}

fn mode(name: &str) -> [(&'static str, String); 1] {
    [("RECORD_MODE", name.to_owned())]
}

#[test]
fn insta_takes_a_snapshot_with_masks_secrets_and_styles() {
    let script =
        r#"printf '\n\033[1;32mok\033[0m in %s ms with %s\n  at \033[4;48;5;99m%s/out\033[0m\n' $$ "$KEY" "$PWD""#;
    let folder = tempfile::tempdir().unwrap();
    let flow = Flow::builder().cwd(&folder).env("KEY", "hunter2").secrets(["KEY"]).spawn(script);
    insta::assert_snapshot!(flow.snapshot().mask(r"\d+ ms").with_styles(), @r#"
    ok in [masked] with ${KEY}
      at ${WORK_FOLDER}/out
    --- styles
    line 1: "ok" bold green
    line 2: "${WORK_FOLDER}/out" underline on color-99
    "#);
}

#[test]
fn a_mask_must_be_a_pattern_and_leave_something() {
    let snapshot = Flow::spawn("echo one; echo two").snapshot();
    assert!(snapshot.clone().try_mask("(").unwrap_err().to_string().contains("not a regular expression"));
    assert!(snapshot.clone().try_mask(".*").unwrap_err().to_string().contains("would check nothing"));
    assert_eq!(snapshot.mask("^t|x*").to_string(), "one\n[masked]wo");
}

#[test]
fn a_missing_snapshot_fails_under_none_and_is_saved_under_once() {
    let project = showing("Total: 3\nin 12 ms\n", "      mask: '\\d+ ms'\n");
    project.test(&mode("none")).failed("There is no snapshot");
    assert!(project.cassettes().is_empty());
    assert!(project.test(&[]).passed().stderr.contains("Saved the snapshot"));
    assert_eq!(project.read(FILE), "Total: 3\nin [masked]\n");
    project.write("shown", "Total: 3\nin 7 ms\n").test(&mode("none")).passed();
}

#[test]
fn a_changed_screen_fails_with_a_diff_until_it_is_accepted() {
    let project = showing("Total: 4\n", "");
    project.write(FILE, "Total: 3\n");
    for name in ["once", "none", "new"] {
        project.test(&mode(name)).failed("-Total: 3\n  +Total: 4").failed("`newb review`");
        assert_eq!(project.read(FILE), "Total: 3\n");
    }
    project.test(&mode("all")).passed();
    assert_eq!(project.read(FILE), "Total: 4\n");
}

#[test]
fn a_change_of_colour_counts_only_with_styles() {
    for (styles, status) in [("true", 1), ("false", 0)] {
        let project = showing("\x1b[32mok\x1b[0m\n", &format!("      styles: {styles}\n"));
        project.test(&[]).passed();
        assert_eq!(project.write("shown", "\x1b[31mok\x1b[0m\n").test(&[]).status, Some(status));
    }
}

#[test]
fn a_test_that_fails_saves_nothing() {
    let cases = [
        ("text\n", "    - see: absent\n", "absent"),
        ("", "", "blank"),
        ("123\n", "      mask: '.+'\n", "would check nothing"),
        ("1 a\n", "    - {snapshot: first, mask: a}\n", "An earlier step"),
    ];
    for (shown, more, cause) in cases {
        let project = showing(shown, more);
        project.test(&mode("all")).failed(cause);
        assert!(project.cassettes().is_empty());
    }
}

#[test]
fn a_file_may_be_saved_in_any_usual_way_but_not_emptied() {
    let project = showing("é one\n\n  two\n", "");
    let utf16: Vec<u8> = "\u{feff}é one\r\n\r\n  two".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in ["\u{feff}é one  \r\n\r\n  two\r\n\r\n".as_bytes(), &utf16] {
        project.write(FILE, saved).test(&mode("none")).passed();
    }
    project.write(FILE, "").test(&[]).failed("+é one");
    project.write(FILE, b"\xe9 one").test(&[]).failed("not UTF-8");
}

#[test]
fn a_huge_file_is_refused_and_a_long_diff_is_cut() {
    let project = showing("one\n", "");
    project.write(FILE, "a\n".repeat(3 << 20)).test(&[]).failed("larger than the limit of 4 MiB");
    for (saved, end) in [("a\n".repeat(20_000), "… and 19801 more"), ("a".repeat(1 << 20), "aaa…")] {
        assert!(project.write(FILE, saved).test(&[]).failed(end).stderr.len() < 10_000);
    }
}

#[test]
fn a_snapshot_waits_for_a_slow_screen_and_not_for_a_passing_one() {
    let tests = |command| format!("- {{name: shows, spawn: '{command}', timeout: 3, steps: [snapshot: first]}}\n");
    let project = Project::with_tests(&tests("echo one; sleep 1.3; echo two"));
    project.write(FILE, "one\ntwo\n").test(&[]).passed();
    project.write("tests_newb.yaml", tests("echo one; echo two; sleep 0.2; echo three")).test(&[]).failed("+three");
}

#[test]
fn a_snapshot_holds_what_scrolled_off_and_says_so_if_its_file_does_not() {
    let numbers = |from: usize| (from..=100).map(|number| format!("{number}\n")).collect::<String>();
    let project = showing(&format!("version one\n{}", numbers(1)), "");
    project.test(&[]).passed();
    project.write("shown", format!("version two\n{}", numbers(1))).test(&[]).failed("+version two");
    project.write(FILE, numbers(62)).test(&[]).failed("also holds those that scrolled off").failed("`newb review`");
    let snapshot = Flow::spawn("echo top; seq 100").snapshot();
    assert_eq!(snapshot.to_string() + "\n", format!("top\n{}", numbers(1)));
}

#[test]
fn a_first_snapshot_waits_for_the_result() {
    let project =
        Project::with_tests("- {name: shows, spawn: echo Loading; sleep 0.4; echo Done, steps: [snapshot: first]}");
    project.write("newb.toml", "grace = 0.1").test(&[]).passed();
    assert_eq!(project.read(FILE), "Loading\nDone\n");
    project.write(FILE, "Loading\n").test(&[]).failed("+Done");
}

#[test]
fn every_temporary_folder_is_masked_but_no_path_that_only_starts_like_one() {
    let script = r#"echo "$(pwd -P) $(realpath ..) $HOME/a $TMPDIR ${PWD}s"; basename "$(realpath ..)""#;
    let test = serde_json::json!([{"name": "shows", "files": "in", "cwd": "sub", "spawn": script, "steps": [{"snapshot": "first"}]}]);
    let project = Project::with_tests(&test.to_string());
    let link = project.write("in/sub/file", "").path().with_file_name("link");
    std::os::unix::fs::symlink(project.temp_dir(), &link).unwrap();
    project.test(&[("TMPDIR", link.display().to_string())]).passed();
    let masked = "${WORK_FOLDER} ${FILES_FOLDER} ${HOME_FOLDER}/a ${TEMP_FOLDER} ${FILES_FOLDER}/subs\nwork\n";
    assert_eq!(project.read(FILE), masked);
    project.test(&mode("none")).passed();
}
