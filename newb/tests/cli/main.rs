//! The `newb` program, and tests files as it reads them.

#[path = "../support/mod.rs"]
mod support;

mod ci_reports;
mod discovery;
mod files;
mod init;
mod isolation;
mod mistakes;
mod programs;
mod recordings;
mod running;
mod settings;
mod upkeep;
mod yaml;

/// A tests file with one test that passes.
fn passing(name: &str) -> String {
    format!("- {{name: {name:?}, spawn: echo hi, steps: [see: hi]}}\n")
}

/// A tests file with one test that fails at once.
fn failing(name: &str) -> String {
    format!("- {{name: {name:?}, spawn: echo hi, steps: [see: bye]}}\n")
}
