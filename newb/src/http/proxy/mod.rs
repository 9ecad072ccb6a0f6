//! One flow's loopback ports. Until the program connects they cost no more than a socket each, and
//! once the proxy is dropped none of its sockets or tasks is left.

mod authority;
mod body;
mod bundle;
mod connection;
mod environment;
mod exchange;
mod passage;
mod respond;
mod route;
mod seal;
mod shared;
mod tasks;
mod upstream;
mod user_network;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::net::TcpStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use bundle::Trust;
use newb_core::base::error::{Error, Result};
use newb_core::base::system::variable_name;
use route::Origin;
use shared::{Endpoint, PORTS_VARIABLE, Shared};
use socket2::SockRef;
use tasks::Tasks;
use tokio::task::JoinHandle;
use url::Position;
use user_network::UserNetwork;

use super::options::{self, HostPattern, Http, Options};
use super::varying::Varying;
use super::{HttpCassette, Request, RequestCheck};

/// How long connections get to end by themselves once the program has gone.
const DRAIN: Duration = Duration::from_secs(2);

pub(crate) struct Proxy {
    shared: Arc<Shared>,
    acceptors: Vec<JoinHandle<()>>,
    _trust: Option<Arc<Trust>>,
}

impl Proxy {
    /// `env` is the program's whole environment, which this points at the proxy.
    pub(crate) fn start(
        recording: &Arc<HttpCassette>,
        options: &Options,
        portable: bool,
        env: &mut BTreeMap<OsString, OsString>,
    ) -> Result<Self> {
        let cannot = |cause: io::Error| Error::undecided(format!("Cannot start the HTTP proxy: {cause}."));
        let pass_through = options.pass_through.iter().map(|host| HostPattern::parse(host));
        let pass_through = pass_through.collect::<Result<_, _>>().map_err(Error::undecided)?;
        let repeat: Vec<RequestCheck> = options.repeat.iter().map(RequestCheck::new).collect();
        let validity = repeat.iter().try_for_each(RequestCheck::validate);
        validity.map_err(|fault| Error::undecided(format!("In `http_repeat`: {fault}")))?;
        let network = UserNetwork::read(env);
        let runtime = tasks::runtime().map_err(cannot)?;
        let _inside = runtime.enter();

        let (mut endpoints, mut trust) = (Vec::new(), None);
        if options.scope != Http::Off {
            let endpoint = Endpoint::open(None).map_err(cannot)?;
            let files = trust.insert(Trust::for_user(&network, portable)?);
            environment::point_at_proxy(env, &endpoint.origin(), options.scope, files);
            endpoints.push(endpoint);
        }
        for (name, url) in &options.base_urls {
            let server = options::parse_base_url(name, url).map_err(Error::undecided)?;
            // The parser gives a bare host the path `/`, which the program would then double.
            let rest = Some(&server[Position::BeforePath..]).filter(|rest| *rest != "/" || url.ends_with('/'));
            let rest = rest.unwrap_or_default().to_owned();
            let endpoint = Endpoint::open(Some(server)).map_err(cannot)?;
            env.insert(variable_name(name), format!("{}{rest}", endpoint.origin()).into());
            endpoints.push(endpoint);
        }

        let ports: Vec<String> = endpoints.iter().map(|endpoint| endpoint.port.to_string()).collect();
        env.insert(PORTS_VARIABLE.into(), ports.join(",").into());

        let shared = Arc::new(Shared {
            recording: Arc::clone(recording),
            flow: recording.add_flow(Varying::new(&options.ignore, &options.folders), repeat),
            scope: options.scope,
            pass_through,
            network,
            upstream_tls: OnceLock::new(),
            endpoints,
            tasks: Tasks::new(runtime),
            watchers: Tasks::new(runtime),
            busy: AtomicUsize::new(0),
        });
        let watch = |endpoint: usize| {
            let shared = Arc::clone(&shared);
            runtime.spawn(std::future::poll_fn(move |context| shared.poll_endpoint(endpoint, context)))
        };
        let acceptors = (0..shared.endpoints.len()).map(watch).collect();
        Ok(Self { shared, acceptors, _trust: trust })
    }

    /// This flow's requests, in order of arrival, but for the first `skip`.
    pub(crate) fn requests(&self, skip: usize) -> Vec<Request> {
        self.shared.recording.requests(self.shared.flow, skip)
    }

    /// Whether `check` names a server whose traffic is let through unseen.
    pub(crate) fn is_blind_to(&self, check: &RequestCheck) -> bool {
        let origin = check.origin().parse().ok().as_ref().and_then(Origin::of);
        origin.is_some_and(|origin| {
            let mut endpoints =
                self.shared.endpoints.iter().filter_map(|endpoint| endpoint.server.as_ref()?.host_str());
            (self.shared.scope == Http::Off || self.shared.passes(&origin))
                && !origin.host.contains('*')
                && !endpoints.any(|host| host == origin.host)
        })
    }

    /// Waits until all that the program has sent is read and answered, or says that time ran out.
    pub(crate) fn catch_up(&self, deadline: Instant) -> bool {
        loop {
            self.shared.admit_waiting();
            if self.shared.tasks.wait_until_none(Duration::ZERO) {
                return true;
            }
            self.shared.tasks.take_a_turn();
            if self.shared.busy.load(Ordering::SeqCst) == 0 {
                return true;
            }
            if Instant::now() >= deadline {
                return false;
            }
        }
    }

    /// Call once the program has gone. A request that it sent and never waited for still counts.
    pub(crate) fn drain(&self) {
        self.shared.admit_waiting();
        self.shared.tasks.wait_until_none(DRAIN);
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.shared.endpoints.iter().for_each(|endpoint| drop(endpoint.listener.lock().take()));
        self.acceptors.iter().for_each(JoinHandle::abort);
        self.shared.watchers.stop();
        self.shared.tasks.stop();
    }
}

impl Shared {
    fn poll_endpoint(self: &Arc<Self>, endpoint: usize, context: &mut Context<'_>) -> Poll<()> {
        let listener = self.endpoints[endpoint].listener.lock();
        let Some(listener) = listener.as_ref() else { return Poll::Ready(()) };
        while self.admit(endpoint, ready!(listener.poll_accept(context)).and_then(|(socket, _)| socket.into_std())) {}
        Poll::Ready(())
    }

    /// Takes in the connections that the runtime has not noticed yet.
    fn admit_waiting(self: &Arc<Self>) {
        for (index, endpoint) in self.endpoints.iter().enumerate() {
            if let Some(listener) = endpoint.listener.lock().as_ref() {
                while self.admit(index, SockRef::from(listener).accept().map(|(socket, _)| socket.into())) {}
            }
        }
    }

    /// Says whether another connection may be waiting.
    fn admit(self: &Arc<Self>, endpoint: usize, accepted: io::Result<TcpStream>) -> bool {
        match accepted {
            Ok(socket) => self.tasks.spawn(connection::serve(Arc::clone(self), socket, endpoint)),
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return false,
            Err(cause) if matches!(cause.kind(), io::ErrorKind::ConnectionAborted | io::ErrorKind::ConnectionReset) => {
            }
            Err(cause) => {
                self.recording.fail(Error::undecided(format!("The HTTP proxy cannot take a connection: {cause}.")));
                return false;
            }
        }
        true
    }
}
