//! What to run, where and how. A missing program or folder is named before anything starts.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::shell::{self, Script};
use super::signal::Recipient;
use super::system;
use crate::base::error::{Error, Result};
use crate::base::system::variable_name;
use crate::base::text;

/// Words that mean something to the shell itself, whatever is on `PATH`.
const SHELL_WORDS: &str = "! . : [ [[ alias bg break case cd command continue echo eval exec exit export false fc fg for \
    function getopts hash if jobs kill printf pwd read readonly return select set shift source test time times trap true \
    type ulimit umask unalias unset until wait while {";

/// These describe the terminal that the tests were started from, not ours.
const OUTER_TERMINAL: [&str; 7] =
    ["COLUMNS", "LINES", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TMUX", "STY", "VTE_VERSION"];

/// A program to run. A string is a shell line; an array, slice or `Vec` is the program and its arguments.
#[derive(Clone, Debug)]
pub struct Command(Form);

#[derive(Clone, Debug)]
enum Form {
    Line(String),
    Words(Vec<OsString>),
}

impl From<&str> for Command {
    fn from(line: &str) -> Self {
        line.to_owned().into()
    }
}

impl From<&String> for Command {
    fn from(line: &String) -> Self {
        line.clone().into()
    }
}

impl From<String> for Command {
    fn from(line: String) -> Self {
        Self(Form::Line(line))
    }
}

impl<S: AsRef<OsStr>> From<&[S]> for Command {
    fn from(words: &[S]) -> Self {
        Self(Form::Words(words.iter().map(|word| word.as_ref().to_owned()).collect()))
    }
}

impl<S: AsRef<OsStr>, const N: usize> From<[S; N]> for Command {
    fn from(words: [S; N]) -> Self {
        words.as_slice().into()
    }
}

impl<S: AsRef<OsStr>> From<Vec<S>> for Command {
    fn from(words: Vec<S>) -> Self {
        words.as_slice().into()
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Line(line) => f.write_str(line),
            Form::Words(words) => write!(f, "{}", words.join(OsStr::new(" ")).display()),
        }
    }
}

impl Command {
    /// With the value of each `${NAME}` that has one, and the variables that carry them into a shell line.
    #[doc(hidden)]
    pub fn with_values(&self, value_of: &dyn Fn(&str) -> Option<String>) -> (Self, Vec<(String, String)>) {
        match &self.0 {
            Form::Line(line) => {
                let (line, variables) = shell::with_values(line, value_of);
                (line.into(), variables)
            }
            Form::Words(words) => {
                let fill =
                    |word: &OsString| word.to_str().map_or(word.clone(), |word| text::fill(word, value_of).into());
                (Self(Form::Words(words.iter().map(fill).collect())), Vec::new())
            }
        }
    }

    /// Who gets a signal that is sent to it. A shell would die of one, and hide what its command made of it.
    pub(super) fn recipient(&self) -> Recipient {
        match &self.0 {
            Form::Line(line) if has_operator(line.trim()) => {
                let mut first_words =
                    line.split([';', '&', '|', '(', '{', '\n']).filter_map(|part| part.split_whitespace().next());
                // A shell with a trap or a loop is itself the program.
                match first_words.any(|word| ["trap", "done"].contains(&word)) {
                    true => Recipient::Group,
                    false => Recipient::ShellCommands,
                }
            }
            _ => Recipient::Program,
        }
    }

    /// A shell left waiting on a lone program would die of Ctrl+C and take the terminal with it,
    /// so such a program replaces the shell, or is started with none.
    fn words(&self, launch: &Launch) -> Result<Vec<OsString>> {
        let line = match &self.0 {
            Form::Words(words) => return Ok(words.clone()),
            Form::Line(line) => line.trim(),
        };
        let find = |name: &Path| launch.find(name);
        let is_shell_word = |word: &str| SHELL_WORDS.split(' ').any(|own| own == word);
        if cfg!(windows)
            && let Some(words) = shell::plain_words(line, &|name| Some(launch.env.get(OsStr::new(name))?.to_str()?.to_owned()))
            && !is_shell_word(&words[0])
            // The shell brings programs of its own, such as `cat`.
            && (find(words[0].as_ref()).is_some() || system::find_sh(&find).is_err())
        {
            return Ok(words.into_iter().map(OsString::from).collect());
        }
        let plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || " _-./:=,+@%".contains(c));
        let is_assignment = |word: &str| plain(word) && word.contains('=');
        let assigned: usize = line.split_inclusive(' ').take_while(|word| is_assignment(word)).map(str::len).sum();
        let (assignments, call) = line.split_at(assigned);
        let program = call.split(' ').next().unwrap_or_default();
        let is_program = !program.is_empty() && plain(program) && !is_shell_word(program);
        if is_program && assignments.is_empty() && plain(call) && cfg!(unix) {
            return Ok(call.split_whitespace().map(OsString::from).collect());
        }
        let sh = system::find_sh(&find)?;
        if is_program && !has_operator(call) {
            return Ok(vec![sh.into(), "-c".into(), format!("{assignments}exec {call}").into()]);
        }
        let script = Script::of_command(line);
        if !script.needs_bash {
            return Ok(vec![sh.into(), "-c".into(), script.text.into()]);
        }
        let bash = system::find_bash(&find);
        // So that `echo` treats backslashes as it does in a line with no pipeline.
        let is_dash = sh.canonicalize().is_ok_and(|shell| shell.ends_with("dash"));
        let options = [if is_dash { "-O" } else { "+O" }, "xpg_echo", "-c", &script.text].map(OsString::from);
        Ok([bash.ok_or_else(|| shell::no_bash("on PATH"))?.into()].into_iter().chain(options).collect())
    }
}

