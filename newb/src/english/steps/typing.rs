//! Readings that give a value: for a field, a search or a shell.

use newb_core::plan::{Action, Item, Prompt, PromptKind, yes_or_no};

use super::lists;
use super::misfit::{ENTER, Fit, Misfit, Setting, is_asked, pass_over, require_field, takes_no_yes_or_no};
use super::purpose;
use crate::english::pattern::{Captures, Match};
use crate::english::token::{self, Token, written};
use crate::english::{names, topic};

pub(super) fn fill(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (slots, prompt) = (&found.captures, setting.prompt);
    let (words, field) = (slots.slot("value"), slots.get("field"));
    // In "Enter project name my app" nothing shows where the name ends.
    let is_delimited = field.is_some_and(|field| {
        !field.as_ptr_range().end.eq(&words.as_ptr()) && !words.as_ptr_range().end.eq(&field.as_ptr())
    });
    if !purpose::is_a_remark(slots.slot("purpose"), prompt) || (slots.has("continues") && words[0].is("verb")) {
        return Err(pass_over());
    }
    let unsure = || Misfit::Unclear("Put the text to type in quotes, as in: Enter 'Alice'.".to_owned());
    let is_word = |token: &Token| !token.is_quoted && !token.is("not_in_a_command");
    let is_command = prompt.is_shell()
        && field.is_none()
        && words.iter().all(is_word)
        && (setting.scene.has_shown(&words[0].text)
            || words.iter().any(|token| !token.text.contains(char::is_alphanumeric)));
    let value = names::value(words, is_delimited || slots.has("old"), prompt)
        .or_else(|| is_command.then(|| written(words)))
        .ok_or_else(unsure)?;
    // "Decline by answering yes" does not agree with itself.
    if slots.has("stance") && yes_or_no(&value).is_some_and(|is_yes| is_yes != slots.has("agrees")) {
        return Err(pass_over());
    }
    purpose::require_agreement(slots.slot("purpose"), yes_or_no(&value), prompt)?;
    // "The path /srv" says what kind of value it is, which the value itself shows.
    if slots.has("locator") && !value.contains(['/', '@']) {
        return Err(pass_over());
    }
    let is_marked = words[0].is_quoted || value.parse::<f64>().is_ok();
    if (slots.has("marked") && !is_marked)
        || (slots.has("again") && !slots.has("enter") && prompt.takes_yes_or_no() && yes_or_no(&value).is_none())
    {
        return Err(pass_over());
    }
    if slots.has("naming")
        && field.is_none_or(|field| !topic::is_about(prompt, &names::field(field)))
        && !topic::is_about(prompt, "name")
        && !topic::is_about(prompt, "title")
        && !prompt.question.to_lowercase().contains("name")
    {
        return Err(Misfit::wrong(
            format!("The program is not asking for a name. It asks: {}", prompt.question),
            is_asked("name"),
        ));
    }
    let has_one_value = field.is_some_and(|field| field.iter().all(|token| !token.is_quoted) || is_delimited);
    require_field(
        field,
        prompt,
        has_one_value
            && !slots.has("counted")
            && !slots.has("continues")
            && (is_marked || is_delimited && words.len() == 1),
    )?;
    if let Some(old) =
        slots.get("old").filter(|old| written(old) != prompt.value && Some(written(old)) != prompt.default)
    {
        require_field(Some(old), prompt, is_marked)?;
    }
    let is_typed = slots.count("submit") == 0 || slots.has("enter") && slots.count("submit") == 1;
    let submits = slots.has("submit") && !slots.has("held");
    let is_one_key = value.chars().count() == 1;
    let item = prompt.item(&value).or_else(|| prompt.item_for(yes_or_no(&value)?));
    match (found.meaning, prompt.kind, item) {
        ("paste", ..) => return Ok([Action::Paste(value)].into_iter().chain(submits.then_some(ENTER)).collect()),
        (_, PromptKind::Menu | PromptKind::Search | PromptKind::Checklist | PromptKind::Numbered, Some(item))
            if submits && !is_typed && !(is_one_key && item.key.is_some()) =>
        {
            return Ok(vec![Action::Choose(lists::label_of(item, prompt))]);
        }
        (_, PromptKind::Menu | PromptKind::Checklist, None) if submits && !is_typed && !is_one_key => {
            return Err(lists::missing(words, setting));
        }
        _ => {}
    }
    if let Some(yes) = yes_or_no(&value).filter(|_| submits && !words[0].is_quoted && !is_typed && !is_one_key) {
        let wrong = || takes_no_yes_or_no(prompt, yes, "\nTo type the word, put it in quotes.");
        return prompt.takes_yes_or_no().then(|| vec![Action::Confirm(yes)]).ok_or_else(wrong);
    }
    let replaces = slots.has("replace") || (setting.is_prefilled && !is_typed && prompt.kind == PromptKind::Text);
    let typing = if submits { Action::Answer(value) } else { Action::Type(value) };
    Ok(replaces.then_some(Action::Clear).into_iter().chain([typing]).collect())
}

