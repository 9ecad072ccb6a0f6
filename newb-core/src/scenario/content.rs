//! Checks on a text that no terminal has drawn: a stream, or a file.

use crate::base::separators;
use crate::base::text::{self, floor_boundary};
use crate::cassette::Masker;
use crate::plan::text as screen_text;
use crate::whole_text::{self, WholeText};

const LINES_SHOWN: usize = 20;
const LINE_SHOWN: usize = 300;
/// Masking costs time, so a failure shows no more than this much of each end of a text.
const BYTES_SHOWN: usize = 32 << 10;

/// What a text must be. `${NAME}` in it stands for a value, which is only ever text.
#[derive(Clone, Debug, Default)]
pub struct ContentCheck {
    pub equals: Option<String>,
    pub contains: Vec<String>,
    pub excludes: Vec<String>,
    pub regexes: Vec<String>,
}

/// A whole text that is not the expected one.
pub struct Mismatch<'a> {
    /// `stdout`, `stderr` or `equals`.
    pub key: &'static str,
    pub written: &'a str,
    /// An expected text that would match, masked.
    pub rewritten: String,
}

/// Says whether to let a mismatch pass.
pub type OnMismatch<'a> = &'a dyn Fn(&Mismatch<'_>) -> bool;

/// How texts are compared and shown.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub masker: &'a Masker,
    pub unordered: bool,
    pub on_mismatch: Option<OnMismatch<'a>>,
}

impl ContentCheck {
    pub fn is_empty(&self) -> bool {
        self.texts().next().is_none()
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.equals.iter().chain(&self.contains).chain(&self.excludes).chain(&self.regexes)
    }

    /// Why it could never fail, or never hold.
    pub fn fault(&self, masker: &Masker) -> Option<String> {
        let is_blank = |part: &String| masker.expand(part).replace("[..]", "").is_empty();
        if self.contains.iter().chain(&self.excludes).any(is_blank) {
            return Some("The text is empty, so it would check nothing.".to_owned());
        }
        if self.equals.as_ref().is_some_and(|whole| WholeText::new(whole).says_nothing()) {
            return Some("`...` alone matches any text, so it would check nothing.".to_owned());
        }
        self.regexes.iter().find_map(|pattern| match screen_text::regex(&masker.expand_as(pattern, regex::escape)) {
            Err(fault) => Some(fault.to_string()),
            Ok(regex) => {
                (regex.is_match("") && regex.is_match("\u{1}")).then(|| format!("/{pattern}/ matches any text."))
            }
        })
    }

