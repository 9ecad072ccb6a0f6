//! A sentence as words, quotations and punctuation.

use std::ops::Range;

/// Longer sentences are left to a model.
pub(super) const MAX_TOKENS: usize = 80;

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
    span: Range<usize>,
    /// No space comes before it.
    is_attached: bool,
}

impl Token {
    pub(super) fn is_in(&self, words: &str) -> bool {
        !self.is_quoted && crate::plan::words::is_in(words, &self.word)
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
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    while let Some(first) = sentence[at..].chars().next() {
        let is_attached = !sentence[..at].ends_with(char::is_whitespace);
        let is_open = tokens.iter().rfind(|token| token.is_in("( )")).is_some_and(|last| last.word == "(");
        let mut add = |text: &str, word: &str, span: Range<usize>, is_attached: bool| {
            let expanded = expand(text);
            let is_quoted = word.is_empty() || expanded != text;
            tokens.push(Token {
                text: expanded,
                word: if is_quoted { String::new() } else { word.to_owned() },
                is_quoted,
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
