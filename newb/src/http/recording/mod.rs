//! One test's traffic, shared by all of its flows: what its cassette holds, and what was asked this
//! time. Only `commit` writes.

mod commit;
mod lookup;
mod reply;

use std::path::PathBuf;
use std::sync::Arc;

use lookup::{Index, Lookup, Use};
use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::{Gap, Masker, TestId, permit_recording};
use newb_core::settings::{RecordMode, Settings};
use parking_lot::Mutex;

use super::format::{self, Exchange};
use super::headers::Sent;
use super::mask::Mask;
use super::matching::MatchKey;
use super::message::{End, Query, Reply, Request};
use super::varying::Varying;
use super::varying::echo::Ids;
use super::{MAX_BODY, MAX_TRAFFIC, RequestCheck, Summary, too_large};

/// The folder, in the cassette folder, for HTTP traffic.
pub(crate) const FOLDER: &str = "http";
/// What a request counts for, besides its body, towards the limit on a test's traffic.
const OVERHEAD: usize = 2 << 10;

pub(crate) struct HttpCassette {
    path: PathBuf,
    mode: RecordMode,
    masker: Masker,
    on_disk: Option<Vec<Exchange>>,
    state: Mutex<State>,
    /// Apart from `state`, so that asking for it never waits on a large body.
    fault: Mutex<Fault>,
}

#[derive(Default)]
struct Fault {
    first: Option<Error>,
    /// To call when there is one.
    alarms: Vec<Box<dyn FnOnce() + Send>>,
}

#[derive(Default)]
struct State {
    flows: Vec<FlowRules>,
    log: Vec<LoggedRequest>,
    ids: Ids,
    /// For each exchange on disk.
    uses: Vec<Use>,
    bytes: usize,
    /// Some request names one of the test's folders, so a reply that does is not by chance.
    sent_a_folder: bool,
    has_unsealed_program: bool,
}

struct FlowRules {
    varying: Varying,
    repeat: Vec<RequestCheck>,
    /// With the number of secrets that its keys were made with.
    index: Option<(usize, Index)>,
}

struct LoggedRequest {
    flow: usize,
    query: Query,
    outcome: Outcome,
}

enum Outcome {
    Replayed(usize),
    /// As much as has come from the server.
    Forwarded(Option<Reply>),
    Refused,
}

/// What to do with a request.
pub(super) enum Dispatch {
    /// With no reply, the program is left waiting, as it was when this was recorded.
    Replay(Option<Reply>),
    Forward(RequestId),
}

/// The place for a reply that is on its way.
#[derive(Clone, Copy)]
pub(super) struct RequestId(usize);

impl HttpCassette {
    /// A damaged cassette is an error in every mode, so that none is overwritten unseen.
    pub(crate) fn open(test: &TestId, settings: &Settings, masker: &Masker) -> Result<Arc<Self>> {
        let path = test.cassette_path(FOLDER, settings);
        let on_disk = format::load(&path)?;
        let uses = vec![Use::Unused; on_disk.as_ref().map_or(0, Vec::len)];
        let state = Mutex::new(State { uses, ..State::default() });
        let (mode, masker) = (settings.record_mode, masker.clone());
        Ok(Arc::new(Self { path, mode, masker, on_disk, state, fault: Mutex::default() }))
    }

    /// A number that tells one flow's requests from another's.
    pub(super) fn add_flow(&self, varying: Varying, repeat: Vec<RequestCheck>) -> usize {
        let flows = &mut self.state.lock().flows;
        flows.push(FlowRules { varying, repeat, index: None });
        flows.len() - 1
    }

    /// The first thing that went wrong with the test's traffic. It stays, so nothing can swallow it.
    pub(crate) fn fault(&self) -> Result<()> {
        self.fault.lock().first.clone().map_or(Ok(()), Err)
    }

    /// Calls `alarm`, on any thread, as soon as there is a fault.
    pub(crate) fn on_fault(&self, alarm: impl FnOnce() + Send + 'static) {
        let mut fault = self.fault.lock();
        if fault.first.is_some() { alarm() } else { fault.alarms.push(Box::new(alarm)) }
    }

