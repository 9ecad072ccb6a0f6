//! A sentence is resolved in one order: its pin, so that no newer newb can change what it means; then
//! the phrasebook; then a guess, by the built-in reader or a model, which is pinned.

mod claim;
mod off_screen;
mod reread;
mod step;

use std::sync::Arc;
use std::time::Instant;

use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::base::text;
use newb_core::cassette::{BUILT_IN, Slot};
use newb_core::pin::Pin;
use newb_core::plan::{self, Action, Prompt};

use super::review::FailedRustTest;
use super::{Flow, Step};
use crate::agent::planning::{Briefing, ModelInput, Reply};
use crate::english::phrasebook;
use crate::model::{Choice, Model};

const PHRASEBOOK: &str = "phrasebook";
/// How often a model may say "not yet" of one screen after another.
const MAX_WAITS: usize = 8;

/// Who is to read a sentence that has no pin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reader {
    #[default]
    Any,
    Model,
}

/// Why the built-in reader made nothing of a sentence.
struct Refusal {
    /// What is told if there is no model to ask.
    error: Error,
    /// An exact step that fails for the same reason.
    failing: Option<Action>,
}

impl Flow {
    pub(in crate::flow) fn resolve(&mut self, step: &mut Step, reader: Reader) -> Result<()> {
        let slot = self.test_run().cassette.slot(step.verb, &step.text);
        if let Some(review) = self.test_run().review() {
            return self.resolve_under(&review, &slot, step, reader);
        }
        if let Some((by, pin)) = self.pin_in(&slot, reader)? {
            return self.replay(&by, &pin, step).map_err(|(error, _)| self.advise_review(error, &pin, step));
        }
        slot.drop_entry();
        if let Some(result) = self.follow_phrasebook(step, reader) {
            return result;
        }
        drop(self.console()?);
        slot.permit_pinning().map_err(|error| self.miss_pin(error, step))?;
        let mut pin = Pin::default();
        let result = self.guess(step, reader, &mut pin);
        // A test may pass though this fails, as under `#[should_panic]`, so a check that failed is pinned too.
        if result.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Failed && pin.has_failure) {
            self.keep(&slot, &pin, step)?;
        }
        result
    }

    /// With the name of who made it.
    fn pin_in(&self, slot: &Slot, reader: Reader) -> Result<Option<(String, Pin)>> {
        // A plain test that returned an error looks like one that passed, so its failures are read again.
        let is_in_doubt = |pin: &Pin| self.owns_run && pin.has_failure && slot.permit_pinning().is_ok();
        Ok(Pin::load(slot)?.filter(|(by, pin)| by != BUILT_IN || reader == Reader::Any && !is_in_doubt(pin)))
    }

    fn look_up(&self, step: &Step, reader: Reader) -> Option<Vec<Action>> {
        // After "Select A and B", only a guess can tell whether that list is first to be confirmed.
        let is_plain = |actions: &Vec<Action>| {
            !self.programs.current.may_confirm
                || !matches!(actions[0], Action::Confirm(_) | Action::Choose(_) | Action::Tick(_) | Action::Untick(_))
        };
        let exact = phrasebook::look_up(&step.text, step.verb == "expect", |word| self.test_run().masker.expand(word));
        exact.filter(|actions| reader == Reader::Any && is_plain(actions))
    }

    /// Nothing, for a sentence that is not in it.
    fn follow_phrasebook(&mut self, step: &mut Step, reader: Reader) -> Option<Result<()>> {
        if let Some(actions) = self.look_up(step, reader) {
            (step.by, step.plan) = (Some(PHRASEBOOK.to_owned()), actions.iter().map(Action::to_string).collect());
            return Some(actions.iter().try_for_each(|action| self.act(action)));
        }
        let claim = phrasebook::look_up_off_screen(&step.text).filter(|_| step.verb == "expect")?;
        (step.by, step.plan) = (Some(PHRASEBOOK.to_owned()), vec![claim.to_string()]);
        Some(off_screen::check(self, &claim))
    }

    fn guess(&mut self, step: &mut Step, reader: Reader, pin: &mut Pin) -> Result<()> {
        let is_claim = step.verb == "expect";
        let result = if is_claim { self.guess_claim(step, reader, pin) } else { self.guess_step(step, reader, pin) };
        step.plan = pin.steps.iter().map(Action::to_string).collect();
        pin.leaves_open = self.programs.current.may_confirm && !is_claim;
        result
    }

    /// Fails the test even if its body swallows this error, or expects a panic.
    fn miss_pin(&self, error: Error, step: &Step) -> Error {
        if !self.owns_run {
            self.test_run()
                .fail_late(error.clone().reword(|cause| format!("At {}: {}\n{cause}", step.place, step.text)));
            return error;
        }
        let error = error.reword(|cause| format!("{cause}\nA plain #[test] keeps no pins if it panics. With #[should_panic], use #[newb_test] in its place."));
        super::plain_test::fail_the_run(&step.place.to_string(), &error);
        error
    }

    /// An error comes with whether the program may have had input by then.
    fn replay(&mut self, by: &str, pin: &Pin, step: &mut Step) -> Result<(), (Error, bool)> {
        (step.by, step.plan) = (Some(format!("{by}, pinned")), pin.steps.iter().map(Action::to_string).collect());
        let mut has_sent_keys = false;
        for action in pin.expanded(&step.text, &self.outward_masker()) {
            has_sent_keys |= !matches!(action, Action::Require(_));
            self.act(&action).map_err(|error| (error, has_sent_keys))?;
        }
        self.programs.current.may_confirm |= pin.leaves_open;
        Ok(())
    }

    /// For a pin that has failed. A Rust test also leaves the note by which `newb review` finds it.
    fn advise_review(&self, error: Error, pin: &Pin, step: &Step) -> Error {
        let run = self.test_run();
        let test = || if self.owns_run { super::plain_test::id(&step.place.file, "") } else { run.id.clone() };
        let remedy = match !pin.has_failure && (run.is_yaml() || FailedRustTest::leave(&test())) {
            true => "`newb review`, or the test with RECORD_MODE=all,",
            false => "the test with RECORD_MODE=all",
        };
        error.reword(|cause| {
            format!("{cause}\nIf the program is meant to have changed, run {remedy} to pin the sentence again.")
        })
    }

    /// Saves a guess, and shows the author what will run from now on.
    fn keep(&self, slot: &Slot, pin: &Pin, step: &Step) -> Result<()> {
        let by = step.by.as_deref().unwrap_or(BUILT_IN);
        slot.record(by, &pin.masked(&step.text, &self.outward_masker()))?;
        slot.announce(format!(
            "pinned ({by}{}) at {}: {}\n{}",
            if pin.has_failure { ", as a check that fails" } else { "" },
            step.place,
            step.text,
            text::indent(&step.plan.join("\n"))
        ));
        Ok(())
    }

    /// The model for a sentence that the built-in reader has refused, or that is not for that reader.
    fn model_for(&self, refusal: Option<&Refusal>, pin: &mut Pin) -> Result<Arc<dyn Model>> {
        #[cfg(feature = "full")]
        let own = self.options.model.as_deref();
        #[cfg(not(feature = "full"))]
        let own = None;
        let (choice, advice) = match self.test_run().review() {
            Some(review) if !review.request.asks_model => (None, "`newb review` uses one only with --ask-model."),
            _ => (Some(self.test_run().model(own)?), "set ANTHROPIC_API_KEY or NEWB_MODEL, and run once to record."),
        };
        match (choice, refusal) {
            (Some(Choice::Online(model)), _) => Ok(model),
            (_, None) => Err(Error::undecided(format!("This sentence is for a model, and there is none: {advice}"))),
            (_, Some(Refusal { error, failing })) if error.kind() == ErrorKind::Failed => {
                pin.fail_with(failing.clone());
                Err(error.clone())
            }
            (_, Some(Refusal { error, .. })) => {
                Err(error.clone().reword(|cause| format!("{cause}\nA model can read other wordings: {advice}")))
            }
        }
    }

    fn has_model(&self) -> bool {
        self.model_for(None, &mut Pin::default()).is_ok()
    }

    /// Asks a model about the program once it has stopped drawing, and again while it says "not yet".
    fn consult<T>(
        &self,
        step: &Step,
        model: &dyn Model,
        objection: Option<&str>,
        ask: impl Fn(&ModelInput<'_>) -> Result<Reply<T>>,
    ) -> Result<T> {
        let (masker, mut deadline) = (self.outward_masker(), Instant::now() + self.console()?.timeout());
        let own = |step: &Step| {
            (step.flow == self.journal.flow && step.number.is_some()).then(|| format!("{}: {}", step.verb, step.text))
        };
        let earlier: Vec<String> = self.test_run().with_steps(|steps| steps.iter().filter_map(own).collect());
        let (sentence, objection) = (masker.mask(&step.text), objection.map(|objection| masker.mask(objection)));
        for waits in 1.. {
            let mut console = self.console()?;
            console.settle();
            // A full screen may tick for ever, but a spinner ends.
            while !console.screen().is_alternate() && Instant::now() < deadline && !console.is_at_rest() {
                let quiet = deadline.min(Instant::now() + console.grace());
                if !console.await_change(quiet) {
                    break;
                }
            }
            let mut prompt = if console.may_be_listening() { Prompt::of(&mut console) } else { Prompt::default() };
            if prompt.is_list() && !console.screen().is_alternate() {
                prompt = plan::whole_list(&mut console)?;
            }
            let briefing =
                Briefing::new(&mut console, prompt, &self.programs.current.history.command, &earlier, &masker);
            drop(console);
            let asked_at = Instant::now();
            let why = match ask(&ModelInput {
                model,
                sentence: &sentence,
                briefing: &briefing,
                objection: objection.as_deref(),
            })? {
                Reply::Ready(value) => return Ok(value),
                Reply::NotYet(why) => why,
            };
            deadline += asked_at.elapsed();
            let mut console = self.console()?;
            let has_changed = console.screen().masked(&masker) != briefing.screen;
            if waits == MAX_WAITS || !(has_changed || console.await_change(deadline)) {
                return Err(Error::failed(why));
            }
        }
        unreachable!("the loop ends at MAX_WAITS")
    }
}
