//! The wizard's terminal on Linux and macOS.

use std::io::{self, Read};

use rustix::termios::{self, LocalModes, OptionalActions};

use crate::key::Key;

/// Runs `prompt` with typing hidden. Unless it `reads_lines`, it gets each key at once.
pub fn without_echo<T>(reads_lines: bool, prompt: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let before = termios::tcgetattr(io::stdin())?;
    let mut during = before.clone();
    during.local_modes -= LocalModes::ECHO;
    during.local_modes.set(LocalModes::ICANON, reads_lines);
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &during)?;
    let answer = prompt();
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &before)?;
    answer
}

pub fn read_key() -> io::Result<Key> {
    let mut key = [0; 8];
    let length = io::stdin().read(&mut key)?;
    Ok(match key[..length] {
        [] | [b'\n'] => Key::Enter,
        [b' '] => Key::Space,
        [.., b'A'] => Key::Up,
        [.., b'B'] => Key::Down,
        _ => Key::Other,
    })
}

pub fn move_up(rows: usize) -> io::Result<()> {
    print!("\x1b[{rows}A");
    Ok(())
}
