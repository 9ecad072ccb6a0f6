//! Finding text on a screen: exactly, or as whole words with any spacing.

use crate::base::text::composed;

/// Exactly as written. Blank space at the end of a line is not on the screen, so it counts as there.
pub(crate) fn contains_exactly(screen: &str, text: &str) -> bool {
    let (screen, text) = (&*composed(screen), &*composed(text));
    let trimmed = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let ends_line = |(at, _): (usize, &str)| matches!(screen[at + trimmed.len()..].chars().next(), None | Some('\n'));
    if screen.contains(text) || trimmed == text {
        return screen.contains(text);
    }
    screen.match_indices(&trimmed).any(|found| !text.ends_with(char::is_whitespace) || ends_line(found))
}

/// Scripts that are written without spaces have no edges between words.
fn is_word_letter(c: char) -> bool {
    (c.is_alphanumeric() && c < '\u{2e80}') || c == '_'
}

/// Whether `outside`, read away from the edge of a match, carries on the word or number at `edge`.
fn carries_on(edge: Option<char>, mut outside: impl Iterator<Item = char>) -> bool {
    match (edge, outside.next()) {
        (Some(edge), Some(next)) if is_word_letter(edge) && is_word_letter(next) => true,
        (Some(edge), Some(',' | '/')) if edge.is_ascii_digit() => outside.next().is_some_and(|c| c.is_ascii_digit()),
        // As in my-app, app.yaml.bak and C++.
        (Some(edge), Some('-' | '.')) if is_word_letter(edge) => outside.next().is_some_and(is_word_letter),
        (Some(edge), Some('+')) if edge.is_alphabetic() => outside.next() == Some('+'),
        _ => false,
    }
}

fn starts_word(text: &str, at: usize, part: &str) -> bool {
    let before = &text[..at];
    let is_negative = part.starts_with(|c: char| c.is_ascii_digit())
        && before.strip_suffix('-').is_some_and(|rest| !rest.ends_with(is_word_letter));
    !is_negative && !carries_on(part.chars().next(), before.chars().rev())
}

/// Where `part` is in `text`, other than as a piece of a longer word or number.
pub(crate) fn word_places(text: &str, part: &str) -> impl Iterator<Item = usize> {
    let is_whole = move |at: &usize| {
        starts_word(text, *at, part) && !carries_on(part.chars().next_back(), text[at + part.len()..].chars())
    };
    text.match_indices(part).map(|(at, _)| at).filter(move |at| !part.is_empty() && is_whole(at))
}

pub(crate) fn has_word(text: &str, part: &str) -> bool {
    word_places(text, part).next().is_some()
}

/// A pattern as it is matched against a screen: `^` and `$` match at each line.
pub(crate) fn regex(pattern: &str) -> Result<regex::Regex, regex::Error> {
    regex::RegexBuilder::new(pattern).multi_line(true).build()
}

/// One space between words, and no frames: a message that a program wrapped in a box reads on.
pub(crate) fn flatten(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || "│┃║".contains(c);
    composed(text)
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"")
}

/// Whether the screen shows these whole words. Only the first letter may differ in case.
pub(crate) fn shows(screen: &str, text: &str) -> bool {
    let (screen, text) = (flatten(screen), flatten(text));
    let Some(first) = text.chars().next() else { return false };
    let rest = &text[first.len_utf8()..];
    let is_prose = rest.starts_with(char::is_lowercase);
    let recased = [format!("{}{rest}", first.to_uppercase()), format!("{}{rest}", first.to_lowercase())];
    has_word(&screen, &text) || (is_prose && recased.iter().any(|text| has_word(&screen, text)))
}

/// Whether anyone might say that the screen shows this: in any case, and even as part of a word.
/// It is what a claim of absence is held to.
pub(crate) fn might_show(screen: &str, text: &str) -> bool {
    let (screen, text) = (flatten(screen).to_lowercase(), flatten(text).to_lowercase());
    let digit = |edge: Option<char>| edge.filter(char::is_ascii_digit);
    screen.match_indices(&text).any(|(at, _)| {
        !carries_on(digit(text.chars().next()), screen[..at].chars().rev().take_while(|c| !c.is_alphabetic()))
            && !carries_on(
                digit(text.chars().next_back()),
                screen[at + text.len()..].chars().take_while(|c| !c.is_alphabetic()),
            )
    })
}

/// Whether text that began or ended at this offset would be a piece of a longer word or number.
pub(super) fn splits_a_word(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    carries_on(before.chars().next_back(), after.chars()) || carries_on(after.chars().next(), before.chars().rev())
}
