//! Scores each chunk against a question with BM25, and says how much of the question a passage has.

use std::collections::BTreeMap;
use std::ops::Range;

use super::index::SearchIndex;
use super::query::QueryTerm;

// BM25's usual constants.
const K1: f32 = 1.2;
const B: f32 = 0.75;

/// How surely a synonym stands for the question's own word.
const SYNONYM: f32 = 0.7;

/// A changelog mentions everything and explains nothing, so its score counts for this much.
const FOR_MAINTAINERS: f32 = 0.5;

/// A passage with less of the question than this is no answer to it.
const MIN_COVERAGE: f32 = 0.35;

/// Of each chunk that has a term of the question.
pub(super) type Scores = BTreeMap<usize, f32>;

/// Where the docs have one term of a question, in any of its spellings.
pub(super) struct TermHits {
    /// For each chunk that has it: how often, and how surely.
    chunks: BTreeMap<usize, (f32, f32)>,
    /// Its weight in the question, times BM25's inverse document frequency.
    worth: f32,
    is_required: bool,
}

impl TermHits {
    pub(super) fn new(index: &SearchIndex, term: &QueryTerm) -> Self {
        let mut chunks = BTreeMap::<usize, (f32, f32)>::new();
        for (phrase, sureness) in
            [(&term.own, 1.0)].into_iter().chain(term.synonyms.iter().map(|other| (other, SYNONYM)))
        {
            for &(chunk, _) in phrase.iter().take(1).flat_map(|first| index.mentions(first)) {
                // A chunk has a phrase as often as it has the rarest word of it.
                let count = phrase.iter().map(|term| index.count(term, chunk)).fold(f32::MAX, f32::min);
                if count > 0.0 {
                    let (total, surest) = chunks.entry(chunk).or_default();
                    (*total, *surest) = (*total + count * sureness, surest.max(sureness));
                }
            }
        }
        let own = chunks.values().filter(|(_, sureness)| *sureness > SYNONYM).count();
        // With a handful of chunks, counts say little. The padding keeps rare and common terms close.
        let (count, all) = (if own > 0 { own } else { chunks.len().max(1) } as f32, index.chunks.len() as f32 + 8.0);
        let rarity = (1.0 + (all - count + 0.5) / (count + 0.5)).ln();
        // A plain word that is nowhere in the docs is only the asker's wording.
        let weight = if chunks.is_empty() && term.weight < 1.0 { 0.0 } else { term.weight };
        Self { chunks, worth: weight * rarity, is_required: term.is_required }
    }
}

pub(super) fn scores(index: &SearchIndex, terms: &[TermHits]) -> Scores {
    let average =
        (index.chunks.iter().map(|chunk| chunk.length).sum::<usize>() as f32 / index.chunks.len() as f32).max(1.0);
    let mut scores = Scores::new();
    for term in terms {
        for (&number, &(count, sureness)) in term.chunks.iter().filter(|(chunk, _)| index.leads_to_text(**chunk)) {
            let chunk = &index.chunks[number];
            let saturated = count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * chunk.length as f32 / average));
            let prior = if index.sections[chunk.section].is_for_maintainers { FOR_MAINTAINERS } else { 1.0 };
            *scores.entry(number).or_default() += prior * term.worth * sureness * saturated;
        }
    }
    scores
}

/// The first of equals wins.
pub(super) fn best(scores: &Scores) -> Option<usize> {
    scores.iter().min_by(|a, b| b.1.total_cmp(a.1)).map(|(chunk, _)| *chunk)
}

/// The share of the question that these chunks have, from 0 to 1, unless it is too little for an answer.
pub(super) fn coverage(terms: &[TermHits], chunks: &Range<usize>) -> Option<f32> {
    let sureness =
        |term: &TermHits| term.chunks.range(chunks.clone()).map(|(_, (_, sureness))| *sureness).fold(0.0, f32::max);
    let covered: f32 = terms.iter().map(|term| term.worth * sureness(term)).sum();
    let coverage = covered / terms.iter().map(|term| term.worth).sum::<f32>();
    (coverage >= MIN_COVERAGE && terms.iter().all(|term| !term.is_required || sureness(term) > 0.0)).then_some(coverage)
}
