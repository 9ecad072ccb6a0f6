//! Connections to real servers, through the user's own proxy if there is one. A server's
//! certificate is always verified, against the roots that the program itself would have used.

use std::sync::Arc;

use http_body_util::Empty;
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{HOST, PROXY_AUTHORIZATION};
use hyper::{Request, Response, Uri};
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::TokioIo;
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

use super::respond::MAX_HEADERS;
use super::route::Origin;
use super::shared::Shared;
use super::user_network::UserNetwork;

pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

type Failure = Box<dyn std::error::Error + Send + Sync>;

impl Shared {
    /// Sends a request, whose URI is a path, on a connection of its own.
    pub(super) async fn send<B>(&self, origin: &Origin, mut request: Request<B>) -> Result<Response<Incoming>, Failure>
    where
        B: Body<Data: Send, Error: Into<Failure>> + Send + 'static,
    {
        let stream = match self.user_proxy(origin) {
            _ if origin.tls => self.secure(self.tunnel(origin).await?, &origin.host).await?,
            Some(proxy) => {
                *request.uri_mut() = format!("{origin}{}", request.uri()).parse()?;
                request.headers_mut().extend(proxy.basic_auth().map(|login| (PROXY_AUTHORIZATION, login.clone())));
                self.dial_proxy(&proxy).await?
            }
            None => dial(&origin.host, origin.port).await?,
        };
        self.ask(stream, request).await
    }

    /// A stream of bytes to and from `origin`.
    pub(super) async fn tunnel(&self, origin: &Origin) -> Result<Box<dyn Stream>, Failure> {
        let Some(proxy) = self.user_proxy(origin) else { return dial(&origin.host, origin.port).await };
        let target = format!("{}:{}", origin.host, origin.port);
        let mut request = Request::connect(&target).header(HOST, &target).body(Empty::<Bytes>::new())?;
        request.headers_mut().extend(proxy.basic_auth().map(|login| (PROXY_AUTHORIZATION, login.clone())));
        let response = self.ask(self.dial_proxy(&proxy).await?, request).await?;
        if !response.status().is_success() {
            return Err(format!("your proxy {} answered {}", proxy.uri(), response.status()).into());
        }
        Ok(Box::new(TokioIo::new(hyper::upgrade::on(response).await?)))
    }

    fn user_proxy(&self, origin: &Origin) -> Option<Intercept> {
        self.network.proxy_for(&origin.to_string().parse::<Uri>().ok()?).filter(|_| !self.is_endpoint(origin))
    }

    async fn dial_proxy(&self, proxy: &Intercept) -> Result<Box<dyn Stream>, Failure> {
        let uri = proxy.uri();
        let origin = Origin::of(uri).ok_or_else(|| format!("your proxy {uri} is not an HTTP or HTTPS proxy"))?;
        let stream = dial(&origin.host, origin.port).await.map_err(|cause| format!("your proxy {uri}: {cause}"))?;
        if origin.tls { self.secure(stream, &origin.host).await } else { Ok(stream) }
    }

    async fn secure(&self, stream: Box<dyn Stream>, host: &str) -> Result<Box<dyn Stream>, Failure> {
        let config = self.upstream_tls.get_or_init(|| client_config(&self.network).map_err(|cause| cause.to_string()));
        let name = ServerName::try_from(host.trim_matches(['[', ']']).to_owned())?;
        Ok(Box::new(tokio_rustls::TlsConnector::from(config.clone()?).connect(name, stream).await?))
    }

    async fn ask<B>(&self, stream: Box<dyn Stream>, request: Request<B>) -> Result<Response<Incoming>, Failure>
    where
        B: Body<Data: Send, Error: Into<Failure>> + Send + 'static,
    {
        let mut builder = hyper::client::conn::http1::Builder::new();
        builder.preserve_header_case(true).title_case_headers(true).max_headers(MAX_HEADERS);
        let (mut sender, connection) = builder.handshake(TokioIo::new(stream)).await?;
        self.tasks.spawn(connection.with_upgrades());
        Ok(sender.send_request(request).await?)
    }
}

async fn dial(host: &str, port: u16) -> Result<Box<dyn Stream>, Failure> {
    let stream = TcpStream::connect((host.trim_matches(['[', ']']), port)).await?;
    stream.set_nodelay(true)?;
    Ok(Box::new(stream))
}

fn client_config(network: &UserNetwork) -> Result<Arc<ClientConfig>, Failure> {
    let mut trusted = Vec::new();
    for file in network.ca_files() {
        trusted.extend(rustls_native_certs::load_certs_from_paths(Some(&file), None).certs);
    }
    for folder in network.ca_folders.iter().flat_map(std::env::split_paths) {
        trusted.extend(rustls_native_certs::load_certs_from_paths(None, Some(&folder)).certs);
    }
    // On these, a company's own roots are in the system's store and in no file.
    if cfg!(any(target_os = "macos", windows)) {
        trusted.extend(rustls_native_certs::load_native_certs().certs);
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted.iter().cloned());
    let provider = crate::tls::provider();
    let chains = WebPkiServerVerifier::builder_with_provider(roots.into(), Arc::clone(&provider)).build();
    let chains = chains.map_err(|_| "no CA certificate was found to verify it with")?;
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let verifier = Arc::new(Verifier { chains, trusted });
    Ok(Arc::new(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth()))
}

/// The usual checks, but a server may show a trusted root as its own certificate. That is what
/// `openssl req -x509` makes, and curl, Python and Node all accept it.
#[derive(Debug)]
struct Verifier {
    chains: Arc<WebPkiServerVerifier>,
    trusted: Vec<CertificateDer<'static>>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        self.chains.verify_server_cert(certificate, intermediates, name, ocsp, now).or_else(|cause| {
            // The dates are checked before this is, and rustls has no variant for it.
            if !format!("{cause:?}").contains("CaUsedAsEndEntity") {
                return Err(cause);
            }
            if !self.trusted.iter().any(|root| root.as_ref() == certificate.as_ref()) {
                return Err(rustls::CertificateError::UnknownIssuer.into());
            }
            rustls::client::verify_server_name(&certificate.try_into()?, name)?;
            Ok(ServerCertVerified::assertion())
        })
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.chains.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.chains.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.chains.supported_verify_schemes()
    }
}