    /// `subject` names the text in a message, and `key` names the check of the whole text.
    pub fn judge(&self, (subject, key): (&str, &'static str), actual: &str, how: Comparison<'_>) -> Result<(), String> {
        let masker = how.masker;
        let names_returns = self.texts().any(|text| masker.expand(text).contains('\r'))
            || self.regexes.iter().any(|pattern| pattern.contains(r"\r"));
        let actual = &*if names_returns { actual.into() } else { separators::with_line_feeds(actual) };
        if let Some(written) = &self.equals {
            compare_whole(written, actual, key, how)
                .map_err(|diff| format!("{subject} is not the expected text (- expected, + actual):\n{diff}"))?;
        }
        let find = |part: &String| find(actual, &masker.expand_as(part, whole_text::escape));
        if let Some(part) = self.contains.iter().find(|part| find(part).is_none()) {
            let nearest = whole_text::nearest_line(
                &masker.expand(part),
                &masker.mask(&actual[..cut_near(actual, BYTES_SHOWN, masker)]),
            );
            return Err(format!("{subject} does not contain {part:?}.{nearest}"));
        }
        if let Some((part, at)) = self.excludes.iter().find_map(|part| Some((part, find(part)?))) {
            return Err(format!("{subject} contains {part:?}, on line {}.", text::line_at(actual, at)));
        }
        // The final line end starts no line of its own.
        let is_match = |regex: regex::Regex| {
            regex.find(actual).is_some_and(|found| found.start() < actual.len() || !actual.ends_with('\n'))
        };
        let holds =
            |pattern: &&String| screen_text::regex(&masker.expand_as(pattern, regex::escape)).is_ok_and(is_match);
        match self.regexes.iter().find(|pattern| !holds(pattern)) {
            Some(pattern) => Err(format!("Nothing in {subject} matches /{pattern}/.")),
            None => Ok(()),
        }
    }
}

/// Gives the diff, masked, if they differ.
fn compare_whole(written: &str, actual: &str, key: &'static str, how: Comparison<'_>) -> Result<(), String> {
    let expand = |text: &str| how.masker.expand_as(text, whole_text::escape);
    let expected = expand(written);
    if WholeText::new(&expected).unordered(how.unordered).matches(actual) {
        return Ok(());
    }
    let actual = how.masker.mask(actual);
    if let Some(accepts) = how.on_mismatch {
        let with_values = |own: &str, line: &str| {
            own.contains("${") && whole_text::line_matches(&expand(own), &how.masker.expand(line))
        };
        let rewritten = WholeText::new(written).unordered(how.unordered).or_lines_where(&with_values).rewrite(&actual);
        if accepts(&Mismatch { key, written, rewritten }) {
            return Ok(());
        }
    }
    let diff = WholeText::new(&how.masker.mask(&expected)).unordered(how.unordered).diff(&actual);
    Err(if diff.is_empty() { "They differ only in a secret.".to_owned() } else { diff })
}

/// Where `part` starts. `[..]` stands for any text in a line, and a number never matches inside a longer one.
fn find(text: &str, part: &str) -> Option<usize> {
    let pieces = whole_text::pieces(part);
    let [literal] = pieces.as_slice() else {
        let pattern = pieces.iter().map(|piece| separators::regex(piece)).collect::<Vec<_>>().join(".*");
        return Some(regex::Regex::new(&pattern).ok()?.find(text)?.start());
    };
    let is_whole = |at: &usize| {
        !screen_text::follows_minus(text, *at)
            && ![*at, at + literal.len()].iter().any(|edge| screen_text::splits_a_number(text, *edge))
    };
    let step = literal.chars().next()?.len_utf8();
    let next = |from: usize| Some(from + separators::find(&text[from..], literal)?);
    std::iter::successors(next(0), |at| next(at + step)).find(is_whole)
}

/// A place near `at` where a cut leaves no part of a secret on its own.
fn cut_near(text: &str, at: usize, masker: &Masker) -> usize {
    let (from, at) = (floor_boundary(text, at.saturating_sub(BYTES_SHOWN)), floor_boundary(text, at));
    let secrets = masker.find(&text[from..floor_boundary(text, at + BYTES_SHOWN)]);
    secrets.iter().find(|(place, _)| place.contains(&(at - from))).map_or(at, |(place, _)| from + place.start)
}

/// A text as a failure shows it: masked, its first and last lines only, and with the invisible spelt out.
pub fn excerpt(whole: &str, masker: &Masker) -> String {
    let masked = if whole.len() > 2 * BYTES_SHOWN {
        let [head, tail] = [BYTES_SHOWN, whole.len() - BYTES_SHOWN].map(|at| cut_near(whole, at, masker));
        format!("{}…{}", masker.mask(&whole[..head]), masker.mask(&whole[tail..]))
    } else {
        masker.mask(whole)
    };
    let mut lines: Vec<&str> = masked.split_terminator('\n').collect();
    let gap = format!("… {} more lines", whole.split_terminator('\n').count().saturating_sub(2 * LINES_SHOWN));
    if lines.len() > 2 * LINES_SHOWN + 1 {
        lines.splice(LINES_SHOWN..lines.len() - LINES_SHOWN, [gap.as_str()]);
    }
    lines.iter().map(|line| whole_text::visible(&text::shorten(line, LINE_SHOWN))).collect::<Vec<_>>().join("\n")
}
