//! A question as reports give it: the answer, where it came from, and how it was graded. All of it is masked.

use serde::Serialize;

use crate::agent::reading::{Citation, Reading};
use crate::model::Usage;

/// One question, its answer and its grades.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct QuestionReport {
    /// The question.
    pub prompt: String,
    /// The answer, with its citations inline. Empty if there was none.
    pub answer: String,
    /// Who answered: a model's name, or `offline`.
    pub model: String,
    /// Whether the answer came from a cassette.
    pub replayed: bool,
    /// The runtime that the docs were read in.
    pub runtime: String,
    /// Whether the answer is that the docs do not say.
    pub gap: bool,
    /// Whether the answer makes claims with no citation that holds.
    pub uncited: bool,
    /// The citations that hold.
    pub citations: Vec<Citation>,
    /// The citations that do not, each with the reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bad_citations: Vec<String>,
    /// The result of `expect_contains` and `expect_excludes`.
    pub substring: SubstringResult,
    /// The result of `expect_regex`, if the test has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regex: Option<RegexResult>,
    /// The judge's verdict, if the test asks for one. Of several, the first that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge: Option<Verdict>,
    /// What this run spent on the reader and the judge. Replay spends nothing.
    pub tokens: Tokens,
    /// Only for a baseline, which has no test around it to say whether it passed.
    #[serde(rename = "passed", skip_serializing_if = "Option::is_none")]
    pub(super) passed_from_memory: Option<bool>,
    /// The answer as Markdown, where that differs.
    #[serde(rename = "answer_markdown", skip_serializing_if = "Option::is_none")]
    pub(crate) markdown: Option<String>,
}

/// The result of `expect_contains` and `expect_excludes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SubstringResult {
    /// The answer has every expected text.
    pub contains_ok: bool,
    /// The answer has none of the excluded texts.
    pub excludes_ok: bool,
    /// Both hold.
    pub passed: bool,
}

/// The result of `expect_regex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RegexResult {
    /// The answer matches every pattern.
    pub passed: bool,
}

/// What a judge made of an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// False too when there was no verdict.
    pub passed: bool,
    /// The judge's reason, or why there was no verdict.
    pub reason: String,
}

/// Tokens, as the model's service counted them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tokens {
    /// Sent to the model.
    pub input: u64,
    /// Written by the model.
    pub output: u64,
}

impl Tokens {
    pub(super) fn of(usage: Usage) -> Self {
        Self { input: usage.input, output: usage.output }
    }

    pub(crate) fn add(&mut self, more: Self) {
        self.input += more.input;
        self.output += more.output;
    }
}

impl QuestionReport {
    pub(super) fn unanswered(prompt: &str) -> Self {
        Self { prompt: prompt.to_owned(), ..Self::default() }
    }

    pub(super) fn ungraded(prompt: String, reading: &Reading, runtime: &str) -> Self {
        Self {
            prompt,
            answer: reading.answer.clone(),
            markdown: reading.markdown.clone(),
            model: reading.model.clone(),
            replayed: reading.replayed,
            runtime: runtime.to_owned(),
            gap: reading.gap,
            uncited: reading.citations.is_empty() && !reading.gap,
            citations: reading.citations.clone(),
            bad_citations: reading.bad_citations.clone(),
            substring: SubstringResult { contains_ok: true, excludes_ok: true, passed: true },
            regex: None,
            judge: None,
            passed_from_memory: None,
            tokens: Tokens::of(reading.usage),
        }
    }

    /// For an answer that no grader may pass.
    pub(super) fn failed(self) -> Self {
        Self { substring: SubstringResult::default(), ..self }
    }

    /// Whether there is an answer, and every grader holds.
    pub fn passed(&self) -> bool {
        self.substring.passed
            && self.regex.is_none_or(|regex| regex.passed)
            && self.judge.as_ref().is_none_or(|judge| judge.passed)
    }
}
