//! A terminal in a runtime, with `shell.sh` at its other end. A command has ended only when that
//! script says so, with this shell's key and the command's number; silence never counts as an end.

mod environment;
mod history;
mod ports;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::settings::Settings;
use newb_core::terminal::shell::syntax;
use newb_core::terminal::{Console, Key, Launch, Row, ScreenHistory, Size, State, Terminal};
use parking_lot::MutexGuard;
use unicode_width::UnicodeWidthStr;

use self::environment::environment;
pub(crate) use self::environment::quoted;
use self::history::Turn;
use super::container::Container;
use super::interface::{Runtime, START_LIMIT, did_not_start};
use crate::runtime::{Folder, RuntimeFolders};

/// How often a silent command is asked whether it waits for input.
const ASK_EVERY: Duration = Duration::from_millis(10);
/// Silence for this long ends a redraw.
const QUIET: Duration = Duration::from_millis(100);
/// How long a command gets to act on a signal.
const SIGNAL_LIMIT: Duration = Duration::from_secs(3);
/// The terminal keeps at least so many rows above its screen.
const ROWS_KEPT: usize = 1900;
const BROKEN_PIPE: i32 = 128 + newb_core::base::system::SIGPIPE;

/// How far a command has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The status is 0 only if no part of the command failed.
    Ended(i32),
    /// It waits for input, or may.
    Paused,
    OutOfTime,
}

impl Progress {
    pub(crate) fn status(self) -> Option<i32> {
        if let Self::Ended(status) = self { Some(status) } else { None }
    }
}

pub(crate) struct Shell {
    // Dropped in this order: an engine cannot clean up once its own processes are killed.
    container: Option<Container>,
    terminal: Terminal,
    folders: RuntimeFolders,
    /// On the host, the temporary folder that holds the others.
    prefix: String,
    key: String,
    turn: usize,
    turns: Vec<Turn>,
    /// The turn is Python's, whose process is older than it.
    is_python: bool,
    /// What the script reported for this turn: the last status, and the first failure inside.
    report: Option<(i32, Option<i32>)>,
    last_change: Instant,
    /// The kernel cannot say when the command reads, so silence stands in.
    pub(crate) is_blind: bool,
    /// For one wait on a command.
    pub(crate) timeout: Duration,
    /// For a prompt that should be there already.
    pub(crate) patience: Duration,
    pub(crate) grace: Duration,
    pub(crate) sees_into_pipelines: bool,
}

impl Shell {
    pub(crate) fn open(
        runtime: &dyn Runtime,
        folders: RuntimeFolders,
        env: &BTreeMap<String, String>,
        timeout: Duration,
        settings: &Settings,
    ) -> Result<Self> {
        let key = format!("newb{}", &text::digest(folders.outside(Folder::Work).display().to_string())[..12]);
        write(&folders, "shell.sh", include_str!("shell.sh"))?;
        write(&folders, "environment", &environment(runtime, &folders, env))?;
        write(&folders, "order", "0 start\n")?;
        let entry = runtime.enter(
            &folders,
            &[&format!("{}/shell.sh", folders.inside(Folder::Control, runtime)), &key],
            true,
        )?;
        let launch = Launch {
            command: entry.words.into(),
            cwd: folders.outside(Folder::Work),
            env: entry.env,
            size: Size::DEFAULT,
            timeout: settings.timeout,
            grace: settings.grace,
            portable: settings.portable,
        };
        let mut shell = Self {
            terminal: Terminal::spawn(&launch).map_err(|error| did_not_start(runtime, &error.to_string()))?,
            container: entry.container,
            prefix: folders.prefix(runtime),
            folders,
            key,
            turn: 0,
            turns: Vec::new(),
            is_python: false,
            report: None,
            last_change: Instant::now(),
            is_blind: runtime.relays_terminal() || settings.portable || !cfg!(target_os = "linux"),
            timeout,
            patience: settings.timeout.min(timeout),
            grace: settings.grace,
            sees_into_pipelines: false,
        };
        match shell.wait(START_LIMIT, None) {
            Ok(Progress::Ended(status)) => shell.sees_into_pipelines = status == 0,
            Ok(_) => return Err(did_not_start(runtime, &format!("{}\n(no answer in time)", shell.output()))),
            Err(_) => return Err(did_not_start(runtime, &shell.output())),
        }
        Ok(shell)
    }

    /// Starts a command in the newcomer's shell, where the last one left off.
    pub(crate) fn start(&mut self, command: &str) -> Result<()> {
        self.start_after(command, 0)
    }

