//! Commands, files and several programs in one test.

use crate::support::Project;
use crate::yaml::check;

#[test]
fn a_command_is_held_to_its_status_and_streams() {
    let yaml = r#"
- {name: ok_streams, steps: {run: echo out; echo err >&2, stdout: out, stderr: "err\n"}}
- {name: bad_other_stream, steps: {run: echo err >&2, stdout_contains: err}}
- {name: bad_more_output, steps: {run: echo a; echo b, stdout: a}}
- {name: bad_stderr_is_not_empty, steps: {run: echo a >&2, stderr: ""}}
- {name: bad_late_stderr, steps: {run: (sleep 0.05; echo a >&2) & true, stderr: ""}}
- {name: ok_status, steps: [{run: exit 3, status: 3}, {run: exit 3, status: nonzero}]}
- {name: bad_status, steps: {run: exit 3}}
- {name: bad_success, steps: {run: "true", status: nonzero}}
- {name: bad_missing_program, steps: {run: no-such-program; exit, status: nonzero}}
- {name: bad_signal, steps: {run: kill -9 $$, status: nonzero}}
- {name: bad_first_line, steps: {run: "false\ntrue"}}
- {name: bad_pipeline, steps: {run: false | cat}}
- {name: ok_no_terminal, steps: {run: "! test -t 0 && ! test -t 1 && ! (: </dev/tty) && cat", stdout: ""}}
- {name: ok_bytes, steps: {run: 'printf "a\0\033[1m\377"', stdout: "a\0\e[1m\\xFF"}}
- {name: ok_unordered, steps: {run: echo b; echo a, stdout: "a\nb", unordered: true}}
- {name: bad_order, steps: {run: echo b; echo a, stdout: "a\nb"}}
- {name: ok_parts, steps: {run: echo 12 files in 3s, stdout_contains: ["in [..]s"], stdout_excludes: 2 files, stdout_regex: '^\d+ files'}}
- {name: bad_excludes, steps: {run: echo 12 files in 3s, stdout_excludes: ["files [..] 3s"]}}
- {name: bad_regex, steps: {run: echo a, stdout_regex: '^$'}}
- {name: ok_own_input, files: {sub/: }, steps: {run: 'cat; echo $A ${PWD##*/}', stdin: "x\n", env: {A: b}, cwd: sub, stdout: "x\nb sub"}}
- {name: ok_own_timeout, timeout: 0.01, steps: {run: sleep 0.1, timeout: 60}}
- {name: bad_timeout, steps: {run: sleep 60, timeout: 0.1, status: nonzero}}
- {name: bad_endless_output, timeout: 60, steps: {run: yes}}
"#;
    check(&Project::new(), yaml, &[]);
    check(&Project::new(), yaml, &[("NEWB_TERMINAL", "portable".to_owned())]);
}

#[test]
fn no_full_pipe_holds_a_command_up() {
    let input = "0123456789".repeat(100_000);
    let run = newb::Run::new("head -c 1000000 /dev/zero >&2; cat").stdin(&input).stdout(&input);
    let mut flow = newb::Flow::new();
    assert_eq!(flow.run(run).last_run().unwrap().stderr.len(), 1_000_000);
    flow.run(newb::Run::new("true").stdin(&input));
}

