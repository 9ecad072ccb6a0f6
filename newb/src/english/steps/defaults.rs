//! Readings that take what the prompt has ready.

use super::Misfit;
use super::fit::{ENTER, Fit, pass_over, require_field};
use crate::english::names;
use crate::english::pattern::{self, Captures};
use crate::english::token::{Token, written};
use crate::plan::{Action, Check, Kind, Prompt, words};

/// "Accept the default", "the default port", "the default of 22", "the default port 22".
pub(super) fn default(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    // "Keep the existing config" is no answer to "Overwrite the existing config?".
    if prompt.takes_yes_or_no()
        && (slots.has("bare")
            || (slots.has("detail")
                && !slots.has("plain")
                && words::yes_or_no(&written(slots.slot("detail"))).is_none()
                && !names::names_any_field(slots.slot("detail"))
                && !slots.has("shown")))
    {
        return Err(pass_over());
    }
    require_field(slots.get("field"), prompt, !slots.has("shown") && !slots.has("pressed"))?;
    let detail: Vec<Token> = slots
        .slot("detail")
        .iter()
        .filter(|token| !token.is_in("of , ( ) preselected value answer choice option selection one item setting"))
        .cloned()
        .collect();
    // After "and" comes another clause.
    if detail.first().is_some_and(|first| first.is_in("and but then")) {
        return Err(pass_over());
    }
    let shown = prompt.highlighted().map(|item| &item.label).or(prompt.default.as_ref()).unwrap_or(&prompt.value);
    let is_shown = |words: &[Token]| {
        let said = written(words);
        said.eq_ignore_ascii_case(shown)
            || words::yes_or_no(&said).is_some_and(|yes| words::yes_or_no(shown) == Some(yes))
    };
    if slots.has("shown") {
        return is_shown(&detail).then(|| vec![ENTER]).ok_or_else(pass_over);
    }
    let fits =
        |at: usize| names::is_the_field(&detail[..at], prompt) && (at == detail.len() || is_shown(&detail[at..]));
    if !(0..=detail.len()).any(fits) {
        let reason = format!("The question is \"{}\", and its default is \"{shown}\".", prompt.question);
        let is_name = detail.len() <= 4
            && !detail.iter().any(|token| token.is_in("for and all every each rest remaining everything"));
        return Err(if is_name { Misfit::Wrong(reason) } else { Misfit::Unclear(reason) });
    }
    let has_default = prompt.is_list()
        || !shown.is_empty()
        || (prompt.text.contains(['[', '(']) && prompt.kind != Kind::Confirm)
        || prompt.text.to_lowercase().contains("default");
    has_default.then(|| vec![ENTER]).ok_or_else(|| {
        Misfit::Wrong(format!("\"{}\" shows no default. To send an empty answer, say: Press Enter.", prompt.text))
    })
}

fn starts_with_a_verb(words: &[Token]) -> bool {
    ["press", "give", "choose", "confirm"].iter().any(|verbs| !pattern::after(verbs, words).is_empty())
}

/// "Accept the defaults for role and quota"
pub(super) fn defaults(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    let (fields, count) = (slots.slot("fields"), slots.get("count").and_then(names::count));
    if fields.is_empty() {
        return Ok(vec![ENTER; count.ok_or_else(pass_over)?]);
    }
    let is_name = |part: &[Token]| {
        part.len() <= 4
            && !names::names_any_field(part)
            && !part.iter().any(|token| token.is_in(names::AND) || token.is_in("for all rest then"))
            && !starts_with_a_verb(part)
    };
    let fields = names::list(fields, names::AND, &|part| is_name(part).then(|| names::field(part))).filter(|fields| {
        fields.len() > 1 && count.is_none_or(|count| count == fields.len()) && prompt.is_about(&fields[0])
    });
    Ok(fields
        .ok_or_else(pass_over)?
        .into_iter()
        .flat_map(|field| [Action::Require(Check::Asks(field)), ENTER])
        .collect())
}
