//! What a program is doing, as a failure and a trace tell it.

use std::fmt;

use super::system::Exit;

/// What a program is doing, for people to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Running,
    Listening,
    Stopped,
    Exited(Exit),
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Running => f.write_str("running"),
            Self::Listening => f.write_str("waiting for input"),
            Self::Stopped => f.write_str("stopped by a signal"),
            Self::Exited(exit) => exit.fmt(f),
        }
    }
}
