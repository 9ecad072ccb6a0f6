//! One test's page: its steps in a list, and for each a panel with its screen and what it has to say.
//! All of it is in the HTML; the script only chooses which panel is shown.

use std::fmt::Write;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use newb_core::base::text;
use newb_core::svg;
use newb_core::terminal::Screen;

use super::detail;
use super::html::{self, Text};
use crate::flow::Step;

const SCRIPT: &str = include_str!("page.js");
/// Screens are cropped to what the test used of them, but not below this.
const LEAST_SHOWN: (usize, usize) = (72, 10);
const MAX_THUMBNAILS: usize = 40;

/// All of it is masked.
pub(super) struct Trace {
    pub name: String,
    pub file: String,
    pub error: Option<String>,
    pub steps: Vec<Step>,
    /// Of the last step's flow, as that ended.
    pub last_screen: Option<Screen>,
    /// File names and contents.
    pub casts: Vec<(String, String)>,
    /// The HTML of the requests, and how many there are.
    pub requests: Option<(String, usize)>,
    /// The way to the index, if there is one.
    pub index: Option<String>,
}

/// A step, or the test's own failure.
#[derive(Default)]
struct Panel<'a> {
    flow: usize,
    number: String,
    verb: &'a str,
    text: &'a str,
    place: String,
    time: String,
    error: Option<&'a str>,
    screen: Option<&'a Screen>,
    cards: String,
}

impl Trace {
    pub(super) fn time(&self) -> Duration {
        let (starts, ends) =
            (self.steps.iter().map(|step| step.time.start), self.steps.iter().map(|step| step.time.end));
        starts.min().zip(ends.max()).map_or(Duration::ZERO, |(start, end)| end - start)
    }

    /// The step that the test failed of, if it was a step's doing.
    pub(super) fn fatal_step(&self) -> Option<usize> {
        let error = self.error.as_ref()?;
        self.steps
            .iter()
            .rposition(|step| step.error.as_ref().is_some_and(|cause| cause.lines().all(|line| error.contains(line))))
    }

