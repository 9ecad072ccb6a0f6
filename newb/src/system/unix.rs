//! This process's streams and terminal on Linux, macOS and the like.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::termios::{self, OptionalActions, Termios};

const ENDING_SIGNALS: [libc::c_int; 4] = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub(crate) fn duplicate(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// Starts a process that calls `channel_to_parent`, and gives what it writes there.
pub(crate) fn spawn_with_channel(mut command: Command) -> io::Result<(Child, impl Read)> {
    let (ours, theirs) = UnixStream::pair()?;
    Ok((command.stdin(OwnedFd::from(theirs)).spawn()?, ours))
}

/// From now on stdin is empty, and this process ends when its parent does.
pub(crate) fn channel_to_parent() -> io::Result<File> {
    let parent = duplicate(io::stdin())?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    // The parent sends nothing, so this read ends only when it has gone.
    let mut lifeline = parent.try_clone()?;
    std::thread::spawn(move || {
        let _ = lifeline.read_to_end(&mut Vec::new());
        std::process::exit(1)
    });
    Ok(parent)
}

extern "C" fn note_signal(_: libc::c_int) {
    IS_SIGNALLED.store(true, Ordering::Relaxed);
}

/// The modes and signals of the terminal that a person is typing at.
pub(crate) struct Tty {
    usual_modes: Termios,
    usual_handlers: Option<[libc::sighandler_t; 4]>,
}

impl Tty {
    /// It is an error unless stdin and `display` are terminals.
    pub(crate) fn find(display: &File) -> Result<Self, &'static str> {
        let usual_modes = termios::tcgetattr(io::stdin()).ok().filter(|_| display.is_terminal());
        let usual_modes =
            usual_modes.ok_or("needs a terminal to type in. Run it by hand, with its input not redirected")?;
        Ok(Self { usual_modes, usual_handlers: None })
    }

    /// Keys now come one by one, and a signal only asks us to end.
    pub(crate) fn make_raw(&mut self) -> io::Result<()> {
        let handler = note_signal as extern "C" fn(libc::c_int) as libc::sighandler_t;
        // SAFETY: the handler only stores to an atomic.
        self.usual_handlers = Some(ENDING_SIGNALS.map(|signal| unsafe { libc::signal(signal, handler) }));
        let mut raw = self.usual_modes.clone();
        raw.make_raw();
        Ok(termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw)?)
    }

    pub(crate) fn is_raw(&self) -> bool {
        self.usual_handlers.is_some()
    }

    pub(crate) fn is_signalled(&self) -> bool {
        IS_SIGNALLED.load(Ordering::Relaxed)
    }

    /// With `outlasts_signals`, they stay harmless.
    pub(crate) fn restore(&mut self, outlasts_signals: bool) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Flush, &self.usual_modes);
        let handlers = self.usual_handlers.take().filter(|_| !outlasts_signals);
        for (signal, handler) in ENDING_SIGNALS.into_iter().zip(handlers.into_iter().flatten()) {
            // SAFETY: this is the handler that the signal had before.
            unsafe { libc::signal(signal, handler) };
        }
    }
}
