//! The notation that the grammar's tables are written in, and its matcher.
//!
//! `word` is that word, and `word~` any form of the verb. `a|b` is either word, `( a b | c )` either
//! sequence, and `[ a ]` is optional. `$name` is a phrase from `phrases.txt`. `{name}` captures one
//! or more words, and `<name>` captures none but notes that this way was taken. An adverb such as
//! "now" may stand before any word.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::lexicon::entries;
use super::token::Token;

/// The most tokens in a slot. It keeps the time for a sentence linear in its length.
const MAX_SLOT: usize = 28;

static PHRASES: LazyLock<HashMap<&str, LazyPattern>> = LazyLock::new(|| {
    let definitions = entries(include_str!("phrases.txt"));
    definitions.map(|(name, source)| (name, LazyPattern::new(source))).collect()
});

/// Parsed when it is first tried, since most sentences need few of the patterns.
struct LazyPattern {
    source: &'static str,
    node: std::sync::OnceLock<Node>,
}

impl LazyPattern {
    fn new(source: &'static str) -> Self {
        Self { source, node: Default::default() }
    }

    fn node(&self) -> &Node {
        self.node.get_or_init(|| {
            let is_bracket = |c: char| "()[]".contains(c);
            let pieces = self.source.split_whitespace().flat_map(|word| word.split_inclusive(is_bracket));
            let mut pieces =
                pieces.flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(is_bracket).len())));
            Node::parse(&mut pieces)
        })
    }
}

enum Node {
    Words(Vec<&'static str>),
    Phrase(&'static LazyPattern),
    Slot(&'static str),
    Note(&'static str),
    Either(Vec<Vec<Node>>),
}

impl Node {
    fn parse(pieces: &mut dyn Iterator<Item = &'static str>) -> Self {
        let (mut ways, mut way) = (Vec::new(), Vec::new());
        while let Some(piece) = pieces.next() {
            match piece.as_bytes() {
                [] => {}
                b"|" => ways.push(std::mem::take(&mut way)),
                b"(" | b"[" => way.push(Self::parse(pieces)),
                b")" => break,
                b"]" => {
                    ways.push(std::mem::take(&mut way));
                    break;
                }
                [b'$', ..] => way.push(Self::Phrase(&PHRASES[&piece[1..]])),
                [b'{', .., b'}'] => way.push(Self::Slot(&piece[1..piece.len() - 1])),
                [b'<', .., b'>'] => way.push(Self::Note(&piece[1..piece.len() - 1])),
                _ => way.push(Self::Words(piece.split('|').collect())),
            }
        }
        ways.push(way);
        Self::Either(ways)
    }
}

fn is_form_of(listed: &str, word: &str) -> bool {
    let Some(verb) = listed.strip_suffix('~') else { return listed == word };
    let Some(ending) = word.strip_prefix(verb.strip_suffix(['e', 'y']).unwrap_or(verb)) else { return false };
    match verb.as_bytes()[verb.len() - 1] {
        b'e' => ["e", "es", "ed", "ing"].contains(&ending),
        b'y' => ["y", "ys", "ies", "ied", "yed", "ying"].contains(&ending),
        last => {
            ["", "s", "es"].contains(&ending)
                || ["ed", "ing"].contains(&ending.strip_prefix(char::from(last)).unwrap_or(ending))
        }
    }
}

/// One way in which a pattern matched.
#[derive(Clone, Default)]
pub(super) struct Captures<'a>(Vec<(&'static str, &'a [Token])>);

impl<'a> Captures<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&'a [Token]> {
        self.0.iter().find(|(given, _)| *given == name).map(|(_, tokens)| *tokens)
    }

    /// Empty if the slot was not filled.
    pub(super) fn slot(&self, name: &str) -> &'a [Token] {
        self.get(name).unwrap_or_default()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Only the first would be read, and the other's words passed over.
    fn has_a_slot_twice(&self) -> bool {
        self.0.iter().any(|(name, tokens)| !tokens.is_empty() && self.count(name) > 1)
    }

    pub(super) fn without(&self, name: &str) -> Self {
        Self(self.0.iter().filter(|(given, _)| *given != name).copied().collect())
    }

    pub(super) fn count(&self, name: &str) -> usize {
        self.0.iter().filter(|(given, _)| *given == name).count()
    }
}

type Then<'t, 'a> = &'t mut dyn FnMut(&'a [Token], &mut Captures<'a>);

fn match_all<'a>(nodes: &[Node], tokens: &'a [Token], captures: &mut Captures<'a>, then: Then<'_, 'a>) {
    match nodes {
        [] => then(tokens, captures),
        [first, rest @ ..] => {
            match_one(first, tokens, captures, &mut |tokens, captures| match_all(rest, tokens, captures, then))
        }
    }
}

fn match_one<'a>(node: &Node, tokens: &'a [Token], captures: &mut Captures<'a>, then: Then<'_, 'a>) {
    let mut capture = |name: &'static str, length: usize| {
        captures.0.push((name, &tokens[..length]));
        then(&tokens[length..], captures);
        captures.0.pop();
    };
    match node {
        Node::Slot(name) => (1..=tokens.len().min(MAX_SLOT))
            .take_while(|&length| super::names::may_fill(name, &tokens[..length]))
            .for_each(|length| capture(name, length)),
        Node::Note(name) => capture(name, 0),
        Node::Phrase(phrase) => match_one(phrase.node(), tokens, captures, then),
        Node::Either(ways) => ways.iter().for_each(|way| match_all(way, tokens, captures, then)),
        Node::Words(words) => {
            let is_listed = |token: &Token| words.iter().any(|listed| is_form_of(listed, &token.word));
            match tokens {
                [first, rest @ ..] if is_listed(first) => then(rest, captures),
                [first, second, rest @ ..] if first.is_adverb && is_listed(second) => then(rest, captures),
                _ => {}
            }
        }
    }
}

