//! A real program on a real pseudo-terminal, seen through an emulator. Knows nothing of English
//! or models. Input is sent only to a program that is listening, and dropping a `Terminal` ends
//! every process that it started.

mod command;
mod console;
mod emulator;
mod input;
mod interrupt;
mod key;
mod log;
mod piped;
mod relay;
mod rest;
mod row;
mod screen;
pub mod shell;
mod signal;
mod signalling;
mod state;
mod style;
mod system;
mod timers;
mod waiting;

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

pub use command::Command;
pub use command::{Launch, Size};
pub use console::{Asked, Console};
pub use interrupt::Interrupt;
pub use key::{AsKey, Key};
pub use log::{Frame, ScreenHistory};
pub use piped::PipedProcess;
pub use row::Cell;
pub use row::Row;
pub use screen::Screen;
pub use signal::Signal;
pub use style::{Color, Style};
pub use system::Exit;

use parking_lot::{Mutex, MutexGuard};
pub use state::State;

use crate::base::error::{Error, Result};

/// How often output is read while the test is busy elsewhere.
const ATTEND_EVERY: Duration = Duration::from_millis(10);

/// The test's thread reads output itself while it waits, which spares a hand-over between threads
/// on every prompt. In between an attendant reads it, so that the program is never held up.
pub struct Terminal {
    console: Arc<Mutex<Console>>,
    attendant: Option<JoinHandle<()>>,
}

impl Terminal {
    pub fn spawn(launch: &Launch) -> Result<Self> {
        let console = Arc::new(Mutex::new(Console::open(launch)?));
        let attended = Arc::clone(&console);
        let attendant = std::thread::Builder::new()
            .name("newb-terminal".to_owned())
            .spawn(move || attend(&attended))
            .map_err(|cause| Error::undecided(format!("Cannot start a thread: {cause}.")))?;
        Ok(Self { console, attendant: Some(attendant) })
    }

    pub fn interrupt(&self) -> Interrupt {
        self.console().interrupt.clone()
    }

    /// Let go of it before anything slow that is not a wait on the program.
    pub fn console(&self) -> MutexGuard<'_, Console> {
        self.console.lock()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.console().close();
        if let Some(attendant) = self.attendant.take() {
            attendant.thread().unpark();
            let _ = attendant.join();
        }
    }
}

fn attend(console: &Mutex<Console>) {
    let mut pause = ATTEND_EVERY;
    loop {
        std::thread::park_timeout(pause);
        let Some(mut console) = console.try_lock() else {
            pause = ATTEND_EVERY;
            continue;
        };
        if console.is_closed() {
            return;
        }
        pause = if console.pump(Duration::ZERO) { ATTEND_EVERY / 50 } else { ATTEND_EVERY };
    }
}
