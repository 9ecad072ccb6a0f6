//! One screen's stack of kitty keyboard flags. Alacritty's own panics when it overflows.

use alacritty_terminal::vte::ansi::{KeyboardModes, KeyboardModesApplyBehavior};

/// As the protocol asks, a push past this depth drops the oldest entry.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub(super) struct KeyboardStack(Vec<KeyboardModes>);

impl KeyboardStack {
    pub(super) fn current(&self) -> KeyboardModes {
        self.0.last().copied().unwrap_or(KeyboardModes::NO_MODE)
    }

    pub(super) fn push(&mut self, flags: KeyboardModes) {
        if self.0.len() == MAX_DEPTH {
            self.0.remove(0);
        }
        self.0.push(flags);
    }

    pub(super) fn pop(&mut self, count: u16) {
        self.0.truncate(self.0.len().saturating_sub(count.into()));
    }

    pub(super) fn set(&mut self, flags: KeyboardModes, how: KeyboardModesApplyBehavior) {
        let old = self.0.pop().unwrap_or(KeyboardModes::NO_MODE);
        self.0.push(match how {
            KeyboardModesApplyBehavior::Replace => flags,
            KeyboardModesApplyBehavior::Union => old | flags,
            KeyboardModesApplyBehavior::Difference => old - flags,
        });
    }
}
