//! Keys by name, and the bytes that an xterm sends for them.

mod kitty;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key {
    code: Code,
    modifiers: u8,
}

// As xterm numbers them.
const SHIFT: u8 = 1;
const ALT: u8 = 2;
const CTRL: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Code {
    Char(char),
    /// `CSI letter`, or `SS3 letter` in application cursor mode.
    Cursor(char),
    /// `SS3 letter`.
    Function(char),
    /// `CSI number ~`.
    Tilde(u8),
}

/// The first name of each key is the one that we print.
const NAMED: [(&[&str], Code); 27] = [
    (&["Enter", "Return", "Ret"], Code::Char('\r')),
    (&["Tab"], Code::Char('\t')),
    (&["Space", "Spacebar"], Code::Char(' ')),
    (&["Esc", "Escape"], Code::Char('\x1b')),
    (&["Backspace"], Code::Char('\x7f')),
    (&["Up", "ArrowUp", "UpArrow", "↑"], Code::Cursor('A')),
    (&["Down", "ArrowDown", "DownArrow", "↓"], Code::Cursor('B')),
    (&["Right", "ArrowRight", "RightArrow", "→"], Code::Cursor('C')),
    (&["Left", "ArrowLeft", "LeftArrow", "←"], Code::Cursor('D')),
    (&["Home"], Code::Cursor('H')),
    (&["End"], Code::Cursor('F')),
    (&["Insert", "Ins"], Code::Tilde(2)),
    (&["Delete", "Del"], Code::Tilde(3)),
    (&["PageUp", "PgUp"], Code::Tilde(5)),
    (&["PageDown", "PgDn", "PgDown"], Code::Tilde(6)),
    (&["F1"], Code::Function('P')),
    (&["F2"], Code::Function('Q')),
    (&["F3"], Code::Function('R')),
    (&["F4"], Code::Function('S')),
    (&["F5"], Code::Tilde(15)),
    (&["F6"], Code::Tilde(17)),
    (&["F7"], Code::Tilde(18)),
    (&["F8"], Code::Tilde(19)),
    (&["F9"], Code::Tilde(20)),
    (&["F10"], Code::Tilde(21)),
    (&["F11"], Code::Tilde(23)),
    (&["F12"], Code::Tilde(24)),
];

const MODIFIERS: [(&[&str], u8); 3] =
    [(&["Ctrl", "Control", "C"], CTRL), (&["Alt", "Meta", "Option", "M"], ALT), (&["Shift", "S"], SHIFT)];

fn look_up<T: Copy>(table: &[(&[&str], T)], name: &str) -> Option<T> {
    let name = name.replace([' ', '_', '-'], "");
    table.iter().find(|(names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(&name))).map(|(_, value)| *value)
}

impl Key {
    pub const ENTER: Self = Self::of('\r');
    pub(crate) const TAB: Self = Self::of('\t');
    pub const SPACE: Self = Self::of(' ');
    pub const ESC: Self = Self::of('\x1b');
    pub(crate) const BACKSPACE: Self = Self::of('\x7f');
    pub const INTERRUPT: Self = Self { code: Code::Char('c'), modifiers: CTRL };
    pub const UP: Self = Self { code: Code::Cursor('A'), modifiers: 0 };
    pub const DOWN: Self = Self { code: Code::Cursor('B'), modifiers: 0 };
    pub const RIGHT: Self = Self { code: Code::Cursor('C'), modifiers: 0 };
    pub const LEFT: Self = Self { code: Code::Cursor('D'), modifiers: 0 };

    pub const fn of(character: char) -> Self {
        Self { code: Code::Char(character), modifiers: 0 }
    }

    /// The character that it is, if it has no modifier.
    pub(super) fn character(self) -> Option<char> {
        if let (Code::Char(character), 0) = (self.code, self.modifiers) { Some(character) } else { None }
    }

    /// Whether the terminal driver would turn it into a signal.
    pub fn is_signal(self) -> bool {
        self.modifiers == CTRL && matches!(self.code, Code::Char('c' | 'z' | '\\'))
    }

