//! Finds known values in a text: whole or in part, as they are or in base64 or hex. The time that it
//! takes grows with the text, and not with the number of values.

use std::collections::HashMap;
use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;

use super::encoding::{Encoding, MIN_INSIDE_A_WORD};
use super::view::{self, View};
use super::{guess, shapes};

/// Values are looked up by stretches of this many bytes. Only the few that a test names can be shorter.
const KEY: usize = MIN_INSIDE_A_WORD;
const SHORTEST_PART: usize = 8;
/// A part of a value that is made of words is recognised from this length on, and so is any part in traffic.
const LONG_PART: usize = 12;
/// Keys such as `aaaaaa` would otherwise be compared with ever more places.
const MAX_PLACES_OF_A_KEY: usize = 4;
const FILTER_BITS: u32 = 18;

/// Which parts of a value count as that value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parts {
    None,
    /// Those that look random. Others, such as `production-db`, may be ordinary text.
    Random,
    /// Long ones made of words too.
    Any,
}

#[derive(Clone, Default)]
pub(super) struct Index {
    values: Vec<Value>,
    patterns: Vec<Pattern>,
    /// The patterns that are too short to have a key.
    short: Vec<usize>,
    /// Each pattern that has this key, and where.
    places: HashMap<[u8; KEY], Vec<(u32, u32)>>,
    /// A bit for every four bytes of any key. Most of a text is passed over by this alone.
    filter: Vec<u64>,
}

/// A secret, or one of its lines, or another spelling of it.
#[derive(Clone)]
struct Value {
    owner: usize,
    bytes: Vec<u8>,
    parts: Parts,
    public: usize,
    random: Vec<bool>,
}

#[derive(Clone)]
struct Pattern {
    value: usize,
    encoding: Encoding,
    bytes: Vec<u8>,
}

pub(super) struct Match {
    pub place: Range<usize>,
    pub owner: usize,
    pub encoding: Encoding,
    pub is_whole: bool,
}

impl Index {
    pub(super) fn add(&mut self, owner: usize, secret: &str, parts: Parts) {
        let is_one_line = !secret.trim().contains('\n');
        let parts = if parts == Parts::Any && (secret.contains("://") || !is_one_line) { Parts::Random } else { parts };
        let quoted = serde_json::Value::from(secret).to_string();
        let mut spellings = vec![(secret.into(), true), (quoted.as_bytes()[1..quoted.len() - 1].to_vec(), true)];
        // A text is searched with its escapes undone and its layout taken out, which changes a secret in it too.
        spellings.extend(View::unescaped(secret.as_bytes()).map(|view| (view.bytes, false)));
        if is_one_line {
            let unwrapped = View::unwrapped(format!("{secret}\n").as_bytes());
            spellings
                .extend(unwrapped.filter(|view| view.bytes.len() >= MIN_INSIDE_A_WORD).map(|view| (view.bytes, false)));
            spellings.push((secret.replace(' ', "+").into(), false));
        }
        for (index, (bytes, is_encoded)) in spellings.iter().enumerate() {
            if spellings[..index].iter().all(|(earlier, _)| earlier != bytes) {
                self.add_value(owner, bytes, parts, *is_encoded);
            }
        }
    }

    /// A screen shows a secret of several lines one line at a time.
    pub(super) fn add_line(&mut self, owner: usize, line: &str) {
        self.add_value(owner, line.as_bytes(), Parts::None, false);
    }

    fn add_value(&mut self, owner: usize, bytes: &[u8], parts: Parts, is_encoded: bool) {
        let random = if parts == Parts::None { Vec::new() } else { guess::random_bytes(bytes) };
        self.values.push(Value { owner, bytes: bytes.to_vec(), parts, public: shapes::public_length(bytes), random });
        self.add_pattern(Encoding::Plain, bytes.to_vec(), 1);
        if !is_encoded || bytes.len() < MIN_INSIDE_A_WORD {
            return;
        }
        // The digits depend on how much comes before. Those at the ends also depend on the neighbours.
        for lead in 0..3 {
            let digits = BASE64_STANDARD_NO_PAD.encode([&[0; 2][..lead], bytes].concat());
            let standard = &digits[(lead * 4).div_ceil(3)..(lead + bytes.len()) * 4 / 3];
            self.add_pattern(Encoding::Base64, standard.into(), 4);
            if standard.contains(['+', '/']) {
                self.add_pattern(Encoding::Base64, standard.replace('+', "-").replace('/', "_").into(), 4);
            }
        }
        for digits in [b"0123456789abcdef", b"0123456789ABCDEF"] {
            let pairs = bytes.iter().flat_map(|byte| [digits[usize::from(byte >> 4)], digits[usize::from(byte & 15)]]);
            self.add_pattern(Encoding::Hex, pairs.collect(), KEY);
        }
    }

    /// It gets a key at every `stride` bytes.
    fn add_pattern(&mut self, encoding: Encoding, bytes: Vec<u8>, stride: usize) {
        let (pattern, value) = (self.patterns.len(), self.values.len() - 1);
        if bytes.len() < KEY {
            self.short.push(pattern);
        } else {
            let mut offsets = (0..=bytes.len() - KEY).step_by(stride).collect::<Vec<_>>();
            let count = |offset: &usize| self.places.get(&bytes[*offset..*offset + KEY]).map_or(0, Vec::len);
            let unused = offsets.iter().copied().rfind(|offset| count(offset) == 0);
            let rarest = unused.or_else(|| offsets.iter().copied().min_by_key(count));
            offsets.retain(|offset| self.values[value].parts != Parts::None || Some(*offset) == rarest);
            self.filter.resize(1 << (FILTER_BITS - 6), 0);
            for offset in offsets {
                let places = self.places.entry(std::array::from_fn(|at| bytes[offset + at])).or_default();
                if places.len() < MAX_PLACES_OF_A_KEY || Some(offset) == rarest {
                    places.push((pattern as u32, offset as u32));
                }
                for at in offset..=offset + KEY - 4 {
                    let bit = filter_bit(&bytes, at);
                    self.filter[bit >> 6] |= 1 << (bit & 63);
                }
            }
        }
        self.patterns.push(Pattern { value, encoding, bytes });
    }

