//! The keys that some words name.

use newb_core::terminal::Key;

use super::numbers::count;
use crate::english::token::Token;

pub(in crate::english) fn key(tokens: &[Token]) -> Option<Key> {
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
pub(in crate::english) fn keys(mut tokens: &[Token]) -> Option<Vec<Key>> {
    let mut keys = Vec::new();
    while !tokens.is_empty() {
        let is_last = tokens.len() == 1;
        if tokens[0].is_in("the") || (!keys.is_empty() && !is_last && tokens[0].is_in(", and then")) {
            // In "then enter 'c'", enter is a verb.
            if matches!(tokens, [join, verb, value, ..] if !join.is_in("the") && verb.is_in("enter") && !(value.is("stop times") || value.is_in("and key")))
            {
                return None;
            }
            tokens = &tokens[1..];
            continue;
        }
        if !keys.is_empty() && tokens[0].is_in(", ;") {
            return None;
        }
        let (length, key) =
            (1..=tokens.len().min(5)).rev().find_map(|length| Some((length, key(&tokens[..length])?)))?;
        let nouns = tokens[length..].iter().take_while(|token| token.is("key_noun")).count();
        let times = |token: &Token| {
            token.word.strip_prefix('x').or(token.word.strip_suffix('x'))?.parse().ok().filter(|times| *times <= 1000)
        };
        let (repeats, rest) = match &tokens[length + nouns..] {
            [number, more, unit, rest @ ..] if more.is_in("more") && unit.is_in("time times") => {
                (count(std::slice::from_ref(number))?, rest)
            }
            [number, unit, rest @ ..] if unit.is_in("time times") => (count(std::slice::from_ref(number))?, rest),
            [word, rest @ ..] if word.is("times") => (count(std::slice::from_ref(word))?, rest),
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
