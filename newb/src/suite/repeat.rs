//! Runs one test several times, to find out whether its verdict varies. It passes only if every run does.

use std::num::NonZeroUsize;
use std::sync::Arc;

use newb_core::base::error::Result;
use newb_core::cassette::Masked;
use newb_core::settings::{Settings, Traces};

use super::Job;
use crate::flow::TestRun;
use crate::report::{Summary, TestResult};

/// The first run that failed, or else the last. Runs follow one another, as they share a cassette and a folder.
pub(super) fn run(
    job: &Job,
    times: Option<NonZeroUsize>,
    fail_fast: bool,
    prepare: impl Fn(&TestRun),
) -> Result<Masked<TestResult>> {
    let mut kept = job.run_with(&prepare)?;
    let Some(times) = times else { return Ok(kept) };
    // A later run must not replace the trace of the failure that is reported.
    let untraced =
        Job { settings: Arc::new(Settings { traces: Traces::Off, ..Settings::clone(&job.settings) }), ..job.clone() };
    let mut runs = Summary { passed: kept.passed.into(), total: 1 };
    let (mut time, mut notices) = (kept.time, kept.notices.clone());
    while runs.total < times.get() && (kept.passed || !fail_fast) {
        let result = if kept.passed { job } else { &untraced }.run_with(&prepare)?;
        runs = Summary { passed: runs.passed + usize::from(result.passed), total: runs.total + 1 };
        time += result.time;
        notices.extend(result.notices.iter().filter(|notice| !notices.contains(notice)).cloned().collect::<Vec<_>>());
        if kept.passed {
            kept = result;
        }
    }
    Ok(kept.map(|mut result| {
        if let Some(error) = result.error.as_mut().filter(|_| runs.passed > 0) {
            *error = format!(
                "The verdict varies: {} of {} runs passed. The first failure:\n{error}",
                runs.passed, runs.total
            );
        }
        TestResult { runs: Some(runs), time, notices, ..result }
    }))
}
