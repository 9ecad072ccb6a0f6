//! A soak. It counts what the process holds, so it is the only test in it. `SOAK_FLOWS` sets its length,
//! and `SOAK_REAL_WRAPPERS` adds `script` and `setsid` to its own wrappers.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::time::Duration;

use newb::Flow;

const FRUIT: [&str; 4] = ["Apples", "Pears", "Plums", "Quinces"];

/// After a fork, another thread may hold the allocator's lock for ever. Here a keeper that
/// allocates, in Rust or in the C library, dies instead, which fails its flow.
#[cfg(target_env = "gnu")]
mod forks {
    use std::ffi::c_void;
    use std::sync::atomic::{AtomicBool, Ordering};

    static IS_FORKED: AtomicBool = AtomicBool::new(false);

    unsafe extern "C" {
        safe fn __libc_malloc(size: usize) -> *mut c_void;
        safe fn pthread_atfork(before: usize, parent: usize, child: extern "C" fn()) -> i32;
    }

    #[unsafe(no_mangle)]
    extern "C" fn malloc(size: usize) -> *mut c_void {
        if IS_FORKED.load(Ordering::Relaxed) { std::process::abort() } else { __libc_malloc(size) }
    }

    pub fn forbid_allocation() {
        extern "C" fn note_fork() {
            IS_FORKED.store(true, Ordering::Relaxed);
        }
        assert_eq!(pthread_atfork(0, 0, note_fork), 0);
    }
}

/// Half of all programs run behind a relay or in another session.
fn wrapped(random: &mut fastrand::Rng, command: &str) -> String {
    let mut wrappers = vec!["quirks relays {}", "quirks detaches {}"];
    if std::env::var_os("SOAK_REAL_WRAPPERS").is_some() {
        wrappers.extend(["script -qec 'exec {}' /dev/null", "setsid --fork --wait {}"]);
    }
    random.choice(wrappers).filter(|_| random.bool()).unwrap_or("{}").replace("{}", command)
}

/// Mostly none, and now and then longer than any quiet period.
fn stall(random: &mut fastrand::Rng) -> u32 {
    match random.u8(..8) {
        0 => random.u32(60..200),
        1..4 => random.u32(1..30),
        _ => 0,
    }
}

/// One flow of a kind that loses a race in other drivers.
fn racy_flow(random: &mut fastrand::Rng, source: &Path) -> newb::Result<()> {
    let patient = Flow::builder().timeout(Duration::from_secs(60));
    let mut flow;
    match random.u8(..10) {
        0 => {
            let command = format!("quirks flushes-input {}", stall(random));
            flow = patient.spawn(wrapped(random, &command));
            flow.try_see("Password:")?.try_type_text("hunter2\n")?.try_see("got 7 characters")?;
        }
        1 => {
            flow = patient.spawn("seq 1 500");
            assert!(flow.try_exit(0)?.screen().ends_with("500"));
        }
        2 => {
            flow = patient.spawn(wrapped(random, "wizard"));
            flow.try_step("Type 'a' and press Enter")?
                .try_step("Select 'Library' from the menu")?
                .try_expect("The screen shows 'author name'")?;
        }
        3 => {
            flow = patient.spawn(wrapped(random, "quirks reader-thread 0"));
            assert!(flow.try_type_text("Ann\n")?.screen().contains("Error: no Ann"));
        }
        4 => {
            flow = patient.files(source).spawn("(setsid sleep 600 &); trap 'echo stopped; exit 7' INT; read x");
            flow.try_press("Ctrl+C")?.try_see("stopped")?.try_exit(7)?;
        }
        5 | 6 => {
            let delays: Vec<String> = (0..5).map(|_| stall(random).to_string()).collect();
            let command = format!("quirks slow-menu {} {}", delays.join(","), FRUIT.join(" "));
            let fruit = FRUIT[random.usize(..FRUIT.len())];
            flow = patient.spawn(wrapped(random, &command));
            flow.try_choose(fruit)?.try_see(format!("chose {fruit}."))?;
        }
        7 => {
            let command = format!("quirks reader-thread {}", stall(random));
            flow = patient.spawn(wrapped(random, &command));
            assert!(flow.try_type_text("Ann\n")?.try_see_not("Error").is_err(), "a late error went unseen: {command}");
        }
        8 => {
            flow = patient.spawn(wrapped(random, "quirks edits-line redrawn"));
            assert!(flow.try_type_text("Marigold\n")?.try_see("Marigold").is_err(), "an echo was taken for output");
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
fn racy_flows_on_overloaded_cores_never_flake_and_leave_nothing() {
    use std::sync::atomic::{AtomicBool, Ordering};
    let flows: usize = std::env::var("SOAK_FLOWS").map_or(200, |flows| flows.parse().unwrap());
    let cores = std::thread::available_parallelism().unwrap().get();
    let source = tempfile::tempdir().unwrap();
    #[cfg(target_env = "gnu")]
    forks::forbid_allocation();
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
        (0..cores * 2).for_each(|_| {
            _ = scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            })
        });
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
    // The kernel lists a joined thread for a moment longer.
    (0..500).take_while(|_| held() != before).for_each(|_| std::thread::sleep(Duration::from_millis(10)));
    assert_eq!(held(), before, "children, descriptors and threads");
}
