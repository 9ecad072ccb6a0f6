//! Where a test's page and asciicasts are kept.

use std::io::Read;
use std::path::{Path, PathBuf};

use newb_core::settings::Settings;

use super::html;

pub(super) fn page_path(settings: &Settings, stem: &Path) -> PathBuf {
    with_ending(&settings.trace_dir.join(stem), ".html")
}

pub(super) fn is_of_a_pass(page: &Path) -> bool {
    let opening = html::opening(html::outcome(false).0).into_bytes();
    let mut start = vec![0; opening.len()];
    std::fs::File::open(page).and_then(|mut page| page.read_exact(&mut start)).is_ok() && start == opening
}

/// Removes a page and its asciicasts. Says whether there was one.
pub(super) fn remove(page: &Path) -> bool {
    let was_there = std::fs::remove_file(page).is_ok();
    let mut number = 1;
    while was_there && std::fs::remove_file(cast_path(page, number)).is_ok() {
        number += 1;
    }
    was_there
}

/// No test's stem has a `+`, so these names are no other test's.
pub(super) fn cast_path(page: &Path, number: usize) -> PathBuf {
    let count = if number > 1 { format!("+{number}") } else { String::new() };
    with_ending(&page.with_extension(""), &format!("{count}.cast"))
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(ending);
    path.into()
}
