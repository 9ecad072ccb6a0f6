//! Lets one expected text serve every system. On Windows, an expected `/` also stands for a `\`, and
//! an expected `\n` for `\r\n`. A `\` or a `\r` that is expected stands only for itself.

use std::borrow::Cow;

/// Whether `expected` could match a text other than itself.
pub fn is_loose(expected: &str) -> bool {
    cfg!(windows) && expected.contains('/')
}

pub fn equals(actual: &str, expected: &str) -> bool {
    let agree = |(real, wanted): (u8, u8)| real == wanted || (real, wanted) == (b'\\', b'/');
    actual == expected
        || (cfg!(windows) && actual.len() == expected.len() && actual.bytes().zip(expected.bytes()).all(agree))
}

pub fn strip_prefix<'a>(actual: &'a str, expected: &str) -> Option<&'a str> {
    let (start, rest) = actual.split_at_checked(expected.len())?;
    equals(start, expected).then_some(rest)
}

pub fn strip_suffix<'a>(actual: &'a str, expected: &str) -> Option<&'a str> {
    let (rest, end) = actual.split_at_checked(actual.len().checked_sub(expected.len())?)?;
    equals(end, expected).then_some(rest)
}

/// Where `expected` first starts. The match is as long as it is.
pub fn find(actual: &str, expected: &str) -> Option<usize> {
    if !is_loose(expected) {
        return actual.find(expected);
    }
    actual.char_indices().map(|(at, _)| at).find(|at| strip_prefix(&actual[*at..], expected).is_some())
}

/// A regular expression for `expected`.
pub fn regex(expected: &str) -> String {
    let escaped = regex::escape(expected);
    if is_loose(expected) { escaped.replace('/', r"[/\\]") } else { escaped }
}

pub fn with_slashes(actual: &str) -> Cow<'_, str> {
    if cfg!(windows) { actual.replace('\\', "/").into() } else { actual.into() }
}

pub fn with_line_feeds(actual: &str) -> Cow<'_, str> {
    if cfg!(windows) { actual.replace("\r\n", "\n").into() } else { actual.into() }
}
