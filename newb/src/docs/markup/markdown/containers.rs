//! The first pass over Markdown. It takes fenced code, comments and `<pre>` blocks, and unwraps tabs and notes.

use super::fence::{Fence, labelled};
use crate::docs::markup::builder::PartsBuilder;
use crate::docs::markup::lines::{dedent, find, indentation, is_blank, option, pattern};
use crate::docs::markup::parts::CodeBlock;
use crate::docs::markup::{html, rst};

/// In Quarto and R Markdown, braces hold a language and not a directive.
const CELL_LANGUAGES: [&str; 9] = ["bash", "js", "julia", "mermaid", "ojs", "python", "r", "sh", "sql"];

#[derive(Clone, Copy)]
enum Closer<'a> {
    Outdent,
    Fence(Fence<'a>),
    Tag(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
enum ContainerKind {
    Tab,
    /// Each code block in it is a tab.
    CodeTabs,
    Other,
}

struct Container<'a> {
    closer: Closer<'a>,
    kind: ContainerKind,
    /// A line with less indentation is outside it.
    least: usize,
    /// The indentation that it and the containers around it add.
    margin: usize,
}

struct Unwrapper<'a, 'b, 'c> {
    lines: &'a [&'a str],
    builder: &'b mut PartsBuilder<'c>,
    open: Vec<Container<'a>>,
    /// What is left of each line for the second pass.
    rest: Vec<&'a str>,
    is_mdx: bool,
}

/// Gives what is left of each line.
pub(super) fn take<'a>(
    lines: &'a [&'a str],
    mut at: usize,
    is_mdx: bool,
    builder: &mut PartsBuilder<'_>,
) -> Vec<&'a str> {
    let mut page = Unwrapper { lines, builder, open: Vec::new(), rest: vec![""; lines.len()], is_mdx };
    while at < lines.len() {
        at = if is_blank(lines[at]) { at + 1 } else { page.take(at) };
    }
    page.rest
}

impl<'a> Unwrapper<'a, '_, '_> {
    /// This and the methods that it calls give the first line that they have not taken.
    fn take(&mut self, at: usize) -> usize {
        let line = self.lines[at];
        while self.open.last().is_some_and(|container| indentation(line) < container.least) {
            self.close(at);
        }
        let taken = self.fence(at).or_else(|| self.unseen(at)).or_else(|| self.tag(at)).or_else(|| self.indented(at));
        taken.unwrap_or_else(|| {
            // MDX has no indented code.
            let margin =
                if self.is_mdx { usize::MAX } else { self.open.last().map_or(0, |container| container.margin) };
            self.rest[at] = dedent(line, margin);
            at + 1
        })
    }

    fn open(&mut self, at: usize, closer: Closer<'a>, kind: ContainerKind, label: &str) {
        let (least, margin) = self.open.last().map_or((0, 0), |outer| (outer.least, outer.margin));
        let (least, margin) = match closer {
            Closer::Outdent => (indentation(self.lines[at]) + 1, margin.saturating_add(4)),
            Closer::Tag(_) => (least, usize::MAX),
            Closer::Fence(_) => (least, margin),
        };
        self.open.push(Container { closer, kind, least, margin });
        if kind == ContainerKind::Tab {
            self.builder.start_tab(at, label);
        } else {
            self.builder.new_tab_group(at);
            self.builder.prose(at..at + 1, label);
        }
    }

    fn close(&mut self, at: usize) {
        match self.open.pop() {
            Some(Container { kind: ContainerKind::Tab, .. }) => self.builder.end_tab(at),
            _ => self.builder.new_tab_group(at),
        }
    }

