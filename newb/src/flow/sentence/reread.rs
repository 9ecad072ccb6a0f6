//! A sentence under review. Where its pin fails or is missing, it is read as it would be the first time,
//! so a new pin is offered only for a sentence that is still true.

use newb_core::base::error::{ErrorKind, Result};
use newb_core::base::text;
use newb_core::cassette::{BUILT_IN, Slot};
use newb_core::pin::Pin;
use newb_core::plan::Action;

use super::Reader;
use crate::flow::review::{Change, ChangeTarget, Review};
use crate::flow::{Flow, Step};

impl Flow {
    pub(super) fn resolve_under(
        &mut self,
        review: &Review,
        slot: &Slot,
        step: &mut Step,
        reader: Reader,
    ) -> Result<()> {
        let old = self.pin_in(slot, reader)?;
        if let Some((by, pin)) = old.as_ref().filter(|_| !review.is_stale(slot)) {
            let Err((error, has_sent_keys)) = self.replay(by, pin, step) else { return Ok(()) };
            if pin.has_failure || error.kind() == ErrorKind::Fatal {
                return Err(error);
            }
            review.note_stale(slot);
            if has_sent_keys {
                return Err(error);
            }
        }
        if old.is_none()
            && let Some(result) = self.follow_phrasebook(step, reader)
        {
            return result;
        }
        let mut pin = Pin::default();
        let result = match self.look_up(step, reader) {
            // An older newb pinned what the phrasebook now has.
            Some(actions) => {
                (pin.steps, step.by) = (actions, None);
                pin.steps.iter().try_for_each(|action| self.act(action))
            }
            None => self.guess(step, reader, &mut pin),
        };
        result.map_err(|error| {
            let why = if error.kind() == ErrorKind::Failed { "no longer holds" } else { "cannot be read here" };
            error.reword(|cause| format!("No pin is offered, as this sentence {why}.\n{cause}"))
        })?;
        let masker = self.outward_masker();
        let value = pin.masked(&step.text, &masker);
        if old.as_ref().is_some_and(|(_, old)| serde_json::to_value(old).is_ok_and(|old| old == value)) {
            return Ok(());
        }
        let by = step.by.as_deref().unwrap_or(BUILT_IN);
        let lines = |pin: &Pin| pin.steps.iter().map(Action::to_string).collect::<Vec<_>>().join("\n");
        let change = Change {
            place: step.place.to_string(),
            subject: format!("pin ({by}) of `{}: {}`", step.verb, text::shorten(&masker.mask(&step.text), 500)),
            old: old.map(|(_, old)| lines(&old)).unwrap_or_default(),
            new: lines(&pin),
            target: ChangeTarget::Pin(slot.draft(by, value)),
        };
        review.offer(change, &self.test_run().masker);
        Ok(())
    }
}
