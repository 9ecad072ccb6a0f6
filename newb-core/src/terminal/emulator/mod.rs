//! Bytes in; screens, text and replies to queries out. Its memory is bounded whatever it is fed,
//! and its time grows no faster than its input.

mod cells;
mod echo;
mod handler;
mod keyboard;
mod place;
mod repeat;
mod replies;
mod scrolled;
mod state;
mod transcript;

use std::time::Instant;

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::term::TermMode;
use alacritty_terminal::vte::ansi::{KeyboardModes, Processor};
pub(super) use echo::{Echoer, Typed};
use state::State;

use super::{Screen, Size};
use crate::base::error::Result;

/// The parser keeps an escape string, and a cell its combining marks, without limit.
/// Both are cut back after this much output.
const TRIM_EVERY: usize = 4 << 20;
/// A synchronized update is shown early once it has asked for this many repeated characters.
const MAX_HELD_REPEATS: usize = 1 << 20;
/// Longer than the parameters of any real sequence.
const MAX_PARAMETERS: usize = 64;
const ESC: u8 = 0x1b;

pub(super) struct Emulator {
    state: State,
    parser: Processor,
    /// Until more output comes.
    screen: Option<Screen>,
    view: Option<Screen>,
    unfinished: Vec<u8>,
    since_escape: usize,
    since_trim: usize,
    held_repeats: usize,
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
        Self {
            state: State::new(size),
            parser: Processor::new(),
            screen: None,
            view: None,
            unfinished: Vec::new(),
            since_escape: 0,
            since_trim: 0,
            held_repeats: 0,
        }
    }

    /// Says how many characters the bytes may have come to.
    pub(super) fn feed(&mut self, bytes: &[u8]) -> usize {
        let mut held = std::mem::take(&mut self.unfinished);
        let bytes = if held.is_empty() {
            bytes
        } else {
            held.extend_from_slice(bytes);
            &held
        };
        let (whole, unfinished) = bytes.split_at(unfinished_from(bytes));
        self.unfinished.extend_from_slice(unfinished);
        let (whole, repeats) = repeat::clamp(whole);
        self.parse(&whole);
        self.held_repeats = if self.update_deadline().is_some() { self.held_repeats + repeats } else { 0 };
        if self.held_repeats > MAX_HELD_REPEATS {
            self.end_update();
        }
        whole.len() + repeats
    }

    fn parse(&mut self, bytes: &[u8]) {
        (self.screen, self.view) = (None, None);
        self.since_trim += bytes.len();
        self.since_escape = if bytes.contains(&ESC) { 0 } else { self.since_escape + bytes.len() };
        if self.since_escape > TRIM_EVERY {
            // Ends an escape string if one is open, and does nothing if not.
            self.parser.advance(&mut self.state, b"\x1b\\");
            self.since_escape = 0;
        }
        self.parser.advance(&mut self.state, bytes);
        self.state.flush();
        if self.since_trim > TRIM_EVERY {
            self.since_trim = 0;
            cells::trim_combining_marks(self.state.term.grid_mut());
        }
    }

    /// When the open synchronized update, if any, must be shown although it has not ended.
    pub(super) fn update_deadline(&self) -> Option<Instant> {
        self.parser.sync_timeout().sync_timeout()
    }

    pub(super) fn end_update(&mut self) {
        (self.screen, self.view) = (None, None);
        self.parser.stop_sync(&mut self.state);
        self.state.flush();
    }

    pub(super) fn has_replies(&self) -> bool {
        !self.state.replies.lock().unsent.is_empty()
    }

    /// Offers the replies to queries to `send`, which says how many bytes it took.
    pub(super) fn send_replies(&mut self, send: impl FnOnce(&[u8]) -> usize) -> bool {
        let replies = &mut self.state.replies.lock().unsent;
        let sent = if replies.is_empty() { 0 } else { send(replies) };
        replies.drain(..sent);
        sent > 0
    }

    pub(super) fn mode(&self) -> TermMode {
        *self.state.term.mode()
    }

    /// What the program has turned on of the kitty keyboard protocol.
    pub(super) fn keyboard(&self) -> KeyboardModes {
        self.state.keyboard().current()
    }

    pub(super) fn resize(&mut self, size: Size) {
        let (before, top) = (self.screen(), self.state.top());
        self.state.resize(size);
        (self.screen, self.view) = (None, None);
        let after = self.screen();
        self.state.echoes.follow_reflow(top, &before, &after);
    }

    pub(super) fn screen(&mut self) -> Screen {
        self.screen.get_or_insert_with(|| self.state.screen()).clone()
    }

    /// What has scrolled off since the last input, and then the screen.
    pub(super) fn view(&mut self) -> Screen {
        let screen = self.screen();
        self.view.get_or_insert_with(|| self.state.view(screen)).clone()
    }

    /// How many rows `view` has above the screen.
    pub(super) fn scrolled_rows(&self) -> usize {
        self.state.scrolled.len()
    }

    /// Input is about to be sent, so what has scrolled off so far leaves the view.
    pub(super) fn begin_input(&mut self) {
        self.view = None;
        self.state.begin_input();
    }

    /// Takes note of what the input is, so that its echo can be told from output.
    pub(super) fn expect_echo(&mut self, typed: Typed<'_>, echoer: Echoer) {
        let (screen, top) = (self.screen(), self.state.top());
        self.state.echoes.expect(typed, echoer, &screen, top);
    }

    pub(super) fn printed(&self) -> Result<String> {
        self.state.transcript.text(self.state.term.grid(), self.state.top(), &self.state.echoes)
    }

    /// The text that has scrolled off the top.
    pub(super) fn scrollback(&self) -> String {
        super::row::join(&Vec::from(self.state.scrolled.history.clone()))
    }
}

