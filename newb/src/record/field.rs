//! Keys that fill in one field, as the text that they came to. Text that the screen did not show is
//! taken for a secret: a needless `${NAME}` is soon mended, and a leaked password is not.

use newb_core::cassette::mask::guess;
use newb_core::plan::{InputMode, Prompt, PromptKind};
use newb_core::terminal::Screen;

use super::checks::text_before_cursor;
use super::keyboard::Input;
use super::script::{Found, Step};
use super::secrets::Secrets;
use super::session::{Event, Recording};

const EDITING_KEYS: [&str; 11] =
    ["Backspace", "Delete", "Left", "Right", "Home", "End", "Ctrl+A", "Ctrl+E", "Ctrl+H", "Ctrl+U", "Ctrl+W"];
/// What programs show in place of a password's characters.
const MASK_CHARACTERS: [&str; 8] = ["*", "•", "●", "▪", "■", "·", "∙", "◦"];
const TAIL_LENGTH: usize = 10;
/// Fewer keys than this are more likely stray ones, or a yes or no, than a password.
const MIN_SECRET_LENGTH: usize = 4;

/// The field that begins at the event `start`.
pub(super) fn fill(recording: &Recording, start: usize, secrets: &mut Secrets) -> Found {
    let first = &recording.events[start];
    if !matches!(first.input, Input::Character(_) | Input::Paste(_)) {
        return Err(0);
    }
    let (prompt, reads_lines) = (first.prompt(), first.mode != InputMode::Keys);
    let is_hidden_input = |event: &Event| !prompt.is_list() && has_same_words(&first.screen, &event.screen);
    let belongs = |event: &&Event| {
        (matches!(event.input, Input::Character(_) | Input::Paste(_)) || event.input.is_key(&EDITING_KEYS))
            && event.mode == first.mode
            && (reads_lines || asks_the_same(first, &prompt, event) || is_hidden_input(event))
    };
    let events = &recording.events[start..=start + recording.events[start + 1..].iter().take_while(belongs).count()];
    let mut line = Line::default();
    events.iter().for_each(|event| line.edit(&event.input));
    let text: String = line.characters.iter().collect();
    let next = recording.events.get(start + events.len());
    let is_entered = next.is_some_and(|next| next.input.is_key(&["Enter", "Ctrl+J"]));
    let echo = Echo::of(&text, events, recording.screen_before(start + events.len()));

    let is_long = line.characters.len() >= MIN_SECRET_LENGTH;
    let is_moving = text.chars().all(|c| "hjkl ".contains(c));
    // What is asked for may be said in brackets, which are no part of the question.
    let asked = if prompt.items.is_empty() {
        format!("{} {}", prompt.question, text_before_cursor(&first.screen))
    } else {
        prompt.question.clone()
    };
    let is_secret = match (prompt.kind, echo) {
        _ if first.mode == InputMode::HiddenLine => true,
        (PromptKind::Password, _) => echo != Echo::Shown || is_long,
        (PromptKind::Text, _) if is_long && !prompt.is_shell() && guess::credential_in(&asked).is_some() => true,
        (PromptKind::Pager, _) | (_, Echo::Shown) => false,
        _ if reads_lines => false,
        (_, Echo::Masked) => true,
        (PromptKind::Text, Echo::Silent) => is_long || (is_entered && line.characters.len() > 1),
        (_, Echo::Silent) => is_long,
        (kind, Echo::Other) => {
            (kind == PromptKind::Text || events.iter().all(is_hidden_input)) && is_long && is_entered && !is_moving
        }
    };
    if is_secret {
        secrets.learn(text.trim_end_matches('\n'), &asked);
    }

    let is_typed = events.iter().all(|event| !matches!(event.input, Input::Paste(_)));
    let is_text = reads_lines || (is_entered && !text.trim().is_empty()) || (echo == Echo::Shown && events.len() > 1);
    // The terminal driver knows no editing but Backspace.
    let is_understood = !line.is_unsure
        && if reads_lines {
            !events.iter().any(|event| event.input.is_key(&EDITING_KEYS[1..]))
        } else {
            echo == Echo::Shown
        };
    if is_secret || !secrets.masker().find(&text).is_empty() || (is_typed && is_text && is_understood) {
        let step = (!text.is_empty()).then_some(if is_typed { Step::Type(text) } else { Step::Paste(text) });
        return Ok((Vec::from_iter(step), events.len()));
    }
    // Letters that are commands are inputs of their own.
    is_text.then(|| (key_by_key(events), events.len())).ok_or(events.len())
}

