//! The bytes that a person's terminal sends, as keys, pastes and clicks. The program is sent what
//! a test would send for those, so a recording and its replay cannot differ in their bytes.

use newb_core::terminal::{Key, Size};

const ESC: u8 = 0x1b;
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Character(char),
    Key(Key),
    Paste(String),
    /// At a row and column.
    Click(usize, usize),
    /// Negative is up.
    Scroll(i32),
    Resize(Size),
}

impl Input {
    /// Whether this is a key with one of these names, as `Key` prints them.
    pub(super) fn is_key(&self, names: &[&str]) -> bool {
        matches!(self, Self::Key(key) if names.contains(&key.to_string().as_str()))
    }
}

/// Takes the whole inputs off the front of `bytes`. With `is_all`, no more is on its way, so a last
/// Esc is that key. What has no name is dropped.
pub(super) fn take_inputs(bytes: &mut Vec<u8>, is_all: bool) -> Vec<Input> {
    let (mut inputs, mut done) = (Vec::new(), 0);
    while let Some((input, length)) = first(&bytes[done..], is_all) {
        inputs.extend(input);
        done += length;
    }
    bytes.drain(..done);
    inputs
}

/// The first input and its length, unless more bytes are needed.
fn first(bytes: &[u8], is_all: bool) -> Option<(Option<Input>, usize)> {
    match bytes {
        [ESC, b'[', b'2', b'0', b'0', b'~', rest @ ..] => {
            let length = memchr::memmem::find(rest, PASTE_END)?;
            let text = String::from_utf8_lossy(&rest[..length]).replace("\r\n", "\n").replace('\r', "\n");
            Some((Some(Input::Paste(text)), length + 2 * PASTE_END.len()))
        }
        [ESC, b'[' | b'O', rest @ ..] if !(is_all && rest.is_empty()) => {
            match rest.iter().position(|byte| !(0x20..0x40).contains(byte)) {
                Some(end) => Some((sequence(&String::from_utf8_lossy(&rest[..end]), rest[end]), end + 3)),
                None => is_all.then_some((None, bytes.len())),
            }
        }
        [ESC] if !is_all => None,
        [ESC] | [ESC, ESC, ..] => Some((named("Esc"), 1)),
        [ESC, rest @ ..] => first(rest, is_all).map(|(input, length)| {
            let name = match input {
                Some(Input::Character(character)) => Key::of(character).to_string(),
                Some(Input::Key(key)) => key.to_string(),
                _ => String::new(),
            };
            (named(&format!("Alt+{name}")), length + 1)
        }),
        [b'\r' | b'\t' | 0x7f, ..] => Some((Some(Input::Key(Key::of(bytes[0].into()))), 1)),
        [0, ..] => Some((named("Ctrl+Space"), 1)),
        [control @ 1..0x20, ..] => Some((named(&format!("Ctrl+{}", char::from(control + 0x40))), 1)),
        _ => {
            let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
            match chunk.valid().chars().next() {
                Some(c) => Some(((!c.is_control()).then_some(Input::Character(c)), c.len_utf8())),
                None => (is_all || chunk.invalid().len() < bytes.len()).then_some((None, chunk.invalid().len())),
            }
        }
    }
}

