//! One row of a screen. Screens share the rows that they have in common, and a row of plain text
//! takes little more room than its text.

use std::ops::Range;
use std::sync::Arc;

use super::Style;

/// One row, up to its last cell that shows anything.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Row {
    cells: Arc<Cells>,
    /// The line goes on in the next row.
    pub wrapped: bool,
}

/// The cells of a row that is being put together.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Cells {
    text: String,
    width: usize,
    /// Where each column's text starts. Empty while each column has one byte.
    offsets: Vec<u32>,
    /// The columns at which the style changes, from the default.
    styles: Vec<(u16, Style)>,
}

/// One place on a [`Screen`](super::Screen).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// A character with its combining marks. The right half of a wide character is empty.
    pub text: &'a str,
    /// Its colours and attributes.
    pub style: Style,
}

impl Cells {
    pub(super) fn with_capacity(columns: usize) -> Self {
        Self { text: String::with_capacity(columns), ..Self::default() }
    }

    /// For the columns that are added from now on.
    pub(super) fn set_style(&mut self, style: Style) {
        if self.styles.last().map_or(Style::default(), |(_, last)| *last) != style {
            self.styles.push((self.width as u16, style));
        }
    }

    pub(super) fn push(&mut self, text: &str) {
        if text.len() != 1 || !self.offsets.is_empty() {
            self.offsets.extend(self.offsets.len() as u32..self.width as u32);
            self.offsets.push(self.text.len() as u32);
        }
        self.text.push_str(text);
        self.width += 1;
    }

    #[inline(always)]
    pub(super) fn push_ascii(&mut self, character: char) {
        if !self.offsets.is_empty() {
            self.offsets.push(self.text.len() as u32);
        }
        self.text.push(character);
        self.width += 1;
    }

    pub(super) fn into_row(self, wrapped: bool) -> Row {
        Row { cells: Arc::new(self), wrapped }
    }
}

impl Row {
    /// A row of the cells that `fill` adds, in the memory of `spare` if nothing else has that.
    pub(super) fn build(spare: Option<Self>, columns: usize, wrapped: bool, fill: impl FnOnce(&mut Cells)) -> Self {
        if let Some(mut row) = spare
            && let Some(cells) = Arc::get_mut(&mut row.cells)
        {
            cells.text.clear();
            cells.offsets.clear();
            cells.styles.clear();
            cells.width = 0;
            fill(cells);
            return Self { wrapped, ..row };
        }
        let mut cells = Cells::with_capacity(columns);
        fill(&mut cells);
        cells.into_row(wrapped)
    }

    pub fn text(&self) -> &str {
        &self.cells.text
    }

    /// How many columns it takes.
    pub fn width(&self) -> usize {
        self.cells.width
    }

    fn offset(&self, column: usize) -> usize {
        match self.cells.offsets.get(column) {
            Some(offset) => *offset as usize,
            None if column < self.width() => column,
            None => self.text().len(),
        }
    }

    pub fn slice(&self, columns: Range<usize>) -> &str {
        &self.text()[self.offset(columns.start)..self.offset(columns.end.max(columns.start))]
    }

    /// The column that holds the byte at `offset` of the text.
    pub(crate) fn column_at(&self, offset: usize) -> usize {
        if self.cells.offsets.is_empty() {
            return offset.min(self.width().saturating_sub(1));
        }
        self.cells.offsets.partition_point(|start| *start as usize <= offset).saturating_sub(1)
    }

    pub fn cell(&self, column: usize) -> Cell<'_> {
        if column >= self.width() {
            return Cell { text: " ", style: Style::default() };
        }
        let styles = &self.cells.styles;
        let run = styles.partition_point(|(start, _)| usize::from(*start) <= column).checked_sub(1);
        Cell { text: self.slice(column..column + 1), style: run.map_or(Style::default(), |run| styles[run].1) }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// This row with other text in its cells. `text_for` is given each cell's offset and text.
    pub(super) fn rewritten(&self, mut text_for: impl FnMut(usize, &str) -> Option<String>) -> Self {
        let mut cells = Cells::with_capacity(self.width());
        for (column, cell) in self.cells().enumerate() {
            cells.set_style(cell.style);
            cells.push(text_for(self.offset(column), cell.text).as_deref().unwrap_or(cell.text));
        }
        cells.into_row(self.wrapped)
    }

    /// This row with spaces in place of these bytes of its text.
    pub(super) fn blanked(&self, bytes: Range<usize>) -> Self {
        if self.cells.offsets.is_empty() {
            let (mut text, bytes) =
                (self.text().to_owned(), bytes.start.min(self.width())..bytes.end.min(self.width()));
            text.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
            return Cells { text, width: self.width(), offsets: Vec::new(), styles: self.cells.styles.clone() }
                .into_row(self.wrapped);
        }
        self.rewritten(|offset, text| {
            // The empty right half of a wide character goes with its left half.
            let is_blanked = offset.checked_sub(usize::from(text.is_empty())).is_some_and(|at| bytes.contains(&at));
            is_blanked.then(|| " ".to_owned())
        })
    }

    /// About how many bytes it holds.
    pub(super) fn memory(&self) -> usize {
        let Cells { text, offsets, styles, .. } = &*self.cells;
        size_of::<Cells>() + text.len() + size_of_val(&offsets[..]) + size_of_val(&styles[..])
    }
}

/// The text of `rows`, with wrapped rows joined.
pub(super) fn join(rows: &[Row]) -> String {
    let mut text = String::with_capacity(rows.iter().map(|row| row.text().len() + 1).sum());
    rows.iter().for_each(|row| append(&mut text, row));
    text.truncate(text.trim_end_matches([' ', '\n']).len());
    text
}

/// Where each row starts in the text of `join`.
pub(super) fn starts(rows: &[Row]) -> Vec<usize> {
    let mut text = String::new();
    let start_of = |row| {
        let start = text.len();
        append(&mut text, row);
        start
    };
    rows.iter().map(start_of).collect()
}

fn append(text: &mut String, row: &Row) {
    text.push_str(row.text());
    if !row.wrapped {
        if text.ends_with(' ') {
            text.truncate(text.trim_end_matches(' ').len());
        }
        text.push('\n');
    }
}

/// The text of the line that starts in the first of `rows`.
pub(super) fn line(rows: &[Row]) -> String {
    let more = rows.iter().take_while(|row| row.wrapped).count();
    rows.iter().take(more + 1).map(Row::text).collect()
}
