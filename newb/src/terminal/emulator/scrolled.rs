//! The rows that have scrolled off the main screen since the last input. They stay in Alacritty's
//! history until they are wanted or it would drop them. Past the limit, the first and the last are kept.

use super::cells::{self, Grid};
use crate::terminal::Row;
use crate::terminal::row::Cells;
use crate::terminal::screen::{MAX_SCROLLED_BYTES, MAX_SCROLLED_ROWS};

/// The length of Alacritty's history.
pub(super) const HISTORY_ROWS: usize = 2000;

#[derive(Default)]
pub(super) struct Scrolled {
    first: Vec<Row>,
    bytes: usize,
    /// Rows after `first` were dropped.
    pub is_cut: bool,
    /// How many rows, at the end of the history, come after those.
    in_history: usize,
}

impl Scrolled {
    pub(super) fn len(&self) -> usize {
        self.first.len() + self.in_history
    }

    /// So many rows are about to go into the history.
    pub(super) fn add(&mut self, grid: &Grid, count: usize) {
        let overflow = (self.in_history + count).saturating_sub(HISTORY_ROWS);
        self.take(grid, overflow);
        self.in_history += count;
    }

    /// Rows that were cleared are about to go into the history.
    pub(super) fn detach(&mut self, grid: &Grid) {
        self.take(grid, self.in_history);
    }

    fn has_room(&self) -> bool {
        self.first.len() < MAX_SCROLLED_ROWS && self.bytes < MAX_SCROLLED_BYTES
    }

    /// Takes the oldest out of the history's care.
    fn take(&mut self, grid: &Grid, count: usize) {
        for _ in 0..count {
            if self.has_room() {
                let row = cells::read_row(&grid[alacritty_terminal::index::Line(-(self.in_history as i32))][..]);
                self.bytes += row.memory();
                self.first.push(row);
            } else {
                self.is_cut = true;
            }
            self.in_history -= 1;
        }
    }

    /// The rows, and how many of them come before the one that stands for those dropped, if any were.
    pub(super) fn rows(&mut self, grid: &Grid) -> (Vec<Row>, Option<usize>) {
        while self.in_history > 0 && self.has_room() {
            self.take(grid, 1);
        }
        let mut rows = self.first.clone();
        if self.is_cut {
            let mut gap = Cells::default();
            gap.push("⋮");
            rows.last_mut().into_iter().for_each(|last| last.wrapped = false);
            rows.push(gap.into_row(false));
        }
        rows.extend(cells::read_rows(grid, -(self.in_history as i32)..0));
        (rows, self.is_cut.then_some(self.first.len()))
    }
}
