//! Sorts a project's cassettes and snapshots into those that a test uses and those that none does.
//! One is called unused only on evidence; in doubt it is kept.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use newb_core::base::error::{Error, Result};
use newb_core::base::paths::{self, Canonical};
use newb_core::base::text::{self, shown};
use newb_core::cassette::{self, TestId};
use newb_core::settings::{Settings, find_root};

use super::yaml::{self, Verb};
use super::{Test, TestKind, unnamed};
use crate::flow::snapshot;
use crate::http;

const FOLDERS: [(&str, &str); 3] = [(cassette::FOLDER, "json"), (http::FOLDER, "json"), (snapshot::FOLDER, "txt")];
const MAX_SOURCE_BYTES: u64 = 64 << 20;
/// A name this long may have been cut to make its file's name.
const LONG_NAME: usize = 100;

pub(crate) enum Use {
    Used,
    Unused,
    /// With the reason why it cannot be told.
    Unknown(&'static str),
}

struct RecordedFile {
    path: PathBuf,
    /// Its path from its subfolder, less the extension.
    stem: PathBuf,
    /// The start of `stem` that stands for the file of its test.
    owner: PathBuf,
}

/// What a file of tests says about the recordings filed under it.
enum Owner {
    Yaml { stems: HashSet<PathBuf> },
    Rust { words: HashSet<String> },
}

#[derive(Default)]
struct Suite {
    owners: HashMap<PathBuf, Owner>,
    macros_make_tests: bool,
}

/// Every recording of the project at `root`. An unreadable file of tests is an error: without it
/// the suite is not known.
pub(crate) fn survey(root: &Path, settings: &Settings) -> Result<BTreeMap<PathBuf, Use>> {
    let own_folder = paths::absolute(&settings.cassette_dir);
    let recordings = recordings(root, settings)?;
    let owners: HashSet<&Path> = recordings.iter().map(|recording| recording.owner.as_path()).collect();
    let mut suite = Suite::default();
    // Ignored and excluded files count too: a person may still run them by name.
    let searched = |entry: &DirEntry| {
        let path = entry.path();
        !(path.ends_with(".git") || path.ends_with("node_modules") || path.join("CACHEDIR.TAG").exists())
    };
    let run_by_default: HashSet<PathBuf> = super::discover(root, settings, None)?.into_iter().collect();
    for file in entries(WalkBuilder::new(root).filter_entry(searched))? {
        let is_nested_link = file.ends_with(".cassettes") && file.parent() != Some(root) && file.is_symlink();
        if is_nested_link && paths::absolute(&file).starts_with(&own_folder) {
            return Err(unsure(format!(
                "{} is a link to these cassettes, so another project uses them.",
                shown(&file)
            )));
        } else if !file.is_file() {
            continue;
        }
        let mut owner = TestId::new(&file, "any").stem(settings);
        owner.pop();
        let has_recordings = owners.contains(owner.as_path());
        if file.extension().is_some_and(|extension| extension == "rs") {
            let source = text::read(&file, MAX_SOURCE_BYTES);
            let source = source.map_err(|cause| unsure(format!("Cannot read {}: {cause}.", shown(&file))))?;
            suite.macros_make_tests |= source.contains("macro_rules!") && source.contains("newb_test");
            let words =
                || source.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '#')).map(last_word).collect();
            suite.owners.extend(has_recordings.then(|| (owner, Owner::Rust { words: words() })));
        } else if file.extension().is_some_and(|extension| extension == "md") {
            // Its recordings are those of its doctests.
            continue;
        } else if has_recordings || run_by_default.contains(&file) {
            let mut tests = yaml::load(&file).map_err(|cause| unsure(cause.to_string()))?;
            unnamed::locate(&mut tests, settings);
            suite
                .owners
                .insert(owner, Owner::Yaml { stems: tests.iter().flat_map(|test| stems(test, settings)).collect() });
        }
    }
    Ok(recordings.iter().map(|recording| (recording.path.clone(), suite.judge(recording, &owners))).collect())
}

