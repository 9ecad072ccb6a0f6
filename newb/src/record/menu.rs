//! Keys that work a menu or a checklist, as the items that they picked. A key is left out only if
//! all that it did was move the highlight or change a tick.

use newb_core::plan::{InputMode, Item, Prompt, PromptKind, pattern};

use super::keyboard::Input;
use super::script::{Found, Step};
use super::session::{Event, Recording};

const MOVING_KEYS: [&str; 10] =
    ["Left", "Right", "Home", "End", "PageUp", "PageDown", "Ctrl+N", "Ctrl+P", "Ctrl+J", "Ctrl+K"];

/// A label, and whether it became ticked.
type Change = (String, bool);

/// The choice that begins at the event `start`.
pub(super) fn pick(recording: &Recording, start: usize) -> Found {
    match recording.events[start].prompt() {
        prompt if prompt.kind == PromptKind::Numbered => by_number(&prompt, &recording.events[start..]).ok_or(0),
        prompt if prompt.is_list() => by_moving(prompt, recording, start),
        _ => Err(0),
    }
}

fn by_number(prompt: &Prompt, events: &[Event]) -> Option<(Vec<Step>, usize)> {
    let typed = events.iter().map_while(|event| if let Input::Character(c) = event.input { Some(c) } else { None });
    let typed: String = typed.collect();
    let length = typed.chars().count();
    events.get(length).filter(|event| event.input.is_key(&["Enter"]) && event.prompt().question == prompt.question)?;
    let item = prompt.items.iter().find(|item| item.key.as_ref() == Some(&typed))?;
    Some((vec![Step::Choose(name(prompt, item)?)], length + 1))
}

fn by_moving(mut prompt: Prompt, recording: &Recording, start: usize) -> Found {
    let (mut changes, mut last_change, mut has_moved, mut passed) = (Vec::new(), None, false, 0);
    // An arrow that seemed to do nothing, at the list's edge or elsewhere.
    let (mut has_stalled, mut is_misread, mut look) = (false, false, None);
    for (length, event) in (1..).zip(&recording.events[start..]) {
        if event.input.is_key(&["Enter"]) {
            if is_misread || (has_stalled && !event.is_idle) {
                // The screen may not show what Enter picks.
                return Ok((
                    recording.events[start..start + length].iter().filter_map(Event::as_step).collect(),
                    length,
                ));
            }
            let net = net(&changes);
            // A status line can look like a highlight, until it is seen to move or stands under a question.
            let is_plain = !prompt.highlight_is_faint && (prompt.is_certain || prompt.kind == PromptKind::Search);
            let highlighted = prompt.highlighted().filter(|_| has_moved || (is_plain && length == 1));
            let last = match highlighted.and_then(|item| name(&prompt, item)) {
                _ if prompt.kind == PromptKind::Checklist || !net.is_empty() => event.as_step().ok_or(passed)?,
                Some(name) => Step::Choose(name),
                None => break,
            };
            return Ok((ticks(&net).into_iter().chain([last]).collect(), length));
        }
        look = prompt.look_of_highlight().or(look);
        let after = recording.screen_before(start + length);
        let next = Prompt::read_knowing(after, InputMode::Keys, look.as_ref());
        let is_same = next.is_list() && next.question == prompt.question;
        let Some(changed) = ticks_changed(&prompt, &next).filter(|_| is_same) else { break };
        let moved = next.has_moved_from(&prompt);
        if !moved && !prompt.is_sideways && event.input.is_key(&["Up", "Down"]) {
            let mut usable = prompt.items.iter().filter(|item| item.highlighted || !item.disabled);
            let edge = if event.input.is_key(&["Up"]) { usable.next() } else { usable.next_back() };
            (has_stalled, is_misread) = (true, is_misread || !edge.is_some_and(|item| item.highlighted));
        }
        let only_picks = match event.input {
            Input::Character(' ') => !changed.is_empty(),
            // A letter may go into a filter, and move the highlight that way.
            Input::Character(_) => {
                let is_typed = prompt.kind == PromptKind::Search || after.cursor().1 == event.screen.cursor().1 + 1;
                (moved || !changed.is_empty()) && !is_typed && (next.is_sideways || next.value == prompt.value)
            }
            ref key => {
                let moves = key.is_key(&MOVING_KEYS) || (prompt.is_sideways && key.is_key(&["Tab", "Shift+Tab"]));
                (key.is_key(&["Up", "Down"]) && (moved || focus(&next) == focus(&prompt)))
                    || (moved && moves)
                    || !changed.is_empty()
            }
        };
        if !only_picks {
            break;
        }
        if let Some((label, _)) = changed.last() {
            let is_on_it = next.highlighted().and_then(|item| name(&next, item)).as_ref() == Some(label);
            last_change = Some(length).filter(|_| is_on_it || next.kind == PromptKind::Search);
        }
        changes.extend(changed);
        (prompt, has_moved, passed) = (next, has_moved || moved, length);
    }
    // What comes next may act on the highlight, so the last tick must leave that where the keys did.
    last_change.map(|length| (ticks(&changes), length)).ok_or(passed)
}

/// Which of a dialog's buttons Enter would press.
fn focus(prompt: &Prompt) -> Option<usize> {
    prompt.buttons.iter().position(|button| button.highlighted)
}

/// The shortest text by which a step finds this item and no other.
fn name(prompt: &Prompt, item: &Item) -> Option<String> {
    let finds_it = |name: &String| matches!(prompt.labelled(name)[..], [found] if found.place == item.place);
    [&item.label, &item.text].into_iter().map(|name| pattern::escape(name)).find(finds_it)
}

/// None if an item changed that no step could name.
fn ticks_changed(before: &Prompt, after: &Prompt) -> Option<Vec<Change>> {
    let is_ticked = |item: &Item| item.ticked == Some(true);
    let has_changed = |item: &&Item| {
        let same = before.items.iter().filter(|old| old.is_like(item));
        same.min_by_key(|old| old.place.0.abs_diff(item.place.0)).is_some_and(|same| is_ticked(same) != is_ticked(item))
    };
    after.items.iter().filter(has_changed).map(|item| Some((name(after, item)?, is_ticked(item)))).collect()
}

/// Without the ticks that were taken back.
fn net(changes: &[Change]) -> Vec<Change> {
    let stands = |(index, (label, _)): &(usize, &Change)| {
        let count = |changes: &[Change]| changes.iter().filter(|(other, _)| other == label).count();
        count(changes) % 2 == 1 && count(&changes[*index..]) == 1
    };
    let mut net: Vec<_> = changes.iter().enumerate().filter(stands).map(|(_, change)| change.clone()).collect();
    // In a list that allows one tick, only ticking another item takes it away.
    net.sort_by_key(|(_, is_ticked)| !is_ticked);
    net
}

fn ticks(changes: &[Change]) -> Vec<Step> {
    let step = |run: &[Change]| {
        let labels = run.iter().map(|(label, _)| label.clone()).collect();
        if run[0].1 { Step::Tick(labels) } else { Step::Untick(labels) }
    };
    changes.chunk_by(|a, b| a.1 == b.1).map(step).collect()
}
