//! The JSON report of `newb test`. It has times, which a docs report leaves out so that a replay
//! gives the same one each time.

use std::time::Duration;

use newb_core::cassette::Masked;
use serde::{Serialize, Serializer};

use super::{NotRun, StepResult, Summary, TestResult};

#[derive(Serialize)]
pub(crate) struct Results<'a> {
    tests: Vec<Test<'a>>,
    tests_summary: Summary,
    not_run: &'a [NotRun],
}

#[derive(Serialize)]
struct Test<'a> {
    #[serde(flatten)]
    result: &'a TestResult,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    steps: &'a [StepResult],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    not_reached: &'a [u32],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notices: &'a [String],
}

impl<'a> Results<'a> {
    pub(crate) fn new(results: &'a Masked<Vec<TestResult>>, not_run: &'a [NotRun]) -> Self {
        let tests = results
            .iter()
            .map(|result| Test {
                result,
                steps: &result.steps,
                not_reached: &result.not_reached,
                notices: &result.notices,
            })
            .collect();
        Self { tests, tests_summary: Summary::of(results), not_run }
    }
}

/// To the millisecond.
pub(super) fn seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_millis() as f64 / 1000.0)
}