/// What may be left of `tokens` after the named phrase, shortest first.
pub(super) fn after<'a>(phrase: &str, tokens: &'a [Token]) -> Vec<&'a [Token]> {
    let mut rests = Vec::new();
    match_one(PHRASES[phrase].node(), tokens, &mut Captures::default(), &mut |rest, _| rests.push(rest));
    rests.sort_by_key(|rest| rest.len());
    rests.dedup_by_key(|rest| rest.len());
    rests
}

/// Whether `tokens` are the named phrase and nothing more.
pub(super) fn is(phrase: &str, tokens: &[Token]) -> bool {
    after(phrase, tokens).iter().any(|rest| rest.is_empty())
}

/// `tokens` as they are, and after each run of words that only lead in.
pub(super) fn openings<'a>(lead: &str, tokens: &'a [Token]) -> Vec<&'a [Token]> {
    let (mut openings, mut index) = (vec![tokens], 0);
    while let Some(opening) = openings.get(index) {
        for rest in after(lead, opening) {
            if !rest.is_empty() && openings.iter().all(|known| known.len() != rest.len()) {
                openings.push(rest);
            }
        }
        index += 1;
    }
    openings
}

/// Patterns, each with the name of its meaning, in order of preference.
pub(super) struct Table(Vec<(&'static str, LazyPattern)>);

/// A pattern matched at the start of some tokens.
#[derive(Clone)]
pub(super) struct Match<'a> {
    pub meaning: &'static str,
    pub captures: Captures<'a>,
    pub rest: &'a [Token],
}

impl Table {
    pub(super) fn new(table: &'static str) -> Self {
        Self(entries(table).map(|(meaning, source)| (meaning, LazyPattern::new(source))).collect())
    }

    /// Every match that ends where `may_end` allows.
    pub(super) fn matches<'a>(&self, tokens: &'a [Token], may_end: impl Fn(&[Token]) -> bool) -> Vec<Match<'a>> {
        let mut found = Vec::new();
        for (meaning, pattern) in &self.0 {
            match_one(pattern.node(), tokens, &mut Captures::default(), &mut |rest, captures| {
                if rest.len() < tokens.len() && may_end(rest) && !captures.has_a_slot_twice() {
                    found.push(Match { meaning, captures: captures.clone(), rest });
                }
            });
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Patterns are parsed when first tried, so a slip in a rare one would show only to a user.
    #[test]
    fn every_pattern_closes_its_brackets_in_order_and_names_known_phrases() {
        for table in [
            include_str!("phrases.txt"),
            include_str!("steps/table.txt"),
            include_str!("claims/table.txt"),
            include_str!("phrasebook.txt"),
        ] {
            for (name, source) in entries(table) {
                let mut open = Vec::new();
                for bracket in source.chars().filter(|c| "()[]".contains(*c)) {
                    match bracket {
                        '(' => open.push(')'),
                        '[' => open.push(']'),
                        _ => assert_eq!(open.pop(), Some(bracket), "{name} = {source}"),
                    }
                }
                assert!(open.is_empty(), "{name} = {source}");
                for phrase in source.split([' ', '\n', '(', ')', '[', ']']).filter(|piece| piece.contains('$')) {
                    assert!(PHRASES.contains_key(&phrase[1..]), "{phrase} in {name}");
                }
            }
        }
    }
}
