//! Temporary things that go away even when this process is killed and no destructor runs.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::error::{Error, Result};
use super::system::{self, Cleaner};

/// Programs leave read-only folders behind, and may still be dying at the first try.
const REMOVE: &str = r#"rm -rf -- "$1"* || { sleep 1; chmod -R u+rwX -- "$1"*; rm -rf -- "$1"*; }"#;

/// One cleaner for all the temporary folders that exist at one time, as starting one costs more
/// than a short test does. It knows them by the start of their names.
#[derive(Debug)]
pub struct ScratchCleaner {
    parent: PathBuf,
    prefix: String,
    _cleaner: Cleaner,
}

impl ScratchCleaner {
    /// Hold it to keep it from one folder to the next.
    pub fn shared() -> Result<Arc<Self>> {
        static SHARED: Mutex<Weak<ScratchCleaner>> = Mutex::new(Weak::new());
        let parent = super::paths::absolute(&std::env::temp_dir());
        let mut shared = SHARED.lock();
        if let Some(cleaner) = shared.upgrade().filter(|cleaner| cleaner.parent == parent) {
            return Ok(cleaner);
        }
        let prefix = format!("newb-{:012x}", RandomState::new().hash_one(std::process::id()) >> 16);
        let cleaner = Cleaner::start(REMOVE, &[parent.join(&prefix).as_os_str()]).map_err(cannot_make)?;
        let cleaner = Arc::new(Self { parent, prefix, _cleaner: cleaner });
        *shared = Arc::downgrade(&cleaner);
        Ok(cleaner)
    }
}

/// A private temporary folder. Its path has no link in it, so programs all spell it alike.
#[derive(Debug)]
pub struct Scratch {
    folder: tempfile::TempDir,
    _cleaner: Arc<ScratchCleaner>,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let cleaner = ScratchCleaner::shared()?;
        let folder =
            tempfile::Builder::new().prefix(&cleaner.prefix).tempdir_in(&cleaner.parent).map_err(cannot_make)?;
        Ok(Self { folder, _cleaner: cleaner })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn cannot_make(cause: std::io::Error) -> Error {
    Error::undecided(format!("Cannot make a temporary folder: {cause}."))
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if std::fs::remove_dir_all(self.path()).is_err() {
            system::make_removable(self.path());
        }
    }
}
