//! Text as terms, each with what the small words around it said. A claim and a screen are read by
//! the same rules, so that they can be compared.

use super::lexicon;
use super::term::{Break, Grammar, Link, Mood, Sort, Term, number};
use crate::plan::words;

/// Words and punctuation. Two spaces are a piece too.
fn pieces(text: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let second = rest[first.len_utf8()..].chars().next();
        let opens_word = first.is_alphanumeric()
            || ("/~.$€£¥@#-_".contains(first) && second.is_some_and(|c| c.is_alphanumeric() || "/_".contains(c)))
            || rest.starts_with("--") && rest[2..].starts_with(char::is_alphabetic);
        let length = if opens_word {
            word_length(rest)
        } else {
            let marks = ["<=x<=", "->", "=>", "...", "..", "  ", "&&"];
            marks.iter().find(|mark| rest.starts_with(*mark)).map_or(first.len_utf8(), |mark| mark.len())
        };
        pieces.extend(Some(&rest[..length]).filter(|piece| *piece != " "));
        rest = &rest[length..];
    }
    pieces
}

fn word_length(text: &str) -> usize {
    let is_inside = |(at, c): &(usize, char)| {
        let next = text[at + c.len_utf8()..].chars().next();
        let is_in_figures = text[..*at].ends_with(|c: char| c.is_ascii_digit()) && next.is_some_and(char::is_numeric);
        match c {
            _ if *at == 0 || c.is_alphanumeric() || "_%+#/".contains(*c) => true,
            ',' => is_in_figures,
            ':' => is_in_figures || next == Some('/'),
            '.' | '-' | '@' | '\'' | '’' => next.is_some_and(|next| next.is_alphanumeric() || next == '/'),
            _ => false,
        }
    };
    text.char_indices().find(|found| !is_inside(found)).map_or(text.len(), |(at, _)| at)
}

#[derive(Default)]
struct Reader {
    terms: Vec<Term>,
    now: Grammar,
    /// "0 errors" denies only its noun.
    denies_one_group: bool,
}

pub(super) fn read(text: &str) -> Vec<Term> {
    read_to_the_end(text).0
}

/// Also gives what any small words after the last term say.
pub(super) fn read_to_the_end(text: &str) -> (Vec<Term>, Grammar) {
    let text = lexicon::without_idioms(text);
    let (mut reader, pieces) = (Reader::default(), pieces(&text));
    reader.stop();
    for (at, piece) in pieces.iter().enumerate() {
        let next = pieces.get(at + 1).map(|next| next.to_lowercase()).unwrap_or_default();
        if piece.contains(char::is_alphanumeric) && *piece != "<=x<=" {
            reader.word(piece, &next);
        } else {
            reader.mark(piece);
        }
    }
    (reader.terms, reader.now)
}

impl Reader {
    fn part(&mut self, by: Break) {
        self.now.before = self.now.before.max(by);
        self.now.is_denied &= !std::mem::take(&mut self.denies_one_group);
    }

    fn stop(&mut self) {
        let Grammar { is_aside, is_quoted, .. } = self.now;
        self.now = Grammar { before: Break::Stop, is_aside, is_quoted, ..Grammar::default() };
    }

    fn link(&mut self, link: Link) {
        self.now.link = link;
        self.part(Break::Link);
    }

    fn follows_number(&self) -> bool {
        self.now.before == Break::None && self.terms.last().is_some_and(|last| last.sort == Sort::Number)
    }

    /// "1..5", "old -> new"
    fn span(&mut self) {
        self.terms
            .last_mut()
            .filter(|last| last.is_marked())
            .into_iter()
            .for_each(|last| last.grammar.link = Link::From);
        self.link(Link::To);
    }

    fn mark(&mut self, mark: &str) {
        match mark {
            "->" | "=>" | "→" | "<=x<=" => self.span(),
            ".." | "–" if self.follows_number() => self.span(),
            "(" | "[" | ")" | "]" => {
                // Brackets that hold a key's whole value are no aside.
                self.now.is_aside = "([".contains(mark) && self.now.before < Break::Colon;
                (self.now.link, self.now.is_denied) = (Link::None, self.now.is_denied && self.now.before > Break::None);
                self.part(Break::Group);
            }
            "“" | "”" => {
                self.now.is_quoted = mark == "“";
                self.part(Break::Group);
            }
            "," | "&" | "+" | "&&" => {
                self.now.is_listed = true;
                self.now.is_denied &= mark != ",";
                self.part(Break::Joint);
            }
            ":" | "=" | "..." | ".." | "…" | "›" | "·" => {
                (self.now.link, self.now.is_denied) = (self.key_link(), false);
                self.part(Break::Colon);
            }
            "  " | "\t" | "│" => {
                (self.now.link, self.now.is_denied) = (self.key_link(), false);
                self.part(Break::Gap);
            }
            "?" => {
                let sentence = self.terms.iter().rposition(|term| term.grammar.before == Break::Stop).unwrap_or(0);
                self.terms[sentence..].iter_mut().for_each(|term| term.grammar.mood = Mood::Doubt);
                self.stop();
            }
            "." | "!" | ";" | "|" | "-" | "—" | "–" | "•" if self.now.before != Break::Colon => self.stop(),
            _ => {}
        }
    }

    /// "Sent to: Ann" ties Ann as "sent to Ann" does.
    fn key_link(&self) -> Link {
        if self.now.before >= Break::Link { self.now.link } else { Link::None }
    }

