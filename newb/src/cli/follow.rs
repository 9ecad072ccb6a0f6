//! `newb follow`: pages named on the command line, or else the `follow` tests of the tests files.
//! Settings and programs are those of the current folder, whoever's the page is.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use newb_core::base::error::{Error, Result};
use newb_core::cassette::{Masker, TestId};
use newb_core::settings::Flags;
use serde_json::json;

use super::arguments::{FollowOptions, TestFormat};
use super::process::{current_folder, done, print, print_json, status};
use crate::follow::{self, Pages, Task};
use crate::report::{Summary, ci, console, json};
use crate::suite::{self, Attempt, Collector, Files, Job, Test, TestKind};

pub(super) fn run(options: &FollowOptions) -> Result<ExitCode> {
    let (flags, here) = (Flags { runtime: options.runtime.clone(), ..Flags::default() }, current_folder()?);
    let mut collector = Collector::new(&flags);
    let mut jobs = if options.pages.is_empty() {
        tests_under(&here, &mut collector, options.list)?
    } else {
        vec![Job { test: test_of(options, &here), settings: collector.settings(&here)? }]
    };
    // A page that cannot be read is a mistake in what was asked, and so is found before anything runs.
    let mut listed = Vec::new();
    for Job { test, settings } in &mut jobs {
        test.timeout = options.timeout.map(Duration::from_secs).or(test.timeout);
        let TestKind::Attempt(Attempt { task, .. }) = &mut test.kind else { continue };
        task.update = options.update;
        let pages = Pages::read(&task.pages, &test.folder, settings.root.as_deref());
        let (text, blocks) = pages
            .and_then(|pages| follow::list(&pages, &task.skip))
            .map_err(|error| Error::fatal(error.to_string()))?;
        listed.push((text, json!({ "name": test.id.name, "blocks": blocks })));
    }
    if options.list {
        return list(listed, options.format).map(done);
    }
    suite::build_programs(&mut jobs)?;
    // Two tests may rewrite one page.
    let results = suite::run_all(jobs, options.update.then_some(1))?;
    let conclusion = console::conclusion(&results, &[]);
    match options.format {
        TestFormat::Text => print(&conclusion)?,
        TestFormat::Json => {
            console::tell(&conclusion);
            print_json(&json::Results::new(&results, &[]))?;
        }
    }
    ci::publish(&format!("newb follow {}", options.pages.join(" ")), &results, &[])?;
    Ok(status(Summary::of(&results)))
}

fn tests_under(folder: &Path, collector: &mut Collector<'_>, with_ignored: bool) -> Result<Vec<Job>> {
    let files: Vec<PathBuf> = collector.search(folder)?;
    let mut jobs = collector.jobs(files)?;
    jobs.retain(|Job { test, .. }| {
        (with_ignored || test.ignore.is_none())
            && matches!(&test.kind, TestKind::Attempt(attempt) if !attempt.task.pages.is_empty())
    });
    if jobs.is_empty() {
        return Err(Error::fatal(
            "There is no `follow` test under this folder that is not ignored. Name a page, as in `newb follow README.md`.",
        ));
    }
    Ok(jobs)
}

fn test_of(options: &FollowOptions, here: &Path) -> Test {
    let task = Task {
        pages: options.pages.clone(),
        setup: options.setup.clone(),
        verify: options.verify.clone(),
        skip: options.skip.clone(),
        env: options.env.clone(),
        network: options.network,
        ..Task::default()
    };
    let page = options.pages[0].split('#').next().unwrap_or_default();
    Test {
        id: TestId::new(newb_core::base::paths::absolute(&here.join(page)), options.pages.join(" ")),
        unnamed: None,
        line: 1,
        folder: here.to_owned(),
        ignore: None,
        needs: None,
        tags: Vec::new(),
        model: None,
        timeout: None,
        docs: Vec::new(),
        runtime: None,
        kind: TestKind::Attempt(Attempt { task, files: Files { folder: options.files.clone(), contents: None } }),
    }
}

fn list(listed: Vec<(String, serde_json::Value)>, format: TestFormat) -> Result<()> {
    let masker = Masker::inherited();
    let (texts, tests): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
    match format {
        TestFormat::Text => print(&console::inert(&masker.mask(&texts.join("\n\n")))),
        TestFormat::Json => {
            let mut report = json!({ "tests": tests });
            masker.mask_json(&mut report);
            print_json(&report)
        }
    }
}
