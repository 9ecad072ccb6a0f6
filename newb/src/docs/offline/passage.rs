//! Cuts sections into passages. Each is found by its core, and quoted with as much of its section
//! around that as fits. It is the page's own text, less comments and images, and stays in its section.

use std::ops::Range;

use super::words::is_decoration;
use crate::docs::outline;
use crate::docs::section::{Section, end_with_subsections, is_title, stretches};

/// In characters.
const MAX_PASSAGE: usize = 2000;

/// A section that is too long for one passage is cut into cores of up to this size.
const MAX_CORE: usize = 1100;

pub(super) struct Passage {
    pub section: Section,
    /// In bytes of the text.
    core: Range<usize>,
    /// Whether the section starts with this core.
    pub opens: bool,
    pub has_code: bool,
    /// Whether it stands directly under the title of its page.
    pub is_under_title: bool,
}

impl Passage {
    pub(super) fn core(&self) -> &str {
        &self.section.text[self.core.clone()]
    }
}

/// A page's lines, with those that say nothing to a reader left empty.
struct Lines<'a> {
    lines: Vec<&'a str>,
    in_code: Vec<bool>,
    /// How many characters stand before each line.
    starts: Vec<usize>,
}

/// Every passage of the page, in order.
pub(super) fn passages(page: &str, text: &str) -> Vec<Passage> {
    let outline = outline(page, text);
    let mut lines: Vec<&str> = text.lines().collect();
    let mut in_code = vec![false; lines.len()];
    outline.unseen.iter().for_each(|unseen| lines[unseen.clone()].fill(""));
    outline.code.iter().for_each(|block| in_code[block.clone()].fill(true));
    for (line, _) in lines.iter_mut().zip(&in_code).filter(|(line, in_code)| !**in_code && is_decoration(line)) {
        *line = "";
    }
    let mut starts = vec![0];
    lines.iter().for_each(|line| starts.push(starts[starts.len() - 1] + line.chars().count() + 1));
    let lines = Lines { lines, in_code, starts };

    let all = stretches(&outline, lines.lines.len());
    let mut found = Vec::new();
    for (index, stretch) in all.iter().enumerate() {
        let own = lines.blocks(stretch.lines.clone(), stretch.body);
        let inner = all[index + 1..].iter().take_while({
            let end = end_with_subsections(&all, index);
            move |inner| inner.lines.end <= end && inner.lines.start < stretch.lines.end + MAX_PASSAGE
        });
        let inner: Vec<Range<usize>> = inner.flat_map(|inner| lines.blocks(inner.lines.clone(), inner.body)).collect();
        if own.last().is_none_or(|last| last.end <= stretch.body && inner.is_empty()) {
            continue;
        }
        let limit = if lines.size(&stretch.lines) <= MAX_PASSAGE { MAX_PASSAGE } else { MAX_CORE };
        let blocks = [own.as_slice(), &inner].concat();
        for core in lines.pack(&own, limit) {
            let window = lines.widen(&core, &blocks);
            let bytes_to = |end: usize| lines.lines[window.start..end].iter().map(|line| line.len() + 1).sum::<usize>();
            let pieces = cut_long_line(&lines.lines[window.clone()].join("\n"));
            let is_cut = pieces.len() > 1;
            found.extend(pieces.into_iter().map(|text| Passage {
                core: if is_cut { 0..text.len() } else { bytes_to(core.start)..text.len().min(bytes_to(core.end) - 1) },
                is_under_title: is_title(&all, index) && index > 0,
                opens: core.start == own[0].start,
                has_code: lines.in_code[window.clone()].contains(&true) || text.contains('`'),
                section: Section {
                    page: page.to_owned(),
                    headings: stretch.headings.clone(),
                    first_line: window.start + 1,
                    last_line: window.end,
                    text,
                },
            }));
        }
    }
    found
}

impl Lines<'_> {
    fn size(&self, span: &Range<usize>) -> usize {
        self.starts[span.end] - self.starts[span.start]
    }

    /// Paragraphs, each with the heading before it and the code after it. One that is too long comes line by line.
    fn blocks(&self, span: Range<usize>, body: usize) -> Vec<Range<usize>> {
        let written = |span: Range<usize>| span.filter(|&number| !self.lines[number].trim().is_empty());
        let mut found: Vec<Range<usize>> = Vec::new();
        for number in written(span) {
            let continues = self.in_code[number] || self.lines[number].starts_with([' ', '\t']);
            match found.last_mut() {
                Some(last) if last.end == number || last.end <= body || continues => last.end = number + 1,
                _ => found.push(number..number + 1),
            }
        }
        let divided = found.into_iter().flat_map(|block| match self.size(&block) {
            ..=MAX_PASSAGE => vec![block],
            _ => written(block).map(|number| number..number + 1).collect(),
        });
        divided.collect()
    }

    /// Joins neighbouring blocks into runs of about even size.
    fn pack(&self, blocks: &[Range<usize>], limit: usize) -> Vec<Range<usize>> {
        let whole = self.size(&(blocks[0].start..blocks[blocks.len() - 1].end));
        let even = whole.div_ceil(whole.div_ceil(limit));
        let mut packed: Vec<Range<usize>> = Vec::new();
        for block in blocks {
            match packed.last_mut() {
                Some(last)
                    if self.size(last) + self.size(block) / 2 <= even
                        && self.size(&(last.start..block.end)) <= MAX_PASSAGE =>
                {
                    last.end = block.end;
                }
                _ => packed.push(block.clone()),
            }
        }
        packed
    }

    /// `core` with the blocks after and before it, in turn, while they fit.
    fn widen(&self, core: &Range<usize>, blocks: &[Range<usize>]) -> Range<usize> {
        let mut after = blocks[blocks.partition_point(|block| block.start < core.end)..].iter();
        let mut before = blocks[..blocks.partition_point(|block| block.start < core.start)].iter().rev();
        let mut window = core.clone();
        loop {
            let size = window.len();
            for block in [after.next(), before.next()].into_iter().flatten() {
                let wider = window.start.min(block.start)..window.end.max(block.end);
                if self.size(&wider) <= MAX_PASSAGE {
                    window = wider;
                }
            }
            if window.len() == size {
                return window;
            }
        }
    }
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
