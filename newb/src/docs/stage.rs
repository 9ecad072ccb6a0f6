//! Copies a source's docs into memory. Only pages come in: never a hidden or ignored file, a tests
//! file, a cassette, or anything that a link leads to outside the source.

use std::collections::BTreeMap;
use std::path::Path;

use ignore::{DirEntry, WalkBuilder};
use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::text;

use super::Docs;
use super::format::{self, Format, MAX_PAGE_BYTES};
use super::markup::{Document, Includes};

const MAX_TOTAL_BYTES: usize = 128 << 20;
const MAX_PAGES: usize = 20_000;

/// A folder with one of these in it was made by a build tool or a package manager.
const GENERATED_MARKERS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

const LEAVE_OUT: &str = "To leave files out, name them in a `.ignore` file beside the docs.";

pub(super) fn stage(path: &Path) -> Result<Docs> {
    let root = path.canonicalize().map_err(|cause| unreadable(path, &cause))?;
    if root.is_dir() { stage_folder(&root) } else { stage_file(&root) }
}

/// Whether `folder` has a page that is more than plain text.
pub(super) fn has_markup(folder: &Path) -> bool {
    let is_markup = |entry: DirEntry| {
        Format::of(&entry.file_name().to_string_lossy()).is_some_and(|format| format != Format::Plain)
    };
    folder.is_dir() && walk(folder).flatten().any(is_markup)
}

fn stage_file(file: &Path) -> Result<Docs> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if Format::of(&name).is_none() || !file.is_file() {
        return Err(Error::undecided(format!(
            "{} is not a page of docs. newb reads {}.",
            file.display(),
            format::KINDS
        )));
    }
    let page = text::read(file, MAX_PAGE_BYTES).map_err(|cause| unreadable(file, &cause))?;
    Ok(parsed(
        file.parent().unwrap_or(file),
        (!page.trim().is_empty()).then_some((name, page)).into_iter().collect(),
        Vec::new(),
    ))
}

fn stage_folder(root: &Path) -> Result<Docs> {
    let name_of = |file: &Path| Some(file.strip_prefix(root).ok()?.to_string_lossy().into_owned());
    let (mut pages, mut links, mut left_out, mut bytes) = (BTreeMap::new(), Vec::new(), Vec::new(), 0);
    for entry in walk(root) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) if cause.is_io() => return Err(unreadable(root, &cause).reword(with_remedy)),
            // A pattern that git would skip too.
            Err(_) => continue,
        };
        let Some((name, format)) =
            name_of(entry.path()).and_then(|name| Format::of(&name).map(|format| (name, format)))
        else {
            continue;
        };
        if entry.path_is_symlink() {
            links.push((name, entry.path().canonicalize().ok().and_then(|target| name_of(&target))));
        } else if entry.file_type().is_some_and(|kind| kind.is_file()) {
            match text::read(entry.path(), MAX_PAGE_BYTES) {
                Ok(page) if page.trim().is_empty() => {}
                Ok(page) => {
                    bytes += page.len();
                    pages.insert(name, page);
                }
                // Such a `.txt` file is more often data than a page.
                Err(cause) if format == Format::Plain => left_out.push(format!("{name} is left out: {cause}.")),
                Err(cause) => return Err(unreadable(entry.path(), &cause).reword(with_remedy)),
            }
        }
        check_limits(root, pages.len() + links.len(), bytes)?;
    }
    for (name, target) in links {
        match target.and_then(|target| pages.get(&target).cloned()) {
            Some(page) => {
                bytes += page.len();
                pages.insert(name, page);
                check_limits(root, pages.len(), bytes)?;
            }
            None => left_out.push(format!("{name} is left out: it is a link to something outside these docs.")),
        }
    }
    left_out.sort();
    Ok(parsed(root, pages, left_out))
}

fn parsed(folder: &Path, pages: BTreeMap<String, String>, mut left_out: Vec<String>) -> Docs {
    let beside_docs = folder.parent().filter(|_| folder.ends_with("docs") || folder.ends_with("doc"));
    let project = paths::repository(folder).or(beside_docs).unwrap_or(folder);
    let includes = Includes::new(folder, project).withholding(is_tests_file);
    let documents: Vec<Document> =
        pages.iter().map(|(path, text)| Document::including(path, text, &includes)).collect();
    left_out.extend(documents.iter().flat_map(Document::unresolved).map(str::to_owned));
    Docs::of(pages, documents, left_out)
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
