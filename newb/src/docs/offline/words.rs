//! Text as a row of comparable terms: identifiers taken apart, words cut to their stems.
//! Questions, pages and the tables all go through the same steps.

use std::collections::HashSet;
use std::sync::LazyLock;

use newb_core::base::text::composed;
use rust_stemmers::{Algorithm, Stemmer};

/// Longer runs of letters are data, such as digests.
const MAX_WORD: usize = 40;

/// The stemmer would make these the same as "limit", "prefer" and "set".
const KEPT_APART: [&str; 3] = ["limitations", "preferences", "settings"];

pub(super) type Phrase = Vec<String>;

/// The lines of one of the tables beside this file, without comments.
pub(super) fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

static STOP_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| rows(include_str!("stop_words.txt")).flat_map(str::split_whitespace).collect());

static PLAIN_WORDS: LazyLock<HashSet<String>> =
    LazyLock::new(|| rows(include_str!("plain_words.txt")).flat_map(terms).collect());

/// Whether any question might have this term.
pub(super) fn is_plain(term: &str) -> bool {
    PLAIN_WORDS.contains(term)
}

/// Whether `word` is only grammar.
pub(super) fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.contains(word.to_lowercase().as_str())
}

pub(super) fn terms(text: &str) -> Vec<String> {
    words(&composed(text)).into_iter().map(stem).collect()
}

pub(super) fn stem(word: &str) -> String {
    let mut word = word.to_lowercase();
    if let Some(own) = KEPT_APART.into_iter().find(|own| [*own, &own[..own.len() - 1]].contains(&word.as_str())) {
        return own.to_owned();
    }
    // British spellings, which the stemmer keeps apart from American ones.
    for (british, american) in [
        ("isation", "ization"),
        ("ising", "izing"),
        ("ised", "ized"),
        ("ise", "ize"),
        ("our", "or"),
        ("ours", "ors"),
        ("oured", "ored"),
    ] {
        if let Some(start) = word.strip_suffix(british).filter(|start| start.len() >= 3) {
            word = format!("{start}{american}");
        }
    }
    Stemmer::create(Algorithm::English).stem(&word).into_owned()
}

/// The runs of letters and digits. `maxDepth` gives `maxDepth`, `max` and `Depth`; a script with no spaces gives pairs.
pub(super) fn words(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for run in text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()) {
        if run.is_ascii() {
            push_word(run, &mut found);
            continue;
        }
        run.split(is_unspaced).filter(|word| !word.is_empty()).for_each(|word| push_word(word, &mut found));
        let letters: Vec<(usize, char)> = run.char_indices().collect();
        let pairs = letters.windows(2).filter(|pair| is_unspaced(pair[0].1) && is_unspaced(pair[1].1));
        found.extend(pairs.map(|pair| &run[pair[0].0..pair[1].0 + pair[1].1.len_utf8()]));
    }
    found
}

fn push_word<'a>(word: &'a str, found: &mut Vec<&'a str>) {
    if word.len() > MAX_WORD {
        return;
    }
    found.push(word);
    let (bytes, mut start) = (word.as_bytes(), 0);
    for hump in 1..bytes.len() {
        let (before, here) = (bytes[hump - 1], bytes[hump]);
        // As in `HTTPServer`, but not `URLs`.
        let ends_capitals = || {
            before.is_ascii_uppercase()
                && bytes.get(hump + 1..hump + 3).is_some_and(|next| next.iter().all(u8::is_ascii_lowercase))
        };
        if here.is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_capitals()) {
            found.push(&word[start..hump]);
            start = hump;
        }
    }
    if start > 0 {
        found.push(&word[start..]);
    }
}

/// Thai, kana and Chinese characters.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{0E00}'..='\u{0E7F}' | '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}')
}
