//! Checks on the list that is waiting for an answer. One that was answered, and is still on the
//! screen, counts for nothing; one that may scroll is walked before anything is said of all of it.

use serde::{Deserialize, Serialize};

use super::outcome::{Outcome, holds_or};
use crate::plan::navigate::{current_list, survey};
use crate::plan::{InputMode, Item, Prompt, PromptKind, text};
use crate::terminal::Console;

/// What `Flow::item` can require of one item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ItemState {
    /// The list has it.
    Listed,
    /// No item has its text, in any letter case or as a part.
    Absent,
    /// It is listed, and not disabled.
    Available,
    /// It is listed, and cannot be chosen.
    Disabled,
    /// Its box is ticked.
    Ticked,
    /// It has a box, which is not ticked.
    Unticked,
}

impl ItemState {
    #[doc(hidden)]
    pub fn is_true_of(self, item: &Item) -> bool {
        match self {
            Self::Listed => true,
            Self::Absent => false,
            Self::Available => !item.disabled,
            Self::Disabled => item.disabled,
            Self::Ticked => item.ticked == Some(true),
            Self::Unticked => item.ticked == Some(false),
        }
    }
}

impl Prompt {
    /// As `of`, for a check. A program that reads lines may show a list too, if it has shown nothing since.
    pub fn shown(console: &mut Console) -> Self {
        let (prompt, screen) = (Self::of(console), console.screen());
        let drawn = || Self::read(&screen, InputMode::Keys);
        let is_last = |list: &Self| {
            list.is_list()
                && !list.highlight_is_faint
                && list.items.last().is_some_and(|last| screen.cursor() == (last.place.0 + 1, 0))
        };
        (console.reads_lines() && prompt.items.is_empty() && screen.cursor().1 == 0)
            .then(drawn)
            .filter(is_last)
            .unwrap_or(prompt)
    }

    /// From where the list starts, which may be its bottom.
    pub(crate) fn items_in_order(&self) -> impl Iterator<Item = &Item> {
        (0..self.items.len()).map(|at| &self.items[if self.grows_upward { self.items.len() - 1 - at } else { at }])
    }
}

fn in_view(console: &mut Console) -> Result<Prompt, String> {
    let prompt = match waiting_prompt(console)? {
        prompt if console.reads_lines() || prompt.is_list() && !prompt.highlight_is_faint => prompt,
        _ => current_list(console).map_err(|error| error.to_string())?,
    };
    let is_a_list = !prompt.items.is_empty() || !prompt.buttons.is_empty() || prompt.kind == PromptKind::Search;
    is_a_list.then_some(prompt).ok_or_else(|| "No menu or list is waiting for an answer.".to_owned())
}

/// Only a list that reads single keys can scroll, or be walked.
pub fn whole_list(console: &mut Console) -> crate::base::error::Result<Prompt> {
    if console.reads_lines() { Ok(Prompt::shown(console)) } else { survey(console) }
}

fn whole(console: &mut Console) -> Result<Prompt, String> {
    match in_view(console)? {
        prompt if prompt.is_list() && !prompt.items.is_empty() => {
            whole_list(console).map_err(|error| error.to_string())
        }
        prompt => Ok(prompt),
    }
}

fn labels<'a>(items: impl IntoIterator<Item = &'a Item>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.label.as_str()).collect::<Vec<_>>().join(", "))
}

pub(super) fn has_items(wanted: &[String], console: &mut Console) -> Outcome {
    let prompt = whole(console)?;
    let items: Vec<&Item> = prompt.items_in_order().collect();
    let is_same = items.len() == wanted.len() && items.iter().zip(wanted).all(|(item, label)| item.is_named(label));
    holds_or(is_same, || format!("The items are {}.", labels(items)))
}

pub(super) fn has_ticks(wanted: &[String], console: &mut Console) -> Outcome {
    let prompt = whole(console)?;
    let ticked: Vec<&Item> = prompt.items.iter().filter(|item| item.ticked == Some(true)).collect();
    let is_same = ticked.len() == wanted.len()
        && wanted.iter().all(|label| ticked.iter().any(|item| item.is_named(label)))
        && ticked.iter().all(|item| wanted.iter().any(|label| item.is_named(label)));
    holds_or(is_same, || format!("The ticked items are {}.", labels(ticked)))
}

pub(super) fn has_highlight(label: &str, console: &mut Console) -> Outcome {
    let prompt = in_view(console)?;
    let item = prompt.highlighted().or(prompt.buttons.iter().find(|button| button.highlighted));
    let item = item.ok_or("Nothing shows which item is highlighted.")?;
    holds_or(item.is_named(label), || format!("\"{label}\" is not highlighted. \"{}\" is.", item.label))
}

pub(super) fn has_item(label: &str, state: ItemState, console: &mut Console) -> Outcome {
    let find = |prompt: &Prompt| -> Vec<Item> {
        let is_alike = |item: &Item| state == ItemState::Absent && text::might_show(&item.text, label);
        prompt
            .items
            .iter()
            .chain(&prompt.buttons)
            .chain(&prompt.other_items)
            .filter(|item| item.is_named(label) || is_alike(item))
            .cloned()
            .collect()
    };
    let mut prompt = in_view(console)?;
    if find(&prompt).is_empty() {
        prompt = whole(console)?;
    }
    let items = find(&prompt);
    match (items.first(), state) {
        (None, ItemState::Absent) => Ok(()),
        (Some(item), ItemState::Absent) => Err(format!("The list has \"{}\".", item.text)),
        (None, _) => Err(format!("The list has no \"{label}\". Its items are {}.", labels(&prompt.items))),
        _ => holds_or(items.iter().all(|item| state.is_true_of(item)), || {
            format!("\"{label}\" is not {}.", format!("{state:?}").to_lowercase())
        }),
    }
}

pub(super) fn waiting_prompt(console: &mut Console) -> Result<Prompt, String> {
    match console.exit() {
        Some(exit) => Err(format!("The program is asking nothing: it {exit}.")),
        None if console.may_be_listening() => Ok(Prompt::shown(console)),
        None => Err("The program is not waiting for input.".to_owned()),
    }
}
