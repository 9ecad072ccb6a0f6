//! Readings that press keys.

use newb_core::plan::{Action, Check, ProgramState, Prompt, yes_or_no};
use newb_core::terminal::{Key, Size};

use super::misfit::{ENTER, Fit, pass_over};
use super::purpose;
use crate::english::names;
use crate::english::pattern::{Captures, Match};
use crate::english::token::written;

const REACTS: Action = Action::Require(Check::Program(ProgramState::Reacted));

fn presses(keys: Vec<Key>) -> Vec<Action> {
    keys.into_iter().map(Action::Press).collect()
}

pub(super) fn blindly(found: &Match<'_>) -> Option<Vec<Action>> {
    let slots = &found.captures;
    Some(match found.meaning {
        _ if slots.has("field") || slots.has("program") => return None,
        "keys" => presses(names::keys(slots.slot("keys"))?),
        "arrows" => presses(vec![names::key(slots.slot("arrow"))?; slots.get("count").map_or(Some(1), names::count)?]),
        "chord" => presses(vec![format!("Ctrl+{}", written(slots.slot("key"))).parse().ok()?]),
        "any_key" => vec![ENTER],
        "interrupt" => presses(vec![Key::INTERRUPT]),
        "end_of_input" => presses(vec!["Ctrl+D".parse().ok()?]),
        "page" => presses(vec![if slots.has("back") { "PageUp" } else { "PageDown" }.parse().ok()?]),
        "resize" => {
            let size: Size = written(slots.slot("size")).replace(" by ", "x").parse().ok()?;
            vec![Action::Resize(size.columns, size.rows)]
        }
        _ => return None,
    })
}

/// Whether what the keys are said to be for can be passed over.
fn only_remarks(slots: &Captures<'_>, prompt: &Prompt) -> bool {
    let (aim, has_verb) = (slots.slot("purpose"), slots.has("means"));
    // "Quit with q" is no purpose unless its verb is one that any key might serve.
    let is_a_verb = !has_verb || aim[0].is("refusal consent getting_about");
    let is_bare = || has_verb && aim[1..].iter().all(|token| token.is("small any_field tool_noun"));
    is_a_verb && (purpose::is_a_remark(&aim[usize::from(has_verb)..], prompt) || is_bare())
}

/// "Stop the server with Ctrl+C", which needs no program to be listening.
pub(super) fn interrupt(found: &Match<'_>) -> Option<Vec<Action>> {
    let slots = &found.captures;
    let is_it = found.meaning == "keys_for" && names::keys(slots.slot("keys"))? == [Key::INTERRUPT];
    (is_it && only_remarks(slots, &Prompt::default())).then(|| presses(vec![Key::INTERRUPT]))
}

/// "Press G to jump to the end", "Confirm with y". A key that is for something must do something.
pub(super) fn keys_for(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    let (aim, keys) = (slots.slot("purpose"), names::keys(slots.slot("keys")).ok_or_else(pass_over)?);
    if !only_remarks(slots, prompt) {
        return Err(pass_over());
    }
    let letter = Some(written(slots.slot("keys"))).filter(|letter| letter.len() == 1);
    purpose::require_agreement(
        aim,
        letter.as_deref().and_then(yes_or_no).filter(|_| prompt.takes_yes_or_no()),
        prompt,
    )?;
    // "Confirm with y" submits, whether or not this prompt needs Enter for that.
    if let Some(letter) = letter.filter(|_| slots.has("means") && prompt.takes_yes_or_no() && !prompt.is_list()) {
        return Ok(vec![Action::Answer(letter)]);
    }
    let ready = if keys == [Key::ENTER] { purpose::enter(aim, prompt)? } else { None };
    Ok(ready.into_iter().chain(presses(keys)).chain([REACTS]).collect())
}
