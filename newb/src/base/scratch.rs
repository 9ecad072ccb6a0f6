//! Temporary things that go away even when this process is killed and no destructor runs.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::error::{Error, Result};

/// A shell that runs a script if this process dies while the janitor is alive.
/// Dropping the janitor dismisses it.
#[derive(Debug)]
pub(crate) struct Janitor(Child);

impl Janitor {
    /// `script` gets `arguments` as `$1`, `$2` and so on, so they stay text.
    pub(crate) fn hire(script: &str, arguments: &[&OsStr]) -> Result<Self> {
        Command::new("/bin/sh")
            .args(["-c", &format!("trap '' HUP INT TERM; read -r _; {script}"), "newb-janitor"])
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

impl Drop for Janitor {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Programs leave read-only folders behind, and may still be dying at the first try.
const REMOVE: &str = r#"rm -rf -- "$1" || { sleep 1; chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }"#;

/// A private temporary folder. Its path has no link in it, so programs all spell it alike.
#[derive(Debug)]
pub(crate) struct Scratch {
    folder: tempfile::TempDir,
    _janitor: Janitor,
}

impl Scratch {
    pub(crate) fn new() -> Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix("newb-")
            .tempdir_in(super::paths::absolute(&std::env::temp_dir()))
            .map_err(|cause| Error::undecided(format!("Cannot make a temporary folder: {cause}.")))?;
        let janitor = Janitor::hire(REMOVE, &[folder.path().as_os_str()])?;
        Ok(Self { folder, _janitor: janitor })
    }

    pub(crate) fn path(&self) -> &Path {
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
