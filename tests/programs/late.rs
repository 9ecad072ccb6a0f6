//! Quirks that do something later than a driver expects, or draw what is typed themselves.

use std::time::{Duration, Instant};

use crate::{chunk, has_input, pause, raw, read_until, say};

pub fn compute(milliseconds: u64) {
    let end = Instant::now() + Duration::from_millis(milliseconds);
    while Instant::now() < end {}
}

/// It listens all the while.
pub fn fail(in_thread: bool) {
    let fail = || {
        say("Error\n");
        std::process::exit(1)
    };
    read_until("\n");
    if in_thread {
        std::thread::spawn(move || {
            pause(400);
            fail()
        });
        chunk();
    } else if !has_input(400) {
        fail();
    }
}

/// A line editor that leaves the line `in-place`, has it `redrawn` when it is answered, or draws its `own-cursor`.
pub fn edit_line(manner: &str) {
    raw();
    let (mut line, has_own_cursor) = (String::new(), manner == "own-cursor");
    say(if has_own_cursor { "\x1b[?25l? Name (Ann):\r\nhelp" } else { "? Name (Ann): " });
    while let keys = chunk()
        && keys != "\r"
    {
        line += &keys;
        say(if has_own_cursor { format!("\x1b[H? Name (Ann): {line}█\r\nhelp") } else { keys });
    }
    say(if manner == "redrawn" { format!("\r\x1b[K✔ Name · {line}\r\n") } else { "\r\n".to_owned() });
}

/// A menu that listens all the while, and shows each move only after the next of `delays`.
pub fn slow_menu(delays: &[u64], items: &[&str]) {
    raw();
    let (mut at, mut delays) = (0_usize, delays.iter().cycle());
    let mut due = Some(Instant::now());
    loop {
        if let Some(left) = due.map(|due| due.saturating_duration_since(Instant::now()))
            && !has_input(left.as_millis().min(999) as i64)
        {
            let rows = items
                .iter()
                .enumerate()
                .map(|(index, item)| format!("{} {item}\r\n", if index == at { '>' } else { ' ' }));
            say(format!("\x1b[H\x1b[2J\x1b[?25lFruit:\r\n{}", rows.collect::<String>()));
            due = None;
        }
        match chunk().as_str() {
            "\r" => return say(format!("chose {}.", items[at])),
            "\x1b[A" => at = at.saturating_sub(1),
            "\x1b[B" => at = (at + 1).min(items.len() - 1),
            _ => {}
        }
        due = due.or(delays.next().map(|delay| Instant::now() + Duration::from_millis(*delay)));
    }
}
