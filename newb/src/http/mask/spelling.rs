//! Replaces a known value wherever it stands, however it is spelled: plainly, with URL or JSON
//! escapes, or inside base64. What is around it keeps its meaning.

use std::ops::Range;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use newb_core::cassette::mask::{MIN_INSIDE_A_WORD, escape_at, follows_escape, hex};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const URL_ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Swap {
    pub from: Vec<u8>,
    pub to: String,
}

/// How the new value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Escaping {
    /// Always the same way, so that two tokens give one request.
    Plain,
    /// With URL escapes if the old value had them.
    AsFound,
    /// As found, or else with JSON escapes.
    Json,
}

impl Escaping {
    /// `new` as it is written in place of a value that had URL escapes, or had none.
    pub(super) fn spell(self, new: &str, had_url_escapes: bool) -> String {
        match self {
            Self::Plain => new.to_owned(),
            _ if had_url_escapes => url_escaped(new.as_bytes()),
            Self::AsFound => new.to_owned(),
            Self::Json => {
                let quoted = serde_json::Value::from(new).to_string();
                quoted[1..quoted.len() - 1].to_owned()
            }
        }
    }
}

pub(super) fn url_escaped(text: &[u8]) -> String {
    percent_encode(text, URL_ESCAPED).to_string()
}

/// Whether `spelled` is `value` with URL escapes.
pub(super) fn has_url_escapes(spelled: &[u8], value: &[u8]) -> bool {
    let has_plus_for_space = value.contains(&b' ') && !spelled.contains(&b' ') && spelled.contains(&b'+');
    spelled != value && !spelled.contains(&b'\\') && (spelled.contains(&b'%') || has_plus_for_space)
}

/// Makes each of `swaps` in `text`, in order.
pub(super) fn replace(text: &mut Vec<u8>, swaps: &[Swap], style: Escaping) {
    replace_spelled(text, swaps, style);
    replace_in_base64(text, swaps);
}

/// Makes `swaps` inside base64, which stays base64. Gives the indices of those that were found.
pub(super) fn replace_in_base64(text: &mut Vec<u8>, swaps: &[Swap]) -> Vec<usize> {
    let mut found = Vec::new();
    let Some(shortest) = swaps.iter().map(|swap| swap.from.len()).min() else { return found };
    // Wrapped base64 comes first, or one of its lines would be rewritten as if it were the whole.
    for wrapped in [true, false] {
        if wrapped && memchr::memchr2(b'\n', b'\\', text).is_none() {
            continue;
        }
        let mut edits = Vec::new();
        let mut at = 0;
        while at < text.len() {
            let run = Run::read(text, at, wrapped);
            if run.digits.len() * 3 / 4 >= shortest && run.wraps == wrapped {
                edits.extend(run.rewrite(swaps, &mut found).map(|new| (at..run.end, new)));
            }
            at = if run.end > at { run.end } else { at + escape_at(text, at).map_or(1, |(_, length)| length) };
        }
        splice(text, edits);
    }
    found
}

/// Like `replace`, but it does not look inside base64.
pub(super) fn replace_spelled(text: &mut Vec<u8>, swaps: &[Swap], style: Escaping) -> Vec<usize> {
    let mut found = Vec::new();
    for (index, Swap { from, to }) in swaps.iter().enumerate() {
        let spell = |old: &[u8]| style.spell(to, has_url_escapes(old, from));
        let places = find(text, from);
        found.extend((!places.is_empty()).then_some(index));
        let edits = places.into_iter().map(|place| (place.clone(), spell(&text[place]).into_bytes())).collect();
        splice(text, edits);
    }
    found
}

/// `edits` are in order and apart. Says whether there were any.
pub(super) fn splice(text: &mut Vec<u8>, edits: Vec<(Range<usize>, Vec<u8>)>) -> bool {
    if edits.is_empty() {
        return false;
    }
    let (mut edited, mut done) = (Vec::with_capacity(text.len()), 0);
    for (place, new) in edits {
        edited.extend_from_slice(&text[done..place.start]);
        edited.extend(new);
        done = place.end;
    }
    edited.extend_from_slice(&text[done..]);
    *text = edited;
    true
}

fn find(text: &[u8], value: &[u8]) -> Vec<Range<usize>> {
    let Some(&first) = value.first() else { return Vec::new() };
    let in_word = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let mut places: Vec<Range<usize>> = Vec::new();
    for start in memchr::memchr3_iter(first, b'%', b'\\', text) {
        let Some(length) = spelled_length(&text[start..], value) else { continue };
        let (before, after) = (&text[..start], &text[start + length..]);
        let whole_word = (follows_escape(text, start) || !in_word(before.last())) && !in_word(after.first());
        let already_a_name = before.ends_with(b"${") && after.starts_with(b"}");
        let apart = places.last().is_none_or(|last| last.end <= start);
        if apart && !already_a_name && (value.len() >= MIN_INSIDE_A_WORD || whole_word) {
            places.push(start..start + length);
        }
    }
    places
}

/// The length of the spelling of `value` that `text` starts with.
fn spelled_length(text: &[u8], value: &[u8]) -> Option<usize> {
    if text.starts_with(value) {
        return Some(value.len());
    }
    let (mut at, mut rest) = (0, value);
    while let Some(&wanted) = rest.first() {
        let (used, length) = match escape_at(text, at) {
            Some((meant, length)) if rest.starts_with(&meant) => (meant.len(), length),
            // A URL inside a URL is escaped twice.
            Some((meant, 3)) if meant == b"%" && hex(text, at + 3, 2) == Some(wanted.into()) => (1, 5),
            _ if *text.get(at)? == wanted || (text[at] == b'+' && wanted == b' ') => (1, 1),
            _ => return None,
        };
        (at, rest) = (at + length, &rest[used..]);
    }
    Some(at)
}

