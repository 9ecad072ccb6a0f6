//! The same work through a bare pseudo-terminal, newb and its Rust peers, taking turns in one run.
//! Each starts the program, waits for each text, sends each answer, waits for the exit and cleans up.

use std::io::{Read, Write};
use std::time::Duration;

use expectrl::Expect;
use newb_benchmarks::medians;
use tui_test::{OpenOptions, Operation, RunOptions};

const PATIENCE: Duration = Duration::from_secs(120);

struct Work {
    name: &'static str,
    /// The text to wait for, and the answer to give then.
    script: Vec<(String, Option<String>)>,
    rounds: usize,
}

fn subject() -> String {
    std::env::current_exe().expect("it has a path").with_file_name("subject").display().to_string()
}

fn bare(work: &Work) {
    let size = portable_pty::PtySize { rows: 40, cols: 120, pixel_width: 0, pixel_height: 0 };
    let pair = portable_pty::native_pty_system().openpty(size).unwrap();
    let mut command = portable_pty::CommandBuilder::new(subject());
    command.arg(work.name);
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let (mut reader, mut writer) = (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    let (mut buffer, mut tail) = (vec![0; 64 << 10], Vec::new());
    for (text, answer) in &work.script {
        // Only the end is searched, so that the baseline is reading and nothing else.
        while !String::from_utf8_lossy(&tail).contains(text) {
            let length = reader.read(&mut buffer).unwrap();
            tail.extend(&buffer[length.saturating_sub(64)..length]);
            tail.drain(..tail.len().saturating_sub(64));
        }
        answer.iter().for_each(|answer| writer.write_all(format!("{answer}\r").as_bytes()).unwrap());
    }
    assert!(child.wait().unwrap().success());
}

/// On a thread of its own, as a test is, so that each round opens its cassette and makes and removes its home.
fn with_newb(work: &Work) {
    let test = std::thread::Builder::new().name(work.name.to_owned());
    std::thread::scope(|scope| test.spawn_scoped(scope, || drive_newb(work)).unwrap().join().unwrap());
}

fn drive_newb(work: &Work) {
    let mut flow = newb::Flow::builder().timeout(PATIENCE).spawn([&subject(), work.name]);
    for (text, answer) in &work.script {
        match (work.name, answer) {
            ("wizard", Some(answer)) => {
                flow.step(format!("Enter {} '{answer}' and press enter", text.trim_end_matches(':').to_lowercase()))
            }
            ("wizard", None) => flow.expect(text),
            (_, Some(answer)) => flow.see(text).type_text(answer).press("Enter"),
            (_, None) => flow.see(text),
        };
    }
    flow.exit(0);
}

fn with_termlens(work: &Work) {
    let mut terminal =
        termlens::Terminal::builder().size(120, 40).timeout(PATIENCE).arg(work.name).spawn(subject()).unwrap();
    for (text, answer) in &work.script {
        terminal.wait_until(|screen| screen.contains(text)).unwrap();
        if let Some(answer) = answer {
            terminal.send_str(answer).and_then(|()| terminal.send(termlens::Key::Enter)).unwrap();
        }
    }
    assert!(terminal.wait_exit().unwrap().success());
}

fn with_tui_test(work: &Work) {
    let (terminal, OpenOptions { backend, profile, timeouts, recording, style, .. }) =
        (tui_test::Session::new("benchmark"), OpenOptions::default());
    let (program, args, timeout_ms) = (subject(), vec![work.name.to_owned()], Some(PATIENCE.as_millis() as u64));
    let (cols, rows, cwd, env, wait_ready, restart) = (120, 40, None, Vec::new(), Some(false), false);
    terminal
        .run(RunOptions {
            backend,
            program,
            args,
            profile,
            cols,
            rows,
            cwd,
            env,
            wait_ready,
            restart,
            timeouts,
            recording,
            style,
        })
        .unwrap();
    for (text, answer) in &work.script {
        terminal.get_by_text(text.as_str()).last().wait_with_timeout(timeout_ms).unwrap();
        if answer.is_some() {
            terminal.execute(Operation::Submit { data: answer.clone() }).unwrap();
        }
    }
    terminal.execute(Operation::WaitExit { timeout_ms }).unwrap();
    terminal.close().unwrap();
}

fn with_expectrl(work: &Work) {
    let mut terminal = expectrl::spawn(format!("{} {}", subject(), work.name)).unwrap();
    terminal.set_expect_timeout(Some(PATIENCE));
    for (text, answer) in &work.script {
        terminal.expect(text.as_str()).unwrap();
        answer.iter().for_each(|answer| terminal.send_line(answer).unwrap());
    }
    terminal.get_process().wait().unwrap();
}

fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1000.0
}

/// With the argument `alone`, the peers are left out.
fn main() {
    let asked = |text: &str, answer: &str| (text.to_owned(), Some(answer.to_owned()));
    let wizard = vec![
        asked("Project name:", "demo"),
        asked("Author:", "Ann"),
        asked("Licence:", "MIT"),
        ("Created demo Ann MIT".to_owned(), None),
    ];
    let prompts = (0..200)
        .flat_map(|n| [asked(&format!("Question {n}:"), &format!("answer {n}")), (format!("got answer {n}."), None)])
        .collect();
    let works = [
        Work { name: "wizard", script: wizard, rounds: 101 },
        Work { name: "prompts", script: prompts, rounds: 11 },
        Work { name: "flood", script: vec![("THE END".to_owned(), None)], rounds: 3 },
    ];
    let stage = std::env::args().nth(1).unwrap_or_default();
    match stage.as_str() {
        "pin" => with_newb(&works[0]),
        "time" => compare(&works),
        "memory" => {
            with_newb(&works[2]);
            println!("newb's peak memory in the flood: {:.0} MB", peak_megabytes());
        }
        // Each in a process of its own, so that pins are replayed as in CI, and no peer's memory is counted.
        _ => {
            let cassettes = tempfile::tempdir().unwrap();
            for (next, mode) in [("pin", "once"), ("time", "none"), ("memory", "none")] {
                let mut command = std::process::Command::new(std::env::current_exe().expect("it has a path"));
                command.args([next, &stage]).env("NEWB_CASSETTE_DIR", cassettes.path()).env("RECORD_MODE", mode);
                assert!(command.status().unwrap().success());
            }
        }
    }
}

fn compare(works: &[Work]) {
    let is_alone = std::env::args().any(|argument| argument == "alone");
    println!("{:10}{:>10}{:>10}{:>10}{:>13}{:>10}", "", "bare PTY", "newb", "termlens", "tui-test-rs", "expectrl");
    for work in works {
        let peer = |driver: fn(&Work)| {
            if !is_alone {
                driver(work)
            }
        };
        let [base, newb, termlens, tui_test, expectrl] = medians(
            work.rounds,
            [&|| bare(work), &|| with_newb(work), &|| peer(with_termlens), &|| peer(with_tui_test), &|| {
                peer(with_expectrl)
            }],
        );
        let [newb, termlens, tui_test, expectrl] =
            [newb, termlens, tui_test, expectrl].map(|time| format!("{:.2}x", time / base));
        println!("{:10}{:>7.2} ms{newb:>10}{termlens:>10}{tui_test:>13}{expectrl:>10}", work.name, base * 1000.0);
    }
}
