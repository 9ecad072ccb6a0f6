//! A screen's lines, read for their statements.

use std::cell::OnceCell;

use newb_core::plan::text;

use super::passage::{self, Passage};
use super::term::{Gap, Sort, Term};
use crate::english::scene::{Line, Role, Scene};
use crate::english::token::words;
use crate::english::{layout, lexicon};

/// A scene, read for its statements.
pub(in crate::english) struct ScreenText<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) lines: &'a [Line],
    passages: OnceCell<Vec<Passage>>,
}

impl<'a> ScreenText<'a> {
    pub(in crate::english) fn new(scene: &'a Scene<'a>, lines: &'a [Line]) -> Self {
        Self { scene, lines, passages: OnceCell::new() }
    }

    pub(super) fn passages(&self) -> &[Passage] {
        self.passages.get_or_init(|| passage::read(self.lines))
    }

    /// Whether the word has named a kind of thing: in a question, a table's header, or the first line.
    pub(super) fn is_category(&self, word: &Term) -> bool {
        let tables = layout::tables(self.lines);
        let headers = tables.iter().flat_map(|table| table.header.iter().copied().chain([table.title]));
        let questions =
            self.scene.answered().chain([&self.scene.prompt]).flat_map(|prompt| [&*prompt.question, &*prompt.title]);
        questions.chain(headers).flat_map(words).any(|own| lexicon::root(&own) == word.root)
    }

    /// The last thing to be counted above this passage, and near it.
    pub(super) fn unit_above(&self, passage: &Passage) -> Option<&Term> {
        let above = self.passages().iter().filter(|above| above.line < passage.line && passage.line <= above.line + 3);
        let pairs = above.flat_map(|above| &above.clauses).flat_map(|clause| clause.terms.windows(2));
        let mut units = pairs.filter(|pair| pair[0].sort == Sort::Number && pair[1].grammar.gap == Gap::None);
        units.rfind(|pair| pair[1].sort == Sort::Word && pair[1].word.ends_with('s')).map(|pair| &pair[1])
    }

    /// Whether the word has a line of its own, as its key.
    pub(super) fn has_key(&self, word: &Term) -> bool {
        let fields =
            self.passages().iter().filter(|passage| !passage.is_row && self.lines[passage.line].role == Role::Output);
        let mut clauses = fields.flat_map(|passage| &passage.clauses);
        clauses
            .any(|clause| clause.keys().last().is_some_and(|key| key.root == word.root) && !clause.values().is_empty())
    }

    pub(super) fn has_literal(&self, passage: &Passage, literal: &str) -> bool {
        passage.clauses.iter().any(|clause| text::shows(&self.lines[clause.line].text, literal))
    }
}
