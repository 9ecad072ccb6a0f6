//! Where a project's things are: its root, its build folder and its binaries.

use std::path::{Path, PathBuf};

use super::values::variable;
use crate::base::paths::absolute;

const ROOT_MARKERS: [&str; 4] = [".cassettes", super::file::NAME, "Cargo.toml", ".git"];

/// The nearest folder, from `start` upward, that marks a project.
pub fn find_root(start: &Path) -> Option<PathBuf> {
    let marked = |folder: &&Path| ROOT_MARKERS.iter().any(|marker| folder.join(marker).exists());
    absolute(start).ancestors().find(marked).map(Path::to_owned)
}

/// The profile folder, such as `target/debug`, when this process is a test that Cargo built.
pub fn own_profile_dir() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let deps = program.parent().filter(|folder| folder.ends_with("deps"))?;
    deps.parent().map(Path::to_owned)
}

/// Cargo's build folder for the package at or above `root`.
pub(super) fn target_dir(root: &Path) -> Option<PathBuf> {
    if let Some(profile) = own_profile_dir() {
        return profile.parent().map(Path::to_owned);
    }
    let mut packages = root.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()).peekable();
    packages.peek()?;
    variable("CARGO_TARGET_DIR")
        .map(|folder| absolute(folder.as_ref()))
        .or_else(|| packages.map(|folder| folder.join("target")).find(|folder| folder.is_dir()))
}

/// Projects that share a build folder, or the cache, each get a folder of their own in it.
pub(super) fn trace_dir(root: Option<&Path>, cache: &Path) -> PathBuf {
    let Some(root) = root else { return cache.join("traces") };
    let shared = target_dir(root).map_or(cache.to_owned(), |target| target.join("newb")).join("traces");
    if shared.starts_with(root) {
        return shared;
    }
    let digest = crate::base::text::digest(root.as_os_str().as_encoded_bytes());
    shared.join(format!("{}-{}", root.file_name().unwrap_or_default().display(), &digest[..8]))
}

/// Under `cargo test` these hold what Cargo has just built; otherwise, the last debug build.
pub(super) fn bin_dirs(root: Option<&Path>) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = std::env::vars_os()
        .filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_BIN_EXE_"))
        .filter_map(|(_, program)| Some(Path::new(&program).parent()?.to_owned()))
        .chain(own_profile_dir().or_else(|| Some(target_dir(root?)?.join("debug"))))
        .collect();
    folders.dedup();
    folders
}
