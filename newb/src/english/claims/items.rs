//! Claims about the items of a list: which there are, how many, in what order and in what state.

use super::texts::{joined, quoted, statement};
use super::{Reader, is_plain_name};
use crate::english::names;
use crate::english::pattern::{self, Captures, Match};
use crate::english::token::{Token, written};
use crate::plan::{Bound, Check, Kind, Position, Source, Trait, words};

const JOINS: &str = ", and or nor & both also";
const STATES: [&str; 9] =
    ["highlighted", "selected", "ticked", "unticked", "enabled", "disabled", "unavailable", "available", "listed"];

impl Reader<'_> {
    /// What a word for a state means of this list, and whether it is the opposite of that.
    pub(super) fn trait_of(&self, state: &str) -> (Trait, bool) {
        let has_boxes =
            self.prompt.kind == Kind::Checklist || self.prompt.items.iter().any(|item| item.ticked == Some(true));
        let wanted = match state {
            "selected" | "enabled" | "ticked" if has_boxes => Trait::Ticked,
            "highlighted" | "selected" => Trait::Highlighted,
            "ticked" => Trait::Ticked,
            "unticked" => Trait::Unticked,
            "disabled" | "unavailable" => {
                return (if state == "disabled" { Trait::Disabled } else { Trait::Available }, state == "unavailable");
            }
            "available" | "enabled" => Trait::Available,
            _ => Trait::Listed,
        };
        (wanted, false)
    }

    /// The one state that a reading names; "listed" if it names none.
    fn state(&self, slots: &Captures<'_>) -> Option<Trait> {
        match STATES.iter().filter(|state| slots.has(state) && **state != "listed").collect::<Vec<_>>()[..] {
            [] => Some(Trait::Listed),
            [state] => Some(self.trait_of(state)).filter(|(_, is_opposite)| !is_opposite).map(|(wanted, _)| wanted),
            _ => None,
        }
    }

    /// The labels that these words name, whether or not the list has them.
    fn labels(&self, words: &[Token]) -> Option<Vec<String>> {
        let known = |part: &[Token]| {
            names::item(part, self.prompt).map(|item| {
                if self.prompt.item(&item.label).is_some() { item.label.clone() } else { item.text.clone() }
            })
        };
        let supposed = |part: &[Token]| {
            let is_bare_label = |label: &&[Token]| {
                is_plain_name(label)
                    && !label.iter().any(|token| {
                        token.is_in(names::ARTICLES)
                            || token.is_in(names::ITEM_NOUNS)
                            || token.is_in("only nothing none")
                    })
            };
            let bare = || {
                names::labels(part, self.prompt)
                    .into_iter()
                    .find(|label| {
                        is_bare_label(label)
                            && label.len() <= 2
                            && !names::speaks_of_places(label)
                            && names::count(&label[..1]).is_none()
                    })
                    .map(written)
            };
            let is_whole_part = !part.iter().any(|token| token.is_in("only nothing none no neither"));
            known(part).or_else(|| names::supposed_label(part, self.prompt).or_else(bare).filter(|_| is_whole_part))
        };
        names::list(words, JOINS, &known).or_else(|| names::list(words, JOINS, &supposed))
    }

    pub(super) fn items(&self, found: &Match<'_>) -> Option<Check> {
        let slots = &found.captures;
        let is_denied = slots.has("not");
        let signed = |check: Check| if is_denied { check.not() } else { check };
        // Beside items that are on the list, any one noun is what they are.
        let is_named = found.meaning == "only" && names::items(slots.slot("items"), self.prompt).is_some();
        if slots.get("noun").is_some_and(|noun| {
            let is_any = is_named && matches!(noun, [only] if !only.word.ends_with("ed") && !only.is_in("default left") && !only.is_quoted && !(self.context.has_shown)(&only.word));
            !(is_any || names::is_kind_of_item(noun, self.prompt)) || noun.iter().all(|token| token.is_in(names::ARTICLES))
        }) {
            return None;
        }
        let is_of_a_list = !self.prompt.items.is_empty();
        let check = match found.meaning {
            "state" => self.states(slots)?,
            "beside" if !is_denied => self.beside(slots)?,
            "nothing_is"
                if self.prompt.items.is_empty()
                    && self.prompt.kind != Kind::Search
                    && !self
                        .context
                        .answered
                        .last()
                        .is_some_and(|last| last.is_list() && last.question == self.prompt.question) =>
            {
                return None;
            }
            "everything_is" if !is_of_a_list => return None,
            "nothing_is" if !is_denied && self.is_kind(slots) => {
                Check::Count { of: self.state(slots)?, is: Bound::Exactly, number: 0 }
            }
            "everything_is" if !is_denied && self.is_kind(slots) => {
                let usable = self
                    .prompt
                    .items
                    .iter()
                    .filter(|item| !item.disabled || slots.has("available") || slots.has("enabled"))
                    .count();
                let stated =
                    slots.get("count").and_then(names::count).unwrap_or(if slots.has("both") { 2 } else { usable });
                let count = |number: usize| Some(Check::Count { of: self.state(slots)?, is: Bound::Exactly, number });
                Check::All(vec![count(usable)?, count(stated)?])
            }
            "all_but" if !is_denied && self.is_kind(slots) && !self.prompt.has_more => {
                let (spared, are) = (names::items(slots.slot("items"), self.prompt)?, self.state(slots)?);
                let others =
                    self.prompt.items.iter().filter(|item| spared.iter().all(|spared| spared.place != item.place));
                return Some(Check::Only { labels: others.map(|item| item.label.clone()).collect(), are });
            }
            "count" if is_of_a_list => {
                let number = names::count(slots.slot("count"))?;
                let (is, number) = match ["least", "most", "more", "fewer"].into_iter().find(|bound| slots.has(bound)) {
                    Some("least") => (Bound::AtLeast, number),
                    Some("most") => (Bound::AtMost, number),
                    Some("more") => (Bound::AtLeast, number + 1),
                    Some(_) => (Bound::AtMost, number.checked_sub(1)?),
                    None => (Bound::Exactly, number),
                };
                let among = slots.get("items").map_or(Some(Vec::new()), |items| self.labels(items))?;
                (!slots.has("each") || (among.len() == number && !is_denied)).then_some(())?;
                let whole = slots
                    .get("whole")
                    .and_then(names::count)
                    .map(|number| Some(Check::Count { of: Trait::Listed, is: Bound::Exactly, number }));
                let among = among.into_iter().map(|label| Some(Check::Item { label, is: self.state(slots)? }));
                signed(Check::all(
                    [Some(Check::Count { of: self.state(slots)?, is, number })]
                        .into_iter()
                        .chain(among)
                        .chain(whole)
                        .collect::<Option<_>>()?,
                ))
            }
            "only" if is_of_a_list && !is_denied => {
                let labels = self.labels(slots.slot("items"))?;
                Check::all(
                    [Check::Only { labels: labels.clone(), are: self.state(slots)? }]
                        .into_iter()
                        .chain(in_order(&labels, slots.has("ordered")))
                        .collect(),
                )
            }
            "position" if is_of_a_list => {
                let [label] = <[String; 1]>::try_from(self.labels(slots.slot("items"))?).ok()?;
                let end = || {
                    slots
                        .get("nth")
                        .filter(|nth| nth.len() == 1 && nth[0].is_in("top bottom"))
                        .map(|nth| nth[0].is_in("top") != self.prompt.grows_upward)
                        .or(slots.has("edge").then(|| !slots.has("end")))
                };
                let by_end = end().map(|is_start| if is_start { Position::FromStart(1) } else { Position::FromEnd(1) });
                let is = slots
                    .get("count")
                    .and_then(names::count)
                    .map(Position::FromStart)
                    .or(names::position(slots.slot("nth")))
                    .or(by_end)?;
                signed(Check::Position { label, is })
            }
            _ => return None,
        };
        Some(if matches!(found.meaning, "nothing_is" | "everything_is") { check } else { self.about(slots, check) })
    }

    /// "Daily is marked as recommended"
    fn beside(&self, slots: &Captures<'_>) -> Option<Check> {
        let (label, said) = (&names::item(slots.slot("items"), self.prompt)?.label, slots.slot("texts"));
        let label = label.split_once(" (").map_or(label.as_str(), |(head, _)| head).to_owned();
        let said = match said {
            [the, said @ .., noun]
                if the.is_in(names::ARTICLES)
                    && !said.is_empty()
                    && names::is_kind_of_item(std::slice::from_ref(noun), self.prompt) =>
            {
                said
            }
            _ => said,
        };
        let is_state =
            pattern::is("state", said) || said.iter().any(|token| token.is_in("default first last list menu back"));
        let text = match quoted(said).as_deref() {
            Some([only]) => only.clone(),
            _ => (is_plain_name(said) && !is_state).then(|| written(said))?,
        };
        let state = self.state(slots).filter(|_| slots.has("with")).map(|is| Check::Item { label: label.clone(), is });
        Some(Check::all(state.into_iter().chain([Check::Beside { label, text }]).collect()))
    }

    fn is_kind(&self, slots: &Captures<'_>) -> bool {
        let is_in_all = |token: &Token| {
            self.prompt.items.iter().all(|item| words::names(&token.text, &item.label)) && !self.prompt.items.is_empty()
        };
        let kind: Vec<Token> = slots.slot("field").iter().filter(|token| !is_in_all(token)).cloned().collect();
        names::is_kind_of_item(&kind, self.prompt)
    }

    fn states(&self, slots: &Captures<'_>) -> Option<Check> {
        let words = slots.slot("items");
        let mut states: Vec<&str> = STATES.into_iter().filter(|state| slots.has(state)).collect();
        let is_denied = slots.has("not");
        if slots.has("second") && (is_denied || states.len() != 2) {
            return None;
        }
        // With no list being asked about, "listed" is said of ordinary output.
        if states == ["listed"]
            && self.prompt.buttons.is_empty()
            && !self.prompt.is_list()
            && !is_denied
            && !slots.has("remains")
            && self.prompt.item(&written(words)).is_none()
            && self.prompt.kind != Kind::Numbered
        {
            let texts = quoted(words).map(|texts| texts.into_iter().map(Check::Text).collect());
            let bare =
                || names::list(words, JOINS, &|part| statement(part, Source::Screen).filter(|_| is_plain_name(part)));
            return Some(joined(texts.or_else(bare)?, words, false)).filter(|_| !slots.has("field"));
        }
        let labels = self.labels(words)?;
        let is_spelt_out = |label: &String| {
            self.prompt.item(label).is_some()
                || words
                    .iter()
                    .any(|token| (token.is_quoted || names::is_capitalised(token)) && label.starts_with(&token.text))
                || (self.context.has_shown)(label)
        };
        let mut checks: Vec<Check> = in_order(&labels, slots.has("ordered")).collect();
        if self.prompt.items.is_empty()
            && self.prompt.buttons.is_empty()
            && !words.iter().any(|token| token.is_quoted || token.is_in(names::ITEM_NOUNS))
            && !states.contains(&"highlighted")
        {
            // "The server is available" need not be about a list at all.
            return None;
        }
        for state in states.drain(..) {
            let (is, is_opposite) = self.trait_of(state);
            let each =
                |labels: &[String]| labels.iter().map(|label| Check::Item { label: label.clone(), is }).collect();
            if is_denied != is_opposite && !labels.iter().all(is_spelt_out) {
                return None;
            }
            checks.push(joined(each(&labels), words, is_denied != is_opposite));
            if let Some(others) = slots.get("others") {
                checks.push(joined(each(&self.labels(others)?), others, !slots.has("also")));
            }
        }
        (!slots.has("others") || !is_denied).then(|| Check::all(checks))
    }
}

pub(super) fn in_order(labels: &[String], is_ordered: bool) -> impl Iterator<Item = Check> {
    let pairs = if is_ordered { labels } else { &[] }.windows(2);
    pairs.map(|pair| Check::Order { first: pair[0].clone(), second: pair[1].clone() })
}
