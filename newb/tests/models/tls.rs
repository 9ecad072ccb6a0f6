//! HTTPS, which every hosted service uses: a server is asked only if its certificate is trusted.

use std::net::TcpListener;
use std::sync::Arc;

use rustls::pki_types::PrivatePkcs8KeyDer;

use crate::project::{ANSWER, Project};
use crate::support::scripted_model::{Say, ScriptedModel};

/// Puts TLS in front of `model`, and gives its URL and its certificate.
fn in_front_of(model: &ScriptedModel) -> (String, String) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    #[allow(deprecated, reason = "ring is the provider that newb is built with")]
    let config = rustls::ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(
            vec![made.cert.der().clone()],
            PrivatePkcs8KeyDer::from(made.signing_key.serialize_der()).into(),
        )
        .unwrap();
    let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    let behind = model.url().replace("http://", "");

    let serve = async move {
        let listener = tokio::net::TcpListener::from_std(listener).unwrap();
        while let Ok((stream, _)) = listener.accept().await {
            if let Ok(mut client) = acceptor.accept(stream).await {
                let mut server = tokio::net::TcpStream::connect(&behind).await.unwrap();
                let _ = tokio::io::copy_bidirectional(&mut client, &mut server).await;
            }
        }
    };
    std::thread::spawn(|| tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap().block_on(serve));
    (url, made.cert.pem())
}

#[test]
fn a_server_is_asked_only_with_a_trusted_certificate() {
    let (model, project) = (ScriptedModel::always(Say::text(ANSWER)), Project::new(1));
    let (url, certificate) = in_front_of(&model);
    let variables = [("NEWB_MODEL", "openai/local"), ("OPENAI_BASE_URL", &url)];

    project.test(variables).ended(1, &[&url, "could not be reached", "certificate", "OPENAI_BASE_URL"]);
    assert!(model.requests().is_empty());

    project.write("trusted.pem", certificate);
    project.test(variables.into_iter().chain([("SSL_CERT_FILE", "trusted.pem")])).passed();
}