/// What the screen did as text was typed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Echo {
    Shown,
    Masked,
    Silent,
    Other,
}

impl Echo {
    fn of(text: &str, events: &[Event], after: &Screen) -> Self {
        let (before, text) = (&events[0].screen, text.trim());
        let gain = |part: &str| after.matches(part).count().saturating_sub(before.matches(part).count());
        // A narrow field shows only the end of a long text.
        let tail = text.char_indices().rev().nth(TAIL_LENGTH).map_or(text, |(at, _)| &text[at..]);
        if !text.is_empty() && gain(tail) > 0 {
            Self::Shown
        } else if MASK_CHARACTERS.iter().any(|mask| gain(mask) >= text.chars().count().clamp(2, MIN_SECRET_LENGTH)) {
            Self::Masked
        } else if events.iter().all(|event| event.screen == *after) {
            Self::Silent
        } else if text.len() >= MIN_SECRET_LENGTH
            && after.contains(text)
            && events.iter().any(|event| !event.screen.contains(text))
        {
            // It took the place of a placeholder that said the same.
            Self::Shown
        } else {
            Self::Other
        }
    }
}

fn key_by_key(events: &[Event]) -> Vec<Step> {
    let mut steps = Vec::new();
    for event in events {
        match (&event.input, steps.last_mut()) {
            (Input::Character(character), Some(Step::Type(text))) => text.push(*character),
            (Input::Character(character), _) => steps.push(Step::Type(character.to_string())),
            _ => steps.extend(event.as_step()),
        }
    }
    steps
}

/// A key such as `y` may answer a question at once, and what follows then belongs to the next.
fn asks_the_same(first: &Event, then: &Prompt, later: &Event) -> bool {
    let line = text_before_cursor(&first.screen);
    let is_same_line = text_before_cursor(&later.screen).starts_with(line.trim_end());
    let is_in_doubt = then.is_certain && !(is_same_line && line.contains(char::is_alphanumeric));
    match is_in_doubt.then(|| later.prompt()).filter(|now| now.is_certain) {
        Some(now) => now.question.starts_with(&then.question) || then.question.starts_with(&now.question),
        None => is_same_line,
    }
}

/// A spinner or a clock changes a screen while it shows nothing of what is typed.
fn has_same_words(before: &Screen, after: &Screen) -> bool {
    let letters = |screen: &Screen| screen.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    letters(before) == letters(after)
}

/// A line editor, as far as all programs agree on one.
#[derive(Default)]
struct Line {
    characters: Vec<char>,
    cursor: usize,
    /// A key may have reached text that the field held before.
    is_unsure: bool,
}

impl Line {
    fn edit(&mut self, input: &Input) {
        let key = match input {
            Input::Character(character) => return self.insert(&[*character]),
            Input::Paste(text) => return self.insert(&text.chars().collect::<Vec<_>>()),
            Input::Key(key) => key.to_string(),
            _ => return,
        };
        let (at, end) = (self.cursor, self.characters.len());
        let word_start =
            self.characters[..at].windows(2).rposition(|pair| pair[0] == ' ' && pair[1] != ' ').map_or(0, |at| at + 1);
        let (removed, cursor, is_sure) = match key.as_str() {
            "Backspace" | "Ctrl+H" if at > 0 => (at - 1..at, at - 1, true),
            "Delete" if at < end => (at..at + 1, at, true),
            "Left" if at > 0 => (0..0, at - 1, true),
            "Right" if at < end => (0..0, at + 1, true),
            "Home" | "Ctrl+A" => (0..0, 0, false),
            "End" | "Ctrl+E" => (0..0, end, false),
            "Ctrl+U" => (0..at, 0, false),
            "Ctrl+W" => (word_start..at, word_start, false),
            _ => (0..0, at, false),
        };
        self.characters.drain(removed);
        (self.cursor, self.is_unsure) = (cursor, self.is_unsure || !is_sure);
    }

    fn insert(&mut self, characters: &[char]) {
        self.characters.splice(self.cursor..self.cursor, characters.iter().copied());
        self.cursor += characters.len();
    }
}
