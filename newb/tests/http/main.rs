//! Recording and replaying HTTP. Every server here is on loopback and is started by its test; the
//! names under `.test` are served by that same server, acting as the user's own proxy.

#![cfg(feature = "full")]

#[path = "../support/mod.rs"]
mod support;

mod bypass;
mod checks;
mod clients;
mod headers;
mod matching;
mod omissions;
mod released;
mod replies;
mod routes;
mod sealing;
mod secrets;
mod server;
mod stage;
mod varying;
mod wire;
