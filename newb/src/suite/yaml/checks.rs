//! The exact checks in a tests file: the forms of their values, and the check that a step comes to.

use newb_core::plan::{Check, ItemState, LineCheck, ProgramState, Status, TextCheck};
use newb_core::scenario::{ContentCheck, FileCheck, Run};
use serde_json::{Value as Json, json};

use super::forms::{Any, Form, Reading, Text, parsed};
use super::keys::Details;
use super::scenario::Fragments;
use super::tree::Node;
use super::values::Pattern;
use super::verbs::Verb;
use crate::flow::Reader;

/// A form that is one of a few words.
macro_rules! words {
    ($form:ty, $($word:literal => $value:expr),+) => {
        impl Form for $form {
            fn read(key: &str, node: &Node) -> Reading<Self> {
                let wanted = [$(concat!("`", $word, "`")),+].join(" or ");
                parsed(key, node, &wanted, |text| match text.to_lowercase().as_str() {
                    $($word => Some($value),)+
                    _ => None,
                })
            }

            fn schema() -> Json {
                json!({"enum": [$($word),+]})
            }
        }
    };
}

words!(Reader, "model" => Self::Model);
words!(ProgramState, "running" => Self::Running, "waiting" => Self::Waiting, "reacted" => Self::Reacted);
words!(ItemState, "listed" => Self::Listed, "absent" => Self::Absent, "available" => Self::Available, "disabled" => Self::Disabled, "ticked" => Self::Ticked, "unticked" => Self::Unticked);

impl Form for Status {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        parsed(key, node, "a whole number from 0 to 255, `nonzero` or `any`", |text| {
            match text.to_lowercase().as_str() {
                "nonzero" | "non-zero" => Some(Self::Nonzero),
                "any" => Some(Self::Any),
                number => number.parse::<u8>().ok().map(|status| Self::Is(status.into())),
            }
        })
    }

    fn schema() -> Json {
        json!({"anyOf": [u8::schema(), {"enum": ["nonzero", "any"]}, super::cases::parameter_schema()]})
    }
}

fn texts(list: &[Text]) -> Vec<String> {
    list.iter().map(|text| text.0.clone()).collect()
}

/// The check that a verb and the keys beside it come to, if it is one.
pub(super) fn check(verb: &Verb, details: &Details) -> Option<Check> {
    let on_screen = details.on_screen.unwrap_or(false);
    let text = |text: &str| TextCheck {
        text: text.to_owned(),
        whole_words: details.whole_words.unwrap_or(false),
        any_case: details.any_case.unwrap_or(false),
        on_screen,
        times: details.times,
        after: details.after.clone().map(|after| after.0),
        color: details.color.clone().map(|name| name.0),
        background: details.background.clone().map(|name| name.0),
        bold: details.bold,
        underline: details.underline,
        inverse: details.inverse,
    };
    let lines = |lines: &[Text]| LineCheck {
        lines: lines.iter().flat_map(|text| text.0.lines()).map(str::to_owned).collect(),
        last_with: details.last_with.as_ref().map(|Any(words)| texts(words)).unwrap_or_default(),
        on_screen,
    };
    Some(match verb {
        Verb::See(own) => Check::See(text(&own.0)),
        Verb::SeeRegex(own) => Check::SeeRegex(text(&own.0)),
        Verb::SeeNot(own) => Check::SeeNot(text(&own.0)),
        Verb::Printed(own) => Check::Printed(text(&own.0)),
        Verb::NeverPrinted(own) => Check::NeverPrinted(text(&own.0)),
        Verb::SeeLine(own) => Check::SeeLine(lines(own)),
        Verb::SeeLines(Any(own)) => Check::SeeLines(lines(own)),
        Verb::LastLine(own) => Check::LastLine(own.0.clone()),
        Verb::Asked(own) => Check::Asked { text: own.0.clone(), whole: details.whole.unwrap_or(false) },
        Verb::Items(Any(labels)) => Check::Items(texts(labels)),
        Verb::Item(label) => Check::Item { text: label.0.clone(), is: details.is.unwrap_or(ItemState::Listed) },
        Verb::Highlighted(label) => Check::Highlighted(label.0.clone()),
        Verb::Ticked(Any(labels)) => Check::Ticked(texts(labels)),
        Verb::Title(own) => Check::Title(own.0.clone()),
        Verb::Program(state) => Check::Program(*state),
        Verb::Exit(status) => Check::Exit(*status),
        _ => return None,
    })
}

fn content(
    equals: Option<String>,
    contains: Fragments,
    excludes: Fragments,
    regexes: Option<Vec<Pattern>>,
) -> ContentCheck {
    let texts = |fragments: Fragments| fragments.into_iter().flatten().map(|fragment| fragment.0).collect();
    let regexes = regexes.into_iter().flatten().map(|pattern| pattern.0).collect();
    ContentCheck { equals, contains: texts(contains), excludes: texts(excludes), regexes }
}

pub(super) fn detailed_run(mut run: Run, details: Details) -> Run {
    let parts = &mut run.parts;
    parts.stdin = details.stdin.unwrap_or_default().into_bytes();
    parts.env =
        details.env.into_iter().flat_map(|env| env.0).map(|(name, value)| (name.into(), value.into())).collect();
    parts.cwd = details.cwd.map(|folder| folder.0.into());
    parts.status = details.status.map_or(parts.status, |status| status.0);
    parts.stdout = content(details.stdout, details.stdout_contains, details.stdout_excludes, details.stdout_regex);
    parts.stderr = content(details.stderr, details.stderr_contains, details.stderr_excludes, details.stderr_regex);
    parts.unordered = details.unordered.unwrap_or(false);
    parts.capture = details.capture.map(|name| name.0);
    run
}

pub(super) fn detailed_file(check: FileCheck, details: Details) -> FileCheck {
    let content = content(details.equals, details.contains, details.excludes, None);
    FileCheck { content, is_unordered: details.unordered.unwrap_or(false), ..check }
}
