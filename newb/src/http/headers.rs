//! The request headers that a reply depends on: credentials, conditions and those that its `Vary`
//! names. A request is held to what the cassette has of these, so an older one asks for less.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use newb_core::base::text;

use super::format::Exchange;
use super::mask::{self, Mask, REDACTED};
use super::message::{Headers, Reply};
use super::varying::Varying;

/// These ask for a 304 in place of a body that the program has already.
const REVALIDATING: [&str; 2] = ["if-none-match", "if-modified-since"];
const OTHER_CONDITIONS: [&str; 3] = ["if-match", "if-unmodified-since", "if-range"];
/// These are a part of a request's key, or say nothing of what it asks for.
const NOT_COMPARED: [&str; 7] =
    ["*", "connection", "content-length", "content-type", "host", "proxy-authorization", "range"];
/// These come with the version of a client or its libraries.
const OF_THE_CLIENT: [&str; 2] = ["accept-encoding", "user-agent"];
const SCHEMES: [&str; 11] =
    ["apikey", "aws4-hmac-sha256", "basic", "bearer", "bot", "digest", "dpop", "negotiate", "ntlm", "oauth", "token"];
/// With this many letters and digits in a row, a value may be a key, whatever its name.
const KEY_LENGTH: usize = 16;
/// The distance for a header that only one request has. One with another value counts for 1.
const ADDED_OR_LOST: usize = 2;

/// A request's headers, read as a cassette holds them.
pub(super) struct Sent<'a> {
    pub headers: &'a Headers,
    pub mask: &'a Mask,
    pub varying: &'a Varying,
}