/// A stretch of text that could be base64, in either alphabet.
#[derive(Default)]
struct Run {
    /// As written, but with no escapes, line ends or padding.
    digits: Vec<u8>,
    end: usize,
    url_escaped: bool,
    wraps: bool,
}

impl Run {
    /// The widths at which GitHub, PEM, some mailers and MIME wrap base64.
    const WRAP_WIDTHS: [usize; 4] = [60, 64, 72, 76];

    fn read(text: &[u8], start: usize, wrapped: bool) -> Self {
        let mut run = Self { end: start, ..Self::default() };
        let (mut at, mut line, mut padding) = (start, 0, 0);
        while at < text.len() {
            let escape = if matches!(text[at], b'%' | b'\\') { escape_at(text, at) } else { None };
            let (byte, length) = escape.map_or((text[at], 1), |(meant, length)| (meant[0], length));
            match byte {
                b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9' | b'+' | b'/' | b'-' | b'_' if padding == 0 => {
                    run.wraps |= at > run.end;
                    line = if at > run.end { 1 } else { line + 1 };
                    run.digits.push(byte);
                }
                b'=' if line > 0 && padding < 2 => padding += 1,
                b'\r' | b'\n' if wrapped && Self::WRAP_WIDTHS.contains(&line) && at - run.end < 6 => {
                    at += length;
                    continue;
                }
                _ => break,
            }
            run.url_escaped |= length == 3;
            at += length;
            run.end = at;
        }
        run
    }

    /// The run with `swaps` made inside it, if any applies. Other text may come before the base64,
    /// so each of the four alignments is tried.
    fn rewrite(&self, swaps: &[Swap], found: &mut Vec<usize>) -> Option<Vec<u8>> {
        let standard = |digit: &u8| match digit {
            b'-' => b'+',
            b'_' => b'/',
            other => *other,
        };
        let digits: Vec<u8> = self.digits.iter().map(standard).collect();
        (0..4.min(digits.len())).find_map(|skip| {
            let end = digits.len() - usize::from((digits.len() - skip) % 4 == 1);
            let mut plain = BASE64.decode(&digits[skip..end]).ok()?;
            // Random digits often decode to a short value by chance.
            let possible = |swap: &Swap| swap.from.len() >= MIN_INSIDE_A_WORD || (skip == 0 && plain.is_ascii());
            let present = swaps.iter().any(|swap| possible(swap) && !find(&plain, &swap.from).is_empty());
            present.then_some(())?;
            found.extend(replace_spelled(&mut plain, swaps, Escaping::Plain));
            let mut new = [&self.digits[..skip], BASE64.encode(plain).as_bytes(), &self.digits[end..]].concat();
            // Where a digit still means the same, it keeps its spelling.
            let url_safe = self.digits.iter().any(|digit| b"-_".contains(digit));
            let mut unchanged = true;
            for (index, digit) in new.iter_mut().enumerate() {
                unchanged &= digits.get(index) == Some(&standard(digit));
                match *digit {
                    _ if unchanged => *digit = self.digits[index],
                    b'+' if url_safe => *digit = b'-',
                    b'/' if url_safe => *digit = b'_',
                    _ => {}
                }
            }
            Some(if self.url_escaped { url_escaped(&new).into_bytes() } else { new })
        })
    }
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};

    use super::*;

    fn masked(text: &str, secret: &str) -> String {
        let mut text = text.as_bytes().to_vec();
        replace(&mut text, &[Swap { from: secret.into(), to: "${T}".into() }], Escaping::Plain);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn any_secret_in_any_spelling_gives_the_same_masked_text() {
        let mut random = fastrand::Rng::with_seed(6);
        let letters: Vec<char> = "abcXYZ019+/=&?~> \"é😀".chars().collect();
        for _ in 0..500 {
            let tail: String = (0..random.usize(7..90)).map(|_| letters[random.usize(..letters.len())]).collect();
            let (secret, user) = (format!("k{tail}"), "u".repeat(random.usize(..5)));
            let url = |text: &str| percent_encode(text.as_bytes(), URL_ESCAPED).to_string();
            let ascii_json: String = secret.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
            let json = serde_json::to_string(&secret).unwrap().replace('/', "\\/");
            let form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
            for spelled in [&secret, &url(&secret), &url(&url(&secret)), &form, &ascii_json, &json[1..json.len() - 1]] {
                assert_eq!(masked(&format!("<{spelled}>"), &secret), "<${T}>", "{spelled}");
            }

            let pair = format!("{user}:{secret};end");
            let standard = BASE64_STANDARD.encode(&pair);
            let lines: Vec<&str> = standard.as_bytes().chunks(60).map(|line| str::from_utf8(line).unwrap()).collect();
            let expected = format!("at /x/{}.", BASE64_STANDARD.encode(format!("{user}:${{T}};end")));
            let spellings = [BASE64_URL_SAFE_NO_PAD.encode(&pair), url(&standard), standard.clone()];
            for spelled in spellings {
                assert_eq!(
                    masked(&format!("at /x/{spelled}."), &secret).replace("%3D", "=").replace("%2F", "/"),
                    expected
                );
            }
            for wrapped in [lines.join("\r\n"), lines.join("\\n")] {
                let digits = masked(&wrapped, &secret).replace("\r\n", "").replace("\\n", "");
                assert_eq!(BASE64_STANDARD.decode(digits).unwrap(), format!("{user}:${{T}};end").as_bytes());
            }
        }
    }

    #[test]
    fn a_short_secret_is_masked_only_as_a_whole_word() {
        assert_eq!(masked("T Tea ${T} a%20T", "T"), "${T} Tea ${T} a%20${T}");
    }
}
