//! Which model answers, given the settings and a test's own `model`. A model that was named is
//! used or refused: it never turns into another one.

use std::sync::Arc;

use newb_core::base::error::Result;
use newb_core::cassette::Masker;
use newb_core::settings::Settings;

use super::name::Named;
#[cfg(feature = "full")]
use super::name::OFFLINE;
use super::{Model, online};

#[derive(Clone)]
pub(crate) enum Choice {
    /// `by_name` is false when there simply is no model to ask.
    Offline {
        #[cfg_attr(not(feature = "full"), allow(dead_code))]
        by_name: bool,
    },
    Online(Arc<dyn Model>),
}

/// Cheap, and sends nothing. Call it only when a model is needed: replay must work with no key.
/// All that is sent to the model goes through `masker`.
pub(crate) fn choose(settings: &Settings, own: Option<&str>, masker: &Masker) -> Result<Choice> {
    let named = Named::from(settings, own);
    if named.is_some_and(Named::is_offline) {
        return Ok(Choice::Offline { by_name: true });
    }
    Ok(online::connect(settings, named, masker)?.map_or(Choice::Offline { by_name: false }, Choice::Online))
}

/// Which model is in effect and why, in one line with no secret in it. Sends nothing.
#[cfg(feature = "full")]
pub(crate) fn describe(settings: &Settings) -> Result<String> {
    match Named::from(settings, None) {
        Some(named) if named.is_offline() => Ok(format!("{OFFLINE}, named by {}", named.origin)),
        named => online::describe(settings, named),
    }
}

/// Refuses a name that is no model's, whether or not a model will be needed.
#[cfg(feature = "full")]
pub(crate) fn check_name(name: &str, origin: &str) -> Result<()> {
    let named = Named { name: name.trim(), origin };
    if named.name.is_empty() || named.is_offline() { Ok(()) } else { online::check_name(named) }
}
