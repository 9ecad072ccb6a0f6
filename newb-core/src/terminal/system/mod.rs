//! All that differs between systems: starting a process tree, asking what it is doing, and ending
//! it. Linux has its own way; the portable one runs on any Unix, Linux included.

#[cfg(target_os = "linux")]
mod linux;
mod portable;
mod reading;

use std::ffi::OsString;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

pub(super) use reading::{Activity, Blind, Reading, Scheduling, has_unread};

use super::Launch;
use crate::base::error::Error;

/// The longest line that the driver keeps whole for a program that reads lines.
pub(super) const MAX_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };
/// How often a program with no `signal` is asked for its news.
pub(super) const ASK_EVERY: Duration = Duration::from_millis(5);

pub(super) struct Start<'a> {
    pub file: &'a Path,
    pub words: &'a [OsString],
    pub launch: &'a Launch,
    pub streams: Streams<'a>,
}

/// What a program has for its input and output.
#[derive(Clone, Copy)]
pub(super) enum Streams<'a> {
    Terminal {
        #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
        name: &'a Path,
        slave: &'a dyn portable_pty::SlavePty,
    },
    /// Its stdin, stdout and stderr. It has no controlling terminal.
    Pipes([BorrowedFd<'a>; 3]),
}

pub(super) fn cannot_start(file: &Path, cause: &io::Error) -> Error {
    let hint = match cause.raw_os_error() {
        Some(libc::ENOENT) => " Its #! line may name a program that is not installed, or end in CRLF.",
        Some(libc::ENOEXEC) => " If it is a script, give it a #! line.",
        Some(libc::EACCES) => " Is it marked as executable?",
        _ => "",
    };
    Error::undecided(format!("Cannot start {}: {cause}.{hint}", file.display()))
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

/// A negative number is a process group.
fn send_signal(process: i32, signal: i32) -> io::Result<()> {
    // SAFETY: it takes no pointer.
    let outcome = unsafe { libc::kill(process, signal) };
    if outcome == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

pub(super) fn start(start: &Start<'_>) -> io::Result<Box<dyn Program>> {
    #[cfg(target_os = "linux")]
    if !start.launch.portable {
        return Ok(Box::new(linux::Tree::start(start)?));
    }
    Ok(Box::new(portable::Group::start(start)?))
}

/// A program and all that it starts. Dropping it ends them, and waits until they have gone.
pub(super) trait Program: Send {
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
    fn from_wait_status(status: i32) -> Self {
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
