//! The second pass over Markdown: headings, prose, indented code and HTML, as CommonMark reads them.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::docs::markup::builder::PartsBuilder;
use crate::docs::markup::html;
use crate::docs::markup::lines::{dedent, pattern};
use crate::docs::markup::parts::CodeBlock;

/// The text of one paragraph, item, row or heading.
#[derive(Default)]
struct InlineText {
    text: String,
    bytes: Option<Range<usize>>,
    /// How many images it is inside. Their descriptions are not shown.
    images: usize,
    /// Comments in it, which come after it.
    comments: Vec<String>,
}

pub(super) fn parse(lines: &[&str], builder: &mut PartsBuilder<'_>) {
    let text = lines.join("\n");
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset);
    let lines_of = |bytes: &Range<usize>| line_of(bytes.start)..line_of(bytes.end.max(bytes.start + 1) - 1) + 1;
    let options = Options::ENABLE_HEADING_ATTRIBUTES | Options::ENABLE_TABLES;
    let (mut inline, mut code, mut raw_html) = (InlineText::default(), None::<String>, String::new());
    for (event, bytes) in Parser::new_ext(&text, options).into_offset_iter() {
        match event {
            Event::Text(words) if code.is_some() => code.iter_mut().for_each(|code| code.push_str(&words)),
            Event::End(TagEnd::CodeBlock) => {
                let (span, code) = (lines_of(&bytes), code.take().unwrap_or_default());
                let lines = code.lines().zip(span.clone()).map(|(line, index)| {
                    // The parser turns the part of a tab that is left over into spaces.
                    builder.code_line(index, if lines[index].ends_with(line) { line } else { dedent(line, 3) })
                });
                builder.code(span, CodeBlock { lines: lines.collect(), ..CodeBlock::default() });
            }
            Event::Html(line) => raw_html.push_str(&line),
            Event::End(TagEnd::HtmlBlock) => {
                html::block(std::mem::take(&mut raw_html).trim_end(), line_of(bytes.start), builder)
            }
            Event::End(TagEnd::Heading(level)) => {
                let (span, title) = (lines_of(&bytes), std::mem::take(&mut inline).text);
                html::anchor(&text[bytes]).into_iter().for_each(|name| builder.anchor(span.start, name));
                builder.heading(span, level as usize, &title);
            }
            event if inline.take(&event) => inline.bytes.get_or_insert(bytes.clone()).end = bytes.end,
            event => {
                let InlineText { text: prose, bytes: taken, comments, .. } = std::mem::take(&mut inline);
                if let Some(taken) = taken {
                    let span = lines_of(&taken);
                    builder.prose(span.clone(), prose.trim_end_matches([' ', '|']));
                    html::anchor(&text[taken]).into_iter().for_each(|name| builder.anchor(span.end - 1, name));
                    comments.iter().for_each(|comment| builder.comment(span.end - 1, comment));
                }
                match event {
                    Event::Start(Tag::CodeBlock(_)) => code = Some(String::new()),
                    Event::Start(Tag::Heading { id: Some(id), .. }) => builder.anchor(line_of(bytes.start), &id),
                    _ => {}
                }
            }
        }
    }
}

impl InlineText {
    /// False if the event is the edge of a block.
    fn take(&mut self, event: &Event<'_>) -> bool {
        match event {
            Event::Start(Tag::Image { .. }) => self.images += 1,
            Event::End(TagEnd::Image) => self.images -= 1,
            _ if self.images > 0 => {}
            Event::Text(words) => self.text.push_str(words),
            Event::Code(code) => {
                // A MyST role, as in {file}`notes.txt`.
                let tail = self.text.trim_end_matches(|c: char| c.is_ascii_lowercase() || ":-}".contains(c));
                if tail.ends_with('{') && pattern!(r"^[a-z:-]+\}$").is_match(&self.text[tail.len()..]) {
                    self.text.truncate(tail.len() - 1);
                }
                self.text.extend(["`", code, "`"]);
            }
            Event::InlineHtml(tag) => match tag.strip_prefix("<!--") {
                Some(comment) => self.comments.push(comment.trim_end_matches("-->").to_owned()),
                None => self.text.push_str(&html::visible(tag)),
            },
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            Event::End(TagEnd::TableCell) => self.text.push_str(" | "),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::TableCell)
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            _ => return false,
        }
        true
    }
}
