//! A stretch of a statement, laid on one part of a line. Having the same words is not enough: they
//! must be denied, timed, ordered and counted alike.

use super::page::{Passage, Role};
use super::part::Part;
use super::said::Said;
use super::term::{Break, Link, Mood, Sort, Term};

pub(super) struct Stretch<'a> {
    pub said: &'a Said,
    pub passage: &'a Passage,
    pub part: &'a Part,
    /// For each of its terms, the index in the statement and the index in the part.
    pub pairs: Vec<(usize, usize)>,
}

/// Whether nothing parts these neighbours, which start at `first`.
fn are_together(terms: &[Term], first: usize) -> bool {
    terms.get(first + 1).is_some_and(|next| next.grammar.before == Break::None)
}

/// A word that may stand anywhere in its clause without changing who did what.
fn floats(term: &Term) -> bool {
    term.is_event() || term.word == "only" || ["need", "on", "allow"].iter().any(|word| term.means(word))
}

impl<'a> Stretch<'a> {
    fn terms(&self) -> impl Iterator<Item = (&'a Term, &'a Term)> + Clone {
        self.pairs.iter().map(|&(own, shown)| (&self.said.terms[own], &self.part.terms[shown]))
    }

    pub(super) fn has(&self, at: usize) -> bool {
        self.pairs.iter().any(|(_, shown)| *shown == at)
    }

    /// The part's terms that the statement says nothing of.
    pub(super) fn spare(&self) -> impl Iterator<Item = (usize, &'a Term)> {
        self.part.terms.iter().enumerate().filter(|(at, _)| !self.has(*at))
    }

