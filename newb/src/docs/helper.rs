//! Runs a program that docs need, such as `git` or `man`: with no terminal, a deadline, and a limit on its output.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use newb_core::base::scratch::Cleaner;
use rustix::process::{Pid, Signal, kill_process_group};

use super::format::MAX_PAGE_BYTES;

/// Whether it succeeded, and what it wrote to whichever of stdout and stderr the command pipes.
pub(super) fn run(command: &mut Command, deadline: Duration) -> io::Result<(bool, String)> {
    // SAFETY: `setsid` is async-signal-safe. With no terminal, ssh fails where it would ask and wait.
    unsafe { command.stdin(Stdio::null()).pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
    let mut child = command.spawn()?;
    let group = Pid::from_child(&child);
    let _cleaner = Cleaner::start(r#"kill -s KILL -- "-$1""#, &[child.id().to_string().as_ref()]);
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || {
        let mut said = Vec::new();
        child.stdout.take().map(|stdout| stdout.take(MAX_PAGE_BYTES).read_to_end(&mut said));
        child.stderr.take().map(|stderr| stderr.take(MAX_PAGE_BYTES).read_to_end(&mut said));
        let _ = sender
            .send((child.wait().is_ok_and(|status| status.success()), String::from_utf8_lossy(&said).into_owned()));
    });
    ended.recv_timeout(deadline).map_err(|_| {
        let _ = kill_process_group(group, Signal::KILL);
        io::Error::new(io::ErrorKind::TimedOut, format!("it took more than {} seconds", deadline.as_secs()))
    })
}
