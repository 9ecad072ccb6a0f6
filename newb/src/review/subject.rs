//! Runs one test under review, as often as it takes to get past the pins that have already sent keys when they fail.

use std::path::Path;
use std::sync::Arc;

use newb_core::base::error::Result;
use newb_core::cassette::{Masked, Masker};
use newb_core::settings::{RecordMode, Settings, Traces};

use super::RustSubject;
use crate::flow::review::{Change, Finding, Review, ReviewRequest};
use crate::suite::yaml::Verb;
use crate::suite::{Job, TestKind};

#[derive(Clone)]
pub(crate) enum Subject {
    Yaml(Box<Job>),
    Rust(Arc<RustSubject>),
}

pub(crate) struct Examined {
    pub subject: Subject,
    pub changes: Vec<Masked<Change>>,
    /// Why the test fails even with them.
    pub failure: Option<String>,
    /// It passed with nothing overlooked.
    pub holds: bool,
}

impl Subject {
    /// Whether it has a sentence, a snapshot or an inline text.
    pub(crate) fn is_worth_running(job: &Job) -> bool {
        let TestKind::Flow(session) = &job.test.kind else { return false };
        let mut steps = session.steps.iter();
        steps.any(|step| {
            !step.whole_texts.is_empty() || matches!(step.verb, Verb::Step(_) | Verb::Expect(_) | Verb::Snapshot(_))
        })
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Yaml(job) => &job.test.id.name,
            Self::Rust(test) => test.name(),
        }
    }

    pub(crate) fn file(&self) -> &Path {
        match self {
            Self::Yaml(job) => &job.test.id.file,
            Self::Rust(test) => test.source(),
        }
    }

    pub(crate) fn examine(&self, asks_model: bool) -> Result<Examined> {
        let mut request = ReviewRequest { stale: Vec::new(), asks_model };
        loop {
            let (failure, findings) = match self {
                Self::Yaml(job) => run_under_review(job, &request)?,
                Self::Rust(test) => test.run(Some(&request))?,
            };
            let (known, mut changes) = (request.stale.len(), Vec::new());
            for finding in findings {
                match finding {
                    Finding::Stale(slot) => request.stale.push(slot),
                    Finding::Change(change) => changes.push(*change),
                }
            }
            if failure.is_none() || request.stale.len() == known {
                let holds = failure.is_none() && changes.is_empty() && request.stale.is_empty();
                return Ok(Examined { subject: self.clone(), changes, failure, holds });
            }
        }
    }

    /// Why it fails as CI would run it.
    pub(crate) fn replay(&self) -> Result<Option<String>> {
        match self {
            Self::Yaml(job) => Ok(sealed(job, job.settings.traces).run()?.failure()),
            Self::Rust(test) => Ok(test.run(None)?.0),
        }
    }
}

fn sealed(job: &Job, traces: Traces) -> Job {
    let settings = Settings { record_mode: RecordMode::None, traces, ..Settings::clone(&job.settings) };
    Job { test: job.test.clone(), settings: Arc::new(settings) }
}

fn run_under_review(job: &Job, request: &ReviewRequest) -> Result<(Option<String>, Vec<Finding>)> {
    let (review, mut masker) = (Review::new(request.clone()), Masker::default());
    // The page of the real failure stays until the test passes as it is saved.
    let result = sealed(job, Traces::Off).run_with(|run| {
        run.put_under(&review);
        masker = run.masker.clone();
    })?;
    // A later step may have shown that some text is a password.
    let mask_again = |finding| match finding {
        Finding::Change(change) => Finding::Change(Box::new(masker.apply(change.into_inner()))),
        stale => stale,
    };
    Ok((result.failure(), review.take_findings().into_iter().map(mask_again).collect()))
}
