//! The verbs for commands, files and further programs, each with its `try_` twin.

use std::path::Path;
use std::time::Duration;

use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::base::text;
use newb_core::cassette::Masker;
use newb_core::plan::{self, Action, TextCheck, Timing};
use newb_core::scenario::{self, FileCheck, Output, Run, RunParts};
use newb_core::terminal::Command;
use newb_core::whole_text;
use serde_json::json;

use super::inline_text::judge_texts;
use super::macros::verbs;
use super::programs::Program;
use super::{Flow, Step};

verbs! {
    /// Runs a command with no terminal, and waits for it to exit with 0. A [`Run`] can ask for more.
    ///
    /// ```
    /// newb::Flow::new().run("true").run(newb::Run::new("echo hello").stdout("hello"));
    /// ```
    fn run / try_run(flow, command: impl Into<Run>) {
        let run = command.into().parts;
        flow.perform("run", &run.command.to_string(), |flow, step| execute(flow, step, &run))
    }

    /// Waits until this file exists. A [`FileCheck`] can ask about its contents.
    ///
    /// ```
    /// newb::Flow::builder().empty_folder().build().run("touch made").file("made");
    /// ```
    fn file / try_file(flow, file: impl Into<FileCheck>) {
        let check = file.into();
        flow.perform("file", &check.path.display().to_string(), |flow, step| compare_file(flow, step, &check))
    }

    /// Checks that nothing is at this path, once the flow's programs are at rest.
    ///
    /// ```
    /// newb::Flow::builder().file("a.lock", "").build().run("rm a.lock").no_file("a.lock");
    /// ```
    fn no_file / try_no_file(flow, path: impl AsRef<Path>) {
        flow.perform("no_file", &path.as_ref().display().to_string(), |flow, _| await_no_file(flow, path.as_ref()))
    }

    /// Starts a program in a terminal of its own. Later steps go to it, and earlier programs stay up.
    ///
    /// ```
    /// newb::Flow::new().start("echo one").see("one").start("echo two").see("two");
    /// ```
    fn start / try_start(flow, command: impl Into<Command>) {
        let command = command.into();
        flow.perform("spawn", &command.to_string(), |flow, _| start(flow, None, &command))
    }

    /// As [`start`](Self::start), with a name for [`switch`](Self::switch).
    ///
    /// ```
    /// newb::Flow::new().start_as("server", "echo up; sleep 60").see("up");
    /// ```
    fn start_as / try_start_as(flow, name: impl AsRef<str>, command: impl Into<Command>) {
        let command = command.into();
        flow.perform("spawn", &command.to_string(), |flow, _| start(flow, Some(name.as_ref()), &command))
    }

    /// Sends later steps to the program of this name.
    ///
    /// ```
    /// newb::Flow::new().start_as("first", "echo one").start("echo two").switch("first").see("one");
    /// ```
    fn switch / try_switch(flow, name: impl AsRef<str>) {
        flow.perform("switch", name.as_ref(), |flow, _| flow.programs.switch(name.as_ref()))
    }

    /// Sends the program a signal, such as `TERM` or `HUP`, once it has settled. It may die of that signal.
    ///
    /// ```
    /// newb::Flow::spawn("trap 'echo bye; exit 0' TERM; echo up; read x").see("up").signal("TERM").see("bye").exit(0);
    /// ```
    fn signal / try_signal(flow, name: impl AsRef<str>) {
        flow.perform("signal", name.as_ref(), |flow, step| flow.act(&Action::Signal(step.text.parse()?)))
    }

    /// As [`see_regex`](Self::see_regex), and keeps the first group of the first match as `${name}`.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo port 8080");
    /// flow.capture("port", r"port (\d+)").run("test ${port} = 8080");
    /// assert_eq!(flow.value("port").as_deref(), Some("8080"));
    /// ```
    fn capture / try_capture(flow, name: impl AsRef<str>, pattern: impl Into<TextCheck>) {
        let pattern = pattern.into();
        flow.perform("see_regex", &pattern.text, |flow, _| {
            let masker = &flow.test_run().masker;
            let value = plan::capture(&mut *flow.console()?, &pattern, masker)?;
            keep(masker, name.as_ref(), &value)
        })
    }
}

pub(super) fn start(flow: &mut Flow, name: Option<&str>, command: &Command) -> Result<()> {
    flow.programs.require_new_name(name)?;
    // A program that has just had input may not yet have done what this one relies on.
    flow.programs.processes(flow.timeout).await_reactions();
    let terminal = flow.environment.spawn(command)?;
    let number = if flow.programs.has_terminal() { flow.test_run().add_flow() } else { flow.journal.flow };
    flow.programs.add(Program::new(terminal, number, name, command.to_string()));
    Ok(())
}