    /// The same, with `$?` as given.
    pub(crate) fn start_after(&mut self, command: &str, status: i32) -> Result<()> {
        let reset = if syntax::scan(command).starts_background() { "newb_jobs=" } else { ":" };
        let tag = format!("export NEWB_COMMAND={}.{}", self.key, self.turn + 1);
        let checked = syntax::with_checks(&syntax::after_each_job(command, "newb_add_job"), "newb_check $? && :");
        self.order("run", &format!("{reset}; {tag}; newb_return {status} && :\n{checked}"))?;
        self.show_as(command);
        Ok(())
    }

    /// Names what was last started, as the shell's history is to show it.
    pub(crate) fn show_as(&mut self, command: &str) {
        self.turns.last_mut().into_iter().for_each(|turn| turn.command = Some(command.to_owned()));
    }

    /// Has the shell's one Python run code that stands at `line` of `page`. `mode` is as for `compile`.
    pub(crate) fn start_python(&mut self, code: &str, mode: &str, page: &str, line: usize) -> Result<()> {
        write(&self.folders, "interpreter.py", include_str!("interpreter.py"))?;
        self.attach(code)?;
        self.start(&format!("newb_python {mode} {} {line}", quoted(page)))?;
        self.show_as(&format!("python3\n{code}"));
        self.is_python = true;
        Ok(())
    }

