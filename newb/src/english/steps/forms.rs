//! A clause on a form, which may name any of its fields, and must not send the form before its time.

use super::fit::{ENTER, Fit};
use super::{Clause, Setting};
use crate::english::names;
use crate::plan::Action;

/// `fit` is the clause held against one question.
pub(super) fn fit(clause: &Clause<'_>, setting: &Setting<'_>, fit: impl Fn(&Setting<'_>) -> Fit) -> Fit {
    let form = setting.prompt;
    let slots = &clause.found.captures;
    let is_named = |label: &&String| {
        names::is_the_field(slots.slot("items"), &form.at_field(label)) && !names::names_any_field(slots.slot("items"))
    };
    if let Some(label) =
        form.fields.iter().find(is_named).filter(|_| clause.found.meaning == "move_to" && !slots.has("submit"))
    {
        return Ok(vec![Action::Focus(label.clone())]);
    }
    let elsewhere = |label: &String| {
        let prompt = form.at_field(label);
        let actions = fit(&Setting { prompt: &prompt, is_prefilled: true, ..*setting }).ok()?;
        Some([vec![Action::Focus(label.clone())], actions].concat())
    };
    let actions = fit(setting).or_else(|misfit| form.fields.iter().find_map(elsewhere).ok_or(misfit))?;
    let is_sent = slots.has("joined");
    let typed = |action: Action| match action {
        Action::Answer(text) => [Action::Type(text)].into_iter().chain(is_sent.then_some(ENTER)).collect(),
        action => vec![action],
    };
    Ok(actions.into_iter().flat_map(typed).collect())
}
