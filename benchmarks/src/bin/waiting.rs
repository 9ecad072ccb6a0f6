//! What waiting for rest costs each kind of program, as the time of a whole `newb test`. Takes the
//! paths of two `newb` programs to compare, or one, and needs `python3`.

use std::process::{Command, Stdio};

const ASKS: &str = "input('ready')";
const ACCEPTS: &str = "import socket\ns = socket.create_server(('127.0.0.1', 0))\nprint('ready')\ns.accept()";
const POLLS: &str =
    "import socketserver as s\nh = s.TCPServer(('127.0.0.1', 0), None)\nprint('ready')\nh.serve_forever()";
const TICKS: &str = "import os, select, time, tty\ntty.setraw(0)\nos.write(1, b'\\x1b[?1049h')\n\
    while not select.select([0], [], [], 0.1)[0]: os.write(1, b'\\x1b[Hready %f' % time.time())";

/// A name, a program, what follows `see: ready`, and whether the test passes.
const CASES: [(&str, &str, &str, bool); 5] = [
    ("blocked on its terminal", ASKS, "see_not: Error", true),
    ("the same, with a check that fails", ASKS, "see: never", false),
    ("a server that sleeps", ACCEPTS, "see_not: Error", true),
    ("a server that polls every 0.5 s", POLLS, "see_not: Error", true),
    ("full screen, drawn every 0.1 s", TICKS, "see_not: Error", true),
];

fn main() -> std::io::Result<()> {
    let programs: Vec<String> = std::env::args().skip(1).collect();
    assert!(matches!(programs.len(), 1 | 2), "usage: waiting NEWB [OTHER_NEWB]");
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("tests_newb.yaml");
    println!("{:36}{}", "", programs.join("  "));
    for (name, program, step, passes) in CASES {
        let command = serde_json::json!(["python3", "-c", program]);
        std::fs::write(&file, format!("- {{name: it, spawn: {command}, steps: [see: ready, {step}]}}"))?;
        let run = |index: usize| {
            let Some(newb) = programs.get(index) else { return };
            let mut test = Command::new(newb);
            test.arg("test").arg(&file).env("NEWB_TRACE", "off").stdout(Stdio::null()).stderr(Stdio::null());
            assert_eq!(test.status().expect("it starts").code(), Some(i32::from(!passes)), "{name}");
        };
        let times = newb_benchmarks::medians(3, [&|| run(0), &|| run(1)]);
        println!("{name:36}{}", times[..programs.len()].iter().map(|time| format!("{time:8.2} s")).collect::<String>());
    }
    Ok(())
}
