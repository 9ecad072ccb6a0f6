//! Counting the rows of the last table that a program printed.

use super::page::{self, Page, Passage};
use super::reader;
use super::said::Said;
use super::{align, part, term};

/// The first cells of the table's rows, each with whether it says `state`. `noun` is what the rows
/// are said to be, and must be a word of the table or of a question.
pub(crate) fn tally<'a>(page: &Page<'a>, noun: &str, state: &str) -> Option<Vec<(&'a str, bool)>> {
    let table = page.tables().pop()?;
    let is_kind =
        |word: &term::Term| word.is("empty") || (word.is("kind") && table.header.is_empty()) || page.is_category(word);
    let (state, is_any) = (Said::read(state, false), state.is_empty());
    if !reader::read(noun).iter().all(is_kind) || (state.is_none() && !is_any) {
        return None;
    }
    let row = |(line, cells): &(usize, Vec<&'a str>)| {
        let parts = if table.header.is_empty() { part::read(page.lines[*line].0) } else { page::row(&table, cells) };
        let passage = Passage { parts, text: cells.join("  "), is_row: true, ..Passage::default() };
        let says = |state: &Said| {
            align::find(state, &passage, page)
                .is_some_and(|found| found.telling().iter().any(|stretch| stretch.names_value()))
        };
        let label = cells.iter().find(|cell| cell.contains(char::is_alphabetic)).unwrap_or(&cells[0]);
        (*label, state.as_ref().is_none_or(says))
    };
    // A total is no row, but nothing shows whether its author counts it as one.
    let has_total =
        table.rows.iter().any(|(_, cells)| cells.iter().any(|cell| cell.to_lowercase().starts_with("total")));
    (!has_total).then(|| table.rows.iter().map(row).collect())
}
