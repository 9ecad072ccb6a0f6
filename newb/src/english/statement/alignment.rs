//! Lays a statement on a passage. Having the same words is not enough: they must be denied, timed,
//! tied, ordered and counted alike, and what the passage says besides must not change them.

use super::page::ScreenText;
use super::passage::{Clause, Passage};
use super::proposition::Proposition;
use super::term::{Gap, Link, Mood, Sort, Term};
use crate::english::scene::{Role, Tone};

/// Ways of placing the terms that are tried on one passage.
const MAX_TRIES: usize = 500;
const MAX_UNPLACED: usize = 2;

/// A clause of the passage, and a term of it.
type Place = Option<(usize, usize)>;

pub(super) struct Alignment<'a> {
    pub said: &'a Proposition,
    pub passage: &'a Passage,
    /// For each of the statement's terms.
    places: Vec<Place>,
    page: &'a ScreenText<'a>,
}

/// The terms of the statement that lie on one clause: each one's index there, and in the clause.
struct Overlap<'a> {
    clause: &'a Clause,
    pairs: Vec<(usize, usize)>,
}

/// A word that may stand anywhere in its clause without changing who did what.
fn floats(term: &Term) -> bool {
    term.is_event() || term.word == "only" || ["need", "on", "allow", "left"].iter().any(|word| term.means(word))
}

impl<'a> Overlap<'a> {
    fn has(&self, at: usize) -> bool {
        self.pairs.iter().any(|pair| pair.1 == at)
    }

    fn names_key(&self) -> bool {
        self.pairs.iter().any(|pair| pair.1 < self.clause.key)
    }

    fn names_value(&self) -> bool {
        self.pairs.iter().any(|pair| pair.1 >= self.clause.key)
    }

    /// The clause's terms that the statement says nothing of, asides left out.
    fn spare(&self) -> impl Iterator<Item = (usize, &'a Term)> {
        self.clause.terms.iter().enumerate().filter(|(at, term)| !self.has(*at) && !term.grammar.is_bracketed)
    }

    /// Spare terms that could be who or what the clause is about.
    fn rivals(&self) -> impl Iterator<Item = (usize, &'a Term)> {
        let terms = &self.clause.terms;
        self.spare().filter(move |&(at, term)| {
            let is_unit = at > 0 && terms[at - 1].sort == Sort::Number && term.grammar.gap == Gap::None;
            term.grammar.link == Link::None
                && term.sort != Sort::Number
                && !is_unit
                && !floats(term)
                && !term.is("empty bound")
        })
    }
}

impl<'a> Alignment<'a> {
    pub(super) fn find(said: &'a Proposition, passage: &'a Passage, page: &'a ScreenText<'a>) -> Option<Self> {
        let places_for = |term: &Term| -> Vec<Place> {
            let clauses = passage.clauses.iter().enumerate();
            let shown = clauses
                .flat_map(|(clause, own)| own.terms.iter().enumerate().map(move |(at, shown)| (clause, at, shown)));
            let places = shown.filter(|(.., shown)| term.matches(shown)).map(|(clause, at, _)| Some((clause, at)));
            places.chain((term.sort == Sort::Word && !term.grammar.is_quoted).then_some(None)).collect()
        };
        let choices: Vec<Vec<Place>> = said.terms.iter().map(places_for).collect();
        let mut alignment = Self { said, passage, places: Vec::new(), page };
        let may_fit = choices.iter().flatten().any(Option::is_some)
            && said.literals.iter().all(|literal| page.has_literal(passage, literal));
        (may_fit && alignment.complete(&choices, &mut 0)).then_some(alignment)
    }

