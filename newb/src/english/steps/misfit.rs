//! Why a reading of a step does not fit the screen, and the tests that all kinds of reading share.

use newb_core::plan::pattern::escape;
use newb_core::plan::{Action, Check, Prompt, yes_or_no};
use newb_core::terminal::Key;

use crate::english::scene::Scene;
use crate::english::token::Token;
use crate::english::{names, topic};

/// Why no reading fits the screen.
#[derive(Clone, Debug)]
pub(crate) enum Misfit {
    /// The words are not understood, or do not say enough. The reason may be empty.
    Unclear(String),
    /// They are understood, and name something that is not on the screen. The exact step fails for the same reason.
    Wrong(String, Option<Box<Action>>),
    /// Two readings differ.
    Ambiguous(String),
    /// They may name items that are out of view.
    NeedsWholeList,
}

impl Misfit {
    pub(super) fn wrong(reason: String, step: impl Into<Option<Action>>) -> Self {
        Self::Wrong(reason, step.into().map(Box::new))
    }

    pub(super) fn rank(&self) -> usize {
        match self {
            Self::Unclear(reason) => usize::from(!reason.is_empty()),
            Self::Wrong(..) => 2,
            Self::Ambiguous(_) | Self::NeedsWholeList => 3,
        }
    }
}

/// The question that a clause meets, which on a form may be another than the one in focus.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub prompt: &'a Prompt,
    /// The field holds text that the test did not type.
    pub is_prefilled: bool,
    pub scene: &'a Scene<'a>,
}

pub(super) type Fit = Result<Vec<Action>, Misfit>;

pub(super) const ENTER: Action = Action::Press(Key::ENTER);

/// A reading that is simply not the right one, and has nothing to tell the author.
pub(super) fn pass_over() -> Misfit {
    Misfit::Unclear(String::new())
}

pub(super) fn takes_no_yes_or_no(prompt: &Prompt, is_yes: bool, advice: &str) -> Misfit {
    Misfit::wrong(
        format!("The question is \"{}\", which does not take yes or no.{advice}", prompt.question),
        Action::Confirm(is_yes),
    )
}

pub(super) fn is_asked(name: &str) -> Action {
    Action::Require(Check::Asked { text: escape(name), whole: false })
}

/// `is_sure` says that these words are known to be a field's name, whatever is on the screen.
pub(super) fn require_field(field: Option<&[Token]>, prompt: &Prompt, is_sure: bool) -> Result<(), Misfit> {
    let Some(field) = field.filter(|field| !names::is_the_field(field, prompt)) else { return Ok(()) };
    let name = names::field(field);
    let reason = match prompt.question.as_str() {
        "" => format!("The program is not asking for \"{name}\". It asks nothing that newb can read as a question."),
        question => format!(
            "The program is not asking for \"{name}\". It asks: {question}\nIf that is what you mean, use its words."
        ),
    };
    let is_name = !field.iter().any(|token| token.is("not_in_a_name"));
    Err(if is_sure && is_name { Misfit::wrong(reason, is_asked(&name)) } else { Misfit::Unclear(reason) })
}

/// Two readings of the same words must come to the same thing.
pub(super) fn require_same(first: &[Action], second: &[Action], prompt: &Prompt) -> Result<(), Misfit> {
    let confirm = |is_yes: bool| match prompt.highlighted() {
        Some(item) if yes_or_no(&item.label) == Some(is_yes) => vec![ENTER],
        _ => vec![Action::Confirm(is_yes)],
    };
    let is_item_for = |is_yes: bool, label: &str| prompt.item_for(is_yes).is_some_and(|item| item.label == label);
    let effect = |action: &Action| match action {
        Action::Require(_) => Vec::new(),
        Action::Answer(text) | Action::Choose(text) if prompt.takes_yes_or_no() && yes_or_no(text).is_some() => {
            confirm(yes_or_no(text) == Some(true))
        }
        Action::Choose(label) if is_item_for(true, label) || is_item_for(false, label) => {
            confirm(is_item_for(true, label))
        }
        Action::Choose(label) | Action::Answer(label) if prompt.item(label).is_some() => {
            let away =
                prompt.item(label).filter(|item| !item.highlighted && prompt.default.as_ref() != Some(&item.label));
            away.map(|item| Action::Highlight(item.label.clone())).into_iter().chain([ENTER]).collect()
        }
        Action::Highlight(label) if prompt.item(label).is_some_and(|item| item.highlighted) => Vec::new(),
        Action::Answer(text) if prompt.default.as_ref() == Some(text) || prompt.value == *text => vec![ENTER],
        Action::Confirm(is_yes) => confirm(*is_yes),
        action => vec![action.clone()],
    };
    let [one, other] = [first, second].map(|actions| actions.iter().flat_map(effect).collect::<Vec<_>>());
    let written = |actions: &[Action]| actions.iter().map(Action::to_string).collect::<Vec<_>>().join("\n");
    let both = || {
        format!(
            "This step can be read in two ways. Write the one that you mean:\n{}\nor\n{}",
            written(first),
            written(second)
        )
    };
    (one == other).then_some(()).ok_or_else(|| Misfit::Ambiguous(both()))
}

/// Whether the question that is waiting goes by this name.
pub(crate) fn require_question(name: &str, prompt: &Prompt) -> Result<(), Misfit> {
    let reason = || format!("The program is not asking for \"{name}\". It asks: {}", prompt.question);
    topic::is_about(prompt, name).then_some(()).ok_or_else(|| Misfit::wrong(reason(), is_asked(name)))
}
