//! `step`, the first time: carries a sentence out, and keeps what was done as its pin.

use std::time::Instant;

use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::base::text;
use newb_core::cassette::BUILT_IN;
use newb_core::plan::{self, Action, Check, Evidence, Masks, Prompt, PromptKind, pattern};
use newb_core::terminal::Key;

use super::{Pin, Reader, Refusal};
use crate::agent::planning::{self, Proposal};
use crate::english::{self, Fitted, Instruction, Misfit, Readings, Scene};
use crate::flow::{Flow, Step};

/// Screens that one sentence may answer with a model's help.
const MAX_ROUNDS: usize = 12;

impl Flow {
    pub(super) fn guess_step(&mut self, step: &mut Step, reader: Reader, pin: &mut Pin) -> Result<()> {
        step.by = Some(BUILT_IN.to_owned());
        let instruction = Instruction::new(&step.text, |word| self.test_run().masker.expand(word));
        let refusal = match (reader, instruction.read()) {
            (Reader::Model, _) => None,
            (_, Err(why)) if !why.is_empty() => return Err(Error::undecided(why)),
            (_, Err(_)) => Some(self.refuse(Misfit::Unclear(String::new()), &step.text)?),
            (_, Ok(readings)) => match self.take_readings(&readings, &step.text, pin)? {
                None => return Ok(()),
                refusal => refusal,
            },
        };
        let model = self.model_for(refusal.as_ref(), pin)?;
        step.by = Some(model.name().to_owned());
        let refusal = refusal.filter(|refusal| refusal.error.kind() == ErrorKind::Failed);
        let (mut objection, mut seen, mut done) =
            (refusal.as_ref().map(|refusal| refusal.error.to_string()), String::new(), pin.steps.clone());
        for _ in 0..MAX_ROUNDS {
            let proposal =
                self.consult(step, &*model, objection.take().as_deref(), |case| planning::propose(case, &done, &seen));
            let Proposal { steps, is_done } = proposal
                .inspect_err(|_| pin.fail_with(refusal.as_ref().and_then(|refusal| refusal.failing.clone())))?;
            let (masker, prompt) = (self.outward_masker(), Prompt::of(&mut *self.console()?));
            seen += &self.console()?.screen().masked(&masker);
            let actions: Vec<Action> = steps.iter().map(|step| step.expanded(&masker)).collect();
            self.carry_out(&actions, &prompt, &step.text, pin)?;
            done.extend(steps);
            if is_done {
                return Ok(());
            }
        }
        Err(Error::undecided(format!(
            "{} had not finished this step after {MAX_ROUNDS} screens. Split it up.",
            model.name()
        )))
    }

    fn carry_out(&mut self, actions: &[Action], prompt: &Prompt, sentence: &str, pin: &mut Pin) -> Result<()> {
        let (masker, is_kept) = (self.outward_masker(), english::mentions(sentence));
        for action in actions {
            let stored = Masks { masker: &masker, is_kept: &is_kept }.step(action, prompt);
            let action = stored.expanded(&masker);
            pin.steps.push(stored);
            self.act(&action).inspect_err(|_| pin.has_failure = true)?;
        }
        Ok(())
    }

    /// As `carry_out`, after the check that this is the question which is being answered.
    fn answer_question(&mut self, actions: &[Action], prompt: &Prompt, sentence: &str, pin: &mut Pin) -> Result<()> {
        let since_last = pin.steps.iter().rev().take_while(|step| !step.submits());
        let is_known = since_last.clone().any(|step| matches!(step, Action::Require(Check::Asked { whole: true, .. })));
        let question = Evidence::question(prompt)
            .checks
            .into_iter()
            .filter(|check| prompt.is_certain && !is_known && check.fault().is_none());
        self.carry_out(
            &question.map(Action::Require).chain(actions.iter().cloned()).collect::<Vec<_>>(),
            prompt,
            sentence,
            pin,
        )
    }

    /// Carries the sentence out, or else, having sent no key of it, says why not.
    fn take_readings(&mut self, readings: &Readings<'_>, sentence: &str, pin: &mut Pin) -> Result<Option<Refusal>> {
        let mut start = 0;
        while !readings.is_end(start) {
            let (fitted, prompt) = match self.next_clause(readings, start, sentence, pin)? {
                Ok(fitted) => fitted,
                Err(Misfit::Ambiguous(both)) => return Err(Error::undecided(both)),
                Err(misfit) if pin.steps.iter().all(|step| matches!(step, Action::Require(_))) => {
                    return self.refuse(misfit, sentence).map(Some);
                }
                Err(misfit) => return Err(self.abandon(misfit, sentence, pin)),
            };
            if let Some(claim) = &fitted.claim
                && let Some(Refusal { error, failing }) = self.read_claim(claim, pin)?
            {
                pin.fail_with(failing);
                return Err(error);
            }
            self.answer_question(&fitted.actions, &prompt, sentence, pin)?;
            for name in &fitted.repeats {
                self.console()?.rest()?;
                let prompt = Prompt::of(&mut *self.console()?);
                name.iter()
                    .try_for_each(|name| english::require_question(name, &prompt))
                    .map_err(|misfit| self.abandon(misfit, sentence, pin))?;
                self.answer_question(&fitted.actions, &prompt, sentence, pin)?;
            }
            self.programs.current.may_confirm |= fitted.leaves_open;
            start = fitted.next;
        }
        Ok(None)
    }

