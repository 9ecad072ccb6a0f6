//! An answer and its graders. Each grader is a step of the flow that asked, and reads the answer
//! without its citations.

use std::fmt;
use std::ops::Deref;

use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::base::text;
use parking_lot::Mutex;
use serde_json::json;

use super::context::with_context;
use super::grade::{self, Grader, Graders};
use super::report::{QuestionReport, RegexResult, Tokens, Verdict};
use crate::agent::reading::{self, Citation, Reading};
use crate::flow::run::or_panic;
use crate::flow::{Flow, Journal, Place, Step};

/// What a reader answered. It derefs to the answer's text, citations included.
///
/// Each grader panics at the caller's line when it fails, and returns the answer so that graders
/// chain. Each has a `try_` twin. Graders ignore letter case, except in flags, and do not see the citations.
#[must_use = "an answer checks nothing until it is graded"]
pub struct Answer {
    journal: Journal,
    asked_at: Place,
    /// The number of the step that asked.
    number: Option<usize>,
    flow_model: Option<String>,
    reading: Reading,
    report: Mutex<QuestionReport>,
}

impl Answer {
    pub(super) fn new(flow: &Flow, asked: &Step, reading: Reading, report: QuestionReport) -> Self {
        let (journal, flow_model) = (flow.journal.clone(), flow.options.model.clone());
        let (asked_at, number) = (asked.place.clone(), asked.number);
        Self { journal, asked_at, number, flow_model, reading, report: Mutex::new(report) }
    }

    /// The answer has this text. Line breaks and Markdown's emphasis do not count.
    ///
    /// ```
    /// # let answer = newb::Flow::builder().docs("tests/programs/README.md").model("offline").build().ask("How do I install it?");
    /// answer.expect_contains("cargo install");
    /// ```
    #[track_caller]
    pub fn expect_contains(&self, text: impl AsRef<str>) -> &Self {
        or_panic(self.try_expect_contains(text))
    }

    /// [`expect_contains`](Self::expect_contains), returning its failure.
    #[track_caller]
    pub fn try_expect_contains(&self, text: impl AsRef<str>) -> Result<&Self> {
        self.step(Grader::Contains, text.as_ref())
    }

    /// The answer does not have this text.
    ///
    /// ```
    /// # let answer = newb::Flow::builder().docs("tests/programs/README.md").model("offline").build().ask("How do I install it?");
    /// answer.expect_excludes("sudo");
    /// ```
    #[track_caller]
    pub fn expect_excludes(&self, text: impl AsRef<str>) -> &Self {
        or_panic(self.try_expect_excludes(text))
    }

    /// [`expect_excludes`](Self::expect_excludes), returning its failure.
    #[track_caller]
    pub fn try_expect_excludes(&self, text: impl AsRef<str>) -> Result<&Self> {
        self.step(Grader::Excludes, text.as_ref())
    }

    /// The answer has a match for this regex, in which `^` and `$` are the ends of a line.
    ///
    /// ```
    /// # let answer = newb::Flow::builder().docs("tests/programs/README.md").model("offline").build().ask("How do I install it?");
    /// answer.expect_regex(r"cargo (add|install) \w+");
    /// ```
    #[track_caller]
    pub fn expect_regex(&self, pattern: impl AsRef<str>) -> &Self {
        or_panic(self.try_expect_regex(pattern))
    }

    /// [`expect_regex`](Self::expect_regex), returning its failure.
    #[track_caller]
    pub fn try_expect_regex(&self, pattern: impl AsRef<str>) -> Result<&Self> {
        self.step(Grader::Regex, pattern.as_ref())
    }

    /// A model finds that the answer meets this criterion. Its verdict is recorded.
    /// With no model and no recording, this fails as ungraded.
    ///
    /// ```no_run
    /// # let answer = newb::Flow::builder().docs("tests/programs/README.md").model("offline").build().ask("How do I install it?");
    /// answer.judge("Gives one command that installs the program.");
    /// ```
    #[track_caller]
    pub fn judge(&self, criterion: impl AsRef<str>) -> &Self {
        or_panic(self.try_judge(criterion))
    }

    /// [`judge`](Self::judge), returning its failure.
    #[track_caller]
    pub fn try_judge(&self, criterion: impl AsRef<str>) -> Result<&Self> {
        self.step(Grader::Judge, criterion.as_ref())
    }

    /// The answer, with its citations inline.
    pub fn text(&self) -> &str {
        &self.reading.answer
    }

    /// The lines that the answer cites, each checked against the docs.
    pub fn citations(&self) -> &[Citation] {
        &self.reading.citations
    }

    /// Whether the answer is that the docs do not say.
    pub fn is_gap(&self) -> bool {
        self.reading.gap
    }

    /// Who answered: a model's name, or `offline`.
    pub fn model(&self) -> &str {
        &self.reading.model
    }

    /// The question, the answer and its grades so far, as a report gives them.
    pub fn report(&self) -> QuestionReport {
        self.report.lock().clone()
    }

    /// Runs every grader, and fails at the question's place with all that do not hold.
    pub(crate) fn try_grade(&self, graders: &Graders) -> Result<()> {
        self.grade_all(graders, ErrorKind::Failed)
    }

    /// Like `try_grade`, but only a grader that could not be carried out is an error.
    pub(super) fn measure(&self, graders: &Graders) -> Result<()> {
        self.grade_all(graders, ErrorKind::Undecided)
    }

