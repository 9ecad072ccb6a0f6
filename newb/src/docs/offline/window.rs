//! Chooses what to quote: the run of pieces, up to a passage long, that is likeliest to hold the answer.
//! It leaves a section only for its subsections, or for a neighbour under the same heading that matches nearly as well.

use std::ops::Range;

use super::index::{Entry, Index};
use super::piece::{MAX_PASSAGE, Role};
use crate::docs::Passage;

/// How many of the best pieces a quote is tried around.
const SHORTLIST: usize = 12;

/// With this, a piece that scores a tenth less than the best is about a quarter as likely to hold the answer.
const SHARPNESS: f64 = 14.0;

/// The share of the best score that a neighbouring section needs, to be quoted too.
const RIVAL: f32 = 0.6;

/// The best of the `candidates` that is quoted, and the run of entries to quote. Each entry of the index has a score.
pub(super) fn choose(index: &Index, scores: &[f32], mut candidates: Vec<usize>) -> Option<(usize, Range<usize>)> {
    candidates.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    candidates.truncate(SHORTLIST);
    let top = scores[*candidates.first()?];
    // Summed from the first entry on, so that a run's chance is one subtraction.
    let mut chances = vec![0.0];
    for (entry, score) in scores.iter().enumerate() {
        chances.push(chances[entry] + (SHARPNESS * f64::from(score.min(top) / top - 1.0)).exp());
    }
    let chance = |run: &Range<usize>| chances[run.end] - chances[run.start];
    let runs = candidates.iter().flat_map(|&entry| runs(index, entry, reach(index, entry, scores, top)));
    // The first of equals wins.
    let run = runs.min_by(|a, b| chance(b).total_cmp(&chance(a)))?;
    Some((candidates.into_iter().find(|entry| run.contains(entry))?, run))
}

/// The entries that may be quoted with this one.
fn reach(index: &Index, entry: usize, scores: &[f32], top: f32) -> Range<usize> {
    let parts = &index.parts;
    let own = index.entries[entry].part;
    let is_under = |part: usize, outer: usize| {
        !parts[outer].is_title
            && std::iter::successors(parts[part].parent, |&part| parts[part].parent).any(|above| above == outer)
    };
    let is_kin = |part: usize| {
        parts[own].parent.is_some_and(|parent| is_under(own, parent) && (part == parent || is_under(part, parent)))
    };
    let matches = |part: usize| scores[parts[part].entries.clone()].iter().any(|&score| score >= RIVAL * top);
    let is_near = |part: usize| {
        let nearest = if part < own { parts[part].entries.end.saturating_sub(1) } else { parts[part].entries.start };
        let start = |entry: &Entry| entry.piece.characters.start;
        index
            .entries
            .get(nearest)
            .is_some_and(|other| start(other).abs_diff(start(&index.entries[entry])) < 2 * MAX_PASSAGE)
    };
    let belongs = |&part: &usize| is_near(part) && (is_under(part, own) || (is_kin(part) && matches(part)));
    let first = (0..own).rev().take_while(belongs).last().unwrap_or(own);
    let last = (own + 1..parts.len()).take_while(belongs).last().unwrap_or(own);
    parts[first].entries.start..parts[last].entries.end
}

/// The runs within `reach` that have `entry`, and as much after it as fits. The earliest comes first.
fn runs(index: &Index, entry: usize, reach: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let piece = |entry: usize| &index.entries[entry].piece;
    let earliest = reach.start
        + index.entries[reach.start..entry]
            .partition_point(|other| piece(entry).characters.end - other.piece.characters.start > MAX_PASSAGE);
    (earliest..=entry).filter(move |&start| !piece(start).is_tied).filter_map(move |start| {
        let fitting = index.entries[start..reach.end]
            .partition_point(|other| other.piece.characters.end - piece(start).characters.start <= MAX_PASSAGE);
        let is_an_end =
            |&end: &usize| (end == reach.end || !piece(end).is_tied) && piece(end - 1).role != Role::Heading;
        Some(start..(entry + 1..=start + fitting).rev().find(is_an_end)?)
    })
}

pub(super) fn passage(index: &Index, entry: usize, run: Range<usize>) -> Passage {
    let part = &index.parts[index.entries[entry].part];
    let (page, first, last) =
        (&index.pages[part.page], &index.entries[run.start].piece, &index.entries[run.end - 1].piece);
    let mut text = page.text[first.bytes.start..last.bytes.end].trim_end().to_owned();
    // Lines that were left out leave gaps.
    while text.contains("\n\n\n\n") {
        text = text.replace("\n\n\n\n", "\n\n");
    }
    Passage {
        page: page.path.clone(),
        headings: part.headings.clone(),
        first_line: first.lines.start + 1,
        last_line: last.lines.end,
        text,
    }
}
