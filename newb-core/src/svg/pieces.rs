//! A row as pieces of text that each have one style, and where they stand.

use unicode_width::UnicodeWidthChar;

use crate::terminal::{Row, Screen, Style};

pub struct Piece {
    pub text: String,
    pub style: Style,
    pub column: usize,
    pub width: usize,
    is_wide: bool,
}

/// What fits in `columns`. Places are counted from the text, as a secret's `${NAME}` is one cell of
/// any width. Wide characters have pieces of their own, as no font draws them at twice the width.
pub fn of(row: &Row, columns: usize) -> Vec<Piece> {
    let (mut pieces, mut column) = (Vec::<Piece>::new(), 0);
    for (character, style) in row.cells().flat_map(|cell| cell.text.chars().map(move |c| (c, cell.style))) {
        let Some(width) = character.width() else { continue };
        if column + width > columns {
            break;
        }
        match pieces.last_mut() {
            Some(last) if width == 0 || (last.style == style && last.is_wide == (width > 1)) => {
                last.text.push(character);
                last.width += width;
            }
            _ => pieces.push(Piece { text: character.into(), style, column, width, is_wide: width > 1 }),
        }
        column += width;
    }
    pieces
}

/// The cursor's row, and its column as the pieces count them.
pub fn cursor(screen: &Screen) -> (usize, usize) {
    let (row, column) = screen.cursor();
    let before = (0..column).flat_map(|column| screen.rows()[row].cell(column).text.chars());
    (row, before.filter_map(char::width).sum::<usize>().min(screen.size().0 - 1))
}
