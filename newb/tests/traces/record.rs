//! newb drives `newb record` as a person would, and then runs the test that it wrote.

use newb::Flow;

use crate::support::Project;

const STATUS: &str = "newb is recording";
const PASSWORD: &str = "Zq7x K9'w";

/// With a row for the status line, the program gets the usual size.
fn shell(project: &Project, line: &str) -> Flow {
    crate::shell(project, (120, 41), line)
}

fn record(project: &Project, arguments: &str) -> Flow {
    let mut flow = shell(project, &format!("exec newb record {arguments}"));
    flow.see(STATUS);
    flow
}

fn press(flow: &mut Flow, keys: &str) {
    keys.split(' ').for_each(|key| _ = flow.press(key));
}

/// The steps that were written, which must pass.
#[track_caller]
fn replayed(project: &Project, env: &[(&str, String)]) -> String {
    let test = project.read("tests_newb.yaml");
    let ran = project.test(&[env, &[("RECORD_MODE", "none".to_owned())]].concat());
    assert_eq!(ran.status, Some(0), "{test}\n{}", ran.stderr);
    test.lines().filter_map(|line| line.strip_prefix("    - ")).collect::<Vec<_>>().join("\n")
}

fn answer_the_wizard(flow: &mut Flow) {
    flow.see("project name").type_text("shpo");
    press(flow, "Backspace Backspace o p Enter Down Down Down Up Down Enter");
    flow.type_text("Ann: #1\n");
    press(flow, "Enter y Enter");
    flow.see("Added to").see("Numbers must be the same next time").see("Requests to localhost stay live").exit(0);
}

#[test]
fn a_wizard_becomes_intent_that_survives_a_reordered_menu_and_catches_a_changed_prompt() {
    let project = Project::new();
    answer_the_wizard(&mut record(&project, "-- wizard"));
    let test = project.read("tests_newb.yaml");
    assert_eq!(test, include_str!("recorded.yaml"));
    replayed(&project, &[]);
    project.write("tests_newb.yaml", test.replace("spawn: wizard", "spawn: wizard reordered"));
    replayed(&project, &[]);
    project.write("tests_newb.yaml", test.replace("spawn: wizard", "spawn: wizard other-prompt\n  timeout: 1"));
    project.test(&[]).failed("Enter author name");
}

/// The Rust test that is recorded below, which runs here as one of ours.
mod recorded {
    include!("recorded.rs");
}

#[test]
fn a_rust_test_is_written_for_a_rust_file() {
    let project = Project::new();
    answer_the_wizard(&mut record(&project, "-o tests/wizard.rs -- wizard"));
    assert_eq!(project.read("tests/wizard.rs"), include_str!("recorded.rs"));
}

#[test]
fn a_password_is_named_and_never_written() {
    const KEYS: &str =
        r#"stty -icanon -echo; printf 'Word: '; while c=$(dd bs=1 count=1 2>/dev/null); [ -n "$c" ]; do p=$p$c"#;
    let cases = [
        ("stty -echo; printf 'Word: '; read -r p".to_owned(), "PASSWORD"),
        (format!("{KEYS}; printf '*'; done"), "PASSWORD"),
        (format!("{KEYS}; done"), "PASSWORD"),
        (format!("{KEYS}; printf '\\rWord: (%s)' ${{#p}}; done"), "PASSWORD"),
        // A spinner beside the question, and a field that shows only the end.
        (format!("{KEYS}; s=$(echo \"$s\" | tr '+-' '-+'); printf '\\r%s Word: ' \"${{s:=+}}\"; done"), "PASSWORD"),
        (
            format!("{KEYS}; printf '\\rWord: %-4s' \"$(printf %s \"$p\" | tail -c 4)\"; done")
                .replace("Word", "Word token"),
            "TOKEN",
        ),
        ("printf 'Word apiKey: '; read -r p".to_owned(), "API_KEY"),
        ("printf 'Word PGPASSWORD: '; read -r p".to_owned(), "PASSWORD"),
        ("printf 'Word (personal access token): '; read -r p".to_owned(), "TOKEN"),
        ("printf 'Word or API token: '; read -r p".to_owned(), "TOKEN"),
    ];
    for (asking, name) in cases {
        let project = Project::new();
        project
            .write("login.sh", format!("{asking}\necho; echo \"Got $p\"; [ \"$p\" = \"{PASSWORD}\" ] && echo Welcome"));
        let mut flow = record(&project, "-- sh login.sh");
        flow.see("Word").type_text(PASSWORD).press("Enter").see(format!("Set {name} first")).exit(0);
        let written = format!("{}{}", project.read("tests_newb.yaml"), flow.screen());
        // The narrow field's last screen, as the program drew it, stays on the person's own terminal.
        let end_free = if asking.contains("tail") { project.read("tests_newb.yaml") } else { written.clone() };
        assert!(!written.contains("Zq7") && !end_free.contains("K9"), "{written}");
        assert!(
            replayed(&project, &[(name, PASSWORD.to_owned())]).contains(&format!("type: ${{{name}}}\npress: Enter"))
        );
        project.test(&[(name, "wrong".to_owned())]).failed("Welcome");
    }
}

