//! A page's code blocks, in each markup, with their language and the line that each starts on.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::docs::Format;

#[derive(Debug)]
pub(super) struct Block {
    /// In lower case; empty if none is given.
    pub language: String,
    /// Of its first line of code, counted from 1.
    pub line: usize,
    pub code: String,
    /// The last line of text before it.
    pub lead_in: String,
}

pub(super) fn blocks(path: &str, text: &str) -> Vec<Block> {
    let lines: Vec<&str> = text.lines().collect();
    match Format::of(path) {
        Some(Format::ReStructuredText) => restructured(&lines),
        Some(Format::AsciiDoc) => asciidoc(&lines),
        _ => markdown(text, true),
    }
}

impl Block {
    /// `opening` is the index of the line that its markup starts on.
    fn new(label: &str, lines: &[&str], opening: usize, first: usize, code: String) -> Self {
        let mut words = label.split(|c: char| !c.is_alphanumeric() && !"-+".contains(c));
        let language = words.find(|word| !["", "code-block", "code"].contains(word)).unwrap_or_default();
        let lead_in = lines.iter().take(opening).rfind(|line| !line.trim().is_empty()).unwrap_or(&"");
        Self { language: language.to_lowercase(), line: first + 1, code, lead_in: lead_in.trim().to_owned() }
    }
}

fn markdown(text: &str, is_page: bool) -> Vec<Block> {
    let lines: Vec<&str> = text.lines().collect();
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let (mut found, mut open) = (Vec::new(), None);
    for (event, span) in Parser::new(text).into_offset_iter() {
        let at = line_ends.partition_point(|&end| end < span.start);
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                open = Some((Block::new(&label, &lines, at, at + 1, String::new()), false));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                open = Some((Block::new("", &lines, at, at, String::new()), true));
            }
            Event::Text(code) => open.iter_mut().for_each(|(block, _)| block.code.push_str(&code)),
            // The tabs and notes of MkDocs indent whole fences.
            Event::End(TagEnd::CodeBlock) => match open.take() {
                Some((outer, true)) if is_page && outer.code.lines().any(|line| line.starts_with("```")) => {
                    let inner = markdown(&outer.code, false).into_iter();
                    found.extend(inner.map(|block| Block { line: block.line + outer.line - 1, ..block }));
                }
                other => found.extend(other.map(|(block, _)| block)),
            },
            _ => {}
        }
    }
    found
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn dedented(lines: &[&str], span: Range<usize>) -> String {
    let filled = lines[span.clone()].iter().filter(|line| !line.trim().is_empty());
    let margin = filled.map(|line| indentation(line)).min().unwrap_or(0);
    lines[span].iter().map(|line| format!("{}\n", line.get(margin..).unwrap_or_default())).collect()
}

fn restructured(lines: &[&str]) -> Vec<Block> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at) {
        let directive = line.trim().strip_prefix(".. ").and_then(|rest| rest.split_once("::"));
        let opening = match directive {
            Some(("code" | "code-block" | "sourcecode" | "prompt", label)) => Some((label, at)),
            None if line.trim_end().ends_with("::") && line.contains(|c| c != ':') || line.trim() == "::" => {
                Some(("", at + 1))
            }
            _ => None,
        };
        at += 1;
        let Some((label, opening)) = opening else { continue };
        let is_inside = |later: &&&str| later.trim().is_empty() || indentation(later) > indentation(line);
        let end = at + lines[at..].iter().take_while(is_inside).count();
        let options = lines[at..end].iter().take_while(|later| later.trim().starts_with(':')).count();
        found.push(Block::new(label, lines, opening, at + options, dedented(lines, at + options..end)));
        at = end;
    }
    found
}

fn asciidoc(lines: &[&str]) -> Vec<Block> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at).map(|line| line.trim_end()) {
        let above = lines[..at].last().and_then(|above| above.strip_prefix("[source").or(above.strip_prefix("[,")));
        let opening = at - usize::from(above.is_some());
        at += 1;
        let (fence, label) = match line.strip_prefix("```") {
            Some(label) => ("```", label),
            None if line == "----" || line == "...." => (line, above.unwrap_or_default()),
            None => continue,
        };
        let end = at + lines[at..].iter().take_while(|later| later.trim_end() != fence).count();
        found.push(Block::new(label, lines, opening, at, dedented(lines, at..end)));
        at = end + 1;
    }
    found
}
