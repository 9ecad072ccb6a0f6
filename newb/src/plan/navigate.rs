//! Moving through a list with the arrow keys, looking at the screen after each.

use super::prompt::Look;
use super::{InputMode, Item, Kind, Prompt};
use crate::base::error::{Error, Result};
use crate::terminal::{Console, Key};

/// Presses of an arrow in one direction.
const MAX_MOVES: usize = 5000;

pub(super) struct Navigator<'a> {
    pub console: &'a mut Console,
    pub prompt: Prompt,
    /// How the highlight looks, where only its movement gave it away.
    look: Option<Look>,
}

/// The prompt with all of its items, those out of view included. The highlight is put back.
pub(crate) fn survey(console: &mut Console) -> Result<Prompt> {
    Navigator::new(console)?.survey(|_| false)
}

impl<'a> Navigator<'a> {
    pub(super) fn new(console: &'a mut Console) -> Result<Self> {
        console.rest()?;
        Ok(Self { prompt: Prompt::of(console), console, look: None })
    }

    fn read(&mut self) {
        self.prompt = Prompt::read_knowing(&self.console.screen(), InputMode::of(self.console), self.look.as_ref());
    }

    fn current(&self) -> Option<String> {
        self.prompt.highlighted().map(|item| item.label.clone())
    }

    /// Presses a key and says whether it changed what `watched` reads.
    pub(super) fn nudge<T: PartialEq>(&mut self, key: Key, watched: impl Fn(&Prompt) -> Option<T>) -> Result<bool> {
        let before = watched(&self.prompt);
        self.console.press(key)?;
        self.console.listen()?;
        self.read();
        if watched(&self.prompt).is_none_or(|now| Some(now) == before) {
            self.console.settle();
            self.read();
        }
        Ok(watched(&self.prompt).is_some_and(|now| Some(now) != before))
    }

    fn advance(&mut self, forward: bool) -> Result<bool> {
        let keys = if self.prompt.is_sideways { [Key::LEFT, Key::RIGHT] } else { [Key::UP, Key::DOWN] };
        self.nudge(keys[usize::from(forward)], |prompt| {
            prompt.highlighted().map(|item| (item.label.clone(), item.place))
        })
    }

    /// Where nothing on the screen plainly marks the highlight, finds it as what an arrow moves.
    pub(super) fn find_highlight(&mut self, label: &str) -> Result<()> {
        let (screen, rows) = (self.console.screen(), Prompt::rows_around(&self.console.screen(), label));
        if self.prompt.highlight_is_faint {
            if !self.advance(true)? && !self.advance(false)? {
                self.prompt = Prompt::default();
            }
            return Ok(());
        }
        let is_typing = screen.is_cursor_visible() && !screen.is_alternate() && screen.cursor().1 > 0;
        if !self.prompt.items.is_empty() || self.console.reads_lines() || is_typing || rows.len() < 3 {
            return Ok(());
        }
        for key in [Key::DOWN, Key::UP] {
            self.console.press(key)?;
            self.console.rest()?;
            let now = Prompt::rows_around(&self.console.screen(), &rows[rows.len() / 2].label);
            let is_alone = |item: &Item| now.iter().filter(|other| other.look == item.look).count() == 1;
            let came_from_another =
                |item: &Item| rows.iter().any(|old| old.look == item.look && old.label != item.label);
            if let Some(item) = now.iter().find(|item| is_alone(item) && came_from_another(item)) {
                self.look = Some(item.look.clone());
                self.read();
                break;
            }
        }
        Ok(())
    }

    /// Goes through the list until `is_enough` holds, or else all the way and back to the start.
    fn survey(&mut self, is_enough: impl Fn(&Prompt) -> bool) -> Result<Prompt> {
        let (mut whole, Some(start)) = (self.prompt.clone(), self.current()) else { return Ok(self.prompt.clone()) };
        let (mut jumps, mut came_round) = (Vec::new(), false);
        for forward in [true, false] {
            for _ in 0..MAX_MOVES {
                let row = self.prompt.highlighted().map(|item| item.place);
                if came_round || is_enough(&self.prompt) || !self.advance(forward)? {
                    break;
                }
                let unseen =
                    self.prompt.items.iter().filter(|item| {
                        whole.items.iter().all(|seen| seen.label != item.label && seen.text != item.text)
                    });
                let (unseen, at) = (unseen.cloned().collect::<Vec<_>>(), if forward { whole.items.len() } else { 0 });
                whole.items.splice(at..at, unseen);
                if forward && self.prompt.highlighted().map(|item| item.place) < row {
                    jumps.push(self.prompt.items[0].label.clone());
                }
                came_round = forward && self.current().as_ref() == Some(&start);
            }
        }
        // A list that wraps begins where its highlight jumped back up.
        if let ([first], true) = (&jumps[..], came_round) {
            let at = whole.items.iter().position(|item| item.label == *first).unwrap_or(0);
            whole.items.rotate_left(at);
        }
        if !is_enough(&self.prompt) {
            self.walk_to(&start, &whole)?;
        }
        whole.has_more = false;
        Ok(whole)
    }

