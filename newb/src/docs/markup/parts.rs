//! What a page is made of, whatever its markup.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A line of a file: of the page, or of a file that the page includes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    /// Relative to the same folder as the page's own path.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Its opening line.
    pub at: Location,
    /// Its lines in the document's text, counted from 0.
    pub span: Range<usize>,
    /// The tabs that it is in, outermost first.
    pub tabs: Vec<Tab>,
    pub content: Content,
}

impl Part {
    pub(crate) fn heading(&self) -> Option<&Heading> {
        if let Content::Heading(heading) = &self.content { Some(heading) } else { None }
    }

    pub(crate) fn prose(&self) -> Option<&str> {
        if let Content::Prose(text) = &self.content { Some(text) } else { None }
    }

    pub(crate) fn code(&self) -> Option<&CodeBlock> {
        if let Content::Code(block) = &self.content { Some(block) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Heading(Heading),
    /// A paragraph, list item or table row, on one line. Its only markup is backticks around code.
    Prose(String),
    Code(CodeBlock),
    /// A `newb:` comment with no block after it.
    StrayMark(String),
    /// A sentence that says what is missing here, such as an include, and why.
    Unresolved(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// Lower is nearer the top of the outline. A title in front matter has 0.
    pub level: usize,
    pub title: String,
    /// Those that the page gives it, and last the one that GitHub makes from the title.
    pub anchors: Vec<String>,
}

/// One of several alternatives, of which a reader sees one at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tab {
    /// The same for tabs that stand side by side, and unique in the page.
    pub group: usize,
    pub index: usize,
    pub label: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CodeBlock {
    /// In lower case; empty if none is given.
    pub language: String,
    /// The other words that label the block, such as `ignore`.
    pub attributes: Vec<String>,
    pub title: Option<String>,
    /// Without the indentation that the markup gives them.
    pub lines: Vec<CodeLine>,
    pub marks: Vec<Mark>,
    /// A sentence that says why lines are missing, if an include could not be resolved.
    pub unresolved: Option<String>,
}

impl CodeBlock {
    /// Each line ends in `\n`.
    pub(crate) fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line.text.as_str(), "\n"]).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CodeLine {
    pub text: String,
    pub at: Location,
    /// The file's line is this and then `text`. It is `None` where the file does not hold the text as it is.
    pub prefix: Option<String>,
}

/// A comment such as `<!-- newb: skip -->`.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// What follows `newb:`.
    pub text: String,
    pub at: Location,
}
