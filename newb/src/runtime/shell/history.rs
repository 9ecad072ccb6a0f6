//! The shell's history as a person at its terminal would have seen it: each command after a prompt,
//! and then its output. What newb and its script said to each other is left out.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use newb_core::base::log;
use newb_core::terminal::{Frame, ScreenHistory};
use regex::bytes::Regex;

/// Before each command, so that the one before can be read.
const PAUSE: Duration = Duration::from_millis(600);
/// With this, the script begins what a turn prints. Before it comes only the echo of newb's key.
const CLEAR: &[u8] = b"\x1bc";
/// Undoes what a program that was killed may have left.
const MEND: &str = "\x1b[?1049l\x1b[0m\x1b[?25h";

/// One order to the script.
pub(super) struct Turn {
    pub started: Instant,
    /// As a person would have typed it. A turn of newb's own has none.
    pub command: Option<String>,
}

pub(super) fn as_seen(mut history: ScreenHistory, turns: &[Turn]) -> ScreenHistory {
    static SCRIPT_PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\w/.-]*/control/command: (line \d+: )?").expect("a valid pattern"));
    let (frames, mut delay) = (std::mem::take(&mut history.frames), Duration::ZERO);
    let first_of = |turn: &Turn| frames.partition_point(|(time, _)| history.started + *time < turn.started);
    let mut seen = Vec::new();
    for (index, turn) in turns.iter().enumerate() {
        let Some(command) = &turn.command else { continue };
        let own = &frames[first_of(turn)..turns.get(index + 1).map_or(frames.len(), first_of)];
        let Some((start, rest)) = after_clear(own) else { continue };
        let typed = log::inert(command.trim_end()).replace('\n', "\r\n> ");
        let prompt = format!("{MEND}{}\x1b[1m$ {typed}\x1b[0m\r\n", if seen.is_empty() { "" } else { "\r\n" });
        delay += PAUSE;
        seen.push((own[start].0 + delay, Frame::Output(prompt.into_bytes())));
        for (time, frame) in [(own[start].0, Frame::Output(rest))].iter().chain(&own[start + 1..]) {
            seen.push(match frame {
                Frame::Output(bytes) => (*time + delay, Frame::Output(SCRIPT_PLACE.replace_all(bytes, b"").into())),
                frame => (*time + delay, frame.clone()),
            });
        }
    }
    // The script reports in the window's title.
    seen.extend(seen.last().map(|(time, _)| (*time, Frame::Output(b"\x1b]2;\x07".to_vec()))));
    ScreenHistory { frames: seen, ..history }
}

/// The frame in which the screen is cleared, and what that has after the clearing.
fn after_clear(frames: &[(Duration, Frame)]) -> Option<(usize, Vec<u8>)> {
    let mut written = Vec::new();
    frames.iter().enumerate().find_map(|(index, (_, frame))| {
        let Frame::Output(bytes) = frame else { return None };
        written.drain(..written.len().saturating_sub(CLEAR.len()));
        written.extend_from_slice(bytes);
        Some((index, written[memchr::memmem::find(&written, CLEAR)? + CLEAR.len()..].to_vec()))
    })
}
