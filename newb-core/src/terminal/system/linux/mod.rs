//! A program on Linux: it runs under a keeper that adopts and ends all that it starts, and `/proc`
//! says what it is waiting for.

mod blocked;
mod descriptor;
mod keeper;
mod readers;
mod threads;

use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use rustix::io::Errno;
use rustix::process::{Pid, WaitOptions};

use super::program::{Exit, Program, Start, Streams};
use super::reading::Scheduling;
use super::unix::tree::{exit_of, send_signal};
use super::{Pty, Reading};
use crate::terminal::signal::Recipient;

pub(super) struct Tree {
    keeper: Pid,
    program: Option<i32>,
    /// As `/proc` has it, until the program executes another.
    command_line: Vec<u8>,
    /// The keeper writes two numbers: the program's id or a negated error, then how it ended. It ends
    /// everything when our side closes, and its own side closes when nothing is left.
    channel: UnixStream,
    terminal_device: u64,
    threads: threads::Threads,
    exit: Option<Exit>,
}

impl Tree {
    pub(super) fn start(start: &Start<'_>) -> io::Result<Self> {
        let terminal_device = match start.streams {
            Streams::Terminal(pty) => rustix::fs::fstat(&pty.slave)?.st_rdev,
            Streams::Pipes(_) => 0,
        };
        let (channel, keepers_end) = UnixStream::pair()?;
        let keeper = keeper::start(start, keepers_end.as_fd())?;
        Ok(Self {
            keeper,
            program: None,
            command_line: start.words.iter().flat_map(|word| [word.as_encoded_bytes(), b"\0"].concat()).collect(),
            channel,
            terminal_device,
            threads: threads::Threads::under(keeper.as_raw_pid()),
            exit: None,
        })
    }

    fn receive(&mut self) -> io::Result<i32> {
        let mut number = [0; 4];
        self.channel.read_exact(&mut number)?;
        Ok(i32::from_ne_bytes(number))
    }
}

/// What `process` is running, if it is the shell with this command line or one of its subshells. Otherwise, itself.
fn shell_commands(process: i32, shell: &[u8]) -> Vec<i32> {
    let read = |file: String| std::fs::read(format!("/proc/{process}/{file}")).unwrap_or_default();
    let children =
        if read("cmdline".to_owned()) == shell { read(format!("task/{process}/children")) } else { Vec::new() };
    let children = String::from_utf8_lossy(&children);
    let commands: Vec<i32> =
        children.split_whitespace().flat_map(str::parse).flat_map(|child| shell_commands(child, shell)).collect();
    if commands.is_empty() { vec![process] } else { commands }
}

impl Program for Tree {
    fn confirm_start(&mut self) -> io::Result<()> {
        match self.receive()? {
            fault @ ..=0 => return Err(io::Error::from_raw_os_error(-fault)),
            program => self.program = Some(program),
        }
        Ok(())
    }

    fn signal(&self) -> Option<BorrowedFd<'_>> {
        Some(self.channel.as_fd())
    }

    fn news(&mut self) -> (Option<Exit>, bool) {
        let status = self.receive();
        let exit = status.as_ref().map_or(Exit::Signal(libc::SIGKILL), |status| exit_of(*status));
        (Some(*self.exit.get_or_insert(exit)), status.is_err())
    }

    fn read(&mut self, pty: &Pty) -> Reading {
        readers::read(&mut self.threads, self.terminal_device, pty.master.as_fd(), pty.slave.as_fd())
    }

    fn scheduling(&self) -> Scheduling {
        self.threads.scheduling()
    }

    fn send(&self, signal: i32, recipient: Recipient) -> io::Result<()> {
        let program = self.program.ok_or(Errno::SRCH)?;
        let processes = match recipient {
            Recipient::Program => vec![program],
            Recipient::Group => vec![-program],
            Recipient::ShellCommands => shell_commands(program, &self.command_line),
        };
        // Some part of a pipeline may have ended since it was listed.
        processes.into_iter().map(|process| send_signal(process, signal)).reduce(Result::or).unwrap_or(Ok(()))
    }

    fn end(&mut self) {
        let _ = self.channel.shutdown(Shutdown::Write);
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
        while matches!(rustix::process::waitpid(Some(self.keeper), WaitOptions::empty()), Err(Errno::INTR)) {}
    }
}
