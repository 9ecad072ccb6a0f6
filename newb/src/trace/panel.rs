//! One step on a page: its row in the list, its thumbnail and its section.

use newb_core::base::text;
use newb_core::cassette::file_name;
use newb_core::terminal::{Exit, Screen, State};

use super::html::{self, Text};
use super::marks::Mark;
use super::{detail, pictures};
use crate::flow::{Step, Unreached};

const UNREACHED: (&str, &str) = ("unreached", "○");

#[derive(Clone)]
pub(super) struct Picture<'a> {
    pub screen: &'a Screen,
    /// Among the page's `Pictures`.
    pub number: usize,
    pub state: Option<State>,
    pub marks: Vec<Mark>,
}

/// A step, or the test's own failure.
#[derive(Default)]
pub(super) struct Panel<'a> {
    /// Its class, and its sign.
    outcome: (&'a str, &'a str),
    number: Option<usize>,
    verb: &'a str,
    text: &'a str,
    place: String,
    time: String,
    error: Option<&'a str>,
    pub before: Option<Picture<'a>>,
    pub after: Option<Picture<'a>>,
    pub cards: String,
}

impl<'a> Panel<'a> {
    /// Without its screens.
    pub(super) fn of(step: &'a Step) -> Self {
        Self {
            outcome: html::outcome(step.error.is_some()),
            number: step.number,
            verb: step.verb,
            text: &step.text,
            place: step.place.to_string(),
            time: html::duration(step.time.end - step.time.start),
            error: step.error.as_deref(),
            cards: detail::cards(step),
            ..Self::default()
        }
    }

    pub(super) fn of_the_test(error: &'a str, after: Option<Picture<'a>>) -> Self {
        Self {
            outcome: html::outcome(true),
            verb: "test",
            text: "failed",
            error: Some(error),
            after,
            ..Self::default()
        }
    }

    pub(super) fn unreached(step: &'a Unreached) -> Self {
        let first_line = step.text.lines().next().unwrap_or_default().trim_start_matches("- ");
        let (verb, text) = first_line.split_once(": ").unwrap_or(("", first_line));
        Self {
            outcome: UNREACHED,
            verb,
            text,
            place: step.place.to_string(),
            time: "not reached".to_owned(),
            cards: html::card("", "Not reached, as the test had failed", &html::preformatted(&step.text)),
            ..Self::default()
        }
    }

    fn label(&self, limit: usize) -> String {
        format!("<b>{}</b> {}", Text(self.verb), Text(&text::shorten(self.text, limit)))
    }

    pub(super) fn list_item(&self, index: usize) -> String {
        let Self { outcome: (outcome, sign), time, .. } = self;
        let number = self.number.map(|number| number.to_string()).unwrap_or_default();
        format!(
            "<a class=\"{outcome}\" href=\"#step-{index}\"><i>{sign}</i><small>{number}</small><span>{}</span><time>{time}</time></a>\n",
            self.label(120)
        )
    }

    /// Only a failure and a screen that is new have one.
    pub(super) fn thumbnail(&self, index: usize) -> Option<String> {
        let Picture { screen, number, .. } = self.after.as_ref()?;
        let is_new = self.before.as_ref().is_none_or(|before| before.number != *number) && !screen.is_empty();
        (is_new || self.error.is_some()).then(|| {
            format!(
                "<a class=\"{}\" href=\"#step-{index}\" tabindex=\"-1\"><div data-screen=\"{number}\"></div><span>{}</span></a>\n",
                self.outcome.0,
                self.label(40)
            )
        })
    }

    /// The section that the page opens at has its screen as text too, for a viewer that runs no script.
    pub(super) fn section(&self, index: usize, test: &str, is_first: bool) -> String {
        let mut body = format!("<h2>{}</h2><p class=\"place\">{}</p>\n", self.label(2000), Text(&self.place));
        body.extend(self.error.map(|error| html::card("failed", "Error", &html::preformatted(error))));
        if let Some(after) = &self.after {
            let step = self.number.map_or(self.verb.to_owned(), |number| format!("step-{number}"));
            let name = format!("{}-{step}", file_name(test).split('~').next().unwrap_or_default());
            let sides = || self.before.iter().map(|before| ("before", before)).chain([("after", after)]);
            let tabs = r#"<button data-show="before">Before</button><button data-show="after">After</button>"#;
            let text = is_first.then(|| format!("<noscript>{}</noscript>", html::preformatted(after.screen)));
            body += &format!(
                "<figure><figcaption>{}{}<button data-enlarge>Enlarge</button><button data-save>Save SVG</button></figcaption>{}<div class=\"picture\">{}</div></figure>\n",
                if self.before.is_some() { tabs } else { "" },
                sides().map(|(side, picture)| picture.caption(side)).collect::<String>(),
                sides().map(|(side, picture)| picture.place(side, &name)).collect::<String>(),
                text.unwrap_or_default(),
            );
        }
        let hidden = if is_first { "" } else { " hidden" };
        format!("<section id=\"step-{index}\" tabindex=\"-1\"{hidden}>{body}{}</section>\n", self.cards)
    }
}

impl Picture<'_> {
    fn caption(&self, side: &str) -> String {
        let ((columns, rows), title) = (self.screen.size(), Text(self.screen.title()));
        let state = self.state.map(|state| {
            let is_sound = matches!(state, State::Running | State::Listening | State::Exited(Exit::Status(0)));
            format!("<b class=\"badge{}\">{state}</b>", if is_sound { "" } else { " failed" })
        });
        format!("<span class=\"{side}\">{}{columns}×{rows} {title}</span>", state.unwrap_or_default())
    }

    /// Where the script draws it.
    fn place(&self, side: &str, name: &str) -> String {
        let (number, frames) = (self.number, pictures::frames(self.screen, &self.marks));
        format!(
            r#"<div class="picture {side}" data-screen="{number}" data-frames="{frames}" data-name="{name}-{side}"></div>"#
        )
    }
}
