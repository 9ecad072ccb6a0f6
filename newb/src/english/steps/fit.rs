//! One reading of a clause, held against the screen: its actions, or why it does not fit.

use super::defaults::{default, defaults};
use super::keys::{blindly, keys_for};
use super::typing::{alone, command, fill, search};
use super::{Misfit, Setting, gist, lists};
use crate::english::claims::Claim;
use crate::english::names;
use crate::english::pattern::Match;
use crate::english::token::{Token, written};
use crate::plan::{Action, Kind, Prompt};
use crate::terminal::{Key, Size};

pub(super) type Fit = Result<Vec<Action>, Misfit>;

pub(super) const ENTER: Action = Action::Press(Key::ENTER);

/// A reading that is simply not the right one, and has nothing to tell the author.
pub(super) fn pass_over() -> Misfit {
    Misfit::Unclear(String::new())
}

/// What can be ruled out with no screen.
pub(super) fn is_well_formed(found: &Match<'_>) -> bool {
    let slots = &found.captures;
    // With no "press", "Enter x" gives a value, and only keys with names are keys.
    let are_named = |keys: &[Token]| {
        let gives_a_value = keys.len() > 1 && keys[0].is_in("enter return") && !keys[1].is_in(", and then twice");
        !gives_a_value
            && keys.iter().all(|token| !token.is_quoted && (token.text.len() > 1 || token.is_in(", + 2 3 4 5 6 7 8 9")))
            && keys[0].text.len() > 1
    };
    let keys =
        slots.get("keys").is_none_or(|keys| names::keys(keys).is_some() && (slots.has("verb") || are_named(keys)));
    let field = slots.get("field").is_none_or(|field| !field.iter().all(|token| token.is_in("the a an")));
    let button = !slots.has("button") || matches!(slots.slot("items"), [only] if only.is_in("ok"));
    keys && slots.get("words").is_none_or(gist::is_well_formed)
        && field
        && button
        && slots.get("size").is_none_or(|size| written(size).replace(" by ", "x").parse::<Size>().is_ok())
}

pub(super) fn fit(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (slots, prompt) = (&found.captures, setting.prompt);
    if !setting.context.is_program(slots.get("program")) {
        return Err(pass_over());
    }
    let press = |key: char| Ok(vec![Action::Press(Key::of(key))]);
    match found.meaning {
        "fill" | "paste" => fill(found, setting),
        "choose" | "tick" | "leave" | "by_number" | "move_to" | "keys_on" | "enter_to_choose" | "space_to_tick" => {
            lists::fit(found, setting)
        }
        "default" => default(slots, prompt),
        "defaults" => defaults(slots, prompt),
        "keys_for" => keys_for(slots, prompt),
        "alone" => alone(slots, setting),
        // "Check 'Lint'" ticks a box, and must not pass because the word is somewhere on the screen.
        "expect" if !slots.has("waits") && slots.slot("claim").len() <= 2 => Err(pass_over()),
        "expect" => expectation(slots.slot("claim"), slots.has("waits"), setting),
        "search" => require_field(slots.get("field"), prompt, false).and_then(|()| search(slots, prompt)),
        "run" => command(slots.slot("value"), prompt),
        "quit_pager" if prompt.kind == Kind::Pager => press('q'),
        "pager_end" if prompt.kind == Kind::Pager => press(if slots.has("back") { 'g' } else { 'G' }),
        "cancel"
            if prompt.buttons.iter().chain(&prompt.items).any(|item| item.label.eq_ignore_ascii_case("cancel")) =>
        {
            Ok(vec![Action::Choose("Cancel".to_owned())])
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
        "guard" => Ok(Vec::new()),
        "keys" => Ok(names::keys(slots.slot("keys")).into_iter().flatten().map(Action::Press).collect()),
        "interrupt" => Ok(vec![Action::Press(Key::INTERRUPT)]),
        // "Confirm with y" submits, whether or not this prompt needs Enter for that.
        "by_key"
            if matches!(slots.slot("keys"), [only] if only.text.len() == 1)
                && prompt.kind != Kind::Pager
                && !prompt.is_list() =>
        {
            Ok(vec![Action::Answer(written(slots.slot("keys")))])
        }
        "by_key" => {
            blindly(&Match { meaning: "keys", captures: slots.without("program"), ..*found }).ok_or_else(pass_over)
        }
        "say_key"
            if prompt.takes_yes_or_no()
                && (!slots.has("agrees") || written(slots.slot("key")).eq_ignore_ascii_case("y")) =>
        {
            names::key(slots.slot("key")).map(|key| vec![Action::Press(key)]).ok_or_else(pass_over)
        }
        "clear" if prompt.takes_yes_or_no() && prompt.value.is_empty() => Err(pass_over()),
        "clear" if !prompt.is_list() || prompt.kind == Kind::Search => Ok(vec![Action::Clear]),
        "nothing" if prompt.kind == Kind::Checklist && !has_ticks => Ok(vec![ENTER]),
        "nothing" if !(prompt.is_list() || slots.has("list") || slots.has("skip") && prompt.takes_yes_or_no()) => {
            Ok(vec![ENTER])
        }
        "agree" | "refuse" if prompt.takes_yes_or_no() => Ok(vec![Action::Confirm(found.meaning == "agree")]),
        "refuse" if !slots.has("field") => {
            Err(Misfit::Wrong(format!("The question is \"{}\", which does not take yes or no.", prompt.question)))
        }
        // With the highlight on No, "confirm" could mean either.
        "confirm"
            if !prompt.takes_yes_or_no() || prompt.is_list() || slots.has("enter") || !prompt.value.is_empty() =>
        {
            Ok(vec![ENTER])
        }
        _ => Err(pass_over()),
    }
}

/// `is_sure` says that these words are known to be a field's name, whatever is on the screen.
pub(super) fn require_field(field: Option<&[Token]>, prompt: &Prompt, is_sure: bool) -> Result<(), Misfit> {
    let Some(field) = field.filter(|field| !names::is_the_field(field, prompt)) else { return Ok(()) };
    let reason = match prompt.question.as_str() {
        "" => format!(
            "The program is not asking for \"{}\". It asks nothing that newb can read as a question.",
            names::field(field)
        ),
        question => format!(
            "The program is not asking for \"{}\". It asks: {question}\nIf that is what you mean, use its words.",
            names::field(field)
        ),
    };
    // Words such as "with" or "until" show that this is more than a name.
    let is_name =
        !field.iter().any(|token| token.is_in("and or with without until unless if but then as for in into from at"));
    Err(if is_sure && is_name { Misfit::Wrong(reason) } else { Misfit::Unclear(reason) })
}

/// "Wait for 'Done'", "Check that Lint is ticked".
fn expectation(words: &[Token], waits: bool, setting: &Setting<'_>) -> Fit {
    let has_verb = words.iter().any(|token| {
        !token.is_quoted && !token.is_in(names::AND) && !token.is_in(names::ARTICLES) && !token.is_in(names::ITEM_NOUNS)
    });
    let claim = Claim::of(words.to_vec());
    let is_claim = (waits || has_verb) && claim.is_understood(setting.prompt, setting.context);
    let check = claim.check(setting.prompt, setting.context).filter(|_| is_claim);
    check
        .map(|check| vec![Action::Require(check)])
        .ok_or_else(|| Misfit::Unclear("Put what to check in an `expect` of its own.".to_owned()))
}
