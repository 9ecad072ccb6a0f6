//! Who answers a question or makes an attempt that no model's recording serves. Where that is the
//! offline reader or the literal newcomer, the cassette notes it. So the test also passes where
//! nothing may be recorded, while one that lacks a model's recording does not.

use newb_core::base::error::Result;
use newb_core::cassette::{Gap, OFFLINE, Slot};
use newb_core::settings::Settings;

use crate::model::Choice;

/// Which model a test asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Named {
    Model,
    /// In the test or `newb.toml`, so on every machine.
    AlwaysOffline,
    /// None, or `offline` for this run alone.
    Neither,
}

impl Named {
    pub(crate) fn of(settings: &Settings, own: Option<&str>) -> Self {
        let is_committed = own.is_some() || !["--model", "NEWB_MODEL"].contains(&settings.origin("model"));
        match own.or(settings.model.as_deref()).map(str::trim).filter(|name| !name.is_empty()) {
            Some(name) if !name.eq_ignore_ascii_case(OFFLINE) => Self::Model,
            Some(_) if is_committed => Self::AlwaysOffline,
            _ => Self::Neither,
        }
    }
}

/// `change` says why the slot's recording is stale, if it has one. `hint` says how to do without any.
pub(super) fn choose(
    slot: &Slot,
    named: Named,
    change: Option<&str>,
    hint: &str,
    choose: impl FnOnce() -> Result<Choice>,
) -> Result<Choice> {
    let earlier = slot.recorded_by();
    if earlier.as_deref() == Some(OFFLINE) && named != Named::Model && !slot.may_record() {
        return Ok(Choice::Offline { by_name: false });
    }
    let choice = choose();
    let is_offline = matches!(choice, Ok(Choice::Offline { .. }));
    if change.is_some() || !matches!(choice, Ok(Choice::Offline { by_name: true })) {
        slot.permit_recording(change.map_or(Gap::Missing, Gap::Stale)).map_err(|error| {
            if is_offline && change.is_none() { error.reword(|fault| format!("{fault}\n{hint}")) } else { error }
        })?;
    }
    // A note never takes the place of a model's recording.
    if is_offline && earlier.is_none() && named != Named::AlwaysOffline && slot.may_record() {
        slot.record(OFFLINE, &())?;
    }
    choice
}
