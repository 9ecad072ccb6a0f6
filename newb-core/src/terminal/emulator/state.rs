//! Alacritty's terminal, and what we keep track of beside it: which rows have changed, what has
//! scrolled off, and what has been written.

use std::collections::VecDeque;
use std::ops::Range;

use alacritty_terminal::Term;
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Line;
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::{Config, TermMode};
use alacritty_terminal::vte::ansi::{CharsetIndex, Handler, StandardCharset};
use unicode_width::UnicodeWidthChar;

use super::cells;
use super::echo::Echoes;
use super::keyboard::KeyboardStack;
use super::place::Place;
use super::replies::Replies;
use super::scrolled::{HISTORY_ROWS, Scrolled};
use super::transcript::Transcript;
use crate::terminal::screen::{Contents, RowsAbove};
use crate::terminal::{Row, Screen, Size};

pub(super) struct State {
    pub term: Term<Replies>,
    pub replies: Replies,
    /// ASCII that has yet to be written. A run of it is written at once, which is much faster.
    pub pending: String,
    /// The screen's rows, where they have not changed since they were read.
    rows: VecDeque<Option<Row>>,
    last_screen: Option<Screen>,
    /// How many rows have ever scrolled off the main screen, and off the alternate one.
    tops: [isize; 2],
    main_top_at_input: isize,
    pub scrolled: Scrolled,
    pub transcript: Transcript,
    pub echoes: Echoes,
    /// Alacritty keeps these two to itself.
    pub region: Range<usize>,
    pub charset: CharsetIndex,
    pub title: String,
    pub saved_titles: Vec<String>,
    pub keyboards: [KeyboardStack; 2],
}

impl State {
    pub(super) fn new(size: Size) -> Self {
        let replies = Replies::new(size);
        // Our own history takes a tenth of the memory, and none until it is used.
        let config = Config { scrolling_history: 0, ..Config::default() };
        Self {
            term: Term::new(config, &size, replies.clone()),
            replies,
            pending: String::new(),
            rows: vec![Some(Row::default()); size.rows.into()].into(),
            last_screen: None,
            tops: [0; 2],
            main_top_at_input: 0,
            scrolled: Scrolled::default(),
            transcript: Transcript::default(),
            echoes: Echoes::default(),
            region: 0..size.rows.into(),
            charset: CharsetIndex::G0,
            title: String::new(),
            saved_titles: Vec::new(),
            keyboards: Default::default(),
        }
    }

    pub(super) fn is_alternate(&self) -> bool {
        self.term.mode().bits() & TermMode::ALT_SCREEN.bits() != 0
    }

    /// The screen's first row.
    pub(super) fn top(&self) -> Place {
        let alternate = self.is_alternate();
        Place { alternate, row: self.tops[usize::from(alternate)] }
    }

    pub(super) fn cursor_row(&self) -> usize {
        self.term.grid().cursor.point.line.0 as usize
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn keyboard(&self) -> &KeyboardStack {
        &self.keyboards[usize::from(self.is_alternate())]
    }

    pub(super) fn keyboard_mut(&mut self) -> &mut KeyboardStack {
        &mut self.keyboards[usize::from(self.is_alternate())]
    }

    pub(super) fn change_row(&mut self) {
        let row = self.cursor_row();
        self.rows[row] = None;
    }

    pub(super) fn change_all(&mut self) {
        self.rows.iter_mut().for_each(|row| *row = None);
    }

    pub(super) fn end_line(&mut self) {
        let top = self.top();
        self.transcript.close(self.term.grid(), top, &mut self.echoes);
    }

    /// The scrolling region is about to move up.
    pub(super) fn before_scroll(&mut self, count: usize) {
        let (count, alternate) = (count.min(self.region.len()), self.is_alternate());
        if self.region.start == 0 {
            self.tops[usize::from(alternate)] += count as isize;
            for index in (0..count).filter(|_| !alternate) {
                let cells = &self.term.grid()[Line::from(index)][..];
                let row =
                    self.rows[index].take().unwrap_or_else(|| cells::read_row(cells, self.scrolled.take_oldest()));
                self.scrolled.add(row);
            }
        }
        if self.region.len() < self.height() {
            return self.change_all();
        }
        for _ in 0..count {
            self.rows.pop_front();
            self.rows.push_back(None);
        }
    }

    /// The cursor is about to move down a row, or to scroll if it is in the region's last.
    pub(super) fn before_next_row(&mut self) {
        if self.cursor_row() + 1 == self.region.end {
            self.before_scroll(1);
        }
    }

    pub(super) fn before_wrap(&mut self) {
        if self.term.mode().contains(TermMode::LINE_WRAP) {
            // A screen of one row is about to lose that row.
            self.term.grid_mut().cursor_cell().flags.insert(Flags::WRAPLINE);
            self.change_row();
            self.before_next_row();
        }
    }

    /// Writes what is pending. Everything else that a program asks for comes after this.
    #[inline(always)]
    pub(super) fn flush(&mut self) {
        if !self.pending.is_empty() {
            self.write_pending();
        }
    }

    fn write_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        self.write(&pending, |state| {
            let is_plain = state.term.mode().bits() & TermMode::INSERT.bits() == 0
                && matches!(state.term.grid().cursor.charsets[state.charset], StandardCharset::Ascii);
            let mut rest = pending.as_bytes();
            while let [first, others @ ..] = rest {
                let is_direct = is_plain && !state.term.grid().cursor.input_needs_wrap;
                let written = if is_direct { cells::write_ascii(state.term.grid_mut(), rest) } else { 0 };
                if written == 0 {
                    state.put(char::from(*first));
                    rest = others;
                } else {
                    state.change_row();
                    rest = &rest[written..];
                }
            }
        });
        pending.clear();
        self.pending = pending;
    }

