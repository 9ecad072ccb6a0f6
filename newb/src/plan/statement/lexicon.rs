//! What a word does in a statement, and what it has in common with its other forms.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::plan::words;

static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::read);

#[derive(Default)]
struct Lexicon {
    /// The words of each class, and whether they are meant only as they are spelt.
    classes: HashMap<&'static str, (bool, HashSet<String>)>,
    verbs_of_pasts: HashMap<&'static str, &'static str>,
    synonyms: HashMap<String, String>,
    opposites: HashMap<String, &'static str>,
    idioms: Vec<(&'static str, &'static str)>,
}

impl Lexicon {
    fn read() -> Self {
        let mut lexicon = Self::default();
        let idioms = words::entries(include_str!("lexicon.txt")).filter(|(name, _)| *name == "idiom");
        lexicon.idioms = idioms.filter_map(|(_, idiom)| idiom.split_once(" > ")).collect();
        let entries = || {
            let split = |(name, listed): (&'static str, &'static str)| (name, listed.split_whitespace().collect());
            words::entries(include_str!("lexicon.txt")).map::<(&str, Vec<&str>), _>(split)
        };
        for (name, listed) in entries() {
            match (name, &listed[..]) {
                ("past", [pasts @ .., verb]) => lexicon.verbs_of_pasts.extend(pasts.iter().map(|past| (*past, *verb))),
                ("same", [first, ..]) => lexicon.synonyms.extend(listed.iter().map(|word| (trim(word), trim(first)))),
                ("opposite", [word, of]) => lexicon.opposites.extend([(trim(word), *of)]),
                _ => {}
            }
        }
        for (name, listed) in entries() {
            let class = match name.strip_suffix('*') {
                Some(_) => (true, listed.into_iter().map(str::to_owned).collect()),
                None => (false, listed.into_iter().map(|word| lexicon.root(word)).collect()),
            };
            lexicon.classes.insert(name.trim_end_matches('*'), class);
        }
        lexicon
    }

    fn root(&self, word: &str) -> String {
        let trimmed = trim(self.verbs_of_pasts.get(word).unwrap_or(&word));
        self.synonyms.get(&trimmed).cloned().unwrap_or(trimmed)
    }
}

/// A word without its ending, so that "invite", "invited" and "invitation" are alike.
fn trim(word: &str) -> String {
    if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return word.to_owned();
    }
    if let Some(root) = word.strip_suffix("ies").or(word.strip_suffix("ied")).filter(|root| root.len() > 1) {
        return format!("{root}y");
    }
    let word = words::singular(word);
    let is_root = |root: &&str| root.len() > 1 && root.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    let endings = ["ation", "ating", "ated", "ate", "ion", "ing", "ed", "e"];
    let shortest = |ending: &str| match ending {
        "ed" | "e" | "ing" if word.starts_with("us") => 2,
        "ed" | "e" | "ing" => 3,
        _ => 4,
    };
    let trimmed = endings
        .iter()
        .filter(|_| !word.ends_with("eed"))
        .find_map(|ending| word.strip_suffix(ending).filter(is_root).filter(|root| root.len() >= shortest(ending)));
    let mut root = trimmed.unwrap_or(word).to_owned();
    if root.len() > 3 && root.as_bytes()[root.len() - 1] == root.as_bytes()[root.len() - 2] {
        root.pop();
    }
    root
}

pub(super) fn root(word: &str) -> String {
    LEXICON.root(word)
}

/// The root of the word that this is the opposite of.
pub(super) fn opposite(word: &str) -> Option<String> {
    let undone = word.strip_prefix("un").filter(|rest| rest.len() > 4 && rest.ends_with("ed"));
    LEXICON.opposites.get(&trim(word)).copied().or(undone).map(root)
}

pub(super) fn is(class: &str, word: &str) -> bool {
    match &LEXICON.classes[class] {
        (true, listed) => listed.contains(word),
        (false, listed) => listed.contains(&root(word)),
    }
}

pub(super) fn is_past(word: &str) -> bool {
    LEXICON.verbs_of_pasts.contains_key(word) || (word.ends_with("ed") && !is("not_past", word))
}

pub(super) fn is_going(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ing") && !is("not_going", word)
}

pub(super) fn without_idioms(text: &str) -> String {
    LEXICON.idioms.iter().fold(text.to_owned(), |mut text, (idiom, plain)| {
        let found = crate::plan::text::word_places(&text.to_ascii_lowercase(), idiom).next();
        found.into_iter().for_each(|at| text.replace_range(at..at + idiom.len(), plain));
        text
    })
}
