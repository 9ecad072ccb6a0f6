//! A program on any Unix. Its process group is ended with it, but a child that has left the group
//! is out of reach, and nothing tells what the program is waiting for.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, WaitOptions};

use crate::terminal::signal::Recipient;
use crate::terminal::system::program::{Exit, Program, Start, Streams};

/// A shell starts a background job with some of these ignored, and its children would inherit that.
const RESET: [i32; 7] =
    [libc::SIGALRM, libc::SIGCHLD, libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGTSTP];

pub fn hint(cause: &io::Error) -> &'static str {
    match cause.raw_os_error() {
        Some(libc::ENOENT) => " Its #! line may name a program that is not installed, or end in CRLF.",
        Some(libc::ENOEXEC) => " If it is a script, give it a #! line.",
        Some(libc::EACCES) => " Is it marked as executable?",
        _ => "",
    }
}

pub fn exit_of(wait_status: i32) -> Exit {
    match libc::WIFSIGNALED(wait_status) {
        true => Exit::Signal(libc::WTERMSIG(wait_status)),
        false => Exit::Status(libc::WEXITSTATUS(wait_status)),
    }
}

/// A negative number is a process group.
pub fn send_signal(process: i32, signal: i32) -> io::Result<()> {
    // SAFETY: it takes no pointer.
    let outcome = unsafe { libc::kill(process, signal) };
    if outcome == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

pub struct Tree {
    leader: Pid,
    exit: Option<Exit>,
    gone: bool,
}

impl Tree {
    pub(in crate::terminal::system) fn start(start: &Start<'_>) -> io::Result<Self> {
        let (ends, has_terminal) = match start.streams {
            Streams::Terminal(pty) => ([pty.slave.as_fd(); 3], true),
            Streams::Pipes(ends) => (ends, false),
        };
        let [stdin, stdout, stderr] = ends.map(|end| end.try_clone_to_owned());
        let mut command = std::process::Command::new(start.file);
        command.arg0(&start.words[0]).args(&start.words[1..]).current_dir(&start.launch.cwd);
        command.env_clear().envs(&start.launch.env).stdin(stdin?).stdout(stdout?).stderr(stderr?);
        // SAFETY: these are system calls that allocate nothing, and stdin is open.
        unsafe {
            command.pre_exec(move || {
                RESET.into_iter().for_each(|signal| _ = libc::signal(signal, libc::SIG_DFL));
                // This takes the user's own terminal out of reach.
                rustix::process::setsid()?;
                if has_terminal {
                    rustix::process::ioctl_tiocsctty(BorrowedFd::borrow_raw(libc::STDIN_FILENO))?;
                }
                Ok(())
            })
        };
        Ok(Self { leader: Pid::from_child(&command.spawn()?), exit: None, gone: false })
    }

    fn reap(&mut self, options: WaitOptions) {
        if self.exit.is_none()
            && let Ok(Some((_, status))) = rustix::process::waitpid(Some(self.leader), options)
        {
            self.exit = Some(exit_of(status.as_raw()));
        }
    }
}

impl Program for Tree {
    fn news(&mut self) -> (Option<Exit>, bool) {
        self.reap(WaitOptions::NOHANG);
        self.gone |= self.exit.is_some() && rustix::process::test_kill_process_group(self.leader).is_err();
        (self.exit, self.gone)
    }

    fn send(&self, signal: i32, recipient: Recipient) -> io::Result<()> {
        let leader = self.leader.as_raw_pid();
        send_signal(if recipient == Recipient::Program { leader } else { -leader }, signal)
    }

    fn end(&mut self) {
        // Once the group has gone, its number may be another's.
        if !std::mem::replace(&mut self.gone, true) {
            let _ = rustix::process::kill_process_group(self.leader, Signal::KILL);
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
        self.reap(WaitOptions::empty());
    }
}
