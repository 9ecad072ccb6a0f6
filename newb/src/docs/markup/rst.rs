//! reStructuredText, with the directives of Sphinx and of its three extensions for tabs. MyST has the same directives.

use std::ops::Range;

use regex::Captures;

use super::builder::PartsBuilder;
use super::html;
use super::lines::{after_bullet, find, indentation, indented, is_blank, option, pattern, rule};
use super::parts::CodeBlock;

/// The block that a directive opens, with no lines yet, if it is one that holds code.
pub(super) fn code_directive(name: &str, argument: &str, options: &[&str]) -> Option<CodeBlock> {
    // MyST may also give options as YAML.
    let pairs = options.iter().filter_map(|line| option(line).or_else(|| line.trim().split_once(": ")));
    let value = |key: &str| pairs.clone().find(|(name, _)| *name == key).map(|(_, value)| value);
    let language = match name {
        "code" | "code-block" | "sourcecode" | "code-cell" | "code-tab" => argument.split(' ').next(),
        "prompt" => argument.split(' ').next().filter(|word| !word.is_empty()).or(value("language")).or(Some("sh")),
        "literalinclude" | "include" if name == "literalinclude" || value("literal").or(value("code")).is_some() => {
            value("language").or(value("code")).or(argument.rsplit_once('.').map(|(_, extension)| extension))
        }
        "doctest" => Some("pycon"),
        "testcode" => Some("python"),
        "testoutput" | "parsed-literal" => Some("text"),
        _ => return None,
    };
    let title = value("caption").map(|caption| inline(caption).replace('`', ""));
    Some(CodeBlock { language: language.unwrap_or_default().to_lowercase(), title, ..CodeBlock::default() })
}

/// `code-tab` is a code block and a tab at once. It takes a language, and perhaps a label.
pub(super) fn code_tab_label<'a>(name: &str, argument: &'a str) -> Option<&'a str> {
    (name == "code-tab").then(|| argument.split_once(' ').map_or(argument, |(_, label)| label))
}

/// Whether the directive has no text for a reader.
pub(super) fn is_unseen_directive(name: &str) -> bool {
    const NAMES: [&str; 14] = [
        "contents",
        "currentmodule",
        "figure",
        "graphviz",
        "image",
        "index",
        "math",
        "meta",
        "module",
        "raw",
        "role",
        "testcleanup",
        "testsetup",
        "toctree",
    ];
    NAMES.contains(&name) || name.starts_with("auto")
}

/// Titles with a rule below, and perhaps above. Each new style of rule opens the next level.
#[derive(Default)]
pub(super) struct UnderlinedTitles(Vec<(char, bool)>);

impl UnderlinedTitles {
    /// Gives the first line after the title, if one starts at `at`.
    pub(super) fn take(&mut self, lines: &[&str], at: usize, builder: &mut PartsBuilder<'_>) -> Option<usize> {
        let overlined = rule(lines[at], 2).is_some();
        let text = at + usize::from(overlined);
        let (title, below) = (lines.get(text)?.trim(), *lines.get(text + 1)?);
        let fits = if overlined { below.trim_end() == lines[at].trim_end() } else { indentation(lines[at]) == 0 };
        let mark = rule(below, title.len().min(3)).filter(|_| fits && title.contains(char::is_alphanumeric))?;
        let level = self.0.iter().position(|&style| style == (mark, overlined)).unwrap_or_else(|| {
            self.0.push((mark, overlined));
            self.0.len() - 1
        });
        builder.heading(at..text + 2, level + 1, &inline(title));
        Some(text + 2)
    }
}

struct RstParser<'a, 'b, 'c> {
    lines: &'a [&'a str],
    builder: &'b mut PartsBuilder<'c>,
    /// The column of each tab that is open.
    tabs: Vec<usize>,
    /// The column of a `tab-set-code` that is open. Each block in it is a tab.
    code_tabs: Option<usize>,
    /// Of blocks that name none.
    language: String,
}

pub(super) fn parse(lines: &[&str], span: Range<usize>, builder: &mut PartsBuilder<'_>) {
    let lines = &lines[..span.end];
    let mut parser = RstParser { lines, builder, tabs: Vec::new(), code_tabs: None, language: String::new() };
    let (mut titles, mut at) = (UnderlinedTitles::default(), find(lines, span.start, |line| !is_blank(line)));
    while at < lines.len() {
        parser.leave(at, indentation(lines[at]));
        let next = parser.explicit(at).or_else(|| titles.take(lines, at, parser.builder));
        at = find(lines, next.unwrap_or_else(|| parser.paragraph(at)), |line| !is_blank(line));
    }
    parser.leave(span.end, 0);
}

