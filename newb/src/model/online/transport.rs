//! One HTTP request, made on a background runtime so that async tests can wait for it too.
//! It follows no redirect, which could carry a key to another host, and bounds time and size.

use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use reqwest::Client;
use reqwest::header::HeaderMap;
use tokio::runtime::Runtime;
use url::{Host, Url};

use super::service::MAX_REPLY_BYTES;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

type Lazy<T> = LazyLock<Result<T, String>>;

static RUNTIME: Lazy<Runtime> = LazyLock::new(|| {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(1).thread_name("newb-model").enable_all().build().map_err(|cause| cause.to_string())
});

// Reading the system's certificates is slow, and a proxy cannot reach this machine's loopback.
static LOOPBACK_PLAIN: Lazy<Client> = LazyLock::new(|| client(Client::builder().no_proxy(), Vec::new()));
static LOOPBACK_TLS: Lazy<Client> = LazyLock::new(|| client(Client::builder().no_proxy(), system_roots()));
static REMOTE: Lazy<Client> = LazyLock::new(|| client(Client::builder(), system_roots()));

pub(super) struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Response {
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        Some(self.headers.get(name)?.to_str().ok()?.trim())
    }
}

/// Why no whole response came.
pub(super) enum Fault {
    Unreachable(String),
    Cut(String),
    TimedOut,
    TooLarge,
}

pub(super) fn post(url: &Url, headers: HeaderMap, body: String, timeout: Duration) -> Result<Response, Fault> {
    let client = match (is_loopback(url), url.scheme()) {
        (true, "http") => &LOOPBACK_PLAIN,
        (true, _) => &LOOPBACK_TLS,
        (false, _) => &REMOTE,
    };
    let unready = |cause: &String| Fault::Unreachable(cause.clone());
    let request = client.as_ref().map_err(unready)?.post(url.clone()).headers(headers).body(body);
    let (sender, receiver) = mpsc::channel();
    RUNTIME.as_ref().map_err(unready)?.spawn(async move {
        let _ = sender.send(tokio::time::timeout(timeout, exchange(request)).await.unwrap_or(Err(Fault::TimedOut)));
    });
    receiver.recv().unwrap_or_else(|cause| Err(Fault::Cut(cause.to_string())))
}

async fn exchange(request: reqwest::RequestBuilder) -> Result<Response, Fault> {
    let mut response = request.send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > MAX_REPLY_BYTES {
            return Err(Fault::TooLarge);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Response { status: response.status().as_u16(), headers: std::mem::take(response.headers_mut()), body })
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let mut root: &dyn std::error::Error = &error;
        while let Some(source) = root.source() {
            root = source;
        }
        if error.is_connect() { Self::Unreachable(root.to_string()) } else { Self::Cut(root.to_string()) }
    }
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn system_roots() -> Vec<rustls::pki_types::CertificateDer<'static>> {
    rustls_native_certs::load_native_certs().certs
}

fn client(
    builder: reqwest::ClientBuilder,
    certificates: Vec<rustls::pki_types::CertificateDer<'static>>,
) -> Result<Client, String> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    let tls = rustls::ClientConfig::builder_with_provider(crate::tls::provider())
        .with_safe_default_protocol_versions()
        .map_err(|cause| cause.to_string())?
        .with_root_certificates(roots)
        .with_no_client_auth();
    builder
        .tls_backend_preconfigured(tls)
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .user_agent(concat!("newb/", env!("CARGO_PKG_VERSION")))
        .build()
        .map_err(|cause| cause.to_string())
}
