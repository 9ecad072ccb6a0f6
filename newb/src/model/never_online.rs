//! Stands in for the model clients when the `full` feature is off.

use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;
use newb_core::settings::Settings;

use super::Model;
use super::name::{Named, OFFLINE};

pub(super) fn connect(_: &Settings, named: Option<Named>, _: &Masker) -> Result<Option<Arc<dyn Model>>> {
    let Some(Named { name, origin }) = named else { return Ok(None) };
    Err(Error::fatal(format!(
        "The model `{name}`, named by {origin}, needs newb's `full` feature. Turn that on, or name `{OFFLINE}`."
    )))
}