    pub(super) fn by(&self) -> String {
        format!("{}{}", self.reading.model, if self.reading.replayed { ", replayed" } else { "" })
    }

    pub(super) fn require_citation(&self) -> Result<()> {
        if !self.reading.is_unfounded {
            return Ok(());
        }
        let faults: String = self.reading.bad_citations.iter().map(|fault| format!("\n  {fault}")).collect();
        Err(self.with_answer(Error::undecided(format!(
            "The answer has no citation that holds, though it was sent back once, so it shows nothing about the docs.{faults}\nAdd the answer to the docs, or use a stronger model."
        ))))
    }

    fn grade_all(&self, graders: &Graders, least: ErrorKind) -> Result<()> {
        let faults = graders.each().filter_map(|(grader, text)| self.apply(grader, text).err());
        let faults: Vec<Error> = faults.filter(|fault| fault.kind() >= least).collect();
        let Some(worst) = faults.iter().max_by_key(|fault| fault.kind()) else { return Ok(()) };
        let mut causes: Vec<String> = faults.iter().map(ToString::to_string).collect();
        causes.dedup();
        let prompt = self.report.lock().prompt.clone();
        let step = self.journal.begin("grade", &prompt, self.asked_at.clone());
        self.journal.end(step, Err(self.with_answer(worst.clone().reword(|_| causes.join("\n")))), None)
    }

    #[track_caller]
    fn step(&self, grader: Grader, text: &str) -> Result<&Self> {
        let step = self.journal.begin(grader.verb(), text, Place::caller());
        let result = self.apply(grader, text).map_err(|fault| self.with_answer(fault));
        self.journal.end(step, result.map(|()| self), None)
    }

    fn with_answer(&self, fault: Error) -> Error {
        if fault.kind() == ErrorKind::Fatal {
            return fault;
        }
        let answer: Vec<String> = self.text().lines().map(|line| format!("│ {line}").trim_end().to_owned()).collect();
        let uncited = if self.report.lock().uncited { ", uncited" } else { "" };
        fault.reword(|cause| format!("{cause}\n\nanswer ({}{uncited}):\n{}", self.by(), answer.join("\n")))
    }

    /// Runs one grader, and writes its result in the report.
    fn apply(&self, grader: Grader, text: &str) -> Result<()> {
        let result = self.check(grader, text);
        let (passed, reason) = (result.is_ok(), result.as_ref().map_or_else(ToString::to_string, Clone::clone));
        let grade = json!({"grader": grader.verb(), "text": text, "passed": passed, "reason": reason});
        self.journal.add_detail(self.number, "graders", grade);
        let mut report = self.report.lock();
        match grader {
            Grader::Contains => report.substring.contains_ok &= passed,
            Grader::Excludes => report.substring.excludes_ok &= passed,
            Grader::Regex => {
                report.regex = Some(RegexResult { passed: passed && report.regex.is_none_or(|earlier| earlier.passed) })
            }
            Grader::Judge if report.judge.as_ref().is_some_and(|earlier| !earlier.passed) => {}
            Grader::Judge => {
                report.judge = Some(Verdict { passed, reason: self.journal.run().masker.mask(&reason) });
            }
        }
        report.substring.passed = report.substring.contains_ok && report.substring.excludes_ok;
        result.map(drop)
    }

    /// A judge that is satisfied gives its reason.
    fn check(&self, grader: Grader, text: &str) -> Result<String> {
        if text.trim().is_empty() {
            return Err(Error::undecided(format!(
                "The text for `{}` is empty, so it would check nothing.",
                grader.verb()
            )));
        }
        let require = |holds: bool, fault: String| if holds { Ok(String::new()) } else { Err(Error::failed(fault)) };
        // The answer is masked, so a secret in it can only be found by its name.
        let (prose, masked) = (&self.reading.prose, self.journal.run().masker.mask(text));
        let shown = text::shorten(&masked, 200);
        let founded = self.reading.founded_prose();
        let part = if founded == prose { "" } else { ", leaving out what it adds with no citation" };
        match grader {
            Grader::Judge => self.ask_judge(text),
            _ if self.reading.is_blank() => Err(Error::failed(
                "No passage matches the question, so there is no answer to grade.\nUse the docs' own words in it, add the answer to the docs, or name a model.",
            )),
            Grader::Contains => {
                require(grade::has(founded, &masked), format!("The answer does not contain \"{shown}\"{part}."))
            }
            Grader::Excludes => {
                require(!grade::has(prose, &masked), format!("The answer contains \"{shown}\", which it must not."))
            }
            Grader::Regex => require(
                grade::regex(text).map_err(Error::undecided)?.is_match(founded),
                format!("The answer has no match for /{shown}/{part}."),
            ),
        }
    }

    fn ask_judge(&self, criterion: &str) -> Result<String> {
        let question = self.report.lock().prompt.clone();
        let (judgement, usage) = with_context(self.journal.run(), self.flow_model.as_deref(), |context| {
            reading::judge(context, question.trim(), &self.reading, criterion.trim())
        })?;
        self.report.lock().tokens.add(Tokens::of(usage));
        if judgement.passed {
            Ok(judgement.reason)
        } else {
            Err(Error::failed(format!("The judge failed the answer: {}", judgement.reason)))
        }
    }
}

impl Deref for Answer {
    type Target = str;

    fn deref(&self) -> &str {
        self.text()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").field("text", &self.text()).field("model", &self.model()).finish_non_exhaustive()
    }
}