impl RstParser<'_, '_, '_> {
    fn leave(&mut self, at: usize, column: usize) {
        while self.tabs.pop_if(|tab| *tab >= column).is_some() {
            self.builder.end_tab(at);
        }
        self.code_tabs.take_if(|group| *group >= column);
    }

    /// A directive, label or comment. This and the methods below give the first line that they have not taken.
    fn explicit(&mut self, at: usize) -> Option<usize> {
        let line = self.lines[at].trim_end();
        let markup = after_bullet(line).unwrap_or(line.trim_start());
        let rest = markup.strip_prefix("..").filter(|rest| rest.is_empty() || rest.starts_with(' '))?.trim_start();
        let column = indentation(line) + line.trim_start().len() - markup.len();
        if let Some(found) =
            pattern!(r"^([\w:+.-]+?) ?::(?:\s+(.*))?$").captures(rest).filter(|found| &found[1] != "newb")
        {
            return Some(self.directive(
                at,
                column,
                &found[1].to_lowercase(),
                found.get(2).map_or("", |text| text.as_str()),
            ));
        }
        // A comment that is empty takes nothing with it.
        let is_empty = rest.is_empty() && self.lines.get(at + 1).is_none_or(|next| is_blank(next));
        let end = if is_empty { at + 1 } else { indented(self.lines, at + 1, column).end };
        match rest.strip_prefix('_').and_then(|label| label.strip_suffix(':')) {
            Some(label) => self.builder.anchor(at, label.trim_matches('`')),
            None => self.builder.comment(at, &format!("{rest} {}", self.lines[at + 1..end].join(" "))),
        }
        Some(end)
    }

    fn directive(&mut self, at: usize, column: usize, name: &str, argument: &str) -> usize {
        let body = find(self.lines, at + 1, |line| option(line).is_none() || indentation(line) <= column);
        if let Some(block) = code_directive(name, argument, &self.lines[at + 1..body]) {
            let body = indented(self.lines, body, column);
            let in_group = self.code_tabs.map(|_| block.language.clone());
            if let Some(label) = code_tab_label(name, argument).or(in_group.as_deref()) {
                self.builder.start_tab(at, label);
                self.tabs.push(column);
            }
            return self.code(at, body, block);
        }
        match name {
            "highlight" => self.language = argument.to_lowercase(),
            "tab" | "tab-item" | "group-tab" => {
                if self.lines[at + 1..body].iter().any(|line| line.trim() == ":new-set:") {
                    self.builder.new_tab_group(at);
                }
                self.builder.start_tab(at, &inline(argument));
                self.tabs.push(column);
            }
            "tabs" | "tab-set" | "tab-set-code" => {
                self.builder.new_tab_group(at);
                self.code_tabs = (name == "tab-set-code").then_some(column);
            }
            "include" | "mdinclude" => {
                self.builder.unresolved(at, &format!("includes {argument}, which newb cannot read from here"))
            }
            "raw" if argument == "html" => {
                let body = indented(self.lines, body, column);
                let pre = body.clone().find(|&index| self.lines[index].contains("<pre"));
                pre.into_iter().for_each(|start| html::preformatted(self.lines, start..body.end, self.builder));
                return body.end;
            }
            _ if is_unseen_directive(name) => return indented(self.lines, body, column).end,
            "only" | "container" | "rst-class" | "class" if !argument.contains('(') => {}
            _ => self.builder.prose(at..at + 1, &inline(argument)),
        }
        body
    }

    fn code(&mut self, at: usize, body: Range<usize>, mut block: CodeBlock) -> usize {
        if block.language.is_empty() {
            block.language.clone_from(&self.language);
        }
        block.lines = self.builder.indented_code(self.lines, body.clone());
        self.builder.code(at..body.end, block);
        body.end
    }

    fn paragraph(&mut self, at: usize) -> usize {
        let line = self.lines[at];
        let first = after_bullet(line).unwrap_or(line.trim_start());
        if first.starts_with(">>>") {
            let block = CodeBlock { language: "pycon".to_owned(), ..CodeBlock::default() };
            return self.code(at, at..find(self.lines, at, is_blank), block);
        }
        let column = indentation(line) + line.trim_start().len() - first.len();
        let is_item = first.len() < line.trim_start().len();
        let ends =
            |next: &str| is_blank(next) || indentation(next) != column || (is_item && after_bullet(next).is_some());
        let end = find(self.lines, at + 1, ends);
        let text = [&[first], &self.lines[at + 1..end]].concat().join(" ");
        let Some(text) = text.trim_end().strip_suffix("::") else {
            self.builder.prose(at..end, &inline(&text));
            return end;
        };
        let text = inline(&if text.ends_with(' ') { text.to_owned() } else { format!("{text}:") });
        let mut body = indented(self.lines, end, column);
        let start = find(self.lines, end, |line| !is_blank(line));
        // A literal block need not be indented if each line starts with the same sign.
        if body.is_empty() && self.lines.get(start).is_some_and(|line| line.trim_start().starts_with(['$', '>'])) {
            body.end = find(self.lines, start, is_blank);
        }
        if body.is_empty() {
            self.builder.prose(at..end, &text);
            return end;
        }
        self.builder.lead_in(at..end, &text);
        self.code(start, body, CodeBlock::default())
    }
}

/// Text without its roles, links, emphasis and substitutions.
fn inline(text: &str) -> String {
    let markup = pattern!(
        r"``([^`]+)``|(?::([\w:+.-]{1,40}):)?`([^`]+)`(_{0,2})|\*\*?([^*\s][^*]*)\*\*?|\|[\w-][\w -]*\|_{0,2}"
    );
    let plain = |found: &Captures<'_>| {
        if let Some(code) = found.get(1) {
            return format!("`{}`", code.as_str());
        }
        let Some(inside) = found.get(3).map(|inside| inside.as_str()) else {
            return found.get(5).map_or("", |emphasised| emphasised.as_str()).to_owned();
        };
        let role = found.get(2).map(|role| role.as_str());
        let label = inside.strip_suffix('>').and_then(|inside| inside.rsplit_once('<'));
        match label
            .filter(|_| role.is_some_and(|role| !["code", "samp", "command"].contains(&role)) || !found[4].is_empty())
        {
            Some((label, target)) => if is_blank(label) { target } else { label.trim_end() }.to_owned(),
            None if !found[4].is_empty() || matches!(role, Some("ref" | "doc" | "term")) => inside.to_owned(),
            None => format!("`{}`", inside.trim_start_matches(['~', '!'])),
        }
    };
    markup.replace_all(text, plain).into_owned()
}
