use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use newb::{Flow, Run, newb_test};

use crate::failure;

#[newb_test]
fn a_wrong_screen_a_missing_item_and_a_crash_fail() {
    let wizard = |line: &str| Flow::builder().timeout(Duration::from_secs(3)).spawn(line);
    assert!(failure(wizard("wizard").asked("project name").try_see("Goodbye")).contains("Welcome to Project"));
    assert!(failure(wizard("wizard").answer("demo").try_choose("Mobile App")).contains("no such item"));
    let mut crashing = wizard("wizard crash");
    crashing.answer("demo").choose("Library").answer("Ann");
    assert!(failure(crashing.try_see_not("disk full")).contains("disk full"));
    assert!(failure(crashing.try_exit(0)).contains("status 1"));
    crashing.exit(1);
}

#[newb_test]
fn a_crash_is_not_a_failure_of_the_programs_own_accord() {
    Flow::new().run(Run::new("plain exit 2").status_nonzero()).run(Run::new("plain exit -1").status_nonzero());
    assert!(failure(Flow::new().try_run(Run::new("plain abort").status_nonzero())).contains("SIGABRT"));
}

#[newb_test]
fn the_last_output_before_an_exit_is_seen() {
    for _ in 0..5 {
        Flow::spawn("plain count 300").exit(0).last_line("line 300").see("line 1\nline 2\n");
    }
}

#[newb_test]
fn the_echo_of_an_early_answer_is_not_output() {
    let mut flow = Flow::spawn("plain asks-late");
    assert!(failure(flow.answer("Marigold").see("Done").try_see("Marigold")).contains("only as the echo"));
}

#[newb_test]
fn arguments_stay_as_they_are() {
    let arguments = ["", "a b", "\"", r#"a\"b"#, r"end \", r"\\", "%PATH%", "é日&|^"];
    let (command, said) = ([&["plain", "arguments"], &arguments[..]].concat(), format!("{arguments:?}"));
    Flow::new().run(Run::new(command.clone()).stdout(&said));
    Flow::spawn(command[..command.len() - 1].to_vec()).see(format!("{:?}", &arguments[..arguments.len() - 1]));
    Flow::spawn(format!("{} arguments 'a b'", env!("CARGO_BIN_EXE_plain"))).see(r#"["a b"]"#);
}

#[newb_test]
fn more_input_and_output_than_a_pipe_holds_get_through() {
    let text = "0123456789abcde\n".repeat(200_000);
    Flow::new().run(Run::new("plain cat").stdin(&text).stdout(&text));
}

#[newb_test]
fn a_test_has_a_home_of_its_own() {
    let mut flow = Flow::builder().env("Own_Name", "set").build();
    flow.run(Run::new("plain variable Own_Name").stdout("set"));
    let names: &[&str] = if cfg!(windows) { &["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"] } else { &["HOME"] };
    for name in names {
        flow.run(Run::new(["plain", "variable", name]).stdout("${newb.home}[..]"));
    }
    flow.run(Run::new("plain variable HOME").stdout_contains("newb-"));
}

#[newb_test]
fn ctrl_c_ends_a_program() {
    Flow::spawn("plain serve").see("Serving").press("Ctrl+C").exit(130);
}

#[newb_test]
fn kill_ends_a_program() {
    Flow::spawn("plain serve").see("Serving").signal("KILL").exit(137);
}

fn is_free(file: &Path) -> bool {
    File::options().write(true).open(file).unwrap().try_lock().is_ok()
}

/// A process lets go of its files a moment after it has been killed.
fn await_free(file: &Path) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !is_free(file) {
        assert!(Instant::now() < deadline, "a process still holds {}", file.display());
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[newb_test]
fn every_process_and_the_work_folder_go_with_the_flow() {
    let outside = tempfile::tempdir().unwrap();
    for has_terminal in [true, false] {
        let file = outside.path().join(has_terminal.to_string());
        let (command, builder) = (["plain", "tree", file.to_str().unwrap()], Flow::builder().file("a.txt", "a"));
        let mut flow = if has_terminal { builder.spawn(command) } else { builder.build() };
        if has_terminal {
            flow.see("Holding>")
        } else {
            flow.run(command)
        };
        let work = String::from_utf8(flow.run("plain variable PWD").last_run().unwrap().stdout.clone()).unwrap();
        assert!(!is_free(&file) && Path::new(work.trim()).is_dir());
        drop(flow);
        await_free(&file);
        assert!(!Path::new(work.trim()).exists());
    }
}

#[newb_test]
#[cfg(any(windows, target_os = "linux"))]
fn every_process_goes_when_newb_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_plain")).parent().unwrap();
    let tests = "- spawn: plain hold lock\n  timeout: 60\n  steps:\n    - exit: 0";
    std::fs::write(folder.path().join("tests_newb.yaml"), tests).unwrap();
    let mut newb = std::process::Command::new(programs.join("newb"));
    let mut newb = newb.arg("test").env("PATH", programs).current_dir(&folder).spawn().unwrap();
    while !folder.path().join("lock.held").exists() {
        assert!(newb.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert!(!is_free(&folder.path().join("lock")));
    newb.kill().and_then(|()| newb.wait()).unwrap();
    await_free(&folder.path().join("lock"));
}
