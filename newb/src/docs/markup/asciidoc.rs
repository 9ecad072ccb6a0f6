//! AsciiDoc, as Asciidoctor reads it, with its extension for tabs.

use std::ops::Range;

use regex::Captures;

use super::builder::PartsBuilder;
use super::html;
use super::lines::{after_bullet, find, indentation, is_blank, pattern, rule};
use super::parts::CodeBlock;

struct AsciiDocParser<'a, 'b, 'c> {
    lines: &'a [&'a str],
    builder: &'b mut PartsBuilder<'c>,
    /// What the lines before a block have said of it: the first of them, `[source,sh]` and `.Title`.
    start: Option<usize>,
    attributes: Vec<&'a str>,
    title: Option<&'a str>,
    /// The delimiter of each group of tabs that is open, and whether a tab is open in it.
    tab_groups: Vec<(&'a str, bool)>,
    language: &'a str,
    level_offset: isize,
}

pub(super) fn parse(lines: &[&str], builder: &mut PartsBuilder<'_>) {
    let mut parser = AsciiDocParser {
        lines,
        builder,
        start: None,
        attributes: Vec::new(),
        title: None,
        tab_groups: Vec::new(),
        language: "",
        level_offset: 0,
    };
    let mut at = 0;
    while at < lines.len() {
        at = if is_blank(lines[at]) || parser.preamble(at) { at + 1 } else { parser.block(at) };
    }
}

fn is_delimiter(line: &str) -> bool {
    let line = line.trim_end();
    rule(line, 4).is_some() || line == "--" || line.starts_with("```") || line.starts_with("|===")
}

