//! What all the connections of one flow share: its ports, its rules and its cassette.

use std::io;
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use newb_core::base::error::{Error, Result};
use parking_lot::Mutex;
use tokio::net::TcpListener;
use url::Url;

use super::tasks::Tasks;
use super::user_network::UserNetwork;
use crate::http::HttpCassette;
use crate::http::options::{HostPattern, Http};

/// What every connection of one flow needs.
pub(super) struct Shared {
    pub(super) recording: Arc<HttpCassette>,
    pub(super) flow: usize,
    pub(super) scope: Http,
    pub(super) pass_through: Vec<HostPattern>,
    pub(super) network: UserNetwork,
    pub(super) upstream_tls: OnceLock<Result<Arc<rustls::ClientConfig>, String>>,
    pub(super) endpoints: Vec<Endpoint>,
    pub(super) tasks: Tasks,
    /// One for each sealed program. They last as long as it does, so nothing waits for them.
    pub(super) watchers: Tasks,
    /// Requests that have begun to arrive and have no reply yet, and handshakes under way.
    pub(super) busy: AtomicUsize,
}

pub(super) struct Endpoint {
    pub(super) listener: Mutex<Option<TcpListener>>,
    pub(super) port: u16,
    /// For a `base_urls` endpoint, the real server.
    pub(super) server: Option<Url>,
}

impl Endpoint {
    pub(super) fn open(server: Option<Url>) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        let listener = TcpListener::from_std(listener)?;
        Ok(Self { listener: Mutex::new(Some(listener)), port, server })
    }

    pub(super) fn origin(&self) -> String {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port)
    }
}

/// While one lives, the proxy has not caught up with the program.
pub(super) struct Busy(Arc<Shared>);

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Shared {
    /// Fails the test over something that no cassette could hold, and gives back the masked reason.
    pub(super) fn cannot_record(&self, what: &str, cause: &str) -> String {
        self.recording.fail(Error::undecided(format!("Cannot record {what}: {cause}\n{}", crate::http::OPT_OUT)))
    }

    pub(super) fn mark_busy(self: &Arc<Self>) -> Busy {
        self.busy.fetch_add(1, Ordering::SeqCst);
        Busy(Arc::clone(self))
    }
}

/// Tells an outer newb which loopback ports are those of the newb that it is testing.
pub(super) const PORTS_VARIABLE: &str = "NEWB_PROXY_PORTS";