    /// Fails the test, and gives back the masked text of `error`.
    pub(super) fn fail(&self, error: Error) -> String {
        let error = error.reword(|text| self.mask().text(text));
        let mut fault = self.fault.lock();
        fault.first.get_or_insert_with(|| error.clone());
        fault.alarms.drain(..).for_each(|alarm| alarm());
        error.to_string()
    }

    pub(super) fn mask(&self) -> Mask {
        Mask::new(&self.masker)
    }

    fn replayable(&self) -> &[Exchange] {
        self.on_disk.as_deref().filter(|_| self.mode != RecordMode::All).unwrap_or_default()
    }

    pub(super) fn admit(&self, flow: usize, query: Query) -> Result<Dispatch> {
        let mut guard = self.state.lock();
        let state = &mut *guard;
        charge(&mut state.bytes, OVERHEAD + query.url.len() + query.body.len()).map_err(Error::undecided)?;
        let mask = self.mask();
        mask.learn_request(&query);
        let FlowRules { varying, repeat, index } = &mut state.flows[flow];
        state.sent_a_folder = state.sent_a_folder || varying.names_a_folder(&query);
        let normal = varying.normalise(&state.ids.query_as_recorded(&query));
        let masked = mask.query(&normal, &varying.names);

        let (exchanges, secrets) = (self.replayable(), self.masker.secrets().len());
        index.take_if(|(known, _)| *known != secrets);
        let build = || (secrets, Index::new(exchanges, varying, &mask));
        let (_, index) = index.get_or_insert_with(build);
        let (key, sent) =
            (MatchKey::of(&masked, &varying.names), Sent { headers: &normal.headers, mask: &mask, varying });
        let lookup = Lookup { index, exchanges, key: &key, sent };
        let request = Request { query, masked_url: String::new(), status: None };
        let may_repeat = repeat.iter().any(|check| check.matches(&request, &self.masker));
        let query = request.query;

        let (outcome, verdict) = if let Some(at) = lookup.take(&mut state.uses, may_repeat) {
            let recorded = &exchanges[at];
            let mut reply = recorded.reply.as_ref().map(|reply| mask.restore(reply, &query.url));
            state.ids.echo(varying, &query, recorded, reply.as_mut().unwrap_or(&mut Reply::default()));
            if let Some(reply) = &mut reply {
                varying.restore_folders(reply);
                reply::finish(reply, &recorded.query.headers, &query.headers);
            }
            (Outcome::Replayed(at), Ok(Dispatch::Replay(reply)))
        } else if let Err(refusal) = permit_recording(self.mode, &self.path, self.on_disk.is_some(), Gap::Missing) {
            // Only the first fault is shown, and the search is slow.
            let detail = self.fault().ok().and_then(|()| lookup.explain_miss(&state.uses, &masked));
            let asked = format!("The program sent {} {}", masked.method, text::shorten(&masked.url, 300));
            let explain = |refusal: &str| {
                [Some(asked), detail, Some(refusal.to_owned())].into_iter().flatten().collect::<Vec<_>>().join("\n")
            };
            (Outcome::Refused, Err(refusal.reword(explain)))
        } else {
            (Outcome::Forwarded(None), Ok(Dispatch::Forward(RequestId(state.log.len()))))
        };
        state.log.push(LoggedRequest { flow, query, outcome });
        verdict
    }

    /// Keeps the head of a reply.
    pub(super) fn begin(&self, request_id: RequestId, reply: Reply) {
        self.mask().learn_reply(&reply);
        self.state.lock().log[request_id.0].outcome = Outcome::Forwarded(Some(reply));
    }

    /// Keeps more of a reply's body, and how the body ends if nothing follows.
    pub(super) fn extend(&self, request_id: RequestId, data: &[u8], end: End) -> Result<(), String> {
        let state = &mut *self.state.lock();
        if let Outcome::Forwarded(Some(reply)) = &mut state.log[request_id.0].outcome {
            if reply.body.len() + data.len() > MAX_BODY {
                return Err(too_large("the reply"));
            }
            charge(&mut state.bytes, data.len())?;
            reply.body.extend_from_slice(data);
            reply.end = end;
            // Before the program can show it.
            if end == End::Whole {
                self.mask().learn_reply(reply)
            } else {
                self.mask().learn_piece(data, &reply.headers)
            }
        }
        Ok(())
    }

