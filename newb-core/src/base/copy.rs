//! Copies a folder for a test to work in. No link in the copy leads to an original, so nothing that
//! is written there reaches one, and whatever could be read through a link still can.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Component, Path, PathBuf};

use super::error::{Error, Result};
use super::scratch::Scratch;
use super::system::{self, copy_times, symlink};
use crate::base::paths::Canonical;

/// Limits on what links bring in from outside the folder: one may lead to a whole disk.
const MAX_LINKED_FILES: u64 = 100_000;
const MAX_LINKED_BYTES: u64 = 1 << 30;

/// Where a broken link leads in the copy, if writing through it could have made a file outside.
const MISSING: &str = ".missing";

/// A temporary copy of a folder.
#[derive(Debug)]
pub struct WorkCopy {
    path: PathBuf,
    _scratch: Scratch,
}

impl WorkCopy {
    pub fn of(source: &Path) -> Result<Self> {
        let copy = Self::empty()?;
        copy_folder(source, &copy.path, &|_| true)?;
        Ok(copy)
    }

    pub fn empty() -> Result<Self> {
        let scratch = Scratch::new()?;
        // Programs show their folder's name, so that is the same on every run.
        let path = scratch.path().join("work");
        fs::create_dir(&path).map_err(|cause| Error::undecided(format!("Cannot make a work folder: {cause}.")))?;
        Ok(Self { path, _scratch: scratch })
    }

    /// Moves it to where nothing will remove it.
    pub fn keep(self) -> Result<PathBuf> {
        let keep = || {
            let kept = tempfile::Builder::new().prefix("newb-kept-").tempdir()?.keep().join("work");
            fs::rename(&self.path, &kept).map(|()| kept)
        };
        keep().map_err(|cause| Error::undecided(format!("Cannot keep the work folder: {cause}.")))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Copies what is in `source` and `is_wanted` into `target`, an absolute path with no link in it.
/// Modification times are kept. The copy is writable even where the source is not.
pub fn copy_folder(source: &Path, target: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Result<()> {
    let copy = || {
        let source = source.canonical()?;
        source.read_dir()?;
        let mut copier = Copier { source: &source, target, is_wanted, places: HashMap::new(), files: 0, bytes: 0 };
        copier.copy_new(&source, target)
    };
    copy().map_err(|cause| Error::undecided(format!("Cannot copy the folder {}: {cause}.", source.display())))
}

struct Copier<'a> {
    source: &'a Path,
    target: &'a Path,
    is_wanted: &'a dyn Fn(&Path) -> bool,
    /// Where the source is in the copy, and each thing outside it that a link leads to.
    places: HashMap<PathBuf, PathBuf>,
    /// Counts of what has come from outside.
    files: u64,
    bytes: u64,
}

impl Copier<'_> {
    fn copy_new(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        self.places.insert(from.to_owned(), to.to_owned());
        self.copy(from, to, 0)
    }

    /// `depth` counts from the nearest of `places`.
    fn copy(&mut self, from: &Path, to: &Path, depth: usize) -> io::Result<()> {
        let metadata = from.symlink_metadata()?;
        self.count(from, &metadata)?;
        if depth > 0
            && let Some(place) = self.places.get(from)
        {
            return symlink(relative(to, place), to);
        } else if metadata.is_symlink() {
            return self.copy_link(from, to, depth, &metadata);
        } else if metadata.is_dir() {
            fs::create_dir_all(to)?;
            for entry in from.read_dir()? {
                let entry = entry?;
                if entry.path() != self.target && (self.is_wanted)(&entry.path()) {
                    self.copy(&entry.path(), &to.join(entry.file_name()), depth + 1)?;
                }
            }
        } else if metadata.is_file() {
            fs::copy(from, to)?;
            system::make_writable(to, &metadata)?;
        } else {
            return Ok(());
        }
        copy_times(to, &metadata)
    }

    fn copy_link(&mut self, from: &Path, to: &Path, depth: usize, metadata: &Metadata) -> io::Result<()> {
        let written = from.read_link()?;
        let text = if stays_within(&written, depth - 1) {
            written
        } else {
            let end = resolve(&from.with_file_name(".").join(&written));
            let in_copy = end.ancestors().find_map(|top| Some(self.places.get(top)?.join(end.strip_prefix(top).ok()?)));
            let is_wanted = end.ancestors().all(|above| self.source.starts_with(above) || (self.is_wanted)(above));
            match (in_copy, end.metadata()) {
                (Some(place), _) => relative(to, &place),
                (_, Ok(kind)) if system::is_device(&kind) => end,
                (_, Ok(kind)) if is_wanted && (kind.is_file() || kind.is_dir()) => return self.copy_new(&end, to),
                _ if written.is_absolute() && end.parent().is_some_and(|folder| !folder.exists()) => written,
                _ => Path::new(MISSING).join(end.file_name().unwrap_or_default()),
            }
        };
        symlink(text, to)?;
        copy_times(to, metadata)
    }

    fn count(&mut self, file: &Path, metadata: &Metadata) -> io::Result<()> {
        if !file.starts_with(self.source) {
            self.files += 1;
            self.bytes += metadata.len();
        }
        if self.files > MAX_LINKED_FILES || self.bytes > MAX_LINKED_BYTES {
            return Err(io::Error::other(format!(
                "its links lead to more than the limit of {MAX_LINKED_FILES} files or {} GiB outside it, such as {}",
                MAX_LINKED_BYTES >> 30,
                file.display()
            )));
        }
        Ok(())
    }
}

/// Whether a link's text goes up at most `depth` folders, and then only down.
fn stays_within(link: &Path, depth: usize) -> bool {
    let parts: Vec<_> = link.components().filter(|part| *part != Component::CurDir).collect();
    let up = parts.iter().take_while(|part| **part == Component::ParentDir).count();
    up <= depth && parts[up..].iter().all(|part| matches!(part, Component::Normal(_)))
}

/// With its links followed, as far as it exists.
fn resolve(path: &Path) -> PathBuf {
    path.canonical().unwrap_or_else(|_| match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolve(folder).join(name),
        None => PathBuf::new(),
    })
}

/// The text for a link at `link` that leads to `end`.
fn relative(link: &Path, end: &Path) -> PathBuf {
    let shared = link.iter().zip(end).take(link.iter().count() - 1).take_while(|(a, b)| a == b).count();
    let up = link.iter().skip(shared + 1).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(end.components().skip(shared)).collect();
    if path.as_os_str().is_empty() { ".".into() } else { path }
}
