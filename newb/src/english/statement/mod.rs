//! Finds the lines that make a statement, in the author's words or near them. Every word of the
//! statement must be accounted for in one passage, and nothing on the screen may take it back.

mod alignment;
mod page;
mod passage;
mod proposition;
mod term;

use alignment::Alignment;
pub(super) use page::ScreenText;
use passage::Passage;
use proposition::Proposition;
use term::{Sort, Term};

use super::layout::Region;
use super::scene::{Line, Role, Scene, Tone};

/// Whether it says that something is so, and does not only name it.
pub(super) fn is_clause(statement: &str) -> bool {
    Proposition::read(statement, false).is_some_and(|said| said.is_clause())
}

pub(super) fn is_readable(statement: &str) -> bool {
    Proposition::read(statement, false).is_some()
}

/// Whether this text, taken alone, makes the statement.
pub(super) fn is_made_by(scene: &Scene<'_>, text: &str, statement: &str) -> bool {
    let lines = [Line { text: text.to_owned(), role: Role::Output, tone: Tone::Calm }];
    ScreenText::new(scene, &lines).find(statement, &vec![(0, text.to_owned())], true).is_some()
}

impl ScreenText<'_> {
    /// The lines of `region` that make the statement. One that `is_reported` tells what a message says.
    pub(super) fn find(&self, statement: &str, region: &Region, is_reported: bool) -> Option<Vec<usize>> {
        let said = Proposition::read(statement, is_reported)?;
        let place = |line: usize| region.binary_search_by_key(&line, |(at, _)| *at).ok();
        // A region may be a part of its lines, as a panel is.
        let is_within = |alignment: &Alignment<'_>| {
            alignment.placed().all(|(clause, term)| {
                clause.is_label
                    || alignment.passage.is_row
                    || place(clause.line).is_none_or(|at| region[at].1.contains(&term.text))
            })
        };
        let mut passages: Vec<&Passage> = self.passages().iter().collect();
        passages.retain(|passage| {
            passage.clauses.iter().all(|clause| clause.terms.is_empty() || place(clause.line).is_some())
        });
        self.lines_for(&said, &passages, &is_within)
    }

    fn lines_for(
        &self,
        said: &Proposition,
        passages: &[&Passage],
        is_within: &dyn Fn(&Alignment<'_>) -> bool,
    ) -> Option<Vec<usize>> {
        let alignments = passages
            .iter()
            .rev()
            .filter(|_| !said.is_compound())
            .filter_map(|passage| Alignment::find(said, passage, self));
        // A line alone is better evidence than the block that it is in.
        let whole = alignments.filter(is_within).filter(|alignment| !self.is_outdated(alignment)).take(4);
        whole.map(|alignment| alignment.lines()).min_by_key(Vec::len).or_else(|| {
            let [first, second] = said.halves()?;
            Some([self.lines_for(&first, passages, is_within)?, self.lines_for(&second, passages, is_within)?].concat())
        })
    }

    /// Whether a later line says otherwise, or may.
    fn is_outdated(&self, alignment: &Alignment<'_>) -> bool {
        let (said, line) = (alignment.said, alignment.passage.line);
        let answered = (line + 1..self.lines.len()).find(|at| self.lines[*at].is_echo()).unwrap_or(self.lines.len());
        let has = |terms: &[Term], term: &Term| terms.iter().any(|other| other.root == term.root);
        let is_news = |later: &Passage| {
            let shown: Vec<Term> = later.terms().cloned().collect();
            let is_reset = alignment.placed().any(|(clause, _)| {
                let is_log = clause.terms.iter().any(|term| term.is_event() && !term.is("timeless")) && clause.key != 1;
                let is_same_key = |other: &passage::Clause| {
                    other.key == clause.key && clause.keys().iter().all(|key| has(other.keys(), key))
                };
                clause.key > 0 && !is_log && later.clauses.iter().any(is_same_key)
            });
            let words = || alignment.placed().map(|(_, term)| term).filter(|term| term.sort != Sort::Number);
            let is_recounted = words().count() > 0 && words().all(|term| has(&shown, term));
            // An error in the same reply may be about what was just said to be done.
            let undoes = later.line < answered
                && said.terms.iter().all(|term| !term.is("undoing trouble") && !term.grammar.is_denied)
                && !said.is_reported
                && said.terms.iter().any(Term::is_event)
                && shown.iter().any(|term| term.is("taking_back") && !term.grammar.is_denied)
                && !shown.iter().any(|term| term.sort == Sort::Name);
            undoes
                || ((is_reset || is_recounted && !said.is_past && later.line > answered)
                    && Alignment::find(said, later, self).is_none())
        };
        let is_later =
            |later: &&Passage| later.line > line && !later.is_row && self.lines[later.line].role == Role::Output;
        !alignment.passage.is_row && self.passages().iter().filter(is_later).any(is_news)
    }
}
