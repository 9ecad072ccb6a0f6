//! Builds the Cargo programs that tests are about to run, once for each workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use newb_core::base::error::Result;
use newb_core::settings::Settings;
use newb_core::settings::cargo::{self, Workspace};

use super::{Job, TestKind, yaml};

/// Puts what was built on the `PATH` of each job, in place of whatever an earlier build left.
pub(crate) fn build_programs(jobs: &mut [Job]) -> Result<()> {
    build_programs_named_in(jobs, "")
}

/// As `build_programs`, for tests that are not in their file yet. `unsaved` is their text.
pub(crate) fn build_programs_named_in(jobs: &mut [Job], unsaved: &str) -> Result<()> {
    let mut packages: BTreeMap<PathBuf, Vec<&mut Job>> = BTreeMap::new();
    for job in jobs.iter_mut().filter(|job| !matches!(job.test.kind, TestKind::Question(_))) {
        if let Some(package) = cargo::nearest_manifest(&job.test.folder) {
            job.settings = Arc::new(Settings::clone(&job.settings).without_old_builds());
            packages.entry(package.to_owned()).or_default().push(job);
        }
    }
    packages.retain(|package, _| cargo::may_have_programs(package));
    while let Some(first) = packages.keys().next().cloned() {
        let workspace = Workspace::of(&first)?;
        let folders = [workspace.members(), vec![first, workspace.root.clone()]].concat();
        let (tested, jobs): (Vec<_>, Vec<_>) =
            folders.iter().filter_map(|folder| packages.remove_entry(folder)).unzip();
        let files: BTreeSet<&Path> = jobs.iter().flatten().map(|job| job.test.id.file.as_path()).collect();
        let written: String = files.into_iter().filter_map(|file| yaml::read(file).ok()).collect();
        let tested: Vec<&Path> = tested.iter().map(PathBuf::as_path).collect();
        let built = workspace.build(&tested, &|name| written.contains(name) || unsaved.contains(name))?;
        for job in jobs.into_iter().flatten() {
            job.settings =
                Arc::new(Settings { bin_dirs: Vec::from_iter(built.clone()), ..Settings::clone(&job.settings) });
        }
    }
    Ok(())
}
