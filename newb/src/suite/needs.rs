//! A test's `needs`: a command that says whether the test can run here at all.

use std::collections::HashMap;
use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::TestId;
use newb_core::terminal::shell;

use super::{Job, TestKind, session};
use crate::flow::{Flow, TestRun};

/// Tests that would run the same command in the same way share one run of it.
#[derive(Default)]
pub(crate) struct Needs(HashMap<String, Option<String>>);

impl Needs {
    /// Why this test is not to run, masked, if it is not.
    pub(crate) fn unmet(&mut self, job: &Job) -> Result<Option<String>> {
        let Some(command) = &job.test.needs else { return Ok(None) };
        let options = match &job.test.kind {
            TestKind::Flow(own) => {
                format!("{:?}", (&own.env, &own.unset, own.isolate, &own.values, &own.secrets, own.http))
            }
            _ => String::new(),
        };
        let key = format!("{:?}", (command, &job.test.id.file, job.test.timeout, options));
        if !self.0.contains_key(&key) {
            self.0.insert(key.clone(), try_out(job, command)?);
        }
        Ok(self.0[&key].clone())
    }

    pub(crate) fn nothing_left() -> Error {
        Error::fatal("`needs` left no test to run here, so nothing was tested.")
    }
}

fn try_out(Job { test, settings }: &Job, command: &str) -> Result<Option<String>> {
    // Under a name of its own, so that it uses none of the test's recordings.
    let run = TestRun::new(TestId::new(&test.id.file, format!("{} needs", test.id.name)), Arc::clone(settings), None)?;
    let _current = run.enter();
    let mut builder = Flow::builder().in_file(test.place(test.line), &test.folder);
    builder = test.timeout.into_iter().fold(builder, |builder, limit| builder.timeout(limit));
    if let TestKind::Flow(own) = &test.kind {
        builder = session::configure(builder, own);
    }
    // A test that cannot even start will say so itself.
    let Ok(mut flow) = builder.try_build() else { return Ok(None) };
    match flow.try_run(command) {
        Ok(_) => return Ok(None),
        // With no shell to ask, nothing is known of what it needs.
        Err(error) if error.to_string().contains(shell::NO_SH) => return Err(Error::fatal(error.to_string())),
        Err(_) => {}
    }
    let cause = run.steps().pop().and_then(|step| step.error).unwrap_or_default();
    let command = run.masker.mask(command).split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Some(format!("needs `{}`: {}", text::shorten(&command, 100), cause.lines().next().unwrap_or_default())))
}