    pub(super) fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// In no order, and they may overlap. A program reads its traffic, so less counts as a part there.
    pub(super) fn find(&self, text: &[u8], is_traffic: bool) -> Vec<Match> {
        let mut found = Vec::new();
        for pattern in self.short.iter().map(|&pattern| &self.patterns[pattern]) {
            let places = memchr::memmem::find_iter(text, &pattern.bytes).map(|at| at..at + pattern.bytes.len());
            let places = places.filter(|place| is_whole_word(text, place));
            found.extend(places.map(|place| self.matched(pattern, place, true)));
        }
        // The stretches that the search is inside: pattern, start in the pattern, and place in the text.
        let mut open: Vec<(u32, usize, Range<usize>)> = Vec::new();
        let (mut at, length, filter) = (0, if self.filter.is_empty() { 0 } else { text.len() }, &self.filter[..]);
        while at + KEY <= length {
            let bit = filter_bit(text, at + KEY - 4);
            if filter[bit >> 6] & (1 << (bit & 63)) == 0 {
                at += KEY - 3;
                continue;
            }
            let mut next = at + 1;
            open.retain(|(_, _, place)| place.end >= at + KEY);
            for &(number, offset) in self.places.get(&text[at..at + KEY]).into_iter().flatten() {
                let (pattern, offset) = (&self.patterns[number as usize], offset as usize);
                if open.iter().any(|(own, start, place)| *own == number && start + (at - place.start) == offset) {
                    continue;
                }
                let same = |(a, b): &(&u8, &u8)| a == b;
                let left = text[..at].iter().rev().zip(pattern.bytes[..offset].iter().rev()).take_while(same).count();
                let right = text[at..].iter().zip(&pattern.bytes[offset..]).take_while(same).count();
                let (place, is_whole) = (at - left..at + right, left + right == pattern.bytes.len());
                if is_whole || self.is_telling(pattern, offset - left..offset + right, is_traffic) {
                    found.push(self.matched(pattern, place.clone(), is_whole));
                }
                if is_whole {
                    next = next.max(place.end - KEY + 1);
                }
                open.push((number, offset - left, place));
            }
            at = next;
        }
        found
    }

    /// The short end of a value whose start has scrolled off the top of `text`.
    pub(super) fn find_tail(&self, text: &[u8]) -> Option<Match> {
        let start = view::layout_end(text, 0);
        let tail = text[start..text.len().min(start + LONG_PART)].split(u8::is_ascii_whitespace).next()?;
        let is_telling = tail.len() >= 4 && guess::changes(tail) > 0;
        let is_end_of = |value: &&Value| value.bytes.ends_with(tail) && value.random.last() == Some(&true);
        let value = is_telling.then(|| self.values.iter().rfind(is_end_of))??;
        Some(Match { place: start..start + tail.len(), owner: value.owner, encoding: Encoding::Plain, is_whole: false })
    }

    fn matched(&self, pattern: &Pattern, place: Range<usize>, is_whole: bool) -> Match {
        Match { place, owner: self.values[pattern.value].owner, encoding: pattern.encoding, is_whole }
    }

    /// Whether this part of a pattern is unlikely to stand in a text for any other reason.
    fn is_telling(&self, pattern: &Pattern, part: Range<usize>, is_traffic: bool) -> bool {
        let value = &self.values[pattern.value];
        let decoded = |at: usize| match pattern.encoding {
            Encoding::Plain => at,
            Encoding::Base64 => at * 3 / 4,
            Encoding::Hex => at / 2,
        };
        let part = decoded(part.start)..decoded(part.end);
        let (bytes, private) = (&value.bytes[part.clone()], part.start.max(value.public).min(part.end)..part.end);
        if value.parts == Parts::None || private.len() < 4 {
            return false;
        }
        let is_random = value.random[private].iter().filter(|is_random| **is_random).count() >= 4;
        let is_one_word = guess::is_word(bytes) && !bytes.trim_ascii().contains(&b' ');
        // Eight hex digits meet by chance in a long list of checksums.
        let least = if bytes.iter().all(u8::is_ascii_hexdigit) { SHORTEST_PART + 2 } else { SHORTEST_PART };
        if bytes.len() >= LONG_PART {
            is_random || (value.parts == Parts::Any && !is_traffic && !is_one_word)
        } else {
            is_random && !is_traffic && bytes.len() >= least && !is_one_word
        }
    }
}

fn filter_bit(text: &[u8], at: usize) -> usize {
    let word = text[at] as u64 | (text[at + 1] as u64) << 8 | (text[at + 2] as u64) << 16 | (text[at + 3] as u64) << 24;
    ((word * 0x9e37_79b1) as u32 >> (32 - FILTER_BITS)) as usize
}

fn is_whole_word(text: &[u8], place: &Range<usize>) -> bool {
    let in_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
    let before = String::from_utf8_lossy(&text[place.start.saturating_sub(4)..place.start]).chars().next_back();
    let after = String::from_utf8_lossy(&text[place.end..text.len().min(place.end + 4)]).chars().next();
    (!in_word(before) || view::follows_escape(text, place.start)) && !in_word(after)
}
