//! A project wizard for newb's examples and tests. It writes a file only when given `--out FILE`.
//! `wizard deploy` asks other kinds of question. Each other argument changes it in one way that a test should survive, or catch.

mod key;
mod prompts;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use prompts::{ask, checklist, menu, password};

const CHANGES: [&str; 6] = ["no-banner", "pause", "spinner", "reordered", "other-prompt", "crash"];

fn spin() -> io::Result<()> {
    for frame in "|/-\\".chars().cycle().take(30) {
        print!("\r{frame} Working");
        io::stdout().flush()?;
        std::thread::sleep(Duration::from_millis(50));
    }
    print!("\r\x1b[K");
    Ok(())
}

fn deploy() -> io::Result<ExitCode> {
    let port = loop {
        match ask("Port [8080]:")?.as_str() {
            "" => break 8080,
            given => match given.parse::<u16>() {
                Ok(port) => break port,
                Err(_) => println!("Error: the port must be a number"),
            },
        }
    };
    let extras = checklist("Extras:", &[("Backups", false), ("Logs and metrics", true), ("Firewall", false)])?;
    println!("1) Oslo\n2) Lima\n3) Cairo");
    let region = ask("Region:")?;
    let token = password("Access token:")?;
    println!("Deployed: port={port} extras={} region={region} token={} characters.", extras.join("+"), token.len());
    Ok(ExitCode::SUCCESS)
}

fn main() -> io::Result<ExitCode> {
    let (mut arguments, mut changes, mut out) = (std::env::args().skip(1), Vec::new(), None);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "deploy" => return deploy(),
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
