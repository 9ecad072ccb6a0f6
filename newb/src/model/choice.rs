//! Which model answers, given the settings and a test's own `model`.

use std::sync::Arc;

use super::Model;
use crate::base::error::{Error, Result};
use crate::settings::Settings;

#[derive(Clone)]
pub(crate) enum Choice {
    /// `by_name` is false when there simply is no model to ask.
    Offline {
        by_name: bool,
    },
    Online(Arc<dyn Model>),
}

/// Cheap, and sends nothing. Call it only when a model is needed: replay must work with no key.
pub(crate) fn choose(settings: &Settings, own: Option<&str>) -> Result<Choice> {
    match own.or(settings.model.as_deref()) {
        None => Ok(Choice::Offline { by_name: false }),
        Some("offline") => Ok(Choice::Offline { by_name: true }),
        Some(other) => Err(Error::fatal(format!("Unknown model `{other}`."))),
    }
}
