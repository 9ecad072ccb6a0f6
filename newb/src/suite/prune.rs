//! Sorts a project's cassettes into those that a test uses and those that none does. A cassette
//! is called unused only on evidence; in doubt it is kept.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::yaml;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::cassette::TestId;
use crate::report::shown;
use crate::settings::Settings;

const SHELVES: [&str; 2] = [crate::cassette::SHELF, crate::http::SHELF];
const MAX_SOURCE_BYTES: u64 = 64 << 20;

pub(crate) enum Use {
    Used,
    Unused,
    /// With the reason why it cannot be told.
    Unknown(&'static str),
}

/// What a file of tests says about the cassettes filed under it.
enum Owner {
    Yaml { stems: HashSet<PathBuf> },
    Rust { words: HashSet<String>, names_cassettes: bool },
}

/// Every cassette of the project at `root`. An unreadable tests file is an error: without it the
/// suite is not known.
pub(crate) fn survey(root: &Path, settings: &Settings) -> Result<BTreeMap<PathBuf, Use>> {
    let (mut owners, mut macros_make_tests) = (HashMap::new(), false);
    let cassettes = cassettes(settings)?;
    let wanted: HashSet<&Path> = cassettes.iter().filter_map(|(_, stem)| stem.parent()).collect();
    for file in files_under(root)? {
        let mut folder = TestId { file: file.clone(), name: "any".to_owned() }.stem(settings);
        folder.pop();
        if file.extension().is_some_and(|extension| extension == "rs") {
            let source = text::read(&file, MAX_SOURCE_BYTES);
            let source = source.map_err(|cause| unsure(format!("Cannot read {}: {cause}.", shown(&file))))?;
            macros_make_tests |= source.contains("macro_rules!") && source.contains("newb_test");
            if wanted.contains(folder.as_path()) {
                let words = source.split(|c: char| !c.is_alphanumeric() && c != '_').map(last_word).collect();
                owners.insert(folder, Owner::Rust { words, names_cassettes: source.contains(".cassette(") });
            }
        } else if super::is_tests_file(&file) && !wanted.is_empty()
            || wanted.contains(folder.as_path()) && is_yaml(&file)
        {
            let tests = yaml::load(&file).map_err(|cause| unsure(cause.to_string()))?;
            owners.insert(folder, Owner::Yaml { stems: tests.iter().map(|test| test.id.stem(settings)).collect() });
        }
    }
    let judge = |stem: &Path| {
        let folder = stem.parent().unwrap_or(stem);
        match owners.get(folder) {
            // `--runs` and `--baseline` put their own ending on a question's name.
            Some(Owner::Yaml { .. })
                if ["__run_", "__baseline_"].iter().any(|ending| readable(stem).contains(ending)) =>
            {
                Use::Unknown("it is a docs report's")
            }
            Some(Owner::Yaml { stems }) if stems.contains(stem) => Use::Used,
            Some(Owner::Rust { words, .. }) if words.contains(&last_word(&readable(stem))) => Use::Used,
            Some(Owner::Rust { names_cassettes: true, .. }) => Use::Unknown("its file names cassettes as it runs"),
            Some(Owner::Rust { .. }) if macros_make_tests => Use::Unknown("a macro may make its test"),
            Some(Owner::Rust { .. }) if readable(stem).len() >= 100 => Use::Unknown("its name was cut short"),
            Some(_) => Use::Unused,
            None if stem.starts_with("git") || wanted.contains(folder.with_file_name("docs-report").as_path()) => {
                Use::Unknown("it is a docs report's")
            }
            None if readable(folder).ends_with(".rs") || is_yaml(Path::new(&readable(folder))) => Use::Unused,
            None => Use::Unknown("it is a docs report's or a named cassette"),
        }
    };
    Ok(cassettes.iter().map(|(path, stem)| (path.clone(), judge(stem))).collect())
}

fn unsure(cause: String) -> Error {
    Error::fatal(format!("{cause}\nSo the whole suite is not known, and nothing was pruned."))
}

/// Each cassette, with its path from its shelf, less the extension.
fn cassettes(settings: &Settings) -> Result<Vec<(PathBuf, PathBuf)>> {
    let mut found = Vec::new();
    for shelf in SHELVES.map(|shelf| settings.cassette_dir.join(shelf)).iter().filter(|shelf| shelf.is_dir()) {
        for entry in WalkBuilder::new(shelf).standard_filters(false).build() {
            let path = entry.map_err(|cause| unsure(format!("Cannot read {cause}.")))?.into_path();
            if path.is_file() && path.extension().is_some_and(|extension| extension == "json") {
                let stem = path.strip_prefix(shelf).unwrap_or(&path).with_extension("");
                found.push((path, stem));
            }
        }
    }
    Ok(found)
}

/// Ignored and excluded files count too: a person may still run them by name.
fn files_under(root: &Path) -> Result<Vec<PathBuf>> {
    let searched = |entry: &ignore::DirEntry| {
        let path = entry.path();
        !(path.ends_with(".git") || path.ends_with("node_modules") || path.join("CACHEDIR.TAG").exists())
    };
    let walk = WalkBuilder::new(root).standard_filters(false).filter_entry(searched).build();
    let paths =
        walk.map(|entry| entry.map(|entry| entry.into_path()).map_err(|cause| unsure(format!("Cannot read {cause}."))));
    paths.filter(|path| path.as_ref().map_or(true, |path| path.is_file())).collect()
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// The last part of a cassette's path, without the digest that keeps it unique.
fn readable(stem: &Path) -> String {
    let name = stem.file_name().unwrap_or_default().to_string_lossy();
    name.split('~').next().unwrap_or_default().to_owned()
}

/// A function's name as it ends a cassette's name, where `module::` has become `module__`.
fn last_word(name: &str) -> String {
    let plain = name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    plain.trim_matches('_').rsplit("__").next().unwrap_or_default().to_owned()
}
