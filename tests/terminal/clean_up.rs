use std::path::Path;
use std::time::{Duration, Instant};

use newb::Flow;
use rustix::process::{Pid, Signal, kill_process_group};

use crate::support::{Project, program};

/// Leaves three processes that ignore signals: a child, one in its own session with no
/// environment, and one whose parent has gone. Each writes its id to `$IDS`.
const SCATTERS: &str = r#"trap '' HUP INT TERM
stay='echo $$ >> "$0"; exec sleep 600'
sh -c "$stay" "$IDS" &
setsid env -i sh -c "$stay" "$IDS" &
(setsid sh -c "$stay" "$IDS" &)
until test "$(cat "$IDS" | wc -l)" = 3; do sleep 0.01; done 2>/dev/null; echo scattered"#;

fn alive(ids: &Path) -> usize {
    std::fs::read_to_string(ids).unwrap_or_default().lines().filter(|id| Path::new("/proc").join(id).exists()).count()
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
        Flow::builder().env("IDS", ids).grace(Duration::from_millis(50)).spawn(format!("{SCATTERS}; {then}"));
    flow.see("scattered");
    assert_eq!(alive(ids), 3);
    flow
}

#[test]
fn the_whole_tree_goes_however_a_test_ends_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let bystander = scatter(&folder.path().join("bystander"), "read x");
    let endings: [(&str, fn(Flow)); 4] =
        [("read x", drop), ("exit 0", Flow::finish), ("kill -STOP $$", drop), ("read x", |_flow| panic!("on purpose"))];
    for (index, (then, end)) in endings.into_iter().enumerate() {
        let ids = folder.path().join(index.to_string());
        let flow = scatter(&ids, then);
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| end(flow)));
        assert_eq!(alive(&ids), 0, "{then}");
    }
    assert_eq!(alive(&folder.path().join("bystander")), 3);
    drop(bystander);
}

#[test]
fn nothing_stays_when_the_runner_is_interrupted_or_killed() {
    use std::os::unix::process::CommandExt;
    for signal in [Signal::INT, Signal::KILL] {
        let test = serde_json::json!([{"spawn": format!("{SCATTERS}; read x"), "files": "start", "timeout": 60, "steps": [{"see": "never"}]}]);
        let project = Project::with_tests(&test.to_string());
        let ids = project.write("start/file", "").path().join("ids");
        let mut newb = project.command(program("newb")).arg("test").env("IDS", &ids).process_group(0).spawn().unwrap();
        eventually("the program starts", || alive(&ids) == 3);
        assert_ne!(std::fs::read_dir(project.temp_dir()).unwrap().count(), 0);
        kill_process_group(Pid::from_child(&newb), signal).unwrap();
        assert!(!newb.wait().unwrap().success());
        eventually("its processes go", || alive(&ids) == 0);
        eventually("its folder goes", || std::fs::read_dir(project.temp_dir()).unwrap().count() == 0);
    }
}

#[test]
fn a_program_inherits_only_its_terminal() {
    let _other = Flow::spawn("cat");
    assert_eq!(&*Flow::spawn("ls /proc/self/fd -1").screen(), "0\n1\n2\n3");
}

#[test]
fn a_short_soak_leaves_no_process_descriptor_or_thread() {
    let soak = Project::new()
        .command(std::env::current_exe().unwrap())
        .args(["--exact", "clean_up::soak", "--ignored"])
        .env("SOAK_FLOWS", "60")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&soak.stdout);
    assert!(soak.status.success() && said.contains("1 passed"), "{said}");
}

/// One flow of a kind that loses a race in other drivers.
fn racy_flow(random: &mut fastrand::Rng, source: &Path) -> newb::Result<()> {
    let patient = Flow::builder().timeout(Duration::from_secs(60));
    let mut flow;
    match random.u8(..6) {
        0 => {
            flow = patient.spawn(["quirks", "flushes-input", &random.u8(..8).to_string()]);
            flow.try_see("Password:")?.try_type_text("hunter2\n")?.try_see("got 7 characters")?;
        }
        1 => {
            flow = patient.spawn("seq 1 500");
            assert!(flow.try_exit(0)?.screen().ends_with("500"));
        }
        2 => {
            flow = patient.spawn("wizard");
            flow.try_step("Enter project name 'a'")?
                .try_step("Select Library")?
                .try_expect("It asks for the author name")?;
        }
        3 => {
            flow = patient.spawn("quirks reader-thread 0");
            assert!(flow.try_type_text("Ann\n")?.screen().contains("Error: no Ann"));
        }
        4 => {
            flow = patient.files(source).spawn("(setsid sleep 600 &); trap 'echo stopped; exit 7' INT; read x");
            flow.try_press("Ctrl+C")?.try_see("stopped")?.try_exit(7)?;
        }
        _ => {
            flow = patient.spawn("read x; echo $x | cat | cat; exit 3");
            flow.try_press("Enter")?;
            assert!(flow.try_finish().is_err(), "a crash after the last step went unseen");
            return Ok(());
        }
    }
    flow.try_finish()
}

#[test]
#[ignore = "a soak, which needs the process to itself; SOAK_FLOWS sets its length"]
fn soak() {
    use std::sync::atomic::{AtomicBool, Ordering};
    let flows: usize = std::env::var("SOAK_FLOWS").map_or(10_000, |flows| flows.parse().unwrap());
    let cores = std::thread::available_parallelism().unwrap().get();
    let source = tempfile::tempdir().unwrap();
    // Orphans would come to this process, where they can be counted.
    rustix::process::set_child_subreaper(Some(rustix::process::getpid())).unwrap();
    let held = || {
        let children = std::fs::read_dir("/proc/self/task")
            .unwrap()
            .map(|task| std::fs::read_to_string(task.unwrap().path().join("children")).unwrap_or_default());
        (
            children.collect::<String>(),
            std::fs::read_dir("/proc/self/fd").unwrap().count(),
            std::fs::read_dir("/proc/self/task").unwrap().count(),
        )
    };
    // What serves the whole run is made by the first flow.
    Flow::spawn("true").finish();
    let (before, done) = (held(), AtomicBool::new(false));
    let failures: Vec<String> = std::thread::scope(|scope| {
        (0..cores * 2).for_each(|_| _ = scope.spawn(|| while !done.load(Ordering::Relaxed) {}));
        let run = |seed: usize| {
            let mut random = fastrand::Rng::with_seed(seed as u64);
            (seed..flows)
                .step_by(cores * 4)
                .filter_map(|_| racy_flow(&mut random, source.path()).err())
                .map(|error| error.to_string())
                .collect::<Vec<_>>()
        };
        let workers: Vec<_> = (0..cores * 4).map(|seed| scope.spawn(move || run(seed))).collect();
        let results: Vec<_> = workers.into_iter().map(|worker| worker.join()).collect();
        done.store(true, Ordering::Relaxed);
        results.into_iter().flat_map(|result| result.unwrap_or(vec!["a worker panicked".to_owned()])).collect()
    });
    assert!(failures.is_empty(), "{} of {flows} flows failed:\n{}", failures.len(), failures.join("\n"));
    eventually(&format!("children, descriptors and threads are as before: {before:?}, not {:?}", held()), || {
        held() == before
    });
}
