//! Records and replays the tested program's HTTP traffic. A request is forwarded only when the
//! record mode allows it, and any that cannot be served fails the test, whatever the program does.

mod check;
mod coding;
mod format;
mod headers;
mod mask;
mod matching;
mod message;
mod multipart;
mod options;
mod proxy;
mod recording;
mod summary;
mod varying;

pub use check::RequestCheck;
pub use message::Request;
pub use options::Http;
pub(crate) use options::{Options, check_base_url, check_host};
pub(crate) use proxy::Proxy;
pub(crate) use recording::{FOLDER, HttpCassette};
pub(crate) use summary::Summary;

/// The limit for one body, both as sent and once decompressed.
const MAX_BODY: usize = 32 << 20;
/// The limit for all of one test's traffic.
const MAX_TRAFFIC: usize = 128 << 20;

/// How to let through what newb will not record.
const OPT_OUT: &str = "To let it through unrecorded, list its host in `http_pass_through`, or set `http: off`.";

fn too_large(what: &str) -> String {
    format!("{what} is larger than the limit of {} MiB for one body.", MAX_BODY >> 20)
}
