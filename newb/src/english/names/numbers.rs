//! Counts, and places in a list.

use newb_core::plan::{Item, Prompt};

use crate::english::lexicon::place_in;
use crate::english::token::Token;

/// Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::english) enum Position {
    FromStart(usize),
    FromEnd(usize),
}

impl Position {
    /// Counted from where the list starts. Where items have numbers, those count.
    pub(in crate::english) fn item_of(self, prompt: &Prompt) -> Option<&Item> {
        let number = |item: &Item| item.key.as_ref()?.parse::<usize>().ok();
        match (self, prompt.grows_upward) {
            (Self::FromStart(place), _) if prompt.items.first().and_then(number) == Some(1) => {
                prompt.items.iter().find(|item| number(item) == Some(place))
            }
            (Self::FromStart(place), false) | (Self::FromEnd(place), true) => prompt.items.get(place.checked_sub(1)?),
            (Self::FromStart(place) | Self::FromEnd(place), _) => prompt.items.iter().rev().nth(place.checked_sub(1)?),
        }
    }
}

pub(in crate::english) fn count(tokens: &[Token]) -> Option<usize> {
    let [only] = tokens else { return None };
    let named = place_in("number", &only.word).or_else(|| Some(place_in("times", &only.word)? + 1));
    named.or(only.word.parse().ok()).filter(|count| *count <= 1000)
}

pub(in crate::english) fn position(tokens: &[Token]) -> Option<Position> {
    let ordinal = |token: &Token| {
        let in_figures =
            ["st", "nd", "rd", "th"].iter().find_map(|ending| token.word.strip_suffix(ending)?.parse().ok());
        place_in("ordinal", &token.word).map(|index| index + 1).or(in_figures)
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
