//! A menu that behaves in any of the ways that real ones do. Usage: lists HABITS ITEM…
//!
//! HABITS are joined by commas: `rows=N` in view, `pages` or `centres` in place of scrolling at the edge,
//! `wraps`, `rotates`, `starts=N`, `boxes`, `tall` (a description under each item), `ticks` (it never
//! idles) and `lag=MS` (each key is handled that much later, while it goes on listening).
//! An item that starts with `!` is greyed out and skipped.

use std::io::{Read, Write, stdin, stdout};
use std::sync::mpsc::{self, Receiver};
use std::thread::{sleep, spawn};
use std::time::Duration;

use rustix::termios::{self, OptionalActions};

struct Menu {
    habits: Vec<String>,
    items: Vec<String>,
    ticked: Vec<bool>,
    at: usize,
    top: usize,
}

impl Menu {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|own| own == habit)
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.habits.iter().find_map(|habit| habit.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
    }

    fn step(&mut self, is_down: bool) {
        let (count, wraps) = (self.items.len(), self.has("wraps") || self.has("rotates"));
        let ahead = (1..count).map(|far| if is_down { self.at + count + far } else { self.at + count - far });
        let mut ahead = ahead.filter(|at| wraps || (count..2 * count).contains(at)).map(|at| at % count);
        self.at = ahead.find(|at| !self.items[*at].starts_with('!')).unwrap_or(self.at);
    }

    fn in_view(&mut self) -> Vec<usize> {
        let (count, at) = (self.items.len(), self.at);
        let rows = self.number("rows").unwrap_or(count).min(count);
        self.top = match () {
            () if self.has("rotates") => return (0..rows).map(|row| (at + row) % count).collect(),
            () if self.has("pages") => at / rows * rows,
            () if self.has("centres") => at.saturating_sub(rows / 2).min(count - rows),
            () => self.top.clamp((at + 1).saturating_sub(rows), at),
        };
        (self.top..count.min(self.top + rows)).collect()
    }

    fn frame(&mut self) -> String {
        let mut frame = "\x1b[?25l\x1b[H\x1b[J? Pick one:\r\n\r\n".to_owned();
        for index in self.in_view() {
            let (label, is_on) = (self.items[index].replace("\\e", "\x1b"), index == self.at);
            let label = label.strip_prefix('!').map_or(label.clone(), |label| format!("\x1b[2m{label}"));
            let tick = if self.has("boxes") { ["[ ] ", "[x] "][usize::from(self.ticked[index])] } else { "" };
            frame += &match (self.has("tall"), if is_on { "│" } else { " " }) {
                (true, bar) => format!("{bar} {tick}{label}\x1b[0m\r\n{bar} \x1b[2mNumber {index}\x1b[0m\r\n\r\n"),
                (false, _) => format!("{} {tick}{label}\x1b[0m\r\n", if is_on { ">" } else { " " }),
            };
        }
        frame
    }
}

/// The last byte of each key.
fn keys() -> Receiver<u8> {
    let (sender, keys) = mpsc::channel();
    let bytes = || stdin().lock().bytes().map_while(Result::ok).filter(|byte| !b"\x1b[".contains(byte));
    spawn(move || bytes().try_for_each(|byte| sender.send(byte)));
    keys
}

fn say(text: &str) {
    stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()).expect("the terminal is open");
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let habits = arguments.next().expect("HABITS").split(',').map(str::to_owned).collect();
    let items: Vec<String> = arguments.collect();
    let mut menu = Menu { habits, ticked: vec![false; items.len()], items, at: 0, top: 0 };
    menu.at = menu.number("starts").unwrap_or(0);
    let mut modes = termios::tcgetattr(stdin()).expect("stdin is a terminal");
    modes.make_raw();
    termios::tcsetattr(stdin(), OptionalActions::Now, &modes).expect("stdin is a terminal");
    if menu.has("ticks") {
        spawn(|| {
            loop {
                sleep(Duration::from_millis(200));
            }
        });
    }
    say(&menu.frame());
    for key in keys() {
        sleep(Duration::from_millis(menu.number("lag").unwrap_or(0) as u64));
        match key {
            b'A' | b'B' => menu.step(key == b'B'),
            b' ' => menu.ticked[menu.at] ^= true,
            b'\r' => break,
            _ => {}
        }
        say(&menu.frame());
    }
    let ticked: Vec<usize> = (0..menu.items.len()).filter(|index| menu.ticked[*index]).collect();
    say(&format!("\x1b[H\x1b[JChose item {}, ticked {ticked:?}.\r\n", menu.at));
}
