//! Lines up expected lines with real ones, or words with words. It decides no pass: it is for
//! diffs and rewrites.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

/// Whether an expected item, and then a real one, agree.
pub(super) type LineRule<'a> = &'a dyn Fn(&str, &str) -> bool;

/// Past this many pairs, a plain diff stands in, in which no wildcard matches.
const MAX_PAIRS: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(1);
/// One match outweighs any number of likenesses.
const MATCH: i64 = 1 << 32;

/// Positions are of the expected item first, then of the real one.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Same(usize, usize),
    Wildcard(usize, Range<usize>),
    Changed(usize, usize),
    Removed(usize),
    Added(usize),
}

impl Edit {
    pub(super) fn agrees(&self) -> bool {
        matches!(self, Self::Same(..) | Self::Wildcard(..))
    }
}

/// From 1 to 101, by how much of the two is the same at their ends.
pub(super) fn likeness(a: &str, b: &str) -> i64 {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    1 + ((start + end).min(a.len().min(b.len())) * 100 / a.len().max(b.len()).max(1)) as i64
}

/// `wildcard` is the expected item that stands for any run of real ones.
pub(super) fn edits(own: &[&str], real: &[&str], wildcard: &str, accepts: LineRule<'_>) -> Vec<Edit> {
    let agree = |(own, real): &(&&str, &&str)| **own != wildcard && accepts(own, real);
    let start = own.iter().zip(real).take_while(agree).count();
    let end = own[start..].iter().rev().zip(real[start..].iter().rev()).take_while(agree).count();
    let (own_end, real_end) = (own.len() - end, real.len() - end);
    let (own, real) = (&own[..own_end], &real[..real_end]);
    let is_small = (own_end - start + 1).saturating_mul(real_end - start + 1) <= MAX_PAIRS;
    let middle = if is_small { best(own, real, start, wildcard, accepts) } else { plain(own, real, start) };
    let after = (0..end).map(|at| Edit::Same(own_end + at, real_end + at));
    (0..start).map(|at| Edit::Same(at, at)).chain(middle).chain(after).collect()
}

/// The most matches, and then the most likeness. So a changed line beside a wildcard is paired with
/// its successor, not dropped.
fn best(own: &[&str], real: &[&str], start: usize, wildcard: &str, accepts: LineRule<'_>) -> Vec<Edit> {
    let cell = |i: usize, j: usize| (i - start) * (real.len() - start + 1) + j - start;
    let pair = |i: usize, j: usize| if accepts(own[i], real[j]) { MATCH } else { likeness(own[i], real[j]) };
    let mut scores = vec![0; cell(own.len(), real.len()) + 1];
    for i in (start..=own.len()).rev() {
        let is_wildcard = own.get(i) == Some(&wildcard);
        for j in (start..=real.len()).rev() {
            let (has_own, has_real) = (i < own.len(), j < real.len());
            let ways = [
                has_own.then(|| scores[cell(i + 1, j)]),
                has_real.then(|| scores[cell(i, j + 1)] - i64::from(!is_wildcard)),
                (has_own && has_real && !is_wildcard).then(|| scores[cell(i + 1, j + 1)] + pair(i, j)),
            ];
            scores[cell(i, j)] = ways.into_iter().flatten().max().unwrap_or(0);
        }
    }
    let (mut edits, mut i, mut j) = (Vec::new(), start, start);
    while i < own.len() {
        let score = scores[cell(i, j)];
        let (edit, next) = if own[i] == wildcard {
            // Of equally good ends the last, so that a changed line after it keeps its distance from the end.
            let end = (j..=real.len()).rfind(|end| scores[cell(i + 1, *end)] == score).unwrap_or(j);
            (Edit::Wildcard(i, j..end), (i + 1, end))
        } else if j < real.len() && score == scores[cell(i + 1, j + 1)] + pair(i, j) {
            (if pair(i, j) == MATCH { Edit::Same(i, j) } else { Edit::Changed(i, j) }, (i + 1, j + 1))
        } else if score == scores[cell(i + 1, j)] {
            (Edit::Removed(i), (i + 1, j))
        } else {
            (Edit::Added(j), (i, j + 1))
        };
        edits.push(edit);
        (i, j) = next;
    }
    edits.extend((j..real.len()).map(Edit::Added));
    edits
}

fn plain(own: &[&str], real: &[&str], start: usize) -> Vec<Edit> {
    let (own_range, real_range, deadline) = (start..own.len(), start..real.len(), Some(Instant::now() + PATIENCE));
    let mut edits = Vec::new();
    for change in similar::capture_diff_deadline(Algorithm::Myers, own, own_range, real, real_range, deadline) {
        match change.as_tag_tuple() {
            (DiffTag::Equal, own, real) => edits.extend(own.zip(real).map(|(own, real)| Edit::Same(own, real))),
            (_, own, real) => edits.extend(own.map(Edit::Removed).chain(real.map(Edit::Added))),
        }
    }
    edits
}
