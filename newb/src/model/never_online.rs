//! Stands in for the model clients when the `full` feature is off.

use std::sync::Arc;

use super::Model;
use super::choice::{Named, OFFLINE};
use crate::base::error::{Error, Result};
use crate::cassette::Masker;
use crate::settings::Settings;

pub(super) fn connect(_: &Settings, named: Option<Named>, _: &Masker) -> Result<Option<Arc<dyn Model>>> {
    let Some(Named { name, origin }) = named else { return Ok(None) };
    Err(Error::fatal(format!(
        "The model `{name}`, named by {origin}, needs newb's `full` feature. Turn that on, or name `{OFFLINE}`."
    )))
}
