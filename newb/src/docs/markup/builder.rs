//! Collects what a markup's parser finds, in any order, and makes the page's parts of it.
//! The rules that hold for every markup are here: how tabs group, and what a mark or an anchor belongs to.

use std::collections::HashMap;
use std::ops::Range;

use newb_core::base::text::shorten;

use super::lines::{dedent, is_blank, margin, one_line};
use super::parts::{CodeBlock, CodeLine, Content, Heading, Mark, Part, Tab};
use super::text::PageText;

const MAX_TAB_DEPTH: usize = 16;
const MAX_LABEL: usize = 200;

enum Found {
    Content(Content),
    /// Prose that is itself the markup of the block after it, so that a mark has to stand before both.
    LeadIn(String),
    Mark(String),
    Anchor(String),
    TabStart(String),
    TabEnd,
    NewTabGroup,
}

pub(super) struct PartsBuilder<'a> {
    text: &'a PageText,
    found: Vec<(Range<usize>, Found)>,
}

impl<'a> PartsBuilder<'a> {
    pub(super) fn new(text: &'a PageText) -> Self {
        Self { text, found: Vec::new() }
    }

    pub(super) fn heading(&mut self, span: Range<usize>, level: usize, title: &str) {
        let heading = Heading { level, title: one_line(&title.replace('`', "")), anchors: Vec::new() };
        self.found.push((span, Found::Content(Content::Heading(heading))));
    }

    /// Names the heading that comes next.
    pub(super) fn anchor(&mut self, line: usize, name: &str) {
        self.found.push((line..line, Found::Anchor(name.to_owned())));
    }

    pub(super) fn prose(&mut self, span: Range<usize>, text: &str) {
        if text.contains(char::is_alphanumeric) {
            self.found.push((span, Found::Content(Content::Prose(one_line(text)))));
        }
    }

    pub(super) fn lead_in(&mut self, span: Range<usize>, text: &str) {
        if text.contains(char::is_alphanumeric) {
            self.found.push((span, Found::LeadIn(one_line(text))));
        }
    }

    pub(super) fn code(&mut self, span: Range<usize>, block: CodeBlock) {
        self.found.push((span, Found::Content(Content::Code(block))));
    }

    pub(super) fn code_line(&self, index: usize, text: &str) -> CodeLine {
        self.text.code_line(index, text)
    }

    /// The lines of `body`, less their margin and any blank lines at the start.
    pub(super) fn indented_code(&self, lines: &[&str], body: Range<usize>) -> Vec<CodeLine> {
        let margin = margin(&lines[body.clone()]);
        let filled = body.skip_while(|&index| is_blank(lines[index]));
        filled.map(|index| self.code_line(index, dedent(lines[index], margin))).collect()
    }

    /// Of all comments, only marks are kept.
    pub(super) fn comment(&mut self, line: usize, text: &str) {
        if let Some((name, mark)) = text.split_once(':')
            && name.trim().eq_ignore_ascii_case("newb")
        {
            self.found.push((line..line + 1, Found::Mark(one_line(mark.trim_start_matches(':')))));
        }
    }

    pub(super) fn unresolved(&mut self, line: usize, what: &str) {
        let reason = format!("{} {what}.", self.text.location(line));
        self.found.push((line..line + 1, Found::Content(Content::Unresolved(reason))));
    }

    /// The tab joins the group of the one before it, if nothing stands between them.
    pub(super) fn start_tab(&mut self, line: usize, label: &str) {
        self.found.push((line..line + 1, Found::TabStart(shorten(&one_line(label), MAX_LABEL))));
    }

    /// `line` is the first that is not in the tab.
    pub(super) fn end_tab(&mut self, line: usize) {
        self.found.push((line..line, Found::TabEnd));
    }

    pub(super) fn new_tab_group(&mut self, line: usize) {
        self.found.push((line..line, Found::NewTabGroup));
    }

    pub(super) fn finish(mut self) -> Vec<Part> {
        let faults = self.text.faults.iter().cloned();
        self.found.extend(faults.map(|(line, reason)| (line..line + 1, Found::Content(Content::Unresolved(reason)))));
        self.found.sort_by_key(|(span, _)| span.start);
        let mut page = Assembly::default();
        for (span, found) in self.found {
            page.take(self.text, span, found);
        }
        page.leave_marks(self.text);
        page.parts
    }
}

#[derive(Default)]
struct Assembly {
    parts: Vec<Part>,
    /// The marks and anchors that wait for a block or a heading.
    marks: Vec<(usize, String)>,
    anchors: Vec<String>,
    slugs: HashMap<String, usize>,
    tabs: Vec<Tab>,
    tab_before: Option<Tab>,
    groups: usize,
}

impl Assembly {
    fn take(&mut self, text: &PageText, span: Range<usize>, found: Found) {
        match found {
            Found::Mark(mark) => self.marks.push((span.start, mark)),
            Found::Anchor(name) => self.anchors.push(name),
            Found::TabStart(label) => {
                self.groups += 1;
                let before = self.tab_before.take();
                let (group, index) = before.map_or((self.groups, 0), |before| (before.group, before.index + 1));
                self.tabs.push(Tab { group, index, label });
                if self.tabs.len() == MAX_TAB_DEPTH + 1 {
                    let at = text.location(span.start);
                    let reason = format!("{at} nests tabs deeper than the limit of {MAX_TAB_DEPTH}.");
                    self.push(text, span, Content::Unresolved(reason));
                }
            }
            Found::TabEnd => self.tab_before = self.tabs.pop(),
            Found::NewTabGroup => self.tab_before = None,
            Found::LeadIn(prose) => self.push(text, span, Content::Prose(prose)),
            Found::Content(Content::Code(mut block)) => {
                block.marks =
                    self.marks.drain(..).map(|(line, mark)| Mark { text: mark, at: text.location(line) }).collect();
                self.push(text, span, Content::Code(block));
            }
            Found::Content(mut content) => {
                if let (Content::Unresolved(reason), Some(last)) = (&content, self.parts.last_mut())
                    && let Content::Code(block) = &mut last.content
                    && last.span.contains(&span.start)
                {
                    block.unresolved.get_or_insert_with(|| reason.clone());
                    return;
                }
                if let Content::Heading(heading) = &mut content {
                    heading.anchors = std::mem::take(&mut self.anchors);
                    heading.anchors.push(self.slug(&heading.title));
                }
                self.leave_marks(text);
                self.push(text, span, content);
            }
        }
    }

    fn leave_marks(&mut self, text: &PageText) {
        for (line, mark) in std::mem::take(&mut self.marks) {
            self.push(text, line..line + 1, Content::StrayMark(mark));
        }
    }

    fn push(&mut self, text: &PageText, span: Range<usize>, content: Content) {
        let tabs = self.tabs.iter().take(MAX_TAB_DEPTH).cloned().collect();
        self.parts.push(Part { at: text.location(span.start), span, tabs, content });
        self.anchors.clear();
        self.tab_before = None;
    }

    /// As GitHub makes it: a title that comes again gets `-1`, then `-2`.
    fn slug(&mut self, title: &str) -> String {
        let mut slug = title.to_lowercase().replace(' ', "-");
        slug.retain(|c| c.is_alphanumeric() || "-_".contains(c));
        let seen = self.slugs.entry(slug.clone()).and_modify(|seen| *seen += 1).or_insert(0);
        if *seen == 0 { slug } else { format!("{slug}-{seen}") }
    }
}