#[test]
fn files_are_checked_as_they_end_up() {
    let yaml = r##"
- {name: ok_inline, files: {a/b.txt: "x\ny\n"}, steps: [file: a, {file: a/b.txt, equals: "x\ny", contains: y, excludes: z}, no_file: a/c]}
- {name: ok_folder_and_more, files: [seed, {go: "#!/bin/sh\ncat in"}], steps: {run: ./go, stdout: seeded}}
- {name: bad_equals, files: {a: "x\ny"}, steps: {file: a, equals: x}}
- {name: bad_missing_excludes_nothing, files: {}, steps: {file: a, excludes: x}}
- {name: bad_folder_has_no_text, files: {a/: }, steps: {file: a, excludes: x}}
- {name: bad_pipe_is_not_read, files: {}, steps: [run: mkfifo a, {file: a, excludes: x}]}
- {name: bad_broken_link_is_there, files: {}, steps: [run: ln -s nowhere a, no_file: a]}
- {name: bad_no_pattern, files: {a.lock: ""}, steps: {no_file: "*.lock"}}
- {name: bad_no_tilde, steps: [run: touch ~/a, no_file: ~/a]}
- {name: ok_late, files: {}, spawn: sleep 0.2; echo x > a; read y, steps: {file: a, contains: x}}
- {name: bad_late, files: {}, spawn: sleep 0.2; touch a; read y, steps: {no_file: a}}
- {name: bad_late_text, files: {a: ""}, spawn: sleep 0.2; echo x > a; read y, steps: {file: a, excludes: x}}
- {name: bad_about_to_go, files: {a: ""}, spawn: read y; rm a, steps: [press: Enter, file: a]}
- {name: ok_left_running, files: {}, steps: [run: (sleep 0.2; touch a) >/dev/null 2>&1 &, file: a]}
- {name: bad_left_running, files: {}, steps: [run: (sleep 1.5; touch a) >/dev/null 2>&1 &, no_file: a]}
- {name: bad_negative, steps: {run: echo -5 files, stdout_contains: 5 files}}
"##;
    let project = Project::new();
    check(project.write("sub/seed/in", "seeded"), yaml, &[]);
    assert_eq!(project.temp_dir().read_dir().unwrap().count(), 0);
}

#[test]
fn programs_take_turns_and_none_may_die_unasked() {
    let yaml = r#"
- name: ok_switch
  steps:
    - {spawn: 'read a; echo "first $a"', as: first}
    - {spawn: 'read a; echo "second $a"'}
    - [answer: b, see: second b]
    - switch: first
    - [see_not: second, answer: a, see: first a, exit: 0]
- {name: bad_earlier_crash, steps: [spawn: exit 3, spawn: "true", exit: 0]}
- {name: bad_exit_is_only_its_own, steps: [spawn: exit 3, spawn: exit 3, exit: 3]}
- {name: ok_handled_signal, spawn: "trap 'echo bye; exit 0' TERM; echo up; read a", steps: [see: up, signal: TERM, see: bye, exit: 0]}
- {name: ok_death_by_that_signal, spawn: cat, steps: [signal: sigterm, exit: any]}
- {name: bad_crash_on_signal, spawn: "trap 'exit 3' HUP; echo up; read a", steps: [see: up, signal: HUP]}
- {name: ok_signal_passes_the_shell_by, stubs: {serve: "trap 'exit 0' TERM; echo up; read a"}, spawn: cd / && serve, steps: [see: up, signal: TERM, exit: 0]}
- {name: bad_shell_hides_no_crash, stubs: {serve: "trap 'exit 3' TERM; echo up; read a"}, spawn: cd / && serve, steps: [see: up, signal: TERM]}
- {name: ok_signal_ends_a_loop, spawn: 'echo up; while :; do sleep 60; done', steps: [see: up, signal: TERM, exit: 143]}
- {name: bad_nothing_to_signal, spawn: "true", steps: [exit: 0, signal: TERM]}
- {name: ok_whole_capture, spawn: printf 'port 80'; sleep 0.1; echo 80, steps: [{see_regex: 'port (\d+)', capture: p}, run: 'test ${p} = 8080']}
- {name: bad_empty_capture, steps: {run: "true", capture: p}}
"#;
    check(&Project::new(), yaml, &[]);
}

#[test]
fn a_value_stays_text_wherever_a_shell_line_has_it() {
    let value = r#"a  'b' "c" $(touch x) `touch x` \n * ; [..] ${v}"#;
    let mut flow = newb::Flow::builder().empty_folder().value("v", value).value("n", "2").build();
    for line in [
        "printf %s ${v}",
        "printf %s \"${v}\"",
        "printf %s '${v}'",
        "printf %s \"$(printf %s ${v})\"",
        "# it's\nprintf %s ${v} | cat",
        "cat <<END\n${v}\nEND",
        "cat <<'END'\n${v}\nEND",
    ] {
        flow.run(newb::Run::new(line).stdout("${v}"));
        assert_eq!(String::from_utf8_lossy(&flow.last_run().unwrap().stdout).trim_end(), value, "{line}");
    }
    flow.run(newb::Run::new(["printf", "%s", "${v}"]).stdout("${v}")).no_file("x");
    flow.run(newb::Run::new(r"echo $((${n} + 1)) \${n} ${TZ}").stdout("3 $[..]n} UTC"));
    assert!(flow.value("v").is_some() && flow.value("w").is_none());
}

