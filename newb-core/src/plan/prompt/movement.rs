//! What changed between two readings of one list: how far it scrolled, and whether the highlight moved.
//! Rows may change by themselves, as a process table's do, and that is no movement.

use super::{Look, Prompt};

impl Prompt {
    /// By how many items the view has scrolled down, of the shifts that `is_possible` allows.
    /// `None` if it is another page.
    pub(crate) fn scrolled_from(&self, before: &Self, is_possible: impl Fn(&isize) -> bool) -> Option<isize> {
        let (now, then) = (self.items.len() as isize, before.items.len() as isize);
        let shared = |shift: isize| {
            let pairs = self.items.iter().skip(0.max(-shift) as usize).zip(&before.items[0.max(shift) as usize..]);
            pairs
                .map(|(item, old)| if item.is_like(old) { 4 } else { usize::from(item.label == old.label) })
                .sum::<usize>()
        };
        let rank = |shift: &isize| (shared(*shift), -shift.abs());
        let best = (1 - now..then).filter(&is_possible).max_by_key(rank)?;
        let is_the_same_rows = now == then && now > 1 && is_possible(&0);
        // Chance likenesses do not count against a better fit that the direction rules out.
        let fits = shared(best) > 0 && (1 - now..then).all(|other| shared(other) <= shared(best) * 2);
        if fits { Some(best) } else { is_the_same_rows.then_some(0) }
    }

    /// Whether the highlight is on another item than it was.
    pub fn has_moved_from(&self, before: &Self) -> bool {
        let index = |prompt: &Self| prompt.items.iter().position(|item| item.highlighted).map(|index| index as isize);
        let Some((now, then)) = index(self).zip(index(before)) else { return false };
        self.scrolled_from(before, |_| true).is_none_or(|shift| now + shift != then)
    }

    /// How to know the highlight where it has no other item to stand out from.
    pub fn look_of_highlight(&self) -> Option<Look> {
        Look::apart(self.highlighted()?, &self.items).filter(|_| self.items.len() > 2)
    }

    /// What changes when Tab moves the focus.
    pub(in crate::plan) fn focus(&self) -> (usize, Vec<(usize, usize)>) {
        let highlighted = self.items.iter().chain(&self.buttons).filter(|item| item.highlighted);
        (self.row, highlighted.map(|item| item.place).collect())
    }
}