fn execute(flow: &mut Flow, step: &mut Step, run: &RunParts) -> Result<()> {
    let stdin = String::from_utf8_lossy(&run.stdin);
    let mut texts = run.stdout.texts().chain(run.stderr.texts()).map(String::as_str).chain([&*stdin]);
    texts.try_for_each(|text| flow.require_secrets(text))?;
    let masker = flow.test_run().masker.clone();
    run.fault(&masker).map_or(Ok(()), |fault| Err(Error::undecided(fault)))?;
    flow.programs.processes(flow.timeout).await_reactions();
    let output = run_to_end(flow, step, run, flow.timeout)?;
    let value = run.capture.as_ref().map(|name| (name, String::from_utf8_lossy(&output.stdout).trim().to_owned()));
    (flow.programs.last_run, flow.programs.run_is_latest) = (Some(output), true);
    value.map_or(Ok(()), |(name, value)| keep(&masker, name, &value))
}

/// Runs a command and judges it. A failure shows what it wrote.
pub(super) fn run_to_end(
    flow: &mut Flow,
    step: &mut Step,
    run: &RunParts,
    limit: std::time::Duration,
) -> Result<Output> {
    let (mut process, masker) = (flow.environment.spawn_piped(run, limit)?, flow.environment.comparison_masker());
    let stdin = str::from_utf8(&run.stdin).map(|text| flow.test_run().masker.expand(text));
    let exit = process.wait(stdin.as_ref().map_or(&run.stdin, |text| text.as_bytes()));
    let written = process.take_output();
    flow.programs.adopt(process);
    flow.environment.traffic_catch_up();
    let [stdout, stderr] = written.each_ref().map(|bytes| scenario::excerpt(&whole_text::from_bytes(bytes), &masker));
    let status = exit.as_ref().ok().map(|exit| exit.status());
    step.detail = Some(json!({"command": step.text, "status": status, "stdout": stdout, "stderr": stderr}));
    let judged = exit.map(|exit| Output::new(exit, written)).and_then(|output| {
        judge_texts(flow.test_run(), step, &masker, |on_mismatch| {
            run.judge(&output, &masker, on_mismatch).map_err(Error::failed)
        })?;
        Ok(output)
    });
    let judged = judged.map_err(|error| error.reword(|cause| with_streams(cause, [&stdout, &stderr])));
    flow.environment.hint_at_home(judged, || (step.text.clone(), stderr.clone(), false))
}

/// A stream that `cause` shows a diff of is not shown again.
pub(super) fn with_streams(cause: &str, streams: [&str; 2]) -> String {
    let mut told = cause.to_owned();
    for (name, text) in ["stdout", "stderr"].into_iter().zip(streams) {
        if text.is_empty() {
            told.extend(cause.contains(name).then(|| format!("\n{name} is empty.")));
        } else if !cause.starts_with(&format!("{name} is not the expected")) {
            told += &format!("\n{name}:\n{}", text::indent(text));
        }
    }
    told
}

fn keep(masker: &Masker, name: &str, value: &str) -> Result<()> {
    scenario::check_value_name(name).map_err(Error::undecided)?;
    if value.is_empty() {
        return Err(Error::failed(format!("There is nothing to capture as `{name}`: the text is empty.")));
    }
    masker.define(name, value);
    Ok(())
}

/// A file gets its time to become what it should, before what it is now is offered for review.
fn compare_file(flow: &mut Flow, step: &Step, check: &FileCheck) -> Result<()> {
    let error = match await_file(flow, check) {
        Err(error) if error.kind() == ErrorKind::Failed => error,
        waited => return waited,
    };
    let (run, file, masker) =
        (flow.test_run(), flow.environment.locate(&check.path)?, flow.environment.comparison_masker());
    judge_texts(run, step, &masker, |on_mismatch| {
        if check.judge(&file, &masker, on_mismatch).is_ok() && run.review().is_some() { Ok(()) } else { Err(error) }
    })
}

pub(super) fn await_file(flow: &mut Flow, check: &FileCheck) -> Result<()> {
    check.content.texts().try_for_each(|text| flow.require_secrets(text))?;
    let (file, masker) = (flow.environment.locate(&check.path)?, flow.environment.comparison_masker());
    check.fault(&masker).map_or(Ok(()), |fault| Err(Error::undecided(fault)))?;
    flow.programs.processes(flow.timeout).await_files(check.timing(), || check.judge(&file, &masker, None))
}

pub(super) fn await_no_file(flow: &mut Flow, path: &Path) -> Result<()> {
    let (name, file) = (path.display().to_string(), flow.environment.locate(path)?);
    flow.programs.processes(flow.timeout).await_files(Timing::Absence, || scenario::no_file(&name, &file))
}

/// For one command of `setup` or `teardown`, unless `timeout` is longer.
const FIXTURE_LIMIT: Duration = Duration::from_secs(120);

impl Flow {
    /// A command of `setup` or `teardown`. Its failure says nothing of the product.
    pub(super) fn run_fixture(&mut self, verb: &'static str, command: &Command) -> Result<()> {
        let (mut step, limit) = (self.journal.opening(verb, &command.to_string()), self.timeout.max(FIXTURE_LIMIT));
        self.environment.define_values();
        let ran = run_to_end(self, &mut step, &Run::new(command.clone()).parts, limit);
        self.conclude(step, ran.map(drop).map_err(|error| Error::undecided(error.to_string())))
    }
}
