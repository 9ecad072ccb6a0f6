//! A program on any Unix. Its process group and their descendants are ended with it, but one that has left
//! both is out of reach. Only unread input and a stop tell what the program is doing.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Signal, WaitOptions};

use super::pipe;
use super::pty::Pty;
use crate::base::system::Cleaner;
use crate::terminal::signal::Recipient;
use crate::terminal::system::program::{Exit, Program, Start, Streams};
use crate::terminal::system::reading::{Activity, Reading};

/// A shell starts a background job with some of these ignored, and its children would inherit that.
const RESET: [i32; 7] =
    [libc::SIGALRM, libc::SIGCHLD, libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGTSTP];

const MAX_DESCRIPTORS: u64 = 4096;
const GONE_WITHIN: Duration = Duration::from_secs(5);

/// Kills the process group `$1`, and each process that descends from it. The list is made first, while the parents live.
const END_TREE: &str = r#"PATH=/bin:/usr/bin:$PATH
kill -s KILL -- $(ps -A -o pid= -o ppid= -o pgid= | awk -v group="$1" '
    { parent[$1] = $2; ours[$1] = $3 == group }
    END { for (id in parent) for (above = id; above in parent && above > 1; above = parent[above]) if (ours[above]) { print id; break } }
') "-$1""#;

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
    is_stopped: bool,
    gone: bool,
    cleaner: Option<Cleaner>,
    master: Option<OwnedFd>,
}

impl Tree {
    pub(in crate::terminal::system) fn start(start: &Start<'_>) -> io::Result<Self> {
        let (ends, master) = match start.streams {
            Streams::Terminal(pty) => ([pty.slave.as_fd(); 3], Some(pty.master.try_clone()?)),
            Streams::Pipes(ends) => (ends, None),
        };
        let has_terminal = master.is_some();
        let [stdin, stdout, stderr] = ends.map(|end| end.try_clone_to_owned());
        let mut command = std::process::Command::new(start.file);
        command.arg0(&start.words[0]).args(&start.words[1..]).current_dir(&start.launch.cwd);
        command.env_clear().envs(&start.launch.env).stdin(stdin?).stdout(stdout?).stderr(stderr?);
        let descriptors = rustix::process::getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX).min(MAX_DESCRIPTORS);
        // SAFETY: these are system calls that allocate nothing, and stdin is open.
        unsafe {
            command.pre_exec(move || {
                RESET.into_iter().for_each(|signal| _ = libc::signal(signal, libc::SIG_DFL));
                (3..descriptors as i32).for_each(|open| _ = libc::fcntl(open, libc::F_SETFD, libc::FD_CLOEXEC));
                // This takes the user's own terminal out of reach.
                rustix::process::setsid()?;
                if has_terminal {
                    rustix::process::ioctl_tiocsctty(BorrowedFd::borrow_raw(libc::STDIN_FILENO))?;
                }
                Ok(())
            })
        };
        let leader = Pid::from_child(&command.spawn()?);
        let mut tree = Self { leader, exit: None, is_stopped: false, gone: false, cleaner: None, master };
        tree.cleaner = Some(Cleaner::start(END_TREE, &[leader.as_raw_pid().to_string().as_ref()])?);
        Ok(tree)
    }

    fn reap(&mut self) {
        let options = WaitOptions::NOHANG | WaitOptions::UNTRACED | WaitOptions::CONTINUED;
        if self.exit.is_none()
            && let Ok(Some((_, status))) = rustix::process::waitpid(Some(self.leader), options)
        {
            self.is_stopped = status.stopped();
            self.exit = (status.exited() || status.signaled()).then(|| exit_of(status.as_raw()));
        }
    }
}

impl Program for Tree {
    fn news(&mut self) -> (Option<Exit>, bool) {
        self.reap();
        self.gone |= self.exit.is_some() && rustix::process::test_kill_process_group(self.leader).is_err();
        // Once the group has gone, its number may be another's.
        self.cleaner.take_if(|_| self.gone);
        (self.exit, self.gone)
    }

    fn read(&mut self, pty: &Pty) -> Reading {
        match () {
            () if self.is_stopped => Reading { activity: Activity::Stopped, ..Reading::UNKNOWN },
            () if self.exit.is_none() && pty.has_unread_input() => {
                Reading { activity: Activity::Working, expects_event: true, ..Reading::UNKNOWN }
            }
            () => Reading::UNKNOWN,
        }
    }

    fn send(&self, signal: i32, recipient: Recipient) -> io::Result<()> {
        let leader = self.leader.as_raw_pid();
        send_signal(if recipient == Recipient::Program { leader } else { -leader }, signal)
    }

    fn end(&mut self) {
        if !std::mem::replace(&mut self.gone, true) {
            if let Some(cleaner) = self.cleaner.take() {
                cleaner.run();
            }
            let _ = rustix::process::kill_process_group(self.leader, Signal::KILL);
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
        let started = Instant::now();
        while self.news().0.is_none() && started.elapsed() < GONE_WITHIN {
            // On macOS, a process cannot finish dying until its output has been read.
            let master = self.master.as_ref().map(AsFd::as_fd);
            pipe::poll([master], None, Duration::from_millis(1));
            if let Some(master) = master {
                let _ = pipe::read(master, &mut [MaybeUninit::uninit(); 4096]);
            }
        }
    }
}
