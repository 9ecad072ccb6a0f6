//! `newb test`. Finding nothing to test is an error, never a pass.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use newb_core::base::error::{Error, Result};
use newb_core::base::text::shown;
use newb_core::cassette::Masked;
use newb_core::settings::{Flags, Traces};
use serde_json::json;

use super::arguments::{TestFormat, TestOptions};
use super::process::{current_folder, done, print, print_json, status};
use super::watch;
use crate::report::{NotRun, Summary, TestResult, ci, console, json, junit};
use crate::suite::{self, Collector, Job, LastFailed, Needs, Schedule};
use crate::trace;

pub(super) fn run(options: &TestOptions) -> Result<ExitCode> {
    let flags = Flags {
        trace_all: options.trace,
        timeout: options.timeout,
        keep_work: options.keep_work,
        ..options.choices.flags()
    };
    let here = current_folder()?;
    let collect = || {
        let mut collector = Collector::new(&flags);
        let files = collector.files(&options.selection.paths)?;
        select(collector.jobs(files)?, options, &here)
    };
    if options.list {
        list(&collect()?, options.format, &here).map(done)
    } else if options.watch {
        watch::run(&options.selection.paths, &flags, || run_once(collect()?, options))
    } else {
        run_once(collect()?, options)
    }
}

fn select(jobs: Vec<Job>, options: &TestOptions, here: &Path) -> Result<Vec<Job>> {
    let mut jobs = options.selection.choose(jobs, here)?;
    if !options.list && jobs.iter().all(|job| options.selection.ignores(job).is_some()) {
        return Err(Error::fatal(
            "Every selected test is ignored, which leaves nothing to test. Add --include-ignored.",
        ));
    }
    if options.last_failed {
        match options.selection.last_failed(&jobs) {
            failed if !failed.is_empty() => jobs = failed,
            _ if options.watch => {}
            _ => {
                return Err(Error::fatal(
                    "No selected test failed when it last ran, so --last-failed leaves nothing to test.",
                ));
            }
        }
    }
    match options.shard {
        Some(shard) => shard.take(jobs, here),
        None => Ok(jobs),
    }
}

fn run_once(mut jobs: Vec<Job>, options: &TestOptions) -> Result<ExitCode> {
    let mut not_run = Vec::new();
    jobs.retain(|job| {
        let reason = options.selection.ignores(job);
        not_run.extend(reason.map(|reason| NotRun::ignored(&job.test.id.name, &job.test.id.file, reason)));
        reason.is_none()
    });
    if let Some(shard) = options.shard.filter(|_| jobs.is_empty()) {
        console::tell(&format!("Shard {shard} has no test to run: they all fall in other shards."));
    }
    let traced = jobs.iter().filter(|job| job.settings.traces == Traces::All);
    let indexes: BTreeSet<PathBuf> = traced.map(|job| trace::index_path(&job.settings)).collect();
    suite::build_programs(&mut jobs)?;
    let (mut needs, had_jobs) = (Needs::default(), !jobs.is_empty());
    for job in std::mem::take(&mut jobs) {
        match needs.unmet(&job)? {
            Some(reason) => not_run.push(NotRun::unmet(&job.test.id.name, &job.test.id.file, reason)),
            None => jobs.push(job),
        }
    }
    let schedule = Schedule {
        threads: options.test_threads.map(usize::from),
        fail_fast: options.fail_fast,
        repeat: options.repeat,
        verbose: options.verbose,
    };
    let results = suite::run_scheduled(jobs.clone(), schedule)?;
    trace::tidy(jobs.iter().map(|job| &*job.settings), suite::stems_in);
    not_run.extend(jobs[results.len()..].iter().map(|job| NotRun::after_failure(&job.test.id.name, &job.test.id.file)));
    if let Err(cause) =
        jobs.iter().zip(results.iter()).try_for_each(|(job, result)| LastFailed::of(job).set(!result.passed))
    {
        console::tell(&format!(
            "warning: --last-failed will not know of this run, as the trace folder cannot be written: {cause}."
        ));
    }
    report(&results, &not_run, &indexes, options)?;
    if had_jobs && jobs.is_empty() { Err(Needs::nothing_left()) } else { Ok(status(Summary::of(&results))) }
}

fn report(
    results: &Masked<Vec<TestResult>>,
    not_run: &[NotRun],
    indexes: &BTreeSet<PathBuf>,
    options: &TestOptions,
) -> Result<()> {
    let conclusion = console::conclusion(results, not_run);
    match options.format {
        TestFormat::Text => print(&conclusion)?,
        TestFormat::Json => {
            console::tell(&conclusion);
            print_json(&json::Results::new(results, not_run))?;
        }
    }
    indexes.iter().for_each(|index| console::tell(&format!("traces: {}", index.display())));
    if let Some(file) = &options.junit {
        junit::write(file, results, not_run)?;
    }
    let paths = options.selection.paths.iter().map(|path| path.to_string_lossy().into_owned());
    let asked_for = paths.chain(options.selection.filter.clone()).chain(options.shard.map(|shard| shard.to_string()));
    ci::publish(&format!("newb test {}", asked_for.collect::<Vec<_>>().join(" ")), results, not_run)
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
