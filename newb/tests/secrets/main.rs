//! No secret reaches a snapshot, report, trace, cassette or model. HTTP traffic has its own tests.
//! Every secret here is made up at run time, so that no scanner takes these files for a leak.

mod outputs;
mod planted;
#[path = "../support/mod.rs"]
mod support;

use newb_core::base::text::floor_boundary;

use support::{Project, Ran};

/// Letters and digits that are the same on each run.
fn made_up(seed: u64, length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.alphanumeric()).collect()
}

/// Runs the tests with every kind of report on, and gives all that was printed or written.
fn run_and_collect(project: &Project, env: &[(&str, String)]) -> (Ran, String) {
    let reports =
        [("NEWB_TRACE", "all"), ("NEWB_TRACE_DIR", "out"), ("GITHUB_ACTIONS", "true"), ("RECORD_MODE", "once")];
    let env = [&reports.map(|(name, value)| (name, value.to_owned())), env].concat();
    let ran = project.newb(&["test", "--format", "json", "--junit", "out/junit.xml"], &env);
    let mut all = format!("{}{}", ran.stdout, ran.stderr);
    let mut paths = vec![project.path().join("out"), project.path().join(".cassettes")];
    while let Some(path) = paths.pop() {
        paths.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        all += &std::fs::read_to_string(&path).unwrap_or_default();
    }
    (ran, all)
}

/// Fails if any eight characters in a row of `secret` are in `text`.
#[track_caller]
fn assert_hidden(secret: &str, text: &str) {
    let characters: Vec<char> = secret.chars().collect();
    for stretch in characters.windows(8).map(String::from_iter) {
        if let Some(at) = text.find(&stretch) {
            let around = &text[floor_boundary(text, at.saturating_sub(300))..floor_boundary(text, at + 200)];
            panic!("{stretch:?} of {secret:?} is in:\n{around}");
        }
    }
}
