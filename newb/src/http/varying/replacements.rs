//! Replaces many texts in one pass, each as it is or with the escapes of a URL. The time does not
//! grow with their number, as a test may make thousands of ids.

use std::collections::BTreeMap;
use std::ops::{Bound, Range};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::http::message::{self, Query, Reply};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// A shorter text, unless it is a placeholder, is replaced only as a whole word.
const MIN_INSIDE_A_WORD: usize = 16;
const MAX_PREFIX: usize = 8;

#[derive(Default)]
pub(super) struct Replacements {
    by_old: BTreeMap<Vec<u8>, Vec<u8>>,
    /// A bit for each pair of bytes that an old text starts with.
    starts: Vec<u64>,
    /// No old text is shorter.
    prefix: Option<usize>,
}

impl Replacements {
    pub(super) fn add(&mut self, old: &str, new: &str) {
        let escape = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
        let (escaped, new_escaped) = (escape(old), escape(new));
        // Where two spellings are the same, the later one counts.
        let spellings = [
            (escaped.replace("%2F", "%2f"), &*new_escaped),
            (escaped.replace("%20", "+"), &new_escaped),
            (escaped.replace("%2F", "/"), new),
            (escaped.clone(), &new_escaped),
            (old.replace('/', "\\/"), new),
            (old.to_owned(), new),
        ];
        self.starts.resize(1 << 10, 0);
        for (old, new) in spellings {
            let Some(&pair) = old.as_bytes().first_chunk() else { continue };
            let bit = usize::from(u16::from_be_bytes(pair));
            self.starts[bit / 64] |= 1 << (bit % 64);
            self.prefix = Some(self.prefix.unwrap_or(MAX_PREFIX).min(old.len()));
            self.by_old.insert(old.into(), new.into());
        }
    }

    /// Each place to replace, in order and apart, with what goes there.
    pub(super) fn find<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = (Range<usize>, &'a [u8])> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let prefix = self.prefix?;
            while at + prefix <= text.len() {
                let (start, bit) = (at, usize::from(text[at]) << 8 | usize::from(text[at + 1]));
                at += 1;
                if self.starts[bit / 64] >> (bit % 64) & 1 == 0 {
                    continue;
                }
                let rest = &text[start..];
                let earlier = self.by_old.range::<[u8], _>((Bound::Unbounded, Bound::Included(rest))).rev();
                let mut alike = earlier.take_while(|(old, _)| old[..prefix] == rest[..prefix]);
                let fits = |old: &[u8]| {
                    old.len() >= MIN_INSIDE_A_WORD
                        || old.starts_with(b"${")
                        || is_whole_word(text, start..start + old.len())
                };
                if let Some((old, new)) = alike.find(|(old, _)| rest.starts_with(old) && fits(old)) {
                    at = start + old.len();
                    return Some((start..at, new.as_slice()));
                }
            }
            None
        })
    }

    /// `None` if nothing is replaced.
    fn apply(&self, text: &[u8]) -> Option<Vec<u8>> {
        splice(text, self.find(text))
    }

    /// The server's name is left alone.
    pub(super) fn apply_to_query(&self, query: &mut Query) {
        let origin = message::split_url(&query.url).0.len();
        if let Some(rest) = self.apply(&query.url.as_bytes()[origin..]) {
            query.url.replace_range(origin.., &String::from_utf8_lossy(&rest));
        }
        self.apply_to_headers(&mut query.headers);
        if let Some(body) = self.apply(&query.body) {
            query.body = body.into();
        }
    }

    /// A binary body is left alone: a new length would break it.
    pub(super) fn apply_to_reply(&self, reply: &mut Reply) {
        self.apply_to_headers(&mut reply.headers);
        if self.prefix.is_some()
            && let Some(body) = message::as_text(&reply.body).and_then(|text| self.apply(text.as_bytes()))
        {
            reply.body = body;
        }
    }

    fn apply_to_headers(&self, headers: &mut message::Headers) {
        for (_, value) in &mut headers.0 {
            if let Some(new) = self.apply(value) {
                *value = new;
            }
        }
    }
}

fn is_whole_word(text: &[u8], place: Range<usize>) -> bool {
    let in_word = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    let before = &text[..place.start];
    let follows_an_escape = matches!(before, [.., b'%', _, _] | [.., b'\\', _]);
    (follows_an_escape || !in_word(before.last())) && !in_word(text.get(place.end))
}

/// `text` with `edits`, which are in order and apart, or `None` if there is none.
pub(super) fn splice<'a>(text: &[u8], edits: impl Iterator<Item = (Range<usize>, &'a [u8])>) -> Option<Vec<u8>> {
    let (mut edited, mut done) = (Vec::new(), 0);
    for (place, new) in edits {
        edited.extend_from_slice(&text[done..place.start]);
        edited.extend_from_slice(new);
        done = place.end;
    }
    (done > 0).then(|| [&edited, &text[done..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_text_is_replaced_in_each_spelling() {
        let mut folders = Replacements::default();
        folders.add("/a b/c", "${C}");
        folders.add("/a b/c/home", "${H}");
        let text = r"/a b/c/x /a b/c/home /a b/cd x/a b/c \/a b\/c /a%20b/c =%2Fa+b%2Fc %2fa%20b%2fc%2fz";
        let expected = r"${C}/x ${H} /a b/cd x/a b/c ${C} ${C} =%24%7BC%7D %24%7BC%7D%2fz";
        assert_eq!(String::from_utf8(folders.apply(text.as_bytes()).unwrap()).unwrap(), expected);

        let mut back = Replacements::default();
        back.add("${C}", "/n/m");
        assert_eq!(back.apply(b"${C}/x?y=%24%7BC%7D").unwrap(), b"/n/m/x?y=%2Fn%2Fm");
    }
}
