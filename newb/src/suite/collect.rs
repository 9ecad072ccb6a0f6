//! From paths to tests that are ready to run. The mistakes of every file are reported together.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::settings::{Flags, Settings, find_root};

use super::{Job, discover, unnamed, yaml};
use crate::{model, runtime};

/// Reads each project's settings once.
pub(crate) struct Collector<'a> {
    flags: &'a Flags,
    projects: HashMap<Option<PathBuf>, Result<Arc<Settings>>>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(flags: &'a Flags) -> Self {
        Self { flags, projects: HashMap::new() }
    }

    pub(crate) fn settings(&mut self, folder: &Path) -> Result<Arc<Settings>> {
        let load = || {
            let settings = Settings::load(folder, self.flags)?;
            if let Some(name) = &settings.model {
                model::check_name(name, settings.origin("model"))?;
            }
            runtime::check_setting(&settings)?;
            Ok(Arc::new(settings))
        };
        self.projects.entry(find_root(folder)).or_insert_with(load).clone()
    }

    /// Each file named, whatever it is called, and the tests files under each folder named.
    pub(crate) fn files(&mut self, paths: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
        let mut files = BTreeSet::new();
        for given in paths {
            let missing = |cause| Error::fatal(format!("Cannot find {}: {cause}.", given.display()));
            let path = given.canonical().map_err(missing)?;
            if path.is_dir() {
                let found = self.search(&path)?;
                if found.is_empty() {
                    return Err(discover::nothing_in(&path));
                }
                files.extend(found);
            } else {
                // A link to a tests file stands where it is, as it does for discovery.
                let given = std::path::absolute(given).map_err(missing)?;
                let folder = given.parent().unwrap_or(&given).canonical().map_err(missing)?;
                files.insert(folder.join(given.file_name().unwrap_or_default()));
            }
        }
        Ok(files)
    }

    /// The tests files under `folder`, with those of the workspace's members there. Each project's own `exclude` counts.
    pub(crate) fn search(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = discover::discover_with_members(folder, &*self.settings(folder)?)?;
        let mut is_excluded = |file: &Path| {
            let settings = self.settings(file.parent()?).ok()?;
            let is_nested = settings.root.as_ref()?.parent()?.starts_with(folder);
            Some(
                is_nested && discover::exclusions(&settings).ok()?.matched_path_or_any_parents(file, false).is_ignore(),
            )
        };
        files.retain(|file| is_excluded(file) != Some(true));
        Ok(files)
    }

    /// The job of that name, if it can be had without parsing the whole file.
    pub(crate) fn one_job(&mut self, file: &Path, name: &str) -> Option<Job> {
        Some(Job { test: yaml::load_one(file, name)?, settings: self.settings(file.parent()?).ok()? })
    }

    pub(crate) fn jobs(&mut self, files: impl IntoIterator<Item = PathBuf>) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        let mut faults: Vec<String> = Vec::new();
        for file in files {
            match (self.settings(file.parent().unwrap_or(&file)), yaml::load(&file)) {
                (Ok(settings), Ok(mut tests)) => {
                    unnamed::locate(&mut tests, &settings);
                    jobs.extend(tests.into_iter().map(|test| Job { test, settings: Arc::clone(&settings) }));
                }
                (settings, tests) => {
                    for fault in [settings.err(), tests.err()].into_iter().flatten().map(|fault| fault.to_string()) {
                        if !faults.contains(&fault) {
                            faults.push(fault);
                        }
                    }
                }
            }
        }
        if faults.is_empty() { Ok(jobs) } else { Err(Error::fatal(faults.join("\n"))) }
    }
}
