//! Tells a credential from ordinary text, by its name and by how it looks.

use std::ops::Range;
use std::path::Path;

/// A shorter value that nobody declared is too likely to be ordinary text elsewhere.
pub const MIN_GUESSED: usize = 8;
/// Letters alone are taken for a word up to this length.
const LONGEST_WORD: usize = 15;

/// What may end a longer word, as in `PGPASSWORD`, and the name that each suggests for a variable.
const ENDINGS: [(&str, &str); 12] = [
    ("password", "PASSWORD"),
    ("passwd", "PASSWORD"),
    ("passphrase", "PASSPHRASE"),
    ("passcode", "PASSCODE"),
    ("apikey", "API_KEY"),
    ("accesskey", "ACCESS_KEY"),
    ("secretkey", "SECRET"),
    ("privatekey", "PRIVATE_KEY"),
    ("authkey", "AUTH_KEY"),
    ("token", "TOKEN"),
    ("secret", "SECRET"),
    ("authorization", "AUTHORIZATION"),
];
/// These name a credential only at the end of a variable's name, as in `MYSQL_PWD`.
const SHORT_NAMES: [&str; 4] = ["pass", "pwd", "pw", "pat"];
/// These name a credential if the value looks random.
const VAGUE_NAMES: [&str; 11] =
    ["key", "keys", "auth", "credential", "credentials", "creds", "cookie", "jwt", "bearer", "tokens", "secrets"];
/// A variable that ends in one of these only says something about a credential.
const DESCRIPTIONS: [&str; 13] =
    ["file", "path", "dir", "sock", "url", "uri", "endpoint", "host", "name", "user", "id", "arn", "version"];

/// The words of a name or a question in lower case: `apiKey`, `APIKey` and `api_key` all give two.
pub fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| letters[at]);
        let ends_capitals = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && before.is_some_and(|before| before.is_lowercase() || ends_capitals) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The kind of credential that the last one or two of `words` name.
fn named_last(words: &[String]) -> Option<&'static str> {
    let (last, pair) = (words.last()?, words[words.len().saturating_sub(2)..].concat());
    ENDINGS.iter().find(|(ending, _)| last.ends_with(ending) || pair == *ending).map(|(_, kind)| *kind)
}

/// The kind of credential that a question speaks of, however it is written, as a variable's name.
pub fn credential_in(question: &str) -> Option<&'static str> {
    let words = words(question);
    let named = (1..=words.len()).filter_map(|end| named_last(&words[..end])).find(|kind| *kind != "AUTHORIZATION");
    let short = [("pin", "PIN"), ("pwd", "PASSWORD")].into_iter().find(|(word, _)| words.iter().any(|own| own == word));
    named.or(short.map(|(_, kind)| kind))
}

/// The credentials in an environment variable.
pub(super) fn credentials_of<'a>(name: &str, value: &'a str) -> Vec<&'a str> {
    if value.len() < MIN_GUESSED {
        return Vec::new();
    }
    let mut found: Vec<&str> = url_passwords(value.as_bytes()).map(|place| &value[place]).collect();
    if name == "ANTHROPIC_CUSTOM_HEADERS" {
        found.extend(value.lines().filter_map(|line| Some(without_scheme(line.split_once(':')?.1.trim()))));
    }
    let words = words(name);
    let is = |list: &[&str], word: &String| list.contains(&word.as_str());
    let is_certain =
        named_last(&words).is_some() || (name != "PWD" && words.last().is_some_and(|last| is(&SHORT_NAMES, last)));
    let is_likely = words.iter().any(|word| word == "webhook")
        || (!words.last().is_some_and(|last| is(&DESCRIPTIONS, last))
            && (1..=words.len()).any(|end| is(&VAGUE_NAMES, &words[end - 1]) || named_last(&words[..end]).is_some()));
    if is_certain || (is_likely && looks_random(value.as_bytes())) {
        found.push(value.trim());
        found.extend(Some(without_scheme(value.trim())).filter(|token| *token != value.trim()));
    }
    found.retain(|value| could_be_credential(value) && !value.contains("${"));
    found
}

fn without_scheme(value: &str) -> &str {
    let is_scheme = |word: &str| ["basic", "bearer", "bot", "token"].contains(&&*word.to_ascii_lowercase());
    value.split_once(' ').filter(|(scheme, _)| is_scheme(scheme)).map_or(value, |(_, token)| token)
}

/// Where the password stands in each `scheme://user:password@host`.
pub(super) fn url_passwords(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    memchr::memchr_iter(b':', text).filter(|&at| text[at..].starts_with(b"://")).filter_map(|at| {
        let rest = &text[at + 3..];
        let authority =
            &rest[..rest.iter().take_while(|byte| byte.is_ascii_graphic() && !b"/\"'<>".contains(byte)).count()];
        let (colon, end) = (memchr::memchr(b':', authority)?, memchr::memrchr(b'@', authority)?);
        (colon + 1 < end).then_some(at + 4 + colon..at + 3 + end)
    })
}

/// Whether it is safe to mask `value` wherever it stands: it is no word, path or plain address.
pub(crate) fn could_be_credential(value: &str) -> bool {
    let is_there = || Path::new(value).ancestors().any(|folder| folder.parent().is_some() && folder.exists());
    let is_place = if looks_random(value.as_bytes()) {
        value.starts_with("~/") || value.starts_with("./") || (value.starts_with('/') && is_there())
    } else {
        value.starts_with(['/', '~']) || value.contains("://") || (value.contains('/') && value.contains('.'))
    };
    value.len() >= MIN_GUESSED && !is_place && !is_word(value.as_bytes())
}

/// Whether `text` could be a word or two of ordinary prose.
pub fn is_word(text: &[u8]) -> bool {
    let is_vowel = |letter: &u8| b"aeiouy ".contains(&letter.to_ascii_lowercase());
    text.len() <= LONGEST_WORD
        && text.iter().all(|byte| byte.is_ascii_alphabetic() || *byte == b' ')
        && changes(text) == 0
        && text.split(is_vowel).all(|consonants| consonants.len() <= 5)
}

/// How often `text` turns from a letter to a digit, a digit to a letter, or a small letter to a capital.
pub(super) fn changes(text: &[u8]) -> usize {
    let is_change = |pair: &&[u8]| {
        matches!(
            pair,
            [b'a'..=b'z', b'A'..=b'Z' | b'0'..=b'9'] | [b'A'..=b'Z', b'0'..=b'9'] | [b'0'..=b'9', b'a'..=b'z' | b'A'..=b'Z']
        )
    };
    text.windows(2).filter(is_change).count()
}

pub fn looks_random(value: &[u8]) -> bool {
    value.len() >= MIN_GUESSED && random_bytes(value).contains(&true)
}

/// For each byte of `value`, whether it is in a stretch that looks random.
pub(super) fn random_bytes(value: &[u8]) -> Vec<bool> {
    let is_long = value.len() > LONGEST_WORD;
    let is_hex = is_long && value.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
    if is_hex || changes(value) >= (value.len() / 4).max(3) {
        return vec![true; value.len()];
    }
    let runs = value.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    runs.flat_map(|run| std::iter::repeat_n(run.len() > LONGEST_WORD || changes(run) >= 3, run.len())).collect()
}
