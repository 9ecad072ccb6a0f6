//! A newcomer's attempt at a goal, from Rust or YAML.

pub(crate) mod public {}
