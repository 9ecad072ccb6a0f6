//! Models, as a user meets them: the `newb` program asks docs questions of a server on loopback.

#![cfg(feature = "full")]

#[path = "../support/mod.rs"]
mod support;

mod choice;
mod claude_program;
mod claude_stand_in;
mod faults;
mod llama;
mod project;
mod protocols;
mod responses;
mod services;
mod tls;
