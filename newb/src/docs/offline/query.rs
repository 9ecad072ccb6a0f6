//! A question as the things that it asks about, each with the ways in which docs may write it.

use std::collections::HashSet;
use std::sync::LazyLock;

use newb_core::base::text::composed;

use super::index::{Index, MAX_SKIPPED};
use super::intent::{self, Intent};
use super::vocabulary::{Spellings, relatives, stand_ins};
use super::words::{Phrase, is_stop_word, stem, stem_set, words};

/// Words and topics past this many are not searched for.
const MAX_WORDS: usize = 200;
const MAX_TOPICS: usize = 60;
const MAX_PHRASE: usize = 4;

/// What may stand apart from its verb, as in "turn the colours off".
const PARTICLES: [&str; 9] = ["from", "off", "on", "out", "up", "down", "back", "away", "into"];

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
    /// A telling word with a capital, such as the name of another tool.
    Name,
}

pub(super) struct Query {
    pub topics: Vec<Topic>,
    pub intent: Option<&'static Intent>,
    /// Flags and identifiers, in lower case. A passage with none of them is about something else.
    pub names: Vec<String>,
}

impl Query {
    pub(super) fn new(question: &str, index: &Index) -> Self {
        let question = &*composed(question);
        let words: Vec<&str> = words(question).into_iter().take(MAX_WORDS).collect();
        let terms: Vec<String> = words.iter().map(|word| stem(word)).collect();
        // To the intents, the subject's name is "it".
        let impersonal =
            terms.iter().map(|term| if index.subject.contains(term) { "it".to_owned() } else { term.clone() });
        let impersonal: Vec<String> = impersonal.collect();
        let (intent, spoken_for) = intent::recognise(&impersonal).or_else(|| intent::recognise(&terms)).unzip();
        let mut spoken_for: Vec<usize> = spoken_for.unwrap_or_default();
        let (mut topics, mut in_phrases) = (Vec::<Topic>::new(), Vec::new());
        for (place, term) in terms.iter().enumerate() {
            if let Some((places, stand_ins)) = phrase_at(&terms, place).filter(|_| !in_phrases.contains(&place)) {
                let own = places.iter().map(|&at| terms[at].clone()).collect();
                let joined = vec![stem(&places.iter().map(|&at| words[at]).collect::<String>())];
                let is_spelt_out = places.iter().all(|&at| !is_stop_word(words[at]));
                let kind = if places.iter().all(|at| spoken_for.contains(at)) { Kind::Plain } else { Kind::Everyday };
                topics.push(Topic::new([(own, 1.0), (joined, 1.0)].into_iter().chain(stand_ins), kind));
                spoken_for.extend(places.iter().filter(|&&at| !is_spelt_out || !index.has(&terms[at])));
                in_phrases.extend(places);
            }
            if is_stop_word(words[place]) || topics.iter().any(|topic| topic.spellings[0].0 == terms[place..=place]) {
                continue;
            }
            let mut spellings = vec![(vec![term.clone()], 1.0)];
            // "time out" may be written "timeout".
            let neighbours = [place.checked_sub(1), Some(place)].into_iter().flatten();
            let neighbours = neighbours.filter_map(|start| words.get(start..start + 2));
            let neighbours =
                neighbours.filter(|pair| pair.iter().all(|word| word.len() > 1 || word.parse::<u8>().is_ok()));
            spellings.extend(neighbours.map(|pair| (vec![stem(&pair.concat())], 1.0)));
            if !in_phrases.contains(&place) {
                spellings.extend(stand_ins(&terms[place..=place]).into_iter().flatten());
            }
            if !PLAIN_WORDS.contains(term) {
                spellings.extend(relatives(words[place], index));
            }
            let kind = match term {
                _ if index.subject.contains(term) => Kind::Subject,
                _ if PLAIN_WORDS.contains(term) || spoken_for.contains(&place) => Kind::Plain,
                _ if is_part(words[place], &words[..place]) => Kind::Plain,
                _ if EVERYDAY_WORDS.contains(term) || term.starts_with(|c: char| c.is_ascii_digit()) => Kind::Everyday,
                _ if intent.is_none() && is_a_name(words[place], question) => Kind::Name,
                _ => Kind::Telling,
            };
            topics.push(Topic::new(spellings, kind));
        }
        topics.truncate(MAX_TOPICS);
        Self { topics, intent, names: names(question) }
    }
}

impl Topic {
    fn new(spellings: impl IntoIterator<Item = (Phrase, f32)>, kind: Kind) -> Self {
        let mut known = HashSet::new();
        Self { spellings: spellings.into_iter().filter(|(phrase, _)| known.insert(phrase.clone())).collect(), kind }
    }
}

/// The longest known phrase that starts at `place`: the places of its terms, and what may stand for it.
fn phrase_at(terms: &[String], place: usize) -> Option<(Vec<usize>, Spellings)> {
    let mut ends = (place + 2..=terms.len().min(place + MAX_PHRASE)).rev();
    ends.find_map(|end| Some(((place..end).collect(), stand_ins(&terms[place..end])?))).or_else(|| {
        let mut particles =
            (place + 2..terms.len().min(place + 2 + MAX_SKIPPED)).filter(|&at| PARTICLES.contains(&terms[at].as_str()));
        particles.find_map(|at| Some((vec![place, at], stand_ins(&[terms[place].clone(), terms[at].clone()])?)))
    })
}

/// Whether `word` was cut out of one before it, as `Web` is from `WebSocket`.
fn is_part(word: &str, before: &[&str]) -> bool {
    word.is_ascii() && before.iter().any(|whole| whole.as_bytes().as_ptr_range().contains(&word.as_ptr()))
}

/// Whether `word`, which is a slice of `question`, has a capital that neither a new sentence nor the asker's style explains.
fn is_a_name(word: &str, question: &str) -> bool {
    let before = question[..word.as_ptr().addr() - question.as_ptr().addr()].trim_end();
    let has_small_words =
        question.split_whitespace().any(|word| word.len() > 1 && word.starts_with(char::is_lowercase));
    word.starts_with(char::is_uppercase) && before.ends_with(char::is_alphanumeric) && has_small_words
}

fn names(question: &str) -> Vec<String> {
    let words = question.split(|c: char| !(c.is_alphanumeric() || c == '-' || c == '_'));
    let is_name = |word: &&str| word.len() > 3 && (word.starts_with("--") || word.trim_matches('_').contains('_'));
    words.filter(is_name).map(str::to_lowercase).collect()
}
