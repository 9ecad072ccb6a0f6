//! Lists that are answered by typing a number or a letter.

use super::line::Line;
use super::{Item, Prompt, glyph};
use crate::terminal::Screen;

/// Rows of other text that may stand between a list and its question.
const MAX_GAP: usize = 2;

/// `3) Latte`, `3. Latte`, `[3] Latte`, `3 - Latte` or `c) Latte`, as its key and its label.
pub(super) fn split_number(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = text.split_once(' ')?;
    let key = first.trim_start_matches(['[', '(']).trim_end_matches([')', ']', '.', ':']);
    let label = if key == first { rest.strip_prefix("- ")? } else { rest }.trim_start();
    let is_letter = key.len() == 1 && key.starts_with(|c: char| c.is_ascii_alphabetic()) && first.ends_with([')', ']']);
    ((is_letter || is_number(key)) && !label.is_empty()).then_some((key, label))
}

/// `3  Latte`, as its key and its label.
pub(super) fn split_tag(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_once("  ")?;
    (is_number(key) && rest.trim_start().starts_with(char::is_alphabetic)).then(|| (key, rest.trim_start()))
}

fn is_number(text: &str) -> bool {
    (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The items on one row: several in columns, or one as a table's row.
fn row_items(screen: &Screen, row: usize) -> Vec<Item> {
    let cells = &screen.rows()[row];
    let text = cells.text();
    let fields: Vec<&str> = text
        .split(|c: char| glyph::is_frame(c.encode_utf8(&mut [0; 4])))
        .flat_map(|part| part.split("  "))
        .map(str::trim)
        .filter(|field| !field.is_empty())
        .collect();
    let item = |key: &str, label: &str| Item {
        label: label.to_owned(),
        text: label.to_owned(),
        key: Some(key.to_owned()),
        place: (row, cells.column_at(text.find(label).unwrap_or(0))),
        ..Item::default()
    };
    match fields[..] {
        [key, label, ..] if is_number(key.trim_end_matches(['.', ')'])) => {
            vec![Item { text: fields[1..].join("  "), ..item(key.trim_end_matches(['.', ')']), label) }]
        }
        [first, ..] if split_number(first).is_some() => {
            fields.iter().filter_map(|field| split_number(field)).map(|(key, label)| item(key, label)).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn find(screen: &Screen, lines: &[Vec<Line<'_>>], prompt: &Prompt) -> Vec<Item> {
    let text_of = |row: usize| lines[row].first().map_or("", Line::text);
    let gather = |rows: &mut dyn Iterator<Item = usize>| -> Vec<Item> {
        rows.map(|row| row_items(screen, row)).take_while(|items| !items.is_empty()).flatten().collect()
    };
    let mut items = gather(&mut (prompt.row + 1..lines.len()));
    if items.is_empty() && prompt.question.is_empty() {
        items = gather(&mut (0..prompt.row).rev());
    }
    // After a wrong answer the question comes again without its list, so go back to its first asking.
    let mut gap = 0;
    let is_marked_so = |row: &usize| {
        text_of(*row)
            .strip_prefix(&prompt.question)
            .is_some_and(|rest| rest.starts_with([':', '>', '?']) || prompt.question.ends_with('?'))
    };
    let first_asking = (0..prompt.row).find(is_marked_so).unwrap_or(prompt.row);
    for row in (0..prompt.row).rev().filter(|_| !prompt.question.is_empty()) {
        if !items.is_empty() || gap > MAX_GAP {
            break;
        }
        items = gather(&mut (0..=row).rev());
        let is_another_question = text_of(row).contains(": ") || text_of(row).contains("? ");
        gap = match text_of(row) {
            text if text.starts_with(&prompt.question) => 0,
            _ if is_another_question && gap > 0 => MAX_GAP + 1,
            _ if is_another_question => {
                MAX_GAP + usize::from(!text_of(row.saturating_sub(1)).starts_with(&prompt.question))
            }
            _ if row > first_asking => 0,
            text => gap + usize::from(text.contains(char::is_alphanumeric)),
        };
    }
    items.sort_by_key(|item| {
        (item.key.as_ref().and_then(|key| key.parse::<u32>().ok()).unwrap_or(u32::MAX), item.place)
    });
    if items.len() < 2 { Vec::new() } else { items }
}

/// A legend under a question on a full screen, such as nano's: each key is inverse, and its label follows.
pub(super) fn legend(screen: &Screen, question_row: usize) -> Vec<Item> {
    let mut items = Vec::new();
    for (row, cells) in screen.rows().iter().enumerate().skip(question_row + 1) {
        let columns: Vec<usize> = (0..cells.width()).collect();
        let runs = columns.chunk_by(|a, b| cells.cell(*a).style.inverse == cells.cell(*b).style.inverse);
        let runs: Vec<_> = runs.skip_while(|run| !cells.cell(run[0]).style.inverse).collect();
        for [key, label] in runs.as_chunks().0 {
            let text = |run: &[usize]| cells.slice(run[0]..run[run.len() - 1] + 1).trim().to_owned();
            let key = match text(key).strip_prefix('^') {
                Some(letter) => format!("Ctrl+{letter}"),
                None if text(key).len() == 1 => text(key).to_lowercase(),
                None => continue,
            };
            items.push(Item {
                label: text(label),
                text: text(label),
                key: Some(key),
                place: (row, label[0]),
                ..Item::default()
            });
        }
    }
    items
}
