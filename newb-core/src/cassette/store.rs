//! Cassette files: versioned JSON, read strictly and replaced in one step.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::num::NonZeroU64;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::mask::Masked;
use crate::base::error::{Error, Result};
use crate::base::system::{self, Cleaner};
use crate::base::text;

const MAX_BYTES: u64 = 256 << 20;
/// How many bytes of a faulty line an error quotes.
const QUOTED: usize = 120;

/// What every format, past or future, has.
#[derive(Deserialize)]
struct Header {
    version: NonZeroU64,
}

/// The cassette at `path`, if there is one. `version` is the newest that this newb can read.
pub fn load<T: DeserializeOwned>(path: &Path, version: u64) -> Result<Option<T>> {
    let shown = path.display();
    let source = match text::read(path, MAX_BYTES) {
        Ok(source) => source,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(Error::undecided(format!("Cannot read the cassette {shown}: {cause}."))),
    };
    let Header { version: found } = serde_json::from_str(&source).map_err(|cause| unreadable(path, &source, &cause))?;
    if found.get() > version {
        return Err(Error::undecided(format!(
            "The cassette {shown} comes from a newer newb: its format version is {found}, and this newb reads up to {version}.\nUpdate newb."
        )));
    }
    serde_json::from_str(&source).map(Some).map_err(|cause| unreadable(path, &source, &cause))
}

fn unreadable(path: &Path, source: &str, cause: &serde_json::Error) -> Error {
    let is_conflict =
        |line: &str| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.trim_start().starts_with(mark));
    if let Some(index) = source.lines().position(is_conflict) {
        return Error::undecided(format!(
            "The cassette {} has merge conflict markers at line {}.\nResolve the conflict, or delete the file and record again.",
            path.display(),
            index + 1
        ));
    }
    // The text before the fault names its field, even in a file of one line.
    let line = source.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default().as_bytes();
    let near = &line[cause.column().saturating_sub(QUOTED / 2).min(line.len())..];
    let near = String::from_utf8_lossy(near[..near.len().min(QUOTED)].trim_ascii());
    let near = if near.is_empty() { String::new() } else { format!(", near `{near}`") };
    damaged(path, &(in_plain_words(cause) + &near))
}

/// Without the names of Rust's types.
pub(crate) fn in_plain_words(cause: &serde_json::Error) -> String {
    let numbers = ["a nonzero u64", "u64", "u32", "u16", "u8", "usize", "i32"];
    let text = numbers.iter().fold(cause.to_string(), |text, number| {
        text.replace(&format!("expected {number}"), "expected a whole number in range")
    });
    text::shorten(&text, 600)
}

/// For a fault in one item, from 0, of the cassette's list with this key.
pub fn damaged_item(path: &Path, list: &str, index: usize, cause: &str) -> Error {
    let line = || {
        let source = text::read(path, MAX_BYTES).ok()?;
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(&source).ok()?;
        let items: Vec<&RawValue> = serde_json::from_str(fields.get(list)?.get()).ok()?;
        Some(text::line_at(&source, items.get(index)?.get().as_ptr().addr() - source.as_ptr().addr()))
    };
    damaged(path, &line().map_or(cause.to_owned(), |line| format!("from line {line}, {cause}")))
}

fn damaged(path: &Path, cause: &str) -> Error {
    Error::undecided(format!(
        "The cassette {} is corrupt: {cause}.\nRestore it from version control, or delete it and record again.",
        path.display()
    ))
}

/// `contents` starts with its `version`.
pub fn save<T: Serialize>(path: &Path, contents: &Masked<T>) -> Result<()> {
    let write = || {
        let mut bytes = serde_json::to_vec_pretty(contents)?;
        bytes.push(b'\n');
        if bytes.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("it would be larger than the limit of {} MiB", MAX_BYTES >> 20)));
        }
        write_whole(path, &bytes)
    };
    write().map_err(|cause| Error::undecided(format!("Cannot write the cassette {}: {cause}.", path.display())))
}

/// Until the value is dropped, others that ask for the folder of this cassette wait.
pub(super) fn lock_folder_of(path: &Path) -> Result<File> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let opened = std::fs::create_dir_all(folder).and_then(|()| system::folder_lock(folder));
    let locked = opened.and_then(|file| file.lock().map(|()| file));
    locked.map_err(|cause| Error::undecided(format!("Cannot write the cassette {}: {cause}.", path.display())))
}

/// Writes a snapshot or a report, in one step.
pub fn replace(path: &Path, text: &Masked<String>) -> io::Result<()> {
    write_whole(path, text.as_bytes())
}

/// Writes a file so that a reader, or a crash, finds the old bytes or the new ones, never a mix.
/// The draft goes even if this process is killed.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut _cleaner = None;
    let mut draft = tempfile::Builder::new().rand_bytes(12).make_in(folder, |draft| {
        _cleaner = Some(Cleaner::start(r#"rm -f -- "$1""#, &[std::path::absolute(draft)?.as_os_str()])?);
        File::create_new(draft)
    })?;
    draft.write_all(bytes)?;
    draft.as_file().sync_data()?;
    draft.persist(path)?;
    Ok(())
}
