//! All that differs between systems: starting a process tree, asking what it is doing, and ending
//! it. Linux has its own way; the portable one runs on any Unix, Linux included.

#[cfg(target_os = "linux")]
mod linux;
mod portable;
mod program;
mod reading;

use std::io;
use std::path::Path;

pub use program::Exit;
pub(super) use program::{ASK_EVERY, Program, Start, Streams};
pub(super) use reading::{Activity, Blind, Reading, Scheduling, has_unread};

use crate::base::error::Error;

/// The longest line that the driver keeps whole for a program that reads lines.
pub(super) const MAX_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };
pub(super) fn cannot_start(file: &Path, cause: &io::Error) -> Error {
    let hint = match cause.raw_os_error() {
        Some(libc::ENOENT) => " Its #! line may name a program that is not installed, or end in CRLF.",
        Some(libc::ENOEXEC) => " If it is a script, give it a #! line.",
        Some(libc::EACCES) => " Is it marked as executable?",
        _ => "",
    };
    Error::undecided(format!("Cannot start {}: {cause}.{hint}", file.display()))
}

pub(super) fn start(start: &Start<'_>) -> io::Result<Box<dyn Program>> {
    #[cfg(target_os = "linux")]
    if !start.launch.portable {
        return Ok(Box::new(linux::Tree::start(start)?));
    }
    Ok(Box::new(portable::Group::start(start)?))
}
