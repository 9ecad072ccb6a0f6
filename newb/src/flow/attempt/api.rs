//! Attempts from Rust. Nothing runs until `verify`, so an attempt that never gets there fails its test.

use newb_core::base::error::Result;

use super::{AttemptReport, Task, carry_out};
use crate::flow::run::or_panic;
use crate::flow::{Builder, Flow, Place};

/// A newcomer's try at a goal, with only the docs, the package's programs and a terminal.
///
/// ```no_run
/// let report = newb::Flow::builder()
///     .docs("README.md")
///     .attempt("Create a project called demo")
///     .verify("test -f demo/config.toml");
/// assert!(report.friction.is_empty());
/// ```
#[must_use = "an attempt runs only when `verify` is called"]
pub struct Attempt {
    /// Taken when the attempt runs.
    builder: Option<Builder>,
    task: Task,
    place: Place,
}

impl Flow {
    /// An attempt with the default options: the docs are the current folder.
    #[track_caller]
    pub fn attempt(goal: impl Into<String>) -> Attempt {
        Self::builder().attempt(goal)
    }
}

impl Builder {
    /// An attempt with these options. It uses `docs`, `files`, `env`, `secrets`, `runtime`, `model`
    /// and `cassette`. `timeout` is the limit for one command, 120 seconds by default.
    #[track_caller]
    pub fn attempt(self, goal: impl Into<String>) -> Attempt {
        Attempt { builder: Some(self), task: Task { goal: goal.into(), ..Task::default() }, place: Place::caller() }
    }
}

impl Attempt {
    /// Adds a shell command to run in the work folder before the newcomer starts.
    pub fn setup(mut self, command: impl Into<String>) -> Self {
        self.task.setup.push(command.into());
        self
    }

    /// With no model, leaves out every command of the docs that has this text.
    pub fn skip(mut self, text: impl Into<String>) -> Self {
        self.task.skip.push(text.into());
        self
    }

    /// Whether the newcomer may use the network, unrecorded. By default it may not.
    pub fn network(mut self, allowed: bool) -> Self {
        self.task.network = allowed;
        self
    }

    /// Makes the attempt. This shell command, which the newcomer never sees, must fail in the work
    /// folder before it and succeed after it.
    #[track_caller]
    pub fn verify(self, command: impl Into<String>) -> AttemptReport {
        or_panic(self.try_verify(command))
    }

    /// [`verify`](Self::verify), returning its failure.
    #[track_caller]
    pub fn try_verify(mut self, command: impl Into<String>) -> Result<AttemptReport> {
        self.task.verify.push(command.into());
        let (report, result) = carry_out(self.builder.take().unwrap_or_default(), &self.task);
        result.map(|()| report)
    }
}

impl Drop for Attempt {
    fn drop(&mut self) {
        if self.builder.is_some() && !std::thread::panicking() {
            panic!("The attempt at {} never ran. End it with `.verify(COMMAND)`.", self.place);
        }
    }
}

impl std::fmt::Debug for Attempt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Attempt").finish_non_exhaustive()
    }
}
