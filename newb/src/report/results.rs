//! What became of each test. A report takes these only once they are `Masked`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use newb_core::base::text::shown;
use newb_core::cassette::{Maskable, Masked, Masker};
use serde::Serialize;

use crate::flow::Step;
use crate::flow::attempt::AttemptReport;
use crate::flow::question::QuestionReport;

/// The outcome of one test that ran.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct TestResult {
    /// The name, as in the tests file.
    pub name: String,
    /// Whether it passed.
    pub passed: bool,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The file that holds the test, from the current folder if it is under that.
    pub file: String,
    /// The line on which the test starts, from 1.
    pub line: usize,
    /// For a question: the answer and its grades.
    #[serde(flatten)]
    pub question: Option<QuestionReport>,
    /// For an attempt: what the newcomer ran, and what got in the way.
    #[serde(flatten)]
    pub attempt: Option<AttemptReport>,
    /// For a test that was run several times: how often it passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<Summary>,
    /// For a question that a docs report also asked without the docs: that answer and its grades.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Box<QuestionReport>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) sentences: Vec<Sentence>,
    #[serde(skip)]
    pub(crate) steps: Vec<StepResult>,
    /// The lines of the steps after the one that failed.
    #[serde(skip)]
    pub(crate) not_reached: Vec<u32>,
    /// The trace page, if one was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    /// The file and line of the step or assertion that failed.
    #[serde(skip)]
    pub(crate) failed_at: Option<(PathBuf, usize)>,
    /// Left out of JSON, so that a replay gives the same report each time.
    #[serde(skip)]
    pub(crate) time: Duration,
    #[serde(skip)]
    pub(crate) notices: Vec<String>,
    /// What a Rust test printed.
    #[serde(skip)]
    pub(crate) output: String,
}

/// A step in plain English, and who read it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Sentence {
    pub text: String,
    pub by: Option<String>,
    pub passed: bool,
}

/// One step that a test took.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct StepResult {
    line: u32,
    verb: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    /// What a sentence came to, each as YAML.
    exact_steps: Vec<String>,
    #[serde(rename = "seconds", serialize_with = "super::json::seconds")]
    time: Duration,
    /// Not `passed`, which scripts count to learn how many tests did.
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl From<&Step> for StepResult {
    fn from(step: &Step) -> Self {
        Self {
            line: step.place.line,
            verb: step.verb,
            text: step.text.clone(),
            by: step.by.clone(),
            exact_steps: step.plan.clone(),
            time: step.time.end - step.time.start,
            result: if step.error.is_none() { "passed" } else { "failed" },
            error: step.error.clone(),
        }
    }
}

/// A test that was found but not run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NotRun {
    /// The name, as in the tests file.
    pub name: String,
    /// The file that holds the test.
    pub file: String,
    /// Why it was not run.
    pub reason: String,
}

/// How many tests passed, of those that ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number that passed.
    pub passed: usize,
    /// The number that ran.
    pub total: usize,
}

impl TestResult {
    /// The error, and where to look further.
    pub(crate) fn failure(&self) -> Option<String> {
        let error = self.error.as_ref()?.trim_end();
        Some(self.trace.as_ref().map_or_else(|| error.to_owned(), |page| format!("{error}\ntrace: {page}")))
    }
}

/// A question's and an attempt's reports are masked as they are made, since graders read them.
impl Maskable for TestResult {
    fn mask_with(&mut self, masker: &Masker) {
        let sentences = self.sentences.iter_mut().map(|sentence| &mut sentence.text);
        let texts = self.error.iter_mut().chain(&mut self.notices).chain([&mut self.output]).chain(sentences);
        let steps = self.steps.iter_mut();
        let steps = steps.flat_map(|step| step.exact_steps.iter_mut().chain(&mut step.error).chain([&mut step.text]));
        texts.chain(steps).for_each(|text| text.mask_with(masker));
    }
}

/// For results that have left their test: those of a public `Report`, or of another process.
pub(crate) fn masked(results: impl IntoIterator<Item = TestResult>) -> Masked<Vec<TestResult>> {
    let masker = Masker::inherited();
    results.into_iter().map(|result| masker.apply(result)).collect()
}

impl Summary {
    pub(crate) fn of(results: &[TestResult]) -> Self {
        Self { passed: results.iter().filter(|result| result.passed).count(), total: results.len() }
    }
}

impl NotRun {
    const AFTER_FAILURE: &str = "--fail-fast: another test failed";

    pub(crate) fn after_failure(name: &str, file: &Path) -> Self {
        Self { name: name.to_owned(), file: shown(file), reason: Self::AFTER_FAILURE.to_owned() }
    }

    pub(super) fn is_after_failure(&self) -> bool {
        self.reason == Self::AFTER_FAILURE
    }

    pub(crate) fn unmet(name: &str, file: &Path, reason: String) -> Self {
        Self { name: name.to_owned(), file: shown(file), reason }
    }

    pub(crate) fn ignored(name: &str, file: &Path, reason: &str) -> Self {
        let reason = if reason.is_empty() { "ignored".to_owned() } else { format!("ignored: {reason}") };
        Self { name: name.to_owned(), file: shown(file), reason }
    }
}
