//! `expect`: from a claim to a check, which then has to hold.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{BUILT_IN, drift, first_line, portrait};
use crate::agent::planning::{self, Case, Compiled};
use crate::base::error::{Error, Result};
use crate::cassette::{Gap, Recorded, Slot};
use crate::english::{Claim, Context};
use crate::flow::{Flow, Step};
use crate::plan::{self, Action, Check, Patience, Scene};

const REWORD: &str = "Wordings that need no model: The screen shows 'Done'. 'Library' is highlighted. It asks for the name. It exits with status 0.";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Recording {
    /// The screen is only to show what has changed when the check fails.
    Compiled { screen: Vec<String>, check: Check },
    /// Holds for this screen and no other.
    Verdict { true_of_screen: Vec<String>, evidence: String },
}

impl Recording {
    fn line(&self) -> String {
        match self {
            Self::Compiled { check, .. } => format!("see that {check}"),
            Self::Verdict { evidence, .. } => {
                format!("see that the screen is the very one judged, on the evidence \"{evidence}\"")
            }
        }
    }
}

impl Flow {
    pub(in crate::flow) fn hold_to(&mut self, step: &mut Step) -> Result<()> {
        let slot = self.run().cassette.slot("expect", &step.text);
        if let Some(recorded) = slot.recorded()? {
            return self.replay_claim(&slot, recorded, step);
        }
        slot.drop_entry();
        step.by = Some(BUILT_IN.to_owned());
        let claim = Claim::new(&step.text, |word| self.run().masker.expand(word));
        let Some(failure) = self.watch_claim(&claim, self.has_model(&slot), step)? else { return Ok(()) };
        self.consult(&slot, Gap::Missing, &failure, step, None)
    }

    /// Waits for the claim to hold as the interpreter reads it. A failure that a model might see
    /// differently comes back as a value.
    fn watch_claim(&mut self, claim: &Claim, has_model: bool, step: &mut Step) -> Result<Option<Error>> {
        let (literal, mut console) = (claim.literally(), self.console()?);
        let ((check, result), is_understood) = self.with_context(&mut console, |context, console| {
            let check_for = |scene: &Scene| match claim.is_verbatim_on(&scene.screen)
                && scene.evaluate(&literal) == plan::Finding::Holds
            {
                true => literal.clone(),
                false => {
                    let has_shown = |text: &str| plan::text::shows(&scene.screen, text) || (context.has_shown)(text);
                    let banner = if context.answered.is_empty() { first_line(&scene.screen) } else { context.banner };
                    claim
                        .check(scene.prompt(), &Context { has_shown: &has_shown, banner, ..*context })
                        .map_or_else(|| literal.clone(), |check| scene.narrow(check))
                }
            };
            let watched = match plan::watch(
                console,
                if has_model { Patience::WhileWorking } else { Patience::Full },
                check_for,
            ) {
                (check, Err(_)) if has_model && Claim::is_firm(&check) => {
                    plan::watch(console, Patience::Full, check_for)
                }
                watched => watched,
            };
            let is_understood = watched.1.is_ok() || claim.is_understood(Scene::of(console).prompt(), context);
            (watched, is_understood)
        });
        drop(console);
        step.plan = vec![format!("see that {check}")];
        match result {
            Ok(()) => {
                self.exit_was_checked |= check.asks_for_status();
                Ok(None)
            }
            Err(error) if Claim::is_firm(&check) => Err(error),
            Err(error) if !is_understood && claim.is_description() => {
                step.plan.clear();
                Ok(Some(Error::undecided(format!("newb cannot tell this from the screen. {error}\n{REWORD}"))))
            }
            Err(error) => Ok(Some(error)),
        }
    }

    fn replay_claim(
        &mut self,
        slot: &Slot,
        Recorded { model, value }: Recorded<Recording>,
        step: &mut Step,
    ) -> Result<()> {
        (step.by, step.plan) = (Some(format!("{model}, replayed")), vec![value.line()]);
        let sentence = self.run().masker.mask(&step.text);
        match &value {
            Recording::Compiled { screen, check } => self.act(&Action::Require(self.expanded(check, &step.text))).or_else(|error| {
                let drift = drift(screen, &self.outward_scene()?, &sentence);
                let advice = "A recorded check that fails is a regression, so RECORD_MODE=new leaves it alone. To replace it, use RECORD_MODE=all.";
                Err(error.reword(|cause| format!("{cause}\n{drift}\n{advice}")))
            }),
            Recording::Verdict { true_of_screen, .. } => {
                let deadline = Instant::now() + self.console()?.timeout();
                loop {
                    let scene = self.outward_scene()?;
                    if portrait(&scene, &sentence) == *true_of_screen {
                        return Ok(());
                    }
                    if !self.console()?.await_change(deadline) {
                        let failure = Error::undecided(drift(true_of_screen, &scene, &sentence));
                        return self.consult(slot, Gap::Stale("A verdict holds only for the screen that it was given on."), &failure, step, Some(&[value.line()]));
                    }
                }
            }
        }
    }

    fn consult(
        &mut self,
        slot: &Slot,
        gap: Gap<'_>,
        failure: &Error,
        step: &mut Step,
        old_plan: Option<&[String]>,
    ) -> Result<()> {
        let model = self.model_for(slot, gap, failure)?;
        let (sentence, scene) = (self.run().masker.mask(&step.text), self.outward_scene()?);
        (step.by, step.plan) = (Some(model.name().to_owned()), Vec::new());
        let screen = portrait(&scene, &sentence);
        let recording = match planning::compile(&Case {
            model: &*model,
            sentence: &sentence,
            scene: &scene,
            prompt: scene.prompt(),
        })? {
            Compiled::Verdict(evidence) => Recording::Verdict { true_of_screen: screen, evidence },
            Compiled::Check(check) => {
                self.act(&Action::Require(self.expanded(&check, &step.text)))?;
                Recording::Compiled { screen, check }
            }
        };
        step.plan = vec![recording.line()];
        self.record(slot, &recording, step, &sentence, old_plan)
    }
}
