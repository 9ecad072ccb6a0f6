//! A model server's address and key: JSON goes in, and JSON or an error that explains itself comes
//! out. Only a fault that every later request would meet too is fatal.

use std::time::Duration;

use newb_core::base::error::{Error, Result};
use newb_core::base::secret::Secret;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue};
use serde_json::Value;
use url::Url;

use super::service::{MAX_REPLY_BYTES, Secrets, malformed};
use super::transport::{self, Fault, Response};
use super::{custom_headers, retry, schema};

/// Servers that do not use 401, 402 or 404 for these faults say so in one of these ways.
const BAD_KEY: [&str; 3] = ["invalid_api_key", "api key not valid", "incorrect api key"];
const NO_CREDIT: [&str; 3] = ["insufficient_quota", "billing_error", "credit balance is too low"];
const NO_SUCH_MODEL: [&str; 5] =
    ["model_not_found", "model not exist", "invalid model", "not a valid model", "unknown model"];
/// OpenRouter answers 403 to one request that its moderation stops, though the key is good.
const FLAGGED: [&str; 4] = ["flagged", "moderation", "content_policy", "guardrail"];
/// Anthropic asks for this header with a key that spans workspaces.
const WORKSPACE_HEADER: &str = "anthropic-workspace-id";

/// What tells one protocol's servers from another's.
pub(super) struct Protocol {
    pub default_url: &'static str,
    pub url_variable: &'static str,
    pub key_variable: &'static str,
    pub headers: &'static [(&'static str, &'static str)],
    /// The request's path, given the base URL's without its last slash.
    pub path: fn(&str) -> String,
}

/// A key, and how it is sent.
pub(super) struct Credential<'a> {
    pub key: &'a Secret,
    /// The flag or variable that gave it.
    pub origin: &'a str,
    /// The header that carries it, and what goes before it there.
    pub header: (&'static str, &'static str),
}

impl<'a> Credential<'a> {
    pub(super) fn bearer(key: &'a Secret, origin: &'a str) -> Self {
        Self { key, origin, header: ("authorization", "Bearer ") }
    }
}

pub(super) struct Endpoint {
    protocol: &'static Protocol,
    url: Url,
    headers: HeaderMap,
    key_origin: Option<String>,
    timeout: Duration,
    secrets: Secrets,
}

