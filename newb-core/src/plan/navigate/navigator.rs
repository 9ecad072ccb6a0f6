//! Pressing one key in a list or a form, and waiting until its effect is seen.

use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::plan::prompt::Look;
use crate::plan::{InputMode, Item, Prompt};
use crate::terminal::{Console, Key};

/// How long an arrow at the edge of a list gets before the opposite arrow is used to test it.
const EDGE_WAIT: Duration = Duration::from_millis(250);

/// More controls than a form has.
const MAX_TABS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }

    pub(super) fn step(self) -> isize {
        if self == Self::Forward { 1 } else { -1 }
    }
}

/// What came of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Seen,
    /// The program is idle, so none will come.
    None,
    Overdue,
}

pub(in crate::plan) struct Navigator<'a> {
    pub console: &'a mut Console,
    pub prompt: Prompt,
    /// How the highlight looks, where that has been seen.
    pub(super) look: Option<Look>,
    /// The items that the highlight has left since it last turned, the latest last.
    trail: (Direction, Vec<Item>),
}

impl<'a> Navigator<'a> {
    pub(in crate::plan) fn new(console: &'a mut Console) -> Result<Self> {
        console.rest()?;
        console.await_handling();
        Ok(Self { prompt: Prompt::of(console), console, look: None, trail: (Direction::Forward, Vec::new()) })
    }

    pub(super) fn read(&mut self) {
        self.prompt = Prompt::read_knowing(&self.console.screen(), InputMode::of(self.console), self.look.as_ref());
    }

    fn await_effect(&mut self, wait: Duration, has_effect: impl Fn(&mut Self) -> bool) -> Result<Effect> {
        let deadline = Instant::now() + wait;
        let mut is_idle = false;
        loop {
            self.console.listen()?;
            self.read();
            if has_effect(self) {
                self.console.note_handled();
                return Ok(Effect::Seen);
            } else if is_idle {
                return Ok(Effect::None);
            } else if Instant::now() >= deadline {
                return Ok(Effect::Overdue);
            }
            is_idle = !self.console.await_change(deadline) && Instant::now() < deadline;
        }
    }

    /// Presses a key, and says whether the prompt came to satisfy `has_effect`.
    pub(in crate::plan) fn press_until(&mut self, key: Key, has_effect: impl Fn(&Prompt) -> bool) -> Result<bool> {
        self.console.press(key)?;
        Ok(self.await_effect(self.console.timeout(), |now| has_effect(&now.prompt))? == Effect::Seen)
    }

    fn arrow(&self, direction: Direction) -> Key {
        let keys = if self.prompt.is_sideways { [Key::LEFT, Key::RIGHT] } else { [Key::UP, Key::DOWN] };
        keys[usize::from(direction == Direction::Forward)]
    }

    fn await_move(&mut self, wait: Duration, before: &Prompt) -> Result<Effect> {
        self.await_effect(wait, |now| {
            // In a frame that is half drawn, the old label may stand twice.
            if now.prompt.has_moved_from(before) && is_on(&now.prompt, before.highlighted()) {
                now.console.settle();
                now.read();
            }
            now.prompt.has_moved_from(before)
        })
    }

    /// Moves the highlight by one item. False if it is at the end, where it then still is.
    pub(super) fn advance(&mut self, direction: Direction) -> Result<bool> {
        let (before, timeout) = (self.prompt.clone(), self.console.timeout());
        if self.trail.0 != direction {
            self.trail = (direction, Vec::new());
        }
        let (key, behind) = (self.arrow(direction), self.item_behind_edge(direction));
        self.console.press(key)?;
        let mut effect = self.await_move(if behind.is_some() { EDGE_WAIT.min(timeout) } else { timeout }, &before)?;
        if effect == Effect::Overdue && behind.is_some() {
            // A program that ticks is never idle. But keys are handled in order, so if the opposite
            // arrow leads to the item behind, the first one has been handled and did nothing.
            self.console.press(self.arrow(direction.opposite()))?;
            let has_moved = self.await_move(timeout, &before)? == Effect::Seen;
            let is_at_end = has_moved && is_on(&self.prompt, behind.as_ref());
            if has_moved && !is_at_end {
                self.await_move(timeout, &self.prompt.clone())?;
            }
            let from = self.prompt.clone();
            self.console.press(key)?;
            self.await_move(timeout, &from)?;
            effect = if self.prompt.has_moved_from(&before) && !is_at_end { Effect::Seen } else { Effect::None };
        } else if effect != Effect::Seen && self.prompt.highlighted().is_none() && before.highlighted().is_some() {
            // It went to a row that is no item, such as a file list's "..".
            self.press_until(self.arrow(direction.opposite()), |now| now.highlighted().is_some())?;
        }
        if effect == Effect::Seen {
            self.trail.1.extend(before.highlighted().cloned());
            self.look = self.prompt.look_of_highlight().or(self.look.take());
        }
        Ok(effect == Effect::Seen)
    }

