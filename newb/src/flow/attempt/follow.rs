//! Following a page from Rust. Nothing runs until `run`, so one that never gets there fails its test.

use newb_core::base::error::Result;

use super::{AttemptReport, Task, carry_out};
use crate::flow::run::or_panic;
use crate::flow::{Builder, Flow, Place};

/// Does what a page of the docs says, with no model, and compares what it shows with what happens.
///
/// ```no_run
/// newb::Flow::follow("README.md#quick-start").skip("cargo install").run();
/// ```
#[must_use = "a page is followed only when `run` is called"]
pub struct Follow {
    /// Taken when it runs.
    builder: Option<Builder>,
    task: Task,
    place: Place,
}

impl Flow {
    /// Follows `PAGE` or `PAGE#SECTION`, with the default options.
    #[track_caller]
    pub fn follow(page: impl Into<String>) -> Follow {
        Self::builder().follow(page)
    }
}

impl Builder {
    /// Follows a page with these options. It uses `files`, `env`, `secrets` and `runtime`.
    /// `timeout` is the limit for one command, 120 seconds by default.
    #[track_caller]
    pub fn follow(self, page: impl Into<String>) -> Follow {
        let task = Task { pages: vec![page.into()], ..Task::default() };
        Follow { builder: Some(self), task, place: Place::caller() }
    }
}

impl Follow {
    /// Adds a page or section to follow next, in the same shell.
    pub fn then(mut self, page: impl Into<String>) -> Self {
        self.task.pages.push(page.into());
        self
    }

    /// Adds a shell command to run in the work folder first. What it exports reaches the page's commands.
    pub fn setup(mut self, command: impl Into<String>) -> Self {
        self.task.setup.push(command.into());
        self
    }

    /// Leaves out every command that has this text.
    pub fn skip(mut self, text: impl Into<String>) -> Self {
        self.task.skip.push(text.into());
        self
    }

    /// Whether the commands may use the network, unrecorded. By default they may not.
    pub fn network(mut self, allowed: bool) -> Self {
        self.task.network = allowed;
        self
    }

    /// Adds a shell command that must succeed in the work folder afterwards.
    pub fn verify(mut self, command: impl Into<String>) -> Self {
        self.task.verify.push(command.into());
        self
    }

    /// Follows the page, and gives what became of each block.
    #[track_caller]
    pub fn run(self) -> AttemptReport {
        or_panic(self.try_run())
    }

    /// [`run`](Self::run), returning its failure.
    #[track_caller]
    pub fn try_run(mut self) -> Result<AttemptReport> {
        let (report, result) = carry_out(self.builder.take().unwrap_or_default(), &self.task);
        result.map(|()| report)
    }
}

impl Drop for Follow {
    fn drop(&mut self) {
        if self.builder.is_some() && !std::thread::panicking() {
            panic!("The page at {} was never followed. End with `.run()`.", self.place);
        }
    }
}

impl std::fmt::Debug for Follow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Follow").finish_non_exhaustive()
    }
}