    pub(super) fn page(&self) -> String {
        let panels = self.panels();
        let extents = panels.iter().filter_map(|panel| panel.screen).map(svg::extent);
        let size = extents.fold(LEAST_SHOWN, |most, extent| (most.0.max(extent.0), most.1.max(extent.1)));
        let (mut list, mut sections, mut thumbnails) = (String::new(), String::new(), Vec::new());
        for (index, panel) in panels.iter().enumerate() {
            let before = panels[..index].iter().rposition(|earlier| earlier.flow == panel.flow);
            let before = before.filter(|before| panels[*before].screen.is_some());
            let is_news = panel.screen != before.and_then(|before| panels[before].screen);
            if panel.screen.is_some_and(|screen| (is_news && !screen.is_empty()) || panel.error.is_some()) {
                thumbnails.push(panel.thumbnail(index, size));
            }
            list += &panel.list_item(index);
            sections += &panel.section(index, before, size);
        }
        if let Some((table, count)) = &self.requests {
            let _ = write!(list, r##"<a class="more" href="#http"><b>HTTP requests</b><time>{count}</time></a>"##);
            let _ = write!(sections, r#"<section id="http"><h2>HTTP requests</h2>{table}</section>"#);
        }
        let body = format!(
            "{}<div class=\"timeline\">{}</div>\n<div class=\"split\"><nav aria-label=\"Steps\" data-first=\"step-{}\">\n{list}</nav>\n<main>\n{sections}</main></div>",
            self.header(),
            thumbnails[thumbnails.len().saturating_sub(MAX_THUMBNAILS)..].concat(),
            self.fatal_step().unwrap_or(self.first_shown(&panels)),
        );
        html::document(&format!("{} {} · newb", html::outcome(self.error.is_some()).1, self.name), &body, SCRIPT)
    }

    fn first_shown(&self, panels: &[Panel<'_>]) -> usize {
        let told = self.steps.iter().rposition(|step| step.detail.is_some()).filter(|_| self.error.is_none());
        told.unwrap_or(panels.len().saturating_sub(1))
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

    fn panels(&self) -> Vec<Panel<'_>> {
        let mut panels: Vec<Panel<'_>> = self.steps.iter().map(Panel::of).collect();
        for (index, step) in self.steps.iter().enumerate().filter(|(_, step)| step.detail.is_none()) {
            // A grader that fails is read beside the answer that it failed.
            let answered =
                || self.steps[..index].iter().rfind(|earlier| earlier.flow == step.flow && earlier.detail.is_some());
            if let Some(earlier) = step.error.as_ref().filter(|_| step.screen.is_none()).and_then(|_| answered()) {
                panels[index].cards += &detail::cards(earlier);
            }
        }
        if let (Some(error), None) = (&self.error, self.fatal_step()) {
            let last = self.steps.last();
            panels.push(Panel {
                flow: last.map_or(0, |step| step.flow),
                verb: "test",
                text: "failed",
                error: Some(error),
                screen: self.last_screen.as_ref().or(last.and_then(|step| step.screen.as_ref())),
                ..Panel::default()
            });
        }
        panels
    }
}

impl<'a> Panel<'a> {
    fn of(step: &'a Step) -> Self {
        Self {
            flow: step.flow,
            number: step.number.map(|number| number.to_string()).unwrap_or_default(),
            verb: step.verb,
            text: &step.text,
            place: step.place.to_string(),
            time: html::duration(step.time.end - step.time.start),
            error: step.error.as_deref(),
            screen: step.screen.as_ref(),
            cards: detail::cards(step),
        }
    }

    fn label(&self, limit: usize) -> String {
        format!("<b>{}</b> {}", Text(self.verb), Text(&text::shorten(self.text, limit)))
    }

    fn list_item(&self, index: usize) -> String {
        let ((outcome, sign), Self { number, time, .. }) = (html::outcome(self.error.is_some()), self);
        format!(
            "<a class=\"{outcome}\" href=\"#step-{index}\"><i>{sign}</i><small>{number}</small><span>{}</span><time>{time}</time></a>\n",
            self.label(120)
        )
    }

    fn thumbnail(&self, index: usize, size: (usize, usize)) -> String {
        let (outcome, _) = html::outcome(self.error.is_some());
        let picture = picture("", &format!(r##"<use href="#screen-{index}"/>"##), size);
        format!(
            "<a class=\"{outcome}\" href=\"#step-{index}\" tabindex=\"-1\">{picture}<span>{}</span></a>\n",
            self.label(40)
        )
    }

    fn section(&self, index: usize, before: Option<usize>, size: (usize, usize)) -> String {
        let mut body = format!("<h2>{}</h2><p class=\"place\">{}</p>\n", self.label(2000), Text(&self.place));
        body.extend(self.error.map(|error| html::card("failed", "Error", &html::preformatted(error))));
        if let Some(screen) = self.screen {
            let ((columns, rows), title) = (screen.size(), Text(screen.title()));
            let is_about_text = matches!(self.verb, "see" | "see_not" | "expect");
            let spotlight = svg::spotlight(screen, self.text).filter(|_| is_about_text).unwrap_or_default();
            let drawing = format!("<g id=\"screen-{index}\">\n{}</g>{spotlight}", svg::drawing(screen, size));
            let now = picture("after", &drawing, size);
            let (tabs, then) = before.map_or(("", String::new()), |before| {
                let tabs = r#"<button data-show="before">Before</button><button data-show="after">After</button>"#;
                (tabs, picture("before", &format!(r##"<use href="#screen-{before}"/>"##), size))
            });
            let _ = writeln!(
                body,
                "<figure><figcaption>{tabs}<span>{columns}×{rows} {title}</span><button data-save>Save SVG</button></figcaption>{then}{now}</figure>"
            );
        }
        format!("<section id=\"step-{index}\">{body}{}</section>\n", self.cards)
    }
}

fn picture(class: &str, drawing: &str, size: (usize, usize)) -> String {
    let (width, height) = svg::pixels(size);
    format!(r#"<svg class="{class}" width="{width}" height="{height}" viewBox="0 0 {width} {height}">{drawing}</svg>"#)
}
