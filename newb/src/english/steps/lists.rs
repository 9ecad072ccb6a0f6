//! Readings that name items of a list: choosing, moving to and ticking them.

use newb_core::plan::{Action, Check, Item, ItemState, Prompt, PromptKind, pattern, text, yes_or_no};

use super::misfit::{ENTER, Fit, Misfit, Setting, pass_over, require_field};
use crate::english::names::{self, Position};
use crate::english::pattern::{Captures, Match};
use crate::english::token::{self, Token, written};
use crate::english::{lexicon, topic};

/// Whether yes to this question turns something off, or takes it away.
pub(super) fn turns_off(prompt: &Prompt) -> bool {
    token::words(&prompt.question).iter().any(|word| lexicon::is("turning_off", word))
}

/// What an exact step calls this item.
pub(super) fn label_of(item: &Item, prompt: &Prompt) -> String {
    pattern::escape(&names::name_of(item, prompt))
}

/// Why these words name no item.
pub(super) fn missing(words: &[Token], setting: &Setting<'_>) -> Misfit {
    let prompt = setting.prompt;
    let reason = match prompt {
        _ if !prompt.items.is_empty() => format!("The menu has no such item. It offers: {}", prompt.labels()),
        _ if prompt.is_certain => format!("There is no menu. The program asks: {}", prompt.text),
        _ => "There is no menu on the screen, or nothing shows which of its items is highlighted.".to_owned(),
    };
    let is_missing = |part: &[Token]| match names::item(part, prompt) {
        Some(_) => Some(None),
        None => names::supposed_label(part, prompt).map(Some),
    };
    match names::list(words, "and", &is_missing) {
        _ if prompt.is_list() && !setting.scene.is_whole_list => Misfit::NeedsWholeList,
        Some(labels) => Misfit::wrong(
            reason,
            labels.into_iter().flatten().next().map(|label| Action::Highlight(pattern::escape(&label))),
        ),
        None => Misfit::Unclear(reason),
    }
}

/// "the last two", "all three", "every option", "everything except Ham"
fn all_items<'p>(words: &[Token], prompt: &'p Prompt) -> Option<Vec<&'p Item>> {
    if let [the, end, count, kind @ ..] = words
        && the.is_in("the")
        && end.is_in("first last")
        && names::is_kind_of_item(kind, prompt)
    {
        let place = if end.is_in("first") { Position::FromStart } else { Position::FromEnd };
        return (1..=names::count(std::slice::from_ref(count))?).map(|at| place(at).item_of(prompt)).collect();
    }
    let (all, except) = words.split_at(words.iter().position(|token| token.is_in("except but")).unwrap_or(words.len()));
    let is_all = |token: &Token| names::count(std::slice::from_ref(token)) == Some(prompt.items.len());
    let kind: Vec<Token> = all.iter().skip(1).filter(|token| !token.is_in("of") && !is_all(token)).cloned().collect();
    let spared = if except.is_empty() {
        Vec::new()
    } else {
        names::items(&except[1 + usize::from(except.get(1)?.is_in("for"))..], prompt)?
    };
    let is_meant = |item: &&Item| {
        !item.disabled && spared.iter().all(|spared| spared.place != item.place || spared.label != item.label)
    };
    (all.first()?.is_in("all everything every") && names::is_kind_of_item(&kind, prompt))
        .then(|| prompt.items.iter().filter(is_meant).collect())
}

