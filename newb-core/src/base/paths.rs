//! Where things are on this machine: a path in full, a program, the top of a repository.

use std::io;
use std::path::{Path, PathBuf};

pub trait Canonical {
    /// As `canonicalize`, which on Windows gives a form that few programs take, and that no other path starts with.
    fn canonical(&self) -> io::Result<PathBuf>;
}

impl Canonical for Path {
    fn canonical(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}

/// With `/` between its parts on every system: for a name that is recorded, compared or shown.
pub fn slashed(path: &Path) -> String {
    super::separators::with_slashes(&path.to_string_lossy()).into_owned()
}

/// With its links followed, if it exists.
pub fn absolute(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    path.canonical().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// A program on this process's own `PATH`.
pub fn program(name: &str) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// The top of the git repository that holds `folder`.
pub fn repository(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}
