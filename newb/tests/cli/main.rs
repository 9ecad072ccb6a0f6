//! The `newb` program, and tests files as it reads them.

#[path = "../support/mod.rs"]
mod support;

mod ci_reports;
mod discovery;
mod files;
mod flags;
mod init;
mod isolation;
mod mistakes;
mod programs;
mod recordings;
mod review;
mod running;
mod scenarios;
mod settings;
mod upkeep;
mod watch;
mod yaml;

/// A tests file with one test that passes.
fn passing(name: &str) -> String {
    format!("- {{name: {name:?}, spawn: echo hi, steps: [see: hi]}}\n")
}

/// A tests file with one test that fails at once.
fn failing(name: &str) -> String {
    format!("- {{name: {name:?}, spawn: echo hi, steps: [see: bye]}}\n")
}

/// The `newb` program in a terminal, with none of the caller's settings.
fn in_terminal(project: &support::Project, arguments: &[&str]) -> newb::Flow {
    let home = format!("HOME={}", project.path().with_file_name("home").display());
    let program = support::program("newb").display().to_string();
    let command = [&["env", "-i", "TERM=xterm", "PATH=/usr/bin:/bin", &home, &program], arguments].concat();
    let command: Vec<String> = command.into_iter().map(String::from).collect();
    newb::Flow::builder().cwd(project.path()).timeout(std::time::Duration::from_secs(60)).spawn(command)
}
