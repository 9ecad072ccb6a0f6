//! A screen as passages: the clauses and fields that one statement may draw on together.

use super::term::{self, Gap, Grammar, Sort, Term};
use crate::english::layout::{self, Table};
use crate::english::scene::{Line, Role};

const MARKS: [(&[&str], &str); 3] =
    [(&["✗", "✖", "✘", "❌"], "failed"), (&["✓", "✔", "√", "✅", "[x]", "[X]"], "done"), (&["[ ]"], "pending")];

/// A clause, or a key with its value.
#[derive(Clone, Debug, Default)]
pub(super) struct Clause {
    pub terms: Vec<Term>,
    /// How many of the terms are a key.
    pub key: usize,
    /// It only says what sort of thing follows, as a title or "Error:" does.
    pub is_label: bool,
    pub line: usize,
}

impl Clause {
    fn label(text: &str, line: usize) -> Self {
        Self { terms: term::read(text).0, key: 0, is_label: true, line }
    }

    fn field(key: &str, value: &str, line: usize) -> Self {
        let (mut terms, value) = (term::read(key).0, term::read(&format!("key: {value}")).0);
        let key = terms.len();
        terms.extend(value.into_iter().skip(1));
        Self { terms, key, is_label: false, line }.with_switch()
    }

    pub(super) fn keys(&self) -> &[Term] {
        &self.terms[..self.key]
    }

    pub(super) fn values(&self) -> &[Term] {
        &self.terms[self.key..]
    }

    /// The value, if it is a yes or a no.
    pub(super) fn switch(&self) -> Option<bool> {
        match self.values() {
            [only] if self.key > 0 && only.means("on") => Some(!only.is_opposite),
            [only] if self.key > 0 && only.root == "0" => Some(false),
            _ => None,
        }
    }

    fn with_switch(mut self) -> Self {
        if let ([only], true) = (&mut self.terms[self.key..], self.key > 0) {
            only.read_as_switch();
        }
        self
    }
}

#[derive(Clone)]
pub(super) struct Passage {
    pub clauses: Vec<Clause>,
    /// Its last line.
    pub line: usize,
    /// Its clauses are the cells of a table's row.
    pub is_row: bool,
}

impl Passage {
    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.clauses.iter().flat_map(|clause| &clause.terms)
    }

    fn is_fields(&self) -> bool {
        !self.is_row && self.clauses.iter().all(|clause| clause.key > 0 || clause.is_label)
    }

    fn join(mut self, other: &Self) -> Self {
        self.clauses.extend(other.clauses.iter().cloned());
        self.line = self.line.max(other.line);
        self
    }
}

/// Whether the terms up to the next comma say something of their own, and do not merely go on a list.
fn opens_clause(rest: &[Term]) -> bool {
    let length = 1 + rest[1..].iter().take_while(|term| ![Gap::Joint, Gap::Stop].contains(&term.grammar.gap)).count();
    // In "extras=[Tea,Jam] port=22" the list is over before the next key.
    let next_key = rest[..length].iter().position(|term| term.grammar.gap == Gap::Colon);
    let run =
        &rest[..next_key.filter(|&at| at > 1 && rest[at - 1].grammar.gap == Gap::Group).map_or(length, |at| at - 1)];
    let tells = |term: &Term| term.sort == Sort::Number || term.grammar.follows_verb || term.grammar.gap == Gap::Colon;
    run.iter().any(|term| term.is_event() || term.grammar.is_denied) || (run.len() > 1 && run.iter().any(tells))
}

fn clauses(text: &str, line: usize) -> Vec<Clause> {
    let (terms, mut clauses) = (term::read(text).0, vec![Clause { line, ..Clause::default() }]);
    for (at, term) in terms.iter().enumerate() {
        let now = clauses.last_mut().expect("it starts with one");
        let opens_key = || {
            terms[at + 1..]
                .iter()
                .find(|term| term.grammar.gap >= Gap::Column)
                .is_some_and(|term| term.grammar.gap == Gap::Colon)
        };
        // In "Cannot book: Birch is too small" the value is a sentence.
        let opens_sentence = || {
            terms[at + 1..]
                .iter()
                .take_while(|term| term.grammar.gap < Gap::Joint)
                .any(|term| term.grammar.follows_copula && !term.grammar.is_bracketed)
        };
        let (mut next, mut term) = (Clause { line, ..Clause::default() }, term.clone());
        let starts_anew = match term.grammar.gap {
            Gap::Column | Gap::Colon if at == 1 && terms[0].is("sort") && !terms[0].means("finish") => {
                now.is_label = true;
                term.sort = if term.is_marked() { term.sort } else { Sort::Word };
                true
            }
            Gap::Stop => true,
            Gap::Column if opens_key() => true,
            Gap::Colon if opens_sentence() => true,
            Gap::Column | Gap::Colon if now.key == 0 => {
                now.key = now.terms.len();
                false
            }
            // "Passed: 3 Failed: 0", "Ready: size=Large"
            Gap::Colon => {
                let opens = now
                    .terms
                    .iter()
                    .rposition(|term| term.text.starts_with(char::is_uppercase) || term.grammar.gap == Gap::Joint);
                next.terms = now.terms.split_off(
                    opens.filter(|&start| start > now.key && !text.contains('=')).unwrap_or(now.terms.len() - 1),
                );
                (next.key, now.key) = (next.terms.len(), if now.key < now.terms.len() { now.key } else { 0 });
                true
            }
            Gap::Joint if opens_clause(&terms[at..]) => {
                term.grammar.link = term::Link::None;
                true
            }
            _ => false,
        };
        clauses.extend(starts_anew.then_some(next));
        clauses.last_mut().into_iter().for_each(|now| now.terms.push(term.clone()));
    }
    let mark = MARKS.iter().find(|(marks, _)| marks.iter().any(|mark| text.contains(mark)));
    clauses.extend(mark.map(|(_, word)| Clause {
        terms: vec![Term::new(word, Grammar::default())],
        key: 0,
        is_label: true,
        line,
    }));
    clauses.into_iter().filter(|clause| !clause.terms.is_empty()).map(Clause::with_switch).collect()
}

