//! Scores passages against a question: BM25 with weight for headings, then a closer look at the best few.

use std::collections::HashSet;

use super::Quote;
use super::index::{Entry, Index, Posting};
use super::query::{Kind, Query, Topic};
use super::words::{is_stop_word, terms, visible};

// BM25's k1 and b.
const SATURATION: f32 = 1.2;
const LENGTH: f32 = 0.6;

// What a topic earns, beside the 1 for one mention in the body.
const IN_HEADING: f32 = 0.9;
const IN_CONTEXT: f32 = 0.4;
const SECOND_SPELLING: f32 = 0.25;
const TOGETHER: f32 = 0.5;
const SIDE_BY_SIDE: f32 = 0.3;

/// Topics stand together within this many words.
const NEAR: usize = 30;
const SHORTLIST: usize = 12;

/// A passage with less of the question than this is no answer to it.
const MIN_COVERAGE: f32 = 0.22;

/// Several topics seldom meet in a passage by chance.
const MIN_COVERAGE_BY_SEVERAL: f32 = 0.15;

/// A topic, with what the index says of it.
struct Weighed<'a> {
    kind: Kind,
    /// Only those that the docs have.
    spellings: Vec<Spelling<'a>>,
    /// What a passage that lacks the topic misses.
    stake: f32,
}

struct Spelling<'a> {
    term: &'a String,
    sureness: f32,
    worth: f32,
}

#[derive(Clone, Default)]
struct Tally {
    score: f32,
    /// The stakes of the topics that the passage has.
    covered: f32,
    /// How many of them are more than plain words.
    topics: usize,
    /// Of the most telling topic that it has.
    kind: Option<Kind>,
}

pub(super) fn best(index: &Index, query: &Query) -> Option<Quote> {
    let topics: Vec<Weighed<'_>> = query.topics.iter().map(|topic| weigh(topic, index)).collect();
    let mut tallies = vec![Tally::default(); index.entries.len()];
    topics.iter().for_each(|topic| count(topic, index, &mut tallies));
    let mut whole: f32 = topics.iter().map(|topic| topic.stake).sum();
    // Plain words make a match only in a question that has no others.
    let mut needed = query.topics.iter().map(|topic| topic.kind).max().min(Some(Kind::Everyday));
    if let Some(intent) = query.intent {
        let (worth, decides) = (index.rarity(1), needed < Some(Kind::Everyday));
        (whole, needed) = (whole + worth, Some(Kind::Everyday));
        for (passage, tally) in tallies.iter_mut().enumerate() {
            let fit = intent.fit(index, passage);
            tally.score += fit * worth * if decides { 30.0 } else { 1.5 };
            if fit > 0.0 {
                tally.covered += worth;
                let has_no_rival = topics.iter().all(|weighed| weighed.kind < Kind::Telling);
                tally.kind = tally.kind.max(has_no_rival.then_some(Kind::Telling));
            }
        }
    }
    let mut shortlist: Vec<(&Entry, Tally)> = (index.entries.iter().zip(tallies))
        .filter(|(_, tally)| tally.covered > 0.0 && tally.kind >= needed)
        .filter(|(entry, _)| query.names.is_empty() || has_a_name(entry, &query.names))
        .map(|(entry, tally)| (entry, Tally { score: tally.score * prior(entry), ..tally }))
        .collect();
    shortlist.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    shortlist.truncate(SHORTLIST);
    for (entry, tally) in &mut shortlist {
        tally.score += closeness(entry, &topics, query, index) * prior(entry);
    }
    // The first of equals wins.
    let (entry, tally) = shortlist.into_iter().min_by(|a, b| b.1.score.total_cmp(&a.1.score))?;
    let coverage = tally.covered / whole;
    (coverage >= if tally.topics > 1 { MIN_COVERAGE_BY_SEVERAL } else { MIN_COVERAGE })
        .then(|| Quote { passage: entry.passage.section.clone(), coverage })
}

/// How likely a passage is to answer anything.
fn prior(entry: &Entry) -> f32 {
    let by_code = if entry.passage.has_code { 1.0 } else { 0.9 };
    // An opening mentions much that is explained further down.
    let by_place = if entry.is_aside {
        0.4
    } else if entry.on_front_page && entry.passage.is_under_title {
        0.85
    } else {
        1.0
    };
    by_code * by_place
}

