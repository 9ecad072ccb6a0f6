//! A newcomer's attempt at a goal, from Rust or YAML: one step of a flow, with a report.

mod api;
mod mounted_docs;
mod workplace;

use std::time::Duration;

pub(crate) use mounted_docs::docs_in_runtime;
use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use super::{Builder, Flow, Place};
use crate::agent::Named;
pub(crate) use crate::agent::attempt::{AttemptReport, Task};
use crate::agent::attempt::{AttemptShell, Newcomer, Shell};
use crate::docs::{Docs, Source};
use crate::runtime;

pub(crate) mod public {
    pub use super::api::Attempt;
    pub use crate::agent::attempt::{AttemptReport, DocsLine, Friction, FrictionKind, RanCommand};
}

/// For one command, unless the test says otherwise.
const COMMAND_LIMIT: Duration = Duration::from_secs(120);

/// The report is filled as far as the attempt got, and masked.
#[track_caller]
pub(crate) fn carry_out(builder: Builder, task: &Task) -> (AttemptReport, Result<()>) {
    let mut report = AttemptReport { goal: task.goal.clone(), ..AttemptReport::default() };
    let result = builder.open().and_then(|flow| flow.attempt_step(task, &mut report));
    (report, result)
}

impl Flow {
    fn attempt_step(mut self, task: &Task, report: &mut AttemptReport) -> Result<()> {
        let mut step = self.journal.opening("attempt", &task.goal);
        let result = self.make_attempt(task, &step.place, report);
        report.mask(&self.test_run().masker);
        step.by = (!report.model.is_empty())
            .then(|| format!("{}{}", report.model, if report.replayed { ", replayed" } else { "" }));
        step.detail = serde_json::to_value(&*report).ok();
        let friction =
            text::indent(&report.friction.iter().map(|friction| format!("{friction}\n")).collect::<String>());
        if result.is_ok() && !friction.is_empty() {
            self.test_run().notice(format!("friction on the way to {:?}:\n{friction}", report.goal));
        }
        // The command that ended the attempt is in the error already.
        let is_news =
            report.friction.len() > usize::from(report.commands.last().is_some_and(|ran| ran.status != Some(0)));
        let result = result.map_err(|error| {
            if is_news { error.reword(|fault| format!("{}\nfriction:\n{friction}", fault.trim_end())) } else { error }
        });
        self.journal.end(step, result, None)?;
        self.try_finish()
    }

    fn make_attempt(&self, task: &Task, place: &Place, report: &mut AttemptReport) -> Result<()> {
        let (run, options) = (self.test_run(), &self.options);
        if task.goal.trim().is_empty()
            || task.verify.is_empty()
            || task.verify.iter().any(|script| script.trim().is_empty())
        {
            return Err(Error::undecided("An attempt needs a goal, and a `verify` command that checks it."));
        }
        let runtime = runtime::for_attempt(&run.settings, options.runtime.as_deref())?;
        report.runtime = runtime.name().to_owned();
        if !runtime.is_isolated() {
            run.notice(
                "The runtime `host` is not a security boundary: the newcomer can reach your files and the network.",
            );
        }
        let source = Source::parse(options.docs.as_deref().unwrap_or(".".as_ref()), &options.base);
        let docs = if options.place.is_some() { Docs::shared(&source) } else { Docs::fresh(&source) }?;
        docs.require_pages(&source)?;

        let slot = run.cassette.slot("attempt", &task.goal);
        let named = Named::of(&run.settings, options.model.as_deref().or(run.own_model.as_deref()));
        let newcomer =
            Newcomer::pick(&slot, &docs, named, || run.model(options.model.as_deref()), |text| run.notice(text))?;
        newcomer.introduce(report);
        let (folders, env) = (self.fill_folders(&docs, place, task.network)?, self.newcomers_env()?);
        let timeout = options.timeout.unwrap_or(run.settings.timeout.max(COMMAND_LIMIT));
        let mut shell = Shell::open(&*runtime, folders, &env, timeout, &run.settings)?;
        let result = newcomer.attempt(
            task,
            &slot,
            &mut AttemptShell { shell: &mut shell, docs: &docs, masker: &run.masker, report },
        );
        run.keep_screens(self.journal.flow, shell.close());
        result
    }
}
