//! Choices that stand side by side on one row: `Yes / No`, `<Ok>  <Cancel>`.

use std::ops::Range;

use super::highlight::{self, Look, Sign};
use super::line::Line;
use super::{Item, glyph};

const MAX_CHOICES: usize = 10;
const MAX_LABEL: usize = 30;

/// The last such row from the question's on. Buttons are found even with none highlighted.
pub(super) fn find(lines: &[Vec<Line<'_>>], question_row: usize) -> Option<Vec<Item>> {
    lines.iter().skip(question_row).flatten().rev().find_map(|line| read(line, line.row == question_row))
}

fn read(line: &Line<'_>, holds_question: bool) -> Option<Vec<Item>> {
    let at = |column: usize| line.cells.cell(column).text;
    let ends_question = |column: &usize| at(*column).contains(glyph::SEPARATORS) || at(*column).contains(['?', ':']);
    let after_question =
        (line.start..line.end).rfind(ends_question).filter(|_| holds_question).map(|column| column + 1);
    let first_mark = line.marks.iter().find(|mark| !glyph::is_frame(mark.text)).map(|mark| mark.column);
    let wall = line.marks.iter().rfind(|mark| glyph::is_frame(mark.text));
    let pieces = split(line, after_question.or(first_mark).unwrap_or(line.start)..line.end);
    if !(2..=MAX_CHOICES).contains(&pieces.len())
        || pieces.iter().any(|piece| piece.len() > MAX_LABEL)
        || line.is_hint()
    {
        return None;
    }
    let choices: Vec<Line<'_>> = (pieces.into_iter().map(|piece| Line::read(line.row, line.cells, piece)))
        .map(|mut choice| {
            choice.marks.extend(wall);
            choice
        })
        .collect();
    let choices: Vec<&Line<'_>> = choices.iter().collect();
    let is_button = |choice: &&Line<'_>| choice.text().starts_with(['<', '[']) && choice.text().ends_with(['>', ']']);
    let pointed_at = highlight::only(&choices, |choice| choice.has_mark(glyph::is_arrow))
        .filter(|_| !holds_question || after_question.is_some());
    let bracketed = || {
        highlight::only(&choices, is_button)
            .filter(|_| choices.iter().all(|choice| !choice.text().contains('/')) && !holds_question)
    };
    let is_slashed = line.text().contains(" / ");
    let by_style = highlight::by_style(&choices)
        .filter(|(_, sign)| *sign > Sign::Colour || is_slashed || choices.iter().all(is_button));
    let highlighted = pointed_at.or(by_style.map(|(index, _)| index)).or_else(bracketed);
    let item = |(index, choice): (usize, &&Line<'_>)| {
        let label = choice.text().trim_matches(['<', '>', '[', ']', ' ']).to_owned();
        let (highlighted, place) = (Some(index) == highlighted, (line.row, choice.start));
        Item { text: label.clone(), label, highlighted, place, look: Look::of(choice), ..Item::default() }
    };
    let is_row_of_choices =
        choices.iter().all(|choice| choice.has_words()) && (highlighted.is_some() || choices.iter().all(is_button));
    is_row_of_choices.then(|| choices.iter().enumerate().map(item).collect())
}

/// Parted by a wide gap or a lone slash, but not inside a button's brackets.
fn split(line: &Line<'_>, columns: Range<usize>) -> Vec<Range<usize>> {
    let at = |column: usize| line.cells.cell(column).text;
    let (mut pieces, mut start, mut in_button) = (Vec::new(), None, false);
    for column in columns.start..=columns.end {
        let is_slash = |column: usize| {
            ["/", "|"].contains(&at(column)) && at(column + 1) == " " && at(column.saturating_sub(1)) == " "
        };
        let closed_button = column > 0
            && start.is_some_and(|start| ["<", "["].contains(&at(start)))
            && !in_button
            && column - start.unwrap_or(0) > 3;
        let is_gap = at(column) == " " && (at(column + 1) == " " || is_slash(column + 1) || closed_button);
        if column == columns.end || (!in_button && (is_gap || is_slash(column))) {
            pieces.extend(start.take().map(|start| start..column));
        } else if at(column) != " " {
            in_button = if start.is_none() {
                ["<", "["].contains(&at(column))
            } else {
                in_button && ![">", "]"].contains(&at(column))
            };
            start.get_or_insert(column);
        }
    }
    pieces
}
