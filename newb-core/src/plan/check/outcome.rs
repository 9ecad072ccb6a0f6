//! What every check shares: its outcome, and which of its options a cassette leaves out.

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A check holds, or else says what is so instead.
pub type Outcome = Result<(), String>;

pub(super) fn holds_or(holds: bool, otherwise: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise()) }
}