pub(super) fn fit(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (slots, prompt) = (&found.captures, setting.prompt);
    let words = slots.slot("items");
    if slots.has("single")
        && !matches!(prompt.kind, PromptKind::Menu | PromptKind::Search | PromptKind::Numbered)
        && (prompt.kind != PromptKind::Text || prompt.items.is_empty())
    {
        return Err(pass_over());
    }
    if slots.has("kind") && slots.slot("kind").len() > 1 || found.meaning == "keys_on" && !prompt.is_list() {
        return Err(pass_over());
    }
    if slots.has("ready") {
        let item = prompt.highlighted().ok_or_else(pass_over)?;
        return Ok(vec![Action::Require(Check::Highlighted(label_of(item, prompt))), ENTER]);
    }
    let may_scroll = prompt.is_list() && !setting.scene.is_whole_list;
    if slots.has("referred") {
        return if may_scroll { Err(Misfit::NeedsWholeList) } else { referred(slots.slot("reason"), prompt) };
    }
    let by_label = names::list(words, "and", &|part| {
        names::labels(part, prompt).iter().find(|label| prompt.matching(&written(label)).1).map(|_| ())
    });
    // A place, or part of a label, may stand for an item that is out of view.
    let is_unsure = by_label.is_none() && (names::speaks_of_places(words) || names::items(words, prompt).is_some());
    if may_scroll && (is_unsure || slots.has("only")) {
        return Err(Misfit::NeedsWholeList);
    }
    let Some(items) =
        names::items(words, prompt).or_else(|| all_items(words, prompt)).filter(|items| !items.is_empty())
    else {
        return without_an_item(found, setting);
    };
    require_field(slots.get("field"), prompt, true)?;
    // "Salt and pepper" may be one item or two.
    let each = words.split(|token| token.is("and")).map(|part| prompt.item(&written(part))).collect::<Option<Vec<_>>>();
    if let Some(each) = each.filter(|each| each.len() > items.len() && prompt.kind == PromptKind::Checklist) {
        super::misfit::require_same(&ticks(&items, slots, prompt), &ticks(&each, slots, prompt), prompt)?;
    }
    let has_boxes = prompt.kind == PromptKind::Checklist || (items.len() > 1 && prompt.kind == PromptKind::Search);
    let required = |item: &Item| Action::Require(Check::Highlighted(label_of(item, prompt)));
    match (found.meaning, &items[..]) {
        ("enter_to_choose", [item]) if !has_boxes && prompt.is_list() => Ok(vec![required(item), ENTER]),
        ("enter_to_choose", _) if has_boxes => {
            let labels = items.iter().map(|item| label_of(item, prompt)).collect();
            Ok(vec![Action::Require(Check::Ticked(labels)), ENTER])
        }
        ("keys_on", [item]) if prompt.is_list() => {
            let presses = names::keys(slots.slot("keys")).into_iter().flatten().map(Action::Press);
            Ok([Action::Highlight(label_of(item, prompt))].into_iter().chain(presses).collect())
        }
        ("choose", [item]) if slots.has("by_key") => {
            let key = item.key.clone().ok_or_else(pass_over)?;
            Ok(vec![if slots.has("submit") { Action::Answer(key) } else { Action::Type(key) }])
        }
        ("choose", [item]) if slots.has("held") && !has_boxes => Ok(vec![Action::Highlight(label_of(item, prompt))]),
        ("space_to_tick", [item]) if item.ticked.is_some() => {
            Ok([vec![required(item)], ticks(&items, slots, prompt)].concat())
        }
        ("leave", _) => {
            let is = if slots.has("untick") { ItemState::Unticked } else { ItemState::Ticked };
            Ok(confirmed(
                items.iter().map(|item| Action::Require(Check::Item { text: label_of(item, prompt), is })).collect(),
                slots,
            ))
        }
        ("by_number", [item]) => match item.key.clone().filter(|key| *key == written(slots.slot("count"))) {
            Some(key) => Ok(vec![if slots.has("submit") { Action::Answer(key) } else { Action::Type(key) }]),
            None => Err(Misfit::wrong(format!("That is not the number of \"{}\".", item.label), None)),
        },
        ("move_to", [_]) if slots.has("tick") || slots.has("toggle") => Ok(ticks(&items, slots, prompt)),
        ("move_to", [item]) if prompt.is_list() => {
            let confirms = slots.has("submit").then_some(if has_boxes && slots.count("submit") == 1 {
                Action::Tick(label_of(item, prompt))
            } else {
                ENTER
            });
            Ok([Action::Highlight(label_of(item, prompt))].into_iter().chain(confirms).collect())
        }
        ("choose", _) if has_boxes => Ok(confirmed(ticks(&items, slots, prompt), slots)),
        ("choose", [item]) => Ok(vec![Action::Choose(label_of(item, prompt))]),
        ("tick", _) if slots.has("others") => {
            let others = names::items(slots.slot("others"), prompt).ok_or_else(pass_over)?;
            let kept = others
                .into_iter()
                .map(|item| Action::Require(Check::Item { text: label_of(item, prompt), is: ItemState::Ticked }));
            Ok(confirmed(kept.chain(ticks(&items, slots, prompt)).collect(), slots))
        }
        ("tick", _) if prompt.kind == PromptKind::Search || items.iter().all(|item| item.ticked.is_some()) => {
            Ok(confirmed(ticks(&items, slots, prompt), slots))
        }
        ("tick", _) => Err(Misfit::Unclear("This list has no boxes to tick.".to_owned())),
        _ => Err(pass_over()),
    }
}

