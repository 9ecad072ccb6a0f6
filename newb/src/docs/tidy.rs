//! Makes a fresh clone safe and whole to read: what its links and submodules would otherwise hide or reach.

use std::io;
use std::path::Path;

use ignore::WalkBuilder;

use newb_core::base::paths::{Canonical, slashed};

use super::format::is_page_name;

const DOCS_FOLDERS: [&str; 3] = ["_skills", "docs", "doc"];

/// Gives a sentence for each part of the docs that the clone lacks.
pub(super) fn tidy(clone: &Path) -> io::Result<Vec<String>> {
    let mut walk = WalkBuilder::new(clone);
    walk.standard_filters(false).sort_by_file_name(Ord::cmp).filter_entry(|entry| entry.file_name() != ".git");
    let mut left_out = Vec::new();
    for entry in walk.build().skip(1) {
        let entry = entry.map_err(io::Error::other)?;
        let (path, inside) = (entry.path(), entry.path().strip_prefix(clone).map_err(io::Error::other)?);
        if entry.path_is_symlink() {
            mend_link(path, clone)?;
        } else if DOCS_FOLDERS.iter().any(|folder| inside.starts_with(folder))
            // Git keeps no other empty folder.
            && path.read_dir().is_ok_and(|mut entries| entries.next().is_none())
        {
            let advice = "Give its own URL, or clone with --recurse-submodules and give the folder.";
            left_out.push(format!("{} is left out: it is a submodule. {advice}", inside.display()));
        }
    }
    Ok(left_out)
}

/// A link to another of the clone's pages becomes that page. An ignore file that is a link goes,
/// as it could lead to any file of the user's.
fn mend_link(link: &Path, clone: &Path) -> io::Result<()> {
    let is_page = |file: &Path| {
        let inside = file.strip_prefix(clone).ok().map(slashed);
        inside.is_some_and(|inside| is_page_name(&inside) && !inside.split('/').any(|name| name.starts_with('.')))
    };
    if link.ends_with(".ignore") || link.ends_with(".gitignore") {
        return std::fs::remove_file(link);
    }
    match link.canonical() {
        Ok(page) if is_page(link) && is_page(&page) && page.is_file() => {
            std::fs::remove_file(link).and_then(|()| std::fs::hard_link(page, link))
        }
        _ => Ok(()),
    }
}
