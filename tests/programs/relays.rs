//! Quirks that stand between a terminal and the program that reads it.

use std::fs::File;
use std::io::{Write, stdin};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, exit};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::pty::{self, OpenptFlags};
use rustix::termios;

use crate::{raw, say};

/// Passes keys to `other` and its output back, until it closes.
pub fn pass_on(mut other: impl AsFd + Write) {
    raw();
    let (keyboard, mut buffer) = (stdin(), [0; 4096]);
    loop {
        let mut watched = [PollFd::new(&keyboard, PollFlags::IN), PollFd::new(&other, PollFlags::IN)];
        let _ = poll(&mut watched, None);
        let [has_keys, has_output] = watched.map(|watched| !watched.revents().is_empty());
        if has_keys {
            let length = rustix::io::read(&keyboard, &mut buffer).expect("the terminal is open");
            other.write_all(&buffer[..length]).expect("the other end is open");
        }
        if has_output {
            match rustix::io::read(&other, &mut buffer) {
                Ok(length @ 1..) => say(&buffer[..length]),
                _ => return,
            }
        }
    }
}

fn in_new_session(words: &[&str], takes_terminal: bool) -> Command {
    let mut command = Command::new(words[0]);
    let detach = move || {
        rustix::process::setsid()?;
        Ok(if takes_terminal { rustix::process::ioctl_tiocsctty(stdin()) } else { Ok(()) }?)
    };
    // SAFETY: this process has one thread, so its child may do anything.
    unsafe { command.args(&words[1..]).pre_exec(detach) };
    command
}

/// As `setsid --fork --wait` does.
pub fn detach(words: &[&str]) -> ! {
    exit(in_new_session(words, false).status().expect("it starts").code().unwrap_or(1))
}

/// As `script` does.
pub fn relay(words: &[&str]) -> std::io::Result<()> {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC)?;
    pty::grantpt(&master).and_then(|()| pty::unlockpt(&master))?;
    let slave = File::options().read(true).write(true).open(&*pty::ptsname(&master, [])?.to_string_lossy())?;
    termios::tcsetwinsize(&slave, termios::tcgetwinsize(stdin())?)?;
    let mut child =
        in_new_session(words, true).stdin(slave.try_clone()?).stdout(slave.try_clone()?).stderr(slave).spawn()?;
    pass_on(File::from(master));
    exit(child.wait()?.code().unwrap_or(1))
}
