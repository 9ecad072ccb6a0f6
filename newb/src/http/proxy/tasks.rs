//! One thread serves every proxy of the process. Each proxy counts its own tasks there, so that it
//! can wait for them and end them without touching another's.

use std::io;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;

/// A task ends at its next await, unless it is in the middle of a large body.
const STOP: Duration = Duration::from_secs(30);

pub(super) fn runtime() -> io::Result<&'static Runtime> {
    static RUNTIME: OnceLock<io::Result<Runtime>> = OnceLock::new();
    let build = || {
        let mut builder = Builder::new_multi_thread();
        builder.worker_threads(1).thread_name("newb-http").thread_keep_alive(Duration::ZERO);
        builder.enable_io().enable_time().build()
    };
    RUNTIME.get_or_init(build).as_ref().map_err(|cause| io::Error::new(cause.kind(), cause.to_string()))
}

pub(super) struct Tasks {
    runtime: &'static Runtime,
    running: Arc<Running>,
    stopped: watch::Sender<bool>,
}

#[derive(Default)]
struct Running {
    count: Mutex<usize>,
    changed: Condvar,
}

struct Counted(Arc<Running>);

impl Drop for Counted {
    fn drop(&mut self) {
        let mut count = self.0.count.lock();
        *count -= 1;
        if *count == 0 {
            self.0.changed.notify_all();
        }
    }
}

impl Tasks {
    pub(super) fn new(runtime: &'static Runtime) -> Self {
        Self { runtime, running: Arc::default(), stopped: watch::Sender::new(false) }
    }

    pub(super) fn spawn(&self, task: impl Future<Output: Send> + Send + 'static) {
        *self.running.count.lock() += 1;
        let (counted, mut stopped) = (Counted(Arc::clone(&self.running)), self.stopped.subscribe());
        let task = Box::pin(task);
        self.runtime.spawn(async move {
            tokio::select! {
                biased;
                _ = stopped.wait_for(|stopped| *stopped) => {}
                _ = task => {}
            }
            drop(counted);
        });
    }

    pub(super) fn wait_until_none(&self, limit: Duration) -> bool {
        let mut count = self.running.count.lock();
        self.running.changed.wait_while_for(&mut count, |count| *count > 0, limit);
        *count == 0
    }

    /// Returns once the runtime has looked at its sockets and acted on what it found.
    pub(super) fn take_a_turn(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.runtime.spawn(async move {
            // A timer fires only after a poll of the sockets; the second lets what that woke run.
            for _ in 0..2 {
                tokio::time::sleep(Duration::from_micros(1)).await;
            }
            drop(done);
        });
        let _ = wait.recv();
    }

    pub(super) fn stop(&self) {
        self.stopped.send_replace(true);
        self.wait_until_none(STOP);
    }
}
