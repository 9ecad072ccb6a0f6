//! A command that runs with no terminal, what it must do, and what it did.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::{Comparison, ContentCheck, OnMismatch};
use crate::cassette::Masker;
use crate::plan::Status;
use crate::terminal::{Command, Exit};
use crate::whole_text;

/// A command for `Flow::run`, and what it must do. A plain command converts to one that must exit with 0.
///
/// In the texts, `[..]` stands for any text in a line. `stdout` and `stderr` are the whole stream, but for one
/// final line end, and there a line of `...` stands for any lines.
///
/// ```
/// use newb::{Flow, Run};
///
/// Flow::new()
///     .run(Run::new("sort").stdin("b\na\n").stdout("a\nb").stderr(""))
///     .run(Run::new("ls missing").status_nonzero().stderr_contains("missing"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    #[doc(hidden)]
    pub parts: Box<RunParts>,
}

#[derive(Clone, Debug)]
pub struct RunParts {
    pub command: Command,
    pub stdin: Vec<u8>,
    pub env: Vec<(OsString, OsString)>,
    pub cwd: Option<PathBuf>,
    pub status: Status,
    pub stdout: ContentCheck,
    pub stderr: ContentCheck,
    pub unordered: bool,
    pub capture: Option<String>,
}

impl<T: Into<Command>> From<T> for Run {
    fn from(command: T) -> Self {
        Self::new(command)
    }
}

impl Run {
    /// A string is a shell line; an array, slice or `Vec` is the program and its arguments.
    pub fn new(command: impl Into<Command>) -> Self {
        let parts = RunParts {
            command: command.into(),
            stdin: Vec::new(),
            env: Vec::new(),
            cwd: None,
            status: Status::Is(0),
            stdout: ContentCheck::default(),
            stderr: ContentCheck::default(),
            unordered: false,
            capture: None,
        };
        Self { parts: Box::new(parts) }
    }

    fn with(mut self, change: impl FnOnce(&mut RunParts)) -> Self {
        change(&mut self.parts);
        self
    }

    /// All of its input. By default there is none.
    pub fn stdin(self, input: impl AsRef<[u8]>) -> Self {
        self.with(|run| run.stdin = input.as_ref().to_owned())
    }

    /// Sets one variable, for this command alone.
    pub fn env(self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.with(|run| run.env.push((name.as_ref().to_owned(), value.as_ref().to_owned())))
    }

    /// The folder to run it in, from the flow's own.
    pub fn cwd(self, folder: impl AsRef<Path>) -> Self {
        self.with(|run| run.cwd = Some(folder.as_ref().to_owned()))
    }

    /// It must exit with this status. Death by a signal is 128 and its number.
    pub fn status(self, status: i32) -> Self {
        self.with(|run| run.status = Status::Is(status))
    }

    /// It must fail of its own accord. A signal does not count, nor a shell's 126 and 127.
    pub fn status_nonzero(self) -> Self {
        self.with(|run| run.status = Status::Nonzero)
    }

    /// The whole of stdout.
    pub fn stdout(self, text: impl Into<String>) -> Self {
        self.with(|run| run.stdout.equals = Some(text.into()))
    }

    /// Adds a text that stdout must contain.
    pub fn stdout_contains(self, text: impl Into<String>) -> Self {
        self.with(|run| run.stdout.contains.push(text.into()))
    }

    /// Adds a text that stdout must not contain.
    pub fn stdout_excludes(self, text: impl Into<String>) -> Self {
        self.with(|run| run.stdout.excludes.push(text.into()))
    }

    /// Adds a regular expression that must match in stdout. `^` and `$` match at each line.
    pub fn stdout_regex(self, pattern: impl Into<String>) -> Self {
        self.with(|run| run.stdout.regexes.push(pattern.into()))
    }

    /// The whole of stderr.
    pub fn stderr(self, text: impl Into<String>) -> Self {
        self.with(|run| run.stderr.equals = Some(text.into()))
    }

    /// Adds a text that stderr must contain.
    pub fn stderr_contains(self, text: impl Into<String>) -> Self {
        self.with(|run| run.stderr.contains.push(text.into()))
    }

    /// Adds a text that stderr must not contain.
    pub fn stderr_excludes(self, text: impl Into<String>) -> Self {
        self.with(|run| run.stderr.excludes.push(text.into()))
    }

    /// Adds a regular expression that must match in stderr.
    pub fn stderr_regex(self, pattern: impl Into<String>) -> Self {
        self.with(|run| run.stderr.regexes.push(pattern.into()))
    }

    /// Lets the lines of [`stdout`](Self::stdout) and [`stderr`](Self::stderr) come in any order.
    pub fn unordered(self) -> Self {
        self.with(|run| run.unordered = true)
    }

    /// Keeps stdout, trimmed, as `${name}`.
    pub fn capture(self, name: impl Into<String>) -> Self {
        self.with(|run| run.capture = Some(name.into()))
    }
}

impl RunParts {
    /// Why it could never fail, or never hold.
    pub fn fault(&self, masker: &Masker) -> Option<String> {
        if self.unordered && self.stdout.equals.is_none() && self.stderr.equals.is_none() {
            return Some("`unordered` is about the lines of `stdout` or `stderr`. Add one of them.".to_owned());
        }
        self.stdout.fault(masker).or_else(|| self.stderr.fault(masker))
    }

    pub fn judge(&self, output: &Output, masker: &Masker, on_mismatch: Option<OnMismatch<'_>>) -> Result<(), String> {
        self.status.judge(Some(output.exit)).map_err(|why| match self.status {
            Status::Is(status) => format!("The command {}, not with status {status}.", output.exit),
            _ => format!("{why} It was to fail of its own accord."),
        })?;
        let how = Comparison { masker, unordered: self.unordered, on_mismatch };
        output.judge(Stream::Stdout, &self.stdout, how)?;
        output.judge(Stream::Stderr, &self.stderr, how)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stdout => "stdout",
            Self::Stderr => "stderr",
        }
    }
}

/// What a command did.
#[derive(Clone, Debug)]
pub struct Output {
    exit: Exit,
    /// All that it wrote to stdout.
    pub stdout: Vec<u8>,
    /// All that it wrote to stderr.
    pub stderr: Vec<u8>,
}

impl Output {
    #[doc(hidden)]
    pub fn new(exit: Exit, [stdout, stderr]: [Vec<u8>; 2]) -> Self {
        Self { exit, stdout, stderr }
    }

    /// Its exit status. Death by a signal is 128 and its number.
    pub fn status(&self) -> i32 {
        self.exit.status()
    }

    #[doc(hidden)]
    pub fn judge(&self, stream: Stream, check: &ContentCheck, how: Comparison<'_>) -> Result<(), String> {
        if check.is_empty() {
            return Ok(());
        }
        let text = whole_text::from_bytes(if stream == Stream::Stdout { &self.stdout } else { &self.stderr });
        check.judge((stream.name(), stream.name()), &text, how)
    }
}
