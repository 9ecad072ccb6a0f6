//! The other ways in which docs may write a word: synonyms and hints from the tables beside this file,
//! and compounds that these docs have. Nothing here is particular to one project.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::index::Index;
use super::words::{Phrase, rows, stem, terms};

/// Phrases that stand for something, each with how surely, from 0 to 1.
pub(super) type Spellings = Vec<(Phrase, f32)>;

// How surely another term stands for the question's own.
const SYNONYM: f32 = 0.75;
const HINT: f32 = 0.7;
const RELATIVE: f32 = 0.6;

/// Starts of words that leave their subject as it is.
const PREFIXES: [&str; 8] = ["auto", "multi", "no", "non", "pre", "re", "sub", "un"];

/// Terms that start with the same five letters are seldom unrelated.
const MIN_SHARED: usize = 5;

/// Shorter terms turn up inside others by chance.
const MIN_PART: usize = 3;

static STAND_INS: LazyLock<HashMap<Phrase, Spellings>> = LazyLock::new(|| {
    let mut table: HashMap<Phrase, Spellings> = HashMap::new();
    let synonyms = rows(include_str!("synonyms.txt")).map(|row| ((row, row), SYNONYM));
    let hints = rows(include_str!("hints.txt")).filter_map(|row| Some((row.split_once(':')?, HINT)));
    for ((asked, written), sureness) in synonyms.chain(hints) {
        let written: Spellings = written.split(',').map(|phrase| (terms(phrase), sureness)).collect();
        asked.split(',').for_each(|phrase| table.entry(terms(phrase)).or_default().extend(written.iter().cloned()));
    }
    table
});

pub(super) fn stand_ins(phrase: &[String]) -> Option<Spellings> {
    STAND_INS.get(phrase).cloned()
}

/// Terms of the docs that are built on `word`, or that it is built on: `precisedelta` for `delta`, `pin` for `unpinned`.
pub(super) fn relatives(word: &str, index: &Index) -> Spellings {
    let (word, term) = (word.to_lowercase(), stem(word));
    if term.len() < MIN_PART || !term.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Vec::new();
    }
    let is_known = |term: String| index.has(&term) || STAND_INS.contains_key(&vec![term]);
    let is_word = |part: &str| part.len() >= MIN_PART && (index.has(part) || is_known(stem(part)));
    let is_relative = |other: &&str| {
        let is_form =
            term.len().min(other.len()) >= MIN_SHARED && (other.starts_with(&term) || term.starts_with(other));
        is_form
            || other.strip_suffix(&term).is_some_and(|start| PREFIXES.contains(&start) || is_word(start))
            || [&term, &word].iter().any(|start| other.strip_prefix(*start).is_some_and(is_word))
    };
    let mut found: Vec<Phrase> = index.vocabulary().filter(is_relative).map(|other| vec![other.to_owned()]).collect();
    found.sort();
    // To uninstall is not to install, but what is unpinned is explained with pins.
    if !index.has(&term) && (word.ends_with("ed") || !word.starts_with("un")) {
        let bases = PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).map(stem);
        found.extend(bases.filter(|base| base.len() >= MIN_PART).map(|base| vec![base]));
    }
    // "dotfiles" may be written "dot files".
    let halves = (2..word.len() - 1).filter_map(|middle| word.split_at_checked(middle));
    let halves = halves.map(|(start, end)| (vec![stem(start), stem(end)], 1.0));
    found.into_iter().map(|phrase| (phrase, RELATIVE)).chain(halves).collect()
}