    fn complete(&mut self, choices: &[Vec<Place>], tries: &mut usize) -> bool {
        *tries += 1;
        if *tries > MAX_TRIES || self.places.iter().filter(|place| place.is_none()).count() > MAX_UNPLACED {
            return false;
        }
        let Some(next) = choices.get(self.places.len()) else { return self.is_sound() };
        next.iter().any(|place| {
            let is_free = place.is_none() || !self.places.contains(place);
            self.places.push(*place);
            let fits = is_free && self.complete(choices, tries);
            self.places.truncate(self.places.len() - usize::from(!fits));
            fits
        })
    }

    /// The passage's terms that the statement lies on.
    pub(super) fn placed(&self) -> impl Iterator<Item = (&'a Clause, &'a Term)> {
        let clauses = &self.passage.clauses;
        self.places.iter().flatten().map(move |&(clause, at)| (&clauses[clause], &clauses[clause].terms[at]))
    }

    pub(super) fn lines(&self) -> Vec<usize> {
        let headings = self.passage.clauses.iter().filter(|clause| clause.terms.is_empty());
        let mut lines: Vec<usize> =
            self.placed().map(|(clause, _)| clause).chain(headings).map(|clause| clause.line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    fn overlaps(&self) -> Vec<Overlap<'a>> {
        let mut overlaps: Vec<Overlap<'a>> = Vec::new();
        for (own, (clause, at)) in self.places.iter().enumerate().filter_map(|(own, place)| Some((own, (*place)?))) {
            let clause = &self.passage.clauses[clause];
            match overlaps.iter_mut().find(|overlap| std::ptr::eq(overlap.clause, clause)) {
                Some(overlap) => overlap.pairs.push((own, at)),
                None => overlaps.push(Overlap { clause, pairs: vec![(own, at)] }),
            }
        }
        overlaps
    }

    fn is_sound(&self) -> bool {
        let (labels, telling): (Vec<_>, Vec<_>) =
            self.overlaps().into_iter().partition(|overlap| overlap.clause.is_label);
        let is_alike = |overlap: &Overlap<'_>| {
            overlap
                .pairs
                .iter()
                .all(|&(own, at)| self.is_timed_alike(own, at, overlap) && self.is_tied_alike(own, at, overlap))
                && self.is_ordered_alike(overlap)
                && self.is_counted_alike(overlap)
                && self.is_whole(overlap)
        };
        // A tick or "Error:" is about its whole line, and not about one thing that the line mentions.
        let is_marked_alike = |label: &Overlap<'_>| {
            label.pairs.iter().all(|pair| pair.0 != self.said.subject || self.said.subject == 0)
                || telling.iter().all(|overlap| {
                    overlap.clause.line == label.clause.line && overlap.spare().all(|(_, term)| !term.is_event())
                })
        };
        labels.iter().chain(&telling).all(|overlap| self.is_denied_alike(overlap))
            && (!telling.is_empty() || !self.said.is_clause() && !labels.is_empty())
            && telling.iter().all(is_alike)
            && labels.iter().all(is_marked_alike)
            && (telling.len() < 2 || telling.iter().all(|overlap| self.may_join(overlap, &telling)))
            && (0..self.places.len()).all(|own| self.places[own].is_some() || self.is_implied(own, &telling))
            && !self.is_undone(&telling)
    }

    fn is_denied_alike(&self, overlap: &Overlap<'_>) -> bool {
        let pairs = || overlap.pairs.iter().map(|&(own, at)| (&self.said.terms[own], &overlap.clause.terms[at]));
        let (is_said, is_shown) =
            (pairs().any(|pair| pair.0.grammar.is_denied), pairs().any(|pair| pair.1.grammar.is_denied));
        let opposites = pairs().filter(|(own, shown)| own.is_opposite != shown.is_opposite).count();
        let is_off = overlap.clause.switch() == Some(false) && !overlap.names_value() && self.said.is_clause();
        // "No new files" is not "no files".
        let last = overlap.pairs.iter().map(|pair| pair.1).max().unwrap_or(0);
        let narrows = |(at, term): (usize, &Term)| at < last && term.grammar.is_denied && term.word != "nothing";
        opposites < 2 && is_said ^ is_shown ^ is_off == (opposites == 1) && !(is_said && overlap.rivals().any(narrows))
    }

    fn is_timed_alike(&self, own: usize, at: usize, overlap: &Overlap<'_>) -> bool {
        let (said, own, shown) = (self.said, &self.said.terms[own], &overlap.clause.terms[at]);
        let line = &self.page.lines[overlap.clause.line];
        let mood = match (shown.grammar.mood, own.grammar.mood) {
            (Mood::Fact, _) | (Mood::Doubt, Mood::Doubt) => true,
            (Mood::Duty, Mood::Duty) => said.is_reported || !own.is_past(),
            (Mood::Duty, _) => {
                said.terms.iter().any(|term| term.means("need"))
                    || !said.is_clause()
                    || (said.is_reported && !own.is_past())
            }
            // A question may still name a thing.
            (Mood::Doubt, _) => !said.is_clause() && line.role == Role::Prompt,
        };
        let is_done =
            || self.passage.terms().any(|term| term.means("finish") && !term.grammar.is_denied && !term.is_opposite);
        mood && match () {
            // "What should be backed up?" does not say that it was.
            () if line.is_echo() && at < overlap.clause.key && own.is_event() => {
                !own.grammar.follows_verb || own.is("timeless")
            }
            () if own.word == shown.word => true,
            // A menu's "Delete" tells of nothing that has happened.
            () if line.role != Role::Output => !own.is_event(),
            () if own.is("timeless") || own.grammar.is_denied || own.grammar.mood == Mood::Doubt => true,
            () if own.means("fail") || own.means("finish") || own.means("on") => {
                !shown.word.ends_with("able") && !shown.is_going()
            }
            () if own.is_past() => shown.is_past() || is_done() || overlap.clause.switch().is_some(),
            () if own.is_going() => shown.is_going(),
            () => !shown.is_going() || is_done() || !line.text.contains(['…']) && !line.text.contains("..."),
        }
    }

    /// "From a to b" is not "from b to a", and "b was copied" is not said by "Copied a to b".
    fn is_tied_alike(&self, own: usize, at: usize, overlap: &Overlap<'_>) -> bool {
        let (said, terms) = (&self.said.terms, &overlap.clause.terms);
        let (link, shown) = (said[own].grammar.link, terms[at].grammar.link);
        let is_directed = |link: Link| link != Link::None && link != Link::Other;
        let is_bound = !said[own].is("binding") || own + 1 == said.len() || overlap.pairs.contains(&(own + 1, at + 1));
        is_bound
            && match (link, shown) {
                _ if link == shown || floats(&said[own]) => true,
                (_, Link::From) => false,
                // "Ann paid Bob" is not "Ann was paid by Bob".
                (Link::None, Link::By) if own > 0 && said[own - 1].is_past() && said[own].sort != Sort::Number => false,
                (Link::None, _) if own < self.said.subject => {
                    overlap.rivals().next().is_none() && !is_directed(shown) || !said.iter().any(Term::is_past)
                }
                _ if is_directed(link) => !is_directed(shown) && terms.iter().all(|term| term.grammar.link != link),
                _ => true,
            }
    }

    fn is_ordered_alike(&self, overlap: &Overlap<'_>) -> bool {
        let (said, shown, key) = (&self.said.terms, &overlap.clause.terms, overlap.clause.key);
        let is_verb = |own: usize, at: usize| {
            floats(&said[own]) || floats(&shown[at]) || (own == self.said.subject && said[own].grammar.follows_copula)
        };
        let may_swap = |&(a, x): &(usize, usize), &(b, y): &(usize, usize)| {
            let are_listed =
                shown[x].grammar.gap == Gap::Joint && said[a + 1..=b].iter().any(|term| term.grammar.gap == Gap::Joint);
            let are_neighbours = x == y + 1
                && (said[a].sort == Sort::Word || said[b].sort == Sort::Word)
                && (shown[x].grammar.gap == Gap::None || b == a + 1);
            let are_tied = said[a].grammar.link != said[b].grammar.link
                && (shown[x].grammar.link != shown[y].grammar.link
                    || shown[x].grammar.is_bracketed != shown[y].grammar.is_bracketed);
            is_verb(a, x) || is_verb(b, y) || (y < key && x >= key) || are_listed || are_neighbours || are_tied
        };
        // In "web started db stopped", web did not stop.
        let is_parted = |pair: &[(usize, usize)]| {
            let between = pair[0].1.min(pair[1].1) + 1..pair[0].1.max(pair[1].1);
            overlap.spare().any(|(at, term)| between.contains(&at) && term.is_past() && !term.is("mild"))
        };
        // "Ann was paid" is not "Ann paid Bob".
        let is_active = |&(own, at): &(usize, usize)| {
            let has_object = shown.get(at + 1).is_some_and(|next| {
                next.grammar.gap <= Gap::Group && !next.grammar.is_bracketed && next.sort != Sort::Number
            });
            let has_doer = overlap.pairs.iter().any(|pair| pair.0 < own && pair.1 < at);
            said[own].is_past()
                && said[own].grammar.follows_copula
                && !shown[at].grammar.follows_copula
                && has_doer
                && has_object
                && !overlap.has(at + 1)
        };
        let pairs = &overlap.pairs;
        pairs.iter().enumerate().all(|(at, a)| pairs[at + 1..].iter().all(|b| a.1 < b.1 || may_swap(a, b)))
            && !pairs.windows(2).any(is_parted)
            && !pairs.iter().any(is_active)
    }

    /// A number goes with the word that it stands by, on the screen as in the statement.
    fn is_counted_alike(&self, overlap: &Overlap<'_>) -> bool {
        let (said, shown) = (&self.said.terms, &overlap.clause.terms);
        let number_before = |at: usize| {
            at.checked_sub(1).filter(|before| shown[*before].sort == Sort::Number && shown[at].grammar.gap == Gap::None)
        };
        overlap.pairs.iter().all(|&(own, at)| {
            if said[own].sort != Sort::Number {
                // In "3 of 5 checks" the 5 is the whole, and in "212 copied 3 skipped" the 3 is not of "copied".
                let counted = own
                    .checked_sub(1)
                    .filter(|before| said[*before].sort == Sort::Number && said[own].grammar.gap == Gap::None);
                return counted.zip(number_before(at)).is_none_or(|(number, before)| {
                    overlap.pairs.contains(&(number, before))
                        || shown[before].grammar.link == Link::Other
                            && overlap.pairs.contains(&(number, before.wrapping_sub(1)))
                });
            }
            let is_a_whole = at > 0
                && shown[at - 1].sort == Sort::Number
                && shown[at].grammar.link == Link::Other
                && !overlap.has(at - 1);
            let is_bounded = at > 0
                && shown[at - 1].is("bound")
                && !overlap.has(at - 1)
                && !said.iter().any(|term| term.means("need"));
            let words = overlap.pairs.iter().filter(|pair| said[pair.0].sort != Sort::Number && !floats(&said[pair.0]));
            let owner = words
                .min_by_key(|pair| (pair.0.abs_diff(own), pair.0 < own))
                .or(overlap.pairs.iter().find(|pair| floats(&said[pair.0])));
            let is_between = |(other, term): (usize, &Term)| {
                let is_like = term.sort == Sort::Number && term.grammar.link == shown[at].grammar.link;
                is_like && owner.is_some_and(|owner| at.min(owner.1) < other && other < at.max(owner.1))
            };
            !is_a_whole && !is_bounded && !overlap.spare().any(is_between)
        })
    }

    /// "Pro" is not "Pro Max", and a key is nothing without its value.
    fn is_whole(&self, overlap: &Overlap<'_>) -> bool {
        let (clause, said) = (overlap.clause, self.said);
        let terms = &clause.terms;
        let is_name = |at: usize| {
            terms.get(at).is_some_and(|term| term.sort == Sort::Name && !term.is_marked() && !term.is_event())
        };
        let goes_on = |at: usize| {
            at > 0
                && is_name(at - 1)
                && is_name(at)
                && terms[at].grammar.gap == Gap::None
                && overlap.has(at) != overlap.has(at - 1)
        };
        let is_bracketed =
            |&(own, at): &(usize, usize)| terms[at].grammar.is_bracketed && said.terms[own].sort == Sort::Name;
        if !said.is_clause() && !said.is_reported && overlap.pairs.iter().any(is_bracketed)
            || (said.is_clause() || overlap.pairs.len() < self.placed().count()) && (0..terms.len()).any(goes_on)
        {
            return false;
        }
        if clause.key == 0 || !overlap.names_value() {
            let is_told =
                overlap.pairs.iter().any(|&(own, at)| said.terms[own].is_event() || terms[at].grammar.is_denied);
            return clause.key == 0
                || !said.is_clause()
                || clause.switch().is_some()
                || (is_told && !self.passage.is_row)
                || overlap.pairs.len() > 1 && !self.passage.is_row;
        }
        let equates = said.terms.iter().any(|term| term.word == "only")
            || overlap.pairs.windows(2).any(|pair| {
                (pair[0].1 < clause.key) != (pair[1].1 < clause.key) && said.terms[pair[1].0].grammar.follows_copula
            });
        let (is_list, mut start) = (clause.values().iter().any(|term| term.grammar.gap == Gap::Joint), clause.key);
        let mut elements = clause.values().chunk_by(|_, next| next.grammar.gap < Gap::Joint);
        !said.is_clause() && !overlap.names_key()
            || elements.all(|element| {
                let places = start..start + element.len();
                start = places.end;
                let own = || overlap.rivals().filter(|(at, _)| places.contains(at));
                let is_phrase = own().count() > 2 || element.iter().any(Term::is_event);
                let is_wanted = places.clone().any(|at| overlap.has(at)) || (equates && is_list);
                !is_wanted
                    || is_phrase
                    || own().next().is_none() && (overlap.has(places.start) || terms[places.start].sort != Sort::Number)
            })
    }

    /// Whether a statement that lies on several clauses takes from this one all that makes sense of it.
    fn may_join(&self, overlap: &Overlap<'_>, telling: &[Overlap<'_>]) -> bool {
        let (clause, said) = (overlap.clause, &self.said.terms);
        let own = || overlap.pairs.iter().map(|pair| &said[pair.0]);
        let (first, last) = (overlap.pairs[0].0, overlap.pairs[overlap.pairs.len() - 1].0);
        let is_elsewhere = |own: usize| {
            self.places.get(own).is_some_and(Option::is_some) && overlap.pairs.iter().all(|pair| pair.0 != own)
        };
        let is_keyed = |other: &Overlap<'_>| other.clause.key > 0 && other.names_key();
        let is_interleaved = telling.iter().any(|other| {
            !std::ptr::eq(other, overlap) && other.pairs.iter().any(|pair| first < pair.0 && pair.0 < last)
        });
        // In "65 nights" the unit must be on the number's own clause.
        let parts_a_number =
            said[last].sort == Sort::Number && is_elsewhere(last + 1) && said[last + 1].grammar.gap == Gap::None;
        // In "2 pizzas for Bob and 3 pizzas for Ada", Ada has a count of her own.
        let counts_anew = overlap.spare().any(|(at, term)| {
            at > 0
                && clause.terms[at - 1].sort == Sort::Number
                && !overlap.has(at - 1)
                && (0..said.len()).any(|own| is_elsewhere(own) && said[own].root == term.root)
        });
        if parts_a_number || counts_anew || (is_interleaved && !self.passage.is_row) {
            return false;
        }
        if clause.key == 0 {
            let has_news = overlap.spare().any(|(_, term)| term.is_past() && term.grammar.link == Link::None);
            let is_subject = own().count() <= self.said.subject && first < self.said.subject;
            let is_counted = overlap
                .spare()
                .any(|(at, term)| term.sort == Sort::Number && term.grammar.link == Link::None && overlap.has(at + 1));
            let has_rival =
                overlap.rivals().any(|(_, rival)| rival.sort == Sort::Name || !is_subject && !rival.is("kind"));
            return (own().any(Term::is_event) || !has_news || is_subject && telling[1].clause.terms[0].is_event())
                && !has_rival
                && !is_counted
                && !(own().any(Term::is_event)
                    && overlap.spare().any(|(_, term)| term.sort == Sort::Number && term.grammar.link == Link::None)
                    && said.iter().any(|term| term.sort == Sort::Number));
        }
        if overlap.names_key() {
            // In "signed is inactive" the key has a value of its own, which is not that.
            let is_equated = is_elsewhere(last + 1) && said[last + 1].grammar.follows_verb;
            return overlap.names_value() || !is_equated && (clause.switch().is_some() || own().any(Term::is_event));
        }
        // A value with no key named must be the thing itself, or the only one of its shape.
        let shape = |term: &Term| (term.sort, term.word.contains('@'), term.word.contains('/'));
        let is_unused =
            |other: &&Clause| other.key > 0 && telling.iter().all(|used| !std::ptr::eq(used.clause, *other));
        let has_lookalike = self
            .passage
            .clauses
            .iter()
            .filter(is_unused)
            .any(|other| other.values().first().map(shape) == clause.values().first().map(shape));
        let is_directed = ![Link::None, Link::Other].contains(&said[first].grammar.link);
        let is_thing = clause.keys().iter().any(|key| key.is("identity"));
        clause.switch().is_none()
            && (own().any(|term| term.sort != Sort::Number) || !has_lookalike)
            && (self.passage.is_row
                || is_thing
                || !has_lookalike
                || !is_directed && (first >= self.said.subject || !telling.iter().any(is_keyed)))
    }

    /// Whether the screen can do without this word: "the branch main" for "main". It cannot where it
    /// has another word in that place.
    fn is_implied(&self, own: usize, telling: &[Overlap<'_>]) -> bool {
        let (said, page) = (self.said, self.page);
        let (term, line) = (&said.terms[own], &page.lines[self.passage.line]);
        let is_placed = |own: usize| self.places.get(own).is_some_and(Option::is_some);
        let is_rule = line.tone > Tone::Calm || self.placed().any(|(_, term)| term.grammar.mood == Mood::Duty);
        let Some(main) = telling.first() else { return false };
        let is_known = || term.is("empty kind") || page.is_category(term);
        let is_beside = |name: usize| {
            let is_near = |overlap: &Overlap<'_>| {
                let at = overlap.pairs.iter().find(|pair| pair.0 == name).map(|pair| pair.1);
                let is_next_to = |other: usize| {
                    at.is_some_and(|at| {
                        at.abs_diff(other) == 1 && overlap.clause.terms[at.max(other)].grammar.gap == Gap::None
                    })
                };
                let is_another_key = |other: usize| {
                    at.is_some()
                        && other < overlap.clause.key
                        && !term.is("empty")
                        && said.terms[name].sort == Sort::Number
                };
                overlap.spare().any(|(other, rival)| {
                    (is_next_to(other) || is_another_key(other))
                        && rival.sort == Sort::Word
                        && !rival.is_event()
                        && !rival.is("empty bound")
                })
            };
            is_placed(name) && !said.terms[name].is_event() && !telling.iter().any(is_near)
        };
        let is_after_name = own > 0 && term.grammar.gap == Gap::None && is_beside(own - 1);
        let is_before_name =
            said.terms.get(own + 1).is_some_and(|next| next.grammar.gap <= Gap::Group) && is_beside(own + 1);
        match () {
            () if term.is_opposite
                || term.grammar.is_denied && !self.placed().any(|(_, term)| term.grammar.is_denied) =>
            {
                false
            }
            // "The status command" is not just any command.
            () if self.placed().all(|(_, shown)| shown.sort == Sort::Word && shown.is("empty kind")) => false,
            // "14 passed" goes on from "running 14 tests".
            () if is_after_name
                && said.terms[own - 1].sort == Sort::Number
                && page.unit_above(self.passage).is_some() =>
            {
                page.unit_above(self.passage).is_some_and(|unit| unit.root == term.root)
            }
            () if self.passage.terms().any(|shown| term.matches(shown)) && !term.is("empty") => false,
            () if term.word == "version"
                && !page.has_key(term)
                && self.placed().any(|(_, shown)| shown.is_version()) =>
            {
                true
            }
            () if term.means("need") => is_rule && self.placed().count() > 1,
            () if term.means("allow") => self.placed().any(|(_, term)| term.word == "only"),
            () if term.is("mild") => is_before_name,
            () if term.is_event() || (page.has_key(term) && !self.passage.is_row) || !is_known() => false,
            // After "should" comes a verb, not a kind of thing.
            () if own == 0 && !term.grammar.follows_article && said.subject == 0 && !term.is("kind empty") => false,
            // "The branch was kept", of "Kept main."
            () if own < said.subject && (0..said.subject).all(|own| !is_placed(own)) => {
                let is_told = self.placed().count() > 1 || self.placed().any(|(_, term)| term.sort == Sort::Word);
                let is_asked = line.tone == Tone::Calm
                    || term.is("empty")
                    || page.scene.is_about(&term.word)
                    || !page.is_category(term);
                is_told
                    && is_asked
                    && line.role == Role::Output
                    && !self.passage.is_row
                    && said.terms[0].grammar.follows_article
                    && main.rivals().all(|(_, rival)| rival.sort == Sort::Name || rival.word == "nothing")
            }
            () => {
                is_after_name
                    || is_before_name && (said.terms[own + 1].sort != Sort::Number || self.placed().count() > 1)
            }
        }
    }

    /// "Uploaded a.txt: failed", "Completed with errors"
    fn is_undone(&self, telling: &[Overlap<'_>]) -> bool {
        let said = self.said;
        let undoes = |term: &Term| term.is("undoing") && !term.grammar.is_denied;
        let is_remark = |clause: &&Clause| {
            let is_used = telling.iter().any(|overlap| std::ptr::eq(overlap.clause, *clause));
            let is_near = telling.iter().any(|overlap| {
                overlap.clause.line == clause.line && (!clause.is_label || overlap.clause.terms.len() <= 3)
            });
            !is_used
                && is_near
                && clause.key == 0
                && clause.terms.len() <= 2
                && clause.terms.iter().all(|term| term.sort != Sort::Number)
        };
        let admits = said.terms.iter().any(|term| term.is("undoing") || term.grammar.is_denied)
            || said.is_reported && self.page.lines[self.passage.line].tone > Tone::Calm;
        let has_trouble = self.passage.terms().any(|term| {
            term.is("trouble undoing") && !term.grammar.is_denied && !said.terms.iter().any(|own| own.root == term.root)
        });
        said.wants_success && has_trouble
            || !admits
                && said.terms.iter().any(Term::is_event)
                && (telling.iter().any(|overlap| {
                    overlap.clause.terms.iter().enumerate().any(|(at, term)| {
                        !overlap.has(at)
                            && undoes(term)
                            && (!term.grammar.is_bracketed || term.grammar.gap != Gap::None)
                    })
                }) || self.passage.clauses.iter().filter(is_remark).flat_map(|clause| &clause.terms).any(undoes))
    }
}
