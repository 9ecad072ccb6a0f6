//! A flow's programs: those in terminals, of which one takes the steps, and what its commands left running.

use std::time::Duration;

use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;
use newb_core::plan::{self, Action};
use newb_core::scenario::{Output, Processes};
use newb_core::terminal::{Console, Exit, PipedProcess, ScreenHistory, Terminal};
use parking_lot::MutexGuard;

use crate::english::History;

/// One program in a terminal, and what the steps so far have told of it.
#[derive(Default)]
pub(super) struct Program {
    terminal: Option<Terminal>,
    /// Unique in the test.
    pub number: usize,
    name: Option<String>,
    pub history: History,
    /// The last input selected from a checklist, which a step about the next question then confirms.
    pub may_confirm: bool,
    exit_was_checked: bool,
}

impl Program {
    pub(super) fn new(terminal: Terminal, number: usize, name: Option<&str>, command: String) -> Self {
        let mut history = History::default();
        history.command = command;
        Self { terminal: Some(terminal), number, name: name.map(str::to_owned), history, ..Self::default() }
    }

    pub(super) fn console(&self) -> Result<MutexGuard<'_, Console>> {
        let none = "This flow has no program in a terminal: none was spawned, or it was finished.\nA `run` is checked by the keys under it, such as `stdout` and `status`.";
        self.terminal.as_ref().map(Terminal::console).ok_or_else(|| Error::undecided(none))
    }

    /// `action` has its values in it already.
    pub(super) fn act(&mut self, action: &Action, masker: &Masker) -> Result<()> {
        plan::act(&mut *self.console()?, action, masker)?;
        self.may_confirm &= matches!(action, Action::Require(_));
        if let Action::Type(text) | Action::Answer(text) | Action::Paste(text) = action {
            self.history.typed = Some(text.clone());
            if masker.is_secret(text) {
                self.history.secret = Some(text.clone());
            }
        }
        self.exit_was_checked |= matches!(action, Action::Require(check) if check.asks_for_status());
        Ok(())
    }

    /// How it died, if no step asked for that.
    fn crash(&self) -> Option<Exit> {
        let console = self.console().ok()?;
        let was_asked = self.exit_was_checked || console.died_of_interrupt() || console.died_of_sent_signal();
        console.exit().filter(|exit| *exit != Exit::Status(0) && !was_asked)
    }

    /// Its command, its screen, and whether it has failed.
    pub(super) fn showing(&self) -> (String, String, bool) {
        let Ok(mut console) = self.console() else { return Default::default() };
        let has_failed = console.exit().is_some_and(|exit| exit.status() != 0);
        (self.history.command.clone(), console.screen().to_string(), has_failed)
    }

    fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.history.command)
    }
}

/// Dropping it ends them all.
#[derive(Default)]
pub(super) struct Programs {
    /// It has no terminal until the first program starts.
    pub current: Program,
    others: Vec<Program>,
    background: Vec<PipedProcess>,
    pub last_run: Option<Output>,
    /// No program has been started, switched to or given input since `last_run`.
    pub run_is_latest: bool,
}

impl Programs {
    fn all(&self) -> impl Iterator<Item = &Program> {
        self.others.iter().chain([&self.current]).filter(|program| program.terminal.is_some())
    }

    pub(super) fn has_terminal(&self) -> bool {
        self.current.terminal.is_some()
    }

    pub(super) fn require_new_name(&self, name: Option<&str>) -> Result<()> {
        match name.filter(|_| self.all().any(|program| program.name.as_deref() == name)) {
            Some(name) => Err(Error::undecided(format!("There is already a program called `{name}`."))),
            None => Ok(()),
        }
    }

    /// Later steps go to it.
    pub(super) fn add(&mut self, program: Program) {
        let earlier = std::mem::replace(&mut self.current, program);
        self.others.extend(earlier.terminal.is_some().then_some(earlier));
        self.run_is_latest = false;
    }

