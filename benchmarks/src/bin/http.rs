//! What the HTTP proxy costs a flow that makes no request, and how its replay compares with
//! `mitmdump --server-replay`. Needs curl and mitmdump on `PATH`. All traffic stays on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use newb::{Flow, Http};
use newb_benchmarks::medians;

const REQUESTS: usize = 1000;
static SERVED: AtomicUsize = AtomicUsize::new(0);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["idle", scope] => idle(scope.parse().unwrap()),
        ["fetch", command] => {
            let mut flow =
                Flow::builder().http(Http::All).cassette("bench").timeout(Duration::from_secs(300)).spawn(command);
            flow.exit(0);
            flow.finish();
        }
        _ => compare(tempfile::tempdir().unwrap().path()),
    }
}

fn idle(scope: Http) {
    Flow::builder().http(scope).spawn(["true"]).exit(0);
}

fn compare(folder: &Path) {
    let [on, off] = medians(1000, [&|| idle(Http::Remote), &|| idle(Http::Off)]).map(milliseconds);
    println!("flow with no request     {on:8.2} ms, with `http: off` {off:8.2} ms: {:+.2} ms", on - off);
    let process = |scope: &str| run_self(folder, "none", ["idle", scope]);
    let [on, off] = medians(200, [&|| process("remote"), &|| process("off")]).map(milliseconds);
    println!("process with that flow   {on:8.2} ms, with `http: off` {off:8.2} ms: {:+.2} ms", on - off);

    let fetch = format!("curl -fsS 'http://127.0.0.1:{}/items/[1-{REQUESTS}]' > replies", serve());
    let check = || {
        let expected: String = (1..=REQUESTS).map(|n| reply_to(&format!("/items/{n}"))).collect();
        assert!(std::fs::read_to_string(folder.join("replies")).unwrap() == expected, "wrong replies");
    };
    run_self(folder, "once", ["fetch", &fetch]);
    mitmdump(folder, &["--save-stream-file", "flows"], &fetch);
    let newb = || {
        run_self(folder, "none", ["fetch", &fetch]);
        check();
    };
    let peer = || {
        let sealed = ["--set", "server_replay_extra=kill", "--set", "connection_strategy=lazy"];
        mitmdump(folder, &[&["--server-replay", "flows"][..], &sealed].concat(), &fetch);
        check();
    };
    let [newb, peer] = medians(5, [&newb, &peer]).map(milliseconds);
    assert_eq!(SERVED.load(Ordering::SeqCst), 2 * REQUESTS, "a replay reached the server");
    println!(
        "replay of {REQUESTS} requests  {newb:8.0} ms, with mitmdump    {peer:8.0} ms: {:.1} times as fast",
        peer / newb
    );
}

fn milliseconds(seconds: f64) -> f64 {
    seconds * 1000.0
}

fn in_folder(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
        .env("HOME", folder);
    command
}

fn run_self(folder: &Path, mode: &str, arguments: [&str; 2]) {
    let mut command = in_folder(std::env::current_exe().unwrap(), folder);
    let output = command.args(arguments).env("RECORD_MODE", mode).env("NEWB_CASSETTE_DIR", folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Starts mitmdump, runs `fetch` through it, and ends it.
fn mitmdump(folder: &Path, options: &[&str], fetch: &str) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut command = in_folder("mitmdump", folder);
    command.args(["--quiet", "--listen-host", "127.0.0.1", "--listen-port", &address.port().to_string()]).args(options);
    let mut proxy = command.stdin(Stdio::null()).spawn().expect("mitmdump is not on PATH");
    while TcpStream::connect(address).is_err() {
        assert!(proxy.try_wait().unwrap().is_none(), "mitmdump ended");
        std::thread::sleep(Duration::from_millis(2));
    }
    let fetched = in_folder("sh", folder).args(["-c", fetch]).env("http_proxy", format!("http://{address}")).status();
    if options.contains(&"--server-replay") {
        proxy.kill().unwrap();
    } else {
        // It writes the end of its recording as it shuts down.
        Command::new("sh").args(["-c", &format!("kill {}", proxy.id())]).status().unwrap();
    }
    proxy.wait().unwrap();
    assert!(fetched.unwrap().success());
}

fn reply_to(path: &str) -> String {
    format!("{{\"path\":\"{path}\",\"text\":\"{}\"}}\n", "some words ".repeat(90))
}

fn serve() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let converse = |socket: TcpStream| {
        for line in BufReader::new(&socket).lines().map_while(Result::ok).filter(|line| line.starts_with("GET ")) {
            let body = reply_to(line.split(' ').nth(1).unwrap());
            let head = format!("HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
            SERVED.fetch_add(1, Ordering::SeqCst);
            (&socket).write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        }
    };
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|socket| drop(std::thread::spawn(move || converse(socket))))
    });
    port
}
