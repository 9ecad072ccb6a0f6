//! Whether a clause says yes or no to the question.

use super::Gist;
use crate::english::steps::lists::UNDOING;
use crate::plan::{Action, words};

const CUES: &str = "yes no agree refuse unwant untick not keep tick toggle submit press leave means direction";

impl Gist<'_> {
    pub(super) fn consent(&self) -> Option<Vec<Action>> {
        let is_typed = self.has("type") && !self.is_submitted || self.has("hold default");
        let said = |at: &usize| self.pieces[*at].is_quoted() && words::yes_or_no(&self.pieces[*at].text()).is_some();
        let quoted: Vec<usize> = (0..self.pieces.len()).filter(said).collect();
        let allowed = if self.is_submitted { format!("type {CUES}") } else { CUES.to_owned() };
        if !self.prompt.takes_yes_or_no() || is_typed || !self.accounts(&quoted, &allowed) {
            return None;
        }
        let says = |yes: bool| {
            self.has(if yes { "yes" } else { "no" })
                || quoted.iter().any(|&at| words::yes_or_no(&self.pieces[at].text()) == Some(yes))
        };
        let yes = match (says(true), says(false)) {
            (true, false) => (!self.has("refuse not") || self.is_undoing()).then_some(true),
            (false, true) => (!self.has("agree") || self.has("not") || self.has("means")).then_some(false),
            (false, false) => self.implied(),
            (true, true) => None,
        };
        Some(vec![Action::Confirm(yes?)])
    }

    /// Yes to this question takes away something that the clause does not speak of taking away.
    fn is_undoing(&self) -> bool {
        let is_echoed = |word: &String| {
            self.pieces.iter().any(|piece| words::stem(&piece.text().to_lowercase()) == words::stem(word))
        };
        words::split(&self.prompt.question).iter().any(|word| words::is_in(UNDOING, word) && !is_echoed(word))
    }

    fn implied(&self) -> Option<bool> {
        let has_topic = self.pieces.iter().any(|piece| self.is_asked(piece));
        let denials = self.places("not").count();
        let is_turned_off = self.places("unwant untick").any(|at| !self.pieces[at].is("refuse"));
        match (self.has("refuse"), self.has("agree")) {
            _ if denials > 1 => None,
            (true, false) => (denials == 0).then_some(false),
            (false, true) if !is_turned_off => Some(denials == 0),
            (false, false) if self.has("keep") => (has_topic && denials == 0 && self.is_undoing()).then_some(false),
            (false, false) if self.is_undoing() || self.has("leave toggle") => None,
            (false, false) if is_turned_off => (denials == 0 && (has_topic || self.pieces.len() <= 2)).then_some(false),
            (false, false) => (has_topic && (self.has_verb() || denials > 0)).then_some(denials == 0),
            _ => None,
        }
    }
}
