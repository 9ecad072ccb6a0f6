//! Ends the whole run, with one message, at the first error that no test can get past.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use newb_core::base::error::Result;

use crate::report::console;
use crate::suite::LAST_ORDERS;

#[derive(Default)]
pub(super) struct AbortRun {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    running: usize,
    pulled: bool,
}

impl AbortRun {
    /// Runs `test`. Once any test has given an error, no call returns, and the process exits with 2.
    pub(super) fn guard<T>(&self, test: impl FnOnce() -> Result<T>) -> T {
        self.hold_if_pulled(self.state()).running += 1;
        let outcome = test();
        let mut state = self.state();
        state.running -= 1;
        self.changed.notify_all();
        let mut state = self.hold_if_pulled(state);
        outcome.unwrap_or_else(|fatal| {
            state.pulled = true;
            let _held = self.changed.wait_timeout_while(state, LAST_ORDERS, |state| state.running > 0);
            console::tell("");
            console::refuse(&fatal);
            std::process::exit(2)
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hold_if_pulled<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        self.changed.wait_while(state, |state| state.pulled).unwrap_or_else(PoisonError::into_inner)
    }
}
