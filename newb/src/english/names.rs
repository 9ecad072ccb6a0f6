//! What the words in a slot name: a number, keys, a value, a field, or items of a list.

use super::token::{Token, written};
use crate::plan::{Item, Position, Prompt, words};
use crate::terminal::Key;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";
pub(super) const ARTICLES: &str = "the a an my our your its his her their this that";
/// Nouns for an item that say nothing about which.
pub(super) const ITEM_NOUNS: &str = "option options item items entry entries choice choices one ones checkbox checkboxes box boxes button \
    buttons numbered different possible matching preselected menu list row rows line match matches result results answer value them";
/// These describe a value instead of giving it.
const VAGUE: &str = "a an the some any your my our something anything nothing it them this that same other another random valid invalid \
    wrong correct new long short garbage gibberish junk nonsense text whatever everything default defaults twice again not no \
    password passphrase name username email number value letters digits spaces whitespace credentials details information data numbers characters symbols input";
const NAMES_ANY_FIELD: &str = "it this that there the a an next current first last final prompt question field input box menu list dropdown \
    options choices checklist screen dialog value answer text selection results available picker selector pager viewer manual application app \
    program wizard setup editor form";

/// Whether a slot of this name could start with these tokens. It only prunes the search.
pub(super) fn may_fill(slot: &str, tokens: &[Token]) -> bool {
    match (slot, tokens) {
        ("enter", [only]) => key(tokens) == Some(Key::ENTER) && only.text.len() > 1,
        ("arrow", [only]) => only.is_in("up down left right"),
        ("count", [_]) => count(tokens).is_some(),
        ("status", [only]) => only.word.parse::<u8>().is_ok() || only.word == "zero",
        ("program" | "key", [_]) => true,
        ("enter" | "arrow" | "count" | "status" | "program" | "key", _) => false,
        ("keys", [first]) => {
            first.is_in("the page pg arrow ctrl control alt meta option shift") || key(tokens).is_some()
        }
        ("nth" | "size" | "noun", _) => tokens.len() <= 3,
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
    named(NUMBERS, 0).or(named("once twice thrice", 1)).or(only.word.parse().ok()).filter(|count| *count <= 1000)
}

pub(super) fn position(tokens: &[Token]) -> Option<Position> {
    let ordinal = |token: &Token| {
        let in_figures =
            ["st", "nd", "rd", "th"].iter().find_map(|ending| token.word.strip_suffix(ending)?.parse().ok());
        ORDINALS.split(' ').position(|word| word == token.word).map(|index| index + 1).or(in_figures)
    };
    match tokens {
        [only] if only.is_in("last final") => Some(Position::FromEnd(1)),
        [only] => ordinal(only).map(Position::FromStart),
        [place, last] | [place, _, last] if last.is_in("last") && (tokens.len() == 2 || tokens[1].is_in("to from")) => {
            ordinal(place).map(Position::FromEnd)
        }
        _ => None,
    }
}

pub(super) fn key(tokens: &[Token]) -> Option<Key> {
    let name = tokens
        .iter()
        .map(|token| token.text.as_str())
        .filter(|word| tokens.len() == 1 || *word != "+")
        .collect::<Vec<_>>();
    let unwrapped = |name: &str| {
        Key::named(name.strip_prefix(['<', '[']).and_then(|name| name.strip_suffix(['>', ']'])).unwrap_or(name)).ok()
    };
    unwrapped(&name.join("+"))
        .or_else(|| unwrapped(&name.concat()).filter(|_| name.len() == 2 && name.iter().all(|word| word.len() > 1)))
}

/// "the down arrow twice, then enter"
pub(super) fn keys(mut tokens: &[Token]) -> Option<Vec<Key>> {
    let mut keys = Vec::new();
    while !tokens.is_empty() {
        let is_last = tokens.len() == 1;
        if tokens[0].is_in("the") || (!keys.is_empty() && !is_last && tokens[0].is_in(", and then")) {
            // In "then enter 'c'", enter is a verb.
            if matches!(tokens, [join, verb, value, ..] if !join.is_in("the") && verb.is_in("enter") && !value.is_in(", and then key twice"))
            {
                return None;
            }
            tokens = &tokens[1..];
            continue;
        }
        let (length, key) =
            (1..=tokens.len().min(5)).rev().find_map(|length| Some((length, key(&tokens[..length])?)))?;
        let nouns = tokens[length..].iter().take_while(|token| token.is_in("arrow key button bar")).count();
        let times = |token: &Token| {
            token.word.strip_prefix('x').or(token.word.strip_suffix('x'))?.parse().ok().filter(|times| *times <= 1000)
        };
        let (repeats, rest) = match &tokens[length + nouns..] {
            [number, more, unit, rest @ ..] if more.is_in("more") && unit.is_in("time times") => {
                (count(std::slice::from_ref(number))?, rest)
            }
            [number, unit, rest @ ..] if unit.is_in("time times") => (count(std::slice::from_ref(number))?, rest),
            [word, rest @ ..] if word.is_in("once twice thrice") => (count(std::slice::from_ref(word))?, rest),
            [word, rest @ ..] if times(word).is_some() => (times(word)?, rest),
            // "down 3" could be a count or the key 3.
            [number, ..] if count(std::slice::from_ref(number)).is_some() && tokens[0].text.len() > 1 => return None,
            rest => (1, rest),
        };
        keys.extend(std::iter::repeat_n(key, repeats));
        tokens = rest;
    }
    (!keys.is_empty()).then_some(keys)
}

pub(super) fn is_capitalised(token: &Token) -> bool {
    token.text.starts_with(char::is_uppercase)
}

/// The text that these words give, if they give it and do not merely describe it. Where the words
/// around it show where a value ends, `is_delimited`, it may be several plain words.
pub(super) fn value(tokens: &[Token], is_delimited: bool, prompt: &Prompt) -> Option<String> {
    let text = written(tokens);
    let is_plain_word = |token: &Token| token.text.chars().all(char::is_alphabetic);
    let is_offered = prompt.item(&text).is_some() || words::yes_or_no(&text).is_some();
    let names_the_field = tokens.iter().all(is_plain_word)
        && words::names(&text, &prompt.question)
        && text.len() > 2
        && !tokens[0].text.chars().all(char::is_uppercase);
    let is_literal = match tokens {
        [only] if only.is_quoted || is_offered => true,
        _ if tokens.iter().any(|token| token.is_quoted || token.is_in(", ; . and then")) || names_the_field => false,
        [only] if only.text.contains('+') && key(tokens).is_some() && only.text.len() > 1 => false,
        [only] => !(only.is_in(VAGUE) || only.text.ends_with("tly") && is_plain_word(only)) || only.text.len() == 1,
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
                        || token.is_in("characters chars than with without of")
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
    names_any_field(tokens) || prompt.is_about(&field(tokens))
}

/// Whether these words, beside an item's label, say only what kind of item it is.
pub(super) fn is_kind_of_item(tokens: &[Token], prompt: &Prompt) -> bool {
    let telling: Vec<Token> = tokens
        .iter()
        .filter(|token| {
            !token.is_in(ITEM_NOUNS) && !token.is_in(ARTICLES) && !token.is_in("called named labelled labeled")
        })
        .cloned()
        .collect();
    telling.is_empty()
        || (telling.iter().all(|token| !token.is_quoted && !token.is_in(", and or not"))
            && prompt.is_about(&written(&telling))
            && !words::meaningful(&written(&telling)).is_empty())
}

/// Each stretch of these words that could be a label, the longest first, given what is around it.
pub(super) fn labels<'a>(tokens: &'a [Token], prompt: &Prompt) -> Vec<&'a [Token]> {
    let mut stretches: Vec<_> =
        (0..tokens.len()).flat_map(|start| (start + 1..=tokens.len()).map(move |end| start..end)).collect();
    stretches.retain(|stretch| stretch.start <= 4 && tokens.len() - stretch.end <= 4);
    stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.len()));
    let fits = |stretch: &std::ops::Range<usize>| {
        is_kind_of_item(&tokens[..stretch.start], prompt) && is_kind_of_item(&tokens[stretch.end..], prompt)
    };
    stretches.into_iter().filter(fits).map(|stretch| &tokens[stretch]).collect()
}

