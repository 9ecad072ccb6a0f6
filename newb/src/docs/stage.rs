//! Copies a source's docs into memory. Only pages come in: never a hidden or ignored file, a tests
//! file, a cassette, or anything that a link leads to outside the source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, WalkBuilder};
use newb_core::base::error::{Error, Result};
use newb_core::base::paths::slashed;
use newb_core::base::paths::{self, Canonical};
use newb_core::base::text;

use super::format::{self, Format, MAX_PAGE_BYTES};
use super::manual;
use super::markup::{Document, Includes};
use super::own_report::without_report;
use super::staged::Docs;

const MAX_TOTAL_BYTES: usize = 128 << 20;
const MAX_PAGES: usize = 20_000;

/// Each takes a run of `man`.
const MAX_MANUAL_PAGES: usize = 200;

/// A folder with one of these in it was made by a build tool or a package manager.
const GENERATED_MARKERS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

const LEAVE_OUT: &str = "To leave files out, name them in a `.ignore` file beside the docs.";

/// Pages are named from the nearest folder that holds all of `paths`.
pub(super) fn stage(paths: &[PathBuf]) -> Result<Docs> {
    let paths = paths.iter().map(|path| path.canonical().map_err(|cause| unreadable(path, &cause)));
    let paths = paths.collect::<Result<Vec<PathBuf>>>()?;
    let mut staging = Staging { root: common_folder(&paths), ..Staging::default() };
    for path in &paths {
        if path.is_dir() { staging.add_folder(path) } else { staging.add_file(path) }?;
    }
    staging.finish()
}

pub(super) fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let holds_all = |folder: &&Path| folder.is_dir() && paths.iter().all(|path| path.starts_with(folder));
    paths.iter().flat_map(|path| path.ancestors()).find(holds_all).unwrap_or(Path::new("/")).to_owned()
}

/// Whether `folder` has a page that is more than plain text.
pub(super) fn has_markup(folder: &Path) -> bool {
    let is_markup = |entry: DirEntry| {
        Format::of(&entry.file_name().to_string_lossy())
            .is_some_and(|format| !matches!(format, Format::Plain | Format::Manual))
    };
    folder.is_dir() && walk(folder).flatten().any(is_markup)
}

#[derive(Default)]
struct Staging {
    root: PathBuf,
    pages: BTreeMap<String, String>,
    /// Each link's name, and that of its target if it is under the root.
    links: Vec<(String, Option<String>)>,
    left_out: Vec<String>,
    bytes: usize,
    manual_pages: usize,
}

impl Staging {
    fn name_of(&self, file: &Path) -> Option<String> {
        Some(slashed(file.strip_prefix(&self.root).ok()?))
    }

