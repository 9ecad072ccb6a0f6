//! The snapshot files that a test will write once it has passed.

use std::path::PathBuf;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::{Masker, store};
use parking_lot::Mutex;

/// The snapshots that a test has taken so far.
#[derive(Default)]
pub(in crate::flow) struct Taken(pub(super) Mutex<Vec<File>>);

pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) is_new: bool,
}

impl Taken {
    /// The test has passed: writes the new ones.
    pub(in crate::flow) fn commit(&self, masker: &Masker, notice: impl Fn(String)) -> Result<()> {
        for File { path, text, .. } in self.0.lock().iter().filter(|file| file.is_new) {
            let shown = text::shown(path);
            store::replace(path, &masker.apply(format!("{text}\n")))
                .map_err(|cause| Error::undecided(format!("Cannot write the snapshot {shown}: {cause}.")))?;
            notice(format!("Saved the snapshot {shown}. Read it, and commit it."));
        }
        Ok(())
    }
}
