//! What the words in a slot name: a number, keys, a value, a field, or items of a list.

mod items;
mod keys;

pub(super) use items::{AND, is_kind_of_item, item, items, labels, list, speaks_of_places, supposed_label};
pub(super) use keys::{key, keys};

use super::token::{Token, written};
use crate::plan::{Kind, Position, Prompt, words};
use crate::terminal::Key;

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";
pub(super) const ARTICLES: &str = "the a an my our your its his her their this that";
/// Nouns for an item that say nothing about which.
pub(super) const ITEM_NOUNS: &str = "option options item items entry entries choice choices one ones checkbox checkboxes box boxes button \
    buttons numbered different possible matching menu list row rows line match matches result results answer value them";
/// These describe a value instead of giving it.
const VAGUE: &str = "a an the some any your my our something anything nothing it them this that same other another random valid invalid \
    wrong correct new long short garbage gibberish junk nonsense text whatever everything default defaults twice again not no \
    password passphrase name username email number value letters digits spaces whitespace credentials details information data numbers characters symbols input command";
const NAMES_ANY_FIELD: &str = "it this that there the a an next current first last final prompt question field input box menu list dropdown \
    options choices checklist screen dialog value answer text selection results available picker selector pager viewer manual application app \
    program wizard setup editor form guess attempt response numbered one";

/// Whether a slot of this name could start with these tokens. It only prunes the search.
pub(super) fn may_fill(slot: &str, tokens: &[Token]) -> bool {
    match (slot, tokens) {
        ("enter", [only]) => key(tokens) == Some(Key::ENTER) && only.text.len() > 1,
        ("arrow", [only]) => only.is_in("up down left right"),
        ("count" | "whole", [_]) => count(tokens).is_some(),
        ("status", [_]) => count(tokens).is_some_and(|status| status < 256) && !tokens[0].is_in("once twice thrice"),
        ("aspect", [.., last]) => {
            tokens.len() <= 2 && !last.is_quoted && !last.is_in(ARTICLES) && !last.is_in(", and no is are")
        }
        ("thing" | "label" | "about", _) => tokens.len() <= 4,
        ("words", _) => tokens.len() <= super::cue::MAX_WORDS,
        ("program" | "key", [_]) => true,
        ("deed", _) => {
            matches!(tokens, [only] if (only.word.ends_with("ed") || only.is_in("written sent made built done")) && !only.is_in("listed displayed ticked checked selected highlighted offered"))
        }
        ("enter" | "arrow" | "count" | "whole" | "status" | "program" | "key", _) => false,
        ("keys", [first]) => {
            first.is_in("the page pg arrow ctrl control alt meta option shift") || key(tokens).is_some()
        }
        ("nth" | "size" | "noun" | "kind", _) => tokens.len() <= 3,
        // A field's name does not run on into the next clause.
        ("field" | "heading" | "old" | "second" | "purpose", [.., last]) => {
            !last.is_in(", ; . then") && tokens.len() <= 12
        }
        _ => true,
    }
}

pub(super) fn count(tokens: &[Token]) -> Option<usize> {
    let [only] = tokens else { return None };
    let named = |list: &str, from: usize| list.split(' ').position(|word| word == only.word).map(|index| index + from);
    words::number(&only.word)
        .or(named("once twice thrice", 1))
        .or(only.word.parse().ok())
        .filter(|count| *count <= 1000)
}

pub(super) fn position(tokens: &[Token]) -> Option<Position> {
    let ordinal = |token: &Token| {
        let in_figures =
            ["st", "nd", "rd", "th"].iter().find_map(|ending| token.word.strip_suffix(ending)?.parse().ok());
        ORDINALS.split(' ').position(|word| word == token.word).map(|index| index + 1).or(in_figures)
    };
    match tokens {
        [only] if only.is_in("opening") => Some(Position::FromStart(1)),
        [only] if only.is_in("last final closing") => Some(Position::FromEnd(1)),
        [only] => ordinal(only).map(Position::FromStart),
        [place, last] | [place, _, last] if last.is_in("last") && (tokens.len() == 2 || tokens[1].is_in("to from")) => {
            ordinal(place).map(Position::FromEnd)
        }
        _ => None,
    }
}

