//! What a test says about its traffic, and which hosts that leaves alone.

use std::collections::BTreeSet;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;

use newb_core::base::text;
use url::{Host, Url};

/// Which of a program's HTTP requests are recorded and replayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Http {
    /// All but those to this machine's loopback addresses.
    #[default]
    Remote,
    /// Loopback too. The port of a loopback server is no part of the recording.
    All,
    /// None: the program gets no proxy. Endpoints asked for with `base_urls` still record.
    Off,
}

impl FromStr for Http {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let names = [("remote", Self::Remote), ("all", Self::All), ("off", Self::Off)];
        let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(given.trim()));
        found.map(|(_, scope)| *scope).ok_or_else(|| {
            let hint = text::nearest(given, names.map(|(name, _)| name)).map(|name| format!(" Did you mean `{name}`?"));
            format!("`http` is `remote`, `all` or `off`, not `{given}`.{}", hint.unwrap_or_default())
        })
    }
}

/// One flow's options, as the test gave them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub scope: Http,
    pub base_urls: Vec<(String, String)>,
    pub pass_through: Vec<String>,
    pub ignore: Vec<String>,
    pub repeat: Vec<String>,
    /// The folders that are new on each run or machine, each with the name that stands for it.
    pub folders: Vec<(&'static str, PathBuf)>,
}

/// `host`, `host:port` or `*.domain`.
pub(super) struct HostPattern {
    host: String,
    subdomains: bool,
    port: Option<u16>,
}

impl HostPattern {
    pub(super) fn parse(given: &str) -> Result<Self, String> {
        let name = given.trim().trim_start_matches("*.");
        let (host, port) = match name.rsplit_once(':').and_then(|(host, port)| Some((host, port.parse().ok()?))) {
            Some((host, port)) => (host, Some(port)),
            None => (name, None),
        };
        let host = Host::parse(host).ok().filter(|_| !host.contains(['*', ','])).ok_or_else(|| {
            format!("`{given}` in `http_pass_through` is not a host. Write `example.com`, `example.com:8443` or `*.example.com`.")
        })?;
        Ok(Self { host: host.to_string(), subdomains: name != given.trim(), port })
    }

    pub(super) fn matches(&self, host: &str, port: u16) -> bool {
        let rest = host.strip_suffix(&self.host);
        rest.is_some_and(|rest| if self.subdomains { rest.ends_with('.') } else { rest.is_empty() })
            && self.has_port(port)
    }

    pub(super) fn has_port(&self, port: u16) -> bool {
        self.port.is_none_or(|own| own == port)
    }

    /// Whether it covers `address`, as far as can be told with no look-up.
    pub(super) fn has_address(&self, address: SocketAddr) -> bool {
        let is_same = match self.ip() {
            Some(own) => own == address.ip(),
            None => is_loopback(&self.host) && is_loopback(&address.ip().to_string()),
        };
        is_same && self.has_port(address.port())
    }

    /// The names whose addresses it covers on this port, where that takes a look-up. For `*.domain`,
    /// those are the ones that stand in `text`.
    pub(super) fn names_to_resolve(&self, port: u16, text: &str) -> BTreeSet<String> {
        if !self.has_port(port) || self.ip().is_some() || is_loopback(&self.host) {
            return BTreeSet::new();
        }
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c)).map(str::to_ascii_lowercase);
        words.chain([self.host.clone()]).filter(|word| self.matches(word, port)).collect()
    }

    fn ip(&self) -> Option<IpAddr> {
        self.host.trim_matches(['[', ']']).parse().ok().map(|ip: IpAddr| ip.to_canonical())
    }
}

/// What is wrong with an entry of `http_pass_through`, if anything.
pub(crate) fn check_host(host: &str) -> Result<(), String> {
    HostPattern::parse(host).map(drop)
}

/// What is wrong with an entry of `base_urls`, if anything.
pub(crate) fn check_base_url(variable: &str, url: &str) -> Result<(), String> {
    parse_base_url(variable, url).map(drop)
}

pub(super) fn parse_base_url(variable: &str, url: &str) -> Result<Url, String> {
    if variable.is_empty() || variable.contains(['=', '\0']) {
        return Err(format!("`{variable}` in `base_urls` is not the name of an environment variable."));
    }
    match Url::parse(url) {
        Ok(url) if !url.username().is_empty() || url.password().is_some() => {
            Err(format!("The URL for {variable} in `base_urls` holds a user name. Give it to the program in `env`."))
        }
        Ok(url) if ["http", "https"].contains(&url.scheme()) => Ok(url),
        _ => Err(format!("The URL for {variable} in `base_urls` must look like `https://api.example.com/v1`.")),
    }
}

/// `host` is in lower case, as in a URL.
pub(super) fn is_loopback(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => host.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_only_the_hosts_that_it_names() {
        for (pattern, host, port, matches) in [
            ("Example.COM", "example.com", 443, true),
            ("example.com", "notexample.com", 443, false),
            ("example.com", "api.example.com", 443, false),
            ("*.example.com", "a.b.example.com", 80, true),
            ("*.example.com", "example.com", 80, false),
            ("*.example.com", "notexample.com", 80, false),
            ("example.com:80", "example.com", 80, true),
            ("example.com:80", "example.com", 443, false),
            ("[::1]", "[::1]", 1, true),
        ] {
            assert_eq!(HostPattern::parse(pattern).unwrap().matches(host, port), matches, "{pattern} {host}:{port}");
        }
        for wrong in ["", "*", "https://example.com", "example.com/x", "a.com,b.com", "a.com:99999"] {
            assert!(check_host(wrong).is_err(), "{wrong}");
        }
    }
}
