//! Parses a page, in any markup, into its headings, prose and code blocks. Nothing else in newb reads markup.
//! Any text parses, in time that grows with its length. What cannot be resolved is a part that says why.

mod asciidoc;
mod builder;
mod html;
mod include;
mod lines;
mod markdown;
mod parts;
mod plain;
mod rst;
mod text;

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::Path;

use builder::PartsBuilder;
pub(crate) use html::visible as visible_html;
pub(crate) use include::Includes;
use newb_core::base::error::{Error, Result};
pub(crate) use parts::{CodeBlock, CodeLine, Content, Location, Part};
use text::PageText;

use super::format::{Format, MAX_PAGE_BYTES};

/// One page, parsed.
#[derive(Debug)]
pub(crate) struct Document {
    pub path: String,
    /// In the order of the page. Comments, front matter, styles and images are not among them.
    pub parts: Vec<Part>,
    text: PageText,
}

impl Document {
    /// Reads the file `name` in `base`. It may include files from inside `project`.
    pub(crate) fn read(base: &Path, name: &str, project: &Path) -> Result<Self> {
        let file = base.join(name);
        let text = newb_core::base::text::read(&file, MAX_PAGE_BYTES)
            .map_err(|cause| Error::undecided(format!("Cannot read {}: {cause}.", file.display())))?;
        Ok(Self::including(name, &text, &Includes::new(base, project)))
    }

    /// Parses the text of the file `path`, with what it includes in place.
    pub(crate) fn including(path: &str, text: &str, includes: &Includes) -> Self {
        Self::of(path, includes.expand(path, text))
    }

    /// Parses text that has no files around it.
    pub(crate) fn parse(path: &str, text: &str) -> Self {
        Self::of(path, PageText::whole(path, text))
    }

    fn of(path: &str, text: PageText) -> Self {
        let lines: Vec<&str> = text.lines().collect();
        let mut builder = PartsBuilder::new(&text);
        match Format::of(path) {
            Some(Format::ReStructuredText) => rst::parse(&lines, 0..lines.len(), &mut builder),
            Some(Format::AsciiDoc) => asciidoc::parse(&lines, &mut builder),
            Some(Format::Markdown) => markdown::parse(&lines, path.to_lowercase().ends_with(".mdx"), &mut builder),
            Some(Format::Plain | Format::Manual) | None => plain::parse(&lines, &mut builder),
        }
        let parts = builder.finish();
        Self { path: path.to_owned(), parts, text }
    }

    /// The page with its includes in place. A part's `span` counts these lines.
    pub(crate) fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Where these lines are in the text, without the last line end.
    pub(crate) fn bytes(&self, lines: Range<usize>) -> Range<usize> {
        self.text.bytes(lines)
    }

    /// Each line of the text with its `page_line`, so that included lines share a number.
    pub(crate) fn numbered_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text.lines().enumerate().map(|(index, line)| (self.page_line(index), line))
    }

    /// The line of the page's own file that line `index` of the text is, or was included by. Counted from 1.
    pub(crate) fn page_line(&self, index: usize) -> usize {
        self.text.page_line(index)
    }

    /// A sentence for each thing in the page that could not be resolved.
    pub(crate) fn unresolved(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match &part.content {
            Content::Unresolved(reason) => Some(reason.as_str()),
            Content::Code(block) => block.unresolved.as_deref(),
            _ => None,
        })
    }
}
