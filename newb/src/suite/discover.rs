//! Finds tests files. It passes over what git ignores, build folders, other packages and the
//! paths that `newb.toml` excludes, and gives the rest in a stable order.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::text::shown;
use newb_core::settings::Settings;
use newb_core::settings::cargo::{self, Workspace};

use crate::report::console;

pub(crate) const FILE_NAMES: [&str; 3] = ["tests_newb.yaml", "tests_newb.yml", "_red_tests.yaml"];

/// The tests files under the absolute path `folder`. With `only`, it looks at that path alone.
pub(crate) fn discover(folder: &Path, settings: &Settings, only: Option<&Path>) -> Result<Vec<PathBuf>> {
    walk(folder, settings, only, true)
}

/// As `discover`, but a nested package is searched too if it is a member of the same workspace.
pub(super) fn discover_with_members(folder: &Path, settings: &Settings) -> Result<Vec<PathBuf>> {
    let package_of = |folder: &Path| folder.ancestors().find(|above| is_package(above)).map(Path::to_owned);
    let Some(own) = package_of(folder).filter(|own| cargo::is_in_workspace(own)) else {
        return discover(folder, settings, None);
    };
    let mut files = walk(folder, settings, None, false)?;
    let nested = |file: &PathBuf| package_of(file.parent()?).filter(|package| *package != own);
    if files.iter().any(|file| nested(file).is_some()) {
        let members = Workspace::of(&own)?.members();
        files.retain(|file| nested(file).is_none_or(|package| members.contains(&package)));
    }
    Ok(files)
}

fn walk(folder: &Path, settings: &Settings, only: Option<&Path>, skips_nested: bool) -> Result<Vec<PathBuf>> {
    let excluded = exclusions(settings)?;
    let only = only.map(Path::to_owned);
    let start = folder.to_owned();
    // Outside a package, as at the top of a workspace, no package is a nested one.
    let in_package = folder.ancestors().any(is_package);
    let in_repository = paths::repository(folder).is_some();
    let walk = WalkBuilder::new(folder)
        // A suite must be the same on every machine, so only committed ignore files count.
        .git_global(false)
        .git_exclude(false)
        .require_git(in_repository)
        .parents(in_repository || in_package)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            let path = entry.path();
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            only.as_ref().is_none_or(|only| only.starts_with(path))
                && !excluded.matched(path, is_folder).is_ignore()
                && !(is_folder && (is_built(path, &start) || (skips_nested && in_package && is_package(path))))
        })
        .build();

    let mut files = Vec::new();
    for entry in walk {
        match entry {
            // Cassettes and traces are filed in folders that are named after their tests file.
            Ok(entry) if is_tests_file(entry.path()) && entry.path().is_dir() => {}
            Ok(entry) if is_tests_file(entry.path()) => files.push(entry.into_path()),
            Ok(entry) if is_near_miss(entry.path()) => {
                console::tell(&format!(
                    "warning: {} is not run. Is it meant to be {}?",
                    shown(entry.path()),
                    FILE_NAMES[0]
                ));
            }
            // A folder that cannot be read may hold tests, which must not be dropped unseen.
            Err(cause) if cause.io_error().is_some_and(|cause| cause.kind() != std::io::ErrorKind::NotFound) => {
                let advice = "Make it readable, or list it under `exclude` in newb.toml.";
                return Err(Error::fatal(format!("Cannot look for tests in {cause}.\n{advice}")));
            }
            _ => {}
        }
    }
    Ok(files)
}

pub(crate) fn nothing_in(folder: &Path) -> Error {
    Error::fatal(format!(
        "No test was found: there is no {} under {}.\nIgnored and excluded folders, target/ and nested packages outside the workspace are not searched. `newb init` writes a first test.",
        FILE_NAMES[0],
        shown(folder),
    ))
}

pub(crate) fn is_tests_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| FILE_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)))
}

/// A slip in a file's name would leave its tests out unseen.
fn is_near_miss(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = [".yaml", ".yml", ".yaml.txt"].iter().find_map(|ending| name.strip_suffix(ending));
    stem.is_some_and(|stem| {
        ["testsnewb", "testnewb", "newbtests", "newbtest"].contains(&&*stem.replace(['_', '-', '.'], ""))
    })
}

pub(super) fn exclusions(settings: &Settings) -> Result<Gitignore> {
    let refuse = |cause: ignore::Error| {
        Error::fatal(format!("{}: `exclude` has a bad pattern: {cause}.", settings.origin("exclude")))
    };
    let mut patterns = GitignoreBuilder::new(settings.root.as_deref().unwrap_or(Path::new("/")));
    for pattern in &settings.exclude {
        let anchored = pattern.strip_prefix("./").map(|rest| format!("/{rest}"));
        patterns.add_line(None, anchored.as_ref().unwrap_or(pattern)).map_err(refuse)?;
    }
    patterns.build().map_err(refuse)
}

fn is_package(folder: &Path) -> bool {
    cargo::manifest_has(folder, "package")
}

/// Build output and installed dependencies. Cargo marks its folder, whatever that is called.
pub(crate) fn is_built(folder: &Path, start: &Path) -> bool {
    let beside_manifest = || folder.parent() == Some(start) || folder.with_file_name("Cargo.toml").exists();
    (folder.ends_with("target") && beside_manifest())
        || folder.ends_with("node_modules")
        || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|marker| folder.join(marker).exists())
}
