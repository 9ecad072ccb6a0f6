//! Claims about the list that is being asked about: which items it has, how many, and in what state.

use newb_core::plan::pattern::escape;
use newb_core::plan::{Check, Evidence, Item, ItemState, PromptKind, text};

use super::finding::{Doubt, Finding, Reader, UNREAD, all, is_false, require};
use super::texts::{is_plain_name, quoted};
use crate::english::names::{self, Position};
use crate::english::pattern::{self, Captures, Match};
use crate::english::statement;
use crate::english::token::{Token, written, written_with_marks};

const STATES: [&str; 8] =
    ["highlighted", "selected", "ticked", "unticked", "enabled", "disabled", "available", "listed"];

/// What may be true of an item. `None` is the highlight.
type State = Option<ItemState>;

fn has(item: &Item, state: State) -> bool {
    state.map_or(item.highlighted, |state| state.is_true_of(item))
}

impl Reader<'_> {
    /// What each word for a state means of this list.
    fn states(&self, slots: &Captures<'_>) -> Result<Vec<State>, Doubt> {
        let prompt = &self.scene.prompt;
        let has_boxes =
            prompt.kind == PromptKind::Checklist || prompt.items.iter().any(|item| item.ticked == Some(true));
        let state = |word: &&str| match *word {
            "selected" | "enabled" if has_boxes => Ok(Some(ItemState::Ticked)),
            "highlighted" | "selected" => require(prompt.is_list()).map(|()| None),
            "ticked" => require(has_boxes || prompt.kind == PromptKind::Search).map(|()| Some(ItemState::Ticked)),
            "unticked" => require(has_boxes).map(|()| Some(ItemState::Unticked)),
            "disabled" => Ok(Some(ItemState::Disabled)),
            "available" | "enabled" => Ok(Some(ItemState::Available)),
            _ => Ok(Some(ItemState::Listed)),
        };
        STATES.iter().filter(|word| slots.has(word)).map(state).collect()
    }

    /// The one state that a reading names; "listed" if it names none.
    fn state(&self, slots: &Captures<'_>) -> Result<State, Doubt> {
        let listed = Some(ItemState::Listed);
        match self.states(slots)?.into_iter().filter(|state| *state != listed).collect::<Vec<_>>()[..] {
            [] => Ok(listed),
            [state] => Ok(state),
            _ => Err(UNREAD),
        }
    }

    /// The labels that these words name, whether or not the list has them.
    fn labels(&self, words: &[Token]) -> Result<Vec<String>, Doubt> {
        let prompt = &self.scene.prompt;
        let button =
            |part: &[Token]| prompt.buttons.iter().find(|button| button.label.eq_ignore_ascii_case(&written(part)));
        let known = |part: &[Token]| {
            names::item(part, prompt).or_else(|| button(part)).map(|item| names::name_of(item, prompt))
        };
        let supposed = |part: &[Token]| {
            let is_bare = |label: &&[Token]| {
                label.len() <= 2
                    && is_plain_name(label)
                    && !label.iter().any(|token| token.is("article item place ordinal number"))
            };
            let bare = || names::labels(part, prompt).into_iter().find(is_bare).map(written);
            let is_whole_part = !part.iter().any(|token| token.is("quantifier denial"));
            known(part).or_else(|| names::supposed_label(part, prompt).or_else(bare).filter(|_| is_whole_part))
        };
        names::list(words, "conjunction", &known).or_else(|| names::list(words, "conjunction", &supposed)).ok_or(UNREAD)
    }

    fn called(&self, label: &str) -> Option<&Item> {
        self.scene.prompt.item(label).or(self.scene.prompt.buttons.iter().find(|button| button.label == label))
    }

    /// Every item in its order, which is known only once the list has been walked.
    pub(super) fn whole_list(&self) -> Finding {
        let prompt = &self.scene.prompt;
        if prompt.is_list() && !prompt.items.is_empty() && !self.scene.is_whole_list {
            return Err(Doubt::NeedsWholeList);
        }
        Ok(Evidence::items(prompt))
    }

    /// The items that are in this state, and what shows that no other is.
    fn all_that_are(&self, state: State) -> Result<(Vec<&Item>, Evidence), Doubt> {
        let items = &self.scene.prompt.items;
        let those = |state: State| items.iter().filter(move |item| has(item, state));
        let ticks =
            || Evidence::check(Check::Ticked(those(Some(ItemState::Ticked)).map(|item| escape(&item.label)).collect()));
        let evidence = match state {
            None => Evidence::check(Check::Highlighted(escape(&self.scene.prompt.highlighted().ok_or(UNREAD)?.label))),
            Some(ItemState::Listed) => self.whole_list()?,
            Some(ItemState::Ticked) => self.whole_list().map(|_| ticks())?,
            Some(ItemState::Unticked) => self.whole_list()?.and(ticks()),
            Some(_) => {
                let state = |item: &Item| if item.disabled { ItemState::Disabled } else { ItemState::Available };
                self.whole_list()?.and(Evidence {
                    checks: items.iter().map(|item| Check::item(&item.label, state(item))).collect(),
                    ..Evidence::default()
                })
            }
        };
        Ok((those(state).collect(), evidence))
    }

    pub(super) fn the_list_differs(&self) -> Doubt {
        let mark = |item: &Item| format!("{}{}", item.label, if item.ticked == Some(true) { " (ticked)" } else { "" });
        is_false(
            format!("The items are: {}.", self.scene.prompt.items.iter().map(mark).collect::<Vec<_>>().join(", ")),
            None,
        )
    }

    fn is_in_state(&self, label: &str, state: State, is_denied: bool) -> Finding {
        let is_presence = matches!(state, Some(ItemState::Listed | ItemState::Available));
        let wanted = match state {
            None => Check::Highlighted(escape(label)),
            Some(state) => Check::item(label, if is_denied && is_presence { ItemState::Absent } else { state }),
        };
        let Some(item) = self.called(label) else {
            let list = self.whole_list()?;
            let why = format!("The list has no \"{label}\". It offers: {}.", self.scene.prompt.labels());
            let is_alike = |item: &Item| {
                text::might_show(&item.text, label) || text::shows(&label.to_lowercase(), &item.label.to_lowercase())
            };
            return match is_presence && !self.scene.prompt.items.iter().any(is_alike) {
                true if is_denied => Ok(list),
                _ if !is_denied
                    && (!is_presence || self.scene.prompt.is_list())
                    && label.starts_with(char::is_uppercase)
                    && !self.scene.has_shown(label) =>
                {
                    Err(is_false(why, wanted).supposed())
                }
                _ => Err(Doubt::Unclear(why)),
            };
        };
        match (has(item, state) != is_denied, state) {
            (false, _) => {
                let word = state.map_or("highlighted".to_owned(), |state| format!("{state:?}").to_lowercase());
                Err(is_false(
                    format!("\"{label}\" is {}{word}.", if is_denied { "" } else { "not " }),
                    (!is_denied || is_presence).then_some(wanted),
                ))
            }
            (true, None) => Ok(self.all_that_are(None)?.1),
            (true, Some(state)) if !is_denied => Ok(Evidence::check(Check::item(&item.label, state))),
            (true, Some(state)) => {
                let opposites = [ItemState::Ticked, ItemState::Unticked, ItemState::Available, ItemState::Disabled];
                let opposite = opposites[opposites.iter().position(|own| *own == state).ok_or(UNREAD)? ^ 1];
                if opposite.is_true_of(item) {
                    Ok(Evidence::check(Check::item(&item.label, opposite)))
                } else {
                    Ok(self.all_that_are(Some(state))?.1)
                }
            }
        }
    }

    fn are_in_state(&self, slots: &Captures<'_>) -> Finding {
        let (words, is_denied, states) = (slots.slot("items"), slots.has("not"), self.states(slots)?);
        require(!slots.has("second") || !is_denied && states.len() == 2)?;
        let (labels, others) =
            (self.labels(words)?, slots.get("others").map(|others| self.labels(others)).transpose()?);
        // What is denied must be spelt out, or any description would be absent.
        let is_spelt_out = |label: &String| {
            self.called(label).is_some()
                || self.scene.has_shown(label)
                || words
                    .iter()
                    .any(|token| (token.is_quoted || token.is_capitalised()) && label.starts_with(&token.text))
        };
        require(!is_denied || others.is_none() && labels.iter().all(is_spelt_out))?;
        require(!slots.has("both") || labels.len() == 2)?;
        require(is_denied || !words.iter().any(|token| token.is_in("or")))?;
        if is_denied && slots.has("in_view") {
            return all(labels.iter().map(|label| self.is_absent(label, false)));
        }
        let each = |state: &State| {
            let others = others.iter().flatten().map(|label| self.is_in_state(label, *state, !slots.has("also")));
            labels.iter().map(|label| self.is_in_state(label, *state, is_denied)).chain(others).collect::<Vec<_>>()
        };
        let order = slots.has("ordered").then(|| self.are_in_order(&labels));
        all(states.iter().flat_map(each).chain(order))
    }

    fn are_in_order(&self, labels: &[String]) -> Finding {
        let (list, items) = (self.whole_list()?, &self.scene.prompt.items);
        let places = labels
            .iter()
            .map(|label| items.iter().position(|item| self.called(label).is_some_and(|own| std::ptr::eq(own, item))));
        places.is_sorted().then_some(list).ok_or_else(|| self.the_list_differs())
    }

    pub(super) fn items(&self, found: &Match<'_>) -> Finding {
        let (slots, prompt, is_denied) = (&found.captures, &self.scene.prompt, found.captures.has("not"));
        let is_narrowed_away = prompt.kind == PromptKind::Search
            || self.scene.answered().next_back().is_some_and(|last| last.is_list() && last.question == prompt.question);
        require(
            !prompt.items.is_empty() || !prompt.buttons.is_empty() || found.meaning == "nothing_is" && is_narrowed_away,
        )?;
        // Beside items that are on the list, any one noun is what they are.
        let is_named = found.meaning == "only" && names::items(slots.slot("items"), prompt).is_some();
        let is_any = |noun: &[Token]| matches!(noun, [only] if is_named && !only.word.ends_with("ed") && !only.is_in("default left") && !only.is_quoted && !self.scene.has_shown(&only.word));
        require(slots.get("noun").is_none_or(|noun| {
            (is_any(noun) || names::is_kind_of_item(noun, prompt)) && !noun.iter().all(|token| token.is("article"))
        }))?;
        // "The last option is Library" is about a place, and not about all options.
        let is_of_one = |words: &[Token]| names::speaks_of_places(words) || prompt.item(&written(words)).is_some();
        require(found.meaning != "only" || !is_of_one(slots.slot("field")) && !is_of_one(slots.slot("noun")))?;
        let is_of_all = ["nothing_is", "everything_is"].contains(&found.meaning);
        let is_in_all = |token: &&Token| {
            !prompt.items.is_empty() && prompt.items.iter().all(|item| text::might_show(&item.label, &token.text))
        };
        require(
            !is_of_all
                || names::is_kind_of_item(
                    &slots.slot("field").iter().filter(|token| !is_in_all(token)).cloned().collect::<Vec<_>>(),
                    prompt,
                ),
        )?;
        let about = if is_of_all { Evidence::default() } else { self.about(slots)? };
        let evidence = match found.meaning {
            "state" => self.are_in_state(slots)?,
            "beside" if !is_denied => self.beside(slots)?,
            "position" => self.position(slots)?,
            "count" | "only" | "nothing_is" | "everything_is" if !is_denied => self.quantity(found)?,
            _ => return Err(UNREAD),
        };
        Ok(about.and(evidence))
    }

    fn quantity(&self, found: &Match<'_>) -> Finding {
        let (slots, items) = (&found.captures, &self.scene.prompt.items);
        let (state, named) =
            (self.state(slots)?, slots.get("items").map(|words| self.labels(words)).transpose()?.unwrap_or_default());
        let number = slots.get("count").and_then(names::count).or(slots.has("both").then_some(2));
        require(!slots.has("each") || number == Some(named.len()))?;
        require(named.is_empty() || named.iter().any(|label| self.called(label).is_some()))?;
        let (those, mut evidence) = self.all_that_are(state)?;
        let is_one_of_those = |label: &String| self.called(label).is_some_and(|item| has(item, state));
        let holds = match found.meaning {
            "nothing_is" => those.is_empty(),
            "everything_is" => {
                evidence = evidence.and(self.whole_list()?);
                let usable = items.iter().filter(|item| !item.disabled || state == Some(ItemState::Available)).count();
                let is_spared = |label: &String| self.called(label).is_some_and(|item| !has(item, state));
                those.len() + named.len() >= usable
                    && named.iter().all(is_spared)
                    && number.is_none_or(|number| number == those.len() + named.len())
            }
            "only" => {
                named.iter().all(is_one_of_those)
                    && those.iter().all(|item| {
                        named.iter().any(|label| self.called(label).is_some_and(|own| std::ptr::eq(own, *item)))
                    })
            }
            _ => {
                let number = number.ok_or(UNREAD)?;
                let bounds = [
                    ("least", number..usize::MAX),
                    ("most", 0..number + 1),
                    ("more", number + 1..usize::MAX),
                    ("fewer", 0..number),
                ];
                let range = bounds
                    .into_iter()
                    .find(|(bound, _)| slots.has(bound))
                    .map_or(number..number + 1, |(_, range)| range);
                let whole = slots.get("whole").and_then(names::count);
                evidence = if whole.is_some() { evidence.and(self.whole_list()?) } else { evidence };
                range.contains(&those.len())
                    && named.iter().all(is_one_of_those)
                    && whole.is_none_or(|whole| whole == items.len())
            }
        };
        let order = slots.has("ordered").then(|| self.are_in_order(&named));
        all([holds.then_some(evidence).ok_or_else(|| self.the_list_differs())].into_iter().chain(order))
    }

    fn position(&self, slots: &Captures<'_>) -> Finding {
        let prompt = &self.scene.prompt;
        let item = names::item(slots.slot("items"), prompt)
            .filter(|_| !names::speaks_of_places(slots.slot("items")))
            .ok_or(UNREAD)?;
        let is_start = match slots.slot("nth") {
            [end] if end.is_in("top bottom") => Some(end.is_in("top") != prompt.grows_upward),
            _ => slots.has("edge").then(|| !slots.has("end")),
        };
        let by_end = is_start.map(|is_start| if is_start { Position::FromStart(1) } else { Position::FromEnd(1) });
        let position = slots
            .get("count")
            .and_then(names::count)
            .map(Position::FromStart)
            .or(names::position(slots.slot("nth")))
            .or(by_end)
            .ok_or(UNREAD)?;
        let list = self.whole_list()?;
        let is_there = position.item_of(prompt).is_some_and(|there| std::ptr::eq(there, item));
        (is_there != slots.has("not")).then_some(list).ok_or_else(|| self.the_list_differs())
    }

    /// "Daily is marked as recommended"
    fn beside(&self, slots: &Captures<'_>) -> Finding {
        let (prompt, said) = (&self.scene.prompt, slots.slot("texts"));
        let item = names::item(slots.slot("items"), prompt).ok_or(UNREAD)?;
        let is_a_state = pattern::is("state", said)
            || said.iter().any(|token| token.is("ordinal any_field") || token.is_in("default back"));
        require(quoted(said).is_some_and(|texts| texts.len() == 1) || is_plain_name(said) && !is_a_state)?;
        let head = item.label.split(" (").next().unwrap_or(&item.label);
        let hint = item.text.strip_prefix(head).unwrap_or(&item.text).replace(['(', ')'], " ");
        require(statement::is_made_by(self.scene, &hint, &written_with_marks(said)))?;
        let state =
            slots.has("with").then(|| self.is_in_state(&names::name_of(item, prompt), self.state(slots)?, false));
        all([Ok(Evidence::check(Check::item(&item.text, ItemState::Listed)))].into_iter().chain(state))
    }
}
