//! The wizard's prompts, drawn by hand.

use std::io::{self, Write};

use crate::key::Key;
use crate::terminal::{move_up, read_key, without_echo};

pub fn ask(question: &str) -> io::Result<String> {
    print!("{question} ");
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_owned())
}

pub fn password(question: &str) -> io::Result<String> {
    without_echo(true, || ask(question)).inspect(|_| println!())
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

/// Gives the row on which Enter was pressed. Space flips a row's box, if it has one.
fn list(title: &str, rows: &mut [(&str, Option<bool>)]) -> io::Result<usize> {
    without_echo(false, || {
        println!("{title}");
        let mut at = 0;
        loop {
            for (index, (label, ticked)) in rows.iter().enumerate() {
                let tick = ticked.map_or("", |ticked| if ticked { "[x] " } else { "[ ] " });
                println!("{} {tick}{label}", if index == at { '>' } else { ' ' });
            }
            match read_key()? {
                Key::Enter => return Ok(at),
                Key::Space => rows[at].1 = rows[at].1.map(|ticked| !ticked),
                Key::Up => at = at.saturating_sub(1),
                Key::Down => at = (at + 1).min(rows.len() - 1),
                Key::Other => {}
            }
            move_up(rows.len())?;
        }
    })
}
