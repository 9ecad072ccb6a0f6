//! A running `newb test` whose program only shows its environment and waits. The test then plays
//! that program's part, so it controls every byte and needs no HTTP client to be installed.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use crate::server::{API, Server};
use crate::support::{self, Project, Ran};
use crate::wire::{self, Message, Stream};

pub type Connection = BufReader<Box<dyn Stream>>;

pub struct Stage<'a> {
    project: &'a Project,
    pub newb: Child,
    pub env: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Default)]
pub struct Script<'a> {
    /// Lines to add to the test.
    pub keys: &'a [&'a str],
    /// Steps to take once the program has exited.
    pub steps: &'a [&'a str],
    pub env: &'a [(&'a str, &'a str)],
}

pub const NONE: (&str, &str) = ("RECORD_MODE", "none");
pub const SEALED: Script = Script { keys: &[], steps: &[], env: &[NONE] };

impl<'a> Stage<'a> {
    pub fn open(project: &'a Project, server: &Server, script: Script) -> Self {
        let keys: String = script.keys.iter().map(|key| format!("  {key}\n")).collect();
        let steps: String = script.steps.iter().map(|step| format!("    - {step}\n")).collect();
        let program = "env > env.tmp; mv env.tmp env; until rm done 2>/dev/null; do sleep 0.02; done; ! test -e shown || cat shown";
        project.write(
            "tests_newb.yaml",
            format!("- spawn: {program}\n  timeout: 120\n{keys}  steps:\n    - exit: 0\n{steps}"),
        );
        let mut command = project.command(support::program("newb"));
        command.args(["test", "--format", "json"]).envs(server.env()).envs(script.env.iter().copied());
        let mut newb = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !project.path().join("env").exists() {
            if newb.try_wait().unwrap().is_some() {
                panic!("the program did not start: {:?}", Ran::from(newb.wait_with_output().unwrap()));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let env = project
            .read("env")
            .lines()
            .filter_map(|line| line.split_once('='))
            .map(|(a, b)| (a.into(), b.into()))
            .collect();
        std::fs::remove_file(project.path().join("env")).unwrap();
        Self { project, newb, env }
    }

    pub fn record(project: &'a Project, server: &Server) -> Self {
        Self::open(project, server, Script::default())
    }

    /// Stops the server first.
    pub fn replay(project: &'a Project, server: &Server) -> Self {
        Self::replay_with(project, server, &[])
    }

    pub fn replay_with(project: &'a Project, server: &Server, keys: &[&str]) -> Self {
        server.stop();
        Self::open(project, server, Script { keys, ..SEALED })
    }

    /// Lets the program exit.
    pub fn close(self) -> Ran {
        self.project.write("done", "");
        let output = self.newb.wait_with_output().unwrap();
        // A program that was ended by a miss has not taken it.
        let _ = std::fs::remove_file(self.project.path().join("done"));
        output.into()
    }

    /// A connection to the loopback URL in `variable`.
    pub fn dial(&self, variable: &str) -> TcpStream {
        let socket = TcpStream::connect(self.env[variable].split('/').nth(2).unwrap()).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket.set_nodelay(true).unwrap();
        socket
    }

    pub fn tunnel(&self, target: &str) -> TcpStream {
        let mut socket = self.dial("HTTPS_PROXY");
        socket.write_all(format!("CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n\r\n").as_bytes()).unwrap();
        assert_eq!(Message::read_head(&mut BufReader::new(&socket)).unwrap().status(), 200);
        socket
    }

    /// Opens `url` through the proxy, trusting `roots`, and sends `rest` after the request line and `Host`.
    pub fn start_trusting(&self, roots: &str, method: &str, url: &str, rest: &[u8]) -> Connection {
        let authority = url.split('/').nth(2).unwrap();
        let (mut stream, target): (Box<dyn Stream>, _) = match url.strip_prefix("https://") {
            None => (Box::new(self.dial("http_proxy")), url),
            Some(place) => {
                let (host, port) = authority.split_once(':').unwrap_or((authority, "443"));
                let mut store = rustls::RootCertStore::empty();
                store.add_parsable_certificates(CertificateDer::pem_file_iter(roots).unwrap().flatten());
                let tls =
                    rustls::ClientConfig::builder_with_provider(wire::crypto()).with_safe_default_protocol_versions();
                let tls = tls.unwrap().with_root_certificates(store).with_no_client_auth();
                let tls = rustls::ClientConnection::new(tls.into(), host.to_owned().try_into().unwrap()).unwrap();
                (
                    Box::new(rustls::StreamOwned::new(tls, self.tunnel(&format!("{host}:{port}")))),
                    &place[authority.len()..],
                )
            }
        };
        let head = format!("{method} {target} HTTP/1.1\r\nHost: {authority}");
        // A refusal may come before all of it is sent.
        let _ = stream.write_all(&[head.as_bytes(), rest].concat()).and_then(|()| stream.flush());
        BufReader::new(stream)
    }

    /// `request` is a method, and a URL or a path on `API`.
    pub fn start_raw(&self, request: &str, rest: &[u8]) -> Connection {
        let (method, place) = request.split_once(' ').unwrap();
        let url = if place.starts_with('/') { format!("{API}{place}") } else { place.to_owned() };
        self.start_trusting(&self.env["SSL_CERT_FILE"], method, &url, rest)
    }

    pub fn start(&self, request: &str) -> Connection {
        self.start_raw(request, b"\r\n\r\n")
    }

    pub fn send(&self, request: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Message {
        Message::read(&mut self.start_raw(request, &wire::message("", headers, body))).unwrap()
    }

    pub fn get(&self, place: &str) -> Message {
        self.send(&format!("GET {place}"), &[], "")
    }
}

/// The text of the project's only cassette.
pub fn cassette(project: &Project) -> String {
    let [file] = &project.cassettes()[..] else { panic!("wanted one cassette: {:?}", project.cassettes()) };
    project.read(file)
}

/// A project in which `part` has been recorded, by a test with these `keys`.
pub fn recorded(server: &Server, keys: &[&str], part: impl FnOnce(&Stage)) -> Project {
    let project = Project::new();
    let stage = Stage::open(&project, server, Script { keys, ..Script::default() });
    part(&stage);
    stage.close().passed();
    project
}

/// Plays `part` while recording, then again with the server stopped, and gives the cassette.
pub fn record_and_replay(server: &Server, part: impl Fn(&Stage)) -> String {
    let project = Project::new();
    for open in [Stage::record, Stage::replay] {
        let stage = open(&project, server);
        part(&stage);
        stage.close().passed();
    }
    cassette(&project)
}
