//! This process's streams and terminal on Windows.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::windows::io::{AsHandle, FromRawHandle, IntoRawHandle};
use std::process::{Child, Command};

use newb_core::base::system::{ProcessGroup, succeeded};
use windows_sys::Win32::System::Console::{GetStdHandle, STD_INPUT_HANDLE, SetStdHandle};

pub(crate) fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

struct Channel {
    reader: PipeReader,
    /// It ends the child when this process does.
    _job: ProcessGroup,
}

impl Read for Channel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

/// Starts a process that calls `channel_to_parent`, and gives what it writes there.
pub(crate) fn spawn_with_channel(mut command: Command) -> io::Result<(Child, impl Read)> {
    let (reader, theirs) = io::pipe()?;
    let (child, job) = ProcessGroup::spawn(command.stdin(theirs))?;
    Ok((child, Channel { reader, _job: job }))
}

/// From now on stdin is empty.
pub(crate) fn channel_to_parent() -> io::Result<File> {
    let (parent, nothing) = (duplicate(io::stdin())?, File::open("NUL")?);
    // SAFETY: nothing has read from stdin or holds on to it. Left open, it would be inherited.
    unsafe {
        drop(File::from_raw_handle(GetStdHandle(STD_INPUT_HANDLE)));
        succeeded(SetStdHandle(STD_INPUT_HANDLE, nothing.into_raw_handle()))?;
    }
    Ok(parent)
}

/// The terminal that a person is typing at, which is never taken over here.
pub(crate) enum Tty {}

impl Tty {
    pub(crate) fn find(_: &File) -> Result<Self, &'static str> {
        Err(
            "does not work on Windows, where it could not tell a password from other typing. Record the test on Linux, as under WSL",
        )
    }

    pub(crate) fn make_raw(&mut self) -> io::Result<()> {
        match *self {}
    }

    pub(crate) fn is_raw(&self) -> bool {
        match *self {}
    }

    pub(crate) fn is_signalled(&self) -> bool {
        match *self {}
    }

    pub(crate) fn restore(&mut self, _: bool) {
        match *self {}
    }
}
