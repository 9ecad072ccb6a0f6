//! Keys in a clause, and what they are pressed for.

use super::Gist;
use crate::english::names;
use crate::english::steps::Misfit;
use crate::english::steps::keys::require_agreement;
use crate::plan::{Action, Check};
use crate::terminal::Key;

const PURPOSES: &str =
    "capital press type leave submit default blank keep times refuse agree move direction search clear toggle";

impl Gist<'_> {
    /// The key that this piece names, if it is not an ordinary word here.
    pub(super) fn key_at(&self, at: usize) -> Option<Key> {
        let piece = &self.pieces[at];
        let key = names::key(piece.tokens)?;
        let before = self.pieces[..at].iter().rfind(|before| !before.is_word("the a key") && !before.is("capital"));
        let is_pressed = before.is_some_and(|before| before.is("press"));
        let is_means = before.is_some_and(|before| before.is("means")) && piece.text().len() > 1;
        let is_named_key = self.pieces.get(at + 1).is_some_and(|next| next.is_word("key arrow"))
            || (at == 0 && piece.text().len() > 1 && self.pieces.get(1).is_some_and(|next| next.is("times")));
        let is_only_a_key = !piece.is_quoted()
            && (piece.text().len() > 1 && piece.text().contains(['+', '-', '^']) || piece.is_word("esc escape"));
        let goes_through =
            at == 0 && key == Key::ENTER && self.pieces.get(1).is_some_and(|next| next.is_word("through past"));
        (is_pressed || is_means && !piece.is_quoted() || is_named_key || is_only_a_key || goes_through).then_some(key)
    }

    /// "Back out of the picker with Esc", "Delete the last character"
    pub(super) fn presses(&self) -> Result<Option<Vec<Action>>, Misfit> {
        let keys: Vec<(usize, Key)> = (0..self.pieces.len()).filter_map(|at| Some((at, self.key_at(at)?))).collect();
        // "Escape with Ctrl+C" has one key.
        let keys = &keys[usize::from(keys.len() == 2 && self.pieces[0].is_word("escape"))..];
        let (&[(at, key)], Some(times)) = (keys, self.times()) else { return Ok(self.backspaces()) };
        let is_answer = key == Key::ENTER || self.pieces[at].is("yes no");
        let is_contrary =
            self.pieces[at].is("yes") && self.has("refuse leave") || self.pieces[at].is("no") && self.has("agree");
        if !self.accounts(&[at], PURPOSES) || is_contrary || (self.has("type") && is_answer) {
            return Ok(None);
        }
        if key == Key::ENTER {
            require_agreement(
                self.has("leave refuse"),
                self.has("default keep blank times") || !self.has("agree"),
                self.prompt,
            )?;
        }
        let presses = vec![Action::Press(key); times].into_iter().chain([Action::Require(Check::Reacted)]);
        Ok(Some(presses.chain(self.is_submitted.then_some(Action::Press(Key::ENTER))).collect()))
    }

    fn backspaces(&self) -> Option<Vec<Action>> {
        let at =
            self.places("character").next().filter(|_| self.has("clear") && self.accounts(&[], "clear character"))?;
        let is_one = !self.pieces[at].text().ends_with('s');
        let presses = vec![Action::Press(Key::BACKSPACE); self.pieces[at].count.or(is_one.then_some(1))?];
        Some(presses.into_iter().chain(self.is_submitted.then_some(Action::Press(Key::ENTER))).collect())
    }
}
