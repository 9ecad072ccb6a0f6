//! The cells of a screen that checks rest on, for the page to frame. They decide nothing.

use std::ops::Range;

use newb_core::plan::pattern::{self, Pattern};
use newb_core::plan::{Action, Check, InputMode, Item, Prompt, Search};
use newb_core::terminal::{Row, Screen};
use unicode_width::UnicodeWidthStr;

/// A row, and some of its cells. Masking a screen moves no cell.
pub(super) type Mark = (usize, Range<usize>);

pub(super) fn of(actions: &[Action], screen: &Screen) -> Vec<Mark> {
    let mut marks = Vec::new();
    for action in actions {
        if let Action::Require(check) = action {
            marks.extend(of_check(check, screen));
        }
    }
    marks.sort_by_key(|(row, cells)| (*row, cells.start, cells.end));
    marks.dedup();
    marks
}

fn of_check(check: &Check, screen: &Screen) -> Vec<Mark> {
    let places = match check {
        Check::See(text) | Check::Printed(text) => text.seen_places(Search::Text, screen),
        Check::SeeRegex(text) => text.seen_places(Search::Regex, screen),
        // Such text is there only if the check failed, and is then the reason.
        Check::SeeNot(text) => text.clone().on_screen().seen_places(Search::Text, screen),
        Check::NeverPrinted(text) => text.seen_places(Search::Text, screen),
        Check::SeeLine(check) | Check::SeeLines(check) => Ok(lines_that_match(&check.lines, screen)),
        Check::LastLine(_) => Ok(lines(screen).pop().map(|(place, _)| place).into_iter().collect()),
        Check::Asked { text, .. } => Ok(last_line_with(text, screen).into_iter().collect()),
        Check::Items(labels) | Check::Ticked(labels) => return items(labels, screen),
        Check::Item { text: label, .. } | Check::Highlighted(label) => {
            return items(std::slice::from_ref(label), screen);
        }
        _ => return Vec::new(),
    };
    cells(screen, &places.unwrap_or_default())
}

/// The lines that count for a check: where each is in the screen's text, and how a pattern sees it.
fn lines(screen: &Screen) -> Vec<(Range<usize>, String)> {
    let mut start = 0;
    let placed = screen.split('\n').map(|line| {
        let place = start + line.len() - line.trim_start().len()..start + line.len();
        start = place.end + 1;
        (place, pattern::plain(line))
    });
    placed.filter(|(_, line)| !line.is_empty()).collect()
}

fn last_line_with(text: &str, screen: &Screen) -> Option<Range<usize>> {
    let pattern = Pattern::new(text);
    lines(screen).into_iter().rfind(|(_, line)| pattern.is_in(line)).map(|(place, _)| place)
}

/// From the bottom up. Where a run of lines is broken, or has partly scrolled off, it gives those that are there.
fn lines_that_match(patterns: &[String], screen: &Screen) -> Vec<Range<usize>> {
    let (mut lines, mut places) = (lines(screen), Vec::new());
    let mut take = |run: &[Pattern]| {
        let is_run = |lines: &[(_, String)]| run.iter().zip(lines).all(|(pattern, (_, line))| pattern.matches(line));
        let Some(start) = lines.windows(run.len()).rposition(is_run) else { return false };
        places.extend(lines.drain(start..).take(run.len()).map(|(place, _)| place));
        true
    };
    for run in patterns.rsplit(|pattern| pattern == "...") {
        let run: Vec<Pattern> =
            run.iter().filter(|text| !pattern::plain(text).is_empty()).map(|text| Pattern::new(text)).collect();
        if !run.is_empty() && !take(&run) {
            run.rchunks(1).for_each(|one| _ = take(one));
        }
    }
    places
}

fn items(labels: &[String], screen: &Screen) -> Vec<Mark> {
    let prompt = Prompt::read(screen, InputMode::Keys);
    let listed = prompt.items.iter().chain(&prompt.buttons).chain(&prompt.other_items);
    let label_of = |Item { place: (row, column), label, .. }: &Item| (*row, *column..column + label.width());
    listed.filter(|item| labels.iter().any(|label| item.is_named(label))).map(label_of).collect()
}

/// The cells that hold these bytes of the screen's text.
fn cells(screen: &Screen, places: &[Range<usize>]) -> Vec<Mark> {
    let (mut marks, mut line_start, mut start) = (Vec::new(), 0, 0);
    for (index, row) in screen.rows().iter().enumerate().filter(|_| !places.is_empty()) {
        let Some(line) = screen.get(line_start..).and_then(|rest| rest.split('\n').next()) else { break };
        let end = (start + row.text().len()).min(line_start + line.len());
        for place in places.iter().filter(|place| place.start.max(start) < place.end.min(end)) {
            let bytes = place.start.max(start) - start..place.end.min(end) - start;
            marks.push((index, cell_at(row, bytes.start)..cell_at(row, bytes.end)));
        }
        if !row.wrapped {
            line_start += line.len() + 1;
        }
        start = if row.wrapped { end } else { line_start };
    }
    marks
}

/// The first cell whose text starts at this byte of the row's, or later.
fn cell_at(row: &Row, byte: usize) -> usize {
    let starts_there = |cell: &usize| row.slice(0..*cell).len() >= byte && !row.cell(*cell).text.is_empty();
    (0..row.width()).find(starts_there).unwrap_or(row.width())
}
