//! What is quoted: an unbroken run of a page, from one section and its subsections, without what a reader does not see.

use std::ops::Range;

use newb_core::base::text::floor_boundary;

use super::index::{Chunk, IndexedSection, SearchIndex};
use super::rank::Scores;
use crate::docs::markup::{Content, Document, Part};

/// In bytes, so at most this many characters.
const MAX_PASSAGE: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub page: String,
    /// Counted from 1. Text that the page includes counts as the line that includes it.
    pub first_line: usize,
    pub last_line: usize,
    /// In the page's own markup.
    pub text: String,
    /// The same as plain Markdown, whatever the page's markup.
    pub markdown: String,
    /// The share of the question that it has, from 0 to 1. It compares across different docs.
    pub coverage: f32,
}

/// The share of the best score that a neighbouring subsection needs, to be quoted too.
const NEARLY_AS_GOOD: f32 = 0.6;

/// The run of chunks around `best` that fits in a passage and has the most of the score.
pub(super) fn around(index: &SearchIndex, scores: &Scores, best: usize) -> Range<usize> {
    let reach = reach(index, scores, best);
    let size = |first: usize, last: usize| index.chunks[last].bytes.end.saturating_sub(index.chunks[first].bytes.start);
    let starts = (reach.start..=best).rev().take_while(|&start| start == best || size(start, best) <= MAX_PASSAGE);
    let runs = starts.map(|start| {
        start..best + 1 + (best + 1..reach.end).take_while(|&last| size(start, last) <= MAX_PASSAGE).count()
    });
    // Cubed, so that many weak matches do not outweigh a good one.
    let worth = |run: &Range<usize>| scores.range(run.clone()).map(|(_, score)| score.powi(3)).sum::<f32>();
    // Of equals the last wins, which starts earliest.
    runs.max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(best..best + 1)
}

/// The chunks that may be quoted with `best`: of its section, its subsections, and neighbours under the same heading
/// that match nearly as well.
fn reach(index: &SearchIndex, scores: &Scores, best: usize) -> Range<usize> {
    let (sections, place) = (&index.sections, index.chunks[best].section);
    let own = &sections[place];
    let parent = sections[..place].iter().rfind(|above| above.depth < own.depth || above.is_top);
    let is_rival = |other: &IndexedSection| {
        let is_kin = !own.is_top && other.depth >= own.depth && parent.is_some_and(|parent| !parent.is_top);
        is_kin && scores.range(other.chunks.clone()).any(|(_, &score)| score >= NEARLY_AS_GOOD * scores[&best])
    };
    let first = sections[..place].iter().rev().take_while(|earlier| is_rival(earlier)).last();
    let below = sections[place + 1..].iter().take_while(|later| !own.is_top && later.depth > own.depth).count();
    let last = sections[place + 1 + below..].iter().take_while(|later| is_rival(later)).last();
    first.unwrap_or(own).chunks.start..last.unwrap_or(&sections[place + below]).chunks.end
}

impl Passage {
    pub(super) fn of_chunks(document: &Document, chunks: &[Chunk], coverage: f32) -> Self {
        let bytes = chunks[0].bytes.start..chunks.iter().map(|chunk| chunk.bytes.end).max().unwrap_or_default();
        Self { coverage, ..Self::of_bytes(document, bytes) }
    }

    /// As many of the parts as fit, from the first.
    pub(super) fn of_parts((document, parts): (&Document, &[Part])) -> Self {
        let bytes = |part: &Part| document.bytes(part.span.clone());
        let shown = parts.iter().find(|part| !is_front_matter(part)).unwrap_or(&parts[0]);
        let start = bytes(shown).start;
        let whole = parts.iter().take_while(|part| bytes(part).end <= start + MAX_PASSAGE).count();
        let last = parts[..whole].iter().rfind(|part| part.heading().is_none());
        let has_code = parts[..whole].iter().any(|part| part.code().is_some());
        let end = match (last, parts.get(whole)) {
            // Part of a long example is better than none.
            (_, Some(next)) if last.is_none() || (next.code().is_some() && !has_code) => {
                let fitting = &document.text()[start..floor_boundary(document.text(), start + MAX_PASSAGE)];
                start + fitting.rfind('\n').filter(|&end| start + end > bytes(next).start).unwrap_or(fitting.len())
            }
            _ => bytes(last.unwrap_or(shown)).end,
        };
        Self::of_bytes(document, start..end)
    }

    fn of_bytes(document: &Document, bytes: Range<usize>) -> Self {
        let (mut text, mut markdown, mut end) = (String::new(), Vec::new(), bytes.start);
        for part in &document.parts {
            let whole = document.bytes(part.span.clone());
            let shown = whole.start.max(end)..whole.end.min(bytes.end);
            if shown.is_empty()
                || is_front_matter(part)
                || matches!(part.content, Content::StrayMark(_) | Content::Unresolved(_))
            {
                continue;
            }
            if !text.is_empty() {
                let between = &document.text()[end..shown.start];
                text.push_str(if between.contains("\n\n") { "\n\n" } else { "\n" });
            }
            text.push_str(&document.text()[shown.clone()]);
            markdown.push(as_markdown(document, part, &shown));
            end = shown.end;
        }
        let line = |byte: usize| {
            document.page_line(document.text().as_bytes()[..byte].iter().filter(|&&byte| byte == b'\n').count())
        };
        // Items of one list have no blank line between them.
        let markdown = markdown.chunk_by(|a, b| a.starts_with("- ") && b.starts_with("- ")).map(|run| run.join("\n"));
        Self {
            page: document.path.clone(),
            first_line: line(bytes.start),
            last_line: line(end.saturating_sub(1).max(bytes.start)),
            text: text.trim_end().to_owned(),
            markdown: markdown.collect::<Vec<_>>().join("\n\n"),
            coverage: 1.0,
        }
    }
}

fn is_front_matter(part: &Part) -> bool {
    part.heading().is_some_and(|heading| heading.level == 0)
}

/// `shown` has the bytes of the part that are quoted.
fn as_markdown(document: &Document, part: &Part, shown: &Range<usize>) -> String {
    let quoted = &document.text()[shown.clone()];
    let is_whole = *shown == document.bytes(part.span.clone());
    match &part.content {
        Content::Heading(heading) => format!("## {}", escaped(&heading.title)),
        Content::Code(block) => {
            let lines = block.lines.iter().map(|line| line.text.as_str());
            let lines: Vec<&str> = if is_whole {
                lines.collect()
            } else {
                lines.skip_while(|line| !quoted.contains(line)).take_while(|line| quoted.contains(line)).collect()
            };
            let longest = lines.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}{}\n{}\n{fence}", block.language.replace('`', ""), lines.join("\n"))
        }
        _ => {
            let marker = quoted.trim_start().split([' ', '\t']).next().unwrap_or_default();
            let is_item = ["-", "*", "+", "|"].contains(&marker);
            let text = newb_core::base::text::shorten(part.prose().unwrap_or_default(), MAX_PASSAGE);
            format!("{}{}", if is_item { "- " } else { "" }, escaped(&text))
        }
    }
}

/// Only its backticks keep their meaning.
fn escaped(prose: &str) -> String {
    let escape = |text: &str| {
        text.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c])).collect()
    };
    let pieces =
        prose.split('`').enumerate().map(|(place, text)| if place % 2 == 0 { escape(text) } else { text.to_owned() });
    pieces.collect::<Vec<String>>().join("`")
}