impl Sent<'_> {
    /// What to store of them. An empty value means that the header must be absent.
    pub(super) fn stored(&self, reply: Option<&Reply>) -> Vec<(String, Vec<u8>)> {
        let varied = reply.iter().flat_map(|reply| reply.headers.all("vary")).flat_map(|names| names.split(','));
        let mut names: BTreeSet<String> = varied.map(|name| name.trim().to_ascii_lowercase()).collect();
        names.extend(self.always_stored().map(str::to_owned));
        // A challenge is no answer to the request that meets it.
        names.extend(reply.filter(|reply| matches!(reply.status, 401 | 403)).map(|_| "authorization".to_owned()));
        names.retain(|name| self.compares(name) && hyper::header::HeaderName::try_from(name).is_ok());
        names
            .into_iter()
            .map(|name| (self.value(&name).into_bytes(), name))
            .map(|(value, name)| (name, value))
            .collect()
    }

    fn always_stored(&self) -> impl Iterator<Item = &str> {
        let names = self.headers.0.iter().map(|(name, _)| name.as_str());
        names.filter(|name| self.compares(name) && (is_condition(name) || mask::is_credential_name(name)))
    }

    fn compares(&self, name: &str) -> bool {
        !NOT_COMPARED.contains(&name) && !self.varying.ignores_header(name)
    }

    /// Empty if there is no such header.
    fn value(&self, name: &str) -> String {
        let values = self.headers.0.iter().filter(|(own, _)| own == name);
        let values: Vec<_> = values.map(|(_, value)| String::from_utf8_lossy(value.trim_ascii())).collect();
        if is_credential(name) {
            return values.iter().map(|value| self.placeholder(value)).collect::<Vec<_>>().join(", ");
        }
        let joined = values.join(",");
        let value = self.mask.url(&joined.split(',').map(str::trim).collect::<Vec<_>>().join(", "));
        let has_key = value.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word.len() >= KEY_LENGTH);
        if has_key && !is_condition(name) { format!("sha256:{}", &text::digest(value)[..16]) } else { value }
    }

    /// A credential's scheme, and whether it has a value. Only a secret's name is kept of that.
    fn placeholder(&self, value: &str) -> String {
        let (first, rest) = value.split_once(' ').unwrap_or((value, ""));
        let has_scheme = SCHEMES.iter().any(|scheme| scheme.eq_ignore_ascii_case(first));
        let (scheme, token) = if has_scheme { (first, rest.trim()) } else { ("", value) };
        let login = BASE64_STANDARD.decode(token).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"));
        let login = login.map(|login| String::from_utf8_lossy(&login).into_owned());
        let hide = |part: &str| if mask::is_unset(part) { part.to_owned() } else { REDACTED.to_owned() };
        let masked = self.mask.text(token);
        let token = match login.as_deref().and_then(|login| login.split_once(':')) {
            Some((user, password)) => format!("{}:{}", hide(user), hide(password)),
            None if masked != token && is_secret_name(&masked) => masked,
            None => hide(token),
        };
        format!("{scheme} {token}").trim().to_owned()
    }

    /// How far they are from those of `recorded`, or else why its reply is no answer to them.
    /// `validators` are the `Last-Modified` dates of the cassette's replies.
    pub(super) fn distance(&self, recorded: &Exchange, validators: &BTreeSet<String>) -> Result<usize, String> {
        let (before, status) = (&recorded.query.headers, recorded.reply.as_ref().map(|reply| reply.status));
        let is_read = matches!(recorded.query.method.as_str(), "GET" | "HEAD");
        let revalidates = REVALIDATING.iter().any(|name| self.headers.get(name).is_some());
        if status == Some(304) && !revalidates && REVALIDATING.iter().any(|name| self.compares(name)) {
            let fault = "It has no If-None-Match or If-Modified-Since header, so the recorded 304 is no answer to it.";
            return Err(fault.to_owned());
        }
        let mut distance = 0;
        for (name, then) in before.0.iter().filter(|(name, _)| self.compares(name)) {
            let (name, then, now) = (name.as_str(), String::from_utf8_lossy(then), self.value(name));
            if then == now {
                continue;
            }
            distance += if then.is_empty() || now.is_empty() { ADDED_OR_LOST } else { 1 };
            // Such a date came from a clock or a file, and is new on each run.
            let is_own_date = name.ends_with("-since") && !now.is_empty() && !validators.contains(&*then);
            let is_allowed = OF_THE_CLIENT.contains(&name)
                || is_own_date
                || (is_read && status != Some(304) && REVALIDATING.contains(&name))
                || (is_credential(name) && shape(&then) == shape(&now));
            if !is_allowed {
                return Err(difference(name, &then, &now));
            }
        }
        for name in self.always_stored().filter(|name| before.get(name).is_none()) {
            let now = self.value(name);
            if !recorded.is_format_1 && is_credential(name) && !shape(&now).contains(REDACTED) && !now.is_empty() {
                return Err(difference(name, "", &now));
            }
            distance += if status == Some(304) && REVALIDATING.contains(&name) { 0 } else { ADDED_OR_LOST };
        }
        Ok(distance)
    }
}

fn is_condition(name: &str) -> bool {
    REVALIDATING.contains(&name) || OTHER_CONDITIONS.contains(&name)
}

/// Wider than what is masked elsewhere, as a header that is only compared loses little by it.
fn is_credential(name: &str) -> bool {
    mask::is_credential_name(name) || name.split(['-', '_']).any(|word| ["auth", "key", "session"].contains(&word))
}

fn is_secret_name(text: &str) -> bool {
    let name = text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    name.is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

/// A credential's placeholder, whichever secret it held.
fn shape(placeholder: &str) -> String {
    let word = |word: &str| match word.trim_end_matches(',') {
        word if is_secret_name(word) => REDACTED.to_owned(),
        word => word.to_ascii_uppercase(),
    };
    placeholder.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn difference(name: &str, then: &str, now: &str) -> String {
    let (then, now) = (text::shorten(then, 200), text::shorten(now, 200));
    let fault = match (then.as_str(), now.as_str()) {
        (_, "") => format!("It has no `{name}` header, and was recorded with `{then}`."),
        ("", _) => format!("Its `{name}` header is `{now}`, and it was recorded with none."),
        _ => format!("Its `{name}` header is `{now}`, and was recorded as `{then}`."),
    };
    let remedy = if is_credential(name) && !then.is_empty() {
        "If the program lacks only its credential, give it any made-up one."
    } else {
        "If that header does not matter, list its name in `http_ignore`."
    };
    format!("{fault}\n{remedy}")
}
