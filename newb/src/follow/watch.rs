//! Stays with a command until it ends, or it is clear that it will not: it answers the prompts that
//! the page shows, and tells a server from a program that hangs.

use std::time::{Duration, Instant};

use newb_core::base::error::Result;
use newb_core::cassette::Masker;
use newb_core::plan::{self, InputMode, Prompt};

use super::dialogue::{Dialogue, WaitingProgram, end_of_input};
use super::output::{Comparison, shows_the_end};
use super::plan::ServerRule;
use crate::runtime::{Progress, Shell};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Silence for this long ends the drawing of a prompt.
const QUIET: Duration = Duration::from_millis(30);

pub(super) enum CommandEnd {
    Exited(i32),
    /// The page leaves it at its prompt, so its input was ended. This is what it had printed.
    Left(String),
    Serving,
    /// It waits at this prompt, and the page shows no answer.
    Asks(String),
    OutOfTime,
}

pub(super) struct CommandWatch<'a> {
    pub shell: &'a mut Shell,
    pub masker: &'a Masker,
    pub comparison: &'a Comparison,
    pub shown: Option<&'a str>,
    /// What the commands before it on its line have printed.
    pub earlier: &'a str,
    /// `None` if more follows on its line.
    pub server: Option<ServerRule>,
}

impl CommandWatch<'_> {
    pub(super) fn until_end(&mut self, dialogue: &mut Dialogue<'_>) -> Result<CommandEnd> {
        let (mut started, mut next_look) = (Instant::now(), self.shell.grace.min(self.shell.timeout / 4));
        // Behind a client only silence tells of a prompt, so it has to be long.
        let quiet = if self.shell.is_blind { self.shell.grace } else { QUIET };
        loop {
            match self.shell.wait(LOOK_EVERY, Some(quiet))? {
                Progress::Ended(status) => return Ok(CommandEnd::Exited(status)),
                Progress::Paused => {
                    let waiting = self.waiting();
                    let is_serving =
                        waiting.is_stuck && waiting.line.trim().is_empty() && !dialogue.has_begun() && self.is_server();
                    if self.shell.status().is_some() {
                        continue;
                    } else if is_serving {
                        return Ok(CommandEnd::Serving);
                    } else if let Some(actions) = dialogue.answer(&waiting) {
                        for action in &actions {
                            self.shell.send(|console| plan::act(console, action, self.masker))?;
                        }
                        started = Instant::now();
                        continue;
                    } else if let Some(output) = dialogue.left_open(&waiting) {
                        self.shell.send(|console| console.press(end_of_input()))?;
                        self.shell.wait(self.shell.patience, Some(self.shell.grace))?;
                        return Ok(CommandEnd::Left(output.to_owned()));
                    } else if waiting.is_stuck && !self.shell.is_blind && !self.shell.is_serving() {
                        return Ok(CommandEnd::Asks(self.shell.prompt()));
                    }
                    self.shell.wait(LOOK_EVERY, None)?;
                }
                Progress::OutOfTime => {}
            }
            if started.elapsed() >= next_look {
                // Its timers must have fired, or a command that is only slow would pass for one.
                if self.is_server()
                    && self.shell.console().await_rest().is_ok()
                    && self.shell.status().is_none()
                    && self.is_server()
                {
                    return Ok(CommandEnd::Serving);
                }
                next_look = started.elapsed() + 5 * LOOK_EVERY;
            }
            if started.elapsed() >= self.shell.timeout {
                return Ok(self.shell.status().map_or(CommandEnd::OutOfTime, CommandEnd::Exited));
            }
        }
    }

    fn output(&self) -> String {
        format!("{}{}", self.earlier, self.shell.output())
    }

    fn waiting(&self) -> WaitingProgram {
        let is_at_rest = self.shell.console().is_at_rest();
        let is_stuck = is_at_rest || self.shell.silence() >= self.shell.patience / 2;
        let prompt = Prompt::of(&mut self.shell.console());
        let mode = InputMode::of(&self.shell.console());
        WaitingProgram { output: self.output(), line: self.shell.before_cursor(), prompt, mode, is_stuck }
    }

    fn is_server(&self) -> bool {
        let Some(server) = self.server else { return false };
        let output = self.output();
        let has_shown = self.shown.is_none_or(|shown| self.comparison.is_in(shown, &output));
        // One that will never show it is still a server, whose output is stale.
        let is_up = has_shown || self.shell.silence() >= self.shell.patience / 2;
        match server {
            ServerRule::Marked | ServerRule::Stopped => is_up,
            ServerRule::Likely
                if self.shown.is_some_and(|shown| shows_the_end(shown) && self.comparison.matches(shown, &output)) =>
            {
                true
            }
            ServerRule::Likely | ServerRule::IfListening => is_up && self.shell.is_serving(),
        }
    }
}
