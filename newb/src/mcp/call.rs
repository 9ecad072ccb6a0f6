//! A tool call that is queued or under way, as the thread that reads the client's messages can stop it.

use std::sync::Arc;

use newb_core::terminal::Interrupt;
use parking_lot::Mutex;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    /// The client no longer wants this call. Its session goes on.
    Cancelled,
    ClientGone,
}

#[derive(Clone, Default)]
pub(super) struct Call(Arc<Mutex<CallState>>);

#[derive(Default)]
struct CallState {
    stop: Option<Stop>,
    /// Each with the least that triggers it.
    waits: Vec<(Stop, Interrupt)>,
}

impl Call {
    pub(super) fn stop(&self, stop: Stop) {
        let mut state = self.0.lock();
        state.stop = state.stop.max(Some(stop));
        state.trigger();
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.0.lock().stop.is_some()
    }

    pub(super) fn interrupt_on(&self, stop: Stop, interrupts: impl IntoIterator<Item = Interrupt>) {
        let mut state = self.0.lock();
        state.waits.extend(interrupts.into_iter().map(|interrupt| (stop, interrupt)));
        state.trigger();
    }
}

impl CallState {
    fn trigger(&self) {
        self.waits.iter().filter(|(least, _)| self.stop >= Some(*least)).for_each(|(_, wait)| wait.trigger());
    }
}
