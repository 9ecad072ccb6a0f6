//! The person's own terminal. It shows a copy of the program's screen above a status line, and gets
//! none of the program's bytes; so dropping a `UserTerminal` undoes all that was done to it.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};

use console::Term;
use newb_core::base::error::{Error, Result};
use newb_core::terminal::{Console, Size};

use crate::system::{Tty, duplicate};
use crate::trace::Painter;

/// The alternate screen, with no wrapping.
const TAKE_OVER: &str = "\x1b[?1049h\x1b[?7l";
const HAND_BACK: &str = "\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h";

pub(super) struct UserTerminal {
    keyboard: File,
    display: File,
    tty: Tty,
    painter: Painter,
    /// The status line and the modes, as they were last written.
    footer: String,
    is_gone: bool,
}

impl UserTerminal {
    /// Changes nothing yet.
    pub(super) fn find() -> Result<Self> {
        let display = if io::stdout().is_terminal() { duplicate(io::stdout()) } else { duplicate(io::stderr()) };
        let display = display.map_err(fault)?;
        Ok(Self {
            tty: Tty::find(&display).map_err(|why| Error::fatal(format!("`newb record` {why}.")))?,
            keyboard: duplicate(io::stdin()).map_err(fault)?,
            display,
            painter: Painter::default(),
            footer: String::new(),
            is_gone: false,
        })
    }

    pub(super) fn take_over(&mut self) -> Result<()> {
        self.tty.make_raw().map_err(fault)?;
        self.write(TAKE_OVER);
        Ok(())
    }

    /// What is left for the program.
    pub(super) fn size(&self) -> Size {
        let whole = if io::stdout().is_terminal() { Term::stdout() } else { Term::stderr() }.size_checked();
        let size = whole.and_then(|(rows, columns)| Size::new(columns.min(1000), rows.checked_sub(1)?.min(1000)).ok());
        size.unwrap_or(Size::DEFAULT)
    }

    pub(super) fn keyboard(&self) -> &File {
        &self.keyboard
    }

    /// Call it only when the keyboard can be read.
    pub(super) fn read(&mut self, bytes: &mut Vec<u8>) {
        let mut buffer = [0; 4096];
        match self.keyboard.read(&mut buffer) {
            Ok(length @ 1..) => bytes.extend(&buffer[..length]),
            Err(cause) if matches!(cause.kind(), io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock) => {}
            _ => self.is_gone = true,
        }
    }

    /// Whether a signal has asked us to end, or the terminal has closed.
    pub(super) fn is_left(&self) -> bool {
        self.is_gone || self.tty.is_signalled()
    }

    pub(super) fn show(&mut self, console: &mut Console, status: &str) {
        let screen = console.screen();
        let mut output = self.painter.paint(&screen);
        let switch = |is_on| if is_on { 'h' } else { 'l' };
        let (mouse, pastes) = (switch(console.wants_mouse()), switch(console.wants_pastes_marked()));
        let (columns, rows) = screen.size();
        let status: String = format!(" {status}").chars().take(columns).collect();
        let footer = format!(
            "\x1b7\x1b[{};1H\x1b[2K\x1b[7m{status:columns$}\x1b[0m\x1b8\x1b[?1000{mouse}\x1b[?1006{mouse}\x1b[?2004{pastes}",
            rows + 1
        );
        if footer != self.footer {
            output += &footer;
            self.footer = footer;
        }
        self.write(&output);
    }

    /// A terminal that was resized may have moved or cut what it showed.
    pub(super) fn forget_what_is_shown(&mut self) {
        (self.painter, self.footer) = Default::default();
    }

    fn write(&mut self, output: &str) {
        self.is_gone |= self.display.write_all(output.as_bytes()).is_err();
    }
}

impl Drop for UserTerminal {
    fn drop(&mut self) {
        if !self.tty.is_raw() {
            return;
        }
        self.write(HAND_BACK);
        // Keys that were meant for the program, a password perhaps, must not go to the shell.
        // A closing terminal sends more than one signal, and the test is still to be saved.
        self.tty.restore(self.is_left());
    }
}

fn fault(cause: io::Error) -> Error {
    Error::fatal(format!("Cannot use the terminal: {cause}."))
}