    fn next_clause(
        &mut self,
        readings: &Readings<'_>,
        start: usize,
        sentence: &str,
        pin: &mut Pin,
    ) -> Result<Result<(Fitted, Prompt), Misfit>> {
        let is_deaf = || self.console().is_ok_and(|mut console| !console.is_listening());
        if let Some(fitted) = readings.fit_blindly(start).or_else(|| readings.interrupts(start).filter(|_| is_deaf())) {
            let mut console = self.console()?;
            let answers = fitted.actions.first().is_some_and(Action::submits) && console.rest().is_ok();
            return Ok(Ok((fitted, if answers { Prompt::of(&mut console) } else { Prompt::default() })));
        }
        // "Select A and B" was meant to confirm its list if what follows is not about that list.
        if self.programs.current.may_confirm {
            match self.fit(readings, start, false)? {
                Err(Misfit::Unclear(why)) if self.has_model() => return Ok(Err(Misfit::Unclear(why))),
                Err(Misfit::Wrong(..) | Misfit::Unclear(_)) => {
                    let prompt = Prompt::of(&mut *self.console()?);
                    self.answer_question(&[Action::Press(Key::ENTER)], &prompt, sentence, pin)?;
                }
                fitted => return Ok(fitted),
            }
        }
        self.fit(readings, start, true)
    }

    /// Waits for a screen that the clause fits: a program may listen before it has drawn its question.
    fn fit(&mut self, readings: &Readings<'_>, start: usize, waits: bool) -> Result<Result<(Fitted, Prompt), Misfit>> {
        self.catch_up()?;
        let (mut console, started) = (self.console()?, Instant::now());
        loop {
            console.rest()?;
            let mut scene = Scene::of(&mut console, &self.programs.current.history);
            // A list that takes no keys cannot be chosen from.
            if !scene.is_asking || console.reads_lines() {
                scene.prompt = Prompt::of(&mut console);
            }
            let mut fitted = readings.fit(start, &scene);
            if matches!(fitted, Err(Misfit::NeedsWholeList)) {
                (scene.prompt, scene.is_whole_list) = (plan::whole_list(&mut console)?, true);
                fitted = readings.fit(start, &scene);
            }
            // A program that is slow to start may seem to listen with only its banner drawn.
            let is_drawn = if console.reads_lines() {
                console.screen().cursor().1 > 0
            } else {
                scene.prompt.is_certain || scene.prompt.kind != PromptKind::Text || scene.view.is_alternate()
            };
            let is_unclear =
                matches!(fitted, Err(Misfit::Unclear(_) | Misfit::Ambiguous(_))) && is_drawn && console.has_drawn();
            let patience = if is_unclear { console.grace().min(console.timeout()) } else { console.timeout() };
            // A program that is reading a line has asked all that it will.
            if fitted.is_ok()
                || !waits
                || (is_unclear && console.reads_lines())
                || started.elapsed() > patience
                || !console.await_change(started + patience)
            {
                return Ok(fitted.map(|fitted| (fitted, scene.prompt)));
            }
        }
    }

    /// For a clause that does not fit after an earlier one has been carried out.
    fn abandon(&self, misfit: Misfit, sentence: &str, pin: &mut Pin) -> Error {
        match self.refuse(misfit, sentence) {
            Ok(Refusal { error, failing }) => {
                pin.fail_with(failing);
                error.reword(|cause| {
                    format!("The rest of this step does not fit the screen that its start led to.\n{cause}")
                })
            }
            Err(error) => error,
        }
    }

    /// A sentence that is not understood is answered with an exact step for the question on the screen.
    fn refuse(&self, misfit: Misfit, sentence: &str) -> Result<Refusal> {
        let why = match misfit {
            Misfit::Wrong(why, failing) => {
                return Ok(Refusal { error: Error::failed(why), failing: failing.map(|step| *step) });
            }
            Misfit::Unclear(why) | Misfit::Ambiguous(why) => why,
            Misfit::NeedsWholeList => String::new(),
        };
        let mut console = self.console()?;
        console.settle();
        let prompt = Prompt::of(&mut console);
        let named =
            prompt.items.iter().find(|item| plan::text::might_show(sentence, &item.label)).or(prompt.items.first());
        let key = sentence.split([' ', ',']).find_map(|word| word.parse::<Key>().ok().filter(|_| word.contains('+')));
        let offer = match (key, named.map(|item| pattern::escape(&item.label)), prompt.kind) {
            (Some(key), ..) => Action::Press(key),
            _ if prompt.takes_yes_or_no() => Action::Confirm(true),
            (_, Some(label), PromptKind::Checklist) => Action::Tick(label),
            (_, Some(label), _) => Action::Choose(label),
            _ => Action::Answer(
                english::quotations(sentence).into_iter().next().unwrap_or_else(|| "the text".to_owned()),
            ),
        };
        let cause = format!("newb does not understand this step here. {why}");
        let error = Error::undecided(format!(
            "{}\nWrite it as an exact step, such as:\n{}",
            cause.trim_end(),
            text::indent(&offer.to_string())
        ));
        Ok(Refusal { error, failing: None })
    }

    pub(super) fn catch_up(&mut self) -> Result<()> {
        let mut history = std::mem::take(&mut self.programs.current.history);
        let caught_up = self.console().map(|console| history.catch_up(&console));
        self.programs.current.history = history;
        caught_up
    }
}
