//! The user's own proxy and CA variables, which say how newb reaches a real server.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use newb_core::base::system::variable_name;

use crate::http::options;

pub(super) const PROXIES: [&str; 6] =
    ["http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];

pub(super) const NO_PROXY: [&str; 2] = ["no_proxy", "NO_PROXY"];

/// These beat both the usual variables and their program's own files of settings.
pub(super) const OWN_PROXIES: [&str; 6] = [
    "CARGO_HTTP_PROXY",
    "PIP_PROXY",
    "YARN_HTTPS_PROXY",
    "YARN_HTTP_PROXY",
    "npm_config_https_proxy",
    "npm_config_proxy",
];

pub(super) const OWN_NO_PROXY: [&str; 1] = ["npm_config_noproxy"];

pub(super) const SYSTEM_WGETRC: &str = "SYSTEM_WGETRC";

pub(super) const REPLACE_ROOTS: [&str; 7] = [
    "SSL_CERT_FILE",
    "AWS_CA_BUNDLE",
    "CARGO_HTTP_CAINFO",
    "CURL_CA_BUNDLE",
    "GIT_SSL_CAINFO",
    "NIX_SSL_CERT_FILE",
    "REQUESTS_CA_BUNDLE",
];

pub(super) const ADD_TO_ROOTS: [&str; 2] = ["NODE_EXTRA_CA_CERTS", "DENO_CERT"];

const SYSTEM_ROOTS: [&str; 5] = [
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
    "/usr/local/etc/ssl/cert.pem",
];

/// What the program's variables would have said without newb.
pub(super) struct UserNetwork {
    /// For HTTP, HTTPS, both and neither.
    proxies: [String; 4],
    pub(super) ca_files: Vec<(&'static str, PathBuf)>,
    pub ca_folders: Option<OsString>,
    pub wget_settings: PathBuf,
    /// Whether the test names CA files, or wget's settings, other than this process's.
    pub has_own_ca: bool,
}

impl UserNetwork {
    pub(super) fn read(env: &BTreeMap<OsString, OsString>) -> Self {
        let variable = |name: &str| env.get(&variable_name(name)).filter(|value| !value.is_empty());
        let set_by_test = |name: &str| env.get(&variable_name(name)) != std::env::var_os(name).as_ref();
        // Of two spellings, the one that the test sets beats the one that it inherits.
        let either = |names: &[&str]| {
            let name =
                names.iter().find(|name| set_by_test(name)).or(names.iter().find(|name| variable(name).is_some()));
            name.and_then(|name| variable(name)).map(|value| value.to_string_lossy().into_owned()).unwrap_or_default()
        };
        let names = || REPLACE_ROOTS.into_iter().chain(ADD_TO_ROOTS);
        let files: Vec<(&str, &Path)> = names().filter_map(|name| Some((name, variable(name)?.as_ref()))).collect();
        let folder = variable("PWD").map_or(Path::new(""), Path::new);
        Self {
            proxies: [&PROXIES[..2], &PROXIES[2..4], &PROXIES[4..], &NO_PROXY].map(either),
            has_own_ca: names().chain([SYSTEM_WGETRC]).any(set_by_test)
                || files.iter().any(|(_, file)| file.is_relative()),
            ca_files: files.into_iter().map(|(name, file)| (name, folder.join(file))).collect(),
            ca_folders: variable("SSL_CERT_DIR").cloned(),
            wget_settings: variable(SYSTEM_WGETRC).map_or("/etc/wgetrc".into(), |file| folder.join(file)),
        }
    }

    pub(super) fn proxy_for(&self, uri: &hyper::Uri) -> Option<Intercept> {
        let [http, https, all, no] = &self.proxies;
        // The matcher takes `*` to mean names only.
        (no.trim() != "*").then(|| Matcher::builder().http(http).https(https).all(all).no(no).build().intercept(uri))?
    }

    /// The ports of those of the user's proxies that are on this machine.
    pub(super) fn loopback_ports(&self) -> Vec<u16> {
        let port = |proxy: &String| {
            let authority = proxy.rsplit("://").next()?.trim_end_matches('/').rsplit('@').next()?;
            let (host, port) = authority.rsplit_once(':')?;
            port.parse::<u16>().ok().filter(|_| options::is_loopback(&host.to_ascii_lowercase()))
        };
        self.proxies[..3].iter().filter_map(port).collect()
    }

    /// Every file of roots, once. The system's is among them unless `SSL_CERT_FILE` replaces it.
    pub(super) fn ca_files(&self) -> Vec<PathBuf> {
        let system = SYSTEM_ROOTS.iter().map(PathBuf::from).find(|file| file.exists());
        distinct(self.ca_files.iter().map(|(_, file)| file.clone()).chain(system.filter(|_| self.trusts_system())))
    }

    pub(super) fn trusts_system(&self) -> bool {
        !self.ca_files.iter().any(|(name, _)| *name == REPLACE_ROOTS[0])
    }

    pub(super) fn extra_ca_files(&self) -> Vec<PathBuf> {
        distinct(self.ca_files.iter().filter(|(name, _)| ADD_TO_ROOTS.contains(name)).map(|(_, file)| file.clone()))
    }
}

fn distinct(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = files.collect();
    files.sort();
    files.dedup();
    files
}
