//! Actions and checks, and how they run against a live program. Knows nothing of English or models.

mod text;
mod verify;

pub(crate) use verify::{Check, verify};
