//! A project wizard for newb's examples and tests. It writes a file only when given `--out FILE`.
//! Each other argument changes it in one way that a test should survive, or catch.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Duration;

use rustix::termios::{self, LocalModes, OptionalActions};

const CHANGES: [&str; 6] = ["no-banner", "pause", "spinner", "reordered", "other-prompt", "crash"];

fn ask(question: &str) -> io::Result<String> {
    print!("{question} ");
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_owned())
}

fn menu<'a>(title: &str, items: &[&'a str]) -> io::Result<&'a str> {
    let line_mode = termios::tcgetattr(io::stdin())?;
    let mut key_mode = line_mode.clone();
    key_mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &key_mode)?;
    println!("{title}");
    let (mut at, mut key) = (0, [0; 8]);
    loop {
        let row = |(index, item): (usize, &&str)| format!("{} {item}\n", if index == at { '>' } else { ' ' });
        print!("{}", items.iter().enumerate().map(row).collect::<String>());
        let length = io::stdin().read(&mut key)?;
        match key[..length] {
            [] | [b'\n'] => break,
            [.., b'A'] => at = at.saturating_sub(1),
            [.., b'B'] => at = (at + 1).min(items.len() - 1),
            _ => {}
        }
        print!("\x1b[{}A", items.len());
    }
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &line_mode)?;
    Ok(items[at])
}

fn spin() -> io::Result<()> {
    for frame in "|/-\\".chars().cycle().take(30) {
        print!("\r{frame} Working");
        io::stdout().flush()?;
        std::thread::sleep(Duration::from_millis(50));
    }
    print!("\r\x1b[K");
    Ok(())
}

fn main() -> io::Result<ExitCode> {
    let (mut arguments, mut changes, mut out) = (std::env::args().skip(1), Vec::new(), None);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--out" => out = arguments.next(),
            change if CHANGES.contains(&change) => changes.push(argument),
            _ => {
                eprintln!("wizard: unknown argument {argument}");
                return Ok(ExitCode::from(2));
            }
        }
    }
    let changed = |change: &str| changes.iter().any(|given| given == change);

    if !changed("no-banner") {
        println!("Welcome to Project Setup Wizard");
    }
    let name = ask("Enter project name:")?;
    if changed("pause") {
        std::thread::sleep(Duration::from_millis(1500));
    }
    if changed("spinner") {
        spin()?;
    }
    let mut kinds = ["Web Application", "CLI Tool", "CLI Tool (async)", "Library"];
    if changed("reordered") {
        kinds.reverse();
    }
    let kind = menu("Select project type:", &kinds)?;
    let author = ask(if changed("other-prompt") { "Enter license:" } else { "Enter author name:" })?;
    if changed("crash") {
        return Err(io::Error::other("disk full"));
    }
    let linter = menu("Linting options:", &["ruff", "pyright", "none"])?;
    if ask("Create the project? [Y/n]")?.to_lowercase().starts_with('n') {
        println!("Cancelled");
        return Ok(ExitCode::from(3));
    }
    let summary = format!("name={name} kind={kind}; author={author} linter={linter}.");
    if let Some(file) = out {
        std::fs::write(file, &summary)?;
    }
    println!("Created 13 files: {summary}");
    Ok(ExitCode::SUCCESS)
}
