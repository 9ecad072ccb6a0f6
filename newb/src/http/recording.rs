//! One test's traffic, shared by all of its flows: what its cassette holds, and what was asked this
//! time. Each recorded reply is served once, and only `commit` writes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::format::{self, Exchange};
use super::mask::{Learnt, Mask};
use super::matching::Key;
use super::message::{End, Query, Reply, Request};
use super::{MAX_BODY, MAX_TRAFFIC, Summary, lock, too_large};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::cassette::{Gap, Masker, TestId, permit_recording};
use crate::settings::{RecordMode, Settings};

/// The folder, in the cassette folder, for HTTP traffic.
pub(crate) const SHELF: &str = "http";
/// What a request counts for, besides its body, towards the limit on a test's traffic.
const OVERHEAD: usize = 2 << 10;

pub(crate) struct Recording {
    path: PathBuf,
    mode: RecordMode,
    masker: Masker,
    on_disk: Option<Vec<Exchange>>,
    state: Mutex<State>,
    /// Apart from `state`, so that asking for it never waits on a large body.
    fault: Mutex<Option<Error>>,
}

#[derive(Default)]
struct State {
    flows: usize,
    log: Vec<Entry>,
    learnt: Learnt,
    /// For each exchange on disk, whether it has been served.
    served: Vec<bool>,
    index: Option<Index>,
    bytes: usize,
}

/// The exchanges on disk by key. The keys depend on what is ignored, and on the secrets.
struct Index {
    ignore: Arc<[String]>,
    secrets: usize,
    by_key: BTreeMap<Key, Vec<usize>>,
}

struct Entry {
    flow: usize,
    query: Query,
    ignore: Arc<[String]>,
    outcome: Outcome,
}

enum Outcome {
    Replayed(usize),
    /// As much as has come from the server.
    Forwarded(Option<Reply>),
    Refused,
}

/// What to do with a request.
pub(super) enum Verdict {
    /// With no reply, the program is left waiting, as it was when this was recorded.
    Replay(Option<Reply>),
    Forward(Ticket),
}

/// The place for a reply that is on its way.
#[derive(Clone, Copy)]
pub(super) struct Ticket(usize);

impl Recording {
    /// A damaged cassette is an error in every mode, so that none is overwritten unseen.
    pub(crate) fn open(test: &TestId, settings: &Settings, masker: &Masker) -> Result<Arc<Self>> {
        let path = test.cassette_path(SHELF, settings);
        let on_disk = format::load(&path)?;
        let state = Mutex::new(State { served: vec![false; on_disk.as_ref().map_or(0, Vec::len)], ..State::default() });
        let (mode, masker) = (settings.record_mode, masker.clone());
        Ok(Arc::new(Self { path, mode, masker, on_disk, state, fault: Mutex::default() }))
    }

    /// A number that tells one flow's requests from another's.
    pub(super) fn enrol(&self) -> usize {
        let mut state = lock(&self.state);
        state.flows += 1;
        state.flows
    }

    /// The first thing that went wrong with the test's traffic. It stays, so nothing can swallow it.
    pub(crate) fn fault(&self) -> Result<()> {
        lock(&self.fault).clone().map_or(Ok(()), Err)
    }

    /// Fails the test, and gives back the masked text of `error`.
    pub(super) fn fail(&self, error: Error) -> String {
        let error = error.reword(|text| self.mask().text(text));
        lock(&self.fault).get_or_insert_with(|| error.clone());
        error.to_string()
    }

    pub(super) fn mask(&self) -> Mask {
        Mask::new(&self.masker, &lock(&self.state).learnt)
    }

    fn replayable(&self) -> &[Exchange] {
        self.on_disk.as_deref().filter(|_| self.mode != RecordMode::All).unwrap_or_default()
    }