    /// `order` says which way an item that is out of view lies.
    fn walk_to(&mut self, label: &str, order: &Prompt) -> Result<()> {
        let mut turns = (0, None);
        for _ in 0..MAX_MOVES {
            let Some(current) = self.current() else { break };
            if self.prompt.highlighted().is_some_and(|item| item.goes_by(label)) {
                return Ok(());
            }
            let index = |prompt: &Prompt, label: &str| prompt.items.iter().position(|item| item.goes_by(label));
            let known = if index(&self.prompt, label).is_some() { &self.prompt } else { order };
            let forward = index(known, label) > index(known, &current);
            turns = (turns.0 + usize::from(turns.1.is_some_and(|last| last != forward)), Some(forward));
            if turns.0 > 2
                || !(self.advance(forward)?
                    || (self.prompt.is_sideways
                        && self.nudge(Key::TAB, |prompt| prompt.highlighted().map(|item| item.place))?))
            {
                break;
            }
        }
        // Some lists are moved through by their numbers alone.
        let number = self.prompt.item(label).and_then(|item| Key::named(item.key.as_ref()?).ok());
        if let Some(number) = number
            && self.nudge(number, |prompt| prompt.highlighted().map(|item| item.place))?
            && self.prompt.highlighted().is_some_and(|item| item.goes_by(label))
        {
            return Ok(());
        }
        Err(Error::failed(format!("The arrow keys do not bring the highlight to \"{label}\". It may be disabled.")))
    }

    /// Brings the highlight to the item that `name` names, and gives that item; or says why there
    /// is none, as the inner error.
    pub(super) fn reach(&mut self, name: &str) -> Result<Result<Item, String>> {
        let has_it = |prompt: &Prompt| prompt.matching(name).1;
        let whole = if has_it(&self.prompt) { self.prompt.clone() } else { self.survey(has_it)? };
        let item = match whole.matching(name).0[..] {
            [] => return Ok(Err(format!("The menu has no such item. It offers: {}", whole.labels()))),
            [item] if item.disabled && !item.highlighted && whole.kind != Kind::Search => {
                return Err(Error::failed(format!("\"{}\" is disabled.", item.text)));
            }
            [item] => item,
            ref several => {
                let texts: Vec<&str> = several.iter().map(|item| item.text.as_str()).collect();
                return Err(Error::failed(format!("\"{name}\" could be any of: {}", texts.join(", "))));
            }
        };
        let is_shared = whole.items.iter().filter(|other| other.label == item.label).count() > 1;
        self.walk_to(&item.label, &whole)?;
        // Items that share a label are told apart by what stands beside it.
        let forward =
            self.prompt.highlighted().map(|now| now.place) < self.prompt.item(&item.text).map(|wanted| wanted.place);
        while is_shared
            && self.prompt.highlighted().is_some_and(|now| now.text != item.text)
            && self.prompt.item(&item.text).is_some()
            && self.advance(forward)?
        {}
        let reached = self.prompt.highlighted().filter(|now| !is_shared || now.text == item.text).cloned();
        reached
            .map(Ok)
            .ok_or_else(|| Error::failed(format!("The arrow keys do not bring the highlight to \"{name}\".")))
    }

    /// Tabs to one of a dialog's buttons.
    pub(super) fn reach_button(&mut self, name: &str) -> Result<bool> {
        let has_focus = |prompt: &Prompt| {
            prompt
                .buttons
                .iter()
                .chain(&prompt.items)
                .any(|item| item.highlighted && item.label.eq_ignore_ascii_case(name))
        };
        for _ in 0..=self.prompt.buttons.len() {
            if !has_focus(&self.prompt) {
                self.console.press(Key::TAB)?;
                self.console.rest()?;
                self.read();
            }
        }
        Ok(has_focus(&self.prompt))
    }
}
