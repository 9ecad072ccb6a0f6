//! Runs the Rust examples of the manual, as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../docs/attempts.md")]
mod attempts {}

#[cfg(doctest)]
#[doc = include_str!("../docs/checks.md")]
mod checks {}

#[cfg(doctest)]
#[doc = include_str!("../docs/follow.md")]
mod follow {}

#[cfg(doctest)]
#[doc = include_str!("../docs/http.md")]
mod http {}

#[cfg(doctest)]
#[doc = include_str!("../docs/questions.md")]
mod questions {}

#[cfg(doctest)]
#[doc = include_str!("../docs/report.md")]
mod report {}

#[cfg(doctest)]
#[doc = include_str!("../docs/rust-tests.md")]
mod rust_tests {}

#[cfg(doctest)]
#[doc = include_str!("../docs/scenarios.md")]
mod scenarios {}

#[cfg(doctest)]
#[doc = include_str!("../docs/snapshots.md")]
mod snapshots {}

#[cfg(doctest)]
#[doc = include_str!("../docs/terminal.md")]
mod terminal {}

#[cfg(doctest)]
#[doc = include_str!("../docs/traces.md")]
mod traces {}
