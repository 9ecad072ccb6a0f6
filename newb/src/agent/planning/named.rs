//! What a sentence names, which any plan for it must account for.

use crate::english::{lexicon, quotations, words};

/// A value that the sentence gives.
pub(super) struct Name {
    pub text: String,
    /// It is quoted, or holds a figure or a symbol. Otherwise it only has a capital, as "French" has.
    pub is_literal: bool,
}

pub(super) fn names(sentence: &str) -> Vec<Name> {
    let quoted = quotations(sentence);
    let rest = quoted.iter().fold(sentence.to_owned(), |rest, quotation| rest.replacen(quotation, "_", 1));
    let mut names: Vec<Name> = quoted.into_iter().map(|text| Name { text, is_literal: true }).collect();
    // The 3 of "more than 3" is not on the screen.
    let (mut starts_sentence, compares) = (true, says_any(sentence, "comparison"));
    for written in rest.split_whitespace() {
        let word = written
            .trim_start_matches(['(', '\'', '"', '`', '“', '‘'])
            .trim_end_matches(|c: char| !c.is_alphanumeric() && c != '}');
        let word = word.strip_suffix("'s").unwrap_or(word);
        let is_marked = word.contains(|c: char| c.is_ascii_digit() || "._/=@$".contains(c)) || word.starts_with('-');
        let is_capitalised = word.chars().skip(usize::from(starts_sentence)).any(char::is_uppercase)
            && !word.starts_with("I'")
            && word != "I";
        if is_marked || is_capitalised {
            let is_a_bound = compares && word.starts_with(char::is_numeric);
            names.push(Name { text: word.to_owned(), is_literal: is_marked && !is_a_bound });
        }
        starts_sentence = written.ends_with(['.', '!', '?']);
    }
    names.retain(|name| !name.text.trim().is_empty());
    names
}

/// The sentence's words, its quotations aside.
pub(super) fn own_words(sentence: &str) -> Vec<String> {
    words(&quotations(sentence).iter().fold(sentence.to_owned(), |rest, quotation| rest.replacen(quotation, " ", 1)))
}

/// Whether it has a word from one of these lists of the lexicon.
pub(super) fn says_any(sentence: &str, lists: &str) -> bool {
    own_words(sentence).iter().any(|word| lexicon::is(lists, word))
}

pub(super) fn has(text: &str, name: &str) -> bool {
    newb_core::plan::text::shows(&text.to_lowercase(), &name.to_lowercase())
}
