//! A text with its escapes undone, or its layout taken out, and the way from there back to the text.

use std::ops::Range;

pub(super) struct View {
    pub bytes: Vec<u8>,
    /// Each changed place in `bytes`, with the place in the text that it came from.
    changes: Vec<(Range<usize>, Range<usize>)>,
}

impl View {
    /// With one layer of URL, JSON, shell and HTML escapes undone. None if the text has none.
    pub(super) fn unescaped(text: &[u8]) -> Option<Self> {
        let (mut view, mut done) = (Self { bytes: Vec::new(), changes: Vec::new() }, 0);
        for at in memchr::memchr3_iter(b'%', b'\\', b'&', text) {
            if let Some((meant, length)) = (at >= done).then(|| escape_at(text, at)).flatten() {
                view.change(&text[done..at], &meant, at..at + length);
                done = at + length;
            }
        }
        view.finish(&text[done..])
    }

    /// With no blank space or borders, so that what a program wrapped is whole again. None for one line.
    pub(super) fn unwrapped(text: &[u8]) -> Option<Self> {
        memchr::memchr(b'\n', text)?;
        let (mut view, mut done, mut at) = (Self { bytes: Vec::new(), changes: Vec::new() }, 0, 0);
        while at < text.len() {
            let end = if text[at].is_ascii_alphanumeric() { at } else { layout_end(text, at) };
            if end > at {
                view.change(&text[done..at], &[], at..end);
                done = end;
            }
            at = end + 1;
        }
        view.finish(&text[done..])
    }

    fn change(&mut self, before: &[u8], new: &[u8], old: Range<usize>) {
        self.bytes.extend_from_slice(before);
        self.changes.push((self.bytes.len()..self.bytes.len() + new.len(), old));
        self.bytes.extend_from_slice(new);
    }

    fn finish(mut self, rest: &[u8]) -> Option<Self> {
        self.changes.first()?;
        self.bytes.extend_from_slice(rest);
        Some(self)
    }

    /// Where a place in `bytes`, which is not empty, stands in the text.
    pub(super) fn source(&self, place: &Range<usize>) -> Range<usize> {
        self.source_of_byte(place.start).start..self.source_of_byte(place.end - 1).end
    }

    fn source_of_byte(&self, at: usize) -> Range<usize> {
        match self.changes[..self.changes.partition_point(|(new, _)| new.start <= at)].last() {
            Some((new, old)) if at < new.end => old.clone(),
            Some((new, old)) => old.end + at - new.end..old.end + at - new.end + 1,
            None => at..at + 1,
        }
    }
}

/// The end of the blank space and borders that start at `at`.
pub(super) fn layout_end(text: &[u8], mut at: usize) -> usize {
    loop {
        at += match text[at..] {
            [b' ' | b'\t' | b'\r' | b'\n' | b'|', ..] => 1,
            // U+2500 to U+25BF: lines, blocks and shapes.
            [0xe2, 0x94..=0x96, _, ..] => 3,
            _ => return at,
        };
    }
}

/// The part of `place` on each line, without the layout around the line breaks.
pub(super) fn lines_of(text: &[u8], place: &Range<usize>) -> Vec<Range<usize>> {
    let (mut lines, mut start, mut at) = (Vec::new(), place.start, place.start);
    while at < place.end {
        let end = layout_end(&text[..place.end], at);
        if text[at..end].contains(&b'\n') {
            lines.push(start..at);
            start = end;
        }
        at = end + 1;
    }
    lines.push(start..place.end);
    lines.retain(|line| !line.is_empty());
    lines
}

pub fn hex(text: &[u8], at: usize, digits: usize) -> Option<u16> {
    text.get(at..at + digits)?.iter().try_fold(0, |sum, &digit| Some(sum * 16 + char::from(digit).to_digit(16)? as u16))
}

/// What the escape at `at` stands for, and its length.
pub fn escape_at(text: &[u8], at: usize) -> Option<(Vec<u8>, usize)> {
    match text.get(at..)? {
        [b'%', ..] => Some((vec![hex(text, at + 1, 2)? as u8], 3)),
        [b'\\', b'x', ..] => Some((vec![hex(text, at + 2, 2)? as u8], 4)),
        [b'\\', b'u', ..] => {
            let units = [hex(text, at + 2, 4)?, hex(text, at + 8, 4).unwrap_or(0)];
            let meant = char::decode_utf16(units).next()?.ok()?;
            Some((meant.to_string().into_bytes(), 6 * meant.len_utf16()))
        }
        [b'\\', b'n', ..] => Some((vec![b'\n'], 2)),
        [b'\\', b'r', ..] => Some((vec![b'\r'], 2)),
        [b'\\', b't', ..] => Some((vec![b'\t'], 2)),
        [b'\\', same, ..] if same.is_ascii_punctuation() || *same == b' ' => Some((vec![*same], 2)),
        [b'&', rest @ ..] => {
            let name = str::from_utf8(&rest[..rest.iter().take(9).position(|byte| *byte == b';')?]).ok()?;
            let meant = match name {
                "amp" => '&',
                "lt" => '<',
                "gt" => '>',
                "quot" => '"',
                "apos" => '\'',
                _ => char::from_u32(match name.strip_prefix("#x") {
                    Some(digits) => u32::from_str_radix(digits, 16).ok()?,
                    None => name.strip_prefix('#')?.parse().ok()?,
                })?,
            };
            Some((meant.to_string().into_bytes(), name.len() + 2))
        }
        _ => None,
    }
}

/// Whether an escape ends just before `at`, so that its last letter is no part of a word.
pub fn follows_escape(text: &[u8], at: usize) -> bool {
    [2, 3, 4, 6].into_iter().any(|back| {
        at.checked_sub(back).and_then(|start| escape_at(text, start)).is_some_and(|(_, length)| length == back)
    })
}
