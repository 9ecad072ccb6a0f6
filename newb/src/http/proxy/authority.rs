//! The certificate authority of this process. Its key exists in memory only, and nothing trusts it
//! but the programs that newb spawns.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use newb_core::base::error::{Error, Result};
use parking_lot::Mutex;
use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa,
    KeyPair, KeyUsagePurpose,
};
use rustls::ServerConfig;

const DAY: std::time::Duration = std::time::Duration::from_secs(86_400);

pub(super) struct Authority {
    issuer: CertifiedIssuer<'static, KeyPair>,
    by_host: Mutex<BTreeMap<String, Arc<ServerConfig>>>,
}

impl Authority {
    pub(super) fn get() -> Result<&'static Self> {
        static AUTHORITY: OnceLock<Result<Authority, rcgen::Error>> = OnceLock::new();
        let made = AUTHORITY.get_or_init(Self::new).as_ref();
        made.map_err(|cause| Error::undecided(format!("Cannot make a certificate authority: {cause}.")))
    }

    fn new() -> Result<Self, rcgen::Error> {
        let mut params = CertificateParams::default();
        // When newb runs under newb, two authorities share a bundle and must not share a name.
        params.distinguished_name = named(&format!("newb test authority {}", std::process::id()));
        params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        Ok(Self { issuer: CertifiedIssuer::self_signed(params, new_key()?)?, by_host: Mutex::default() })
    }

    pub(super) fn pem(&self) -> String {
        self.issuer.pem()
    }

    /// What to serve TLS with, as `host`.
    pub(super) fn config_for(&self, host: &str) -> Result<Arc<ServerConfig>, Box<dyn std::error::Error + Send + Sync>> {
        let mut by_host = self.by_host.lock();
        if let Some(config) = by_host.get(host) {
            return Ok(Arc::clone(config));
        }
        // Python refuses a certificate with no key identifiers or key usage, and macOS a long-lived one.
        let mut params = CertificateParams::new([host.trim_matches(['[', ']']).to_owned()])?;
        params.distinguished_name = named("newb proxy");
        params.is_ca = IsCa::ExplicitNoCa;
        params.use_authority_key_identifier_extension = true;
        params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let now = rcgen::date_time_ymd(1970, 1, 1) + std::time::UNIX_EPOCH.elapsed()?;
        (params.not_before, params.not_after) = (now - DAY * 30, now + DAY * 300);
        let key = new_key()?;
        let certificate = params.signed_by(&key, &self.issuer)?;

        let mut config = ServerConfig::builder_with_provider(crate::tls::provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.der().clone()], key.serialize_der().try_into()?)?;
        config.alpn_protocols = vec![b"http/1.1".to_vec(), b"http/1.0".to_vec()];
        // A ticket that the program never reads turns its close into a reset, which can lose a request.
        config.send_tls13_tickets = 0;
        Ok(Arc::clone(by_host.entry(host.to_owned()).or_insert(Arc::new(config))))
    }
}

/// rcgen's default, P-384, would add milliseconds to every run.
fn new_key() -> Result<KeyPair, rcgen::Error> {
    KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)
}

fn named(name: &str) -> DistinguishedName {
    let mut distinguished = DistinguishedName::new();
    distinguished.push(DnType::CommonName, name);
    distinguished
}
