//! Text as terms: the words that carry meaning, each with what the small words before it said. A
//! claim and a screen are read by the same rules, so that they can be compared.

use newb_core::plan::yes_or_no;

use crate::english::lexicon::{self, is};
use crate::english::token::pieces;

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
    Other,
}

/// What stands between a term and the one before it, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    /// An article, a bracket or a quotation mark.
    Group,
    Verb,
    Link,
    /// A comma or "and".
    Joint,
    Column,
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grammar {
    pub gap: Gap,
    pub link: Link,
    pub mood: Mood,
    pub is_denied: bool,
    pub is_bracketed: bool,
    pub is_quoted: bool,
    pub follows_verb: bool,
    pub follows_copula: bool,
    pub follows_article: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub text: String,
    /// In lower case.
    pub word: String,
    pub root: String,
    pub sort: Sort,
    /// "invalid" is the opposite of its root.
    pub is_opposite: bool,
    pub grammar: Grammar,
}

impl Term {
    pub(super) fn new(text: &str, grammar: Grammar) -> Self {
        let word = text.to_lowercase();
        let (number, opposite) = (lexicon::number(&word), lexicon::opposite(&word));
        let is_name = !word.chars().all(char::is_alphabetic)
            || (text.starts_with(char::is_uppercase) && grammar.gap != Gap::Stop);
        let sort = match number {
            Some(_) => Sort::Number,
            None if is_name => Sort::Name,
            None => Sort::Word,
        };
        let root = number.unwrap_or_else(|| lexicon::root(opposite.unwrap_or(&word)));
        Self { text: text.to_owned(), is_opposite: opposite.is_some(), word, root, sort, grammar }
    }

    pub(super) fn is(&self, lists: &str) -> bool {
        lexicon::is_noun(lists, &self.word)
    }

    /// Whether it is this word, in any of its forms, or its opposite.
    pub(super) fn means(&self, word: &str) -> bool {
        self.root == lexicon::root(word)
    }

    /// As a value, yes, true and on are one.
    pub(super) fn read_as_switch(&mut self) {
        if let Some(is_on) = yes_or_no(&self.word).or((self.word == "none").then_some(false)) {
            (self.root, self.is_opposite) = (lexicon::root("on"), !is_on);
        }
    }

    pub(super) fn is_marked(&self) -> bool {
        self.sort == Sort::Number || !self.word.chars().all(char::is_alphabetic)
    }

    pub(super) fn is_version(&self) -> bool {
        let parts: Vec<&str> = self.word.trim_start_matches('v').split('.').collect();
        parts.len() == 3 && parts.iter().all(|part| part.parse::<u32>().is_ok())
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
        let sign = |term: &Self| term.word.chars().find(|c| "$€£¥%".contains(*c));
        if self.sort == Sort::Number || shown.sort == Sort::Number {
            return self.root == shown.root
                && (sign(self) == sign(shown) || (sign(self).is_none() && sign(shown) != Some('%')));
        }
        // A file may be shown with its folder.
        let is_file = self.word.contains('.') && shown.text.rsplit('/').next() == Some(&self.text);
        match self.sort {
            Sort::Name if !self.is_event() => {
                self.text == shown.text
                    || is_file
                    || (self.word == shown.word && !shown.text.starts_with(char::is_lowercase))
            }
            _ => self.word == shown.word || (self.root == shown.root && !self.grammar.is_quoted),
        }
    }
}

/// Also gives what any small words after the last term say.
pub(super) fn read(text: &str) -> (Vec<Term>, Grammar) {
    let mut reader = Reader { terms: Vec::new(), now: Grammar { gap: Gap::Stop, ..Grammar::default() } };
    let pieces: Vec<&str> = pieces(text).collect();
    for (at, piece) in pieces.iter().enumerate() {
        let next = pieces.get(at + 1).map(|next| next.to_lowercase()).unwrap_or_default();
        match piece.split_once('/').filter(|(part, whole)| lexicon::number(part).and(lexicon::number(whole)).is_some())
        {
            Some((part, whole)) => [part, "of", whole].into_iter().for_each(|word| reader.word(word, whole)),
            None if at > 0 && ["'", "’"].contains(&pieces[at - 1]) && ["s", "re", "m", "ve"].contains(piece) => {}
            // An empty list is a value, so its key does not take the next one's.
            None if at > 1 && matches!(pieces[at - 2..=at], ["=" | ":", "[", "]"]) => reader.word("none", ""),
            None if piece.contains(char::is_alphanumeric) => reader.word(piece, &next),
            None => reader.mark(piece),
        }
    }
    (reader.terms, reader.now)
}

struct Reader {
    terms: Vec<Term>,
    now: Grammar,
}

impl Reader {
    fn part(&mut self, gap: Gap) {
        self.now.gap = self.now.gap.max(gap);
    }

    fn link(&mut self, link: Link) {
        self.now.link = link;
        self.part(Gap::Link);
    }