    fn word(&mut self, written: &str, next: &str) {
        let lower = written.to_lowercase().replace('’', "'");
        let pair = |mark: char| lower.split_once(mark).filter(|(a, b)| number(a).and(number(b)).is_some());
        if let Some(verb) = lower.strip_suffix("n't") {
            self.word(
                [("ca", "can"), ("wo", "will")].iter().find(|(short, _)| *short == verb).map_or(verb, |x| x.1),
                "not",
            );
            self.word("not", next);
        } else if let Some((word, ending)) =
            written.rsplit_once(['\'', '’']).filter(|(_, ending)| words::is_in("s re m ve ll d", ending))
        {
            self.word(word, "");
            if ending == "ll" {
                self.word("will", next);
            } else if ending != "s" || words::is_in("it there that", &word.to_lowercase()) {
                self.word("is", next);
            }
        } else if let Some((first, second)) = pair('/').or(pair('-').filter(|_| lower.starts_with(char::is_numeric))) {
            self.push(first);
            if lower.contains('/') {
                self.link(Link::Whole)
            } else {
                self.span()
            }
            self.push(second);
        } else if let Some(at) =
            lower.find(char::is_alphabetic).filter(|&at| words::is_in("kb mb gb tb ms", &lower[at..]) && at > 0)
        {
            self.push(&lower[..at]);
            self.push(&lower[at..]);
        } else if (written == "A" && self.now.before != Break::Stop && !next.contains(char::is_lowercase))
            || !self.small_word(&lower, next)
        {
            self.push(written);
        }
    }

    /// Takes in a word that is only grammar, or else gives false.
    fn small_word(&mut self, word: &str, next: &str) -> bool {
        let is = |class: &str| lexicon::is(class, word);
        let ends = !next.contains(char::is_alphanumeric) || words::is_in("and but while", next);
        let opens = self.now.before == Break::Stop && !self.now.follows_person;
        match word {
            "on" | "no" | "never" | "0" | "zero" | "out" | "in"
                if ends && (word != "in" || self.now.before < Break::Link) && !words::is_in("“ \" ' : (", next) =>
            {
                return false;
            }
            "and" if self.follows_number() && self.now.link == Link::From => self.link(Link::To),
            "and" | "or" | "but" | "plus" => {
                let has_verb = self.terms.iter().any(|term| term.is_event() || term.grammar.follows_verb);
                let ends_clause = word == "and" && has_verb && self.now.link != Link::Beside;
                self.now.is_denied &= word != "but" && !ends_clause && number(next).is_none();
                self.now.is_listed = true;
                self.part(Break::Joint);
            }
            "of" if self.terms.iter().rev().take(2).any(|term| term.sort == Sort::Number) && number(next).is_some() => {
                self.link(Link::Whole)
            }
            "because" | "since" | "while" => {
                (self.now.link, self.now.is_denied, self.now.mood) = Default::default();
                self.part(Break::Joint);
            }
            "with" | "without" => {
                self.link(Link::Beside);
                self.part(Break::Joint);
                self.now.is_denied |= word == "without";
            }
            "0" | "zero" if !words::is_in("of to and out", next) && next.contains(char::is_alphabetic) => {
                self.part(Break::Group);
                (self.now.is_denied, self.denies_one_group) = (true, true);
            }
            "nothing" => {
                self.now.is_denied = true;
                return false;
            }
            "cannot" | "unable" | "can" | "could" if next == "not" || is("denial") => {
                self.push("fail");
                self.now.is_denied = true;
            }
            "has" | "have" | "about" if next == "to" => {
                self.now.mood = if word == "about" { Mood::Doubt } else { Mood::Duty }
            }
            "to" if self.now.mood != Mood::Fact && self.now.before == Break::None => {}
            "do" | "does" | "did" if next == "not" => self.now.follows_verb = true,
            "just" if self.now.follows_verb && !lexicon::is_past(next) && next != "been" => self.push("only"),
            "longer" if self.now.is_denied => {}
            _ if is("denial") => self.now.is_denied = true,
            _ if is("doubt") && !ends => self.now.mood = Mood::Doubt,
            _ if is("duty") => self.now.mood = Mood::Duty,
            _ if is("article") => {
                self.now.follows_article = true;
                self.now.before = self.now.before.max(Break::Group);
            }
            _ if is("person") => self.now.follows_person = true,
            _ if is("filler") => {}
            _ if is("to") => self.link(Link::To),
            _ if is("from") => self.link(Link::From),
            _ if is("by") => self.link(Link::By),
            _ if is("beside") => self.link(Link::Beside),
            // As a label, a key or a name, a light verb is a word like any other.
            _ if is("copula")
                || (is("light")
                    && !opens
                    && !self.now.follows_article
                    && self.now.before < Break::Link
                    && !":=".contains(next)) =>
            {
                (self.now.link, self.now.follows_verb) = (Link::None, true);
                self.now.follows_copula |= is("copula");
                self.now.before = self.now.before.max(Break::Verb);
            }
            _ => return false,
        }
        true
    }

    fn push(&mut self, written: &str) {
        let mut term = Term::new(written, self.now);
        if term.is_past() && self.now.before == Break::None {
            (term.grammar.link, self.now.link) = (Link::None, Link::None);
        }
        if term.means("need") {
            self.now.mood = Mood::Duty;
        }
        let Grammar { link, mood, is_denied, is_aside, is_quoted, .. } = self.now;
        self.now = Grammar { link, mood, is_denied, is_aside, is_quoted, ..Grammar::default() };
        self.terms.push(term);
    }
}
