//! An answer as a cassette keeps it: the text, and fingerprints of what its reader saw.
//! Our prompts are no part of it, so rewording them stales nothing.

use std::collections::BTreeMap;

use newb_core::base::text;
use newb_core::cassette::Masker;
use serde::{Deserialize, Serialize};

use super::citation::Seen;
use super::material::Material;
use crate::docs::Docs;
use crate::docs::tools::{Look, differing, fingerprint};

/// Past this many pages, one fingerprint stands for them all.
const MAX_NAMED_PAGES: usize = 1000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordedAnswer {
    pub answer: String,
    pub saw: Saw,
    /// Every page, if the answer is that they do not say something. An edit to a page that was not read could say it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap_in: Option<BTreeMap<String, String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screen: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Saw {
    /// The docs were in the prompt. Each page has its fingerprint.
    Whole(BTreeMap<String, String>),
    /// The docs were read through tools.
    Calls(Vec<Look>),
    /// The reader had tools and used none, so there is no telling what its answer rests on.
    Nothing(BTreeMap<String, String>),
}

pub(super) fn fingerprints(docs: &Docs) -> BTreeMap<String, String> {
    let pages: BTreeMap<_, _> = docs.shown_pages().map(|(path, text)| (path.to_owned(), fingerprint(text))).collect();
    if pages.len() <= MAX_NAMED_PAGES {
        return pages;
    }
    let all: String = pages.iter().map(|(path, fingerprint)| format!("{path} {fingerprint}\n")).collect();
    BTreeMap::from([("at least one page".to_owned(), fingerprint(&all))])
}

pub(super) fn screen_lines(material: Material<'_>) -> Option<Vec<String>> {
    material.screen.map(|screen| screen.trim_end().lines().map(|line| line.trim_end().to_owned()).collect())
}

impl RecordedAnswer {
    /// What the reader saw, if it is all still so. Otherwise, what changed.
    pub(super) fn replay(&self, material: Material<'_>, masker: &Masker) -> Result<Seen, String> {
        let screen = screen_lines(material);
        // It may have been recorded with less masked.
        let masked_now = |then: &Vec<String>| {
            screen_lines(Material { screen: Some(&masker.mask(&then.join("\n"))), ..material }) == screen
        };
        if screen != self.screen && !self.screen.as_ref().is_some_and(masked_now) {
            let [then, now] = [&self.screen, &screen].map(|lines| lines.as_deref().unwrap_or_default().join("\n"));
            let difference = text::indent(&text::diff(&then, &now));
            return Err(format!("The screen that the reader saw has changed:\n{difference}"));
        }
        let changed = |then| Some(differing(then, &fingerprints(material.docs))).filter(|pages| !pages.is_empty());
        if let Some(pages) = self.gap_in.as_ref().and_then(changed) {
            return Err(format!("The answer is that the docs do not say, and they have changed in {pages}."));
        }
        match &self.saw {
            Saw::Whole(then) => changed(then).map_or(Ok(Seen::Everything), |pages| {
                Err(format!("The docs, which the reader saw whole, have changed in {pages}."))
            }),
            Saw::Nothing(then) => changed(then).map_or(Ok(Seen::default()), |pages| {
                Err(format!("The answer was given with no reading, and the docs have changed in {pages}."))
            }),
            Saw::Calls(looks) => {
                let (mut seen, mut changes) = (Seen::default(), Vec::new());
                for look in looks {
                    match look.repeat(material.docs) {
                        Ok(sight) => seen.add(&sight),
                        Err(change) if changes.contains(&change) => {}
                        Err(change) => changes.push(change),
                    }
                }
                if changes.is_empty() { Ok(seen) } else { Err(changes.join("\n")) }
            }
        }
    }
}
