//! Ending a console's waits from another thread, once the test is known to have failed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Once it is triggered, every wait ends within a few milliseconds, as if its deadline had passed.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn trigger(&self) {
        self.0.store(true, Ordering::Release);
    }

    pub(super) fn is_triggered(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}
