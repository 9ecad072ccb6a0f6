//! What became of each test. A report takes these only once they are `Masked`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use newb_core::base::text::shown;
use newb_core::cassette::{Maskable, Masked, Masker};
use serde::Serialize;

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
    /// For a question that a docs report asked several times: how often it passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<Summary>,
    /// For a question that a docs report also asked without the docs: that answer and its grades.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Box<QuestionReport>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) sentences: Vec<Sentence>,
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
        texts.for_each(|text| text.mask_with(masker));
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
    pub(crate) fn ignored(name: &str, file: &Path, reason: &str) -> Self {
        let reason = if reason.is_empty() { "ignored".to_owned() } else { format!("ignored: {reason}") };
        Self { name: name.to_owned(), file: shown(file), reason }
    }
}
