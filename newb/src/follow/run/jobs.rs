//! Servers and other commands that go on in the background.

use newb_core::base::error::Result;

use super::runner::{BackgroundJob, PageRunner};
use crate::follow::plan::{PageCommand, RunBy};
use crate::follow::report::Fate;
use crate::runtime::quoted;

/// Where the output of a job goes, as a word of the shell. On the terminal, it would get mixed into
/// that of later commands.
pub(super) fn log(label: usize) -> String {
    format!("\"$newb_temp/.newb-log-{label}\"")
}

impl<'a> PageRunner<'a, '_, '_> {
    /// A reader would open another terminal. There is only one here, so the server makes way and is
    /// started again in the background.
    pub(super) fn keep_up(&mut self, command: &'a PageCommand<'a>) -> Result<()> {
        let (shell, label) = (&mut *self.visit.shell, self.jobs.len());
        let listens = shell.is_serving();
        shell.interrupt()?;
        let line = match &command.program {
            RunBy::Shell => command.text.clone(),
            RunBy::JavaScript(line) => line.clone(),
            RunBy::Python | RunBy::PythonPrompt => format!("python3 -c {}", quoted(&command.text)),
        };
        // Some servers stop at the end of their input.
        let input = format!("\"$newb_temp/.newb-input-{label}\"");
        let status = shell.ask(&format!("mkfifo {input}\n{{ {line}\n}} >{} 2>&1 <>{input} &", log(label)))?;
        shell.let_background_start();
        if listens {
            shell.await_serving();
        }
        self.jobs.push(BackgroundJob { command, block: self.block });
        let ending = self.visit.await_jobs(status, label)?;
        match ending.status {
            Some(0) => Ok(()),
            status => {
                let output = self.read_log(label)?;
                Err(self.fail(
                    command,
                    status.unwrap_or(1),
                    &output,
                    "is a server, and when it was started again in the background it failed",
                    None,
                ))
            }
        }
    }

    pub(super) fn read_log(&mut self, label: usize) -> Result<String> {
        self.visit.shell.ask(&format!("tail -n 100 {} 2>/dev/null", log(label)))?;
        Ok(self.visit.shell.output())
    }

    /// A job's failure is its own, whichever command was running when it came.
    pub(super) fn check_jobs(&mut self) -> Result<()> {
        let failed = if self.jobs.is_empty() { None } else { self.visit.shell.failed_job()? };
        let Some((label, status)) = failed.filter(|(label, _)| *label < self.jobs.len()) else { return Ok(()) };
        let (output, BackgroundJob { command, block }) = (self.read_log(label)?, &self.jobs[label]);
        let (command, block) = (*command, *block);
        self.report(block).fate = Fate::Failed;
        Err(self.fail(command, status, &output, "went on in the background, and later failed", None))
    }
}
