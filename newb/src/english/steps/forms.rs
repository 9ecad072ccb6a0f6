//! A clause on a form, which may name any of its fields, and must not send the form before its time.

use newb_core::plan::Action;

use super::fit;
use super::misfit::{ENTER, Fit, Setting};
use crate::english::names;
use crate::english::pattern::Match;

pub(super) fn fit(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (form, slots) = (setting.prompt, &found.captures);
    let is_named = |label: &&String| {
        names::is_the_field(slots.slot("items"), &form.at_field(label)) && !names::names_any_field(slots.slot("items"))
    };
    if let Some(label) =
        form.fields.iter().find(is_named).filter(|_| found.meaning == "move_to" && !slots.has("submit"))
    {
        return Ok(vec![Action::Focus(label.clone())]);
    }
    let elsewhere = |label: &String| {
        let actions =
            fit::fit(found, &Setting { prompt: &form.at_field(label), is_prefilled: true, ..*setting }).ok()?;
        Some([vec![Action::Focus(label.clone())], actions].concat())
    };
    let actions = fit::fit(found, setting).or_else(|misfit| form.fields.iter().find_map(elsewhere).ok_or(misfit))?;
    let typed = |action: Action| match action {
        Action::Answer(text) => [Action::Type(text)].into_iter().chain(slots.has("joined").then_some(ENTER)).collect(),
        action => vec![action],
    };
    Ok(actions.into_iter().flat_map(typed).collect())
}
