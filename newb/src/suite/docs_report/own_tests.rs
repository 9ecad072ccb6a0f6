//! The tests that come with a docs source. A tests file in a clone, or in a folder outside the current
//! project, is a stranger's: unless it is trusted, it can only ask questions of that source.

use std::path::{Path, PathBuf};

use newb_core::base::error::Result;
use newb_core::base::paths;
use newb_core::base::text::shown;
use newb_core::settings::Settings;

use super::lasting::lasting_path;
use crate::docs::{Checkout, Source};
use crate::report::NotRun;
use crate::suite::{Test, TestKind, is_tests_file, unnamed, yaml};

/// The source's tests that are to run, and those that are not.
pub(super) fn own_tests(
    source: &Source,
    checkout: &Checkout,
    trust: bool,
    settings: &Settings,
) -> Result<(Vec<Test>, Vec<NotRun>)> {
    let clone = checkout.clone.as_ref().map(|clone| clone.path());
    let is_one_file = checkout.path.is_file();
    let folder = checkout.path.parent().filter(|_| is_one_file).unwrap_or(&checkout.path);
    let confined_to = clone.or_else(|| (!is_in_project(folder, settings)).then_some(folder)).filter(|_| !trust);
    let files = [Some(folder), clone].into_iter().flatten().map(|folder| tests_files(folder, confined_to.is_none()));
    let (mut tests, mut not_run) = (Vec::new(), Vec::new());
    for file in files.into_iter().find(|files| !files.is_empty()).unwrap_or_default() {
        let lasting = lasting_path(source, checkout, &file);
        let mut loaded = match yaml::load(&file) {
            Err(_) if is_one_file => continue,
            loaded => loaded.map_err(|error| error.reword(|text| text.replace(&shown(&file), &shown(&lasting))))?,
        };
        loaded.iter_mut().for_each(|test| test.id.file.clone_from(&lasting));
        unnamed::locate(&mut loaded, settings);
        for mut test in loaded {
            let refusal = match confined_to {
                _ if is_one_file => Some("the source is one file; give its folder to run this"),
                Some(top) => confine(&mut test, top),
                None => None,
            };
            match (&test.ignore, refusal) {
                (Some(reason), _) => not_run.push(NotRun::ignored(&test.id.name, &lasting, reason)),
                (None, Some(reason)) => {
                    not_run.push(NotRun { name: test.id.name, file: shown(&lasting), reason: reason.to_owned() })
                }
                (None, None) => tests.push(test),
            }
        }
    }
    Ok((tests, not_run))
}

/// With no project, only the current folder is the user's own. A repository inside the project is another's.
fn is_in_project(folder: &Path, settings: &Settings) -> bool {
    // A home that is kept in git has downloads in it all the same.
    let home = dirs::home_dir().map(|home| paths::absolute(&home));
    match settings.root.as_deref().filter(|root| Some(*root) != home.as_deref()) {
        Some(root) => folder.starts_with(root) && paths::repository(folder) == paths::repository(root),
        None => folder == paths::absolute(Path::new("")),
    }
}

/// A stranger's link could lead to any file of the user's, and have it quoted in an error.
fn tests_files(folder: &Path, follow_links: bool) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> =
        files.filter(|file| is_tests_file(file) && file.is_file() && (follow_links || !file.is_symlink())).collect();
    files.sort();
    files
}

/// Takes a stranger's choices out of `test`. If it still cannot run, says why.
fn confine(test: &mut Test, top: &Path) -> Option<&'static str> {
    (test.model, test.runtime, test.timeout) = (None, None, None);
    if !matches!(test.kind, TestKind::Question(_)) {
        return Some("it runs commands from outside this project; pass --trust to allow that");
    }
    let is_inside = |docs: &PathBuf| docs.canonicalize().is_ok_and(|docs| docs.starts_with(paths::absolute(top)));
    match Source::parse_all(&test.docs, &test.folder) {
        Ok(Source::Local(docs)) if is_inside(&docs) => None,
        Ok(Source::Several(docs)) if docs.iter().all(is_inside) => None,
        _ => Some("its `docs` are not in the source; pass --trust to allow that"),
    }
}
