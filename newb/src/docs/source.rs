//! Where docs come from: a folder, a file or a git repository. A URL's password is never shown.

use std::fmt;
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::scratch::Scratch;

use super::{Docs, clone, stage, tidy};

const GIT_PREFIXES: [&str; 6] = ["http://", "https://", "ssh://", "git://", "file://", "git@"];

/// Names that say what a folder or file is, not whose it is.
const GENERIC_NAMES: [&str; 6] = ["_skills", "doc", "docs", "documentation", "index", "readme"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// An absolute path.
    Local(PathBuf),
    Git(String),
}

/// A source that is on this machine for as long as the value lives.
pub(crate) struct Checkout {
    /// The folder of docs, or the one file.
    pub path: PathBuf,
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

    /// The name of the thing that the docs describe, as far as the source tells.
    pub(crate) fn package(&self) -> String {
        let path = match self {
            Self::Git(_) => {
                PathBuf::from(self.to_string().replace(':', "/").trim_end_matches('/').trim_end_matches(".git"))
            }
            Self::Local(path) if path.is_file() => path.with_extension(""),
            Self::Local(path) => sole_skill(path),
        };
        let mut names = path.iter().rev().map(|name| name.to_string_lossy()).filter(|name| name != "/");
        let name = names.find(|name| !GENERIC_NAMES.contains(&name.to_lowercase().as_str()));
        name.map_or_else(|| "docs".to_owned(), |name| name.into_owned())
    }

    pub(crate) fn check_out(&self) -> Result<Checkout> {
        match self {
            Self::Local(path) => match path.metadata() {
                Ok(_) => Ok(Checkout { path: sole_skill(path), clone: None, left_out: Vec::new() }),
                Err(cause) => Err(Error::undecided(format!(
                    "Cannot read the docs at {self}: {cause}.\nGive a folder, a file or a git URL."
                ))),
            },
            Self::Git(url) => {
                let clone = clone::shallow(url)?;
                let left_out = tidy::tidy(clone.path())
                    .map_err(|cause| Error::undecided(format!("Cannot read the clone of {self}: {cause}.")))?;
                let usual = ["_skills", "docs"].map(|name| clone.path().join(name));
                let folder = usual.iter().find(|folder| !folder.is_symlink() && stage::has_markup(folder));
                Ok(Checkout {
                    path: sole_skill(folder.map_or(clone.path(), PathBuf::as_path)),
                    clone: Some(clone),
                    left_out,
                })
            }
        }
    }
}

impl Checkout {
    pub(crate) fn stage(&self) -> Result<Docs> {
        let mut docs = stage::stage(&self.path)?;
        docs.left_out.extend(self.left_out.iter().cloned());
        Ok(docs)
    }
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

/// `url` with no user name or password, either of which may be a token.
pub(super) fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let authority = rest.split('/').next().unwrap_or(rest);
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(path) => path.display().fmt(f),
            Self::Git(url) => f.write_str(&without_credentials(url)),
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
