//! Runs a program to its end within limits of time and output. Its process group is gone when this
//! returns, and also if this process is killed.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use newb_core::base::scratch::Cleaner;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::model::online::service::MAX_REPLY_BYTES;

pub(super) enum Outcome {
    Ended { status: ExitStatus, stdout: Vec<u8> },
    TimedOut,
    TooLarge,
}

enum Event {
    Exited,
    Printed(Vec<u8>),
}

pub(super) fn run(mut command: Command, timeout: Duration) -> io::Result<Outcome> {
    let deadline = Instant::now() + timeout;
    let mut child = command.process_group(0).stdout(Stdio::piped()).spawn()?;
    let group = Pid::from_child(&child);
    let kill = || _ = kill_process_group(group, Signal::KILL);
    let _cleaner = Cleaner::start(r#"kill -s KILL -- "-$1""#, &[child.id().to_string().as_ref()]);

    let (sender, events) = mpsc::channel();
    let (printed, pipe) = (sender.clone(), child.stdout.take());
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.map(|pipe| pipe.take(MAX_REPLY_BYTES as u64 + 1).read_to_end(&mut bytes));
        let _ = printed.send(Event::Printed(bytes));
    });
    std::thread::spawn(move || {
        // Not reaped here, so that the group's number is still ours when it is killed.
        let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(group), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT));
        let _ = sender.send(Event::Exited);
    });

    let (mut exited, mut stdout) = (false, None);
    let cut_short = loop {
        match events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(Event::Printed(bytes)) if bytes.len() > MAX_REPLY_BYTES => break Some(Outcome::TooLarge),
            Ok(Event::Printed(bytes)) => stdout = Some(bytes),
            Ok(Event::Exited) => {
                exited = true;
                // A child of its own may be holding the pipe open.
                kill();
            }
            Err(_) => break Some(Outcome::TimedOut),
        }
        if exited && stdout.is_some() {
            break None;
        }
    };
    kill();
    let status = child.wait()?;
    Ok(cut_short.unwrap_or(Outcome::Ended { status, stdout: stdout.unwrap_or_default() }))
}
