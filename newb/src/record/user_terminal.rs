//! The person's own terminal. It shows a copy of the program's screen above a status line, and gets
//! none of the program's bytes; so dropping a `UserTerminal` undoes all that was done to it.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering};

use newb_core::base::error::{Error, Result};
use newb_core::terminal::{Console, Size};
use rustix::termios::{self, OptionalActions, Termios};

use crate::trace::Painter;

/// The alternate screen, with no wrapping.
const TAKE_OVER: &str = "\x1b[?1049h\x1b[?7l";
const HAND_BACK: &str = "\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h";
const ENDING_SIGNALS: [libc::c_int; 4] = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

extern "C" fn note_signal(_: libc::c_int) {
    IS_SIGNALLED.store(true, Ordering::Relaxed);
}

pub(super) struct UserTerminal {
    keyboard: File,
    display: File,
    usual_modes: Termios,
    usual_handlers: Option<[libc::sighandler_t; 4]>,
    painter: Painter,
    /// The status line and the modes, as they were last written.
    footer: String,
    is_gone: bool,
}

impl UserTerminal {
    /// Changes nothing yet.
    pub(super) fn find() -> Result<Self> {
        let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
        let display = if stdout.is_terminal() { stdout.as_fd() } else { stderr.as_fd() };
        let usual_modes = termios::tcgetattr(&stdin).ok().filter(|_| display.is_terminal()).ok_or_else(|| {
            Error::fatal("`newb record` needs a terminal to type in. Run it by hand, with its input not redirected.")
        })?;
        let own = |file: BorrowedFd<'_>| file.try_clone_to_owned().map(File::from).map_err(fault);
        Ok(Self {
            keyboard: own(stdin.as_fd())?,
            display: own(display)?,
            usual_modes,
            usual_handlers: None,
            painter: Painter::default(),
            footer: String::new(),
            is_gone: false,
        })
    }

    pub(super) fn take_over(&mut self) -> Result<()> {
        let handler = note_signal as extern "C" fn(libc::c_int) as libc::sighandler_t;
        // SAFETY: the handler only stores to an atomic.
        self.usual_handlers = Some(ENDING_SIGNALS.map(|signal| unsafe { libc::signal(signal, handler) }));
        let mut raw = self.usual_modes.clone();
        raw.make_raw();
        termios::tcsetattr(&self.keyboard, OptionalActions::Now, &raw).map_err(|cause| fault(cause.into()))?;
        self.write(TAKE_OVER);
        Ok(())
    }

    /// What is left for the program.
    pub(super) fn size(&self) -> Size {
        let whole = termios::tcgetwinsize(&self.display).ok();
        let size = whole.and_then(|size| Size::new(size.ws_col.min(1000), size.ws_row.checked_sub(1)?.min(1000)).ok());
        size.unwrap_or(Size::DEFAULT)
    }

    pub(super) fn keyboard(&self) -> BorrowedFd<'_> {
        self.keyboard.as_fd()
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
        self.is_gone || IS_SIGNALLED.load(Ordering::Relaxed)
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
        let Some(handlers) = self.usual_handlers else { return };
        self.write(HAND_BACK);
        // Keys that were meant for the program, a password perhaps, must not go to the shell.
        let _ = termios::tcsetattr(&self.keyboard, OptionalActions::Flush, &self.usual_modes);
        // A closing terminal sends more than one signal, and the test is still to be saved.
        for (signal, handler) in ENDING_SIGNALS.into_iter().zip(handlers).filter(|_| !self.is_left()) {
            // SAFETY: this is the handler that the signal had before.
            unsafe { libc::signal(signal, handler) };
        }
    }
}

fn fault(cause: io::Error) -> Error {
    Error::fatal(format!("Cannot use the terminal: {cause}."))
}
