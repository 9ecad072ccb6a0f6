//! Claims about how the program ended.

use crate::english::names;
use crate::english::pattern::Captures;
use crate::plan::Check;

/// A program that was cancelled has not completed, whatever its status.
pub(super) fn completion() -> Check {
    let stops = ["cancelled", "canceled", "aborted"].map(|word| Check::Text(word.to_owned()).not());
    Check::All([Check::Exit(0)].into_iter().chain(stops).collect())
}

pub(super) fn exit(slots: &Captures<'_>) -> Option<Check> {
    let status = slots.get("status").and_then(names::count).map(|status| Check::Exit(status as i32));
    // A program may abort with any status, but not "abort" by finishing its work.
    let is_bad = slots.has("error") || (slots.has("sour") && status.is_none());
    let manner = [slots.has("clean").then_some(Check::Exit(0)), is_bad.then_some(Check::ExitedWithError)];
    let parts: Vec<Check> = status.into_iter().chain(manner.into_iter().flatten()).collect();
    Some(match (&parts[..], slots.has("not")) {
        ([] | [Check::Exit(0)], false) if slots.has("done") => completion(),
        ([], false) => Check::Exited,
        ([], true) => Check::Exited.not(),
        (_, false) => Check::all(parts),
        ([Check::Exit(0)], true) => Check::ExitedWithError,
        ([Check::ExitedWithError], true) => Check::Exit(0),
        (_, true) => Check::all(parts).not(),
    })
}