pub(super) fn is_capitalised(token: &Token) -> bool {
    token.text.starts_with(char::is_uppercase)
}

/// The text that these words give, if they give it and do not merely describe it. Where the words
/// around it show where a value ends, `is_delimited`, it may be several plain words.
pub(super) fn value(tokens: &[Token], is_delimited: bool, prompt: &Prompt) -> Option<String> {
    let text = written(tokens);
    let is_plain_word = |token: &Token| token.text.chars().all(char::is_alphabetic);
    let is_adverb = |token: &Token| {
        is_plain_word(token)
            && ["tly", "vely", "ously", "fully", "cally", "nally", "mly", "kly", "gly", "wards", "case"]
                .iter()
                .any(|ending| token.text.ends_with(ending) && token.text.len() > 5 && !token.word.ends_with("nightly"))
    };
    let is_offered = prompt.item(&text).is_some() || words::yes_or_no(&text).is_some();
    let names_the_field = tokens.iter().all(is_plain_word)
        && words::names(&text, &prompt.question)
        && text.len() > 2
        && !tokens[0].text.chars().all(char::is_uppercase);
    let is_literal = match tokens {
        [only] if only.is_quoted || is_offered => true,
        // To a question that takes a letter, "the purchase" is no answer.
        _ if prompt.kind == Kind::Confirm
            && tokens.iter().all(is_plain_word)
            && text.len() > 1
            && tokens.iter().any(|token| !is_capitalised(token))
            && !words::is_in("maybe perhaps", &text) =>
        {
            false
        }
        _ if tokens.iter().any(|token| {
            token.is_quoted
                || token.is_in(", ; . and then")
                || token.word.ends_with("'s") && tokens.len() > 1 && !is_capitalised(&tokens[tokens.len() - 1])
        }) || names_the_field =>
        {
            false
        }
        [only] if only.text.contains('+') && key(tokens).is_some() && only.text.len() > 1 => false,
        [only] => !(only.is_in(VAGUE) || is_adverb(only)) || only.text.len() == 1,
        _ if is_offered || tokens.iter().all(is_capitalised) => true,
        // A command line, such as `ls -l` or `print(1 + 1)`.
        _ if tokens.iter().any(|token| token.text.starts_with('-') || token.text.contains(['(', '|', '*']))
            && !text.starts_with('(')
            && !text.contains(" (") =>
        {
            !tokens[0].is_in(VAGUE)
        }
        _ => {
            is_delimited
                && !tokens.iter().any(|token| {
                    token.is_in(VAGUE)
                        || is_adverb(token)
                        || token.is_in("characters chars than with without of to ( ) called named")
                        || count(std::slice::from_ref(token)).is_some() && is_plain_word(token)
                })
        }
    };
    is_literal.then_some(text)
}

/// Whether these words could be said of any question at all.
pub(super) fn names_any_field(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.is_in(NAMES_ANY_FIELD))
}

/// A field's name without the words that only introduce it.
pub(super) fn field(tokens: &[Token]) -> String {
    match tokens.iter().filter(|token| token.is_quoted).collect::<Vec<_>>()[..] {
        [only] if tokens.iter().all(|token| token.is_quoted || token.is_in(NAMES_ANY_FIELD)) => only.text.clone(),
        _ => written(
            &tokens[tokens
                .iter()
                .take_while(|token| token.is_in("the a an next"))
                .count()
                .min(tokens.len().saturating_sub(1))..],
        ),
    }
}

pub(super) fn is_the_field(tokens: &[Token], prompt: &Prompt) -> bool {
    let is_the_dialog = tokens.last().is_some_and(|last| last.is_in("dialog box screen window"))
        && words::names(&field(tokens), &prompt.title);
    let is_the_shell = prompt.is_shell()
        && tokens.iter().all(|token| {
            token.is_in(NAMES_ANY_FIELD)
                || prompt.text.contains(&token.text)
                || token.is_in("python node shell repl bash sqlite command line")
        });
    names_any_field(tokens) || is_the_shell || is_the_dialog || prompt.is_about(&field(tokens))
}
