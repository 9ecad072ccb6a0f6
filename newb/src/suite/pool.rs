//! Runs YAML tests side by side. The first error that no test could get past ends the run.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::ScratchCleaner;
use newb_core::cassette::Masked;
use newb_core::settings::Settings;

use super::{Job, repeat};
use crate::report::TestResult;
use crate::report::progress::Progress;

/// How long tests that are under way get to tidy up after a fatal error.
pub(crate) const CLEAN_UP_TIME: Duration = Duration::from_secs(1);
pub(crate) const MIN_THREADS: usize = 8;
const CLOCK_TICK: Duration = Duration::from_secs(1);

/// How a set of tests is to be run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Schedule {
    pub threads: Option<usize>,
    /// No test starts once one has failed.
    pub fail_fast: bool,
    pub repeat: Option<NonZeroUsize>,
    /// Each step is shown as it ends.
    pub verbose: bool,
}

/// Tests mostly wait, for a program or a model, so more of them run than there are cores.
pub(crate) fn default_threads(settings: &Settings) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.max(MIN_THREADS).max(settings.max_requests)
}

/// The results in the order of `jobs`, with progress on stderr.
pub(crate) fn run_all(jobs: Vec<Job>, threads: Option<usize>) -> Result<Masked<Vec<TestResult>>> {
    run_scheduled(jobs, Schedule { threads, ..Schedule::default() })
}

/// As `run_all`. Jobs start in order, so those that `fail_fast` leaves without a result are the last.
pub(crate) fn run_scheduled(jobs: Vec<Job>, schedule: Schedule) -> Result<Masked<Vec<TestResult>>> {
    let progress = Progress::new(jobs.len(), jobs.iter().any(|job| job.test.id.file != jobs[0].test.id.file));
    let threads = schedule.threads.or_else(|| Some(default_threads(&jobs.first()?.settings))).unwrap_or(1);
    let shown = progress.clone();
    let run = move |job: &Job| {
        let running = shown.start(&job.test.id.name, &job.test.id.file);
        let result = repeat::run(job, schedule.repeat, schedule.fail_fast, |run| {
            if schedule.verbose {
                run.listen(running.step_printer());
            }
        })?;
        running.done(&result);
        Ok(result)
    };
    let results = side_by_side(jobs, threads, &progress, run, move |result| schedule.fail_fast && !result.passed);
    Ok(results?.into_iter().collect())
}

/// What `work` gives for each job, in their order. No job starts after an outcome that `is_last`.
pub(crate) fn side_by_side<J: Send + Sync + 'static, T: Send + 'static>(
    jobs: Vec<J>,
    threads: usize,
    progress: &Progress,
    work: impl Fn(&J) -> Result<T> + Send + Sync + 'static,
    is_last: impl Fn(&T) -> bool + Send + Sync + 'static,
) -> Result<Vec<T>> {
    let total = jobs.len();
    let threads = threads.min(total);
    let _cleaner = (threads < total).then(ScratchCleaner::shared);
    let (started, stopped) = (Arc::new(AtomicUsize::new(0)), AtomicBool::new(false));
    let next = Arc::clone(&started);
    let run_next = Arc::new(move || {
        let index = (!stopped.load(Ordering::Relaxed)).then(|| next.fetch_add(1, Ordering::Relaxed))?;
        let outcome = work(jobs.get(index)?);
        stopped.fetch_or(outcome.as_ref().map_or(true, &is_last), Ordering::Relaxed);
        Some((index, outcome))
    });
    let (sender, receiver) = mpsc::channel();
    for _ in 0..threads {
        let (run_next, sender) = (Arc::clone(&run_next), sender.clone());
        std::thread::Builder::new()
            .name("newb-test".to_owned())
            .spawn(move || std::iter::from_fn(&*run_next).all(|done| sender.send(done).is_ok()))
            .map_err(|cause| Error::fatal(format!("Cannot start {threads} threads: {cause}. Run fewer at once.")))?;
    }
    drop(sender);

    let mut outcomes = Vec::new();
    let fatal = loop {
        match receiver.recv_timeout(CLOCK_TICK) {
            Ok((index, Ok(outcome))) => outcomes.push((index, outcome)),
            Ok((_, Err(fatal))) => {
                let deadline = Instant::now() + CLEAN_UP_TIME;
                while receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
                break Some(fatal);
            }
            Err(RecvTimeoutError::Timeout) => progress.tick(),
            Err(RecvTimeoutError::Disconnected) => {
                let is_short = outcomes.len() < started.load(Ordering::Relaxed).min(total);
                break is_short.then(|| Error::fatal("newb lost a test. This is a bug in newb."));
            }
        }
    };
    progress.finish();
    outcomes.sort_by_key(|(index, _)| *index);
    fatal.map_or_else(|| Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect()), Err)
}
