//! Compares a whole text, such as a command's output, with what a test expects. Every character
//! counts but one final line end. `[..]` stands for any text in a line, and a line of `...` for any lines.

mod align;
mod line;
#[cfg(test)]
mod tests;
mod unordered;

use std::cmp::Reverse;
use std::collections::HashSet;

use align::{Edit, LineRule};
use line::ANY_LINES;
pub(crate) use line::line_matches;
pub use line::{escape, pieces};

use crate::base::separators;
use crate::base::text::{self, floor_boundary};

const CONTEXT_LINES: usize = 3;
const MAX_LINES_SHOWN: usize = 200;
const MAX_LINE_SHOWN: usize = 2000;

/// An expected text.
pub struct WholeText<'a> {
    text: &'a str,
    lines: Vec<&'a str>,
    unordered: bool,
    also: Option<LineRule<'a>>,
}

fn lines(text: &str) -> Vec<&str> {
    match text.strip_suffix('\n').unwrap_or(text) {
        "" => Vec::new(),
        body => body.split('\n').collect(),
    }
}

impl<'a> WholeText<'a> {
    pub fn new(expected: &'a str) -> Self {
        Self { text: expected, lines: lines(expected), unordered: false, also: None }
    }

    /// Lets the lines come in any order.
    pub fn unordered(self, unordered: bool) -> Self {
        Self { unordered, ..self }
    }

    /// Also accepts a real line if `rule(expected_line, real_line)` does.
    pub fn or_lines_where(self, rule: LineRule<'a>) -> Self {
        Self { also: Some(rule), ..self }
    }

    /// Whether it would match any text at all.
    pub(crate) fn says_nothing(&self) -> bool {
        !self.lines.is_empty() && self.lines.iter().all(|line| *line == ANY_LINES)
    }

