//! A playback as an asciicast, version 2. A test types faster than anyone can watch, so pauses are
//! put in before its input, and the program's long ones are cut short.

use newb_core::terminal::Frame;
use serde_json::{Value, json};

use super::{Painter, Playback, TracedStep};

const MILLISECONDS_BEFORE_A_STEP: u128 = 600;
const MILLISECONDS_BEFORE_A_KEY: u128 = 60;
const LONGEST_MILLISECONDS: u128 = 2000;

pub(super) fn write(Playback { history, stills }: &Playback, steps: &[&mut TracedStep], title: &str) -> String {
    let (width, height) = (history.size.columns, history.size.rows);
    let mut lines = vec![json!({"version": 2, "width": width, "height": height, "title": title})];
    let mut event = |clock: u128, kind: &str, data: &str| lines.push(json!([clock as f64 / 1000.0, kind, data]));
    let (mut painter, mut steps) = (Painter::default(), steps.iter().map(|step| &step.masked).peekable());
    let (mut clock, mut previous) = (0, 0);
    for (index, (time, frame)) in history.frames.iter().enumerate() {
        clock += (time.as_millis() - previous).min(LONGEST_MILLISECONDS);
        previous = time.as_millis();
        if let Frame::Resize(size) = frame {
            event(clock, "r", &format!("{}x{}", size.columns, size.rows));
        }
        if let Some(output) = stills.get(&index).map(|screen| painter.paint(screen)).filter(|text| !text.is_empty()) {
            event(clock, "o", &output);
        }
        if matches!(frame, Frame::Input) {
            let begun = std::iter::from_fn(|| steps.next_if(|step| step.time.start <= history.started + *time)).last();
            clock += if begun.is_some() { MILLISECONDS_BEFORE_A_STEP } else { MILLISECONDS_BEFORE_A_KEY };
            if let Some(step) = begun {
                event(clock, "m", &format!("{} {}", step.verb, step.text));
            }
        }
    }
    event(clock + LONGEST_MILLISECONDS, "m", if history.is_cut { "the rest was not kept" } else { "end" });
    lines.iter().map(Value::to_string).map(|line| line + "\n").collect()
}
