//! The docs report: what a newcomer makes of a source, and how its tests went.

use std::fmt;
use std::ops::Deref;

use serde::{Serialize, Serializer};

use super::{NotRun, Summary, TestResult};
use crate::flow::question::Tokens;

/// The answers to four standard questions about some docs, and the results of their tests.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The name of the docs' folder or repository.
    pub package: String,
    /// What the software is for.
    pub what_for: Answers,
    /// The problems that it solves.
    pub problems_solved: Answers,
    /// How to start using it.
    pub quick_start: Answers,
    /// When it is the wrong choice.
    pub when_not_to_use: Answers,
    /// The results of the source's tests file.
    pub tests: Vec<TestResult>,
    /// How many of `tests` passed.
    pub tests_summary: Summary,
    /// The tests in that file that were not run.
    pub not_run: Vec<NotRun>,
    /// The standard questions in full, with their citations. One that got no answer has not passed.
    pub questions: Vec<TestResult>,
    /// The questions that the docs do not answer.
    pub gaps: Vec<String>,
    /// Who answered: models' names, or `offline`.
    pub models: Vec<String>,
    /// What this run spent on questions and verdicts.
    pub tokens: Tokens,
}

impl Report {
    /// Whether every standard question got a reply, and every test passed.
    pub fn passed(&self) -> bool {
        self.questions.iter().chain(&self.tests).all(|result| result.passed)
    }
}

/// The answer to a standard question in each run. It derefs to the first.
///
/// In JSON it is a string, or a list of them if there were several runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers(pub(crate) Vec<String>);

impl Answers {
    /// One answer for each run. A run that got none has an empty one.
    pub fn runs(&self) -> &[String] {
        &self.0
    }
}

impl Deref for Answers {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.first().map_or("", String::as_str)
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl Serialize for Answers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.len() > 1 { self.0.serialize(serializer) } else { serializer.serialize_str(self) }
    }
}
