//! A question as the things that it asks about, each with the ways in which docs may write it.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::index::Index;
use super::intent::{self, Intent};
use super::words::{is_stop_word, rows, stem, stem_set, terms, words};

/// Words past this many are not searched for.
const MAX_WORDS: usize = 200;

const SYNONYM: f32 = 0.7;
const PLAIN_WORD: f32 = 0.35;
const SUBJECT: f32 = 0.1;

/// Each row has phrases that mean the same.
static SYNONYMS: LazyLock<Vec<Vec<Vec<String>>>> =
    LazyLock::new(|| rows(include_str!("synonyms.txt")).map(|row| row.split(',').map(terms).collect()).collect());

static PLAIN_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| stem_set(include_str!("plain_words.txt")));

/// One thing that the question is about.
pub(super) struct Topic {
    /// Terms that stand for it, each with how surely, from 0 to 1.
    pub spellings: Vec<(String, f32)>,
    /// 1 for a word that says what the question is about; less for one that any question might have.
    pub weight: f32,
}

pub(super) struct Query {
    pub topics: Vec<Topic>,
    pub intent: Option<&'static Intent>,
    /// Neighbouring terms, which count for more where they are neighbours in the docs too.
    pub pairs: Vec<[String; 2]>,
    /// Flags and identifiers, in lower case. A passage with none of them is about something else.
    pub names: Vec<String>,
}

impl Topic {
    pub(super) fn is_telling(&self) -> bool {
        self.weight > PLAIN_WORD
    }
}

impl Query {
    pub(super) fn new(question: &str, index: &Index) -> Self {
        let words: Vec<&str> = words(question).into_iter().take(MAX_WORDS).collect();
        let terms: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let (intent, intent_places) = intent::recognise(&terms).unzip();
        let mut topics: Vec<Topic> = Vec::new();
        let mut in_phrase_until = 0;
        for (place, term) in terms.iter().enumerate() {
            let rows = || {
                SYNONYMS.iter().flat_map(|row| {
                    row.iter()
                        .filter(|phrase| terms[place..].starts_with(phrase))
                        .map(move |phrase| (row, phrase.len()))
                })
            };
            let longest = rows().map(|(_, length)| length).max().unwrap_or(1);
            let synonyms = |length: usize| {
                rows()
                    .filter(move |found| found.1 == length)
                    .flat_map(|(row, _)| row)
                    .filter(|phrase| phrase.len() == 1)
                    .map(|phrase| (phrase[0].clone(), SYNONYM))
            };
            if longest > 1 && place >= in_phrase_until {
                in_phrase_until = place + longest;
                let joined = (stem(&words[place..in_phrase_until].concat()), 1.0);
                topics
                    .push(Topic { spellings: std::iter::once(joined).chain(synonyms(longest)).collect(), weight: 1.0 });
            }
            if is_stop_word(words[place]) || topics.iter().any(|topic| topic.spellings[0].0 == *term) {
                continue;
            }
            let is_plain = PLAIN_WORDS.contains(term)
                || place < in_phrase_until
                || intent_places.iter().flatten().any(|at| *at == place);
            let weight = if index.subject.contains(term) {
                SUBJECT
            } else if is_plain {
                PLAIN_WORD
            } else {
                1.0
            };
            let mut spellings = vec![(term.clone(), 1.0)];
            spellings.extend(synonyms(1).filter(|_| place >= in_phrase_until));
            // "time out" may be written "timeout".
            let neighbours = [place.checked_sub(1), Some(place)]
                .into_iter()
                .flatten()
                .filter_map(|start| words.get(start..start + 2));
            spellings.extend(
                neighbours
                    .filter(|pair| pair[0].len() > 1 && pair[1].len() > 1)
                    .map(|pair| (stem(&pair.concat()), 1.0)),
            );
            topics.push(Topic { spellings, weight });
        }
        let pairs =
            (1..terms.len()).filter(|&second| !(is_stop_word(words[second - 1]) || is_stop_word(words[second])));
        let pairs = pairs.map(|second| [terms[second - 1].clone(), terms[second].clone()]).collect();
        Self { topics, intent, pairs, names: names(question) }
    }
}

fn names(question: &str) -> Vec<String> {
    let words = question.split(|c: char| !(c.is_alphanumeric() || c == '-' || c == '_'));
    let is_name = |word: &&str| word.len() > 3 && (word.starts_with("--") || word.trim_matches('_').contains('_'));
    words.filter(is_name).map(str::to_lowercase).collect()
}
