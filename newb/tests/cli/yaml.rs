//! What the keys and steps of a tests file do.

use crate::support::Project;

/// Each test in `yaml` passes if its name starts with `ok`, and fails if not.
#[track_caller]
pub fn check(project: &Project, yaml: &str, env: &[(&str, String)]) {
    let report = project.write("sub/tests_newb.yaml", yaml).test(env).json();
    let tests = report["tests"].as_array().unwrap();
    assert_eq!(tests.len(), yaml.matches("name: ").count());
    for test in tests {
        assert_eq!(test["passed"], test["name"].as_str().unwrap().starts_with("ok"), "{test:#}");
    }
}

#[test]
fn values_are_taken_as_written() {
    let yaml = r#"
- name: ok_scalars
  spawn: read line; echo "[$line|$PORT|$DEBUG|$EMPTY]"
  env: {PORT: 08080, DEBUG: off, EMPTY: ""}
  steps: [type: 007, type: no, type: 1.10, type: null, type: ~, press: [space, 1, ENTER], see: "[007no1.10null~ 1|08080|off|]"]
- name: ok_argv_has_no_shell
  spawn: [printf, "%s|", "$HOME; a", "", 1e3]
  steps: {see: "$HOME; a||1e3|"}
- name: ok_block_text_has_no_line_end
  spawn: echo one two three
  steps:
    - see: >
        one
        two
- name: bad_block_text_is_still_found
  spawn: echo one two
  steps:
    - see_not: |
        one
- &shared
  name: ok_anchor
  Spawn: echo hi # a comment
  STEPS: [See: hi]
- {<<: *shared, name: ok_merged}
- {<<: *shared, name: bad_own_key_beats_merged, Spawn: echo bye}
"#;
    check(&Project::new(), yaml, &[]);
}

#[test]
fn each_step_can_pass_and_can_fail() {
    let yaml = r#"
- {name: ok_see_regex, spawn: echo v1.25, steps: [see_regex: 'v\d+\.\d+']}
- {name: bad_see_regex, spawn: echo v1, steps: [see_regex: 'v\d+\.\d+']}
- {name: ok_see_not, spawn: echo fine, steps: [see_not: error]}
- {name: bad_see_not, spawn: echo error, steps: [see_not: error]}
- {name: ok_exit, spawn: exit 3, steps: [exit: 3]}
- {name: bad_exit, spawn: exit 3, steps: [exit: 0]}
- {name: bad_crash_after_the_last_step, spawn: echo hi; exit 3, steps: [see: hi]}
- {name: ok_paste, spawn: 'read a; echo "<$a>"', steps: [paste: a b, press: Enter, see: <a b>]}
- {name: ok_size, spawn: stty size; read a; stty size, size: 50x11, steps: [see: 11 50, resize: 60x12, press: Enter, see: 12 60]}
- {name: bad_timeout, spawn: sleep 5; echo late, timeout: 0.2, steps: [see: late]}
"#;
    check(&Project::new(), yaml, &[]);
}

#[test]
fn each_grader_can_pass_and_can_fail() {
    let project = Project::new();
    project
        .write("sub/README.md", "# Install\n\nTo install, run make 4.\n")
        .write("other/a.md", "# Install\n\nInstall with brew.\n");
    let yaml = r#"
- {name: ok_in_the_file_s_folder, question: How do I install?, expect_contains: MAKE, expect_excludes: [brew], expect_regex: 'make \d'}
- {name: ok_docs, docs: ../other, prompt: How do I install?, expect_contains: brew, expect_excludes: []}
- {name: bad_contains, prompt: How do I install?, expect_contains: [make, brew]}
- {name: bad_excludes, prompt: How do I install?, expect_excludes: make}
- {name: bad_regex, prompt: How do I install?, expect_regex: 'make \d\d'}
- {name: bad_judge_with_no_model, prompt: How do I install?, judge: It is right.}
- {name: ok_ask, spawn: echo hi, steps: [{ask: How do I install?, expect_contains: make}]}
- {name: bad_ask, spawn: echo hi, steps: [{ask: How do I install?, expect_contains: brew}]}
"#;
    check(&project, yaml, &[]);
}

#[test]
fn paths_start_at_the_file() {
    let project = Project::new();
    project.write("sub/here.txt", "in-sub").write("sub/seed/deep/there.txt", "in-seed");
    let yaml = "
- {name: ok_default, spawn: cat here.txt, steps: [see: in-sub]}
- {name: ok_cwd, cwd: seed/deep, spawn: cat there.txt, steps: [see: in-seed]}
- {name: ok_files, files: seed, spawn: cat deep/there.txt; touch made, steps: [see: in-seed, exit: 0]}
- {name: bad_cwd, cwd: absent, spawn: echo hi, steps: [see: hi]}
- {name: bad_files, files: absent, spawn: echo hi, steps: [see: hi]}
";
    check(&project, yaml, &[]);
    assert!(!project.path().join("sub/seed/made").exists());
    assert_eq!(project.temp_dir().read_dir().unwrap().count(), 0);
}

#[test]
fn only_a_declared_secret_is_filled_in_and_it_is_masked() {
    let yaml = r#"
- name: ok_declared
  secrets: TOKEN
  spawn: read a; [ "$a" = "$TOKEN" ] && echo same
  steps: [type: "${TOKEN}", press: Enter, see: same, see_regex: "${TOKEN}\\s+same"]
- name: ok_undeclared
  secrets: TOKEN
  spawn: read a; echo "${#a} characters"
  steps: [type: "${HOME}", press: Enter, see: 7 characters]
- {name: bad_shows_it, secrets: TOKEN, spawn: echo $TOKEN, steps: [see: absent]}
"#;
    let (project, env) = (Project::new(), [("TOKEN", "hunter2hunter2".to_owned())]);
    check(&project, yaml, &env);
    let ran = project.newb(&["test", "--junit", "junit.xml"], &env);
    ran.failed("${TOKEN}");
    assert!(![ran.stdout, ran.stderr, project.read("junit.xml")].concat().contains("hunter2"));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_result_and_lines() {
    let text = "---\n# café\n- name: café\n  spawn: echo café\n\n  steps:\n  - see: café\n  - see: thé\n";
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
        Project::new().write("tests_newb.yaml", bytes).test(&[]).failed("step 2 failed at tests_newb.yaml:8");
    }
    Project::new()
        .write("tests_newb.yaml", b"- spawn: cat\n  name: caf\xe9\n")
        .test(&[])
        .refused("line 2 is not UTF-8");
}
