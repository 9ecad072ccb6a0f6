//! Finds the strings and numbers that JSON fields hold. It scans and does not parse, so a stream of
//! events or lines is read too, and a value can be replaced with no other byte changed.

use std::ops::Range;

pub(super) struct Field<'a> {
    pub name: &'a [u8],
    /// How many objects are around it.
    pub depth: usize,
    /// Without its quotes.
    pub value: Range<usize>,
    pub is_quoted: bool,
}

pub(super) fn fields(text: &[u8]) -> impl Iterator<Item = Field<'_>> {
    let (mut at, mut depth) = (0, 0usize);
    std::iter::from_fn(move || {
        loop {
            at += memchr::memchr3(b'"', b'{', b'}', text.get(at..)?)? + 1;
            if text[at - 1] != b'"' {
                depth = if text[at - 1] == b'{' { depth + 1 } else { depth.saturating_sub(1) };
                continue;
            }
            let name = &text[string_from(text, at)?];
            at += name.len() + 1;
            let Some(rest) = text[at..].trim_ascii_start().strip_prefix(b":").map(<[u8]>::trim_ascii_start) else {
                continue;
            };
            let (start, is_quoted) = (text.len() - rest.len(), rest.starts_with(b"\""));
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).count();
            let value = if is_quoted { string_from(text, start + 1)? } else { start..start + digits };
            at = value.end + usize::from(is_quoted);
            if !value.is_empty() {
                return Some(Field { name, depth, value, is_quoted });
            }
        }
    })
}

/// From `start` to the quote that ends its string.
fn string_from(text: &[u8], start: usize) -> Option<Range<usize>> {
    let mut at = start;
    loop {
        at += memchr::memchr2(b'"', b'\\', text.get(at..)?)?;
        if text[at] == b'"' {
            return Some(start..at);
        }
        at += 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_found_with_their_depth_and_no_text_panics() {
        let text = br#"data: [{"a": "{\"}", "b": {"c" : -1.5, "d": null, "e": ["f"]}, "g":2}]"#;
        let found: Vec<_> = fields(text).map(|field| (field.name, field.depth, &text[field.value])).collect();
        assert_eq!(found, [(&b"a"[..], 1, &br#"{\"}"#[..]), (b"c", 2, b"-1.5"), (b"g", 1, b"2")]);
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let text: Vec<u8> = (0..random.usize(..30)).map(|_| b"\"\"\\{}: 1a"[random.usize(..9)]).collect();
            assert!(fields(&text).all(|field| field.value.end <= text.len()));
        }
    }
}
