//! The one value that a clause gives.

use std::ops::Range;

use super::Gist;
use crate::english::cue::{self, Piece};
use crate::english::names;
use crate::english::steps::fit::ENTER;
use crate::english::token::written;
use crate::plan::{Action, Kind, words};

impl Gist<'_> {
    /// "Address it to Ingrid Berg", "Enter 0000 three times"
    pub(super) fn answer(&self) -> Option<Vec<Action>> {
        let (value, used) = self.value()?;
        let is_search = self.has("search") && self.prompt.is_list();
        // In "leave by typing quit" the first words only say what comes of it.
        let has_aim = self.has("typing") || self.pieces.len() == 1;
        let allowed = format!(
            "type submit hold times replace clear keep default same agree search means lower upper {}",
            if has_aim { "leave refuse" } else { "" }
        );
        let is_terse = self.stands_alone
            || (0..self.pieces.len()).any(|at| self.is_asked(&self.pieces[at]) || self.is_question_number(at));
        let is_free = self.has_verb() || (is_terse && !self.pieces[0].is_word("at in on for from as when"));
        let is_free = is_free && (!self.has("clear") || self.has("fill type"));
        let is_typed = self.has("hold") || is_search || self.has("type") && !self.has("so");
        let submits = self.is_submitted || self.has("submit") && !self.has("hold") || !is_typed;
        let is_offered = (!self.prompt.is_list() || is_typed) && !self.must_be_an_item(&value, &used);
        let is_miscased = self.has("lower") && value.contains(char::is_uppercase)
            || self.has("upper") && value.contains(char::is_lowercase);
        if !is_offered
            || is_miscased
            || !is_free
            || !self.accounts(&used, &allowed)
            || (self.prompt.kind == Kind::Confirm && !self.pieces[used[0]].is_quoted())
        {
            return None;
        }
        let is_ready = Some(&value) == self.prompt.default.as_ref() || value == self.prompt.value;
        let is_kept = self.has("keep default")
            && !has_aim
            && !self.has("replace clear")
            && !self.pieces.iter().any(|piece| piece.is_word("instead"));
        if is_kept {
            return is_ready.then(|| vec![ENTER]);
        }
        let clears = self.has("clear")
            || self.setting.is_prefilled && (!is_typed || self.has("replace"))
            || self.has("replace") && !self.prompt.value.is_empty();
        let give = if submits { Action::Answer(value) } else { Action::Type(value) };
        Some(clears.then_some(Action::Clear).into_iter().chain(vec![give; self.times()?]).collect())
    }

    /// What is picked must be on offer, unless it is a figure or its field is named.
    fn must_be_an_item(&self, value: &str, used: &[usize]) -> bool {
        let has = |cues: &str| self.pieces.iter().any(|piece| piece.is(cues));
        let names_field = (0..self.pieces.len()).any(|at| !used.contains(&at) && self.is_asked(&self.pieces[at]));
        let may_be_typed = self.prompt.items.is_empty() && (value.parse::<f64>().is_ok() || names_field);
        let is_label = self.prompt.kind == Kind::Numbered && value.contains(char::is_alphabetic);
        (has("pick") && !may_be_typed) || (is_label && !has("type typing enter"))
    }

    /// With the pieces that give it.
    fn value(&self) -> Option<(String, Vec<usize>)> {
        let text = |span: &Range<usize>| written(&cue::tokens_of(&self.pieces[span.clone()]));
        let quoted = self.runs(1, |_, piece| piece.is_quoted());
        let marked = self.runs(1, |at, piece| self.is_given(at, piece));
        let names = self.runs(4, |at, piece| {
            names::is_capitalised(&piece.tokens[0])
                && piece.is_unknown()
                && !self.is_asked(piece)
                && (at > 0 || self.is_in_turn)
        });
        // "Enter Data loss"
        let is_phrase = |name: &Range<usize>| {
            name.start > 0
                && self.acts_as(name.start - 1, "fill type")
                && self.pieces[name.end..].iter().all(|piece| {
                    piece.is_unknown()
                        && !self.is_asked(piece)
                        && names::value(piece.tokens, false, self.prompt).is_some()
                })
        };
        let names =
            names.into_iter().map(|name| if is_phrase(&name) { name.start..self.pieces.len() } else { name }).collect();
        let spelt = self.runs(1, |_, piece| piece.cues.is_empty() && words::number(&piece.tokens[0].word).is_some());
        let bare = self.runs(1, |at, piece| self.is_bare_value(at, piece));
        let Some(mut spans) = [quoted, marked, names, spelt, bare].into_iter().find(|spans| !spans.is_empty()) else {
            let again = || {
                self.pieces
                    .iter()
                    .position(|piece| piece.is_word("again"))
                    .filter(|_| self.prompt.kind == Kind::Password && self.prompt.is_about("confirm"))
            };
            return self
                .setting
                .context
                .typed
                .map(str::to_owned)
                .zip(self.places("same").next().or_else(again).map(|at| vec![at]));
        };
        if spans.iter().any(|span| !self.prompt.is_about(&text(span))) {
            spans.retain(|span| !self.prompt.is_about(&text(span)));
        }
        let value = text(&spans[0]);
        let is_value = |at: &usize| spans.iter().any(|span| span.contains(at)) || self.pieces[*at].text() == value;
        let used: Vec<usize> = (0..self.pieces.len()).filter(is_value).collect();
        // "Three" is a count only where a number is asked for.
        let number = words::number(&value.to_lowercase()).filter(|_| !self.pieces[spans[0].start].is_quoted());
        let is_counted = self.prompt.is_about("number")
            || self.prompt.default.as_ref().is_some_and(|default| default.parse::<u32>().is_ok());
        let is_one = spans.iter().all(|span| text(span) == value)
            && (number.is_none() || is_counted && !self.pieces.iter().any(|piece| piece.is_word("word")));
        is_one.then(|| (number.map_or(value, |number| number.to_string()), used))
    }

    /// Runs of pieces of one sort, no longer than `most`.
    fn runs(&self, most: usize, is: impl Fn(usize, &Piece<'_>) -> bool) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for at in (0..self.pieces.len()).filter(|&at| is(at, &self.pieces[at])) {
            match runs.last_mut() {
                Some(run) if run.end == at && run.len() < most => run.end += 1,
                _ => runs.push(at..at + 1),
            }
        }
        runs
    }

    /// Its figures or marks show that it is no English word.
    pub(super) fn is_given(&self, at: usize, piece: &Piece<'_>) -> bool {
        let text = piece.text();
        let is_marked =
            text.trim_end_matches([':', '!', '?']).contains(|c: char| c.is_numeric() || "/@._-=".contains(c));
        // "A 5-digit code" describes a value.
        let describes =
            text.split_once('-').is_some_and(|(_, rest)| words::is_in("digit character char letter word", rest))
                || self
                    .pieces
                    .get(at + 1)
                    .is_some_and(|next| next.is("character") || next.is_word("digit letter words spaces"));
        is_marked && piece.cues.is_empty() && !describes && names::key(piece.tokens).is_none_or(|_| text.len() == 1)
    }

    /// A plain word where only a value could stand.
    fn is_bare_value(&self, at: usize, piece: &Piece<'_>) -> bool {
        let Some(before) = at.checked_sub(1) else {
            let is_placed = self.pieces.get(1).is_some_and(|next| next.is_word("to for as"))
                && (1..self.pieces.len()).any(|at| self.is_question_number(at));
            let is_command = self.prompt.is_shell()
                && self.pieces.len() == 1
                && (piece.is_word("quit exit help") || (self.setting.context.has_shown)(&piece.text()));
            return is_command || piece.is_unknown() && (is_placed || self.is_in_turn);
        };
        let opens = &self.pieces[before];
        let is_introduced = opens.text().ends_with(':')
            || opens.is("before_value")
            || opens.is_word("to")
                && self.places("fill").any(|verb| verb + 1 < before && !self.pieces[verb].is("enter"))
                && !self.has("times")
            || self.acts_as(before, "fill type search")
            || opens.is_word("for") && self.has("search");
        let is_after_field = self.is_asked(opens) && at + 1 == self.pieces.len();
        let is_spelt_out = opens.is("typing")
            || opens.is_word("word text string command")
            || self.pieces.get(at + 1).is_some_and(|next| next.is_word("command")) && self.prompt.is_shell();
        let is_in_apposition =
            opens.is_word(",") && at + 1 == self.pieces.len() && before > 0 && self.is_asked(&self.pieces[before - 1]);
        let is_plain = piece.cues.is_empty() && !self.is_asked(piece)
            || is_spelt_out && (!piece.is("idle") || opens.is_word("the"));
        let describes = self.pieces.get(at + 1).is_some_and(|next| {
            next.is_unknown() && !self.is_asked(next) && !cue::is_background(next, self.setting.context)
        });
        (is_introduced || is_after_field || is_in_apposition || is_spelt_out)
            && is_plain
            && !describes
            && names::value(piece.tokens, false, self.prompt).is_some()
    }
}
