//! Sentences to plans, with no model. A sentence is matched whole against tables of patterns, and
//! each reading is then held against the screen. No word is passed over unless a table says that it
//! may be, and a field or item that is named must be the one on the screen.

mod claims;
mod context;
mod cue;
mod names;
mod pattern;
mod steps;
mod token;

pub(crate) use claims::Claim;
pub(crate) use context::Context;
pub(crate) use steps::{Fitted, Misfit, Order, Readings, Setting};
pub(crate) use token::quotations;
