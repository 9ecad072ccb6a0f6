//! A question as the things that it asks about, each with the ways in which docs may write it.

use newb_core::base::text::composed;

use super::index::SearchIndex;
use super::vocabulary::synonyms;
use super::words::{Phrase, is_plain, is_stop_word, stem, words};

/// Words past this many are not searched for.
const MAX_WORDS: usize = 100;
const MAX_PHRASE: usize = 3;

/// What may stand apart from its verb.
const PARTICLES: [&str; 5] = ["off", "on", "out", "up", "down"];

// The weights of a word that any question might have, and of a phrase, whose words count as well.
const PLAIN: f32 = 0.3;
const PHRASE: f32 = 0.75;

/// One thing that a question is about.
pub(super) struct QueryTerm {
    pub own: Phrase,
    pub synonyms: &'static [Phrase],
    /// How much it says of what the question is about, from 0 to 1.
    pub weight: f32,
    /// It is in a flag or an identifier, or is a name. A passage without it is about something else.
    pub is_required: bool,
}

/// `subject` has the terms of the name of what the docs describe.
pub(super) fn query(question: &str, subject: &[String], index: &SearchIndex) -> Vec<QueryTerm> {
    let question = &*composed(question);
    let words: Vec<&str> = words(question).into_iter().take(MAX_WORDS).collect();
    let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
    let term = |own: &[String], weight, is_required| QueryTerm {
        own: own.to_vec(),
        synonyms: synonyms(own),
        weight,
        is_required,
    };
    let mut terms = Vec::new();
    for (place, (word, stem)) in words.iter().zip(&stems).enumerate() {
        // "turn off", and "turn the colours off", may be written "disable".
        let together = (2..=MAX_PHRASE).filter_map(|length| stems.get(place..place + length)).map(<[String]>::to_vec);
        let particles =
            stems.iter().skip(place + 2).take(MAX_PHRASE + 1).filter(|later| PARTICLES.contains(&later.as_str()));
        let phrases = together.chain(particles.map(|particle| vec![stem.clone(), particle.clone()]));
        terms.extend(phrases.filter(|phrase| !synonyms(phrase).is_empty()).map(|phrase| term(&phrase, PHRASE, false)));
        let is_code = is_in_identifier(word, question);
        if is_code {
            terms.push(QueryTerm { synonyms: &[], ..term(&stems[place..=place], 1.0, true) });
        } else if !is_stop_word(word) && !stems[..place].contains(stem) {
            let is_telling = !subject.contains(stem) && !is_plain(stem);
            let is_required = is_telling && is_name(word, question) && index.mentions(stem).is_empty();
            terms.push(term(&stems[place..=place], if is_telling { 1.0 } else { PLAIN }, is_required));
        }
    }
    terms
}

/// What stands before `word`, which is a slice of `question`.
fn before<'a>(word: &str, question: &'a str) -> &'a str {
    &question[..word.as_ptr().addr() - question.as_ptr().addr()]
}

/// As in `--dry-run` or `stop_words`.
fn is_in_identifier(word: &str, question: &str) -> bool {
    let is_inside = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let whole = &question[before(word, question).trim_end_matches(is_inside).len()..];
    let whole = whole.split(|c| !is_inside(c)).next().unwrap_or_default();
    whole.starts_with("--") || whole.trim_matches('_').contains('_')
}

/// Whether `word` has a capital that neither a new sentence nor the asker's style explains.
fn is_name(word: &str, question: &str) -> bool {
    let has_small_words =
        question.split_whitespace().any(|word| word.len() > 1 && word.starts_with(char::is_lowercase));
    let in_sentence =
        before(word, question).strip_suffix(' ').is_some_and(|before| before.ends_with(char::is_alphanumeric));
    word.starts_with(char::is_uppercase) && in_sentence && has_small_words
}
