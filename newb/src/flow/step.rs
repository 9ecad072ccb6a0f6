//! One step of a test's transcript, and its place in the source.

use std::fmt;
use std::ops::Range;
use std::time::Instant;

use newb_core::cassette::Masker;
use newb_core::plan::Action;
use newb_core::terminal::{Screen, State};

/// A line in a Rust or YAML file, as it is shown to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: String,
    pub line: u32,
}

impl Place {
    #[track_caller]
    pub(crate) fn caller() -> Self {
        let caller = std::panic::Location::caller();
        Self { file: caller.file().to_owned(), line: caller.line() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone)]
pub(crate) struct Step {
    /// Which of the test's flows, from 0.
    pub flow: usize,
    /// The number of the program whose screen it is about. A flow's first program has the flow's.
    pub program: Option<usize>,
    /// From 1. A flow's start and end have none.
    pub number: Option<usize>,
    pub verb: &'static str,
    pub text: String,
    pub place: Place,
    pub time: Range<Instant>,
    /// Who made the plan or the answer: "built-in", or a model's name and whether it was replayed.
    pub by: Option<String>,
    /// What an English sentence came to, a line for each action or check.
    pub plan: Vec<String>,
    /// What a question or an attempt has to tell reports and traces.
    pub detail: Option<serde_json::Value>,
    /// The exact steps that it began, with their secrets put in. A masked step has none.
    pub actions: Vec<Action>,
    /// As the step left it.
    pub screen: Option<Screen>,
    /// Of the program that has that screen.
    pub state: Option<State>,
    /// The cause alone, without the place and the screen.
    pub error: Option<String>,
}

impl Step {
    pub(crate) fn masked(&self, masker: &Masker) -> Self {
        let mut detail = self.detail.clone();
        detail.iter_mut().for_each(|detail| masker.mask_json(detail));
        Self {
            detail,
            actions: Vec::new(),
            text: masker.mask(&self.text),
            plan: self.plan.iter().map(|line| masker.mask(line)).collect(),
            screen: self.screen.as_ref().map(|screen| screen.masked(masker)),
            error: self.error.as_ref().map(|error| masker.mask(error)),
            ..self.clone()
        }
    }
}

/// A step of a tests file that was not taken, as an earlier one had failed.
#[derive(Clone)]
#[cfg_attr(not(feature = "full"), allow(dead_code))]
pub(crate) struct Unreached {
    pub place: Place,
    /// As YAML.
    pub text: String,
}