#[test]
fn a_test_s_own_keys_shape_its_programs() {
    let yaml = r#"
defaults:
  env: {A: default, B: default}
  files: {}
tests:
- {name: ok_merged, env: {B: own}, steps: {run: echo $A $B, stdout: default own}}
- {name: ok_unset, unset: [A, TZ], steps: {run: 'echo "${A-none} ${TZ-none}"', stdout: none none}}
- {name: ok_stub, stubs: {ls: 'echo "fake $1" >> ${newb.work}/log'}, steps: [run: ls -l, {file: log, equals: fake -l}]}
- {name: ok_setup, setup: [mkdir a, touch a/b], spawn: ls a, steps: [see: b]}
- {name: bad_setup, setup: "false", steps: [run: "true"]}
- {name: bad_teardown, teardown: "false", steps: [run: "true"]}
- {name: ok_own_values, env: {P: "${newb.port}"}, steps: {run: 'pwd -P; echo ~; test $P -gt 1024', stdout: "${newb.work}\n${newb.home}"}}
"#;
    check(&Project::new(), yaml, &[]);
}

#[test]
fn teardown_runs_whatever_happened() {
    let yaml = "
- {name: step, teardown: touch 1, steps: [run: 'false']}
- {name: setup, setup: 'false', teardown: ['false', touch 2], steps: [run: 'true']}
- {name: crash, spawn: echo hi; exit 3, teardown: touch 3, steps: [see: hi]}
";
    let project = Project::with_tests(yaml);
    project.test(&[]).failed("step 1 failed").failed("setup failed").failed("which no step asked for");
    assert!(["1", "2", "3"].iter().all(|file| project.path().join(file).exists()));
}

#[test]
fn what_a_command_leaves_running_lasts_until_the_test_ends() {
    let mut flow = newb::Flow::new();
    flow.run(newb::Run::new("sleep 600 >/dev/null 2>&1 & echo $!").capture("pid")).run("kill -0 ${pid}");
    let pid = flow.value("pid").unwrap();
    flow.finish();
    assert!(newb::Flow::new().try_run(format!("kill -0 {pid}")).is_err());
}

