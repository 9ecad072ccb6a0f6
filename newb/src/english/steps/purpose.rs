//! What a key or a value is said to be for. That is its author's remark, and is passed over, unless
//! it is at odds with the question or says more of what to do.

use newb_core::plan::{Action, Check, Prompt, PromptKind, pattern, yes_or_no};

use super::misfit::{Misfit, pass_over};
use crate::english::lexicon::{is, root};
use crate::english::token::{Token, words};
use crate::english::topic;

/// Whether these words give no value, condition, item or field of their own.
pub(super) fn is_a_remark(purpose: &[Token], prompt: &Prompt) -> bool {
    let is_a_label = |token: &Token| {
        let is_it = |label: &str| {
            words(label).first() == Some(&token.word) && (token.is_capitalised() || words(label).len() == 1)
        };
        token.text.len() > 1 && prompt.buttons.iter().chain(&prompt.items).any(|item| is_it(&item.label))
    };
    let tells = |token: &Token| {
        token.is_quoted
            || token.is_capitalised()
            || token.is("condition")
            || token.is_in("and")
            || token.text.contains(char::is_numeric)
            || is_a_label(token)
    };
    !purpose.iter().any(tells)
        && purpose.first().is_none_or(|verb| !verb.is("article any_field") || verb.is_in("answer"))
}

/// The answer, which is `None` unless it is yes or no, must be one that serves the purpose.
pub(super) fn require_agreement(purpose: &[Token], answer: Option<bool>, prompt: &Prompt) -> Result<(), Misfit> {
    let asked = words(&prompt.question);
    let is_asked = |token: &Token| asked.iter().any(|word| root(word) == root(&token.word));
    let says = |list: &str| purpose.iter().any(|token| token.is(list) && !is_asked(token));
    let Some(is_yes) =
        answer.filter(|_| !purpose.is_empty() && !purpose.iter().any(|token| token.is_in("default answer")))
    else {
        return Ok(());
    };
    // "To enable backups" is no reason to say yes to "Disable backups?".
    let is_turned =
        asked.iter().any(|word| is("turning_off", word) && !purpose.iter().any(|token| token.word == *word));
    let is_on_topic = purpose.iter().any(|token| !token.is("small") && topic::names(&token.word, &prompt.question));
    let is_general =
        purpose.iter().all(|token| token.is("consent refusal small") || token.is_in("continue go on ahead"));
    match (says("refusal"), is_general || is_on_topic && !is_turned) {
        (true, _) if !is_yes => Ok(()),
        (false, true) if is_yes => Ok(()),
        (false, false) => {
            Err(Misfit::Unclear(format!("That purpose may be at odds with the question: {}", prompt.question)))
        }
        _ => Err(Misfit::wrong(
            format!("That would answer {} to: {}", if is_yes { "yes" } else { "no" }, prompt.question),
            None,
        )),
    }
}

/// Enter takes what the prompt has ready, which must be what it is pressed for. Gives the check of that.
pub(super) fn enter(purpose: &[Token], prompt: &Prompt) -> Result<Option<Action>, Misfit> {
    let ready = prompt.highlighted().map(|item| &item.label).or(prompt.default.as_ref());
    let answer = ready.and_then(|ready| yes_or_no(ready)).filter(|_| prompt.takes_yes_or_no());
    let gives_up = purpose.first().is_some_and(|verb| verb.is("refusal"));
    if prompt.is_list()
        && prompt.kind != PromptKind::Checklist
        && answer.is_none()
        && gives_up
        && !ready.is_some_and(|ready| is("refusal", &ready.to_lowercase()))
    {
        return Err(Misfit::wrong(format!("Enter would choose \"{}\" here.", ready.ok_or_else(pass_over)?), None));
    }
    require_agreement(purpose, answer, prompt)?;
    Ok(what_is_ready(prompt).filter(|_| answer.is_some() || gives_up))
}

/// The check that Enter will take on later runs what it takes now.
pub(super) fn what_is_ready(prompt: &Prompt) -> Option<Action> {
    let check = match (prompt.highlighted(), prompt.kind) {
        (_, PromptKind::Checklist) => return None,
        (Some(item), _) => Check::Highlighted(pattern::escape(&item.label)),
        (None, _) => {
            let hint = prompt.text.split_once(&prompt.question).map_or(&*prompt.text, |(_, hint)| hint);
            let hint = hint.strip_suffix(&prompt.value).unwrap_or(hint).trim_matches([' ', ':', '?']);
            match (hint.contains(char::is_alphanumeric), prompt.value.as_str()) {
                (true, _) => Check::Asked { text: pattern::escape(hint), whole: false },
                (false, "") => return None,
                (false, value) => Check::words(value),
            }
        }
    };
    Some(Action::Require(check))
}
