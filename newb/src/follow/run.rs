//! Takes a page's steps in order, in one shell, and judges each. The first command that fails ends
//! it. Output that differs is noted, and the page is followed on.

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::terminal::shell::syntax;

use super::attempt_shell::AttemptShell;
use super::cause;
use super::dialogue::Dialogue;
use super::output::{Comparison, shows_the_end};
use super::plan::{
    CommandLine, FileMode, PageBlock, PageCommand, PageFile, PageStep, RunBy, ServerRule, ShownOutput, text_of,
};
use super::report::{BlockKind, BlockReport, Cause, DocsLine, Fate, FrictionKind, show};
use super::update::StaleOutput;
use super::watch::{CommandEnd, CommandWatch};
use crate::docs::Location;
use crate::runtime::quoted;

/// Follows the blocks, whose fates go in the report. Gives the output that is not as shown.
pub(super) fn follow<'a>(blocks: &'a [PageBlock<'a>], visit: &mut AttemptShell<'_>) -> Result<Vec<StaleOutput<'a>>> {
    visit.report.blocks = blocks.iter().map(PageBlock::report).collect();
    let mut runner =
        PageRunner { visit, block: 0, status: 0, printed: Vec::new(), jobs: Vec::new(), stale: Vec::new() };
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| !block.steps.is_empty()) {
        runner.block = index;
        runner.take(block).inspect_err(|_| runner.blame_block())?;
    }
    runner.check_jobs()?;
    Ok(runner.stale)
}

struct PageRunner<'a, 'b, 'c> {
    visit: &'b mut AttemptShell<'c>,
    block: usize,
    /// What `$?` is for the next command.
    status: i32,
    /// What each earlier command of the block printed.
    printed: Vec<String>,
    jobs: Vec<BackgroundJob<'a>>,
    stale: Vec<StaleOutput<'a>>,
}

/// A command that goes on in the background.
struct BackgroundJob<'a> {
    command: &'a PageCommand<'a>,
    block: usize,
}

/// What came of all the commands on a line.
#[derive(Default)]
struct EntryOutcome<'a> {
    output: String,
    failure: Option<(&'a PageCommand<'a>, i32)>,
    /// It has not ended, so it may print more.
    is_up: bool,
}

/// Where the output of a job goes, as a word of the shell. On the terminal, it would get mixed into
/// that of later commands.
fn log(label: usize) -> String {
    format!("\"$newb_temp/.newb-log-{label}\"")
}

impl<'a> PageRunner<'a, '_, '_> {
    fn report(&mut self, block: usize) -> &mut BlockReport {
        &mut self.visit.report.blocks[block]
    }

    fn blame_block(&mut self) {
        if self.visit.report.blocks.iter().all(|block| block.fate != Fate::Failed) {
            self.report(self.block).fate = Fate::Failed;
        }
    }

    fn line(&self, at: &Location, text: &str) -> DocsLine {
        DocsLine::at(self.visit.docs, &at.file, at.line).unwrap_or_else(|| DocsLine::new(at, text))
    }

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
        let mut outcome = EntryOutcome::default();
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
            let is_own = status < 126;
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
                shell.start_after(&format!("{{ {}\n}} >{} 2>&1", command.text, log(label)), self.status)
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
        outcome: &mut EntryOutcome<'a>,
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

    /// A reader would open another terminal. There is only one here, so the server makes way and is
    /// started again in the background.
    fn keep_up(&mut self, command: &'a PageCommand<'a>) -> Result<()> {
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

    fn read_log(&mut self, label: usize) -> Result<String> {
        self.visit.shell.ask(&format!("tail -n 100 {} 2>/dev/null", log(label)))?;
        Ok(self.visit.shell.output())
    }

    /// A job's failure is its own, whichever command was running when it came.
    fn check_jobs(&mut self) -> Result<()> {
        let failed = if self.jobs.is_empty() { None } else { self.visit.shell.failed_job()? };
        let Some((label, status)) = failed.filter(|(label, _)| *label < self.jobs.len()) else { return Ok(()) };
        let (output, BackgroundJob { command, block }) = (self.read_log(label)?, &self.jobs[label]);
        let (command, block) = (*command, *block);
        self.report(block).fate = Fate::Failed;
        Err(self.fail(command, status, &output, "went on in the background, and later failed", None))
    }

    fn fail(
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
            show(&command.text, if diff.is_some() { "" } else { &output }),
            diff.unwrap_or_default()
        );
        cause::explain(cause, fault.trim_end(), self.visit.has_network)
    }

    fn diff(&self, comparison: &Comparison, shown: &str, real: &str) -> String {
        let diff = comparison.diff(&self.visit.masker.mask(shown), &self.visit.masker.mask(real));
        format!("The page shows (-) other output than it printed (+):\n{}\n", text::indent(&diff))
    }