impl Suite {
    fn judge(&self, RecordedFile { stem, owner, .. }: &RecordedFile, owners: &HashSet<&Path>) -> Use {
        const REPORT: Use = Use::Unknown("it is a docs report's");
        let name = readable(stem);
        match self.owners.get(owner) {
            Some(Owner::Yaml { stems }) if stems.contains(stem) => Use::Used,
            // `--runs` and `--baseline` put their own ending on a question's name.
            Some(Owner::Yaml { .. }) if name.contains("__run_") || name.ends_with("__baseline_") => REPORT,
            Some(Owner::Rust { words }) if words.contains(&last_word(&name)) => Use::Used,
            Some(Owner::Rust { .. }) if name.starts_with(TestId::NAMELESS) => Use::Unknown("a doctest may use it"),
            Some(Owner::Rust { .. }) if self.macros_make_tests => Use::Unknown("a macro may make its test"),
            Some(Owner::Rust { .. }) if name.len() >= LONG_NAME => Use::Unknown("its name was cut short"),
            Some(_) => Use::Unused,
            None if stem.starts_with("git") || owners.contains(owner.with_file_name("docs-report").as_path()) => REPORT,
            None if [".rs", ".yaml", ".yml"].iter().any(|ending| readable(owner).ends_with(ending)) => Use::Unused,
            None => Use::Unknown("it is named by the test that uses it"),
        }
    }
}

/// The stem of a test's cassettes, and of each of its snapshots.
fn stems(test: &Test, settings: &Settings) -> Vec<PathBuf> {
    let own = test.id.recording_stem(settings);
    let folder = settings.cassette_dir.join(snapshot::FOLDER).join(&own);
    let steps = if let TestKind::Flow(session) = &test.kind { session.steps.as_slice() } else { &[] };
    let snapshots = steps.iter().filter_map(|step| match &step.verb {
        Verb::Snapshot(snapshot) => Some(own.join(snapshot::file_of(&folder, &snapshot.name).file_stem()?)),
        _ => None,
    });
    snapshots.chain([own.clone()]).collect()
}

fn recordings(root: &Path, settings: &Settings) -> Result<Vec<RecordedFile>> {
    let mut found = Vec::new();
    for (subfolder, extension) in FOLDERS {
        let folder = settings.cassette_dir.join(subfolder);
        require_own(&folder, root)?;
        let paths = if folder.is_dir() { entries(&mut WalkBuilder::new(&folder))? } else { Vec::new() };
        for path in
            paths.into_iter().filter(|path| path.is_file() && path.extension().is_some_and(|own| own == extension))
        {
            let stem = path.strip_prefix(&folder).unwrap_or(&path).with_extension("");
            // A test has a folder of snapshots, where it has one cassette.
            let owner =
                stem.ancestors().nth(if subfolder == snapshot::FOLDER { 2 } else { 1 }).unwrap_or(&stem).to_owned();
            found.push(RecordedFile { path, stem, owner });
        }
    }
    Ok(found)
}

/// Refuses a folder that, with its links followed, is outside the project or belongs to one nested in it.
fn require_own(folder: &Path, root: &Path) -> Result<()> {
    let real = folder.ancestors().find_map(|above| above.canonical().ok()).unwrap_or_default();
    let is_linked = !folder.starts_with(&real);
    if real.starts_with(root) && (!is_linked || find_root(&real).as_deref() == Some(root)) {
        return Ok(());
    }
    Err(Error::fatal(format!(
        "The cassette folder {} is outside this project, so other tests may use it.\nRun `newb prune` in the project that holds it.",
        real.display()
    )))
}

fn entries(walk: &mut WalkBuilder) -> Result<Vec<PathBuf>> {
    let entries = walk.standard_filters(false).build().collect::<Result<Vec<_>, _>>();
    let entries = entries.map_err(|cause| unsure(format!("Cannot read {cause}.")))?;
    Ok(entries.into_iter().map(DirEntry::into_path).collect())
}

fn unsure(cause: String) -> Error {
    Error::fatal(format!("{cause}\nSo the whole suite is not known, and nothing was pruned."))
}

/// The last part of a stem, without the digest that keeps it unique.
fn readable(stem: &Path) -> String {
    let name = stem.file_name().unwrap_or_default().to_string_lossy();
    name.split('~').next().unwrap_or_default().to_owned()
}

/// A function's name as it ends a cassette's name, where `module::` has become `module__`.
fn last_word(name: &str) -> String {
    let plain = name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    plain.trim_matches('_').rsplit("__").next().unwrap_or_default().to_owned()
}
