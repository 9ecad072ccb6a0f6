//! Whether a screen makes a statement, in the author's words or near them. Every word of the
//! statement must be accounted for in one passage, and nothing on the screen may take it back.

mod align;
mod excuse;
mod lexicon;
mod page;
mod part;
mod reader;
mod rows;
mod said;
mod stretch;
mod table;
mod term;

use serde::{Deserialize, Serialize};

use super::text;
use align::Alignment;
use page::Passage;
pub(crate) use page::{Page, Role};
pub(crate) use rows::tally;
use said::Said;
use term::{Sort, Term};

/// How many "and"s deep a statement is taken apart.
const MAX_DEPTH: usize = 4;

/// Which lines may make the statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    Screen,
    /// Not the echo of an answer.
    Output,
    /// Nor a question or its items.
    Statements,
    /// What has come since the last answer.
    Reply,
    /// A complaint, or what is marked as a warning.
    Warning,
    Complaint,
}

pub(crate) fn states(text: &str, statement: &str) -> bool {
    Page::of_text(text).says(statement, Source::Screen)
}

/// Whether it says that something is so, and does not only name it.
pub(crate) fn is_clause(statement: &str) -> bool {
    Said::read(statement, false).is_some_and(|said| said.is_clause())
}

pub(crate) fn has_subject(statement: &str) -> bool {
    Said::read(statement, false).is_some_and(|said| said.subject > 0)
}

