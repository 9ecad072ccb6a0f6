//! Waiting until a program is at rest: nothing of it computes, and each timer that was due within
//! the time-out has fired. Absence, a first snapshot and the end of a test are judged only then.

use std::time::Instant;

use super::Console;
use super::system::{Activity, Reading};
use super::timers::MARGIN;
use super::waiting::pause_after;
use crate::base::error::{Error, Result};

/// Output puts off the rest of a program that cannot be seen into, up to so many grace periods.
const MAX_GRACES: u32 = 3;

impl Console {
    /// Fails if the program is still computing when the time-out has passed.
    pub fn await_rest(&mut self) -> Result<()> {
        self.rest_unless(Console::is_finished).map_err(|_| self.still_computing("what it will not show"))
    }

    /// As `await_rest`, for the end of a test, which asks only whether the program fails. One that
    /// is ready for keys may spin for ever.
    pub fn await_last_rest(&mut self) -> Result<()> {
        match self.rest_unless(|console| console.exit.is_some()) {
            Err(reading) if !reading.has_reader && self.reads_lines() => {
                Err(self.still_computing("whether it would fail"))
            }
            _ => Ok(()),
        }
    }

    /// Whether it is known to be at rest already.
    pub fn is_at_rest(&mut self) -> bool {
        self.is_finished() || self.read().is_still(self.timeout)
    }

    /// Whether it is ready for input, as far as can be told.
    pub fn is_listening(&mut self) -> bool {
        let activity = self.read().activity;
        self.exit.is_none()
            && matches!(activity, Activity::Listening { .. } | Activity::ListeningWhileBusy | Activity::Unknown(_))
    }

    fn still_computing(&self, what: &str) -> Error {
        Error::undecided(format!(
            "The program is still computing after {} s, so newb cannot tell {what}.\nIf it is only slow, raise `timeout`. If it never stops, end it first, as with `press: Ctrl+C`.",
            self.timeout.as_secs_f64()
        ))
    }

    /// Gives the last reading of a program that never stopped computing.
    fn rest_unless(&mut self, is_over: fn(&Self) -> bool) -> Result<(), Reading> {
        self.await_escape();
        let (started, mut output) = (Instant::now(), self.last_output);
        let (mut last, mut since, mut was_computing) = (started, started, true);
        // It is put off for a timer that is due just within the time-out.
        let mut limit = self.timeout;
        while !is_over(self) && !self.is_interrupted() {
            let (reading, now) = (self.read(), Instant::now());
            if !(reading.is_computing && was_computing) {
                self.resting.slept += now - last;
            }
            if reading.is_computing != was_computing {
                since = now;
            }
            (last, was_computing) = (now, reading.is_computing);
            let waited = now - started;
            if is_over(self) || reading.is_still(self.timeout) {
                break;
            }
            if reading.is_computing {
                // One that ticks is caught computing now and then.
                if waited >= limit && now - since >= self.grace.min(self.timeout / 2) {
                    return Err(reading);
                }
            } else {
                let (grace, resting) = (self.grace, &mut self.resting);
                for timer in reading.timers_within(self.timeout) {
                    if resting.note_timer(timer, &reading, grace) && waited + timer < self.timeout {
                        limit = limit.max(waited + timer + MARGIN);
                    }
                }
                if matches!(reading.activity, Activity::Unknown(_)) && output != self.last_output {
                    resting.needed = resting.needed.max((resting.slept + grace).min(MAX_GRACES * grace));
                }
                output = self.last_output;
                // With nothing else to wait for, it is waiting for a reply.
                let is_held_up = reading.expects_event && !reading.has_reader && !reading.is_open_to_events;
                if waited >= limit || (!is_held_up && resting.slept >= resting.needed.max(grace)) {
                    break;
                }
            }
            self.pump(pause_after(since.elapsed()));
        }
        (self.settled, self.reacted) = (true, true);
        Ok(())
    }
}