#[test]
fn a_secret_in_the_command_comes_from_its_variable() {
    let project = Project::new();
    let line = r#"export KEY='a b$cdefg'; newb record --secret KEY -- test "k=$KEY" != k="#;
    shell(&project, line).see("Added to").exit(0);
    assert!(!project.read("tests_newb.yaml").contains("cdefg"));
    replayed(&project, &[("KEY", "x y".to_owned())]);
    project.test(&[("KEY", String::new())]).failed("status");
}

#[test]
fn an_undeclared_key_in_the_command_or_an_answer_is_not_written() {
    let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(14));
    let [inherited, body] = [20, 36].map(|length| (0..length).map(|_| random.alphanumeric()).collect::<String>());
    project.write("ask.sh", "printf 'Label: '; read a; echo Got $a for $1");
    let mut flow = shell(&project, &format!("export APP_TOKEN={inherited}; exec newb record -- sh ask.sh $APP_TOKEN"));
    flow.see("Label").type_text(format!("ghp_{body}\n")).see("Set SECRET first").exit(0);
    let test = project.read("tests_newb.yaml");
    assert!(!test.contains(&inherited) && !test.contains(&body) && test.contains("[APP_TOKEN, SECRET]"), "{test}");
    replayed(&project, &[("APP_TOKEN", "first".to_owned()), ("SECRET", "second".to_owned())]);
}

#[test]
fn sessions_replay_as_they_were_driven() {
    type Drive = fn(&mut Flow);
    let cases: [(&str, Drive, &str); 9] = [
        (
            "printf '1) Tea\\n2) Coffee\\nYour drink? '; read n; echo Drink $n is ready",
            |flow| press(flow, "2 Enter"),
            "see: Your drink?\nchoose: Coffee\nsee_line: Drink 2 is ready\nexit: 0",
        ),
        (
            "printf 'Use a password? '; read a; echo Said $a",
            |flow| press(flow, "n o Enter"),
            "see: Use a password?\ntype: \"no\"\npress: Enter\nsee_line: Said no\nexit: 0",
        ),
        ("echo Gave up in 0.$$s; exit 3", |_| {}, "see_line: \"Gave up in [time]\"\nexit: 3"),
        (
            "echo Serving; exec sleep 60",
            |flow| _ = flow.see("Serving").press("Ctrl+C"),
            "see: Serving\npress: Ctrl+C\nexit: 130",
        ),
        (
            "echo Serving; exec sleep 60",
            |flow| _ = flow.see("Serving").press("x").see("holding").press("Ctrl+]"),
            "see_line: Serving",
        ),
        (
            "sleep 0.5; printf 'First: '; read a; sleep 0.5; printf 'Second: '; read b; echo got $a $b",
            |flow| _ = flow.paste("one\ntwo\n"),
            "see: First\ntype: one\npress: Enter\nsee: Second\ntype: two\npress: Enter\nsee_line: got one two\nexit: 0",
        ),
        (
            "echo Ready; read a; [ \"$(stty size)\" = '19 60' ] && echo Smaller",
            |flow| _ = flow.see("Ready").resize(60, 20).press("Enter"),
            "see: Ready\nresize: 60x19\nsee: Ready\npress: Enter\nsee_line: Smaller\nexit: 0",
        ),
        (
            "key() { dd bs=1 count=1 2>/dev/null; }; stty -icanon -echo; printf 'Go on? '; key; printf '\\nSure? '; key; echo; echo Done",
            |flow| press(flow, "y n"),
            "see: Go on?\npress: y\nsee: Sure?\npress: n\nsee_line: Done\nexit: 0",
        ),
        (
            "stty -icanon -echo; printf '\\033[?1000;1006h[ Save ]  [ Quit ]\\n'; dd bs=99 count=1 >/dev/null 2>&1; echo Clicked",
            |flow| _ = flow.see("Save").click("Quit"),
            "see: \"[ Save ]\"\nclick: Quit\nsee_line: Clicked\nexit: 0",
        ),
    ];
    for (script, drive, steps) in cases {
        let project = Project::new();
        let mut flow = shell(project.write("program.sh", script), "exec newb record -- sh program.sh");
        if !steps.ends_with("exit: 3") {
            flow.see(STATUS);
        }
        drive(&mut flow);
        flow.see("Added to").exit(0);
        assert_eq!(replayed(&project, &[]), steps, "{script}");
    }
}

