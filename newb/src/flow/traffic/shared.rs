//! The HTTP cassette that all of a test's flows share.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use newb_core::base::error::Result;

use crate::http::{HttpCassette, Summary};

const NONE_SEEN: &str = "newb saw no HTTP request, so nothing was recorded or replayed.";

const UNSEALED: &str = "Here newb cannot watch the program's connections, so any that went round the proxy were live.\n\
    A program that ignores proxies, as Node's `fetch` may, must take its server's URL from a variable in `base_urls`.";

/// What all of a test's flows share. The cassette is opened when the first of them needs it.
#[derive(Default)]
pub(crate) struct Shared {
    pub(super) recording: OnceLock<Result<Arc<HttpCassette>>>,
    /// Some flow has options that make sense only for a program that makes requests.
    pub(super) expects_requests: AtomicBool,
    /// Some step looks at the requests, so the test says for itself whether none is right.
    pub(super) checks_requests: AtomicBool,
    pub(super) was_committed: AtomicBool,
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
    pub(in crate::flow) fn commit(&self, notice: impl Fn(String)) -> Result<()> {
        let Some(recording) = self.opened() else { return Ok(()) };
        self.was_committed.store(true, Relaxed);
        let expected = self.expects_requests.load(Relaxed) && !self.checks_requests.load(Relaxed);
        match recording.commit()? {
            Some(change) => notice(change),
            None if !expected || !recording.is_unused() => {}
            None if recording.has_unsealed_program() => notice(format!("{NONE_SEEN}\n{UNSEALED}")),
            None => notice(NONE_SEEN.to_owned()),
        }
        Ok(())
    }
}
