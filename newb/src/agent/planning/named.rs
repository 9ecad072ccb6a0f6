//! What a sentence names, which any plan for it must account for.

use crate::english::quotations;
use crate::plan::words;

const DENIALS: &str =
    "no not never nothing none neither nor without cannot t gone absent missing hidden disappeared disappears";
/// Capitalised without being something on the screen.
const NOT_NAMES: &str = "i i'm i'd i'll cli ui tui english";

/// The sentence's quotations, and its words that are capitalised or hold a figure or a symbol.
pub(super) fn names(sentence: &str) -> Vec<String> {
    let mut names = quotations(sentence);
    let rest = names.iter().fold(sentence.to_owned(), |rest, quotation| rest.replacen(quotation, "_", 1));
    let mut starts_sentence = true;
    for written in rest.split_whitespace() {
        let word = written
            .trim_start_matches(['(', '\'', '"', '`', '“', '‘'])
            .trim_end_matches(|c: char| !c.is_alphanumeric() && c != '}');
        let word = word.strip_suffix("'s").unwrap_or(word);
        let is_marked = word.contains(|c: char| c.is_ascii_digit() || "._/=@$".contains(c)) || word.starts_with('-');
        let is_capitalised = word.chars().skip(usize::from(starts_sentence)).any(char::is_uppercase);
        if (is_marked || is_capitalised) && !words::is_in(NOT_NAMES, &word.to_lowercase()) {
            names.push(word.to_owned());
        }
        starts_sentence = written.ends_with(['.', '!', '?']);
    }
    names.retain(|name| !name.trim().is_empty());
    names
}

/// The sentence's words, its quotations aside.
pub(super) fn own_words(sentence: &str) -> Vec<String> {
    words::split(
        &quotations(sentence).iter().fold(sentence.to_owned(), |rest, quotation| rest.replacen(quotation, " ", 1)),
    )
}

pub(super) fn says_any(sentence: &str, list: &str) -> bool {
    own_words(sentence).iter().any(|word| words::is_in(list, word))
}

pub(super) fn denies(sentence: &str) -> bool {
    says_any(sentence, DENIALS)
}
