//! Where a request is bound: the real server, and the way that it came to the proxy.

use std::fmt;

use hyper::Uri;

use super::shared::Shared;
use crate::http::{Http, options};

/// A server, named in one way only.
#[derive(Clone)]
pub(super) struct Origin {
    pub tls: bool,
    pub host: String,
    pub port: u16,
}

impl Origin {
    /// A URI with no scheme is the target of a `CONNECT`, taken to be HTTPS until the program speaks.
    pub(super) fn of(uri: &Uri) -> Option<Self> {
        let tls = match uri.scheme_str() {
            Some("http" | "ws") => false,
            Some("https") | None => true,
            Some(_) => return None,
        };
        let port = uri.port_u16().unwrap_or(if tls { 443 } else { 80 });
        Some(Self { tls, host: uri.host()?.to_ascii_lowercase(), port })
    }

    /// The host, and the port unless it is the usual one.
    pub(super) fn authority(&self) -> String {
        if self.port == if self.tls { 443 } else { 80 } {
            self.host.clone()
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", if self.tls { "https" } else { "http" }, self.authority())
    }
}

/// Where the requests on a connection are bound.
#[derive(Clone)]
pub(super) struct Route {
    pub origin: Origin,
    /// The origin that the program was given in its place, by `base_urls`.
    pub endpoint: Option<String>,
}

impl Shared {
    pub(super) fn is_endpoint(&self, origin: &Origin) -> bool {
        origin.host == "127.0.0.1" && self.endpoints.iter().any(|endpoint| endpoint.port == origin.port)
    }

    pub(super) fn passes(&self, origin: &Origin) -> bool {
        self.pass_through.iter().any(|pattern| pattern.matches(&origin.host, origin.port))
            || (self.scope != Http::All && options::is_loopback(&origin.host))
            || self.is_endpoint(origin)
    }
}
