//! What every other module may use: the error type, secrets, text files, scratch folders and TLS.
//! Nothing here knows what a test is.

pub(crate) mod error;
pub(crate) mod scratch;
pub(crate) mod secret;
pub(crate) mod text;
#[cfg(feature = "full")]
pub(crate) mod tls;
