//! A pseudo-terminal. No other program inherits either of its ends.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};

use rustix::termios::{self, InputModes, LocalModes, OptionalActions, Winsize};

use super::pipe::{self, End};
use crate::terminal::Size;
use crate::terminal::system::reading::Modes;

/// The longest line that the driver keeps whole for a program that reads lines.
pub const MAX_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

pub struct Pty {
    pub(in crate::terminal::system) master: OwnedFd,
    /// Ours stays open, to ask the driver about modes and unread input.
    pub(in crate::terminal::system) slave: OwnedFd,
}

fn window(size: Size) -> Winsize {
    Winsize { ws_row: size.rows, ws_col: size.columns, ws_xpixel: 0, ws_ypixel: 0 }
}

/// Of the terminal that has this end.
pub fn modes(end: End<'_>) -> Option<Modes> {
    let local = termios::tcgetattr(end).ok()?.local_modes;
    Some(Modes { reads_lines: local.contains(LocalModes::ICANON), echoes: local.contains(LocalModes::ECHO) })
}

impl Pty {
    pub fn open(size: Size) -> io::Result<Self> {
        let rustix_openpty::Pty { controller: master, user: slave } =
            rustix_openpty::openpty(None, Some(&window(size)))?;
        rustix::io::ioctl_fionbio(&master, true)?;
        let mut modes = termios::tcgetattr(&slave)?;
        modes.input_modes |= InputModes::IUTF8;
        termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
        Ok(Self { master, slave })
    }

    pub fn input(&self) -> End<'_> {
        self.master.as_fd()
    }

    pub fn output(&self) -> End<'_> {
        self.master.as_fd()
    }

    pub fn read<'a>(&mut self, buffer: &'a mut [MaybeUninit<u8>]) -> io::Result<&'a [u8]> {
        pipe::read(self.output(), buffer)
    }

    /// Once a process has gone, a read is sure to find all that it wrote.
    pub fn await_last_output(&mut self, _all_have_gone: bool) {}

    pub fn resize(&self, size: Size) -> io::Result<()> {
        Ok(termios::tcsetwinsize(&self.master, window(size))?)
    }

    pub fn modes(&self) -> Modes {
        modes(self.slave.as_fd()).unwrap_or(Modes { reads_lines: true, echoes: true })
    }

    pub fn has_unread_input(&self) -> bool {
        pipe::has_unread(self.slave.as_fd())
    }
}
