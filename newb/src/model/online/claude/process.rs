//! Runs a program to its end within limits of time and output. Its process group is gone when this
//! returns, and also if this process is killed.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use newb_core::base::system::ProcessGroup;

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
    let (mut child, group) = ProcessGroup::spawn(command.stdout(Stdio::piped()))?;
    let group = Arc::new(group);

    let (sender, events) = mpsc::channel();
    let (printed, pipe) = (sender.clone(), child.stdout.take());
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.map(|pipe| pipe.take(MAX_REPLY_BYTES as u64 + 1).read_to_end(&mut bytes));
        let _ = printed.send(Event::Printed(bytes));
    });
    let watched = Arc::clone(&group);
    std::thread::spawn(move || {
        watched.await_leader();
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
                group.kill();
            }
            Err(_) => break Some(Outcome::TimedOut),
        }
        if exited && stdout.is_some() {
            break None;
        }
    };
    group.kill();
    let status = child.wait()?;
    Ok(cut_short.unwrap_or(Outcome::Ended { status, stdout: stdout.unwrap_or_default() }))
}
