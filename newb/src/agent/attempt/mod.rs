//! The newcomer that tries the product: a recording, a model, or with neither the literal one.
//! Only `verify` decides that the goal was reached, and no newcomer ever sees it.

mod friction;
mod literal;
mod newcomer;
mod recording;
mod shell;
mod syntax;
mod tools;

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::text;
use crate::cassette::{Gap, Masker, Recorded, Slot};
use crate::docs::Docs;
use crate::model::{Choice, Model};
pub use friction::{AttemptReport, DocsLine, Friction, FrictionKind, RanCommand};
use recording::Recording;
pub(crate) use shell::Shell;

/// What a test asks of an attempt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Task {
    pub goal: String,
    pub setup: Vec<String>,
    /// All must succeed.
    pub verify: Vec<String>,
    pub network: bool,
}

/// Who will make the attempt.
pub(crate) struct Newcomer(Kind);

enum Kind {
    Recorded(Recorded<Recording>),
    Model(Arc<dyn Model>),
    Literal,
}

/// One attempt under way.
pub(crate) struct Visit<'a> {
    pub shell: &'a mut Shell,
    pub docs: &'a Docs,
    pub masker: &'a Masker,
    pub report: &'a mut AttemptReport,
}

impl Newcomer {
    /// The cassette comes first. `choose` is called only if that cannot serve.
    pub(crate) fn pick(
        slot: &Slot,
        docs: &Docs,
        choose: impl FnOnce() -> Result<Choice>,
        notice: impl FnOnce(String),
    ) -> Result<Self> {
        let mut change = None;
        if let Some(recorded) = slot.recorded::<Recording>()? {
            change = recorded.value.staleness(docs)?;
            if change.is_none() {
                return Ok(Self(Kind::Recorded(recorded)));
            }
        }
        let choice = choose();
        match (&change, &choice) {
            (Some(change), _) => slot.permit_recording(Gap::Stale(change)),
            (None, Ok(Choice::Offline { by_name: true })) => Ok(()),
            (None, _) => slot.permit_recording(Gap::Missing).map_err(|error| {
                let hint =
                    "To have the docs' commands run as written, which needs no recording, name the model `offline`.";
                error.reword(|fault| format!("{fault}\n{hint}"))
            }),
        }?;
        let (kind, sequel) = match choice? {
            Choice::Online(model) => (Kind::Model(model), "So the attempt is made again."),
            Choice::Offline { .. } => {
                (Kind::Literal, "With no model to ask, the literal newcomer tries, and the recording stays stale.")
            }
        };
        if let Some(change) = change {
            notice(format!("{change}\n{sequel}"));
        }
        Ok(Self(kind))
    }

    pub(crate) fn introduce(&self, report: &mut AttemptReport) {
        report.replayed = matches!(self.0, Kind::Recorded(_));
        report.model = match &self.0 {
            Kind::Recorded(recorded) => recorded.model.clone(),
            Kind::Model(model) => model.name().to_owned(),
            Kind::Literal => "offline".to_owned(),
        };
    }

    /// Runs `setup`, the attempt and `verify`. A model's attempt goes in `slot` only if it passed.
    pub(crate) fn attempt(self, task: &Task, slot: &Slot, visit: &mut Visit<'_>) -> Result<()> {
        if let Some(fault) = visit.first_failure(&task.setup)? {
            return Err(Error::undecided(format!("`setup` {fault}")));
        }
        if visit.first_failure(&task.verify)?.is_none() {
            return Err(Error::undecided(
                "`verify` already passes before the attempt, so it cannot tell whether the goal was reached.\n\
                 Make it check something that only the newcomer's work brings about.",
            ));
        }
        let (recording, epilogue) = match self.0 {
            Kind::Recorded(recorded) => {
                (None, recorded.value.replay(visit).map(|()| "The recorded commands ran as before.".to_owned())?)
            }
            Kind::Literal => (None, literal::follow(visit)?),
            Kind::Model(model) => {
                let (recording, words) = newcomer::attempt(&*model, visit, task.network)?;
                (
                    Some(recording),
                    format!("The newcomer said: {}", text::shorten(visit.masker.mask(words.trim()).as_str(), 600)),
                )
            }
        };
        if visit.report.commands.is_empty() {
            return Err(Error::failed(format!("The newcomer ran no command.\n{epilogue}")));
        }
        visit.shell.leave()?;
        if let Some(fault) = visit.first_failure(&task.verify)? {
            return Err(Error::failed(format!("The goal was not reached: `verify` {fault}\n{epilogue}")));
        }
        recording.map_or(Ok(()), |recording| slot.record(&visit.report.model, &recording))
    }
}

impl Visit<'_> {
    /// Runs the test's own scripts until one fails, and says how it did. Running out of time is no
    /// verdict either way.
    fn first_failure(&mut self, scripts: &[String]) -> Result<Option<String>> {
        for script in scripts {
            let scan = syntax::scan(script);
            let status = self.shell.run_apart(&stopping_at_failure(script, &scan))?;
            let shown = friction::show(script, &self.shell.output());
            match status {
                Some(0) if scan.starts_background => self.shell.let_background_start(),
                Some(0) => {}
                Some(status) => return Ok(Some(format!("failed with status {status}:\n{shown}"))),
                None => {
                    let seconds = self.shell.timeout.as_secs_f64();
                    return Err(Error::undecided(format!(
                        "This had not ended after {seconds} s:\n{shown}\nIf it is only slow, raise `timeout`."
                    )));
                }
            }
        }
        Ok(None)
    }
}

/// `set -e` alone goes on after `! a` and `a && b`. A script that reads `$?` judges for itself.
fn stopping_at_failure(script: &str, scan: &syntax::Scan) -> String {
    if script.contains("$?") || script.contains("set +e") || scan.is_unfinished {
        return script.to_owned();
    }
    let check = "newb_status=$?; [ $newb_status = 0 ] || exit $newb_status";
    let commands = scan.commands.iter().map(|span| format!("{}\n{check}\n", &script[span.clone()]));
    format!("set -e\n{}", commands.collect::<String>())
}
