//! Sentences to exact steps, with no model. The phrasebook gives them by a sentence's form. Any other
//! reading is a guess, made against the screen, which must account for every word or be refused.

mod claims;
mod layout;
pub(crate) mod lexicon;
mod names;
mod pattern;
pub(crate) mod phrasebook;
mod scene;
mod statement;
mod steps;
mod token;
mod topic;

pub(crate) use claims::{Claim, Doubt, Parsed};
pub(crate) use scene::{History, Scene};
pub(crate) use steps::{Fitted, Instruction, Misfit, Readings, require_question};
pub(crate) use token::{quotations, words};

/// Whether the sentence speaks of a piece of a line, such as a number or a path.
pub(crate) fn mentions(sentence: &str) -> impl Fn(&str) -> bool + use<> {
    let plain = |word: &str| lexicon::number(word).unwrap_or_else(|| word.trim_start_matches('v').to_owned());
    let (mut own, sentence) = (words(sentence), sentence.to_lowercase());
    // "12" is spoken of in "src/main.rs:12" and "3/12", too.
    own.extend(sentence.split(|c: char| !c.is_ascii_digit()).map(str::to_owned));
    let own: Vec<String> = own.iter().filter(|word| !word.is_empty()).map(|word| plain(word)).collect();
    move |piece| {
        let piece = piece.to_lowercase();
        let figure = piece.trim_end_matches(char::is_alphabetic);
        own.contains(&plain(&piece)) || own.contains(&plain(figure)) || (piece.len() > 3 && sentence.contains(&piece))
    }
}

/// The words of these lines that the sentence has too, in any of their forms.
pub(crate) fn shared_words<'a>(sentence: &str, lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let tells = |word: &String| {
        word.contains(char::is_alphabetic) && !lexicon::is("pronoun preposition to from by and filler", word)
    };
    let roots: Vec<String> = words(sentence).into_iter().filter(tells).map(|word| lexicon::root(&word)).collect();
    let mut shared: Vec<String> =
        lines.into_iter().flat_map(words).filter(|word| roots.contains(&lexicon::root(word))).collect();
    shared.sort();
    shared.dedup();
    shared
}
