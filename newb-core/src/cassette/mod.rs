//! What was guessed or asked, kept so that it is done once. A cassette holds pins and answers, never
//! "this passed", and is written only by `commit`, which is called once the test has passed.

mod draft;
mod format;
pub mod mask;
mod mode;
mod name;
pub mod store;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use draft::Draft;
pub use format::OFFLINE;
use format::{CassetteEntry, Contents, VERSION};
pub use mask::{Maskable, Masked, Masker};
pub use mode::{Gap, permit_recording};
pub use name::{TestId, file_name, stored_name};
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::text;
use crate::settings::{RecordMode, Settings};

/// The folder, in the cassette folder, for pins and for what came from models.
pub const FOLDER: &str = "cli";
/// The `model` of a pin that the built-in reader made.
pub const BUILT_IN: &str = "built-in";
/// Entries by these cost nothing to make again, so they do not keep `once` from recording.
const NOT_MODELS: [&str; 2] = [OFFLINE, BUILT_IN];
/// One test's recordings, shared by all of its flows.
pub struct Cassette {
    path: PathBuf,
    /// Other tests may keep their entries in this file too.
    is_shared: bool,
    mode: RecordMode,
    masker: Masker,
    on_disk: Option<Vec<Masked<CassetteEntry>>>,
    /// The format of the file.
    format: u64,
    /// Where each entry is on disk, by its kind, its text or digest, and its repeat.
    positions: HashMap<(String, String, usize), usize>,
    slot_states: Mutex<Vec<SlotState>>,
    /// How often each kind and text has been claimed.
    uses: Mutex<HashMap<(&'static str, String), usize>>,
}

struct SlotState {
    kind: &'static str,
    text: String,
    repeat: usize,
    old: Option<Masked<CassetteEntry>>,
    /// Which entry on disk `old` is.
    position: usize,
    new: Option<Masked<CassetteEntry>>,
    /// `old` was there, and is no longer needed.
    is_dropped: bool,
    /// For the author, once `new` is saved.
    notice: Option<String>,
}

/// A recorded value, and the model that made it.
pub struct Recorded<T> {
    pub model: String,
    pub value: T,
}

/// The place in a cassette for one use of one sentence or question.
pub struct Slot {
    cassette: Arc<Cassette>,
    index: usize,
}

impl Cassette {
    /// A damaged cassette is an error in every mode, so that none is overwritten unseen.
    pub fn open(test: &TestId, settings: &Settings, masker: &Masker) -> Result<Arc<Self>> {
        Self::load(test.cassette_path(FOLDER, settings), test.may_be_shared(), settings, masker)
    }

    pub fn at(path: PathBuf, settings: &Settings, masker: &Masker) -> Result<Arc<Self>> {
        Self::load(path, false, settings, masker)
    }

    fn load(path: PathBuf, is_shared: bool, settings: &Settings, masker: &Masker) -> Result<Arc<Self>> {
        let contents = store::load::<Contents<Masked<CassetteEntry>>>(&path, VERSION)?;
        let (format, on_disk) = contents.map_or((VERSION, None), |contents| (contents.version, Some(contents.entries)));
        Ok(Arc::new(Self {
            path,
            is_shared,
            mode: settings.record_mode,
            masker: masker.clone(),
            format,
            positions: on_disk.iter().flatten().enumerate().map(|(position, entry)| (entry.key(), position)).collect(),
            on_disk,
            slot_states: Mutex::default(),
            uses: Mutex::default(),
        }))
    }

    pub fn masker(&self) -> &Masker {
        &self.masker
    }

    /// Entries are written in the order of these calls, so make them before going concurrent.
    pub fn slot(self: &Arc<Self>, kind: &'static str, text: &str) -> Slot {
        let mut uses = self.uses.lock();
        let repeat = *uses.entry((kind, text.to_owned())).and_modify(|uses| *uses += 1).or_default();
        let find = |key: String| self.positions.get(&(kind.to_owned(), key, repeat)).copied();
        let position = find(text.to_owned()).or_else(|| self.on_disk.as_ref().and_then(|_| find(text::digest(text))));
        self.claim(kind, text, repeat, position)
    }