#[test]
fn only_noise_may_change_in_what_the_program_said() {
    for (recorded, harmless, regressed) in [
        ("Total: $12 at 10:15", "Total:   $12 at 23:59", "Total: $9000 at 10:15"),
        ("✓ build in 1.5s", "✓ build in 20ms", "✗ build in 1.5s"),
        ("total=42", "total=42", "total=43"),
        (
            "3 failed\nSee /tmp/a/log\nThanks\nBye",
            "3 failed\nSee /var/b/log\nThanks\nBye",
            "4 failed\nSee /tmp/a/log\nThanks\nBye",
        ),
        ("Wrote 12\u{a0}kB", "Wrote 12\u{a0}kB", "Wrote 0\u{a0}kB"),
        ("Use [..] at the 1 cafe\u{301}", "Use [..] at the 1 cafe\u{301}", "Use it at the 1 cafe\u{301}"),
    ] {
        // Once as its last words, and once before a question.
        for script in ["cat said; echo", "cat said; printf '\\nPay? '; read a; printf '\\033[H\\033[JPaid'"] {
            let project = Project::new();
            project.write("said", recorded).write("program.sh", script);
            let mut flow = shell(&project, "newb record -- sh program.sh");
            if script.contains("Pay") {
                flow.see("Pay?").press("Enter");
            }
            flow.see("Added to").exit(0);
            for (said, status) in [(recorded, 0), (harmless, 0), (regressed, 1)] {
                let test = project.write("said", said).read("tests_newb.yaml");
                assert_eq!(project.test(&[]).status, Some(status), "{said}\n{test}");
            }
        }
    }
}

#[test]
fn the_item_that_is_written_is_the_one_that_was_picked() {
    for (habits, keys, step) in [
        ("tall,rows=2,pages", "Down Down Down Up Enter", "choose: Cedar"),
        ("tall,rows=3,pages", "Down Down Down Enter", "choose: \"[[]..] Elm\""),
        ("", "Up Down Down Enter", "choose: Cedar"),
        // The screen is behind the keys, so it cannot be trusted.
        ("lag=900", "Down Down Enter", "press: [Down, Down, Enter]"),
    ] {
        let project = Project::new();
        let mut flow = record(&project, &format!("-- lists '{habits}' Ash Beech Cedar '[..] Elm'"));
        press(flow.see("Ash"), keys);
        flow.see("Added to").exit(0);
        let steps = replayed(&project, &[]);
        assert!(steps.contains(step), "{steps}");
    }
}

#[test]
fn a_test_that_cannot_be_saved_whole_is_printed_and_leaves_the_file_alone() {
    let (project, old) = (Project::new(), format!("- {{spawn: 'true', steps: [exit: 0]}}\n# {:0300}\n", 0));
    let line = "trap '' XFSZ; ulimit -f 1; newb record -- 'seq 100 120'";
    shell(project.write("tests_newb.yaml", &old), line).see("see_line: \"120\"").see("Cannot write").exit(2);
    assert_eq!(project.read("tests_newb.yaml"), old);
}

#[test]
fn a_name_that_is_taken_during_the_recording_is_not_used_twice() {
    for (arguments, name) in [("", "runs_program"), ("--name mine", "mine")] {
        let project = Project::new();
        let mut flow =
            record(project.write("program.sh", "echo Ready; read a"), &format!("{arguments} -- sh program.sh"));
        project.write("tests_newb.yaml", format!("- {{name: {name}, spawn: 'true', steps: [exit: 0]}}\n"));
        flow.see("Ready").press("Enter").see("Added to").exit(0);
        assert!(project.read("tests_newb.yaml").contains(&format!("- name: {name}_2\n")));
        project.test(&[]).passed();
    }
}

#[test]
fn in_a_cargo_project_the_command_that_runs_the_test_builds_first() {
    for (file, command) in [("package.json", "with: newb test"), ("Cargo.toml", "with: cargo build && newb test")] {
        let project = Project::new();
        shell(project.write(file, ""), "newb record -- echo Hello").see(command).exit(0);
    }
}

