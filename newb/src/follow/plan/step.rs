//! The exact steps that a page comes to.

use crate::docs::{CodeLine, Location};
use crate::follow::report::{BlockKind, BlockReport, Fate};

/// One code block, and what is done about it.
pub(crate) struct PageBlock<'a> {
    pub at: &'a Location,
    pub kind: BlockKind,
    /// Why it is taken for that.
    pub reason: String,
    pub steps: Vec<PageStep<'a>>,
    /// It is marked `fails`: exactly one of its commands must.
    pub must_fail: bool,
    /// Nothing says that it holds commands, so it is run only if one of these is installed.
    pub needs_one_of: Vec<String>,
}

pub(crate) enum PageStep<'a> {
    Run(CommandLine<'a>),
    File(PageFile<'a>),
    Skip { at: &'a Location, text: String, reason: String },
}

/// What a reader enters at once, and what the page shows after it.
pub(crate) struct CommandLine<'a> {
    /// Never empty. `a && b` is two.
    pub commands: Vec<PageCommand<'a>>,
    pub shown: Option<ShownOutput<'a>>,
    pub server: ServerRule,
    /// The next command prints its status.
    pub shows_status: bool,
}

pub(crate) struct PageCommand<'a> {
    pub at: &'a Location,
    /// As the page has it.
    pub text: String,
    pub program: RunBy,
    /// It follows `&&`.
    pub needs_success: bool,
}

pub(crate) enum RunBy {
    Shell,
    Python,
    /// Python at its `>>>` prompt, which prints the value of an expression.
    PythonPrompt,
    /// Run by this shell line.
    JavaScript(String),
}

#[derive(Clone, Copy)]
pub(crate) struct ShownOutput<'a> {
    pub lines: &'a [CodeLine],
    /// Lines after those that may be output, or comments on the next command.
    pub comments: &'a [CodeLine],
    /// The block that it is, if it stands apart from its command.
    pub block: Option<usize>,
}

/// What it takes for a command that does not end to be a server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ServerRule {
    IfListening,
    /// The page speaks of a server, so showing what the page shows is enough.
    Likely,
    Marked,
    /// The page shows it being stopped with `^C`.
    Stopped,
}

pub(crate) struct PageFile<'a> {
    pub at: &'a Location,
    pub path: String,
    pub lines: &'a [CodeLine],
    pub mode: FileMode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileMode {
    Write,
    Append,
    /// The page shows what a command made.
    Compare,
    WriteOrCompare,
    /// `cat` shows it, and compares it.
    WriteIfMissing,
}

pub(crate) fn text_of(lines: &[CodeLine]) -> String {
    lines.iter().map(|line| format!("{}\n", line.text)).collect()
}

impl<'a> PageBlock<'a> {
    pub(super) fn new(at: &'a Location, kind: BlockKind, reason: impl Into<String>, steps: Vec<PageStep<'a>>) -> Self {
        Self { at, kind, reason: reason.into(), steps, must_fail: false, needs_one_of: Vec::new() }
    }

    pub(super) fn skipped(at: &'a Location, reason: impl Into<String>) -> Self {
        Self::new(at, BlockKind::Skipped, reason, Vec::new())
    }

    /// As it stands before anything is run.
    pub(crate) fn report(&self) -> BlockReport {
        let is_server = self.runs().any(|run| matches!(run.server, ServerRule::Marked | ServerRule::Stopped));
        let is_skipped = self.kind == BlockKind::Skipped;
        let note = |step: &PageStep<'_>| match step {
            PageStep::Skip { at, reason, .. } if !is_skipped => {
                Some(format!("line {} is skipped, as {reason}", at.line))
            }
            _ => None,
        };
        BlockReport {
            file: self.at.file.to_string(),
            line: self.at.line,
            kind: if is_server { BlockKind::Server } else { self.kind },
            reason: self.reason.clone(),
            fate: if is_skipped { Fate::Skipped } else { Fate::NotRun },
            notes: self.steps.iter().filter_map(note).collect(),
        }
    }

    pub(crate) fn runs(&self) -> impl DoubleEndedIterator<Item = &CommandLine<'a>> {
        self.steps.iter().filter_map(|step| if let PageStep::Run(run) = step { Some(run) } else { None })
    }

    pub(super) fn last_run(&mut self) -> Option<&mut CommandLine<'a>> {
        if let Some(PageStep::Run(run)) = self.steps.last_mut() { Some(run) } else { None }
    }
}

impl<'a> CommandLine<'a> {
    pub(super) fn of(at: &'a Location, text: String, program: RunBy) -> Self {
        Self::new(vec![PageCommand { at, text, program, needs_success: false }])
    }

    pub(super) fn new(commands: Vec<PageCommand<'a>>) -> Self {
        Self { commands, shown: None, server: ServerRule::IfListening, shows_status: false }
    }

    pub(crate) fn at(&self) -> &'a Location {
        self.commands[0].at
    }

    pub(crate) fn text(&self) -> String {
        let joined =
            |command: &PageCommand<'_>| format!("{} {}", if command.needs_success { " &&" } else { ";" }, command.text);
        self.commands[0].text.clone() + &self.commands[1..].iter().map(joined).collect::<String>()
    }

    /// Takes these lines for what it prints, up to a `^C`.
    pub(super) fn show(&mut self, lines: &'a [CodeLine], comments: &'a [CodeLine], block: Option<usize>) {
        let stop = lines.iter().position(|line| line.text.trim_start().starts_with("^C"));
        if stop.is_some() {
            self.server = ServerRule::Stopped;
        }
        let lines = &lines[..stop.unwrap_or(lines.len())];
        let is_filled = |line: &CodeLine| !line.text.trim().is_empty();
        let filled = lines.iter().position(is_filled).zip(lines.iter().rposition(is_filled));
        self.shown = filled.map(|(first, last)| ShownOutput { lines: &lines[first..=last], comments, block });
    }
}
