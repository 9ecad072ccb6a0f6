//! Bytes in, screens and replies to queries out. Its memory is bounded whatever it is fed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use alacritty_terminal::Term;
use alacritty_terminal::event::{Event, EventListener, WindowSize};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::{Config, TermMode};
use alacritty_terminal::vte::ansi::{self, NamedColor, Processor, Rgb};

use super::screen::{self, Contents, Row};
use super::{Color, Screen, Size, Style};

const SCROLLBACK_ROWS: usize = 2000;
/// A program that asks and never reads gets no more replies than this.
const MAX_UNREAD_REPLIES: usize = 64 << 10;
/// The parser keeps an escape string, and a cell its combining marks, without limit.
/// Both are cut back after this much output.
const TRIM_EVERY: usize = 4 << 20;
const MAX_COMBINING_MARKS: usize = 16;
const ESC: u8 = 0x1b;

pub(super) struct Emulator {
    term: Term<Outbox>,
    parser: Processor,
    outbox: Outbox,
    /// Until more output comes.
    snapshot: Option<Screen>,
    split_character: Vec<u8>,
    since_escape: usize,
    since_trim: usize,
}

#[derive(Clone)]
struct Outbox(Arc<Mutex<Said>>);

struct Said {
    replies: Vec<u8>,
    title: String,
    size: Size,
}

impl Outbox {
    fn lock(&self) -> MutexGuard<'_, Said> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl EventListener for Outbox {
    fn send_event(&self, event: Event) {
        let mut said = self.lock();
        let reply = match event {
            Event::Title(title) => return said.title = title,
            Event::ResetTitle => return said.title.clear(),
            Event::PtyWrite(reply) => reply,
            Event::ColorRequest(index, format) => {
                // Light text on a dark ground.
                let default = if index == NamedColor::Background as usize { 0 } else { 7 };
                let [r, g, b] = Color::Indexed(index.try_into().unwrap_or(default)).rgb().unwrap_or_default();
                format(Rgb { r, g, b })
            }
            Event::TextAreaSizeRequest(format) => format(WindowSize {
                num_lines: said.size.rows,
                num_cols: said.size.columns,
                cell_width: 8,
                cell_height: 16,
            }),
            _ => return,
        };
        if said.replies.len() < MAX_UNREAD_REPLIES {
            said.replies.extend(reply.as_bytes());
        }
    }
}

impl Dimensions for Size {
    fn total_lines(&self) -> usize {
        self.rows.into()
    }

    fn screen_lines(&self) -> usize {
        self.rows.into()
    }

    fn columns(&self) -> usize {
        self.columns.into()
    }
}

impl Emulator {
    pub(super) fn new(size: Size) -> Self {
        let outbox = Outbox(Arc::new(Mutex::new(Said { replies: Vec::new(), title: String::new(), size })));
        let config = Config { scrolling_history: SCROLLBACK_ROWS, ..Config::default() };
        let term = Term::new(config, &size, outbox.clone());
        Self {
            term,
            parser: Processor::new(),
            outbox,
            snapshot: None,
            split_character: Vec::new(),
            since_escape: 0,
            since_trim: 0,
        }
    }

    /// The parser can drop what follows a character that is split between two reads, so it is
    /// given only whole characters.
    pub(super) fn feed(&mut self, bytes: &[u8]) {
        let mut held = std::mem::take(&mut self.split_character);
        let bytes = if held.is_empty() {
            bytes
        } else {
            held.extend_from_slice(bytes);
            &held
        };
        let last_start =
            bytes.iter().rev().take(3).position(|byte| byte & 0xc0 != 0x80).map(|back| bytes.len() - back - 1);
        let is_unfinished =
            |start: &usize| str::from_utf8(&bytes[*start..]).is_err_and(|fault| fault.error_len().is_none());
        let (whole, unfinished) = bytes.split_at(last_start.filter(is_unfinished).unwrap_or(bytes.len()));
        self.split_character.extend_from_slice(unfinished);
        self.parse(whole);
    }

    fn parse(&mut self, bytes: &[u8]) {
        self.snapshot = None;
        self.since_trim += bytes.len();
        self.since_escape = if bytes.contains(&ESC) { 0 } else { self.since_escape + bytes.len() };
        if self.since_escape > TRIM_EVERY {
            // Ends an escape string if one is open, and does nothing if not.
            self.parser.advance(&mut self.term, b"\x1b\\");
            self.since_escape = 0;
        }
        self.parser.advance(&mut self.term, bytes);
        if self.since_trim > TRIM_EVERY {
            self.trim_combining_marks();
        }
    }

    fn trim_combining_marks(&mut self) {
        self.since_trim = 0;
        let grid = self.term.grid_mut();
        for line in grid.topmost_line().0..=grid.bottommost_line().0 {
            // Borrowing a row to write would mark all of it as in use, and slow its next reset.
            let overgrown = |cell: &Cell| {
                cell.extra.is_some() && cell.zerowidth().is_some_and(|marks| marks.len() > MAX_COMBINING_MARKS)
            };
            while let Some(column) = grid[Line(line)][..].iter().position(overgrown) {
                grid[Line(line)][Column(column)].extra = None;
            }
        }
    }

