//! Joins a flow to the proxy that records and replays its program's HTTP traffic. A request that
//! could not be served fails the test, even one that the program sent as it ended.

mod requests;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use newb_core::base::error::{Error, Result};
use newb_core::terminal::Interrupt;

use super::{Builder, TestRun, or_panic};
pub(crate) use crate::http::Options;
use crate::http::{Http, HttpCassette, Proxy, Summary};

const NONE_SEEN: &str = "newb saw no HTTP request, so nothing was recorded or replayed.";
const UNSEALED: &str = "Here newb cannot watch the program's connections, so any that went round the proxy were live.\n\
    A program that ignores proxies, as Node's `fetch` may, must take its server's URL from a variable in `base_urls`.";
const NO_CASSETTE: &str =
    "A plain #[test] has no cassette. Use #[newb_test], or name one with `cassette` and call `finish`.";

/// What all of a test's flows share. The cassette is opened when the first of them needs it.
#[derive(Default)]
pub(crate) struct Shared {
    recording: OnceLock<Result<Arc<HttpCassette>>>,
    /// Some flow has options that make sense only for a program that makes requests.
    expects_requests: AtomicBool,
    /// Some step looks at the requests, so the test says for itself whether none is right.
    checks_requests: AtomicBool,
    was_committed: AtomicBool,
}

impl Shared {
    fn opened(&self) -> Option<&Arc<HttpCassette>> {
        self.recording.get()?.as_ref().ok()
    }

    /// Every exchange of the test, masked, in order of arrival.
    pub(crate) fn exchanges(&self) -> Vec<Summary> {
        self.opened().map(|recording| recording.exchanges()).unwrap_or_default()
    }

    /// The test has passed so far: reports any fault that is left, or saves the recording.
    pub(super) fn commit(&self, run: &TestRun) -> Result<()> {
        let Some(recording) = self.opened() else { return Ok(()) };
        self.was_committed.store(true, Relaxed);
        let expected = self.expects_requests.load(Relaxed) && !self.checks_requests.load(Relaxed);
        match recording.commit()? {
            Some(change) => run.notice(change),
            None if !expected || !recording.is_unused() => {}
            None if recording.has_unsealed_program() => run.notice(format!("{NONE_SEEN}\n{UNSEALED}")),
            None => run.notice(NONE_SEEN),
        }
        Ok(())
    }
}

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

impl Builder {
    /// Which of the program's HTTP requests are recorded and replayed; [`Http::Remote`] by default.
    pub fn http(mut self, scope: Http) -> Self {
        self.options.traffic.scope = scope;
        self
    }

    /// For a program that ignores proxies. Each pair is a variable and a server's URL; the program
    /// finds in that variable a loopback URL that records and replays the server.
    pub fn base_urls(mut self, pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        self.options.traffic.base_urls.extend(pairs.into_iter().map(|(name, url)| (name.into(), url.into())));
        self
    }

    /// Hosts whose traffic, HTTP or not, is always live and never recorded, each as `host`, `host:port` or `*.domain`.
    pub fn http_pass_through(mut self, hosts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.traffic.pass_through.extend(hosts.into_iter().map(Into::into));
        self
    }

    /// What does not count when a request is matched: the name of a query parameter, a body's field
    /// or a header, or the start of a path with `*` for the part that varies, as in `/uploads/*`.
    pub fn http_ignore(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.traffic.ignore.extend(names.into_iter().map(Into::into));
        self
    }

    /// Requests that the program may make more or less often than when they were recorded, such as
    /// `GET /jobs/*`. Once their replies have been used, they get the last one again.
    pub fn http_repeat(mut self, requests: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.traffic.repeat.extend(requests.into_iter().map(Into::into));
        self
    }
}

pub(crate) mod public {
    pub use crate::http::{Http, Request, RequestCheck};
}
