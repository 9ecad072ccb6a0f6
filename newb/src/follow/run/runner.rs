//! The state of a page that is being followed, and how its faults are reported.

use newb_core::base::error::Error;
use newb_core::base::text;

use crate::docs::Location;
use crate::follow::attempt_shell::AttemptShell;
use crate::follow::cause;
use crate::follow::output::Comparison;
use crate::follow::plan::{PageCommand, RunBy};
use crate::follow::report::{BlockReport, DocsLine, Fate, show};
use crate::follow::update::StaleOutput;

pub(super) struct PageRunner<'a, 'b, 'c> {
    pub visit: &'b mut AttemptShell<'c>,
    pub block: usize,
    /// What `$?` is for the next command.
    pub status: i32,
    /// What each earlier command of the block printed.
    pub printed: Vec<String>,
    pub jobs: Vec<BackgroundJob<'a>>,
    pub stale: Vec<StaleOutput<'a>>,
}

/// A command that goes on in the background.
pub(super) struct BackgroundJob<'a> {
    pub command: &'a PageCommand<'a>,
    pub block: usize,
}

/// What came of all the commands on a line.
#[derive(Default)]
pub(super) struct LineOutcome<'a> {
    pub output: String,
    pub failure: Option<(&'a PageCommand<'a>, i32)>,
    /// It has not ended, so it may print more.
    pub is_up: bool,
}

impl PageRunner<'_, '_, '_> {
    pub(super) fn report(&mut self, block: usize) -> &mut BlockReport {
        &mut self.visit.report.blocks[block]
    }

    pub(super) fn blame_block(&mut self) {
        if self.visit.report.blocks.iter().all(|block| block.fate != Fate::Failed) {
            self.report(self.block).fate = Fate::Failed;
        }
    }

    pub(super) fn line(&self, at: &Location, text: &str) -> DocsLine {
        DocsLine::at(self.visit.docs, &at.file, at.line).unwrap_or_else(|| DocsLine::new(at, text))
    }

    pub(super) fn fail(
        &mut self,
        command: &PageCommand<'_>,
        status: i32,
        output: &str,
        what: &str,
        diff: Option<String>,
    ) -> Error {
        let (output, line) = (self.visit.masker.mask(output), self.line(command.at, &command.text));
        let cause = cause::of(status, &command.text, &output);
        self.visit.report.add_failure(&command.text, Some(status), &output, Some(line)).cause = Some(cause);
        let noun = if matches!(command.program, RunBy::Shell) { "command" } else { "code" };
        let fault = format!(
            "The {noun} at {} {what} with status {status}:\n{}\n{}",
            command.at,
            show(&command.text, &output),
            diff.unwrap_or_default()
        );
        cause::explain(cause, fault.trim_end(), self.visit.has_network)
    }

    pub(super) fn diff(&self, comparison: &Comparison, shown: &str, real: &str) -> String {
        let diff = comparison.diff(&self.visit.masker.mask(shown), &self.visit.masker.mask(real));
        format!("The page shows (-) other output than it printed (+):\n{}\n", text::indent(&diff))
    }
}