    pub fn matches(&self, actual: &str) -> bool {
        let actual = lines(actual);
        if self.unordered {
            return self.edits(&actual).iter().all(Edit::agrees);
        }
        let fits = |block: &[&str], at: &[&str]| block.iter().zip(at).all(|(own, line)| self.accepts(own, line));
        let mut blocks = self.lines.split(|line| *line == ANY_LINES);
        let first = blocks.next().unwrap_or_default();
        let Some(last) = blocks.next_back() else { return first.len() == actual.len() && fits(first, &actual) };
        let Some(end) = actual.len().checked_sub(last.len()).filter(|end| *end >= first.len()) else { return false };
        // The earliest place for each block leaves the most room for the rest.
        let after = |rest: &'_ [&'_ str], block: &[&str]| -> Option<usize> {
            Some(rest.windows(block.len()).position(|at| fits(block, at))? + block.len())
        };
        let mut middle = blocks.filter(|block| !block.is_empty());
        fits(first, &actual)
            && fits(last, &actual[end..])
            && middle.try_fold(first.len(), |from, block| Some(from + after(&actual[from..end], block)?)).is_some()
    }

    /// The lines that differ, with a little context: `-` is expected and `+` is real. Invisible
    /// characters are made visible and long lines are cut, so mask both texts first.
    pub fn diff(&self, actual: &str) -> String {
        let actual = lines(actual);
        let (mut rows, mut added) = (Vec::new(), Vec::new());
        for edit in self.edits(&actual) {
            if edit.agrees() {
                rows.append(&mut added);
            }
            match edit {
                Edit::Same(own, _) | Edit::Wildcard(own, _) => rows.push((' ', self.lines[own])),
                Edit::Changed(own, real) => {
                    rows.push(('-', self.lines[own]));
                    added.push(('+', actual[real]));
                }
                Edit::Removed(own) => rows.push(('-', self.lines[own])),
                Edit::Added(real) => added.push(('+', actual[real])),
            }
        }
        rows.append(&mut added);
        let is_near_a_change = |at: &usize| {
            rows.iter().take(at + CONTEXT_LINES + 1).skip(at.saturating_sub(CONTEXT_LINES)).any(|row| row.0 != ' ')
        };
        let kept: Vec<usize> = (0..rows.len()).filter(is_near_a_change).collect();
        let mut shown = Vec::new();
        for (index, &at) in kept.iter().enumerate().take(MAX_LINES_SHOWN) {
            if index > 0 && kept[index - 1] + 1 < at {
                shown.push("  …".to_owned());
            }
            let (sign, line) = rows[at];
            shown.push(format!("{sign} {}", visible(&text::shorten(line, MAX_LINE_SHOWN))).trim_end().to_owned());
        }
        if kept.len() > MAX_LINES_SHOWN {
            shown.push(format!("… and {} more lines", kept.len() - MAX_LINES_SHOWN));
        }
        shown.join("\n")
    }

    /// An expected text that matches `actual`. Lines and wildcards that still match stay as written.
    pub fn rewrite(&self, actual: &str) -> String {
        if self.matches(actual) {
            return self.text.to_owned();
        }
        let real = lines(actual);
        let rewritten = self.edits(&real).into_iter().filter_map(|edit| match edit {
            Edit::Same(own, _) | Edit::Wildcard(own, _) => Some(self.lines[own].to_owned()),
            Edit::Changed(own, line) => Some(line::rewrite(self.lines[own], real[line])),
            Edit::Removed(_) => None,
            Edit::Added(line) => Some(escape(real[line])),
        });
        let join = |lines: Vec<String>| {
            let has_end = lines.last().is_some_and(|last| last.is_empty() || self.text.ends_with('\n'));
            lines.join("\n") + if has_end { "\n" } else { "" }
        };
        let rewritten = join(rewritten.collect());
        let check = WholeText { text: &rewritten, lines: lines(&rewritten), ..*self };
        if check.matches(actual) && !check.says_nothing() {
            return rewritten;
        }
        join(real.into_iter().map(escape).collect())
    }

    fn accepts(&self, own: &str, line: &str) -> bool {
        line_matches(own, line) || self.also.is_some_and(|rule| rule(own, line))
    }

    fn edits(&self, actual: &[&str]) -> Vec<Edit> {
        let accepts = |own: &str, line: &str| self.accepts(own, line);
        if self.unordered {
            let is_literal = |own: &str| self.also.is_none() && line::is_literal(own) && !separators::is_loose(own);
            unordered::edits(&self.lines, actual, &is_literal, &accepts)
        } else {
            align::edits(&self.lines, actual, ANY_LINES, &accepts)
        }
    }
}

/// One line, with what cannot be seen spelt out: `\t`, `\r`, `\u{1b}`, and `·` for each space at its end.
pub fn visible(line: &str) -> String {
    let body = line.trim_end_matches(' ');
    let mut shown = String::with_capacity(line.len());
    for c in body.chars() {
        let has_no_shape = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
        match c {
            '\0' | '\t' | '\r' | '\n' => shown.extend(c.escape_debug()),
            _ if c != ' ' && (c.is_control() || c.is_whitespace() || has_no_shape) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown + &"·".repeat(line.len() - body.len())
}

/// Bytes as text to compare. One that is not UTF-8 is spelt like `\xFF`.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// For a failure: a sentence that shows the line of `text` that comes closest to having `wanted`, if any is close.
pub(crate) fn nearest_line(wanted: &str, text: &str) -> String {
    // It is only a hint, so the end of a flood will do.
    let text = &text[floor_boundary(text, text.len().saturating_sub(128 << 10))..];
    let pairs = |text: &str| {
        let letters: Vec<char> = text.to_lowercase().chars().collect();
        letters.windows(2).map(|pair| (pair[0], pair[1])).collect::<HashSet<_>>()
    };
    let own = pairs(wanted.lines().find(|line| !text.contains(line)).unwrap_or(wanted));
    let shared = text.split('\n').map(|line| (pairs(line).intersection(&own).count(), Reverse(line.len()), line));
    match shared.max().filter(|(shared, ..)| 2 * shared > own.len()) {
        Some((.., line)) => format!("\nThe nearest line is: {}", visible(&text::shorten(line, 300))),
        None => String::new(),
    }
}
