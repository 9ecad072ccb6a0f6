//! An author's statement: its terms, its subject, and the simpler statements that it comes to.

use super::reader;
use super::term::{Break, Grammar, Link, Sort, Term};
use crate::plan::{text, words};

/// Longer statements are left to a model.
const MAX_TERMS: usize = 24;

#[derive(Clone)]
pub(super) struct Said {
    pub terms: Vec<Term>,
    /// How many of the first terms say what it is about; 0 if it is only a phrase.
    pub subject: usize,
    pub wants_success: bool,
    /// It says what something costs.
    pub is_price: bool,
    /// It tells of what was, which nothing later can change.
    pub is_past: bool,
    /// It tells what a message says, so that its "should" is the program's and not the test's.
    pub is_reported: bool,
    /// What must be there as it is written: quotations and symbols.
    pub literals: Vec<String>,
}

impl Said {
    /// `None` if words are left over, as in "Lint is not shown", which is about the screen and not on it.
    pub(super) fn read(text: &str, is_reported: bool) -> Option<Self> {
        let (mut terms, left) = reader::read_to_the_end(text);
        if let Some(last) =
            terms.last_mut().filter(|last| last.grammar.follows_verb || last.grammar.before == Break::Colon)
        {
            last.read_as_switch();
        }
        // In "a and b have all passed" the word adds nothing.
        if let Some(all) = (2..terms.len().saturating_sub(1)).find(|&at| {
            terms[at].means("all")
                && terms[..at].iter().any(|term| term.grammar.is_listed)
                && !terms[at].grammar.is_listed
                && terms[at].grammar.link == Link::None
                && (terms[at + 1].is_event() || terms[at + 1].grammar.follows_verb)
        }) {
            let grammar = terms.remove(all).grammar;
            terms[all].grammar.follows_verb |= grammar.follows_verb;
            terms[all].grammar.follows_copula |= grammar.follows_copula;
        }
        let dangles = left.follows_verb || (left.is_denied && !terms.last()?.grammar.is_denied);
        let is_symbol = |c: char| !c.is_alphanumeric() && !".,:;!?'\"-_/’“”$%()&".contains(c);
        let quotations = text.split('“').skip(1).filter_map(|rest| Some(rest.split_once('”')?.0));
        let symbols = text.split(' ').filter(|piece| piece.contains(is_symbol) && !piece.contains(['“', '”']));
        let said = Self {
            subject: subject_of(&terms),
            wants_success: text.contains("successfully") || terms.iter().any(|term| term.word.starts_with("succe")),
            is_price: text.split(' ').any(|word| words::is_in("cost costs comes came", word)),
            literals: quotations.chain(symbols).map(str::to_owned).collect(),
            is_past: text.split(' ').any(|word| words::is_in("was were been got", word)),
            is_reported,
            terms,
        };
        (!dangles && (1..=MAX_TERMS).contains(&said.terms.len())).then_some(said)
    }

    pub(super) fn has_literals_in(&self, shown: &str) -> bool {
        let is_mine = |literal: &&String| {
            let own = reader::read(literal);
            own.is_empty() || own.iter().any(|own| self.terms.iter().any(|term| term.word == own.word))
        };
        self.literals.iter().filter(is_mine).all(|literal| text::shows(shown, literal))
    }

    /// Whether it says that something is so, and does not only name it.
    pub(super) fn is_clause(&self) -> bool {
        self.subject > 0 || self.terms.iter().any(|term| term.is_event() || term.grammar.is_denied)
    }

    /// "A is B and C is D", of which each half must hold alone.
    pub(super) fn is_compound(&self) -> bool {
        let equates = |terms: &[Term]| terms.iter().skip(1).any(|term| term.grammar.follows_copula);
        (1..self.terms.len())
            .any(|at| self.terms[at].grammar.is_listed && equates(&self.terms[..at]) && equates(&self.terms[at..]))
    }

    fn of(&self, pieces: &[&[Term]]) -> Self {
        let mut terms = pieces.concat();
        terms[0].grammar = Grammar { before: Break::Stop, link: Link::None, is_listed: false, ..terms[0].grammar };
        Self { subject: subject_of(&terms), terms, ..self.clone() }
    }

    /// Pairs of statements, either of which comes to the same as this one with its "and".
    pub(super) fn halves(&self) -> impl Iterator<Item = [Self; 2]> {
        let is_joint = |at: &usize| self.terms[*at].grammar.is_listed || self.terms[*at].grammar.before == Break::Stop;
        (1..self.terms.len()).filter(is_joint).filter_map(|at| self.halves_at(at))
    }

    fn halves_at(&self, at: usize) -> Option<[Self; 2]> {
        let (before, after) = self.terms.split_at(at);
        let (left, right) = (self.of(&[before]), self.of(&[after]));
        let (first, mut moved) = (&after[0], after.to_vec());
        let has_value = |said: &Self| said.terms.len() > 1 && said.terms.iter().any(|term| term.sort == Sort::Number);
        let tells = |said: &Self| said.is_clause() || has_value(said);
        if !tells(&left) && right.subject > 0 && !before.iter().any(|term| term.grammar.is_listed) {
            // "Lint and tests passed"
            return Some([self.of(&[before, &after[right.subject..]]), right]);
        }
        if !tells(&left) {
            return None;
        }
        if first.grammar.follows_verb || (first.is_event() && right.subject == 0) {
            // "The report is filed and assigned to Ann"
            moved[0].grammar = Grammar { before: Break::Verb, is_listed: false, follows_verb: true, ..first.grammar };
            return Some([left.clone(), self.of(&[&before[..left.subject], &moved])]);
        }
        if right.is_clause() || (has_value(&right) && left.subject == 0) {
            return Some([left, right]);
        }
        // "It is published to npm and GitHub"
        let opens_object = |at: &usize| {
            let grammar = before[*at].grammar;
            !grammar.is_listed
                && !before[*at].is_event()
                && (grammar.before >= Break::Verb || before[at - 1].is_event())
        };
        let start = (1..at).rfind(opens_object)?;
        moved[0].grammar = before[start].grammar;
        Some([left, self.of(&[&before[..start], &moved])])
    }
}

fn subject_of(terms: &[Term]) -> usize {
    let describes = |at: usize| {
        let next = terms.get(at + 1).filter(|next| next.grammar.before == Break::None);
        next.is_some() && (terms[at].grammar.follows_article || terms[at].grammar.link != Link::None)
    };
    let is_verb = |at: &usize| terms[*at].grammar.follows_verb || (terms[*at].is_event() && !describes(*at));
    // "The invitation expires"
    let is_present = |at: &usize| {
        let term = &terms[*at];
        terms[0].grammar.follows_article
            && term.sort == Sort::Word
            && term.grammar.before == Break::None
            && term.word.ends_with('s')
    };
    let opens_with_verb = terms.first().is_some_and(|first| first.grammar.follows_person || first.grammar.follows_verb);
    let verb = (1..terms.len()).find(is_verb).or_else(|| (1..terms.len().min(3)).find(is_present));
    verb.filter(|&at| !opens_with_verb && (terms[at].grammar.follows_verb || !terms[0].is_past() || describes(0)))
        .unwrap_or(0)
}
