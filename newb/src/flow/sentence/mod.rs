//! An English sentence is resolved in one order: the cassette first, so that a newer built-in rule
//! cannot change a recorded test; then the built-in interpreter; then a model.

mod claim;
mod step;

use std::cell::LazyCell;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Flow, Step};
use crate::base::error::{Error, Result};
use crate::base::secret::Secret;
use crate::base::text;
use crate::cassette::{Gap, Masker, Slot};
use crate::english::Context;
use crate::model::{Choice, Model};
use crate::plan::{self, Scene, noise};
use crate::terminal::{Console, Screen};

const BUILT_IN: &str = "built-in";
/// `${WORDS_6_13}` stands for those bytes of the sentence: a password that is written out in it.
const WORDS: &str = "WORDS";

impl Flow {
    /// The model that may fill this gap. If there is none, `failure` is told with what to do.
    fn model_for(&self, slot: &Slot, gap: Gap<'_>, failure: &Error) -> Result<Arc<dyn Model>> {
        let add = |advice: &dyn std::fmt::Display| failure.clone().reword(|cause| format!("{cause}\n{advice}"));
        let choice = self.model();
        let has_no_use_for_one = matches!((&choice, gap), (Ok(Choice::Offline { by_name: true }), Gap::Missing));
        if !has_no_use_for_one {
            slot.permit_recording(gap).map_err(|refusal| add(&refusal))?;
        }
        match choice? {
            Choice::Online(model) => Ok(model),
            Choice::Offline { .. } => Err(add(
                &"A model can read other wordings: set ANTHROPIC_API_KEY or NEWB_MODEL, and run once to record.",
            )),
        }
    }

    /// The settled scene as a model may see it.
    fn outward_scene(&self) -> Result<Scene> {
        let mut console = self.console()?;
        console.settle();
        Ok(Scene::of(&mut console).showing(console.screen().masked(&self.outward_masker())))
    }

    /// Whether a sentence that the interpreter cannot read could go to a model.
    fn has_model(&self, slot: &Slot) -> bool {
        slot.may_record() && !matches!(self.model(), Ok(Choice::Offline { .. }))
    }

    fn model(&self) -> Result<Choice> {
        #[cfg(feature = "full")]
        return self.run().model(self.options.model.as_deref());
        #[cfg(not(feature = "full"))]
        self.run().model(None)
    }

    /// Gives `read` what the interpreter may lean on.
    fn with_context<T>(&self, console: &mut Console, read: impl FnOnce(&Context<'_>, &mut Console) -> T) -> T {
        let (has_mouse, reads_lines, now) = (console.has_mouse(), console.reads_lines(), console.screen());
        let asked = console.asked().to_vec();
        let has_shown = |text: &str| {
            let shows = |screen: &Screen| plan::text::shows(screen, text);
            shows(&now)
                || asked.iter().any(|asked| shows(&asked.screen))
                || self.run().with_steps(|steps| {
                    steps
                        .iter()
                        .filter(|step| step.flow == self.journal.flow)
                        .filter_map(|step| step.screen.as_ref())
                        .any(shows)
                })
        };
        let (command, typed) = (&self.command, self.typed.as_deref());
        let answered = LazyCell::new(|| plan::questions(&asked));
        let banner = first_line(asked.first().map_or(&now, |asked| &asked.screen));
        read(
            &Context {
                banner,
                command,
                typed,
                has_shown: &has_shown,
                answered: &answered,
                secret: self.secret.as_deref(),
                has_mouse,
                reads_lines,
            },
            console,
        )
    }

    /// Saves a model's work, and shows the author what will run from now on. `sentence` is the
    /// step's text as the model saw it.
    fn record(
        &self,
        slot: &Slot,
        recording: &impl Serialize,
        step: &Step,
        sentence: &str,
        old_plan: Option<&[String]>,
    ) -> Result<()> {
        let (masker, model) = (self.outward_masker(), step.by.as_deref().unwrap_or_default());
        // A password that this step was the first to type will not be known when it is replayed.
        for (place, _) in self.run().masker.find(&step.text) {
            if sentence.contains(&step.text[place.clone()]) {
                masker.add(&format!("{WORDS}_{}_{}", place.start, place.end), Secret::new(&step.text[place]));
            }
        }
        let mut value =
            serde_json::to_value(recording).map_err(|cause| Error::undecided(format!("Cannot record: {cause}.")))?;
        masker.mask_json(&mut value);
        slot.record(model, &value)?;
        let (verb, plan) = match (old_plan, step.plan.join("\n")) {
            (Some(old), plan) if old != step.plan => ("repaired", text::diff(&old.join("\n"), &plan)),
            (_, plan) => ("recorded", plan),
        };
        self.run().notice(format!("{verb} with {model} at {}: {}\n{}", step.place, step.text, text::indent(&plan)));
        Ok(())
    }

    /// A plan with its secrets and paths put back.
    fn expanded<T: Serialize + DeserializeOwned + Clone>(&self, plan: &T, sentence: &str) -> T {
        let mut value = serde_json::to_value(plan).unwrap_or_default();
        let masker = self.outward_masker();
        learn_words(&masker, &value.to_string(), sentence);
        masker.expand_json(&mut value);
        serde_json::from_value(value).unwrap_or_else(|_| plan.clone())
    }
}

fn first_line(screen: &Screen) -> &str {
    screen.lines().find(|line| line.contains(char::is_alphabetic)).unwrap_or_default()
}

fn learn_words(masker: &Masker, plan: &str, sentence: &str) {
    for span in plan.split(&format!("${{{WORDS}_")).skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
        let words =
            span.split_once('_').and_then(|(start, end)| sentence.get(start.parse::<usize>().ok()?..end.parse().ok()?));
        words.into_iter().for_each(|words| masker.add(&format!("{WORDS}_{span}"), Secret::new(words)));
    }
}

/// A screen as a cassette keeps it: the same from run to run.
fn portrait(scene: &Scene, sentence: &str) -> Vec<String> {
    crate::agent::planning::describe(scene, scene.prompt()).iter().map(|line| noise::mask(line, sentence)).collect()
}

fn drift(recorded: &[String], scene: &Scene, sentence: &str) -> String {
    match text::diff(&recorded.join("\n"), &portrait(scene, sentence).join("\n")) {
        diff if diff.is_empty() => "The screen is as it was recorded.".to_owned(),
        diff => format!("The screen, as recorded (-) and now (+):\n{}", text::indent(&diff)),
    }
}
