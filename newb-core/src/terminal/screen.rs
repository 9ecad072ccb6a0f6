//! What the terminal showed at one moment. A `Screen` never changes, and is cheap to clone.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use super::row::{self, Cell, Row};
use crate::base::error::{Error, Result};
use crate::cassette::Masker;

/// How much of what scrolls off after one input is kept.
pub(super) const MAX_SCROLLED_ROWS: usize = 50_000;
pub(super) const MAX_SCROLLED_BYTES: usize = 16 << 20;

/// The visible screen at one moment.
///
/// It derefs to its text, in which a line that the terminal wrapped is one line, and blank space at
/// the end of a line or of the screen is left out. Rows and columns count from 0.
#[derive(Clone)]
pub struct Screen(Arc<(Contents, OnceLock<String>)>);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Contents {
    #[doc(hidden)]
    pub rows: Vec<Row>,
    pub columns: usize,
    pub cursor: (usize, usize),
    pub cursor_visible: bool,
    pub alternate: bool,
    pub title: String,
    /// In a view: more scrolled off than is kept, so rows are missing from its middle.
    pub is_cut: bool,
    /// In a view: each echo of a submitted line, as a row and bytes of the line that starts there.
    pub echoes: Vec<(usize, Range<usize>)>,
    pub above: RowsAbove,
}

/// The rows that scrolled off last, where a key on the screen may start. They are no part of what is shown.
#[derive(Clone, Default, Eq)]
pub(super) struct RowsAbove(pub Vec<Row>);

impl RowsAbove {
    /// More than the lines of a private key of 4,096 bits.
    pub(super) const MAX: usize = 64;
}

impl PartialEq for RowsAbove {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Screen {
    pub(super) fn new(contents: Contents) -> Self {
        Self(Arc::new((contents, OnceLock::new())))
    }

    pub(super) fn contents(&self) -> &Contents {
        &self.0.0
    }

    /// Columns and rows, in the type that rows and columns are counted in here.
    pub fn size(&self) -> (usize, usize) {
        (self.contents().columns, self.rows().len())
    }

    /// The text of one row as it is displayed, or `None` below the last.
    pub fn row(&self, row: usize) -> Option<&str> {
        Some(self.rows().get(row)?.text().trim_end_matches(' '))
    }

    /// The cell at a row and column, or `None` off the screen.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell<'_>> {
        Some(self.rows().get(row).filter(|_| column < self.size().0)?.cell(column))
    }

    /// The row and column at which `text` first starts.
    pub fn locate(&self, text: &str) -> Option<(usize, usize)> {
        self.places_of(text).next()
    }

    /// The cursor's row and column.
    pub fn cursor(&self) -> (usize, usize) {
        self.contents().cursor
    }

    /// Whether the cursor is shown.
    pub fn is_cursor_visible(&self) -> bool {
        self.contents().cursor_visible
    }

    /// Whether this is the alternate screen, which full-screen programs draw on.
    pub fn is_alternate(&self) -> bool {
        self.contents().alternate
    }

    /// The window title that the program set; empty if it set none.
    pub fn title(&self) -> &str {
        &self.contents().title
    }

    pub fn rows(&self) -> &[Row] {
        &self.contents().rows
    }

    /// Every row and column at which `text` starts.
    pub(crate) fn places_of(&self, text: &str) -> impl Iterator<Item = (usize, usize)> {
        let rows = self.rows();
        rows.iter().enumerate().flat_map(move |(index, row)| {
            let line = row::line(&rows[index..]);
            let starts = line.match_indices(text).map(|(at, _)| at).filter(|at| *at < row.text().len());
            starts.map(|at| (index, row.column_at(at))).collect::<Vec<_>>()
        })
    }

    /// Fails if rows are missing from a view, so that it cannot show that anything is absent.
    #[doc(hidden)]
    pub fn require_whole(&self) -> Result<()> {
        if !self.contents().is_cut {
            return Ok(());
        }
        Err(Error::undecided(format!(
            "More has scrolled off since the last input than newb keeps ({MAX_SCROLLED_ROWS} rows or {} MiB), so it cannot check all of it.\nMake the program print less, or send its output to a file.",
            MAX_SCROLLED_BYTES >> 20
        )))
    }

    /// A view with spaces in place of the echo of each line that the test submitted.
    pub(crate) fn without_echo(&self) -> Self {
        if self.contents().echoes.is_empty() {
            return self.clone();
        }
        let mut contents = self.contents().clone();
        // The latest first, as blanking a wide character moves the bytes after it.
        for (first, echo) in std::mem::take(&mut contents.echoes).into_iter().rev() {
            let mut start = 0;
            for row in &mut contents.rows[first..] {
                let length = row.text().len();
                *row = row.blanked(echo.start.saturating_sub(start)..echo.end - start);
                start += length;
                if start >= echo.end {
                    break;
                }
            }
        }
        Self::new(contents)
    }

    /// Whether these bytes of a view's text are nothing but blank space and the echo of submitted lines.
    #[doc(hidden)]
    pub fn is_echo(&self, bytes: Range<usize>) -> bool {
        let Contents { echoes, rows, .. } = self.contents();
        let Some(last) = echoes.iter().map(|(row, _)| *row).max() else { return false };
        let starts = row::starts(&rows[..=last]);
        let is_echo =
            |at| echoes.iter().any(|(row, echo)| (starts[*row] + echo.start..starts[*row] + echo.end).contains(&at));
        let mut shown = self[bytes.clone()].char_indices().filter(|(_, c)| !c.is_whitespace()).peekable();
        shown.peek().is_some() && shown.all(|(at, _)| is_echo(bytes.start + at))
    }

    /// About how many bytes it holds, if it shares none.
    #[doc(hidden)]
    pub fn memory(&self) -> usize {
        self.rows().iter().map(|row| row.memory() + row.text().len()).sum()
    }

    /// This screen with each secret's first cell holding its `${NAME}`, and its other cells empty.
    /// It no longer knows its echoes.
    #[doc(hidden)]
    pub fn masked(&self, masker: &Masker) -> Self {
        let mut contents = Contents { title: masker.mask(self.title()), echoes: Vec::new(), ..self.contents().clone() };
        let RowsAbove(above) = std::mem::take(&mut contents.above);
        let informed = above.last().map(|last| {
            let top = &self.rows()[..self.rows().len().min(RowsAbove::MAX)];
            masker.after(&(row::join(&above) + if last.wrapped { "" } else { "\n" }), &row::join(top))
        });
        let masker = informed.as_ref().unwrap_or(masker);
        let secrets = masker.search_rows(self.rows().iter().map(|row| (row.text(), row.wrapped)));
        for (row, secrets) in contents.rows.iter_mut().zip(secrets).filter(|(_, secrets)| !secrets.is_empty()) {
            *row = row.rewritten(|offset, text| {
                let (place, placeholder) = secrets.iter().find(|(place, _)| place.contains(&offset))?;
                Some(if place.start == offset && !text.is_empty() { placeholder.to_string() } else { String::new() })
            });
        }
        Self::new(contents)
    }
}

impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.contents() == other.contents()
    }
}

impl Eq for Screen {}

impl Deref for Screen {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.1.get_or_init(|| row::join(self.rows()))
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
