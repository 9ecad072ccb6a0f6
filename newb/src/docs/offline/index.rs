//! The docs cut into chunks of a paragraph or two, and for each term the chunks that have it.

use std::collections::HashMap;
use std::ops::Range;

use newb_core::base::text::{composed, shorten};

use super::words::{stem, words};
use crate::docs::markup::{Content, Document, Part};
use crate::docs::sections::{Section, is_for_maintainers, is_maintainers_name};

/// In characters. A longer part is cut between lines, and a longer line between words.
const MAX_CHUNK: usize = 500;

/// Only this many characters of a heading, and this many headings above it, count for the chunks under it.
const MAX_HEADING: usize = 200;
const MAX_TRAIL: usize = 6;

/// What a word counts for: in a chunk's text, in its heading, and in a heading above that or the page's path.
const FIELD_WEIGHTS: [f32; 3] = [1.0, 2.0, 0.5];

pub(super) struct Chunk {
    pub section: usize,
    /// In the text of its document.
    pub bytes: Range<usize>,
    /// In terms.
    pub length: usize,
}

pub(super) struct IndexedSection {
    pub chunks: Range<usize>,
    /// How many headings stand above its own, on its page.
    pub depth: usize,
    /// Whether it is a page's title or the text before that. What stands under a title is not one subject.
    pub is_top: bool,
    pub is_for_maintainers: bool,
}

#[derive(Default)]
pub(crate) struct SearchIndex {
    pub(super) chunks: Vec<Chunk>,
    pub(super) sections: Vec<IndexedSection>,
    numbers: HashMap<String, usize>,
    /// For each term's number, the chunks that have it, in order, and how often.
    mentions: Vec<Vec<(usize, f32)>>,
}

