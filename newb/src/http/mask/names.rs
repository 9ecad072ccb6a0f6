//! The names of headers, parameters and fields that are known to hold credentials.
//! Letter case and punctuation do not count, so `api_key`, `apiKey` and `Api-Key` are one name.

const NAMES: [&str; 24] = [
    "accesstoken",
    "apikey",
    "apitoken",
    "auth",
    "authorization",
    "authtoken",
    "clientassertion",
    "clientsecret",
    "codeverifier",
    "cookie",
    "idtoken",
    "jwt",
    "passphrase",
    "passwd",
    "password",
    "proxyauthorization",
    "refreshtoken",
    "secret",
    "sessionid",
    "setcookie",
    "sig",
    "token",
    "xamzcredential",
    "xgoogcredential",
];
const ENDINGS: [&str; 13] = [
    "accesskey",
    "apikey",
    "authkey",
    "authorization",
    "oauthsignature",
    "password",
    "privatekey",
    "secret",
    "secretkey",
    "subscriptionkey",
    "token",
    "xamzsignature",
    "xgoogsignature",
];
/// A token with one of these in its name marks a place in a list.
const PAGING: [&str; 7] = ["continuation", "cursor", "next", "page", "pagination", "prev", "sync"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Secrecy {
    None,
    /// The name ends as a credential's does, like `github_token`; but so does `js-token`.
    Likely,
    Certain,
}

pub(super) fn secrecy(name: &str) -> Secrecy {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    if NAMES.contains(&name.as_str()) {
        Secrecy::Certain
    } else if ENDINGS.iter().any(|ending| name.ends_with(ending))
        && !(name.ends_with("token") && PAGING.iter().any(|word| name.contains(word)))
    {
        Secrecy::Likely
    } else {
        Secrecy::None
    }
}

/// `key` is an API key to some services, and the name of a record to others.
pub(super) fn is_api_key(name: &str, value: &str) -> bool {
    name == "key"
        && value.len() >= 20
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        && value.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether a cookie's value is worth looking for in other places. `theme=solarized` is not.
pub(super) fn is_session_cookie(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase();
    value.len() >= 20 || ["auth", "secret", "sess", "sid", "token"].iter().any(|word| name.contains(word))
}
