//! A screen as SVG. It uses attributes alone, so it looks the same in a page, an `<img>` or a README.

mod look;
pub mod pieces;

use std::fmt::Write;

pub use look::{GROUND, INK, Look};
use pieces::Piece;

use crate::base::html::Text;
use crate::terminal::Screen;

pub const CELL_WIDTH: usize = 9;
pub const CELL_HEIGHT: usize = 18;
pub const BASELINE: usize = 14;
pub const MARGIN: usize = 14;
pub const FONT: &str = r#"font-family="ui-monospace,Menlo,'DejaVu Sans Mono',Consolas,monospace" font-size="15""#;

impl Screen {
    /// The screen as an SVG image, with its colours and its cursor.
    ///
    /// The screen that `Flow::screen` gives is not masked, so neither is its image.
    ///
    /// ```
    /// let svg = newb::Flow::spawn("echo hello").screen().to_svg();
    /// assert!(svg.starts_with("<svg") && svg.contains(">hello</text>"));
    /// ```
    pub fn to_svg(&self) -> String {
        let ((columns, rows), mut grounds, mut lines) = (self.size(), String::new(), String::new());
        for (index, row) in self.rows().iter().enumerate() {
            for piece in pieces::of(row, columns) {
                draw(&piece, index, &mut grounds, &mut lines);
            }
        }
        if self.is_cursor_visible() {
            let (row, column) = pieces::cursor(self);
            let _ = writeln!(grounds, r#"<rect {} fill="{INK}" opacity=".55"/>"#, cells(row, column, 1));
        }
        let (width, height) = (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{GROUND}\"/>\n\
             <g shape-rendering=\"crispEdges\">\n{grounds}</g>\n<g {FONT} fill=\"{INK}\">\n{lines}</g>\n</svg>\n"
        )
    }
}

fn draw(piece: &Piece, row: usize, grounds: &mut String, lines: &mut String) {
    let Look { background, attributes, has_line } = Look::of(piece.style);
    if let Some(color) = background {
        let _ = writeln!(grounds, r#"<rect {} fill="{color}"/>"#, cells(row, piece.column, piece.width));
    }
    if has_line || !piece.text.trim_matches(' ').is_empty() {
        let (x, y) = (MARGIN + piece.column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT + BASELINE);
        let spaces = if piece.text.contains(' ') { r#" xml:space="preserve""# } else { "" };
        let (length, text) = (piece.width * CELL_WIDTH, Text(&piece.text));
        let _ = writeln!(lines, r#"<text x="{x}" y="{y}" textLength="{length}"{spaces}{attributes}>{text}</text>"#);
    }
}

fn cells(row: usize, column: usize, width: usize) -> String {
    let (x, y) = (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT);
    format!(r#"x="{x}" y="{y}" width="{}" height="{CELL_HEIGHT}""#, width * CELL_WIDTH)
}
