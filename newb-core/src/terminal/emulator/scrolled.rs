//! The rows that have scrolled off the main screen. Of those since the last input, all are kept up
//! to the limit, and past it the first and the last.

use std::collections::VecDeque;

use crate::terminal::Row;
use crate::terminal::row::Cells;
use crate::terminal::screen::{MAX_SCROLLED_BYTES, MAX_SCROLLED_ROWS, RowsAbove};

pub(super) const HISTORY_ROWS: usize = 2000;

#[derive(Default)]
pub(super) struct Scrolled {
    /// The last rows, whenever they scrolled off.
    pub history: VecDeque<Row>,
    /// The first since the last input.
    first: Vec<Row>,
    bytes: usize,
    /// How many have come since `first` was full.
    later: usize,
}

impl Scrolled {
    /// How many a view has.
    pub(super) fn len(&self) -> usize {
        self.first.len() + self.later.min(HISTORY_ROWS)
    }

    /// The row that the next would push out of the history, for its memory to be used again.
    pub(super) fn take_oldest(&mut self) -> Option<Row> {
        if self.history.len() >= HISTORY_ROWS { self.history.pop_front() } else { None }
    }

    pub(super) fn add(&mut self, row: Row) {
        if self.first.len() < MAX_SCROLLED_ROWS && self.bytes < MAX_SCROLLED_BYTES {
            self.bytes += row.memory();
            self.first.push(row.clone());
        } else {
            self.later += 1;
        }
        self.take_oldest();
        self.history.push_back(row);
    }

    /// The rows before the last `shown`.
    pub(super) fn above(&self, shown: usize) -> RowsAbove {
        let end = self.history.len().saturating_sub(shown);
        RowsAbove(self.history.range(end.saturating_sub(RowsAbove::MAX)..end).cloned().collect())
    }

    pub(super) fn begin_view(&mut self) {
        (self.first, self.bytes, self.later) = Default::default();
    }

    /// A view's rows, and how many of them come before the one that stands for those dropped, if any were.
    pub(super) fn rows(&self) -> (Vec<Row>, Option<usize>) {
        let (mut rows, is_cut) = (self.first.clone(), self.later > HISTORY_ROWS);
        if is_cut {
            let mut gap = Cells::default();
            gap.push("⋮");
            rows.last_mut().into_iter().for_each(|last| last.wrapped = false);
            rows.push(gap.into_row(false));
        }
        rows.extend(self.history.range(self.history.len().saturating_sub(self.later)..).cloned());
        (rows, is_cut.then_some(self.first.len()))
    }
}
