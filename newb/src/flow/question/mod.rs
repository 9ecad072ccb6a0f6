//! Questions to a flow's docs or screen, and their graders. An error is never graded as an answer.

mod answer;
mod context;
mod grade;
mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use answer::Answer;
use context::with_context;
pub(crate) use grade::{Graders, check_regex};
use newb_core::base::error::{Error, Result};
pub(crate) use report::{QuestionReport, Tokens};

use super::attempt::docs_in_runtime;
use super::run::or_panic;
use super::{Builder, Flow};
use crate::agent::reading::{self, Material, Reading};
use crate::docs::{Docs, Source};

pub(crate) mod public {
    pub use super::answer::Answer;
    pub use super::report::{QuestionReport, RegexResult, SubstringResult, Tokens, Verdict};
    pub use crate::agent::reading::Citation;
}

/// A test that is one question to some docs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Question {
    pub prompt: String,
    pub graders: Graders,
    /// Ask with no docs, to learn what the model knows without them. Any graded answer is then a success.
    pub from_memory: bool,
}

/// Asks and grades `question` in this thread's test. There is a report whatever the result.
pub(crate) fn examine(builder: Builder, question: &Question) -> (QuestionReport, Result<()>) {
    let mut report = QuestionReport::unanswered(&question.prompt);
    let asked = builder.open().and_then(|mut flow| {
        flow.next.place = flow.options.place.clone();
        flow.put(&question.prompt, question.from_memory, &mut report)
    });
    match asked {
        Ok(answer) if question.from_memory => {
            let (measured, report) = (answer.measure(&question.graders), answer.report());
            (QuestionReport { passed_from_memory: Some(report.passed()), ..report }, measured)
        }
        Ok(answer) => {
            let graded = answer.try_grade(&question.graders);
            (answer.report(), graded)
        }
        Err(error) => (report, Err(error)),
    }
}

impl Flow {
    /// A flow with docs to ask and no program. `source` is a folder, a file or a git URL.
    ///
    /// ```no_run
    /// newb::Flow::docs("docs")
    ///     .ask("How do I run things in parallel?")
    ///     .expect_contains("does not")
    ///     .judge("Must redirect to an alternative tool.");
    /// ```
    #[track_caller]
    pub fn docs(source: impl AsRef<Path>) -> Self {
        or_panic(Self::try_docs(source))
    }

    /// [`docs`](Self::docs), returning its failure.
    #[track_caller]
    pub fn try_docs(source: impl AsRef<Path>) -> Result<Self> {
        Self::builder().docs(source).try_build()
    }

    /// Has a fresh reader answer from the flow's docs, its settled screen, or both.
    ///
    /// This checks only that the reply cites what it was shown, or is that the docs do not say. Grade the [`Answer`].
    ///
    /// ```
    /// let mut flow = newb::Flow::builder().docs("tests/programs/README.md").model("offline").build();
    /// flow.ask("How do I install it?").expect_contains("cargo install pizza");
    /// ```
    #[track_caller]
    pub fn ask(&mut self, question: impl AsRef<str>) -> Answer {
        or_panic(self.try_ask(question))
    }

    /// [`ask`](Self::ask), returning its failure.
    #[track_caller]
    pub fn try_ask(&mut self, question: impl AsRef<str>) -> Result<Answer> {
        self.put(question.as_ref(), false, &mut QuestionReport::default())
    }

    /// `refused` gets the report of an answer that cannot be graded.
    #[track_caller]
    fn put(&mut self, question: &str, from_memory: bool, refused: &mut QuestionReport) -> Result<Answer> {
        self.perform("ask", question, |flow, step| {
            let (reading, runtime) = flow.read(question.trim(), from_memory)?;
            let report = QuestionReport::ungraded(flow.test_run().masker.mask(question), &reading, runtime);
            let answer = Answer::new(flow, step, reading, report);
            step.by = Some(answer.by());
            step.detail = serde_json::to_value(answer.report()).ok();
            answer.require_citation().inspect_err(|_| *refused = answer.report().failed())?;
            Ok(answer)
        })
    }

    /// The answer, and the runtime that the docs were read in.
    fn read(&self, question: &str, from_memory: bool) -> Result<(Reading, &'static str)> {
        if question.is_empty() {
            return Err(Error::undecided("The question is empty."));
        }
        let screen = self.programs.has_terminal().then(|| self.try_screen()).transpose()?;
        let screen = screen.map(|screen| screen.masked(&self.outward_masker()).to_string());
        let docs = match self.options.docs.as_slice() {
            written @ [_, ..] if !from_memory => self.stage(written)?,
            [] if screen.is_none() && !from_memory => {
                return Err(Error::undecided("This flow has nothing to answer from. Give it `docs`, or a program."));
            }
            _ => Arc::new(Docs::new(BTreeMap::new())),
        };
        let (runtime, docs) = match docs.is_empty() {
            true => ("host", docs),
            false => docs_in_runtime(&self.test_run().settings, self.options.runtime.as_deref(), &docs)?,
        };
        let material = Material { docs: &docs, screen: screen.as_deref() };
        Ok((
            with_context(self.test_run(), self.options.model.as_deref(), |context| {
                reading::answer(context, material, question)
            })?,
            runtime,
        ))
    }

    fn stage(&self, written: &[PathBuf]) -> Result<Arc<Docs>> {
        let source = Source::parse_all(written, &self.options.base)?;
        // Rust code, or the flow's program, may have written the docs since they were last read.
        let is_from_a_file = self.options.place.is_some();
        let docs = if is_from_a_file && !self.environment.has_launched() {
            Docs::shared(&source)
        } else {
            Docs::fresh(&source)
        }?;
        // A flow in a tests file has that file's folder for docs, whether or not any are there.
        if !(is_from_a_file && self.programs.has_terminal()) {
            docs.require_pages(&source)?;
        }
        docs.untold_omissions().iter().for_each(|omission| self.test_run().notice(omission));
        Ok(docs)
    }

    /// Says at once if a flow's docs are on this machine and cannot be read. A tests file's flows have
    /// docs whether or not they ask anything, so theirs are left until they do.
    pub(super) fn require_docs(&self) -> Result<()> {
        if self.options.docs.is_empty() || self.options.place.is_some() {
            return Ok(());
        }
        let source = Source::parse_all(&self.options.docs, &self.options.base)?;
        let found = if matches!(source, Source::Git(_)) { Ok(()) } else { source.check_out().map(drop) };
        self.journal.end(self.journal.opening("docs", &source.to_string()), found, None)
    }
}
