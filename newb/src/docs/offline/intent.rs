//! Questions that nearly all docs answer, such as "what is it for?", whose words are seldom those of the answer.
//! `intents.txt` says how each is asked, and under which headings it is answered.

use std::sync::LazyLock;

use super::index::Index;
use super::words::{rows, terms, visible};

type Phrase = Vec<String>;

#[derive(Default)]
pub(super) struct Intent {
    asked_as: Vec<Phrase>,
    /// Best first.
    headings: Vec<Phrase>,
    /// Words that mark the answer where it has no heading.
    cues: Vec<Phrase>,
    /// How well the introduction answers it, from 0 to 1.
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

/// In a phrase, up to `MAX_SKIPPED` words of any kind.
const ANY: &str = "*";
const MAX_SKIPPED: usize = 4;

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
    /// How well a passage answers this intent, from 0 to 1.
    pub(super) fn fit(&self, index: &Index, passage: usize) -> f32 {
        let entry = &index.entries[passage];
        let by_heading = self.headings.iter().enumerate().filter_map(|(rank, phrase)| {
            let share = find(phrase, &entry.heading)?.len() as f32 / entry.heading.len() as f32;
            // A phrase that is a small part of a heading is not what the section is about.
            (share > 0.25).then_some((1.0 - 0.3 * rank as f32 / self.headings.len() as f32) * (0.65 + 0.35 * share))
        });
        let by_heading = by_heading.fold(0.0, f32::max) * if entry.passage.opens { 1.0 } else { 0.6 };
        let as_introduction = if index.introduction == Some(passage) { self.introduction } else { 0.0 };
        let by_cue = if !entry.is_aside && self.has_cue(index, passage) { 0.45 } else { 0.0 };
        let fit = by_heading.max(as_introduction).max(by_cue);
        if entry.on_front_page { fit } else { fit * 0.9 }
    }

    fn has_cue(&self, index: &Index, passage: usize) -> bool {
        let has = |term: &String| {
            term == ANY || index.postings(term).binary_search_by_key(&passage, |posting| posting.passage).is_ok()
        };
        let mut possible = self.cues.iter().filter(|cue| cue.iter().all(has)).peekable();
        possible.peek().is_some() && {
            let passage = &index.entries[passage].passage;
            let text: Vec<String> = passage.core().lines().flat_map(|line| terms(&visible(line))).collect();
            possible.any(|cue| find(cue, &text).is_some())
        }
    }
}
