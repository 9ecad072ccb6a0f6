//! A row as pieces of text that each have one style, and where they stand.

use unicode_width::UnicodeWidthChar;

use crate::terminal::{Row, Screen, Style};

pub struct Piece {
    pub text: String,
    pub style: Style,
    pub column: usize,
    pub width: usize,
    glyphs: Glyphs,
}

/// A font draws only text at the width of its cells. The rest gets pieces of its own, so that it
/// moves no text beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Glyphs {
    Text,
    Symbols,
    Wide,
}

impl Glyphs {
    fn of(character: char, width: usize, cell: &str) -> Self {
        match character {
            _ if width > 1 => Self::Wide,
            _ if cell.len() > 3 && cell.contains('\u{fe0f}') => Self::Symbols,
            '\0'..'\u{2190}' | '\u{2500}'..'\u{25a0}' => Self::Text,
            _ => Self::Symbols,
        }
    }
}

/// What fits in `columns`. Places are counted from the text, as a secret's `${NAME}` is one cell of any width.
pub fn of(row: &Row, columns: usize) -> Vec<Piece> {
    let (mut pieces, mut column) = (Vec::<Piece>::new(), 0);
    for (character, cell) in row.cells().flat_map(|cell| cell.text.chars().map(move |c| (c, cell))) {
        let Some(width) = character.width() else { continue };
        if column + width > columns {
            break;
        }
        let (style, glyphs) = (cell.style, Glyphs::of(character, width, cell.text));
        match pieces.last_mut() {
            Some(last) if width == 0 || (last.style == style && last.glyphs == glyphs) => {
                last.text.push(character);
                last.width += width;
            }
            _ => pieces.push(Piece { text: character.into(), style, column, width, glyphs }),
        }
        column += width;
    }
    pieces
}

/// Where a row's cell stands, as the pieces count columns.
pub fn column(row: &Row, cell: usize) -> usize {
    (0..cell).flat_map(|cell| row.cell(cell).text.chars()).filter_map(char::width).sum()
}

/// The cursor's row, and its column as the pieces count them.
pub fn cursor(screen: &Screen) -> (usize, usize) {
    let (row, cell) = screen.cursor();
    (row, column(&screen.rows()[row], cell).min(screen.size().0 - 1))
}
