//! A recording as steps: what the person meant by each answer, after a check of what it answered.
//! Where the meaning is in doubt the keys are kept as they were pressed, which always replays.

use newb_core::plan::{InputMode, Prompt};
use newb_core::terminal::{Key, Screen};

use super::checks::{CheckWriter, clickable_text};
use super::keyboard::Input;
use super::script::Step;
use super::secrets::Secrets;
use super::session::{Event, Recording};
use super::{field, menu};

/// In a run of letters that are commands, text is looked for only so near to its start and its end.
const COMMANDS_BEFORE_TEXT: usize = 3;
const TEXT_AFTER_COMMANDS: usize = 128;

pub(super) fn steps(recording: &Recording, secrets: &mut Secrets) -> Vec<Step> {
    // Every secret must be known before any text is taken from a screen.
    let answers = answers(recording, secrets);
    let (mut steps, mut checks) = (Vec::new(), CheckWriter::new(secrets.masker()));
    for (event, actions) in answers {
        let last_check = steps.iter().rfind(|step| matches!(step, Step::See(_))).cloned();
        let screen = event.screen.masked(secrets.masker());
        steps.extend(checks.results(&screen, event.mode));
        let check = checks.before_input(&screen, event.mode);
        // A line that was just checked whole needs no second check of a part.
        let is_checked = |check: &Step| matches!((check, steps.last()), (Step::See(part), Some(Step::SeeLine(line))) if line.contains(part));
        let check = check.filter(|check| !is_checked(check));
        steps.extend(check.filter(|check| Some(check) != last_check.as_ref() || ends_an_answer(steps.last())));
        for mut action in actions {
            if let Step::Type(text) | Step::Paste(text) = &action {
                checks.note_typed(text);
            }
            if !matches!(action, Step::Press(_)) {
                action.parts().1.iter_mut().for_each(|text| *text = secrets.hide(text));
            }
            match (steps.last_mut(), action) {
                (Some(Step::Press(keys)), Step::Press(more)) => keys.extend(more),
                (Some(Step::Scroll(notches)), Step::Scroll(more)) if notches.signum() == more.signum() => {
                    *notches += more
                }
                (_, action) => steps.push(action),
            }
        }
    }
    steps.extend(checks.at_end(&recording.last_screen.masked(secrets.masker())));
    steps.extend(recording.exit.map(|exit| Step::Exit(exit.status())));
    if recording.exit.is_none() && !matches!(steps.last(), Some(Step::See(_) | Step::SeeLine(_))) {
        steps.extend(checks.before_input(&recording.last_screen.masked(secrets.masker()), InputMode::Keys));
    }
    steps
}

fn ends_an_answer(step: Option<&Step>) -> bool {
    match step {
        Some(Step::Press(keys)) => keys.last().is_some_and(|key| key == "Enter"),
        other => matches!(other, Some(Step::Choose(_) | Step::Resize(_))),
    }
}

/// Each answer, with the event that began it.
fn answers<'a>(recording: &'a Recording, secrets: &mut Secrets) -> Vec<(&'a Event, Vec<Step>)> {
    let (mut answers, mut at) = (Vec::<(&Event, Vec<Step>)>::new(), 0);
    // A long run of keys that came to nothing is not read again from each of its keys.
    let (mut next_menu, mut no_fields) = (0, 0..0);
    while let Some(event) = recording.events.get(at) {
        let mut found = None;
        if at >= next_menu {
            found = menu::pick(recording, at).map_err(|passed| next_menu = at + passed).ok();
        }
        if found.is_none() && !no_fields.contains(&at) {
            match field::fill(recording, at, secrets) {
                Ok(field) => found = Some(field),
                Err(length) if at >= no_fields.end => {
                    no_fields = at + COMMANDS_BEFORE_TEXT + 1..(at + length).saturating_sub(TEXT_AFTER_COMMANDS);
                }
                Err(_) => {}
            }
        }
        let (steps, length) = found.unwrap_or_else(|| (Vec::from_iter(event.as_step()), 1));
        let previous = at.checked_sub(1).map(|at| &recording.events[at].input);
        let is_more_of_the_same = previous == Some(&event.input) && length == 1 && !event.input.is_key(&["Enter"]);
        match answers.last_mut() {
            Some((_, answer)) if is_more_of_the_same || (event.input.is_key(&["Enter"]) && ends_in_text(answer)) => {
                answer.extend(steps)
            }
            _ => answers.push((event, steps)),
        }
        at += length;
    }
    answers
}

fn ends_in_text(answer: &[Step]) -> bool {
    answer.iter().any(|step| matches!(step, Step::Type(_) | Step::Paste(_))) && !ends_an_answer(answer.last())
}

impl Recording {
    /// Past the last event, the screen at the end.
    pub(super) fn screen_before(&self, event: usize) -> &Screen {
        self.events.get(event).map_or(&self.last_screen, |event| &event.screen)
    }
}

impl Event {
    pub(super) fn prompt(&self) -> Prompt {
        Prompt::read(&self.screen, self.mode)
    }

    /// The step that sends just this.
    pub(super) fn as_step(&self) -> Option<Step> {
        Some(match &self.input {
            Input::Character(character) => Step::Press(vec![Key::of(*character).to_string()]),
            Input::Key(key) => Step::Press(vec![key.to_string()]),
            Input::Paste(text) => Step::Paste(text.clone()),
            Input::Click(row, column) => Step::Click(clickable_text(&self.screen, *row, *column)?),
            Input::Scroll(notches) => Step::Scroll(*notches),
            Input::Resize(size) => Step::Resize(*size),
        })
    }
}
