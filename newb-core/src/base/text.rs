//! Text as newb reads and compares it. Every file that a person saves comes in through `read`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

/// Reads a text file of at most `limit` bytes, with its line ends as `\n`.
pub fn read(path: &Path, limit: u64) -> io::Result<String> {
    read_from(File::open(path)?, limit)
}

pub fn read_from(source: impl Read, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    decode(&bytes)
}

/// Turns saved bytes into text, with its line ends as `\n`.
fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text),
        Some(at) => {
            let cause = format!("line {} is not UTF-8 text; save the file as UTF-8", line_at(&text, at));
            Err(io::Error::new(io::ErrorKind::InvalidData, cause))
        }
    }
}

/// With `é` as one character, also where it was saved as `e` and an accent.
pub fn composed(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() { text.into() } else { icu_normalizer::ComposingNormalizerBorrowed::new_nfc().normalize(text) }
}

/// `text` with a value in place of each `${NAME}` that has one. Any other `${…}` is ordinary text.
pub fn fill(text: &str, value_of: &dyn Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split("${");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["${", piece]),
        }
    }
    filled
}

/// The last place at or before `at` where `text` can be cut. The standard library has it only from Rust 1.91.
pub fn floor_boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0)
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The valid spelling that `given` is most likely a slip for.
pub fn nearest<'a>(given: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = given.to_lowercase();
    valid
        .into_iter()
        .map(|name| (strsim::normalized_damerau_levenshtein(&given, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// At most `limit` characters of `text`, marked if it was cut.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` with every line that is not empty moved right by two columns.
pub fn indent(text: &str) -> String {
    let pad = |line: &str| if line.is_empty() { String::new() } else { format!("  {line}") };
    text.lines().map(pad).collect::<Vec<_>>().join("\n")
}

/// A path as a person would type it from the current folder.
pub fn shown(path: &Path) -> String {
    match path.strip_prefix(std::env::current_dir().unwrap_or_default()) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".to_owned(),
        Ok(inside) => super::paths::slashed(inside),
        Err(_) => path.display().to_string(),
    }
}

/// The first lines that differ, marked `-` and `+`, with a little context.
pub fn diff(before: &str, after: &str) -> String {
    const MAX_LINES: usize = 200;
    const MAX_LINE_LENGTH: usize = 2000;
    // Past this, the diff is still right, but no longer the shortest.
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(1);
    let (before, after) = (format!("{}\n", before.trim_end()), format!("{}\n", after.trim_end()));
    let diff = similar::TextDiff::configure().timeout(PATIENCE).diff_lines(&before, &after).unified_diff().to_string();
    let mut lines = diff.lines().filter(|line| !line.starts_with("@@"));
    let mut shown: Vec<_> = lines.by_ref().take(MAX_LINES).map(|line| shorten(line, MAX_LINE_LENGTH)).collect();
    shown.extend(lines.next().map(|_| format!("… and {} more", lines.count() + 1)));
    shown.join("\n")
}
