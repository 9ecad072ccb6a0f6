//! Cuts a section into pieces that each say about one thing: a paragraph, a list item, a row, an option.
//! Pieces are scored one by one and quoted in runs. They are the page's own text, less comments and images.

use std::ops::Range;

use super::words::is_decoration;
use crate::docs::outline::Outline;
use crate::docs::section::Stretch;

/// In characters.
pub(super) const MAX_PASSAGE: usize = 2000;

/// A piece ends at the first line past this many characters.
const FULL_PIECE: usize = 500;

pub(super) struct Piece {
    /// In the text of the `Page`.
    pub bytes: Range<usize>,
    pub characters: Range<usize>,
    /// Counted from 0.
    pub lines: Range<usize>,
    pub role: Role,
    /// Whether a quote must have both this and the piece before, or neither: code and the sentence that leads to it.
    pub is_tied: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Heading,
    Prose,
    /// A list item, a row of a table, or an option in a help text.
    Item,
    Code,
}

/// A page with the lines that say nothing to a reader left empty.
pub(super) struct Page {
    pub path: String,
    pub text: String,
    in_code: Vec<bool>,
    /// How many bytes and characters stand before each line.
    starts: Vec<(usize, usize)>,
}

impl Page {
    pub(super) fn new(path: &str, text: &str, outline: &Outline) -> Self {
        let mut lines: Vec<&str> = text.lines().collect();
        let mut in_code = vec![false; lines.len()];
        outline.unseen.iter().for_each(|unseen| lines[unseen.clone()].fill(""));
        outline.code.iter().for_each(|block| in_code[block.clone()].fill(true));
        let (mut text, mut starts) = (String::new(), vec![(0, 0)]);
        for (number, line) in lines.into_iter().enumerate() {
            let line = if !in_code[number] && is_decoration(line) { "" } else { line };
            text.extend([line, "\n"]);
            starts.push((text.len(), starts[number].1 + line.chars().count() + 1));
        }
        Self { path: path.to_owned(), text, in_code, starts }
    }

    pub(super) fn line_count(&self) -> usize {
        self.in_code.len()
    }

    fn line(&self, number: usize) -> &str {
        &self.text[self.starts[number].0..self.starts[number + 1].0 - 1]
    }

    fn size(&self, lines: &Range<usize>) -> usize {
        self.starts[lines.end].1 - self.starts[lines.start].1
    }

    /// In order. No run of tied pieces is longer than a passage.
    pub(super) fn pieces(&self, stretch: &Stretch) -> Vec<Piece> {
        let mut spans: Vec<(Range<usize>, Role, bool)> = Vec::new();
        let mut is_indented_code = false;
        for number in stretch.lines.clone().filter(|&number| !self.line(number).trim().is_empty()) {
            let line = self.line(number);
            let last = spans.last();
            let after_gap = last.is_none_or(|(lines, ..)| lines.end < number);
            let is_indented = line.starts_with([' ', '\t']);
            // Code in reStructuredText is what is indented after `::`.
            let follows_colons = || last.is_some_and(|(lines, ..)| opens_code(self.line(lines.end - 1)));
            is_indented_code = is_indented && (is_indented_code || follows_colons());
            let in_code = self.in_code[number] || is_indented_code || line.starts_with(".. code");
            let role = match () {
                () if number < stretch.body => Role::Heading,
                () if starts_an_item(line, in_code) => Role::Item,
                () if in_code => Role::Code,
                () => Role::Prose,
            };
            let continues = last.is_some_and(|(lines, before, _)| {
                let is_same = match (*before, role) {
                    (_, Role::Item) => false,
                    (Role::Item, _) => is_indented || (!after_gap && !in_code),
                    (Role::Code, Role::Code) => true,
                    (before, role) => before == role && !after_gap,
                };
                is_same && self.size(lines) < FULL_PIECE && self.size(&(lines.start..number + 1)) <= MAX_PASSAGE
            });
            let follows_heading = last.is_some_and(|(_, before, _)| *before == Role::Heading);
            let is_tied = follows_heading || (last.is_some() && (in_code || (role == Role::Prose && !after_gap)));
            match spans.last_mut() {
                Some((lines, ..)) if continues => lines.end = number + 1,
                _ => spans.push((number..number + 1, role, is_tied)),
            }
        }
        let mut pieces: Vec<Piece> = spans.into_iter().flat_map(|span| self.cut(span)).collect();
        for run in pieces.chunk_by_mut(|_, next| next.is_tied) {
            if run[run.len() - 1].characters.end - run[0].characters.start > MAX_PASSAGE {
                run.iter_mut().for_each(|piece| piece.is_tied = false);
            }
        }
        pieces
    }

    /// Only a single line can be too long for a passage. It is cut after sentences or words, where it has them.
    fn cut(&self, (lines, role, is_tied): (Range<usize>, Role, bool)) -> Vec<Piece> {
        let ((mut byte, mut character), end) = (self.starts[lines.start], self.starts[lines.end].0 - 1);
        let limit = if self.size(&lines) > MAX_PASSAGE { FULL_PIECE } else { MAX_PASSAGE };
        let mut pieces = Vec::new();
        while byte < end {
            let rest = &self.text[byte..end];
            let length = rest.char_indices().nth(limit).map_or(rest.len(), |(limit, _)| {
                let pause = rest[..limit].rfind(". ").map(|stop| stop + 2).filter(|&end| end > limit / 2);
                pause.or(rest[..limit].rfind(' ').map(|space| space + 1)).unwrap_or(limit)
            });
            let (bytes, characters) = (byte..byte + length, character..character + rest[..length].chars().count());
            (byte, character) = (bytes.end, characters.end);
            pieces.push(Piece { bytes, characters, lines: lines.clone(), role, is_tied });
        }
        pieces
    }
}

fn opens_code(line: &str) -> bool {
    line.trim_end().ends_with("::") || line.trim_start().starts_with(".. code")
}

fn starts_an_item(line: &str, in_code: bool) -> bool {
    let line = line.trim_start();
    let is_option = line.starts_with('-') && line.trim_start_matches('-').starts_with(char::is_alphabetic);
    let is_numbered = || line.split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok());
    let is_marked = ["- ", "* ", "+ ", "|"].iter().any(|mark| line.starts_with(mark));
    is_option || (!in_code && (is_marked || line.contains(" | ") || is_numbered()))
}