/// Where a character or a sequence's parameters start that the next read must finish. The parser
/// can drop what follows a split character, and a repeat count is judged whole.
fn unfinished_from(bytes: &[u8]) -> usize {
    let last_start = bytes.iter().rev().take(3).position(|byte| byte & 0xc0 != 0x80).map(|back| bytes.len() - back - 1);
    let is_split = |start: &usize| str::from_utf8(&bytes[*start..]).is_err_and(|fault| fault.error_len().is_none());
    let parameters = bytes.iter().rev().take(MAX_PARAMETERS).take_while(|byte| matches!(byte, b'0'..=b';')).count();
    let before = bytes[..bytes.len() - parameters].strip_suffix(b"\x1b[").or(bytes.strip_suffix(&[ESC]));
    last_start.filter(is_split).or(before.map(<[u8]>::len)).unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use alacritty_terminal::index::Line;
    use alacritty_terminal::vte::ansi::StdSyncHandler;

    use super::*;

    const PIECES: [&str; 36] = [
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
        "\x1b[?47h",
        "\x1b[?1047l",
        "x\x1b[1500b",
        "\x1b[2J",
        "\x1b[1J",
        "\x1b[2S",
        "\x1b[T",
        "\x1b[L",
        "\x1b[M",
        "\x1b[2P",
        "\x1b[4h",
        "\x1b[?7l",
        "\x1b[r",
        "\x08",
    ];

    fn result_of<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> (Screen, Vec<u8>) {
        let (mut emulator, mut replies) = (Emulator::new(Size { columns: 13, rows: 6 }), Vec::new());
        chunks.into_iter().for_each(|chunk| _ = emulator.feed(chunk));
        emulator.send_replies(|bytes| {
            replies.extend(bytes);
            bytes.len()
        });
        (emulator.screen(), replies)
    }

    #[test]
    fn output_split_at_any_byte_gives_the_same_screen_and_replies() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let output: String = (0..25).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let (bytes, whole) = (output.as_bytes(), result_of([output.as_bytes()]));
            assert_eq!(result_of(bytes.chunks(1)), whole, "{output:?} a byte at a time");
            for at in 0..bytes.len() {
                assert_eq!(result_of([&bytes[..at], &bytes[at..]]), whole, "{output:?} split at {at}");
            }
        }
    }

    /// Plain text is written past Alacritty, and rows are read again only where they changed.
    #[test]
    fn the_screen_is_what_alacritty_alone_would_show() {
        let mut random = fastrand::Rng::with_seed(5);
        let size = Size { columns: 13, rows: 6 };
        let is_same_there = |piece: &&&str| !["47", "1500b"].iter().any(|ours| piece.contains(ours));
        let pieces: Vec<&&str> = PIECES.iter().filter(is_same_there).collect();
        for _ in 0..300 {
            let (mut emulator, mut parser) = (Emulator::new(size), Processor::<StdSyncHandler>::new());
            let mut term = alacritty_terminal::Term::new(Default::default(), &size, replies::Replies::new(size));
            let mut output = String::new();
            for _ in 0..40 {
                let piece = random.choice(&pieces).unwrap();
                output.push_str(piece);
                emulator.feed(piece.as_bytes());
                parser.advance(&mut term, piece.as_bytes());
                let rows: Vec<_> = (0..6).map(|line| cells::read_row(&term.grid()[Line(line)][..], None)).collect();
                assert!(emulator.screen().rows() == rows, "{output:?}");
                assert_eq!(emulator.state.term.grid().cursor, term.grid().cursor, "{output:?}");
            }
        }
    }

    #[test]
    fn a_resize_moves_rows_to_and_from_the_history_as_alacritty_alone_would() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..100 {
            let mut size = Size { columns: 13, rows: 6 };
            let (mut emulator, mut parser) = (Emulator::new(size), Processor::<StdSyncHandler>::new());
            let mut term = alacritty_terminal::Term::new(Default::default(), &size, replies::Replies::new(size));
            for _ in 0..4 {
                let output: String = (0..30).map(|_| PIECES[random.usize(..7)]).collect();
                emulator.feed(output.as_bytes());
                parser.advance(&mut term, output.as_bytes());
                size = Size { columns: random.u16(4..30), rows: random.u16(2..20) };
                emulator.resize(size);
                term.resize(size);
                let rows = (0..size.rows.into()).map(|line| cells::read_row(&term.grid()[Line(line)][..], None));
                let text = crate::terminal::row::join(&rows.collect::<Vec<_>>());
                assert_eq!(&*emulator.screen(), text, "{output:?}");
            }
        }
    }

    #[test]
    fn printed_text_is_all_that_was_written_but_the_echo() {
        // What comes between two `|` is typed, and then echoed by what follows it.
        for (echoer, script, printed) in [
            (Echoer::Driver, "\x1b[1mone\x1b[m two\r\n\x1b[2Jthree", "one two\nthree\n"),
            (Echoer::Driver, "Error\r\x1b[KDone\r\na line that is wrapped", "Error\nDone\na line that is wrapped\n"),
            (Echoer::Driver, "a\x1b[3Cb\x1b[3;1Hc\x1b(0q", "a   b\nc─\n"),
            (Echoer::Driver, "Enter\x1b[1;2Hrro", "Enter\nError\n"),
            (Echoer::Driver, "Name: |Ann|Ann|\r|\r\nAnn\r\n", "Name:\nAnn\n"),
            (Echoer::Driver, "|Ann||\r|Ann\r\nAnn\r\n", "\nAnn\n"),
            (Echoer::Driver, "> |Ann||\r|log\r\nAnn\r\n", "> log\n\n"),
            (Echoer::Driver, "> |Ann|AnnError", ">  Error\n"),
            (
                Echoer::Program,
                "Name: |A|\rName: A|n|\rName: An|\r|\r\x1b[K+ Name An\r\nAn",
                "Name:\nName:\nName:\n+ Name\nAn\n",
            ),
            (Echoer::Nobody, "Pin: |12||\r|12", "Pin: 12\n"),
        ] {
            let mut emulator = Emulator::new(Size { columns: 13, rows: 6 });
            for (index, part) in script.split('|').enumerate() {
                if index % 2 == 0 {
                    emulator.feed(part.as_bytes());
                } else {
                    emulator.expect_echo(if part == "\r" { Typed::Enter } else { Typed::Text(part) }, echoer);
                }
            }
            assert_eq!(emulator.printed().unwrap(), printed, "{script:?}");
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
