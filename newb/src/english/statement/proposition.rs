//! An author's statement: its terms, its subject, and the simpler statements that it comes to.

use super::term::{self, Gap, Grammar, Link, Sort, Term};

/// Longer statements are left to a model.
const MAX_TERMS: usize = 16;

#[derive(Clone)]
pub(super) struct Proposition {
    pub terms: Vec<Term>,
    /// How many of the first terms say what it is about; 0 if it is only a phrase.
    pub subject: usize,
    pub wants_success: bool,
    /// It tells of what was, which nothing later can change.
    pub is_past: bool,
    /// It tells what a message says, so that its "should" is the program's and not the test's.
    pub is_reported: bool,
    /// What must be there as it is written: quotations and symbols.
    pub literals: Vec<String>,
}

impl Proposition {
    /// `None` if words are left over, as in "Lint is not shown", which is about the screen and not on it.
    pub(super) fn read(text: &str, is_reported: bool) -> Option<Self> {
        let (mut terms, left) = term::read(text);
        terms
            .last_mut()
            .filter(|last| last.grammar.follows_verb || last.grammar.gap == Gap::Colon)
            .into_iter()
            .for_each(Term::read_as_switch);
        let dangles = left.follows_verb || (left.is_denied && !terms.last()?.grammar.is_denied);
        let is_symbol = |c: char| !c.is_alphanumeric() && !".,:;!?'\"-_/’“”$%()&".contains(c);
        let quotations = text.split('“').skip(1).filter_map(|rest| Some(rest.split_once('”')?.0));
        let symbols = text.split(' ').filter(|piece| piece.contains(is_symbol) && !piece.contains(['“', '”']));
        let said = Self {
            subject: subject_of(&terms),
            wants_success: text.contains("succe"),
            literals: quotations.chain(symbols).map(str::to_owned).collect(),
            is_past: text.split(' ').any(|word| ["was", "were", "been"].contains(&word)),
            is_reported,
            terms,
        };
        (!dangles && (1..=MAX_TERMS).contains(&said.terms.len())).then_some(said)
    }

    pub(super) fn is_clause(&self) -> bool {
        self.subject > 0 || self.terms.iter().any(|term| term.is_event() || term.grammar.is_denied)
    }

    /// "A is B and C is D", of which each half must hold alone.
    pub(super) fn is_compound(&self) -> bool {
        let equates = |terms: &[Term]| terms.iter().skip(1).any(|term| term.grammar.follows_copula);
        (1..self.terms.len()).any(|at| {
            self.terms[at].grammar.gap == Gap::Joint && equates(&self.terms[..at]) && equates(&self.terms[at..])
        })
    }

    fn of(&self, pieces: &[&[Term]]) -> Self {
        let mut terms = pieces.concat();
        terms[0].grammar = Grammar { gap: Gap::Stop, link: Link::None, ..terms[0].grammar };
        let is_mine =
            |literal: &&String| term::read(literal).0.iter().all(|own| terms.iter().any(|term| term.word == own.word));
        let literals = self.literals.iter().filter(is_mine).cloned().collect();
        Self { subject: subject_of(&terms), terms, literals, ..self.clone() }
    }

    /// The two statements that it comes to, parted at its first "and" that parts it.
    pub(super) fn halves(&self) -> Option<[Self; 2]> {
        (1..self.terms.len())
            .filter(|at| [Gap::Joint, Gap::Stop].contains(&self.terms[*at].grammar.gap))
            .find_map(|at| self.halves_at(at))
    }

    fn halves_at(&self, at: usize) -> Option<[Self; 2]> {
        let (before, after) = self.terms.split_at(at);
        let (left, right, mut moved) = (self.of(&[before]), self.of(&[after]), after.to_vec());
        let has_value = |said: &Self| said.terms.len() > 1 && said.terms.iter().any(|term| term.sort == Sort::Number);
        if !left.is_clause() && !has_value(&left) {
            // "Lint and tests passed"
            return (right.subject > 0).then(|| [self.of(&[before, &after[right.subject..]]), right.clone()]);
        }
        if after[0].grammar.follows_verb || (after[0].is_event() && right.subject == 0) {
            // "The report is filed and assigned to Ann"
            moved[0].grammar = Grammar { gap: Gap::Verb, follows_verb: true, ..after[0].grammar };
            return Some([left.clone(), self.of(&[&before[..left.subject], &moved])]);
        }
        if right.is_clause() || (has_value(&right) && left.subject == 0) {
            return Some([left, right]);
        }
        // "It is published to npm and GitHub"
        let opens_object =
            |at: &usize| !before[*at].is_event() && (before[*at].grammar.gap >= Gap::Verb || before[at - 1].is_event());
        let start = (1..at).rfind(opens_object)?;
        moved[0].grammar = before[start].grammar;
        Some([left, self.of(&[&before[..start], &moved])])
    }
}

fn subject_of(terms: &[Term]) -> usize {
    let describes = |at: usize| {
        let is_before_a_noun = terms.get(at + 1).is_some_and(|next| next.grammar.gap == Gap::None);
        is_before_a_noun && (terms[at].grammar.follows_article || terms[at].grammar.link != Link::None)
    };
    let is_verb = |at: &usize| terms[*at].grammar.follows_verb || (terms[*at].is_event() && !describes(*at));
    // "The invitation expires"
    let is_present = |at: &usize| {
        let term = &terms[*at];
        terms[0].grammar.follows_article
            && term.sort == Sort::Word
            && term.grammar.gap == Gap::None
            && term.word.ends_with('s')
    };
    let verb = (1..terms.len()).find(is_verb).or_else(|| (1..terms.len().min(3)).find(is_present));
    verb.filter(|&at| {
        !terms[0].grammar.follows_verb && (terms[at].grammar.follows_verb || !terms[0].is_past() || describes(0))
    })
    .unwrap_or(0)
}
