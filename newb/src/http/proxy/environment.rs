//! The variables that point the tested program at the proxy, and make it trust the proxy's certificates.

use std::collections::BTreeMap;
use std::ffi::OsString;

use newb_core::base::system::variable_name;

use super::bundle::Trust;
use super::user_network::{ADD_TO_ROOTS, NO_PROXY, OWN_NO_PROXY, OWN_PROXIES, PROXIES, REPLACE_ROOTS, SYSTEM_WGETRC};
use crate::http::Http;

/// The proxy passes on any loopback request that a client still sends it. `[::1]` would break httpx.
const LOOPBACK: &str = "localhost,127.0.0.1,::1,0.0.0.0,127.0.0.0/8";
pub(super) fn point_at_proxy(env: &mut BTreeMap<OsString, OsString>, origin: &str, scope: Http, trust: &Trust) {
    // npm reads its variables in any letter case.
    let is_ours = |name: &OsString| OWN_PROXIES.iter().chain(&OWN_NO_PROXY).any(|own| name.eq_ignore_ascii_case(own));
    env.retain(|name, _| !is_ours(name));
    let settings: [(&[&str], OsString); 8] = [
        (&PROXIES, origin.into()),
        (&OWN_PROXIES, origin.into()),
        (&NO_PROXY, if scope == Http::All { "" } else { LOOPBACK }.into()),
        // npm passes over an empty variable, so this one names a host that cannot exist.
        (&OWN_NO_PROXY, if scope == Http::All { "none.invalid" } else { LOOPBACK }.into()),
        (&REPLACE_ROOTS, trust.whole.path.clone().into()),
        (&ADD_TO_ROOTS, trust.extra.path.clone().into()),
        (&[SYSTEM_WGETRC], trust.wget.path.clone().into()),
        (&["NODE_USE_ENV_PROXY"], "1".into()),
    ];
    for (names, value) in settings {
        env.extend(names.iter().map(|name| (variable_name(name), value.clone())));
    }
    // What `git -c` hands to its children. It beats git's files, and a later setting beats an earlier.
    let git = env.entry("GIT_CONFIG_PARAMETERS".into()).or_default();
    git.push(format!("{}'http.proxy={origin}'", if git.is_empty() { "" } else { " " }));
}