    fn reply_of<'a>(&'a self, entry: &'a LoggedRequest) -> Option<&'a Reply> {
        match &entry.outcome {
            Outcome::Replayed(at) => self.replayable()[*at].reply.as_ref(),
            Outcome::Forwarded(reply) => reply.as_ref(),
            Outcome::Refused => None,
        }
    }

    /// One flow's requests, in order of arrival, but for the first `skip`.
    pub(super) fn requests(&self, flow: usize, skip: usize) -> Vec<Request> {
        let (mask, state) = (self.mask(), self.state.lock());
        let request = |entry: &LoggedRequest| Request {
            query: entry.query.clone(),
            masked_url: mask.url(&entry.query.url),
            status: self.reply_of(entry).map(|reply| reply.status),
        };
        state.log.iter().filter(|entry| entry.flow == flow).skip(skip).map(request).collect()
    }

    /// A mask that knows the credentials in unfinished replies too.
    fn final_mask(&self, state: &State) -> Mask {
        for entry in &state.log {
            if let Outcome::Forwarded(Some(reply)) = &entry.outcome
                && reply.end != End::Whole
            {
                self.mask().learn_reply(reply);
            }
        }
        self.mask()
    }

    /// `entry` as a cassette would hold it.
    fn stored(&self, state: &State, entry: &LoggedRequest, mask: &Mask) -> Result<Exchange> {
        if let Outcome::Replayed(at) = entry.outcome {
            return Ok(self.replayable()[at].clone());
        }
        let (varying, live) = (&state.flows[entry.flow].varying, self.reply_of(entry));
        let normal = varying.normalise(&state.ids.query_as_recorded(&entry.query));
        let mut query = mask.query(&normal, &varying.names);
        query.headers.0.extend(Sent { headers: &normal.headers, mask, varying }.stored(live));
        let edit = |reply: &mut Reply| {
            state.ids.reply_as_recorded(reply);
            if state.sent_a_folder {
                varying.hide_folders(reply);
            }
        };
        let reply = live.map(|live| reply::store(live, &entry.query.url, mask, edit)).transpose();
        let reply = reply.map_err(|cause| {
            let (Query { method, url, .. }, opt_out) = (&query, super::OPT_OUT);
            Error::undecided(format!("Cannot record the reply to {method} {url}: {cause}\n{opt_out}"))
        })?;
        Ok(Exchange::new(query, reply))
    }

    /// Every exchange of the test, masked, in order of arrival.
    pub(crate) fn exchanges(&self) -> Vec<Summary> {
        let state = self.state.lock();
        let mask = self.final_mask(&state);
        let summarise = |entry: &LoggedRequest| {
            let source = match entry.outcome {
                Outcome::Replayed(_) => "replayed",
                Outcome::Forwarded(_) => "recorded",
                Outcome::Refused => "refused",
            };
            let unreadable = |_| Exchange::new(mask.query(&entry.query, &[]), None);
            Summary::of(&self.stored(&state, entry, &mask).unwrap_or_else(unreadable), source)
        };
        state.log.iter().map(summarise).collect()
    }

    /// Notes that the system would not let a program's connections be watched.
    pub(super) fn note_unsealed(&self) {
        self.state.lock().has_unsealed_program = true;
    }

    pub(crate) fn has_unsealed_program(&self) -> bool {
        self.state.lock().has_unsealed_program
    }

    /// Whether no request has come.
    pub(crate) fn is_unused(&self) -> bool {
        self.state.lock().log.is_empty()
    }

    /// Whether `commit` has anything to write.
    pub(crate) fn has_news(&self) -> bool {
        self.state.lock().log.iter().any(|entry| matches!(entry.outcome, Outcome::Forwarded(_)))
    }
}

fn charge(total: &mut usize, bytes: usize) -> Result<(), String> {
    *total += bytes;
    if *total > MAX_TRAFFIC {
        return Err(format!("The test's HTTP traffic is larger than the limit of {} MiB.", MAX_TRAFFIC >> 20));
    }
    Ok(())
}
