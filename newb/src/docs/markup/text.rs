//! A page's text with its includes in place, and where each line of it came from.

use std::ops::Range;
use std::sync::Arc;

use super::parts::{CodeLine, Location};

#[derive(Debug, Default)]
pub(super) struct PageText {
    text: String,
    origins: Vec<LineOrigin>,
    /// Includes that could not be resolved: the index of a line, and a sentence.
    pub faults: Vec<(usize, String)>,
}

#[derive(Debug)]
struct LineOrigin {
    start: usize,
    at: Location,
    page_line: usize,
    /// The line as its file has it, if an include changed it.
    saved: Option<Box<str>>,
}

impl PageText {
    pub(super) fn whole(path: &str, text: &str) -> Self {
        let (mut whole, file) = (Self::default(), Arc::<str>::from(path));
        for (text, line) in text.lines().zip(1..) {
            whole.push(text, text, Location { file: Arc::clone(&file), line }, line);
        }
        whole
    }

    pub(super) fn push(&mut self, text: &str, saved: &str, at: Location, page_line: usize) {
        let saved = (text != saved).then(|| saved.into());
        self.origins.push(LineOrigin { start: self.text.len(), at, page_line, saved });
        self.text.extend([text, "\n"]);
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn line_count(&self) -> usize {
        self.origins.len()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        (0..self.line_count()).map(|index| self.line(index))
    }

    pub(super) fn line(&self, index: usize) -> &str {
        &self.text[self.bytes(index..index + 1)]
    }

    pub(super) fn bytes(&self, lines: Range<usize>) -> Range<usize> {
        self.origins[lines.start].start..self.origins.get(lines.end).map_or(self.text.len(), |next| next.start) - 1
    }

    pub(super) fn location(&self, index: usize) -> Location {
        self.origins[index].at.clone()
    }

    pub(super) fn page_line(&self, index: usize) -> usize {
        self.origins[index].page_line
    }

    /// Line `index`, of which a reader of the block sees `text`.
    pub(super) fn code_line(&self, index: usize, text: &str) -> CodeLine {
        let saved = self.origins[index].saved.as_deref().unwrap_or_else(|| self.line(index));
        CodeLine { text: text.to_owned(), at: self.location(index), prefix: saved.strip_suffix(text).map(Into::into) }
    }
}
