//! Cuts a page at its headings into sections.

use std::ops::Range;

use super::outline::{Outline, outline};

/// A stretch of one page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub page: String,
    /// The headings that it stands under, outermost first.
    pub headings: Vec<String>,
    /// Counted from 1.
    pub first_line: usize,
    pub last_line: usize,
    pub text: String,
}

/// What stands between one heading and the next, of any level.
pub(super) struct Stretch {
    pub headings: Vec<String>,
    /// Counted from 0.
    pub lines: Range<usize>,
    /// The first line after the heading.
    pub body: usize,
    level: usize,
}

pub(super) fn stretches(outline: &Outline, line_count: usize) -> Vec<Stretch> {
    let start_of = |index: usize| outline.headings.get(index).map_or(line_count, |heading| heading.lines.start);
    let mut found = vec![Stretch { headings: Vec::new(), lines: 0..start_of(0), body: 0, level: 0 }];
    let mut trail: Vec<(usize, &str)> = Vec::new();
    for (index, heading) in outline.headings.iter().enumerate() {
        trail.retain(|(level, _)| *level < heading.level);
        trail.push((heading.level, heading.title.trim()));
        let headings = trail.iter().map(|(_, title)| newb_core::base::text::shorten(title, 200)).collect();
        found.push(Stretch {
            headings,
            lines: heading.lines.start..start_of(index + 1),
            body: heading.lines.end,
            level: heading.level,
        });
    }
    found
}

/// The section that holds `line`. It takes in its subsections, unless it is the top of the page.
pub(super) fn enclosing(page: &str, text: &str, line: usize) -> Option<Passage> {
    let lines: Vec<&str> = text.lines().collect();
    let all = stretches(&outline(page, text), lines.len());
    let index = all.iter().position(|stretch| stretch.lines.contains(&(line - 1)))?;
    let own = &all[index];
    let end = end_with_subsections(&all, index);
    let text = lines[own.lines.start..end].join("\n");
    Some(Passage {
        page: page.to_owned(),
        headings: own.headings.clone(),
        first_line: own.lines.start + 1,
        last_line: end,
        text,
    })
}

/// Where the section ends. What stands under a page's title is not one subject, so the title has no subsections.
pub(super) fn end_with_subsections(all: &[Stretch], index: usize) -> usize {
    let own = &all[index];
    let inside = all[index + 1..].iter().take_while(|later| later.headings.len() > own.headings.len());
    inside.last().filter(|_| !is_title(all, index)).unwrap_or(own).lines.end
}

/// Whether this is the page's title, or the text before it.
pub(super) fn is_title(all: &[Stretch], index: usize) -> bool {
    index == 0 || (index == 1 && (all[1].level <= 1 || all[2..].iter().all(|later| later.level > all[1].level)))
}
