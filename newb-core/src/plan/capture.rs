//! Taking a value from the screen, once no more of it can be on its way.

use super::verify::{Moment, Timing, await_check};
use super::{Action, Check, Search, TextCheck, is_unproven, text};
use crate::base::error::{Error, Result};
use crate::cassette::Masker;
use crate::terminal::Console;

/// Why nothing could be captured with this regular expression.
pub fn capture_fault(pattern: &str) -> Option<String> {
    let has_no_group = text::regex(pattern).is_ok_and(|regex| regex.captures_len() < 2);
    has_no_group.then(|| r"`capture` takes the pattern's first group, and it has none. Put brackets round the value, as in `port (\d+)`.".to_owned())
}

/// Waits as `see_regex` does, and gives the first group of the first match.
pub fn capture(console: &mut Console, pattern: &TextCheck, masker: &Masker) -> Result<String> {
    let Action::Require(check) = Action::Require(Check::SeeRegex(pattern.clone())).expanded(masker) else {
        unreachable!("expanding changes only texts")
    };
    let Check::SeeRegex(pattern) = &check else { unreachable!("expanding changes only texts") };
    if let Some(fault) = check.fault().or_else(|| capture_fault(&pattern.text)) {
        return Err(Error::undecided(fault));
    }
    let regex = text::regex(&pattern.text).map_err(|fault| Error::undecided(fault.to_string()))?;
    let timing = if pattern.times.is_some() { Timing::Absence } else { Timing::Presence };
    await_check(console, timing, |console, moment| {
        check.evaluate(console)?;
        // A line that the cursor has left is whole.
        if moment == Moment::Drawing && (console.screen().cursor().1 > 0 || is_unproven(&check, console)) {
            return Err(String::new());
        }
        let view = if pattern.on_screen { console.screen() } else { console.view() };
        let first = pattern.seen_places(Search::Regex, &view)?.into_iter().next();
        let group = first.and_then(|place| regex.captures_at(&view, place.start)?.get(1));
        Ok(group.map_or("", |group| group.as_str()).to_owned())
    })
}
