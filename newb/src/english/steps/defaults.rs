//! Readings that take what the prompt has ready.

use newb_core::plan::{Prompt, PromptKind, yes_or_no};

use super::misfit::{ENTER, Fit, Misfit, is_asked, pass_over, require_field};
use super::purpose;
use crate::english::pattern::Captures;
use crate::english::token::{Token, written};
use crate::english::{names, topic};

/// "Accept the default", "the default port", "the default of 22", "the default port 22".
pub(super) fn default(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    // "Keep the existing config" is no answer to "Overwrite the existing config?".
    if prompt.takes_yes_or_no()
        && (slots.has("bare")
            || (slots.has("detail")
                && !slots.has("plain")
                && yes_or_no(&written(slots.slot("detail"))).is_none()
                && !names::names_any_field(slots.slot("detail"))
                && !slots.has("shown")))
    {
        return Err(pass_over());
    }
    require_field(slots.get("field"), prompt, !slots.has("shown") && !slots.has("pressed"))?;
    let detail: Vec<Token> = slots.slot("detail").iter().filter(|token| !token.is("default_noun")).cloned().collect();
    // After "and" comes another clause.
    if detail.first().is_some_and(|first| first.is_in("and but then")) {
        return Err(pass_over());
    }
    let shown = prompt.highlighted().map(|item| &item.label).or(prompt.default.as_ref()).unwrap_or(&prompt.value);
    let is_shown = |words: &[Token]| {
        let said = written(words);
        said.eq_ignore_ascii_case(shown) || yes_or_no(&said).is_some_and(|yes| yes_or_no(shown) == Some(yes))
    };
    // A text may be the user's name or today's date, so it is pinned only where the sentence gives it.
    let is_given = (0..detail.len()).any(|at| is_shown(&detail[at..]));
    let ready = purpose::what_is_ready(prompt).filter(|_| is_given || prompt.is_list() || prompt.takes_yes_or_no());
    let accept = || ready.clone().into_iter().chain([ENTER]).collect();
    if slots.has("shown") {
        return is_shown(&detail).then(accept).ok_or_else(pass_over);
    }
    let fits =
        |at: usize| names::is_the_field(&detail[..at], prompt) && (at == detail.len() || is_shown(&detail[at..]));
    if !(0..=detail.len()).any(fits) {
        let reason = format!("The question is \"{}\", and its default is \"{shown}\".", prompt.question);
        let is_name = detail.len() <= 4 && !detail.iter().any(|token| token.is("not_in_a_name"));
        return Err(if is_name { Misfit::wrong(reason, is_asked(&written(&detail))) } else { Misfit::Unclear(reason) });
    }
    let has_default = prompt.is_list()
        || !shown.is_empty()
        || (prompt.text.contains(['[', '(']) && prompt.kind != PromptKind::Confirm)
        || prompt.text.to_lowercase().contains("default");
    has_default.then(accept).ok_or_else(|| {
        Misfit::wrong(format!("\"{}\" shows no default. To send an empty answer, say: Press Enter.", prompt.text), None)
    })
}

/// "Accept the defaults for role and quota": the questions after this one.
pub(super) fn later_questions(slots: &Captures<'_>, prompt: &Prompt) -> Option<Vec<Option<String>>> {
    let (fields, count) = (slots.slot("fields"), slots.get("count").and_then(names::count));
    if fields.is_empty() {
        return Some(vec![None; count?.checked_sub(1)?]);
    }
    let is_name = |part: &[Token]| {
        part.len() <= 4 && !names::names_any_field(part) && !part.iter().any(|token| token.is("and not_in_a_name verb"))
    };
    let fields = names::list(fields, "and", &|part| is_name(part).then(|| names::field(part)))?;
    let is_all =
        fields.len() > 1 && count.is_none_or(|count| count == fields.len()) && topic::is_about(prompt, &fields[0]);
    is_all.then(|| fields.into_iter().skip(1).map(Some).collect())
}
