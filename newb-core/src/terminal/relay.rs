//! A console for those who watch: a history played again, and a person at the keys. Both see screens
//! from our emulator, so a program's escape sequences never reach a real terminal.

use std::fs::File;
use std::time::Duration;

use alacritty_terminal::term::TermMode;

use super::emulator::Emulator;
use super::system::pipe;
use super::{Console, Frame, Screen, ScreenHistory};

impl ScreenHistory {
    /// The screen after each frame whose index is `wanted`, with that index.
    pub fn screens(&self, mut wanted: impl FnMut(usize) -> bool) -> Vec<(usize, Screen)> {
        let (mut emulator, mut screens) = (Emulator::new(self.size), Vec::new());
        for (index, (_, frame)) in self.frames.iter().enumerate() {
            match frame {
                Frame::Output(bytes) => _ = emulator.feed(bytes),
                Frame::Resize(size) => emulator.resize(*size),
                Frame::Input => emulator.begin_input(),
            }
            // A live console would have shown an unfinished update by now.
            if matches!(frame, Frame::Input) || index + 1 == self.frames.len() {
                emulator.end_update();
            }
            if wanted(index) {
                screens.push((index, emulator.screen()));
            }
        }
        screens
    }
}

impl Console {
    /// Waits for output or for `keyboard`, and takes the output in. Says whether `keyboard` can be read.
    pub fn pump_beside(&mut self, keyboard: &File, wait: Duration) -> bool {
        let [has_keys, _] = pipe::poll([Some(pipe::end(keyboard)), Some(self.pty.output())], None, wait);
        self.pump(Duration::ZERO);
        has_keys
    }

    pub fn wants_mouse(&self) -> bool {
        self.emulator.mode().intersects(TermMode::MOUSE_MODE)
    }

    pub fn wants_pastes_marked(&self) -> bool {
        self.emulator.mode().contains(TermMode::BRACKETED_PASTE)
    }
}
