use std::time::Duration;

use newb::{Builder, Flow};

use crate::{brief, fails, is_portable};

/// Its grace period is over long before any of these programs has finished, unless that is all that there is to go by.
fn hasty() -> Builder {
    Flow::builder().grace(Duration::from_millis(if is_portable() { 2500 } else { 100 }))
}

const LATE_FAILURES: [&str; 8] = [
    "read x; sleep 0.4; echo Error; exit 1",
    "read x; sleep 0.05; sleep 0.4; echo Error; exit 1",
    "read x; sleep 0.3; sleep 0.3; sleep 0.3; echo Error; exit 1",
    "read x; (sleep 0.3; sleep 0.1; echo Error; kill $$) & read x",
    "read x; quirks computes 400; sleep 0.02; echo Error; exit 1",
    "read x; (sleep 0.4; echo Error; kill $$) & read x",
    "quirks fails-late thread",
    "quirks fails-late poll",
];

#[test]
fn absence_waits_for_timers_and_work() {
    for program in LATE_FAILURES {
        let mut flow = hasty().spawn(program);
        fails(flow.press("Enter").try_see_not("Error"), "\"Error\" is");
        let _ = flow.try_finish();
    }
}

#[test]
fn the_end_of_a_test_waits_for_timers_and_work() {
    for program in LATE_FAILURES {
        fails(hasty().spawn(program).press("Enter").try_finish(), "which no step asked for");
    }
}

#[test]
#[ignore = "needs Node"]
fn on_linux_node_is_waited_for_but_not_its_own_housekeeping() {
    let asks = |then: &str| {
        let program = format!(
            "require('repl'); keep = Array.from({{length: 1e5}}, String); process.stdin.on('data', () => {then})"
        );
        Flow::spawn(["node", "--trace-gc", "-e", &program])
    };
    fails(asks("setTimeout(() => process.exit(1), 1500)").press("Enter").try_finish(), "status 1");
    // It would report this once it had tidied its heap.
    asks("0").press("Enter").see_not("(reduce)");
}

#[test]
fn a_reply_that_is_awaited_is_waited_for() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut flow = hasty().spawn(["quirks", "awaits-reply", &server.local_addr().unwrap().to_string()]);
    std::thread::scope(|scope| {
        scope.spawn(|| server.accept().map(|_client| std::thread::sleep(Duration::from_millis(500))));
        fails(flow.try_see_not("Error"), "\"Error\" is");
    });
}

/// With a time-out of an hour, these would not end if they waited for it.
#[test]
fn on_linux_nothing_waits_on_an_idle_program() {
    let hour = Duration::from_secs(3600);
    for program in ["echo ready; read x", "echo ready; cat | cat", "quirks reader-thread 0"] {
        let mut flow = Flow::builder().timeout(hour).grace(hour).spawn(program);
        flow.see_not("Error");
        fails(flow.try_see("never"), "not on the screen");
        fails(flow.try_exit(0), "has not exited");
        assert!(flow.try_choose("Nothing").is_err());
    }
}

#[test]
fn a_program_that_something_else_can_wake_is_not_idle() {
    let folder = tempfile::tempdir().unwrap();
    let here = || Flow::builder().cwd(folder.path());
    here().spawn("mkfifo news").exit(0);
    let mut flow = here().spawn("head -n 1 0<>news & read x");
    let _writer = here().spawn("sleep 0.3; echo arrived > news");
    flow.see("arrived");
    Flow::spawn("(sleep 0.3; echo late) & read x").see("late");
}

#[test]
fn a_program_that_ticks_or_serves_comes_to_rest() {
    for program in ["while :; do sleep 0.02; done", "quirks endless-spinner", "quirks serves", "sleep 9999"] {
        hasty().timeout(Duration::from_secs(3600)).spawn(program).see_not("Error").finish();
    }
}

#[test]
fn on_linux_a_program_that_never_stops_computing_proves_no_absence() {
    let mut flow = brief().spawn("while :; do :; done");
    fails(flow.try_see_not("Error"), "still computing");
    fails(flow.try_finish(), "still computing");
    hasty().timeout(Duration::from_secs(3600)).spawn("while :; do :; done").press("Ctrl+C").finish();
}
