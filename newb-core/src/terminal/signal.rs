//! Signals by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::system;

const NAMES: [(&str, i32); 12] = [
    ("HUP", system::SIGHUP),
    ("INT", system::SIGINT),
    ("QUIT", system::SIGQUIT),
    ("ABRT", system::SIGABRT),
    ("KILL", system::SIGKILL),
    ("USR1", system::SIGUSR1),
    ("USR2", system::SIGUSR2),
    ("PIPE", system::SIGPIPE),
    ("TERM", system::SIGTERM),
    ("CONT", system::SIGCONT),
    ("STOP", system::SIGSTOP),
    ("TSTP", system::SIGTSTP),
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

/// Which of a program's processes get a signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recipient {
    Program,
    /// The process group that it leads.
    Group,
    /// The commands that it is running, if it is a shell and has any. Where that cannot be told, its group.
    ShellCommands,
}