    pub(super) fn admit(&self, flow: usize, query: Query, ignore: &Arc<[String]>) -> Result<Verdict> {
        let mut guard = lock(&self.state);
        let state = &mut *guard;
        charge(&mut state.bytes, OVERHEAD + query.url.len() + query.body.len()).map_err(Error::undecided)?;
        state.learnt.study(&query.url, &query.headers, &query.body);
        let mask = Mask::new(&self.masker, &state.learnt);
        let masked = mask.query(&query, ignore);
        let key = Key::of(&masked, ignore);

        let secrets = self.masker.secrets().len();
        state.index.take_if(|index| index.ignore != *ignore || index.secrets != secrets);
        let by_key = &state.index.get_or_insert_with(|| self.index(ignore, secrets)).by_key;
        let same = by_key.get(&key).map_or(&[][..], Vec::as_slice);

        let (outcome, verdict) = if let Some(&next) = same.iter().find(|&&at| !state.served[at]) {
            state.served[next] = true;
            let reply = self.replayable()[next].reply.as_ref().map(|reply| mask.restore(reply, &query.url));
            (Outcome::Replayed(next), Ok(Verdict::Replay(reply)))
        } else if let Err(refusal) = permit_recording(self.mode, &self.path, self.on_disk.is_some(), Gap::Missing) {
            let detail = match same.len() {
                // Only the first fault is shown, and the search is slow.
                0 if self.fault().is_err() => None,
                0 => key.explain_miss(by_key.keys()),
                1 => Some("It was recorded once, and that reply has been used.".to_owned()),
                count => Some(format!("It was recorded {count} times, and those replies have been used.")),
            };
            let asked = format!("The program sent {} {}", masked.method, text::shorten(&masked.url, 300));
            let explain = |refusal: &str| {
                [Some(asked), detail, Some(refusal.to_owned())].into_iter().flatten().collect::<Vec<_>>().join("\n")
            };
            (Outcome::Refused, Err(refusal.reword(explain)))
        } else {
            (Outcome::Forwarded(None), Ok(Verdict::Forward(Ticket(state.log.len()))))
        };
        state.log.push(Entry { flow, query, ignore: Arc::clone(ignore), outcome });
        verdict
    }

    /// Recorded requests are masked again with this run's secrets. If the dummy token is `test`,
    /// the path `/test` then changes on both sides alike.
    fn index(&self, ignore: &Arc<[String]>, secrets: usize) -> Index {
        let mask = Mask::new(&self.masker, &Learnt::default());
        let mut by_key = BTreeMap::<Key, Vec<usize>>::new();
        for (at, exchange) in self.replayable().iter().enumerate() {
            by_key.entry(Key::of(&mask.query(&exchange.query, ignore), ignore)).or_default().push(at);
        }
        Index { ignore: Arc::clone(ignore), secrets, by_key }
    }

    /// Keeps the head of a reply.
    pub(super) fn begin(&self, ticket: Ticket, reply: Reply) {
        lock(&self.state).log[ticket.0].outcome = Outcome::Forwarded(Some(reply));
    }

    /// Keeps more of a reply's body, and how the body ends if nothing follows.
    pub(super) fn extend(&self, ticket: Ticket, data: &[u8], end: End) -> Result<(), String> {
        let state = &mut *lock(&self.state);
        if let Outcome::Forwarded(Some(reply)) = &mut state.log[ticket.0].outcome {
            if reply.body.len() + data.len() > MAX_BODY {
                return Err(too_large("the reply"));
            }
            charge(&mut state.bytes, data.len())?;
            reply.body.extend_from_slice(data);
            reply.end = end;
        }
        Ok(())
    }

    fn reply_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a Reply> {
        match &entry.outcome {
            Outcome::Replayed(at) => self.replayable()[*at].reply.as_ref(),
            Outcome::Forwarded(reply) => reply.as_ref(),
            Outcome::Refused => None,
        }
    }

    /// One flow's requests, in order of arrival, but for the first `skip`.
    pub(super) fn requests(&self, flow: usize, skip: usize) -> Vec<Request> {
        let (mask, state) = (self.mask(), lock(&self.state));
        let request = |entry: &Entry| Request {
            query: entry.query.clone(),
            masked_url: mask.url(&entry.query.url),
            status: self.reply_of(entry).map(|reply| reply.status),
        };
        state.log.iter().filter(|entry| entry.flow == flow).skip(skip).map(request).collect()
    }

    /// A mask that knows the credentials in every reply too, wherever they first appeared.
    fn final_mask(&self, state: &mut State) -> Mask {
        for entry in &state.log {
            if let Outcome::Forwarded(Some(reply)) = &entry.outcome {
                state.learnt.study_reply(reply);
            }
        }
        Mask::new(&self.masker, &state.learnt)
    }

