//! `newb test`. Finding nothing to test is an error, never a pass.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use newb_core::base::error::{Error, Result};
use newb_core::base::text::{self, shown};
use newb_core::settings::{Flags, Traces};
use serde::Serialize;
use serde_json::json;

use super::arguments::{TestFormat, TestOptions};
use super::{current_folder, print, print_json, status};
use crate::report::{NotRun, Summary, TestResult, ci, console, junit};
use crate::suite::{self, Collector, Job};
use crate::trace;

#[derive(Serialize)]
struct Results<'a> {
    tests: &'a [TestResult],
    tests_summary: Summary,
    not_run: &'a [NotRun],
}

pub(super) fn run(options: &TestOptions) -> Result<ExitCode> {
    let flags = Flags { trace_all: options.trace, ..options.choices.flags() };
    let here = current_folder()?;
    let mut collector = Collector::new(&flags);
    let files = collector.files(&options.paths)?;
    let jobs = select(collector.jobs(files)?, options, &here)?;
    if options.list {
        return list(&jobs, options.format, &here).map(super::done);
    }

    let traced = jobs.iter().filter(|job| job.settings.traces == Traces::All);
    let indexes: BTreeSet<PathBuf> = traced.map(|job| trace::index_path(&job.settings)).collect();
    let mut not_run = Vec::new();
    let jobs = jobs.into_iter().filter(|Job { test, .. }| {
        let reason = test.ignore.as_ref().filter(|_| !options.ignored && !options.include_ignored);
        not_run.extend(reason.map(|reason| NotRun::ignored(&test.id.name, &test.id.file, reason)));
        reason.is_none()
    });
    let mut jobs: Vec<Job> = jobs.collect();
    suite::build_programs(&mut jobs)?;
    let results = suite::run_all(jobs, options.test_threads.map(usize::from))?;

    let (summary, conclusion) = (Summary::of(&results), console::conclusion(&results, &not_run));
    match options.format {
        TestFormat::Text => print(&conclusion)?,
        TestFormat::Json => {
            console::tell(&conclusion);
            print_json(&Results { tests: &results, tests_summary: summary, not_run: &not_run })?;
        }
    }
    indexes.iter().for_each(|index| console::tell(&format!("traces: {}", index.display())));
    if let Some(file) = &options.junit {
        junit::write(file, &results, &not_run)?;
    }
    let asked_for = options.paths.iter().map(|path| path.to_string_lossy().into_owned()).chain(options.filter.clone());
    ci::publish(&format!("newb test {}", asked_for.collect::<Vec<_>>().join(" ")), &results, &not_run)?;
    Ok(status(summary))
}

fn select(jobs: Vec<Job>, options: &TestOptions, here: &Path) -> Result<Vec<Job>> {
    let matches = |job: &Job, filter: &String| {
        let full_name = job.test.full_name(here);
        if options.exact { *filter == full_name || *filter == job.test.id.name } else { full_name.contains(filter) }
    };
    if let Some(idle) = options.filter.iter().find(|filter| !jobs.iter().any(|job| matches(job, filter))) {
        let hint = match text::nearest(idle, jobs.iter().map(|job| job.test.id.name.as_str())) {
            Some(name) => format!("Did you mean `{name}`?"),
            None => "`newb test --list` shows their names.".to_owned(),
        };
        return Err(Error::fatal(format!("No test matches the filter `{idle}`. {hint}")));
    }
    let selected: Vec<Job> = (jobs.into_iter())
        .filter(|job| options.filter.is_empty() || options.filter.iter().any(|filter| matches(job, filter)))
        .filter(|job| !options.ignored || job.test.ignore.is_some())
        .collect();
    if selected.is_empty() {
        return Err(Error::fatal("No test is ignored, so --ignored leaves nothing to test."));
    }
    Ok(selected)
}

fn list(jobs: &[Job], format: TestFormat, here: &Path) -> Result<()> {
    let mut tests: Vec<_> = jobs.iter().map(|job| (job.test.full_name(here), &job.test)).collect();
    tests.sort_by(|a, b| a.0.cmp(&b.0));
    match format {
        TestFormat::Text => print(&tests.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join("\n")),
        TestFormat::Json => {
            let described = tests.iter().map(|(_, test)| {
                json!({"name": test.id.name, "file": shown(&test.id.file), "line": test.line, "ignored": test.ignore.is_some()})
            });
            print_json(&json!({"tests": described.collect::<Vec<_>>()}))
        }
    }
}
