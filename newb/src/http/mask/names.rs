//! The names of headers, parameters and fields that are known to hold credentials.
//! Letter case and punctuation do not count, so `api_key`, `apiKey` and `Api-Key` are one name.

use newb_core::cassette::mask::guess;

/// In order.
const NAMES: [&str; 30] = [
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
    "credential",
    "credentials",
    "idtoken",
    "jwt",
    "pass",
    "passcode",
    "passphrase",
    "passwd",
    "password",
    "proxyauthorization",
    "pw",
    "pwd",
    "refreshtoken",
    "secret",
    "sessionid",
    "setcookie",
    "sig",
    "token",
    "xamzcredential",
    "xgoogcredential",
];
const ENDINGS: [&str; 16] = [
    "accesskey",
    "apikey",
    "authkey",
    "authorization",
    "oauthsignature",
    "passphrase",
    "passwd",
    "password",
    "privatekey",
    "pwd",
    "secret",
    "secretkey",
    "subscriptionkey",
    "token",
    "xamzsignature",
    "xgoogsignature",
];
/// A token with one of these in its name marks a place in a list.
const PAGING: [&str; 7] = ["continuation", "cursor", "next", "page", "pagination", "prev", "sync"];
/// A token with one of these just before it is a part of a language model's vocabulary, or a count of those.
const VOCABULARY: [&str; 14] =
    ["bos", "cls", "end", "eos", "eot", "mask", "max", "pad", "per", "sep", "special", "start", "stop", "unk"];
/// These often hold a setting or an ordinary word.
const VAGUE: [&str; 8] = ["auth", "authorization", "cookie", "credential", "credentials", "jwt", "pass", "sig"];
const PASSWORDS: [&str; 6] = ["passcode", "passphrase", "passwd", "password", "pw", "pwd"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Secrecy {
    None,
    /// The name ends as a credential's does, like `github_token`; but so does `js-token`.
    Likely,
    /// A credential's name, but also a setting's, like `auth`.
    Vague,
    Certain,
    /// What people choose, so it may be short, a word or a number.
    Password,
}

pub(super) fn secrecy(given: &str) -> Secrecy {
    let letters = given.trim_end_matches(|c: char| c.is_ascii_digit() || "[]".contains(c)).bytes();
    let name: Vec<u8> = letters.filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect();
    let name = str::from_utf8(&name).unwrap_or_default();
    let is_no_credential = || {
        let before = guess::words(given).into_iter().rev().nth(1).unwrap_or_default();
        PAGING.iter().any(|word| name.contains(word)) || VOCABULARY.contains(&before.as_str())
    };
    let is_listed = NAMES.binary_search(&name).is_ok();
    if !is_listed && !ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        Secrecy::None
    } else if PASSWORDS.iter().any(|ending| name.ends_with(ending)) {
        Secrecy::Password
    } else if is_listed {
        if VAGUE.contains(&name) { Secrecy::Vague } else { Secrecy::Certain }
    } else if name.ends_with("token") && is_no_credential() {
        Secrecy::None
    } else {
        Secrecy::Likely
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
