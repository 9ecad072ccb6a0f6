//! What every newcomer does with its shell, in one place, so that recording, replay and the literal
//! newcomer judge a command alike.

use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;
use newb_core::terminal::shell::{self, Script, syntax};

use super::friction::{self, AttemptReport, DocsLine, FrictionKind};
use super::recording::{Keys, Note};
use super::shell::Shell;
use crate::docs::Docs;

/// One attempt under way.
pub(crate) struct AttemptShell<'a> {
    pub shell: &'a mut Shell,
    pub docs: &'a Docs,
    pub masker: &'a Masker,
    pub report: &'a mut AttemptReport,
}

/// What came of a command.
pub(super) struct Ending {
    /// 0 only if no part of it failed; none if it had to be stopped.
    pub status: Option<i32>,
    /// Masked.
    pub output: String,
    /// Its last part succeeded.
    pub ended_well: bool,
}

impl AttemptShell<'_> {
    /// False if the command has ended, so that nothing was sent.
    pub(super) fn send(&mut self, keys: &Keys) -> Result<bool> {
        match keys {
            Keys::Type(text) => {
                let text = self.shell.local(text);
                self.shell.send(|console| console.type_text(&text))
            }
            Keys::Press(key) => self.shell.send(|console| console.press(*key)),
        }
    }

    /// Puts a command in the report. If it still runs, the next order stops it. With no `source`, one is looked for.
    pub(super) fn conclude(
        &mut self,
        command: &str,
        mut status: Option<i32>,
        source: Option<DocsLine>,
    ) -> Result<Ending> {
        let scan = syntax::scan(command);
        if scan.starts_background() && status.is_some() {
            self.shell.let_background_start();
        }
        let (output, ended_well) =
            (self.masker.mask(&self.shell.output()), status.is_some() && self.shell.ended_well());
        let is_checked = scan.starts_background() && status == Some(0);
        if is_checked {
            status = self.shell.ask("newb_check_jobs")?;
        }
        let source = source.or_else(|| (status != Some(0)).then(|| DocsLine::of_command(self.docs, command))?);
        self.report.add_command(command, status, &output, source);
        Ok(Ending { status, output, ended_well: ended_well && (!is_checked || status == Some(0)) })
    }

    pub(super) fn add_note(&mut self, note: &Note) {
        let line = note.misled_by.as_ref().and_then(|(page, line)| DocsLine::at(self.docs, page, *line));
        let kind = if line.is_some() { FrictionKind::MisleadingDocs } else { FrictionKind::Guess };
        self.report.add_remark(kind, &note.text, line);
    }

    /// Runs the test's own scripts until one fails, and says how it did. Running out of time is no
    /// verdict either way.
    pub(super) fn first_failure(&mut self, scripts: &[String]) -> Result<Option<String>> {
        for script in scripts {
            let strict = Script::stopping_at_failure(script);
            if strict.needs_bash && !self.shell.sees_into_pipelines {
                return Err(shell::no_bash("in the runtime").reword(|cause| format!("{script}\n{cause}")));
            }
            let status = self.shell.run_apart(&strict.text)?;
            let shown = friction::show(script, &self.shell.output());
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
