//! `newb test --watch`: runs again after each change. It loses no edit that is saved during a run,
//! and does not run for ever because the tests themselves write files.

mod inputs;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use inputs::{Inputs, Listing};
use newb_core::base::error::{Error, Result};
use newb_core::base::text::shown;
use newb_core::settings::Flags;

use crate::report::console;
use crate::suite;

const INTERVAL: Duration = Duration::from_millis(150);
/// In a large project, newb waits this many times as long as it takes to look.
const REST_PER_LOOK: u32 = 10;
/// A file that is written all the time must not hold up a run.
const MAX_SETTLING: Duration = Duration::from_secs(1);
/// A file that changes during this many runs in a row is taken for the tests' own output.
const RUNS_TO_DISTRUST: usize = 2;
/// The same, for a file that the user is known to edit.
const RUNS_TO_DISTRUST_EDITED: usize = 5;

/// It ends only by a signal, or for a path that is not there.
pub(super) fn run(paths: &[PathBuf], flags: &Flags, run_tests: impl Fn() -> Result<ExitCode>) -> Result<ExitCode> {
    let find = |path: &PathBuf| {
        path.metadata()
            .and_then(|_| std::path::absolute(path))
            .map_err(|cause| Error::fatal(format!("Cannot find {}: {cause}.", path.display())))
    };
    let paths = paths.iter().map(find).collect::<Result<Vec<_>>>()?;
    let (mut inputs, mut authors) = (Inputs::default(), Authors::default());
    loop {
        inputs.add(&paths, flags);
        let before = inputs.list();
        if let Err(error) = run_tests() {
            console::refuse(&error);
        }
        let after = inputs.list();
        let mut during = before.changes(&after);
        during.retain(|file| !inputs.is_written_by_newb(file));
        let (mut changed, passed_over) = authors.sort(during, &before);
        if changed.is_empty() {
            if !passed_over.is_empty() {
                let files = name(&passed_over);
                console::tell(&format!("The tests seem to write {files}. If it was you, save again to run them."));
            }
            console::tell("Watching for changes. Press Ctrl+C to stop.");
            changed = await_change(&inputs, after, &passed_over);
            authors.edited.extend(changed.iter().cloned());
        }
        console::tell(&format!("\n==== {} changed ====", name(&changed)));
    }
}

/// What is known of who writes each file.
#[derive(Default)]
struct Authors {
    /// These have changed while no test was running.
    edited: BTreeSet<PathBuf>,
    /// During how many of the latest runs each file has changed.
    streaks: HashMap<PathBuf, usize>,
}

impl Authors {
    /// Splits the files that changed during a run into those that the user may have saved, and the tests' output.
    fn sort(&mut self, changed: BTreeSet<PathBuf>, before: &Listing) -> (BTreeSet<PathBuf>, BTreeSet<PathBuf>) {
        let streak = |file: &PathBuf| {
            let earlier = if before.has(file) { 0 } else { RUNS_TO_DISTRUST };
            (file.clone(), self.streaks.get(file).unwrap_or(&earlier) + 1)
        };
        self.streaks = changed.iter().map(streak).collect();
        changed.into_iter().partition(|file| {
            let is_edited = self.edited.contains(file) || suite::is_tests_file(file);
            self.streaks[file] < if is_edited { RUNS_TO_DISTRUST_EDITED } else { RUNS_TO_DISTRUST }
        })
    }
}

/// Waits for a change, and then until the editor or the compiler has finished writing.
fn await_change(inputs: &Inputs, mut known: Listing, output: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let mut pause = INTERVAL;
    let mut look = || {
        std::thread::sleep(pause);
        let started = Instant::now();
        let listing = inputs.list();
        pause = INTERVAL.max(started.elapsed() * REST_PER_LOOK);
        listing
    };
    // What has just been printed may still be on its way to a log in the project.
    let mut now = look();
    known.take_over(&now, output);
    while known.changes(&now).is_empty() {
        now = look();
    }
    let (mut changed, started) = (known.changes(&now), Instant::now());
    while started.elapsed() < MAX_SETTLING {
        let later = look();
        let more = now.changes(&later);
        if more.is_empty() {
            break;
        }
        changed.extend(more);
        now = later;
    }
    changed
}

fn name(files: &BTreeSet<PathBuf>) -> String {
    let first = console::inert(&files.first().map(|file| shown(file)).unwrap_or_default());
    if files.len() > 1 { format!("{first} and {} more", files.len() - 1) } else { first }
}
