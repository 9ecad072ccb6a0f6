//! What reaches a program other than through its terminal: signals, and the test's other programs.

use std::fmt;
use std::str::FromStr;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Console;
use super::rest::Resting;
use super::system::Recipient;
use super::waiting::pause_after;
use crate::base::error::{Error, Result};

const NAMES: [(&str, i32); 12] = [
    ("HUP", libc::SIGHUP),
    ("INT", libc::SIGINT),
    ("QUIT", libc::SIGQUIT),
    ("ABRT", libc::SIGABRT),
    ("KILL", libc::SIGKILL),
    ("USR1", libc::SIGUSR1),
    ("USR2", libc::SIGUSR2),
    ("PIPE", libc::SIGPIPE),
    ("TERM", libc::SIGTERM),
    ("CONT", libc::SIGCONT),
    ("STOP", libc::SIGSTOP),
    ("TSTP", libc::SIGTSTP),
];

/// A signal that a test can send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Signal(usize);

impl Signal {
    pub fn names() -> [&'static str; 12] {
        NAMES.map(|(name, _)| name)
    }

    pub fn number(self) -> i32 {
        NAMES[self.0].1
    }
}

impl FromStr for Signal {
    type Err = Error;

    fn from_str(given: &str) -> Result<Self> {
        let name = given.trim().to_uppercase();
        let is_it = |(own, number): &(&str, i32)| *own == name.trim_start_matches("SIG") || name.parse() == Ok(*number);
        let unknown = || Error::undecided(format!("`{given}` is not a signal. Use {}.", Self::names().join(", ")));
        NAMES.iter().position(is_it).map(Self).ok_or_else(unknown)
    }
}

impl TryFrom<String> for Signal {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Signal> for String {
    fn from(signal: Signal) -> Self {
        signal.to_string()
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[self.0].0)
    }
}

impl Console {
    /// Waits until the program has dealt with its start or its last input. A server has once it waits for a client.
    pub fn await_reaction(&mut self) {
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
    pub fn send_signal(&mut self, signal: Signal) -> Result<()> {
        self.await_reaction();
        self.pump(std::time::Duration::ZERO);
        if let Some(exit) = self.exit {
            return Err(Error::failed(format!("There is no program to send SIG{signal} to: it {exit}.")));
        }
        (self.screen_at_input, self.reacted) = (Some(self.screen()), false);
        self.note_outside_event();
        self.signals.push(signal);
        // These pause or resume a job as a whole, as they do at a shell's prompt.
        let is_for_a_job = [libc::SIGSTOP, libc::SIGTSTP, libc::SIGCONT].contains(&signal.number());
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
