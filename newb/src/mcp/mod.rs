//! `newb mcp`: a Model Context Protocol server on stdio, with which an agent tries a program and
//! leaves a test behind. Nothing but protocol goes to stdout, and all that a tool replies is masked.

mod call;
mod draft;
mod emit;
mod protocol;
mod question;
mod server;
mod session;
mod subcommand;
mod tools;
mod transcript;

pub(crate) use server::serve;