    /// Puts text in a file that the next command can read, and gives its path as a word of the shell.
    pub(crate) fn attach(&mut self, text: &str) -> Result<&'static str> {
        write(&self.folders, "attachment", text).map(|()| "\"$newb_control/attachment\"")
    }

    /// Whether the last command, or something that it started, accepts connections.
    pub(crate) fn is_serving(&self) -> bool {
        let command = if self.is_python { "python".to_owned() } else { self.turn.to_string() };
        ports::is_listening(&format!("NEWB_COMMAND={}.{command}", self.key))
    }

    /// Waits until it does, or has had the time for that.
    pub(crate) fn await_serving(&self) {
        let deadline = Instant::now() + self.patience;
        while !self.is_serving() && Instant::now() < deadline {
            self.console().await_output(Instant::now() + QUIET);
        }
    }

    /// Whether the start of this turn's output may have scrolled out of what is kept.
    pub(crate) fn has_lost_output(&self) -> bool {
        let rows = |line: &str| line.width().div_ceil(Size::DEFAULT.columns.into()).max(1);
        self.console().scrollback().lines().map(rows).sum::<usize>() >= ROWS_KEPT
    }

    /// Gives the status of a job of the last command that has failed, or 0. Those that still run are
    /// watched from now on, under `label`.
    pub(crate) fn check_jobs(&mut self, label: usize) -> Result<Option<i32>> {
        self.ask(&format!("newb_label={label}; newb_check_jobs"))
    }

    /// The label and status of a watched job that has failed.
    pub(crate) fn failed_job(&mut self) -> Result<Option<(usize, i32)>> {
        self.ask("newb_check_watched; echo \"failed job: $newb_failed_job\" >/dev/tty")?;
        let output = self.output();
        let said = output.lines().find_map(|line| line.split_once("failed job: ")?.1.split_once(' '));
        Ok(said.and_then(|(label, status)| label.parse().ok().zip(status.parse().ok())))
    }

    /// Runs a command of newb's own in the newcomer's shell. `None` if time ran out.
    pub(crate) fn ask(&mut self, command: &str) -> Result<Option<i32>> {
        self.start(command)?;
        self.turns.last_mut().into_iter().for_each(|turn| turn.command = None);
        self.wait(self.timeout, None).map(Progress::status)
    }

    /// Runs a script in a new shell, in the work folder. `None` if time ran out.
    pub(crate) fn run_apart(&mut self, script: &str) -> Result<Option<i32>> {
        self.order("script", script)?;
        self.wait(self.timeout, None).map(Progress::status)
    }

    /// As `run_apart`, and every later shell gets the variables that the script exports.
    pub(crate) fn run_setup(&mut self, script: &str) -> Result<Option<i32>> {
        self.order("setup", script)?;
        self.wait(self.timeout, None).map(Progress::status)
    }

    /// Ends the newcomer's shell. What it started in the background runs on.
    pub(crate) fn leave(&mut self) -> Result<()> {
        self.order("leave", "")?;
        self.wait(self.patience, None).map(|_| ())
    }

    fn order(&mut self, order: &str, script: &str) -> Result<()> {
        self.interrupt()?;
        (self.turn, self.report, self.last_change) = (self.turn + 1, None, Instant::now());
        self.is_python = false;
        self.turns.push(Turn { started: self.last_change, command: None });
        // This also wipes the script before, which may be `verify`.
        write(&self.folders, "command", &format!("{script}\n"))?;
        write(&self.folders, "order", &format!("{} {order}\n", self.turn))?;
        self.terminal.console().paste(&format!("{}\n", self.key))
    }

    /// The status of the command, if it has ended.
    pub(crate) fn status(&mut self) -> Option<i32> {
        if self.report.is_none() {
            self.report = find_report(&mut self.terminal.console(), &format!("{} {} ", self.key, self.turn));
        }
        self.report.map(|(last, inside)| inside.unwrap_or(if last == BROKEN_PIPE { 0 } else { last }))
    }

    /// Whether the command's last part succeeded, whatever went before.
    pub(crate) fn ended_well(&self) -> bool {
        self.report.is_some_and(|(last, _)| last == 0 || last == BROKEN_PIPE)
    }

    /// Waits for the command to end. With `silence`, also for it to read input after that long with no output.
    pub(crate) fn wait(&mut self, limit: Duration, silence: Option<Duration>) -> Result<Progress> {
        let deadline = Instant::now() + limit;
        loop {
            let (is_paused, exit) = {
                let mut console = self.terminal.console();
                let is_silent = silence.is_some_and(|silence| self.last_change.elapsed() >= silence);
                (is_silent && (self.is_blind || console.state() == State::Listening), console.exit())
            };
            // After the look above: the script also reads, once it has reported.
            if let Some(status) = self.status() {
                return Ok(Progress::Ended(status));
            }
            if let Some(exit) = exit {
                return Err(Error::failed(format!("The terminal is gone: its shell {exit}.\n{}", self.output())));
            }
            if is_paused || Instant::now() >= deadline {
                return Ok(if is_paused { Progress::Paused } else { Progress::OutOfTime });
            }
            if self.terminal.console().await_output(Instant::now() + ASK_EVERY) {
                self.last_change = Instant::now();
            }
        }
    }

    /// Waits until the command has ended or seems to want input. `is_slow` says that it has seemed so before.
    pub(crate) fn wait_for_pause(&mut self, limit: Duration, is_slow: bool) -> Result<Progress> {
        self.last_change = Instant::now();
        let at_once = if self.is_blind { self.grace } else { QUIET / 2 };
        if is_slow {
            return self.wait(limit, Some(self.patience));
        }
        // Some programs read in ways that the kernel does not show, so a long run is worth a look too.
        match self.wait(limit.min(self.patience), Some(at_once))? {
            Progress::OutOfTime if limit > self.patience => Ok(Progress::Paused),
            progress => Ok(progress),
        }
    }

    /// Waits until the last key has had its effect on the screen.
    pub(crate) fn wait_for_redraw(&mut self) -> Result<()> {
        self.last_change = Instant::now();
        self.wait(self.patience, Some(QUIET / 2)).map(|_| ())
    }

    /// A program may show its prompt before it is ready to read. Behind a client, only silence tells.
    pub(crate) fn await_reader(&mut self) -> Result<()> {
        if self.is_blind {
            self.wait(self.grace, Some(QUIET))?;
        }
        Ok(())
    }

    /// How long a command must wait for input before it is clear that it will not go on without.
    pub(crate) fn stuck_after(&self) -> Option<Duration> {
        (!self.is_blind).then_some(self.patience / 2)
    }

    /// Sends input to the command. False if that has ended, so that nothing was sent.
    pub(crate) fn send(&mut self, input: impl FnOnce(&mut Console) -> Result<()>) -> Result<bool> {
        if self.status().is_some() {
            return Ok(false);
        }
        input(&mut self.terminal.console())?;
        self.last_change = Instant::now();
        if self.is_blind {
            // Keys that pile up behind a client would be read as one.
            self.terminal.console().await_output(Instant::now() + self.grace / 2);
            self.last_change = Instant::now();
        }
        self.await_reader().map(|()| true)
    }

    /// Stops the command, if one is running.
    pub(crate) fn interrupt(&mut self) -> Result<()> {
        for key in [Key::INTERRUPT, "Ctrl+\\".parse()?] {
            if self.send(|console| console.press(key))? {
                self.wait(SIGNAL_LIMIT, None)?;
            }
        }
        self.status().map(|_| ()).ok_or_else(|| {
            Error::failed(format!("A command does not stop for Ctrl+C.\n{}", text::indent(&self.output())))
        })
    }

    /// Waits until what was started in the background is at rest, or has had the time for that.
    pub(crate) fn let_background_start(&self) {
        let _ = self.console().await_rest();
    }

    pub(crate) fn console(&self) -> MutexGuard<'_, Console> {
        self.terminal.console()
    }

    /// For how long the command has printed nothing.
    pub(crate) fn silence(&self) -> Duration {
        self.last_change.elapsed()
    }

    /// The cursor's line, up to the cursor.
    pub(crate) fn before_cursor(&self) -> String {
        let screen = self.console().screen();
        let (row, column) = screen.cursor();
        let rows = screen.rows();
        let start = rows[..row].iter().rposition(|row| !row.wrapped).map_or(0, |above| above + 1);
        self.portable(&rows[start..row].iter().map(Row::text).chain([rows[row].slice(0..column)]).collect::<String>())
    }

    /// The last line up to the cursor that says anything: the prompt, if there is one.
    pub(crate) fn prompt(&self) -> String {
        let screen = self.terminal.console().screen();
        let lines = screen.rows()[..=screen.cursor().0].split_inclusive(|row| !row.wrapped);
        let mut lines = lines.rev().map(|rows| rows.iter().map(Row::text).collect::<String>());
        let prompt = lines.find(|line| line.contains(char::is_alphabetic) && !line.contains(&self.key));
        self.portable(prompt.unwrap_or_default().trim())
    }

    /// What this turn has printed, as far as the terminal keeps it.
    pub(crate) fn output(&self) -> String {
        let mut console = self.terminal.console();
        let earlier = console.scrollback();
        // A line that fills its rows may go on at the top of the screen, and a secret with it.
        let width = earlier.lines().next_back().map_or(0, UnicodeWidthStr::width);
        let joint = if width.is_multiple_of(Size::DEFAULT.columns.into()) { "" } else { "\n" };
        let output = self.portable(&format!("{earlier}{joint}{}", console.screen()));
        let script = format!("{}/command: ", Folder::Control.path());
        let lines = output.lines().filter(|line| !line.contains(&self.key));
        let lines = lines.map(|line| line.split_once(&script).map_or(line, |(_, said)| without_line_number(said)));
        lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
    }

    /// Text with the host's temporary folder named by its variable.
    fn portable(&self, text: &str) -> String {
        if self.prefix.is_empty() { text.to_owned() } else { text.replace(&self.prefix, "${NEWB_ROOT}") }
    }

    /// The way back from `portable`.
    pub(crate) fn local(&self, text: &str) -> String {
        text.replace("${NEWB_ROOT}", &self.prefix)
    }

    /// Ends everything in the runtime.
    pub(crate) fn close(mut self) -> ScreenHistory {
        // A container that ends by itself is removed sooner than one that is killed.
        if self.container.is_some() && self.status().is_some() && self.leave().is_ok() && self.order("end", "").is_ok()
        {
            let _ = self.wait(self.patience, None);
        }
        let mut console = self.terminal.console();
        if let (Some(container), Some(exit)) = (&mut self.container, console.exit()) {
            container.client_exited(exit.status());
        }
        history::as_seen(console.take_history(), &self.turns)
    }
}

