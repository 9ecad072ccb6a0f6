//! The files that a run of the tests may depend on, and a listing of them that shows any change.
//! They are polled, which also works on mounted and network folders, and has no limit on their number.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use newb_core::base::{paths, system};
use newb_core::settings::{Flags, Settings, cargo, find_root};

use crate::suite::{self, Collector, yaml};

/// The keys whose value is a folder that a test reads.
const FOLDER_KEYS: [&str; 3] = ["files", "docs", "cwd"];

/// It only grows, so a program stays watched while a rebuild has removed it.
#[derive(Default)]
pub(super) struct Inputs {
    /// Watched but for what git ignores.
    projects: BTreeSet<PathBuf>,
    /// Watched whole.
    folders: BTreeSet<PathBuf>,
    /// Whatever a tests file names, whether or not it exists.
    files: BTreeSet<PathBuf>,
    /// Where newb itself records and builds.
    written: BTreeSet<PathBuf>,
    traces: BTreeSet<PathBuf>,
}

impl Inputs {
    /// Takes in the tests at these absolute paths as they are now, even those with a mistake.
    pub(super) fn add(&mut self, paths: &[PathBuf], flags: &Flags) {
        let mut collector = Collector::new(flags);
        for path in paths {
            let folder = paths::absolute(if path.is_dir() { path } else { path.parent().unwrap_or(path) });
            let workspace =
                folder.ancestors().find(|above| cargo::manifest_has(above, "workspace")).map(Path::to_owned);
            self.projects.extend(workspace.into_iter().chain(find_root(&folder)).chain([folder]));
            for file in collector.files(std::slice::from_ref(path)).unwrap_or_default() {
                let folder = file.parent().unwrap_or(&file);
                if let Ok(settings) = collector.settings(folder) {
                    self.add_named(&yaml::read(&file).unwrap_or_default(), folder, &settings);
                    self.folders.insert(settings.cassette_dir.clone());
                    self.written.extend(settings.bin_dirs.iter().chain([&settings.cassette_dir]).cloned());
                    self.traces.insert(settings.trace_dir.clone());
                }
                self.files.insert(file);
            }
        }
    }

    /// A program or a fixture can be named anywhere in a shell line, so each word is tried as one.
    fn add_named(&mut self, source: &str, folder: &Path, settings: &Settings) {
        let words = source.split(|c: char| c.is_whitespace() || "\"'`,:;=|&<>()[]{}".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        for pair in words.windows(2).filter(|pair| FOLDER_KEYS.contains(&pair[0])) {
            let named = paths::absolute(&folder.join(pair[1]));
            if named.is_dir() && !folder.starts_with(&named) {
                self.folders.insert(named);
            }
        }
        for word in BTreeSet::from_iter(words) {
            let near = settings.bin_dirs.iter().map(PathBuf::as_path).chain([folder]).map(|place| place.join(word));
            let found = near.filter(|file| word.contains('/') || file.is_file()).chain(paths::program(word));
            self.files.extend(found.map(|file| file.components().collect::<PathBuf>()));
        }
    }

    pub(super) fn is_written_by_newb(&self, file: &Path) -> bool {
        self.written.iter().any(|folder| file.starts_with(folder))
    }

    pub(super) fn list(&self) -> Listing {
        let walk = |top: &PathBuf, follows_git: bool| {
            let (start, traces) = (top.clone(), self.traces.clone());
            let in_repository = paths::repository(top).is_some();
            let mut walk = WalkBuilder::new(top);
            walk.standard_filters(follows_git)
                .hidden(false)
                .require_git(in_repository)
                .parents(follows_git && in_repository);
            walk.filter_entry(move |entry| {
                let (path, is_folder) = (entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()));
                !is_transient(path) && !(is_folder && (traces.contains(path) || suite::is_built(path, &start)))
            });
            walk.build().flatten().map(ignore::DirEntry::into_path)
        };
        let projects = self.projects.iter().flat_map(|project| walk(project, true));
        let files = projects
            .chain(self.folders.iter().flat_map(|folder| walk(folder, false)))
            .chain(self.files.iter().cloned());
        let stamp = |file: PathBuf| {
            let about = file.metadata().ok().filter(std::fs::Metadata::is_file)?;
            Some((file, system::change_stamp(&about)))
        };
        Listing(files.filter_map(stamp).collect())
    }
}

/// What editors, interpreters and version control keep beside the real files.
fn is_transient(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".git", ".hg", ".jj", ".idea", ".DS_Store", "__pycache__"].contains(&&*name)
        || [".#", "#"].iter().any(|start| name.starts_with(start))
        || ["~", ".swp", ".swx"].iter().any(|end| name.ends_with(end))
}

/// Each file, with a stamp that any change to it alters.
pub(super) struct Listing(BTreeMap<PathBuf, [u64; 4]>);

impl Listing {
    pub(super) fn has(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    pub(super) fn changes(&self, later: &Self) -> BTreeSet<PathBuf> {
        self.0.keys().chain(later.0.keys()).filter(|file| self.0.get(*file) != later.0.get(*file)).cloned().collect()
    }

    /// Counts `files` as unchanged up to `later`.
    pub(super) fn take_over(&mut self, later: &Self, files: &BTreeSet<PathBuf>) {
        self.0.extend(files.iter().filter_map(|file| Some((file.clone(), *later.0.get(file)?))));
    }
}
