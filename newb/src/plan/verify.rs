//! Waiting for a check to hold. Text that is new may be caught as it flashes by. Anything else,
//! and text that was there before the last input, is judged only once the program has settled.

use std::time::{Duration, Instant};

use super::{Check, Finding, Scene};
use crate::base::error::{Error, Result};
use crate::terminal::Console;

/// A program can begin to listen without writing anything.
const LOOK_AGAIN: Duration = Duration::from_millis(100);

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
    let deadline = Instant::now() + console.timeout();
    let glimpse = |console: &mut Console| {
        let scene = Scene::glimpse(console);
        let check = check_for(&scene);
        let holds =
            !check.needs_rest() && scene.evaluate(&check) == Finding::Holds && !is_unproven(console, &scene, &check);
        holds.then_some(check)
    };
    loop {
        if let Some(check) = console.settle_unless(glimpse) {
            return (check, Ok(()));
        }
        let mut scene = Scene::of(console);
        let check = check_for(&scene);
        if check.has(&|check| {
            matches!(check, Check::Output(_) | Check::Complaint | Check::HasShown(_) | Check::NothingDone(_))
        }) {
            scene.scrollback = console.scrollback();
        }
        if check.has(&|check| matches!(check, Check::HasShown(_))) {
            scene.written = console.written();
        }
        let finding = scene.evaluate(&check);
        let (Finding::Fails(why) | Finding::Unclear(why)) = finding else { return (check, Ok(())) };
        let is_idle = patience == Patience::WhileWorking && scene.is_asking();
        let is_final = console.is_finished() || (scene.exit.is_some() && matches!(check, Check::Exit(_)));
        if is_idle || is_final || Instant::now() >= deadline {
            let waited = if is_idle || is_final {
                String::new()
            } else {
                format!(" Waited {} s.", console.timeout().as_secs_f64())
            };
            let has_scrolled = matches!(&check, Check::Exact(text) | Check::Text(text) | Check::Statement(text) | Check::Says { text, .. } | Check::Printed { text, .. } if console.scrollback().contains(text));
            let hint =
                if has_scrolled { " It has scrolled off the top; a larger `size` keeps it in view." } else { "" };
            return (check, Err(Error::failed(why + &waited + hint)));
        }
        console.await_change(deadline.min(Instant::now() + LOOK_AGAIN));
    }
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
