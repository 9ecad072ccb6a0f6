//! The few words of a statement that the screen need not have: "the branch main" for "main". None
//! is excused where the screen has another word in its place.

use super::align::Alignment;
use super::page::{Page, Role};
use super::part::Part;
use super::stretch::Stretch;
use super::term::{Break, Link, Mood, Sort, Term};

pub(super) fn is_excused(own: usize, alignment: &Alignment<'_>, page: &Page<'_>) -> bool {
    let (said, term) = (alignment.said, &alignment.said.terms[own]);
    let placed = || (0..said.terms.len()).filter(|&own| alignment.place(own).is_some());
    let shown = |own: usize| alignment.place(own).map(|(stretch, at)| &stretch.part.terms[at]);
    let is_rule = alignment.passage.role == Role::Complaint
        || placed().filter_map(shown).any(|term| term.grammar.mood == Mood::Duty);
    let has_only = placed().any(|own| said.terms[own].word == "only");
    match () {
        () if term.grammar.is_denied && !placed().any(|own| said.terms[own].grammar.is_denied) || term.is_opposite => {
            false
        }
        // A word that has a line of its own means that line.
        () if term.is("placing")
            || (page.has_key(term)
                && alignment
                    .stretches
                    .iter()
                    .any(|stretch| stretch.part.key > 0 || stretch.first().sort == Sort::Number)
                && !alignment.passage.is_row) =>
        {
            false
        }
        () if term.means("need") => {
            is_rule
                && placed().count() > 1
                && !term.grammar.is_denied
                && !alignment.passage.terms().any(|shown| shown.means("need"))
        }
        () if term.means("allow") => has_only,
        // After "should" comes a verb, not a kind of thing.
        () if own == 0 && term.grammar.mood != Mood::Fact && !term.grammar.follows_article && term.word != "fail" => {
            false
        }
        // "It could not find it" is said by "Not found".
        () if term.word == "fail" => {
            said.terms.get(own + 1).is_some_and(|next| next.grammar.is_denied) && shown(own + 1).is_some()
        }
        () if term.means("version")
            && !page.has_key(term)
            && shown(own + 1).is_some_and(|number| {
                number.word.matches('.').count() > usize::from(own == 0) && number.sign.is_none()
            }) =>
        {
            true
        }
        () if term.is("mild") && is_mild(own, alignment) => true,
        () if own < said.subject && said.is_price && is_the_price(alignment, page) && !page.has_field(term) => true,
        // "The booking succeeds" is said by "Booked".
        () if term.means("finish") => own > 0 && !term.grammar.is_denied && shown(own - 1).is_some_and(Term::is_past),
        // "It can only take 1 to 6" is a complaint's "It takes 1 to 6".
        () if term.word == "only" && is_rule && placed().any(|own| said.terms[own].sort == Sort::Number) => true,
        // "All" adds nothing where they are counted or named.
        () if term.means("all") => {
            said.terms.iter().any(|term| term.grammar.is_listed)
                || alignment.place(own + 1).is_some() && said.terms[own + 1].sort == Sort::Number
        }
        // The whole value has been named.
        () if term.word == "only" => alignment.place(own + 1).is_some_and(|(stretch, at)| {
            stretch.part.key > 0
                && at >= stretch.part.key
                && stretch.names_key()
                && stretch.names_value()
                && !alignment.passage.is_row
        }),
        // "Publishing to npm failed" is said by "npm: failed".
        () if term.is_event() => {
            own == 0
                && term.is_going()
                && placed().any(|own| own < said.subject)
                && page.is_category(term)
                && alignment.telling().iter().all(|stretch| !stretch.spare().any(|(_, term)| term.is_event()))
        }
        () if own < said.subject && placed().all(|placed| placed >= said.subject) => {
            is_implied_subject(own, alignment, page)
        }
        () => is_beside_its_name(own, alignment, page),
    }
}

/// "The branch was kept", of "Kept main."
fn is_implied_subject(own: usize, alignment: &Alignment<'_>, page: &Page<'_>) -> bool {
    let (said, term) = (alignment.said, &alignment.said.terms[own]);
    let (telling, role) = (alignment.telling(), &alignment.passage.role);
    let placed = || alignment.stretches.iter().flat_map(|stretch| &stretch.pairs).map(|pair| &said.terms[pair.0]);
    let Some(main) =
        telling.first().filter(|_| matches!(role, Role::Output | Role::Complaint) && !alignment.passage.is_row)
    else {
        return false;
    };
    let has_value = placed().any(|term| term.sort != Sort::Word);
    // A number or a name alone could be anything.
    let is_told =
        placed().any(|term| term.sort == Sort::Word || term.grammar.link != Link::None) || placed().count() > 1;
    let is_known = match role {
        _ if term.is("empty") => true,
        Role::Complaint => {
            page.is_asked_about(term) || (term.is("kind") && !page.was_asked_for(term) && placed().count() > 1)
        }
        // "Queued at 3" has no subject of its own for the statement's to differ from.
        _ if has_value
            && said.subject == 1
            && !main.first().grammar.is_quoted
            && main.part.key == 0
            && main.part.terms[0].is_past()
            && main.has(0)
            && main.rivals().next().is_none()
            && !page.has_seen(term) =>
        {
            said.terms[0].grammar.follows_article
        }
        _ => {
            page.is_category(term)
                || (term.is("kind") && (has_value || page.has_seen(term) || main.rivals().next().is_none()))
        }
    };
    let is_definite = said.terms[0].grammar.follows_article || *role == Role::Complaint;
    let could_be_it = |(_, rival): (usize, &Term)| {
        is_definite
            && (rival.sort == Sort::Name || page.was_on_offer(&rival.word))
            && !belongs_elsewhere(term, rival, page)
    };
    let is_all_denied = main.part.terms.iter().any(|term| term.word == "nothing") && term.grammar.is_denied;
    let is_anyones = term.grammar.is_denied || term.is("empty") || !main.part.terms[0].grammar.follows_person;
    is_told && (is_all_denied || (is_known && is_anyones && !term.grammar.is_denied && main.rivals().all(could_be_it)))
}

