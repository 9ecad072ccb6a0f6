//! One program's pseudo-terminal: opening it, and moving its output into the emulator.
//! Nothing here blocks for longer than it is told to.

use std::fmt;
use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::time::{Duration, Instant};

use portable_pty::{MasterPty, PtySize};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::termios::{InputModes, LocalModes, OptionalActions};

use super::emulator::Emulator;
use super::log::{Log, ScreenHistory};
use super::screen::Contents;
use super::signal::Recipient;
use super::state::State;
use super::system::{self, Activity, Blind, Exit, Program};
use super::timers::Resting;
use super::{Interrupt, Launch, Screen, Signal, Size};
use crate::base::error::{Error, Result};

/// Under a flood, checks and deadlines get their turn after this much output.
const MAX_BURST: usize = 128 << 10;
/// A read this large means that more is on its way; waiting a moment for it spares a screen.
const FLOOD_READ: usize = 1024;
const FLOOD_GAP: Duration = Duration::from_micros(200);

pub struct Console {
    // Dropped first: the processes go before their terminal does.
    pub(super) program: Box<dyn Program>,
    pty: Box<dyn MasterPty + Send>,
    pub(super) master: OwnedFd,
    /// Ours stays open, to ask the driver about modes and unread input.
    pub(super) slave: File,
    pub(super) emulator: Emulator,
    pub(super) log: Log,
    pub(super) timeout: Duration,
    pub(super) grace: Duration,
    pub(super) exit: Option<Exit>,
    /// No process is left, so the screen is final.
    finished: bool,
    closed: bool,
    /// The last read stopped short of the end of the output.
    pub(super) has_more_output: bool,
    pub(super) last_output: Option<Instant>,
    pub(super) last_input: Instant,
    /// It settled, and has had no input and given no output since.
    pub(super) settled: bool,
    /// Only input could wake it, and it has had none since. These are the modes that it left.
    pub(super) idle: Option<LocalModes>,
    /// Those of the terminal behind a relay, as last read.
    pub(super) inner_modes: Option<LocalModes>,
    /// Why the last reading could not tell whether it listens.
    pub(super) blind: Option<Blind>,
    /// Input has gone to a relay although nothing behind it was reading.
    pub(super) relay_takes_input: bool,
    pub(super) resting: Resting,
    pub(super) started: Instant,
    pub(super) interrupt: Interrupt,
    pub(super) screen_at_input: Option<Screen>,
    /// It has settled at some time since the last input.
    pub(super) reacted: bool,
    /// The last input's effect has been seen, or waited for in full.
    pub(super) handled: bool,
    /// Keys have been typed since the last Enter.
    pub(super) mid_answer: bool,
    pub(super) asked: Vec<Asked>,
    /// Writes since the last of those.
    pub(super) answer_keys: usize,
    /// Bytes that the driver holds until the line is ended.
    pub(super) unsent_line: usize,
    pub(super) interrupted: bool,
    /// Those that the test has sent.
    pub(super) signals: Vec<Signal>,
    pub(super) signal_recipient: Recipient,
    /// The last input was a lone Esc.
    pub(super) escaped: bool,
}

fn pty_size(size: Size) -> PtySize {
    PtySize { rows: size.rows, cols: size.columns, pixel_width: 0, pixel_height: 0 }
}

fn pty_fault(cause: impl fmt::Display) -> Error {
    Error::undecided(format!("Cannot set up a pseudo-terminal: {cause}."))
}

