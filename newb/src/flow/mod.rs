//! The public verbs, their transcript and their failure text. Joins the modules below it; the Rust
//! API, the YAML runner and the command line all come through here.

#[cfg(feature = "full")]
pub(crate) mod attempt;
mod builder;
mod checks;
mod environment;
mod failure;
mod inline_text;
mod journal;
mod macros;
#[cfg(feature = "full")]
mod observe;
mod options;
mod plain_test;
mod programs;
#[cfg(feature = "full")]
pub(crate) mod question;
pub(crate) mod review;
mod run;
mod scenario;
mod sentence;
#[cfg(feature = "full")]
pub(crate) mod snapshot;
mod step;
#[cfg(feature = "full")]
pub(crate) mod traffic;
mod verbs;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use builder::Builder;
#[cfg(feature = "full")]
pub(crate) use checks::check;
use environment::Environment;
#[cfg(feature = "full")]
pub(crate) use environment::{Home, file_name_fault, program_env, stub_name_fault};
pub(crate) use journal::Journal;
use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;
use newb_core::plan::Action;
use newb_core::scenario::Output;
use newb_core::terminal::{Command, Console};
#[cfg(feature = "full")]
pub(crate) use observe::Observation;
use options::Options;
use parking_lot::MutexGuard;
use programs::Programs;
pub(crate) use run::{TestRun, or_panic};
#[cfg(feature = "full")]
pub(crate) use sentence::Reader;
pub(crate) use step::{Place, Step, Unreached};

/// One story about a tool: its programs, commands, files and docs, and the steps taken with them.
///
/// Each verb panics at the caller's line when it fails, and returns the flow so that verbs chain.
/// Each has a `try_` twin that returns the failure instead.
///
/// When the flow is dropped, its programs are left to settle and are then ended, with all that they
/// started. If one had died of a signal or with a status that no step asked for, the test fails.
pub struct Flow {
    // Dropped in this order: the programs, then what served them.
    programs: Programs,
    environment: Environment,
    options: Arc<Options>,
    journal: Journal,
    /// In a plain `#[test]` there is no runner to say that the test passed.
    owns_run: bool,
    next: NextStep,
    /// For one wait of the step that is being taken.
    timeout: Duration,
    /// What is still to be run as the flow ends.
    teardown: Vec<Command>,
}

/// What the next step has in place of the usual.
#[derive(Default)]
struct NextStep {
    place: Option<Place>,
    number: Option<usize>,
    timeout: Option<Duration>,
}

