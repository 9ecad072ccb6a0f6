//! Ends the whole run, with one message, at the first error that no test can get past.

use newb_core::base::error::Result;
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::report::console;
use crate::suite::CLEAN_UP_TIME;

#[derive(Default)]
pub(super) struct AbortRun {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    running: usize,
    is_aborted: bool,
}

impl AbortRun {
    /// Runs `test`. Once any test has given an error, no call returns, and the process exits with 2.
    pub(super) fn guard<T>(&self, test: impl FnOnce() -> Result<T>) -> T {
        self.lock_unless_aborted().running += 1;
        let outcome = test();
        self.state.lock().running -= 1;
        self.changed.notify_all();
        let mut state = self.lock_unless_aborted();
        outcome.unwrap_or_else(|fatal| {
            state.is_aborted = true;
            self.changed.wait_while_for(&mut state, |state| state.running > 0, CLEAN_UP_TIME);
            console::tell("");
            console::refuse(&fatal);
            std::process::exit(2)
        })
    }

    /// Never returns once the run is aborted.
    fn lock_unless_aborted(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.is_aborted);
        state
    }
}
