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

/// A private temporary folder.
#[derive(Debug)]
pub(crate) struct Scratch {
    folder: tempfile::TempDir,
    _janitor: Janitor,
}

impl Scratch {
    pub(crate) fn new() -> Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix("newb-")
            .tempdir()
            .map_err(|cause| Error::undecided(format!("Cannot make a temporary folder: {cause}.")))?;
        let janitor = Janitor::hire(REMOVE, &[folder.path().as_os_str()])?;
        Ok(Self { folder, _janitor: janitor })
    }

    /// A temporary folder that holds a copy of what is in `source`.
    pub(crate) fn copy_of(source: &Path) -> Result<Self> {
        let scratch = Self::new()?;
        copy_into(source, scratch.path())
            .map_err(|cause| Error::undecided(format!("Cannot copy the folder {}: {cause}.", source.display())))?;
        Ok(scratch)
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

/// Copies files, folders and links. The copy is writable even where the source is not.
pub(crate) fn copy_into(source: &Path, target: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    for entry in std::fs::read_dir(source)? {
        let entry = entry?;
        let (from, to, kind) = (entry.path(), target.join(entry.file_name()), entry.file_type()?);
        if kind.is_symlink() {
            std::os::unix::fs::symlink(std::fs::read_link(&from)?, &to)?;
        } else if kind.is_dir() && !target.starts_with(&from) {
            std::fs::create_dir_all(&to)?;
            copy_into(&from, &to)?;
        } else if kind.is_file() {
            std::fs::copy(&from, &to)?;
            let mode = entry.metadata()?.permissions().mode() | 0o200;
            std::fs::set_permissions(&to, std::fs::Permissions::from_mode(mode))?;
        }
    }
    Ok(())
}