/// Whether a shell line may be more than one command. In doubt it may.
fn has_operator(line: &str) -> bool {
    let mut quote = None;
    for c in line.chars() {
        match (quote, c) {
            (Some(open), _) if open == c => quote = None,
            (Some('\''), _) => {}
            (_, '\\' | '`' | '(') | (None, ';' | '&' | '|' | '\n' | '#') => return true,
            (None, '\'' | '"') => quote = Some(c),
            _ => {}
        }
    }
    false
}

/// A terminal's size, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: u16,
    pub rows: u16,
}

impl Size {
    pub const DEFAULT: Self = Self { columns: 120, rows: 40 };

    pub fn new(columns: u16, rows: u16) -> Result<Self> {
        if (2..=1000).contains(&columns) && (1..=1000).contains(&rows) {
            return Ok(Self { columns, rows });
        }
        Err(Error::undecided(format!("A terminal has 2 to 1000 columns and 1 to 1000 rows, not {columns}x{rows}.")))
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once(['x', 'X', '×']).and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
        let (columns, rows) = numbers
            .ok_or_else(|| Error::undecided(format!("`{text}` is not a size. Write columns and rows, as in 80x24.")))?;
        Self::new(columns, rows)
    }
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub command: Command,
    pub cwd: PathBuf,
    /// The program's whole environment.
    pub env: BTreeMap<OsString, OsString>,
    pub size: Size,
    /// For one wait.
    pub timeout: Duration,
    pub grace: Duration,
    pub portable: bool,
}

impl Launch {
    /// This process's environment, as a program on our terminal should find it.
    pub fn inherited_env(bin_dirs: &[PathBuf]) -> BTreeMap<OsString, OsString> {
        let mut env: BTreeMap<_, _> = std::env::vars_os().map(|(name, value)| (variable_name(name), value)).collect();
        env.retain(|name, _| !OUTER_TERMINAL.iter().any(|outer| name == outer));
        env.insert("TERM".into(), "xterm-256color".into());
        let path = env.entry("PATH".into()).or_insert_with(|| "/usr/local/bin:/usr/bin:/bin".into());
        if let Ok(joined) = std::env::join_paths(bin_dirs.iter().cloned().chain(std::env::split_paths(path))) {
            *path = joined;
        }
        env
    }

    /// The file to execute, and its arguments from the zeroth.
    pub(super) fn resolve(&self) -> Result<(PathBuf, Vec<OsString>)> {
        if !self.cwd.is_dir() {
            return Err(Error::undecided(format!("The working folder {} does not exist.", self.cwd.display())));
        }
        let words = self.command.words(self)?;
        let Some(name) = words.first().map(Path::new).filter(|_| !self.command.to_string().trim().is_empty()) else {
            return Err(Error::undecided("The command is empty."));
        };
        if name.to_string_lossy().contains(std::path::is_separator) {
            // On Windows it may be named without its extension.
            let file = cfg!(windows).then(|| self.find(name)).flatten().unwrap_or_else(|| self.cwd.join(name));
            if !file.exists() {
                return Err(Error::undecided(format!("The program {} does not exist.", file.display())));
            }
            return Ok((file, words));
        }
        let hint =
            if self.cwd.join(name).is_file() { format!(" Did you mean ./{}?", name.display()) } else { String::new() };
        let missing = || Error::undecided(format!("There is no program `{}` on PATH.{hint}", name.display()));
        Ok((self.find(name).ok_or_else(missing)?, words))
    }

    fn find(&self, name: &Path) -> Option<PathBuf> {
        which::which_in(name, self.env.get(OsStr::new("PATH")), &self.cwd).ok()
    }
}
