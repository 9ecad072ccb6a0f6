use std::time::Duration;

use newb::Flow;

use crate::support::Project;
use crate::{brief, fails, is_portable};

#[test]
fn on_linux_input_waits_out_a_mode_switch_that_would_flush_it() {
    for delay in ["0", "50", "1300"] {
        Flow::spawn(["quirks", "flushes-input", delay])
            .see("Password:")
            .type_text("hunter2")
            .press("Enter")
            .see("got 7 characters");
    }
}

#[test]
fn input_reaches_every_kind_of_reader() {
    for (command, reply) in [
        ("sleep 0.2; head -n 1 | tr a-z A-Z | sed 's/^/got /'", "got HI"),
        ("read x </dev/tty; echo got $x", "got hi"),
        ("quirks endless-spinner", "answer=hi"),
        ("quirks busy-thread", "got hi"),
        ("quirks reader-thread 0", "no hi"),
    ] {
        Flow::builder().grace(Duration::from_millis(200)).spawn(command).type_text("hi\n").see(reply);
    }
    Flow::builder().grace(Duration::from_millis(200)).spawn("quirks peeks").press("q").see("key q");
}

#[test]
fn a_shell_hands_the_terminal_to_its_jobs_and_takes_it_back() {
    let mut flow = Flow::builder().env("PS1", "$ ").spawn("sh -i");
    flow.type_text("sleep 60 &\n").type_text("quirks flushes-input 100\n").type_text("abc\n").see("got 3 characters");
    flow.type_text("echo $((6 * 7))\n").see("42");
}

#[test]
#[ignore = "needs Python and Node"]
fn on_linux_input_waits_for_python_and_node() {
    let asyncio = "import asyncio,sys,termios\nasync def main():\n print('Name:'); await asyncio.sleep(.3); termios.tcflush(0,0); e=asyncio.Event(); asyncio.get_running_loop().add_reader(0,e.set); await e.wait(); print('got',input())\nasyncio.run(main())";
    let getpass = "import getpass,time; print('Name:'); time.sleep(.3); print('got',getpass.getpass(''))";
    let readline = "console.log('Name:'); setTimeout(()=>{const r=require('readline').createInterface(process.stdin,process.stdout); r.question('',a=>{console.log('got',a); r.close()})},300)";
    for command in [["python3", "-c", asyncio], ["python3", "-c", getpass], ["node", "-e", readline]] {
        Flow::spawn(command).see("Name:").type_text("Ann\n").see("got Ann").exit(0);
    }
}

#[test]
fn absence_is_judged_only_once_the_program_has_settled() {
    let patient = || brief().grace(Duration::from_secs(5));
    fails(
        patient().spawn("echo Saving; sleep 0.4; echo Error; read x").see("Saving").try_see_not("Error"),
        "is on the screen",
    );
    fails(patient().spawn("quirks reader-thread 20").type_text("Ann\n").try_see_not("Error"), "is on the screen");
}

#[test]
fn a_server_that_never_reads_settles_after_the_grace_period() {
    let mut flow = brief().spawn("trap 'echo stopped; exit 0' INT; echo listening; while :; do sleep 0.05; done");
    flow.see("listening").see_not("Error");
    if is_portable() {
        fails(flow.try_type_text("x\ny"), "has not read the last input");
    } else {
        fails(flow.try_type_text("x"), "did not read from its terminal");
    }
    flow.press("Ctrl+C").see("stopped").exit(0);
}

#[test]
fn a_program_is_not_held_up_while_the_test_is_busy_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let _talker = Flow::builder().cwd(folder.path()).spawn("seq 1 100000; touch done; read x");
    Flow::builder().cwd(folder.path()).spawn("until test -e done; do sleep 0.02; done").exit(0);
}

#[test]
fn the_portable_fallback_passes_and_fails_the_same_tests() {
    let portable = [("NEWB_TERMINAL", "portable".to_owned())];
    Project::with_tests("- {spawn: wizard, steps: [step: Enter 'a', choose: Library, expect: It asks for the author]}\n- {spawn: seq 1 999, steps: [see: '999', exit: 0]}")
        .test(&portable)
        .passed();
    for (test, cause) in [
        (
            "{spawn: 'echo Saving; sleep 0.4; echo Error; read x', timeout: 1, steps: [see_not: Error]}",
            "is on the screen",
        ),
        ("{spawn: 'read x; exit 3', steps: [press: Enter]}", "status 3"),
    ] {
        Project::with_tests(&format!("- {test}")).test(&portable).failed(cause);
    }
}

#[test]
fn wait_until_judges_only_settled_screens_and_fails_when_the_condition_never_holds() {
    let mut flow = Flow::spawn(r"printf 'half'; sleep 0.05; printf '\rwhole\n'; read line");
    let error = flow.try_wait_until(|screen| screen.contains("half")).unwrap_err();
    assert_eq!(error.kind(), newb::ErrorKind::Failed);
    assert!(
        error.to_string().contains("The condition does not hold") && error.to_string().contains("whole"),
        "{error}"
    );
    flow.wait_until(|screen| screen.row(0) == Some("whole"));

    let mut ticking = brief().spawn("while :; do echo tick; sleep 0.1; done");
    fails(ticking.try_wait_until(|screen| screen.contains("tock")), "Waited 0.7 s");
}
