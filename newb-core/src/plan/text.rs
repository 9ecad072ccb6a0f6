//! Finding text on a screen: exactly, or as whole words with any spacing. A number never matches
//! inside a longer one.

use std::ops::Range;

use crate::base::separators;
use crate::base::text::composed;

const FRAMES: &str = "│┃║";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Matching {
    pub whole_words: bool,
    pub any_case: bool,
}

/// Text as it is compared, with the offset in the original that each of its bytes came from.
#[derive(Default)]
struct Folded {
    text: String,
    sources: Vec<Range<usize>>,
}

impl Folded {
    /// With `is_loose`, any gap is one space, and so is a frame: a message that a program wrapped in a
    /// box reads on. With `has_tabs`, only a run of spaces is.
    fn new(original: &str, is_loose: bool, has_tabs: bool, any_case: bool) -> Self {
        let mut folded = Self::default();
        let mut starts =
            original.char_indices().filter(|(at, c)| *at == 0 || !is_combining(*c)).map(|(at, _)| at).peekable();
        while let Some(start) = starts.next() {
            let source = start..starts.peek().copied().unwrap_or(original.len());
            for c in composed(&original[source.clone()]).chars() {
                let c = match c {
                    '\n' if !is_loose => c,
                    _ if c.is_whitespace() || (is_loose && FRAMES.contains(c)) => ' ',
                    '‘' | '’' if is_loose => '\'',
                    '“' | '”' if is_loose => '"',
                    _ => c,
                };
                match c {
                    ' ' if (is_loose || has_tabs) && folded.text.ends_with(' ') => {}
                    _ if any_case => folded.text.extend(c.to_lowercase()),
                    _ => folded.text.push(c),
                }
            }
            folded.sources.resize(folded.text.len(), source);
        }
        folded
    }
}

fn is_combining(c: char) -> bool {
    !c.is_ascii() && unicode_width::UnicodeWidthChar::width(c) == Some(0)
}

/// Whether an exact search would fold nothing in it, as in most text. Folding a tall view is slow.
fn is_folded(text: &str) -> bool {
    let is_kept = |c: char| {
        let mut buffer = [0; 4];
        let own = &*c.encode_utf8(&mut buffer);
        !c.is_whitespace() && !is_combining(c) && composed(own) == own
    };
    text.is_ascii()
        || text.lines().filter(|line| !line.is_ascii()).flat_map(str::chars).all(|c| c.is_ascii() || is_kept(c))
}

/// Where `wanted` is in `shown`.
pub fn places(shown: &str, wanted: &str, matching: Matching) -> Vec<Range<usize>> {
    let (is_loose, has_tabs) = (matching != Matching::default(), wanted.contains('\t'));
    if !is_loose && !has_tabs && is_folded(shown) && is_folded(wanted) {
        return find(shown, wanted, false);
    }
    let [shown, wanted] = [shown, wanted].map(|text| Folded::new(text, is_loose, has_tabs, matching.any_case));
    let found = find(&shown.text, if is_loose { wanted.text.trim() } else { &wanted.text }, matching.whole_words);
    found.into_iter().map(|place| shown.sources[place.start].start..shown.sources[place.end - 1].end).collect()
}

/// Blank space at the end of a line is not on the screen, so it counts as there.
fn find(shown: &str, wanted: &str, whole_words: bool) -> Vec<Range<usize>> {
    let lines = wanted.split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n");
    let trimmed = lines.trim_end();
    let ending = &wanted[wanted.trim_end().len()..];
    let is_edge = |at: usize| if whole_words { !splits_a_word(shown, at) } else { !splits_a_number(shown, at) };
    let (mut places, mut from) = (Vec::new(), 0);
    while let Some(start) =
        separators::find(&shown[from..], trimmed).filter(|_| !trimmed.is_empty()).map(|at| from + at)
    {
        let rest = &shown[start + trimmed.len()..];
        let ends_so = rest.starts_with(ending) || rest.is_empty() || rest.starts_with('\n');
        if ends_so && !follows_minus(shown, start) && is_edge(start) && is_edge(start + trimmed.len()) {
            from = start + trimmed.len();
            places.push(start..from);
        } else {
            from = start + trimmed.chars().next().map_or(1, char::len_utf8);
        }
    }
    places
}

