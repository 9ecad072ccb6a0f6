//! Results for a person at a terminal. Colour follows `NO_COLOR` and goes nowhere but a terminal,
//! and a stream that has closed is no reason to panic.

use std::fmt::Write as _;
use std::io::Write as _;

use clap::builder::styling::{AnsiColor, Style};
use newb_core::base::error::Error;
pub(crate) use newb_core::base::log::inert;
use newb_core::base::log::without_commands;
use newb_core::cassette::{Masked, Masker};

use super::{NotRun, Summary, TestResult};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
const SKIPPED: Style = AnsiColor::Yellow.on_default();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

/// Writes a line to stderr.
pub(crate) fn tell(text: &str) {
    let _ = anstream::stderr().write_all(format!("{}\n", without_commands(text)).as_bytes());
}

/// Says why the run could not start, or go on.
pub(crate) fn refuse(error: &Error) {
    let error = &error.clone().reword(|text| Masker::inherited().mask(text));
    tell(&format!("{BAD}error:{BAD:#} {}", inert(&error.to_string())));
    super::ci::publish_refusal(error);
}

/// Each failure in full, what was not run, and the count.
pub(crate) fn conclusion(results: &Masked<Vec<TestResult>>, not_run: &[NotRun]) -> String {
    let mut text = String::new();
    for result in results.iter() {
        if let Some(error) = result.failure() {
            let heading = format!("---- {} ({}:{}) ----", result.name, inert(&result.file), result.line);
            let _ = writeln!(text, "\n{BAD}{heading}{BAD:#}\n{}", inert(&error));
        }
    }
    text.push('\n');
    for result in results.iter().filter(|result| !result.passed) {
        if let Some(Summary { passed, total }) = result.runs.filter(|runs| (1..runs.total).contains(&runs.passed)) {
            let _ = writeln!(text, "{BAD}flaky{BAD:#} {} ({passed} of {total} runs passed)", result.name);
        }
    }
    for test in not_run.iter().filter(|test| !test.is_after_failure()) {
        let _ = writeln!(text, "{SKIPPED}not run{SKIPPED:#} {} ({})", test.name, inert(&test.reason));
    }
    let Summary { passed, total } = Summary::of(results);
    let style = if passed == total { GOOD } else { BAD };
    let _ = write!(text, "{style}{passed} passed, {} failed{style:#}", total - passed);
    if !not_run.is_empty() {
        let _ = write!(text, ", {} not run", not_run.len());
    }
    text
}