    pub(super) fn write_other(&mut self, character: char) {
        if character.width().is_some() {
            self.write(character.encode_utf8(&mut [0; 4]), |state| state.put(character));
        }
    }

    fn write(&mut self, text: &str, put: impl FnOnce(&mut Self)) {
        let (top, grid) = (self.top(), self.term.grid());
        match grid.cursor.charsets[self.charset] {
            StandardCharset::Ascii => self.transcript.write(text, grid, top, &mut self.echoes),
            charset => {
                let text: String = text.chars().map(|character| charset.map(character)).collect();
                self.transcript.write(&text, grid, top, &mut self.echoes);
            }
        }
        put(self);
        let top = self.top();
        self.transcript.follow_cursor(self.term.grid(), top);
    }

    fn put(&mut self, character: char) {
        let (cursor, width) = (&self.term.grid().cursor, character.width().unwrap_or(0));
        if width > 0 && (cursor.input_needs_wrap || (width > 1 && cursor.point.column + 1 >= self.term.columns())) {
            self.before_wrap();
        }
        self.term.input(character);
        self.change_row();
        // Writing over a wide character can reach back into the row that it wrapped from.
        if let Some(above) = self.cursor_row().checked_sub(1) {
            self.rows[above] = None;
        }
    }

    pub(super) fn begin_input(&mut self) {
        self.scrolled.begin_view();
        self.main_top_at_input = self.tops[0];
        self.echoes.forget_above(self.top());
    }

    /// The history is wiped.
    pub(super) fn forget_scrolled(&mut self) {
        (self.scrolled, self.main_top_at_input) = (Scrolled::default(), self.tops[0]);
    }

    pub(super) fn resize(&mut self, size: Size) {
        if (self.term.columns(), self.height()) == (size.columns.into(), size.rows.into()) {
            return;
        }
        self.end_line();
        self.replies.lock().size = size;
        if self.is_alternate() {
            self.term.resize(size);
        } else {
            self.resize_with_history(size);
        }
        (self.rows, self.region) = (vec![None; size.rows.into()].into(), 0..size.rows.into());
    }

    /// Alacritty wraps lines anew and moves rows to and from the history, so it is lent ours.
    fn resize_with_history(&mut self, size: Size) {
        let (grid, history) = (self.term.grid_mut(), std::mem::take(&mut self.scrolled.history));
        grid.update_history(history.len());
        grid.initialize_all();
        for (row, back) in history.iter().rev().zip(1..) {
            cells::write_row(row, &mut grid[Line(-back)][..]);
        }
        grid.update_history(HISTORY_ROWS);
        self.term.resize(size);
        let grid = self.term.grid_mut();
        let rows = (grid.topmost_line().0..0).map(|line| cells::read_row(&grid[Line(line)][..], None));
        self.scrolled.history = rows.collect();
        grid.update_history(0);
        grid.truncate();
    }

    pub(super) fn screen(&mut self) -> Screen {
        let above = if self.is_alternate() { RowsAbove::default() } else { self.scrolled.above(0) };
        let (grid, last) = (self.term.grid(), self.last_screen.as_ref().map_or(&[][..], Screen::rows));
        // A row that was drawn again as it was is shared with the last screen.
        let read = |index: usize| {
            let row = cells::read_row(&grid[Line(index as i32)][..], None);
            last.get(index).filter(|last| **last == row).cloned().unwrap_or(row)
        };
        let rows = self.rows.iter_mut().enumerate().map(|(index, row)| row.get_or_insert_with(|| read(index)).clone());
        let screen = Screen::new(Contents {
            rows: rows.collect(),
            columns: grid.columns(),
            cursor: (grid.cursor.point.line.0 as usize, grid.cursor.point.column.0),
            cursor_visible: self.term.mode().contains(TermMode::SHOW_CURSOR),
            alternate: self.is_alternate(),
            title: self.title.clone(),
            is_cut: false,
            echoes: Vec::new(),
            above,
        });
        self.last_screen.insert(screen).clone()
    }

    /// Nothing scrolls off the alternate screen: what leaves it is gone, as in a pager.
    pub(super) fn view(&mut self, screen: Screen) -> Screen {
        let top = self.top();
        if self.echoes.is_empty() && (top.alternate || self.scrolled.len() == 0) {
            return screen;
        }
        let (mut rows, cut_at) = if top.alternate { (Vec::new(), None) } else { self.scrolled.rows() };
        let (scrolled, after_cut) = (rows.len(), cut_at.map_or(0, |at| at + 1));
        rows.extend_from_slice(screen.rows());
        let (first, first_after_cut) =
            (Place { row: self.main_top_at_input, ..top }, top.below(after_cut as isize - scrolled as isize));
        let index_of = |place: Place| {
            let before_cut = || place.counted_from(first).filter(|index| Some(*index) < cut_at);
            place.counted_from(first_after_cut).map(|index| after_cut + index).or_else(before_cut)
        };
        let Contents { columns, cursor, cursor_visible, alternate, ref title, .. } = *screen.contents();
        Screen::new(Contents {
            echoes: self.echoes.find_in_view(&rows, index_of),
            rows,
            columns,
            cursor: (scrolled + cursor.0, cursor.1),
            cursor_visible,
            alternate,
            title: title.clone(),
            is_cut: cut_at.is_some(),
            above: if alternate { RowsAbove::default() } else { self.scrolled.above(scrolled) },
        })
    }
}