    pub(super) fn first(&self) -> &'a Term {
        &self.said.terms[self.pairs[0].0]
    }

    pub(super) fn names_key(&self) -> bool {
        self.pairs.iter().any(|(_, at)| *at < self.part.key)
    }

    pub(super) fn names_value(&self) -> bool {
        self.pairs.iter().any(|(_, at)| *at >= self.part.key)
    }

    /// Spare terms that could be who or what the part is about.
    pub(super) fn rivals(&self) -> impl Iterator<Item = (usize, &'a Term)> {
        let terms = &self.part.terms;
        self.spare().filter(|&(at, term)| {
            let is_unit = at > 0 && terms[at - 1].sort == Sort::Number && are_together(terms, at - 1);
            let is_idle =
                term.is_event() || term.is("empty") || term.is("bound") || floats(term) || term.word == "nothing";
            term.grammar.link == Link::None
                && term.sort != Sort::Number
                && !term.grammar.is_aside
                && !is_unit
                && !is_idle
        })
    }

    pub(super) fn is_sound(&self) -> bool {
        self.part.is_label
            && self.is_denied_alike()
            && !self.terms().any(|(own, _)| own.sort == Sort::Number && self.pairs.len() == 1)
            || (self.is_denied_alike()
                && self.terms().all(|(own, shown)| self.is_timed_alike(own, shown))
                && self.pairs.iter().all(|&(own, shown)| self.is_tied_alike(own, shown) && self.is_whole(own, shown))
                && self.is_ordered_alike()
                && self.is_bound_alike()
                && self.has_the_same_voice()
                && self.is_counted_alike()
                && self.gives_the_whole_value()
                && !self.is_undone())
    }

    fn is_denied_alike(&self) -> bool {
        let fails = self.terms().any(|(own, _)| own.means("fail"));
        let is_said = self.terms().any(|(own, _)| own.grammar.is_denied);
        let is_shown = self.terms().any(|(_, shown)| shown.grammar.is_denied);
        if let (Some(is_on), false) = (self.part.switch(), self.names_value()) {
            let is_opposite = self.terms().any(|(own, shown)| own.is_opposite != shown.is_opposite);
            return (is_on != is_shown) == (is_said == is_opposite)
                || !self.said.is_clause() && self.pairs.len() == self.said.terms.len();
        }
        let mut differing = self.terms().filter(|(own, shown)| own.is_opposite != shown.is_opposite);
        let is_alike = match (differing.next(), differing.next()) {
            // A warning about a guide may be that there is no guide.
            (None, _)
                if !self.said.is_clause()
                    && self.said.is_reported
                    && self.passage.parts[0].is_label
                    && self.passage.parts[0].terms.iter().any(|term| term.is("trouble")) =>
            {
                true
            }
            (None, _) => is_said == is_shown || (fails && !is_said),
            (Some((own, shown)), None) => own.grammar.is_denied != shown.grammar.is_denied && is_said != is_shown,
            _ => false,
        };
        // "No new files" is not "no files".
        let last = self.pairs.iter().map(|(_, at)| *at).max().unwrap_or(0);
        let narrows = |(at, term): (usize, &Term)| {
            at < last
                && term.grammar.is_denied
                && term.word != "nothing"
                && !term.is("empty")
                && term.grammar.link == Link::None
        };
        is_alike && !(is_said && self.spare().any(narrows))
    }

    fn is_timed_alike(&self, own: &Term, shown: &Term) -> bool {
        let is_needed = self.said.terms.iter().any(|term| term.means("need"));
        let mood = match (shown.grammar.mood, own.grammar.mood) {
            (Mood::Fact, _) | (Mood::Doubt, Mood::Doubt) => true,
            (Mood::Duty, Mood::Duty) => self.said.is_reported || !own.is_past(),
            (Mood::Duty, _) => is_needed || !self.said.is_clause() || (self.said.is_reported && !own.is_past()),
            // An error is about what would happen, too.
            (Mood::Doubt, _) if self.passage.role == Role::Complaint && self.said.is_reported => {
                !self.said.terms.iter().any(|term| term.grammar.follows_verb) && !self.passage.text.contains('?')
            }
            // A question may still name a thing.
            (Mood::Doubt, _) => !self.said.is_clause() && self.passage.role == Role::Prompt,
        };
        let is_done =
            || self.passage.terms().any(|term| term.means("finish") && !term.grammar.is_denied && !term.is_opposite);
        let tense = match () {
            // "What should be backed up?" does not say that it was.
            () if self.passage.is_echo()
                && own.is_past()
                && own.grammar.follows_verb
                && !own.is("timeless")
                && self.part.switch().is_none()
                && self.part.keys().iter().any(|key| std::ptr::eq(key, shown)) =>
            {
                false
            }
            () if own.word == shown.word => true,
            // A menu's "Delete" tells of nothing that has happened.
            () if self.passage.role == Role::Prompt || self.passage.is_echo() => {
                !own.is_event() && own.word == crate::plan::words::singular(&shown.word)
            }
            () if own.is("timeless") || own.grammar.is_denied || own.grammar.mood == Mood::Doubt => true,
            () if own.means("fail") || own.means("finish") || own.means("on") => {
                shown.word != "enable" && shown.word != "disable"
            }
            () if own.is_past() => {
                shown.is_past()
                    || self.is_narrated(shown)
                    || is_done()
                    || self.part.switch().is_some()
                    || (self.said.is_reported && shown.grammar.mood == Mood::Duty)
            }
            () if own.is_going() => {
                shown.is_going()
                    || shown.is_past() && !own.grammar.follows_copula
                    || self.said.terms.iter().any(|term| term.means("fail"))
            }
            () => true,
        };
        mood && tense
    }

    /// A game says "You win" of what has just happened.
    fn is_narrated(&self, shown: &Term) -> bool {
        shown.grammar.follows_person
            && shown.grammar.mood == Mood::Fact
            && !shown.grammar.follows_verb
            && !shown.is_going()
    }

    /// "From a to b" is not "from b to a".
    fn is_tied_alike(&self, own: usize, shown: usize) -> bool {
        let (said, link) = (self.said.terms[own].grammar.link, self.part.terms[shown].grammar.link);
        let is_directed = |link: Link| matches!(link, Link::To | Link::From | Link::By | Link::Whole);
        let is_taken = || self.part.terms.iter().any(|term| term.grammar.link == said);
        match (said, link) {
            _ if said == link || floats(&self.said.terms[own]) => true,
            (_, Link::From) => false,
            (Link::None, _) if own < self.said.subject => {
                // "b was copied" is not said by "Copied a to b"; but "the limit is 8" is by "over the limit of 8".
                !self.terms().any(|(own, _)| own.is_past())
                    || self.part.terms[shown].grammar.is_aside
                    || self.rivals().next().is_none() && link == Link::Beside
            }
            (_, Link::Whole) => self.has(shown.wrapping_sub(1)) || self.has(shown.wrapping_sub(2)),
            _ if is_directed(said) => {
                !(is_directed(link) || is_taken() || (said == Link::From && self.said.terms[own].sort == Sort::Number))
            }
            _ => true,
        }
    }

    /// "Pro" is not "Pro Max".
    fn is_whole(&self, own: usize, shown: usize) -> bool {
        let terms = &self.part.terms;
        let goes_on = |first: usize, other: usize| {
            let is_name = terms.get(other).is_some_and(|other| other.sort == Sort::Name && !other.is_marked());
            is_name && are_together(terms, first) && !self.has(other)
        };
        let is_name = terms[shown].sort == Sort::Name && !terms[shown].is_marked() && !self.said.terms[own].is_event();
        !is_name
            || self.pairs.len() == self.said.terms.len() && !self.said.is_clause()
            || !(goes_on(shown, shown + 1) || (shown > 0 && goes_on(shown - 1, shown - 1)))
    }

    fn is_ordered_alike(&self) -> bool {
        let (said, shown, key) = (&self.said.terms, &self.part.terms, self.part.key);
        let may_swap = |&(a, x): &(usize, usize), &(b, y): &(usize, usize)| {
            let is_listed = shown[x].grammar.is_listed && said[a + 1..=b].iter().any(|term| term.grammar.is_listed);
            let are_names = said[a].sort != Sort::Word && said[b].sort != Sort::Word;
            let are_neighbours = x == y + 1 && (are_together(shown, y) || b == a + 1 && are_together(said, a));
            let are_tied = said[a].grammar.link != said[b].grammar.link
                && (shown[x].grammar.link != shown[y].grammar.link
                    || shown[x].grammar.is_aside != shown[y].grammar.is_aside);
            let is_verb = |own: usize, at: usize| {
                floats(&said[own])
                    || floats(&shown[at])
                    || (own == self.said.subject && own > 0 && said[own].grammar.follows_copula)
            };
            is_verb(a, x)
                || is_verb(b, y)
                || (y < key && x >= key)
                || is_listed
                || (are_neighbours && !are_names)
                || are_tied
        };
        let in_order = self
            .pairs
            .iter()
            .enumerate()
            .all(|(at, a)| self.pairs[at + 1..].iter().all(|b| a.1 < b.1 || may_swap(a, b)));
        // In "web started db stopped", web did not stop.
        let is_parted = |pair: &[(usize, usize)]| {
            let (low, high) = (pair[0].1.min(pair[1].1), pair[0].1.max(pair[1].1));
            let is_verb =
                |term: &Term| term.is_event() && !term.grammar.is_aside && !term.means("fail") && !term.means("finish");
            (shown[low].is_event() || shown[high].is_event())
                && self.spare().any(|(at, term)| low < at && at < high && is_verb(term))
        };
        in_order && !self.pairs.windows(2).any(is_parted)
    }

    /// "Per GB" is not "per month for each GB". "Security is public and visibility" is not "Visibility: public".
    fn is_bound_alike(&self) -> bool {
        let said = &self.said.terms;
        let is_bound = |&(own, at): &(usize, usize)| {
            !said[own].is("binding") || own + 1 == said.len() || self.pairs.contains(&(own + 1, at + 1))
        };
        let runs_on = |pair: &[(usize, usize)]| {
            said[pair[1].0].grammar.is_listed && pair[0].1 >= self.part.key && pair[1].1 < self.part.key
        };
        self.pairs.iter().all(is_bound) && !self.pairs.windows(2).any(runs_on)
    }

    /// "Ann was paid" is not "Ann paid Bob".
    fn has_the_same_voice(&self) -> bool {
        let (said, shown, subject) = (&self.said.terms, &self.part.terms, self.said.subject);
        let place = |own: usize| self.pairs.iter().find(|pair| pair.0 == own).map(|pair| pair.1);
        let (Some(doer), Some(verb)) = (subject.checked_sub(1).and_then(place), place(subject)) else { return true };
        let object = |terms: &'a [Term], verb: usize| {
            terms.get(verb + 1).filter(|next| next.grammar.before <= Break::Group && !next.grammar.is_aside)
        };
        let is_passive = doer > verb || shown[verb].grammar.follows_copula;
        match (said[subject].is_past(), said[subject].grammar.follows_copula) {
            (false, _) => true,
            (true, true) => is_passive || object(shown, verb).is_none_or(|object| object.sort == Sort::Number),
            (true, false) => !is_passive || object(said, subject).is_none(),
        }
    }

    fn is_counted_alike(&self) -> bool {
        let (said, shown) = (&self.said.terms, &self.part.terms);
        let is_number = |at: usize| shown.get(at).is_some_and(|term| term.sort == Sort::Number);
        let counts_alike = |(index, &(own, at)): (usize, &(usize, usize))| {
            if said[own].sort != Sort::Number {
                return true;
            }
            let is_bounded =
                at > 0 && shown[at - 1].is("bound") && !self.has(at - 1) && !said.iter().any(|term| term.means("need"));
            let is_word = |pair: &&(usize, usize)| said[pair.0].sort != Sort::Number;
            let next = self.pairs[index + 1..]
                .iter()
                .find(is_word)
                .filter(|next| said[next.0].grammar.link == Link::None && !said[next.0].grammar.is_listed);
            let Some(&(_, owner)) =
                next.or_else(|| self.pairs[..index].iter().rfind(is_word)).or_else(|| self.pairs.iter().find(is_word))
            else {
                return !is_bounded;
            };
            let is_between = |(other, term): (usize, &Term)| {
                let is_unlike = term.sign != shown[at].sign
                    || term.grammar.link == Link::Whole
                    || term.grammar.is_aside != shown[at].grammar.is_aside;
                is_number(other)
                    && at.min(owner) < other
                    && other < at.max(owner)
                    && !is_unlike
                    && (said[own].grammar.link == Link::None || term.grammar.link == shown[at].grammar.link)
            };
            // In "212 copied 3 skipped", the 3 is not of "copied".
            let is_anothers = next.is_some()
                && owner > 0
                && owner - 1 != at
                && is_number(owner - 1)
                && are_together(shown, owner - 1)
                && shown[owner - 1].grammar.link != Link::Whole
                && if are_together(said, own) {
                    owner < at || self.has(owner - 1)
                } else {
                    owner < at && !self.has(owner - 1)
                };
            !is_bounded && !is_anothers && !self.spare().any(is_between)
        };
        self.pairs.iter().enumerate().all(counts_alike)
    }

    fn gives_the_whole_value(&self) -> bool {
        let (terms, key) = (&self.part.terms, self.part.key);
        if key == 0 || !self.names_value() || (!self.names_key() && self.pairs.len() == self.said.terms.len()) {
            return true;
        }
        let opens = |term: &Term| term.grammar.is_listed || term.grammar.before >= Break::Gap;
        let is_equation = self.said.terms.iter().any(|term| term.word == "only")
            || self.pairs.windows(2).any(|pair| {
                (pair[0].1 < key) != (pair[1].1 < key) && self.said.terms[pair[1].0].grammar.follows_copula
            });
        let is_list = terms[key..].iter().any(|term| term.grammar.is_listed);
        if self.said.terms.iter().any(|term| term.word == "only")
            && self.spare().any(|(at, term)| at >= key && term.sort == Sort::Number && !term.grammar.is_aside)
        {
            return false;
        }
        let mut start = key;
        terms[key..].chunk_by(|_, next| !opens(next)).all(|element| {
            let places = start..start + element.len();
            start = places.end;
            let counts = |at: &usize| {
                let is_unit =
                    *at > places.start && terms[at - 1].sort == Sort::Number && terms[*at].sort != Sort::Number;
                !terms[*at].grammar.is_aside
                    && !is_unit
                    && (*at == places.start || terms[*at].grammar.link == Link::None)
            };
            let is_phrase = places.clone().filter(counts).count() > 3 || element.iter().any(Term::is_event);
            let is_wanted =
                places.clone().any(|at| self.has(at) && !terms[at].grammar.is_aside) || (is_equation && is_list);
            !is_wanted || is_phrase || places.clone().filter(counts).all(|at| self.has(at))
        })
    }

    /// "Uploaded a.txt: failed", "Skipped: created"
    fn is_undone(&self) -> bool {
        let is_event = self.terms().any(|(own, _)| own.is_event() && !own.grammar.is_denied && !own.is("undoing"));
        let undoes = |term: &Term| term.is("undoing") && !term.grammar.is_denied;
        let is_alone = |part: &&Part| {
            !std::ptr::eq(*part, self.part)
                && part.terms.len() <= 2
                && part.terms.iter().all(|term| term.sort != Sort::Number)
        };
        let is_one_line = !self.passage.text.contains('\n') && !self.passage.is_row;
        // A cross beside a sentence marks it as the error; beside a few words, it says that they failed.
        let has_remark = |part: &Part| {
            part.terms.iter().any(undoes)
                && part.key == 0
                && (self.part.terms.len() <= 3 || !part.is_label && !part.terms[0].means("fail"))
        };
        let admits = self.said.terms.iter().any(|term| term.is("undoing"))
            || (self.said.is_reported && self.passage.role == Role::Complaint);
        is_event
            && !admits
            && (self.spare().any(|(at, term)| {
                undoes(term) && (!term.means("fail") || at >= self.part.key) && term.grammar.link == Link::None
            }) || (is_one_line && self.passage.parts.iter().filter(is_alone).any(has_remark)))
    }
}
