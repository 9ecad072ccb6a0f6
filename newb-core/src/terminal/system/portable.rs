//! A program on any Unix. Its process group is ended with it, but a child that has left the group
//! is out of reach, and nothing tells what the program is waiting for.

use std::io;

use portable_pty::CommandBuilder;
use rustix::process::{Pid, Signal, WaitOptions};

use super::{Exit, Program, Start};

pub(super) struct Group {
    leader: Pid,
    exit: Option<Exit>,
    gone: bool,
}

impl Group {
    pub(super) fn start(start: &Start<'_>) -> io::Result<Self> {
        let mut command = CommandBuilder::new(start.file);
        command.args(&start.words[1..]);
        command.cwd(&start.launch.cwd);
        command.env_clear();
        start.launch.env.iter().for_each(|(name, value)| command.env(name, value));
        let child = start.slave.spawn_command(command).map_err(io::Error::other)?;
        let leader = child.process_id().and_then(|id| Pid::from_raw(id as i32));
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
