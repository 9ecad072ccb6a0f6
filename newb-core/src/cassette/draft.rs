//! An entry that is saved only if the author accepts it, and then changes no other entry of its cassette.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::format::{CassetteEntry, Contents, OFFLINE, VERSION};
use super::{Maskable, Masked, Masker, store};
use crate::base::error::Result;

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub(super) cassette: PathBuf,
    pub(super) entry: Masked<CassetteEntry>,
}

impl Maskable for Draft {
    fn mask_with(&mut self, masker: &Masker) {
        self.entry = masker.apply(self.entry.clone().into_inner());
    }
}

impl Draft {
    /// `migrate` brings a value up to date, given its entry's kind and its file's older format.
    pub(crate) fn save(&self, migrate: impl Fn(&str, Value, u64) -> Result<Value, String>) -> Result<()> {
        let contents = store::load::<Contents<Masked<CassetteEntry>>>(&self.cassette, VERSION)?;
        let (format, mut entries) =
            contents.map_or((VERSION, Vec::new()), |contents| (contents.version, contents.entries));
        for (position, entry) in
            entries.iter_mut().enumerate().filter(|(_, entry)| format < VERSION && entry.model != OFFLINE)
        {
            let value = migrate(&entry.kind, entry.value.clone(), format)
                .map_err(|cause| store::damaged_item(&self.cassette, "entries", position, &cause))?;
            *entry = entry.clone().map(|entry| CassetteEntry { value, ..entry });
        }
        let key = |entry: &CassetteEntry| {
            (
                entry.kind.clone(),
                entry.digest.clone().unwrap_or_else(|| crate::base::text::digest(&entry.text)),
                entry.repeat,
            )
        };
        match entries.iter_mut().find(|entry| key(entry) == key(&self.entry)) {
            Some(entry) => *entry = self.entry.clone(),
            None => entries.push(self.entry.clone()),
        }
        let entries: Masked<Vec<CassetteEntry>> = entries.into_iter().collect();
        store::save(&self.cassette, &entries.map(|entries| Contents { version: VERSION, entries }))
    }
}