impl Console {
    pub(super) fn open(launch: &Launch) -> Result<Self> {
        let (file, words) = launch.resolve()?;
        let pair = portable_pty::native_pty_system().openpty(pty_size(launch.size)).map_err(pty_fault)?;
        let (descriptor, name) =
            pair.master.as_raw_fd().zip(pair.master.tty_name()).ok_or_else(|| pty_fault("it has no name"))?;
        // SAFETY: `pair.master` owns the descriptor, and outlives this borrow.
        let master = unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned().map_err(pty_fault)?;
        rustix::io::ioctl_fionbio(&master, true).map_err(pty_fault)?;
        let slave = File::options().read(true).custom_flags(libc::O_NOCTTY).open(&name).map_err(pty_fault)?;
        let mut modes = rustix::termios::tcgetattr(&slave).map_err(pty_fault)?;
        modes.input_modes |= InputModes::IUTF8;
        rustix::termios::tcsetattr(&slave, OptionalActions::Now, &modes).map_err(pty_fault)?;

        let streams = system::Streams::Terminal { name: &name, slave: &*pair.slave };
        let start = system::Start { file: &file, words: &words, launch, streams };
        let cannot_start = |cause| system::cannot_start(&file, &cause);
        let mut program = system::start(&start).map_err(cannot_start)?;
        // Built while the program loads.
        let emulator = Emulator::new(launch.size);
        program.confirm_start().map_err(cannot_start)?;
        Ok(Self {
            program,
            pty: pair.master,
            master,
            slave,
            emulator,
            log: Log::new(launch.size),
            timeout: launch.timeout,
            grace: launch.grace,
            exit: None,
            finished: false,
            closed: false,
            has_more_output: false,
            last_output: None,
            last_input: Instant::now(),
            settled: false,
            idle: None,
            inner_modes: None,
            blind: None,
            relay_takes_input: false,
            resting: Resting::default(),
            started: Instant::now(),
            interrupt: Interrupt::default(),
            screen_at_input: None,
            reacted: false,
            handled: true,
            mid_answer: false,
            asked: Vec::new(),
            answer_keys: 0,
            unsent_line: 0,
            interrupted: false,
            signals: Vec::new(),
            signal_recipient: launch.command.recipient(),
            escaped: false,
        })
    }

    /// Takes in what has happened, waiting up to `wait` if nothing has. Says whether anything had.
    pub(crate) fn pump(&mut self, wait: Duration) -> bool {
        self.pump_until(wait, PollFlags::IN, false)
    }

    /// With `drains`, it makes sure that no output is still on its way through the kernel.
    pub(super) fn pump_until(&mut self, mut wait: Duration, wanted: PollFlags, drains: bool) -> bool {
        if self.finished {
            return false;
        }
        if let Some(deadline) = self.emulator.update_deadline() {
            wait = wait.min(deadline.saturating_duration_since(Instant::now()));
        }
        let (has_output, has_news) = self.poll(wait, wanted);
        let (exit, finished) = if has_news { self.program.news() } else { (self.exit, false) };
        let ended = exit != self.exit || finished;
        (self.exit, self.finished) = (exit, finished);
        // Once a process is known to be gone, a read is sure to find all that it wrote.
        self.has_more_output = false;
        let read = (has_output || ended) && self.read_output(drains || ended);
        let overdue = self.emulator.update_deadline().is_some_and(|deadline| ended || deadline <= Instant::now());
        if overdue {
            self.emulator.end_update();
        }
        // A reply that followed a lone Esc at once would be read as part of that key.
        let holds_replies = self.escaped && self.last_input.elapsed() < MAX_ESCAPE_GAP;
        if !holds_replies && self.emulator.send_replies(|replies| rustix::io::write(&self.master, replies).unwrap_or(0))
        {
            (self.last_input, self.idle, self.settled) = (Instant::now(), None, false);
        }
        // The driver's echo is the only output that an idle program can seem to give.
        if ended || (read && self.unsent_line == 0) {
            self.idle = None;
        }
        read || ended || overdue
    }

    /// Whether there is output, and whether the program may have news.
    fn poll(&self, wait: Duration, wanted: PollFlags) -> (bool, bool) {
        let signal = self.program.signal();
        let wait = if signal.is_some() { wait } else { wait.min(system::ASK_EVERY) };
        let master = self.master.as_fd();
        let mut watched =
            [PollFd::new(&master, wanted), PollFd::from_borrowed_fd(signal.unwrap_or(master), PollFlags::IN)];
        let _ = rustix::event::poll(&mut watched, Timespec::try_from(wait).ok().as_ref());
        (watched[0].revents().contains(PollFlags::IN), signal.is_none() || !watched[1].revents().is_empty())
    }