    /// When the open synchronized update, if any, must be shown although it has not ended.
    pub(super) fn update_deadline(&self) -> Option<Instant> {
        self.parser.sync_timeout().sync_timeout()
    }

    pub(super) fn end_update(&mut self) {
        self.snapshot = None;
        self.parser.stop_sync(&mut self.term);
    }

    /// Offers the replies to queries to `send`, which says how many bytes it took.
    pub(super) fn send_replies(&mut self, send: impl FnOnce(&[u8]) -> usize) -> bool {
        let replies = &mut self.outbox.lock().replies;
        let sent = if replies.is_empty() { 0 } else { send(replies) };
        replies.drain(..sent);
        sent > 0
    }

    pub(super) fn mode(&self) -> TermMode {
        *self.term.mode()
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.snapshot = None;
        self.outbox.lock().size = size;
        self.term.resize(size);
    }

    pub(super) fn screen(&mut self) -> Screen {
        if let Some(snapshot) = &self.snapshot {
            return snapshot.clone();
        }
        let (said, cursor) = (self.outbox.lock(), self.term.grid().cursor.point);
        let rows = self.rows(0..i32::from(said.size.rows));
        let screen = Screen::new(Contents {
            text: screen::join(&rows),
            rows,
            size: said.size,
            cursor: (cursor.line.0 as usize, cursor.column.0),
            cursor_visible: self.mode().contains(TermMode::SHOW_CURSOR),
            alternate: self.mode().contains(TermMode::ALT_SCREEN),
            title: said.title.clone(),
        });
        self.snapshot.insert(screen).clone()
    }

    /// The text that has scrolled off the top.
    pub(super) fn scrollback(&self) -> String {
        screen::join(&self.rows(self.term.topmost_line().0..0))
    }

    fn rows(&self, lines: std::ops::Range<i32>) -> Vec<Row> {
        lines.map(|line| read_row(&self.term.grid()[Line(line)][..])).collect()
    }
}

fn read_row(cells: &[Cell]) -> Row {
    let mut width = cells.len();
    // A plain loop, as users' debug builds run it for most cells of every screen.
    while width > 0 {
        let cell = &cells[width - 1];
        let plain_ground = matches!(cell.bg, ansi::Color::Named(NamedColor::Background));
        if !matches!(cell, Cell { c: ' ', extra: None, .. }) || !plain_ground || cell.flags.bits() != 0 {
            break;
        }
        width -= 1;
    }
    let wrapped = cells.last().is_some_and(|cell| cell.flags.contains(Flags::WRAPLINE));
    let mut row = Row::with_capacity(width, wrapped);
    for cell in &cells[..width] {
        let (text, flags) = (row.add_cell(Style::of(cell)), cell.flags.bits());
        if flags & (Flags::WIDE_CHAR_SPACER.bits() | Flags::LEADING_WIDE_CHAR_SPACER.bits()) != 0 {
            continue;
        }
        if flags & Flags::HIDDEN.bits() != 0 || cell.c == '\t' {
            text.push(' ');
        } else {
            text.push(cell.c);
            if cell.extra.is_some() {
                text.extend(cell.zerowidth().unwrap_or_default().iter().take(MAX_COMBINING_MARKS));
            }
        }
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIECES: [&str; 22] = [
        "plain ",
        "日本語",
        "e\u{301}",
        "🚀",
        "é",
        "\r\n",
        "\t",
        "\x1b[1;31m",
        "\x1b[38;2;1;2;3m",
        "\x1b[0m",
        "\x1b[2;5H",
        "\x1b[K",
        "\x1b(0lqk\x1b(B",
        "\x1b[6n",
        "\x1b[c",
        "\x1b]11;?\x07",
        "\x1b]0;tïtle\x1b\\",
        "\x1b[?2026hframe\x1b[?2026l",
        "\x1b[2;4r",
        "\x1b[?1049h",
        "\x1b[?1049l",
        "\x1bM",
    ];

    fn result_of<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> (Screen, Vec<u8>) {
        let (mut emulator, mut replies) = (Emulator::new(Size { columns: 13, rows: 6 }), Vec::new());
        chunks.into_iter().for_each(|chunk| emulator.feed(chunk));
        emulator.send_replies(|bytes| {
            replies.extend(bytes);
            bytes.len()
        });
        (emulator.screen(), replies)
    }

    #[test]
    fn output_split_at_any_byte_gives_the_same_screen_and_replies() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let output: String = (0..25).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let (bytes, whole) = (output.as_bytes(), result_of([output.as_bytes()]));
            assert_eq!(result_of(bytes.chunks(1)), whole, "{output:?} a byte at a time");
            for at in 0..bytes.len() {
                assert_eq!(result_of([&bytes[..at], &bytes[at..]]), whole, "{output:?} split at {at}");
            }
        }
    }

    #[test]
    fn random_bytes_leave_a_whole_screen() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let noise = b"\x1b\x1b[[];;?0123456789HJKLMPSTXbmrhl@\xe6\x97\xa5\xcc\x81\xff\r\n\x08 a";
            let bytes: Vec<u8> = (0..400).map(|_| noise[random.usize(..noise.len())]).collect();
            let (screen, _) = result_of([bytes.as_slice()]);
            assert!(screen.rows().len() == 6 && screen.cursor().0 < 6 && screen.cursor().1 < 13);
        }
    }
}
