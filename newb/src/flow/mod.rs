//! The public verbs, their transcript and their failure text. Joins the modules below it; the Rust
//! API, the YAML runner and the command line all come through here.

#[cfg(feature = "full")]
pub(crate) mod attempt;
mod builder;
mod checks;
mod environment;
mod failure;
mod journal;
mod plain_test;
#[cfg(feature = "full")]
pub(crate) mod question;
mod run;
mod sentence;
#[cfg(feature = "full")]
pub(crate) mod snapshot;
#[cfg(feature = "full")]
pub(crate) mod traffic;
mod verbs;

use std::sync::Arc;

pub use builder::Builder;
use builder::Options;
pub(crate) use environment::{Home, program_env};
pub(crate) use journal::{Journal, Place, Step};
use newb_core::base::copy::WorkCopy;
use newb_core::base::error::{Error, Result};
use newb_core::plan::{self, Action};
use newb_core::terminal::{Command, Console, Exit, Terminal};
use parking_lot::MutexGuard;
pub(crate) use run::TestRun;
pub(crate) use sentence::Reader;

use crate::english::History;

/// One program in a terminal, some docs, or both, and the steps taken with them.
///
/// Each verb panics at the caller's line when it fails, and returns the flow so that verbs chain.
/// Each has a `try_` twin that returns the failure instead.
///
/// When the flow is dropped, its program is left to settle and is then ended, with all that it
/// started. If it had died of a signal or with a status that no step asked for, the test fails.
pub struct Flow {
    // Dropped in this order: the program, then what served it.
    terminal: Option<Terminal>,
    #[cfg(feature = "full")]
    traffic: traffic::Traffic,
    copy: Option<WorkCopy>,
    /// None until a program starts, and for a flow that is not isolated.
    home: Option<Arc<Home>>,
    options: Options,
    journal: Journal,
    /// In a plain `#[test]` there is no runner to say that the test passed.
    owns_run: bool,
    next_place: Option<Place>,
    history: History,
    /// The last input selected from a checklist, which a step about the next question then confirms.
    may_confirm: bool,
    exit_was_checked: bool,
}

/// What a verb does with the result of its `try_` twin.
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => {
            TestRun::current().inspect(|run| run.raise(&error));
            panic!("{error}")
        }
    }
}

impl Flow {
    /// Starts a program in a terminal, with the default options.
    ///
    /// ```
    /// newb::Flow::spawn("read name; echo hello $name").type_text("Ann").press("Enter").see("hello Ann");
    /// ```
    #[track_caller]
    pub fn spawn(command: impl Into<Command>) -> Self {
        Self::builder().spawn(command)
    }

    /// [`spawn`](Self::spawn), returning its failure.
    #[track_caller]
    pub fn try_spawn(command: impl Into<Command>) -> Result<Self> {
        Self::builder().try_spawn(command)
    }

    /// Options for a flow: its folder, environment, size and more.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Ends the flow now. In a plain `#[test]`, this is what saves a [named cassette](Builder::cassette).
    #[track_caller]
    pub fn finish(&mut self) {
        or_panic(self.try_finish());
    }

    /// [`finish`](Self::finish), returning its failure.
    pub fn try_finish(&mut self) -> Result<()> {
        let result = self.end();
        self.close();
        result?;
        #[cfg(feature = "full")]
        self.traffic.drain()?;
        if self.owns_run && self.options.cassette.is_some() { self.run().finish() } else { Ok(()) }
    }

    /// Gives the next verb a place other than its caller's.
    pub(crate) fn at(&mut self, place: Place) -> &mut Self {
        self.next_place = Some(place);
        self
    }

    pub(crate) fn run(&self) -> &Arc<TestRun> {
        self.journal.run()
    }

    fn console(&self) -> Result<MutexGuard<'_, Console>> {
        let terminal = self.terminal.as_ref();
        terminal
            .map(Terminal::console)
            .ok_or_else(|| Error::undecided("This flow has no program: none was spawned, or it was finished."))
    }

    /// Runs one verb: numbers it, writes it in the transcript, and makes its failure explain itself.
    #[track_caller]
    fn perform<T>(
        &mut self,
        verb: &'static str,
        text: &str,
        body: impl FnOnce(&mut Self, &mut Step) -> Result<T>,
    ) -> Result<T> {
        let mut step = self.journal.begin(verb, text, self.next_place.take().unwrap_or(Place::caller()));
        let result = self.require_secrets(text).and_then(|()| body(self, &mut step));
        let result = self.blame_traffic(self.hint_at_home(result));
        self.journal.end(step, result, self.console().ok().as_deref_mut())
    }

    /// Every action and check comes through here, its secrets already put in.
    fn act(&mut self, action: &Action) -> Result<()> {
        let mut console = self.console()?;
        plan::act(&mut console, action, &self.run().masker)?;
        drop(console);
        self.may_confirm &= matches!(action, Action::Require(_));
        if let Action::Type(text) | Action::Answer(text) | Action::Paste(text) = action {
            self.history.typed = Some(text.clone());
            if self.run().masker.is_secret(text) {
                self.history.secret = Some(text.clone());
            }
        }
        self.exit_was_checked |= matches!(action, Action::Require(check) if check.asks_for_status());
        Ok(())
    }

    /// A request that could not be served explains more than whatever the program did about it.
    fn blame_traffic<T>(&self, result: Result<T>) -> Result<T> {
        #[cfg(feature = "full")]
        self.traffic.check()?;
        result
    }

    fn require_secrets(&self, text: &str) -> Result<()> {
        let is_unset = |name: &&String| {
            let placeholder = format!("${{{name}}}");
            text.contains(&placeholder) && self.run().masker.expand(&placeholder) == placeholder
        };
        match self.options.secrets.iter().find(is_unset) {
            Some(name) => {
                Err(Error::undecided(format!("The secret {name} is not set. Set that environment variable.")))
            }
            None => Ok(()),
        }
    }

    fn close(&mut self) {
        if let Some(terminal) = self.terminal.take() {
            self.run().keep_screens(self.journal.flow, terminal.console().take_history());
        }
    }

    fn end(&self) -> Result<()> {
        let Ok(mut console) = self.console() else { return Ok(()) };
        let rested = console.await_last_rest();
        #[cfg(feature = "full")]
        self.traffic.catch_up();
        let unasked = |exit: &Exit| *exit != Exit::Status(0) && !self.exit_was_checked && !console.died_of_interrupt();
        let crash = console.exit().filter(unasked).map(|exit| {
            Error::failed(format!(
                "The program {exit}, which no step asked for.\nIf that is right, end the test with the step `exit` and {}.",
                exit.status()
            ))
        });
        drop(console);
        let result = self.blame_traffic(self.hint_at_home(crash.map_or(rested, Err)));
        result.or_else(|error| self.journal.end(self.journal.ending(), Err(error), self.console().ok().as_deref_mut()))
    }
}

impl Drop for Flow {
    fn drop(&mut self) {
        let result = if std::thread::panicking() { Ok(()) } else { self.end() };
        self.close();
        if std::thread::panicking() {
            plain_test::note_panic();
        }
        let saves = self.owns_run && !std::thread::panicking();
        let result = result.and_then(|()| if saves { plain_test::end_flow(&self.run().cassette) } else { Ok(()) });
        if self.owns_run {
            self.run().take_notices().iter().for_each(|notice| eprintln!("{notice}"));
        }
        match result {
            Err(error) if !self.owns_run => self.run().fail_late(error),
            result => or_panic(result),
        }
    }
}

impl std::fmt::Debug for Flow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Flow").finish_non_exhaustive()
    }
}