    /// A slot for each entry of these kinds, with its kind and its masked text.
    pub fn slots(self: &Arc<Self>, kinds: &[&'static str]) -> Vec<(&'static str, String, Slot)> {
        let slot = |(position, entry): (usize, &Masked<CassetteEntry>)| {
            let kind = *kinds.iter().find(|kind| **kind == entry.kind)?;
            Some((kind, entry.text.clone(), self.claim(kind, &entry.text, entry.repeat, Some(position))))
        };
        self.on_disk.iter().flatten().enumerate().filter_map(slot).collect()
    }

    fn claim(self: &Arc<Self>, kind: &'static str, text: &str, repeat: usize, position: Option<usize>) -> Slot {
        let old = position.and_then(|position| self.on_disk.as_ref()?.get(position).cloned());
        let (mut slot_states, position) = (self.slot_states.lock(), position.unwrap_or(0));
        slot_states.push(SlotState {
            kind,
            text: text.to_owned(),
            repeat,
            old,
            position,
            new: None,
            is_dropped: false,
            notice: None,
        });
        Slot { cassette: Arc::clone(self), index: slot_states.len() - 1 }
    }

    /// Whether `commit` has anything to write.
    pub fn has_news(&self) -> bool {
        self.slot_states.lock().iter().any(|claim| claim.new.is_some() || claim.is_dropped)
    }

    /// Saves the entries that this run used, if any of them is new. Gives what to tell the author of those.
    pub fn commit(&self) -> Result<Vec<String>> {
        if !self.has_news() {
            return Ok(Vec::new());
        }
        self.save()?;
        let saved = |claim: &mut SlotState| {
            (claim.old, claim.is_dropped) = (claim.new.take().or(claim.old.take()), false);
            claim.notice.take().map(|notice| self.masker.mask(&notice))
        };
        Ok(self.slot_states.lock().iter_mut().filter_map(saved).collect())
    }

    fn save(&self) -> Result<()> {
        let states = self.slot_states.lock();
        let mut entries: Vec<_> = states.iter().filter_map(|claim| claim.new.clone().or(claim.old.clone())).collect();
        let _turn = self.is_shared.then(|| store::lock_folder_of(&self.path)).transpose()?;
        if self.is_shared {
            let own = states.iter().flat_map(|claim| [&claim.new, &claim.old]).flatten();
            let own: Vec<_> = own.map(|entry| entry.key()).collect();
            let now = store::load::<Contents<Masked<CassetteEntry>>>(&self.path, VERSION)?;
            entries.extend(now.into_iter().flat_map(|now| now.entries).filter(|entry| !own.contains(&entry.key())));
            // The order in which the tests ended is chance.
            entries.sort_by_key(|entry| entry.key());
        }
        let entries: Masked<Vec<CassetteEntry>> = entries.into_iter().collect();
        if entries.is_empty() {
            let removed = std::fs::remove_file(&self.path);
            return removed.map_err(|cause| {
                Error::undecided(format!("Cannot remove the cassette {}: {cause}.", self.path.display()))
            });
        }
        store::save(&self.path, &entries.map(|entries| Contents { version: VERSION, entries }))
    }
}

impl Slot {
    /// What to replay. Under `all` there is never anything.
    pub fn recorded<T: DeserializeOwned>(&self) -> Result<Option<Recorded<T>>> {
        let old = self.cassette.slot_states.lock()[self.index].old.clone().map(Masked::into_inner);
        let Some(entry) = old.filter(|old| self.cassette.mode != RecordMode::All && old.model != OFFLINE) else {
            return Ok(None);
        };
        match serde_json::from_value(entry.value) {
            Ok(value) => Ok(Some(Recorded { model: entry.model, value })),
            Err(cause) => {
                Err(self.damaged(&format!("in the entry for {:?}, {}", entry.text, store::in_plain_words(&cause))))
            }
        }
    }

