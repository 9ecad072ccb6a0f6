//! Keys as the kitty keyboard protocol encodes them, for a program that has turned it on.

use alacritty_terminal::vte::ansi::KeyboardModes;

use super::{Code, Key, SHIFT};

impl Key {
    /// `None` where the protocol leaves the key as xterm sends it.
    pub(in crate::terminal) fn encode_kitty_press(self, flags: KeyboardModes) -> Option<String> {
        let is_encoded = match self.code {
            _ if flags.contains(KeyboardModes::REPORT_ALL_KEYS_AS_ESC) => true,
            Code::Char(character) => {
                flags.contains(KeyboardModes::DISAMBIGUATE_ESC_CODES) && (self.modifiers != 0 || character == '\x1b')
            }
            _ => flags.intersects(KeyboardModes::DISAMBIGUATE_ESC_CODES | KeyboardModes::REPORT_EVENT_TYPES),
        };
        is_encoded.then(|| self.kitty_event(flags, false))
    }

    pub(in crate::terminal) fn encode_kitty_release(self, flags: KeyboardModes) -> Option<String> {
        // So that `reset` can still be typed after a crash.
        let is_exempt = matches!(self.character(), Some('\r' | '\t' | '\x7f'))
            && !flags.contains(KeyboardModes::REPORT_ALL_KEYS_AS_ESC);
        (flags.contains(KeyboardModes::REPORT_EVENT_TYPES) && !is_exempt).then(|| self.kitty_event(flags, true))
    }

    fn kitty_event(self, flags: KeyboardModes, is_release: bool) -> String {
        let mut modifiers = self.modifiers;
        let (number, end) = match self.code {
            // `CSI R` would be read as a cursor position.
            Code::Function('R') => ("13".to_owned(), '~'),
            Code::Cursor(letter) | Code::Function(letter) => ("1".to_owned(), letter),
            Code::Tilde(number) => (number.to_string(), '~'),
            Code::Char(character) => {
                let base = character.to_lowercase().next().unwrap_or(character);
                let shifted = if base == character { character.to_ascii_uppercase() } else { character };
                modifiers |= if base == character { 0 } else { SHIFT };
                let mut number = u32::from(base).to_string();
                if modifiers & SHIFT != 0 && shifted != base && flags.contains(KeyboardModes::REPORT_ALTERNATE_KEYS) {
                    number += &format!(":{}", u32::from(shifted));
                }
                (number, 'u')
            }
        };
        let text = self.character().filter(|character| !character.is_control());
        let state = match (modifiers, is_release) {
            (_, true) => format!("{}:3", modifiers + 1),
            (0, false) => String::new(),
            (_, false) => (modifiers + 1).to_string(),
        };
        match text.filter(|_| !is_release && flags.contains(KeyboardModes::REPORT_ASSOCIATED_TEXT)) {
            Some(text) => format!("\x1b[{number};{state};{}{end}", u32::from(text)),
            None if !state.is_empty() => format!("\x1b[{number};{state}{end}"),
            None if number == "1" => format!("\x1b[{end}"),
            None => format!("\x1b[{number}{end}"),
        }
    }
}