    fn read_output(&mut self, drains: bool) -> bool {
        // Nothing is read once the program has gone, so all that is left must be read now.
        let ends_by = self.started.elapsed() + self.timeout;
        let (mut buffer, mut total) = ([std::mem::MaybeUninit::uninit(); 16 << 10], 0);
        while total < MAX_BURST || (self.finished && self.started.elapsed() < ends_by) {
            match rustix::io::read(&self.master, &mut buffer) {
                Ok((bytes, _)) if !bytes.is_empty() => {
                    self.log.output(bytes);
                    total += self.emulator.feed(bytes).max(bytes.len());
                    if !drains && total < FLOOD_READ {
                        break;
                    }
                }
                Err(Errno::INTR) => {}
                Err(Errno::AGAIN)
                    if total >= FLOOD_READ && self.exit.is_none() && self.poll(FLOOD_GAP, PollFlags::IN).0 => {}
                _ => break,
            }
        }
        self.has_more_output = total >= MAX_BURST;
        if total > 0 {
            (self.last_output, self.settled) = (Some(Instant::now()), false);
        }
        total > 0
    }

    /// The screen as of the last output taken in.
    pub fn screen(&mut self) -> Screen {
        self.emulator.screen()
    }

    /// The rows that have scrolled off since the last input, and then the screen, as one taller
    /// screen that knows its echoes. Rows may be missing from it: see `Screen::require_whole`.
    pub fn view(&mut self) -> Screen {
        self.emulator.view()
    }

    /// The screen, which knows its echoes as a view does.
    pub fn screen_with_echoes(&mut self) -> Screen {
        let (view, screen) = (self.view(), self.screen());
        let above = view.rows().len().saturating_sub(screen.rows().len());
        let echoes = view.contents().echoes.iter().filter(|(row, _)| *row >= above);
        let echoes: Vec<_> = echoes.map(|(row, bytes)| (row - above, bytes.clone())).collect();
        if echoes.is_empty() { screen } else { Screen::new(Contents { echoes, ..screen.contents().clone() }) }
    }

    /// All the text that the program has written, as lines, without the echo of input.
    pub fn printed(&self) -> Result<String> {
        self.emulator.printed()
    }

    pub fn scrollback(&self) -> String {
        self.emulator.scrollback()
    }

    pub fn output_since_input(&self) -> &[u8] {
        self.log.since_input()
    }

    /// All its text so far, or `None` if that is more than is kept.
    pub fn written(&self) -> Option<String> {
        self.log.text()
    }

    pub fn take_history(&mut self) -> ScreenHistory {
        self.log.take_history(self.known_state())
    }

    pub fn exit(&self) -> Option<Exit> {
        self.exit
    }

    /// Whether the program and all that it started have gone.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Whether the program died of a Ctrl+C that the test pressed.
    pub fn died_of_interrupt(&self) -> bool {
        self.interrupted && self.exit.is_some_and(|exit| exit.status() == 128 + libc::SIGINT)
    }

    /// Whether it has put anything on the screen since the last answer.
    pub fn has_drawn(&mut self) -> bool {
        let screen = self.screen();
        !screen.trim().is_empty() && (self.mid_answer || self.screen_at_input() != Some(&screen))
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    pub fn grace(&self) -> Duration {
        self.grace
    }

    pub fn state(&mut self) -> State {
        let activity = self.read().activity;
        match (self.exit, activity) {
            (Some(exit), _) => State::Exited(exit),
            (None, Activity::Listening { .. } | Activity::ListeningWhileBusy) => State::Listening,
            (None, Activity::Stopped) => State::Stopped,
            (None, _) => State::Running,
        }
    }

    /// As last seen, which costs no reading. A program that is not known to wait is running.
    pub fn known_state(&self) -> State {
        self.exit.map_or(if self.idle.is_some() { State::Listening } else { State::Running }, State::Exited)
    }

    /// What a failure should add, if quiet had to stand in for the kernel's word.
    pub fn fallback_note(&self) -> Option<String> {
        Some(format!(
            "newb could not tell when this program waits for input, because {}. It waited for quiet instead, for up to `grace`.",
            self.blind?
        ))
    }

    pub(super) fn set_size(&mut self, size: Size) -> Result<()> {
        self.emulator.resize(size);
        self.log.resize(size);
        self.pty.resize(pty_size(size)).map_err(pty_fault)
    }

    pub(super) fn close(&mut self) {
        self.closed = true;
        self.program.end();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }
}

impl Console {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.is_triggered()
    }
}

/// The screen as an answer began.
#[derive(Clone)]
pub struct Asked {
    pub screen: Screen,
    pub reads_lines: bool,
}

pub(super) const MAX_ESCAPE_GAP: Duration = Duration::from_millis(1100);
