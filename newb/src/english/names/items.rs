//! The items of a list that some words name.

use newb_core::plan::{Item, Prompt};

use super::numbers::{Position, count, position};
use crate::english::lexicon;
use crate::english::token::{Token, words, written};
use crate::english::topic;

/// What to call an item so that it is found again.
pub(in crate::english) fn name_of(item: &Item, prompt: &Prompt) -> String {
    let is_shared = prompt.items.iter().filter(|other| other.label == item.label).count() > 1;
    if is_shared { item.text.clone() } else { item.label.clone() }
}

/// Whether these words, beside an item's label, say only what kind of item it is.
pub(in crate::english) fn is_kind_of_item(tokens: &[Token], prompt: &Prompt) -> bool {
    let telling: Vec<Token> = tokens
        .iter()
        .filter(|token| !token.is("item") && !token.is("article") && !token.is("naming"))
        .cloned()
        .collect();
    telling.is_empty()
        || (telling.iter().all(|token| !token.is_quoted && !token.is("conjunction denial copula"))
            && (topic::is_about(prompt, &written(&telling)) || topic::names(&written(&telling), &prompt.title))
            && !topic::meaningful(&written(&telling)).is_empty())
}

/// Each stretch of these words that could be a label, the longest first, given what is around it.
pub(in crate::english) fn labels<'a>(tokens: &'a [Token], prompt: &Prompt) -> Vec<&'a [Token]> {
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
pub(in crate::english) fn item<'p>(tokens: &[Token], prompt: &'p Prompt) -> Option<&'p Item> {
    let at_an_end = tokens
        .windows(3)
        .position(|words| words[0].is_in("at on") && words[1].is_in("the") && words[2].is_in("top bottom"));
    if let Some(at) = at_an_end.filter(|&at| {
        is_kind_of_item(&tokens[..at], prompt)
            && tokens[at + 3..].iter().all(|token| token.is("any_field") || token.is_in("of"))
    }) {
        return item(&tokens[at + 1..at + 3], prompt);
    }
    let labels = labels(tokens, prompt);
    let by_place = |words: &&[Token]| {
        let is_numbered =
            words.len() == 1 && tokens.len() > 1 && tokens[tokens.len() - 2].is("numbered") && count(words).is_some();
        let is_top = words.len() == 1 && words[0].is_in("top bottom") && tokens.len() > 1;
        match position(words).or_else(|| count(words).filter(|_| is_numbered).map(Position::FromStart)) {
            Some(Position::FromEnd(_)) if prompt.has_more => None,
            Some(position) => position.item_of(prompt),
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
                        || words[0].is_in("match matching only") && prompt.items.len() == 1)
            }),
        }
    };
    let by_number = || match tokens {
        [noun, word, number] if noun.is_in("option item choice") && word.is_in("number") => {
            Position::FromStart(count(std::slice::from_ref(number))?).item_of(prompt)
        }
        [noun, number] if noun.is_in("number") => {
            Position::FromStart(count(std::slice::from_ref(number))?).item_of(prompt)
        }
        _ => None,
    };
    // "Option 2" is the second, even where another's label is 2.
    let by_label = labels.iter().filter(|label| {
        label.len() == tokens.len() || label[0].is_quoted || count(label).is_none() || !tokens[0].is("numbered")
    });
    by_label
        .into_iter()
        .find_map(|label| prompt.item(&written(label)))
        .or_else(|| labels.iter().find_map(by_place))
        .or_else(by_number)
        .or_else(|| described(tokens, prompt))
}

/// "The micro machine" for t3.micro, "the Editor role" for Editor.
fn described<'p>(tokens: &[Token], prompt: &'p Prompt) -> Option<&'p Item> {
    let [article, said @ .., noun] = tokens else { return None };
    let parts = |item: &Item| words(&item.label.replace(['-', '_', '.', '/'], " "));
    let is_of_a_label = |word: &str| prompt.items.iter().any(|item| parts(item).iter().any(|part| part == word));
    let is_noun = noun.word.chars().all(char::is_alphabetic)
        && !noun.is_quoted
        && !noun.is_capitalised()
        && !topic::meaningful(&noun.word).is_empty();
    let is_kind = is_kind_of_item(std::slice::from_ref(noun), prompt);
    let is_other_noun = is_noun && !is_of_a_label(&noun.word) && !noun.is("ordinal times filler");
    if !article.is_in("the a an") || said.is_empty() || !(is_kind || is_other_noun) {
        return None;
    }
    let in_part = || {
        let wanted = words(&written(said).replace(['-', '_', '.', '/'], " "));
        let is_so = |item: &&Item| {
            let parts = parts(item);
            wanted.iter().all(|word| parts.contains(word))
                && parts.iter().all(|part| wanted.contains(part) || !lexicon::is("modifier", part))
        };
        let is_plain = said.iter().all(|token| !token.is_quoted) && !wanted.is_empty() && !speaks_of_places(said);
        match prompt.items.iter().filter(is_so).collect::<Vec<_>>()[..] {
            [only] if is_plain && is_kind => Some(only),
            _ => None,
        }
    };
    prompt.item(&written(said)).or_else(in_part)
}

/// Whether finding the item needs the whole list, and not only what is in view.
pub(in crate::english) fn speaks_of_places(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| position(std::slice::from_ref(token)).is_some() || token.is("place"))
}

/// The parts of "A, B and C", each way that it can be parted: a label may itself have "and" in it.
pub(in crate::english) fn list<T>(
    tokens: &[Token],
    joins: &str,
    read: &impl Fn(&[Token]) -> Option<T>,
) -> Option<Vec<T>> {
    let mut tails: Vec<Option<Vec<(usize, usize)>>> = vec![None; tokens.len() + 1];
    for start in (0..tokens.len()).rev().filter(|&start| start == 0 || tokens[start - 1].is(joins)) {
        let ends = (start + 1..=tokens.len()).rev().filter(|&end| end == tokens.len() || tokens[end].is(joins));
        tails[start] = ends.into_iter().find_map(|end| {
            let next = end + tokens[end..].iter().take_while(|token| token.is(joins)).count();
            let tail = if end == tokens.len() { Vec::new() } else { tails[next].clone()? };
            read(&tokens[start..end]).map(|_| [vec![(start, end)], tail].concat())
        });
    }
    tails[0].take()?.into_iter().map(|(start, end)| read(&tokens[start..end])).collect()
}

/// The items that these words name.
pub(in crate::english) fn items<'p>(tokens: &[Token], prompt: &'p Prompt) -> Option<Vec<&'p Item>> {
    let tokens = &tokens[tokens.iter().take_while(|token| token.is_in("both")).count()..];
    list(tokens, "and", &|part| item(part, prompt))
}

/// The label that these words would name if the list had it: quoted, or capitalised as a name.
pub(in crate::english) fn supposed_label(tokens: &[Token], prompt: &Prompt) -> Option<String> {
    let is_name = |label: &&[Token]| match label {
        [only] if only.is_quoted => true,
        _ => {
            label[0].is_capitalised()
                && !label[0].is("article")
                && (label.len() == 1 || !(label[0].is("quantifier") || label[0].is("number")))
                && label.iter().all(|token| !token.is_quoted && !token.is("not_in_a_label"))
        }
    };
    let labels = labels(tokens, prompt);
    let mut names = labels
        .into_iter()
        .filter(is_name)
        .filter(|label| !label[label.len() - 1].is("item") || label[label.len() - 1].is_capitalised());
    names.next().map(written)
}
