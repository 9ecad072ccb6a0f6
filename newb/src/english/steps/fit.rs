//! One reading of a clause, held against the screen: its actions, or why it does not fit.

use super::{Misfit, Setting, lists};
use crate::english::claims::Claim;
use crate::english::names;
use crate::english::pattern::{self, Captures, Match};
use crate::english::token::{Token, written};
use crate::plan::{Action, Check, Item, Kind, Prompt, words};
use crate::terminal::{Key, Size};

pub(super) type Fit = Result<Vec<Action>, Misfit>;

const ENTER: Action = Action::Press(Key::ENTER);

/// What a key may be said to be for with nothing more to check than that it does something.
const GETTING_ABOUT: &str = "jump go move scroll page return get skip advance switch see show view display open close reveal toggle select tick \
    check clear search find leave exit quit continue proceed dismiss submit confirm accept to the a of on out back forward up down left right \
    next previous one more it them that this all end top bottom start beginning line screen field prompt question step tab match item option \
    help menu list file document manual text pager program dialog buttons selection input answer value half further through again filter narrow results matching application app";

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
    keys && field && slots.get("size").is_none_or(|size| written(size).replace(" by ", "x").parse::<Size>().is_ok())
}

pub(super) fn blindly(found: &Match<'_>) -> Option<Vec<Action>> {
    let slots = &found.captures;
    let presses = |keys: Vec<Key>| keys.into_iter().map(Action::Press).collect::<Vec<_>>();
    let reaction = slots.has("purpose").then_some(Action::Require(Check::Reacted));
    Some(match found.meaning {
        _ if slots.has("field") || slots.has("program") => return None,
        "keys" => presses(names::keys(slots.slot("keys"))?).into_iter().chain(reaction).collect(),
        "arrows" => presses(vec![names::key(slots.slot("arrow"))?; slots.get("count").map_or(Some(1), names::count)?]),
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

pub(super) fn fit(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (slots, prompt) = (&found.captures, setting.prompt);
    if !setting.context.is_program(slots.get("program")) {
        return Err(pass_over());
    }
    let press = |key: char| Ok(vec![Action::Press(Key::of(key))]);
    match found.meaning {
        "fill" | "paste" => fill(found, setting),
        "choose" | "tick" | "move_to" | "enter_to_choose" | "space_to_tick" => lists::fit(found, setting),
        "default" => default(slots, prompt),
        "defaults" => defaults(slots.slot("fields"), prompt),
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
        "say_key" if prompt.takes_yes_or_no() => {
            names::key(slots.slot("key")).map(|key| vec![Action::Press(key)]).ok_or_else(pass_over)
        }
        "clear" if !prompt.is_list() || prompt.kind == Kind::Search => Ok(vec![Action::Clear]),
        "nothing" if prompt.kind == Kind::Checklist && !has_ticks => Ok(vec![ENTER]),
        "nothing" if !prompt.is_list() && !slots.has("list") => Ok(vec![ENTER]),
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

fn fill(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let actions = fill_once(found, setting)?;
    Ok(match found.captures.get("second") {
        Some(field) => [actions.clone(), vec![Action::Require(Check::Asks(names::field(field)))], actions].concat(),
        None if found.captures.has("twice") => [actions.clone(), actions].concat(),
        None => actions,
    })
}

fn fill_once(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (slots, prompt) = (&found.captures, setting.prompt);
    let (words, field) = (slots.slot("value"), slots.get("field"));
    // In "Enter project name my app" nothing shows where the name ends.
    let is_delimited = field.is_some_and(|field| {
        !field.as_ptr_range().end.eq(&words.as_ptr()) && !words.as_ptr_range().end.eq(&field.as_ptr())
    });
    if !is_remark(slots.slot("purpose"), prompt) {
        return Err(pass_over());
    }
    let unsure = || Misfit::Unclear("Put the text to type in quotes, as in: Enter 'Alice'.".to_owned());
    let value = names::value(words, is_delimited || slots.has("old"), prompt).ok_or_else(unsure)?;
    let is_marked = words[0].is_quoted || value.parse::<f64>().is_ok();
    if (slots.has("marked") && !is_marked)
        || (slots.has("again") && !slots.has("enter") && prompt.takes_yes_or_no() && words::yes_or_no(&value).is_none())
    {
        return Err(pass_over());
    }
    if slots.has("naming") && !prompt.is_about("name") && !prompt.is_about("title") {
        return Err(Misfit::Wrong(format!("The program is not asking for a name. It asks: {}", prompt.question)));
    }
    let has_one_value = field.is_some_and(|field| field.iter().all(|token| !token.is_quoted) || is_delimited);
    require_field(
        field,
        prompt,
        has_one_value && !slots.has("counted") && (is_marked || is_delimited && words.len() == 1),
    )?;
    if let Some(old) =
        slots.get("old").filter(|old| written(old) != prompt.value && Some(written(old)) != prompt.default)
    {
        require_field(Some(old), prompt, is_marked)?;
    }
    let (is_typed, submits) =
        (slots.count("submit") == 0 || slots.has("enter") && slots.count("submit") == 1, slots.has("submit"));
    let is_one_key = value.chars().count() == 1;
    let item = prompt.item(&value).or_else(|| prompt.item_for(words::yes_or_no(&value)?));
    match (found.meaning, prompt.kind, item) {
        ("paste", ..) => return Ok([Action::Paste(value)].into_iter().chain(submits.then_some(ENTER)).collect()),
        (_, Kind::Menu | Kind::Search | Kind::Checklist | Kind::Numbered, Some(item))
            if submits && !is_typed && !(is_one_key && item.key.is_some()) =>
        {
            return Ok(vec![Action::Choose(item.label.clone())]);
        }
        (_, Kind::Menu | Kind::Checklist, None) if submits && !is_typed && !is_one_key => {
            return Err(lists::missing(words, setting));
        }
        _ => {}
    }
    if let Some(yes) = words::yes_or_no(&value).filter(|_| submits && !words[0].is_quoted && !is_typed && !is_one_key) {
        let wrong = || {
            Misfit::Wrong(format!(
                "The question is \"{}\", which does not take yes or no.\nTo type the word, put it in quotes.",
                prompt.question
            ))
        };
        return prompt.takes_yes_or_no().then(|| vec![Action::Confirm(yes)]).ok_or_else(wrong);
    }
    let replaces = slots.has("replace") || (setting.is_prefilled && !is_typed && prompt.kind == Kind::Text);
    let typing = if submits { Action::Answer(value) } else { Action::Type(value) };
    Ok(replaces.then_some(Action::Clear).into_iter().chain([typing]).collect())
}

/// "Accept the default", "the default port", "the default of 22", "the default port 22".
fn default(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    require_field(slots.get("field"), prompt, !slots.has("shown"))?;
    let detail: Vec<Token> = slots
        .slot("detail")
        .iter()
        .filter(|token| !token.is_in("of , preselected value answer choice option selection one item setting"))
        .cloned()
        .collect();
    let shown = prompt.highlighted().map(|item| &item.label).or(prompt.default.as_ref()).unwrap_or(&prompt.value);
    let is_shown = |words: &[Token]| {
        let said = written(words);
        let said = said.trim_matches(['(', ')']);
        said.eq_ignore_ascii_case(shown)
            || words::yes_or_no(said).is_some_and(|yes| words::yes_or_no(shown) == Some(yes))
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
        || prompt.text.contains(['[', '('])
        || prompt.text.to_lowercase().contains("default");
    has_default.then(|| vec![ENTER]).ok_or_else(|| {
        Misfit::Wrong(format!("\"{}\" shows no default. To send an empty answer, say: Press Enter.", prompt.text))
    })
}

fn starts_with_a_verb(words: &[Token]) -> bool {
    ["press", "give", "choose", "confirm"].iter().any(|verbs| !pattern::after(verbs, words).is_empty())
}

/// "Accept the defaults for role and quota"
fn defaults(fields: &[Token], prompt: &Prompt) -> Fit {
    let is_name = |part: &[Token]| {
        part.len() <= 4
            && !names::names_any_field(part)
            && !part.iter().any(|token| token.is_in(names::AND) || token.is_in("for all rest then"))
            && !starts_with_a_verb(part)
    };
    let fields = names::list(fields, names::AND, &|part| is_name(part).then(|| names::field(part)))
        .filter(|fields| fields.len() > 1 && prompt.is_about(&fields[0]));
    Ok(fields
        .ok_or_else(pass_over)?
        .into_iter()
        .flat_map(|field| [Action::Require(Check::Asks(field)), ENTER])
        .collect())
}

/// Whether a stated purpose speaks only of getting about, or of the question, and so needs no check of its own.
fn is_remark(purpose: &[Token], prompt: &Prompt) -> bool {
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
fn keys_for(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    if !is_remark(slots.slot("purpose"), prompt) {
        return Err(pass_over());
    }
    let presses = names::keys(slots.slot("keys")).into_iter().flatten().map(Action::Press);
    Ok(presses.chain([Action::Require(Check::Reacted)]).collect())
}

/// A sentence with no verb: a label, a key, "port 8022", "3 sugars", or the question said back as an order.
fn alone(slots: &Captures<'_>, setting: &Setting<'_>) -> Fit {
    let (words, prompt) = (slots.slot("items"), setting.prompt);
    let is_named = |item: &&Item| words.len() > 1 || item.label.eq_ignore_ascii_case(&words[0].text);
    if let Some(item) = names::item(words, prompt)
        .filter(is_named)
        .filter(|_| matches!(prompt.kind, Kind::Menu | Kind::Search | Kind::Numbered))
    {
        return Ok(vec![Action::Choose(item.label.clone())]);
    }
    let opens_question = words::split(&prompt.question).contains(&words[0].word) && words.len() > 1;
    if prompt.takes_yes_or_no()
        && opens_question
        && !words.iter().any(|token| token.is_in("not no never"))
        && prompt.is_about(&written(words))
    {
        return Ok(vec![Action::Confirm(true)]);
    }
    let is_field = |field: &[Token]| !names::names_any_field(field) && prompt.is_about(&written(field));
    let value = match words {
        [only] if only.is_quoted && slots.has("submit") => Some(only.text.clone()),
        [only] if only.text.len() == 1 && !setting.context.reads_lines && !slots.has("submit") => {
            return names::key(words).map(|key| vec![Action::Press(key)]).ok_or_else(pass_over);
        }
        [number, field @ ..] if number.text.parse::<f64>().is_ok() && is_field(field) => Some(number.text.clone()),
        _ => (1..words.len())
            .rev()
            .filter(|&at| is_field(&words[..at]))
            .find_map(|at| names::value(&words[at..], false, prompt)),
    };
    let answer = value.filter(|_| !prompt.is_list()).map(Action::Answer).ok_or_else(pass_over)?;
    Ok(setting.is_prefilled.then_some(Action::Clear).into_iter().chain([answer]).collect())
}

fn search(slots: &Captures<'_>, prompt: &Prompt) -> Fit {
    let query = names::value(slots.slot("value"), false, prompt).ok_or_else(pass_over)?;
    match prompt.kind {
        Kind::Pager => Ok(vec![Action::Answer(format!("/{query}"))]),
        _ if prompt.is_list() => {
            Ok([Action::Type(query)].into_iter().chain(slots.has("submit").then_some(ENTER)).collect())
        }
        _ if prompt.is_about("search") => Ok(vec![Action::Answer(query)]),
        _ => Err(Misfit::Unclear("There is nothing here to search with.".to_owned())),
    }
}

/// "Run 'make'", or "Run ls -l" at a shell's prompt.
fn command(words: &[Token], prompt: &Prompt) -> Fit {
    let is_literal = match words {
        [only] if only.is_quoted => true,
        _ => !words.iter().any(|token| token.is_quoted || token.is_in("the a an it my and then , through")),
    };
    if is_literal && prompt.kind == Kind::Text { Ok(vec![Action::Answer(written(words))]) } else { Err(pass_over()) }
}

/// "Wait for 'Done'", "Check that Lint is ticked".
fn expectation(words: &[Token], waits: bool, setting: &Setting<'_>) -> Fit {
    let has_verb = words.iter().any(|token| {
        !token.is_quoted && !token.is_in(names::AND) && !token.is_in(names::ARTICLES) && !token.is_in(names::ITEM_NOUNS)
    });
    let check = Claim::of(words.to_vec()).check(setting.prompt, setting.context).filter(|_| waits || has_verb);
    check
        .map(|check| vec![Action::Require(check)])
        .ok_or_else(|| Misfit::Unclear("Put what to check in an `expect` of its own.".to_owned()))
}
