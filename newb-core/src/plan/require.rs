//! Waiting for an exact check, at the moments that suit its kind.

use super::check::{Search, UNKNOWABLE};
use super::verify::{Moment, Timing, await_check};
use super::{Check, ProgramState, TextCheck};
use crate::base::error::{Error, Result};
use crate::terminal::Console;
use crate::whole_text;

fn timing(check: &Check) -> Timing {
    match check {
        Check::See(text) | Check::SeeRegex(text) | Check::Printed(text) if text.times.is_none() => Timing::Presence,
        Check::Exit(_) | Check::Title(_) => Timing::Presence,
        Check::SeeLine(lines) if lines.last_with.is_empty() => Timing::State,
        Check::Asked { .. } | Check::Items(_) | Check::Item { .. } | Check::Highlighted(_) | Check::Ticked(_) => {
            Timing::State
        }
        Check::Program(ProgramState::Waiting | ProgramState::Reacted | ProgramState::Running) => Timing::State,
        _ => Timing::Absence,
    }
}

pub fn require(console: &mut Console, check: &Check) -> Result<()> {
    if let Some(fault) = check.fault() {
        return Err(Error::undecided(fault));
    }
    if check.is_unknowable() {
        return Err(Error::undecided(UNKNOWABLE));
    }
    let judge = |console: &mut Console, moment: Moment| match (check.evaluate(console), check) {
        (Ok(()), _) if moment == Moment::Drawing && is_unproven(check, console) => Err(String::new()),
        (Err(why), Check::Exit(_)) if moment == Moment::Settled && console.exit().is_some() => {
            Ok(Err(Error::failed(why)))
        }
        (outcome, _) => outcome.map(Ok),
    };
    // While the program draws, nobody reads the reason for a miss.
    let probe = |console: &mut Console, moment: Moment| match (check, moment) {
        (Check::See(text), Moment::Drawing) if !text.may_be_seen(Search::Text, console) => Err(String::new()),
        (Check::SeeRegex(text), Moment::Drawing) if !text.may_be_seen(Search::Regex, console) => Err(String::new()),
        _ => judge(console, moment),
    };
    let outcome = await_check(console, timing(check), probe).flatten();
    outcome.map_err(|error| error.reword(|why| why.to_owned() + &near_miss(check, console)))
}

/// The line that comes closest to a text that is nowhere to be seen.
fn near_miss(check: &Check, console: &mut Console) -> String {
    let Check::See(wanted) = check else { return String::new() };
    let view = console.view();
    if view.contains(&wanted.text) { String::new() } else { whole_text::nearest_line(&wanted.text, &view) }
}

/// The text may be left over from before the last input, or be the start of a longer word or number.
pub fn is_unproven(check: &Check, console: &mut Console) -> bool {
    let (text, search): (&TextCheck, _) = match check {
        Check::See(text) | Check::Printed(text) => (text, Search::Text),
        Check::SeeRegex(text) => (text, Search::Regex),
        Check::Title(_) => return !console.has_reacted(),
        _ => return false,
    };
    let screen = console.screen();
    let (row, column) = screen.cursor();
    let last = column.checked_sub(1).and_then(|column| screen.cell(row, column)).map_or("", |cell| cell.text);
    let may_go_on = last.starts_with(|c: char| c.is_numeric() || text.whole_words && c.is_alphabetic())
        && text.text.to_lowercase().ends_with(&last.to_lowercase());
    let before = console.screen_at_input().filter(|_| !console.has_reacted() && !matches!(check, Check::Printed(_)));
    may_go_on || before.is_some_and(|before| text.places(search, before).is_ok_and(|places| !places.is_empty()))
}
