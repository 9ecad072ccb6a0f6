//! `#[newb_test]` and `newb::main!()`, in real Cargo projects.

#[path = "../support/mod.rs"]
mod support;

mod attribute;
mod cargo;
mod pins;
mod projects;
mod review;
mod runner;

use std::collections::BTreeMap;

use support::Ran;

/// What libtest exits with when a test fails.
const FAILED: Option<i32> = Some(101);

/// Each `test NAME ... OUTCOME` line.
fn outcomes(ran: &Ran) -> BTreeMap<&str, &str> {
    let lines = ran.stdout.lines().filter_map(|line| line.strip_prefix("test ")?.rsplit_once(" ... "));
    lines.map(|(name, outcome)| (name.trim_end(), outcome)).collect()
}

fn passing(name: &str) -> String {
    format!("- {{name: {name:?}, spawn: echo hi, steps: [see: hi]}}\n")
}
