//! The reader that needs no model: it quotes the passage that best matches a question. It only ever
//! quotes, and where too little of the question is in any passage it gives nothing.

mod index;
mod intent;
mod passage;
mod query;
mod rank;
mod words;

use super::{Docs, Section};
pub(super) use index::Index;
use query::Query;
pub(crate) use words::visible;

pub(crate) struct Quote {
    pub passage: Section,
    /// The share of the question that the passage has, from 0 to 1. It compares across different docs.
    pub coverage: f32,
}

pub(crate) fn quote(docs: &Docs, question: &str) -> Option<Quote> {
    let index = docs.index.get_or_init(|| Index::new(docs));
    let mut quote = rank::best(index, &Query::new(question, index))?;
    // Lines that were left out leave gaps.
    while quote.passage.text.contains("\n\n\n\n") {
        quote.passage.text = quote.passage.text.replace("\n\n\n\n", "\n\n");
    }
    Some(quote)
}
