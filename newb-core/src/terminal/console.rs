//! One program's pseudo-terminal: opening it, and moving its output into the emulator.
//! Nothing here blocks for longer than it is told to.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use super::emulator::Emulator;
use super::log::{Log, ScreenHistory};
use super::screen::Contents;
use super::signal::Recipient;
use super::state::State;
use super::system::{self, Activity, Blind, Exit, Modes, Program, Pty, pipe};
use super::timers::Resting;
use super::{Interrupt, Launch, Screen, Signal, Size};
use crate::base::error::{Error, Result};
use crate::base::system::SIGINT;

/// Under a flood, checks and deadlines get their turn after this much output.
const MAX_BURST: usize = 128 << 10;
/// A read this large means that more is on its way; waiting a moment for it spares a screen.
const FLOOD_READ: usize = 1024;
const FLOOD_GAP: Duration = Duration::from_micros(200);

pub struct Console {
    // Dropped first: the processes go before their terminal does.
    pub(super) program: Box<dyn Program>,
    pub(super) pty: Pty,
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
    pub(super) idle: Option<Modes>,
    /// Those of the terminal behind a relay, as last read.
    pub(super) inner_modes: Option<Modes>,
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

fn pty_fault(cause: io::Error) -> Error {
    Error::undecided(format!("Cannot set up a pseudo-terminal: {cause}."))
}

impl Console {
    pub(super) fn open(launch: &Launch) -> Result<Self> {
        let (file, words) = launch.resolve()?;
        let pty = Pty::open(launch.size).map_err(pty_fault)?;
        let start = system::Start { file: &file, words: &words, launch, streams: system::Streams::Terminal(&pty) };
        let cannot_start = |cause| system::cannot_start(&file, &cause);
        let mut program = system::start(&start).map_err(cannot_start)?;
        // Built while the program loads.
        let emulator = Emulator::new(launch.size);
        program.confirm_start().map_err(cannot_start)?;
        Ok(Self {
            program,
            pty,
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
        self.pump_until(wait, false, false)
    }

    /// With `has_input`, room for more input ends the wait too. With `drains`, it makes sure that no output is still on its way through the kernel.
    pub(super) fn pump_until(&mut self, mut wait: Duration, has_input: bool, drains: bool) -> bool {
        if self.finished {
            return false;
        }
        if let Some(deadline) = self.emulator.update_deadline() {
            wait = wait.min(deadline.saturating_duration_since(Instant::now()));
        }
        let (has_output, has_news) = self.poll(wait, has_input);
        let (exit, finished) = if has_news { self.program.news() } else { (self.exit, false) };
        let ended = exit != self.exit || finished;
        (self.exit, self.finished) = (exit, finished);
        if ended {
            self.pty.await_last_output(finished);
        }
        self.has_more_output = false;
        let read = (has_output || ended) && self.read_output(drains || ended);
        let overdue = self.emulator.update_deadline().is_some_and(|deadline| ended || deadline <= Instant::now());
        if overdue {
            self.emulator.end_update();
        }
        // A reply that followed a lone Esc at once would be read as part of that key.
        let holds_replies = self.escaped && self.last_input.elapsed() < MAX_ESCAPE_GAP;
        if !holds_replies && self.emulator.send_replies(|replies| pipe::write(self.pty.input(), replies).unwrap_or(0)) {
            (self.last_input, self.idle, self.settled) = (Instant::now(), None, false);
        }
        // The driver's echo is the only output that an idle program can seem to give.
        if ended || (read && self.unsent_line == 0) {
            self.idle = None;
        }
        read || ended || overdue
    }

    /// Whether there is output, and whether the program may have news.
    fn poll(&self, wait: Duration, has_input: bool) -> (bool, bool) {
        let signal = self.program.signal();
        let wait = if signal.is_some() { wait } else { wait.min(system::ASK_EVERY) };
        let [has_output, has_news] =
            pipe::poll([Some(self.pty.output()), signal], has_input.then(|| self.pty.input()), wait);
        (has_output, has_news || signal.is_none())
    }

    fn read_output(&mut self, drains: bool) -> bool {
        // Nothing is read once the program has gone, so all that is left must be read now.
        let ends_by = self.started.elapsed() + self.timeout;
        let (mut buffer, mut total) = ([std::mem::MaybeUninit::uninit(); 16 << 10], 0);
        while total < MAX_BURST || (self.finished && self.started.elapsed() < ends_by) {
            match self.pty.read(&mut buffer).map_err(|cause| cause.kind()) {
                Ok(bytes) if !bytes.is_empty() => {
                    self.log.output(bytes);
                    total += self.emulator.feed(bytes).max(bytes.len());
                    if !drains && total < FLOOD_READ {
                        break;
                    }
                }
                Err(ErrorKind::Interrupted) => {}
                Err(ErrorKind::WouldBlock)
                    if total >= FLOOD_READ && self.exit.is_none() && self.poll(FLOOD_GAP, false).0 => {}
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
        self.interrupted && self.exit.is_some_and(|exit| exit.status() == 128 + SIGINT)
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
        self.pty.resize(size).map_err(pty_fault)
    }

    pub(super) fn close(&mut self) {
        self.closed = true;
        self.program.end();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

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
