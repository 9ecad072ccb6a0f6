//! What newb knows of single words: the lists in `lexicon.txt`, and what a word's forms have in common.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::read);

#[derive(Default)]
struct Lexicon {
    lists: HashMap<&'static str, Vec<&'static str>>,
    members: HashSet<(&'static str, &'static str)>,
    /// Irregular past forms, each with its verb.
    verbs: HashMap<&'static str, &'static str>,
    synonyms: HashMap<String, String>,
    opposites: HashMap<&'static str, &'static str>,
}

/// Each `name = definition` of a data file. An indented line carries on the one before.
pub(super) fn entries(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut rest = file;
    std::iter::from_fn(move || {
        loop {
            let end = rest.match_indices('\n').map(|(at, _)| at).find(|at| !rest[at + 1..].starts_with(' '))?;
            let entry = &rest[..end];
            rest = &rest[end + 1..];
            if let Some(definition) = entry.split_once(" = ").filter(|_| !entry.starts_with('#')) {
                return Some(definition);
            }
        }
    })
}

impl Lexicon {
    fn read() -> Self {
        let mut lexicon = Self::default();
        for (name, definition) in entries(include_str!("lexicon.txt")) {
            for group in definition.split(" / ") {
                let words: Vec<&str> = group.split_whitespace().collect();
                match (name, &words[..]) {
                    ("past", [pasts @ .., verb]) => lexicon.verbs.extend(pasts.iter().map(|past| (*past, *verb))),
                    ("same", [first, ..]) => {
                        lexicon.synonyms.extend(words.iter().map(|word| (stem(word), stem(first))))
                    }
                    ("opposite", [word, of]) => lexicon.opposites.extend([(*word, *of)]),
                    _ => {
                        lexicon.members.extend(words.iter().map(|word| (name, *word)));
                        lexicon.lists.entry(name).or_default().extend(words);
                    }
                }
            }
        }
        lexicon
    }
}

fn stem(word: &str) -> String {
    let is_english = word.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_english { Stemmer::create(Algorithm::English).stem(word).into_owned() } else { word.to_owned() }
}

pub(super) fn list(name: &str) -> &'static [&'static str] {
    &LEXICON.lists[name]
}

/// Whether one of the named lists has this word, which is in lower case.
pub(crate) fn is(lists: &str, word: &str) -> bool {
    lists.split(' ').any(|name| {
        debug_assert!(LEXICON.lists.contains_key(name), "lexicon.txt has no list {name}");
        LEXICON.members.contains(&(name, word))
    })
}

/// As `is`, of a noun that may be in the plural.
pub(super) fn is_noun(lists: &str, word: &str) -> bool {
    is(lists, word) || word.strip_suffix('s').is_some_and(|singular| is(lists, singular))
}

/// What a word in lower case has in common with its other forms and its synonyms.
pub(super) fn root(word: &str) -> String {
    let stem = stem(LEXICON.verbs.get(word).unwrap_or(&word));
    LEXICON.synonyms.get(&stem).cloned().unwrap_or(stem)
}

/// The word that this one is the opposite of.
pub(super) fn opposite(word: &str) -> Option<&str> {
    let undone = word.strip_prefix("un").filter(|rest| rest.len() > 4 && rest.ends_with("ed"));
    LEXICON.opposites.get(word).copied().or(undone)
}

pub(super) fn is_past(word: &str) -> bool {
    LEXICON.verbs.contains_key(word) || (word.ends_with("ed") && !is("not_past", word))
}

pub(super) fn is_going(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ing") && !is("not_going", word)
}

/// A word's place in a list that counts, from 0.
pub(super) fn place_in(name: &str, word: &str) -> Option<usize> {
    list(name).iter().position(|listed| *listed == word)
}

/// A number, however it is written, with no sign of a currency or a percentage.
pub(super) fn number(word: &str) -> Option<String> {
    let word = word.trim_matches(['$', '€', '£', '¥', '%', '#']);
    let has_thousands = word.split('.').next()?.split(',').skip(1).all(|group| group.len() == 3);
    let figures = word.replace(',', "");
    let is_figures = figures.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    match figures.parse::<f64>() {
        Ok(_) if has_thousands && is_figures => Some(figures.trim_end_matches(".00").to_owned()),
        _ => place_in("number", word).map(|number| number.to_string()),
    }
}
