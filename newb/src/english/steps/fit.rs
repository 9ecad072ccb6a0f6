//! One reading of a clause, held against the screen: its actions, or why it does not fit.

use newb_core::plan::{Action, Prompt, PromptKind};
use newb_core::terminal::{Key, Size};

use super::defaults::{self, default};
use super::keys::{blindly, keys_for};
use super::lists;
use super::misfit::{ENTER, Fit, Misfit, Setting, pass_over, require_field, takes_no_yes_or_no};
use super::typing::{alone, command, fill, search};
use crate::english::claims::Claim;
use crate::english::names;
use crate::english::pattern::{self, Match};
use crate::english::token::{Token, written};

/// What can be ruled out with no screen. A later clause is held to more, since keys will have been
/// sent by the time that it meets its screen.
pub(super) fn is_well_formed(found: &Match<'_>, is_first: bool) -> bool {
    let slots = &found.captures;
    // With no "press", "Enter x" gives a value, and only keys with names are keys.
    let are_named = |keys: &[Token]| {
        let gives_a_value = keys.len() > 1 && keys[0].is_in("enter return") && !keys[1].is("stop times and");
        let is_named =
            |token: &Token| !token.is_quoted && (token.text.len() > 1 || !token.text.contains(char::is_alphabetic));
        !gives_a_value && keys.iter().all(is_named) && keys[0].text.len() > 1
    };
    let is_a_value = |value: &[Token]| {
        found.meaning == "default"
            || names::value(value, true, &Prompt::default()).is_some()
            || value.iter().all(|token| !token.is("article vague"))
    };
    let is_a_claim = |claim: &[Token]| Claim::of(claim.to_vec()).parse().is_ok_and(|parsed| parsed.has_a_pattern());
    // In "…, so pick that", the reason is no remark: it names the item.
    let refers_back = |verb: &str| {
        pattern::after(verb, found.rest)
            .iter()
            .any(|rest| rest.first().is_some_and(|next| next.is_in("it that this them")))
    };
    (found.meaning != "reason" || !["choose", "tick", "untick", "fetch", "give"].into_iter().any(refers_back))
        // "Press y" is a key, and not a button.
        && !(slots.has("pressed") && slots.slot("items").first().is_some_and(|first| first.text.len() == 1))
        && slots.get("keys").is_none_or(|keys| names::keys(keys).is_some() && (slots.has("verb") || are_named(keys)))
        && slots.get("field").is_none_or(|field| !field.iter().all(|token| token.is_in("the a an")))
        && slots.get("reason").is_none_or(|reason| reason.len() > 1 && !reason[0].is("verb"))
        && slots.get("claim").is_none_or(is_a_claim)
        && slots.get("size").is_none_or(|size| written(size).replace(" by ", "x").parse::<Size>().is_ok())
        && (!slots.has("button") || matches!(slots.slot("items"), [only] if only.is_in("ok")))
        && (is_first || slots.get("value").is_none_or(is_a_value) && (found.meaning != "clear" || !slots.has("field")))
}

pub(super) fn fit(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (slots, prompt) = (&found.captures, setting.prompt);
    if slots.get("program").is_some_and(|name| !setting.scene.is_program(&name[0])) {
        return Err(pass_over());
    }
    let press = |key: char| Ok(vec![Action::Press(Key::of(key))]);
    let has_cancel =
        || prompt.buttons.iter().chain(&prompt.items).find(|item| item.label.eq_ignore_ascii_case("cancel"));
    match found.meaning {
        "fill" | "paste" => fill(found, setting),
        "choose" | "tick" | "leave" | "by_number" | "move_to" | "keys_on" | "enter_to_choose" | "space_to_tick" => {
            lists::fit(found, setting)
        }
        "default" => default(slots, prompt),
        "defaults" => Ok(vec![ENTER]),
        "keys_for" => keys_for(slots, prompt),
        "alone" => alone(slots, setting),
        "search" => require_field(slots.get("field"), prompt, false).and_then(|()| search(slots, prompt)),
        "run" => command(slots.slot("value"), prompt),
        "quit_pager" if prompt.kind == PromptKind::Pager => press('q'),
        "pager_end" if prompt.kind == PromptKind::Pager => press(if slots.has("back") { 'g' } else { 'G' }),
        "cancel" if has_cancel().is_some() => {
            Ok(Vec::from_iter(has_cancel().map(|button| Action::Choose(button.label.clone()))))
        }
        "quit_pager" | "pager_end" | "cancel" => {
            Err(Misfit::Unclear("Say which key does that, as in: Press q.".to_owned()))
        }
        _ => {
            require_field(slots.get("field"), prompt, matches!(found.meaning, "guard" | "keys"))?;
            unnamed(found, prompt)
        }
    }
}

/// The readings in which a field, if one is named, has been found on the screen.
fn unnamed(found: &Match<'_>, prompt: &Prompt) -> Fit {
    let slots = &found.captures;
    let has_ticks = prompt.items.iter().any(|item| item.ticked == Some(true));
    match found.meaning {
        "guard" | "reason" => Ok(Vec::new()),
        "keys" | "interrupt" => {
            blindly(&Match { captures: slots.without("field").without("program"), ..*found }).ok_or_else(pass_over)
        }
        "say_key"
            if prompt.takes_yes_or_no()
                && (!slots.has("agrees") || written(slots.slot("key")).eq_ignore_ascii_case("y")) =>
        {
            names::key(slots.slot("key")).map(|key| vec![Action::Press(key)]).ok_or_else(pass_over)
        }
        "clear" if prompt.takes_yes_or_no() && prompt.value.is_empty() => Err(pass_over()),
        "clear" if !prompt.is_list() || prompt.kind == PromptKind::Search => Ok(vec![Action::Clear]),
        "nothing" if prompt.kind == PromptKind::Checklist && !has_ticks => Ok(vec![ENTER]),
        "nothing" if !(prompt.is_list() || slots.has("list") || slots.has("skip") && prompt.takes_yes_or_no()) => {
            Ok(vec![ENTER])
        }
        "agree" | "refuse" if prompt.takes_yes_or_no() && !(slots.has("skip") && lists::turns_off(prompt)) => {
            Ok(vec![Action::Confirm(found.meaning == "agree")])
        }
        "refuse" if !slots.has("field") => Err(takes_no_yes_or_no(prompt, false, "")),
        // With the highlight on No, "confirm" could mean either.
        "confirm"
            if !prompt.takes_yes_or_no() || prompt.is_list() || slots.has("enter") || !prompt.value.is_empty() =>
        {
            Ok(vec![ENTER])
        }
        _ => Err(pass_over()),
    }
}

/// The later questions at which the clause is to be done again.
pub(super) fn repeats(found: &Match<'_>, prompt: &Prompt) -> Result<Vec<Option<String>>, Misfit> {
    let slots = &found.captures;
    match found.meaning {
        "defaults" => defaults::later_questions(slots, prompt).ok_or_else(pass_over),
        _ if slots.has("secret") => {
            (prompt.kind == PromptKind::Password).then(|| vec![Some("confirm".to_owned())]).ok_or_else(pass_over)
        }
        _ if slots.has("twice") => Ok(vec![None]),
        _ => Ok(slots.get("second").map(|field| Some(names::field(field))).into_iter().collect()),
    }
}
