//! Passes a person's input to the program, and notes each with the screen that it answered.
//! Input waits until the program is listening, as a test's does, so typing ahead changes nothing.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use newb_core::base::error::Result;
use newb_core::plan::InputMode;
use newb_core::settings::Settings;
use newb_core::terminal::{Command, Console, Exit, Key, Launch, Screen, Size, Terminal};

use super::checks::clickable_text;
use super::keyboard::{self, Input};
use super::user_terminal::UserTerminal;
use crate::flow::{Home, program_env};

const STOP_KEY: &str = "Ctrl+]";
const RECORDING: &str = "newb is recording. End the program, or press Ctrl+] to stop.";
const HOLDING: &str = "newb is holding your keys until the program reads. Ctrl+] stops.";
const UNCLICKABLE: &str = "newb left that click out: a test can click only on text that is there once.";
/// How often signals and the window's size are looked at, and how long a lone Esc waits for more.
const TICK: Duration = Duration::from_millis(25);
/// The longest that a wait on the program may keep the person's screen from being drawn.
const MAX_WAIT: Duration = Duration::from_millis(300);

/// One input, and how things stood just before it.
pub(super) struct Event {
    pub input: Input,
    pub screen: Screen,
    pub mode: InputMode,
    /// The program had dealt with all earlier input.
    pub is_idle: bool,
}

pub(super) struct Recording {
    pub size: Size,
    pub events: Vec<Event>,
    pub last_screen: Screen,
    /// None if the recording was stopped first.
    pub exit: Option<Exit>,
    /// The longest that the program took over one input.
    pub longest_wait: Duration,
}

pub(super) fn record(mut user: UserTerminal, command: Command, cwd: &Path, settings: &Settings) -> Result<Recording> {
    let home = settings.isolate.then(Home::new).transpose()?;
    let (size, env) = (user.size(), program_env(settings, home.as_ref()));
    let (cwd, portable) = (cwd.to_owned(), settings.portable);
    let terminal = Terminal::spawn(&Launch { command, cwd, env, size, timeout: MAX_WAIT, grace: MAX_WAIT, portable })?;
    let mut console = terminal.console();
    user.take_over()?;
    let mut recording =
        Recording { size, events: Vec::new(), last_screen: console.screen(), exit: None, longest_wait: Duration::ZERO };
    recording.relay(&mut user, &mut console);
    console.settle();
    Ok(Recording { last_screen: console.screen(), exit: console.exit(), ..recording })
}

impl Recording {
    fn relay(&mut self, user: &mut UserTerminal, console: &mut Console) {
        let (mut bytes, mut queue) = (Vec::new(), VecDeque::new());
        let (mut size, mut status) = (self.size, RECORDING);
        let (mut last_bytes, mut last_input) = (Instant::now(), Instant::now());
        while console.exit().is_none() && !user.is_left() {
            user.show(console, status);
            if console.pump_beside(user.keyboard(), if queue.is_empty() { TICK } else { Duration::ZERO }) {
                user.read(&mut bytes);
                last_bytes = Instant::now();
            }
            if user.size() != size {
                size = user.size();
                // Dragging an edge gives many sizes, of which only the last matters.
                queue.retain(|input| !matches!(input, Input::Resize(_)));
                queue.push_front(Input::Resize(size));
            }
            queue.extend(keyboard::take_inputs(&mut bytes, last_bytes.elapsed() >= TICK));
            if status == HOLDING
                && let Some(at) = queue.iter().position(skips_queue)
            {
                queue.drain(..at);
            }
            if let Some(input) = queue.pop_front() {
                if input.is_key(&[STOP_KEY]) {
                    return;
                }
                status = self.pass_on(&input, console);
                match (status, &input) {
                    (HOLDING, _) => queue.push_front(input),
                    (_, Input::Resize(_)) => user.forget_what_is_shown(),
                    _ => {}
                }
                if status == RECORDING {
                    last_input = Instant::now();
                }
            }
            if console.screen() != self.last_screen || console.exit().is_some() || status == HOLDING {
                self.last_screen = console.screen();
                self.longest_wait = self.longest_wait.max(last_input.elapsed());
            }
        }
    }

    /// Gives the status line that says what came of it.
    fn pass_on(&mut self, input: &Input, console: &mut Console) -> &'static str {
        if !skips_queue(input) && !matches!(input, Input::Resize(_)) && console.listen().is_err() {
            return HOLDING;
        }
        console.settle();
        let is_idle = console.is_idle();
        let event = Event { input: input.clone(), screen: console.screen(), mode: InputMode::of(console), is_idle };
        let sent = match *input {
            Input::Click(..) | Input::Scroll(_) if !console.wants_mouse() => return RECORDING,
            Input::Click(row, column) if clickable_text(&event.screen, row, column).is_none() => return UNCLICKABLE,
            Input::Click(row, column) => console.click((row, column)),
            Input::Scroll(notches) => console.scroll(notches),
            Input::Character(character) => console.press(Key::of(character)),
            Input::Key(key) => console.press(key),
            Input::Paste(ref text) => console.paste(text),
            Input::Resize(size) => console.resize(size),
        };
        if sent.is_err() {
            return HOLDING;
        }
        self.events.push(event);
        RECORDING
    }
}

/// As on any terminal, these do not queue behind keys that the program is not reading.
fn skips_queue(input: &Input) -> bool {
    matches!(input, Input::Key(key) if key.is_signal()) || input.is_key(&[STOP_KEY])
}