/// `Esc [` or `Esc O`, then these parameters and a last letter.
fn sequence(parameters: &str, letter: u8) -> Option<Input> {
    let numbers = parameters.trim_start_matches('<').split(';').map(|number| number.parse().unwrap_or(1));
    let numbers: Vec<usize> = numbers.collect();
    if parameters.starts_with('<') {
        return match (letter, &numbers[..]) {
            (b'M', [0, column, row]) => Some(Input::Click(row.checked_sub(1)?, column.checked_sub(1)?)),
            (b'M', [64, ..]) => Some(Input::Scroll(-1)),
            (b'M', [65, ..]) => Some(Input::Scroll(1)),
            _ => None,
        };
    }
    let name = match (letter, numbers[0]) {
        (b'A'..=b'D', _) => ["Up", "Down", "Right", "Left"][usize::from(letter - b'A')].to_owned(),
        (b'H', _) | (b'~', 1 | 7) => "Home".to_owned(),
        (b'F', _) | (b'~', 4 | 8) => "End".to_owned(),
        (b'Z', _) => "Shift+Tab".to_owned(),
        (b'P'..=b'S', _) => format!("F{}", letter - b'O'),
        (b'~', number @ (2 | 3 | 5 | 6)) => ["Insert", "Delete", "", "PageUp", "PageDown"][number - 2].to_owned(),
        (b'~', number @ 11..=15) => format!("F{}", number - 10),
        (b'~', number @ 17..=21) => format!("F{}", number - 11),
        (b'~', number @ 23..=24) => format!("F{}", number - 12),
        _ => return None,
    };
    let held = numbers.get(1).map_or(0, |number| number.saturating_sub(1));
    let modifiers = [(4, "Ctrl+"), (2, "Alt+"), (1, "Shift+")].into_iter().filter(|(bit, _)| held & bit != 0);
    named(&modifiers.map(|(_, modifier)| modifier).chain([name.as_str()]).collect::<String>())
}

fn named(name: &str) -> Option<Input> {
    name.parse().ok().map(Input::Key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn known() -> Vec<(&'static str, Input)> {
        let keys = [
            ("\r", "Enter"),
            ("\n", "Ctrl+J"),
            ("\x7f", "Backspace"),
            ("\x03", "Ctrl+C"),
            ("\x1d", "Ctrl+]"),
            ("\x1b[B", "Down"),
            ("\x1bOA", "Up"),
            ("\x1b[1;5D", "Ctrl+Left"),
            ("\x1b[3~", "Delete"),
            ("\x1b[1~", "Home"),
            ("\x1b[Z", "Shift+Tab"),
            ("\x1bOQ", "F2"),
            ("\x1b[15;2~", "Shift+F5"),
            ("\x1b[24~", "F12"),
            ("\x1bb", "Alt+b"),
            ("\x1b\r", "Alt+Enter"),
        ];
        let others = [
            ("a", Input::Character('a')),
            ("日", Input::Character('日')),
            ("\x1b[200~a\r\x1b[Bb\x1b[201~", Input::Paste("a\n\x1b[Bb".to_owned())),
            ("\x1b[<0;5;2M", Input::Click(1, 4)),
            ("\x1b[<64;5;2M", Input::Scroll(-1)),
        ];
        keys.into_iter().map(|(bytes, name)| (bytes, Input::Key(name.parse().unwrap()))).chain(others).collect()
    }

    #[test]
    fn inputs_are_the_same_however_their_bytes_are_split() {
        let (mut random, known) = (fastrand::Rng::with_seed(1), known());
        for _ in 0..500 {
            let (sent, meant): (String, Vec<Input>) = (0..8).map(|_| random.choice(&known).unwrap().clone()).unzip();
            let (mut waiting, mut read) = (Vec::new(), Vec::new());
            for chunk in sent.as_bytes().chunks(random.usize(1..9)) {
                waiting.extend(chunk);
                read.extend(take_inputs(&mut waiting, false));
            }
            assert_eq!((read, waiting), (meant, Vec::new()), "{sent:?}");
        }
    }

    #[test]
    fn noise_is_used_up_once_no_more_is_coming() {
        let (mut random, noise) = (fastrand::Rng::with_seed(2), b"\x1b\x1b[[O<;;019~MA\xe6\x97\xff\x00 a");
        for _ in 0..5000 {
            let mut bytes: Vec<u8> = (0..random.usize(..9)).map(|_| *random.choice(noise).unwrap()).collect();
            take_inputs(&mut bytes, true);
            assert!(bytes.is_empty(), "{bytes:?}");
        }
        assert_eq!(take_inputs(&mut vec![ESC], true), [Input::Key(Key::ESC)]);
    }
}
