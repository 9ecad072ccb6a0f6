//! The table of `RECORD_MODE`s: when a gap in a cassette may be filled.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::settings::{RECORDS_NOTHING, RecordMode};

/// Why a cassette cannot serve.
#[derive(Clone, Copy)]
pub enum Gap<'a> {
    Missing,
    /// With a sentence that says what changed.
    Stale(&'a str),
}

pub fn permit_recording(mode: RecordMode, path: &Path, file_exists: bool, gap: Gap<'_>) -> Result<()> {
    let path = path.display();
    let (fault, remedy) = match (mode, file_exists, gap) {
        (RecordMode::All | RecordMode::New, ..) | (RecordMode::Once, false, _) => return Ok(()),
        (_, false, _) => (format!("Nothing is recorded: there is no cassette {path}."), "once"),
        (_, true, Gap::Missing) => (format!("This is not recorded in the cassette {path}."), "new"),
        (_, true, Gap::Stale(change)) => (format!("{change}\nSo the recording in {path} is stale."), "new"),
    };
    let sealed = if mode == RecordMode::None { format!("{RECORDS_NOTHING} ") } else { String::new() };
    Err(Error::undecided(format!("{fault}\n{sealed}Run the test with RECORD_MODE={remedy}, and commit the cassette.")))
}
