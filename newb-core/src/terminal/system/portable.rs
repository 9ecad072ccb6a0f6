//! A program on any Unix. Its process group is ended with it, but a child that has left the group
//! is out of reach, and nothing tells what the program is waiting for.

use std::io;
use std::os::unix::process::CommandExt;

use portable_pty::CommandBuilder;
use rustix::process::{Pid, Signal, WaitOptions};

use super::program::{Exit, Program, Start, Streams, send_signal};
use crate::terminal::signal::Recipient;

pub(super) struct Group {
    leader: Pid,
    exit: Option<Exit>,
    gone: bool,
}

impl Group {
    pub(super) fn start(start: &Start<'_>) -> io::Result<Self> {
        let id = match start.streams {
            Streams::Terminal { slave, .. } => {
                let mut command = CommandBuilder::new(start.file);
                command.args(&start.words[1..]);
                command.cwd(&start.launch.cwd);
                command.env_clear();
                start.launch.env.iter().for_each(|(name, value)| command.env(name, value));
                slave.spawn_command(command).map_err(io::Error::other)?.process_id()
            }
            Streams::Pipes(ends) => {
                let [stdin, stdout, stderr] = ends.map(|end| end.try_clone_to_owned());
                let mut command = std::process::Command::new(start.file);
                command.arg0(&start.words[0]).args(&start.words[1..]).current_dir(&start.launch.cwd);
                command.env_clear().envs(&start.launch.env).stdin(stdin?).stdout(stdout?).stderr(stderr?);
                // SAFETY: one system call, which allocates nothing. It takes the user's terminal out of reach.
                unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
                Some(command.spawn()?.id())
            }
        };
        let leader = id.and_then(|id| Pid::from_raw(id as i32));
        Ok(Self { leader: leader.ok_or_else(|| io::Error::other("it has no process id"))?, exit: None, gone: false })
    }

    fn reap(&mut self, options: WaitOptions) {
        if self.exit.is_none()
            && let Ok(Some((_, status))) = rustix::process::waitpid(Some(self.leader), options)
        {
            self.exit = Some(Exit::from_wait_status(status.as_raw()));
        }
    }
}

impl Program for Group {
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

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
        self.reap(WaitOptions::empty());
    }
}