fn row(table: &Table<'_>, cells: &[&str], line: usize) -> Passage {
    let cell = |(column, cell): (usize, &&str)| Clause::field(table.header.get(column).unwrap_or(&""), cell, line);
    Passage {
        clauses: cells.iter().enumerate().map(cell).chain([Clause::label(table.title, line)]).collect(),
        line,
        is_row: true,
    }
}

/// In the order of their last lines.
pub(super) fn read(lines: &[Line]) -> Vec<Passage> {
    let (tables, mut passages) = (layout::tables(lines), Vec::new());
    for (line, Line { text, role, .. }) in lines.iter().enumerate() {
        let passage = |clauses| Passage { clauses, line, is_row: false };
        let in_table = tables
            .iter()
            .find_map(|table| Some((table, &table.rows[table.rows.binary_search_by_key(&line, |row| row.0).ok()?].1)));
        match (role, in_table) {
            (Role::Echo { question, answer }, _) => {
                passages.push(passage(vec![Clause::field(question.trim_end_matches('?'), answer, line)]))
            }
            (_, Some((table, cells))) if !table.header.is_empty() => passages.push(row(table, cells, line)),
            // Panels side by side have nothing to do with each other.
            _ => passages.extend(
                text.split("││")
                    .flat_map(|panel| panel.split("│ │"))
                    .map(|panel| passage(clauses(layout::bare(panel), line))),
            ),
        }
        if let Some(heading) = layout::heading_of(lines, line) {
            // The 3 of "Found 3 networks:" is no one network's.
            let key = layout::bare(&lines[heading].text).trim_end_matches(':').replace(char::is_numeric, "");
            let value = layout::bare(text).trim_start_matches(['-', '*', '+', ' ']);
            passages.push(passage(vec![Clause::field(&key, value, line), Clause::label("", heading)]));
        }
    }
    passages.retain(|passage| !passage.clauses.is_empty());
    passages.extend(blocks(&passages, lines));
    passages.sort_by_key(|passage| passage.line);
    passages
}

/// Fields on neighbouring lines, with the line above them or the one below, sum up one thing.
fn blocks(passages: &[Passage], lines: &[Line]) -> Vec<Passage> {
    const MAX_FIELDS: usize = 30;
    let is_output = |passage: &Passage| lines[passage.line].role == Role::Output;
    let key = |passage: &Passage| passage.clauses[0].keys().iter().map(|term| term.root.clone()).collect::<Vec<_>>();
    let (mut blocks, mut start) = (Vec::new(), 0);
    while start < passages.len() {
        let belongs = |at: &usize| {
            let (passage, earlier) = (&passages[*at], &passages[start..*at]);
            let is_next = earlier.last().is_none_or(|last| passage.line == last.line + 1);
            passage.is_fields()
                && is_output(passage)
                && is_next
                && earlier.iter().all(|other| key(other) != key(passage))
        };
        let end = start + (start..passages.len()).take(MAX_FIELDS).take_while(belongs).count();
        if end > start {
            let fields = passages[start + 1..end].iter().fold(passages[start].clone(), Passage::join);
            let above =
                start.checked_sub(1).map(|at| &passages[at]).filter(|above| above.line + 3 >= passages[start].line);
            let below = passages.get(end).filter(|below| below.line <= fields.line + 4);
            let is_headline = |line: &&Passage| is_output(line) && !line.is_row && !line.is_fields();
            blocks
                .extend([above, below].into_iter().flatten().filter(is_headline).map(|line| fields.clone().join(line)));
            blocks.extend((end > start + 1).then_some(fields));
        }
        start = end.max(start + 1);
    }
    blocks
}