/// "The branch main", "3 values left", "Lisbon as its city"
fn is_beside_its_name(own: usize, alignment: &Alignment<'_>, page: &Page<'_>) -> bool {
    let (terms, term) = (&alignment.said.terms, &alignment.said.terms[own]);
    let before = own.checked_sub(1).filter(|_| {
        term.grammar.before == Break::None || (term.grammar.link == Link::Beside && term.grammar.follows_article)
    });
    let after = Some(own + 1).filter(|&next| {
        terms.get(next).is_some_and(|next| {
            (next.grammar.before <= Break::Group
                || term.is("empty") && matches!(next.grammar.link, Link::Beside | Link::To))
                && !next.is_event()
        })
    });
    let is_of = |name: usize| {
        let Some((stretch, at)) = alignment.place(name).filter(|(stretch, _)| !stretch.part.is_label) else {
            return false;
        };
        let (shown, is_head) = (&stretch.part.terms, name < own);
        let is_rival = |other: usize| {
            let is_near = shown.get(at.max(other)).is_some_and(|later| later.grammar.before == Break::None);
            is_near
                && !stretch.has(other)
                && shown[other].sort == Sort::Word
                && !shown[other].is_event()
                && !shown[other].is("empty")
                && !shown[other].is("bound")
        };
        let is_number = shown[at].sort == Sort::Number;
        let is_known = term.is("empty")
            || page.is_category(term)
            || (page.has_seen(term)
                && (is_number
                    && (stretch.part.key == 0
                        || stretch.names_key()
                        || stretch.part.keys().iter().all(|key| key.is("empty") || key.is("sort")))
                    || term.is("kind"))
                && (is_head || shown[at].sort == Sort::Name || shown[at].is_marked()));
        let has_rival = is_rival(at + 1) || (at > 0 && (!is_number || !is_head) && is_rival(at - 1));
        // "Chapter 2" is not any 2.
        let has_rival = has_rival
            || (is_number
                && !is_head
                && !term.is("empty")
                && (term.is_capitalised || stretch.pairs.len() == 1 && alignment.stretches.len() == 1));
        let has_other_unit = is_number
            && stretch.names_key()
            && stretch.spare().any(|(at, key)| at < stretch.part.key && !key.is("empty"));
        let is_elsewhere = shown.iter().any(|other| term.matches(other));
        is_known
            && !is_elsewhere
            && !terms[name].is_event()
            && !has_rival
            && !has_other_unit
            && !belongs_elsewhere(term, &shown[at], page)
    };
    // In "Publish “Demo”" the first word may be a verb, and nothing else says what became of it.
    let is_told = (0..terms.len()).any(|other| {
        alignment.place(other).is_some() && terms[other].sort == Sort::Word && !terms[other].grammar.is_quoted
    });
    let may_be_verb = own == 0
        && !term.grammar.follows_article
        && !is_told
        && (!term.is("empty") && !term.is("kind")
            || term.grammar.mood != Mood::Fact
            || term.grammar.follows_person
            || term.word.ends_with('s'));
    !may_be_verb && before.into_iter().chain(after).any(is_of)
}

/// Whether the screen has `kind` as a key, and never with `name` as its value.
fn belongs_elsewhere(kind: &Term, name: &Term, page: &Page<'_>) -> bool {
    let is_key = |part: &&Part| {
        part.keys().last().is_some_and(|key| key.root == kind.root)
            && !part.values().is_empty()
            && part.switch().is_none()
    };
    let fields: Vec<_> = page.passages().iter().flat_map(|passage| &passage.parts).filter(is_key).collect();
    name.sort != Sort::Number
        && !kind.is("empty")
        && !fields.is_empty()
        && !fields.iter().flat_map(|field| &field.terms).any(|value| value.root == name.root)
}

/// "The final score", where the screen has "Score" and no other word for which.
fn is_mild(own: usize, alignment: &Alignment<'_>) -> bool {
    let is_before = alignment.said.terms.get(own + 1).is_some_and(|next| next.grammar.before == Break::None);
    let is_alone = |(stretch, at): (&Stretch<'_>, usize)| {
        stretch.spare().all(|(other, term)| other >= at || term.is_event() || term.sort == Sort::Number)
    };
    is_before && alignment.place(own + 1).is_some_and(is_alone)
}

/// Whether the statement's figure is the total, or the only price.
fn is_the_price(alignment: &Alignment<'_>, page: &Page<'_>) -> bool {
    let is_priced = |part: &&Part| part.keys().iter().any(|key| key.is("price"));
    let prices = page
        .passages()
        .iter()
        .filter(|passage| !passage.text.contains('\n'))
        .flat_map(|passage| &passage.parts)
        .filter(is_priced)
        .count();
    let is_it = |stretch: &&Stretch<'_>| {
        is_priced(&stretch.part)
            && stretch.names_value()
            && (prices == 1 || stretch.part.keys().iter().all(|key| key.means("total")))
    };
    alignment.telling().iter().any(is_it)
}
