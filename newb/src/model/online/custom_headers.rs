//! The user's own headers for Anthropic. Any of them may be a credential, so none is ever shown.

use newb_core::base::error::{Error, Result};
use newb_core::base::secret::Secret;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

use super::service::Secrets;

pub(super) const VARIABLE: &str = "ANTHROPIC_CUSTOM_HEADERS";

/// Reads lines of `Name: value`, and adds their values to `secrets`.
pub(super) fn read(lines: Option<&Secret>, secrets: &Secrets) -> Result<HeaderMap> {
    let lines = lines.map_or("", Secret::expose).lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let header = |line: &str| {
        let (name, text) = line.split_once(':').map(|(name, text)| (name.trim(), text.trim()))?;
        let mut value = HeaderValue::from_str(text).ok()?;
        value.set_sensitive(true);
        // A server may quote a token without its scheme.
        for part in [text, text.rsplit(' ').next().unwrap_or(text)] {
            secrets.add(VARIABLE, &Secret::new(part));
        }
        Some((HeaderName::try_from(name).ok()?, value))
    };
    let fault =
        |index: usize| Error::fatal(format!("Line {} of {VARIABLE} is not of the form `Name: value`.", index + 1));
    lines.map(|(index, line)| header(line).ok_or_else(|| fault(index))).collect()
}