    fn fence(&mut self, at: usize) -> Option<usize> {
        let fence = Fence::opened_by(self.lines[at])?;
        if let Some(Container { closer: Closer::Fence(outer), .. }) = self.open.last()
            && outer.is_closed_by(self.lines[at])
        {
            self.close(at);
            return Some(at + 1);
        }
        let (name, argument) = match fence.directive() {
            Some((name, _)) if CELL_LANGUAGES.contains(&name) => {
                return Some(self.code(at, at + 1, fence, labelled(fence.info)));
            }
            Some(directive) => directive,
            // Docusaurus renders what is inside.
            None if fence.info == "mdx-code-block" => ("", ""),
            None if fence.marks.starts_with(['`', '~']) => {
                return Some(self.code(at, at + 1, fence, labelled(fence.info)));
            }
            None => {
                let (name, argument) = fence.info.split_once([' ', '[']).unwrap_or((fence.info, ""));
                // With slashes, it may as well be a comment in indented code.
                if fence.marks.starts_with('/') && name != "tab" && (!argument.is_empty() && !argument.starts_with('|'))
                {
                    return None;
                }
                (name, argument.trim_matches(['|', ' ', ']']))
            }
        };
        let body = self.after_options(at + 1);
        if let Some(block) = rst::code_directive(name, argument, &self.lines[at + 1..body]) {
            let is_gap = self.lines.get(body).is_some_and(|line| is_blank(line));
            let tab = rst::code_tab_label(name, argument);
            tab.iter().for_each(|label| self.builder.start_tab(at, label));
            let next = self.code(at, body + usize::from(is_gap), fence, block);
            tab.iter().for_each(|_| self.builder.end_tab(next));
            return Some(next);
        }
        if name == "eval-rst" || (fence.directive().is_some() && rst::is_unseen_directive(name)) {
            let end = find(self.lines, body, |line| fence.is_closed_by(line));
            if name == "eval-rst" {
                rst::parse(self.lines, at + 1..end, self.builder);
            }
            return Some(end + 1);
        }
        let kind = match name {
            "tab" | "tab-item" | "group-tab" => ContainerKind::Tab,
            "code-group" | "tab-set-code" => ContainerKind::CodeTabs,
            _ => ContainerKind::Other,
        };
        // `::: package.module` asks for generated docs, and is never closed.
        if !name.contains('.') || name.starts_with('{') {
            self.open(at, Closer::Fence(fence), kind, argument);
        }
        Some(body)
    }

    fn after_options(&self, start: usize) -> usize {
        let is_rule = |line: &str| line.trim() == "---";
        if self.lines.get(start).is_some_and(|line| is_rule(line)) {
            let end = find(self.lines, start + 1, |line| is_rule(line) || !line.contains(':'));
            return end + usize::from(self.lines.get(end).is_some_and(|line| is_rule(line)));
        }
        find(self.lines, start, |line| option(line).is_none())
    }

    fn code(&mut self, at: usize, body: usize, fence: Fence<'a>, mut block: CodeBlock) -> usize {
        let end = find(self.lines, body, |line| fence.is_closed_by(line) || fence.is_left_by(line));
        let next = end + usize::from(self.lines.get(end).is_some_and(|line| fence.is_closed_by(line)));
        let line = |index: usize| self.builder.code_line(index, fence.inside(self.lines[index]).unwrap_or_default());
        block.lines = (body..end).map(line).collect();
        if self.open.last().is_some_and(|container| container.kind == ContainerKind::CodeTabs) {
            let label = block.title.take().or_else(|| block.attributes.first().cloned());
            self.builder.start_tab(at, label.as_ref().unwrap_or(&block.language));
            self.builder.end_tab(next);
        }
        self.builder.code(at..next, block);
        next
    }

