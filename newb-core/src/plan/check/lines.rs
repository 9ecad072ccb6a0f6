//! Checks on whole lines. A line that is blank, or only a frame, does not count.

use serde::{Deserialize, Serialize};

use super::outcome::{Outcome, holds_or, is_default};
use crate::base::text::{diff, indent, nearest};
use crate::plan::pattern::{self, Pattern};
use crate::plan::text;
use crate::terminal::{Console, Screen};

/// Among patterns for lines, this stands for any lines, or none.
pub const ANY_LINES: &str = "...";

/// A pattern for one line, even if that line is three dots.
pub fn literal_line(pattern: &str) -> String {
    if pattern == ANY_LINES { format!(" {pattern}") } else { pattern.to_owned() }
}

/// Patterns for lines that follow one another. Text converts to one line, and an array to several.
///
/// ```
/// use newb::LineCheck;
///
/// newb::Flow::spawn("echo Status: starting; echo Status: ready; echo Took 3s")
///     .see_line(LineCheck::new(["Status: ready"]).last_with(["Status"]))
///     .see_lines(["...", "Status: ready", "Took [time]"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct LineCheck {
    #[doc(hidden)]
    pub lines: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub last_with: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub on_screen: bool,
}

impl From<&str> for LineCheck {
    fn from(text: &str) -> Self {
        Self::new(text.lines())
    }
}

impl From<String> for LineCheck {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&String> for LineCheck {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl<T: Into<String>, const N: usize> From<[T; N]> for LineCheck {
    fn from(lines: [T; N]) -> Self {
        Self::new(lines)
    }
}

impl<T: Into<String>> From<Vec<T>> for LineCheck {
    fn from(lines: Vec<T>) -> Self {
        Self::new(lines)
    }
}

impl LineCheck {
    /// These lines, in this order. A line of `...` stands for any lines.
    pub fn new(lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { lines: lines.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// No later line has any of these words, in any letter case.
    pub fn last_with(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { last_with: words.into_iter().map(Into::into).collect(), ..self }
    }

    /// On the screen as it is displayed: the echo of input counts, and what has scrolled off does not.
    pub fn on_screen(self) -> Self {
        Self { on_screen: true, ..self }
    }
}

/// The lines of a view that count, each with its index among all of them and as patterns see it.
pub struct Lines(pub Vec<(usize, String)>);

impl Lines {
    pub fn of(view: &str) -> Self {
        Self(view.lines().map(pattern::plain).enumerate().filter(|(_, line)| !line.is_empty()).collect())
    }

    /// The place of the last line that has any of these words.
    pub fn last_with(&self, words: &[String]) -> Option<usize> {
        let words: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
        let has_one = |line: &str| words.iter().any(|word| text::has_word(line, word));
        self.0.iter().rposition(|(_, line)| has_one(&line.to_lowercase()))
    }

    /// For each number of lines from the top, whether the patterns can have matched just those.
    fn ends(&self, patterns: &[String], mut ends: Vec<bool>) -> Vec<bool> {
        for pattern in patterns.iter().filter(|pattern| !pattern::plain(pattern).is_empty()) {
            if pattern == ANY_LINES {
                let first = ends.iter().position(|is_end| *is_end).unwrap_or(ends.len());
                ends[first..].fill(true);
            } else {
                let pattern = Pattern::new(pattern);
                let next = self.0.iter().zip(&ends).map(|((_, line), is_end)| *is_end && pattern.matches(line));
                ends = std::iter::once(false).chain(next).collect();
            }
        }
        ends
    }

    /// The lines for a diff against these patterns: one that matches is written as its pattern.
    fn as_patterns(&self, patterns: &[String]) -> String {
        const MAX_COMPARED: usize = 200;
        let patterns: Vec<_> = patterns.iter().take(MAX_COMPARED).map(|text| (text, Pattern::new(text))).collect();
        let written = |(_, line): &(usize, String)| {
            patterns.iter().find(|(_, pattern)| pattern.matches(line)).map_or(line, |(text, _)| text).clone()
        };
        self.0[self.0.len().saturating_sub(MAX_COMPARED)..].iter().map(written).collect::<Vec<_>>().join("\n")
    }

    fn unlike(&self, patterns: &[String]) -> String {
        let wanted: Vec<String> = patterns.iter().filter(|pattern| *pattern != ANY_LINES).cloned().collect();
        let near = |only: &str| nearest(only, self.0.iter().map(|(_, line)| line.as_str()));
        let found = match &wanted[..] {
            [only] if patterns.len() == 1 => match near(only) {
                Some(line) if !pattern::matches(only, line) => line.to_owned(),
                _ => return format!("No line is \"{only}\"."),
            },
            _ => self.as_patterns(&wanted),
        };
        format!("The lines, as wanted (-) and as they are (+):\n{}", indent(&diff(&patterns.join("\n"), &found)))
    }
}

impl LineCheck {
    fn view(&self, console: &mut Console) -> Screen {
        if self.on_screen { console.screen() } else { console.view() }
    }

    pub(super) fn is_among_the_lines(&self, console: &mut Console) -> Outcome {
        let view = self.view(console);
        let lines = Lines::of(&view);
        let mut ends = lines.ends(&self.lines, vec![true; lines.0.len() + 1]);
        if let ([only], false) = (&self.lines[..], self.on_screen) {
            let (own, was_there) = (view.without_echo(), ends.contains(&true));
            let own: Vec<&str> = own.lines().collect();
            for (is_end, (index, _)) in ends[1..].iter_mut().zip(&lines.0) {
                *is_end &= own.get(*index).is_some_and(|line| !line.trim().is_empty());
            }
            holds_or(!was_there || ends.contains(&true), || {
                format!("\"{only}\" is on the screen only as the echo of what the test typed.")
            })?;
        }
        let Some(end) = ends.iter().rposition(|is_end| *is_end) else {
            view.require_whole().map_err(|error| error.to_string())?;
            return Err(lines.unlike(&self.lines));
        };
        match lines.last_with(&self.last_with).filter(|later| *later >= end) {
            Some(later) => Err(format!("A later line speaks of the same: {}", lines.0[later].1)),
            None => Ok(()),
        }
    }

    pub(super) fn is_all_lines(&self, console: &mut Console) -> Outcome {
        let view = self.view(console);
        if self.lines.first().is_none_or(|first| first != ANY_LINES) {
            view.require_whole().map_err(|error| error.to_string())?;
        }
        let lines = Lines::of(&view);
        let start = (0..=lines.0.len()).map(|count| count == 0).collect();
        holds_or(lines.ends(&self.lines, start)[lines.0.len()], || {
            format!(
                "The lines, as wanted (-) and as they are (+):\n{}",
                indent(&diff(&self.lines.join("\n"), &lines.as_patterns(&self.lines)))
            )
        })
    }
}

pub(super) fn is_last(wanted: &str, console: &mut Console) -> Outcome {
    let view = console.view();
    let last = view.lines().rev().map(pattern::plain).find(|line| !line.is_empty()).unwrap_or_default();
    holds_or(Pattern::new(wanted).matches(&last), || {
        format!("The last line, as wanted (-) and as it is (+):\n  -{wanted}\n  +{last}")
    })
}