fn weigh<'a>(topic: &'a Topic, index: &Index) -> Weighed<'a> {
    let weight = match topic.kind {
        Kind::Subject => 0.1,
        Kind::Plain => 0.35,
        Kind::Everyday => 0.75,
        Kind::Telling => 1.0,
    };
    let rarity = |term: &str| index.rarity(index.postings(term).len());
    let own = rarity(&topic.spellings[0].0);
    let present = topic.spellings.iter().filter(|(term, _)| !index.postings(term).is_empty());
    // A rare synonym of a common word is worth no more than the word, and a common one of a rare word less.
    let worth = |term: &str| weight * (0.7 * rarity(term).min(own) + 0.3 * own);
    let spellings: Vec<_> =
        present.map(|(term, sureness)| Spelling { term, sureness: *sureness, worth: sureness * worth(term) }).collect();
    // A telling word that is nowhere in the docs suggests that they do not say. Any other is only the asker's wording.
    let doubt = match topic.kind {
        _ if !spellings.is_empty() => 1.0,
        Kind::Telling => 2.5,
        _ => 0.3,
    };
    Weighed { kind: topic.kind, spellings, stake: weight * own * doubt }
}

/// Credits each passage with its best spelling of the topic, and a little with the next best.
fn count(weighed: &Weighed<'_>, index: &Index, tallies: &mut [Tally]) {
    let mut found = vec![[0.0_f32; 3]; tallies.len()];
    for Spelling { term, sureness, worth } in &weighed.spellings {
        for posting in index.postings(term) {
            let [best, next, covered] = &mut found[posting.passage];
            let score = worth * strength(posting, index);
            (*best, *next, *covered) = (best.max(score), next.max(best.min(score)), covered.max(*sureness));
        }
    }
    for (tally, [best, next, covered]) in tallies.iter_mut().zip(found) {
        tally.score += best + SECOND_SPELLING * next;
        tally.covered += covered * weighed.stake;
        tally.topics += usize::from(covered > 0.0 && weighed.kind >= Kind::Everyday);
        tally.kind = tally.kind.max((covered > 0.0).then_some(weighed.kind));
    }
}

fn strength(posting: &Posting, index: &Index) -> f32 {
    let entry = &index.entries[posting.passage];
    let count = f32::from(posting.in_body);
    let length = 1.0 - LENGTH + LENGTH * entry.length as f32 / index.mean_length.max(1.0);
    let in_body = count * (SATURATION + 1.0) / (count + SATURATION * length);
    let above = match posting {
        // A word says more in a short heading.
        Posting { in_heading: true, .. } => {
            let words = entry.heading.iter().filter(|term| !is_stop_word(term)).count().max(1);
            IN_HEADING * (0.5 + 0.5 / words as f32) * if entry.passage.opens { 1.0 } else { 0.7 }
        }
        Posting { in_context: true, .. } => IN_CONTEXT,
        _ => 0.0,
    };
    in_body + above
}

/// Extra credit where topics stand together: in one sentence, list item or row, or side by side.
fn closeness(entry: &Entry, topics: &[Weighed<'_>], query: &Query, index: &Index) -> f32 {
    let mut units: Vec<Vec<String>> = vec![Vec::new()];
    for line in entry.passage.core().lines() {
        let starts_a_unit = line.trim().is_empty() || line.trim_start().starts_with(['-', '*', '|']);
        for (number, sentence) in visible(line).split(". ").enumerate() {
            units.extend((starts_a_unit || number > 0).then(Vec::new));
            units.last_mut().into_iter().for_each(|unit| unit.extend(terms(sentence)));
        }
    }
    let together = units
        .iter()
        .flat_map(|unit| (0..unit.len()).step_by(NEAR / 3).map(|start| &unit[start..unit.len().min(start + NEAR)]))
        .map(|unit| {
            let present: HashSet<&String> = unit.iter().chain(&entry.heading).collect();
            let worths = topics.iter().map(|weighed| {
                weighed
                    .spellings
                    .iter()
                    .filter(|spelling| present.contains(spelling.term))
                    .map(|spelling| spelling.worth)
                    .fold(0.0, f32::max)
            });
            worths.sum::<f32>()
        });
    let pairs = query.pairs.iter().filter(|pair| units.iter().any(|unit| unit.windows(2).any(|seen| seen == *pair)));
    let pairs = pairs.map(|pair| pair.iter().map(|term| index.rarity(index.postings(term).len())).sum::<f32>() / 2.0);
    TOGETHER * together.fold(0.0, f32::max) + SIDE_BY_SIDE * pairs.sum::<f32>()
}

fn has_a_name(entry: &Entry, names: &[String]) -> bool {
    let text = entry.passage.core().to_lowercase();
    names.iter().any(|name| text.contains(name))
}
