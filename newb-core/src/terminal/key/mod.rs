//! Keys by name, and the bytes that an xterm sends for them.

mod kitty;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::text;

/// A key, with any modifiers. It goes wherever a key's name does, and the compiler checks its spelling.
///
/// ```
/// use newb::{Flow, Key};
///
/// Flow::spawn("cat").press(Key::ENTER).press(Key::of('d').ctrl()).exit(0);
/// assert_eq!(Key::TAB.shift(), "Shift+Tab".parse().unwrap());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key {
    code: Code,
    modifiers: u8,
}

/// A [`Key`], or a key's name such as `"Ctrl+C"`.
pub trait AsKey {
    /// The name, as a tests file would have it.
    fn key_name(&self) -> String;
}

impl<T: AsRef<str>> AsKey for T {
    fn key_name(&self) -> String {
        self.as_ref().to_owned()
    }
}

impl AsKey for Key {
    fn key_name(&self) -> String {
        self.to_string()
    }
}

impl AsKey for &Key {
    fn key_name(&self) -> String {
        self.to_string()
    }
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
const NAMED: [(&[&str], Key); 27] = [
    (&["Enter", "Return", "Ret"], Key::ENTER),
    (&["Tab"], Key::TAB),
    (&["Space", "Spacebar"], Key::SPACE),
    (&["Esc", "Escape"], Key::ESC),
    (&["Backspace"], Key::BACKSPACE),
    (&["Up", "ArrowUp", "UpArrow", "↑"], Key::UP),
    (&["Down", "ArrowDown", "DownArrow", "↓"], Key::DOWN),
    (&["Right", "ArrowRight", "RightArrow", "→"], Key::RIGHT),
    (&["Left", "ArrowLeft", "LeftArrow", "←"], Key::LEFT),
    (&["Home"], Key::HOME),
    (&["End"], Key::END),
    (&["Insert", "Ins"], Key::INSERT),
    (&["Delete", "Del"], Key::DELETE),
    (&["PageUp", "PgUp"], Key::PAGE_UP),
    (&["PageDown", "PgDn", "PgDown"], Key::PAGE_DOWN),
    (&["F1"], Key::F1),
    (&["F2"], Key::F2),
    (&["F3"], Key::F3),
    (&["F4"], Key::F4),
    (&["F5"], Key::F5),
    (&["F6"], Key::F6),
    (&["F7"], Key::F7),
    (&["F8"], Key::F8),
    (&["F9"], Key::F9),
    (&["F10"], Key::F10),
    (&["F11"], Key::F11),
    (&["F12"], Key::F12),
];

const MODIFIERS: [(&[&str], u8); 3] =
    [(&["Ctrl", "Control", "C"], CTRL), (&["Alt", "Meta", "Option", "M"], ALT), (&["Shift", "S"], SHIFT)];

fn look_up<T: Copy>(table: &[(&[&str], T)], name: &str) -> Option<T> {
    let name = name.replace([' ', '_', '-'], "");
    table.iter().find(|(names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(&name))).map(|(_, value)| *value)
}

#[allow(missing_docs, reason = "each name says it all")]
impl Key {
    pub const ENTER: Self = Self::of('\r');
    pub const TAB: Self = Self::of('\t');
    pub const SPACE: Self = Self::of(' ');
    pub const ESC: Self = Self::of('\x1b');
    pub const BACKSPACE: Self = Self::of('\x7f');
    pub const UP: Self = Self::plain(Code::Cursor('A'));
    pub const DOWN: Self = Self::plain(Code::Cursor('B'));
    pub const RIGHT: Self = Self::plain(Code::Cursor('C'));
    pub const LEFT: Self = Self::plain(Code::Cursor('D'));
    pub const HOME: Self = Self::plain(Code::Cursor('H'));
    pub const END: Self = Self::plain(Code::Cursor('F'));
    pub const INSERT: Self = Self::plain(Code::Tilde(2));
    pub const DELETE: Self = Self::plain(Code::Tilde(3));
    pub const PAGE_UP: Self = Self::plain(Code::Tilde(5));
    pub const PAGE_DOWN: Self = Self::plain(Code::Tilde(6));
    pub const F1: Self = Self::plain(Code::Function('P'));
    pub const F2: Self = Self::plain(Code::Function('Q'));
    pub const F3: Self = Self::plain(Code::Function('R'));
    pub const F4: Self = Self::plain(Code::Function('S'));
    pub const F5: Self = Self::plain(Code::Tilde(15));
    pub const F6: Self = Self::plain(Code::Tilde(17));
    pub const F7: Self = Self::plain(Code::Tilde(18));
    pub const F8: Self = Self::plain(Code::Tilde(19));
    pub const F9: Self = Self::plain(Code::Tilde(20));
    pub const F10: Self = Self::plain(Code::Tilde(21));
    pub const F11: Self = Self::plain(Code::Tilde(23));
    pub const F12: Self = Self::plain(Code::Tilde(24));
}

impl Key {
    /// Ctrl+C.
    pub const INTERRUPT: Self = Self::of('c').ctrl();

    /// The key that types this character.
    pub const fn of(character: char) -> Self {
        Self::plain(Code::Char(character))
    }

    /// This key with Ctrl held. A letter's case then makes no difference.
    #[must_use]
    pub const fn ctrl(self) -> Self {
        let code = if let Code::Char(letter) = self.code { Code::Char(letter.to_ascii_lowercase()) } else { self.code };
        Self { code, modifiers: self.modifiers | CTRL }
    }

    /// This key with Alt held.
    #[must_use]
    pub const fn alt(self) -> Self {
        Self { modifiers: self.modifiers | ALT, ..self }
    }

    /// This key with Shift held.
    #[must_use]
    pub const fn shift(self) -> Self {
        Self { modifiers: self.modifiers | SHIFT, ..self }
    }

    const fn plain(code: Code) -> Self {
        Self { code, modifiers: 0 }
    }

    /// The character that it is, if it has no modifier.
    pub(super) fn character(self) -> Option<char> {
        if let (Code::Char(character), 0) = (self.code, self.modifiers) { Some(character) } else { None }
    }

    /// Whether the terminal driver would turn it into a signal.
    #[doc(hidden)]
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
    #[doc(hidden)]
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
        if let Some(key) = look_up(&NAMED, name) {
            return Ok(Self { modifiers, ..key });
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
        match (NAMED.iter().find(|(_, key)| key.code == self.code), self.code) {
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
