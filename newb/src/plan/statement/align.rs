//! Lays a statement on a passage. Each term needs a place or an excuse, and stretches that lie on
//! different parts must be about one thing.

use super::excuse;
use super::page::{Page, Passage};
use super::said::Said;
use super::stretch::Stretch;
use super::term::{Break, Link, Sort, Term};

/// Ways of placing the terms that are tried on one passage.
const MAX_TRIES: usize = 2000;
const MAX_EXCUSES: usize = 3;

pub(super) struct Alignment<'a> {
    pub said: &'a Said,
    pub passage: &'a Passage,
    pub stretches: Vec<Stretch<'a>>,
}

/// A part, and a term of it.
type Place = Option<(usize, usize)>;

pub(super) fn find<'a>(said: &'a Said, passage: &'a Passage, page: &Page<'_>) -> Option<Alignment<'a>> {
    let places_for = |term: &Term| -> Vec<Place> {
        let shown = passage
            .parts
            .iter()
            .enumerate()
            .flat_map(|(part, shown)| shown.terms.iter().enumerate().map(move |(at, shown)| (part, at, shown)));
        let places = shown.filter(|(.., shown)| term.matches(shown)).map(|(part, at, _)| Some((part, at)));
        places.chain((term.sort == Sort::Word && !term.grammar.is_quoted).then_some(None)).collect()
    };
    let choices: Vec<Vec<Place>> = said.terms.iter().map(places_for).collect();
    let mut search = Search { said, passage, page, choices: &choices, tries: 0 };
    if choices.iter().flatten().all(Option::is_none) || !said.has_literals_in(&passage.text) {
        return None;
    }
    search.from(&mut Vec::new())
}

struct Search<'a, 'b> {
    said: &'a Said,
    passage: &'a Passage,
    page: &'b Page<'b>,
    choices: &'b [Vec<Place>],
    tries: usize,
}

impl<'a> Search<'a, '_> {
    fn from(&mut self, places: &mut Vec<Place>) -> Option<Alignment<'a>> {
        self.tries += 1;
        if self.tries > MAX_TRIES || places.iter().filter(|place| place.is_none()).count() > MAX_EXCUSES {
            return None;
        }
        let Some(choices) = self.choices.get(places.len()) else { return self.judge(places) };
        choices.iter().find_map(|place| {
            if place.is_some() && places.contains(place) {
                return None;
            }
            places.push(*place);
            let found = self.from(places);
            places.pop();
            found
        })
    }

    fn judge(&self, places: &[Place]) -> Option<Alignment<'a>> {
        let (said, passage, mut stretches) = (self.said, self.passage, Vec::<Stretch<'a>>::new());
        for (own, (part, at)) in places.iter().enumerate().filter_map(|(own, place)| Some((own, (*place)?))) {
            let part = &passage.parts[part];
            match stretches.iter().position(|stretch| std::ptr::eq(stretch.part, part)) {
                // A part's terms stand together in the statement too.
                Some(index) if !part.is_label && stretches[index + 1..].iter().any(|later| !later.part.is_label) => {
                    return None;
                }
                Some(index) => stretches[index].pairs.push((own, at)),
                None => stretches.push(Stretch { said, passage, part, pairs: vec![(own, at)] }),
            }
        }
        let alignment = Alignment { said, passage, stretches };
        let is_sound = !alignment.stretches.is_empty()
            && alignment.stretches.iter().all(Stretch::is_sound)
            && alignment.holds_together()
            && !alignment.parts_a_number_from_its_unit()
            && (0..places.len())
                .filter(|&own| places[own].is_none())
                .all(|own| excuse::is_excused(own, &alignment, self.page));
        is_sound.then_some(alignment)
    }
}

impl<'a> Alignment<'a> {
    /// The stretch that has this term of the statement, and the term's place in its part.
    pub(super) fn place(&self, own: usize) -> Option<(&Stretch<'a>, usize)> {
        self.stretches.iter().find_map(|stretch| Some((stretch, stretch.pairs.iter().find(|pair| pair.0 == own)?.1)))
    }

