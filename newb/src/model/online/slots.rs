//! The limit on requests under way at once. It is one count for the whole process, whatever the
//! model, test or thread.

use std::sync::{Condvar, Mutex, PoisonError};

static TAKEN: Mutex<usize> = Mutex::new(0);
static FREED: Condvar = Condvar::new();

pub(super) struct Slot(());

/// Waits until fewer than `limit` slots are taken.
pub(super) fn take(limit: usize) -> Slot {
    let taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    *FREED.wait_while(taken, |taken| *taken >= limit).unwrap_or_else(PoisonError::into_inner) += 1;
    Slot(())
}

impl Drop for Slot {
    fn drop(&mut self) {
        *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        // All, as those who wait may have different limits.
        FREED.notify_all();
    }
}
