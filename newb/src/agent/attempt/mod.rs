//! The newcomer that tries the product: a recording, a model, or with neither the literal one.
//! Only `verify` decides that the goal was reached, and no newcomer ever sees it.

mod newcomer;
mod recording;
mod tools;

use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::{OFFLINE, Recorded, Slot};
use recording::RecordedAttempt;

use super::Named;
use crate::docs::Docs;
use crate::follow::{self, AttemptReport, AttemptShell, Task};
use crate::model::{Choice, Model};

/// Who will make the attempt.
pub(crate) struct Newcomer(NewcomerKind);

enum NewcomerKind {
    Recorded(Recorded<RecordedAttempt>),
    Model(Arc<dyn Model>),
    Literal,
}

impl Newcomer {
    /// The cassette comes first. `choose` is called only if that cannot serve.
    pub(crate) fn pick(
        slot: &Slot,
        docs: &Docs,
        named: Named,
        choose: impl FnOnce() -> Result<Choice>,
        notice: impl FnOnce(String),
    ) -> Result<Self> {
        let mut change = None;
        if let Some(recorded) = slot.recorded::<RecordedAttempt>()? {
            change = recorded.value.staleness(docs);
            if change.is_none() {
                return Ok(Self(NewcomerKind::Recorded(recorded)));
            }
        }
        let hint = "To have the docs' commands run as written, which needs no recording, name the model `offline`.";
        let (kind, sequel) = match super::offline::choose(slot, named, change.as_deref(), hint, choose)? {
            Choice::Online(model) => (NewcomerKind::Model(model), "So the attempt is made again."),
            Choice::Offline { .. } => (
                NewcomerKind::Literal,
                "With no model to ask, the literal newcomer tries, and the recording stays stale.",
            ),
        };
        if let Some(change) = change {
            notice(format!("{change}\n{sequel}"));
        }
        Ok(Self(kind))
    }

    pub(crate) fn introduce(&self, report: &mut AttemptReport) {
        report.replayed = matches!(self.0, NewcomerKind::Recorded(_));
        report.model = match &self.0 {
            NewcomerKind::Recorded(recorded) => recorded.model.clone(),
            NewcomerKind::Model(model) => model.name().to_owned(),
            NewcomerKind::Literal => OFFLINE.to_owned(),
        };
    }

    /// Runs `setup`, the attempt and `verify`. A model's attempt goes in `slot` only if it passed.
    pub(crate) fn attempt(self, task: &Task, slot: &Slot, visit: &mut AttemptShell<'_>) -> Result<()> {
        visit.set_up(&task.setup)?;
        if visit.first_failure(&task.verify)?.is_none() {
            return Err(Error::undecided(
                "`verify` already passes before the attempt, so it cannot tell whether the goal was reached.\n\
                 Make it check something that only the newcomer's work brings about.",
            ));
        }
        visit.report.scripts.verify_before = std::mem::take(&mut visit.report.scripts.verify);
        let (recording, epilogue) = match self.0 {
            NewcomerKind::Recorded(recorded) => {
                (None, recorded.value.replay(visit).map(|()| "The recorded commands ran as before.".to_owned())?)
            }
            NewcomerKind::Literal => (None, follow::pursue_goal(task, visit)?),
            NewcomerKind::Model(model) => {
                // This clears the screen of what `verify` printed.
                visit.shell.run_apart("")?;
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
