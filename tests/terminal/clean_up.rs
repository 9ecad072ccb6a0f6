use std::path::Path;
use std::time::{Duration, Instant};

use newb::Flow;
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process};

use crate::is_portable;
use crate::support::{Project, program, spawn_interruptible};

/// Leaves three processes that ignore signals: a child, one in a group of its own with no environment, and one whose
/// parent has gone. Where the kernel helps, that one has left the group too. Each writes its id to `$IDS`.
fn scatters() -> String {
    let detach = if is_portable() { "" } else { "quirks detaches" };
    format!(
        r#"trap '' HUP INT TERM
stay='echo $$ >> "$0"; exec sleep 600'
sh -c "$stay" "$IDS" &
quirks detaches env -i sh -c "$stay" "$IDS" &
({detach} sh -c "$stay" "$IDS" &)
until test $(cat "$IDS" | wc -l) = 3; do sleep 0.01; done 2>/dev/null; echo scattered"#
    )
}

/// With no keeper to reap it, one that has died counts as gone.
fn alive(ids: &Path) -> usize {
    let is_zombie =
        |id: &str| std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| stat.contains(") Z"));
    let is_alive = |id: &&str| {
        test_kill_process(Pid::from_raw(id.parse().unwrap()).unwrap()).is_ok() && !(is_portable() && is_zombie(id))
    };
    std::fs::read_to_string(ids).unwrap_or_default().lines().filter(is_alive).count()
}

fn eventually(what: &str, is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_so() {
        assert!(Instant::now() < deadline, "{what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn scatter(ids: &Path, then: &str) -> Flow {
    let mut flow =
        Flow::builder().env("IDS", ids).grace(Duration::from_millis(50)).spawn(format!("{}; {then}", scatters()));
    flow.see("scattered");
    assert_eq!(alive(ids), 3);
    flow
}

#[test]
fn the_whole_tree_goes_however_a_test_ends_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let bystander = scatter(&folder.path().join("bystander"), "read x");
    type Ending = fn(Flow);
    let endings: [(&str, Ending); 4] = [
        ("read x", drop),
        // Once the program has gone, only the kernel knows whose the other group is.
        (if is_portable() { "read x" } else { "exit 0" }, |mut flow| flow.finish()),
        ("kill -STOP $$", drop),
        ("read x", |_flow| panic!("on purpose")),
    ];
    for (index, (then, end)) in endings.into_iter().enumerate() {
        let ids = folder.path().join(index.to_string());
        let flow = scatter(&ids, then);
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| end(flow)));
        if is_portable() {
            eventually(then, || alive(&ids) == 0);
        }
        assert_eq!(alive(&ids), 0, "{then}");
    }
    assert_eq!(alive(&folder.path().join("bystander")), 3);
    drop(bystander);
}

#[test]
fn nothing_stays_when_the_runner_is_interrupted_or_killed() {
    for signal in [Signal::INT, Signal::KILL] {
        let test = serde_json::json!([{"spawn": format!("{}; sleep 600", scatters()), "files": "start", "timeout": 60, "steps": [{"see": "never"}]}]);
        let project = Project::with_tests(&test.to_string());
        let ids = project.write("start/file", "").path().join("ids");
        let mut newb = spawn_interruptible(project.command(program("newb")).arg("test").env("IDS", &ids));
        eventually("the program starts", || alive(&ids) == 3);
        assert_ne!(std::fs::read_dir(project.temp_dir()).unwrap().count(), 0);
        kill_process_group(Pid::from_child(&newb), signal).unwrap();
        assert!(!newb.wait().unwrap().success());
        eventually("its processes go", || alive(&ids) == 0);
        eventually("its folder goes", || std::fs::read_dir(project.temp_dir()).unwrap().count() == 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_inherits_only_its_terminal() {
    let _other = Flow::spawn("cat");
    assert_eq!(&*Flow::spawn("ls /proc/self/fd -1").screen(), "0\n1\n2\n3");
}
