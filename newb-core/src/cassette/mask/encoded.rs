//! The text that stands in base64 inside another text, so that keys can be looked for in it.

use std::ops::Range;

use super::view::layout_end;

/// Base64 is looked for in words of this length, which ordinary text has few of.
const LONG_WORD: usize = 16;
/// Any word decodes to a few bytes of text by chance, but not to this many.
const SURELY_TEXT: usize = 64;

/// One stretch of base64, which may go over several lines.
#[derive(Default)]
struct Decoded {
    bytes: Vec<u8>,
    /// Where each of its digits stands.
    digits: Vec<usize>,
}

/// Decodes each stretch of base64 that holds text, and has `find` search that. Gives each find with
/// the place of its digits.
pub(super) fn find_in_base64(text: &[u8], find: impl Fn(&[u8]) -> Vec<Range<usize>>) -> Vec<(Range<usize>, String)> {
    let (mut found, mut decoded, mut at) = (Vec::new(), Decoded::default(), 0);
    while let Some(start) = next_long_word(text, at) {
        let end = decoded.read(text, start);
        for place in if decoded.bytes.len() > LONG_WORD { find(&decoded.bytes) } else { Vec::new() } {
            let (first, last) = (place.start * 4 / 3, (place.end * 4).div_ceil(3) - 1);
            let value = String::from_utf8_lossy(&decoded.bytes[place]).into_owned();
            found.push((decoded.digits[first]..decoded.digits[last] + 1, value));
        }
        at = if decoded.bytes.len() < SURELY_TEXT { start } else { end };
        while at < text.len() && text[at].is_ascii_alphanumeric() {
            at += 1;
        }
    }
    found
}

/// It looks at the far end of each possible word first, and so passes over most bytes.
fn next_long_word(text: &[u8], mut start: usize) -> Option<usize> {
    loop {
        match text.get(start..start + LONG_WORD)?.iter().rposition(|byte| !byte.is_ascii_alphanumeric()) {
            Some(gap) => start += gap + 1,
            None => return Some(start),
        }
    }
}

impl Decoded {
    /// Reads for as long as it decodes to text, and gives the place where it stopped.
    fn read(&mut self, text: &[u8], mut at: usize) -> usize {
        self.bytes.clear();
        self.digits.clear();
        let (mut bits, mut count) = (0_u32, 0);
        while at < text.len() {
            let value = match text[at] {
                digit @ b'A'..=b'Z' => digit - b'A',
                digit @ b'a'..=b'z' => digit - b'a' + 26,
                digit @ b'0'..=b'9' => digit - b'0' + 52,
                b'+' | b'-' => 62,
                b'/' | b'_' => 63,
                _ => {
                    let next = layout_end(text, at);
                    if !text[at..next].contains(&b'\n') {
                        break;
                    }
                    at = next;
                    continue;
                }
            };
            self.digits.push(at);
            (bits, count) = (bits << 6 | u32::from(value), count + 6);
            if count >= 8 {
                count -= 8;
                // A mail login has NUL between its parts.
                match (bits >> count) as u8 {
                    1..=8 | 14..=31 | 127 => break,
                    byte => self.bytes.push(byte),
                }
            }
            at += 1;
        }
        at
    }
}
