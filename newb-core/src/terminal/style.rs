//! How a cell is drawn.

use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi;

/// A colour, as the program asked for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Color {
    /// The terminal's own foreground or background.
    #[default]
    Default,
    /// One of the 256 palette colours: 0 to 7 are black, red, green, yellow, blue, magenta, cyan
    /// and white, and 8 to 15 are their bright forms.
    Indexed(u8),
    /// Red, green and blue.
    Rgb(u8, u8, u8),
}

/// A cell's colours and attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Style {
    /// The colour of the text, before `inverse` is applied.
    pub foreground: Color,
    /// The colour behind the text, before `inverse` is applied.
    pub background: Color,
    /// Bold.
    pub bold: bool,
    /// Faint.
    pub dim: bool,
    /// Italic.
    pub italic: bool,
    /// Underlined, in any of the ways.
    pub underline: bool,
    /// Foreground and background are swapped.
    pub inverse: bool,
    /// Crossed out.
    pub strikethrough: bool,
}

impl Style {
    pub(super) fn of(cell: &Cell) -> Self {
        let flags = cell.flags.bits();
        Self {
            foreground: Color::of(cell.fg),
            background: Color::of(cell.bg),
            bold: flags & Flags::BOLD.bits() != 0,
            dim: flags & Flags::DIM.bits() != 0,
            italic: flags & Flags::ITALIC.bits() != 0,
            underline: flags & Flags::ALL_UNDERLINES.bits() != 0,
            inverse: flags & Flags::INVERSE.bits() != 0,
            strikethrough: flags & Flags::STRIKEOUT.bits() != 0,
        }
    }

    /// The reverse of `of`, for a blank cell.
    pub(super) fn apply(self, cell: &mut Cell) {
        for (color, place) in [(self.foreground, &mut cell.fg), (self.background, &mut cell.bg)] {
            match color {
                Color::Default => {}
                Color::Indexed(index) => *place = ansi::Color::Indexed(index),
                Color::Rgb(r, g, b) => *place = ansi::Color::Spec(ansi::Rgb { r, g, b }),
            }
        }
        let flags = [Flags::BOLD, Flags::DIM, Flags::ITALIC, Flags::UNDERLINE, Flags::INVERSE, Flags::STRIKEOUT];
        let are_set = [self.bold, self.dim, self.italic, self.underline, self.inverse, self.strikethrough];
        flags.into_iter().zip(are_set).for_each(|(flag, is_set)| cell.flags.set(flag, is_set));
    }
}

/// xterm's first sixteen colours.
const BASIC: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
    0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

impl Color {
    fn of(color: ansi::Color) -> Self {
        match color {
            ansi::Color::Named(name) if (name as usize) < 16 => Self::Indexed(name as u8),
            ansi::Color::Named(_) => Self::Default,
            ansi::Color::Indexed(index) => Self::Indexed(index),
            ansi::Color::Spec(ansi::Rgb { r, g, b }) => Self::Rgb(r, g, b),
        }
    }

    /// Red, green and blue in xterm's palette.
    #[doc(hidden)]
    pub fn rgb(self) -> Option<[u8; 3]> {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        Some(match self {
            Self::Default => return None,
            Self::Rgb(r, g, b) => [r, g, b],
            Self::Indexed(index @ 0..16) => {
                let [_, r, g, b] = BASIC[usize::from(index)].to_be_bytes();
                [r, g, b]
            }
            Self::Indexed(index @ 16..232) => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
            Self::Indexed(index) => [8 + 10 * (index - 232); 3],
        })
    }
}