    fn mark(&mut self, mark: &str) {
        let follows_number =
            self.now.gap == Gap::None && self.terms.last().is_some_and(|last| last.sort == Sort::Number);
        match mark {
            "->" | "=>" | "→" | ".." | "–" if follows_number || mark.contains(['>', '→']) => {
                self.terms
                    .last_mut()
                    .filter(|last| last.is_marked())
                    .into_iter()
                    .for_each(|last| last.grammar.link = Link::From);
                self.link(Link::To);
            }
            "(" | "[" | ")" | "]" => {
                // Brackets that hold a key's whole value are no aside.
                self.now.is_bracketed = "([".contains(mark) && self.now.gap < Gap::Colon;
                (self.now.link, self.now.is_denied) = (Link::None, self.now.is_denied && self.now.gap > Gap::None);
                self.part(Gap::Group);
            }
            "“" | "”" => {
                self.now.is_quoted = mark == "“";
                self.part(Gap::Group);
            }
            "," | "&" | "+" => {
                self.now.is_denied &= mark != ",";
                self.part(Gap::Joint);
            }
            ":" | "=" | "..." | ".." | "…" | "›" | "·" | "  " | "│" => {
                // "Sent to: Ann" ties Ann as "sent to Ann" does.
                self.now.link = if self.now.gap >= Gap::Link { self.now.link } else { Link::None };
                self.now.is_denied = false;
                self.part(if ["  ", "│"].contains(&mark) { Gap::Column } else { Gap::Colon });
            }
            "?" | "." | "!" | ";" | "|" | "-" | "—" | "–" | "•" if self.now.gap != Gap::Colon => {
                let sentence = self.terms.iter().rposition(|term| term.grammar.gap == Gap::Stop).unwrap_or(0);
                self.terms[sentence..]
                    .iter_mut()
                    .filter(|_| mark == "?")
                    .for_each(|term| term.grammar.mood = Mood::Doubt);
                let Grammar { is_bracketed, is_quoted, .. } = self.now;
                self.now = Grammar { gap: Gap::Stop, is_bracketed, is_quoted, ..Grammar::default() };
            }
            _ => {}
        }
    }

    fn word(&mut self, text: &str, next: &str) {
        let word = text.to_lowercase().replace('’', "'");
        let word = if word.ends_with("n't") { "not" } else { &word };
        let ends =
            !next.contains(char::is_alphanumeric) && !["“", "\"", "'", ":", "("].contains(&next) || is("joint", next);
        let is_label = self.now.gap >= Gap::Link || self.now.follows_article || [":", "="].contains(&next);
        match word {
            "on" | "no" | "never" | "0" | "zero" | "out" | "in"
                if ends && (word != "in" || self.now.gap < Gap::Link) =>
            {
                self.push(text)
            }
            "a" if next.is_empty() || is("copula to", next) => self.push(text),
            "a" if text == "A" && self.now.gap != Gap::Stop && !next.contains(char::is_lowercase) => self.push(text),
            "and" if self.now.link == Link::From && lexicon::number(next).is_some() => self.link(Link::To),
            "and" | "or" | "but" | "plus" | "because" | "while" => {
                self.now.is_denied &= word == "or";
                self.part(Gap::Joint);
            }
            "with" | "without" => {
                self.link(Link::Other);
                self.now.is_denied = word == "without";
            }
            "0" | "zero" if next.contains(char::is_alphabetic) && !is("to preposition and", next) => {
                self.now.is_denied = true
            }
            "has" | "have" if next == "to" => self.now.mood = Mood::Duty,
            "to" if self.now.mood != Mood::Fact && self.now.gap == Gap::None => {}
            "longer" if self.now.is_denied => {}
            "nothing" => {
                self.now.is_denied = true;
                self.push(text);
            }
            _ if is("denial", word) => self.now.is_denied = true,
            _ if is("doubt", word) && !ends => self.now.mood = Mood::Doubt,
            _ if is("duty", word) => self.now.mood = Mood::Duty,
            _ if is("article", word) => {
                self.now.follows_article = true;
                self.part(Gap::Group);
            }
            _ if is("filler", word) || (is("person", word) && word != "user") => {}
            _ if is("to", word) => self.link(Link::To),
            _ if is("from", word) => self.link(Link::From),
            _ if is("by", word) => self.link(Link::By),
            _ if is("preposition", word) => self.link(Link::Other),
            _ if is("copula", word) || (is("light_verb", word) && !is_label) => {
                (self.now.link, self.now.follows_verb) = (Link::None, true);
                self.now.follows_copula |= is("copula", word);
                self.part(Gap::Verb);
            }
            _ => self.push(text),
        }
    }

    fn push(&mut self, text: &str) {
        let mut term = Term::new(text, self.now);
        if term.is_past() && self.now.gap == Gap::None {
            (term.grammar.link, self.now.link) = (Link::None, Link::None);
        }
        let Grammar { link, mood, is_denied, is_bracketed, is_quoted, .. } = self.now;
        let mood = if term.means("need") { Mood::Duty } else { mood };
        self.now = Grammar { link, mood, is_denied, is_bracketed, is_quoted, ..Grammar::default() };
        self.terms.push(term);
    }
}
