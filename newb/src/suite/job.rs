//! Runs one YAML test, silently. Its cassette is saved only if it passed, and a crash in newb
//! itself fails this test and no other.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use newb_core::base::error::{self, Error, Result};
use newb_core::base::text::shown;
use newb_core::cassette::{Masked, Masker};
use newb_core::settings::{RecordMode, Settings};

use super::{Attempt, Test, TestKind, session, unnamed, yaml};
use crate::flow::{Builder, Flow, TestRun, attempt, question};
use crate::report::{Sentence, StepResult, TestResult};
use crate::trace;

#[derive(Clone)]
pub(crate) struct Job {
    pub test: Test,
    pub settings: Arc<Settings>,
}

impl Job {
    /// An error is one that no other test could get past either.
    pub(crate) fn run(&self) -> Result<Masked<TestResult>> {
        self.run_with(|_| {})
    }

    /// `prepare` gets the run before its first step.
    pub(crate) fn run_with(&self, prepare: impl FnOnce(&TestRun)) -> Result<Masked<TestResult>> {
        let (test, started) = (&self.test, Instant::now());
        let mut result = TestResult {
            name: test.id.name.clone(),
            file: shown(&test.id.file),
            line: test.line,
            ..TestResult::default()
        };
        let run = TestRun::new(test.id.clone(), Arc::clone(&self.settings), test.model.clone());
        let masker = run.as_ref().map_or_else(|_| Masker::inherited(), |run| run.masker.clone());
        match run.inspect(|run| prepare(run)).and_then(|run| self.run_in(&run, &mut result)) {
            Ok(()) => result.passed = true,
            Err(error) if error.kind() == error::ErrorKind::Fatal => return Err(error),
            Err(error) => result.error = Some(error.to_string()),
        }
        Ok(masker.apply(TestResult { time: started.elapsed(), ..result }))
    }

    fn run_in(&self, run: &Arc<TestRun>, result: &mut TestResult) -> Result<()> {
        let _current = run.enter();
        let outcome = catch_unwind(AssertUnwindSafe(|| self.perform(result).and_then(|()| self.save(run))));
        let outcome = outcome.unwrap_or_else(|_| {
            Err(Error::undecided("newb crashed in this test, which is a bug in newb. The panic is on stderr."))
        });
        let steps = run.steps();
        if outcome.is_err() {
            let failed = steps.iter().rfind(|step| step.error.is_some());
            result.failed_at = failed.map(|step| (self.test.id.file.clone(), step.place.line as usize));
            if let Some(line) = result.attempt.as_ref().and_then(attempt::AttemptReport::wrong_line) {
                result.failed_at = Some((self.test.folder.join(&line.file), line.line));
            }
        }
        result.steps = steps.iter().map(StepResult::from).collect();
        result.not_reached = run.unreached().iter().map(|step| step.place.line).collect();
        let english = steps.into_iter().filter(|step| matches!(step.verb, "step" | "expect"));
        result.sentences =
            english.map(|step| Sentence { text: step.text, by: step.by, passed: step.error.is_none() }).collect();
        let outcome = outcome.map_err(|error| error.reword(|text| run.masker.mask(text)));
        let page = trace::leave(run, outcome.as_ref().err().map(Error::to_string).as_deref(), super::stems_in);
        result.trace = page.map(|page| shown(&page));
        result.notices = run.take_notices();
        outcome
    }

    fn save(&self, run: &TestRun) -> Result<()> {
        run.finish()?;
        if self.settings.record_mode != RecordMode::None
            && let Some(notice) = unnamed::refile(&self.test, &self.settings)?
        {
            run.notice(notice);
        }
        Ok(())
    }

    fn perform(&self, result: &mut TestResult) -> Result<()> {
        match &self.test.kind {
            TestKind::Question(question) => {
                let (report, graded) = question::examine(self.builder(), question);
                result.question = Some(report);
                graded
            }
            TestKind::Attempt(Attempt { task, files }) => {
                let (report, verified) = attempt::carry_out(files.add_to(self.builder()), task);
                result.attempt = Some(report);
                verified
            }
            TestKind::Flow(flow) => session::perform(self.builder(), flow, &self.test),
        }
    }

    /// The options that every kind of test has.
    pub(crate) fn builder(&self) -> Builder {
        let test = &self.test;
        let mut builder = Flow::builder().in_file(test.place(test.line), &test.folder);
        builder = if test.docs.is_empty() { builder.docs(".") } else { test.docs.iter().fold(builder, Builder::docs) };
        if let Some(limit) = test.timeout {
            builder = builder.timeout(limit);
        }
        if let Some(runtime) = &test.runtime {
            builder = builder.runtime(runtime);
        }
        builder
    }
}

/// Where the trace of each test in a tests file goes, unless the file cannot be read.
pub(crate) fn stems_in(file: &Path, settings: &Settings) -> Option<HashSet<PathBuf>> {
    Some(yaml::load(file).ok()?.iter().map(|test| test.id.stem(settings)).collect())
}
