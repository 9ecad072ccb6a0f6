//! Screens as the escape sequences that draw them on another terminal: moves, colours and text, no more.

use std::fmt::Write;

use newb_core::svg::pieces;
use newb_core::terminal::{Color, Screen, Style};

/// Remembers what it drew last, and draws only what has changed.
#[derive(Default)]
pub(crate) struct Painter {
    shown: Option<Screen>,
}

impl Painter {
    /// Empty if `screen` is already shown.
    pub(crate) fn paint(&mut self, screen: &Screen) -> String {
        if self.shown.as_ref() == Some(screen) {
            return String::new();
        }
        let before = self.shown.replace(screen.clone()).filter(|before| before.size() == screen.size());
        let mut output = String::from(if before.is_some() { "\x1b[?25l" } else { "\x1b[?25l\x1b[0m\x1b[2J" });
        for (index, row) in screen.rows().iter().enumerate() {
            if before.as_ref().map_or(row.width() == 0, |before| before.rows()[index] == *row) {
                continue;
            }
            let _ = write!(output, "\x1b[{};1H\x1b[2K", index + 1);
            for piece in pieces::of(row, screen.size().0) {
                let _ = match codes(piece.style).as_str() {
                    "" => write!(output, "{}", piece.text),
                    codes => write!(output, "\x1b[0{codes}m{}\x1b[0m", piece.text),
                };
            }
        }
        let (row, column) = pieces::cursor(screen);
        let _ = write!(output, "\x1b[{};{}H", row + 1, column + 1);
        output + if screen.is_cursor_visible() { "\x1b[?25h" } else { "" }
    }
}

fn codes(style: Style) -> String {
    let Style { bold, dim, italic, underline, inverse, strikethrough, .. } = style;
    let attributes =
        [(bold, ";1"), (dim, ";2"), (italic, ";3"), (underline, ";4"), (inverse, ";7"), (strikethrough, ";9")];
    let mut codes: String = attributes.into_iter().filter_map(|(is_set, code)| is_set.then_some(code)).collect();
    for (base, color) in [(30, style.foreground), (40, style.background)] {
        let _ = match color {
            Color::Default => Ok(()),
            Color::Indexed(index @ 0..8) => write!(codes, ";{}", base + index),
            Color::Indexed(index @ 8..16) => write!(codes, ";{}", base + 52 + index),
            Color::Indexed(index) => write!(codes, ";{};5;{index}", base + 8),
            Color::Rgb(r, g, b) => write!(codes, ";{};2;{r};{g};{b}", base + 8),
        };
    }
    codes
}
