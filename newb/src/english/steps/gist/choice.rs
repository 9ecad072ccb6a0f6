//! The items that a clause names, and what is to be done with them.

use super::Gist;
use crate::english::cue::{self, Piece};
use crate::english::names;
use crate::english::steps::fit::ENTER;
use crate::english::steps::lists::name_of;
use crate::plan::{Action, Check, Item, Kind, Trait};

impl<'a> Gist<'a> {
    /// The item that a piece names, by its label or its place.
    fn item_at(&self, at: usize) -> Option<&'a Item> {
        let piece = &self.pieces[at];
        let by_place = || match names::position(piece.tokens) {
            Some(position) => self.prompt.item_at(position),
            None => names::item(&cue::tokens_of(&self.pieces[at.checked_sub(1)?..=at]), self.prompt),
        };
        piece.item.or_else(|| (self.acts_as(at, "nth") && !self.is_question_number(at)).then(by_place).flatten())
    }

    fn items(&self) -> Vec<(usize, &'a Item)> {
        let mut items: Vec<(usize, &Item)> =
            (0..self.pieces.len()).filter_map(|at| Some((at, self.item_at(at)?))).collect();
        // In "Open the first" the verb may be a label too, but so may it in "Open the gate".
        if items.len() > 1 && items[0].0 == 0 && self.pieces[0].is(super::VERBS) && !self.pieces[1].is("joint") {
            items.remove(0);
        }
        items
    }

    /// "Point it at Saturn", "Search for Chidi"
    pub(super) fn choice(&self) -> Option<Vec<Action>> {
        let items = self.items();
        // In "React, not Preact" the second only warns off.
        let is_warned_off = |at: usize| at > 1 && self.pieces[at - 1].is_word("not") && items[0].0 < at;
        let used: Vec<usize> = items.iter().flat_map(|&(at, _)| [at, at - usize::from(is_warned_off(at))]).collect();
        let items: Vec<(usize, &Item)> = items.iter().copied().filter(|(at, _)| !is_warned_off(*at)).collect();
        let is_pointed_at = || {
            self.pieces.iter().any(|piece| piece.is_word("it them that him her match result"))
                && self.has("fill submit verb")
        };
        let item = match items[..] {
            [] if self.prompt.is_list() && is_pointed_at() && !self.has("move type") => self.prompt.highlighted()?,
            [(_, item), ..] if items.iter().all(|(_, other)| other.place == item.place) => item,
            _ => return None,
        };
        let allowed = "press submit hold move direction search keep default only agree tick toggle means";
        let is_free = self.has_verb() || self.stands_alone;
        if !self.accounts(&used, allowed)
            || !is_free
            || self
                .places("tick")
                .any(|at| !self.pieces[at].is("idle verb") || self.prompt.is_list() && self.pieces[at].is("verb"))
        {
            return None;
        }
        let (label, is_confirmed) = (name_of(item, self.prompt), self.is_submitted || self.has("submit"));
        let is_moved_to = self.has("move search");
        let is_ready =
            item.highlighted || self.prompt.default.as_ref().is_some_and(|default| item.key.as_ref() == Some(default));
        match () {
            () if self.has("keep default") && !is_ready => None,
            () if self.has("hold") || (is_moved_to && !is_confirmed) => {
                (self.prompt.is_list() && self.prompt.item(&label).is_some()).then(|| vec![Action::Highlight(label)])
            }
            () => Some(vec![Action::Choose(label)]),
        }
    }

    /// "Put a tick next to Webcam and take Logs out"
    pub(super) fn ticks(&self) -> Option<Vec<Action>> {
        let items = self.items();
        let used: Vec<usize> = items.iter().map(|(at, _)| *at).collect();
        let allowed = "tick untick toggle keep hold submit only move direction not no press means";
        let is_space = |at: &usize| self.pieces[*at].is_word("space spacebar bar");
        let spaces: Vec<usize> = (0..self.pieces.len()).filter(is_space).collect();
        let names_one = |part: &[Piece<'_>]| {
            part.is_empty() || part.iter().any(|piece| piece.item.is_some() || piece.is("nth submit hold move"))
        };
        if items.is_empty()
            || !self.pieces.split(|piece| piece.is("joint")).all(names_one)
            || !self.accounts(&[used, spaces].concat(), allowed)
        {
            return None;
        }
        let mut actions = items.iter().map(|&(at, item)| self.tick(at, item)).collect::<Option<Vec<Action>>>()?;
        if self.has("only") {
            let is_extra =
                |other: &&Item| other.ticked == Some(true) && items.iter().all(|(_, item)| item.place != other.place);
            let is_whole = self.setting.is_whole_list || !self.prompt.has_more;
            (is_whole && !self.has("untick not no")).then_some(())?;
            actions.extend(
                self.prompt.items.iter().filter(is_extra).map(|item| Action::Untick(name_of(item, self.prompt))),
            );
        }
        actions.extend((self.is_submitted || self.has("submit") && !self.has("hold")).then_some(ENTER));
        Some(actions)
    }

    /// The nearest cue before an item says what to do with it, unless "on" or "off" follows it.
    fn tick(&self, at: usize, item: &Item) -> Option<Action> {
        let label = name_of(item, self.prompt);
        let is_particle = |at: &usize| {
            self.pieces[*at].is_word("on off out") && self.pieces.get(at + 1).is_none_or(|next| next.is("joint hold"))
        };
        let particle = (at + 1..self.pieces.len())
            .find(|&next| self.pieces[next].item.is_none() && !self.pieces[next].is("joint"))
            .filter(is_particle);
        let cues = self
            .places("tick untick toggle keep not no fill verb move submit")
            .filter(|cue| *cue < at && !self.pieces[*cue].is("idle"));
        let cues: Vec<usize> = cues.collect();
        // Of the verbs since the last item, as in "do not want", the most telling counts.
        let last = *cues.last()?;
        let run = cues
            .iter()
            .rev()
            .take_while(|&&cue| self.pieces[cue..last].iter().skip(1).all(|piece| piece.item.is_none()));
        let says = |wanted: &str| run.clone().any(|&cue| self.pieces[cue].is(wanted));
        let is_on = match particle {
            Some(particle) => self.pieces[particle].is_word("on"),
            None if says("untick") && says("not no") => return None,
            None if says("untick not no") => false,
            None if says("toggle") => item.ticked == Some(false),
            None if says("move") && !says("tick") => return Some(Action::Highlight(label)),
            None => true,
        };
        Some(match is_on {
            _ if says("keep") && particle.is_none_or(|at| !self.pieces[at].is_word("out")) => {
                Action::Require(Check::Item { label, is: if is_on { Trait::Ticked } else { Trait::Unticked } })
            }
            true => Action::Tick(label),
            false => Action::Untick(label),
        })
    }

    /// "Send it as it stands", "Take the defaults for the next two questions"
    pub(super) fn default(&self) -> Option<Vec<Action>> {
        let prompt = self.prompt;
        let has_default = prompt.is_list()
            || prompt.default.is_some()
            || !prompt.value.is_empty()
            || prompt.text.contains(['[', '(']) && prompt.kind != Kind::Confirm;
        let is_empty = prompt.items.iter().all(|item| item.ticked != Some(true))
            && (!prompt.is_list() || prompt.kind == Kind::Checklist);
        let is_skipped = self.pieces[0].text().to_lowercase().starts_with("skip")
            && prompt.takes_yes_or_no()
            && !self.has("default");
        let fits = if self.has("default") { has_default } else { self.has("blank") && is_empty && !is_skipped };
        // "Keep the existing config" is no answer to "Overwrite the existing config?".
        let is_ambiguous = prompt.takes_yes_or_no()
            && !self.has("blank")
            && !self.pieces.iter().any(|piece| piece.is_word("default defaults"));
        let is_sent = !self.has("hold") && (!self.has("type") || self.is_submitted);
        (fits && is_sent && !is_ambiguous && self.accounts(&[], "default blank keep submit agree times type press"))
            .then_some(vec![ENTER; self.times()?])
    }
}