impl Endpoint {
    pub(super) fn new(
        protocol: &'static Protocol,
        base_url: Option<&str>,
        credential: Option<Credential>,
        timeout: Duration,
    ) -> Result<Self> {
        let parsed = Url::parse(base_url.unwrap_or(protocol.default_url)).ok();
        // The value is not quoted: it may hold a password, or be a key set in the wrong variable.
        let mut url = parsed.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
            Error::fatal(format!(
                "{} is not a URL that starts with http:// or https://, such as {}.",
                protocol.url_variable, protocol.default_url
            ))
        })?;
        url.set_path(&(protocol.path)(url.path().trim_end_matches('/')));

        let secrets = Secrets::default();
        let mut headers = HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static("application/json"))]);
        for &(name, value) in protocol.headers {
            headers.insert(name, HeaderValue::from_static(value));
        }
        if let Some(Credential { key, origin, header: (name, scheme) }) = credential {
            let key = key.expose().trim();
            let value = HeaderValue::from_str(&format!("{scheme}{key}")).ok().filter(|_| key.is_ascii());
            let mut value = value.ok_or_else(|| {
                Error::fatal(format!(
                    "The key in {origin} has a line break or a character that no key has. Copy it again."
                ))
            })?;
            value.set_sensitive(true);
            headers.insert(name, value);
            secrets.add(if origin.starts_with("--") { protocol.key_variable } else { origin }, &Secret::new(key));
        }
        if let Some(password) = url.password() {
            secrets.add(protocol.url_variable, &Secret::new(password));
        }
        let key_origin = credential.map(|credential| credential.origin.to_owned());
        Ok(Self { protocol, url, headers, key_origin, timeout, secrets })
    }

    /// Adds the user's own headers, which replace any of the same name.
    pub(super) fn with_headers(mut self, lines: Option<&Secret>) -> Result<Self> {
        self.headers.extend(custom_headers::read(lines, &self.secrets)?);
        Ok(self)
    }

    fn is_default(&self) -> bool {
        Url::parse(self.protocol.default_url).is_ok_and(|default| default.host() == self.url.host())
    }

    pub(super) fn describe(&self) -> String {
        let key = self.key_origin.as_ref().map_or("no key".to_owned(), |origin| format!("the key in {origin}"));
        format!("at {} with {key}", self.address(&self.url))
    }

    /// Sends `body`, again if need be, and gives the JSON of a successful response.
    pub(super) fn post(&self, body: &Value) -> Result<Value> {
        let mut tries = 0;
        loop {
            tries += 1;
            let outcome =
                transport::post(&self.url, self.headers.clone(), schema::in_required_order(body), self.timeout);
            let (error, pause) = match outcome.map(with_inner_status) {
                Ok(response) if (200..300).contains(&response.status) => return self.read(&response),
                Ok(response) => match self.refusal(&response) {
                    Some(refusal) => return Err(refusal),
                    None => (self.explain_status(&response), retry::after_response(&response, tries)),
                },
                Err(fault) => (self.explain_fault(&fault), retry::after_fault(&fault, tries)),
            };
            match pause {
                Some(pause) => std::thread::sleep(pause),
                None if tries > 1 => return Err(Error::undecided(format!("after {tries} tries, {error}"))),
                None => return Err(Error::undecided(error)),
            }
        }
    }

    fn read(&self, response: &Response) -> Result<Value> {
        let address = self.address(&self.url);
        let value: Value = serde_json::from_slice(&response.body).map_err(|cause| {
            let variable = self.protocol.url_variable;
            malformed(format!("{address} sent no valid JSON ({cause}) but {}. Check {variable}", self.said(response)))
        })?;
        if !value["error"].is_null() || !value["choices"][0]["error"].is_null() {
            return Err(Error::undecided(format!("{address} sent the error {}.", self.said(response))));
        }
        Ok(value)
    }

    /// The fatal error, if this response means that no request can succeed.
    fn refusal(&self, response: &Response) -> Option<Error> {
        let Protocol { url_variable, key_variable, .. } = self.protocol;
        let body = String::from_utf8_lossy(&response.body).to_lowercase();
        let says =
            |signs: &[&str]| matches!(response.status, 400 | 422 | 429) && signs.iter().any(|s| body.contains(s));
        let advice = if response.header("x-should-retry") == Some("true") || is_flagged(response) {
            return None;
        } else if response.status == 400 && body.contains(WORKSPACE_HEADER) {
            format!("Name the key's workspace: set {}='{WORKSPACE_HEADER}: ID'.", custom_headers::VARIABLE)
        } else if matches!(response.status, 401 | 403) || says(&BAD_KEY) {
            match &self.key_origin {
                Some(origin) => format!("The key in {origin} was refused: check it, and that it may use this model."),
                None => format!("The server wants a key: set {key_variable}."),
            }
        } else if response.status == 402 || says(&NO_CREDIT) {
            "The account has no credit left: check its billing.".to_owned()
        } else if response.status == 404 || says(&NO_SUCH_MODEL) {
            let or_address = if self.is_default() { String::new() } else { format!(", or {url_variable} is wrong") };
            format!("The server knows no such model{or_address}: check the spelling.")
        } else {
            return None;
        };
        Some(Error::fatal(format!("{} {advice}", self.answered(response))))
    }

    fn explain_status(&self, response: &Response) -> String {
        if let (300..400, Some(location)) = (response.status, response.header("location")) {
            let target = self.url.join(location).map_or("another address".to_owned(), |url| self.address(&url));
            return format!(
                "{} redirects to {target}, and newb sends no key along a redirect. If you trust that address, \
                 put it in {}.",
                self.address(&self.url),
                self.protocol.url_variable
            );
        }
        let advice = match (retry::asked_pause(response), response.status) {
            (Some(pause), _) if pause > retry::LONGEST_ASKED_PAUSE => {
                format!(" It asks for a wait of {} s: try again after that.", pause.as_secs())
            }
            _ if is_flagged(response) => {
                " Its moderation flagged the input: reword that, or try another model.".to_owned()
            }
            (_, 429) => " That is a rate limit: try again later, or lower `max_requests` in newb.toml.".to_owned(),
            (_, 500..) => " The server is overloaded or failing: try again later.".to_owned(),
            _ => String::new(),
        };
        format!("{}{advice}", self.answered(response))
    }

    fn explain_fault(&self, fault: &Fault) -> String {
        let address = self.address(&self.url);
        match fault {
            Fault::Unreachable(cause) => format!(
                "{address} could not be reached: {}. Check that the server is up, and {}.",
                self.secrets.quote(cause),
                self.protocol.url_variable
            ),
            Fault::Cut(cause) => {
                format!("the connection to {address} was cut: {}. Try again.", self.secrets.quote(cause))
            }
            Fault::TimedOut => format!(
                "{address} timed out, with no whole reply in {} s. For a slow model, raise `model_timeout` in newb.toml.",
                self.timeout.as_secs_f64()
            ),
            Fault::TooLarge => format!("{address} sent more than the limit of {} MiB.", MAX_REPLY_BYTES >> 20),
        }
    }

    fn answered(&self, response: &Response) -> String {
        format!("{} answered HTTP {} with {}.", self.address(&self.url), response.status, self.said(response))
    }

    /// The server's own message, or the start of whatever it sent.
    fn said(&self, response: &Response) -> String {
        let json: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let places =
            ["/error/message", "/choices/0/error/message", "/0/error/message", "/error", "/message", "/detail"];
        let message = places.iter().find_map(|place| json.pointer(place)?.as_str());
        match self.secrets.quote(message.unwrap_or(&String::from_utf8_lossy(&response.body))) {
            quoted if quoted.is_empty() => "no text".to_owned(),
            quoted => format!("\"{quoted}\""),
        }
    }

    /// `url` without the parts that may hold a credential.
    fn address(&self, url: &Url) -> String {
        self.secrets.quote(&format!("{}{}", url.origin().ascii_serialization(), url.path()))
    }

    pub(super) fn quote(&self, text: &str) -> String {
        self.secrets.quote(text)
    }
}

fn is_flagged(response: &Response) -> bool {
    let body = String::from_utf8_lossy(&response.body).to_lowercase();
    response.status == 403 && FLAGGED.iter().any(|sign| body.contains(sign))
}

/// A server that has begun its reply has sent 200 already, and puts the status of a later fault in the body.
fn with_inner_status(mut response: Response) -> Response {
    let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let choice = &body["choices"][0];
    let code = [&body, choice].map(|part| &part["error"]["code"]).into_iter().find(|code| !code.is_null());
    let code = code.unwrap_or(&choice["finish_reason"]);
    let inner = match code.as_str() {
        Some("rate_limit_exceeded") => Some(429),
        Some("server_error" | "error" | "insufficient_system_resource") => Some(503),
        text => text.and_then(|text| text.parse().ok()).or(code.as_u64()).and_then(|code| u16::try_from(code).ok()),
    };
    if let Some(inner) = inner.filter(|inner| response.status == 200 && (400..600).contains(inner)) {
        response.status = inner;
    }
    response
}
