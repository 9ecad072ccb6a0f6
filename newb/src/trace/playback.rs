//! A program's history, played again into masked screens: those of its asciicast, and for each step
//! that sent input, the one that the program answered with.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use newb_core::terminal::{Frame, Screen, ScreenHistory};

use super::PartialSecretMask;
use crate::flow::Step;

/// Writes that come closer together than this are one picture.
const SHUTTER: Duration = Duration::from_millis(20);
const MAX_STILLS: usize = 1000;

pub(super) struct Playback<'a> {
    pub history: &'a ScreenHistory,
    /// By the index of the frame that each follows.
    pub stills: BTreeMap<usize, Screen>,
}

impl<'a> Playback<'a> {
    /// A step that sends input ends before the program has reacted, so it gets the reaction as its screen.
    pub(super) fn of(history: &'a ScreenHistory, steps: &mut [&mut Step], mask: &PartialSecretMask) -> Self {
        let reactions: Vec<Option<usize>> = (0..steps.len()).map(|index| reaction(history, &steps[index..])).collect();
        let mut shots = shots(history);
        for step in steps.iter_mut().filter(|step| types_a_secret(step, mask)) {
            if let Some(inputs) = inputs(history, &step.time) {
                shots.retain(|index| !(inputs.start + 1..inputs.end).contains(index));
            }
            // Its own screen is from just before the last key.
            step.screen.take_if(|_| step.error.is_none());
        }
        shots.extend(history.frames.len().checked_sub(1));
        let screens = history.screens(|index| shots.contains(&index) || reactions.contains(&Some(index)));
        screens.iter().for_each(|(_, screen)| mask.learn_keys_on(screen));
        let (mut answers, mut stills) = (BTreeMap::new(), Vec::new());
        for (index, screen) in screens {
            if reactions.contains(&Some(index)) {
                answers.insert(index, mask.apply(&screen));
            }
            if shots.contains(&index) {
                stills.push((index, screen));
            }
        }
        for (step, reaction) in steps.iter_mut().zip(reactions) {
            step.screen = reaction.and_then(|index| answers.get(&index).cloned()).or(step.screen.take());
        }
        Self { history, stills: mask.apply_to_history(stills).into_iter().collect() }
    }

    pub(super) fn last_screen(&self) -> Option<Screen> {
        self.stills.values().next_back().cloned()
    }
}

fn types_a_secret(step: &Step, mask: &PartialSecretMask) -> bool {
    matches!(step.verb, "type" | "paste" | "step") && step.plan.iter().chain([&step.text]).any(|t| mask.is_named_in(t))
}

/// How many frames there were at `time`.
fn frames_by(history: &ScreenHistory, time: Instant) -> usize {
    history.frames.partition_point(|(since, _)| history.started + *since <= time)
}

/// The frames from the first input in a stretch of time to the last.
fn inputs(history: &ScreenHistory, time: &Range<Instant>) -> Option<Range<usize>> {
    let during = frames_by(history, time.start)..frames_by(history, time.end);
    let mut inputs = during.filter(|index| matches!(history.frames[*index].1, Frame::Input));
    let first = inputs.next()?;
    Some(first..inputs.next_back().unwrap_or(first) + 1)
}

/// The last frame that answers the first of `steps`: before any more input, and within the next step.
fn reaction(history: &ScreenHistory, steps: &[&mut Step]) -> Option<usize> {
    let step = steps.first().filter(|step| step.error.is_none() && (step.screen.is_some() || step.verb == "spawn"))?;
    let start = if step.verb == "spawn" { 0 } else { inputs(history, &step.time)?.end };
    let limit = steps.get(1).map_or(history.frames.len(), |next| frames_by(history, next.time.end));
    let end = (start..limit).find(|index| matches!(history.frames[*index].1, Frame::Input)).unwrap_or(limit);
    end.checked_sub(1).filter(|_| end < history.frames.len() || !history.is_cut)
}

/// The frames after which the screen stood long enough to be seen, or was answered.
fn shots(history: &ScreenHistory) -> BTreeSet<usize> {
    let (mut shots, mut last_shot) = (Vec::new(), Duration::ZERO);
    for (index, (time, frame)) in history.frames.iter().enumerate() {
        if matches!(frame, Frame::Input) || (index > 0 && *time >= last_shot + SHUTTER) {
            // An input changes nothing, so its screen is the one that it answered.
            shots.push(if matches!(frame, Frame::Input) { index } else { index - 1 });
            last_shot = *time;
        }
    }
    let stride = shots.len().div_ceil(MAX_STILLS).max(1);
    shots.into_iter().step_by(stride).collect()
}
