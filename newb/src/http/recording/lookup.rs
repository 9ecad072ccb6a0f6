//! Finds the recorded reply for a request, or says why there is none. A reply is served once,
//! unless `http_repeat` covers its request.

use std::collections::{BTreeMap, BTreeSet};

use crate::http::format::Exchange;
use crate::http::headers::Sent;
use crate::http::mask::{IGNORED, Mask};
use crate::http::matching::MatchKey;
use crate::http::message::{self, Query};
use crate::http::varying::Varying;

/// The exchanges on disk, as one flow sees them.
pub(super) struct Index {
    by_key: BTreeMap<MatchKey, Vec<usize>>,
    /// The dates that the replies gave as `Last-Modified`.
    validators: BTreeSet<String>,
}

pub(super) struct Lookup<'a> {
    pub index: &'a Index,
    pub exchanges: &'a [Exchange],
    pub key: &'a MatchKey,
    pub sent: Sent<'a>,
}

impl Index {
    /// Recorded requests are masked again with this run's secrets. If the dummy token is `test`,
    /// the path `/test` then changes on both sides alike.
    pub(super) fn new(exchanges: &[Exchange], varying: &Varying, mask: &Mask) -> Self {
        // The first release kept some credentials that this run will learn.
        exchanges.iter().filter(|old| old.is_format_1).for_each(|old| mask.learn_request(&old.query));
        let mut by_key = BTreeMap::<MatchKey, Vec<usize>>::new();
        for (at, exchange) in exchanges.iter().enumerate() {
            let query = mask.query(&varying.normalise(&exchange.query), &varying.names);
            by_key.entry(MatchKey::of(&query, &varying.names)).or_default().push(at);
        }
        let dates = exchanges.iter().filter_map(|exchange| exchange.reply.as_ref()?.headers.get("last-modified"));
        Self { by_key, validators: dates.map(str::to_owned).collect() }
    }
}

impl Lookup<'_> {
    /// The exchanges with this key, in recorded order.
    fn candidates(&self) -> Vec<usize> {
        self.index.by_key.get(self.key).cloned().unwrap_or_else(|| {
            let keys = self.index.by_key.iter().filter(|(_, all)| all.iter().any(|&at| self.exchanges[at].is_format_1));
            let all = keys.filter(|(key, _)| key.covers(self.key)).flat_map(|(_, all)| all);
            all.copied().filter(|&at| self.exchanges[at].is_format_1).collect()
        })
    }

    fn distance(&self, at: usize) -> Result<usize, String> {
        self.sent.distance(&self.exchanges[at], &self.index.validators)
    }

    /// The first of `among` whose headers are nearest.
    fn best(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        let mut best = None;
        for (distance, at) in among.filter_map(|at| Some((self.distance(at).ok()?, at))) {
            if distance == 0 {
                return Some(at);
            }
            best = best.filter(|&(least, _)| least <= distance).or(Some((distance, at)));
        }
        best.map(|(_, at)| at)
    }

    /// Takes the exchange to replay.
    pub(super) fn take(&self, uses: &mut [Use], may_repeat: bool) -> Option<usize> {
        let candidates = self.candidates();
        let fresh = self.best(candidates.iter().copied().filter(|&at| uses[at] != Use::Served));
        let at = fresh.or_else(|| self.best(candidates.iter().copied().rev().filter(|_| may_repeat)))?;
        for &other in candidates.iter().filter(|_| may_repeat) {
            if uses[other] == Use::Unused && self.distance(other).is_ok() {
                uses[other] = Use::Spare;
            }
        }
        uses[at] = Use::Served;
        Some(at)
    }

    /// Why `take` found nothing for `masked`.
    pub(super) fn explain_miss(&self, uses: &[Use], masked: &Query) -> Option<String> {
        let (unused, served): (Vec<_>, Vec<_>) = self.candidates().into_iter().partition(|&at| uses[at] != Use::Served);
        let fault = |&at: &usize| self.distance(at).err();
        let count = served.iter().filter(|at| fault(at).is_none()).count();
        if let Some(fault) = unused.iter().chain(served.iter().filter(|_| count == 0)).find_map(fault) {
            return Some(fault);
        }
        let used = match count {
            0 => return self.key.explain_miss(self.index.by_key.keys()),
            1 => "It was recorded once, and that reply has been used.".to_owned(),
            count => format!("It was recorded {count} times, and those replies have been used."),
        };
        let request = format!("{} {}", masked.method, message::split_url(&masked.url).1.replace(IGNORED, "*"));
        Some(format!("{used}\nIf the program polls, add `http_repeat: [{request:?}]` to give it the last reply again."))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Unused,
    /// One more reply to a request that was made, and that may be made any number of times.
    Spare,
    Served,
}
