//! A pin as a cassette holds it: exact steps, with no secret and none of this machine's folders.

mod format1;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::error::Result;
use crate::base::secret::Secret;
use crate::cassette::{Draft, Masker, Recorded, Slot, store};
use crate::plan::Action;
use crate::plan::text::{Matching, places};

/// `${WORDS_6_13}` stands for those bytes of the sentence: a password that is written out in it.
const WORDS: &str = "WORDS";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub steps: Vec<Action>,
    /// It selects from a checklist, which a sentence about the next question then confirms.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leaves_open: bool,
    /// Its last step is one that failed, in a test that went on to pass.
    #[serde(default, rename = "failed", skip_serializing_if = "std::ops::Not::not")]
    pub has_failure: bool,
}

impl Pin {
    /// A value of a cassette in this format.
    fn read(value: Value, format: u64) -> Result<Self, String> {
        let pin = if format == 1 {
            format1::migrate(value).map(|steps| Self { steps, ..Self::default() })
        } else {
            serde_json::from_value(value)
        };
        let pin = pin.map_err(|cause| {
            store::in_plain_words(&cause)
                .replace("data did not match any variant of untagged enum Action", "a step is not an exact step")
        })?;
        if pin.steps.is_empty() { Err("the pin has no steps".to_owned()) } else { Ok(pin) }
    }

    /// With the name of who made it.
    pub fn load(slot: &Slot) -> Result<Option<(String, Self)>> {
        let Some(Recorded { model, value }) = slot.recorded::<Value>()? else { return Ok(None) };
        let pin = Self::read(value, slot.format()).map_err(|cause| slot.damaged(&cause))?;
        slot.migrate(|| serde_json::to_value(&pin).unwrap_or_default());
        Ok(Some((model, pin)))
    }

    /// Puts a pin that the author has accepted in its cassette.
    pub fn save(draft: &Draft) -> Result<()> {
        draft.save(|kind, value, format| match kind {
            "step" | "expect" => Ok(serde_json::to_value(Self::read(value, format)?).unwrap_or_default()),
            _ => Ok(value),
        })
    }

    pub fn fail_with(&mut self, step: Option<Action>) {
        self.has_failure = step.is_some();
        self.steps.extend(step);
    }

    /// A password that this step is the first to type will not be known when it is replayed.
    pub fn masked(&self, sentence: &str, masker: &Masker) -> Value {
        let masker = masker.fork();
        for (place, _) in masker.find(sentence) {
            masker.add(&format!("{WORDS}_{}_{}", place.start, place.end), Secret::new(&sentence[place]));
        }
        let mut value = serde_json::to_value(self).unwrap_or_default();
        masker.mask_json(&mut value);
        // A value that the sentence names may be another on the next run.
        for name in sentence.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            let mut named = value.clone();
            masker.value(name).into_iter().for_each(|text| name_value(&mut named, &text, name));
            if Self::deserialize(&named).is_ok() {
                value = named;
            }
        }
        value
    }

    /// Its steps with their secrets and folders put back.
    pub fn expanded(&self, sentence: &str, masker: &Masker) -> Vec<Action> {
        let (masker, written) = (masker.fork(), serde_json::to_string(&self.steps).unwrap_or_default());
        for span in written.split(&format!("${{{WORDS}_")).skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            let words = span
                .split_once('_')
                .and_then(|(start, end)| sentence.get(start.parse::<usize>().ok()?..end.parse().ok()?));
            words.into_iter().for_each(|words| masker.add(&format!("{WORDS}_{span}"), Secret::new(words)));
        }
        self.steps.iter().map(|step| step.expanded(&masker)).collect()
    }
}

/// Puts `${name}` in place of `text`, wherever that is whole words.
fn name_value(pin: &mut Value, text: &str, name: &str) {
    match pin {
        Value::String(own) => {
            for place in places(own, text, Matching { whole_words: true, any_case: false }).into_iter().rev() {
                own.replace_range(place, &format!("${{{name}}}"));
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| name_value(item, text, name)),
        Value::Object(fields) => fields.values_mut().for_each(|field| name_value(field, text, name)),
        _ => {}
    }
}
