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
mod service;
mod transport;
mod truncation;

use std::collections::BTreeMap;
use std::sync::Arc;

use async_lock::Semaphore;
use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::base::text;
use newb_core::cassette::Masker;
use newb_core::settings::Settings;
use parking_lot::Mutex;
use route::Route;
pub(super) use route::{check_name, describe};
use service::Service;

use super::name::Named;
use super::{Model, Reply, Request};

/// Fatal errors so far, by `Online::identity`. They would only happen again.
static REFUSALS: Mutex<BTreeMap<String, Error>> = Mutex::new(BTreeMap::new());

/// The requests under way in this process, whatever the model or test, by their `max_requests`.
static REQUESTS: Mutex<BTreeMap<usize, Arc<Semaphore>>> = Mutex::new(BTreeMap::new());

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
