//! What a question is answered from, and how a reply says that this does not have the answer.

use std::sync::LazyLock;

use regex::Regex;

use crate::docs::Docs;

/// What citations call the screen.
pub(super) const SCREEN: &str = "screen";

const GAP: &str =
    r"(the )?(docs|documentation|screen) (do|does)( not|n't|n’t) (say|mention|cover|explain|describe|specify)";

/// The reply is that the docs do not say.
pub(super) static ADMITS_A_GAP: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)^\W*{GAP}")));

/// The reply says so of anything.
pub(super) static MENTIONS_A_GAP: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i){GAP}")));

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

#[derive(Clone, Copy)]
pub(crate) struct Material<'a> {
    pub docs: &'a Docs,
    /// Settled and masked.
    pub screen: Option<&'a str>,
}

impl Material<'_> {
    /// An answer needs a citation unless it is that the docs do not say, or there was nothing to read.
    pub(super) fn needs_citation(self, answer: &str) -> bool {
        !(ADMITS_A_GAP.is_match(answer) || (self.docs.is_empty() && self.screen.is_none()))
    }
}
