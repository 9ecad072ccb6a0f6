//! A program's history, played again into masked screens: those of its asciicast, and for each step
//! that sent input, the one that the program answered with.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use newb_core::terminal::{Frame, Screen, ScreenHistory, State};

use super::{PartialSecretMask, TracedStep, echo};
use crate::flow::Step;

/// Writes that come closer together than this are one picture.
const FRAME_GAP: Duration = Duration::from_millis(20);
const MAX_STILLS: usize = 1000;

pub(super) struct Playback {
    pub history: ScreenHistory,
    /// By the index of the frame that each follows.
    pub stills: BTreeMap<usize, Screen>,
}

impl Playback {
    /// A step that sends input ends before the program has reacted, so it gets the reaction as its screen.
    pub(super) fn of(mut history: ScreenHistory, steps: &mut [&mut TracedStep], mask: &PartialSecretMask) -> Self {
        for step in steps.iter() {
            if let Some((text, inputs)) = step.typed().zip(inputs(&history, &step.masked.time)) {
                echo::bring_forward(&mut history, inputs, text);
            }
        }
        let reactions: Vec<Option<usize>> = (0..steps.len()).map(|index| reaction(&history, &steps[index..])).collect();
        let states: Vec<_> = (0..steps.len()).map(|index| state(&history, &steps[index..], reactions[index])).collect();
        let mut shots = shots(&history);
        for (step, state) in steps.iter_mut().map(|step| &mut step.masked).zip(states) {
            step.state = state;
            if types_a_secret(step, mask) {
                if let Some(inputs) = inputs(&history, &step.time) {
                    shots.retain(|index| !(inputs.start + 1..inputs.end).contains(index));
                }
                // Its own screen is from just before the last key.
                step.screen.take_if(|_| step.error.is_none());
            }
        }
        shots.extend(history.frames.len().checked_sub(1));
        let wanted: BTreeSet<usize> = reactions.iter().flatten().chain(&shots).copied().collect();
        let screens: BTreeMap<usize, Screen> = history.screens(|index| wanted.contains(&index)).into_iter().collect();
        screens.values().for_each(|screen| mask.learn_keys_on(screen));
        for (step, reaction) in steps.iter_mut().zip(reactions) {
            reaction.inspect(|index| step.show(&screens[index], mask));
        }
        let stills = screens.into_iter().filter(|(index, _)| shots.contains(index)).collect();
        Self { history, stills: mask.apply_to_history(stills).into_iter().collect() }
    }

    /// As the test left the program.
    pub(super) fn last_screen(&self) -> Option<(Screen, State)> {
        let last = self.stills.values().next_back().filter(|_| !self.history.is_cut)?;
        Some((last.clone(), self.history.end))
    }
}

fn types_a_secret(step: &Step, mask: &PartialSecretMask) -> bool {
    matches!(step.verb, "type" | "answer" | "paste" | "step")
        && step.plan.iter().chain([&step.text]).any(|text| mask.is_named_in(text))
}

/// The program's state on the screen of the first of `steps`, which is that of `reaction` if it has one.
fn state(history: &ScreenHistory, steps: &[&mut TracedStep], reaction: Option<usize>) -> Option<State> {
    let (step, later) = (&steps[0].masked, &steps[1..]);
    let next_frame = reaction.map_or_else(|| frames_by(history, step.time.end), |index| index + 1);
    let is_answered = matches!(history.frames.get(next_frame), Some((_, Frame::Input)));
    match (reaction, step.state) {
        (None, state) if state != Some(State::Running) || step.error.is_some() => state,
        _ if is_answered && later.iter().find_map(|step| step.needs_a_listener()) == Some(true) => {
            Some(State::Listening)
        }
        (Some(_), _) if !is_answered => later.first().map_or(Some(history.end), |next| next.masked.state),
        _ => Some(State::Running),
    }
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
fn reaction(history: &ScreenHistory, steps: &[&mut TracedStep]) -> Option<usize> {
    let step = Some(&steps[0].masked)
        .filter(|step| step.error.is_none() && (step.screen.is_some() || step.verb == "spawn"))?;
    let start = if step.verb == "spawn" { 0 } else { inputs(history, &step.time)?.end };
    let limit = steps.get(1).map_or(history.frames.len(), |next| frames_by(history, next.masked.time.end));
    let end = (start..limit).find(|index| matches!(history.frames[*index].1, Frame::Input)).unwrap_or(limit);
    end.checked_sub(1).filter(|_| end < history.frames.len() || !history.is_cut)
}

/// The frames after which the screen stood long enough to be seen, or was answered.
fn shots(history: &ScreenHistory) -> BTreeSet<usize> {
    let (mut shots, mut last_shot) = (Vec::new(), Duration::ZERO);
    for (index, (time, frame)) in history.frames.iter().enumerate() {
        if matches!(frame, Frame::Input) || (index > 0 && *time >= last_shot + FRAME_GAP) {
            // An input changes nothing, so its screen is the one that it answered.
            shots.push(if matches!(frame, Frame::Input) { index } else { index - 1 });
            last_shot = *time;
        }
    }
    let stride = shots.len().div_ceil(MAX_STILLS).max(1);
    shots.into_iter().step_by(stride).collect()
}
