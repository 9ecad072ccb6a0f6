//! A screen as SVG. It uses attributes alone, so it looks the same in a page, an `<img>` or a README.

pub mod pieces;

use std::fmt::Write;

use pieces::Piece;
use unicode_width::UnicodeWidthStr;

use crate::base::html::Text;
use crate::terminal::{Color, Screen, Style};

const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 18;
const BASELINE: usize = 14;
const MARGIN: usize = 14;
const FONT: &str = r#"font-family="ui-monospace,Menlo,'DejaVu Sans Mono',Consolas,monospace" font-size="15""#;
const GROUND: &str = "#14171f";
const INK: &str = "#dde1e8";
/// The first sixteen colours, as they can be read on our ground. xterm's own blue cannot.
const BASIC: [&str; 16] = [
    "#2a2f3a", "#f0626b", "#5fcf80", "#e6c15a", "#5b9cf5", "#c98af0", "#4fc8d6", "#c9ced8", "#7b8394", "#ff8b92",
    "#8ae6a4", "#f5d987", "#8cbcff", "#dfb0fa", "#85e2ec", "#ffffff",
];

/// Red to cyan, for behind light text or on a light ground.
const DEEP: [&str; 6] = ["#b3232d", "#1f8a45", "#a87b12", "#2551b5", "#8a3fb8", "#17879a"];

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
        let (width, height) = pixels(self.size());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n{}</svg>\n",
            drawing(self, self.size())
        )
    }
}

/// The width and height of a drawing of so many columns and rows.
pub fn pixels((columns, rows): (usize, usize)) -> (usize, usize) {
    (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN)
}

/// The columns and rows that hold all there is to see.
pub fn extent(screen: &Screen) -> (usize, usize) {
    let ends = (1..).zip(screen.rows()).filter_map(|(count, row)| {
        pieces::of(row, screen.size().0).last().map(|piece| (piece.column + piece.width, count))
    });
    let (row, column) = pieces::cursor(screen);
    ends.fold((column + 1, row + 1), |most, end| (most.0.max(end.0), most.1.max(end.1)))
}

/// What goes inside an `<svg>` with room for `size`.
pub fn drawing(screen: &Screen, size: (usize, usize)) -> String {
    let (mut grounds, mut lines) = (String::new(), String::new());
    for (index, row) in screen.rows().iter().enumerate() {
        for piece in pieces::of(row, screen.size().0) {
            draw(&piece, index, &mut grounds, &mut lines);
        }
    }
    if screen.is_cursor_visible() {
        let (row, column) = pieces::cursor(screen);
        let _ = writeln!(grounds, r#"<rect {} fill="{INK}" opacity=".55"/>"#, cells(row, column, 1));
    }
    let (width, height) = pixels(size);
    format!(
        "<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{GROUND}\"/>\n\
         <g shape-rendering=\"crispEdges\">\n{grounds}</g>\n<g {FONT} fill=\"{INK}\">\n{lines}</g>\n"
    )
}

/// A frame around the last place where `text` stands within one row.
pub fn spotlight(screen: &Screen, text: &str) -> Option<String> {
    screen.rows().iter().enumerate().rev().find_map(|(index, row)| {
        let column = row.text()[..row.text().find(text)?].width();
        Some(format!(r#"<rect class="spotlight" {} rx="2" fill="none"/>"#, cells(index, column, text.width())))
    })
}

fn draw(piece: &Piece, row: usize, grounds: &mut String, lines: &mut String) {
    let Style { bold, dim, italic, underline, inverse, strikethrough, .. } = piece.style;
    let Style { foreground, background, .. } = piece.style;
    let (is_on_light, is_dark_text) = (matches!(background, Color::Indexed(7 | 15)), foreground == Color::Indexed(0));
    let (ink, ground) = (fill(foreground, INK, is_on_light), fill(background, GROUND, !is_dark_text));
    let (ink, ground) = if inverse { (ground, ink) } else { (ink, ground) };
    if ground != GROUND {
        let _ = writeln!(grounds, r#"<rect {} fill="{ground}"/>"#, cells(row, piece.column, piece.width));
    }
    if piece.text.trim_matches(' ').is_empty() && !underline && !strikethrough {
        return;
    }
    let (x, y) = (MARGIN + piece.column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT + BASELINE);
    let _ = write!(lines, r#"<text x="{x}" y="{y}" textLength="{}""#, piece.width * CELL_WIDTH);
    let attributes = [
        (piece.text.contains(' '), r#" xml:space="preserve""#),
        (ink != INK, &format!(r#" fill="{ink}""#)),
        (bold, r#" font-weight="bold""#),
        (dim, r#" opacity=".6""#),
        (italic, r#" font-style="italic""#),
        (underline && !strikethrough, r#" text-decoration="underline""#),
        (strikethrough && !underline, r#" text-decoration="line-through""#),
        (strikethrough && underline, r#" text-decoration="underline line-through""#),
    ];
    lines.extend(attributes.into_iter().filter_map(|(is_set, attribute)| is_set.then_some(attribute)));
    let _ = writeln!(lines, ">{}</text>", Text(&piece.text));
}

fn cells(row: usize, column: usize, width: usize) -> String {
    let (x, y) = (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT);
    format!(r#"x="{x}" y="{y}" width="{}" height="{CELL_HEIGHT}""#, width * CELL_WIDTH)
}

fn fill(color: Color, default: &str, is_deep: bool) -> String {
    match (color, color.rgb()) {
        (Color::Indexed(index @ 1..7), _) if is_deep => DEEP[usize::from(index) - 1].to_owned(),
        (Color::Indexed(index @ 0..16), _) => BASIC[usize::from(index)].to_owned(),
        (_, Some([r, g, b])) => format!("#{r:02x}{g:02x}{b:02x}"),
        (_, None) => default.to_owned(),
    }
}
