//! The reader that needs no model: it quotes the passage that best matches a question. It only ever
//! quotes, and where too little of the question is in any passage it gives nothing.

mod evidence;
mod index;
mod intent;
mod piece;
mod query;
mod rank;
mod vocabulary;
mod window;
mod words;

pub(super) use index::Index;
use query::Query;
pub(crate) use words::visible;

use super::{Docs, Passage};

pub(crate) struct Quote {
    pub passage: Passage,
    /// Where in the passage the match is best, as a line of the page.
    pub line: usize,
    /// The share of the question that the passage has, from 0 to 1. It compares across different docs.
    pub coverage: f32,
}

pub(crate) fn quote(docs: &Docs, question: &str) -> Option<Quote> {
    let index = docs.index.get_or_init(|| Index::new(docs));
    rank::best(index, &Query::new(question, index))
}