    pub(super) fn switch(&mut self, name: &str) -> Result<()> {
        let Some(number) = self.all().find(|program| program.name.as_deref() == Some(name)).map(|found| found.number)
        else {
            let names: Vec<&str> = self.all().filter_map(|program| program.name.as_deref()).collect();
            let known = if names.is_empty() {
                "None has a name".to_owned()
            } else {
                format!("There are: {}", names.join(", "))
            };
            return Err(Error::undecided(format!("No program is called `{name}`. {known}.")));
        };
        self.make_current(number);
        self.run_is_latest = false;
        Ok(())
    }

    /// The others may have set it to work in the meantime.
    pub(super) fn make_current(&mut self, number: usize) {
        if let Some(program) = self.others.iter_mut().find(|program| program.number == number) {
            std::mem::swap(program, &mut self.current);
            self.current.terminal.iter().for_each(|terminal| terminal.console().note_outside_event());
        }
    }

    /// In the order of their start.
    pub(super) fn numbers(&self) -> Vec<usize> {
        let mut numbers: Vec<usize> = self.all().map(|program| program.number).collect();
        numbers.sort_unstable();
        numbers
    }

    pub(super) fn act(&mut self, action: &Action, masker: &Masker) -> Result<()> {
        if !matches!(action, Action::Require(_)) {
            self.run_is_latest = false;
            self.others
                .iter()
                .filter_map(|other| other.console().ok())
                .for_each(|mut console| console.note_outside_event());
        }
        self.current.act(action, masker)
    }

    /// Takes over a command that has exited, with all that it left running.
    pub(super) fn adopt(&mut self, process: PipedProcess) {
        self.background.push(process);
        self.background.retain_mut(|process| !process.is_finished());
        self.consoles().for_each(|mut console| console.note_outside_event());
    }

    fn consoles(&self) -> impl Iterator<Item = MutexGuard<'_, Console>> {
        self.all().filter_map(|program| program.console().ok())
    }

    pub(super) fn set_timeout(&self, limit: Duration) {
        self.consoles().for_each(|mut console| console.set_timeout(limit));
    }

    pub(super) fn processes(&mut self, timeout: Duration) -> Processes<'_> {
        let terminals = self.others.iter().chain([&self.current]).filter_map(|program| program.terminal.as_ref());
        Processes { terminals: terminals.collect(), background: &mut self.background, timeout }
    }

    /// Lets the current program come to rest, and fails if it has died unasked.
    pub(super) fn judge_end(&self) -> Result<()> {
        let rested = self.current.console()?.await_last_rest();
        let Some(exit) = self.current.crash() else { return rested };
        let (which, status) = (self.current.label(), exit.status());
        Err(Error::failed(if self.others.is_empty() {
            format!(
                "The program {exit}, which no step asked for.\nIf that is right, end the test with the step `exit` and {status}."
            )
        } else {
            format!(
                "The program `{which}` {exit}, which no step asked for.\nIf that is right, give it the step `exit` and {status}."
            )
        }))
    }

    /// A step may have failed because of a program that it does not show.
    pub(super) fn unseen_crashes(&self, shows_current: bool) -> String {
        let unseen = self.all().filter(|program| !shows_current || program.number != self.current.number);
        let tell = |program: &Program| {
            let (exit, screen) = (program.crash()?, program.console().ok()?.screen());
            let last =
                screen.lines().rfind(|line| !line.trim().is_empty()).map(|line| format!(" Its last line: {line}"));
            Some(format!("\nMeanwhile, `{}` {exit}.{}", program.label(), last.unwrap_or_default()))
        };
        unseen.filter_map(tell).collect()
    }

    /// Ends them all, and gives what each one in a terminal wrote, with its number.
    pub(super) fn close(&mut self) -> Vec<(usize, ScreenHistory)> {
        self.background.clear();
        let close = |program: &mut Program| Some((program.number, program.terminal.take()?.console().take_history()));
        self.others.iter_mut().chain([&mut self.current]).filter_map(close).collect()
    }
}
