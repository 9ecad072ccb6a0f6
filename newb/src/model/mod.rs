//! One trait for every model, and the choice of which one answers. Knows nothing of terminals
//! or docs. A reply that was cut off, refused or malformed is an error here, never text.

mod choice;
#[cfg_attr(not(feature = "full"), allow(dead_code, reason = "only the clients read a request"))]
mod conversation;
mod name;
#[cfg(feature = "full")]
mod online;
#[cfg(not(feature = "full"))]
#[path = "never_online.rs"]
mod online;

pub(crate) use choice::{Choice, choose};
#[cfg(feature = "full")]
pub(crate) use choice::{check_name, describe};
pub(crate) use conversation::{Message, Reply, Request};
#[cfg(feature = "full")]
pub(crate) use conversation::{Tool, ToolCall, ToolResult, Usage};
use newb_core::base::error::Result;

pub(crate) trait Model: Send + Sync {
    /// As the user would write it in `NEWB_MODEL`. Cassettes and reports carry it.
    fn name(&self) -> &str;

    /// Blocks until the whole reply is in. Safe to call inside an async test.
    fn reply(&self, request: &Request) -> Result<Reply>;
}
