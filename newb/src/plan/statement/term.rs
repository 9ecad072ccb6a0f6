//! A term: a word that carries meaning, with how it is tied to those around it.

use super::lexicon;
use crate::plan::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Word,
    /// It has digits or marks, as `v2` and `a.txt` have, or a capital inside a sentence.
    Name,
    Number,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Link {
    #[default]
    None,
    To,
    From,
    By,
    /// The whole of a share, as in "2 of 4".
    Whole,
    Beside,
}

/// What stands between a term and the one before it, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    #[default]
    None,
    /// An article or a bracket.
    Group,
    /// "is", "has", "comes to".
    Verb,
    Link,
    /// A comma, "and", "with" or "because".
    Joint,
    /// The next column.
    Gap,
    /// The end of a key.
    Colon,
    Stop,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mood {
    #[default]
    Fact,
    Duty,
    Doubt,
}

/// What the small words have said so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grammar {
    pub before: Break,
    pub link: Link,
    pub mood: Mood,
    pub is_denied: bool,
    /// It is in brackets.
    pub is_aside: bool,
    pub follows_copula: bool,
    pub follows_verb: bool,
    pub follows_article: bool,
    pub follows_person: bool,
    /// It follows a comma or "and".
    pub is_listed: bool,
    pub is_quoted: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    /// In lower case.
    pub word: String,
    pub root: String,
    pub sort: Sort,
    pub is_capitalised: bool,
    /// "invalid" is the opposite of its root.
    pub is_opposite: bool,
    /// A number's currency or percent sign.
    pub sign: Option<char>,
    pub grammar: Grammar,
}

impl Term {
    pub(super) fn new(written: &str, grammar: Grammar) -> Self {
        let word = written.to_lowercase();
        let is_capitalised = written.starts_with(char::is_uppercase);
        let sign = word.chars().find(|c| "$€£¥%".contains(*c));
        let number = number(word.trim_matches(|c| Some(c) == sign));
        let is_marked = !word.chars().all(char::is_alphabetic);
        let opposite = lexicon::opposite(&word);
        let sort = match number {
            Some(_) => Sort::Number,
            None if is_marked || (is_capitalised && grammar.before != Break::Stop) => Sort::Name,
            None => Sort::Word,
        };
        let is_opposite = opposite.is_some();
        let root = number.or(opposite).unwrap_or_else(|| lexicon::root(&word));
        Self { word, root, sort, is_capitalised, is_opposite, sign, grammar }
    }

    pub(super) fn is(&self, class: &str) -> bool {
        lexicon::is(class, &self.word)
    }

    /// Whether it is this word, in any of its forms, or its opposite.
    pub(super) fn means(&self, word: &str) -> bool {
        self.root == lexicon::root(word)
    }

    /// As a value, yes, true and on are one.
    pub(super) fn read_as_switch(&mut self) {
        if let Some(is_on) = words::yes_or_no(&self.word).or((self.word == "none").then_some(false)) {
            (self.root, self.is_opposite) = (lexicon::root("on"), !is_on);
        }
    }

    pub(super) fn is_marked(&self) -> bool {
        self.sort == Sort::Number || !self.word.chars().all(char::is_alphabetic)
    }

    pub(super) fn is_past(&self) -> bool {
        !self.is_marked() && lexicon::is_past(&self.word)
    }

    pub(super) fn is_going(&self) -> bool {
        !self.is_marked() && lexicon::is_going(&self.word)
    }

    /// Whether it says what happened, as far as its form shows.
    pub(super) fn is_event(&self) -> bool {
        self.is_past() || self.is_going() || self.means("fail") || self.means("finish")
    }

    /// Whether the screen's term, `shown`, is the same thing.
    pub(super) fn matches(&self, shown: &Self) -> bool {
        if self.sort == Sort::Number || shown.sort == Sort::Number {
            let has_sign = self.sign == shown.sign || (self.sign.is_none() && shown.sign != Some('%'));
            return self.root == shown.root && has_sign;
        }
        let are_names = self.is_capitalised && shown.is_capitalised && [self.sort, shown.sort].contains(&Sort::Name);
        // A file may be shown with its folder.
        let is_file = self.word.contains('.') && shown.word.rsplit('/').next() == Some(&self.word);
        self.word == shown.word
            || is_file
            || (self.root == shown.root && !self.grammar.is_quoted && (!are_names || self.is_event()))
    }
}

/// A number, however it is written.
pub(super) fn number(word: &str) -> Option<String> {
    let has_thousands = word.split('.').next()?.split(',').skip(1).all(|group| group.len() == 3);
    let figures = word.replace(',', "");
    let is_figures = figures.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    match figures.parse::<f64>() {
        Ok(_) if has_thousands && is_figures => Some(figures.trim_end_matches(".00").to_owned()),
        _ => words::number(word).map(|number| number.to_string()),
    }
}