impl<'a> AsciiDocParser<'a, '_, '_> {
    /// Takes a line that only says something of what follows it.
    fn preamble(&mut self, at: usize) -> bool {
        let line: &'a str = self.lines[at].trim_end();
        if let Some(comment) = line.strip_prefix("//").filter(|_| !is_delimiter(line)) {
            self.builder.comment(at, comment);
        } else if let Some((name, value)) = line.strip_prefix(':').and_then(|rest| rest.split_once(':')) {
            match (name, value.trim()) {
                ("source-language", language) => self.language = language,
                ("leveloffset", offset) => {
                    let from = if offset.starts_with(['+', '-']) { self.level_offset } else { 0 };
                    self.level_offset = from + offset.parse::<i8>().map_or(0, isize::from);
                }
                _ => {}
            }
        } else if let Some(list) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            if let Some(id) = pattern!(r"^(?:\[|\w*#|id=\x22?)([\w:-]+)").captures(list) {
                self.builder.anchor(at, &id[1]);
            }
            if !list.starts_with(['[', '#', '.']) {
                self.attributes = list.split(',').map(str::trim).collect();
            }
            self.start.get_or_insert(at);
        } else if pattern!(r"^\.[^\s.]|^\.\.[^\s.]").is_match(line) {
            self.title = Some(&line[1..]);
            self.start.get_or_insert(at);
        } else {
            return line == "+" || pattern!(r"^(?:ifdef|ifndef|ifeval|endif|image|video|toc)::.*\]$").is_match(line);
        }
        true
    }

    /// Gives the first line after the block.
    fn block(&mut self, at: usize) -> usize {
        let line: &'a str = self.lines[at].trim_end();
        let (start, title, attributes) =
            (self.start.take().unwrap_or(at), self.title.take(), std::mem::take(&mut self.attributes));
        let style = attributes.first().map(|style| style.split(['#', '.', '%']).next().unwrap_or_default());
        let is_source = style == Some("source") || (style == Some("") && attributes.len() > 1);
        let is_code = is_source || matches!(style, Some("listing" | "literal"));
        let mut words = attributes.iter().skip(1).filter(|word| !word.contains('=')).map(|word| word.to_lowercase());
        let language = words.next().unwrap_or_else(|| self.language.to_lowercase());
        let mut block = CodeBlock {
            language: if is_source { language } else { String::new() },
            attributes: words.collect(),
            title: title.map(|title| inline(title).replace('`', "")),
            ..CodeBlock::default()
        };
        if is_delimiter(line) {
            let closer = if line.starts_with("```") { "```" } else { line };
            if !(is_code || closer.starts_with(['`', '.', '/', '+']) || closer.starts_with("---")) {
                self.builder.prose(start..at, &block.title.unwrap_or_default());
                self.delimiter(at, line, style == Some("tabs"));
                return at + 1;
            }
            let end = find(self.lines, at + 1, |later| later.trim_end() == closer);
            if closer.starts_with('/') {
                self.builder.comment(at, &self.lines[at + 1..end].join(" "));
            } else if closer.starts_with('+') {
                let pre = (at + 1..end).find(|&index| self.lines[index].contains("<pre"));
                pre.into_iter().for_each(|start| html::preformatted(self.lines, start..end, self.builder));
            } else {
                if line != closer {
                    block.language =
                        line.trim_start_matches('`').split(',').next().unwrap_or_default().trim().to_lowercase();
                }
                block.lines = (at + 1..end)
                    .map(|index| self.builder.code_line(index, without_callouts(self.lines[index])))
                    .collect();
                self.builder.code(start..(end + 1).min(self.lines.len()), block);
            }
            return end + 1;
        }
        if let Some(found) = pattern!(r"^(={1,6}|#{1,6})\s+(.*?)(?:\s*\[\[([\w:-]+)\]\])?(?:\s+=+)?$").captures(line) {
            found.get(3).into_iter().for_each(|id| self.builder.anchor(at, id.as_str()));
            self.builder.heading(
                at..at + 1,
                found[1].len().saturating_add_signed(self.level_offset),
                &inline(&found[2]),
            );
            return at + 1;
        }
        if let (Some((_, is_open)), Some(label)) = (self.tab_groups.last_mut(), line.strip_suffix("::")) {
            if std::mem::replace(is_open, true) {
                self.builder.end_tab(at);
            }
            self.builder.start_tab(at, &inline(label));
            return at + 1;
        }
        let ends = |next: &str| is_blank(next) || is_delimiter(next) || next.trim_end() == "+";
        if is_code || (indentation(line) > 0 && item(line).is_none()) {
            let end = find(self.lines, at + 1, ends);
            block.lines = self.builder.indented_code(self.lines, at..end);
            self.builder.code(start..end, block);
            return end;
        }
        self.builder.prose(start..at, &block.title.unwrap_or_default());
        let opens = |next: &str| {
            item(next).is_some() || pattern!(r"^(?:\[.*\]$|//|\||\w+::.*\]$)|::$").is_match(next.trim_end())
        };
        let end = find(self.lines, at + 1, |next| ends(next) || opens(next));
        self.paragraph(at..end);
        end
    }

    /// The edge of a block that holds other blocks. Only those of tabs matter.
    fn delimiter(&mut self, at: usize, line: &'a str, opens_tabs: bool) {
        if opens_tabs {
            self.builder.new_tab_group(at);
            self.tab_groups.push((line, false));
        } else if let Some((_, true)) = self.tab_groups.pop_if(|(delimiter, _)| *delimiter == line) {
            self.builder.end_tab(at);
        }
    }

    fn paragraph(&mut self, span: Range<usize>) {
        let first = self.lines[span.start];
        let text = [&[item(first).unwrap_or(first)], &self.lines[span.start + 1..span.end]].concat().join(" ");
        self.builder.prose(span, &inline(text.trim_start_matches('|')));
    }
}

/// What follows the marker, if the line starts a list item.
fn item(line: &str) -> Option<&str> {
    after_bullet(line).or_else(|| pattern!(r"^\s*(?:\*+|\.+|<\d+>)\s+").find(line).map(|marker| &line[marker.end()..]))
}

/// The numbers that tie lines to notes below the block are no part of the code.
fn without_callouts(line: &str) -> &str {
    let callouts = line.ends_with('>').then(|| pattern!(r"\s+(?:(?:#|//|;;)\s*)?(?:<(?:\d+|\.)>\s*)+$").find(line));
    callouts.flatten().map_or(line, |found| &line[..found.start()])
}

/// Text without its macros, links and emphasis.
fn inline(text: &str) -> String {
    let markup = pattern!(
        r"`\+?([^`]+?)\+?`|image:[^\s\[]+\[[^\[\]]*\]|(?:https?|link|xref|mailto|kbd|btn):[^\s\[]{0,500}\[([^\[\]]+?)\^?\]|<<(?:[^<>,]*,)?([^<>]+)>>|\B\*\*?([^*\s][^*]*)\*\*?\B|\b_([^_\s][^_]*)_\b"
    );
    let plain = |found: &Captures<'_>| match found.get(1) {
        Some(code) => format!("`{}`", code.as_str()),
        None => found.iter().skip(2).flatten().map(|shown| shown.as_str()).collect(),
    };
    markup.replace_all(text, plain).into_owned()
}
