//! The end of a test that has passed so far. It fails if the program left out what it must send;
//! otherwise what is new is saved, beside all that the cassette had and that is still true.

use std::collections::BTreeMap;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::settings::RecordMode;

use super::lookup::Use;
use super::{HttpCassette, Outcome, State, charge};
use crate::http::format::{self, Exchange};
use crate::http::mask::Mask;
use crate::http::matching::MatchKey;
use crate::http::message::{self, Query};
use crate::http::varying::echo;

/// Methods that change nothing on a server, so a program that has a cache may leave them out.
const READS: [&str; 9] = ["GET", "HEAD", "OPTIONS", "TRACE", "QUERY", "PROPFIND", "REPORT", "SEARCH", "LIST"];
const MAX_LISTED: usize = 20;

impl HttpCassette {
    /// The text says what changed, if anything did.
    pub(crate) fn commit(&self) -> Result<Option<String>> {
        self.fault()?;
        let shown = self.path.display();
        let has_news = self.has_news();
        let state = self.state.lock();
        let mask = self.final_mask(&state);
        let new = if has_news { self.new_exchanges(&state, &mask)? } else { Vec::new() };
        let replaced = self.account_for_unused(&state, &new)?;
        if new.is_empty() {
            let outdated = self.mode == RecordMode::All && self.on_disk.is_some();
            if outdated {
                let removal = std::fs::remove_file(&self.path);
                removal.map_err(|cause| Error::undecided(format!("Cannot remove the cassette {shown}: {cause}.")))?;
            }
            return Ok(outdated.then(|| format!("removed {shown}: the test makes no HTTP request now")));
        }
        let old = self.replayable();
        let removed = replaced.iter().map(|&at| ("- ", &old[at].query));
        let changes = list(removed.chain(new.iter().map(|exchange| ("+ ", &exchange.query))));
        let kept = old.iter().enumerate().filter(|(at, _)| replaced.binary_search(at).is_err());
        let mut exchanges: Vec<Exchange> = kept.map(|(_, exchange)| exchange.clone()).chain(new).collect();
        // Concurrent requests arrive in any order. The sort is stable, so equal ones keep theirs.
        let ignored: Vec<String> = state.flows.iter().flat_map(|flow| flow.varying.names.clone()).collect();
        exchanges.sort_by_cached_key(|exchange| MatchKey::of(&exchange.query, &ignored));
        format::save(&self.path, exchanges.into_iter().map(|exchange| self.masker.apply(exchange)).collect())?;
        let redacted = mask.summary().map(|list| format!("\n  redacted: {list}")).unwrap_or_default();
        Ok(Some(format!("recorded HTTP traffic in {shown}\n{changes}{redacted}")))
    }

    /// What `commit` would find left out, for a test that ends with none.
    pub(crate) fn check_complete(&self) -> Result<()> {
        if self.has_news() { Ok(()) } else { self.account_for_unused(&self.state.lock(), &[]).map(drop) }
    }

    fn new_exchanges(&self, state: &State, mask: &Mask) -> Result<Vec<Exchange>> {
        let (mut exchanges, mut bytes) = (Vec::new(), 0);
        for entry in state.log.iter().filter(|entry| matches!(entry.outcome, Outcome::Forwarded(_))) {
            let exchange = self.stored(state, entry, mask)?;
            let length = exchange.reply.as_ref().map_or(0, |reply| reply.body.len());
            charge(&mut bytes, length).map_err(Error::undecided)?;
            let ignored = state.flows[entry.flow].varying.ignored_in(&state.ids.query_as_recorded(&entry.query));
            exchanges.push((exchange, ignored));
        }
        echo::mark_echoed(&mut exchanges);
        Ok(exchanges.into_iter().map(|(exchange, _)| exchange).collect())
    }

    /// Gives the recorded writes whose place a new one takes, in order. Any other that was not sent
    /// is an error, and so is sending nothing.
    fn account_for_unused(&self, state: &State, new: &[Exchange]) -> Result<Vec<usize>> {
        let (old, shown) = (self.replayable(), self.path.display());
        let remedy = "If that is right, run the test with RECORD_MODE=all, and commit the change.";
        if state.log.is_empty() && !old.is_empty() {
            let recorded = list(old.iter().map(|exchange| ("", &exchange.query)));
            return Err(Error::undecided(format!(
                "The program sent no HTTP request, though the cassette {shown} has:\n{recorded}\n{remedy}"
            )));
        }
        let is_left_out = |&at: &usize| state.uses[at] == Use::Unused && !READS.contains(&&*old[at].query.method);
        let (mut missing, mut replaced) = ((0..old.len()).filter(is_left_out).collect::<Vec<_>>(), Vec::new());
        let mut spare: Vec<&Query> = new.iter().map(|exchange| &exchange.query).collect();
        // A write to the same place is the likelier heir; then any with the same method.
        for by_place in [true, false] {
            let kind = |query: &Query| {
                let (origin, path, _) = message::split_url(if by_place { &query.url } else { "" });
                format!("{} {origin}{path}", query.method)
            };
            let mut by_kind = BTreeMap::<String, Vec<&Query>>::new();
            spare.into_iter().for_each(|query| by_kind.entry(kind(query)).or_default().push(query));
            let has_heir = |at: &mut usize| by_kind.get_mut(&kind(&old[*at].query)).and_then(Vec::pop).is_some();
            replaced.extend(missing.extract_if(.., has_heir));
            spare = by_kind.into_values().flatten().collect();
        }
        if !missing.is_empty() {
            let missing = list(missing.iter().map(|&at| ("", &old[at].query)));
            return Err(Error::undecided(format!(
                "The program did not send what it sent when the cassette {shown} was recorded:\n{missing}\n{remedy}"
            )));
        }
        replaced.sort_unstable();
        Ok(replaced)
    }
}

/// Requests, one on each line, with a mark before each.
fn list<'a>(mut requests: impl Iterator<Item = (&'static str, &'a Query)>) -> String {
    let line = |(mark, query): (&str, &Query)| format!("  {mark}{} {}", query.method, text::shorten(&query.url, 200));
    let mut lines: Vec<String> = requests.by_ref().take(MAX_LISTED).map(line).collect();
    lines.extend(Some(requests.count()).filter(|&rest| rest > 0).map(|rest| format!("  and {rest} more")));
    lines.join("\n")
}
