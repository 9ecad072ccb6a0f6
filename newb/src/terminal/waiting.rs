//! When a program is listening, and when it has settled. The kernel is asked; only where it cannot
//! tell does a quiet period stand in. Output or exit cuts every pause here short.

use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::termios::LocalModes;

use super::system::Activity;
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
const MAX_ESCAPE_GAP: Duration = Duration::from_millis(1100);

/// A reading takes about this long, so a fresh one would be no more current than one of this age.
const STILL_TRUE: Duration = Duration::from_micros(200);
/// Output that goes on for longer than this may come from a program that is listening.
const ASK_DESPITE_OUTPUT: Duration = Duration::from_millis(1);

/// The kernel sends no event when a thread blocks, so it is asked again, less often as time passes.
fn pause_after(waited: Duration) -> Duration {
    (waited / 8).clamp(Duration::from_micros(10), Duration::from_millis(5))
}

impl Console {
    /// What the program is doing, with all that it wrote before then on the screen.
    pub(super) fn activity(&mut self) -> Activity {
        if self.exit.is_none() && self.seen_blocked.is_some_and(|seen| seen.elapsed() < STILL_TRUE) {
            return Activity::Listening { timer: None };
        }
        let last_input = self.last_input;
        let activity = if self.has_unread_input() { Activity::Working } else { self.program.activity(&self.master) };
        self.pump(Duration::ZERO);
        // It may have been waiting for the reply to a query, or for the rest of a frame to be shown.
        let disturbed = self.last_input != last_input || self.emulator.update_deadline().is_some();
        let activity = if disturbed || self.exit.is_some() { Activity::Working } else { activity };
        self.seen_blocked = (activity == Activity::Listening { timer: None }).then(Instant::now);
        activity
    }

    fn has_unread_input(&self) -> bool {
        // Input reaches the queue through a kernel worker, which a poll waits for.
        let _ = rustix::event::poll(&mut [PollFd::new(&self.slave, PollFlags::IN)], Some(&Timespec::default()));
        rustix::io::ioctl_fionread(&self.slave).is_ok_and(|unread| unread > 0)
    }

    fn local_modes(&self) -> LocalModes {
        rustix::termios::tcgetattr(&self.slave).map_or(LocalModes::all(), |modes| modes.local_modes)
    }

    /// Whether the program gets whole lines, and not single keys.
    pub(crate) fn reads_lines(&self) -> bool {
        self.local_modes().contains(LocalModes::ICANON)
    }

    /// Whether the program reads a line that is not shown, as for a password.
    pub(crate) fn reads_hidden_line(&self) -> bool {
        self.local_modes() & (LocalModes::ICANON | LocalModes::ECHO) == LocalModes::ICANON
    }

    /// Waits until input that is sent now will be read. Says whether the kernel vouched for that.
    pub(crate) fn listen(&mut self) -> Result<bool> {
        let (started, mut wakeups) = (Instant::now(), None);
        if self.last_output.is_none() && self.seen_blocked.is_none() {
            self.pump(ASK_DESPITE_OUTPUT);
        }
        loop {
            let (activity, waited) = (self.activity(), started.elapsed());
            if let Some(exit) = self.exit {
                return Err(Error::failed(format!("The program takes no more input: it {exit}.")));
            }
            let patience = self.grace.min(self.timeout / 2);
            let listening = match activity {
                Activity::Listening { .. } => return Ok(true),
                Activity::ListeningWhileBusy => waited >= patience,
                Activity::Unknown => {
                    waited >= patience
                        || self.last_output.is_some_and(|last| last.max(self.last_input).elapsed() >= QUIET)
                }
                // A loop that peeks for a key and sleeps is never seen blocked on its terminal.
                Activity::Working if waited >= patience / 2 && !self.reads_lines() && !self.has_unread_input() => {
                    let now = self.program.scheduling().wakeups;
                    now > *wakeups.get_or_insert(now) && waited >= patience
                }
                Activity::Working | Activity::Stopped => false,
            };
            if listening {
                return Ok(false);
            }
            if waited >= self.timeout {
                return Err(self.not_listening(activity));
            }
            self.pump(pause_after(waited));
        }
    }

    fn not_listening(&self, activity: Activity) -> Error {
        let seconds = self.timeout.as_secs_f64();
        Error::failed(match activity {
            Activity::Stopped => "The program cannot read input: it was stopped by a signal.".to_owned(),
            _ if self.has_unread_input() => format!("The program has not read the last input after {seconds} s."),
            _ => format!(
                "The program did not read from its terminal within {seconds} s. It may be busy, or have closed it.\nIf it is only slow, raise `timeout`."
            ),
        })
    }

    /// Waits until the program waits for input or has exited, or else for the grace period.
    pub(crate) fn settle(&mut self) {
        self.settle_unless(|_| None::<()>);
    }

    /// As `settle`, but stops short if `find` finds something, now or after any output.
    pub(crate) fn settle_unless<T>(&mut self, find: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        self.await_escape();
        self.pump(Duration::ZERO);
        let (started, mut listening_since) = (Instant::now(), None);
        let (mut grace, mut scheduling, mut seen, mut has_asked) = (self.grace, None, None, false);
        loop {
            if seen.replace(self.last_output) != Some(self.last_output)
                && let Some(found) = find(self)
            {
                return Some(found);
            }
            if self.settled || self.exit.is_some() {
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
            if let Activity::Listening { timer } = self.activity() {
                let listened = listening_since.get_or_insert_with(Instant::now).elapsed();
                if timer.is_none_or(|timer| timer > IMMINENT) || listened >= TICKING {
                    break;
                }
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
    #[cfg(feature = "full")]
    pub(crate) fn settle_again(&mut self) {
        self.settled = false;
        self.settle();
    }

    /// Waits until the program is listening and has drawn its question.
    pub(crate) fn rest(&mut self) -> Result<()> {
        self.await_escape();
        if self.listen()? {
            self.settle();
        }
        Ok(())
    }

    /// False only if the program is known to be doing something else.
    pub(crate) fn may_be_listening(&mut self) -> bool {
        let activity = self.activity();
        self.exit.is_none() && activity != Activity::Stopped && (activity != Activity::Working || !self.reads_lines())
    }

    /// The screen as it was when the last input was sent.
    pub(crate) fn screen_at_input(&self) -> Option<&Screen> {
        self.screen_at_input.as_ref()
    }

    /// Whether the program is known to have dealt with the last input.
    pub(crate) fn has_reacted(&self) -> bool {
        self.reacted
    }

    /// Whether what is in the field may have been typed by the test.
    pub(crate) fn is_mid_answer(&self) -> bool {
        self.mid_answer
    }

    /// Waits for output or an exit. False if none came before the deadline, or none can come.
    pub(crate) fn await_change(&mut self, deadline: Instant) -> bool {
        while !self.is_finished()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            if self.pump(left) {
                return true;
            }
        }
        false
    }

    /// After a lone Esc, waits until the program has stopped waiting for the rest of a sequence.
    pub(crate) fn await_escape(&mut self) {
        if !std::mem::take(&mut self.escaped) || self.listen().is_err() {
            return;
        }
        let (started, mut gap) = (Instant::now(), ESCAPE_GAP);
        let first_timer = match self.activity() {
            Activity::Listening { timer } => timer.filter(|timer| *timer <= MAX_ESCAPE_GAP),
            _ => None,
        };
        gap += first_timer.unwrap_or(if self.program.can_tell() { Duration::ZERO } else { MAX_ESCAPE_GAP / 2 });
        while self.exit.is_none() && started.elapsed() < gap {
            self.await_change(started + gap);
        }
    }
}
