//! The part of a file that an include asks for: lines by number, a named region, or what lies between two texts.

use std::ops::RangeInclusive;

use crate::docs::markup::lines::{indentation, is_blank, pattern};

/// More would make the choice of lines slow.
const MAX_RANGES: usize = 100;

#[derive(Default)]
pub(super) struct Excerpt {
    /// Counted from 1, within what the other fields leave. None stands for all.
    pub ranges: Vec<RangeInclusive<usize>>,
    /// Regions that comments in the file mark.
    pub regions: Vec<String>,
    /// A text to look for, and whether the line that has it is kept.
    pub start: Option<(String, bool)>,
    pub end: Option<(String, bool)>,
    /// A Python class or function, such as `Notebook.add`.
    pub definition: Option<String>,
    /// An option that changes what is shown, and that newb does not know.
    pub unknown: Option<String>,
}

impl Excerpt {
    /// Adds `3`, `3-9`, `3-` or `-9`, where `separator` is `-`.
    pub(super) fn add_range(&mut self, written: &str, separator: &str) {
        let (first, last) = written.split_once(separator).unwrap_or((written, written));
        let number = |text: &str, open: usize| {
            if ["", "-1"].contains(&text.trim()) { Some(open) } else { text.trim().parse().ok() }
        };
        match number(first, 1).zip(number(last, usize::MAX)).filter(|_| self.ranges.len() < MAX_RANGES) {
            Some((first, last)) => self.ranges.push(first..=last),
            None => self.unknown = Some(written.to_owned()),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.ranges.is_empty() && self.regions.is_empty() && self.start.is_none() && self.end.is_none()
    }

    /// Each line that is asked for, with its number.
    pub(super) fn select<'a>(&self, text: &'a str) -> Result<Vec<(usize, &'a str)>, String> {
        if let Some(option) = &self.unknown {
            return Err(format!("newb cannot apply `{option}`"));
        }
        let mut lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
        for name in self.definition.iter().flat_map(|path| path.split('.')) {
            lines = definition(&lines, name).ok_or_else(|| format!("it does not define `{name}`"))?;
        }
        let position = |lines: &[(usize, &str)], text: &str| {
            lines.iter().position(|(_, line)| line.contains(text)).ok_or_else(|| format!("it does not have `{text}`"))
        };
        if let Some((text, is_kept)) = &self.start {
            lines.drain(..position(&lines, text)? + usize::from(!is_kept));
        }
        if let Some((text, is_kept)) = &self.end {
            lines.truncate(position(&lines, text)? + usize::from(*is_kept));
        }
        if !self.regions.is_empty() {
            lines = self.in_regions(lines)?;
        }
        if !self.ranges.is_empty() {
            let asked =
                lines.into_iter().zip(1..).filter(|(_, place)| self.ranges.iter().any(|range| range.contains(place)));
            lines = asked.map(|(line, _)| line).collect();
            if lines.is_empty() {
                return Err("it does not have those lines".to_owned());
            }
        }
        Ok(lines)
    }

    fn in_regions<'a>(&self, lines: Vec<(usize, &'a str)>) -> Result<Vec<(usize, &'a str)>, String> {
        let edge = pattern!(r"(?:\b(ANCHOR|ANCHOR_END):\s*|-8<-+\s*\[\s*(start|end)\s*:\s*|\b(tag|end)::)([\w-]+)");
        let (mut kept, mut open, mut seen) = (Vec::new(), 0_usize, vec![false; self.regions.len().min(MAX_RANGES)]);
        for (number, line) in lines {
            let Some(found) = edge.captures(line).filter(|found| found.get(3).is_none() || line.contains("[]")) else {
                kept.extend((open > 0).then_some((number, line)));
                continue;
            };
            if let Some(region) = self.regions.iter().take(MAX_RANGES).position(|name| *name == found[4]) {
                let starts = found
                    .iter()
                    .skip(1)
                    .flatten()
                    .next()
                    .is_some_and(|word| !word.as_str().to_lowercase().ends_with("end"));
                open = if starts { open + 1 } else { open.saturating_sub(1) };
                seen[region] = true;
            }
        }
        match self.regions.iter().enumerate().find(|(index, _)| seen.get(*index) != Some(&true)) {
            Some((_, name)) => Err(format!("it has no part named `{name}`")),
            None => Ok(kept),
        }
    }
}

/// From its decorators to the last line that is indented under it.
fn definition<'a>(lines: &[(usize, &'a str)], name: &str) -> Option<Vec<(usize, &'a str)>> {
    let defines = |line: &str| {
        pattern!(r"^\s*(?:class|def|async def) (\w+)").captures(line).is_some_and(|found| &found[1] == name)
    };
    let at = (0..lines.len()).filter(|&at| defines(lines[at].1)).min_by_key(|&at| indentation(lines[at].1))?;
    let decorators = lines[..at].iter().rev().take_while(|(_, line)| line.trim_start().starts_with('@')).count();
    let is_inside = |line: &str| {
        is_blank(line) || indentation(line) > indentation(lines[at].1) || line.trim_start().starts_with(')')
    };
    let body = &lines[at..at + 1 + lines[at + 1..].iter().take_while(|(_, line)| is_inside(line)).count()];
    Some(lines[at - decorators..=at + body.iter().rposition(|(_, line)| !is_blank(line))?].to_vec())
}