    /// Comments, styles, scripts, imports and labels.
    fn unseen(&mut self, at: usize) -> Option<usize> {
        let line = self.lines[at].trim_start_matches([' ', '\t', '>']).trim_end();
        if !line.starts_with(['<', '{', '%', '[', '(', 'i', 'e']) {
            return None;
        }
        let pairs = [("<!--", "-->"), ("{/*", "*/}"), ("<style", "</style>"), ("<script", "</script>")];
        let in_code = indentation(self.lines[at]).saturating_sub(self.open.last().map_or(0, |open| open.margin)) >= 4;
        if let Some((opening, closing)) = pairs.into_iter().find(|(opening, _)| line.starts_with(opening)) {
            if in_code && !self.is_mdx && closing.starts_with('<') {
                return None;
            }
            let last = find(self.lines, at, |line| line.contains(closing)).min(self.lines.len() - 1);
            let whole = self.lines[at..=last].join("\n");
            let inside = whole.split_once(opening).map_or("", |(_, inside)| inside);
            self.builder.comment(at, inside.split(closing).next().unwrap_or_default());
            self.rest[last] = self.lines[last].split_once(closing).map_or("", |(_, after)| after.trim_start());
            return Some(last + 1);
        }
        if let Some(comment) = pattern!(r"(?i)^%\s*(newb:.*)|^\[[^\]]*\]: (?:#|<>) [(\x22](.*)[)\x22]$").captures(line)
        {
            self.builder.comment(at, comment.get(1).or(comment.get(2)).map_or("", |text| text.as_str()));
        } else if let Some(label) = pattern!(r"^\(([^()]+)\)=$").captures(line) {
            self.builder.anchor(at, &label[1]);
        } else if self.is_mdx && pattern!(r"^(?:import|export) ").is_match(self.lines[at]) {
            return Some(find(self.lines, at, is_blank));
        } else if !pattern!(r#"^import .* from ['"].*['"];?$"#).is_match(self.lines[at]) {
            return None;
        }
        Some(at + 1)
    }

    /// `<pre>`, and the tabs of Docusaurus and its like.
    fn tag(&mut self, at: usize) -> Option<usize> {
        let line = self.lines[at].trim();
        if !line.starts_with('<') {
            return None;
        }
        if pattern!(r"(?i)<pre[\s>]").is_match(line) {
            let closes = |line: &str| {
                line.to_lowercase().rsplit_once("</pre>").is_some_and(|(_, after)| !after.contains("<pre"))
            };
            let end = (find(self.lines, at, closes) + 1).min(self.lines.len());
            html::preformatted(self.lines, at..end, self.builder);
            return Some(end);
        }
        let tags = pattern!(r"<(/?)(Tabs|TabItem|Tab|Tabs\.Tab|CodeGroup)(?:\s[^<>]*)?>");
        if !pattern!(r"^</?(?:Tabs|TabItem|Tab|CodeGroup)\b").is_match(line) {
            return None;
        }
        // A tag's attributes may take several lines.
        let end = (find(self.lines, at, |line| line.contains('>')) + 1).min(self.lines.len());
        let (whole, mut taken) = (self.lines[at..end].join(" "), 0);
        for tag in tags.captures_iter(&whole) {
            self.builder.prose(at..end, &html::visible(&whole[taken..tag.get_match().start()]));
            taken = tag.get_match().end();
            let name = ["Tabs", "CodeGroup"].into_iter().find(|name| *name == &tag[2]).unwrap_or("Tab");
            if tag[1].is_empty() {
                let (kind, label) = match name {
                    "Tab" => (
                        ContainerKind::Tab,
                        ["label", "title", "value"].iter().find_map(|key| html::attribute(&tag[0], key)),
                    ),
                    "CodeGroup" => (ContainerKind::CodeTabs, None),
                    _ => (ContainerKind::Other, None),
                };
                self.open(at, Closer::Tag(name), kind, label.unwrap_or_default());
            } else if matches!(self.open.last(), Some(Container { closer: Closer::Tag(open), .. }) if *open == name) {
                self.close(at);
            }
        }
        self.builder.prose(at..end, &html::visible(&whole[taken..]));
        Some(end)
    }

    /// The tabs and notes of MkDocs, whose content is indented.
    fn indented(&mut self, at: usize) -> Option<usize> {
        let line = self.lines[at].trim();
        if !line.starts_with(['=', '!', '?']) {
            return None;
        }
        if let Some(tab) = pattern!(r#"^===([!+]*) +["'](.*)["']$"#).captures(line) {
            if tab[1].contains('!') {
                self.builder.new_tab_group(at);
            }
            self.open(at, Closer::Outdent, ContainerKind::Tab, &tab[2]);
        } else {
            let note = pattern!(r#"^(?:!!!|\?\?\?\+?) *[\w -]*\w *(?:"(.*)")?$"#).captures(line)?;
            self.open(at, Closer::Outdent, ContainerKind::Other, note.get(1).map_or("", |title| title.as_str()));
        }
        Some(at + 1)
    }
}
