//! Readings that press keys, and the purposes that may be given for them.

use super::Misfit;
use super::fit::{ENTER, Fit, pass_over};
use crate::english::names;
use crate::english::pattern::{Captures, Match};
use crate::english::token::{Token, written};
use crate::plan::{Action, Check, Kind, Prompt, words};
use crate::terminal::{Key, Size};

/// What a key may be said to be for with nothing more to check than that it does something.
const GETTING_ABOUT: &str = "jump go move scroll page return get skip advance switch see show view display open close reveal toggle select tick \
    check clear search find leave exit quit continue proceed dismiss submit confirm accept to the a of on out back forward up down left right \
    next previous one more it them that this all end top bottom start beginning line screen field prompt question step tab match item option \
    message mark search keep use take first two three both help menu list file document manual text pager program dialog buttons selection input answer value half further through again invert cancel abort stop interrupt kill end bail finish begin save picker selector viewer wizard setup editor form server process script command tool game filter narrow results matching application app";

const GIVING_UP: &str = "cancel abort quit exit stop skip leave back dismiss bail";

pub(super) fn blindly(found: &Match<'_>) -> Option<Vec<Action>> {
    let slots = &found.captures;
    let presses = |keys: Vec<Key>| keys.into_iter().map(Action::Press).collect::<Vec<_>>();
    let reaction = (slots.has("reacts") || slots.has("purpose")).then_some(Action::Require(Check::Reacted));
    Some(match found.meaning {
        _ if slots.has("field") || slots.has("program") => return None,
        // Enter does whatever the prompt has ready, which may not be what it is pressed for.
        "keys_for"
            if names::keys(slots.slot("keys"))?.contains(&Key::ENTER)
                || !is_remark(slots.slot("purpose"), &Prompt::default()) =>
        {
            return None;
        }
        "keys" | "keys_for" => presses(names::keys(slots.slot("keys"))?).into_iter().chain(reaction).collect(),
        "arrows" => presses(vec![names::key(slots.slot("arrow"))?; slots.get("count").map_or(Some(1), names::count)?]),
        "chord" => presses(vec![format!("Ctrl+{}", written(slots.slot("key"))).parse().ok()?]),
        "any_key" => vec![ENTER],
        "interrupt" => presses(vec![Key::INTERRUPT]),
        "end_of_input" => presses(vec!["Ctrl+D".parse().ok()?]),
        "page" => presses(vec![if slots.has("back") { "PageUp" } else { "PageDown" }.parse().ok()?]),
        "resize" => written(slots.slot("size"))
            .replace(" by ", "x")
            .parse()
            .ok()
            .map(|size: Size| vec![Action::Resize(size.columns, size.rows)])?,
        _ => return None,
    })
}

/// Whether a stated purpose speaks only of getting about, or of the question, and so needs no check of its own.
pub(super) fn is_remark(purpose: &[Token], prompt: &Prompt) -> bool {
    let is_plain = |token: &Token| {
        token.is_in(GETTING_ABOUT)
            || (!token.is_quoted && !prompt.is_list() && words::names(&token.word, &prompt.question))
    };
    let is_choice = |token: &Token| {
        prompt
            .buttons
            .iter()
            .chain(&prompt.items)
            .any(|item| item.label.eq_ignore_ascii_case(&token.text) && token.text.len() > 1)
    };
    purpose.iter().all(|token| is_plain(token) && !is_choice(token))
}

/// "Press G to jump to the end"
pub(super) fn keys_for(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    if !is_remark(slots.slot("purpose"), prompt) {
        return Err(pass_over());
    }
    let says = |words: &str| slots.slot("purpose").iter().any(|token| token.is_in(words));
    if names::keys(slots.slot("keys")) == Some(vec![Key::ENTER]) {
        require_agreement(says(GIVING_UP), says("default answer"), prompt)?;
    }
    let presses = names::keys(slots.slot("keys")).into_iter().flatten().map(Action::Press);
    Ok(presses.chain([Action::Require(Check::Reacted)]).collect())
}

/// Enter takes what the prompt has ready, which must be what it is pressed for.
pub(super) fn require_agreement(gives_up: bool, takes_any: bool, prompt: &Prompt) -> Result<(), Misfit> {
    let ready = prompt.highlighted().map(|item| &item.label).or(prompt.default.as_ref());
    let ready = ready.map(|ready| ready.to_lowercase()).unwrap_or_default();
    let is_contrary = match words::yes_or_no(&ready) {
        _ if gives_up && prompt.is_list() => {
            !words::is_in(GIVING_UP, &ready) && ready != "no" && prompt.kind != Kind::Checklist
        }
        Some(yes) if gives_up => yes,
        Some(false) => prompt.kind == Kind::Confirm && !takes_any,
        _ => false,
    };
    if is_contrary { Err(Misfit::Wrong(format!("Enter would answer \"{ready}\" here."))) } else { Ok(()) }
}
