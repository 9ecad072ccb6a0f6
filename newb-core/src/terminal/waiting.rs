//! When a program is listening, and when it has settled. The kernel is asked; only where it cannot
//! tell does a quiet period stand in. Output or exit cuts every pause here short.

use std::time::{Duration, Instant};

use super::console::MAX_ESCAPE_GAP;
use super::system::{Activity, Modes, Reading};
use super::{Console, Screen};
use crate::base::error::{Error, Result};

/// With no word from the kernel, a program that has been silent this long is taken to listen.
const QUIET: Duration = Duration::from_millis(100);
/// A timer this short is likely to be a delayed redraw.
const IMMINENT: Duration = Duration::from_millis(60);
/// A program that always has such a timer has settled once it has listened this long.
const TICKING: Duration = Duration::from_millis(100);
/// Programs tell Esc from Alt by the silence after it. Those that wait longer show us their timer.
const ESCAPE_GAP: Duration = Duration::from_millis(50);
/// Output that goes on for longer than this may come from a program that is listening.
const ASK_DESPITE_OUTPUT: Duration = Duration::from_millis(1);

/// Between two readings, and two looks for an interrupt.
pub(super) const LONGEST_PAUSE: Duration = Duration::from_millis(20);
/// With more rows than this above the screen, a check looks only for a twentieth of the time.
const TALL_VIEW: usize = 1000;

/// The kernel sends no event when a thread blocks, so it is asked again, less often as time passes.
pub(super) fn pause_after(waited: Duration) -> Duration {
    (waited / 8).clamp(Duration::from_micros(10), LONGEST_PAUSE)
}

impl Console {
    /// What the program is doing now, with all that it wrote before then on the screen.
    pub(super) fn read(&mut self) -> Reading {
        let last_input = self.last_input;
        let mut reading = self.program.read(&self.pty);
        self.pump_until(Duration::ZERO, false, !reading.is_computing || reading.has_reader);
        // It may have been waiting for the reply to a query, or for the rest of a frame to be shown.
        if self.last_input != last_input || self.emulator.update_deadline().is_some() || self.has_more_output {
            reading = Reading::BUSY;
        }
        match reading.activity {
            Activity::Unknown(blind) => (self.blind, self.inner_modes) = (Some(blind), None),
            Activity::Listening { .. } => {
                (self.blind, self.inner_modes, self.relay_takes_input) = (None, reading.inner_modes, false);
            }
            _ => self.inner_modes = reading.inner_modes.or(self.inner_modes.filter(|_| reading.is_computing)),
        }
        self.idle = None;
        if reading.is_idle(Duration::MAX) && self.exit.is_none() {
            self.idle = Some(self.modes());
        }
        reading
    }

    /// Whether only input could wake the program, so that waiting would change nothing.
    pub fn is_idle(&mut self) -> bool {
        // A sleep's length is known, but not when it began: at the earliest, when the program did.
        self.is_finished()
            || (self.read().is_idle(self.started.elapsed() + self.timeout) && !self.emulator.has_replies())
    }

    /// Those of the terminal that the reader is on.
    pub(super) fn modes(&self) -> Modes {
        self.idle.or(self.inner_modes).unwrap_or_else(|| self.pty.modes())
    }

    /// Whether the program gets whole lines, and not single keys.
    pub fn reads_lines(&self) -> bool {
        self.modes().reads_lines
    }

    /// Whether the program reads a line that is not shown, as for a password.
    pub(crate) fn reads_hidden_line(&self) -> bool {
        self.modes() == Modes { reads_lines: true, echoes: false }
    }

