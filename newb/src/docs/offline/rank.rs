//! Scores passages against a question: BM25 with weight for headings, then a closer look at the best few.

use std::collections::HashSet;

use super::Quote;
use super::index::{Entry, Index, Posting};
use super::query::{Query, Topic};
use super::words::{is_stop_word, terms, visible};

const SATURATION: f32 = 1.0;
const LENGTH_PENALTY: f32 = 0.6;
const HEADING: f32 = 0.9;
const CONTEXT: f32 = 0.4;
const TOGETHER: f32 = 0.5;
const PAIR: f32 = 0.3;
const ASIDE: f32 = 0.4;
const SHORTLIST: usize = 30;

/// A passage with less of the question than this is no answer to it.
const MIN_COVERAGE: f32 = 0.3;

/// A topic, with what the index says of it.
struct Weighed<'a> {
    topic: &'a Topic,
    /// What it is worth to have each spelling.
    worths: Vec<f32>,
    worth: f32,
}

#[derive(Clone, Default)]
struct Tally {
    score: f32,
    /// The worth of the topics that the passage has.
    covered: f32,
    has_telling_topic: bool,
}

pub(super) fn best(index: &Index, query: &Query) -> Option<Quote> {
    let topics: Vec<Weighed<'_>> = query.topics.iter().map(|topic| weigh(topic, index)).collect();
    let mut tallies = vec![Tally::default(); index.entries.len()];
    topics.iter().for_each(|topic| count(topic, index, &mut tallies));
    let mut whole: f32 = topics.iter().map(|topic| topic.worth).sum();
    let has_telling_topic = query.topics.iter().any(Topic::is_telling);
    if let Some(intent) = query.intent {
        let worth = index.rarity(1);
        whole += worth;
        for (passage, tally) in tallies.iter_mut().enumerate() {
            let fit = intent.fit(index, passage);
            // With nothing else to go by, the intent decides.
            tally.score += fit * worth * if has_telling_topic { 1.5 } else { 6.0 };
            tally.covered += if fit > 0.0 { worth } else { 0.0 };
            tally.has_telling_topic |= fit > 0.0 && !has_telling_topic;
        }
    }
    let needs_telling_topic = has_telling_topic || query.intent.is_some();
    let mut shortlist: Vec<(&Entry, Tally)> = (index.entries.iter().zip(tallies))
        .filter(|(_, tally)| tally.covered > 0.0 && (tally.has_telling_topic || !needs_telling_topic))
        .filter(|(entry, _)| query.names.is_empty() || has_a_name(entry, &query.names))
        .collect();
    shortlist.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    shortlist.truncate(SHORTLIST);
    for (entry, tally) in &mut shortlist {
        tally.score += closeness(entry, &topics, query, index);
        tally.score *= if entry.is_aside { ASIDE } else { 1.0 };
    }
    // The first of equals wins.
    let (entry, tally) = shortlist.into_iter().min_by(|a, b| b.1.score.total_cmp(&a.1.score))?;
    let coverage = tally.covered / whole;
    (coverage >= MIN_COVERAGE).then(|| Quote { passage: entry.passage.section.clone(), coverage })
}

fn weigh<'a>(topic: &'a Topic, index: &Index) -> Weighed<'a> {
    let rarity = |term: &str| index.rarity(index.postings(term).len());
    let own = rarity(&topic.spellings[0].0);
    // A rare synonym of a common word is worth no more than the word.
    let worths = topic.spellings.iter().map(|(term, sureness)| topic.weight * sureness * rarity(term).min(own));
    Weighed { topic, worths: worths.collect(), worth: topic.weight * own }
}

/// Credits each passage with its best spelling of the topic.
fn count(weighed: &Weighed<'_>, index: &Index, tallies: &mut [Tally]) {
    let mut best = vec![(0.0_f32, 0.0_f32); tallies.len()];
    for ((term, _), worth) in weighed.topic.spellings.iter().zip(&weighed.worths) {
        for posting in index.postings(term) {
            let (score, covered) = &mut best[posting.passage];
            *score = score.max(worth * strength(posting, index));
            *covered = covered.max(*worth);
        }
    }
    for (tally, (score, covered)) in tallies.iter_mut().zip(best) {
        tally.score += score;
        tally.covered += covered;
        tally.has_telling_topic |= covered > 0.0 && weighed.topic.is_telling();
    }
}

fn strength(posting: &Posting, index: &Index) -> f32 {
    let entry = &index.entries[posting.passage];
    let count = f32::from(posting.in_body);
    let length = 1.0 - LENGTH_PENALTY + LENGTH_PENALTY * entry.length as f32 / index.mean_length.max(1.0);
    let in_body = count * (SATURATION + 1.0) / (count + SATURATION * length);
    let above = match posting {
        // A word says more in a short heading.
        Posting { in_heading: true, .. } => {
            let words = entry.heading.iter().filter(|term| !is_stop_word(term)).count().max(1);
            HEADING * (0.5 + 0.5 / words as f32) * if entry.passage.opens { 1.0 } else { 0.7 }
        }
        Posting { in_context: true, .. } => CONTEXT,
        _ => 0.0,
    };
    in_body + above
}

/// Extra credit where topics stand together, in one paragraph or list item or side by side.
fn closeness(entry: &Entry, topics: &[Weighed<'_>], query: &Query, index: &Index) -> f32 {
    let mut units: Vec<Vec<String>> = vec![Vec::new()];
    for line in entry.passage.section.text[..entry.passage.own].lines() {
        if line.trim().is_empty() || line.trim_start().starts_with(['-', '*', '|']) {
            units.push(Vec::new());
        }
        units.last_mut().into_iter().for_each(|unit| unit.extend(terms(&visible(line))));
    }
    let together = units.iter().map(|unit| {
        let present: HashSet<&String> = unit.iter().chain(&entry.heading).collect();
        let worths = topics.iter().map(|weighed| {
            let spellings = weighed.topic.spellings.iter().zip(&weighed.worths);
            spellings.filter(|((term, _), _)| present.contains(term)).map(|(_, worth)| *worth).fold(0.0, f32::max)
        });
        worths.sum::<f32>()
    });
    let pairs = query.pairs.iter().filter(|pair| units.iter().any(|unit| unit.windows(2).any(|seen| seen == *pair)));
    let pairs = pairs.map(|pair| pair.iter().map(|term| index.rarity(index.postings(term).len())).sum::<f32>() / 2.0);
    TOGETHER * together.fold(0.0, f32::max) + PAIR * pairs.sum::<f32>()
}

fn has_a_name(entry: &Entry, names: &[String]) -> bool {
    let text = entry.passage.section.text.to_lowercase();
    names.iter().any(|name| text.contains(name))
}
