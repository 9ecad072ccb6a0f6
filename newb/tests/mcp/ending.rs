//! Nothing outlives the call or the client that it is for.

use std::time::{Duration, Instant};

use rustix::process::{Pid, test_kill_process};
use serde_json::{Value, json};

use crate::client::Client;
use crate::support::Project;

/// It starts a process that no hang-up or polite signal ends.
const STUBBORN: &str = "sh -c 'trap \"\" HUP TERM; echo $$ >pid.new; mv pid.new pid; while :; do sleep 1; done'";

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn started(project: &Project) -> Pid {
    eventually(|| project.path().join("pid").exists());
    Pid::from_raw(project.read("pid").trim().parse().unwrap()).unwrap()
}

fn waiting_test() -> Value {
    json!({"spawn": STUBBORN, "timeout": 600, "teardown": ["touch torn"], "steps": [{"see": "never"}]})
}

#[test]
fn programs_end_when_the_client_goes_whatever_the_server_is_doing() {
    let idle = json!({"spawn": STUBBORN, "timeout": 600, "teardown": ["touch torn"]});
    let command = json!({"timeout": 600, "steps": [{"run": STUBBORN}]});
    let calls = [("start", idle), ("start", waiting_test()), ("start", command), ("run_tests", json!({}))];
    std::thread::scope(|scope| {
        for ((tool, arguments), is_killed) in calls.iter().flat_map(|call| [(call, false), (call, true)]) {
            scope.spawn(move || {
                let project = Project::with_tests(&format!("- {}", waiting_test()));
                let mut client = Client::of(&project);
                client.begin(tool, arguments.clone());
                let program = started(&project);
                if is_killed {
                    client.server.kill().unwrap();
                }
                drop(client);
                eventually(|| test_kill_process(program).is_err());
                let tears_down = !is_killed && arguments.get("teardown").is_some();
                assert!(!tears_down || project.path().join("torn").exists(), "{arguments}");
            });
        }
    });
}

#[test]
fn a_cancelled_run_ends_with_no_reply_and_a_ping_does_not_wait_for_it() {
    let project = Project::with_tests(&format!("- {}", waiting_test()));
    let mut client = Client::of(&project);
    let (running, queued) = (client.begin("run_tests", json!({})), client.begin("start", json!({"spawn": "true"})));
    let program = started(&project);
    client.request("ping", json!({}));
    for id in [queued, running] {
        client.write(json!({"method": "notifications/cancelled", "params": {"requestId": id}}).to_string());
    }
    client.ok("stop", json!({}), &["No test is under way"]);
    eventually(|| test_kill_process(program).is_err());
}

#[test]
fn stop_and_a_new_start_each_end_the_earlier_programs() {
    for (tool, arguments) in [("stop", json!({})), ("start", json!({"spawn": "true"}))] {
        let project = Project::new();
        let mut client = Client::of(&project);
        client.ok("start", json!({"spawn": STUBBORN}), &["state: running"]);
        let program = started(&project);
        client.ok(tool, arguments, &[]);
        assert!(test_kill_process(program).is_err());
    }
}
