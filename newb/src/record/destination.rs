//! Where a recorded test goes. A file is only ever added to, and whatever would keep the test from
//! being added is found out before the person has recorded it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::text;

const MAX_BYTES: u64 = 64 << 20;

pub(super) struct Destination {
    pub path: PathBuf,
    /// What the file holds now.
    text: String,
    has_crlf: bool,
}

impl Destination {
    pub(super) fn open(path: &Path) -> Result<Self> {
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
        Ok(Self { path: path.to_owned(), text, has_crlf: bytes.contains(&b'\r') })
    }

    /// Whether the file has this word anywhere, as it would for a test of that name.
    pub(super) fn mentions(&self, name: &str) -> bool {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    }

    pub(super) fn defines(&self, function: &str) -> bool {
        self.text.contains(&format!("fn {function}("))
    }

    /// Tries adding `test` to a copy of the file, which `check` must then accept.
    pub(super) fn rehearse(&self, test: &str, check: impl Fn(&Path) -> Result<()>) -> Result<()> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let copy = std::fs::create_dir_all(folder).and_then(|()| tempfile::NamedTempFile::new_in(folder));
        let copy = copy.map_err(|cause| self.unwritable(&cause))?;
        std::fs::write(&copy, self.text.clone() + &self.addition(test)).map_err(|cause| self.unwritable(&cause))?;
        let shown = self.path.display().to_string();
        check(copy.path()).map_err(|cause| {
            let copy_name = copy.path().file_name().unwrap_or_default().to_string_lossy();
            let own_name = self.path.file_name().unwrap_or_default().to_string_lossy();
            let cause = cause.to_string().replace(&*copy_name, &own_name);
            Error::fatal(format!("With a test added at its end, {shown} could not be read:\n{cause}\nMend that, or name another file with --output."))
        })
    }

    pub(super) fn add(&self, test: &str) -> Result<()> {
        // The file may have been edited while the person recorded.
        let now = Self::open(&self.path)?;
        let addition = now.addition(test).replace('\n', if now.has_crlf { "\r\n" } else { "\n" });
        let file = File::options().append(true).create(true).open(&self.path);
        file.and_then(|mut file| file.write_all(addition.as_bytes())).map_err(|cause| self.unwritable(&cause))
    }

    /// After a blank line, and in a YAML list, as far in as its other items.
    fn addition(&self, test: &str) -> String {
        let ends = self.text.len() - self.text.trim_end_matches('\n').len();
        let gap = "\n".repeat(if self.text.is_empty() { 0 } else { 2 - ends.min(2) });
        let first_item = self.text.lines().find(|line| line.trim_start().starts_with('-') && !line.starts_with("---"));
        let margin = first_item.filter(|_| test.starts_with('-')).and_then(|line| line.split('-').next()).unwrap_or("");
        test.lines().fold(gap, |addition, line| addition + margin + line + "\n")
    }

    fn unwritable(&self, cause: &io::Error) -> Error {
        Error::fatal(format!("Cannot write {}: {cause}.", self.path.display()))
    }
}
