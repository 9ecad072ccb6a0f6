//! One test's page: its steps in a list, and for each a panel with its screen and what it has to say.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use newb_core::terminal::{Screen, State};

use super::html::{self, Text};
use super::panel::{Panel, Picture};
use super::pictures::Pictures;
use super::{TracedStep, detail};
use crate::flow::Unreached;

const SCRIPT: &str = concat!(include_str!("pictures.js"), include_str!("page.js"));
const MAX_THUMBNAILS: usize = 40;

/// All that it shows is masked.
pub(super) struct Trace {
    pub name: String,
    pub file: String,
    pub error: Option<String>,
    pub steps: Vec<TracedStep>,
    pub unreached: Vec<Unreached>,
    /// Of the last step's program, as the test left it.
    pub last_screen: Option<(Screen, State)>,
    /// File names and contents.
    pub casts: Vec<(String, String)>,
    /// The HTML of the requests, and how many there are.
    pub requests: Option<(String, usize)>,
    /// The way to the index, if there is one.
    pub index: Option<String>,
}

impl Trace {
    pub(super) fn time(&self) -> Duration {
        let times = || self.steps.iter().map(|step| &step.masked.time);
        let (start, end) = (times().map(|time| time.start).min(), times().map(|time| time.end).max());
        start.zip(end).map_or(Duration::ZERO, |(start, end)| end - start)
    }

    /// The step that the test failed of, if it was a step's doing.
    pub(super) fn fatal_step(&self) -> Option<usize> {
        let error = self.error.as_ref()?;
        let is_told = |cause: &String| cause.lines().all(|line| error.contains(line));
        self.steps.iter().rposition(|step| step.masked.error.as_ref().is_some_and(is_told))
    }

    pub(super) fn page(&self) -> String {
        let mut pictures = Pictures::default();
        let (panels, first) = self.panels(&mut pictures);
        let (mut list, mut sections, mut thumbnails) = (String::new(), String::new(), Vec::new());
        for (index, panel) in panels.iter().enumerate() {
            thumbnails.extend(panel.thumbnail(index));
            list += &panel.list_item(index);
            sections += &panel.section(index, &self.name, index == first);
        }
        if let Some((table, count)) = &self.requests {
            let _ = write!(list, r##"<a class="more" href="#http"><b>HTTP requests</b><time>{count}</time></a>"##);
            let _ =
                write!(sections, r#"<section id="http" tabindex="-1" hidden><h2>HTTP requests</h2>{table}</section>"#);
        }
        let (outcome, sign) = html::outcome(self.error.is_some());
        format!(
            "{}{}<div class=\"timeline\">{}</div>\n<div class=\"split\"><nav aria-label=\"Steps\" data-first=\"step-{first}\">\n{list}</nav>\n<main>\n{sections}</main></div>\n{}\n</html>\n",
            html::head(&format!("{sign} {} · newb", self.name), outcome, SCRIPT),
            self.header(),
            thumbnails[thumbnails.len().saturating_sub(MAX_THUMBNAILS)..].concat(),
            pictures.element(),
        )
    }

    fn header(&self) -> String {
        let (outcome, sign) = html::outcome(self.error.is_some());
        let mut links = String::new();
        for (number, (name, cast)) in (1..).zip(&self.casts) {
            let label = if self.casts.len() > 1 { format!("Asciicast {number}") } else { "Asciicast".to_owned() };
            let (name, data) = (Text(name), BASE64_STANDARD.encode(cast));
            let _ = write!(
                links,
                r#"<a class="button" download="{name}" href="data:application/x-asciicast;base64,{data}">{label}</a>"#
            );
        }
        links.extend(
            self.index.iter().map(|index| format!(r#"<a class="button" href="{}">All tests</a>"#, Text(index))),
        );
        format!(
            "<header><span class=\"badge {outcome}\">{sign} {outcome}</span><h1>{}</h1><p>{} · {}</p>{links}</header>\n",
            Text(&self.name),
            Text(&self.file),
            html::duration(self.time()),
        )
    }

    /// The panels, and the one that the page opens at.
    fn panels(&self, pictures: &mut Pictures) -> (Vec<Panel<'_>>, usize) {
        let (mut panels, mut latest, mut asked) = (Vec::new(), HashMap::<_, Picture<'_>>::new(), HashMap::new());
        for traced in &self.steps {
            let (step, mut panel) = (&traced.masked, Panel::of(&traced.masked));
            if let Some(screen) = &step.screen {
                let before = latest.remove(&traced.program());
                let same = before.as_ref().filter(|before| before.screen == screen).map(|before| before.number);
                let number = same.unwrap_or_else(|| pictures.add(screen));
                let after = Picture { screen, number, state: step.state, marks: traced.marks.clone() };
                latest.insert(traced.program(), after.clone());
                panel.before = before.map(|before| Picture { marks: traced.marks_before(before.screen), ..before });
                panel.after = Some(after);
            }
            match step.verb {
                "ask" => _ = asked.insert(step.flow, step),
                // A grader is read beside the answer that it graded.
                verb if detail::is_grader(verb) => {
                    panel.cards.extend(asked.get(&step.flow).copied().map(detail::cards))
                }
                _ => {}
            }
            panels.push(panel);
        }
        if let (Some(error), None) = (&self.error, self.fatal_step()) {
            let last = self.last_screen.as_ref().map(|(screen, state)| Picture {
                screen,
                number: pictures.add(screen),
                state: Some(*state),
                marks: Vec::new(),
            });
            let shown = || panels.last()?.after.clone().map(|after| Picture { marks: Vec::new(), ..after });
            panels.push(Panel::of_the_test(error, last.or_else(shown)));
        }
        let answered = self.steps.iter().rposition(|step| matches!(step.masked.verb, "ask" | "attempt" | "follow"));
        let first = self.fatal_step().or(answered.filter(|_| self.error.is_none()));
        let first = first.unwrap_or(panels.len().saturating_sub(1));
        panels.extend(self.unreached.iter().map(Panel::unreached));
        (panels, first)
    }
}
