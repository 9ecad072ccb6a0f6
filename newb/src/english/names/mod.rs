//! What the words in a slot name: a number, keys, a value, a field, or items of a list.

mod items;
mod keys;
mod numbers;

pub(super) use items::{is_kind_of_item, item, items, labels, list, name_of, speaks_of_places, supposed_label};
pub(super) use keys::{key, keys};
use newb_core::plan::{Prompt, PromptKind, yes_or_no};
use newb_core::terminal::Key;
pub(super) use numbers::{Position, count, position};

use super::lexicon::{self, is_noun};
use super::token::{Token, written};
use super::topic;

/// Whether a slot of this name could start with these tokens. It only prunes the search.
pub(super) fn may_fill(slot: &str, tokens: &[Token]) -> bool {
    let Some(last) = tokens.last() else { return false };
    let is_word = !last.is("article joint denial copula duty");
    match (slot, tokens.len()) {
        ("enter", 1) => key(tokens) == Some(Key::ENTER) && last.text.len() > 1,
        ("arrow", 1) => last.is("direction"),
        ("count" | "whole", 1) => count(tokens).is_some(),
        ("times", 1) => last.is("times"),
        ("status", 1) => count(tokens).is_some_and(|status| status < 256) && !last.is("times"),
        ("part", 1) => is_a_part(last),
        ("sort", 1) => is_a_part(last) || is_noun("kind", &last.word),
        ("area", 1) => is_a_part(last) && !is_noun("labelled complaint caution", &last.word),
        ("secret", 1) => last.is("secret"),
        ("deed", 1) => last.is("deed"),
        ("text", 1) => last.is_quoted,
        ("program" | "key", 1) => true,
        ("name", 1) => is_word && !last.is_quoted,
        ("enter" | "arrow" | "count" | "whole" | "times" | "status" | "part" | "sort" | "area", _) => false,
        ("secret" | "deed" | "text" | "program" | "key" | "name", _) => false,
        ("aspect" | "kind", length) => length <= 2 && is_word,
        // In "state is on", "state" is no verb.
        ("texts", 1) => !last.is_in("is are was were") || last.is_capitalised(),
        ("field", 1) if last.is_in("again") => false,
        // Names of items do not run on into the next clause.
        ("items" | "others", 2..) => {
            let opens_clause = last.is("verb") && !last.is_capitalised() && tokens[tokens.len() - 2].is("joint");
            !(opens_clause || last.is("joint") && tokens.iter().any(|token| token.is("copula")))
        }
        ("claim", _) => !last.is_in("then"),
        ("thing", length) => length <= 4,
        ("keys", 1) => last.is("key_prefix") || key(tokens).is_some(),
        ("nth" | "size" | "noun", length) => length <= 3,
        // A reason that gives a value or a condition is more than a reason.
        ("reason", _) => !last.is_quoted && !last.is("stop") && !last.is_in("if unless until and but"),
        // A field's name does not run on into the next clause.
        ("field" | "heading" | "old" | "first" | "second" | "purpose", length) => !last.is("stop") && length <= 12,
        _ => true,
    }
}

/// Whether it is a noun for some of the screen, such as "summary".
pub(super) fn is_a_part(token: &Token) -> bool {
    is_noun("anywhere output opening closing footer table complaint caution labelled", &token.word)
}

/// The text that these words give, if they give it and do not merely describe it. Where the words
/// around it show where a value ends, `is_delimited`, it may be several plain words.
pub(super) fn value(tokens: &[Token], is_delimited: bool, prompt: &Prompt) -> Option<String> {
    let text = written(tokens);
    let is_plain_word = |token: &Token| token.text.chars().all(char::is_alphabetic);
    let is_adverb = |token: &Token| {
        let ends_so = lexicon::list("adverb_ending").iter().any(|ending| token.text.ends_with(ending));
        is_plain_word(token) && ends_so && token.text.len() > 5 && !token.word.ends_with("nightly")
    };
    let is_offered = prompt.item(&text).is_some() || yes_or_no(&text).is_some();
    let names_the_field = tokens.iter().all(is_plain_word)
        && topic::names(&text, &prompt.question)
        && text.len() > 2
        && !tokens[0].text.chars().all(char::is_uppercase);
    let is_literal = match tokens {
        [only] if only.is_quoted || is_offered => true,
        // To a question that takes a letter, "the purchase" is no answer.
        _ if prompt.kind == PromptKind::Confirm
            && tokens.iter().all(is_plain_word)
            && text.len() > 1
            && tokens.iter().any(|token| !token.is_capitalised())
            && !tokens[0].is_in("maybe perhaps") =>
        {
            false
        }
        _ if tokens.iter().any(|token| {
            token.is_quoted
                || token.is("stop")
                || token.is_in("and")
                || token.word.ends_with("'s") && tokens.len() > 1 && !tokens[tokens.len() - 1].is_capitalised()
        }) || names_the_field =>
        {
            false
        }
        [only] if only.text.contains('+') && key(tokens).is_some() && only.text.len() > 1 => false,
        [only] => !(only.is("vague") || is_adverb(only)) || only.text.len() == 1,
        _ if is_offered || tokens.iter().all(Token::is_capitalised) => true,
        // A command line, such as `ls -l` or `print(1 + 1)`.
        _ if tokens.iter().any(|token| token.text.starts_with('-') || token.text.contains(['(', '|', '*']))
            && !text.starts_with('(')
            && !text.contains(" (") =>
        {
            !tokens[0].is("vague")
        }
        _ => {
            is_delimited
                && (!tokens[0].is("preposition") || tokens[0].is_capitalised())
                && !tokens.iter().any(|token| {
                    token.is("vague")
                        || is_adverb(token)
                        || token.is("not_a_value")
                        || count(std::slice::from_ref(token)).is_some() && is_plain_word(token)
                })
        }
    };
    is_literal.then_some(text)
}

/// Whether these words could be said of any question at all.
pub(super) fn names_any_field(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.is("any_field"))
}

/// A field's name without the words that only introduce it.
pub(super) fn field(tokens: &[Token]) -> String {
    match tokens.iter().filter(|token| token.is_quoted).collect::<Vec<_>>()[..] {
        [only] if tokens.iter().all(|token| token.is_quoted || token.is("any_field")) => only.text.clone(),
        _ => written(
            &tokens[tokens
                .iter()
                .take_while(|token| token.is("article") && !token.is_in("my your") || token.is_in("next"))
                .count()
                .min(tokens.len().saturating_sub(1))..],
        ),
    }
}

pub(super) fn is_the_field(tokens: &[Token], prompt: &Prompt) -> bool {
    let is_the_dialog =
        tokens.last().is_some_and(|last| last.is("dialog")) && topic::names(&field(tokens), &prompt.title);
    let is_the_shell = prompt.is_shell()
        && tokens.iter().all(|token| token.is("any_field") || prompt.text.contains(&token.text) || token.is("shell"));
    names_any_field(tokens) || is_the_shell || is_the_dialog || topic::is_about(prompt, &field(tokens))
}
