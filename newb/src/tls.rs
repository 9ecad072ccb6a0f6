//! The cryptography behind newb's own TLS. It is never installed for the whole process, which is
//! for the code under test to do.

use std::sync::Arc;

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds in a fraction of the time")]
pub(crate) fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}
