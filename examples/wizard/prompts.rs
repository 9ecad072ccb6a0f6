//! The wizard's prompts, drawn by hand.

use std::io::{self, Read, Write};

use rustix::termios::{self, LocalModes, OptionalActions};

pub fn ask(question: &str) -> io::Result<String> {
    print!("{question} ");
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_owned())
}

pub fn password(question: &str) -> io::Result<String> {
    without(LocalModes::ECHO, || ask(question)).inspect(|_| println!())
}

pub fn menu<'a>(title: &str, items: &[&'a str]) -> io::Result<&'a str> {
    let mut rows: Vec<_> = items.iter().map(|item| (*item, None)).collect();
    Ok(items[list(title, &mut rows)?])
}

pub fn checklist<'a>(title: &str, items: &[(&'a str, bool)]) -> io::Result<Vec<&'a str>> {
    let mut rows: Vec<_> = items.iter().map(|&(item, ticked)| (item, Some(ticked))).collect();
    list(title, &mut rows)?;
    Ok(rows.into_iter().filter(|(_, ticked)| *ticked == Some(true)).map(|(item, _)| item).collect())
}

fn without<T>(modes: LocalModes, prompt: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let before = termios::tcgetattr(io::stdin())?;
    let mut during = before.clone();
    during.local_modes -= modes;
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &during)?;
    let answer = prompt();
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &before)?;
    answer
}

/// Gives the row on which Enter was pressed. Space flips a row's box, if it has one.
fn list(title: &str, rows: &mut [(&str, Option<bool>)]) -> io::Result<usize> {
    without(LocalModes::ICANON | LocalModes::ECHO, || {
        println!("{title}");
        let (mut at, mut key) = (0, [0; 8]);
        loop {
            for (index, (label, ticked)) in rows.iter().enumerate() {
                let tick = ticked.map_or("", |ticked| if ticked { "[x] " } else { "[ ] " });
                println!("{} {tick}{label}", if index == at { '>' } else { ' ' });
            }
            let length = io::stdin().read(&mut key)?;
            match key[..length] {
                [] | [b'\n'] => return Ok(at),
                [b' '] => rows[at].1 = rows[at].1.map(|ticked| !ticked),
                [.., b'A'] => at = at.saturating_sub(1),
                [.., b'B'] => at = (at + 1).min(rows.len() - 1),
                _ => {}
            }
            print!("\x1b[{}A", rows.len());
        }
    })
}
