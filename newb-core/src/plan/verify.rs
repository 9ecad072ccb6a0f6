//! Waiting for a check to hold. Text that is new may be caught as it flashes by, a state is judged
//! once the program has settled, and absence once it is at rest. On an idle program nothing waits.

use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::terminal::Console;

/// A program can begin to listen without writing anything.
const LOOK_AGAIN: Duration = Duration::from_millis(100);

/// When a check may be judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// After any output, and once the program has settled.
    Presence,
    /// Once it has settled.
    State,
    /// Once it is at rest.
    Absence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// The program may be part of the way through a frame, or not yet have dealt with the last input.
    Drawing,
    Settled,
}

/// Asks `probe` until it gives a value, or fails with its last reason once time is up or the program
/// is idle. A probe that knows that waiting cannot help gives its failure as the value.
pub fn await_check<T>(
    console: &mut Console,
    timing: Timing,
    mut probe: impl FnMut(&mut Console, Moment) -> Result<T, String>,
) -> Result<T> {
    let (deadline, mut is_last) = (Instant::now() + console.timeout(), false);
    loop {
        match timing {
            Timing::Presence => {
                if let Some(value) = console.settle_unless(|console| probe(console, Moment::Drawing).ok()) {
                    return Ok(value);
                }
            }
            Timing::State => console.settle(),
            Timing::Absence => console.await_rest()?,
        }
        let why = match probe(console, Moment::Settled) {
            Ok(value) => return Ok(value),
            Err(why) => why,
        };
        if is_last || console.is_finished() || console.is_interrupted() {
            return Err(Error::failed(why));
        }
        if Instant::now() >= deadline {
            return Err(Error::failed(format!("{why} Waited {} s.", console.timeout().as_secs_f64())));
        }
        // It may have become idle only since it was asked, so it is asked once more.
        let until = deadline.min(Instant::now() + LOOK_AGAIN);
        is_last = !console.await_change(until) && Instant::now() < until;
    }
}
