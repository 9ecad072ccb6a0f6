//! Claims about items that are on the list: "Top and middle ticked, bottom not".

use super::Gist;
use crate::english::claims::items::in_order;
use crate::english::cue::{self, Piece};
use crate::english::names;
use crate::plan::{Bound, Check, Position, Trait};

const STATES: [&str; 5] = ["highlighted", "selected", "ticked", "unticked", "disabled"];
const IDLE: &str = "idle item rest listed show default";

/// What one stretch between commas says.
#[derive(Clone, Default)]
struct Saying {
    labels: Vec<String>,
    state: Option<Trait>,
    place: Option<Position>,
    is_denied: bool,
    /// No other item is so.
    is_complete: bool,
    /// Its items come last, so that the next stretch may go on listing them.
    is_open: bool,
}

impl Gist<'_> {
    /// `Some(None)` if no state is named.
    fn state_of(&self, pieces: &[Piece<'_>]) -> Option<Option<Trait>> {
        let cues = || pieces.iter().filter(|piece| piece.item.is_none());
        let has = |cue: &str| cues().any(|piece| piece.is(cue));
        let is_on = pieces.last().is_some_and(|last| last.is_word("on")) && pieces.len() > 1;
        let mut states: Vec<Trait> = STATES
            .into_iter()
            .filter(|state| has(state) || is_on && *state == "ticked")
            .map(|state| self.reader.trait_of(state).0)
            .collect();
        states.dedup();
        match states[..] {
            [_] if cues().any(|piece| piece.is_word("can could")) => has("selected").then_some(Some(Trait::Available)),
            [] if has("default") => Some(Some(self.reader.trait_of("selected").0)),
            [] if cues().any(|piece| piece.is_word("available selectable")) => Some(Some(Trait::Available)),
            // "It starts on A" is about the highlight, and "it starts with A" may not be.
            [] if cues().any(|piece| piece.is("rest") && !piece.is("listed show")) => None,
            [] => Some(cues().any(|piece| piece.is("listed show item") && !piece.is("idle")).then_some(Trait::Listed)),
            [state] => Some(Some(state)),
            _ => None,
        }
    }

    fn is_about_the_list(&self, pieces: &[Piece<'_>], allowed: &str) -> bool {
        let is_known = |piece: &&Piece<'_>| {
            piece.item.is_some() || piece.is(IDLE) || piece.is(allowed) || STATES.iter().any(|state| piece.is(state))
        };
        cue::name_the_question(&pieces.iter().filter(|piece| !is_known(piece)).collect::<Vec<_>>(), self.reader.prompt)
    }

    fn saying_of(&self, pieces: &[Piece<'_>]) -> Option<Saying> {
        let prompt = self.reader.prompt;
        let cues = |cue: &'static str| pieces.iter().filter(move |piece| piece.item.is_none() && piece.is(cue));
        let mut labels: Vec<String> = pieces.iter().filter_map(|piece| Some(piece.item?.label.clone())).collect();
        let state = self.state_of(pieces)?;
        let place = match cues("nth").collect::<Vec<_>>()[..] {
            [] => None,
            [nth] => Some(names::position(nth.tokens).unwrap_or(if nth.is_word("bottom") != prompt.grows_upward {
                Position::FromEnd(1)
            } else {
                Position::FromStart(1)
            })),
            _ => return None,
        };
        // "The first option is highlighted"
        if let (Some(place), true, false) = (place, labels.is_empty(), prompt.has_more) {
            labels.push(
                prompt.item_at(place).filter(|_| state.is_some_and(|state| state != Trait::Listed))?.label.clone(),
            );
        }
        let first = pieces.iter().position(|piece| piece.item.is_some());
        let is_equation = first.is_some_and(|first| first > 1 && pieces[first - 1].is_word("are :") && place.is_none());
        let is_left = first.is_some_and(|first| first > 0 && pieces[first - 1].is_word("from off"));
        let is_sound = !is_left
            && labels.len() <= 1
            && cues("not").count() <= 1
            && self.is_about_the_list(pieces, "not nth only ordered");
        is_sound.then(|| Saying {
            labels,
            state: state.or(is_equation.then_some(Trait::Listed)),
            place,
            is_denied: cues("not").count() == 1,
            is_complete: is_equation || cues("only").count() > 0,
            is_open: first.is_some_and(|first| pieces[first + 1..].iter().all(|piece| piece.is("ordered"))),
        })
    }

    /// With each list of items joined to what is said of it.
    fn sayings(&self) -> Option<Vec<Saying>> {
        let parts = self.pieces.split(|piece| piece.item.is_none() && (piece.is("joint") || piece.is_word("nor")));
        let (mut sayings, mut waiting) = (Vec::<Saying>::new(), None::<Saying>);
        for part in parts.filter(|part| !part.is_empty() && !part.iter().all(|piece| piece.is("ordered"))) {
            if part.iter().any(|piece| piece.is("others")) {
                sayings.push(self.of_the_others(part, &sayings)?);
                continue;
            }
            let mut saying = self.saying_of(part)?;
            let is_bare = saying.state.is_none() && saying.place.is_none();
            let last = sayings.last_mut();
            match (last, is_bare, saying.labels.is_empty()) {
                (_, true, true) => return None,
                (Some(last), true, _) if saying.is_denied => {
                    let state = last.state.filter(|_| !last.is_denied && last.place.is_none())?;
                    saying.labels.splice(0..0, waiting.take().into_iter().flat_map(|waiting| waiting.labels));
                    sayings.push(Saying { state: Some(state), ..saying });
                }
                (Some(last), true, _) if last.is_open && last.place.is_none() => last.labels.extend(saying.labels),
                (_, true, _) => waiting
                    .get_or_insert_with(|| Saying { labels: Vec::new(), ..saying.clone() })
                    .labels
                    .extend(saying.labels),
                // "Backups is highlighted and ticked"
                (last, false, true) => {
                    let is_predicate =
                        part.iter().all(|piece| !piece.is("item") && !piece.is_word("the a an screen output"))
                            && saying.state != Some(Trait::Listed);
                    let labels = last.filter(|_| waiting.is_none() && is_predicate)?.labels.clone();
                    sayings.push(Saying { labels, is_open: false, ..saying });
                }
                (_, false, false) => {
                    if let Some(waiting) = waiting.take() {
                        saying.labels.splice(0..0, waiting.labels);
                        (saying.is_denied, saying.is_complete) =
                            (saying.is_denied != waiting.is_denied, saying.is_complete || waiting.is_complete);
                    }
                    sayings.push(saying);
                }
            }
        }
        waiting.is_none().then_some(sayings)
    }

    /// "and the rest are not"
    fn of_the_others(&self, part: &[Piece<'_>], sayings: &[Saying]) -> Option<Saying> {
        let (prompt, last) = (self.reader.prompt, sayings.last()?);
        let labels: Vec<String> = prompt
            .items
            .iter()
            .map(|item| item.label.clone())
            .filter(|label| sayings.iter().all(|saying| !saying.labels.contains(label)))
            .collect();
        let others = part.iter().find(|piece| piece.is("others"))?;
        let is_denied = part.iter().any(|piece| piece.is("not")) || others.tokens[0].is_in("nothing");
        let state =
            self.state_of(part)?.filter(|state| *state != Trait::Listed).or(last.state.filter(|_| is_denied))?;
        let is_sound = !prompt.has_more
            && others.count.is_none_or(|count| count == labels.len())
            && self.is_about_the_list(part, "others not");
        is_sound.then(|| Saying { is_complete: false, labels, state: Some(state), is_denied, ..Saying::default() })
    }

    pub(super) fn items(&self) -> Option<Check> {
        let mut checks = Vec::new();
        for Saying { labels, state, place, is_denied, is_complete, .. } in
            self.sayings().filter(|_| !self.reader.prompt.items.is_empty())?
        {
            let signed = |check: Check| if is_denied { check.not() } else { check };
            let is_double =
                is_denied && (is_complete || place.is_some() && state.is_some_and(|state| state != Trait::Listed));
            (!is_double && (place.is_none() || labels.len() == 1)).then_some(())?;
            checks.extend(place.map(|is| signed(Check::Position { label: labels[0].clone(), is })));
            checks.extend(in_order(&labels, self.has("ordered")));
            match state.filter(|state| place.is_none() || *state != Trait::Listed) {
                Some(are) if is_complete => checks.push(Check::Only { labels, are }),
                Some(is) => checks.extend(labels.into_iter().map(|label| signed(Check::Item { label, is }))),
                None => {}
            }
        }
        (!checks.is_empty()).then(|| Check::all(checks))
    }

    /// "The list is down to two matches", "All boxes start empty"
    pub(super) fn count(&self) -> Option<Check> {
        let prompt = self.reader.prompt;
        let number_of =
            |piece: &Piece<'_>| names::count(piece.tokens).filter(|_| piece.item.is_none() && !piece.is("times"));
        let counted = self.pieces.iter().position(|piece| number_of(piece).is_some());
        let rest: Vec<Piece<'_>> = self
            .pieces
            .iter()
            .enumerate()
            .filter(|(at, _)| Some(*at) != counted)
            .map(|(_, piece)| piece.clone())
            .collect();
        if prompt.items.is_empty()
            || self.pieces.iter().any(|piece| piece.item.is_some())
            || !self.is_about_the_list(&rest, "all none only")
            || self.has("default") && !self.has("ticked unticked selected")
        {
            return None;
        }
        let without_motion: Vec<Piece<'_>> =
            rest.iter().filter(|piece| !piece.is("rest") || piece.is("listed")).cloned().collect();
        let of = self.state_of(&without_motion)?.filter(|state| *state != Trait::Highlighted)?;
        let exactly = |of: Trait, number: usize| Check::Count { of, is: Bound::Exactly, number };
        // "Option 2 is ticked" counts nothing, nor does "the one".
        let is_count =
            |at: &usize| *at == 0 || !self.pieces[at - 1].is_word("option item entry choice row the a position at");
        match (counted, self.has("all"), self.has("none")) {
            (Some(at), is_all, false) if is_count(&at) => {
                let number = number_of(&self.pieces[at])?;
                Some(Check::all(
                    [exactly(of, number)].into_iter().chain(is_all.then(|| exactly(Trait::Listed, number))).collect(),
                ))
            }
            (None, true, false) if of != Trait::Listed => Some(exactly(of, prompt.items.len())),
            (None, false, true) => Some(exactly(of, 0)),
            _ => None,
        }
    }
}
