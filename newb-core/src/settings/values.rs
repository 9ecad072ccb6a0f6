//! The values that a setting can have, as they are spelled in a flag, a variable or `newb.toml`.

use std::time::Duration;

use crate::base::error::Result;
use crate::base::text;

/// When a model, or a real server, may be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordMode {
    Once,
    None,
    All,
    New,
}

pub(super) const RECORD_MODES: [(&str, RecordMode); 4] =
    [("once", RecordMode::Once), ("none", RecordMode::None), ("all", RecordMode::All), ("new", RecordMode::New)];

/// Why nothing is recorded under `none`, for a user who may not have asked for it.
pub const RECORDS_NOTHING: &str = "RECORD_MODE=none, the default where CI is set, records nothing.";

/// Which tests leave a trace page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traces {
    Failed,
    All,
    Off,
}

pub(super) const TRACES: [(&str, Traces); 3] = [("failed", Traces::Failed), ("all", Traces::All), ("off", Traces::Off)];

/// The longest wait that can be asked for.
pub const MAX_WAIT: Duration = Duration::from_secs(86_400);

/// A wait given in seconds, or what is wrong with it.
pub fn seconds(value: f64) -> Result<Duration, String> {
    if value > 0.0 && value <= MAX_WAIT.as_secs_f64() {
        Ok(Duration::from_secs_f64(value))
    } else {
        Err(format!("must be a number of seconds above 0 and at most {}", MAX_WAIT.as_secs()))
    }
}

pub(super) fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

/// The value that `given` names, in any letter case, or what is wrong with it.
pub(super) fn one_of<T: Copy>(setting: &str, given: &str, valid: &[(&str, T)]) -> Result<T, String> {
    if let Some((_, value)) = valid.iter().find(|(name, _)| name.eq_ignore_ascii_case(given.trim())) {
        return Ok(*value);
    }
    let names: Vec<&str> = valid.iter().map(|(name, _)| *name).collect();
    let hint = text::nearest(given, names.iter().copied()).map(|name| format!(" Did you mean `{name}`?"));
    let (setting, hint) = (setting.replace('_', " "), hint.unwrap_or_default());
    Err(format!("unknown {setting} `{}`.{hint} Use one of: {}.", text::shorten(given, 60), names.join(", ")))
}
