//! The tests of one target, sorted by name. A name that is listed is the name that `--exact` finds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;

use super::arguments::Arguments;
use super::target::{DroppedTest, Target};
use crate::harness::rust_test::RustTest;
use crate::suite::{self, Collector, Job};

pub(super) enum Case {
    Rust(&'static RustTest),
    Yaml(Box<Job>),
    Dropped(&'static DroppedTest, PathBuf),
}

impl Case {
    /// Why it is ignored, which may be empty.
    pub(super) fn ignore(&self) -> Option<&str> {
        match self {
            Self::Rust(test) => test.ignore,
            Self::Yaml(job) => job.test.ignore.as_deref(),
            Self::Dropped(..) => None,
        }
    }

    pub(super) fn file(&self) -> PathBuf {
        match self {
            Self::Rust(test) => test.source(),
            Self::Yaml(job) => job.test.id.file.clone(),
            Self::Dropped(_, file) => file.clone(),
        }
    }
}

/// The `#[newb_test]` functions of the target itself, not of a crate that it links.
pub(super) fn rust_tests(target: &Target) -> impl Iterator<Item = &'static RustTest> {
    inventory::iter::<RustTest>().filter(|test| test.module.split("::").next() == target.name.split("::").next())
}

pub(super) fn gather(
    target: &Target,
    arguments: &Arguments,
    collector: &mut Collector<'_>,
) -> Result<BTreeMap<String, Case>> {
    let mut cases: BTreeMap<String, Case> = rust_tests(target).map(|test| (test.name(), Case::Rust(test))).collect();
    // One that is registered too is a `#[newb_test]` under another attribute, or another name.
    for test in target.dropped {
        let dropped = || Case::Dropped(test, target.package.source(Path::new(test.file)));
        cases.entry(test.name.to_owned()).or_insert_with(dropped);
    }

    let package = target.package.folder();
    let folder = package.join(target.folder.unwrap_or(".")).canonical().map_err(|cause| {
        Error::fatal(format!(
            "newb::main! names the folder {:?}, which cannot be opened: {cause}.",
            target.folder.unwrap_or(".")
        ))
    })?;
    let settings = collector.settings(&folder)?;
    let named = |jobs: Vec<Job>| jobs.into_iter().map(|job| (job.test.full_name(&package), Case::Yaml(Box::new(job))));

    // nextest starts a process for each test, so one name must not cost a search of the package.
    if let ([name], true) = (arguments.filters.as_slice(), arguments.exact) {
        for (end, _) in name.match_indices("::").filter(|(end, _)| suite::is_tests_file(Path::new(&name[..*end]))) {
            let files = suite::discover(&folder, &settings, Some(&package.join(&name[..end])))?;
            // nextest has listed the tests by now, and that checked the whole file.
            let checked = files.first().filter(|_| std::env::var_os("NEXTEST").is_some());
            match checked.and_then(|file| collector.one_job(file, &name[end + "::".len()..])) {
                Some(job) => cases.extend(named(vec![job])),
                None => cases.extend(named(collector.jobs(files)?)),
            }
        }
        if cases.contains_key(name) {
            return Ok(cases);
        }
    }
    cases.extend(named(collector.jobs(suite::discover(&folder, &settings, None)?)?));
    if cases.is_empty() {
        return Err(suite::nothing_in(&folder)
            .reword(|fault| format!("{fault}\nThis target has no #[newb_test] function either.")));
    }
    Ok(cases)
}