    /// Waits until input that is sent now will be read. Says whether the kernel vouched for that.
    pub fn listen(&mut self) -> Result<bool> {
        if self.idle.is_some() {
            return Ok(true);
        }
        let (started, mut wakeups) = (Instant::now(), None);
        if self.last_output.is_none() {
            self.pump(ASK_DESPITE_OUTPUT);
        }
        loop {
            let (activity, waited) = (self.read().activity, started.elapsed());
            if let Some(exit) = self.exit {
                return Err(Error::failed(format!("The program takes no more input: it {exit}.")));
            }
            let patience = self.grace.min(self.timeout / 2);
            let listening = match activity {
                Activity::Listening { .. } => return Ok(true),
                Activity::ListeningWhileBusy => waited >= patience,
                // The keys may be for the relay itself, as tmux's are.
                Activity::Relaying => {
                    self.relay_takes_input |= waited >= self.timeout / 2;
                    self.relay_takes_input
                }
                Activity::Unknown(_) => {
                    // A console on Windows sets itself up before the program has printed anything.
                    let is_quiet = self.last_output.is_some_and(|last| last.max(self.last_input).elapsed() >= QUIET);
                    waited >= patience || (is_quiet && !self.screen().trim().is_empty())
                }
                // A loop that peeks for a key and sleeps is never seen blocked on its terminal.
                Activity::Working if waited >= patience / 2 && !self.reads_lines() && !self.pty.has_unread_input() => {
                    let now = self.program.scheduling().wakeups;
                    now > *wakeups.get_or_insert(now) && waited >= patience
                }
                Activity::Working | Activity::Stopped => false,
            };
            if listening {
                return Ok(false);
            }
            if waited >= self.timeout || self.is_interrupted() {
                return Err(self.not_listening(activity));
            }
            self.pump(pause_after(waited));
        }
    }

    fn not_listening(&self, activity: Activity) -> Error {
        let seconds = self.timeout.as_secs_f64();
        Error::failed(match activity {
            Activity::Stopped => "The program cannot read input: it was stopped by a signal.".to_owned(),
            _ if self.pty.has_unread_input() => format!("The program has not read the last input after {seconds} s."),
            _ => format!(
                "The program did not read from its terminal within {seconds} s. It may be busy, or have closed it.\nIf it is only slow, raise `timeout`."
            ),
        })
    }

    /// Waits until the program waits for input or has exited, or else for the grace period.
    pub fn settle(&mut self) {
        self.settle_unless(|_| None::<()>);
    }

    /// As `settle`, but stops short if `find` finds something, now or after any output.
    pub(crate) fn settle_unless<T>(&mut self, mut find: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        self.await_escape();
        self.pump(Duration::ZERO);
        let (started, mut listening_since, mut scheduling) = (Instant::now(), None, None);
        let (mut seen, mut next_look, mut has_asked, mut grace) = (None, started, false, self.grace);
        loop {
            let now = Instant::now();
            if now >= next_look && seen.replace(self.last_output) != Some(self.last_output) {
                if let Some(found) = find(self) {
                    return Some(found);
                }
                if self.emulator.scrolled_rows() > TALL_VIEW {
                    next_look = now + 20 * now.elapsed();
                }
            }
            // Only the driver's echo of part of a line can still come from an idle program.
            let is_idle = self.idle.is_some() && self.unsent_line == 0;
            if self.settled || is_idle || self.exit.is_some() || self.is_interrupted() {
                break;
            }
            // Asking the kernel takes time that output on its way can use better.
            let (waited, awaits_output) =
                (started.elapsed(), self.last_output.is_none_or(|last| last < self.last_input));
            if (std::mem::take(&mut has_asked) || awaits_output)
                && self.pump(pause_after(waited))
                && waited < ASK_DESPITE_OUTPUT
            {
                continue;
            }
            has_asked = true;
            let reading = self.read();
            if let Activity::Listening { timer } = reading.activity {
                let listened = listening_since.get_or_insert_with(Instant::now).elapsed();
                if timer.is_none_or(|timer| timer > IMMINENT) || listened >= TICKING {
                    break;
                }
            }
            if reading.is_still(self.timeout) {
                break;
            }
            if waited >= self.grace / 50 {
                let before = scheduling.get_or_insert_with(|| self.program.scheduling());
                if waited >= grace {
                    // Time spent queueing for a core on a loaded machine was not the program's own.
                    grace = self.grace + self.program.scheduling().starved_since(before).min(self.timeout);
                    if waited >= grace {
                        break;
                    }
                }
            }
        }
        (self.settled, self.reacted) = (true, true);
        None
    }

