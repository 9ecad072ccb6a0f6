//! Text as a row of comparable terms: markup dropped, identifiers taken apart, words cut to their stems.
//! Questions, pages and the tables all go through the same steps.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use newb_core::base::text::composed;
use rust_stemmers::{Algorithm, Stemmer};

/// Longer runs of letters are data, such as digests.
const MAX_WORD: usize = 40;

pub(super) type Phrase = Vec<String>;

/// The lines of one of the tables beside this file, without comments.
pub(super) fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn stem_set(table: &'static str) -> HashSet<String> {
    rows(table).flat_map(terms).collect()
}

static STOP_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| rows(include_str!("stop_words.txt")).flat_map(str::split_whitespace).collect());

static FORMS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let rows = rows(include_str!("forms.txt")).flat_map(|row| row.split(',')).filter_map(|group| group.split_once(':'));
    rows.flat_map(|(base, forms)| forms.split_whitespace().map(|form| (form, base.trim()))).collect()
});

/// Whether `word` is only grammar.
pub(super) fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.contains(word.to_lowercase().as_str())
}

pub(super) fn terms(text: &str) -> Vec<String> {
    words(&composed(text)).into_iter().map(stem).collect()
}

pub(super) fn stem(word: &str) -> String {
    let mut word = word.to_lowercase();
    match FORMS.get(word.as_str()) {
        Some(&base) if base.ends_with('!') => return base.trim_end_matches('!').to_owned(),
        Some(&base) => word = base.to_owned(),
        None => {}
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

/// What a reader of the rendered page sees of `line`: no images, link targets or HTML tags.
/// An entry in a table of contents only points at an answer, so it is dropped too.
pub(crate) fn visible(line: &str) -> Cow<'_, str> {
    let trimmed = line.trim_start();
    let defines_a_link = trimmed.starts_with('[')
        && trimmed.split_once("]:").is_some_and(|(_, target)| target.split_whitespace().count() == 1);
    let is_in_contents = trimmed.starts_with(|c: char| "-*+".contains(c) || c.is_ascii_digit())
        && trimmed
            .split_once(' ')
            .is_some_and(|(_, item)| item.starts_with('[') && item.contains("](#") && item.trim_end().ends_with(')'));
    if defines_a_link || trimmed.starts_with(".. _") || is_in_contents {
        return Cow::Borrowed("");
    }
    if !line.contains(['[', '<']) {
        return Cow::Borrowed(line);
    }
    let (mut seen, mut rest) = (String::new(), line);
    while let Some(start) = rest.find(['!', ']', '<']) {
        seen.push_str(&rest[..start]);
        rest = &rest[start..];
        let closer = match rest.as_bytes() {
            [b'!', b'[', ..] => Some(']'),
            [b']', b'(', ..] => Some(')'),
            [b']', b'[', ..] => Some(']'),
            [b'<', ..] if is_tag(&rest[1..]) => Some('>'),
            _ => None,
        };
        // An image's closing bracket is kept, as its target follows.
        let skipped =
            closer.and_then(|closer| Some(rest[1..].find(closer)? + if rest.starts_with('!') { 1 } else { 2 }));
        seen.push(' ');
        rest = &rest[skipped.unwrap_or(1)..];
    }
    Cow::Owned(seen + rest)
}

/// Whether `line` is only images, such as badges, or the tags around them.
pub(super) fn is_decoration(line: &str) -> bool {
    const DIRECTIVES: [&str; 8] =
        [".. image::", ".. figure::", "image:", ":target:", ":alt:", ":width:", ":height:", ":align:"];
    let line = line.trim_start();
    let is_markup = line.starts_with(['<', '!']) || line.starts_with("[![") || line.starts_with("[<img");
    DIRECTIVES.iter().any(|directive| line.starts_with(directive) && !line.starts_with("image: "))
        || (line.starts_with(".. |") && line.contains("image::"))
        || (is_markup
            && line.contains(['[', '>'])
            && !line.starts_with("<http")
            && !visible(line).contains(char::is_alphanumeric))
}

/// `<FILE>` and `<path>` in a usage line are words, not tags.
fn is_tag(after_bracket: &str) -> bool {
    const TAGS: &str = "a b br code details div em h1 h2 h3 h4 hr http https i img kbd li p picture pre source span strong sub summary sup table td th tr ul";
    let name = after_bracket.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next();
    TAGS.split(' ').any(|tag| Some(tag) == name)
}
