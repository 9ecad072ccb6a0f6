//! A newcomer's attempt at a goal, or a page that it follows: one step of a flow, with a report.

mod api;
mod follow;
mod mounted_docs;
mod workplace;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use mounted_docs::docs_in_runtime;
use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::plan::scalar;
use serde_json::json;

use super::{Builder, Flow, Place, Unreached};
use crate::agent::Named;
use crate::agent::attempt::Newcomer;
use crate::docs::{Docs, Source};
pub(crate) use crate::follow::{AttemptReport, Task};
use crate::follow::{AttemptShell, Pages};
use crate::runtime::{self, Runtime, Shell};

pub(crate) mod public {
    pub use super::api::Attempt;
    pub use super::follow::Follow;
    pub use crate::follow::{
        AttemptReport, BlockKind, BlockReport, Cause, DocsLine, Fate, Friction, FrictionKind, RanCommand,
    };
}

/// For one command, unless the test says otherwise.
const COMMAND_LIMIT: Duration = Duration::from_secs(120);

/// The report is filled as far as the attempt got, and masked.
#[track_caller]
pub(crate) fn carry_out(builder: Builder, task: &Task) -> (AttemptReport, Result<()>) {
    let mut report = AttemptReport { goal: task.goal.clone(), pages: task.pages.clone(), ..AttemptReport::default() };
    let builder = task.env.iter().fold(builder, |builder, (name, value)| builder.env(name, value));
    let result = builder.open().and_then(|flow| flow.attempt_step(task, &mut report));
    (report, result)
}

impl Flow {
    fn attempt_step(mut self, task: &Task, report: &mut AttemptReport) -> Result<()> {
        let is_attempt = task.pages.is_empty();
        let (verb, text) = if is_attempt { ("attempt", task.goal.clone()) } else { ("follow", task.pages.join(", ")) };
        let mut step = self.journal.opening(verb, &text);
        let result = if task.skip.iter().chain(&task.verify).any(|text| text.trim().is_empty()) {
            Err(Error::undecided("`skip` and `verify` need some text: an empty one would let anything pass."))
        } else if is_attempt {
            self.make_attempt(task, &step.place, report)
        } else {
            self.follow_pages(task, &step.place, report)
        };
        report.mask(&self.test_run().masker);
        step.by = (!report.model.is_empty())
            .then(|| format!("{}{}", report.model, if report.replayed { ", replayed" } else { "" }));
        step.detail = serde_json::to_value(&*report).ok();
        step.detail.iter_mut().for_each(|detail| detail["scripts"] = json!(report.scripts));
        let unreached = |script: &String| Unreached {
            place: step.place.clone(),
            text: format!("- verify: {}", scalar(&json!(script))),
        };
        self.test_run().leave_unreached(task.verify.iter().skip(report.scripts.verify.len()).map(unreached));
        report.account().into_iter().for_each(|account| self.test_run().notice(account));
        let friction =
            text::indent(&report.friction.iter().map(|friction| format!("{friction}\n")).collect::<String>());
        if is_attempt && result.is_ok() && !friction.is_empty() {
            self.test_run().notice(format!("friction on the way to {:?}:\n{friction}", report.goal));
        }
        // The command that ended the attempt is in the error already.
        let is_news = is_attempt
            && report.friction.len() > usize::from(report.commands.last().is_some_and(|ran| ran.status != Some(0)));
        let result = result.map_err(|error| {
            if is_news { error.reword(|fault| format!("{}\nfriction:\n{friction}", fault.trim_end())) } else { error }
        });
        self.journal.end(step, result, None)?;
        self.try_finish()
    }

    fn make_attempt(&self, task: &Task, place: &Place, report: &mut AttemptReport) -> Result<()> {
        let (run, options) = (self.test_run(), &self.options);
        if task.goal.trim().is_empty() || task.verify.is_empty() {
            return Err(Error::undecided("An attempt needs a goal, and a `verify` command that checks it."));
        }
        let (runtime, docs) = (self.runtime(report)?, self.staged_docs()?);
        let slot = run.cassette.slot("attempt", &task.goal);
        let named = Named::of(&run.settings, options.model.as_deref().or(run.own_model.as_deref()));
        let newcomer =
            Newcomer::pick(&slot, &docs, named, || run.model(options.model.as_deref()), |text| run.notice(text))?;
        newcomer.introduce(report);
        self.in_shell(&*runtime, &docs, task, place, report, |visit| newcomer.attempt(task, &slot, visit))
    }

    fn follow_pages(&self, task: &Task, place: &Place, report: &mut AttemptReport) -> Result<()> {
        let base = &self.options.base;
        let pages = Pages::read(&task.pages, base, self.test_run().settings.root.as_deref())?;
        // The pages are read from here, so other docs go in only if the test asks for them.
        let names_docs = self.options.docs.iter().any(|docs| docs.as_os_str() != ".");
        let docs = if names_docs { self.staged_docs()? } else { Arc::new(Docs::new(Default::default())) };
        let runtime = self.runtime(report)?;
        self.in_shell(&*runtime, &docs, task, place, report, |visit| crate::follow::follow(&pages, task, base, visit))
    }

    fn runtime(&self, report: &mut AttemptReport) -> Result<Box<dyn Runtime>> {
        let runtime = runtime::for_attempt(&self.test_run().settings, self.options.runtime.as_deref())?;
        report.runtime = runtime.name().to_owned();
        if !runtime.is_isolated() {
            self.test_run().notice(
                "The runtime `host` is not a security boundary: the newcomer can reach your files and the network.",
            );
        }
        Ok(runtime)
    }

    fn staged_docs(&self) -> Result<Arc<Docs>> {
        let options = &self.options;
        let source = Source::parse_all(&options.docs, &options.base)?;
        let docs = if options.place.is_some() { Docs::shared(&source) } else { Docs::fresh(&source) }?;
        docs.require_pages(&source).map(|()| docs)
    }

    fn in_shell(
        &self,
        runtime: &dyn Runtime,
        docs: &Docs,
        task: &Task,
        place: &Place,
        report: &mut AttemptReport,
        work: impl FnOnce(&mut AttemptShell<'_>) -> Result<()>,
    ) -> Result<()> {
        let run = self.test_run();
        let (folders, env) = (self.fill_folders(docs, place, task.network)?, self.newcomers_env()?);
        let timeout = self.options.timeout.unwrap_or(run.settings.timeout.max(COMMAND_LIMIT));
        let mut shell = Shell::open(runtime, folders, &env, timeout, &run.settings)?;
        let has_network = task.network || !runtime.is_isolated();
        let result = work(&mut AttemptShell { shell: &mut shell, docs, masker: &run.masker, report, has_network });
        run.keep_screens(self.journal.flow, shell.close());
        result
    }
}
