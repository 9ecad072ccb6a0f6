//! Gives each expected line a real line of its own, in any order.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::align::{Edit, LineRule, likeness};
use super::line::ANY_LINES;

/// Past this many pairs, lines that are left over are not searched for their nearest.
const MAX_PAIRS: usize = 1 << 20;

/// In the expected order, and then the real lines that are left over. An expected line that
/// `is_literal` accepts only its own text.
pub(super) fn edits(
    own: &[&str],
    real: &[&str],
    is_literal: &dyn Fn(&str) -> bool,
    accepts: LineRule<'_>,
) -> Vec<Edit> {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    real.iter().enumerate().rev().for_each(|(at, line)| places.entry(line).or_default().push(at));
    let (literal, patterns): (Vec<usize>, Vec<usize>) =
        (0..own.len()).filter(|at| own[*at] != ANY_LINES).partition(|at| is_literal(own[*at]));
    let mut partners = vec![None; own.len()];
    for at in literal {
        partners[at] = places.get_mut(own[at]).and_then(Vec::pop);
    }
    let mut pairs = Pairs { partners, free: places.into_values().flatten().collect(), held: Vec::new() };
    for at in patterns {
        pairs.add(at, &|pattern, line| accepts(own[pattern], real[line]));
    }

    let Pairs { partners, mut free, .. } = pairs;
    let is_small = partners.iter().filter(|line| line.is_none()).count().saturating_mul(free.len()) <= MAX_PAIRS;
    let edit = |(at, partner): (usize, Option<usize>)| match partner {
        Some(line) => Edit::Same(at, line),
        None if own[at] == ANY_LINES => Edit::Wildcard(at, 0..0),
        None => {
            let nearest =
                is_small.then(|| free.iter().rev().max_by_key(|line| likeness(own[at], real[**line])).copied());
            nearest
                .flatten()
                .and_then(|line| free.take(&line))
                .map_or(Edit::Removed(at), |line| Edit::Changed(at, line))
        }
    };
    let mut edits: Vec<Edit> = partners.into_iter().enumerate().map(edit).collect();
    if !own.contains(&ANY_LINES) {
        edits.extend(free.into_iter().map(Edit::Added));
    }
    edits
}

struct Pairs {
    /// For each expected line, its real one.
    partners: Vec<Option<usize>>,
    free: BTreeSet<usize>,
    /// The patterns that have a line, which they would swap for another.
    held: Vec<usize>,
}

impl Pairs {
    /// Finds a line for a pattern, moving earlier patterns to other lines if it must.
    fn add(&mut self, pattern: usize, accepts: &dyn Fn(usize, usize) -> bool) {
        let mut wanted_by: HashMap<usize, usize> = HashMap::new();
        let mut queue = VecDeque::from([pattern]);
        while let Some(next) = queue.pop_front() {
            if let Some(line) = self.free.iter().copied().find(|line| accepts(next, *line)) {
                self.free.remove(&line);
                let (mut taker, mut line) = (Some(next), Some(line));
                while let Some(at) = taker {
                    line = std::mem::replace(&mut self.partners[at], line);
                    taker = wanted_by.get(&at).copied();
                }
                return self.held.push(pattern);
            }
            for &holder in &self.held {
                if !wanted_by.contains_key(&holder) && self.partners[holder].is_some_and(|line| accepts(next, line)) {
                    wanted_by.insert(holder, next);
                    queue.push_back(holder);
                }
            }
        }
    }
}
