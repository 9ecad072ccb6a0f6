//! From what a claim rests on to the exact checks that stand for it from then on: its lines, whole;
//! that no later line mentions the same things; and the line that the output ends on.

use std::collections::BTreeSet;
use std::ops::Range;

use super::check::{ANY_LINES, Lines, literal_line};
use super::{Action, Check, LineCheck, Prompt, pattern};
use crate::cassette::Masker;
use crate::terminal::Screen;

/// What a claim was found to rest on.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// Runs of the view's lines, within each of which nothing may come or go.
    pub runs: Vec<Range<usize>>,
    /// Nothing may come before the first run.
    pub is_from_top: bool,
    /// The end of the output bears on it.
    pub has_last_line: bool,
    /// The claim's words on those lines.
    pub words: Vec<String>,
    pub checks: Vec<Check>,
}

impl Evidence {
    pub fn lines(lines: impl IntoIterator<Item = usize>) -> Self {
        Self { runs: lines.into_iter().map(|line| line..line + 1).collect(), has_last_line: true, ..Self::default() }
    }

    pub fn block(lines: Range<usize>) -> Self {
        Self { runs: vec![lines], has_last_line: true, ..Self::default() }
    }

    pub fn check(check: Check) -> Self {
        Self { checks: vec![check], ..Self::default() }
    }

    pub fn question(prompt: &Prompt) -> Self {
        Self::check(Check::Asked { text: pattern::escape(&prompt.question), whole: true })
    }

    /// Of a list that has been walked.
    pub fn items(prompt: &Prompt) -> Self {
        Self::check(Check::Items(prompt.items_in_order().map(|item| pattern::escape(&item.label)).collect()))
    }

    pub fn and(mut self, other: Self) -> Self {
        self.runs.extend(other.runs);
        for check in other.checks {
            if !self.checks.contains(&check) {
                self.checks.push(check);
            }
        }
        Self {
            is_from_top: self.is_from_top || other.is_from_top,
            has_last_line: self.has_last_line || other.has_last_line,
            ..self
        }
    }

    pub fn last_line(&self) -> Option<usize> {
        self.runs.iter().map(|run| run.end - 1).max()
    }

    pub fn texts<'a>(&self, view: &'a str) -> impl Iterator<Item = &'a str> {
        view.lines().enumerate().filter(|(at, _)| self.runs.iter().any(|run| run.contains(at))).map(|(_, line)| line)
    }

    /// For a message.
    pub fn summary(&self, view: &str) -> String {
        let checks =
            self.checks.iter().map(|check| Action::Require(check.clone()).to_string()[2..].replace("\n ", ","));
        self.texts(view).take(3).map(|line| format!("\"{}\"", line.trim())).chain(checks).collect::<Vec<_>>().join("; ")
    }
}

/// What a pin leaves out.
pub struct Masks<'a> {
    /// Secrets, and this machine's folders.
    pub masker: &'a Masker,
    /// Whether the sentence mentions this piece of noise, or this number.
    pub is_kept: &'a dyn Fn(&str) -> bool,
}

impl Masks<'_> {
    /// `raw` and `masked` are patterns. A secret that replay cannot put back is any text.
    fn pattern(&self, raw: &str, masked: &str, masks_numbers: bool) -> String {
        let same = |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| -> usize {
            a.zip(b).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        };
        let mut pattern = masked.to_owned();
        if self.masker.expand(masked) != raw {
            let start = same(&mut raw.chars(), &mut masked.chars());
            let end = same(&mut raw[start..].chars().rev(), &mut masked[start..].chars().rev());
            pattern.replace_range(start..masked.len() - end, "[..]");
        }
        pattern::generalise(&pattern, masks_numbers, self.is_kept)
    }

    fn text(&self, pattern: &str, masks_numbers: bool) -> String {
        self.pattern(pattern, &self.masker.mask(pattern), masks_numbers)
    }

    /// The step as it is stored. A label keeps its noise if it would not be the only one without.
    pub fn step(&self, action: &Action, prompt: &Prompt) -> Action {
        let label = |label: &String| {
            Some(self.text(label, false)).filter(|masked| prompt.labelled(masked).len() <= 1).unwrap_or(label.clone())
        };
        let all = |labels: &[String]| labels.iter().map(|label| self.text(label, false)).collect();
        match action {
            Action::Choose(own) => Action::Choose(label(own)),
            Action::Highlight(own) => Action::Highlight(label(own)),
            Action::Tick(own) => Action::Tick(label(own)),
            Action::Untick(own) => Action::Untick(label(own)),
            Action::Require(check) => Action::Require(match check {
                Check::Asked { text, whole } => Check::Asked { text: self.text(text, *whole), whole: *whole },
                Check::SeeLine(own) => {
                    let lines = own.lines.iter().map(|line| self.text(&pattern::plain(line), true)).collect();
                    Check::SeeLine(LineCheck { lines, ..own.clone() })
                }
                Check::Items(labels) => Check::Items(all(labels)),
                Check::Ticked(labels) => Check::Ticked(all(labels)),
                Check::Highlighted(own) => Check::Highlighted(label(own)),
                Check::Item { text, is } => Check::Item { text: label(text), is: *is },
                check => check.clone(),
            }),
            action => action.clone(),
        }
    }
}

