//! Small programs that each do one thing that trips terminal drivers. Usage: quirks NAME [ARGUMENT…]

mod late;
mod relays;

use std::io::{Read, Write, stdin, stdout};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread::{sleep, spawn};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{self, LocalModes, OptionalActions};

fn say(text: impl AsRef<[u8]>) {
    let mut out = stdout();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).expect("the terminal is open");
}

fn pause(milliseconds: u64) {
    sleep(Duration::from_millis(milliseconds));
}

fn set_modes(when: OptionalActions, change: impl FnOnce(&mut termios::Termios)) {
    let mut modes = termios::tcgetattr(stdin()).expect("stdin is a terminal");
    change(&mut modes);
    termios::tcsetattr(stdin(), when, &modes).expect("stdin is a terminal");
}

fn raw() {
    set_modes(OptionalActions::Now, termios::Termios::make_raw);
}

/// What one read gives.
fn chunk() -> String {
    let mut buffer = [0; 4096];
    let length = rustix::io::read(stdin(), &mut buffer).expect("the terminal is open");
    assert!(length > 0, "the terminal was closed");
    String::from_utf8_lossy(&buffer[..length]).into_owned()
}

fn read_until(end: &str) -> String {
    let mut text = String::new();
    while !text.ends_with(end) {
        text += &chunk();
    }
    text[..text.len() - end.len()].to_owned()
}

fn has_input(milliseconds: i64) -> bool {
    let wait = Timespec { tv_sec: 0, tv_nsec: milliseconds * 1_000_000 };
    poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], Some(&wait)).is_ok_and(|ready| ready > 0)
}

/// A menu whose highlighted row is drawn by `on`, and its others by `off`, each with `{}` for the label.
fn menu(on: &str, off: &str, visible: usize, items: &[&str]) {
    raw();
    let mut at = 0_usize;
    loop {
        let rows = items.iter().enumerate().skip((at + 1).saturating_sub(visible)).take(visible);
        let rows =
            rows.map(|(index, item)| if index == at { on } else { off }.replace("\\e", "\x1b").replace("{}", item));
        say(format!("\x1b[0m\x1b[H\x1b[2J\x1b[?25lFruit:\r\n{}", rows.collect::<Vec<_>>().join("\x1b[0m\r\n")));
        match chunk().as_str() {
            "\r" => return say(format!("\x1b[0m\r\nchose {}.", items[at])),
            "\x1b[A" => at = at.saturating_sub(1),
            "\x1b[B" => at = (at + 1).min(items.len() - 1),
            _ => {}
        }
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let number = |text: &str| text.parse::<u64>().expect("a number");
    match arguments[..] {
        ["flushes-input", delay] => {
            say("Password: ");
            pause(number(delay));
            set_modes(OptionalActions::Flush, |modes| modes.local_modes -= LocalModes::ECHO);
            say(format!("\ngot {} characters\n", read_until("\n").len()));
        }
        ["asks", query, end] => {
            raw();
            for byte in query.replace("\\e", "\x1b").bytes() {
                say([byte]);
                pause(2);
            }
            say(format!("reply {:?}", read_until(end)));
        }
        ["escape-then-key", patience] => {
            raw();
            say("ready ");
            let is_alone = chunk() == "\x1b" && !has_input(number(patience) as i64);
            say(if is_alone { format!("Esc, then {}", chunk()) } else { "read as Alt".to_owned() });
        }
        ["shows-input", modes] => {
            raw();
            say(format!("{}Click here\r\n", modes.replace("\\e", "\x1b")));
            loop {
                say(format!("{:?}\r\n", chunk()));
            }
        }
        ["prints-while-reading"] => {
            raw();
            let mut count = 0;
            while let keys = chunk()
                && keys != "\r"
            {
                count += keys.len();
                say("#".repeat(16 * keys.len()));
            }
            say(format!("\r\nread {count} bytes"));
        }
        ["endless-spinner"] => {
            say("Continue?\n");
            (0..).take_while(|_| !has_input(10)).for_each(|frame: u32| say(format!("\x1b7\x1b[10;1H{frame}\x1b8")));
            say(format!("answer={}\n", read_until("\n")));
        }
        ["peeks"] => {
            raw();
            while !has_input(0) {
                pause(5);
            }
            say(format!("key {}", chunk()));
        }
        ["reader-thread", delay] => {
            let (lines, received) = mpsc::channel();
            say("Name: ");
            spawn(move || while lines.send(read_until("\n")).is_ok() {});
            let name = received.recv().expect("the reader goes on");
            pause(number(delay));
            say(format!("Error: no {name}\n"));
            let _ = received.recv();
        }
        ["busy-thread"] => {
            spawn(|| {
                loop {
                    std::hint::spin_loop();
                }
            });
            say(format!("got {}\n", read_until("\n")));
        }
        ["computes", milliseconds] => late::compute(number(milliseconds)),
        ["fails-late", manner] => late::fail(manner == "thread"),
        ["edits-line", manner] => late::edit_line(manner),
        ["slow-menu", delays, ref items @ ..] => {
            late::slow_menu(&delays.split(',').map(number).collect::<Vec<_>>(), items)
        }
        ["serves"] => _ = TcpListener::bind("127.0.0.1:0").expect("a port is free").accept(),
        ["awaits-reply", address] => {
            let _ = TcpStream::connect(address).expect("the server is up").read(&mut [0]);
            say("Error: no reply");
        }
        ["connects", address] => relays::pass_on(TcpStream::connect(address).expect("the server is up")),
        ["relays", ref words @ ..] => relays::relay(words).expect("there is a pseudo-terminal"),
        ["detaches", ref words @ ..] => relays::detach(words),
        ["asks-after-escape"] => {
            raw();
            let key = chunk();
            say("\x1b[5n");
            say(if key == "\x1b" && !has_input(25) { format!("Esc, then {:?}", chunk()) } else { "Alt".to_owned() });
        }
        ["floods", pattern] => {
            let (start, body) = pattern.split_once(':').expect("START:BODY");
            say(start.replace("\\e", "\x1b"));
            let body = body.repeat(10_000);
            loop {
                say(&body);
            }
        }
        ["menu", on, off, visible, ref items @ ..] => menu(on, off, number(visible) as usize, items),
        // Draws a screen and waits, in key mode, without ever changing it.
        ["draws", screen] => {
            set_modes(OptionalActions::Now, |modes| modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO);
            say(screen.replace("\\e", "\x1b"));
            loop {
                chunk();
            }
        }
        _ => panic!("no such quirk: {arguments:?}"),
    }
}
