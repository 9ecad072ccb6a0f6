//! Whether a request that failed is sent again, and after how long. The statuses, headers and
//! pauses are those of Anthropic's and OpenAI's own clients.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime};

use super::transport::{Fault, Response};

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

/// A service that asks for a longer wait is not waited for.
pub(super) const LONGEST_ASKED_PAUSE: Duration = Duration::from_secs(120);

/// Tries in all, when the service is busy; when the connection fails; and when time runs out.
const TRIES_WHEN_BUSY: u32 = 5;
const TRIES_WHEN_CUT: u32 = 3;
const TRIES_WHEN_SILENT: u32 = 2;

/// The pause before the next try, when `tries` have been made and the last got this error status.
pub(super) fn after_response(response: &Response, tries: u32) -> Option<Duration> {
    let worth_it = match response.header("x-should-retry") {
        Some("true") => true,
        Some("false") => false,
        _ => matches!(response.status, 408 | 409 | 429 | 500..),
    };
    let pause = asked_pause(response).unwrap_or_else(|| back_off(tries));
    (worth_it && tries < TRIES_WHEN_BUSY && pause <= LONGEST_ASKED_PAUSE).then_some(pause)
}

pub(super) fn after_fault(fault: &Fault, tries: u32) -> Option<Duration> {
    let allowed = match fault {
        Fault::Unreachable(_) | Fault::Cut(_) => TRIES_WHEN_CUT,
        Fault::TimedOut => TRIES_WHEN_SILENT,
        Fault::TooLarge => 1,
    };
    (tries < allowed).then(|| back_off(tries))
}

pub(super) fn asked_pause(response: &Response) -> Option<Duration> {
    let number = |name, per_second: f64| {
        Duration::try_from_secs_f64(response.header(name)?.parse::<f64>().ok()? / per_second).ok()
    };
    let date =
        || httpdate::parse_http_date(response.header("retry-after")?).ok()?.duration_since(SystemTime::now()).ok();
    number("retry-after-ms", 1000.0)
        .or_else(|| number("retry-after", 1.0))
        .or_else(date)
        .filter(|pause| !pause.is_zero())
}

/// Doubles each time, less up to a quarter so that parallel tests do not all come back at once.
fn back_off(tries: u32) -> Duration {
    let chance = (RandomState::new().hash_one(tries) % 1000) as f64 / 1000.0;
    (FIRST_PAUSE * 2u32.pow(tries - 1)).min(LONGEST_PAUSE).mul_f64(1.0 - chance / 4.0)
}