    fn stored(&self, entry: &Entry, mask: &Mask) -> Result<Exchange> {
        if let Outcome::Replayed(at) = entry.outcome {
            return Ok(self.replayable()[at].clone());
        }
        let query = mask.query(&entry.query, &entry.ignore);
        let reply = self.reply_of(entry).map(|reply| mask.reply(reply, &entry.query.url)).transpose();
        let reply = reply.map_err(|cause| {
            let (Query { method, url, .. }, opt_out) = (&query, super::OPT_OUT);
            Error::undecided(format!("Cannot record the reply to {method} {url}: {cause}\n{opt_out}"))
        })?;
        Ok(Exchange { query, reply })
    }

    /// Every exchange of the test, masked, in order of arrival.
    pub(crate) fn exchanges(&self) -> Vec<Summary> {
        let mut state = lock(&self.state);
        let mask = self.final_mask(&mut state);
        let summarise = |entry: &Entry| {
            let source = match entry.outcome {
                Outcome::Replayed(_) => "replayed",
                Outcome::Forwarded(_) => "recorded",
                Outcome::Refused => "refused",
            };
            let unreadable = |_| Exchange { query: mask.query(&entry.query, &entry.ignore), reply: None };
            Summary::of(&self.stored(entry, &mask).unwrap_or_else(unreadable), source)
        };
        state.log.iter().map(summarise).collect()
    }

    pub(crate) fn has_cassette(&self) -> bool {
        self.on_disk.is_some()
    }

    /// Whether no request has come.
    pub(crate) fn is_unused(&self) -> bool {
        lock(&self.state).log.is_empty()
    }

    /// Whether `commit` has anything to write.
    pub(crate) fn has_news(&self) -> bool {
        lock(&self.state).log.iter().any(|entry| matches!(entry.outcome, Outcome::Forwarded(_)))
    }

    /// Saves the exchanges that this run used, if any of them is new. The text says what changed.
    pub(crate) fn commit(&self) -> Result<Option<String>> {
        self.fault()?;
        let shown = self.path.display();
        if !self.has_news() {
            let outdated = self.mode == RecordMode::All && self.on_disk.is_some();
            if outdated {
                let removal = std::fs::remove_file(&self.path);
                removal.map_err(|cause| Error::undecided(format!("Cannot remove the cassette {shown}: {cause}.")))?;
            }
            return Ok(outdated.then(|| format!("removed {shown}: the test makes no HTTP request now")));
        }
        let mut state = lock(&self.state);
        let mask = self.final_mask(&mut state);
        let (mut exchanges, mut changes, mut bytes) = (Vec::new(), Vec::new(), 0);
        let mark = |sign: char, query: &Query| format!("  {sign} {} {}", query.method, text::shorten(&query.url, 200));
        for entry in &state.log {
            let exchange = self.stored(entry, &mask)?;
            charge(&mut bytes, exchange.reply.as_ref().map_or(0, |reply| reply.body.len()))
                .map_err(Error::undecided)?;
            changes.extend(matches!(entry.outcome, Outcome::Forwarded(_)).then(|| mark('+', &exchange.query)));
            exchanges.push((Key::of(&exchange.query, &entry.ignore), exchange));
        }
        let unused = self.replayable().iter().zip(&state.served).filter(|(_, served)| !**served);
        changes.splice(..0, unused.map(|(exchange, _)| mark('-', &exchange.query)));
        if changes.len() > 20 {
            let rest = format!("  and {} more", changes.len() - 20);
            changes.splice(20.., [rest]);
        }
        // Concurrent requests arrive in any order. The sort is stable, so equal ones keep theirs.
        exchanges.sort_by(|a, b| a.0.cmp(&b.0));
        format::save(&self.path, exchanges.into_iter().map(|(_, exchange)| exchange))?;
        Ok(Some(format!("recorded HTTP traffic in {shown}\n{}", changes.join("\n"))))
    }
}

fn charge(total: &mut usize, bytes: usize) -> Result<(), String> {
    *total += bytes;
    if *total > MAX_TRAFFIC {
        return Err(format!("The test's HTTP traffic is larger than the limit of {} MiB.", MAX_TRAFFIC >> 20));
    }
    Ok(())
}
