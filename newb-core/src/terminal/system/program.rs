//! What each system must provide for a running program, and how one starts and ends.

use std::ffi::OsString;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

use super::reading::{Activity, Blind, Reading, Scheduling};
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
    Terminal {
        #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
        name: &'a Path,
        slave: &'a dyn portable_pty::SlavePty,
    },
    /// Its stdin, stdout and stderr. It has no controlling terminal.
    Pipes([BorrowedFd<'a>; 3]),
}

/// A negative number is a process group.
pub(super) fn send_signal(process: i32, signal: i32) -> io::Result<()> {
    // SAFETY: it takes no pointer.
    let outcome = unsafe { libc::kill(process, signal) };
    if outcome == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A program and all that it starts. Dropping it ends them, and waits until they have gone.
pub(in crate::terminal) trait Program: Send {
    /// Waits to hear that the program could be executed.
    fn confirm_start(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Becomes readable when there is news.
    fn signal(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    /// How the program exited, if it has, and whether all that it started has gone too.
    fn news(&mut self) -> (Option<Exit>, bool);

    /// What it is doing on the terminal that has these two ends.
    fn read(&mut self, _master: BorrowedFd<'_>, _slave: BorrowedFd<'_>) -> Reading {
        Reading { activity: Activity::Unknown(Blind::System), is_computing: false, ..Reading::BUSY }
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
}

impl Exit {
    pub(super) fn from_wait_status(status: i32) -> Self {
        if libc::WIFSIGNALED(status) {
            Self::Signal(libc::WTERMSIG(status))
        } else {
            Self::Status(libc::WEXITSTATUS(status))
        }
    }

    /// As a shell reports it: a signal is 128 and its number.
    pub fn status(self) -> i32 {
        match self {
            Self::Status(status) => status,
            Self::Signal(signal) => 128 + signal,
        }
    }
}

const SIGNAL_NAMES: [(i32, &str); 10] = [
    (libc::SIGHUP, "SIGHUP"),
    (libc::SIGINT, "SIGINT"),
    (libc::SIGQUIT, "SIGQUIT"),
    (libc::SIGILL, "SIGILL"),
    (libc::SIGABRT, "SIGABRT"),
    (libc::SIGBUS, "SIGBUS"),
    (libc::SIGKILL, "SIGKILL"),
    (libc::SIGSEGV, "SIGSEGV"),
    (libc::SIGPIPE, "SIGPIPE"),
    (libc::SIGTERM, "SIGTERM"),
];

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::Signal(signal) => match SIGNAL_NAMES.iter().find(|(number, _)| *number == signal) {
                Some((_, name)) => write!(f, "died of {name}"),
                None => write!(f, "died of signal {signal}"),
            },
        }
    }
}
