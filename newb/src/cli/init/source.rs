//! Where a project gets newb from. It is only ever what the user said: no URL is made up.

use std::path::Path;

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::{self, Canonical};

use super::manifest::Manifest;
use crate::cli::arguments::InitOptions;

pub(super) enum Source {
    Git(String),
    /// The folder of the `newb` package, as Cargo will find it from the project.
    Path(String),
}

impl Source {
    pub(super) fn given(options: &InitOptions, project: &Path) -> Result<Option<Self>> {
        if let Some(url) = &options.git {
            return Ok(Some(Self::Git(cargo_url(url.trim())?)));
        }
        let Some(given) = &options.path else { return Ok(None) };
        let is_newb =
            |folder: &Path| Manifest::read(folder).ok().flatten().is_some_and(|found| found.is_package("newb"));
        let package =
            [given.clone(), given.join("newb")].into_iter().find(|folder| is_newb(folder)).ok_or_else(|| {
                Error::fatal(format!(
                    "{} is not a checkout of newb: it holds no package of that name.",
                    given.display()
                ))
            })?;
        let from_here = std::env::current_dir().is_ok_and(|here| here == project);
        let package = if from_here { package } else { package.canonical().unwrap_or(package) };
        Ok(Some(Self::Path(paths::slashed(&package))))
    }

    /// The key and the value that name it in a dependency.
    pub(super) fn in_manifest(&self) -> (&str, &str) {
        match self {
            Self::Git(url) => ("git", url),
            Self::Path(folder) => ("path", folder),
        }
    }

    pub(super) fn is_local(&self) -> bool {
        !matches!(self, Self::Git(url) if !url.starts_with("file:"))
    }
}

/// Cargo takes only real URLs, where git also takes a folder or `user@host:path`.
fn cargo_url(given: &str) -> Result<String> {
    if given.contains("://") {
        return Ok(given.to_owned());
    }
    if let Some(url) = Path::new(given).canonical().ok().and_then(|path| url::Url::from_file_path(path).ok()) {
        return Ok(url.into());
    }
    match given.split_once(':') {
        Some((host, path)) if host.contains('@') => Ok(format!("ssh://{host}/{}", path.trim_start_matches('/'))),
        _ => Err(Error::fatal(format!(
            "`{given}` is neither a git URL nor a folder. Give a URL such as https://HOST/PATH."
        ))),
    }
}
