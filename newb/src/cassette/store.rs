//! Cassette files: versioned JSON, read strictly and replaced in one step.

use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::text;

const MAX_BYTES: u64 = 256 << 20;

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    contents: &'a T,
}

/// The cassette at `path`, if there is one. `version` is the newest that this newb can read.
pub(crate) fn load<T: DeserializeOwned>(path: &Path, version: u64) -> Result<Option<T>> {
    let shown = path.display();
    let source = match text::read(path, MAX_BYTES) {
        Ok(source) => source,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(Error::undecided(format!("Cannot read the cassette {shown}: {cause}."))),
    };
    let mut contents: Value = serde_json::from_str(&source).map_err(|cause| {
        match source.lines().position(|line| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.trim_start().starts_with(mark))) {
            Some(index) => Error::undecided(format!(
                "The cassette {shown} has merge conflict markers at line {}.\nResolve the conflict, or delete the file and record again.",
                index + 1
            )),
            None => damaged(path, &cause.to_string()),
        }
    })?;
    match contents.as_object_mut().and_then(|fields| fields.remove("version")?.as_u64()) {
        None | Some(0) => Err(damaged(path, "it has no format version")),
        Some(found) if found > version => Err(Error::undecided(format!(
            "The cassette {shown} comes from a newer newb: its format version is {found}, and this newb reads up to {version}.\nUpdate newb."
        ))),
        Some(_) => serde_json::from_value(contents).map(Some).map_err(|cause| damaged(path, &cause.to_string())),
    }
}

pub(crate) fn damaged(path: &Path, cause: &str) -> Error {
    Error::undecided(format!(
        "The cassette {} is corrupt: {cause}.\nRestore it from version control, or delete it and record again.",
        path.display()
    ))
}

pub(crate) fn save<T: Serialize>(path: &Path, version: u64, contents: &T) -> Result<()> {
    let write = || {
        let mut bytes = serde_json::to_vec_pretty(&Versioned { version, contents })?;
        bytes.push(b'\n');
        if bytes.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("it would be larger than the limit of {} MiB", MAX_BYTES >> 20)));
        }
        replace(path, &bytes)
    };
    write().map_err(|cause| Error::undecided(format!("Cannot write the cassette {}: {cause}.", path.display())))
}

/// Writes a file so that a reader, or a crash, finds the old bytes or the new ones, never a mix.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().permissions(std::fs::Permissions::from_mode(0o666)).tempfile_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_data()?;
    draft.persist(path)?;
    Ok(())
}
