//! Runs YAML tests side by side. The first error that no test could get past ends the run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::ScratchJanitor;
use newb_core::cassette::Masked;
use newb_core::settings::Settings;

use super::Job;
use crate::report::TestResult;
use crate::report::console::Progress;

/// How long tests that are under way get to tidy up after a fatal error.
pub(crate) const LAST_ORDERS: Duration = Duration::from_secs(1);
const CLOCK_TICK: Duration = Duration::from_secs(1);

/// Tests mostly wait, for a program or a model, so more of them run than there are cores.
pub(crate) fn default_threads(settings: &Settings) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.max(8).max(settings.max_requests)
}

/// The results in the order of `jobs`, with progress on stderr.
pub(crate) fn run_all(jobs: Vec<Job>, threads: Option<usize>) -> Result<Masked<Vec<TestResult>>> {
    let threads = threads.or_else(|| Some(default_threads(&jobs.first()?.settings))).unwrap_or(1).min(jobs.len());
    let progress = Progress::new(jobs.len(), jobs.iter().any(|job| job.test.id.file != jobs[0].test.id.file));
    let queue = Arc::new(Queue { jobs, next: AtomicUsize::new(0), stopped: AtomicBool::new(false) });
    let _janitor = (threads < queue.jobs.len()).then(ScratchJanitor::shared);
    let (sender, receiver) = mpsc::channel();
    for _ in 0..threads {
        let (queue, sender) = (Arc::clone(&queue), sender.clone());
        std::thread::Builder::new()
            .name("newb-test".to_owned())
            .spawn(move || std::iter::from_fn(|| queue.run_next()).all(|done| sender.send(done).is_ok()))
            .map_err(|cause| Error::fatal(format!("Cannot start {threads} threads: {cause}. Run fewer at once.")))?;
    }
    drop(sender);

    let mut results = Vec::new();
    while results.len() < queue.jobs.len() {
        match receiver.recv_timeout(CLOCK_TICK) {
            Ok((index, Ok(result))) => {
                progress.done(&result);
                results.push((index, result));
            }
            Ok((_, Err(fatal))) => {
                let deadline = Instant::now() + LAST_ORDERS;
                while receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
                return Err(fatal);
            }
            Err(RecvTimeoutError::Timeout) => progress.tick(),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::fatal("newb lost a test. This is a bug in newb."));
            }
        }
    }
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

struct Queue {
    jobs: Vec<Job>,
    next: AtomicUsize,
    stopped: AtomicBool,
}

impl Queue {
    fn run_next(&self) -> Option<(usize, Result<Masked<TestResult>>)> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        let result = self.jobs.get(index).filter(|_| !self.stopped.load(Ordering::Relaxed))?.run();
        self.stopped.fetch_or(result.is_err(), Ordering::Relaxed);
        Some((index, result))
    }
}
