//! Joins a flow to the proxy that records and replays its program's HTTP traffic. A request that
//! could not be served fails the test, even one that the program sent as it ended.

mod builder;
mod requests;
mod shared;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use newb_core::base::error::{Error, Result};
use newb_core::terminal::Interrupt;
pub(crate) use shared::Shared;

use super::TestRun;
use super::run::or_panic;
pub(crate) use crate::http::Options;
use crate::http::{Http, HttpCassette, Proxy};

const NO_CASSETTE: &str =
    "A plain #[test] has no cassette. Use #[newb_test], or name one with `cassette` and call `finish`.";

/// One flow's proxy. It is dropped after the program has gone.
#[derive(Default)]
pub(super) struct Traffic(Option<Served>);

struct Served {
    proxy: Proxy,
    recording: Arc<HttpCassette>,
    run: Arc<TestRun>,
    /// With no runner, nobody looks for a fault after the flow has gone.
    in_plain_test: bool,
    fault_was_told: Cell<bool>,
}

impl Traffic {
    /// `env` is the program's whole environment, and `folders` are those that differ between runs.
    pub(super) fn start(
        run: &Arc<TestRun>,
        options: &Options,
        folders: Vec<(&'static str, PathBuf)>,
        env: &mut BTreeMap<OsString, OsString>,
    ) -> Result<Self> {
        if options.scope == Http::Off && options.base_urls.is_empty() {
            return Ok(Self(None));
        }
        let recording =
            run.traffic.recording.get_or_init(|| HttpCassette::open(&run.id, &run.settings, &run.masker)).clone()?;
        run.traffic.expects_requests.fetch_or(options.scope == Http::All || !options.base_urls.is_empty(), Relaxed);
        let mut options = Options { folders, ..options.clone() };
        options.base_urls.iter_mut().for_each(|(_, url)| *url = run.masker.expand(url));
        let proxy = Proxy::start(&recording, &options, run.settings.portable, env)?;
        let in_plain_test = TestRun::current().is_none();
        Ok(Self(Some(Served { proxy, recording, run: Arc::clone(run), in_plain_test, fault_was_told: false.into() })))
    }

    /// Starts a program that may reach no server but through the proxy. Its waits all end at the first
    /// fault in the test's traffic.
    pub(super) fn start_sealed<T: Send>(
        &self,
        start: impl FnOnce() -> Result<T> + Send,
        interrupt: fn(&T) -> Interrupt,
    ) -> Result<T> {
        let Some(served) = &self.0 else { return start() };
        let started = served.proxy.seal(start)?;
        // A `teardown` runs to its end, whatever has gone wrong before it.
        if served.recording.fault().is_ok() || !served.fault_was_told.get() {
            let interrupt = interrupt(&started);
            served.recording.on_fault(move || interrupt.trigger());
        }
        Ok(started)
    }

    /// Called after every step and as the flow ends.
    pub(super) fn check(&self) -> Result<()> {
        self.0.as_ref().map_or(Ok(()), Served::check)
    }

    /// Takes in what the program has sent by now, without waiting for any server.
    pub(super) fn catch_up(&self) {
        if let Some(served) = &self.0 {
            served.proxy.catch_up(Instant::now());
        }
    }

    /// Once the program has gone: sees its last requests through, so that a recording is whole.
    pub(super) fn drain(&self) -> Result<()> {
        self.0.iter().for_each(|served| served.proxy.drain());
        self.check()
    }

    fn served(&self) -> Result<&Served> {
        let cause = "newb does not see this flow's requests: it has no program, or `http` is off.";
        let served = self.0.as_ref().ok_or_else(|| Error::undecided(cause))?;
        served.run.traffic.checks_requests.store(true, Relaxed);
        Ok(served)
    }
}

impl Served {
    fn check(&self) -> Result<()> {
        self.recording.fault().map_err(|error| {
            self.fault_was_told.set(true);
            if self.has_no_cassette() { error.reword(|text| format!("{text}\n{NO_CASSETTE}")) } else { error }
        })
    }

    fn has_no_cassette(&self) -> bool {
        self.in_plain_test && self.run.id.file.as_os_str() == "unnamed"
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        self.proxy.drain();
        if self.has_no_cassette() && self.recording.has_news() {
            eprintln!("newb: the program's HTTP requests went to the real servers, unrecorded. {NO_CASSETTE}");
        }
        if self.in_plain_test && !self.fault_was_told.get() {
            or_panic(self.check());
            if !self.run.traffic.was_committed.load(Relaxed) {
                or_panic(self.recording.check_complete());
            }
        }
    }
}

pub(crate) mod public {
    pub use crate::http::{Http, Request, RequestCheck};
}
