//! Where the shells are.

use std::path::{Path, PathBuf};

use crate::base::error::Result;

/// `find` looks on the program's `PATH`.
pub fn find_sh(_find: &dyn Fn(&Path) -> Option<PathBuf>) -> Result<PathBuf> {
    Ok("/bin/sh".into())
}

pub fn find_bash(find: &dyn Fn(&Path) -> Option<PathBuf>) -> Option<PathBuf> {
    find(Path::new("bash"))
}
