//! What a newcomer did, and what got in its way. A line of the docs is named here only after code
//! has found it there.

use std::fmt;

use newb_core::base::text;
use newb_core::cassette::Masker;
use serde::Serialize;

use crate::docs::{Docs, Location};
use crate::model::Usage;

const MAX_OUTPUT_LINES: usize = 20;

/// One thing that got in the newcomer's way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Friction {
    /// What kind of thing it was.
    pub kind: FrictionKind,
    /// The command, or what the newcomer said.
    pub text: String,
    /// A failed command's exit status; none if it had to be stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<i32>,
    /// Why a command of the page failed, as far as its output tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// The end of what a failed command printed, or how output differs from the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// The line that led the newcomer there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub docs: Option<DocsLine>,
}

/// The kinds of [`Friction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FrictionKind {
    /// A command failed.
    FailedCommand,
    /// The docs left something open.
    Guess,
    /// The docs said something that turned out to be wrong.
    MisleadingDocs,
    /// A command printed something other than the page shows.
    DifferentOutput,
}

/// Why a command of a page failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// It could not reach a host.
    Network,
    /// A program that it needs is not there.
    Program,
    /// Nothing else seems to be missing, so the page is likely to be wrong.
    Page,
}

/// A code block of a page, and what became of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BlockReport {
    /// The page.
    pub file: String,
    /// Where the block opens, counted from 1.
    pub line: usize,
    /// What it was taken for.
    pub kind: BlockKind,
    /// Why it was taken for that.
    pub reason: String,
    /// What became of it.
    pub fate: Fate,
    /// Commands in it that were skipped or were meant to fail, and files that were written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// What a code block is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlockKind {
    /// Shell commands, perhaps with their output.
    Commands,
    /// The output of the block before it.
    Output,
    /// Commands whose prompts were answered as the page shows.
    Dialogue,
    /// A command that does not end.
    Server,
    /// The contents of a file.
    File,
    /// Python or JavaScript that is no file.
    Code,
    /// Nothing that is done here.
    Skipped,
}

/// What became of a code block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It was run, written or compared, and all was as the page says.
    Passed,
    /// A command in it failed.
    Failed,
    /// The output that it shows is stale.
    Differs,
    /// That output was rewritten.
    Updated,
    /// It was left out.
    Skipped,
    /// The run did not get this far.
    NotRun,
}

/// A line of the docs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DocsLine {
    /// Relative to the docs.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// What the line says.
    pub text: String,
}

/// A command that the newcomer ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RanCommand {
    /// As it was given to the shell.
    pub command: String,
    /// 0 if every part of it succeeded; none if it had to be stopped.
    pub status: Option<i32>,
    /// The end of what it printed.
    pub output: String,
}

/// What came of an attempt or of following a page, as it stands in the JSON report.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct AttemptReport {
    /// What the newcomer of an attempt was asked to do.
    #[serde(rename = "attempt", skip_serializing_if = "String::is_empty")]
    pub goal: String,
    /// The pages that a `follow` test names.
    #[serde(rename = "follow", skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<String>,
    /// Where the commands ran.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub runtime: String,
    /// Who chose the commands: a model, or `offline` for the literal newcomer.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub model: String,
    /// Whether the commands came from a cassette.
    pub replayed: bool,
    /// Where the section starts that the literal newcomer followed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<DocsLine>,
    /// Each code block that was followed with no model, in the order of the page.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<BlockReport>,
    /// In the order that they ran, without `setup` and `verify`.
    pub commands: Vec<RanCommand>,
    /// In the order that it was met.
    pub friction: Vec<Friction>,
    pub(crate) usage: Usage,
    /// For the trace.
    #[serde(skip)]
    pub(crate) scripts: RanScripts,
}

/// The test's own commands, as far as they were run.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct RanScripts {
    pub setup: Vec<RanCommand>,
    /// Before an attempt, `verify` must fail.
    pub verify_before: Vec<RanCommand>,
    pub verify: Vec<RanCommand>,
}

impl BlockReport {
    pub(super) fn skip(&mut self, reason: &str) {
        (self.kind, self.fate, self.reason) = (BlockKind::Skipped, Fate::Skipped, reason.to_owned());
    }
}

impl DocsLine {
    pub(super) fn new(at: &Location, text: &str) -> Self {
        let text = text::shorten(text.lines().next().unwrap_or_default().trim(), 240);
        Self { file: at.file.to_string(), line: at.line, text }
    }

    pub(crate) fn at(docs: &Docs, file: &str, line: usize) -> Option<Self> {
        let text = docs.page(file)?.lines().nth(line.checked_sub(1)?)?;
        Some(Self { file: file.to_owned(), line, text: text::shorten(text.trim(), 240) })
    }

