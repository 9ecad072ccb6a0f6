//! Refuses a TCP connection that goes round the proxy to an address that the test would record, and
//! fails the test. It catches mistakes; a program that means to get out can.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::collections::BTreeSet;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use system::{Connect, Filter};

use super::Proxy;
use super::shared::{PORTS_VARIABLE, Shared};
use crate::http::Http;
use crate::http::options::HostPattern;

const DNS: u16 = 53;

impl Proxy {
    /// Calls `start`, and seals each process that it starts, with all that those start.
    ///
    /// A filter cannot be taken off a thread, so `start` runs on a thread of its own.
    pub(crate) fn seal<T: Send>(&self, start: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let shared = &self.shared;
        if shared.scope == Http::Off {
            return start();
        }
        let cannot = |cause: io::Error| Error::undecided(format!("Cannot watch the program's connections: {cause}."));
        let install = || {
            let _inside = super::tasks::runtime()?.enter();
            Filter::install()
        };
        let outcome = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().name("newb-seal".to_owned()).spawn_scoped(scope, || {
                let Some(filter) = install()? else { return Ok(Err(start)) };
                shared.watchers.spawn(watch(Arc::clone(shared), filter));
                Ok(Ok(start()))
            });
            thread?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        // The thread that tried may have given up its right to gain privileges, so it is not used.
        outcome.map_err(cannot)?.unwrap_or_else(|start| {
            shared.recording.note_unsealed();
            start()
        })
    }
}

async fn watch(shared: Arc<Shared>, filter: Filter) {
    let ports: Vec<u16> = shared.endpoints.iter().map(|endpoint| endpoint.port).collect();
    let user_proxies = shared.network.loopback_ports();
    let rule =
        Rule { scope: shared.scope, own_ports: &ports, user_proxies: &user_proxies, hosts: &shared.pass_through };
    // All that a name has ever resolved to, as a server with many addresses gives a few at a time.
    let mut resolved = BTreeSet::new();
    while let Some(connect) = filter.next().await {
        let mut refused = connect.address().filter(|&address| {
            rule.refuses(address, &resolved) && connect.is_tcp() && !is_for_inner_newb(&connect, address)
        });
        if let Some(address) = refused {
            let given = format!("{} {}", connect.command(), connect.environment());
            for (index, host) in rule.hosts.iter().enumerate() {
                for name in host.names_to_resolve(address.port(), &given) {
                    let found = tokio::net::lookup_host((name, 0)).await.into_iter().flatten();
                    resolved.extend(found.map(|found| (index, found.ip().to_canonical())));
                }
            }
            refused = refused.filter(|_| rule.refuses(address, &resolved));
        }
        // The test has failed before the program can do anything about it.
        if let Some(address) = refused {
            let command = shared.recording.mask().text(&connect.command());
            shared.recording.fail(refusal(address, &command, connect.process()));
        }
        filter.answer(&connect, refused.is_none());
    }
}

fn is_for_inner_newb(connect: &Connect, address: SocketAddr) -> bool {
    let environment = connect.environment();
    let ports = environment.split('\0').find_map(|pair| pair.strip_prefix(PORTS_VARIABLE)?.strip_prefix('='));
    address.ip() == Ipv4Addr::LOCALHOST
        && ports.is_some_and(|ports| ports.split(',').any(|port| port.parse() == Ok(address.port())))
}

fn refusal(address: SocketAddr, command: &str, process: u32) -> Error {
    let command = text::shorten(&command.split_whitespace().collect::<Vec<_>>().join(" "), 100);
    Error::undecided(format!(
        "`{command}` (process {process}) tried to connect to {address} without the proxy, so newb refused it.\n\
         To record HTTP from a program that ignores proxies, give it its server's URL through `base_urls`.\n\
         To let it through unrecorded, list the host's name or \"{address}\" in `http_pass_through`, or set `http: off`."
    ))
}

/// Which addresses a program may not connect to by itself.
struct Rule<'a> {
    scope: Http,
    own_ports: &'a [u16],
    /// The ports of the user's own proxies on loopback, which lead to remote servers.
    user_proxies: &'a [u16],
    hosts: &'a [HostPattern],
}

impl Rule<'_> {
    /// `resolved` has addresses of `hosts`, each with the index of its host.
    fn refuses(&self, address: SocketAddr, resolved: &BTreeSet<(usize, IpAddr)>) -> bool {
        let (ip, port) = (address.ip(), address.port());
        let is_local = ip.is_loopback() || ip.is_unspecified();
        let is_recorded = !is_local || self.scope == Http::All || self.user_proxies.contains(&port);
        let is_ours = ip == Ipv4Addr::LOCALHOST && self.own_ports.contains(&port);
        let passes = self.hosts.iter().any(|host| host.has_address(address))
            || resolved.iter().any(|&(host, found)| found == ip && self.hosts[host].has_port(port));
        is_recorded && !is_ours && !passes && port != DNS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_refused_exactly_when_the_test_would_record_it() {
        let hosts = ["db.example.test:5432", "192.0.2.9", "[2001:db8::9]:22", "localhost:6379", "*.example.test"];
        let hosts = hosts.map(|host| HostPattern::parse(host).unwrap());
        let resolved = BTreeSet::from([(0, "192.0.2.5".parse().unwrap())]);
        // Whether it is refused under `remote`, and under `all`.
        for (address, expected) in [
            ("192.0.2.1:443", [true, true]),
            ("[2001:db8::1]:22", [true, true]),
            ("192.0.2.1:4000", [true, true]),
            ("127.0.0.1:8080", [false, true]),
            ("127.8.8.8:4000", [false, true]),
            ("[::1]:8080", [false, true]),
            ("0.0.0.0:8080", [false, true]),
            ("127.0.0.1:4000", [false, false]),
            ("127.0.0.1:3128", [true, true]),
            ("192.0.2.1:53", [false, false]),
            ("192.0.2.5:5432", [false, false]),
            ("192.0.2.5:443", [true, true]),
            ("192.0.2.9:443", [false, false]),
            ("[2001:db8::9]:22", [false, false]),
            ("[2001:db8::9]:23", [true, true]),
            ("[::1]:6379", [false, false]),
            ("192.0.2.1:6379", [true, true]),
        ] {
            let rule = |scope| Rule { scope, own_ports: &[4000], user_proxies: &[3128], hosts: &hosts };
            let refused =
                [Http::Remote, Http::All].map(|scope| rule(scope).refuses(address.parse().unwrap(), &resolved));
            assert_eq!(refused, expected, "{address}");
        }
        let given = "ssh ann@Git.example.test\0DB=pg://a.example.test:5/x\0B=example.test notexample.test";
        let names = |port| hosts.iter().flat_map(|host| host.names_to_resolve(port, given)).collect::<Vec<_>>();
        assert_eq!(names(22), ["a.example.test", "git.example.test"]);
        assert_eq!(names(5432), ["db.example.test", "a.example.test", "git.example.test"]);
    }
}
