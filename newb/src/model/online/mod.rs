//! The models that are really asked. Every request passes through `Online`, so each service gets
//! the same limit on requests, the same memory of a bad key, and errors with no key in them.

mod anthropic;
mod claude;
mod custom_headers;
mod endpoint;
mod openai;
mod retry;
mod route;
mod schema;
mod transport;
mod truncation;

use std::collections::BTreeMap;
use std::sync::Arc;

use async_lock::Semaphore;
use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::base::secret::Secret;
use newb_core::base::text;
use newb_core::cassette::{Masked, Masker};
use newb_core::settings::Settings;
use parking_lot::Mutex;
use route::Route;
pub(super) use route::{check_name, describe};

use super::choice::Named;
use super::{Model, Reply, Request};

/// The largest reply that is read, in bytes. Real ones are a few kilobytes.
const MAX_REPLY_BYTES: usize = 8 << 20;

/// Tokens allowed on top of a request's `max_tokens`, for a model whose reasoning counts towards it.
const ROOM_TO_REASON: u32 = 8192;

/// How much of a service's own words an error quotes, in characters.
const MAX_QUOTED: usize = 400;

/// Fatal errors so far, by `Online::identity`. They would only happen again.
static REFUSALS: Mutex<BTreeMap<String, Error>> = Mutex::new(BTreeMap::new());

/// The requests under way in this process, whatever the model or test, by their `max_requests`.
static REQUESTS: Mutex<BTreeMap<usize, Arc<Semaphore>>> = Mutex::new(BTreeMap::new());

/// One way of reaching a model. Its errors go on from "The model `NAME` gave no answer: ".
trait Service: Send + Sync {
    fn ask(&self, request: &Masked<Request>) -> Result<Reply>;

    /// Where requests go and with what credential, for people.
    fn describe(&self) -> String;
}

struct Online {
    name: String,
    service: Box<dyn Service>,
    /// Equal for two models exactly when a refusal of one holds for the other.
    identity: String,
    requests: Arc<Semaphore>,
    masker: Masker,
}

pub(super) fn connect(settings: &Settings, named: Option<Named>, masker: &Masker) -> Result<Option<Arc<dyn Model>>> {
    let Some(Route { name, service }) = route::find(settings, named)? else { return Ok(None) };
    let keys: Vec<&str> = settings.credentials.iter().map(|(_, key)| key.expose()).collect();
    let identity = text::digest(format!("{:?}", (&name, service.describe(), keys)));
    let limit = settings.max_requests;
    let requests = Arc::clone(REQUESTS.lock().entry(limit).or_insert_with(|| Arc::new(Semaphore::new(limit))));
    Ok(Some(Arc::new(Online { name, service, identity, requests, masker: masker.clone() })))
}

impl Model for Online {
    fn name(&self) -> &str {
        &self.name
    }

    fn reply(&self, request: &Request) -> Result<Reply> {
        let _permit = self.requests.acquire_blocking();
        if let Some(refusal) = REFUSALS.lock().get(&self.identity) {
            return Err(refusal.clone());
        }
        let request = &self.masker.apply(request.clone());
        let read_whole = |reply: Reply| truncation::check(request, reply.usage.input).map(|()| reply);
        self.service.ask(request).and_then(read_whole).and_then(not_empty).map_err(|error| {
            let error = error.reword(|cause| format!("The model `{}` gave no answer: {cause}", self.name));
            match error.kind() {
                // Requests that were under way together all tell of the first refusal.
                ErrorKind::Fatal => REFUSALS.lock().entry(self.identity.clone()).or_insert(error).clone(),
                _ => error,
            }
        })
    }
}

fn not_empty(reply: Reply) -> Result<Reply> {
    if reply.text.trim().is_empty() && reply.calls.is_empty() {
        return Err(Error::undecided("its reply was empty. Try again, or try another model."));
    }
    Ok(reply)
}

/// The error for a reply that ended for any reason but being complete.
fn stopped(reason: &str) -> Error {
    let what = match reason {
        "max_tokens" | "max_output_tokens" | "length" => {
            format!("its reply was cut off at the limit on tokens (`{reason}`). Ask for less, or try another model.")
        }
        "model_context_window_exceeded" => {
            format!("its reply was cut off at the end of its context (`{reason}`). Use a model with a larger one.")
        }
        "refusal" | "content_filter" => format!("it refused (`{reason}`). Reword the test, or try another model."),
        "schema_enforcement_failed" => format!("it could not reply in the form asked for (`{reason}`). Try again."),
        _ => format!("it stopped before the end of its reply (`{reason}`). Try again."),
    };
    Error::undecided(what)
}

fn malformed(what: impl std::fmt::Display) -> Error {
    Error::undecided(format!("its reply was malformed: {what}."))
}

/// The credentials that one service is given.
#[derive(Default)]
struct Secrets(Masker);

impl Secrets {
    fn add(&self, name: &str, secret: &Secret) {
        self.0.hide(name, secret.clone());
    }

    fn mask(&self, text: &str) -> String {
        self.0.mask(text)
    }

    /// Outside text made fit for an error. It is masked first, as a cut could halve a key.
    fn quote(&self, text: &str) -> String {
        one_line(&self.mask(text))
    }
}

fn one_line(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty()).collect();
    text::shorten(&words.join(" "), MAX_QUOTED)
}

/// A count as a service reports it, or 0. Kept small enough that sums cannot overflow.
fn token_count(value: &serde_json::Value) -> u64 {
    value.as_u64().unwrap_or(0).min(u32::MAX.into())
}
