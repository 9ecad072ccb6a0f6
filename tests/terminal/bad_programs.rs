use std::os::unix::fs::PermissionsExt;

use newb::Flow;

use crate::support::Project;
use crate::{brief, fails, is_portable};

#[test]
fn what_cannot_start_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (name, script, mode) in [("shebang", "#!/no/such/shell\n", 0o755), ("plain", "echo", 0o644)] {
        std::fs::write(folder.path().join(name), script).unwrap();
        std::fs::set_permissions(folder.path().join(name), std::fs::Permissions::from_mode(mode)).unwrap();
    }
    let here = || Flow::builder().cwd(folder.path());
    fails(here().try_spawn("no-such-program --flag"), "There is no program `no-such-program` on PATH");
    fails(here().try_spawn("shebang"), "Did you mean ./shebang?");
    fails(here().try_spawn(["./missing"]), "missing does not exist");
    fails(here().try_spawn("./shebang"), "#! line");
    fails(here().try_spawn("./plain"), "executable");
    fails(here().try_spawn(" "), "The command is empty");
    fails(here().try_spawn(["echo", "a\0b"]), "nul byte");
    fails(Flow::builder().cwd("no/such/folder").try_spawn("true"), "no/such/folder does not exist");
    fails(Flow::builder().files("no/such/folder").try_spawn("true"), "Cannot copy the folder");
}

#[test]
fn an_ending_that_no_step_asked_for_fails_the_flow() {
    for (command, cause) in [
        ("kill -SEGV $$", "died of SIGSEGV"),
        ("sleep 0.2; exit 3", "exited with status 3"),
        ("true; no-such-program", "status 127"),
    ] {
        let mut flow = Flow::spawn(command);
        flow.see_not("Error");
        fails(flow.try_finish(), cause);
    }
}

#[test]
#[should_panic(expected = "which no step asked for")]
fn dropping_a_flow_notices_a_crash() {
    Flow::spawn("echo ready; exit 3").see("ready");
}

#[test]
fn input_that_cannot_be_read_fails() {
    fails(Flow::spawn("echo bye").exit(0).try_type_text("hello"), "takes no more input");
    fails(Flow::spawn("echo bye").exit(0).try_press("Ctrl+C"), "no longer there");
    fails(brief().spawn("sleep 60").try_type_text("x\ny"), if is_portable() { "has not read" } else { "did not read" });
    fails(brief().spawn("echo ready; kill -STOP $$; read x").see("ready").try_type_text("x"), "stopped by a signal");
}

#[test]
fn on_linux_a_program_that_has_closed_its_terminal_gets_no_input() {
    fails(brief().spawn("exec <&- >&- 2>&-; sleep 60").try_type_text("x"), "did not read from its terminal");
}

#[test]
fn a_line_of_ten_megabytes_is_read_to_its_end() {
    Flow::builder()
        .timeout(std::time::Duration::from_secs(600))
        .spawn("head -c 10000000 /dev/zero | tr '\\0' x; echo END")
        .see("xEND")
        .exit(0);
}

#[test]
fn an_exit_is_seen_while_a_grandchild_holds_the_terminal() {
    Flow::spawn("trap '' HUP; (sleep 0.2; echo late; sleep 60) & echo started").exit(0).see("late");
}

#[test]
fn endless_output_does_not_keep_a_check_from_failing() {
    let floods = [":y", r"\e]0;:title", "a:\u{301}", r"\e[?2026h:frame", ":\x1b[6n"];
    let tests = floods.map(
        |flood| serde_json::json!({"spawn": ["quirks", "floods", flood], "timeout": 2, "steps": [{"see": "never"}]}),
    );
    let report = Project::with_tests(&serde_json::to_string(&tests).unwrap()).test(&[]).json();
    assert_eq!(report["tests_summary"], serde_json::json!({"passed": 0, "total": 5}));
    for error in report["tests"].as_array().unwrap().iter().map(|test| test["error"].as_str().unwrap()) {
        // Which it is depends on how much the machine gets through in that time.
        assert!(error.contains("\"never\" is not on the screen") || error.contains("More has scrolled off"), "{error}");
    }
}
