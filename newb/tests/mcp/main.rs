//! `newb mcp`, as its clients meet it.

mod client;
mod ending;
mod official;
mod protocol;
#[path = "../support/mod.rs"]
mod support;
mod tools;
