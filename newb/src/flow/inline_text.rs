//! What becomes of a `stdout`, `stderr` or `equals` that is not the real text.

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};

use newb_core::base::error::Result;
use newb_core::base::text;
use newb_core::cassette::Masker;
use newb_core::scenario::{Mismatch, OnMismatch};
use newb_core::whole_text;

use super::review::{Change, ChangeTarget};
use super::run::TestRun;
use super::step::Step;

/// Under `review` a mismatch is offered, and passes. Otherwise its failure says how to accept it.
pub(super) fn judge_texts(
    run: &TestRun,
    step: &Step,
    masker: &Masker,
    judge: impl FnOnce(Option<OnMismatch<'_>>) -> Result<()>,
) -> Result<()> {
    let Some(number) = step.number.filter(|_| run.is_yaml()) else { return judge(None) };
    let is_declined = Cell::new(false);
    let offer = |mismatch: &Mismatch<'_>| {
        let Some(review) = run.review() else {
            is_declined.set(true);
            return false;
        };
        let (key, written, rewritten) =
            (mismatch.key.to_owned(), mismatch.written.to_owned(), with_names(mismatch, masker));
        let change = Change {
            place: step.place.to_string(),
            subject: format!("`{key}` of `{}: {}`", step.verb, text::shorten(&masker.mask(&step.text), 500)),
            old: written.clone(),
            new: rewritten.clone(),
            target: ChangeTarget::Inline { step: number, key, written, rewritten },
        };
        review.offer(change, &run.masker);
        true
    };
    let advice = |cause: &str| format!("{cause}\nTo accept the change, run `newb review`.");
    judge(Some(&offer)).map_err(|error| if is_declined.get() { error.reword(advice) } else { error })
}

/// Puts `${name}` back in the lines that changed, where its value is there no more often than the name was.
fn with_names(mismatch: &Mismatch<'_>, masker: &Masker) -> String {
    let [old, new] = [mismatch.written, &mismatch.rewritten].map(|text| text.split('\n').collect::<HashSet<_>>());
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for line in mismatch.written.split('\n').filter(|line| !new.contains(line)) {
        for name in line.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            *uses.entry(name).or_default() += 1;
        }
    }
    let mut lines: Vec<String> = mismatch.rewritten.split('\n').map(str::to_owned).collect();
    for (name, count) in uses {
        let Some(value) = masker.value(name).map(|value| whole_text::escape(&value)) else { continue };
        let changed = lines.iter().enumerate().filter(|(_, line)| !old.contains(line.as_str()));
        let places: Vec<(usize, usize)> =
            changed.flat_map(|(index, line)| words(line, &value).map(move |at| (index, at))).collect();
        for &(index, at) in places.iter().rev().filter(|_| places.len() <= count) {
            lines[index].replace_range(at..at + value.len(), &format!("${{{name}}}"));
        }
    }
    lines.join("\n")
}

/// Where `value` stands on its own, and is no part of a name or a wildcard.
fn words<'a>(line: &'a str, value: &'a str) -> impl Iterator<Item = usize> {
    line.match_indices(value).map(|(at, _)| at).filter(move |&at| {
        let (before, after) = (&line[..at], &line[at + value.len()..]);
        value.contains(char::is_alphanumeric)
            && !before.ends_with(char::is_alphanumeric)
            && !after.starts_with(char::is_alphanumeric)
            && before.rsplit_once("${").is_none_or(|(_, name)| name.contains('}'))
    })
}
