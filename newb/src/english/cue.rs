//! A clause as pieces, each known by what it does and not by where it stands: an item of the list,
//! a cue from a table, or neither. This is how a clause is read when no pattern fits it whole.

use super::pattern::Table;
use super::token::{Token, written};
use super::{Context, names};
use crate::plan::{Item, Prompt, words};

/// A longer clause is too likely to say more than its cues show.
pub(super) const MAX_WORDS: usize = 24;
/// The most tokens that are tried as an item's label.
const MAX_LABEL: usize = 10;

#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub tokens: &'a [Token],
    /// A word may be several things, as "check" is.
    pub cues: Vec<&'static str>,
    /// The number in a cue such as "three times".
    pub count: Option<usize>,
    pub item: Option<&'a Item>,
}

impl Piece<'_> {
    pub(super) fn is(&self, cues: &str) -> bool {
        self.cues.iter().any(|cue| words::is_in(cues, cue))
    }

    pub(super) fn is_word(&self, words: &str) -> bool {
        matches!(self.tokens, [only] if only.is_in(words))
    }

    pub(super) fn is_quoted(&self) -> bool {
        matches!(self.tokens, [only] if only.is_quoted)
    }

    pub(super) fn is_unknown(&self) -> bool {
        self.cues.is_empty() && self.item.is_none()
    }

    pub(super) fn text(&self) -> String {
        written(self.tokens)
    }
}

pub(super) fn tokens_of(pieces: &[Piece<'_>]) -> Vec<Token> {
    pieces.iter().flat_map(|piece| piece.tokens).cloned().collect()
}

pub(super) fn text_of<'a, 'b: 'a>(pieces: impl IntoIterator<Item = &'a Piece<'b>>) -> String {
    pieces.into_iter().map(Piece::text).collect::<Vec<_>>().join(" ")
}

/// At each place the longest piece is taken.
pub(super) fn scan<'a>(tokens: &'a [Token], table: &Table, prompt: &'a Prompt) -> Vec<Piece<'a>> {
    let (mut pieces, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (rest, before) = (&tokens[at..], at.checked_sub(1).map(|before| &tokens[before]));
        // A capital makes a name of any word, which must then be found on the screen.
        let is_name = at > 0
            && names::is_capitalised(&rest[0])
            && !rest[0].is_in("i yes no y n ok")
            && !before.is_some_and(|before| before.is_in(". ; :"));
        let found = if is_name { Vec::new() } else { table.matches(rest, |_| true) };
        let item = item_at(rest, before, prompt);
        let lengths = found.iter().map(|found| rest.len() - found.rest.len()).chain(item.map(|(length, _)| length));
        let length = lengths.max().unwrap_or(1);
        let longest = || found.iter().filter(|found| found.rest.len() + length == rest.len());
        pieces.push(Piece {
            tokens: &rest[..length],
            cues: longest()
                .map(|found| found.meaning)
                .chain(rest[0].is_in("( )").then_some("joint").filter(|_| length == 1))
                .collect(),
            count: longest().find_map(|found| names::count(found.captures.get("count")?)),
            item: item.filter(|(own, _)| *own == length).map(|(_, item)| item),
        });
        at += length;
    }
    pieces
}

fn item_at<'p>(tokens: &[Token], before: Option<&Token>, prompt: &'p Prompt) -> Option<(usize, &'p Item)> {
    let named = |length: usize| {
        let (words, text) = (&tokens[..length], written(&tokens[..length]));
        let button = || prompt.buttons.iter().find(|button| button.label == text);
        let item = prompt.item(&text).or_else(button).filter(|_| !(length == 1 && words[0].is_in("a i ( ) , .")))?;
        // A number alone may be a count, so it names an item only as "option 3" does.
        let is_key = item.key.as_ref() == Some(&text) && item.label != text;
        (!is_key || before.is_some_and(|before| before.is_in("option item choice entry number")))
            .then_some((length, item))
    };
    (1..=tokens.len().min(MAX_LABEL)).rev().filter(|_| prompt.items.len() + prompt.buttons.len() > 0).find_map(named)
}

/// Whether these words, left over from a clause, name the question.
pub(super) fn name_the_question(pieces: &[&Piece<'_>], prompt: &Prompt) -> bool {
    let names = |pieces: &mut dyn Iterator<Item = &&Piece<'_>>| {
        let text = text_of(pieces.copied());
        text.is_empty() || prompt.is_about(&text) || (!prompt.title.is_empty() && words::names(&text, &prompt.title))
    };
    // "The new name" is any name, unless the question sets it against an old one.
    let is_contrasted =
        words::split(&prompt.question).iter().any(|word| words::is_in("old current existing previous", word));
    names(&mut pieces.iter()) || (!is_contrasted && names(&mut pieces.iter().filter(|piece| !piece.is_word("new"))))
}

/// Whether the program has used this word, though not to ask something else.
pub(super) fn is_background(piece: &Piece<'_>, context: &Context<'_>) -> bool {
    let [word] = piece.tokens else { return false };
    let forms = [word.word.clone(), words::singular(&word.word).to_owned(), format!("{}s", word.word)];
    let is_shown = forms.iter().any(|form| (context.has_shown)(form) || context.is_in_banner(form))
        || context.is_program(Some(piece.tokens));
    word.word.len() > 2 && word.word.chars().all(char::is_alphabetic) && is_shown && !context.has_asked(&word.word)
}
