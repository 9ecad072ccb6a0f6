//! Scores every piece against a question, by its own words, those around it and its headings.
//! A quote that has too little of the question is withheld.

use std::ops::Range;

use super::evidence::{Evidence, Layout};
use super::index::{Index, Part};
use super::piece::Role;
use super::query::{Kind, Query};
use super::{Quote, window};

// What a topic earns, beside the 1 for being in a piece or its heading at all.
const IN_CONTEXT: f32 = 0.6;
const IN_PIECE: f32 = 0.8;
const AROUND: f32 = 1.5;
const IN_HEADING: f32 = 0.3;
const WHOLE_HEADING: f32 = 0.5;
const CLOSE: f32 = 0.2;

/// How surely a heading above a quote makes it about a topic.
const BY_HEADING: f32 = 0.75;

/// A passage with less of the question than this is no answer to it.
const MIN_COVERAGE: f32 = 0.22;

pub(super) fn best(index: &Index, query: &Query) -> Option<Quote> {
    let layout = Layout::new(index);
    let topics: Vec<Evidence> = query.topics.iter().map(|topic| Evidence::new(topic, index, &layout)).collect();
    let most_telling = topics.iter().map(|topic| topic.kind).max();
    let mut scores = by_words(index, &topics, &layout);
    add_closeness(index, &topics, &mut scores);

    let fits = query.intent.map_or_else(|| vec![0.0; scores.len()], |intent| intent.fits(index));
    let intent_worth = query.intent.map_or(0.0, |_| index.rarity(1));
    // The intent decides, where the question has nothing else.
    let intent_weight = if most_telling < Some(Kind::Everyday) { 30.0 } else { 2.0 };
    for ((score, fit), entry) in scores.iter_mut().zip(&fits).zip(&index.entries) {
        let part = &index.parts[entry.part];
        *score = (*score * prior(part) + fit * intent_worth * intent_weight) * if part.is_aside { 0.4 } else { 1.0 };
    }

    let sureness = |topic: &Evidence, run: Range<usize>, entry: usize| {
        let part = index.entries[entry].part;
        let above = if topic.in_heading[part] + topic.in_context[part] > 0.0 { BY_HEADING } else { 0.0 };
        topic.in_piece[run].iter().map(|mentions| mentions.sureness).fold(above, f32::max)
    };
    // Plain words make a match only in a question that has no others.
    let needed = query.intent.map_or(most_telling.min(Some(Kind::Everyday)), |_| Some(Kind::Everyday));
    let is_candidate = |&entry: &usize| {
        let by_topic =
            topics.iter().any(|topic| Some(topic.kind) >= needed && sureness(topic, entry..entry + 1, entry) > 0.0);
        let by_intent = fits[entry] > 0.0 && most_telling < Some(Kind::Telling);
        (by_topic || by_intent) && has_a_name(index.text(entry), &query.names)
    };
    let (entry, run) = window::choose(index, &scores, (0..scores.len()).filter(is_candidate).collect())?;

    let covered: f32 = topics.iter().map(|topic| topic.stake * sureness(topic, run.clone(), entry)).sum();
    let whole: f32 = topics.iter().map(|topic| topic.stake).sum();
    let coverage = (covered + if fits[entry] > 0.0 { intent_worth } else { 0.0 }) / (whole + intent_worth);
    let line = index.entries[entry].piece.lines.start + 1;
    (coverage >= MIN_COVERAGE).then(|| Quote { passage: window::passage(index, entry, run), line, coverage })
}

fn by_words(index: &Index, topics: &[Evidence], layout: &Layout) -> Vec<f32> {
    let shares = shares_of_headings(index, topics);
    let scores = index.entries.iter().enumerate().map(|(number, entry)| {
        let scores = topics.iter().map(|topic| {
            let (own, around) = (topic.in_piece[number], topic.around[number]);
            let (heading, context) = (topic.in_heading[entry.part], topic.in_context[entry.part]);
            own.best.max(heading).max(IN_CONTEXT * context)
                + IN_PIECE * own.strength(0.6 + entry.length as f32 / 50.0)
                + AROUND * around.strength(0.8 + layout.length_around(number) / 170.0)
                + heading * (IN_HEADING + WHOLE_HEADING * shares[entry.part])
        });
        scores.sum()
    });
    scores.collect()
}

/// How much of each section's heading the question has, from 0 to 1.
fn shares_of_headings(index: &Index, topics: &[Evidence]) -> Vec<f32> {
    let places = topics.iter().filter(|topic| topic.kind > Kind::Subject).flat_map(|topic| &topic.places);
    let mut places: Vec<usize> = places.map(|&(place, _)| place).collect();
    places.retain(|&place| index.entries[index.entry_at(place)].piece.role == Role::Heading);
    places.sort_unstable();
    places.dedup();
    let mut shares = vec![0.0_f32; index.parts.len()];
    for part in places.into_iter().map(|place| index.entries[index.entry_at(place)].part) {
        shares[part] = (shares[part] + 1.0 / index.parts[part].heading_length.max(1) as f32).min(1.0);
    }
    shares
}

/// Extra credit for each topic that has another within a few words of it.
fn add_closeness(index: &Index, topics: &[Evidence], scores: &mut [f32]) {
    let mut places: Vec<(usize, usize, f32)> = Vec::new();
    for (number, topic) in topics.iter().enumerate() {
        places.extend(topic.places.iter().map(|&(place, worth)| (place, number, worth)));
    }
    places.sort_by_key(|&(place, ..)| place);
    for places in places.chunk_by(|a, b| index.entry_at(a.0) == index.entry_at(b.0)) {
        let mut credits = vec![0.0_f32; topics.len()];
        for (&(place, topic, worth), &(next_place, next, next_worth)) in places.iter().zip(&places[1..]) {
            if topic != next && place != next_place {
                let credit = worth.min(next_worth) / (next_place - place) as f32;
                [topic, next].into_iter().for_each(|topic| credits[topic] = credits[topic].max(credit));
            }
        }
        scores[index.entry_at(places[0].0)] += CLOSE * credits.iter().sum::<f32>();
    }
}

/// How likely a section is to answer, beside others with the same words.
fn prior(part: &Part) -> f32 {
    let by_code = if part.has_code { 1.0 } else { 0.9 };
    // An opening mentions much that is explained further down.
    let by_place = if (part.on_front_page && part.is_title) || part.is_about_the_project { 0.82 } else { 1.0 };
    by_code * by_place
}

fn has_a_name(text: &str, names: &[String]) -> bool {
    names.is_empty() || {
        let text = text.to_lowercase();
        names.iter().any(|name| text.contains(name))
    }
}