/// The title outlasts input, which empties the raw output; the raw output outlasts another title.
fn find_report(console: &mut Console, start: &str) -> Option<(i32, Option<i32>)> {
    let (raw, opening) = (console.output_since_input(), format!("\x1b]2;{start}"));
    let in_raw = memchr::memmem::rfind(raw, opening.as_bytes()).and_then(|at| {
        let rest = &raw[at + opening.len()..];
        Some(String::from_utf8_lossy(&rest[..memchr::memchr(0x07, rest)?]).into_owned())
    });
    let report = in_raw.or_else(|| Some(console.screen().title().strip_prefix(start)?.to_owned()))?;
    let mut statuses = report.split_whitespace().filter_map(|status| status.parse().ok());
    Some((statuses.next()?, statuses.next()))
}

fn without_line_number(said: &str) -> &str {
    said.split_once(": ").filter(|(place, _)| place.starts_with("line ")).map_or(said, |(_, rest)| rest)
}

fn write(folders: &RuntimeFolders, name: &str, contents: &str) -> Result<()> {
    // Emptying a file before writing it makes ext4 wait for the disk.
    let file =
        File::options().write(true).create(true).truncate(false).open(folders.outside(Folder::Control).join(name));
    file.and_then(|mut file| file.write_all(contents.as_bytes()).and_then(|()| file.set_len(contents.len() as u64)))
        .map_err(|cause| Error::undecided(format!("Cannot write to a temporary folder: {cause}.")))
}