/// The one item that these words name, by its label or its place.
pub(super) fn item<'p>(tokens: &[Token], prompt: &'p Prompt) -> Option<&'p Item> {
    let labels = labels(tokens, prompt);
    let by_place = |words: &&[Token]| {
        let is_numbered = words.len() == 1
            && tokens.len() > 1
            && tokens[tokens.len() - 2].is_in("option item choice entry number")
            && count(words).is_some();
        let is_top = words.len() == 1 && words[0].is_in("top bottom") && tokens.len() > 1;
        match position(words).or_else(|| count(words).filter(|_| is_numbered).map(Position::FromStart)) {
            Some(Position::FromEnd(_)) if prompt.has_more => None,
            Some(position) => prompt.item_at(position),
            None if words.len() == 1 && words[0].is_in("middle") && prompt.items.len() % 2 == 1 && !prompt.has_more => {
                prompt.items.get(prompt.items.len() / 2)
            }
            None if is_top && !prompt.has_more => {
                if words[0].is_in("top") {
                    prompt.items.first()
                } else {
                    prompt.items.last()
                }
            }
            None => prompt.highlighted().filter(|_| {
                words.len() == 1
                    && (words[0].is_in("it highlighted current")
                        || words[0].is_in("matching only") && prompt.items.len() == 1)
            }),
        }
    };
    let by_number = || match tokens {
        [noun, word, number] if noun.is_in("option item choice") && word.is_in("number") => {
            prompt.item_at(Position::FromStart(count(std::slice::from_ref(number))?))
        }
        [noun, number] if noun.is_in("number") => {
            prompt.item_at(Position::FromStart(count(std::slice::from_ref(number))?))
        }
        _ => None,
    };
    // "Option 2" is the second, even where another's label is 2.
    let by_label = labels.iter().filter(|label| {
        label.len() == tokens.len()
            || label[0].is_quoted
            || count(label).is_none()
            || !tokens[0].is_in("option item choice number")
    });
    by_label
        .into_iter()
        .find_map(|label| prompt.item(&written(label)))
        .or_else(|| labels.iter().find_map(by_place))
        .or_else(by_number)
}