#[test]
fn each_case_is_a_test_of_its_own() {
    let yaml = r#"
- name: exits
  cases: [{code: 0, said: a b}, {code: 2, said: a b}, {code: 3, said: c}]
  steps: {run: 'echo a b; exit ${code}', status: '${code}', stdout: '${said}'}
"#;
    let report = Project::with_tests(yaml).test(&[]).json();
    let results: Vec<_> =
        report["tests"].as_array().unwrap().iter().map(|test| format!("{} {}", test["name"], test["passed"])).collect();
    assert_eq!(results, [r#""exits[0]" true"#, r#""exits[2]" true"#, r#""exits[3]" false"#]);
}

#[test]
fn a_folder_s_snapshot_notices_each_kind_of_change() {
    let test = |more: &str| {
        format!("- {{name: a, files: {{d/x: \"1\\r\\n\"}}, steps: [run: '{more}', {{snapshot: tree, of: d}}]}}")
    };
    let project = Project::with_tests(&test("true"));
    project.test(&[]).passed();
    project.test(&[("RECORD_MODE", "none".to_owned())]).passed();
    for change in ["echo 1 > d/x", "touch d/y", "rm d/x", "mkdir d/z", "ln -s x d/l"] {
        project.write("tests_newb.yaml", test(change)).test(&[]).failed("d is not as in");
    }
}

#[test]
fn a_failure_shows_what_was_there_instead() {
    for (steps, told) in [
        (r#"{run: 'printf "a\nb \n"', stdout: "a\nb"}"#, "  a\n  - b\n  + b·"),
        ("{run: echo why >&2; exit 2}", "exited with status 2, not with status 0.\n  stderr:\n    why"),
        ("{run: seq 100000; exit 1}", "20\n    … 99960 more lines\n    99981"),
        ("[run: mkdir a; touch a/b.txt, file: a/c/d.txt]", "a/c/d.txt does not exist. a holds:\n    b.txt"),
        (r"[spawn: 'printf ''x\nSaved 2 files\n''', see: Saved 3 files]", "The nearest line is: Saved 2 files"),
        ("[spawn: cat, press: [a, b, c], see: never]", "step 3 failed"),
        (
            "[{spawn: echo full; exit 3, as: db}, run: 'false']",
            "Meanwhile, `db` exited with status 3. Its last line: full",
        ),
        ("{run: 'echo ${TOKEN}', stdout: other}", "+ ${TOKEN}"),
    ] {
        let project = Project::with_tests(&format!("- {{files: {{}}, secrets: TOKEN, steps: {steps}}}"));
        let ran = project.test(&[("TOKEN", "hunter2 hunter2".to_owned())]);
        assert!(!ran.failed(told).stdout.contains("hunter2"));
    }
}

#[test]
fn sentences_about_files_streams_and_signals_are_checked_for_real() {
    let yaml = r#"
defaults: {files: {a: "milk\n", none: ""}}
tests:
- name: ok_files
  steps: [expect: The file 'a' exists, expect: The file 'b' does not exist, expect: The file 'a' contains 'milk',
    expect: The file 'a' does not contain 'eggs', expect: The file 'a' is exactly 'milk', expect: The file 'none' is empty]
- {name: bad_only_announced, spawn: echo The file b exists, steps: [expect: The file 'b' exists]}
- {name: bad_contains, steps: [expect: The file 'a' does not contain 'milk']}
- {name: bad_empty, steps: [expect: The file 'a' is empty]}
- {name: ok_streams, steps: [run: echo oops >&2, expect: stderr contains 'oops', expect: Stdout is empty.]}
- {name: bad_other_stream, steps: [run: echo oops, expect: stderr contains 'oops']}
- {name: bad_terminal, steps: [run: "true", spawn: echo oops >&2, expect: stderr is empty]}
- {name: bad_no_screen, steps: [run: echo oops, expect: "'oops' is not shown"]}
- {name: ok_signal, spawn: "trap 'exit 3' TERM; echo up; read a", steps: [see: up, step: Send it SIGTERM, expect: It exits with a nonzero status]}
"#;
    check(&Project::new(), yaml, &[("RECORD_MODE", "none".to_owned())]);
}

#[test]
fn a_pin_follows_a_captured_value() {
    let yaml = r#"- {name: a, steps: [{run: echo $JOB, capture: job}, spawn: 'echo "Job: $SHOWN"', expect: 'The job is ${job}']}"#;
    let project = Project::with_tests(yaml);
    let test = |job: &str, shown: &str| project.test(&[("JOB", job.to_owned()), ("SHOWN", shown.to_owned())]);
    test("4711", "4711").passed();
    test("52", "52").passed();
    test("52", "4711").failed("step 3 failed");
}

#[test]
fn a_test_whose_need_is_unmet_never_counts_as_passed() {
    let unmet = "- {name: a, needs: no-such-program, steps: [run: touch ran]}\n";
    let project = Project::with_tests(unmet);
    project.test(&[]).refused("`needs` left no test");
    project.write(
        "tests_newb.yaml",
        format!("{unmet}- {{name: b, needs: test $A = 1, env: {{A: 1}}, steps: [run: 'true']}}"),
    );
    let report = project.test(&[]).passed().json();
    assert_eq!(report["tests"].as_array().unwrap().len(), 1);
    assert!(report["not_run"][0]["reason"].as_str().unwrap().starts_with("needs `no-such-program`"), "{report}");
    assert!(!project.path().join("ran").exists());
}

#[test]
fn tags_select_tests() {
    let project =
        Project::with_tests("- {name: a, tags: [fast, db], steps: [run: 'true']}\n- {name: b, steps: [run: 'false']}");
    project.newb(&["test", "--tag", "fast"], &[]).passed();
    project.newb(&["test", "--tag", "fsat"], &[]).refused("Did you mean `fast`?");
}

#[test]
fn only_a_failed_test_s_work_folder_is_kept() {
    let project =
        Project::with_tests("- {files: {}, steps: [run: touch a]}\n- {files: {}, steps: [run: touch b, file: c]}");
    let ran = project.newb(&["test", "--keep-work"], &[]);
    let kept = ran.failed("").stderr.split("Kept the work folder: ").nth(1).unwrap().lines().next().unwrap();
    assert!(std::path::Path::new(kept).join("b").exists());
    assert_eq!(project.temp_dir().read_dir().unwrap().count(), 1);
}
