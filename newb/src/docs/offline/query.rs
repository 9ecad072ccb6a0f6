//! A question as the things that it asks about, each with the ways in which docs may write it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::index::Index;
use super::intent::{self, Intent};
use super::words::{is_stop_word, rows, stem, stem_set, terms, words};

/// Words past this many are not searched for.
const MAX_WORDS: usize = 200;
const MAX_PHRASE: usize = 4;

// How surely another term stands for the question's own.
const SYNONYM: f32 = 0.75;
const HINT: f32 = 0.65;
const RELATIVE: f32 = 0.6;

/// Terms that stand for something, each with how surely, from 0 to 1.
type Spellings = Vec<(String, f32)>;

/// For a phrase in a question, the terms that docs may have in its place.
static STAND_INS: LazyLock<HashMap<Vec<String>, Spellings>> = LazyLock::new(|| {
    let mut table: HashMap<Vec<String>, Spellings> = HashMap::new();
    let synonyms = rows(include_str!("synonyms.txt")).map(|row| ((row, row), SYNONYM));
    let hints = rows(include_str!("hints.txt")).filter_map(|row| Some((row.split_once(':')?, HINT)));
    for ((asked, written), sureness) in synonyms.chain(hints) {
        let written =
            written.split(',').filter(|phrase| !phrase.trim().contains(' ')).map(|word| (stem(word.trim()), sureness));
        let written: Spellings = written.collect();
        asked.split(',').for_each(|phrase| table.entry(terms(phrase)).or_default().extend(written.iter().cloned()));
    }
    table
});

static PLAIN_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| stem_set(include_str!("plain_words.txt")));
static EVERYDAY_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| stem_set(include_str!("everyday_words.txt")));

/// One thing that the question is about.
pub(super) struct Topic {
    /// The first is the question's own.
    pub spellings: Spellings,
    pub kind: Kind,
}

/// How much a word says of what a question is about, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// The name of what the docs describe.
    Subject,
    /// Any question might have it.
    Plain,
    /// Common in speech, so no more telling for being rare in these docs.
    Everyday,
    Telling,
}

pub(super) struct Query {
    pub topics: Vec<Topic>,
    pub intent: Option<&'static Intent>,
    /// Neighbouring terms, which count for more where they are neighbours in the docs too.
    pub pairs: Vec<[String; 2]>,
    /// Flags and identifiers, in lower case. A passage with none of them is about something else.
    pub names: Vec<String>,
}

impl Query {
    pub(super) fn new(question: &str, index: &Index) -> Self {
        let words: Vec<&str> = words(question).into_iter().take(MAX_WORDS).collect();
        let terms: Vec<String> = words.iter().map(|word| stem(word)).collect();
        // To the intents, the subject's name is "it".
        let impersonal =
            terms.iter().map(|term| if index.subject.contains(term) { "it".to_owned() } else { term.clone() });
        let impersonal: Vec<String> = impersonal.collect();
        let (intent, spoken_for) = intent::recognise(&impersonal).or_else(|| intent::recognise(&terms)).unzip();
        let mut spoken_for: Vec<usize> = spoken_for.unwrap_or_default();
        let (mut topics, mut phrase_end) = (Vec::<Topic>::new(), 0);
        for (place, term) in terms.iter().enumerate() {
            let mut ends = (place + 2..=terms.len().min(place + MAX_PHRASE)).rev().filter(|_| place >= phrase_end);
            if let Some((end, stand_ins)) = ends.find_map(|end| Some((end, STAND_INS.get(&terms[place..end])?))) {
                let joined = (stem(&words[place..end].concat()), 1.0);
                let is_spelt_out = words[place..end].iter().all(|word| !is_stop_word(word));
                topics.push(Topic::new([joined].into_iter().chain(stand_ins.iter().cloned()), Kind::Everyday));
                spoken_for.extend((place..end).filter(|&at| !is_spelt_out || index.postings(&terms[at]).is_empty()));
                phrase_end = end;
            }
            if is_stop_word(words[place]) || topics.iter().any(|topic| topic.spellings[0].0 == *term) {
                continue;
            }
            let mut spellings = vec![(term.clone(), 1.0)];
            // "time out" may be written "timeout".
            let neighbours = [place.checked_sub(1), Some(place)].into_iter().flatten();
            let neighbours = neighbours.filter_map(|start| words.get(start..start + 2));
            spellings.extend(
                neighbours
                    .filter(|pair| pair.iter().all(|word| word.len() > 1))
                    .map(|pair| (stem(&pair.concat()), 1.0)),
            );
            spellings.extend(
                STAND_INS.get(&terms[place..=place]).filter(|_| place >= phrase_end).into_iter().flatten().cloned(),
            );
            let affirmed =
                ["un", "non"].iter().filter_map(|prefix| term.strip_prefix(prefix)).filter(|rest| rest.len() > 2);
            spellings
                .extend(affirmed.filter(|_| index.postings(term).is_empty()).map(|rest| (rest.to_owned(), RELATIVE)));
            spellings.extend(index.relatives(term).map(|relative| (relative.to_owned(), RELATIVE)));
            let kind = match term {
                _ if index.subject.contains(term) => Kind::Subject,
                _ if PLAIN_WORDS.contains(term) || spoken_for.contains(&place) => Kind::Plain,
                _ if is_part(words[place], &words[..place]) => Kind::Plain,
                _ if EVERYDAY_WORDS.contains(term) => Kind::Everyday,
                _ => Kind::Telling,
            };
            topics.push(Topic::new(spellings, kind));
        }
        let pairs =
            (1..terms.len()).filter(|&second| !(is_stop_word(words[second - 1]) || is_stop_word(words[second])));
        let pairs = pairs.map(|second| [terms[second - 1].clone(), terms[second].clone()]).collect();
        Self { topics, intent, pairs, names: names(question) }
    }
}

impl Topic {
    fn new(spellings: impl IntoIterator<Item = (String, f32)>, kind: Kind) -> Self {
        let mut known = HashSet::new();
        Self { spellings: spellings.into_iter().filter(|(term, _)| known.insert(term.clone())).collect(), kind }
    }
}

/// Whether `word` was cut out of one before it, as `Web` is from `WebSocket`.
fn is_part(word: &str, before: &[&str]) -> bool {
    word.is_ascii() && before.iter().any(|whole| whole.as_bytes().as_ptr_range().contains(&word.as_ptr()))
}

fn names(question: &str) -> Vec<String> {
    let words = question.split(|c: char| !(c.is_alphanumeric() || c == '-' || c == '_'));
    let is_name = |word: &&str| word.len() > 3 && (word.starts_with("--") || word.trim_matches('_').contains('_'));
    words.filter(is_name).map(str::to_lowercase).collect()
}
