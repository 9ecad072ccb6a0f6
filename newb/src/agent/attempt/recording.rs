//! An attempt as a cassette keeps it, and its replay. It holds what the newcomer read and did, never
//! what came of it: replay runs every command again, on today's product.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use newb_core::base::error::{Error, Result};
use newb_core::terminal::Key;
use serde::{Deserialize, Serialize};

use crate::docs::Docs;
use crate::docs::tools::{Look, differing, fingerprint};
use crate::follow::{AttemptShell, DocsLine, Ending, FrictionKind, show};
use crate::runtime::{Progress, Shell};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordedAttempt {
    pub read: Vec<Look>,
    /// Every page's fingerprint, where there is no telling which of them the newcomer went by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pages: Option<BTreeMap<String, String>>,
    pub commands: Vec<Command>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Command {
    pub run: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub input: Vec<Input>,
    /// None if it had to be stopped.
    pub status: Option<i32>,
    /// A part of it failed, but not the last, which must go on working.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ended_well: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Input {
    /// The prompt that it answered.
    pub at: String,
    #[serde(flatten)]
    pub keys: Keys,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Keys {
    Type(String),
    Press(Key),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Note {
    pub text: String,
    /// The page and line that misled. A note with none is a guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub misled_by: Option<(String, usize)>,
    /// How many commands had been started.
    pub after: usize,
}

impl Keys {
    /// False if the command has ended, so that nothing was sent.
    pub(super) fn send(&self, shell: &mut Shell) -> Result<bool> {
        match self {
            Self::Type(text) => {
                let text = shell.local(text);
                shell.send(|console| console.type_text(&text))
            }
            Self::Press(key) => shell.send(|console| console.press(*key)),
        }
    }
}

impl Note {
    pub(super) fn add_to(&self, visit: &mut AttemptShell<'_>) {
        let line = self.misled_by.as_ref().and_then(|(page, line)| DocsLine::at(visit.docs, page, *line));
        let kind = if line.is_some() { FrictionKind::MisleadingDocs } else { FrictionKind::Guess };
        visit.report.add_remark(kind, &self.text, line);
    }
}

pub(super) fn fingerprints(docs: &Docs) -> BTreeMap<String, String> {
    docs.pages().map(|(path, text)| (path.to_owned(), fingerprint(text))).collect()
}

impl RecordedAttempt {
    /// Sentences that say what has changed in the pages that the newcomer read, if anything has.
    pub(super) fn staleness(&self, docs: &Docs) -> Option<String> {
        let mut changes = Vec::new();
        for look in &self.read {
            changes.extend(look.repeat(docs).err().filter(|change| !changes.contains(change)));
        }
        let pages = self.pages.as_ref().map(|then| differing(then, &fingerprints(docs)));
        changes
            .extend(pages.filter(|pages| !pages.is_empty()).map(|pages| format!("The docs have changed in {pages}.")));
        (!changes.is_empty()).then(|| changes.join("\n").replace("he reader", "he newcomer"))
    }

    pub(super) fn replay(&self, visit: &mut AttemptShell<'_>) -> Result<()> {
        for index in 0..=self.commands.len() {
            self.notes.iter().filter(|note| note.after == index).for_each(|note| note.add_to(visit));
            if let Some(command) = self.commands.get(index) {
                command.replay(visit).map_err(|error| {
                    let (number, count) = (index + 1, self.commands.len());
                    error.reword(|fault| format!("Command {number} of {count} of the recorded attempt {fault}"))
                })?;
            }
        }
        Ok(())
    }
}

impl Command {
    /// One that failed when it was recorded is run all the same, since later ones may need what it did.
    fn replay(&self, visit: &mut AttemptShell<'_>) -> Result<()> {
        visit.shell.start(&visit.shell.local(&self.run))?;
        let mut missed = None;
        for input in &self.input {
            if !input.replay(visit)? {
                missed = Some(input);
                break;
            }
        }
        let limit = if missed.is_some() { Duration::ZERO } else { visit.shell.timeout };
        let stuck_after = visit.shell.stuck_after().filter(|_| self.status.is_none());
        let status = visit.shell.wait(limit, stuck_after)?.status();
        let Ending { status, output, ended_well } = visit.conclude(&self.run, status)?;
        let was_interrupted = self.input.iter().any(Input::is_interrupt);
        let fault = match (missed, status) {
            _ if self.ended_well && !ended_well => "ended well when it was recorded, and now does not".to_owned(),
            _ if self.status != Some(0) && !was_interrupted => return Ok(()),
            (_, Some(status @ 1..)) if self.status == Some(0) || missed.is_some() => {
                format!("worked when it was recorded, and now fails with status {status}")
            }
            (Some(input), _) if input.is_interrupt() => return Ok(()),
            (Some(input), _) => format!("no longer asks {:?}", input.at),
            (None, None) if self.status.is_some() => {
                format!("ended when it was recorded, and now has not after {} s", limit.as_secs_f64())
            }
            (None, _) => return Ok(()),
        };
        let source = DocsLine::of_command(visit.docs, &self.run).map(|line| format!("\nThe docs give it at {line}."));
        Err(Error::failed(format!(
            "{fault}:\n{}{}\nIf the product changed on purpose, change the docs to match, and record again with RECORD_MODE=new.",
            show(&self.run, &output),
            source.unwrap_or_default()
        )))
    }
}

impl Input {
    fn is_interrupt(&self) -> bool {
        matches!(self.keys, Keys::Press(Key::INTERRUPT))
    }

    /// False if its prompt never came.
    fn replay(&self, visit: &mut AttemptShell<'_>) -> Result<bool> {
        // Ctrl+C goes to such things as servers, whose last line differs from run to run.
        let limit = if self.is_interrupt() { visit.shell.patience } else { visit.shell.timeout };
        let (started, mut prompt) = (Instant::now(), (String::new(), Instant::now()));
        loop {
            let progress = visit.shell.wait(Duration::from_millis(10), None)?;
            let now = visit.masker.mask(&visit.shell.prompt());
            if matches!(progress, Progress::Ended(_)) {
                return Ok(false);
            } else if wording(&now) == wording(&visit.masker.mask(&self.at))
                || (self.is_interrupt() && started.elapsed() >= limit)
            {
                visit.shell.await_reader()?;
                return self.keys.send(visit.shell);
            } else if now != prompt.0 {
                prompt = (now, Instant::now());
            }
            let is_stuck = visit.shell.stuck_after().is_some_and(|after| prompt.1.elapsed() >= after)
                && visit.shell.wait(Duration::ZERO, Some(Duration::ZERO))? == Progress::Paused;
            if !self.is_interrupt() && (is_stuck || started.elapsed() >= limit) {
                return Ok(false);
            }
        }
    }
}

/// A prompt without what changes from run to run: numbers, spinners, and where the folders are.
fn wording(prompt: &str) -> String {
    prompt.replace("${NEWB_ROOT}", "").chars().filter(|c| c.is_alphabetic()).collect()
}
