//! What every other module may use: the error type, secrets, text files, paths, scratch folders and TLS.
//! Nothing here knows what a test is.

pub(crate) mod copy;
pub(crate) mod error;
pub(crate) mod log;
pub(crate) mod paths;
pub(crate) mod scratch;
pub(crate) mod secret;
pub(crate) mod text;
#[cfg(feature = "full")]
pub(crate) mod tls;
