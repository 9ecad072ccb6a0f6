//! A run as it goes, on stderr: a line for each test as it ends and, on a terminal, a count below
//! them that names the tests which are taking long.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use newb_core::base::text::{self, shown};
use newb_core::cassette::Masked;
use parking_lot::Mutex;

use super::TestResult;
use super::console::{BAD, FAINT, GOOD, inert, tell};
use crate::flow::Step;

const SLOW: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Progress {
    bar: ProgressBar,
    name_files: bool,
    tally: Arc<Mutex<Tally>>,
}

#[derive(Default)]
struct Tally {
    started: usize,
    failed: usize,
    running: BTreeMap<usize, (String, Instant)>,
}

/// A test that is under way, until this is dropped.
pub(crate) struct Running {
    progress: Progress,
    number: usize,
    label: String,
}

impl Progress {
    /// `name_files` is for a run whose tests come from more than one file.
    pub(crate) fn new(total: usize, name_files: bool) -> Self {
        let bar = ProgressBar::new(total as u64);
        if let Ok(style) = ProgressStyle::with_template("{pos} of {len} tests done, {elapsed}{wide_msg}") {
            bar.set_style(style);
        }
        Self { bar, name_files, tally: Arc::default() }
    }

    pub(crate) fn start(&self, name: &str, file: &Path) -> Running {
        let file = if self.name_files { format!("{FAINT}{}::{FAINT:#}", inert(&shown(file))) } else { String::new() };
        let mut tally = self.tally.lock();
        tally.started += 1;
        let number = tally.started;
        tally.running.insert(number, (inert(name), Instant::now()));
        Running { progress: self.clone(), number, label: file + &inert(name) }
    }

    pub(crate) fn tick(&self) {
        let tally = self.tally.lock();
        let failed = if tally.failed > 0 { format!(", {} failed", tally.failed) } else { String::new() };
        let slow = tally.running.values().filter(|(_, since)| since.elapsed() >= SLOW);
        let slow: Vec<_> = slow.map(|(name, since)| format!("{name} ({}s)", since.elapsed().as_secs())).collect();
        self.bar.set_message(if slow.is_empty() { failed } else { format!("{failed}; running {}", slow.join(", ")) });
    }

    pub(crate) fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

impl Running {
    /// Shows a masked step with its exact steps. Tests run side by side, so each line names its own.
    pub(crate) fn step_printer(&self) -> impl Fn(&Step) + Send + Sync + 'static {
        let (bar, label) = (self.progress.bar.clone(), self.label.clone());
        move |step| {
            let (style, word) = if step.error.is_none() { (GOOD, "ok") } else { (BAD, "failed") };
            let said = inert(&text::shorten(&step.text, 200).replace('\n', "\\n"));
            let said = if said.is_empty() { said } else { format!(": {said}") };
            let by = step.by.as_ref().map(|by| format!(" ({})", inert(by))).unwrap_or_default();
            let (line, seconds) = (step.place.line, (step.time.end - step.time.start).as_secs_f64());
            let mut lines = format!(
                "  {label}, line {line}: {}{said}{FAINT}{by}{FAINT:#} {style}{word}{style:#} {FAINT}{seconds:.2}s{FAINT:#}",
                step.verb
            );
            for exact in step.plan.iter().flat_map(|exact| exact.lines()) {
                let _ = write!(lines, "\n    {}", inert(exact));
            }
            bar.suspend(|| tell(&lines));
        }
    }

    pub(crate) fn done(self, result: &Masked<TestResult>) {
        let (style, word) = if result.passed { (GOOD, "ok    ") } else { (BAD, "FAILED") };
        let mut lines =
            format!("{style}{word}{style:#} {} {FAINT}{:.2}s{FAINT:#}", self.label, result.time.as_secs_f64());
        if let Some(runs) = result.runs {
            let _ = write!(lines, " {FAINT}({} of {} runs passed){FAINT:#}", runs.passed, runs.total);
        }
        for notice in &result.notices {
            let _ = write!(lines, "\n{}", text::indent(&inert(notice)));
        }
        self.progress.tally.lock().failed += usize::from(!result.passed);
        self.progress.bar.suspend(|| tell(&lines));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.tally.lock().running.remove(&self.number);
        self.progress.bar.inc(1);
        self.progress.tick();
    }
}
