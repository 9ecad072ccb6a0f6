//! Waiting for a check to hold. Text that is new may be caught as it flashes by, a state is judged
//! once the program has settled, and absence once it is at rest. On an idle program nothing waits.

use std::time::{Duration, Instant};

use super::{Check, Finding, Scene};
use crate::base::error::{Error, Result};
use crate::terminal::Console;

/// A program can begin to listen without writing anything.
const LOOK_AGAIN: Duration = Duration::from_millis(100);

/// When a check may be judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    /// After any output, and once the program has settled.
    Presence,
    /// Once it has settled.
    State,
    /// Once it is at rest.
    Absence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    /// The program may be part of the way through a frame, or not yet have dealt with the last input.
    Drawing,
    Settled,
}

/// Asks `probe` until it gives a value, or fails with its last reason once time is up or the program
/// is idle. A probe that knows that waiting cannot help gives its failure as the value.
pub(crate) fn await_check<T>(
    console: &mut Console,
    timing: Timing,
    mut probe: impl FnMut(&mut Console, Moment) -> Result<T, String>,
) -> Result<T> {
    let (deadline, mut is_last) = (Instant::now() + console.timeout(), false);
    loop {
        match timing {
            Timing::Presence => {
                if let Some(value) = console.settle_unless(|console| probe(console, Moment::Drawing).ok()) {
                    return Ok(value);
                }
            }
            Timing::State => console.settle(),
            Timing::Absence => console.await_rest()?,
        }
        let why = match probe(console, Moment::Settled) {
            Ok(value) => return Ok(value),
            Err(why) => why,
        };
        if is_last || console.is_finished() || console.is_interrupted() {
            return Err(Error::failed(why));
        }
        if Instant::now() >= deadline {
            return Err(Error::failed(format!("{why} Waited {} s.", console.timeout().as_secs_f64())));
        }
        // It may have become idle only since it was asked, so it is asked once more.
        let until = deadline.min(Instant::now() + LOOK_AGAIN);
        is_last = !console.await_change(until) && Instant::now() < until;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// Until the time-out.
    Full,
    /// Give up as soon as the program is waiting for input.
    WhileWorking,
}

pub(crate) fn verify(console: &mut Console, check: &Check) -> Result<()> {
    watch(console, Patience::Full, |_| check.clone()).1
}

/// As `verify`, for a check that depends on what is on the screen. Also gives the last one made.
pub(crate) fn watch(
    console: &mut Console,
    patience: Patience,
    check_for: impl Fn(&Scene) -> Check,
) -> (Check, Result<()>) {
    let mut check = check_for(&Scene::glimpse(console));
    let is_absence = |check: &Check| check.has(&|check| matches!(check, Check::Not(_) | Check::NothingDone(_)));
    let timing = if is_absence(&check) { Timing::Absence } else { Timing::Presence };
    let result = await_check(console, timing, |console, moment| {
        let mut scene = if moment == Moment::Drawing { Scene::glimpse(console) } else { Scene::of(console) };
        check = check_for(&scene);
        if moment == Moment::Drawing && check.needs_rest() {
            return Err(String::new());
        }
        let inner = if let Check::Not(inner) = &check { inner } else { &check };
        let view = matches!(inner, Check::Exact(_) | Check::Regex(_)).then(|| console.view());
        if let Some(view) = &view {
            let mut places: Vec<_> = match inner {
                Check::Exact(text) => view.match_indices(&**text).map(|(at, text)| at..at + text.len()).collect(),
                Check::Regex(pattern) => super::text::regex(pattern)
                    .iter()
                    .flat_map(|regex| regex.find_iter(view))
                    .map(|found| found.range())
                    .collect(),
                _ => Vec::new(),
            };
            places.retain(|place| !view.is_echo(place.clone()));
            scene.screen = if places.is_empty() { view.without_echo() } else { view.clone() };
        }
        if check.has(&|check| {
            matches!(check, Check::Output(_) | Check::Complaint | Check::HasShown(_) | Check::NothingDone(_))
        }) {
            scene.scrollback = console.scrollback();
        }
        if check.has(&|check| matches!(check, Check::HasShown(_))) {
            scene.written = console.written();
        }
        let whole = || view.as_ref().map_or(Ok(()), |view| view.require_whole());
        match scene.evaluate(&check) {
            Finding::Holds if moment == Moment::Drawing && is_unproven(console, &scene, &check) => Err(String::new()),
            Finding::Holds => Ok(if is_absence(&check) { whole() } else { Ok(()) }),
            Finding::Fails(why) | Finding::Unclear(why) => {
                let is_final = (patience == Patience::WhileWorking && scene.is_asking())
                    || (scene.exit.is_some() && matches!(check, Check::Exit(_)));
                let why = whole().map_or_else(|limit| format!("{why} {limit}"), |()| why.clone());
                if is_final && moment == Moment::Settled { Ok(Err(Error::failed(why))) } else { Err(why) }
            }
        }
    });
    (check, result.flatten())
}

/// The text may be left over from before the last input, or be the start of a longer word.
fn is_unproven(console: &Console, scene: &Scene, check: &Check) -> bool {
    let before = console.screen_at_input().filter(|_| !console.has_reacted());
    let (row, column) = scene.screen.cursor();
    let before_cursor = column.checked_sub(1).and_then(|column| scene.screen.cell(row, column));
    let is_mid_word = before_cursor.is_some_and(|cell| cell.text.starts_with(char::is_alphanumeric));
    let ends_there = |check: &Check| match check {
        Check::Text(text) | Check::Statement(text) | Check::Printed { text, .. } => {
            before_cursor.is_some_and(|cell| text.to_lowercase().ends_with(&cell.text.to_lowercase()))
        }
        _ => false,
    };
    (is_mid_word && check.has(&ends_there))
        || before.is_some_and(|before| Scene::still(before.clone()).evaluate(check) == Finding::Holds)
}
