//! A step as a trace shows it.

use newb_core::cassette::Masker;
use newb_core::plan::Action;
use newb_core::terminal::Screen;

use super::PartialSecretMask;
use super::marks::{self, Mark};
use crate::flow::Step;

pub(super) struct TracedStep {
    pub masked: Step,
    /// What its last checks rest on, on its screen.
    pub marks: Vec<Mark>,
    /// With their secrets put in, so they are never shown.
    actions: Vec<Action>,
}

impl TracedStep {
    pub(super) fn of(step: Step, masker: &Masker, mask: &PartialSecretMask) -> Self {
        let mut traced = Self { masked: step.masked(masker), marks: Vec::new(), actions: step.actions };
        if let Some(screen) = &step.screen {
            traced.show(screen, mask);
        }
        traced
    }

    /// Makes this screen, which is not masked yet, the step's own.
    pub(super) fn show(&mut self, screen: &Screen, mask: &PartialSecretMask) {
        self.marks = marks::of(self.actions.rsplit(is_input).next().unwrap_or_default(), screen);
        self.masked.screen = Some(mask.apply(screen));
    }

    /// What the checks before its first input rest on, such as the question that it answered.
    pub(super) fn marks_before(&self, before: &Screen) -> Vec<Mark> {
        self.actions.iter().position(is_input).map_or(Vec::new(), |first| marks::of(&self.actions[..first], before))
    }

    /// The program whose screen it has.
    pub(super) fn program(&self) -> Option<usize> {
        self.masked.program
    }

    /// The text, if typing it was the last that the step did.
    pub(super) fn typed(&self) -> Option<&str> {
        match self.actions.last()? {
            Action::Type(text) | Action::Paste(text) => Some(text),
            _ => None,
        }
    }

    /// Whether its first input is one that is sent only to a program that waits for it, as Ctrl+C is not.
    pub(super) fn needs_a_listener(&self) -> Option<bool> {
        let first = self.actions.iter().find(|action| is_input(action))?;
        Some(
            !matches!(first, Action::Press(key) if key.is_signal())
                && !matches!(first, Action::Resize(..) | Action::Signal(_)),
        )
    }
}

fn is_input(action: &Action) -> bool {
    !matches!(action, Action::Require(_))
}
