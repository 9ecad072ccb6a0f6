//! Reading, writing and waiting that never block for longer than they are told to.

use std::io::{self, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

pub type End<'a> = BorrowedFd<'a>;

pub fn end(owner: &impl AsFd) -> End<'_> {
    owner.as_fd()
}

/// A pipe whose writer is ours.
pub fn for_input() -> io::Result<(PipeReader, PipeWriter)> {
    let (theirs, ours) = io::pipe()?;
    rustix::io::ioctl_fionbio(&ours, true)?;
    Ok((theirs, ours))
}

/// A pipe whose reader is ours.
pub fn for_output() -> io::Result<(PipeReader, PipeWriter)> {
    let (ours, theirs) = io::pipe()?;
    rustix::io::ioctl_fionbio(&ours, true)?;
    Ok((ours, theirs))
}

/// Reads until the pipe ends, and keeps nothing.
pub fn discard(mut reader: PipeReader) {
    let _ = rustix::io::ioctl_fionbio(&reader, false);
    let _ = io::copy(&mut reader, &mut io::sink());
}

/// No bytes mean that the output has ended. With none waiting, the error is `WouldBlock`.
pub fn read<'a>(end: End<'_>, buffer: &'a mut [MaybeUninit<u8>]) -> io::Result<&'a [u8]> {
    Ok(rustix::io::read(end, buffer)?.0)
}

pub fn write(end: End<'_>, bytes: &[u8]) -> io::Result<usize> {
    Ok(rustix::io::write(end, bytes)?)
}

/// Waits until one of them is ready. Says of each of `readable` whether it has bytes or has ended.
pub fn poll<const N: usize>(readable: [Option<End<'_>>; N], writable: Option<End<'_>>, wait: Duration) -> [bool; N] {
    let mut watched = Vec::with_capacity(N + 1);
    watched.extend(readable.iter().flatten().map(|end| PollFd::from_borrowed_fd(*end, PollFlags::IN)));
    watched.extend(writable.map(|end| PollFd::from_borrowed_fd(end, PollFlags::OUT)));
    let _ = rustix::event::poll(&mut watched, Timespec::try_from(wait).ok().as_ref());
    let mut watched = watched.iter();
    readable.map(|end| end.and_then(|_| watched.next()).is_some_and(|end| !end.revents().is_empty()))
}

/// Whether one end of a terminal has bytes that nobody has read.
pub fn has_unread(end: End<'_>) -> bool {
    // Bytes reach the queue through a kernel worker, which a poll waits for.
    let _ = rustix::event::poll(&mut [PollFd::new(&end, PollFlags::IN)], Some(&Timespec::default()));
    rustix::io::ioctl_fionread(end).is_ok_and(|unread| unread > 0)
}
