//! A model tries to reach the goal. It is told the goal and nothing else of the test, and all that it
//! does goes into a recording. Turns, time and the text shown are bounded.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use newb_core::base::error::{Error, Result};
use newb_core::base::text::floor_boundary;
use newb_core::terminal::Key;

use super::recording::{Command, Input, Keys, Note, RecordedAttempt, fingerprints};
use super::tools::{self, Act};
use crate::docs::tools::{Call, Look};
use crate::follow::{AttemptShell, Ending};
use crate::model::{Message, Model, Request, ToolResult};
use crate::runtime::Progress;

const MAX_TURNS: usize = 50;
const MAX_CALLS_IN_A_TURN: usize = 8;
const MAX_TIME: Duration = Duration::from_secs(30 * 60);
const MAX_SHOWN_BYTES: usize = 400 << 10;
/// Of one command's output: a quarter from its start, and the rest from its end.
const MAX_OUTPUT_BYTES: usize = 6000;
const MAX_REPLY_TOKENS: u32 = 4096;

struct Newcomer<'a, 'b> {
    visit: &'a mut AttemptShell<'b>,
    recording: RecordedAttempt,
    is_running: bool,
    /// The time that the running command has taken since its last input, without the model's own.
    waited: Duration,
    seen: BTreeSet<(String, usize)>,
}

/// Gives the recording, and the model's last words.
pub(super) fn attempt(
    model: &dyn Model,
    visit: &mut AttemptShell<'_>,
    network: bool,
) -> Result<(RecordedAttempt, String)> {
    let reach = if network { "You may use the network." } else { "Do without the network." };
    // A command may show a line from the middle of a private key.
    visit.docs.pages().for_each(|(_, text)| visit.masker.learn_keys_in(text));
    let mut request = Request {
        system: include_str!("newcomer.txt").to_owned(),
        messages: vec![Message::User(visit.masker.mask(&format!("{reach}\n\nYour goal: {}", visit.report.goal)))],
        tools: tools::definitions(),
        schema: None,
        max_tokens: MAX_REPLY_TOKENS,
    };
    let (recording, seen) = Default::default();
    let mut newcomer = Newcomer { visit, recording, is_running: false, waited: Duration::ZERO, seen };
    let (started, mut shown) = (Instant::now(), 0);
    let over = |limit: String| {
        Error::failed(format!(
            "{} had not finished after {limit}.\nSet a smaller goal, or shorten the way to it.",
            model.name()
        ))
    };
    for _ in 0..MAX_TURNS {
        let reply = model.reply(&request)?;
        newcomer.visit.report.usage += reply.usage;
        if reply.calls.is_empty() {
            return Ok((newcomer.finish()?, reply.text));
        }
        let mut results = Vec::new();
        for (index, call) in reply.calls.iter().enumerate() {
            if started.elapsed() > MAX_TIME {
                return Err(over(format!("{} minutes", MAX_TIME.as_secs() / 60)));
            }
            let outcome = match Act::parse(call) {
                _ if index >= MAX_CALLS_IN_A_TURN => {
                    Err(format!("Make at most {MAX_CALLS_IN_A_TURN} calls at a time."))
                }
                Ok(act) => newcomer.act(act)?,
                Err(refusal) => Err(refusal),
            };
            let is_error = outcome.is_err();
            let (Ok(text) | Err(text)) = outcome;
            shown += text.len();
            results.push(ToolResult { id: call.id.clone(), text: newcomer.visit.masker.mask(&text), is_error });
        }
        if shown > MAX_SHOWN_BYTES {
            return Err(over(format!("reading {} KiB", MAX_SHOWN_BYTES >> 10)));
        }
        request.messages.extend([Message::Assistant(reply), Message::ToolResults(results)]);
    }
    Err(over(format!("{MAX_TURNS} turns")))
}

impl Newcomer<'_, '_> {
    /// Either inner result is for the model.
    fn act(&mut self, act: Act) -> Result<Result<String, String>> {
        match act {
            Act::Look(call) => Ok(Ok(self.look(call))),
            Act::Note { text, misled_by } => Ok(self.note(text, misled_by)),
            Act::Run(command) => self.run(command),
            Act::Send(_) | Act::Wait if !self.is_running => Ok(Err("No command is running. Use run.".to_owned())),
            Act::Send(keys) => self.send(keys),
            Act::Wait => self.watch(true).map(Ok),
        }
    }

