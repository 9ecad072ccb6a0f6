//! Cuts pages at their headings into sections, and long sections into passages that can be quoted.
//! A passage is the page's own text, never has more than `MAX_PASSAGE` characters, and stays inside one section.

use std::ops::Range;

use super::outline::{Outline, outline};

const MAX_PASSAGE: usize = 2000;

/// A section with no more bytes than this before its first subsection only introduces them.
const MAX_LEAD_IN: usize = 160;

/// A stretch of one page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub page: String,
    /// The headings that it stands under, outermost first.
    pub headings: Vec<String>,
    /// Counted from 1.
    pub first_line: usize,
    pub last_line: usize,
    pub text: String,
}

/// What stands between one heading and the next, of any level.
struct Stretch {
    headings: Vec<String>,
    lines: Range<usize>,
    /// The first line after the heading.
    body: usize,
}

fn stretches(outline: &Outline, line_count: usize) -> Vec<Stretch> {
    let start_of = |index: usize| outline.headings.get(index).map_or(line_count, |heading| heading.lines.start);
    let mut found = vec![Stretch { headings: Vec::new(), lines: 0..start_of(0), body: 0 }];
    let mut trail: Vec<(usize, &str)> = Vec::new();
    for (index, heading) in outline.headings.iter().enumerate() {
        trail.retain(|(level, _)| *level < heading.level);
        trail.push((heading.level, heading.title.trim()));
        let headings = trail.iter().map(|(_, title)| crate::base::text::shorten(title, 200)).collect();
        found.push(Stretch { headings, lines: heading.lines.start..start_of(index + 1), body: heading.lines.end });
    }
    found
}

/// The section that holds `line`. It takes in its subsections, unless it is the top of the page.
pub(super) fn enclosing(page: &str, text: &str, line: usize) -> Option<Section> {
    let lines: Vec<&str> = text.lines().collect();
    let all = stretches(&outline(page, text), lines.len());
    let index = all.iter().position(|stretch| stretch.lines.contains(&(line - 1)))?;
    let own = &all[index];
    let end = if is_page_top(&all, index) { own.lines.end } else { end_of_subsections(&all, index) };
    let text = lines[own.lines.start..end].join("\n");
    Some(Section {
        page: page.to_owned(),
        headings: own.headings.clone(),
        first_line: own.lines.start + 1,
        last_line: end,
        text,
    })
}

/// A part of a section that is short enough to quote.
pub(super) struct Passage {
    pub section: Section,
    /// How many bytes at the start of the text are its own. Any that follow belong to its subsections.
    pub own: usize,
    /// Whether the section starts here.
    pub opens: bool,
}

/// Every passage of the page, in order. A section that only introduces its subsections takes in as many as fit.
pub(super) fn passages(page: &str, text: &str) -> Vec<Passage> {
    let mut lines: Vec<&str> = text.lines().collect();
    let outline = outline(page, text);
    for unseen in &outline.unseen {
        lines[unseen.clone()].fill("");
    }
    let mut in_code = vec![false; lines.len()];
    for block in &outline.code {
        in_code[block.clone()].fill(true);
    }
    let all = stretches(&outline, lines.len());
    let mut found = Vec::new();
    for (index, stretch) in all.iter().enumerate() {
        let size = lines[stretch.body..stretch.lines.end].iter().map(|line| line.trim().len()).sum::<usize>();
        let mut span = stretch.lines.clone();
        if size <= MAX_LEAD_IN && !is_page_top(&all, index) {
            span.end = end_of_subsections(&all, index);
        }
        if size == 0 && span == stretch.lines {
            continue;
        }
        let pieces = pack(&lines, blocks(&lines, &in_code, span, stretch.body));
        for piece in pieces.into_iter().take_while(|piece| piece.start < stretch.lines.end) {
            let own =
                lines[piece.start..piece.end.min(stretch.lines.end)].iter().map(|line| line.len() + 1).sum::<usize>()
                    - 1;
            let (first_line, last_line, opens) = (piece.start + 1, piece.end, piece.start <= stretch.body + 1);
            found.extend(cut_long_line(&lines[piece].join("\n")).into_iter().map(|text| Passage {
                own: text.floor_char_boundary(own),
                opens,
                section: Section {
                    page: page.to_owned(),
                    headings: stretch.headings.clone(),
                    first_line,
                    last_line,
                    text,
                },
            }));
        }
    }
    found
}

fn end_of_subsections(all: &[Stretch], index: usize) -> usize {
    let inside = all[index + 1..].iter().take_while(|later| later.headings.len() > all[index].headings.len());
    inside.last().unwrap_or(&all[index]).lines.end
}

/// Whether this is the page's title, or the text before it. What stands under a title is not one subject.
fn is_page_top(all: &[Stretch], index: usize) -> bool {
    index == 0 || (index == 1 && all.last().is_some_and(|last| last.lines.end == end_of_subsections(all, 1)))
}

/// Paragraphs, each with the heading before it and the code after it.
fn blocks(lines: &[&str], in_code: &[bool], span: Range<usize>, body: usize) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for number in span.filter(|&number| !lines[number].trim().is_empty()) {
        let continues = in_code[number] || lines[number].starts_with([' ', '\t']);
        match found.last_mut() {
            Some(last) if last.end == number || last.end <= body || continues => last.end = number + 1,
            _ => found.push(number..number + 1),
        }
    }
    found
}

/// Joins neighbouring blocks while they fit in a passage. A block that is too long alone is cut between lines.
fn pack(lines: &[&str], blocks: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let size = |span: Range<usize>| lines[span].iter().map(|line| line.chars().count() + 1).sum::<usize>();
    let units = blocks.into_iter().flat_map(|block| match size(block.clone()) <= MAX_PASSAGE {
        true => vec![block],
        false => block.filter(|&number| !lines[number].trim().is_empty()).map(|number| number..number + 1).collect(),
    });
    let (mut packed, mut filled): (Vec<Range<usize>>, usize) = (Vec::new(), 0);
    for unit in units {
        filled += size(packed.last().map_or(unit.start, |last| last.end)..unit.end);
        match packed.last_mut() {
            Some(last) if filled <= MAX_PASSAGE => last.end = unit.end,
            _ => {
                filled = size(unit.clone());
                packed.push(unit);
            }
        }
    }
    packed
}

/// Only a single line can still be too long. It is cut after a sentence or a word, where it has one.
fn cut_long_line(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while let Some((limit, _)) = text.char_indices().nth(MAX_PASSAGE) {
        let end = text[..limit].rfind(". ").or_else(|| text[..limit].rfind(' ')).filter(|&end| end > limit / 2);
        let (piece, rest) = text.split_at(end.map_or(limit, |end| end + 1));
        pieces.push(piece.trim().to_owned());
        text = rest;
    }
    pieces.push(text.trim_end().to_owned());
    pieces
}
