//! A test that is under way: its flow stays open from call to call, and its draft has the steps that
//! passed. Its run is never finished, so it saves no cassette.

use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;
use serde_json::Value;

use super::call::{Call, Stop};
use super::draft::Draft;
use super::transcript;
use crate::flow::{Flow, TestRun};
use crate::suite::{self, Job, Session};

pub(super) struct LiveTest {
    flow: Flow,
    draft: Draft,
}

fn steps_of(job: &Job) -> &Session {
    match &job.test.kind {
        suite::TestKind::Flow(session) => session,
        _ => unreachable!("a draft is a test with steps"),
    }
}

impl LiveTest {
    /// `coming` are not taken, but the programs that they name are built.
    pub(super) fn start(draft: Draft, coming: &[Value]) -> Result<Self> {
        let whole = draft.followed_by(coming);
        let job = whole.build(whole.jobs()?)?.swap_remove(0);
        let run = TestRun::new(job.test.id.clone(), Arc::clone(&job.settings), job.test.model.clone())?;
        let _current = run.enter();
        Ok(Self { flow: suite::open_flow(job.builder(), steps_of(&job))?, draft })
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(super) fn masker(&self) -> Masker {
        self.flow.test_run().masker.clone()
    }

    /// Takes none of the steps unless all of them can be read, and stops at the first that fails.
    pub(super) fn take(&mut self, steps: Vec<Value>, call: &Call) -> Result<String> {
        if steps.iter().any(Value::is_array) {
            return Err(Error::fatal("Each step is an object, such as {\"see\": \"Done\"}, and not a list."));
        }
        let job = self.draft.followed_by(&steps).jobs()?.swap_remove(0);
        let (run, asked) = (Arc::clone(self.flow.test_run()), steps.len());
        let (_current, earlier, mut told) = (run.enter(), self.draft.steps.len(), Vec::new());
        // A command tells what it wrote, and the terminal is then not what was asked about.
        let mut is_of_a_command = false;
        for (index, written) in (earlier..).zip(steps).take_while(|_| !call.is_stopped()) {
            let step = &steps_of(&job).steps[index];
            call.interrupt_on(Stop::ClientGone, self.flow.interrupts());
            let before = run.unmasked_steps().len();
            if let Err(error) = suite::take_step(&mut self.flow, step, index + 1, &job.test.place(step.line)) {
                let left = earlier + asked - index - 1;
                let rest = if left > 0 { format!(", and the {left} after it were not taken") } else { String::new() };
                told.extend([error.to_string(), format!("That step is not part of the test{rest}.")]);
                told.extend(self.flow.observe(false).ok().map(|seen| transcript::prompt(&seen)));
                return Err(error.reword(|_| told.join("\n")));
            }
            let taken: Vec<_> = run.unmasked_steps()[before..].iter().map(|step| step.masked(&run.masker)).collect();
            told.push(transcript::passed(index + 1, &run.masker.mask(&step.written), &taken));
            is_of_a_command = taken.iter().all(|step| step.program.is_none());
            self.draft.steps.push(written);
        }
        told.extend(self.screen(false).ok().filter(|_| !is_of_a_command));
        told.extend(told.is_empty().then(|| "The test has begun. It has no program in a terminal yet.".to_owned()));
        Ok(told.into_iter().chain(run.take_notices()).collect::<Vec<_>>().join("\n"))
    }

    pub(super) fn screen(&self, has_scrolled: bool) -> Result<String> {
        self.flow.observe(has_scrolled).map(|seen| transcript::screen(&seen))
    }
}

impl Drop for LiveTest {
    /// No verdict is wanted, so its programs are not waited for.
    fn drop(&mut self) {
        self.flow.interrupts().iter().for_each(|interrupt| interrupt.trigger());
    }
}
