//! Takes a page's steps in order, in one shell, and judges each. The first command that fails ends
//! it. Output that differs is noted, and the page is followed on.

mod files;
mod jobs;
mod judge;
mod runner;

use newb_core::base::error::{Error, Result};
use newb_core::terminal::shell::syntax;

use self::jobs::log;
use self::runner::{BackgroundJob, LineOutcome, PageRunner};
use super::attempt_shell::AttemptShell;
use super::dialogue::Dialogue;
use super::output::{Comparison, shows_the_end};
use super::plan::{CommandLine, PageBlock, PageCommand, PageStep, RunBy, ServerRule, text_of};
use super::report::{BlockKind, Cause, Fate, FrictionKind, show};
use super::update::StaleOutput;
use super::watch::{CommandEnd, CommandWatch};

/// Follows the blocks, whose fates go in the report. Gives the output that is not as shown.
pub(super) fn follow<'a>(blocks: &'a [PageBlock<'a>], visit: &mut AttemptShell<'_>) -> Result<Vec<StaleOutput<'a>>> {
    visit.report.blocks = blocks.iter().map(PageBlock::report).collect();
    let mut runner =
        PageRunner { visit, block: 0, status: 0, printed: Vec::new(), jobs: Vec::new(), stale: Vec::new() };
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| !block.steps.is_empty()) {
        runner.block = index;
        if let Err(error) = runner.take(block) {
            runner.blame_block();
            // Output that differed earlier may be the cause.
            let earlier: String = runner.stale.iter().map(|stale| format!("\n{}", stale.describe())).collect();
            return Err(error.reword(|fault| format!("{fault}{earlier}")));
        }
    }
    runner.check_jobs()?;
    Ok(runner.stale)
}

impl<'a> PageRunner<'a, '_, '_> {
    fn take(&mut self, block: &'a PageBlock<'a>) -> Result<()> {
        let tests: Vec<String> = block.needs_one_of.iter().map(|program| format!("command -v {program}")).collect();
        if !tests.is_empty() && self.visit.shell.ask(&tests.join(" || "))? != Some(0) {
            let guess = "that a block holds no commands, as it has no prompt and names no installed program";
            let line = block.runs().next().map(|run| self.line(run.at(), &run.text()));
            self.visit.report.add_remark(FrictionKind::Guess, guess, line);
            for index in block.runs().filter_map(|run| run.shown?.block).chain([self.block]) {
                self.report(index).skip("no program that it names is installed");
            }
            return Ok(());
        }
        self.printed.clear();
        if block.kind != BlockKind::Skipped {
            self.report(self.block).fate = Fate::Passed;
        }
        let mut may_fail = block.must_fail;
        for step in &block.steps {
            match step {
                PageStep::Run(run) => may_fail &= !self.run(run, may_fail)?,
                PageStep::File(file) => self.provide(file)?,
                PageStep::Skip { .. } => {}
            }
        }
        if may_fail && block.kind != BlockKind::Skipped {
            let last = self.visit.report.commands.last().map(|ran| show(&ran.command, &ran.output)).unwrap_or_default();
            return Err(Error::failed(format!(
                "The block at {} is marked `fails`, but it succeeded:\n{last}",
                block.at
            )));
        }
        Ok(())
    }

    /// True if it failed, as it was meant to.
    fn run(&mut self, run: &'a CommandLine<'a>, is_marked: bool) -> Result<bool> {
        let (text, shown) = (run.text(), run.shown.map(|shown| text_of(shown.lines)));
        let comparison = Comparison::for_command(&text);
        let mut dialogue = Dialogue::new(shown.as_deref().unwrap_or_default(), &comparison);
        let mut outcome = LineOutcome::default();
        for (index, command) in run.commands.iter().enumerate() {
            if outcome.failure.is_some() && (command.needs_success || shown.is_none()) {
                break;
            }
            let label = self.start(command, run)?;
            let server = (index + 1 == run.commands.len()).then_some(run.server);
            let (shell, masker) = (&mut *self.visit.shell, self.visit.masker);
            let mut watch = CommandWatch {
                shell,
                masker,
                comparison: &comparison,
                shown: shown.as_deref(),
                earlier: &outcome.output,
                server,
            };
            let in_place =
                |fault: &str| format!("The command at {} cannot be answered as the page shows. {fault}", command.at);
            let end = watch
                .until_end(&mut dialogue)
                .map_err(|error| if dialogue.has_begun() { error.reword(in_place) } else { error })?;
            self.conclude(command, run, end, label, &mut outcome)?;
        }
        if dialogue.has_begun() {
            self.report(self.block).kind = BlockKind::Dialogue;
        }
        let agrees = run.shown.map(|shown| self.agrees(shown, &dialogue, &comparison, &outcome));
        if let Some((command, status)) = outcome.failure {
            // These are the shell's own failures, and deaths by a signal.
            let is_own = !matches!(status, 126 | 127 | 129..=159);
            let is_shown = agrees == Some(true) && shown.as_deref().is_some_and(shows_the_end);
            if !(run.shows_status || (is_own && (is_marked || is_shown))) {
                let diff = shown
                    .filter(|_| agrees == Some(false))
                    .map(|shown| self.diff(&comparison, &shown, &outcome.output));
                return Err(self.fail(command, status, &outcome.output, "failed", diff));
            }
            self.report(self.block)
                .notes
                .push(format!("line {} ends with status {status}, as the page has it", command.at.line));
        }
        if let Some((shown, agrees)) = run.shown.zip(agrees) {
            let is_plain = dialogue.left_on_screen().is_none_or(|left| !left.contains("[..]")) && !outcome.is_up;
            self.judge(shown, agrees, (run.at(), &text), &outcome.output, is_plain);
        }
        self.printed.push(outcome.output);
        self.check_jobs()?;
        Ok(outcome.failure.is_some())
    }

