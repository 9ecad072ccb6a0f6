//! What `newb test` itself costs: its start-up, and whether a test costs more in a larger suite.
//! Takes the path of the `newb` program, and needs `python3`.

use std::cell::RefCell;
use std::path::Path;
use std::process::{Command, Stdio};

const WIZARD: &str =
    "import termios, tty\nprint('Welcome')\nprint('Created', *map(input, ['Project name: ', 'Author: ', 'Licence: ']))";
const PYTHON: [&str; 3] = ["python3", "-c", WIZARD];
const STEPS: &str = "[expect: Welcome, step: Enter project name 'demo' and press enter, step: Enter Ann as the author, \
    step: Answer MIT, expect: Created demo Ann MIT, exit: 0]";

fn medians(commands: [Command; 2], rounds: usize) -> [f64; 2] {
    let run = |command: &RefCell<Command>| {
        let status = command.borrow_mut().stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
    };
    let [first, second] = commands.map(RefCell::new);
    newb_benchmarks::medians(rounds, [&|| run(&first), &|| run(&second)])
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
    python.args(["-c", "import termios, tty"]);
    let one_test = suite("one.yaml", format!("- {{spawn: {PYTHON:?}, steps: {STEPS}}}"))?;
    let [alone, tested] = medians([python, one_test], 51);
    println!(
        "one test of a Python wizard / Python's own start-up: {:.2} ({:.1} ms / {:.1} ms)",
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
