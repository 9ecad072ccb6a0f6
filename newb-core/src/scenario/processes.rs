//! Waiting on all of a flow's processes at once, for what none of their screens shows.

use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::plan::Timing;
use crate::terminal::{PipedProcess, Terminal};

const LONGEST_PAUSE: Duration = Duration::from_millis(50);

/// Only one console is held at a time, so that no program waits for its output to be read.
pub struct Processes<'a> {
    pub terminals: Vec<&'a Terminal>,
    /// Commands that have exited, and left something running.
    pub background: &'a mut [PipedProcess],
    pub timeout: Duration,
}

impl Processes<'_> {
    /// Waits until each program has dealt with its start or its last input.
    pub fn await_reactions(&self) {
        self.terminals.iter().for_each(|terminal| terminal.console().await_reaction());
    }

    pub fn await_rest(&mut self) -> Result<()> {
        self.background.iter_mut().for_each(PipedProcess::await_rest);
        self.terminals.iter().try_for_each(|terminal| terminal.console().await_rest())
    }

    /// For when something other than input may have set them working.
    pub fn settle_again(&self) {
        self.terminals.iter().for_each(|terminal| terminal.console().settle_again());
    }

    pub fn are_finished(&mut self) -> bool {
        self.background.iter_mut().all(PipedProcess::is_finished)
            && self.terminals.iter().all(|terminal| terminal.console().is_finished())
    }

    /// Whether waiting would change nothing.
    fn are_idle(&mut self) -> bool {
        self.terminals.iter().any(|terminal| terminal.console().is_interrupted())
            || (self.background.iter_mut().all(PipedProcess::is_finished)
                && self.terminals.iter().all(|terminal| terminal.console().is_idle()))
    }

    /// Asks `probe` until it gives a value, or fails with its last reason once time is up or nothing could change a file.
    pub fn await_files<T>(&mut self, timing: Timing, probe: impl Fn() -> Result<T, String>) -> Result<T> {
        let (started, mut is_sure) = (Instant::now(), true);
        match timing {
            Timing::Absence => {
                self.background.iter_mut().for_each(|process| process.await_end(self.timeout));
                self.await_rest()?;
            }
            Timing::Presence | Timing::State => self.await_reactions(),
        }
        loop {
            let (is_last, asked) = (self.are_idle(), Instant::now());
            match probe() {
                Ok(value) if is_last || is_sure => return Ok(value),
                // It has changed since they were at rest, so one may be part of the way through writing it.
                Ok(_) => {
                    self.terminals.iter().for_each(|terminal| terminal.console().note_outside_event());
                    self.await_rest()?;
                    is_sure = true;
                    continue;
                }
                Err(why) if is_last => return Err(Error::failed(why)),
                Err(why) if started.elapsed() >= self.timeout => {
                    return Err(Error::failed(format!("{why}\nWaited {} s.", self.timeout.as_secs_f64())));
                }
                // No event says that a file has changed.
                Err(_) => std::thread::sleep((started.elapsed() / 8).min(LONGEST_PAUSE).max(asked.elapsed())),
            }
            is_sure = timing != Timing::Absence;
        }
    }
}
