//! What the terminal showed at one moment. A `Screen` never changes, and is cheap to clone.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use super::{Size, Style};
use crate::cassette::Masker;

/// The visible screen at one moment.
///
/// It derefs to its text, in which a line that the terminal wrapped is one line, and blank space at
/// the end of a line or of the screen is left out. Rows and columns count from 0.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen(Arc<Contents>);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Contents {
    pub text: String,
    pub rows: Vec<Row>,
    pub size: Size,
    pub cursor: (usize, usize),
    pub cursor_visible: bool,
    pub alternate: bool,
    pub title: String,
}

/// One row, up to its last cell that shows anything.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Row {
    text: String,
    /// For each column: where its text starts, and its style.
    cells: Vec<(u32, Style)>,
    /// The line goes on in the next row.
    pub wrapped: bool,
}

/// One place on a [`Screen`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// A character with its combining marks. The right half of a wide character is empty.
    pub text: &'a str,
    /// Its colours and attributes.
    pub style: Style,
}

impl Row {
    pub(super) fn with_capacity(columns: usize, wrapped: bool) -> Self {
        Self { text: String::with_capacity(columns), cells: Vec::with_capacity(columns), wrapped }
    }

    /// Adds a column, whose text is to be pushed onto the result.
    pub(super) fn add_cell(&mut self, style: Style) -> &mut String {
        self.cells.push((self.text.len() as u32, style));
        &mut self.text
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// How many columns it takes.
    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    fn offset(&self, column: usize) -> usize {
        self.cells.get(column).map_or(self.text.len(), |(offset, _)| *offset as usize)
    }

    pub(crate) fn slice(&self, columns: Range<usize>) -> &str {
        &self.text[self.offset(columns.start)..self.offset(columns.end.max(columns.start))]
    }

    /// The column that holds the byte at `offset` of the text.
    pub(crate) fn column_at(&self, offset: usize) -> usize {
        self.cells.partition_point(|(start, _)| *start as usize <= offset).saturating_sub(1)
    }

    pub(crate) fn cell(&self, column: usize) -> Cell<'_> {
        match self.cells.get(column) {
            Some(&(_, style)) => Cell { text: self.slice(column..column + 1), style },
            None => Cell { text: " ", style: Style::default() },
        }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.width()).map(|column| self.cell(column))
    }
}

/// The text of `rows`, with wrapped rows joined.
pub(super) fn join(rows: &[Row]) -> String {
    let mut text = String::with_capacity(rows.iter().map(|row| row.text.len() + 1).sum());
    for row in rows {
        text.push_str(&row.text);
        if !row.wrapped {
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    }
    text.truncate(text.trim_end_matches([' ', '\n']).len());
    text
}

impl Screen {
    pub(super) fn new(contents: Contents) -> Self {
        Self(Arc::new(contents))
    }

    /// Columns and rows, in the type that rows and columns are counted in here.
    pub fn size(&self) -> (usize, usize) {
        (self.0.size.columns.into(), self.0.size.rows.into())
    }

    /// The text of one row as it is displayed, or `None` below the last.
    pub fn row(&self, row: usize) -> Option<&str> {
        Some(self.0.rows.get(row)?.text.trim_end_matches(' '))
    }

    /// The cell at a row and column, or `None` off the screen.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell<'_>> {
        Some(self.0.rows.get(row).filter(|_| column < self.size().0)?.cell(column))
    }

    /// The row and column at which `text` first starts.
    pub fn locate(&self, text: &str) -> Option<(usize, usize)> {
        self.places_of(text).next()
    }

    /// The cursor's row and column.
    pub fn cursor(&self) -> (usize, usize) {
        self.0.cursor
    }

    /// Whether the cursor is shown.
    pub fn is_cursor_visible(&self) -> bool {
        self.0.cursor_visible
    }

    /// Whether this is the alternate screen, which full-screen programs draw on.
    pub fn is_alternate(&self) -> bool {
        self.0.alternate
    }

    /// The window title that the program set; empty if it set none.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.0.rows
    }

    /// Every row and column at which `text` starts.
    pub(crate) fn places_of(&self, text: &str) -> impl Iterator<Item = (usize, usize)> {
        let rows = self.rows();
        rows.iter().enumerate().flat_map(move |(index, row)| {
            let more = rows[index..].iter().take_while(|row| row.wrapped).count();
            let line: String = rows[index..].iter().take(more + 1).map(Row::text).collect();
            let starts = line.match_indices(text).map(|(at, _)| at).filter(|at| *at < row.text.len());
            starts.map(|at| (index, row.column_at(at))).collect::<Vec<_>>()
        })
    }

    /// This screen with each secret's first cell holding its `${NAME}`, and its other cells empty.
    pub(crate) fn masked(&self, masker: &Masker) -> Self {
        let mut contents = Contents { title: masker.mask(self.title()), ..Contents::clone(&self.0) };
        // Programs also wrap lines themselves, so a row that is full may go on in the next.
        for line in contents.rows.split_inclusive_mut(|row| !row.wrapped && row.width() + 1 < self.size().0) {
            let secrets = masker.find(&line.iter().map(Row::text).collect::<String>());
            let mut offset = 0;
            for row in line.iter_mut().filter(|_| !secrets.is_empty()) {
                let mut masked = Row::with_capacity(row.width(), row.wrapped);
                for cell in row.cells() {
                    let text = masked.add_cell(cell.style);
                    match secrets.iter().find(|(place, _)| place.contains(&offset)) {
                        None => text.push_str(cell.text),
                        Some((place, name)) if place.start == offset && !cell.text.is_empty() => {
                            text.extend(["${", name, "}"])
                        }
                        Some(_) => {}
                    }
                    offset += cell.text.len();
                }
                *row = masked;
            }
        }
        contents.text = join(&contents.rows);
        Self::new(contents)
    }
}

impl Deref for Screen {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.text
    }
}

impl AsRef<str> for Screen {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}