    /// Gives the label that its jobs will have.
    fn start(&mut self, command: &PageCommand<'_>, run: &CommandLine<'_>) -> Result<usize> {
        let (shell, label, at) = (&mut *self.visit.shell, self.jobs.len(), command.at);
        let scan = syntax::scan(&command.text);
        match &command.program {
            RunBy::Python => shell.start_python(&command.text, "exec", &at.file, at.line),
            RunBy::PythonPrompt => shell.start_python(&command.text, "single", &at.file, at.line),
            RunBy::JavaScript(line) => shell.start(line),
            RunBy::Shell if scan.has_pipe && !shell.sees_into_pipelines => Err(Error::undecided(format!(
                "The command at {at} has a pipeline, and this runtime's shell would hide a failure inside it.\nInstall bash there."
            ))),
            RunBy::Shell if scan.starts_background() && run.shown.is_none() && !scan.is_unfinished => {
                shell.start_after(&format!("{{ {}\n}} >{} 2>&1", command.text, log(label)), self.status)?;
                shell.show_as(&command.text);
                Ok(())
            }
            RunBy::Shell if asks_to_install(command, run) => {
                shell.start_after(&format!("npm_config_yes=true {}", command.text), self.status)
            }
            RunBy::Shell => shell.start_after(&command.text, self.status),
        }?;
        Ok(label)
    }

    fn conclude(
        &mut self,
        command: &'a PageCommand<'a>,
        run: &CommandLine<'_>,
        end: CommandEnd,
        label: usize,
        outcome: &mut LineOutcome<'a>,
    ) -> Result<()> {
        let starts_job = matches!(command.program, RunBy::Shell) && syntax::scan(&command.text).starts_background();
        let (status, mut output) = match &end {
            CommandEnd::Exited(status) if starts_job => {
                self.jobs.push(BackgroundJob { command, block: self.block });
                outcome.is_up = true;
                let ending = self.visit.await_jobs(Some(*status), label)?;
                (
                    ending.status,
                    if ending.status == Some(0) { ending.output } else { ending.output + &self.read_log(label)? },
                )
            }
            CommandEnd::Exited(status) => (Some(*status), self.visit.shell.output()),
            CommandEnd::Left(output) => (Some(0), output.strip_prefix(&outcome.output).unwrap_or(output).to_owned()),
            CommandEnd::Serving | CommandEnd::Asks(_) | CommandEnd::OutOfTime => (None, self.visit.shell.output()),
        };
        output = output.replace("${NEWB_ROOT}", "");
        self.visit.report.add_command(&command.text, status, &self.visit.masker.mask(&output));
        self.status = status.unwrap_or_default();
        outcome.output.extend([output.as_str(), if output.is_empty() { "" } else { "\n" }]);
        outcome.failure = outcome.failure.or(status.filter(|status| *status != 0).map(|status| (command, status)));
        let (fault, advice) = match end {
            CommandEnd::Exited(_) | CommandEnd::Left(_) => return Ok(()),
            CommandEnd::Serving => {
                outcome.is_up = true;
                self.report(self.block).kind = BlockKind::Server;
                return if run.server == ServerRule::Stopped {
                    self.visit.shell.interrupt()
                } else {
                    self.keep_up(command)
                };
            }
            CommandEnd::Asks(prompt) => (
                format!(
                    "waits for input{}",
                    if prompt.is_empty() {
                        String::new()
                    } else {
                        format!(" at {:?}", self.visit.masker.mask(&prompt))
                    }
                ),
                "The page shows no answer to that. Show the prompt with its answer under the command, or a way that asks nothing.",
            ),
            CommandEnd::OutOfTime => (
                format!("had not ended after {} s", self.visit.shell.timeout.as_secs_f64()),
                "If it is only slow, raise `timeout`. If it is meant to stay up, mark its block `newb: server`.",
            ),
        };
        let (output, line) = (self.visit.masker.mask(&outcome.output), self.line(command.at, &command.text));
        self.visit.report.add_failure(&command.text, None, &output, Some(line)).cause = Some(Cause::Page);
        let diff = run
            .shown
            .map(|shown| self.diff(&Comparison::for_command(&run.text()), &text_of(shown.lines), &outcome.output));
        Err(Error::failed(format!(
            "The command at {} {fault}:\n{}\n{}{advice}",
            command.at,
            show(&command.text, &output),
            diff.unwrap_or_default()
        )))
    }
}

/// npm asks before it fetches a package to run, and pages seldom show that. A bare `npm init` would
/// take the same setting for an answer to all of its questions.
fn asks_to_install(command: &PageCommand<'_>, run: &CommandLine<'_>) -> bool {
    let words: Vec<&str> = command.text.split_whitespace().take(3).collect();
    let runs_a_package = match words[..] {
        ["npm", "create" | "exec" | "init", name] => !name.starts_with(['-', '#']),
        ["npx", ..] => true,
        _ => false,
    };
    runs_a_package && !run.shown.is_some_and(|shown| text_of(shown.lines).contains("Ok to proceed?"))
}