impl Page<'_> {
    /// With the others left blank.
    pub(crate) fn lines_of(&self, source: Source) -> Vec<&str> {
        let last_answer = self.lines.iter().rposition(|(_, role)| matches!(role, Role::Echo { .. }));
        let warns = |line: &str| {
            line.contains(['⚠', '▲', '!', '?'])
                || ["warn", "caution", "careful", "note"].iter().any(|word| line.to_lowercase().contains(word))
        };
        let is_of_source = |at: usize, line: &str, role: &Role| match source {
            Source::Screen => true,
            _ if matches!(role, Role::Echo { .. }) => false,
            Source::Output => true,
            Source::Statements => *role != Role::Prompt && !line.contains('?'),
            Source::Reply => Some(at) > last_answer,
            Source::Warning => {
                *role == Role::Complaint
                    || warns(line)
                    || Some(at) > last_answer
                        && last_answer.is_some()
                        && *role == Role::Output
                        && self.lines[at + 1..].iter().any(|(line, _)| line.contains('?'))
            }
            Source::Complaint => *role == Role::Complaint,
        };
        self.lines
            .iter()
            .enumerate()
            .map(|(at, (line, role))| if is_of_source(at, line, role) { *line } else { "" })
            .collect()
    }

    pub(crate) fn says(&self, statement: &str, source: Source) -> bool {
        let lines = self.lines_of(source);
        if is_word_for_word(&lines, &statement.replace(['“', '”'], "")) {
            return true;
        }
        let passages: Vec<&Passage> =
            self.passages().iter().filter(|passage| !lines[passage.line].is_empty()).collect();
        Said::read(statement, source != Source::Screen).is_some_and(|said| self.makes(&said, &passages, 0))
    }

    fn makes(&self, said: &Said, passages: &[&Passage], depth: usize) -> bool {
        let mut alignments = passages.iter().rev().filter_map(|passage| align::find(said, passage, self));
        (!said.is_compound() && alignments.any(|alignment| !self.is_outdated(&alignment)))
            || (depth < MAX_DEPTH
                && said.halves().any(|halves| halves.iter().all(|half| self.makes(half, passages, depth + 1))))
    }

    /// Whether a later line says otherwise.
    fn is_outdated(&self, alignment: &Alignment<'_>) -> bool {
        let (said, line) = (alignment.said, alignment.passage.line);
        let later = || self.passages().iter().filter(|later| later.line > line);
        let has = |terms: &[Term], term: &Term| {
            terms.iter().any(|other| other.root == term.root && other.is_opposite == term.is_opposite)
        };
        let is_reset = |stretch: &&stretch::Stretch<'_>| {
            let (keys, values) = (stretch.part.keys(), stretch.part.values());
            let named: Vec<&Term> = stretch.pairs.iter().filter_map(|(_, at)| keys.get(*at)).collect();
            let is_another_value = |part: &part::Part| {
                let is_same_key = named.iter().all(|key| has(part.keys(), key))
                    && (part.key <= keys.len() || alignment.passage.is_echo());
                let is_restated = stretch
                    .pairs
                    .iter()
                    .filter_map(|(_, at)| values.get(at.checked_sub(keys.len())?))
                    .all(|value| has(part.values(), value));
                let differs = !is_restated || (!alignment.passage.is_echo() && part.values().len() != values.len());
                is_same_key && !part.values().is_empty() && (differs || part.switch() != stretch.part.switch())
            };
            let is_log = keys.iter().any(|key| key.is_event() && !key.is("timeless"))
                || values.iter().any(|value| value.is_event() && !value.is("state"));
            !named.is_empty()
                && !is_log
                && later()
                    .filter(|later| !later.is_row && later.role != Role::Prompt)
                    .flat_map(|later| &later.parts)
                    .any(is_another_value)
        };
        if !alignment.passage.is_row && alignment.telling().iter().any(is_reset) {
            return true;
        }
        // What is said to be so now must not be from before an answer that brought other news of it.
        let placed = || (0..said.terms.len()).filter(|&own| alignment.place(own).is_some());
        let is_history =
            said.terms.iter().any(|term| term.is_past() && !term.is("state") && !term.is("timeless")) || said.is_past;
        let is_news = |later: &Passage| {
            let shown: Vec<Term> = later.terms().cloned().collect();
            let is_name = |own: &usize| *own < said.subject || said.terms[*own].sort == Sort::Name;
            let is_about_it = placed().filter(is_name).all(|own| has(&shown, &said.terms[own]));
            let shared =
                placed().filter(|&own| said.terms[own].sort != Sort::Number && has(&shown, &said.terms[own])).count();
            let are_states =
                said.terms.iter().any(|term| term.is("state")) && shown.iter().any(|term| term.is("state"));
            let is_number = |term: &Term| term.sort == Sort::Number;
            let is_recounted = said.terms.iter().any(is_number)
                && shown.iter().any(is_number)
                && shared > 0
                && shared == placed().filter(|&own| !is_number(&said.terms[own])).count();
            let is_alike = is_recounted
                || (shared * 2 >= placed().count() && (shared > placed().filter(is_name).count() || are_states));
            let is_question = later.role == Role::Prompt && !shown.iter().any(|term| term.sort == Sort::Number);
            !later.is_echo() && !is_question && is_about_it && is_alike && align::find(said, later, self).is_none()
        };
        let answered = (line..self.lines.len()).find(|&at| matches!(self.lines[at].1, Role::Echo { .. }));
        !is_history && answered.is_some_and(|answered| later().filter(|later| later.line > answered).any(is_news))
    }
}

/// The very words: as a line of their own, or wrapped over several.
fn is_word_for_word(lines: &[&str], statement: &str) -> bool {
    let is_on = |line: &&str| text::shows(line, statement);
    let trim = |text: &str| text::flatten(text).trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    let is_a_line = |line: &&str| {
        is_on(line)
            && trim(line).eq_ignore_ascii_case(&trim(statement))
            && !line.contains(['✗', '✖', '✘', '❌', '?', '['])
    };
    let is_a_question = |line: &&str| line.contains('?') && is_on(line) && trim(line).starts_with(&trim(statement));
    let terms = reader::read(statement).len();
    lines.iter().any(|line| is_a_line(line) || is_a_question(line))
        || (Said::read(statement, false).is_none() && lines.iter().any(is_on))
        || (terms > 2 && !lines.iter().any(is_on) && text::shows(&lines.join("\n"), statement))
}
