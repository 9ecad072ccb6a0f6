//! The reader that needs no model: it quotes the passage that best matches a question, as BM25 ranks them.
//! It only ever quotes, and where too little of the question is in any passage it gives nothing.

mod index;
mod passage;
mod query;
mod rank;
mod standard;
mod vocabulary;
mod words;

pub(super) use index::SearchIndex;
pub(crate) use passage::Passage;
use query::query;
use rank::TermHits;

use super::sections::Section;

/// `index` is of these `sections`, which are all that the docs have.
pub(super) fn quote(sections: &[Section<'_>], index: &SearchIndex, question: &str) -> Option<Passage> {
    let subject = standard::subject(sections);
    if let Some(topic) = standard::topic(question, &subject) {
        let found = topic.find(sections);
        if found.is_some() || topic.needs_a_section {
            return found.map(Passage::of_parts);
        }
    }
    let terms = search(index, question, &subject);
    let scores = rank::scores(index, &terms);
    let best = rank::best(&scores)?;
    let chunks = passage::around(index, &scores, best);
    let coverage = rank::coverage(&terms, &chunks)?;
    Some(Passage::of_chunks(sections[index.chunks[best].section].document, &index.chunks[chunks], coverage))
}

/// The one of these whose own text best fits a goal, if any has a word of it.
pub(crate) fn best_section<'a>(sections: &[Section<'a>], goal: &str) -> Option<Section<'a>> {
    let index = SearchIndex::new(sections);
    let best = rank::best(&rank::scores(&index, &search(&index, goal, &[])))?;
    Some(sections[index.chunks[best].section])
}

fn search(index: &SearchIndex, question: &str, subject: &[String]) -> Vec<TermHits> {
    query(question, subject, index).iter().map(|term| TermHits::new(index, term)).collect()
}