/// A sentence with no verb: a label, a key, "port 8022", "3 sugars", or the question said back as an order.
pub(super) fn alone(slots: &Captures<'_>, setting: &Setting<'_>) -> Fit {
    let (words, prompt) = (slots.slot("items"), setting.prompt);
    let is_named = |item: &&Item| words.len() > 1 || item.label.eq_ignore_ascii_case(&words[0].text);
    if let Some(item) = names::item(words, prompt)
        .filter(is_named)
        .filter(|_| matches!(prompt.kind, PromptKind::Menu | PromptKind::Search | PromptKind::Numbered))
    {
        return Ok(vec![Action::Choose(lists::label_of(item, prompt))]);
    }
    let opens_question = token::words(&prompt.question).contains(&words[0].word) && words.len() > 1;
    if prompt.takes_yes_or_no()
        && opens_question
        && !words.iter().any(|token| token.is("denial"))
        && topic::is_about(prompt, &written(words))
    {
        return Ok(vec![Action::Confirm(true)]);
    }
    let is_field = |field: &[Token]| !names::names_any_field(field) && topic::is_about(prompt, &written(field));
    let value = match words {
        [only] if only.is_quoted && slots.has("submit") => Some(only.text.clone()),
        [only] if only.text.len() == 1 && !setting.scene.reads_lines && !slots.has("submit") => {
            return names::key(words).map(|key| vec![Action::Press(key)]).ok_or_else(pass_over);
        }
        [number, field @ ..] if number.text.parse::<f64>().is_ok() && is_field(field) => Some(number.text.clone()),
        _ => (1..words.len())
            .rev()
            .filter(|&at| is_field(&words[..at]))
            .find_map(|at| names::value(&words[at..], false, prompt)),
    };
    let answer = value
        .filter(|_| !prompt.is_list() && (prompt.kind != PromptKind::Confirm || words.len() == 1))
        .map(Action::Answer)
        .ok_or_else(pass_over)?;
    Ok(setting.is_prefilled.then_some(Action::Clear).into_iter().chain([answer]).collect())
}

pub(super) fn search(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    let query = names::value(slots.slot("value"), false, prompt).ok_or_else(pass_over)?;
    match prompt.kind {
        PromptKind::Pager => Ok(vec![Action::Answer(format!("/{query}"))]),
        _ if prompt.is_list() => {
            Ok([Action::Type(query)].into_iter().chain(slots.has("submit").then_some(ENTER)).collect())
        }
        _ if topic::is_about(prompt, "search") => Ok(vec![Action::Answer(query)]),
        _ => Err(Misfit::Unclear("There is nothing here to search with.".to_owned())),
    }
}

/// "Run 'make'", or "Run ls -l" at a shell's prompt.
pub(super) fn command(words: &[Token], prompt: &Prompt) -> Fit {
    let is_literal = match words {
        [only] if only.is_quoted => true,
        _ => !words.iter().any(|token| token.is_quoted || token.is("not_in_a_command")),
    };
    if is_literal && prompt.kind == PromptKind::Text {
        Ok(vec![Action::Answer(written(words))])
    } else {
        Err(pass_over())
    }
}