    /// Where the opposite arrow would lead, if nothing is in view ahead and no wrap could lead there too.
    fn item_behind_edge(&self, direction: Direction) -> Option<Item> {
        let mut items: Vec<&Item> = self.prompt.items.iter().filter(|item| !item.disabled).collect();
        if direction == Direction::Backward {
            items.reverse();
        }
        let (last, rest) = items.split_last().filter(|(last, _)| last.highlighted)?;
        let passed = if rest.len() < 2 { self.trail.1.iter().collect() } else { rest.to_vec() };
        let [.., other, behind] = passed[..] else { return None };
        (!behind.is_like(last) && !behind.is_like(other) && !other.is_like(last)).then(|| behind.clone())
    }

    /// Where nothing plainly marks the highlight, finds it as what an arrow moves, and moves it back.
    /// `label` is the item that is wanted, if one is.
    pub(in crate::plan) fn find_highlight(&mut self, label: Option<&str>) -> Result<()> {
        let screen = self.console.screen();
        let is_typing = screen.is_cursor_visible() && !screen.is_alternate() && screen.cursor().1 > 0;
        let rows = Prompt::rows_around(&screen, label);
        let is_unread = self.prompt.items.is_empty() && !self.console.reads_lines() && !is_typing;
        let fewest_rows = if screen.is_alternate() && !screen.is_cursor_visible() && label.is_some() { 2 } else { 3 };
        if self.prompt.highlight_is_faint {
            let is_last = self.prompt.items.last().is_some_and(|item| item.highlighted);
            let first = if is_last { Direction::Backward } else { Direction::Forward };
            for direction in [first, first.opposite()] {
                if self.advance(direction)? {
                    return self.advance(direction.opposite()).map(drop);
                }
            }
            self.prompt = Prompt::default();
        } else if is_unread && rows.len() >= fewest_rows {
            // The highlight may come from a row that is no item, and so cannot be put back.
            let has_appeared = |now: &Prompt| {
                label.is_some_and(|label| now.is_list() && !now.highlight_is_faint && !now.labelled(label).is_empty())
            };
            let seen = |now: &mut Self| {
                let after = Prompt::rows_around(&now.console.screen(), Some(&rows[rows.len() / 2].label));
                Look::that_moved(&rows, &after).filter(|_| rows.len() > 2)
            };
            for direction in [Direction::Forward, Direction::Backward] {
                self.console.press(self.arrow(direction))?;
                if self.await_effect(self.console.timeout(), |now| seen(now).is_some() || has_appeared(&now.prompt))?
                    == Effect::Seen
                {
                    self.look = seen(self);
                    self.read();
                    return if self.look.is_some() { self.advance(direction.opposite()).map(drop) } else { Ok(()) };
                }
            }
        }
        Ok(())
    }

    /// Moves the focus on until `has_arrived` holds. False if it stops or comes round first.
    pub(in crate::plan) fn tab_until(&mut self, has_arrived: impl Fn(&Prompt) -> bool) -> Result<bool> {
        let mut visited = Vec::new();
        while !has_arrived(&self.prompt) {
            let focus = self.prompt.focus();
            let has_moved = |now: &Prompt| now.focus() != focus;
            if visited.contains(&focus) || visited.len() > MAX_TABS || !self.press_until(Key::TAB, has_moved)? {
                return Ok(false);
            }
            visited.push(focus);
            // One control may lose the focus a frame before the next gets it.
            self.console.rest()?;
            self.read();
        }
        Ok(true)
    }
}

pub(super) fn is_on(prompt: &Prompt, item: Option<&Item>) -> bool {
    prompt.highlighted().zip(item).is_some_and(|(now, item)| now.is_like(item))
}
