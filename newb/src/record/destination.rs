//! Where a recorded test goes. A file gets the whole test or stays as it was, and whatever would keep the test from
//! being added is found out before the person has recorded it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::base::{system, text};
use newb_core::plan::text::{Matching, places};

const MAX_BYTES: u64 = 64 << 20;

pub(crate) struct Destination {
    pub path: PathBuf,
    /// What the file holds now.
    text: String,
    bytes: Vec<u8>,
}

impl Destination {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let unreadable = |cause: io::Error| Error::fatal(format!("Cannot add to {}: {cause}.", path.display()));
        let (text, bytes) = match text::read(path, MAX_BYTES) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Default::default(),
            text => (text.map_err(unreadable)?, std::fs::read(path).map_err(unreadable)?),
        };
        if std::str::from_utf8(&bytes).is_err() {
            return Err(unreadable(io::Error::other(
                "it is UTF-16. Save it as UTF-8, or name another file with --output",
            )));
        }
        Ok(Self { path: path.to_owned(), text, bytes })
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
    }

    /// How often the file has these words, as it would for a test of that name.
    pub(super) fn mentions(&self, name: &str) -> usize {
        places(&self.text, name, Matching { whole_words: true, any_case: true }).len()
    }

    /// `name`, with a number after it if the file mentions it.
    pub(super) fn free_name(&self, name: &str) -> String {
        let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}_{number}")));
        names.find(|name| self.mentions(name) == 0).unwrap_or_default()
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub(super) fn defines(&self, function: &str) -> bool {
        let words: Vec<&str> = self.words().collect();
        words.windows(2).any(|pair| pair == ["fn", function])
    }

    /// The file's text, with `test` added.
    pub(crate) fn with(&self, test: &str) -> String {
        self.text.clone() + &self.addition(test)
    }

    /// Tries adding `test` to a copy of the file, which `check` must then accept.
    pub(super) fn check_adding(&self, test: &str, check: impl Fn(&Path) -> Result<()>) -> Result<()> {
        let folder = self.folder();
        if self.path.exists() {
            File::options().append(true).open(&self.path).map_err(|cause| self.unwritable(&cause))?;
        }
        let copy = std::fs::create_dir_all(folder).and_then(|()| tempfile::NamedTempFile::new_in(folder));
        let copy = copy.map_err(|cause| self.unwritable(&cause))?;
        std::fs::write(&copy, self.with(test)).map_err(|cause| self.unwritable(&cause))?;
        let shown = self.path.display().to_string();
        check(copy.path()).map_err(|cause| {
            let copy_name = copy.path().file_name().unwrap_or_default().to_string_lossy();
            let own_name = self.path.file_name().unwrap_or_default().to_string_lossy();
            let cause = cause.to_string().replace(&*copy_name, &own_name);
            Error::fatal(format!("With a test added at its end, {shown} could not be read:\n{cause}\nMend that, or name another file with --output."))
        })
    }

    /// The file as it is now, which no other recording changes until the lock is dropped.
    pub(super) fn reopen(&self) -> Result<(Self, File)> {
        let lock = system::folder_lock(self.folder()).map_err(|cause| self.unwritable(&cause))?;
        // Some file systems have no locks.
        let _ = lock.lock();
        Ok((Self::open(&self.path)?, lock))
    }

    pub(crate) fn add(&self, test: &str) -> Result<()> {
        let addition = self.addition(test).replace('\n', if self.bytes.contains(&b'\r') { "\r\n" } else { "\n" });
        // A link stays a link, and the file keeps its mode.
        let file =
            self.path.canonical().unwrap_or_else(|_| self.folder().join(self.path.file_name().unwrap_or_default()));
        let replace = || {
            let mut draft = system::ordinary_draft(file.parent().unwrap_or(Path::new(".")))?;
            if let Ok(old) = file.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.write_all(&[&self.bytes, addition.as_bytes()].concat())?;
            draft.as_file().sync_data()?;
            draft.persist(&file).map(drop).map_err(io::Error::from)
        };
        replace().map_err(|cause| self.unwritable(&cause))
    }

    /// After a blank line, and in a YAML list, as far in as its other items.
    fn addition(&self, test: &str) -> String {
        let ends = self.text.len() - self.text.trim_end_matches('\n').len();
        let gap = "\n".repeat(if self.text.is_empty() { 0 } else { 2 - ends.min(2) });
        // A list among the file's `defaults` may be further in or out than its tests.
        let tests = self.text.lines().position(|line| line.to_lowercase().starts_with("tests:")).unwrap_or(0);
        let first_item =
            self.text.lines().skip(tests).find(|line| line.trim_start().starts_with('-') && !line.starts_with("---"));
        let margin = first_item.filter(|_| test.starts_with('-')).and_then(|line| line.split('-').next()).unwrap_or("");
        test.lines().fold(gap, |addition, line| addition + margin + line + "\n")
    }

    fn unwritable(&self, cause: &io::Error) -> Error {
        Error::fatal(format!("Cannot write {}: {cause}.", self.path.display()))
    }
}
