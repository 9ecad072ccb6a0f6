//! Connections that go round the proxy. Each is aimed at this test's own server, under `http: all`.

#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::net::{TcpStream, UdpSocket};

use serde_json::{Value, json};

use crate::server::Server;
use crate::stage::cassette;
use crate::support::{self, Project};

/// This test binary, run again with `DIRECT` set, is a program that knows nothing of proxies.
fn direct_program() -> String {
    let program = std::env::current_exe().unwrap();
    format!(
        "'{}' --exact bypass::a_connection_is_refused_and_the_failure_says_whose_it_was --nocapture",
        program.display()
    )
}

/// `target` is an address, or the name of a variable with a URL. It swallows every fault.
fn connect_directly(target: &str) {
    let url = std::env::var(target).ok();
    let address = url.as_deref().map_or(target, |url| url.split('/').nth(2).unwrap());
    // As the resolver does, to sort addresses.
    UdpSocket::bind("127.0.0.1:0").unwrap().connect(address).unwrap();
    send_with_fast_open(address.parse().unwrap());
    let mut reply = String::new();
    let outcome = TcpStream::connect(address).and_then(|mut socket| {
        socket.write_all(b"GET /direct HTTP/1.0\r\n\r\n")?;
        socket.read_to_string(&mut reply)
    });
    println!("{outcome:?} {reply}");
}

/// This makes a connection with no call of `connect`.
fn send_with_fast_open(to: std::net::SocketAddrV4) {
    let (request, sin_addr) = (b"GET /fast HTTP/1.0\r\n\r\n", libc::in_addr { s_addr: to.ip().to_bits().to_be() });
    let to =
        libc::sockaddr_in { sin_family: libc::AF_INET as _, sin_port: to.port().to_be(), sin_addr, sin_zero: [0; 8] };
    // SAFETY: both pointers are to locals of the lengths given.
    let sent = unsafe {
        let socket = libc::socket(libc::AF_INET, libc::SOCK_STREAM, 0);
        libc::sendto(
            socket,
            request.as_ptr().cast(),
            request.len(),
            libc::MSG_FASTOPEN,
            (&raw const to).cast(),
            size_of_val(&to) as _,
        )
    };
    assert_eq!(sent, -1);
}

fn project(spawn: &str, server: &Server, mut test: Value) -> Project {
    (test["spawn"], test["http"], test["timeout"]) = (json!(spawn), json!("all"), json!(60));
    test["env"]["PORT"] = json!(server.port);
    Project::with_tests(&json!([test]).to_string())
}

fn mode(mode: &str) -> [(&'static str, String); 1] {
    [("RECORD_MODE", mode.to_owned())]
}

#[test]
fn a_connection_is_refused_and_the_failure_says_whose_it_was() {
    if let Ok(target) = std::env::var("DIRECT") {
        return connect_directly(&target);
    }
    let (server, program) = (Server::counting(), direct_program());
    let address = format!("127.0.0.1:{}", server.port);
    let test = json!({"env": {"DIRECT": address}, "steps": [{"exit": 0}]});
    for (spawn, env) in [
        (program.clone(), mode("none")),
        (program.clone(), mode("once")),
        (program.clone(), [("NEWB_TERMINAL", "portable".to_owned())]),
        (format!("(env -i DIRECT=$DIRECT setsid {program} > /dev/null & wait); true"), mode("none")),
    ] {
        let ran = project(&spawn, &server, test.clone()).test(&env);
        ran.failed(&format!("tried to connect to {address} without the proxy")).failed("deps/http-");
        ran.failed("`http_pass_through`").failed("`http: off`").failed("`base_urls`");
    }
    assert!(server.seen().is_empty());
}

#[test]
fn a_listed_host_and_newbs_own_endpoints_can_be_reached() {
    let server = Server::echoing();
    let address = format!("127.0.0.1:{}", server.port);
    let run = |mut test: Value| {
        test["steps"] = json!([{"exit": 0}, {"see": "got /direct."}]);
        let project = project(&direct_program(), &server, test);
        (project.test(&[]), project)
    };
    for host in [address.as_str(), "127.0.0.1", "localhost"] {
        let (ran, project) = run(json!({"env": {"DIRECT": address}, "http_pass_through": host}));
        assert!(ran.passed().status.is_some() && project.cassettes().is_empty());
    }
    run(json!({"env": {"DIRECT": address}, "http_pass_through": "127.0.0.1:1"})).0.failed("without the proxy");
    let (ran, project) = run(json!({"env": {"DIRECT": "API"}, "base_urls": {"API": format!("http://{address}")}}));
    assert!(ran.passed().status.is_some() && cassette(&project).contains("/direct"));
}

#[test]
fn under_another_newb_the_outer_one_keeps_the_seal() {
    let server = Server::echoing();
    let address = format!("127.0.0.1:{}", server.port);
    let run = |target: &str, shows: &str| {
        let outer = json!({"steps": [{"exit": 0}]});
        let project =
            project(&format!("'{}' test inner_newb.yaml", support::program("newb").display()), &server, outer);
        let inner = json!([{
            "spawn": direct_program(), "http": "all", "timeout": 60, "env": {"DIRECT": target},
            "base_urls": {"API": format!("http://{address}")}, "steps": [{"exit": 0}, {"see": shows}],
        }]);
        project.write("inner_newb.yaml", inner.to_string());
        project.newb(&["test", "tests_newb.yaml"], &[])
    };
    run(&address, "Err").failed(&format!("tried to connect to {address}"));
    assert!(server.seen().is_empty());
    run("API", "got /direct.").passed();
}

#[test]
#[ignore = "needs root and setpriv"]
fn without_the_right_to_filter_the_program_gives_up_gaining_privileges() {
    let server = Server::counting();
    let test = json!({"env": {"DIRECT": format!("127.0.0.1:{}", server.port)}, "steps": [{"exit": 0}]});
    let project = project(&format!("grep NoNewPrivs /proc/self/status > status; {}", direct_program()), &server, test);
    let mut command = project.command("setpriv");
    command.args(["--bounding-set", "-sys_admin", "--inh-caps", "-sys_admin", "newb", "test"]);
    support::Ran::from(command.output().unwrap()).failed("without the proxy");
    assert!(project.read("status").ends_with("1\n") && server.seen().is_empty());
}

#[test]
#[ignore = "needs git, npm and pip"]
fn a_programs_own_proxy_setting_is_overridden() {
    let server = Server::counting();
    let own = format!("http://127.0.0.1:{}", server.port);
    let pip = "python3 -m pip index versions x --retries 0 --disable-pip-version-check -i http://127.0.0.1:$PORT/";
    for (file, settings, command) in [
        (
            "gitconfig",
            format!("[http]\nproxy = {own}\n"),
            "GIT_CONFIG_GLOBAL=$PWD/gitconfig git ls-remote http://127.0.0.1:$PORT/x",
        ),
        (
            ".npmrc",
            format!("proxy={own}\nnoproxy=127.0.0.1\nupdate-notifier=false\n"),
            "npm view x --fetch-retries 0 --registry http://127.0.0.1:$PORT/",
        ),
        ("pip.conf", format!("[global]\nproxy = {own}\n"), &format!("PIP_CONFIG_FILE=pip.conf {pip}")),
    ] {
        let test = json!({"env": {"PIP_PROXY": own, "NPM_CONFIG_PROXY": own}, "steps": [{"exit": 0}]});
        let project = project(&format!("{command}; true"), &server, test);
        project.write(file, settings).test(&mode("none")).failed("The program sent GET http://127.0.0.1:${PORT}/x");
    }
    assert!(server.seen().is_empty());
}
