//! Results for a person at a terminal. Colour follows `NO_COLOR` and goes nowhere but a terminal,
//! and a stream that has closed is no reason to panic.

use std::fmt::Write as _;
use std::io::Write as _;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use newb_core::base::error::Error;
pub(crate) use newb_core::base::log::inert;
use newb_core::base::log::without_commands;
use newb_core::cassette::{Masked, Masker};

use super::{NotRun, Summary, TestResult};

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();
const SKIPPED: Style = AnsiColor::Yellow.on_default();
const FAINT: Style = Style::new().dimmed();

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

/// A line on stderr for each test as it ends and, on a terminal, a count below them.
pub(crate) struct Progress {
    bar: ProgressBar,
    name_files: bool,
}

impl Progress {
    /// `name_files` is for a run whose tests come from more than one file.
    pub(crate) fn new(total: usize, name_files: bool) -> Self {
        let bar = ProgressBar::new(total as u64);
        if let Ok(style) = ProgressStyle::with_template("{pos} of {len} tests done, {elapsed}") {
            bar.set_style(style);
        }
        Self { bar, name_files }
    }

    pub(crate) fn tick(&self) {
        self.bar.tick();
    }

    pub(crate) fn done(&self, result: &Masked<TestResult>) {
        let (style, word) = if result.passed { (GOOD, "ok    ") } else { (BAD, "FAILED") };
        let file = if self.name_files { format!("{FAINT}{}::{FAINT:#}", inert(&result.file)) } else { String::new() };
        let mut lines =
            format!("{style}{word}{style:#} {file}{} {FAINT}{:.2}s{FAINT:#}", result.name, result.time.as_secs_f64());
        for notice in &result.notices {
            let _ = write!(lines, "\n{}", newb_core::base::text::indent(&inert(notice)));
        }
        self.bar.inc(1);
        self.bar.suspend(|| tell(&lines));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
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
    for test in not_run {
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