    /// The line that a command was copied from, or else the first with its program and all of its options.
    pub(crate) fn of_command(docs: &Docs, command: &str) -> Option<Self> {
        let command = command.lines().next()?.trim();
        let words: Vec<&str> = command.split_whitespace().collect();
        let telling: Vec<&str> =
            words.iter().copied().filter(|word| word.starts_with("--") || *word == words[0]).collect();
        let find = |fits: &dyn Fn(&str) -> bool| {
            docs.pages().find_map(|(file, page)| Self::at(docs, file, page.lines().position(fits)? + 1))
        };
        find(&|line| line.trim().trim_start_matches("$ ") == command || line.contains(&format!("`{command}`")))
            .or_else(|| find(&|line| telling.len() > 1 && telling.iter().all(|word| line.contains(word))))
    }
}

impl AttemptReport {
    pub(crate) fn add_command(&mut self, command: &str, status: Option<i32>, output: &str) {
        self.commands.push(RanCommand { command: command.to_owned(), status, output: tail(output) });
    }

    pub(crate) fn add_failure(
        &mut self,
        command: &str,
        status: Option<i32>,
        output: &str,
        docs: Option<DocsLine>,
    ) -> &mut Friction {
        let friction = self.add_remark(FrictionKind::FailedCommand, command, docs);
        (friction.status, friction.output) = (status, Some(tail(output)));
        friction
    }

    pub(crate) fn add_remark(&mut self, kind: FrictionKind, text: &str, docs: Option<DocsLine>) -> &mut Friction {
        let index = self.friction.len();
        self.friction.push(Friction { kind, text: text.to_owned(), status: None, cause: None, output: None, docs });
        &mut self.friction[index]
    }

    /// The line of a followed page that its test failed at.
    pub(crate) fn wrong_line(&self) -> Option<&DocsLine> {
        let faults =
            self.friction.iter().filter(|friction| friction.kind != FrictionKind::Guess && !self.pages.is_empty());
        faults.min_by_key(|friction| friction.kind != FrictionKind::FailedCommand)?.docs.as_ref()
    }

    /// "ran 5 of 7 blocks", and a line for each block that the reader should know more of.
    pub(crate) fn account(&self) -> Option<String> {
        let ran = self.blocks.iter().filter(|block| !matches!(block.fate, Fate::Skipped | Fate::NotRun)).count();
        let is_notable = |block: &&BlockReport| {
            matches!(block.fate, Fate::Skipped | Fate::Updated)
                || block.kind == BlockKind::Server
                || !block.notes.is_empty()
        };
        let notes: String = self.blocks.iter().filter(is_notable).map(|block| format!("\n  {block}")).collect();
        (!self.blocks.is_empty()).then(|| format!("ran {ran} of {} blocks{notes}", self.blocks.len()))
    }

    pub(crate) fn mask(&mut self, masker: &Masker) {
        let friction = self.friction.iter_mut().flat_map(|Friction { text, output, docs, .. }| {
            [Some(text), output.as_mut(), docs.as_mut().map(|docs| &mut docs.text)].into_iter().flatten()
        });
        let commands = self.commands.iter_mut().flat_map(|ran| [&mut ran.command, &mut ran.output]);
        let blocks = self.blocks.iter_mut().flat_map(|block| block.notes.iter_mut().chain([&mut block.reason]));
        let texts = friction.chain(commands).chain(blocks).chain(self.section.as_mut().map(|line| &mut line.text));
        texts.chain([&mut self.goal]).for_each(|text| *text = masker.mask(text));
    }
}

/// The last lines of some output.
pub(crate) fn tail(output: &str) -> String {
    let lines: Vec<&str> = output.lines().collect();
    let skipped = lines.len().saturating_sub(MAX_OUTPUT_LINES);
    // A long line is left out whole: cutting it could leave half a secret, which no mask would know.
    let shown = lines[skipped..].iter().map(|line| if line.len() > 2000 { "…" } else { line });
    (skipped > 0).then_some("…").into_iter().chain(shown).collect::<Vec<_>>().join("\n")
}

/// A command and the end of its output, set off for a failure's text.
pub(crate) fn show(command: &str, output: &str) -> String {
    text::indent(&format!("$ {}\n{}", text::shorten(command.trim(), 2000), tail(output)))
}

impl fmt::Display for DocsLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl fmt::Display for BlockKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for BlockReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.kind)?;
        match self.fate {
            Fate::Skipped => write!(f, ", as {}", self.reason)?,
            Fate::Updated => write!(f, "; its output was updated")?,
            _ if self.kind == BlockKind::Server => write!(f, "; it did not end by itself")?,
            _ => {}
        }
        self.notes.iter().try_for_each(|note| write!(f, "; {note}"))
    }
}

impl fmt::Display for Friction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = text::shorten(&self.text.split_whitespace().collect::<Vec<_>>().join(" "), 2000);
        match (self.kind, self.status) {
            (FrictionKind::FailedCommand, Some(status)) => write!(f, "failed with status {status}: {text}"),
            (FrictionKind::FailedCommand, None) => write!(f, "did not finish: {text}"),
            (FrictionKind::Guess, _) => write!(f, "guessed: {text}"),
            (FrictionKind::MisleadingDocs, _) => write!(f, "misled: {text}"),
            (FrictionKind::DifferentOutput, _) => write!(f, "printed something other than the page shows: {text}"),
        }?;
        self.docs.iter().try_for_each(|line| write!(f, " ({line})"))
    }
}