    fn look(&mut self, call: Call) -> String {
        let sight = call.show(self.visit.docs);
        for (page, lines) in &sight.shown {
            self.seen.extend(lines.iter().map(|(number, _)| (page.clone(), *number)));
        }
        let said = call.describe(&sight);
        if self.recording.read.iter().all(|look| look.call != call) {
            self.recording.read.push(Look::new(call, &sight));
        }
        said
    }

    fn note(&mut self, text: String, misled_by: Option<(String, usize)>) -> Result<String, String> {
        if misled_by.as_ref().is_some_and(|place| !self.seen.contains(place)) {
            return Err("You have not read that line. Give `path` and `line` as read showed them.".to_owned());
        }
        let note = Note { text, misled_by, after: self.recording.commands.len() };
        note.add_to(self.visit);
        self.recording.notes.push(note);
        Ok("Noted.".to_owned())
    }

    fn run(&mut self, command: String) -> Result<Result<String, String>> {
        if self.is_running {
            match self.visit.shell.status() {
                Some(status) => _ = self.conclude(Some(status))?,
                None => return Ok(Err("The last command still runs. Answer it, wait, or press Ctrl+C.".to_owned())),
            }
        }
        self.visit.shell.start(&self.visit.shell.local(&command))?;
        self.recording.commands.push(Command { run: command, input: Vec::new(), status: None, ended_well: false });
        (self.is_running, self.waited) = (true, Duration::ZERO);
        self.watch(false).map(Ok)
    }

    fn send(&mut self, keys: Vec<Keys>) -> Result<Result<String, String>> {
        for (index, keys) in keys.into_iter().enumerate() {
            if index > 0 {
                self.visit.shell.wait_for_redraw()?;
            }
            let at = self.visit.shell.prompt();
            match keys.send(self.visit.shell) {
                Ok(true) => self.recording.commands.last_mut().into_iter().for_each(|command| {
                    command.input.push(Input { at: at.clone(), keys: keys.clone() });
                }),
                Ok(false) => break,
                Err(refusal) => return Ok(Err(refusal.to_string())),
            }
        }
        self.waited = Duration::ZERO;
        self.watch(false).map(Ok)
    }

    /// Lets the command go as far as it will, and says how it stands.
    fn watch(&mut self, is_slow: bool) -> Result<String> {
        let (started, timeout) = (Instant::now(), self.visit.shell.timeout);
        let progress = self.visit.shell.wait_for_pause(timeout.saturating_sub(self.waited), is_slow)?;
        self.waited += started.elapsed();
        if progress == Progress::Paused {
            let output = abridge(&self.visit.masker.mask(&self.visit.shell.output()));
            return Ok(format!("{output}\n(The command still runs, and may wait for input.)"));
        }
        self.conclude(progress.status())
    }

    fn conclude(&mut self, status: Option<i32>) -> Result<String> {
        self.is_running = false;
        let Some(command) = self.recording.commands.last_mut() else { return Ok(String::new()) };
        let Ending { status, output, ended_well } = self.visit.conclude(&command.run, status)?;
        (command.status, command.ended_well) = (status, ended_well && status != Some(0));
        self.visit.shell.interrupt()?;
        let state = match status {
            Some(status) if command.ended_well => format!("ended well, but a part of it failed with status {status}"),
            Some(status) => format!("ended with status {status}"),
            None => format!("was stopped after {} s", self.visit.shell.timeout.as_secs_f64()),
        };
        Ok(format!("{}\n(The command {state}.)", abridge(&output)))
    }

    fn finish(mut self) -> Result<RecordedAttempt> {
        if self.is_running && self.visit.shell.status().is_none() {
            // As input of its own, so that replay stops it at the same prompt.
            let _ = self.send(vec![Keys::Press(Key::INTERRUPT)])?;
        }
        if self.is_running {
            let status = self.visit.shell.status();
            self.conclude(status)?;
        }
        let reads_docs = |command: &Command| command.run.contains("/docs") || command.run.contains("NEWB_DOCS");
        if self.seen.is_empty() || self.recording.commands.iter().any(reads_docs) {
            self.recording.pages = Some(fingerprints(self.visit.docs));
        }
        Ok(self.recording)
    }
}

fn abridge(output: &str) -> String {
    if output.len() <= MAX_OUTPUT_BYTES {
        return output.to_owned();
    }
    let start = &output[..floor_boundary(output, MAX_OUTPUT_BYTES / 4)];
    let end = &output[floor_boundary(output, output.len() - MAX_OUTPUT_BYTES * 3 / 4)..];
    format!("{start}\n(Some output is left out here.)\n{end}")
}
