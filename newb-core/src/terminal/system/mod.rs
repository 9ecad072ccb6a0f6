//! All that differs between systems: the pseudo-terminal, pipes, and starting, watching and ending a
//! process tree. Linux has its own way to do the last; the portable one runs on any Unix, Linux included.

#[cfg(target_os = "linux")]
mod linux;
mod program;
mod reading;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::path::Path;

pub(super) use os::pipe;
pub(super) use os::pty::{MAX_LINE, Pty};
pub(super) use os::shell::{find_bash, find_sh};
pub use program::Exit;
pub(super) use program::{ASK_EVERY, Program, Start, Streams};
pub(super) use reading::{Activity, Blind, Modes, Reading};
#[cfg(unix)]
use unix as os;
#[cfg(windows)]
use windows as os;

use crate::base::error::Error;

pub(super) fn cannot_start(file: &Path, cause: &io::Error) -> Error {
    Error::undecided(format!("Cannot start {}: {cause}.{}", file.display(), os::tree::hint(cause)))
}

pub(super) fn start(start: &Start<'_>) -> io::Result<Box<dyn Program>> {
    #[cfg(target_os = "linux")]
    if !start.launch.portable {
        return Ok(Box::new(linux::Tree::start(start)?));
    }
    Ok(Box::new(os::tree::Tree::start(start)?))
}
