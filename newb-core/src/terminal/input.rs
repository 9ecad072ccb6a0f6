//! Keys, text and the mouse. Each waits until the program is listening, and each key is a write
//! of its own, so that nothing is lost or taken for a paste.

use std::io::ErrorKind;
use std::time::Instant;

use alacritty_terminal::term::TermMode;
use alacritty_terminal::vte::ansi::KeyboardModes;

use super::console::Asked;
use super::emulator::{Echoer, Typed};
use super::system::{self, Modes, pipe};
use super::timers::Resting;
use super::{Console, Key, Size};
use crate::base::error::{Error, Result};

/// Longer text goes in one piece, not key by key.
const MAX_KEYSTROKES: usize = 256;
const ANSWERS_REMEMBERED: usize = 40;

impl Console {
    /// Types text. A line end in it is the Enter key.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            if index > 0 {
                self.press(Key::ENTER)?;
            }
            let mut rest = line;
            while let Some(first) = rest.chars().next() {
                let is_heard = self.ready()?;
                let wants_events = self
                    .keyboard()
                    .intersects(KeyboardModes::REPORT_ALL_KEYS_AS_ESC | KeyboardModes::REPORT_EVENT_TYPES);
                let one_key = wants_events || (is_heard && line.len() <= MAX_KEYSTROKES && !self.reads_lines());
                let (now, later) = rest.split_at(if one_key { first.len_utf8() } else { rest.len() });
                let typed = if rest.len() == line.len() { Typed::Text(now) } else { Typed::More(now) };
                if wants_events { self.send_key(Key::of(first), typed) } else { self.send(now.as_bytes(), &[typed]) }?;
                rest = later;
            }
        }
        Ok(())
    }

    pub fn paste(&mut self, text: &str) -> Result<()> {
        self.ready()?;
        let text = text.replace("\r\n", "\r").replace('\n', "\r");
        let lines = text.split('\r').flat_map(|line| [Typed::Enter, Typed::Text(line)]);
        let typed: Vec<Typed<'_>> = lines.skip(1).filter(|typed| !matches!(typed, Typed::Text(""))).collect();
        if self.emulator.mode().contains(TermMode::BRACKETED_PASTE) {
            // As terminals do: the text must not be able to end the paste.
            return self.send(format!("\x1b[200~{}\x1b[201~", text.replace('\x1b', "")).as_bytes(), &typed);
        }
        self.send(text.as_bytes(), &typed)
    }

    pub fn press(&mut self, key: Key) -> Result<()> {
        if key.is_signal() && key.encode_kitty_press(self.keyboard()).is_none() {
            self.settle_alive()?;
        } else {
            self.ready()?;
        }
        let mut buffer = [0; 4];
        let typed = match key.character() {
            Some('\r') => Typed::Enter,
            Some('\x7f') => Typed::Backspace,
            Some(character) if !character.is_control() => Typed::Text(character.encode_utf8(&mut buffer)),
            _ => Typed::Other,
        };
        self.send_key(key, typed)
    }

    fn keyboard(&self) -> KeyboardModes {
        self.emulator.keyboard()
    }

    fn send_key(&mut self, key: Key, typed: Typed<'_>) -> Result<()> {
        let as_xterm = || key.encode(self.emulator.mode().contains(TermMode::APP_CURSOR));
        let bytes = key.encode_kitty_press(self.keyboard()).unwrap_or_else(as_xterm);
        self.send(bytes.as_bytes(), &[typed])?;
        self.interrupted |= key == Key::INTERRUPT;
        self.escaped = bytes == "\x1b";
        // A program may act on the press alone, and have gone or turned the reports off by the release.
        if key.encode_kitty_release(self.keyboard()).is_some()
            && self.ready().is_ok()
            && let Some(release) = key.encode_kitty_release(self.keyboard())
        {
            (self.settled, self.idle, self.last_input) = (false, None, Instant::now());
            self.write(release.as_bytes())?;
        }
        Ok(())
    }

    pub fn has_mouse(&self) -> bool {
        self.emulator.mode().intersects(TermMode::MOUSE_MODE)
    }

    pub fn click(&mut self, place: (usize, usize)) -> Result<()> {
        self.mouse(0, place, true)?;
        // A program may act on the press alone, and be gone by the release.
        if self.listen().is_ok() && self.has_mouse() {
            self.mouse(0, place, false)?;
        }
        Ok(())
    }

    /// Turns the wheel, in the middle of the screen. Negative is up.
    pub fn scroll(&mut self, notches: i32) -> Result<()> {
        for _ in 0..notches.unsigned_abs() {
            self.ready()?;
            let (mode, (columns, rows)) = (self.emulator.mode(), self.screen().size());
            if !mode.intersects(TermMode::MOUSE_MODE)
                && mode.contains(TermMode::ALT_SCREEN | TermMode::ALTERNATE_SCROLL)
            {
                self.press(if notches < 0 { Key::UP } else { Key::DOWN })?;
            } else {
                self.mouse(if notches < 0 { 64 } else { 65 }, (rows / 2, columns / 2), true)?;
            }
        }
        Ok(())
    }

    fn mouse(&mut self, button: u8, (row, column): (usize, usize), pressed: bool) -> Result<()> {
        self.ready()?;
        let mode = self.emulator.mode();
        if !mode.intersects(TermMode::MOUSE_MODE) {
            return Err(Error::failed("The program has not turned the mouse on."));
        }
        if mode.contains(TermMode::SGR_MOUSE) {
            return self.send(
                format!("\x1b[<{button};{};{}{}", column + 1, row + 1, if pressed { 'M' } else { 'm' }).as_bytes(),
                &[],
            );
        }
        let mut report = vec![0x1b, b'[', b'M', 32 + if pressed { button } else { 3 }];
        for position in [column + 33, row + 33] {
            match (char::from_u32(position as u32), u8::try_from(position)) {
                (Some(wide), _) if mode.contains(TermMode::UTF8_MOUSE) => report.extend(wide.to_string().bytes()),
                (_, Ok(byte)) => report.push(byte),
                _ => {
                    return Err(Error::failed(
                        "The program's mouse mode cannot report a place past row or column 223.",
                    ));
                }
            }
        }
        self.send(&report, &[])
    }

    pub fn resize(&mut self, size: Size) -> Result<()> {
        self.settle_alive()?;
        self.begin_input();
        self.set_size(size)
    }

    fn ready(&mut self) -> Result<bool> {
        self.await_escape();
        self.listen()
    }

    fn settle_alive(&mut self) -> Result<()> {
        self.settle();
        self.exit.map_or(Ok(()), |exit| Err(Error::failed(format!("The program is no longer there: it {exit}."))))
    }

    fn begin_input(&mut self) {
        (self.screen_at_input, self.reacted, self.handled) = (Some(self.screen()), false, false);
        (self.settled, self.idle, self.last_input) = (false, None, Instant::now());
        self.resting = Resting::default();
        self.emulator.begin_input();
        self.log.input();
    }

    /// An answer begins after Enter, or where one key was enough and the program has gone on.
    fn remember_asking(&mut self, reads_lines: bool) {
        let screen = self.screen();
        let has_gone_on = |last: &Asked| {
            let (was, now) = (last.screen.cursor().0, screen.cursor().0);
            !screen.is_alternate() && was != now && self.answer_keys == 1
        };
        if !self.mid_answer || self.asked.last().is_none_or(has_gone_on) {
            self.asked.drain(..self.asked.len().saturating_sub(ANSWERS_REMEMBERED));
            self.asked.push(Asked { screen, reads_lines });
            self.answer_keys = 0;
        }
        self.answer_keys += 1;
    }

    /// The latest last.
    pub fn asked(&self) -> &[Asked] {
        &self.asked
    }

    fn send(&mut self, bytes: &[u8], typed: &[Typed<'_>]) -> Result<()> {
        let Modes { reads_lines, echoes } = self.modes();
        self.refuse_overlong_line(bytes, reads_lines)?;
        let idle = self.idle.take();
        self.begin_input();
        self.remember_asking(reads_lines);
        let echoer = match (echoes, reads_lines) {
            (true, _) => Echoer::Driver,
            (false, false) => Echoer::Program,
            (false, true) => Echoer::Nobody,
        };
        typed.iter().for_each(|typed| self.emulator.expect_echo(*typed, echoer));
        // The driver keeps part of a line to itself, so the program sleeps on. A relay does wake.
        if self.unsent_line > 0 && self.inner_modes.is_none() && !bytes.iter().any(u8::is_ascii_control) {
            self.idle = idle;
        }
        self.mid_answer = !matches!(typed.last(), Some(Typed::Enter));
        self.write(bytes)
    }

    /// Output is read meanwhile, or a program that prints as it reads would never take it all.
    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            match pipe::write(self.pty.input(), bytes) {
                Ok(written) => (bytes, self.last_input) = (&bytes[written..], Instant::now()),
                Err(cause) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    let left = self.timeout.saturating_sub(self.last_input.elapsed());
                    if left.is_zero() || self.exit.is_some() || self.is_interrupted() {
                        return Err(Error::failed(format!(
                            "The program stopped reading with {} bytes of input to go.",
                            bytes.len()
                        )));
                    }
                    self.pump_until(left.min(super::waiting::LONGEST_PAUSE), true, false);
                }
                Err(cause) => return Err(Error::failed(format!("Cannot write to the program's terminal: {cause}."))),
            }
        }
        Ok(())
    }

    fn refuse_overlong_line(&mut self, bytes: &[u8], reads_lines: bool) -> Result<()> {
        let mut length = self.unsent_line;
        if !reads_lines {
            self.unsent_line = 0;
            return Ok(());
        }
        for byte in bytes {
            length = match byte {
                // Enter, Ctrl+C, Ctrl+D and Ctrl+U
                b'\r' | b'\n' | 0x03 | 0x04 | 0x15 => 0,
                0x7f => length.saturating_sub(1),
                _ => length + 1,
            };
            if length > system::MAX_LINE {
                return Err(Error::failed(format!(
                    "The terminal driver would cut this line: it holds at most {} bytes for a program that reads whole lines.\nSend shorter lines, or give the program a file.",
                    system::MAX_LINE
                )));
            }
        }
        self.unsent_line = length;
        Ok(())
    }
}
