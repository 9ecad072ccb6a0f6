//! Keys that work a menu or a checklist, as the items that they picked. A key is left out only if
//! all that it did was move the highlight or change a tick.

use super::keyboard::Input;
use super::script::Step;
use super::session::Recording;
use crate::terminal::Screen;

/// A list as one screen shows it.
struct Menu {
    question: String,
    /// Each label, and whether it is ticked if it has a box.
    items: Vec<(String, Option<bool>)>,
    highlighted: Option<String>,
}

/// What the screen asks, if it can be told.
pub(super) fn question(_screen: &Screen) -> Option<String> {
    None
}

impl Menu {
    fn on(_screen: &Screen) -> Option<Self> {
        None
    }

    fn has_once(&self, label: &str) -> bool {
        self.items.iter().filter(|(own, _)| own == label).count() == 1
    }

    /// The labels whose boxes differ in `next`, and whether each is then ticked.
    fn changes(&self, next: &Self) -> Vec<(String, bool)> {
        let boxes = next.items.iter().filter_map(|(label, is_ticked)| Some((label.clone(), (*is_ticked)?)));
        boxes.filter(|(label, is_ticked)| self.items.contains(&(label.clone(), Some(!is_ticked)))).collect()
    }
}

/// The steps for the menu at the event `start`, and how many events they stand for.
pub(super) fn pick(recording: &Recording, start: usize) -> Option<(Vec<Step>, usize)> {
    let mut menu = Menu::on(&recording.events[start].screen).filter(|_| !recording.events[start].reads_lines)?;
    let (mut changes, mut last_change) = (Vec::new(), None);
    for (length, event) in (1..).zip(&recording.events[start..]) {
        if event.input.is_key(&["Enter"]) {
            let last = match &menu.highlighted {
                _ if menu.items.iter().any(|(_, is_ticked)| is_ticked.is_some()) => event.as_step()?,
                Some(label) if menu.has_once(label) => Step::Choose(label.clone()),
                _ => break,
            };
            return Some((ticks(&net(&changes)).into_iter().chain([last]).collect(), length));
        }
        let after = recording.screen_before(start + length);
        let Some(next) = Menu::on(after).filter(|next| next.question == menu.question) else { break };
        let changed = menu.changes(&next);
        let has_effect = next.highlighted != menu.highlighted || !changed.is_empty();
        let only_moves = match event.input {
            // A letter that goes into a filter moves the cursor on.
            Input::Character(character) => {
                has_effect && (character == ' ' || !is_echoed(character, &event.screen, after))
            }
            Input::Key(_) => {
                event.input.is_key(&["Up", "Down"])
                    || (has_effect && !event.input.is_key(&["Backspace", "Ctrl+U", "Ctrl+W", "Esc"]))
            }
            _ => false,
        };
        if !only_moves || !changed.iter().all(|(label, _)| next.has_once(label)) {
            break;
        }
        if !changed.is_empty() {
            last_change = Some(length);
        }
        changes.extend(changed);
        menu = next;
    }
    // What comes next may act on the highlight, which the last tick leaves where it was.
    last_change.map(|length| (ticks(&changes), length))
}

fn is_echoed(character: char, before: &Screen, after: &Screen) -> bool {
    let count =
        |screen: &Screen| screen.split(|c: char| !c.is_alphanumeric()).filter(|word| word.ends_with(character)).count();
    after.cursor().1 == before.cursor().1 + 1 || (count(after) > count(before) && !matches!(character, 'x' | 'j' | 'k'))
}

/// Without the ticks that were taken back.
fn net(changes: &[(String, bool)]) -> Vec<(String, bool)> {
    let stands = |(index, (label, _)): &(usize, &(String, bool))| {
        let count = |changes: &[(String, bool)]| changes.iter().filter(|(other, _)| other == label).count();
        count(changes) % 2 == 1 && count(&changes[*index..]) == 1
    };
    let mut net: Vec<_> = changes.iter().enumerate().filter(stands).map(|(_, change)| change.clone()).collect();
    // In a list that allows one tick, only ticking another item takes it away.
    net.sort_by_key(|(_, is_ticked)| !is_ticked);
    net
}

fn ticks(changes: &[(String, bool)]) -> Vec<Step> {
    let step = |run: &[(String, bool)]| {
        let labels = run.iter().map(|(label, _)| label.clone()).collect();
        if run[0].1 { Step::Tick(labels) } else { Step::Untick(labels) }
    };
    changes.chunk_by(|a, b| a.1 == b.1).map(step).collect()
}
