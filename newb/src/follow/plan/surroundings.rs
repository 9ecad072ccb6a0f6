//! What stands beside a block.

use super::prose::{ProseText, sentences};
use super::step::PageBlock;
use crate::docs::{CodeBlock, Content, Part};

#[derive(Default)]
pub(super) struct Surroundings<'a> {
    /// The sentence or heading just before it, and the sentence before that.
    pub before: ProseText<'a>,
    pub earlier: ProseText<'a>,
    pub after: ProseText<'a>,
    pub tab: Option<&'a str>,
    /// The block before it under the same heading.
    pub previous: Option<usize>,
    /// No text stands between the two.
    pub is_adjacent: bool,
    pub follows_commands: bool,
    pub next: Option<&'a CodeBlock>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn of(parts: &'a [Part], index: usize, previous: Option<usize>, blocks: &[PageBlock<'_>]) -> Self {
        let content = |index: Option<usize>| Some(&parts.get(index?)?.content);
        let mut before = match content(index.checked_sub(1)) {
            Some(Content::Prose(text)) => sentences(text),
            Some(Content::Heading(heading)) => vec![ProseText(&heading.title)],
            _ => Vec::new(),
        };
        let is_adjacent = before.is_empty();
        if let ([_], Some(Content::Prose(text))) = (before.as_slice(), content(index.checked_sub(2))) {
            before.splice(..0, sentences(text).pop().filter(|_| parts[index - 1].prose().is_some()));
        }
        let later = parts[index + 1..].iter().take_while(|part| !matches!(part.content, Content::Heading(_)));
        Self {
            is_adjacent,
            before: before.pop().unwrap_or_default(),
            earlier: before.pop().unwrap_or_default(),
            after: if let Some(Content::Prose(text)) = content(Some(index + 1)) {
                sentences(text)[0]
            } else {
                ProseText("")
            },
            tab: parts[index].tabs.last().map(|tab| tab.label.as_str()),
            previous,
            follows_commands: blocks.iter().any(|block| block.runs().next().is_some()),
            next: later
                .into_iter()
                .find_map(|part| if let Content::Code(code) = &part.content { Some(code) } else { None }),
        }
    }
}
