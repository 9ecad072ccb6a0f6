//! Moving a highlight with keys. One key is outstanding at a time: its effect is awaited until it
//! shows, the program is idle or the time-out passes, and is never assumed from quiet.

mod navigator;
mod walk;

pub(super) use navigator::Navigator;
use navigator::is_on;
use walk::Walk;

use super::{Item, Prompt};
use crate::base::error::{Error, Result};
use crate::terminal::{Console, Key};

/// The waiting prompt, with the highlight of its list found or confirmed by moving it and moving it back.
pub(crate) fn current_list(console: &mut Console) -> Result<Prompt> {
    let mut navigator = Navigator::new(console)?;
    navigator.find_highlight(None)?;
    Ok(navigator.prompt)
}

/// As `current_list`, with all of the list's items in order, those out of view included.
pub fn survey(console: &mut Console) -> Result<Prompt> {
    let mut navigator = Navigator::new(console)?;
    navigator.find_highlight(None)?;
    let prompt = navigator.prompt.clone();
    let Some(mut walk) = Walk::new(&mut navigator).filter(|_| !prompt.is_sideways) else { return Ok(prompt) };
    walk.explore(|_| false)?;
    if prompt.has_more && !walk.has_moved {
        return Err(Error::undecided("The list shows that it has more items, but the arrow keys do not reach them."));
    }
    walk.go_back()?;
    let mut whole = prompt;
    (whole.items, whole.has_more) = (walk.into_items(), false);
    Ok(whole)
}

/// `prompt` must have an item with this label.
pub(super) fn only_item<'a>(prompt: &'a Prompt, label: &str) -> Result<&'a Item> {
    match prompt.labelled(label)[..] {
        [item] => Ok(item),
        ref several => {
            let texts: Vec<&str> = several.iter().map(|item| item.text.as_str()).collect();
            Err(Error::failed(format!("\"{label}\" could be any of: {}", texts.join(", "))))
        }
    }
}

pub(super) fn no_such_item(label: &str, items: &[Item]) -> String {
    let labels: Vec<&str> = items.iter().map(|item| item.label.as_str()).collect();
    let near = items.iter().find(|item| item.text.to_lowercase().contains(&label.trim().to_lowercase()));
    let advice = near.map_or(String::new(), |item| {
        format!("\nGive a whole label, as in \"{}\". `[..]` stands for any text.", item.text)
    });
    format!("The menu has no such item. It offers: {}{advice}", labels.join(", "))
}

impl Navigator<'_> {
    /// Brings the highlight to the item with this label, and gives that item; or says why there
    /// is none, as the inner error.
    pub(super) fn reach(&mut self, label: &str) -> Result<Result<Item, String>> {
        let Some(mut walk) = Walk::new(self) else {
            return Ok(Err(format!("Nothing is highlighted. The menu offers: {}", self.prompt.labels())));
        };
        if !walk.explore(|view| !view.labelled(label).is_empty())? {
            walk.go_back()?;
            return Ok(Err(no_such_item(label, &walk.into_items())));
        }
        let wanted = only_item(walk.view(), label)?.clone();
        let is_reached = walk.go_to_item(&wanted)? || self.reach_by_other_keys(&wanted)?;
        self.console.rest()?;
        self.read();
        let is_wanted = |item: &&Item| is_reached && (item.is_like(&wanted) || item.is_named(label));
        match self.prompt.highlighted().filter(is_wanted) {
            Some(item) if item.disabled || (wanted.disabled && item.look.is_faint()) => {
                Err(Error::failed(format!("\"{}\" is disabled.", item.text)))
            }
            Some(item) => Ok(Ok(item.clone())),
            None if wanted.disabled => Err(Error::failed(format!("\"{}\" is disabled.", wanted.text))),
            None => Err(Error::failed(format!("The arrow keys do not bring the highlight to \"{}\".", wanted.label))),
        }
    }

    /// Some lists are moved through by Tab, or by their numbers alone.
    fn reach_by_other_keys(&mut self, wanted: &Item) -> Result<bool> {
        let is_there = |now: &Prompt| is_on(now, Some(wanted));
        match wanted.key.as_ref().and_then(|key| Key::named(key).ok()) {
            _ if wanted.disabled => Ok(false),
            Some(number) => self.press_until(number, is_there),
            None if self.prompt.is_sideways => self.tab_until(is_there),
            None => Ok(false),
        }
    }
}
