//! Temporary things that go away even when this process is killed and no destructor runs.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::error::{Error, Result};

/// A shell that runs a script if this process dies while the cleaner is alive.
/// Dropping the cleaner dismisses it.
#[derive(Debug)]
pub struct Cleaner(Child);

impl Cleaner {
    /// `script` gets `arguments` as `$1`, `$2` and so on, so they stay text.
    pub fn start(script: &str, arguments: &[&OsStr]) -> Result<Self> {
        Command::new("/bin/sh")
            .args(["-c", &format!("trap '' HUP INT TERM; read -r _; {script}"), "newb-cleaner"])
            .args(arguments)
            .current_dir("/")
            // Its own group keeps it clear of the signal that ends the runner.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
            .map_err(|cause| Error::undecided(format!("Cannot start /bin/sh: {cause}.")))
    }
}

impl Drop for Cleaner {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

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
        let cleaner = Cleaner::start(REMOVE, &[parent.join(&prefix).as_os_str()])?;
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
        let folder = tempfile::Builder::new()
            .prefix(&cleaner.prefix)
            .tempdir_in(&cleaner.parent)
            .map_err(|cause| Error::undecided(format!("Cannot make a temporary folder: {cause}.")))?;
        Ok(Self { folder, _cleaner: cleaner })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if std::fs::remove_dir_all(self.path()).is_err() {
            let _ = Command::new("chmod").args(["-R", "u+rwX"]).arg(self.path()).output();
        }
    }
}