/// With `is_final`, the program has said all that it will until it is given input.
pub fn pin(evidence: &Evidence, view: &Screen, prompt: &Prompt, is_final: bool, masks: &Masks<'_>) -> Vec<Action> {
    let (lines, masked) = (Lines::of(view), view.masked(masks.masker));
    let (raw, masked): (Vec<&str>, Vec<&str>) = (view.lines().collect(), masked.lines().collect());
    let pattern = |place: usize| {
        let [raw, masked] =
            [&raw, &masked].map(|texts| pattern::escape(&pattern::plain(texts.get(lines.0[place].0).unwrap_or(&""))));
        literal_line(&masks.pattern(&raw, &masked, true))
    };
    // By their places among the lines that count, with the places that must follow the one before.
    let (mut pinned, mut joined) = (BTreeSet::new(), BTreeSet::new());
    for run in &evidence.runs {
        let [start, end] = [run.start, run.end].map(|line| lines.0.partition_point(|(at, _)| *at < line));
        pinned.extend(start..end);
        joined.extend(start + 1..end);
    }
    let ends = is_final && evidence.has_last_line;
    let last = lines.0.len().checked_sub(1);
    let last_mention = lines.last_with(&evidence.words).filter(|_| ends);
    pinned.extend(last_mention);
    let mut patterns = Vec::new();
    for place in &pinned {
        let is_first = patterns.is_empty();
        patterns.extend(
            (!(joined.contains(place) || is_first && evidence.is_from_top && *place == 0))
                .then(|| ANY_LINES.to_owned()),
        );
        patterns.push(pattern(*place));
    }
    let (is_from_top, reaches_end) =
        (patterns.first().is_some_and(|first| first != ANY_LINES), ends && pinned.last().copied() == last);
    let mut checks = Vec::new();
    match (&patterns[..], is_from_top, reaches_end) {
        ([], ..) => checks.extend((ends && last.is_none()).then(|| Check::SeeLines(LineCheck::default()))),
        ([_, only], false, true) => checks.push(Check::LastLine(only.clone())),
        (_, _, true) => checks.push(Check::SeeLines(LineCheck::new(patterns))),
        (_, true, false) => {
            checks.push(Check::SeeLines(LineCheck::new(patterns.into_iter().chain([ANY_LINES.to_owned()]))))
        }
        _ => {
            let words =
                evidence.words.iter().filter(|word| last_mention.is_some() && masks.masker.mask(word) == **word);
            checks.push(Check::SeeLine(LineCheck::new(patterns.drain(1..)).last_with(words)));
        }
    }
    checks.extend(last.filter(|_| ends && !reaches_end).map(|last| Check::LastLine(pattern(last))));
    // A line that is all one secret may have nothing left to check.
    checks.retain(|check| check.fault().is_none());
    let own = evidence.checks.iter().map(|check| masks.step(&Action::Require(check.clone()), prompt));
    // An exit is waited for first, so that the lines are all there.
    let (exits, others): (Vec<_>, Vec<_>) = own.partition(|step| matches!(step, Action::Require(Check::Exit(_))));
    exits.into_iter().chain(checks.into_iter().map(Action::Require)).chain(others).collect()
}
