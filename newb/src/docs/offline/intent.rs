//! Questions that nearly all docs answer, such as "what is it for?", whose words are seldom those of the answer.
//! `intents.txt` says how each is asked, and under which headings it is answered.

use std::sync::LazyLock;

use super::index::{ANY, Index, MAX_SKIPPED};
use super::words::{Phrase, rows, terms};

#[derive(Default)]
pub(super) struct Intent {
    asked_as: Vec<Phrase>,
    /// Best first.
    headings: Vec<Phrase>,
    /// Words that mark the answer where it has no heading.
    cues: Vec<Phrase>,
    /// How well the introduction answers it, where the best heading is 1.
    introduction: f32,
}

static INTENTS: LazyLock<Vec<Intent>> = LazyLock::new(|| {
    let mut intents: Vec<Intent> = Vec::new();
    for (key, value) in rows(include_str!("intents.txt")).filter_map(|row| row.split_once(':')) {
        let phrases =
            value.split(',').map(|phrase| phrase.split('*').map(terms).collect::<Vec<_>>().join(&ANY.to_owned()));
        match (key, intents.last_mut()) {
            ("asked", Some(intent)) => intent.asked_as.extend(phrases),
            ("headings", Some(intent)) => intent.headings.extend(phrases),
            ("cues", Some(intent)) => intent.cues.extend(phrases),
            ("introduction", Some(intent)) => intent.introduction = value.trim().parse().unwrap_or(0.0),
            _ => intents.push(Intent::default()),
        }
    }
    intents
});

// How well these fit, beside the start of a section with the best heading.
const INHERITED: f32 = 0.7;
const LATER: f32 = 0.7;
const BY_CUE: f32 = 0.45;

/// The first intent that the question has, and the places of the terms that say so.
pub(super) fn recognise(question: &[String]) -> Option<(&'static Intent, Vec<usize>)> {
    INTENTS.iter().find_map(|intent| {
        let found = intent.asked_as.iter().filter_map(|phrase| find(phrase, question));
        let places: Vec<usize> = found.flatten().collect();
        (!places.is_empty()).then_some((intent, places))
    })
}

fn find(phrase: &[String], text: &[String]) -> Option<Vec<usize>> {
    (0..text.len()).find_map(|start| find_at(phrase, text, start))
}

fn find_at(phrase: &[String], text: &[String], at: usize) -> Option<Vec<usize>> {
    match phrase.split_first() {
        None => Some(Vec::new()),
        Some((term, rest)) if term == ANY => (0..=MAX_SKIPPED).find_map(|skipped| find_at(rest, text, at + skipped)),
        Some((term, rest)) if text.get(at) == Some(term) => Some([vec![at], find_at(rest, text, at + 1)?].concat()),
        Some(_) => None,
    }
}

impl Intent {
    /// How well each entry of the index answers this intent, from 0 to 1.
    pub(super) fn fits(&self, index: &Index) -> Vec<f32> {
        let mut fits = vec![0.0_f32; index.entries.len()];
        let mut by_headings: Vec<f32> = Vec::new();
        for part in &index.parts {
            let inherited =
                part.parent.filter(|&parent| !index.parts[parent].is_title).map_or(0.0, |parent| by_headings[parent]);
            let fit = self.fit_of_heading(&part.heading).max(INHERITED * inherited);
            by_headings.push(fit);
            // A section answers at its start.
            fits[part.entries.clone()]
                .iter_mut()
                .enumerate()
                .for_each(|(rank, entry)| *entry = fit * if rank < 2 { 1.0 } else { LATER });
        }
        for entry in self.cues.iter().flat_map(|cue| index.find(cue)).map(|place| index.entry_at(place)) {
            fits[entry] = fits[entry].max(BY_CUE);
        }
        index.introduction.into_iter().for_each(|entry| fits[entry] = fits[entry].max(self.introduction));
        let elsewhere = index.entries.iter().map(|entry| !index.parts[entry.part].on_front_page);
        fits.iter_mut().zip(elsewhere).filter(|(_, elsewhere)| *elsewhere).for_each(|(fit, _)| *fit *= 0.9);
        fits
    }

    fn fit_of_heading(&self, heading: &[String]) -> f32 {
        let fits = self.headings.iter().enumerate().filter_map(|(rank, phrase)| {
            let share = find(phrase, heading)?.len() as f32 / heading.len() as f32;
            // A phrase that is a small part of a heading is not what the section is about.
            (share > 0.25).then_some((1.0 - 0.3 * rank as f32 / self.headings.len() as f32) * (0.65 + 0.35 * share))
        });
        fits.fold(0.0, f32::max)
    }
}
