//! Reading and writing Alacritty's cells. The loops are plain, as users' debug builds run them for
//! every cell.

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi::{Color, NamedColor};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::terminal::{Row, Style};

pub(super) type Grid = alacritty_terminal::Grid<Cell>;

const MAX_COMBINING_MARKS: usize = 16;
const SPACER: u16 = Flags::WIDE_CHAR_SPACER.bits() | Flags::LEADING_WIDE_CHAR_SPACER.bits();
const HIDDEN: u16 = Flags::HIDDEN.bits();
const WIDE: u16 = Flags::WIDE_CHAR.bits() | Flags::WIDE_CHAR_SPACER.bits();

pub(super) fn is_wrapped(cells: &[Cell]) -> bool {
    cells.last().is_some_and(|cell| cell.flags.contains(Flags::WRAPLINE))
}

/// `spare` is a row that is no longer wanted.
pub(super) fn read_row(cells: &[Cell], spare: Option<Row>) -> Row {
    let mut shown = cells;
    while let [rest @ .., Cell { c: ' ', extra: None, bg: Color::Named(NamedColor::Background), flags, .. }] = shown
        && flags.bits() == 0
    {
        shown = rest;
    }
    Row::build(spare, shown.len(), is_wrapped(cells), |row| {
        let mut text = String::new();
        while let [first, rest @ ..] = shown {
            row.set_style(Style::of(first));
            let flags = first.flags.bits();
            while let [cell @ Cell { c: ' '..='~', extra: None, .. }, rest @ ..] = shown
                && flags & (SPACER | HIDDEN) == 0
                && cell.flags.bits() == flags
                && is_same(cell.fg, first.fg)
                && is_same(cell.bg, first.bg)
            {
                row.push_ascii(cell.c);
                shown = rest;
            }
            if shown.len() > rest.len() {
                text.clear();
                push_text(first, &mut text);
                row.push(&text);
                shown = rest;
            }
        }
    })
}

/// The reverse of `read_row`, onto blank cells.
pub(super) fn write_row(row: &Row, cells: &mut [Cell]) {
    let last = cells.len() - 1;
    for (column, shown) in row.cells().enumerate().take(cells.len()) {
        let (cell, mut characters) = (&mut cells[column], shown.text.chars());
        shown.style.apply(cell);
        match characters.next() {
            Some(first) => {
                cell.c = first;
                cell.flags.set(Flags::WIDE_CHAR, first.width() == Some(2));
                characters.for_each(|mark| cell.push_zerowidth(mark));
            }
            None if column > 0 && row.cell(column - 1).text.width() == 2 => cell.flags |= Flags::WIDE_CHAR_SPACER,
            None => cell.flags |= Flags::LEADING_WIDE_CHAR_SPACER,
        }
    }
    cells[last].flags.set(Flags::WRAPLINE, row.wrapped);
}

#[inline(always)]
fn is_same(one: Color, other: Color) -> bool {
    match (one, other) {
        (Color::Named(one), Color::Named(other)) => one as usize == other as usize,
        _ => one == other,
    }
}

/// A tab shows as the spaces up to its stop.
pub(super) fn push_text(cell: &Cell, text: &mut String) {
    match cell.flags.bits() {
        flags if flags & SPACER != 0 => {}
        flags if flags & HIDDEN != 0 || cell.c == '\t' => text.push(' '),
        _ => {
            text.push(cell.c);
            text.extend(cell.zerowidth().unwrap_or_default().iter().take(MAX_COMBINING_MARKS));
        }
    }
}

/// Writes as much ASCII as fits in the cursor's row, stopping at a wide character. Says how much.
pub(super) fn write_ascii(grid: &mut Grid, text: &[u8]) -> usize {
    let (point, columns, pen) = (grid.cursor.point, grid.columns(), grid.cursor.template.clone());
    let end = columns.min(point.column.0 + text.len());
    let (cells, mut written) = (&mut grid[point.line][point.column..Column(end)], 0);
    while written < cells.len() && cells[written].flags.bits() & WIDE == 0 {
        let cell = &mut cells[written];
        (cell.c, cell.fg, cell.bg, cell.flags) = (text[written] as char, pen.fg, pen.bg, pen.flags);
        if !matches!((&cell.extra, &pen.extra), (None, None)) {
            cell.extra.clone_from(&pen.extra);
        }
        written += 1;
    }
    let next = point.column.0 + written;
    (grid.cursor.point.column.0, grid.cursor.input_needs_wrap) = (next.min(columns - 1), next == columns);
    written
}

pub(super) fn trim_combining_marks(grid: &mut Grid) {
    for line in grid.topmost_line().0..=grid.bottommost_line().0 {
        // Borrowing a row to write would mark all of it as in use, and slow its next reset.
        let overgrown = |cell: &Cell| {
            cell.extra.is_some() && cell.zerowidth().is_some_and(|marks| marks.len() > MAX_COMBINING_MARKS)
        };
        while let Some(column) = grid[Line(line)][..].iter().position(overgrown) {
            grid[Line(line)][Column(column)].extra = None;
        }
    }
}
