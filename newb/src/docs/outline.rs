//! Finds a page's headings and code blocks, in each markup. Lines are counted from 0 here.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::format::Format;

pub(crate) struct Heading {
    /// The heading's own lines, with any rules above and below it.
    pub lines: Range<usize>,
    /// Lower is nearer the top of the outline.
    pub level: usize,
    pub title: String,
}

#[derive(Default)]
pub(crate) struct Outline {
    pub headings: Vec<Heading>,
    /// Blocks that blank lines do not divide.
    pub code: Vec<Range<usize>>,
    /// Front matter and comments, which a reader of the rendered page never sees.
    pub unseen: Vec<Range<usize>>,
}

pub(crate) fn outline(path: &str, text: &str) -> Outline {
    let lines: Vec<&str> = text.lines().collect();
    match Format::of(path) {
        Some(Format::Markdown) => markdown(text),
        Some(Format::AsciiDoc) => asciidoc(&lines),
        Some(Format::ReStructuredText) => Outline { headings: underlined(&lines), ..Outline::default() },
        Some(Format::Plain) | None => plain(text, &lines),
    }
}

static HTML_HEADING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?is)<h([1-6])[^>]*>(.*?)</h[1-6]>").expect("the pattern is valid"));

fn markdown(text: &str) -> Outline {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset);
    let lines_of = |span: &Range<usize>| line_of(span.start)..line_of(span.end.max(span.start + 1) - 1) + 1;
    let mut outline = Outline::default();
    let (mut open, mut depth): (Option<Heading>, usize) = (None, 0);
    let front_matter =
        if text.starts_with("---\n") { Options::ENABLE_YAML_STYLE_METADATA_BLOCKS } else { Options::empty() };
    // The parser takes any later pair of rules for front matter too, so the body is parsed without the option.
    let first = Parser::new_ext(text, front_matter | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS);
    let mut body = 0;
    if let Some((Event::Start(Tag::MetadataBlock(_)), span)) =
        text.starts_with(['-', '+']).then(|| first.into_offset_iter().next()).flatten()
    {
        outline.headings.extend(front_matter_title(&text[span.clone()]).map(|title| Heading {
            lines: lines_of(&span),
            level: 0,
            title,
        }));
        outline.unseen.push(lines_of(&span));
        body = span.end;
    }
    for (event, span) in Parser::new_ext(&text[body..], Options::ENABLE_HEADING_ATTRIBUTES).into_offset_iter() {
        let span = span.start + body..span.end + body;
        match &event {
            Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                open = Some(Heading { lines: lines_of(&span), level: *level as usize, title: String::new() });
            }
            Event::Text(words) | Event::Code(words) => open.iter_mut().for_each(|open| open.title.push_str(words)),
            Event::End(TagEnd::Heading(_)) => outline.headings.extend(open.take()),
            Event::Start(Tag::CodeBlock(_)) => outline.code.push(lines_of(&span)),
            Event::Start(Tag::HtmlBlock) if depth == 0 => {
                let html = text[span.clone()].trim_end();
                if html.starts_with("<!--") && html.find("-->") == Some(html.len() - 3) {
                    outline.unseen.push(lines_of(&span));
                } else if let Some(found) = html.contains("</h").then(|| HTML_HEADING.captures(html)).flatten() {
                    let place = found.get_match().range();
                    outline.headings.push(Heading {
                        lines: lines_of(&(span.start + place.start..span.start + place.end)),
                        level: found[1].parse().unwrap_or(1),
                        title: without_tags(&found[2]),
                    });
                }
            }
            _ => {}
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    outline
}

fn front_matter_title(block: &str) -> Option<String> {
    let value = block.lines().find_map(|line| line.strip_prefix("title")?.trim_start().strip_prefix([':', '=']))?;
    Some(value.trim().trim_matches(['"', '\'']).to_owned())
}

fn without_tags(html: &str) -> String {
    let texts = html.split('<').enumerate().map(|(index, piece)| match piece.split_once('>') {
        Some((_, after)) if index > 0 => after,
        _ => piece,
    });
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The character that `line` repeats, if it is a rule of at least `length` of them.
fn rule(line: &str, length: usize) -> Option<char> {
    let line = line.trim_end();
    let mark = line.chars().next().filter(char::is_ascii_punctuation)?;
    (line.len() >= length && line.chars().all(|c| c == mark)).then_some(mark)
}

fn asciidoc(lines: &[&str]) -> Outline {
    let mut outline = Outline::default();
    let mut block: Option<(usize, &str)> = None;
    for (number, line) in lines.iter().map(|line| line.trim_end()).enumerate() {
        if let Some((start, fence)) = block {
            if line == fence {
                let kind = if fence.starts_with('/') { &mut outline.unseen } else { &mut outline.code };
                kind.push(start..number + 1);
                block = None;
            }
        } else if line.starts_with("```") {
            block = Some((number, "```"));
        } else if rule(line, 4).is_some_and(|mark| "-./+".contains(mark)) {
            block = Some((number, line));
        } else if let Some((marks, title)) = line.split_once(' ')
            && rule(marks, 1).is_some_and(|mark| "=#".contains(mark))
        {
            outline.headings.push(Heading {
                lines: number..number + 1,
                level: marks.len(),
                title: title.trim().to_owned(),
            });
        }
    }
    outline
}

/// Titles with a rule below, and perhaps above. Each new style of rule opens the next level.
fn underlined(lines: &[&str]) -> Vec<Heading> {
    let (mut headings, mut styles) = (Vec::new(), Vec::new());
    for (number, pair) in lines.windows(2).enumerate() {
        let title = pair[0].trim();
        let Some(mark) = rule(pair[1], title.len().min(3)).filter(|_| title.contains(char::is_alphanumeric)) else {
            continue;
        };
        let above = number.checked_sub(1).map_or("", |above| lines[above]);
        let overlined = above.trim_end() == pair[1].trim_end()
            && headings.last().is_none_or(|last: &Heading| last.lines.end < number);
        if overlined || ((above.trim().is_empty() || above.starts_with("..")) && !pair[0].starts_with([' ', '\t'])) {
            let level = styles.iter().position(|&style| style == (mark, overlined)).unwrap_or_else(|| {
                styles.push((mark, overlined));
                styles.len() - 1
            });
            headings.push(Heading {
                lines: number - usize::from(overlined)..number + 2,
                level: level + 1,
                title: title.to_owned(),
            });
        }
    }
    headings
}

/// Plain text borrows the headings of Markdown, of reStructuredText or of manual pages.
fn plain(text: &str, lines: &[&str]) -> Outline {
    if lines.iter().any(|line| line.starts_with("## ") || line.starts_with("```")) {
        return markdown(text);
    }
    let mut headings = underlined(lines);
    if headings.is_empty() {
        let is_title = |number: usize, line: &str| {
            (3..=60).contains(&line.len())
                && line.starts_with(char::is_uppercase)
                && !line.contains(char::is_lowercase)
                && (number == 0 || lines[number - 1].trim().is_empty())
        };
        let titles = lines.iter().enumerate().filter(|(number, line)| is_title(*number, line));
        headings.extend(titles.map(|(number, line)| Heading {
            lines: number..number + 1,
            level: 1,
            title: line.trim().to_owned(),
        }));
    }
    Outline { headings, ..Outline::default() }
}
