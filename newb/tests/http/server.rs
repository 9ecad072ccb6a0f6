//! A loopback server for HTTP and HTTPS. It is also a proxy that answers for every host itself.

use std::io::{self, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair, KeyUsagePurpose};

use crate::wire::{self, Message, Stream};

pub const API: &str = "https://api.example.test";

type Handler = dyn Fn(&Message, &mut dyn Stream) -> io::Result<()> + Send + Sync;

pub struct Server {
    pub port: u16,
    ca_file: tempfile::NamedTempFile,
    seen: Arc<Mutex<Vec<Message>>>,
    stopped: Arc<AtomicBool>,
}

impl Server {
    pub fn answering(reply: impl Fn(&Message) -> Vec<u8> + Send + Sync + 'static) -> Self {
        Self::streaming(move |request, to| to.write_all(&reply(request)))
    }

    /// Answers `reply 1`, `reply 2` and so on.
    pub fn counting() -> Self {
        let count = AtomicUsize::new(1);
        Self::answering(move |_| wire::ok(&[], format!("reply {}", count.fetch_add(1, Ordering::SeqCst))))
    }

    /// Answers with the request's path.
    pub fn echoing() -> Self {
        Self::answering(|request| wire::ok(&["Connection: close"], format!("got {}.", request.path())))
    }

    pub fn streaming(handler: impl Fn(&Message, &mut dyn Stream) -> io::Result<()> + Send + Sync + 'static) -> Self {
        Self::start(Arc::new(handler), false)
    }

    /// Its certificate is its own CA.
    pub fn self_signed() -> Self {
        Self::start(Arc::new(|_, to| to.write_all(&wire::ok(&[], "self-signed"))), true)
    }

    fn start(handler: Arc<Handler>, self_signed: bool) -> Self {
        let names = || CertificateParams::new(["*.example.test", "localhost", "127.0.0.1"].map(String::from)).unwrap();
        let mut root = names();
        root.distinguished_name.push(DnType::CommonName, "a test's CA");
        root.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        root.key_usages = vec![KeyUsagePurpose::KeyCertSign];
        let ca = CertifiedIssuer::self_signed(root, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let leaf = names().signed_by(&key, &ca).unwrap();
        let (certificate, key) = if self_signed { (ca.der(), ca.key()) } else { (leaf.der(), &key) };
        let tls = rustls::ServerConfig::builder_with_provider(wire::crypto()).with_safe_default_protocol_versions();
        let tls = tls.unwrap().with_no_client_auth();
        let tls =
            Arc::new(tls.with_single_cert(vec![certificate.clone()], key.serialize_der().try_into().unwrap()).unwrap());

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, ca_file) = (listener.local_addr().unwrap().port(), tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&ca_file, ca.pem()).unwrap();
        let server = Self { port, ca_file, seen: Arc::default(), stopped: Arc::default() };
        let (seen, stopped) = (Arc::clone(&server.seen), Arc::clone(&server.stopped));
        std::thread::spawn(move || {
            // A stopped server keeps its port, so that no other test's can take it, and hangs up on all.
            for socket in listener.incoming().flatten().filter(|_| !stopped.load(Ordering::SeqCst)) {
                let (handler, tls, seen) = (Arc::clone(&handler), Arc::clone(&tls), Arc::clone(&seen));
                std::thread::spawn(move || serve(socket, tls, &*handler, &seen));
            }
        });
        server
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::SeqCst);
    }

    pub fn trust(&self) -> (&'static str, String) {
        ("SSL_CERT_FILE", self.ca_file.path().display().to_string())
    }

    /// The variables of a user who trusts this server and reaches every other host through it.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        let proxy = format!("http://ann:proxy-pass@127.0.0.1:{}", self.port);
        vec![self.trust(), ("ALL_PROXY", proxy), ("NO_PROXY", "localhost,127.0.0.1".to_owned())]
    }

    /// Every request, `CONNECT` too.
    pub fn seen(&self) -> Vec<Message> {
        self.seen.lock().unwrap().clone()
    }
}

fn serve(
    socket: TcpStream,
    tls: Arc<rustls::ServerConfig>,
    handler: &Handler,
    seen: &Mutex<Vec<Message>>,
) -> Option<()> {
    let mut first = [0];
    socket.peek(&mut first).ok()?;
    let mut stream: Box<dyn Stream> = match first {
        [0x16] => Box::new(rustls::StreamOwned::new(
            rustls::ServerConnection::new(tls.clone()).ok()?,
            socket.try_clone().ok()?,
        )),
        _ => Box::new(socket.try_clone().ok()?),
    };
    let request = Message::read(&mut BufReader::new(&mut stream))?;
    seen.lock().unwrap().push(request.clone());
    if request.first_line.starts_with("CONNECT") {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").ok()?;
        return serve(socket, tls, handler, seen);
    }
    handler(&request, &mut stream).and_then(|()| stream.flush()).ok()
}
