//! What reaches a program other than through its terminal: signals, and the test's other programs.

use std::time::Instant;

use super::Console;
use super::signal::{Recipient, Signal};
use super::timers::Resting;
use super::waiting::pause_after;
use crate::base::error::{Error, Result};
use crate::base::system;

impl Console {
    /// Waits until the program has dealt with its start or its last input. A server has once it waits for a client.
    pub(crate) fn await_reaction(&mut self) {
        let started = Instant::now();
        while !self.reacted {
            let reading = self.read();
            if reading.is_open_to_events && !reading.is_computing && !reading.has_reader {
                self.reacted = true;
            } else if self.exit.is_some()
                || reading.has_reader
                || reading.is_still(self.timeout)
                || started.elapsed() >= self.grace
            {
                return self.settle();
            } else {
                self.pump(pause_after(started.elapsed()));
            }
        }
    }

    /// Sends it once the program has settled, and so has had time to set its handlers.
    pub(crate) fn send_signal(&mut self, signal: Signal) -> Result<()> {
        self.await_reaction();
        self.pump(std::time::Duration::ZERO);
        if let Some(exit) = self.exit {
            return Err(Error::failed(format!("There is no program to send SIG{signal} to: it {exit}.")));
        }
        (self.screen_at_input, self.reacted) = (Some(self.screen()), false);
        self.note_outside_event();
        self.signals.push(signal);
        // These pause or resume a job as a whole, as they do at a shell's prompt.
        let is_for_a_job = [system::SIGSTOP, system::SIGTSTP, system::SIGCONT].contains(&signal.number());
        let recipient = if is_for_a_job && self.signal_recipient != Recipient::Program {
            Recipient::Group
        } else {
            self.signal_recipient
        };
        let sent = self.program.send(signal.number(), recipient);
        sent.map_err(|cause| Error::undecided(format!("Cannot send SIG{signal} to the program: {cause}.")))
    }

    /// Whether the program died of a signal that the test sent.
    pub fn died_of_sent_signal(&self) -> bool {
        self.exit.is_some_and(|exit| self.signals.iter().any(|signal| exit.status() == 128 + signal.number()))
    }

    /// Something other than input may have set it to work, so it must settle and come to rest anew.
    pub fn note_outside_event(&mut self) {
        (self.settled, self.idle, self.resting) = (false, None, Resting::default());
    }

    /// The limit for each wait from now on.
    pub fn set_timeout(&mut self, limit: std::time::Duration) {
        self.timeout = limit;
    }
}
