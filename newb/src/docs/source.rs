//! Where docs come from: a folder, a file, a list of those, or a git repository. A URL's password is never shown.

use std::fmt;
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::scratch::Scratch;

use super::clone::{self, without_credentials};
use super::format::is_page_name;
use super::staged::Docs;
use super::{stage, tidy};

const GIT_PREFIXES: [&str; 6] = ["http://", "https://", "ssh://", "git://", "file://", "git@"];

/// Names that say what a folder or file is, not whose it is.
const GENERIC_NAMES: [&str; 6] = ["_skills", "doc", "docs", "documentation", "index", "readme"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// An absolute path.
    Local(PathBuf),
    /// Absolute paths, whose pages are read together.
    Several(Vec<PathBuf>),
    Git(String),
}

/// A source that is on this machine for as long as the value lives.
pub(crate) struct Checkout {
    /// The folder of docs, or the one file.
    pub path: PathBuf,
    /// What is read with it, such as a repository's README.
    pub others: Vec<PathBuf>,
    /// The whole clone, if the source is git.
    pub clone: Option<Scratch>,
    /// A sentence for each part of the docs that did not come with the clone.
    pub left_out: Vec<String>,
}

impl Source {
    /// Reads what the user wrote. A relative path starts at the folder `base`.
    pub(crate) fn parse(written: impl AsRef<Path>, base: &Path) -> Self {
        let written = written.as_ref();
        let local = || paths::absolute(&base.join(written));
        let text = written.to_string_lossy();
        if GIT_PREFIXES.iter().any(|prefix| text.to_lowercase().starts_with(prefix)) {
            Self::Git(text.into_owned())
        } else if text.trim_end_matches('/').ends_with(".git") {
            // What is not here is in the form `host:path.git`.
            Self::Git(if local().exists() { local().to_string_lossy().into_owned() } else { text.into_owned() })
        } else {
            Self::Local(local())
        }
    }

    /// Reads a list of what the user wrote. An empty one stands for the folder `base`.
    pub(crate) fn parse_all(written: &[impl AsRef<Path>], base: &Path) -> Result<Self> {
        let local = |written| match Self::parse(written, base) {
            Self::Local(path) => Ok(path),
            git => Err(Error::undecided(format!(
                "{git} is a git source, which cannot be one of several docs. Give it alone, or clone it."
            ))),
        };
        match written {
            [] => Ok(Self::parse(".", base)),
            [only] => Ok(Self::parse(only, base)),
            _ => written.iter().map(local).collect::<Result<_>>().map(Self::Several),
        }
    }

    /// The name of the thing that the docs describe, as far as the source tells.
    pub(crate) fn package(&self) -> String {
        let path = match self {
            Self::Git(_) => {
                PathBuf::from(self.to_string().replace(':', "/").trim_end_matches('/').trim_end_matches(".git"))
            }
            Self::Local(path) if path.is_file() => path.with_extension(""),
            Self::Local(path) => sole_skill(path),
            Self::Several(paths) => stage::common_folder(paths),
        };
        let mut names = path.iter().rev().map(|name| name.to_string_lossy()).filter(|name| name != "/");
        let name = names.find(|name| !GENERIC_NAMES.contains(&name.to_lowercase().as_str()));
        name.map_or_else(|| "docs".to_owned(), |name| name.into_owned())
    }

    pub(crate) fn check_out(&self) -> Result<Checkout> {
        match self {
            Self::Local(path) => Checkout::local(std::slice::from_ref(path)),
            Self::Several(paths) => Checkout::local(paths),
            Self::Git(url) => {
                let clone = clone::shallow(url)?;
                let left_out = tidy::tidy(clone.path())
                    .map_err(|cause| Error::undecided(format!("Cannot read the clone of {self}: {cause}.")))?;
                let usual = ["_skills", "docs"].map(|name| clone.path().join(name));
                let folder = usual.iter().find(|folder| !folder.is_symlink() && stage::has_markup(folder));
                let others = if folder == usual.last() { readmes(clone.path()) } else { Vec::new() };
                let path = sole_skill(folder.map_or(clone.path(), PathBuf::as_path));
                Ok(Checkout { path, others, clone: Some(clone), left_out })
            }
        }
    }
}

impl Checkout {
    fn local(paths: &[PathBuf]) -> Result<Self> {
        for path in paths {
            path.metadata().map_err(|cause| {
                Error::undecided(format!(
                    "Cannot read the docs at {}: {cause}.\nGive a folder, a file or a git URL.",
                    path.display()
                ))
            })?;
        }
        Ok(Self { path: sole_skill(&paths[0]), others: paths[1..].to_vec(), clone: None, left_out: Vec::new() })
    }

    /// All that is read.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        [std::slice::from_ref(&self.path), &self.others].concat()
    }

    pub(super) fn stage(&self) -> Result<Docs> {
        let mut docs = stage::stage(&self.paths()).map_err(|error| error.reword(|text| self.with_own_paths(text)))?;
        docs.left_out.extend(self.left_out.iter().cloned());
        Ok(docs)
    }

    /// A message with paths as the repository has them. The clone's folder means nothing to the user, and is soon gone.
    pub(crate) fn with_own_paths(&self, message: &str) -> String {
        let folders = self.clone.iter().flat_map(|clone| [paths::absolute(clone.path()), clone.path().to_owned()]);
        folders.fold(message.to_owned(), |message, folder| {
            let folder = folder.to_string_lossy();
            message.replace(&format!("{folder}/"), "").replace(&*folder, "the repository")
        })
    }
}

/// Not one that is a link, as those that are left lead out of the repository. Nor a translation, such as `README.de.md`.
fn readmes(top: &Path) -> Vec<PathBuf> {
    let files = top
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let is_readme = |file: &PathBuf| {
        file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
            && is_page_name(&newb_core::base::paths::slashed(file))
    };
    let mut found: Vec<PathBuf> = files.map(|entry| entry.path()).filter(is_readme).collect();
    found.sort();
    found
}

/// `_skills/<pkg>`, if `path` is a `_skills` folder with nothing else to read in it. Otherwise `path`.
fn sole_skill(path: &Path) -> PathBuf {
    let entries = path.ends_with("_skills").then(|| path.read_dir().ok()).flatten().into_iter().flatten().flatten();
    // Python packages keep `__init__.py` and `__pycache__` here.
    let visible: Vec<_> = entries
        .filter(|entry| {
            !entry.file_name().to_string_lossy().starts_with(".")
                && !entry.file_name().to_string_lossy().starts_with("__")
        })
        .collect();
    match visible.as_slice() {
        [only] if only.file_type().is_ok_and(|kind| kind.is_dir()) => only.path(),
        _ => path.to_owned(),
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(path) => path.display().fmt(f),
            Self::Several(paths) => {
                f.write_str(&paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", "))
            }
            Self::Git(url) => f.write_str(&without_credentials(url)),
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