/// As the 5 of -5 does, but not of 3-5.
pub(crate) fn follows_minus(text: &str, at: usize) -> bool {
    text[at..].starts_with(|c: char| c.is_ascii_digit())
        && text[..at].strip_suffix('-').is_some_and(|before| !before.ends_with(|c| is_word_letter(c) || c == '-'))
}

/// Scripts that are written without spaces have no edges between words.
fn is_word_letter(c: char) -> bool {
    (c.is_alphanumeric() && c < '\u{2e80}') || c == '_'
}

/// As in 13, 1.5 and 1,000.
pub(crate) fn splits_a_number(text: &str, at: usize) -> bool {
    let digits = |from: usize| text.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let follows_digit = |at: usize| at > 0 && text.as_bytes()[at - 1].is_ascii_digit();
    let is_joint = |at: usize| match text.as_bytes().get(at) {
        Some(b'.') => follows_digit(at) && digits(at + 1) > 0,
        Some(b',') => follows_digit(at) && digits(at + 1) == 3,
        _ => false,
    };
    (follows_digit(at) && digits(at) > 0) || is_joint(at) || (at > 0 && is_joint(at - 1))
}

/// Whether `outside`, read away from the edge of a match, carries on the word at `edge`.
fn carries_on(edge: Option<char>, mut outside: impl Iterator<Item = char>) -> bool {
    match (edge, outside.next()) {
        (Some(edge), Some(next)) if is_word_letter(edge) && is_word_letter(next) => true,
        (Some(edge), Some('/')) if edge.is_ascii_digit() => outside.next().is_some_and(|c| c.is_ascii_digit()),
        // As in my-app, app.yaml.bak and C++.
        (Some(edge), Some('-' | '.')) if is_word_letter(edge) => outside.next().is_some_and(is_word_letter),
        (Some(edge), Some('+')) if edge.is_alphabetic() => outside.next() == Some('+'),
        _ => false,
    }
}

/// Whether text that began or ended at this offset would be a piece of a longer word or number.
pub(super) fn splits_a_word(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    // A dialog pads its field with underscores, and a terminal echoes Ctrl+C as ^C.
    !after.starts_with("___")
        && !before.ends_with("^C")
        && (splits_a_number(text, at)
            || carries_on(before.chars().next_back(), after.chars())
            || carries_on(after.chars().next(), before.chars().rev()))
}

/// Whether `text` has `part`, other than as a piece of a longer word or number.
pub fn has_word(text: &str, part: &str) -> bool {
    separators::find(text, part).is_some() && !find(text, part, true).is_empty()
}

/// A pattern as it is matched against a screen: `^` and `$` match at each line.
pub fn regex(pattern: &str) -> Result<regex::Regex, regex::Error> {
    regex::RegexBuilder::new(pattern).multi_line(true).build()
}

/// One space between words, no frames, and plain quotation marks.
pub fn flatten(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || FRAMES.contains(c);
    let flat = composed(text).split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if flat.is_ascii() { flat } else { flat.replace(['‘', '’'], "'").replace(['“', '”'], "\"") }
}

/// Whether the screen shows these whole words.
pub fn shows(screen: &str, text: &str) -> bool {
    has_word(&flatten(screen), &flatten(text))
}

/// Whether anyone might say that the screen shows this: in any case, and even as part of a word.
pub fn might_show(screen: &str, text: &str) -> bool {
    !find(&flatten(screen).to_lowercase(), &flatten(text).to_lowercase(), false).is_empty()
}
