//! Sentences that equal an exact step by their form alone, whatever is on the screen.

use std::sync::LazyLock;

use newb_core::plan::pattern::escape;
use newb_core::plan::{Action, Check, ItemState, LineCheck, ProgramState, Status, TextCheck, literal_line};

use super::names;
use super::pattern::Table;
use super::token;

static ROWS: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("phrasebook.txt")));

/// No row is longer.
const MAX_TOKENS: usize = 8;

/// The exact steps for a sentence of `step`, or with `is_claim` for one of `expect`.
pub(crate) fn look_up(sentence: &str, is_claim: bool, expand: impl Fn(&str) -> String) -> Option<Vec<Action>> {
    let mut tokens = Some(token::split(sentence, expand)).filter(|tokens| tokens.len() <= MAX_TOKENS)?;
    // No word is passed over here.
    tokens.iter_mut().for_each(|token| token.is_adverb = false);
    let found = ROWS.matches(&tokens, <[_]>::is_empty).into_iter().next()?;
    let (slots, row) = (&found.captures, found.meaning);
    let text = slots.get("text").map(|text| text[0].text.clone()).unwrap_or_default();
    let label = escape(&text);
    let action = match (row, is_claim) {
        ("press", false) => {
            let times =
                slots.get("times").or(slots.get("count")).map_or(Some(1), names::count).filter(|times| *times > 0)?;
            return Some(vec![Action::Press(names::key(slots.slot("key"))?); times]);
        }
        ("type", false) => Action::Type(text),
        ("answer", false) => Action::Answer(text),
        ("paste", false) => Action::Paste(text),
        ("choose", false) => Action::Choose(label),
        ("highlight", false) => Action::Highlight(label),
        ("tick", false) => Action::Tick(label),
        ("untick", false) => Action::Untick(label),
        ("yes" | "no", false) => Action::Confirm(row == "yes"),
        ("clear", false) => Action::Clear,
        ("wait", false) | ("see", true) => Action::Require(Check::words(text)),
        (_, false) => return None,
        (_, true) => Action::Require(match row {
            "see_not" => Check::absent(text),
            "printed" => Check::Printed(TextCheck::new(text).whole_words()),
            "never_printed" => Check::NeverPrinted(TextCheck::new(text).any_case()),
            "whole" | "empty" => Check::SeeLines(LineCheck::new(label.lines().map(literal_line))),
            "last_line" => Check::LastLine(label),
            "highlighted" => Check::Highlighted(label),
            "ticked" => Check::item(&text, ItemState::Ticked),
            "unticked" => Check::item(&text, ItemState::Unticked),
            "listed" => Check::item(&text, ItemState::Available),
            "absent" => Check::item(&text, ItemState::Absent),
            "exit" => Check::Exit(Status::Is(names::count(slots.slot("status"))? as i32)),
            "success" => Check::Exit(Status::Is(0)),
            "failure" => Check::Exit(Status::Nonzero),
            "running" => Check::Program(ProgramState::Running),
            _ => return None,
        }),
    };
    Some(vec![action])
}