    /// Those that are not mere labels.
    pub(super) fn telling(&self) -> Vec<&Stretch<'a>> {
        self.stretches.iter().filter(|stretch| !stretch.part.is_label).collect()
    }

    /// In "65 nights" the unit must not be another number's.
    fn parts_a_number_from_its_unit(&self) -> bool {
        let terms = &self.said.terms;
        let is_parted = |own: usize| {
            let Some(((number, _), (unit, at))) = self.place(own - 1).zip(self.place(own)) else { return false };
            !std::ptr::eq(number.part, unit.part) && at > 0 && unit.part.terms[at - 1].sort == Sort::Number
        };
        (1..terms.len())
            .filter(|&own| terms[own - 1].sort == Sort::Number && terms[own].grammar.before == Break::None)
            .any(is_parted)
    }

    fn holds_together(&self) -> bool {
        let (telling, said) = (self.telling(), self.said);
        let has_trouble = self.passage.terms().any(|term| term.is("trouble") && !term.grammar.is_denied)
            && !said.terms.iter().any(|term| term.is("trouble"));
        // "I win" is not said by "Robot wins".
        let is_anothers =
            |stretch: &&Stretch<'_>| stretch.rivals().any(|(at, _)| at < stretch.pairs[0].1 && at >= stretch.part.key);
        let is_own_deed = said.terms[0].grammar.follows_person && !said.terms[0].grammar.follows_copula;
        if (said.wants_success && has_trouble)
            || (is_own_deed && !said.is_reported && telling.first().is_some_and(is_anothers))
        {
            return false;
        }
        match telling[..] {
            [] => !said.is_clause() || self.stretches.len() == 1 && !self.passage.is_row,
            [only] if self.stretches.len() == 1 => self.stands_alone(only),
            _ => {
                telling.iter().all(|stretch| self.is_complete(stretch, telling.len() == 1))
                    && (self.passage.is_row || telling.windows(2).all(|pair| self.may_meet(pair[0], pair[1])))
                    && self.labels_fit(telling[0])
            }
        }
    }

    /// A tick or "Error:" is about the whole line, and not about one thing that the line mentions.
    fn labels_fit(&self, first: &Stretch<'_>) -> bool {
        let is_verb =
            self.place(self.said.subject).is_some_and(|(stretch, _)| stretch.part.is_label) && self.said.subject > 0;
        !is_verb
            || !self.passage.text.contains('\n')
                && first.spare().all(|(_, term)| !term.is_event())
                && first.part.terms[first.pairs[0].1].grammar.link == Link::None
    }

    fn stands_alone(&self, stretch: &Stretch<'_>) -> bool {
        let is_told = stretch
            .pairs
            .iter()
            .any(|&(own, at)| self.said.terms[own].is_event() || stretch.part.terms[at].grammar.is_denied);
        // "The key is shown" names a key; "the key is wrong" needs its value.
        stretch.names_value()
            || !self.said.is_clause()
            || is_told && !self.passage.is_row
            || stretch.part.switch().is_some()
            || stretch.pairs.len() > 1 && !self.passage.is_row
    }

    /// Whether a stretch takes from its part all that is needed to make sense of it.
    fn is_complete(&self, stretch: &Stretch<'_>, is_alone: bool) -> bool {
        let (part, terms) = (stretch.part, &self.said.terms);
        let is_told = stretch.pairs.iter().any(|&(own, _)| terms[own].is_event());
        let is_news = |(at, term): (usize, &Term)| {
            (term.is_past() || term.means("fail"))
                && !term.grammar.is_aside
                && term.grammar.link == Link::None
                && (part.key == 0 || at < part.key || !stretch.names_key())
        };
        let is_figures = stretch.pairs.iter().all(|&(own, _)| terms[own].sort == Sort::Number);
        let sign = stretch.first().sign;
        let is_the_price = sign.is_some() && self.passage.terms().filter(|term| term.sign == sign).count() == 1;
        // "Wrote a.tar, kept for 30 days"
        let is_the_subject = part.key == 0
            && stretch.pairs.iter().all(|&(own, _)| own < self.said.subject)
            && self.place(self.said.subject).is_some_and(|(next, at)| at == 0 && next.part.key == 0)
            && !stretch.spare().any(|(_, term)| term.is("undoing"));
        let is_switch = part.switch().is_some() && part.values()[0].sort != Sort::Number;
        (stretch.names_value() || part.switch().is_some() || is_told || is_alone && !self.said.is_clause())
            && (is_told || is_alone || is_the_subject || !stretch.spare().any(is_news))
            && (!is_figures || is_the_price || is_alone)
            && (stretch.names_key() || !is_switch)
    }

    /// Whether the statement may go on from one part to the next.
    fn may_meet(&self, first: &Stretch<'_>, second: &Stretch<'_>) -> bool {
        let opening = self.said.terms[first.pairs[first.pairs.len() - 1].0 + 1..=second.pairs[0].0].iter();
        let (before, link) =
            (opening.map(|term| term.grammar.before).max().unwrap_or_default(), second.first().grammar.link);
        // In "signed is inactive" the key has a value of its own, which is not that.
        if first.part.key > 0 && !first.names_value() && second.first().grammar.follows_verb && !self.passage.is_row {
            return false;
        }
        let is_bare_value = |stretch: &Stretch<'_>| stretch.part.key > 0 && !stretch.names_key();
        let has_rival = |stretch: &Stretch<'_>| {
            stretch.rivals().any(|(at, _)| at >= stretch.part.key || stretch.names_value() && !is_bare_value(stretch))
        };
        if before >= Break::Link && !second.first().is_event() && !second.first().grammar.follows_verb {
            // With no key named, "to Ann" must be the only thing that it could be.
            let is_directed = link != Link::None && link != Link::Beside;
            let is_taken = first.spare().any(|(_, term)| term.grammar.link == link && is_directed);
            let is_listed_alone = second.first().grammar.is_listed && second.pairs.len() == 1 && second.part.key == 0;
            let is_anothers =
                second.part.key == 0 && before == Break::Link && second.rivals().any(|(at, _)| at < second.pairs[0].1);
            let is_ambiguous = is_bare_value(second) && is_directed && self.has_lookalike(second);
            return !(is_taken || is_listed_alone || is_anothers || is_ambiguous);
        }
        // One part has the subject and the other the rest, so neither may have a subject of its own.
        let is_the_thing =
            |stretch: &Stretch<'_>| is_bare_value(stretch) && stretch.part.keys().iter().any(|key| key.is("identity"));
        let is_kind = |stretch: &Stretch<'_>| stretch.rivals().all(|(_, term)| term.sort == Sort::Word);
        match (is_bare_value(first), is_bare_value(second)) {
            (true, true) => true,
            (true, false) => {
                (is_the_thing(first) && is_kind(second)) || (!has_rival(second) && !self.has_lookalike(first))
            }
            (false, true) => {
                (is_the_thing(second) && is_kind(first)) || (!has_rival(first) && !self.has_lookalike(second))
            }
            (false, false) => {
                let is_main = first.part.terms[first.pairs[0].1].grammar.link == Link::None;
                !has_rival(second) && (is_main || first.pairs.len() > 1) && !self.has_part_between(first, second)
            }
        }
    }

    /// In "web ready, db ready, restarted" it is not web that restarted.
    fn has_part_between(&self, first: &Stretch<'_>, second: &Stretch<'_>) -> bool {
        let index = |stretch: &Stretch<'_>| self.passage.parts.iter().position(|part| std::ptr::eq(part, stretch.part));
        let (first, second) = (index(first).unwrap_or(0), index(second).unwrap_or(0));
        !self.passage.text.contains('\n')
            && self
                .passage
                .parts
                .get(first + 1..second)
                .unwrap_or_default()
                .iter()
                .any(|part| part.key == 0 && part.terms.len() > 1)
    }

    /// Whether another key has a value of the same shape, so that the key must be named.
    fn has_lookalike(&self, stretch: &Stretch<'_>) -> bool {
        let shape = |term: &Term| (term.sort, term.is_capitalised, term.word.contains('@'), term.word.contains('/'));
        let is_unused = |part: &&super::part::Part| self.stretches.iter().all(|used| !std::ptr::eq(used.part, *part));
        let mut others =
            self.passage.parts.iter().filter(is_unused).filter(|part| part.key > 0 && part.switch().is_none());
        others.any(|part| part.values().first().map(shape) == stretch.part.values().first().map(shape))
    }
}
