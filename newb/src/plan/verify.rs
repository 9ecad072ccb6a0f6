//! Waiting for a check to hold.

use std::time::Instant;

use crate::base::error::{Error, Result};
use crate::terminal::{Console, Screen};

pub(crate) enum Check {
    Exact(String),
    Regex(regex::Regex),
    Absent(String),
    Exit(i32),
}

pub(crate) fn verify(console: &mut Console, check: &Check) -> Result<()> {
    let deadline = Instant::now() + console.timeout();
    let shows = |screen: &Screen| match check {
        Check::Exact(text) | Check::Absent(text) => super::text::contains_exactly(screen, text),
        Check::Regex(regex) => regex.is_match(screen),
        Check::Exit(_) => false,
    };
    loop {
        if matches!(check, Check::Absent(_)) || console.screen_before_input().is_some_and(shows) {
            console.settle();
        }
        let holds = match check {
            Check::Exit(status) => console.exit().is_some_and(|exit| exit.status() == *status),
            Check::Absent(_) => !shows(&console.screen()),
            _ => shows(&console.screen()),
        };
        if holds {
            return Ok(());
        }
        if !console.await_change(deadline) {
            return Err(Error::failed("That did not come true."));
        }
    }
}
