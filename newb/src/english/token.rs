//! Text as tokens: a sentence as words, quotations and punctuation, and any text as the pieces in
//! which it is compared with a screen.

use std::ops::Range;

use super::lexicon;

const QUOTES: [(char, char); 6] = [('\'', '\''), ('"', '"'), ('`', '`'), ('“', '”'), ('‘', '’'), ('«', '»')];
const CONTRACTIONS: [(&str, &str, &str); 11] = [
    ("thats", "that", "is"),
    ("dont", "do", "not"),
    ("what's", "what", "is"),
    ("cannot", "can", "not"),
    ("can't", "can", "not"),
    ("won't", "will", "not"),
    ("it's", "it", "is"),
    ("there's", "there", "is"),
    ("that's", "that", "is"),
    ("let's", "let", "us"),
    ("i'd", "i", "would"),
];
/// Their full stop ends no sentence.
const TITLES: [&str; 8] = ["e.g", "i.e", "Mr", "Mrs", "Ms", "Dr", "St", "Prof"];
const SHORTHANDS: [(&str, &str); 5] =
    [("w/", "with"), ("w/o", "without"), ("b/c", "because"), ("e.g.", "e.g"), ("i.e.", "e.g")];
const ENDINGS: [(&str, &str); 5] = [("n't", "not"), ("'re", "are"), ("'m", "am"), ("'ll", "will"), ("'ve", "have")];

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// As written, without its quotation marks.
    pub text: String,
    /// As patterns see it: in lower case. Empty for a quotation, which is never a keyword.
    pub word: String,
    pub is_quoted: bool,
    pub is_adverb: bool,
    span: Range<usize>,
    /// No space comes before it.
    is_attached: bool,
}

impl Token {
    /// Whether it is one of these few words.
    pub(super) fn is_in(&self, words: &str) -> bool {
        !self.is_quoted && words.split(' ').any(|word| word == self.word)
    }

    /// Whether one of these lists of `lexicon.txt` has it.
    pub(super) fn is(&self, lists: &str) -> bool {
        !self.is_quoted && lexicon::is(lists, &self.word)
    }

    pub(super) fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

/// The text of some tokens, as it was written.
pub(super) fn written(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let repeats = index > 0 && tokens[index - 1].span == token.span;
        if !repeats {
            text.extend([if index == 0 || token.is_attached { "" } else { " " }, &token.text]);
        }
    }
    text
}

/// As `written`, with its quotations marked.
pub(super) fn written_with_marks(tokens: &[Token]) -> String {
    let mark = |token: &Token| Token {
        text: if token.is_quoted { format!("“{}”", token.text) } else { token.text.clone() },
        ..token.clone()
    };
    written(&tokens.iter().map(mark).collect::<Vec<_>>())
}

/// What a sentence has in quotation marks.
pub(crate) fn quotations(sentence: &str) -> Vec<String> {
    split(sentence, str::to_owned).into_iter().filter(|token| token.is_quoted).map(|token| token.text).collect()
}

