//! Which rows could be the items of one list: those that line up in a column, next to each other or
//! at a steady distance with descriptions between.

use super::glyph;
use super::line::Line;

/// The most rows that one item takes, with the blank ones after it.
const MAX_HEIGHT: usize = 4;

pub(super) type Lines<'a> = [Vec<Line<'a>>];

pub(super) struct Run<'a> {
    pub lines: Vec<&'a Line<'a>>,
    pub column: usize,
    /// The rows from one item to the next, and how many of them describe it.
    pub height: usize,
    pub descriptions: usize,
}

fn is_item(line: &Line<'_>) -> bool {
    let is_heading = line.text().ends_with([':', '›']) && !line.has_mark(glyph::is_arrow);
    line.has_words()
        && !is_heading
        && !line.has_mark(glyph::is_corner)
        && !line.is_marked_as_question()
        && line.counter().is_none()
        && !line.is_hint()
}

pub(super) fn runs<'a>(lines: &'a Lines<'a>) -> Vec<Run<'a>> {
    let items: Vec<Vec<&Line<'_>>> =
        lines.iter().map(|row| row.iter().filter(|line| is_item(line)).collect()).collect();
    let mut columns: Vec<usize> =
        items.iter().flatten().flat_map(|line| [Some(line.start), line.number_end()]).flatten().collect();
    columns.sort_unstable();
    columns.dedup();
    let in_column = |column: usize| adjacent(lines, &items, column).into_iter().chain(spaced(lines, &items, column));
    columns.into_iter().flat_map(in_column).filter(|run| !run.lines.is_empty()).collect()
}

fn adjacent<'a>(lines: &Lines<'a>, items: &[Vec<&'a Line<'a>>], column: usize) -> Vec<Run<'a>> {
    let (mut runs, mut run, mut has_gap) = (Vec::new(), Vec::new(), false);
    for (row, candidates) in items.iter().enumerate() {
        // Some libraries shift a disabled item, and put rules between groups.
        let is_shifted = |line: &Line<'_>| line.start.abs_diff(column) <= 2 && line.has_mark(|mark| mark == "-");
        let is_rule = |line: &Line<'_>| {
            !line.has_words()
                && line.cells.cell(column + 1).text.contains(['─', '-', '='])
                && !line.has_mark(glyph::is_corner)
        };
        match candidates.iter().find(|line| line.lines_up_with(column) || is_shifted(line)) {
            Some(line) => {
                run.push(*line);
                has_gap = false;
            }
            None if !has_gap && lines[row].iter().any(is_rule) => has_gap = true,
            None => runs.push(std::mem::take(&mut run)),
        }
    }
    runs.into_iter().chain([run]).map(|lines| Run { lines, column, height: 1, descriptions: 0 }).collect()
}

/// The line under `title` in this row, in the same panel.
pub(super) fn under<'a>(lines: &'a Lines<'a>, title: &Line<'_>, row: usize) -> Option<&'a Line<'a>> {
    lines.get(row)?.iter().find(|line| line.has_words() && line.panel.contains(&title.start))
}

fn spaced<'a>(lines: &'a Lines<'a>, items: &[Vec<&'a Line<'a>>], column: usize) -> Vec<Run<'a>> {
    let title = |row: usize| items.get(row)?.iter().copied().find(|line| line.start == column);
    // Rows that one bar joins, between blank ones, are one item even if they are drawn alike.
    let is_blank_row = |row: usize| lines.get(row).is_some_and(Vec::is_empty);
    let barred = |row: usize| {
        let count =
            (row..).take_while(|row| title(*row).is_some_and(|line| line.has_bar() && line.marks.len() == 1)).count();
        (2..MAX_HEIGHT).contains(&count) && is_blank_row(row.wrapping_sub(1)) && is_blank_row(row + count)
    };
    let has_tall_bar = (0..lines.len()).any(barred);
    let count_descriptions = |title: &Line<'_>| {
        let describes = |line: &Line<'_>| {
            let is_unmarked = line.marks.iter().all(|mark| glyph::is_frame(mark.text));
            is_unmarked
                && (line.start > column || (line.start == column && (has_tall_bar || line.style() != title.style())))
        };
        (1..MAX_HEIGHT).take_while(|offset| under(lines, title, title.row + offset).is_some_and(describes)).count()
    };
    let (mut runs, mut row) = (Vec::new(), 0);
    while row < lines.len() {
        row += 1;
        let Some(first) = title(row - 1) else { continue };
        let descriptions = count_descriptions(first);
        let is_blank = |title: &Line<'_>, offset: usize| under(lines, title, title.row + offset).is_none();
        let height = (descriptions + 1..=MAX_HEIGHT).find(|offset| !is_blank(first, *offset)).unwrap_or(MAX_HEIGHT);
        let fits = |title: &&Line<'_>| {
            count_descriptions(title) == descriptions
                && (descriptions + 1..height).all(|offset| is_blank(title, offset))
        };
        let run: Vec<&Line<'_>> = (first.row..).step_by(height).map_while(|row| title(row).filter(fits)).collect();
        // On a page of its own, an item is still held together by its bar.
        if height > 1 && (run.len() > 1 || (descriptions > 0 && barred(first.row))) {
            row = first.row + run.len() * height;
            runs.push(Run { lines: run, column, height, descriptions });
        }
    }
    runs
}
