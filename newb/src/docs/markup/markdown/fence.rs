//! A fence's opening line, and the code that it holds.

use crate::docs::markup::lines::{dedent, indentation, is_blank, pattern};
use crate::docs::markup::parts::CodeBlock;

#[derive(Clone, Copy)]
pub(super) struct Fence<'a> {
    /// What stands before it: indentation, a bullet, the `>` of a quotation.
    margin: &'a str,
    /// Three or more of a backtick, `~`, `:` or `/`.
    pub marks: &'a str,
    pub info: &'a str,
}

impl<'a> Fence<'a> {
    pub(super) fn opened_by(line: &'a str) -> Option<Self> {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c));
        let mark = rest.chars().next().filter(|c| "`~:/".contains(*c))?;
        let info = rest.trim_start_matches(mark);
        let (margin, marks) = (&line[..line.len() - rest.len()], &rest[..rest.len() - info.len()]);
        let is_fence = marks.len() >= 3
            && !(mark == '`' && info.contains('`'))
            && pattern!(r"^(?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*$").is_match(margin);
        is_fence.then_some(Self { margin, marks, info: info.trim() })
    }

    /// The name and argument of a MyST directive, as in `{code-block} sh`.
    pub(super) fn directive(self) -> Option<(&'a str, &'a str)> {
        let (name, argument) = self.info.strip_prefix('{')?.split_once('}')?;
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains([' ', ',', '=']);
        is_name.then(|| (name, argument.trim()))
    }

    /// A later line without the fence's margin, unless the quotation that holds the fence has ended.
    pub(super) fn inside(self, mut line: &'a str) -> Option<&'a str> {
        let mut levels = self.margin.split('>');
        let last = levels.next_back().unwrap_or_default();
        for _ in levels {
            line = line.trim_start().strip_prefix('>')?;
        }
        Some(dedent(line, indentation(last) + last.trim_start_matches([' ', '\t']).len()))
    }

    pub(super) fn is_closed_by(self, line: &'a str) -> bool {
        self.inside(line).is_some_and(|line| {
            let marks = line.trim();
            marks.starts_with(self.marks)
                && marks.bytes().all(|mark| mark == self.marks.as_bytes()[0])
                && indentation(line) < 4
        })
    }

    /// Whether the line is outside the list item or quotation that holds the fence, which then ends unclosed.
    pub(super) fn is_left_by(self, line: &'a str) -> bool {
        let is_outdented = || !is_blank(line) && indentation(line) + 1 < indentation(self.margin);
        self.inside(line).is_none()
            || (is_outdented()
                && Self::opened_by(line).is_some_and(|next| next.marks == self.marks && !next.info.is_empty()))
    }
}

/// Reads an info string such as `sh`, `rust,ignore`, `text title="a.txt"`, `js:app.js` or `{.sh}`.
pub(super) fn labelled(info: &str) -> CodeBlock {
    let mut block = CodeBlock::default();
    for word in
        pattern!(r#"([\w-]+)=(?:"([^"]*)"|'([^']*)'|([^\s,}]*))|\[([^\[\]]*)\]|[^\s,{}\[]+"#).captures_iter(info)
    {
        let value = word.iter().skip(2).flatten().next().map(|value| value.as_str().to_owned());
        match word.get(1).map(|key| key.as_str()) {
            Some("title" | "filename" | "file" | "name" | "caption") | None if value.is_some() => block.title = value,
            None if block.language.is_empty() && word[0].contains(char::is_alphabetic) && !word[0].starts_with('#') => {
                let (language, file) = word[0].split_once(':').unwrap_or((&word[0], ""));
                block.language = language.trim_start_matches('.').to_lowercase();
                block.title = block.title.or(file.contains('.').then(|| file.to_owned()));
            }
            _ => block.attributes.push(word[0].to_owned()),
        }
    }
    block
}