impl Flow {
    /// Ends the flow now. In a plain `#[test]`, this is what saves a [named cassette](Builder::cassette).
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo Saved");
    /// flow.see("Saved").finish();
    /// ```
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
        self.environment.traffic.drain()?;
        if self.owns_run && self.options.cassette.is_some() { self.test_run().finish() } else { Ok(()) }
    }

    /// Gives the next step this limit for a wait, in place of the flow's.
    ///
    /// ```
    /// newb::Flow::new().within(std::time::Duration::from_secs(60)).run("sleep 0.1");
    /// ```
    pub fn within(&mut self, limit: Duration) -> &mut Self {
        self.next.timeout = Some(limit.min(newb_core::settings::MAX_WAIT));
        self
    }

    /// The folder that programs start in. A temporary one lasts as long as the flow.
    ///
    /// ```
    /// let flow = newb::Flow::builder().file("a.txt", "hello").build();
    /// assert!(flow.folder().join("a.txt").exists());
    /// ```
    pub fn folder(&self) -> PathBuf {
        self.environment.folder()
    }

    /// What `${name}` stands for in a step.
    ///
    /// ```
    /// let port: u16 = newb::Flow::new().value("newb.port").unwrap().parse().unwrap();
    /// ```
    pub fn value(&self, name: &str) -> Option<String> {
        self.environment.define_values();
        self.test_run().masker.value(name)
    }

    /// What the last command that passed [`run`](Self::run) did.
    ///
    /// ```
    /// assert_eq!(newb::Flow::new().run("echo hi").last_run().unwrap().stdout, b"hi\n");
    /// ```
    pub fn last_run(&self) -> Option<&Output> {
        self.programs.last_run.as_ref()
    }

    /// Gives the next verb a place other than its caller's.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn at(&mut self, place: Place) -> &mut Self {
        self.next.place = Some(place);
        self
    }

    /// Gives the next verb the number that its step has in a file.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn numbered(&mut self, number: usize) -> &mut Self {
        self.next.number = Some(number);
        self
    }

    pub(crate) fn test_run(&self) -> &Arc<TestRun> {
        self.journal.run()
    }

    fn console(&self) -> Result<MutexGuard<'_, Console>> {
        self.programs.current.console()
    }

    fn outward_masker(&self) -> Masker {
        self.environment.outward_masker()
    }

    /// Runs one verb: numbers it, writes it in the transcript, and makes its failure explain itself.
    #[track_caller]
    fn perform<T>(
        &mut self,
        verb: &'static str,
        text: &str,
        body: impl FnOnce(&mut Self, &mut Step) -> Result<T>,
    ) -> Result<T> {
        let (NextStep { place, number, timeout }, usual) = (std::mem::take(&mut self.next), self.timeout);
        let mut step = self.journal.begin(verb, text, place.unwrap_or(Place::caller()));
        step.number = number.or(step.number);
        self.environment.define_values();
        timeout.into_iter().for_each(|limit| self.set_timeout(limit));
        let result = self.require_secrets(text).and_then(|()| body(self, &mut step));
        timeout.into_iter().for_each(|_| self.set_timeout(usual));
        self.conclude(step, result)
    }

    /// Writes a step down, with the screen that it is about and with what else may explain its failure.
    fn conclude<T>(&self, mut step: Step, result: Result<T>) -> Result<T> {
        let has_screen = self.programs.has_terminal()
            && !matches!(step.verb, "run" | "setup" | "teardown")
            && (step.verb != "spawn" || result.is_ok());
        step.program = has_screen.then_some(self.programs.current.number);
        let result = match has_screen {
            true => self.environment.hint_at_home(result, || self.programs.current.showing()),
            false => result,
        };
        let result =
            result.map_err(|error| error.reword(|cause| cause.to_owned() + &self.programs.unseen_crashes(has_screen)));
        let mut console = self.console().ok().filter(|_| has_screen && step.verb != "spawn");
        self.journal.end(step, self.environment.blame_traffic(result), console.as_deref_mut())
    }

    fn set_timeout(&mut self, limit: Duration) {
        self.timeout = limit;
        self.programs.set_timeout(limit);
    }

    /// Every action and check comes through here, its secrets already put in.
    fn act(&mut self, action: &Action) -> Result<()> {
        self.journal.note(action);
        self.programs.act(action, &self.journal.run().masker)
    }

    fn require_secrets(&self, text: &str) -> Result<()> {
        let is_unset =
            |name: &&String| text.contains(&format!("${{{name}}}")) && self.test_run().masker.value(name).is_none();
        match self.options.secrets.iter().find(is_unset) {
            Some(name) => {
                Err(Error::undecided(format!("The secret {name} is not set. Set that environment variable.")))
            }
            None => Ok(()),
        }
    }

    /// Holds each program to the end-of-test rule, and then tears down, whatever has happened.
    fn end(&mut self) -> Result<()> {
        let mut result = Ok(());
        for number in self.programs.numbers() {
            if result.is_ok() && !std::thread::panicking() {
                self.programs.make_current(number);
                let ended = self.programs.judge_end();
                self.environment.traffic_catch_up();
                result = self
                    .environment
                    .blame_traffic(ended)
                    .or_else(|error| self.conclude(self.journal.ending(), Err(error)));
            }
        }
        for command in std::mem::take(&mut self.teardown) {
            result = result.and(self.run_fixture("teardown", &command));
        }
        result
    }

    fn close(&mut self) {
        for (number, history) in self.programs.close() {
            self.test_run().keep_screens(number, history);
        }
    }
}

impl Drop for Flow {
    fn drop(&mut self) {
        let result = self.end().or_else(|error| if std::thread::panicking() { Ok(()) } else { Err(error) });
        self.close();
        let run = Arc::clone(self.test_run());
        if run.settings.keep_work && (std::thread::panicking() || run.worst().is_some()) {
            let tell = |kept: PathBuf| format!("Kept the work folder: {}", kept.display());
            let kept = self.environment.keep_work_folder();
            kept.into_iter().for_each(|kept| run.notice(kept.map_or_else(|error| error.to_string(), tell)));
        }
        if std::thread::panicking() {
            plain_test::note_panic();
        }
        let saves = self.owns_run && !std::thread::panicking();
        let result = result.and_then(|()| if saves { plain_test::end_flow(&self.test_run().cassette) } else { Ok(()) });
        if self.owns_run {
            self.test_run().take_notices().iter().for_each(|notice| eprintln!("{notice}"));
        }
        match result {
            Err(error) if !self.owns_run => self.test_run().fail_late(error),
            result => or_panic(result),
        }
    }
}

impl std::fmt::Debug for Flow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Flow").finish_non_exhaustive()
    }
}
