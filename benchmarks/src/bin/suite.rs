//! What `newb test` itself costs: its start-up, and whether a test costs more in a larger suite.
//! Takes the path of the `newb` program, and needs `python3`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PYTHON: [&str; 3] = ["python3", "-c", "print(42)"];

/// The median seconds of each command. They take turns, so that other load falls on both alike.
fn medians(mut commands: [Command; 2], rounds: usize) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let started = Instant::now();
            let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().expect("the command starts");
            assert!(status.success(), "{command:?} failed");
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

fn main() -> std::io::Result<()> {
    let newb = Path::new(&std::env::args().nth(1).expect("usage: suite NEWB")).canonicalize()?;
    let folder = tempfile::tempdir()?;
    let suite = |name: &str, tests: String| {
        let file = folder.path().join(name);
        std::fs::write(&file, tests)?;
        let mut command = Command::new(&newb);
        command.arg("test").arg(file);
        std::io::Result::Ok(command)
    };

    let mut python = Command::new(PYTHON[0]);
    python.args(&PYTHON[1..]);
    let one_test = suite("one.yaml", format!("- {{spawn: {PYTHON:?}, steps: [see: 42, exit: 0]}}"))?;
    let [alone, tested] = medians([python, one_test], 51);
    println!(
        "one test of a Python program / the program alone: {:.2} ({:.1} ms / {:.1} ms)",
        tested / alone,
        tested * 1e3,
        alone * 1e3
    );

    let tests = |count: usize| "- {spawn: echo hi, steps: [see: hi, exit: 0]}\n".repeat(count);
    let [few, many] = medians([suite("few.yaml", tests(100))?, suite("many.yaml", tests(1000))?], 5);
    let (few, many) = (few / 100.0, many / 1000.0);
    println!("a test among 1,000 / a test among 100: {:.2} ({:.2} ms / {:.2} ms)", many / few, many * 1e3, few * 1e3);
    Ok(())
}