    fn agrees(
        &self,
        shown: ShownOutput<'_>,
        dialogue: &Dialogue<'_>,
        comparison: &Comparison,
        outcome: &EntryOutcome<'_>,
    ) -> bool {
        let text = text_of(shown.lines);
        // Animated terminals have the author's remarks among the output.
        let unremarked = text.lines().filter(|line| !line.starts_with("// ")).collect::<Vec<_>>().join("\n");
        let readings = [
            Some(text.clone() + &text_of(shown.comments)),
            Some(unremarked).filter(|_| text.contains("// ")),
            dialogue.left_on_screen(),
            Some(text),
        ];
        // A block of output may be that of all the commands in the block before it.
        let whole = shown.block.filter(|_| !self.printed.is_empty()).map(|_| self.printed.concat() + &outcome.output);
        readings.iter().flatten().any(|shown| {
            let agrees = |real: &String| {
                if outcome.is_up {
                    comparison.is_in(&without_job_number(shown), real)
                } else {
                    comparison.matches(shown, real)
                }
            };
            agrees(&outcome.output) || whole.as_ref().is_some_and(agrees)
        })
    }

    /// `is_plain` says that the page could show just what was printed.
    fn judge(
        &mut self,
        shown: ShownOutput<'a>,
        agrees: bool,
        (at, command): (&'a Location, &str),
        output: &str,
        is_plain: bool,
    ) {
        let (block, fate) = (shown.block.unwrap_or(self.block), if agrees { Fate::Passed } else { Fate::Differs });
        if self.report(block).fate != Fate::Differs {
            self.report(block).fate = fate;
        }
        if agrees {
            return;
        }
        let (comparison, text) = (Comparison::for_command(command), text_of(shown.lines));
        let whole = self.printed.concat() + output;
        let changes =
            |real: &str| comparison.diff(&text, real).lines().filter(|line| line.starts_with(['-', '+'])).count();
        let real = if shown.block.is_some() && changes(&whole) < changes(output) { whole.as_str() } else { output };
        let masker = self.visit.masker;
        let diff = comparison.diff(&masker.mask(&text), &masker.mask(real));
        let line = self.line(&shown.lines[0].at, &shown.lines[0].text);
        self.visit.report.add_remark(FrictionKind::DifferentOutput, command, Some(line)).output = Some(diff.clone());
        let is_fit = is_plain && masker.mask(real) == real && !self.visit.shell.has_lost_output();
        let rewritten = is_fit.then(|| comparison.rewrite(&text, real.trim_matches('\n')));
        self.stale.push(StaleOutput { at, command: masker.mask(command), lines: shown.lines, block, diff, rewritten });
    }

    fn provide(&mut self, file: &'a PageFile<'a>) -> Result<()> {
        let shell = &mut *self.visit.shell;
        let path = file
            .path
            .strip_prefix("~/")
            .map_or_else(|| quoted(&file.path), |rest| format!("\"$HOME\"/{}", quoted(rest)));
        let exists = shell.ask(&format!("test -e {path}"))? == Some(0);
        let (contents, verb) = match file.mode {
            FileMode::WriteIfMissing if exists => return Ok(()),
            FileMode::Compare => return self.compare(file, &path),
            FileMode::WriteOrCompare if exists => return self.compare(file, &path),
            FileMode::Append if exists => (shell.attach(&text_of(file.lines))?, "added to"),
            _ => (shell.attach(&text_of(file.lines))?, "wrote"),
        };
        let write = if verb == "wrote" {
            format!("cat {contents} >|{path}")
        } else {
            format!("{{ [ -z \"$(tail -c 1 {path})\" ] || echo; cat {contents}; }} >>{path}")
        };
        let is_script = file.lines.first().is_some_and(|line| line.text.starts_with("#!"));
        let permit = if is_script { format!(" && chmod +x {path}") } else { String::new() };
        if shell.ask(&format!("mkdir -p -- \"$(dirname -- {path})\" && {write}{permit}"))? != Some(0) {
            return Err(Error::failed(format!(
                "The file at {} cannot be written as `{}`:\n{}",
                file.at,
                file.path,
                text::indent(&shell.output())
            )));
        }
        self.report(self.block).notes.push(format!("{verb} {}", file.path));
        Ok(())
    }

    fn compare(&mut self, file: &'a PageFile<'a>, path: &str) -> Result<()> {
        if self.visit.shell.ask(&format!("cat -- {path}"))? != Some(0) {
            return Err(Error::failed(format!(
                "The page shows the file `{}` at {}, and no command has made it.\nIf the reader is to write it, mark the block `newb: file={0}`.",
                file.path, file.at
            )));
        }
        let (real, command) = (self.visit.shell.output().replace("${NEWB_ROOT}", ""), format!("cat {}", file.path));
        let agrees = Comparison::for_command(&command).matches(&text_of(file.lines), &real);
        self.report(self.block).notes.push(format!("compared with {}", file.path));
        if !file.lines.is_empty() {
            self.judge(
                ShownOutput { lines: file.lines, comments: &[], block: None },
                agrees,
                (file.at, &command),
                &real,
                true,
            );
        }
        Ok(())
    }
}

/// A shell at a terminal announces a job, as in `[1] 4242`.
fn without_job_number(shown: &str) -> String {
    let is_announcement =
        |line: &str| line.starts_with('[') && line.chars().all(|c| c.is_ascii_digit() || "[] ".contains(c));
    shown.lines().filter(|line| !is_announcement(line)).collect::<Vec<_>>().join("\n")
}
