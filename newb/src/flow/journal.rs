//! A flow's part of the transcript: each step, where it stands, and what came of it.

use std::sync::Arc;
use std::time::Instant;

use newb_core::base::error::Result;
use newb_core::plan::Action;
use newb_core::terminal::{Console, Screen};
use parking_lot::Mutex;

use super::step::{Place, Step};
use super::{TestRun, failure};

/// Screens older than this many steps are let go, so that a long test stays small. Large ones go sooner.
const SCREENS_KEPT: usize = 500;
const SCREEN_BYTES_KEPT: usize = 48 << 20;

/// Clones write to the same flow, so a value that a verb returns can add steps of its own.
#[derive(Clone)]
pub(crate) struct Journal {
    run: Arc<TestRun>,
    pub(super) flow: usize,
    opened_at: Place,
    /// Those of the step that is under way.
    actions: Arc<Mutex<Vec<Action>>>,
}

impl Journal {
    pub(super) fn open(run: Arc<TestRun>, opened_at: Place) -> Self {
        Self { flow: run.add_flow(), run, opened_at, actions: Arc::default() }
    }

    pub(crate) fn run(&self) -> &Arc<TestRun> {
        &self.run
    }

    fn last<T>(&self, read: impl FnOnce(&Step) -> T) -> Option<T> {
        self.run.with_steps(|steps| steps.iter().rfind(|step| step.flow == self.flow).map(read))
    }

    pub(crate) fn opening(&self, verb: &'static str, text: &str) -> Step {
        let (text, place) = (text.to_owned(), self.opened_at.clone());
        Step {
            flow: self.flow,
            program: Some(self.flow),
            number: None,
            verb,
            text,
            place,
            time: Instant::now()..Instant::now(),
            by: None,
            plan: Vec::new(),
            detail: None,
            actions: Vec::new(),
            screen: None,
            state: None,
            error: None,
        }
    }

    pub(crate) fn begin(&self, verb: &'static str, text: &str, place: Place) -> Step {
        let number = self.last(|step| step.number).flatten().unwrap_or(0) + 1;
        Step { number: Some(number), place, ..self.opening(verb, text) }
    }

    /// What goes wrong as a flow ends is laid at its last step.
    pub(super) fn ending(&self) -> Step {
        let place = self.last(|step| step.place.clone()).unwrap_or_else(|| self.opened_at.clone());
        Step { place, ..self.opening(failure::END, "") }
    }

    /// The step that is under way begins this exact step.
    pub(crate) fn note(&self, action: &Action) {
        self.actions.lock().push(action.clone());
    }

    /// Adds to the list of this name in the detail of the flow's step with this number.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn add_detail(&self, number: Option<usize>, list: &str, item: serde_json::Value) {
        self.run.with_steps(|steps| {
            let step = steps.iter_mut().rfind(|step| step.flow == self.flow && step.number == number);
            if let Some(serde_json::Value::Object(detail)) = step.and_then(|step| step.detail.as_mut())
                && let Some(items) = detail.entry(list).or_insert_with(|| serde_json::json!([])).as_array_mut()
            {
                items.push(item);
            }
        });
    }

    /// Writes the step down. An error comes back as the whole, masked failure text.
    pub(crate) fn end<T>(&self, mut step: Step, result: Result<T>, mut console: Option<&mut Console>) -> Result<T> {
        step.actions = std::mem::take(&mut self.actions.lock());
        step.state =
            console.as_mut().map(|console| if result.is_err() { console.state() } else { console.known_state() });
        let note = console.as_ref().filter(|_| result.is_err()).and_then(|console| console.fallback_note());
        let result = result.map_err(|error| match note {
            Some(note) => error.reword(|cause| format!("{cause}\n{note}")),
            None => error,
        });
        // A check knew the echo of input from output, and so must whoever shows what it rests on.
        let has_checked = matches!(step.actions.last(), Some(Action::Require(_)));
        step.screen = console.map(|console| if has_checked { console.screen_with_echoes() } else { console.screen() });
        step.time.end = Instant::now();
        step.error = result.as_ref().err().map(ToString::to_string);
        let result = result.map_err(|error| {
            let earlier: Vec<Step> = self.run.steps().into_iter().filter(|step| step.flow == self.flow).collect();
            error.reword(|_| failure::describe(&step.masked(&self.run.masker), &earlier))
        });
        self.run.tell_listener(&step);
        self.run.with_steps(|steps| {
            let kept = SCREENS_KEPT.min(SCREEN_BYTES_KEPT / step.screen.as_ref().map_or(1, Screen::memory).max(1));
            let old = steps.iter_mut().rev().take(SCREENS_KEPT).skip(kept.saturating_sub(1));
            old.for_each(|old| old.screen = None);
            steps.push(step);
        });
        result.inspect_err(|error| self.run.raise(error))
    }
}
