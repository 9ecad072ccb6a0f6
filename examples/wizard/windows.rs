//! The wizard's terminal on Windows.

use std::io;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    CONSOLE_SCREEN_BUFFER_INFO, COORD, ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, GetConsoleMode,
    GetConsoleScreenBufferInfo, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW, SetConsoleCursorPosition, SetConsoleMode,
};

use crate::key::Key;

fn succeeded(outcome: i32) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Runs `prompt` with typing hidden. Unless it `reads_lines`, it gets each key at once.
pub fn without_echo<T>(reads_lines: bool, prompt: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let (input, mut before) = (io::stdin().as_raw_handle(), 0);
    let off = if reads_lines { ENABLE_ECHO_INPUT } else { ENABLE_ECHO_INPUT | ENABLE_LINE_INPUT };
    // SAFETY: stdin stays open.
    unsafe {
        succeeded(GetConsoleMode(input, &mut before))?;
        succeeded(SetConsoleMode(input, before & !off))?;
        let answer = prompt();
        succeeded(SetConsoleMode(input, before))?;
        answer
    }
}

pub fn read_key() -> io::Result<Key> {
    let (mut record, mut count) = (INPUT_RECORD::default(), 0);
    // SAFETY: there is room for one record, and its type says which part of it holds.
    let key = unsafe {
        while u32::from(record.EventType) != KEY_EVENT || record.Event.KeyEvent.bKeyDown == 0 {
            succeeded(ReadConsoleInputW(io::stdin().as_raw_handle(), &mut record, 1, &mut count))?;
        }
        record.Event.KeyEvent.wVirtualKeyCode
    };
    Ok(match key {
        0x0D => Key::Enter,
        0x20 => Key::Space,
        0x26 => Key::Up,
        0x28 => Key::Down,
        _ => Key::Other,
    })
}

pub fn move_up(rows: usize) -> io::Result<()> {
    let (output, mut screen) = (io::stdout().as_raw_handle(), CONSOLE_SCREEN_BUFFER_INFO::default());
    // SAFETY: stdout stays open.
    unsafe {
        succeeded(GetConsoleScreenBufferInfo(output, &mut screen))?;
        succeeded(SetConsoleCursorPosition(output, COORD { X: 0, Y: screen.dwCursorPosition.Y - rows as i16 }))
    }
}
