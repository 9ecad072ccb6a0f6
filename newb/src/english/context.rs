//! What is known of the run, beyond the question on the screen.

use std::ops::Deref;

use super::token::Token;
use crate::plan::{Prompt, words};

/// What a sentence may lean on besides the screen.
pub(crate) struct Context<'a> {
    /// The command, which gives the program a name.
    pub command: &'a str,
    /// The last text that was typed.
    pub typed: Option<&'a str>,
    /// The last that was typed at a password prompt, or is otherwise kept secret.
    pub secret: Option<&'a str>,
    /// Whether the program has shown this text at any time.
    pub has_shown: &'a dyn Fn(&str) -> bool,
    /// The questions that have had an answer, each once.
    pub answered: &'a dyn Deref<Target = Vec<Prompt>>,
    /// The first line that the program wrote.
    pub banner: &'a str,
    pub has_mouse: bool,
    pub reads_lines: bool,
}

impl Context<'_> {
    pub(super) fn has_asked(&self, name: &str) -> bool {
        self.answered.iter().any(|prompt| prompt.is_about(name) || words::names(name, &prompt.labels()))
    }

    pub(super) fn is_in_banner(&self, word: &str) -> bool {
        !self.banner.contains([':', '?']) && words::split(self.banner).iter().any(|own| own == word)
    }

    pub(super) fn is_program(&self, name: Option<&[Token]>) -> bool {
        let words = self.command.split(' ').take(2).take_while(|word| !word.starts_with(['\'', '"', '-']));
        let parts = || words.clone().flat_map(|word| word.rsplit('/').next().unwrap_or(word).split(['-', '_', '.']));
        let is_part = |name: &Token| {
            parts().any(|part| part.trim_end_matches(char::is_numeric).eq_ignore_ascii_case(&name.word))
                && !self.command.starts_with("echo ")
        };
        name.is_none_or(|name| name[0].word.len() > 1 && is_part(&name[0]))
    }
}