    fn add_file(&mut self, file: &Path) -> Result<()> {
        let not_a_page =
            || Error::undecided(format!("{} is not a page of docs. newb reads {}.", file.display(), format::KINDS));
        let name = self.name_of(file).unwrap_or_default();
        let format = Format::of(&name).filter(|_| file.is_file()).ok_or_else(not_a_page)?;
        let page = self.read(file, format).map_err(|cause| unreadable(file, &cause))?.ok_or_else(not_a_page)?;
        self.add(name, &page)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        for entry in walk(folder) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(cause) if cause.is_io() => return Err(unreadable(folder, &cause).reword(with_remedy)),
                // A pattern that git would skip too.
                Err(_) => continue,
            };
            let name = self.name_of(entry.path()).unwrap_or_default();
            let Some(format) = Format::of(&name) else { continue };
            if entry.path_is_symlink() && format != Format::Manual {
                self.links.push((name, entry.path().canonical().ok().and_then(|target| self.name_of(&target))));
                check_limits(&self.root, self.pages.len() + self.links.len(), self.bytes)?;
            } else if entry.file_type().is_some_and(|kind| kind.is_file()) {
                match self.read(entry.path(), format) {
                    Ok(page) => self.add(name, &page.unwrap_or_default())?,
                    // Such a `.txt` file is more often data than a page.
                    Err(cause) if matches!(format, Format::Plain | Format::Manual) => {
                        self.left_out.push(format!("{name} is left out: {cause}."))
                    }
                    Err(cause) => return Err(unreadable(entry.path(), &cause).reword(with_remedy)),
                }
            }
        }
        Ok(())
    }

    /// `None` if the file only has a manual page's name.
    fn read(&mut self, file: &Path, format: Format) -> Result<Option<String>, String> {
        let text = text::read(file, MAX_PAGE_BYTES).map_err(|cause| cause.to_string());
        if format != Format::Manual {
            return text.map(Some);
        }
        let Some(source) = text.ok().filter(|text| manual::is_source(text)) else { return Ok(None) };
        self.manual_pages += 1;
        if self.manual_pages > MAX_MANUAL_PAGES {
            return Err(format!("there are more than {MAX_MANUAL_PAGES} manual pages"));
        }
        manual::render(&source).map(Some)
    }

    fn add(&mut self, name: String, page: &str) -> Result<()> {
        let page = without_report(page);
        if !page.trim().is_empty() {
            self.bytes += page.len();
            self.pages.insert(name, page.into_owned());
        }
        check_limits(&self.root, self.pages.len() + self.links.len(), self.bytes)
    }

    fn finish(mut self) -> Result<Docs> {
        for (name, target) in std::mem::take(&mut self.links) {
            match target.and_then(|target| self.pages.get(&target).cloned()) {
                Some(page) => self.add(name, &page)?,
                None => {
                    self.left_out.push(format!("{name} is left out: it is a link to something outside these docs."))
                }
            }
        }
        let Self { root, pages, mut left_out, .. } = self;
        let beside_docs = root.parent().filter(|_| root.ends_with("docs") || root.ends_with("doc"));
        let project = paths::repository(&root).or(beside_docs).unwrap_or(&root);
        let includes = Includes::new(&root, project).withholding(is_tests_file);
        let mut docs = Docs::parsed(pages, |path, text| Arc::new(Document::including(path, text, &includes)));
        left_out.sort();
        left_out.extend(docs.documents().flat_map(Document::unresolved).map(str::to_owned));
        docs.left_out = left_out;
        Ok(docs)
    }
}

/// It has the answers.
fn is_tests_file(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
        && (stem.ends_with("_newb") || stem == "_red_tests")
}

fn walk(root: &Path) -> ignore::Walk {
    // Outside a repository, the ignore files of the folders above are somebody else's.
    let in_repository = paths::repository(root).is_some();
    WalkBuilder::new(root)
        .require_git(in_repository)
        .parents(in_repository)
        .git_global(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| !is_generated(entry) && !holds_snapshots(entry))
        .build()
}

fn is_generated(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
        && (entry.file_name() == "node_modules"
            || GENERATED_MARKERS.iter().any(|marker| entry.path().join(marker).exists()))
}

/// Saved screens are `.txt` files under `screens/<the test's file>/`, in a cassette folder that need not be hidden.
fn holds_snapshots(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
        && entry
            .path()
            .extension()
            .is_some_and(|extension| ["yaml", "yml", "rs"].iter().any(|known| extension == *known))
        && entry.path().iter().any(|folder| folder == "screens")
}

fn check_limits(root: &Path, pages: usize, bytes: usize) -> Result<()> {
    let limit = if pages > MAX_PAGES {
        format!("{MAX_PAGES} pages")
    } else if bytes > MAX_TOTAL_BYTES {
        format!("{} MiB", MAX_TOTAL_BYTES >> 20)
    } else {
        return Ok(());
    };
    Err(Error::undecided(with_remedy(&format!("The docs in {} are over the limit of {limit}.", root.display()))))
}

fn unreadable(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    Error::undecided(format!("Cannot read {}: {cause}.", path.display()))
}

fn with_remedy(fault: &str) -> String {
    format!("{fault}\n{LEAVE_OUT}")
}