impl SearchIndex {
    /// The sections of one page must be together, and in order.
    pub(crate) fn new(sections: &[Section<'_>]) -> Self {
        // The number of each word as written, which saves stemming it again.
        let (mut index, mut written) = (Self::default(), HashMap::new());
        for page in sections.chunk_by(|a, b| std::ptr::eq(a.document, b.document)) {
            let path = &page[0].document.path;
            let in_path = index.numbers_of(path.rsplit_once('.').map_or(path, |(name, _)| name), &mut written);
            let top = page.iter().filter_map(|section| section.level()).min();
            let has_title = top <= Some(1) || page.iter().filter(|section| section.level() == top).count() == 1;
            let mut trail: Vec<(usize, Vec<usize>, bool)> = Vec::new();
            for (place, section) in page.iter().enumerate() {
                trail.retain(|(level, ..)| Some(*level) < section.level());
                let title = section.level().map_or(String::new(), |_| shorten(section.title(), MAX_HEADING));
                let in_heading = index.numbers_of(&title, &mut written);
                let above = trail.iter().rev().take(MAX_TRAIL).flat_map(|(_, terms, _)| terms).chain(&in_path);
                let above: Vec<usize> = above.copied().collect();
                let first = index.chunks.len();
                for (bytes, text) in chunks(*section) {
                    let in_text = index.numbers_of(&text, &mut written);
                    index.add_chunk(bytes, [&in_text, &in_heading, &above]);
                }
                let is_top = place == 0 || (place == 1 && section.level() == top && has_title);
                let is_aside =
                    (!is_top && is_maintainers_name(&title)) || trail.last().is_some_and(|(.., aside)| *aside);
                index.sections.push(IndexedSection {
                    chunks: first..index.chunks.len(),
                    depth: trail.len(),
                    is_top,
                    is_for_maintainers: is_aside || is_for_maintainers(path),
                });
                trail.extend(section.level().map(|level| (level, in_heading, is_aside)));
            }
        }
        index
    }

    fn numbers_of(&mut self, text: &str, written: &mut HashMap<String, usize>) -> Vec<usize> {
        let number = |word: &str| {
            written.get(word).copied().unwrap_or_else(|| {
                let number = *self.numbers.entry(stem(word)).or_insert(self.mentions.len());
                self.mentions.resize_with(self.numbers.len(), Vec::new);
                written.insert(word.to_owned(), number);
                number
            })
        };
        words(&composed(text)).into_iter().map(number).collect()
    }

    fn add_chunk(&mut self, bytes: Range<usize>, fields: [&[usize]; 3]) {
        let chunk = self.chunks.len();
        self.chunks.push(Chunk { section: self.sections.len(), bytes, length: fields[0].len() });
        for (terms, weight) in fields.into_iter().zip(FIELD_WEIGHTS) {
            for &term in terms {
                let before = self.mentions[term].pop_if(|(last, _)| *last == chunk).map_or(0.0, |(_, count)| count);
                self.mentions[term].push((chunk, before + weight));
            }
        }
    }

    pub(super) fn mentions(&self, term: &str) -> &[(usize, f32)] {
        self.numbers.get(term).map_or(&[], |&number| &self.mentions[number])
    }

    pub(super) fn count(&self, term: &str, chunk: usize) -> f32 {
        let all = self.mentions(term);
        all.binary_search_by_key(&chunk, |(chunk, _)| *chunk).map_or(0.0, |at| all[at].1)
    }

    /// False for a heading with nothing under it.
    pub(super) fn leads_to_text(&self, chunk: usize) -> bool {
        let Chunk { section, length, .. } = self.chunks[chunk];
        let (own, next) = (&self.sections[section], self.sections.get(section + 1));
        length > 0 || own.chunks.len() > 1 || (!own.is_top && next.is_some_and(|next| next.depth > own.depth))
    }
}

/// The place and the words of each chunk. The first starts at the heading, and code stays with the text before it.
fn chunks(section: Section<'_>) -> Vec<(Range<usize>, String)> {
    let mut chunks = Vec::<(Range<usize>, String)>::new();
    for part in section.own_parts() {
        for (number, (bytes, text)) in pieces(section.document, part).into_iter().enumerate() {
            let is_tied = number == 0 && part.code().is_some();
            let fits = |(before, words): &(Range<usize>, String)| {
                words.len() + if is_tied { 0 } else { text.len() } <= MAX_CHUNK
                    && bytes.end - before.start <= 3 * MAX_CHUNK
            };
            match chunks.last_mut().filter(|last| fits(last)) {
                Some(last) => (last.0.end, last.1) = (last.0.end.max(bytes.end), format!("{}\n{text}", last.1)),
                None => chunks.push((bytes, text)),
            }
        }
    }
    chunks
}

fn pieces(document: &Document, part: &Part) -> Vec<(Range<usize>, String)> {
    let whole = document.bytes(part.span.clone());
    let text = match &part.content {
        Content::Heading(heading) if heading.level > 0 && whole.len() <= 3 * MAX_CHUNK => String::new(),
        // An entry in a table of contents only points at an answer.
        Content::Prose(_) if is_link_within_page(&document.text()[whole.clone()]) => return Vec::new(),
        Content::Prose(text) => text.clone(),
        Content::Code(block) => block.text(),
        _ => return Vec::new(),
    };
    // Links and tags may make the markup far longer than its text.
    if whole.len() <= 3 * MAX_CHUNK && text.len() <= MAX_CHUNK {
        return vec![(whole, text)];
    }
    let (mut pieces, mut start) = (Vec::new(), whole.start);
    while start < whole.end {
        let rest = &document.text()[start..whole.end];
        let length = rest.char_indices().nth(MAX_CHUNK).map_or(rest.len(), |(limit, _)| {
            let pause = |sign: &str| rest[..limit].rfind(sign).map(|at| at + sign.len()).filter(|&end| end > limit / 4);
            ["\n\n", "\n", ". ", " "].into_iter().find_map(pause).unwrap_or(limit)
        });
        pieces.push((start..start + length, rest[..length].to_owned()));
        start += length;
    }
    pieces
}

fn is_link_within_page(markup: &str) -> bool {
    let item = markup.trim().trim_start_matches(|c: char| c.is_ascii_digit() || "-*+. ".contains(c));
    item.starts_with('[') && item.ends_with(')') && item.contains("](#") && item.matches("](").count() == 1
}