/// "We want the Pro plan, so pick that": the one item that the reason names.
fn referred(reason: &[Token], prompt: &Prompt) -> Fit {
    let said = written(reason);
    let named: Vec<&Item> = prompt.items.iter().filter(|item| text::shows(&said, &item.label)).collect();
    let longest = named.iter().max_by_key(|item| item.label.len()).filter(|longest| {
        named.iter().all(|item| text::shows(&longest.label, &item.label))
            && prompt.kind != PromptKind::Checklist
            && !reason
                .iter()
                .any(|token| token.is("condition relative modifier") && !longest.label.contains(&token.text))
    });
    let item = longest.ok_or_else(|| Misfit::Unclear("Say which item, as in: Select 'Library'.".to_owned()))?;
    Ok(vec![Action::Choose(label_of(item, prompt))])
}

fn confirmed(mut actions: Vec<Action>, slots: &Captures<'_>) -> Vec<Action> {
    actions.extend(slots.has("submit").then_some(ENTER));
    actions
}

fn ticks(items: &[&Item], slots: &Captures<'_>, prompt: &Prompt) -> Vec<Action> {
    let named = items.iter().map(|item| match item.ticked {
        _ if slots.has("untick") => Action::Untick(label_of(item, prompt)),
        Some(true) if slots.has("toggle") => Action::Untick(label_of(item, prompt)),
        _ => Action::Tick(label_of(item, prompt)),
    });
    let spares = slots.slot("items").iter().any(|token| token.is_in("except but"));
    let is_extra = |other: &&Item| {
        (slots.has("only") || spares)
            && !slots.has("untick")
            && other.ticked == Some(true)
            && items.iter().all(|item| item.text != other.text)
    };
    named.chain(prompt.items.iter().filter(is_extra).map(|item| Action::Untick(label_of(item, prompt)))).collect()
}

/// The words may name a button, a switch, or an item of a list that cannot be read until it moves.
fn without_an_item(found: &Match<'_>, setting: &Setting<'_>) -> Fit {
    let (slots, prompt) = (&found.captures, setting.prompt);
    let words = slots.slot("items");
    let labels: Vec<String> = names::labels(words, prompt).into_iter().map(written).collect();
    let button =
        prompt.buttons.iter().find(|button| labels.iter().any(|label| label.eq_ignore_ascii_case(&button.label)));
    let answer = labels.iter().find_map(|label| yes_or_no(label)).filter(|_| prompt.takes_yes_or_no());
    let label = names::supposed_label(words, prompt).filter(|_| prompt.items.is_empty() && !slots.has("field"));
    match (found.meaning, button, answer, label) {
        ("choose", Some(button), ..) => Ok(vec![Action::Choose(pattern::escape(&button.label))]),
        ("choose", _, Some(yes), _) => {
            require_field(slots.get("field"), prompt, true).map(|()| vec![Action::Confirm(yes)])
        }
        ("tick", ..)
            if prompt.takes_yes_or_no()
                && !turns_off(prompt)
                && !slots.has("toggle")
                && topic::is_about(prompt, &written(words)) =>
        {
            Ok(vec![Action::Confirm(!slots.has("untick"))])
        }
        ("choose", .., Some(label)) if slots.has("click") && setting.scene.has_mouse => Ok(vec![Action::Click(label)]),
        ("choose", .., Some(label)) if !slots.has("click") && prompt.value.is_empty() && !setting.scene.reads_lines => {
            Ok(vec![Action::Choose(pattern::escape(&label))])
        }
        ("choose", ..) if slots.has("single") && setting.scene.is_whole_list => Err(pass_over()),
        ("choose", ..) if slots.has("click") && !prompt.is_list() => Err(pass_over()),
        _ => Err(missing(words, setting)),
    }
}