#[test]
fn a_checklist_becomes_ticks() {
    let project = Project::new();
    project.write("checklist.sh", include_str!("checklist.sh"));
    let mut flow = record(&project, "-- sh checklist.sh");
    press(&mut flow, "Space j Space Space j Space k Enter");
    flow.see("Added to").exit(0);
    assert_eq!(
        replayed(&project, &[]),
        "see: Which extras?\ntick: lint\nuntick: docs\npress: Enter\nsee_line: Picked lint\nexit: 0"
    );
}

#[test]
fn a_long_run_of_commands_is_kept_key_for_key() {
    for (program, keys) in [("lists '' Ash Beech Cedar", "Down Up "), ("sh pager.sh", "j k ")] {
        let project = Project::new();
        let draw = r"n=$((n+1)); printf '\033[H\033[JPage %s\n:' $n";
        let pager = format!("stty -icanon -echo; while {draw}; [ $(head -c 1) != q ]; do :; done");
        let mut flow = record(project.write("pager.sh", pager), &format!("-- {program}"));
        press(&mut flow, &format!("{}Ctrl+]", keys.repeat(80)));
        flow.see("Added to").exit(0);
        let steps = replayed(&project, &[]);
        let pressed = steps.lines().filter_map(|step| step.strip_prefix("press: ")).map(|keys| format!("{keys} "));
        assert_eq!(pressed.collect::<String>().replace(['[', ',', ']'], ""), keys.repeat(80), "{steps}");
    }
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    let endings = ["exit 1", "kill -9 $$", "kill -TERM $(cat pid); sleep 9", "kill -HUP $(cat pid); sleep 9"];
    for ending in endings {
        let project = Project::new();
        project.write(
            "program.sh",
            format!(r"stty raw; printf '\033[?1049h\033[?25l\033[?1000h\033[31mhello'; dd bs=1 count=1; {ending}"),
        );
        let line = r#"a=$(stty -g); sh -c 'echo $$ >pid; exec newb record -- sh program.sh'; [ "$a" = "$(stty -g)" ] && echo restored"#;
        let mut flow = shell(&project, line);
        flow.see("hello").press("Enter").see("restored").exit(0);
        let screen = flow.screen();
        let (row, column) = screen.locate("restored").unwrap();
        assert!(!screen.is_alternate() && screen.is_cursor_visible(), "{ending}");
        assert_eq!(screen.cell(row, column).unwrap().style, newb::Style::default());
        assert!(project.read("tests_newb.yaml").contains("see: hello"), "{ending}");
    }
}

#[test]
fn a_test_is_added_to_a_file_as_it_was_saved() {
    for old in ["# none yet", "\u{feff}  - name: runs_echo\r\n    spawn: 'true'\r\n    steps: [exit: 0]"] {
        let project = Project::new();
        project.write("near", "here").write("more/tests_newb.yaml", old);
        shell(&project, "newb record -o more/tests_newb.yaml -- 'echo $(cat near)'").see("Added to").exit(0);
        let new = project.read("more/tests_newb.yaml");
        assert!(
            new.starts_with(old) && new.contains("cwd: \"..\"") && new.ends_with("\r\n") == old.contains('\r'),
            "{new}"
        );
        project.test(&[]).passed();
    }
}

#[test]
fn what_would_lose_a_recording_is_refused_before_it_starts() {
    let cases: [(&[u8], &str, &str); 7] = [
        (b"[{spawn: 'true', steps: [exit: 0]}]", "-- touch ran", "could not be read"),
        (b"- {name: a, spawn: 'true', steps: [exit: 0]}", "--name a -- touch ran", "could not be read"),
        (b"\xff\xfe#\0", "-- touch ran", "UTF-16"),
        (b"", "--format rust --name 'a b' -- touch ran", "cannot name a Rust function"),
        (b"", "--secret UNSET -- touch ran", "--secret"),
        (b"", "-- touch ran </dev/null", "needs a terminal"),
        (b"", "-- no-such-program", "no program `no-such-program`"),
    ];
    for (old, arguments, cause) in cases {
        let project = Project::new();
        shell(project.write("tests_newb.yaml", old), &format!("newb record {arguments}")).see(cause).exit(2);
        assert_eq!(std::fs::read(project.path().join("tests_newb.yaml")).unwrap(), old);
        assert!(!project.path().join("ran").exists());
    }
}
