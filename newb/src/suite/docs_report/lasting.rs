//! Names for a source's files that are the same on every run, so that recordings can be kept under them.

use std::path::{Path, PathBuf};

use crate::docs::{Checkout, Source};

/// A name for `path` that is the same in the next clone.
pub(super) fn lasting_path(source: &Source, checkout: &Checkout, path: &Path) -> PathBuf {
    let Some(inside) = checkout.clone.as_ref().and_then(|clone| path.strip_prefix(clone.path()).ok()) else {
        return path.to_owned();
    };
    let url = source.to_string();
    let repository = url.rsplit("://").next().unwrap_or(&url).trim_matches('/');
    Path::new("git").join(repository).join(inside)
}
