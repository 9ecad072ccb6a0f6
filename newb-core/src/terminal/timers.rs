//! How long a program's timers have been waited for since the last input.

use std::time::Duration;

use super::system::Reading;

/// For a timer's work to start once it has fired.
pub(super) const MARGIN: Duration = Duration::from_millis(20);

/// What has been waited out since the last input, so that a second check does not pay again.
#[derive(Default)]
pub(super) struct Resting {
    /// Time in which the program was not computing.
    pub(super) slept: Duration,
    /// How much of it a program must have that still has timers.
    pub(super) needed: Duration,
    /// The lengths of the timers that have been allowed for.
    pub(super) timers: Vec<Duration>,
}

impl Resting {
    /// A chain of timers cannot be told from a tick, so each new length is given time to fire and
    /// then to fire again. A program that takes no input and serves no one is unlikely to be ticking.
    pub(super) fn note_timer(&mut self, timer: Duration, reading: &Reading, grace: Duration) -> bool {
        let is_new = self.timers.iter().all(|known| known.abs_diff(timer) > *known / 5 + Duration::from_millis(1));
        if is_new {
            let times = match reading.has_reader || reading.is_open_to_events {
                true if timer > 2 * grace => 1,
                true => 2,
                false => 3,
            };
            self.needed = self.needed.max(self.slept + times * timer + MARGIN);
            self.timers.push(timer);
        }
        is_new
    }
}
