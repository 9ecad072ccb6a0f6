//! Checks on files, and a folder as text for a snapshot.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{Comparison, ContentCheck, OnMismatch, excerpt};
use crate::base::{paths, separators, text};
use crate::cassette::Masker;
use crate::plan::Timing;
use crate::whole_text;

const MAX_BYTES: u64 = 64 << 20;
const MAX_TREE_ENTRIES: usize = 10_000;
const NAMES_SHOWN: usize = 40;

/// A file for `Flow::file`, and what it must hold. A plain path converts to one that need only exist, and
/// may be a folder.
///
/// ```
/// use newb::{FileCheck, Flow};
///
/// let mut flow = Flow::builder().empty_folder().build();
/// flow.run("echo 'name = demo' > app.toml");
/// flow.file(FileCheck::new("app.toml").contains("demo").excludes("TODO"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FileCheck {
    #[doc(hidden)]
    pub path: PathBuf,
    #[doc(hidden)]
    pub content: ContentCheck,
    #[doc(hidden)]
    pub is_unordered: bool,
}

impl<T: AsRef<Path>> From<T> for FileCheck {
    fn from(path: T) -> Self {
        Self::new(path)
    }
}

impl FileCheck {
    /// A relative path starts from the flow's folder.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), content: ContentCheck::default(), is_unordered: false }
    }

    /// Adds a text that it must contain. `[..]` stands for any text in a line.
    pub fn contains(mut self, text: impl Into<String>) -> Self {
        self.content.contains.push(text.into());
        self
    }

    /// Adds a text that it must not contain.
    pub fn excludes(mut self, text: impl Into<String>) -> Self {
        self.content.excludes.push(text.into());
        self
    }

    /// Its whole text, but for one final line end. A line of `...` stands for any lines.
    pub fn equals(mut self, text: impl Into<String>) -> Self {
        self.content.equals = Some(text.into());
        self
    }

    /// Lets the lines of [`equals`](Self::equals) come in any order.
    pub fn unordered(self) -> Self {
        Self { is_unordered: true, ..self }
    }

    /// Why it could never fail, or never hold.
    #[doc(hidden)]
    pub fn fault(&self, masker: &Masker) -> Option<String> {
        if self.is_unordered && self.content.equals.is_none() {
            return Some("`unordered` is about the lines of `equals`. Add that.".to_owned());
        }
        self.content.fault(masker)
    }

    #[doc(hidden)]
    pub fn timing(&self) -> Timing {
        if self.content.equals.is_some() || !self.content.excludes.is_empty() { Timing::Absence } else { Timing::State }
    }

    /// `file` is where its path leads.
    #[doc(hidden)]
    pub fn judge(&self, file: &Path, masker: &Masker, on_mismatch: Option<OnMismatch<'_>>) -> Result<(), String> {
        let name = self.path.display().to_string();
        file.metadata().map_err(|cause| unreadable(&name, file, &cause))?;
        if self.content.is_empty() {
            return Ok(());
        }
        let text = whole_text::from_bytes(&read(file).map_err(|cause| unreadable(&name, file, &cause))?);
        let how = Comparison { masker, unordered: self.is_unordered, on_mismatch };
        self.content.judge((&name, "equals"), &text, how).map_err(|why| match self.content.equals {
            Some(_) => why,
            None if text.is_empty() => format!("{why}\nIt is empty."),
            None => format!("{why}\nIt holds:\n{}", text::indent(&excerpt(&text, masker))),
        })
    }
}

/// Holds if nothing is at `file`, not even a broken link.
pub fn no_file(name: &str, file: &Path) -> Result<(), String> {
    match file.symlink_metadata() {
        Ok(_) => Err(format!("{name} exists.")),
        Err(cause) if is_missing(&cause) => Ok(()),
        Err(cause) => Err(format!("Cannot tell whether {name} exists: {cause}.")),
    }
}

fn is_missing(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn read(file: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for its writer.
    match file.metadata()? {
        kind if kind.is_dir() => return Err(io::Error::other("it is a folder")),
        kind if !kind.is_file() => return Err(io::Error::other("it is no ordinary file")),
        _ => {}
    }
    let mut bytes = Vec::new();
    if File::open(file)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// For a missing file, this lists the nearest folder that exists.
fn unreadable(name: &str, file: &Path, cause: &io::Error) -> String {
    if !is_missing(cause) {
        return format!("Cannot read {name}: {cause}.");
    }
    if let Ok(target) = file.read_link() {
        return format!("{name} is a link to {}, which does not exist.", target.display());
    }
    let mut folders = file.ancestors().zip(Path::new(name).ancestors()).skip(1);
    let Some((entries, folder)) = folders.find_map(|(folder, name)| Some((sorted_entries(folder).ok()?, name))) else {
        return format!("{name} does not exist.");
    };
    let folder =
        if folder.as_os_str().is_empty() { "The work folder".to_owned() } else { folder.display().to_string() };
    let show = |entry: &PathBuf| {
        let name = whole_text::visible(&entry.file_name().unwrap_or_default().to_string_lossy());
        format!("\n  {name}{}", if entry.is_dir() { "/" } else { "" })
    };
    let mut listing: String = entries.iter().take(NAMES_SHOWN).map(show).collect();
    listing.extend((entries.len() > NAMES_SHOWN).then(|| format!("\n  … and {} more", entries.len() - NAMES_SHOWN)));
    format!("{name} does not exist. {folder} {}{listing}", if entries.is_empty() { "is empty." } else { "holds:" })
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

/// A file's text, or each thing in a folder under a heading of its own. Of a `.git` folder, only its name.
pub fn describe_tree(name: &str, top: &Path) -> Result<String, String> {
    let contents = |file: &Path| {
        let text = String::from_utf8(read(file)?).map_err(|error| error.into_bytes());
        io::Result::Ok(
            text.and_then(|text| {
                if text.contains('\0') {
                    Err(text.into_bytes())
                } else {
                    Ok(separators::with_line_feeds(&text).into_owned())
                }
            })
            .unwrap_or_else(|bytes| format!("({} bytes with the SHA-256 {})\n", bytes.len(), text::digest(&bytes))),
        )
    };
    let describe = || {
        if !top.is_dir() {
            return contents(top);
        }
        let (mut tree, mut pending, mut count) = (String::new(), sorted_entries(top)?, 0);
        pending.reverse();
        while let Some(entry) = pending.pop() {
            count += 1;
            if count > MAX_TREE_ENTRIES || tree.len() as u64 > MAX_BYTES {
                return Err(io::Error::other(format!(
                    "it has more than the limit of {MAX_TREE_ENTRIES} files or {} MiB",
                    MAX_BYTES >> 20
                )));
            }
            let (inner, kind) = (paths::slashed(entry.strip_prefix(top).unwrap_or(&entry)), entry.symlink_metadata()?);
            if kind.is_symlink() {
                tree += &format!("--- {inner} -> {}\n", paths::slashed(&entry.read_link()?));
            } else if kind.is_dir() {
                tree += &format!("--- {inner}/\n");
                if !entry.ends_with(".git") {
                    pending.extend(sorted_entries(&entry)?.into_iter().rev());
                }
            } else {
                let text = if kind.is_file() { contents(&entry)? } else { "(no ordinary file)\n".to_owned() };
                let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                tree += &format!("--- {inner}\n{text}{end}");
            }
        }
        Ok(tree)
    };
    describe().map_err(|cause| unreadable(name, top, &cause))
}
