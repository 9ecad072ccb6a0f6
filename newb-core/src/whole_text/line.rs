//! One line of an expected text. `[..]` stands for any text, `[[]` for a `[`, and a line of `[...]` for one of `...`.

use super::align::{self, Edit};
use crate::base::separators;

pub(super) const ANY_LINES: &str = "...";
const ANY: &str = "[..]";
const BRACKET: &str = "[[]";
const THREE_DOTS: &str = "[...]";

pub(super) fn is_literal(pattern: &str) -> bool {
    !pattern.contains(ANY) && !pattern.contains(BRACKET) && pattern != THREE_DOTS
}

/// The texts between the wildcards.
pub fn pieces(pattern: &str) -> Vec<String> {
    if pattern == THREE_DOTS {
        return vec![ANY_LINES.to_owned()];
    }
    pattern.split(ANY).map(|piece| piece.replace(BRACKET, "[")).collect()
}

/// Whether the whole of `line` matches.
pub(crate) fn line_matches(pattern: &str, line: &str) -> bool {
    if is_literal(pattern) {
        return separators::equals(line, pattern);
    }
    match pieces(pattern).as_slice() {
        [first, middle @ .., last] => {
            let rest = separators::strip_prefix(line, first).and_then(|rest| separators::strip_suffix(rest, last));
            rest.and_then(|rest| {
                middle.iter().try_fold(rest, |rest, piece| Some(&rest[separators::find(rest, piece)? + piece.len()..]))
            })
            .is_some()
        }
        only => only.iter().all(|piece| separators::equals(line, piece)),
    }
}

/// An expected text that matches this text and no other.
pub fn escape(text: &str) -> String {
    let line = |line: &str| match line {
        ANY_LINES => THREE_DOTS.to_owned(),
        THREE_DOTS => line.replace('[', BRACKET),
        _ => line.replace(BRACKET, "[[][]").replace(ANY, "[[]..]"),
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Runs of letters, runs of digits, and each other character.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let joins = |c: char| (c.is_alphabetic() && first.is_alphabetic()) || (c.is_numeric() && first.is_numeric());
        let word;
        (word, rest) = rest.split_at(rest.find(|c| !joins(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        Some(word)
    })
}

/// A pattern for `line` that keeps each wildcard whose neighbouring words are still there.
pub(super) fn rewrite(pattern: &str, line: &str) -> String {
    let pieces = pieces(pattern);
    let own: Vec<&str> = pieces.iter().flat_map(|piece| std::iter::once(ANY).chain(words(piece))).skip(1).collect();
    let real: Vec<&str> = words(line).collect();
    let edits = align::edits(&own, &real, ANY, &|own, real| own == real);
    let is_word = |edit: &&Edit| !matches!(edit, Edit::Same(at, _) if !own[*at].starts_with(char::is_alphanumeric));
    let is_anchored = |at: usize| {
        [edits[..at].iter().rfind(is_word), edits[at + 1..].iter().find(is_word)]
            .into_iter()
            .flatten()
            .all(Edit::agrees)
    };
    let (mut rewritten, mut literal) = (String::new(), String::new());
    for (at, edit) in edits.iter().enumerate() {
        match edit {
            Edit::Wildcard(..) if is_anchored(at) => {
                rewritten.extend([escape(&std::mem::take(&mut literal)).as_str(), ANY]);
            }
            Edit::Wildcard(_, covered) => literal.extend(real[covered.clone()].iter().copied()),
            Edit::Same(_, word) | Edit::Changed(_, word) | Edit::Added(word) => literal += real[*word],
            Edit::Removed(_) => {}
        }
    }
    rewritten += &escape(&literal);
    if line_matches(&rewritten, line) { rewritten } else { escape(line) }
}
