//! What each system must provide for a running program, and how one starts and ends.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

use super::Pty;
use super::pipe::End;
use super::reading::{Reading, Scheduling};
use crate::base::system;
use crate::terminal::Launch;
use crate::terminal::signal::Recipient;

/// How often a program with no `signal` is asked for its news.
pub(in crate::terminal) const ASK_EVERY: Duration = Duration::from_millis(5);

pub(in crate::terminal) struct Start<'a> {
    pub file: &'a Path,
    pub words: &'a [OsString],
    pub launch: &'a Launch,
    pub streams: Streams<'a>,
}

/// What a program has for its input and output.
#[derive(Clone, Copy)]
pub(in crate::terminal) enum Streams<'a> {
    Terminal(&'a Pty),
    /// Its stdin, stdout and stderr. It has no controlling terminal.
    Pipes([End<'a>; 3]),
}

/// A program and all that it starts. Dropping it ends them, and waits until they have gone.
pub(in crate::terminal) trait Program: Send {
    /// Waits to hear that the program could be executed.
    fn confirm_start(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Becomes readable when there is news.
    fn signal(&self) -> Option<End<'_>> {
        None
    }

    /// How the program exited, if it has, and whether all that it started has gone too.
    fn news(&mut self) -> (Option<Exit>, bool);

    /// What it is doing on its terminal.
    fn read(&mut self, _pty: &Pty) -> Reading {
        Reading::UNKNOWN
    }

    fn scheduling(&self) -> Scheduling {
        Scheduling::default()
    }

    /// Sends a signal to a program that has not exited.
    fn send(&self, signal: i32, recipient: Recipient) -> io::Result<()>;

    /// Begins to end them all.
    fn end(&mut self);
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    /// A crash on Windows that is like no signal.
    Exception(u32),
}

impl Exit {
    /// As a shell reports it: a signal is 128 and its number.
    pub fn status(self) -> i32 {
        match self {
            Self::Status(status) => status,
            Self::Signal(signal) => 128 + signal,
            Self::Exception(code) => code as i32,
        }
    }
}

const SIGNAL_NAMES: [(i32, &str); 10] = [
    (system::SIGHUP, "SIGHUP"),
    (system::SIGINT, "SIGINT"),
    (system::SIGQUIT, "SIGQUIT"),
    (system::SIGILL, "SIGILL"),
    (system::SIGABRT, "SIGABRT"),
    (system::SIGBUS, "SIGBUS"),
    (system::SIGKILL, "SIGKILL"),
    (system::SIGSEGV, "SIGSEGV"),
    (system::SIGPIPE, "SIGPIPE"),
    (system::SIGTERM, "SIGTERM"),
];

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::Exception(code) => write!(f, "died of the exception {code:#X}"),
            Self::Signal(signal) => match SIGNAL_NAMES.iter().find(|(number, _)| *number == signal) {
                Some((_, name)) => write!(f, "died of {name}"),
                None => write!(f, "died of signal {signal}"),
            },
        }
    }
}
