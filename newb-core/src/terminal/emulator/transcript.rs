//! All the text that a program has written, as lines, without the echo of input. A program may
//! write only the cells that change, so each line is filled in from the rest of its row.

use std::ops::Range;

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Line;

use super::cells::{self, Grid};
use super::echo::Echoes;
use super::place::Place;
use crate::base::error::{Error, Result};

const MAX_BYTES: usize = 8 << 20;
/// How far back a line that is rewritten in the middle is followed.
const MAX_WRAPPED_ROWS: usize = 64;

#[derive(Default)]
pub(super) struct Transcript {
    text: String,
    open: Option<OpenLine>,
    is_cut: bool,
}

/// The line at the end of the text, which more may be added to.
#[derive(Clone, Copy)]
struct OpenLine {
    offset: usize,
    start: Place,
    /// The row and column just after its text.
    end: (Place, usize),
}

/// The cursor's row, and the column that the next character is for.
fn cursor(grid: &Grid, top: Place) -> (Place, usize) {
    let point = grid.cursor.point;
    (top.below(point.line.0 as isize), point.column.0 + usize::from(grid.cursor.input_needs_wrap))
}

fn copy(grid: &Grid, line: Line, columns: Range<usize>, text: &mut String) {
    grid[line][..][columns].iter().for_each(|cell| cells::push_text(cell, text));
}

impl Transcript {
    /// `text` is about to be written at the cursor.
    pub(super) fn write(&mut self, text: &str, grid: &Grid, top: Place, echoes: &mut Echoes) {
        if self.is_cut {
            return;
        }
        let ((row, column), line) = (cursor(grid, top), grid.cursor.point.line);
        match self.open {
            Some(OpenLine { end, .. }) if end == (row, column) => {}
            Some(OpenLine { end, .. }) if end.0 == row && end.1 < column => {
                copy(grid, line, end.1..column, &mut self.text)
            }
            _ => {
                self.close(grid, top, echoes);
                let above = (1..=(line.0 as usize).min(if top.alternate { 0 } else { MAX_WRAPPED_ROWS }))
                    .take_while(|back| cells::is_wrapped(&grid[line - *back][..]))
                    .count();
                let start = row.below(-(above as isize));
                self.open = Some(OpenLine { offset: self.text.len(), start, end: (row, column) });
                (1..=above).rev().for_each(|back| copy(grid, line - back, 0..grid.columns(), &mut self.text));
                copy(grid, line, 0..column, &mut self.text);
            }
        }
        self.text.push_str(text);
        if self.text.len() > MAX_BYTES {
            *self = Self { is_cut: true, ..Self::default() };
        }
    }

    /// The text has been written.
    pub(super) fn follow_cursor(&mut self, grid: &Grid, top: Place) {
        if let Some(open) = &mut self.open {
            open.end = cursor(grid, top);
        }
    }

    pub(super) fn line_feed(&mut self, grid: &Grid, top: Place, echoes: &mut Echoes) {
        if self.open.is_some() {
            self.close(grid, top, echoes);
        } else if !self.is_cut && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub(super) fn close(&mut self, grid: &Grid, top: Place, echoes: &mut Echoes) {
        if let Some(open) = self.open.take() {
            open.close(&mut self.text, grid, top, echoes);
        }
    }

    pub(super) fn text(&self, grid: &Grid, top: Place, echoes: &Echoes) -> Result<String> {
        if self.is_cut {
            return Err(Error::undecided(format!(
                "The program has printed more than newb keeps ({} MiB of text), so it cannot check all of it.\nMake the program print less, or send its output to a file.",
                MAX_BYTES >> 20
            )));
        }
        let mut text = self.text.clone();
        if let Some(open) = self.open {
            open.close(&mut text, grid, top, &mut echoes.clone());
        }
        Ok(text)
    }
}

impl OpenLine {
    fn close(self, text: &mut String, grid: &Grid, top: Place, echoes: &mut Echoes) {
        let (row, column) = self.end;
        if let Some(line) = row.counted_from(top).filter(|line| *line < grid.screen_lines()).map(Line::from)
            && grid[line][..].iter().skip(column).take(2).any(|cell| cell.c != ' ')
        {
            copy(grid, line, column..grid.columns(), text);
        }
        if let Some(echo) = echoes.find_in_output(self.start, &text[self.offset..]) {
            text.replace_range(self.offset + echo.start..self.offset + echo.end, " ");
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
}
