//! A line as parts, each of which says one thing: a clause, or a key with its value.

use super::reader;
use super::term::{Break, Grammar, Link, Sort, Term};

const TICKS: [&str; 6] = ["✓", "✔", "√", "✅", "[x]", "[X]"];
const CROSSES: [&str; 5] = ["✗", "✖", "✘", "❌", "×"];

#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub terms: Vec<Term>,
    /// How many of the terms are a key.
    pub key: usize,
    /// It only says what sort of thing follows, as a title or "Error:" does.
    pub is_label: bool,
}

impl Part {
    pub(super) fn label(text: &str) -> Self {
        Self { terms: reader::read(text), key: 0, is_label: true }
    }

    pub(super) fn field(key: &str, value: &str) -> Self {
        let (mut terms, value) = (reader::read(key), reader::read(&format!("key: {value}")));
        let key = terms.len();
        terms.extend(value.into_iter().skip(1));
        Self { terms, key, is_label: false }.with_switch()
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

/// Whether the terms up to the next comma say something of their own, and do not merely go on a list.
fn is_clause(rest: &[Term]) -> bool {
    let length =
        1 + rest[1..].iter().take_while(|term| !term.grammar.is_listed && term.grammar.before != Break::Stop).count();
    let tells =
        |term: &Term| term.sort == Sort::Number || term.grammar.follows_verb || term.grammar.before == Break::Colon;
    // In "extras=[Tea,Jam] port=22" the list is over before the next key.
    let next_key = rest[..length]
        .iter()
        .position(|term| term.grammar.before == Break::Colon)
        .filter(|&at| at > 1 && rest[at - 1].grammar.before == Break::Group);
    let length = next_key.map_or(length, |at| at - 1);
    let run = &rest[..length];
    run.iter().any(|term| term.is_event() || term.grammar.is_denied) || (length > 1 && run.iter().any(tells))
}

/// Whether a key starts here, in a column of its own.
fn is_key(rest: &[Term]) -> bool {
    rest[1..]
        .iter()
        .find(|term| term.grammar.before >= Break::Gap)
        .is_some_and(|term| term.grammar.before == Break::Colon)
}

pub(super) fn read(line: &str) -> Vec<Part> {
    let (terms, left) = reader::read_to_the_end(line);
    let (mut parts, mut now) = (Vec::new(), Part::default());
    let mut close =
        |now: &mut Part| parts.extend(Some(std::mem::take(now).with_switch()).filter(|part| !part.terms.is_empty()));
    for (at, term) in terms.iter().enumerate() {
        let is_sort = |part: &Part| matches!(&part.terms[..], [only] if only.is("sort"));
        let opens_sentence = is_sort(&now)
            && at == 1
            && (term.grammar.before >= Break::Gap || line.trim_start().starts_with('[') || line.contains("ERR "));
        let mut term = term.clone();
        match term.grammar.before {
            _ if opens_sentence && (!now.terms[0].means("finish") || term.grammar.before < Break::Colon) => {
                now.is_label = true;
                close(&mut now);
                term.sort = if term.is_marked() { term.sort } else { Sort::Word };
            }
            Break::Stop => close(&mut now),
            Break::Gap if is_key(&terms[at..]) => close(&mut now),
            Break::Gap | Break::Colon if now.key == 0 => now.key = now.terms.len(),
            Break::Colon => {
                // "Passed: 3 Failed: 0", "Ready: size=Large"
                let named = now.terms.iter().rposition(|term| term.is_capitalised || term.grammar.is_listed);
                let start =
                    named.filter(|&start| start > now.key && !line.contains('=')).unwrap_or(now.terms.len() - 1);
                let terms = now.terms.split_off(start);
                now.key *= usize::from(now.key < now.terms.len());
                close(&mut now);
                now = Part { key: terms.len(), terms, is_label: false };
            }
            _ if term.grammar.is_listed && is_clause(&terms[at..]) => {
                close(&mut now);
                term.grammar.link = Link::None;
            }
            _ => {}
        }
        now.terms.push(term);
    }
    // A heading has told nothing yet.
    now.is_label |=
        left.before == Break::Colon && now.key == 0 && line.trim_end().ends_with(':') && now.terms.len() == 1;
    close(&mut now);
    let mut parts: Vec<Part> = parts.into_iter().flat_map(sentence_after_key).collect();
    let marked = |marks: &[&str], word: &str| {
        marks.iter().any(|mark| line.contains(mark)).then(|| Part {
            terms: vec![Term::new(word, Grammar::default())],
            key: 0,
            is_label: true,
        })
    };
    parts.extend(marked(&CROSSES, "failed").or_else(|| marked(&TICKS, "done")).or_else(|| marked(&["[ ]"], "pending")));
    parts
}

/// In "Cannot book: Birch is too small" the value is a sentence.
fn sentence_after_key(mut part: Part) -> Vec<Part> {
    if part.key == 0 || !part.values().iter().skip(1).any(|term| term.grammar.follows_copula && !term.grammar.is_aside)
    {
        return vec![part];
    }
    let terms = part.terms.split_off(std::mem::take(&mut part.key));
    vec![part, Part { terms, ..Part::default() }]
}