    /// The format that `recorded` gives its value in.
    pub fn format(&self) -> u64 {
        self.cassette.format
    }

    /// Gives the entry's value in today's format, for when the file is next written.
    pub(crate) fn migrate(&self, value: impl FnOnce() -> Value) {
        if self.format() < VERSION {
            let old = &mut self.cassette.slot_states.lock()[self.index].old;
            *old =
                old.take().map(|old| self.cassette.masker.apply(CassetteEntry { value: value(), ..old.into_inner() }));
        }
    }

    /// Pins are made in every mode but `none`, even if the test has a cassette already.
    pub fn permit_pinning(&self) -> Result<()> {
        match self.cassette.mode {
            RecordMode::None => Err(Error::undecided(format!(
                "This sentence is a guess, and has no pin in {}.\nRECORD_MODE=none, the default in CI, makes none. Run the test with RECORD_MODE=once, read the pin, and commit the cassette.",
                self.cassette.path.display()
            ))),
            _ => Ok(()),
        }
    }

    /// Told to the author only if the entry is saved.
    pub fn announce(&self, notice: String) {
        self.cassette.slot_states.lock()[self.index].notice = Some(notice);
    }

    /// Who made the entry that is on disk, in any mode.
    pub fn recorded_by(&self) -> Option<String> {
        self.cassette.slot_states.lock()[self.index].old.as_ref().map(|old| old.model.clone())
    }

    /// Whether the mode lets a model fill this gap; if not, the error says what to run.
    pub fn permit_recording(&self, gap: Gap<'_>) -> Result<()> {
        let Cassette { mode, path, on_disk, .. } = &*self.cassette;
        let counts =
            |entry: &Masked<CassetteEntry>| *mode != RecordMode::Once || !NOT_MODELS.contains(&entry.model.as_str());
        permit_recording(*mode, path, on_disk.iter().flatten().any(counts), gap)
    }

    /// Under `all`, a sentence that once needed a model may need none now.
    pub fn drop_entry(&self) {
        let claim = &mut self.cassette.slot_states.lock()[self.index];
        claim.is_dropped = claim.old.take().is_some();
    }

    pub fn may_record(&self) -> bool {
        self.permit_recording(Gap::Missing).is_ok()
    }

    pub(crate) fn damaged(&self, cause: &str) -> Error {
        let position = self.cassette.slot_states.lock()[self.index].position;
        store::damaged_item(&self.cassette.path, "entries", position, cause)
    }

    /// The same from run to run, and no other slot's.
    pub fn id(&self) -> String {
        let claim = &self.cassette.slot_states.lock()[self.index];
        text::digest(format!("{:?}", (&self.cassette.path, claim.kind, &claim.text, claim.repeat)))
    }

    /// What `record` would store. `commit` does not save it.
    pub fn draft(&self, model: &str, value: Value) -> Draft {
        let claim = &self.cassette.slot_states.lock()[self.index];
        let (kind, text, model) = (claim.kind.to_owned(), claim.text.clone(), model.to_owned());
        let entry = CassetteEntry { kind, text, digest: None, repeat: claim.repeat, model, value };
        Draft { cassette: self.cassette.path.clone(), entry: self.cassette.masker.apply(entry) }
    }

    pub fn record(&self, model: &str, value: &impl Serialize) -> Result<()> {
        let value =
            serde_json::to_value(value).map_err(|cause| Error::undecided(format!("Cannot record: {cause}.")))?;
        let Draft { entry, .. } = self.draft(model, value);
        self.cassette.slot_states.lock()[self.index].new = Some(entry);
        Ok(())
    }
}
