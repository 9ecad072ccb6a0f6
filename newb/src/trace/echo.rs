//! A test does not wait for the echo of a line that it types, so the echo may come after the next
//! input. For a trace it is moved to where a person would have seen it.

use std::ops::Range;

use newb_core::terminal::{Frame, ScreenHistory};

/// `inputs` are the frames from the first input that typed `text` to the last.
pub(super) fn bring_forward(history: &mut ScreenHistory, inputs: Range<usize>, text: &str) {
    let frames = &mut history.frames;
    let Some(next) = (inputs.end..frames.len()).find(|index| matches!(frames[*index].1, Frame::Input)) else { return };
    let typed = text.rsplit(['\n', '\r']).next().unwrap_or_default().as_bytes();
    let echoed = output(&frames[inputs.end..next]).take(typed.len() + 1).collect::<Vec<u8>>();
    let Some(late) = typed.strip_prefix(&echoed[..]).filter(|late| !late.is_empty()) else { return };
    if !output(&frames[next..]).take(late.len()).eq(late.iter().copied()) {
        return;
    }
    let mut left = late.len();
    for (_, frame) in &mut frames[next..] {
        match frame {
            _ if left == 0 => break,
            Frame::Output(bytes) => left -= bytes.drain(..left.min(bytes.len())).count(),
            _ => {}
        }
    }
    frames.insert(next, (frames[next].0, Frame::Output(late.to_owned())));
}

fn output<T>(frames: &[(T, Frame)]) -> impl Iterator<Item = u8> {
    frames.iter().flat_map(|(_, frame)| if let Frame::Output(bytes) = frame { &bytes[..] } else { &[] }).copied()
}