/// Whether finding the item needs the whole list, and not only what is in view.
pub(super) fn speaks_of_places(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        position(std::slice::from_ref(token)).is_some() || token.is_in("top bottom middle all everything every")
    })
}

/// The parts of "A, B and C", each way that it can be parted: a label may itself have "and" in it.
pub(super) fn list<T>(tokens: &[Token], joins: &str, read: &impl Fn(&[Token]) -> Option<T>) -> Option<Vec<T>> {
    let mut tails: Vec<Option<Vec<(usize, usize)>>> = vec![None; tokens.len() + 1];
    for start in (0..tokens.len()).rev().filter(|&start| start == 0 || tokens[start - 1].is_in(joins)) {
        let ends = (start + 1..=tokens.len()).rev().filter(|&end| end == tokens.len() || tokens[end].is_in(joins));
        tails[start] = ends.into_iter().find_map(|end| {
            let next = end + tokens[end..].iter().take_while(|token| token.is_in(joins)).count();
            let tail = if end == tokens.len() { Vec::new() } else { tails[next].clone()? };
            read(&tokens[start..end]).map(|_| [vec![(start, end)], tail].concat())
        });
    }
    tails[0].take()?.into_iter().map(|(start, end)| read(&tokens[start..end])).collect()
}

pub(super) const AND: &str = ", and & plus both also";

/// The items that these words name.
pub(super) fn items<'p>(tokens: &[Token], prompt: &'p Prompt) -> Option<Vec<&'p Item>> {
    let tokens = &tokens[tokens.iter().take_while(|token| token.is_in("both")).count()..];
    list(tokens, AND, &|part| item(part, prompt))
}

/// The label that these words would name if the list had it: quoted, or capitalised as a name.
pub(super) fn supposed_label(tokens: &[Token], prompt: &Prompt) -> Option<String> {
    let is_name = |label: &&[Token]| match label {
        [only] if only.is_quoted => true,
        _ => {
            is_capitalised(&label[0])
                && !label[0].is_in(ARTICLES)
                && label
                    .iter()
                    .all(|token| !token.is_quoted && !token.is_in(", ; . and or then as for from in is are not"))
        }
    };
    let labels = labels(tokens, prompt);
    let mut names = labels
        .into_iter()
        .filter(is_name)
        .filter(|label| !label[label.len() - 1].is_in(ITEM_NOUNS) || is_capitalised(&label[label.len() - 1]));
    names.next().map(written)
}
