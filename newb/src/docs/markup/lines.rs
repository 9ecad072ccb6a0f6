//! Small facts about lines of text, which every markup needs.

use std::ops::Range;

/// Compiles a pattern once, on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(super) use pattern;

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn column_after(column: usize, space: char) -> usize {
    if space == '\t' { column + 4 - column % 4 } else { column + 1 }
}

/// The column that the line's text starts in.
pub(super) fn indentation(line: &str) -> usize {
    line.chars().take_while(|c| matches!(c, ' ' | '\t')).fold(0, column_after)
}

/// Without up to `columns` of its indentation.
pub(super) fn dedent(line: &str, columns: usize) -> &str {
    let (mut rest, mut column) = (line, 0);
    while let Some(space @ (' ' | '\t')) = rest.chars().next().filter(|_| column < columns) {
        (rest, column) = (&rest[1..], column_after(column, space));
    }
    rest
}

/// The indentation that all of these lines have.
pub(super) fn margin<'a>(lines: impl IntoIterator<Item = &'a &'a str>) -> usize {
    lines.into_iter().filter(|line| !is_blank(line)).map(|line| indentation(line)).min().unwrap_or(0)
}

/// The first line from `start` on that is `wanted`, or else the end.
pub(super) fn find(lines: &[&str], start: usize, wanted: impl Fn(&str) -> bool) -> usize {
    (start..lines.len()).find(|&index| wanted(lines[index])).unwrap_or(lines.len())
}

/// The lines from `start` on that are indented beyond `column`, without blank lines at the end.
pub(super) fn indented(lines: &[&str], start: usize, column: usize) -> Range<usize> {
    let end = find(lines, start, |line| !is_blank(line) && indentation(line) <= column);
    start..(start..end).rfind(|&index| !is_blank(lines[index])).map_or(start, |last| last + 1)
}

/// The character that `line` repeats, if it is a rule of at least `length` of them.
pub(super) fn rule(line: &str, length: usize) -> Option<char> {
    let line = line.trim_end();
    let mark = line.chars().next().filter(char::is_ascii_punctuation)?;
    (line.len() >= length && line.chars().all(|c| c == mark)).then_some(mark)
}

/// What follows the bullet or number, if the line starts a list item.
pub(super) fn after_bullet(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let (bullet, rest) = line.split_once([' ', '\t'])?;
    let number = bullet.strip_suffix(['.', ')']);
    let is_number = number.is_some_and(|number| number == "#" || number.parse::<u8>().is_ok());
    (is_number || ["-", "*", "+", "•"].contains(&bullet)).then(|| rest.trim_start())
}

/// The name and value of a directive's option, as in `:caption: Notes`.
pub(super) fn option(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix(':')?.split_once(':')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    (is_name && (value.is_empty() || value.starts_with(' '))).then(|| (name, value.trim()))
}

/// With single spaces, on one line.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