    pub(super) fn encode(self, application_cursor: bool) -> String {
        let parameter = self.modifiers + 1;
        match (self.code, self.modifiers) {
            (Code::Cursor(letter), 0) if !application_cursor => format!("\x1b[{letter}"),
            (Code::Cursor(letter) | Code::Function(letter), 0) => format!("\x1bO{letter}"),
            (Code::Cursor(letter) | Code::Function(letter), _) => format!("\x1b[1;{parameter}{letter}"),
            (Code::Tilde(number), 0) => format!("\x1b[{number}~"),
            (Code::Tilde(number), _) => format!("\x1b[{number};{parameter}~"),
            (Code::Char('\t'), SHIFT) => "\x1b[Z".to_owned(),
            (Code::Char(character), modifiers) => {
                let plain = match (character, modifiers & !ALT) {
                    (_, 0) => character,
                    ('a'..='z' | '@' | '[' | '\\' | ']' | '^' | '_' | ' ', CTRL) => char::from(character as u8 & 0x1f),
                    ('/', CTRL) => '\x1f',
                    ('\x7f', CTRL) => '\x08',
                    // No byte stands for these, and sending the bare key would test something else.
                    _ => return format!("\x1b[{};{parameter}u", u32::from(character)),
                };
                if modifiers & ALT == 0 { plain.to_string() } else { format!("\x1b{plain}") }
            }
        }
    }
}

impl Key {
    /// The key with this name; or else the part of the name that is no key.
    pub fn named(given: &str) -> Result<Self, &str> {
        let (mut name, mut modifiers) = (if given == " " { given } else { given.trim() }, 0);
        if let Some(rest) = name.strip_prefix('^').filter(|rest| rest.len() == 1) {
            (name, modifiers) = (rest, CTRL);
        }
        while let Some((first, rest)) = name.split_once(['+', '-']).filter(|(_, rest)| !rest.is_empty())
            && let Some(modifier) = look_up(&MODIFIERS, first)
        {
            (name, modifiers) = (rest.trim(), modifiers | modifier);
        }
        if let Some(code) = look_up(&NAMED, name) {
            return Ok(Self { code, modifiers });
        }
        let (character, modifiers) = match name.parse::<char>().ok().filter(|c| !c.is_control()).ok_or(name)? {
            c if modifiers & CTRL != 0 => (c.to_ascii_lowercase(), modifiers),
            c if c.is_ascii_alphabetic() && modifiers & SHIFT != 0 => (c.to_ascii_uppercase(), modifiers & !SHIFT),
            c => (c, modifiers),
        };
        Ok(Self { code: Code::Char(character), modifiers })
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(given: &str) -> Result<Self> {
        Self::named(given).map_err(|name| {
            Error::undecided(match text::nearest(name, NAMED.iter().map(|(names, _)| names[0])) {
                Some(meant) => format!("unknown key `{given}`. Did you mean `{}`?", given.replace(name, meant)),
                None => format!("unknown key `{given}`. Keys look like `Enter`, `Down`, `Ctrl+C`, `F5` or `q`; for text, use `type`."),
            })
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (names, _) in MODIFIERS.iter().filter(|(_, bit)| self.modifiers & bit != 0) {
            write!(f, "{}+", names[0])?;
        }
        match (NAMED.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((names, _)), _) => f.write_str(names[0]),
            (None, Code::Char(c)) if self.modifiers & CTRL != 0 => write!(f, "{}", c.to_ascii_uppercase()),
            (None, Code::Char(c)) => write!(f, "{c}"),
            (None, code) => write!(f, "{code:?}"),
        }
    }
}

impl TryFrom<String> for Key {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spelling_of_a_key_prints_as_a_name_for_the_same_bytes() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..5000 {
            let mut name = String::new();
            for (names, _) in MODIFIERS {
                if random.bool() {
                    name.extend([*random.choice(names).unwrap(), if random.bool() { "+" } else { "-" }]);
                }
            }
            let named = *random.choice(random.clone().choice(NAMED).unwrap().0).unwrap();
            name.push_str(&if random.bool() { named.to_uppercase() } else { random.char('!'..='~').to_string() });
            let key: Key = name.parse().unwrap();
            assert_eq!(key.to_string().parse::<Key>().unwrap(), key, "{name}");
            let is_plain = key.modifiers == 0;
            let bare = Key { modifiers: 0, ..key };
            assert_eq!(key.encode(false) == bare.encode(false), is_plain, "{name} must keep its modifiers");
        }
    }

    #[test]
    fn any_text_is_a_key_or_an_error_that_quotes_it() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..5000 {
            let name: String = (0..random.usize(..6))
                .map(|_| *random.choice(&["+", "-", "^", "c", "é", " ", "Alt", "F1"]).unwrap())
                .collect();
            match name.parse::<Key>() {
                Ok(key) => assert!(!key.encode(true).is_empty()),
                Err(error) => assert!(error.to_string().contains(&format!("`{name}`"))),
            }
        }
    }
}