/// `expand` is applied to each token, so that what it puts in can never be read as grammar.
pub(super) fn split(sentence: &str, expand: impl Fn(&str) -> String) -> Vec<Token> {
    let (mut tokens, mut at, mut is_open) = (Vec::<Token>::new(), 0, false);
    while let Some(first) = sentence[at..].chars().next() {
        let is_attached = !sentence[..at].ends_with(char::is_whitespace);
        is_open = tokens.last().filter(|last| last.is_in("( )")).map_or(is_open, |last| last.word == "(");
        let mut add = |text: &str, word: &str, span: Range<usize>, is_attached: bool| {
            let expanded = expand(text);
            let is_quoted = word.is_empty() || expanded != text;
            tokens.push(Token {
                text: expanded,
                word: if is_quoted { String::new() } else { word.to_owned() },
                is_quoted,
                is_adverb: !is_quoted && lexicon::is("adverb", word),
                span,
                is_attached,
            });
        };
        if first.is_whitespace() {
            at += first.len_utf8();
        } else if let Some((bold, _)) = sentence[at..]
            .strip_prefix("**")
            .and_then(|rest| rest.split_once("**"))
            .filter(|(bold, _)| !bold.is_empty())
        {
            add(bold, "", at..at + bold.len() + 4, is_attached);
            at += bold.len() + 4;
        } else if let Some(inside) = quotation(&sentence[at..]) {
            let end = at + inside.end + sentence[at + inside.end..].chars().next().map_or(0, char::len_utf8);
            add(&sentence[at + inside.start..at + inside.end], "", at..end, is_attached);
            at = end;
        } else {
            let whole = sentence[at..].split(char::is_whitespace).next().unwrap_or_default();
            let two_words = ["check boxes", "check box"].into_iter().find(|words| sentence[at..].starts_with(words));
            if let Some(words) = two_words {
                add(words, &words.replace(' ', ""), at..at + words.len(), is_attached);
                at += words.len();
                continue;
            }
            let closes = whole.find(')').filter(|&end| is_open && !whole[..end].contains('('));
            let whole = match closes {
                _ if whole.starts_with('(') && (!is_attached || at == 0) => "(",
                Some(end) => &whole[..end.max(1)],
                None => whole,
            };
            let follows_quotation = is_attached && at > 0;
            // Code such as `print("a", "b")` is one token, spaces and all.
            let is_call = whole.find('(').is_some_and(|open| open > 0 && !whole.contains(')'));
            let whole = sentence[at..].find(')').filter(|_| is_call).map_or(whole, |close| {
                let rest = sentence[at + close..].split(char::is_whitespace).next().unwrap_or_default();
                &sentence[at..at + close + rest.len()]
            });
            let text = whole
                .strip_suffix([',', ';', '.'])
                .filter(|rest| {
                    !(rest.is_empty() || rest.ends_with('.') || whole.ends_with('.') && TITLES.contains(rest))
                })
                .unwrap_or(whole);
            let lower = text.to_lowercase().replace('’', "'");
            let word = Some(lower.trim_end_matches([':', '!', '?'])).filter(|word| !word.is_empty());
            let word = word.unwrap_or(if follows_quotation && lower != ":" { "." } else { &lower });
            let word = SHORTHANDS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long);
            let span = at..at + text.len();
            let shortened =
                CONTRACTIONS.iter().find(|(short, ..)| *short == word).map(|&(_, first, second)| [first, second]);
            match shortened.or_else(|| {
                ENDINGS.iter().find_map(|(ending, second)| {
                    Some([word.strip_suffix(ending).filter(|first| !first.is_empty())?, second])
                })
            }) {
                Some([first, second]) => {
                    add(text, first, span.clone(), is_attached);
                    add(second, second, span, is_attached);
                }
                None => add(text, word, span, is_attached),
            }
            at += text.len();
        }
    }
    tokens.pop_if(|last| last.word == "." && last.is_attached);
    tokens
}

/// The inside of the quotation that `text` starts with. A mark inside a word does not close it.
fn quotation(text: &str) -> Option<Range<usize>> {
    let (open, close) = QUOTES.iter().find(|(open, _)| text.starts_with(*open))?;
    let start = open.len_utf8();
    let closes = |at: &usize| {
        let after = text[at + close.len_utf8()..].trim_start_matches([',', ';', '.', ':', '!', '?', ')']);
        after.chars().next().is_none_or(char::is_whitespace)
    };
    text[start..].match_indices(*close).map(|(at, _)| start + at).find(closes).map(|end| start..end)
}

/// Words and marks. Dots, dashes and slashes inside a word are part of it, and two spaces are a mark.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    let next = move || {
        let (first, second) = (rest.chars().next()?, rest.chars().nth(1));
        let opens_word = first.is_alphanumeric()
            || ("/~.$€£¥@#-_".contains(first) && second.is_some_and(|c| c.is_alphanumeric() || "/_".contains(c)))
            || (rest.starts_with("--") && rest[2..].starts_with(char::is_alphabetic));
        let mark = ["->", "=>", "...", "..", "  "].iter().find(|mark| rest.starts_with(*mark));
        let length = if opens_word { word_length(rest) } else { mark.map_or(first.len_utf8(), |mark| mark.len()) };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some(piece)
    };
    std::iter::from_fn(next).filter(|piece| *piece != " ")
}

fn word_length(text: &str) -> usize {
    let is_inside = |(at, c): &(usize, char)| {
        let next = text[at + c.len_utf8()..].chars().next();
        let is_in_figures = text[..*at].ends_with(|c: char| c.is_ascii_digit()) && next.is_some_and(char::is_numeric);
        match c {
            _ if *at == 0 || c.is_alphanumeric() || "_%+#/".contains(*c) => true,
            ',' => is_in_figures,
            ':' => is_in_figures || next == Some('/'),
            '.' | '-' | '@' => next.is_some_and(|next| next.is_alphanumeric() || next == '/'),
            '\'' | '’' => next == Some('t') || next.is_some_and(char::is_uppercase),
            _ => false,
        }
    };
    text.char_indices().find(|found| !is_inside(found)).map_or(text.len(), |(at, _)| at)
}

/// The words alone, in lower case.
pub(crate) fn words(text: &str) -> Vec<String> {
    let plain = |piece: &str| {
        if piece.ends_with("n't") || piece.ends_with("n’t") { "not".to_owned() } else { piece.to_lowercase() }
    };
    pieces(text).filter(|piece| piece.contains(char::is_alphanumeric)).map(plain).collect()
}
