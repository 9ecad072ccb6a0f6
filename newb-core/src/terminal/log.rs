//! The raw output that is kept, within fixed limits: what came since the last input, and the
//! start of the run with its timing.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use regex::Regex;

use super::{Size, State};

const MAX_RECENT: usize = 1 << 20;
const MAX_SCREEN_HISTORY: usize = 2 << 20;

#[derive(Clone, Debug)]
pub enum Frame {
    Output(Vec<u8>),
    Resize(Size),
    /// Something was sent to the program. What it was is not kept.
    Input,
}

/// Unmasked.
#[derive(Clone, Debug)]
pub struct ScreenHistory {
    pub started: Instant,
    pub size: Size,
    pub frames: Vec<(Duration, Frame)>,
    /// The program wrote more than is kept.
    pub is_cut: bool,
    /// As the test left the program.
    pub end: State,
}

pub(super) struct Log {
    recent: Vec<u8>,
    history: ScreenHistory,
    filmed: usize,
}

impl Log {
    pub(super) fn new(size: Size) -> Self {
        Self {
            recent: Vec::new(),
            history: ScreenHistory {
                started: Instant::now(),
                size,
                frames: Vec::new(),
                is_cut: false,
                end: State::Running,
            },
            filmed: 0,
        }
    }

    pub(super) fn output(&mut self, bytes: &[u8]) {
        if self.recent.len() > 2 * MAX_RECENT {
            self.recent.drain(..self.recent.len() - MAX_RECENT);
        }
        self.recent.extend_from_slice(bytes);
        self.filmed += bytes.len() + size_of::<(Duration, Frame)>();
        self.history.is_cut = self.filmed > MAX_SCREEN_HISTORY;
        if !self.history.is_cut {
            self.history.frames.push((self.history.started.elapsed(), Frame::Output(bytes.to_owned())));
        }
    }

    pub(super) fn input(&mut self) {
        self.recent.clear();
        if !self.history.is_cut {
            self.history.frames.push((self.history.started.elapsed(), Frame::Input));
        }
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.history.frames.push((self.history.started.elapsed(), Frame::Resize(size)));
    }

    pub(super) fn since_input(&self) -> &[u8] {
        &self.recent[self.recent.len().saturating_sub(MAX_RECENT)..]
    }

    /// Without its escape sequences.
    pub(super) fn text(&self) -> Option<String> {
        static SEQUENCE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\x1b(\[[0-?]*[ -/]*[@-~]|[()].)").expect("a valid pattern"));
        let output = self
            .history
            .frames
            .iter()
            .filter_map(|(_, frame)| if let Frame::Output(bytes) = frame { Some(bytes) } else { None });
        let bytes: Vec<u8> = output.flatten().copied().collect();
        (!self.history.is_cut).then(|| SEQUENCE.replace_all(&String::from_utf8_lossy(&bytes), "").into_owned())
    }

    pub(super) fn take_history(&mut self, end: State) -> ScreenHistory {
        ScreenHistory { frames: std::mem::take(&mut self.history.frames), end, ..self.history }
    }
}
