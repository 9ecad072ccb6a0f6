//! Gives a value in YAML text a new text, in the author's own style where that can hold it.
//! Each way to write it is tried on the parser, so none is trusted that would read back as something else.

use std::collections::BTreeMap;
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, Span, StructureStyle};

/// A text that stands as the value of a key.
pub(super) struct Scalar {
    pub text: String,
    pub has_anchor: bool,
    style: ScalarStyle,
    span: Span,
    key: Span,
    /// It is inside `{…}` or `[…]`.
    in_flow: bool,
}

/// What to put in place of a part of the source.
pub(super) type Splice = (Range<usize>, String);

/// The scalars of `source`, by the byte at which the parser says that each starts.
pub(super) fn scalars(source: &str) -> BTreeMap<usize, Scalar> {
    let (mut found, mut flows, mut previous) = (BTreeMap::new(), Vec::new(), None);
    for (event, span) in Parser::new_from_str(source).map_while(Result::ok) {
        let in_flow = flows.last() == Some(&true);
        match event {
            Event::SequenceStart { style, .. } | Event::MappingStart { style, .. } => {
                flows.push(style == StructureStyle::Flow);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => drop(flows.pop()),
            Event::Scalar { value, style, anchor_id, .. } => {
                let key = previous.replace(span).unwrap_or(span);
                found.insert(
                    bytes(span).start,
                    Scalar { text: value.into(), has_anchor: anchor_id != 0, style, span, key, in_flow },
                );
            }
            _ => {}
        }
    }
    found
}

fn bytes(span: Span) -> Range<usize> {
    span.start.byte_offset().unwrap_or(0)..span.end.byte_offset().unwrap_or(0)
}

/// One final line end makes no difference to a whole text.
pub(super) fn is_same_text(a: &str, b: &str) -> bool {
    a.strip_suffix('\n').unwrap_or(a) == b.strip_suffix('\n').unwrap_or(b)
}

impl Scalar {
    pub(super) fn replace(&self, source: &str, text: &str) -> Option<Splice> {
        let line_end = |at: usize| source[at..].find('\n').map_or(source.len(), |length| at + length);
        let (column, is_block) =
            (self.key.start.col(), matches!(self.style, ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. }));
        let indent = self.span.indent.filter(|_| is_block).unwrap_or(column + 2);
        // `head` is the value, or a block's header. `tail` is the rest of that line, such as a comment.
        let head = if is_block { self.header(source)? } else { bytes(self.span) };
        let tail = if self.in_flow { "" } else { &source[head.end..line_end(head.end)] };
        let end =
            if is_block { self.body_end(source, &head, indent).max(line_end(head.end)) } else { head.end + tail.len() };

        let body = text.strip_suffix('\n').unwrap_or(text);
        let fits_block =
            !self.in_flow && !body.trim().is_empty() && !body.contains(|c| needs_escape(c) && !"\n\t".contains(c));
        let block = |header: &str| {
            let indented = |line: &str| format!("\n{}{line}", " ".repeat(if line.is_empty() { 0 } else { indent }));
            fits_block.then(|| format!("{header}{tail}{}", body.split('\n').map(indented).collect::<String>()))
        };
        let line = |written: String| (!body.contains(needs_escape)).then(|| written + tail);
        let double_quoted = Some(double_quoted(text) + tail);
        let own_style = match self.style {
            ScalarStyle::Plain { .. } => line(body.to_owned()),
            ScalarStyle::SingleQuoted { .. } => line(format!("'{}'", body.replace('\'', "''"))),
            ScalarStyle::DoubleQuoted { .. } => {
                double_quoted.clone().filter(|_| self.text.contains('\n') || !body.contains('\n'))
            }
            _ => block(&source[head.clone()]),
        };
        let blocks = ["|".to_owned(), format!("|{}", indent.saturating_sub(column))].map(|header| block(&header));
        let blocks = blocks.into_iter().filter(|_| is_block || body.contains('\n'));

        // A block would swallow a comment below it that is indented far enough.
        let is_filler = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let below: String = source[line_end(end)..].split_inclusive('\n').take_while(is_filler).collect();
        let reads_back = |written: &String| {
            let trial = if self.in_flow {
                format!("{{k: {written}}}")
            } else {
                format!("{}k: {written}{below}", " ".repeat(column))
            };
            let is_valid =
                Parser::new_from_str(&trial).all(|event| event.is_ok_and(|(event, _)| event.tag().is_none()));
            let read: Vec<Scalar> = scalars(&trial).into_values().collect();
            is_valid && matches!(read.as_slice(), [_, value] if is_same_text(&value.text, text))
        };
        let written = [own_style].into_iter().chain(blocks).chain([double_quoted]).flatten().find(reads_back)?;
        Some((head.start..end, written))
    }

    /// Such as `|-`.
    fn header(&self, source: &str) -> Option<Range<usize>> {
        let after_key = bytes(self.key).end;
        let start = after_key + source[after_key..].find(['|', '>'])?;
        let length = source[start + 1..].bytes().take_while(|byte| b"+-123456789".contains(byte)).count();
        Some(start..start + 1 + length)
    }

    /// The parser's span runs on to the next key, but blank lines before that are the author's own.
    fn body_end(&self, source: &str, header: &Range<usize>, indent: usize) -> usize {
        let mut body = &source[..bytes(self.span).end];
        let keeps_blank_lines = source[header.clone()].contains('+');
        while let Some((above, last)) = body.rsplit_once('\n').filter(|_| body.len() > header.end)
            && last.len() <= indent
            && last.trim_start_matches(' ').is_empty()
        {
            body = above;
            if keeps_blank_lines {
                break;
            }
        }
        body.len()
    }
}

/// What YAML forbids in a file, or what some parser or editor takes for a line end.
fn needs_escape(character: char) -> bool {
    character.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(character)
}

fn double_quoted(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ if needs_escape(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