    /// For when something other than input may have set a settled program working.
    pub fn settle_again(&mut self) {
        self.settled = false;
        self.settle();
    }

    /// Waits until the program is listening and has drawn its question.
    pub fn rest(&mut self) -> Result<()> {
        self.await_escape();
        if self.listen()? {
            self.settle();
        }
        Ok(())
    }

    /// False only if the program is known to be doing something else.
    pub fn may_be_listening(&mut self) -> bool {
        let activity = self.read().activity;
        let is_working = matches!(activity, Activity::Working | Activity::Relaying);
        self.exit.is_none() && activity != Activity::Stopped && !(is_working && self.reads_lines())
    }

    /// The screen as it was when the last input was sent.
    pub fn screen_at_input(&self) -> Option<&Screen> {
        self.screen_at_input.as_ref()
    }

    /// Waits out input whose effect nobody has watched for, so that the screen is not a stale one.
    pub(crate) fn await_handling(&mut self) {
        let screen = self.screen();
        if !self.handled && (self.mid_answer || self.screen_at_input() == Some(&screen)) {
            // One that computes for ever may still take keys.
            let _ = self.await_rest();
        }
        self.handled = true;
    }

    pub(crate) fn note_handled(&mut self) {
        self.handled = true;
    }

    /// Whether the program is known to have dealt with the last input.
    pub(crate) fn has_reacted(&self) -> bool {
        self.reacted
    }

    /// Whether what is in the field may have been typed by the test.
    pub fn is_mid_answer(&self) -> bool {
        self.mid_answer
    }

    /// Waits for output or an exit. False if none came before the deadline, and at once if the program is idle.
    pub fn await_change(&mut self, deadline: Instant) -> bool {
        let before = (self.last_output, self.exit);
        loop {
            // Only a failure waits on this answer, so it is asked for sparingly.
            let pause = (self.last_input.elapsed() / 4).clamp(Duration::from_micros(200), 3 * LONGEST_PAUSE);
            if self.idle.is_none() && self.await_output(deadline.min(Instant::now() + pause)) {
                return true;
            }
            let is_over = self.is_interrupted() || Instant::now() >= deadline || self.is_idle();
            if is_over || before != (self.last_output, self.exit) {
                return before != (self.last_output, self.exit);
            }
        }
    }

    /// As `await_change`, but it waits on an idle program too.
    pub fn await_output(&mut self, deadline: Instant) -> bool {
        while !self.is_finished()
            && !self.is_interrupted()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            if self.pump(left.min(LONGEST_PAUSE)) {
                return true;
            }
        }
        false
    }

    /// After a lone Esc, waits until the program has stopped waiting for the rest of a sequence.
    pub(crate) fn await_escape(&mut self) {
        if self.escaped && self.listen().is_ok() {
            let timer = match self.read().activity {
                Activity::Listening { timer } => timer.filter(|timer| *timer <= MAX_ESCAPE_GAP).unwrap_or_default(),
                Activity::Unknown(_) => MAX_ESCAPE_GAP / 2,
                _ => Duration::ZERO,
            };
            let end = Instant::now() + ESCAPE_GAP + timer;
            while self.exit.is_none() && self.await_output(end) {}
            // On a loaded machine its timer may have run out before it has had a core to see that.
            if self.emulator.has_replies() {
                let _ = self.listen();
            }
        }
        if std::mem::take(&mut self.escaped) {
            self.pump(Duration::ZERO);
        }
    }
}
