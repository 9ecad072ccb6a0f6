//! The trait that each model client implements, and the limits and errors that all of them share.

use newb_core::base::error::{Error, Result};
use newb_core::base::secret::Secret;
use newb_core::base::text;
use newb_core::cassette::{Masked, Masker};

use crate::model::{Reply, Request};

/// The largest reply that is read, in bytes. Real ones are a few kilobytes.
pub(super) const MAX_REPLY_BYTES: usize = 8 << 20;

/// Tokens allowed on top of a request's `max_tokens`, for a model whose reasoning counts towards it.
pub(super) const REASONING_TOKENS: u32 = 8192;

/// How much of a service's own words an error quotes, in characters.
const MAX_QUOTED: usize = 400;

/// One way of reaching a model. Its errors go on from "The model `NAME` gave no answer: ".
pub(super) trait Service: Send + Sync {
    fn ask(&self, request: &Masked<Request>) -> Result<Reply>;

    /// Where requests go and with what credential, for people.
    fn describe(&self) -> String;
}

/// The error for a reply that ended for any reason but being complete.
pub(super) fn stopped(reason: &str) -> Error {
    let what = match reason {
        "max_tokens" | "max_output_tokens" | "length" => {
            format!("its reply was cut off at the limit on tokens (`{reason}`). Ask for less, or try another model.")
        }
        "model_context_window_exceeded" => {
            format!("its reply was cut off at the end of its context (`{reason}`). Use a model with a larger one.")
        }
        "refusal" | "content_filter" => format!("it refused (`{reason}`). Reword the test, or try another model."),
        "schema_enforcement_failed" => format!("it could not reply in the form asked for (`{reason}`). Try again."),
        _ => format!("it stopped before the end of its reply (`{reason}`). Try again."),
    };
    Error::undecided(what)
}

pub(super) fn malformed(what: impl std::fmt::Display) -> Error {
    Error::undecided(format!("its reply was malformed: {what}."))
}

/// The credentials that one service is given.
#[derive(Default)]
pub(super) struct Secrets(Masker);

impl Secrets {
    pub(super) fn add(&self, name: &str, secret: &Secret) {
        self.0.hide(name, secret.clone());
    }

    fn mask(&self, text: &str) -> String {
        self.0.mask(text)
    }

    /// Outside text made fit for an error. It is masked first, as a cut could halve a key.
    pub(super) fn quote(&self, text: &str) -> String {
        one_line(&self.mask(text))
    }
}

pub(super) fn one_line(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty()).collect();
    text::shorten(&words.join(" "), MAX_QUOTED)
}

/// A count as a service reports it, or 0. Kept small enough that sums cannot overflow.
pub(super) fn token_count(value: &serde_json::Value) -> u64 {
    value.as_u64().unwrap_or(0).min(u32::MAX.into())
}
