//! `step`: from a sentence to actions, carried out.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{BUILT_IN, drift, portrait};
use crate::agent::planning::{self, Case};
use crate::base::error::{Error, Kind as ErrorKind, Result};
use crate::cassette::{Gap, Recorded, Slot};
use crate::english::{Fitted, Misfit, Order, Readings, Setting};
use crate::flow::{Flow, Step};
use crate::plan::{self, Action, Check, Prompt, Scene};
use crate::terminal::{Console, Key};

/// Screens that one sentence may answer with a model's help.
const MAX_ROUNDS: usize = 12;
const REWORD: &str = "Wordings that need no model: Enter 'Ann' as the name. Select 'Library'. Tick 'Lint'. Answer yes. Press Down twice.";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recording {
    rounds: Vec<Round>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Round {
    /// Only to show what has changed when the guard fails.
    screen: Vec<String>,
    guard: Option<Check>,
    actions: Vec<Action>,
}

impl Round {
    fn plan(&self) -> impl Iterator<Item = Action> {
        self.guard.clone().map(Action::Require).into_iter().chain(self.actions.clone())
    }
}

fn lines(rounds: &[Round]) -> Vec<String> {
    rounds.iter().flat_map(Round::plan).map(|action| action.to_string()).collect()
}

impl Flow {
    pub(in crate::flow) fn follow(&mut self, step: &mut Step) -> Result<()> {
        let slot = self.run().cassette.slot("step", &step.text);
        if let Some(recorded) = slot.recorded()? {
            return self.replay(&slot, recorded, step);
        }
        slot.drop_entry();
        step.by = Some(BUILT_IN.to_owned());
        let order = Order::new(&step.text, |word| self.run().masker.expand(word));
        // What a model could do whole is not begun on a loose reading.
        let has_model = self.has_model(&slot);
        let reason = match order.read().filter(|readings| !has_model || readings.has_firm_ending()) {
            Some(readings) => match self.interpret(&readings, has_model, step)? {
                None => return Ok(()),
                Some(reason) => reason,
            },
            None => String::new(),
        };
        let failure = Error::undecided(
            format!("newb does not understand this step here. {reason}").trim_end().to_owned() + "\n" + REWORD,
        );
        self.improvise(&slot, Gap::Missing, &failure, Vec::new(), step, None)
    }

    /// Carries the sentence out, or else, having done nothing, says why a model is needed.
    fn interpret(&mut self, readings: &Readings<'_>, has_model: bool, step: &mut Step) -> Result<Option<String>> {
        let (mut start, mut has_acted) = (0, false);
        while !readings.is_end(start) {
            let mut fitted = readings.fit_blindly(start).map(Ok);
            // "Select A and B" was meant to confirm its list if what follows is not about that list.
            if fitted.is_none() && self.may_confirm {
                match self.fit(readings, start, false)? {
                    Err(misfit) if !has_model || matches!(misfit, Misfit::Wrong(_)) => {
                        let confirm = Action::Press(Key::ENTER);
                        step.plan.push(confirm.to_string());
                        self.act(&confirm)?;
                        has_acted = true;
                    }
                    other => fitted = Some(other),
                }
            }
            let Fitted { actions, next, may_confirm } = match fitted
                .map_or_else(|| self.fit(readings, start, true), Ok)?
            {
                Ok(fitted) => fitted,
                Err(Misfit::Unclear(reason)) if !has_acted || (start == 0 && !has_model) => return Ok(Some(reason)),
                Err(Misfit::Unclear(reason)) => {
                    return Err(Error::undecided(format!(
                        "newb does not understand the rest of this step. {reason}\nPut it in a step of its own."
                    )));
                }
                Err(misfit) => return Err(Error::failed(misfit.reason())),
            };
            for action in &actions {
                step.plan.push(action.to_string());
                self.act(action)?;
            }
            self.may_confirm |= may_confirm;
            (start, has_acted) = (next, has_acted || !actions.is_empty());
        }
        Ok(None)
    }

    /// Waits for a screen that the clause fits: a program may listen before it has drawn its question.
    fn fit(&self, readings: &Readings<'_>, start: usize, waits: bool) -> Result<Result<Fitted, Misfit>> {
        let mut console = self.console()?;
        let started = Instant::now();
        loop {
            let attempt = |prompt: &Prompt, is_whole_list: bool, console: &mut Console| {
                let is_prefilled = !prompt.value.is_empty() && !console.is_mid_answer() && !console.reads_lines();
                self.with_context(console, |context, _| {
                    readings.fit(start, &Setting { prompt, is_whole_list, is_prefilled, context })
                })
            };
            if readings.only_watches(start) {
                // Text that is waited for may be gone again before the program settles.
                let is_text = |action: &Action| matches!(action, Action::Require(check) if !check.needs_rest());
                match attempt(&Prompt::default(), false, &mut console) {
                    Ok(fitted) if fitted.actions.iter().all(is_text) => return Ok(Ok(fitted)),
                    _ => console.settle(),
                }
            } else {
                console.rest()?;
            }
            let prompt = Prompt::of(&mut console);
            let mut fitted = attempt(&prompt, false, &mut console);
            if matches!(fitted, Err(Misfit::NeedsWholeList(_))) {
                fitted = attempt(&plan::survey(&mut console)?, true, &mut console);
            }
            // A program that is slow to start may seem to listen with only its banner drawn.
            let is_drawn = if console.reads_lines() {
                console.screen().cursor().1 > 0
            } else {
                prompt.is_certain || prompt.kind != plan::Kind::Text
            };
            let has_asked = is_drawn && console.has_drawn();
            let is_unclear = matches!(fitted, Err(Misfit::Unclear(_))) && has_asked;
            let patience = if is_unclear { console.grace().min(console.timeout()) } else { console.timeout() };
            // A program that is reading a line has asked all that it will.
            if fitted.is_ok()
                || !waits
                || (is_unclear && console.reads_lines())
                || !console.await_change(started + patience)
            {
                return Ok(fitted);
            }
        }
    }

    /// A failure comes with how many of the round's actions were done.
    fn play(&mut self, round: &Round, sentence: &str) -> Result<(), (Error, usize)> {
        let guards = usize::from(round.guard.is_some());
        let act = |(index, action): (usize, Action)| {
            self.act(&self.expanded(&action, sentence)).map_err(|error| (error, index.saturating_sub(guards)))
        };
        round.plan().enumerate().try_for_each(act)
    }

    fn replay(&mut self, slot: &Slot, Recorded { model, value }: Recorded<Recording>, step: &mut Step) -> Result<()> {
        let rounds = value.rounds;
        (step.by, step.plan) = (Some(format!("{model}, replayed")), lines(&rounds));
        if rounds.is_empty() || rounds.iter().any(|round| round.actions.is_empty()) {
            return Err(slot.damaged("a step's plan is empty"));
        }
        for (index, round) in rounds.iter().enumerate() {
            match self.play(round, &step.text) {
                Err((error, done)) if error.kind() == ErrorKind::Failed => {
                    let drift = drift(&round.screen, &self.outward_scene()?, &step.text);
                    let failure = error.reword(|cause| format!("The recorded plan does not fit. {cause}\n{drift}"));
                    if self.console()?.exit().is_some() {
                        return Err(failure);
                    }
                    let gap = Gap::Stale("If the program is meant to have changed, the step can be repaired.");
                    let begun = (done > 0).then(|| Round { actions: round.actions[..done].to_vec(), ..round.clone() });
                    let played = rounds[..index].iter().cloned().chain(begun).collect();
                    return self.improvise(slot, gap, &failure, played, step, Some(&lines(&rounds)));
                }
                played => played.map_err(|(error, _)| error)?,
            }
        }
        Ok(())
    }

    /// Lets a model carry the sentence out, a screen at a time, after the `rounds` already played.
    fn improvise(
        &mut self,
        slot: &Slot,
        gap: Gap<'_>,
        failure: &Error,
        mut rounds: Vec<Round>,
        step: &mut Step,
        old_plan: Option<&[String]>,
    ) -> Result<()> {
        let model = self.model_for(slot, gap, failure)?;
        let sentence = self.run().masker.mask(&step.text);
        (step.by, step.plan) = (Some(model.name().to_owned()), lines(&rounds));
        loop {
            // After its last answer a program may well have gone.
            let listening = self.console()?.rest();
            let scene = self.outward_scene()?;
            if rounds.is_empty() {
                listening?;
            }
            let prompt = self.whole_prompt(&scene)?;
            let earlier: Vec<Action> = rounds.iter().flat_map(|round| round.actions.clone()).collect();
            let seen = rounds.iter().map(|round| round.screen.join("\n")).collect::<String>();
            let proposal = planning::propose(
                &Case { model: &*model, sentence: &sentence, scene: &scene, prompt: &prompt },
                &earlier,
                &seen,
            )?;
            if !proposal.actions.is_empty() {
                let round =
                    Round { screen: portrait(&scene, &sentence), guard: proposal.guard, actions: proposal.actions };
                step.plan.extend(lines(std::slice::from_ref(&round)));
                self.play(&round, &step.text).map_err(|(error, _)| error)?;
                rounds.push(round);
            }
            if proposal.is_done {
                return self.record(slot, &Recording { rounds }, step, &sentence, old_plan);
            }
            if rounds.len() >= MAX_ROUNDS {
                return Err(Error::undecided(format!(
                    "{} had not finished this step after {MAX_ROUNDS} screens. Split it up.",
                    model.name()
                )));
            }
        }
    }

    /// The masked prompt, with the items that are out of view.
    fn whole_prompt(&self, scene: &Scene) -> Result<Prompt> {
        let mut prompt = scene.prompt().clone();
        if prompt.may_scroll() {
            let masker = self.outward_masker();
            prompt.items = plan::survey(&mut *self.console()?)?.items;
            prompt
                .items
                .iter_mut()
                .for_each(|item| (item.label, item.text) = (masker.mask(&item.label), masker.mask(&item.text)));
        }
        Ok(prompt)
    }
}
