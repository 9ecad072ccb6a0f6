//! What every newcomer does with its shell, in one place, so that recording, replay and the literal
//! newcomer judge a command alike.

use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;
use newb_core::terminal::shell::{self, Script, syntax};

use super::cause;
use super::report::{self, AttemptReport, DocsLine, RanCommand, RanScripts};
use crate::docs::Docs;
use crate::runtime::Shell;

/// One attempt under way.
pub(crate) struct AttemptShell<'a> {
    pub shell: &'a mut Shell,
    pub docs: &'a Docs,
    pub masker: &'a Masker,
    pub report: &'a mut AttemptReport,
    pub has_network: bool,
}

/// What came of a command.
pub(crate) struct Ending {
    /// 0 only if no part of it failed; none if it had to be stopped.
    pub status: Option<i32>,
    pub output: String,
    /// Its last part succeeded.
    pub ended_well: bool,
}

impl AttemptShell<'_> {
    /// Puts a model's command in the report. If it still runs, the next order stops it.
    pub(crate) fn conclude(&mut self, command: &str, status: Option<i32>) -> Result<Ending> {
        let mut ending =
            if syntax::scan(command).starts_background() { self.await_jobs(status, 0)? } else { self.ending(status) };
        ending.output = self.masker.mask(&ending.output);
        self.report.add_command(command, ending.status, &ending.output);
        if ending.status != Some(0) {
            self.report.add_failure(command, ending.status, &ending.output, DocsLine::of_command(self.docs, command));
        }
        Ok(ending)
    }

    fn ending(&self, status: Option<i32>) -> Ending {
        Ending { status, output: self.shell.output(), ended_well: status.is_some() && self.shell.ended_well() }
    }

    /// For a command that has started jobs: one that dies at once fails it. Its output is not masked yet.
    pub(super) fn await_jobs(&mut self, status: Option<i32>, label: usize) -> Result<Ending> {
        if status.is_some() {
            self.shell.let_background_start();
        }
        let mut ending = self.ending(status);
        if status == Some(0) {
            ending.status = self.shell.check_jobs(label)?;
            ending.ended_well &= ending.status == Some(0);
        }
        Ok(ending)
    }

    /// What the scripts export reaches every later command.
    pub(crate) fn set_up(&mut self, scripts: &[String]) -> Result<()> {
        let fault = self.run_scripts(scripts, "setup", Shell::run_setup, |ran| &mut ran.setup)?;
        let Some(fault) = fault else { return Ok(()) };
        let is_offline = !self.has_network && cause::lacks_network(&fault);
        let advice =
            if is_offline { "\nIt needs the network. Allow that with `network: true` (or --network)." } else { "" };
        Err(Error::undecided(format!("`setup` {fault}{advice}")))
    }

    /// Runs the test's own scripts until one fails, and says how it did. Running out of time is no
    /// verdict either way.
    pub(crate) fn first_failure(&mut self, scripts: &[String]) -> Result<Option<String>> {
        self.run_scripts(scripts, "verify", Shell::run_apart, |ran| &mut ran.verify)
    }

    fn run_scripts(
        &mut self,
        scripts: &[String],
        key: &str,
        run: fn(&mut Shell, &str) -> Result<Option<i32>>,
        list: fn(&mut RanScripts) -> &mut Vec<RanCommand>,
    ) -> Result<Option<String>> {
        for script in scripts {
            let strict = Script::stopping_at_failure(script);
            if strict.needs_bash && !self.shell.sees_into_pipelines {
                return Err(shell::no_bash("in the runtime").reword(|cause| format!("{script}\n{cause}")));
            }
            let status = run(self.shell, &strict.text)?;
            self.shell.show_as(&format!("{}  # {key}", script.trim_end()));
            let output = self.masker.mask(&self.shell.output());
            let ran = RanCommand { command: script.clone(), status, output: report::tail(&output) };
            list(&mut self.report.scripts).push(ran);
            let shown = report::show(script, &output);
            match status {
                Some(0) if syntax::scan(script).starts_background() => self.shell.let_background_start(),
                Some(0) => {}
                Some(status) => return Ok(Some(format!("failed with status {status}:\n{shown}"))),
                None => {
                    let seconds = self.shell.timeout.as_secs_f64();
                    return Err(Error::undecided(format!(
                        "This had not ended after {seconds} s:\n{shown}\nIf it is only slow, raise `timeout`."
                    )));
                }
            }
        }
        Ok(None)
    }
}
