//! Runs a program that docs need, such as `git` or `man`: with no terminal, a deadline, and a limit on its output.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use newb_core::base::system::ProcessGroup;

use super::format::MAX_PAGE_BYTES;

/// Whether it succeeded, and what it wrote to whichever of stdout and stderr the command pipes.
pub(super) fn run(command: &mut Command, deadline: Duration) -> io::Result<(bool, String)> {
    // With no terminal, ssh fails where it would ask and wait.
    let (mut child, group) = ProcessGroup::spawn(command.stdin(Stdio::null()))?;
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || {
        let mut said = Vec::new();
        child.stdout.take().map(|stdout| stdout.take(MAX_PAGE_BYTES).read_to_end(&mut said));
        child.stderr.take().map(|stderr| stderr.take(MAX_PAGE_BYTES).read_to_end(&mut said));
        let _ = sender
            .send((child.wait().is_ok_and(|status| status.success()), String::from_utf8_lossy(&said).into_owned()));
    });
    ended.recv_timeout(deadline).map_err(|_| {
        group.kill();
        io::Error::new(io::ErrorKind::TimedOut, format!("it took more than {} seconds", deadline.as_secs()))
    })
}
