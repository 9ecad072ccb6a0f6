//! A walk through a list that may scroll, turn pages or wrap. Every item that comes into view gets a
//! position, so items that share a label stay apart. A list that wraps is laid out again and again.

use std::collections::BTreeMap;

use super::navigator::{Direction, Navigator};
use crate::base::error::{Error, Result};
use crate::plan::{Item, Prompt};

/// Presses of an arrow in one direction.
const MAX_MOVES: usize = 5000;

pub(super) struct Walk<'n, 'a> {
    navigator: &'n mut Navigator<'a>,
    items: BTreeMap<isize, Item>,
    /// The positions of the first item in view, of the highlight, and of the highlight at first.
    top: isize,
    at: isize,
    start: isize,
    /// The first positions of views that had nothing of the one before.
    jumps: Vec<isize>,
    /// How many items there are, once the highlight has come round to where it started.
    period: Option<isize>,
    pub has_moved: bool,
}

fn highlighted_index(view: &Prompt) -> Option<isize> {
    view.items.iter().position(|item| item.highlighted).map(|index| index as isize)
}

impl<'n, 'a> Walk<'n, 'a> {
    /// `None` if nothing is highlighted.
    pub(super) fn new(navigator: &'n mut Navigator<'a>) -> Option<Self> {
        let at = highlighted_index(&navigator.prompt)?;
        let items = (0..).zip(navigator.prompt.items.iter().cloned()).collect();
        Some(Self { navigator, items, top: 0, at, start: at, jumps: Vec::new(), period: None, has_moved: false })
    }

    pub(super) fn view(&self) -> &Prompt {
        &self.navigator.prompt
    }

    fn advance(&mut self, direction: Direction) -> Result<bool> {
        let before = self.view().clone();
        if !self.navigator.advance(direction)? {
            // Testing for the end may have scrolled the list.
            self.top = self.at - highlighted_index(self.view()).unwrap_or(self.at - self.top);
            return Ok(false);
        }
        self.has_moved = true;
        let view = &self.navigator.prompt;
        let index = highlighted_index(view).unwrap_or(0);
        let is_ahead = |shift: &isize| (self.top + shift + index - self.at).signum() == direction.step();
        match (view.scrolled_from(&before, is_ahead), direction) {
            (Some(shift), _) => self.top += shift,
            (None, Direction::Backward) => self.top -= view.items.len() as isize,
            (None, Direction::Forward) => {
                self.top += before.items.len() as isize;
                self.jumps.push(self.top);
            }
        }
        self.at = self.top + index;
        for (position, item) in (self.top..).zip(&view.items) {
            let known = self.items.entry(position).or_insert_with(|| item.clone());
            // A hint may be set apart only while its item is highlighted, or only while it is not.
            if item.label.len() < known.label.len() && item.is_like(known) {
                known.label.clone_from(&item.label);
            }
        }
        Ok(true)
    }

    /// Whether the highlight is on its first item again, going by that item and those around it.
    fn has_come_round(&self) -> bool {
        let repeats = |offset: isize| {
            let pair = self.items.get(&(self.start + offset)).zip(self.items.get(&(self.at + offset)));
            pair.is_none_or(|(first, now)| first.is_like(now))
        };
        self.at - self.start > 1 && (-2..=2).all(repeats)
    }

    /// Goes down the list and then up it, until `is_enough` holds of the view. False if it never did.
    pub(super) fn explore(&mut self, is_enough: impl Fn(&Prompt) -> bool) -> Result<bool> {
        for direction in [Direction::Forward, Direction::Backward] {
            for moves in 0.. {
                if is_enough(self.view()) {
                    return Ok(true);
                } else if moves == MAX_MOVES {
                    return Err(Error::undecided(format!("The list has not ended after {MAX_MOVES} items.")));
                } else if !self.advance(direction)? {
                    break;
                } else if direction == Direction::Forward && self.has_come_round() {
                    self.period = Some(self.at - self.start);
                    return Ok(is_enough(self.view()));
                }
            }
        }
        Ok(false)
    }

    /// False if the highlight stops short of the position, or skips it.
    fn go_to(&mut self, position: isize) -> Result<bool> {
        let direction = if position > self.at { Direction::Forward } else { Direction::Backward };
        while (position - self.at).signum() == direction.step() && self.advance(direction)? {}
        Ok(self.at == position)
    }

    /// `wanted` is in view.
    pub(super) fn go_to_item(&mut self, wanted: &Item) -> Result<bool> {
        let index = self.view().items.iter().position(|item| item.place == wanted.place).unwrap_or(0);
        self.go_to(self.top + index as isize)
    }

    pub(super) fn go_back(&mut self) -> Result<()> {
        if self.period.is_some() || self.go_to(self.start)? {
            return Ok(());
        }
        Err(Error::failed(format!(
            "The arrow keys do not bring the highlight back to \"{}\".",
            self.items[&self.start].label
        )))
    }

    /// All that were seen, in order, with the highlight where it started.
    pub(super) fn into_items(self) -> Vec<Item> {
        let mut items = self.items;
        items.iter_mut().for_each(|(position, item)| item.highlighted = *position == self.start);
        let Some(period) = self.period else { return items.into_values().collect() };
        // A list that wraps begins where its highlight jumped, unless it also jumps from page to page.
        let first = if let [jump] = self.jumps[..] { jump } else { 0 };
        (first..first + period).filter_map(|position| items.get(&position.rem_euclid(period)).cloned()).collect()
    }
}
