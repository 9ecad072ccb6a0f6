//! A command with pipes in place of a terminal. All three are served at once, so a program that
//! fills one never waits for newb to finish with another.

use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::time::{Duration, Instant};

use super::system::{self, Exit, Program, Streams, pipe};
use super::{Interrupt, Launch};
use crate::base::error::{Error, Result};

/// For each of stdout and stderr.
const MAX_OUTPUT: usize = 64 << 20;
const NAMES: [&str; 2] = ["stdout", "stderr"];

/// Dropping it ends all that the command started.
pub struct PipedProcess {
    program: Box<dyn Program>,
    input: Option<PipeWriter>,
    /// For stdout and stderr, until they end.
    readers: [Option<PipeReader>; 2],
    written: [Vec<u8>; 2],
    exit: Option<(Exit, Instant)>,
    finished: bool,
    timeout: Duration,
    grace: Duration,
    interrupt: Interrupt,
}

impl PipedProcess {
    pub fn spawn(launch: &Launch) -> Result<Self> {
        let (file, words) = launch.resolve()?;
        let start = || -> io::Result<Self> {
            let ((stdin, input), (stdout, their_stdout), (stderr, their_stderr)) =
                (pipe::for_input()?, pipe::for_output()?, pipe::for_output()?);
            let streams = Streams::Pipes([pipe::end(&stdin), pipe::end(&their_stdout), pipe::end(&their_stderr)]);
            let mut program = system::start(&system::Start { file: &file, words: &words, launch, streams })?;
            program.confirm_start()?;
            Ok(Self {
                program,
                input: Some(input),
                readers: [Some(stdout), Some(stderr)],
                written: Default::default(),
                exit: None,
                finished: false,
                timeout: launch.timeout,
                grace: launch.grace,
                interrupt: Interrupt::default(),
            })
        };
        start().map_err(|cause| system::cannot_start(&file, &cause))
    }

    pub fn interrupt(&self) -> Interrupt {
        self.interrupt.clone()
    }

    /// Sends `stdin`, and reads until the command has exited and its output has ended. What it left
    /// running has `grace` more to write in.
    pub fn wait(&mut self, mut stdin: &[u8]) -> Result<Exit> {
        let deadline = Instant::now() + self.timeout;
        loop {
            self.send(&mut stdin);
            // Once a process is known to be gone, a read is sure to find all that it wrote.
            self.receive()?;
            let has_ended = self.readers.iter().all(Option::is_none);
            match self.exit {
                Some((exit, at)) if has_ended || at.elapsed() >= self.grace => return Ok(exit),
                None if Instant::now() >= deadline || self.interrupt.is_triggered() => {
                    self.program.end();
                    return Err(Error::failed(format!(
                        "The command has not exited after {} s.\nIf it is only slow, raise `timeout`. If it is meant to stay up, start it with `spawn`.",
                        self.timeout.as_secs_f64()
                    )));
                }
                _ => self.poll(),
            }
        }
    }

    /// Takes its stdout and stderr. Whatever it left running may write on, to no one.
    pub fn take_output(&mut self) -> [Vec<u8>; 2] {
        self.input = None;
        for reader in self.readers.iter_mut().filter_map(Option::take) {
            let _ = std::thread::Builder::new().spawn(move || pipe::discard(reader));
        }
        std::mem::take(&mut self.written)
    }

    /// Whether the command and all that it started have gone.
    pub fn is_finished(&mut self) -> bool {
        self.poll_for(Duration::ZERO);
        self.finished
    }

    /// Gives what it left running the rest of its `grace`, as nothing tells when that is at rest.
    pub fn await_rest(&mut self) {
        self.await_end(self.grace);
    }

    /// Waits for what it left running to end, until `limit` after its own exit.
    pub fn await_end(&mut self, limit: Duration) {
        while !self.finished && self.exit.is_some_and(|(_, at)| at.elapsed() < limit) {
            self.poll();
        }
    }

    fn send(&mut self, rest: &mut &[u8]) {
        while let Some(input) = self.input.as_ref().filter(|_| !rest.is_empty()) {
            match pipe::write(pipe::end(input), rest).map_err(|cause| cause.kind()) {
                Ok(sent) => *rest = &rest[sent..],
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => return,
                // It need not read all its input.
                Err(_) => break,
            }
        }
        self.input = None;
    }

    fn receive(&mut self) -> Result<()> {
        let mut buffer = [std::mem::MaybeUninit::uninit(); 64 << 10];
        for ((reader, written), name) in self.readers.iter_mut().zip(&mut self.written).zip(NAMES) {
            while let Some(open) = reader {
                match pipe::read(pipe::end(open), &mut buffer).map_err(|cause| cause.kind()) {
                    Ok(bytes) if !bytes.is_empty() => written.extend_from_slice(bytes),
                    Err(ErrorKind::Interrupted) => {}
                    Err(ErrorKind::WouldBlock) => break,
                    _ => *reader = None,
                }
                if written.len() > MAX_OUTPUT {
                    self.program.end();
                    return Err(Error::undecided(format!(
                        "The command wrote more than the limit of {} MiB to {name}.\nSend that to a file, or through a filter such as `tail`.",
                        MAX_OUTPUT >> 20
                    )));
                }
            }
        }
        Ok(())
    }

    fn poll(&mut self) {
        self.poll_for(system::ASK_EVERY);
    }

    fn poll_for(&mut self, wait: Duration) {
        let signal = self.program.signal().filter(|_| !self.finished);
        let [stdout, stderr] = self.readers.each_ref().map(|reader| reader.as_ref().map(pipe::end));
        let [has_news, ..] = pipe::poll([signal, stdout, stderr], self.input.as_ref().map(pipe::end), wait);
        if !self.finished && (has_news || signal.is_none()) {
            let (exit, finished) = self.program.news();
            (self.exit, self.finished) = (self.exit.or(exit.map(|exit| (exit, Instant::now()))), finished);
        }
    }
}
