//! What a model is told of the program: all that a person at its terminal would know.

use newb_core::cassette::Masker;
use newb_core::plan::{Item, Prompt};
use newb_core::terminal::{Console, Screen, Style};
use serde_json::{Value, json};

const SCROLLBACK_LINES: usize = 60;
const EARLIER_STEPS: usize = 20;
const STYLED_RUNS: usize = 80;

/// All of it is masked.
pub(crate) struct Briefing {
    pub screen: Screen,
    /// With the items that are out of view, where that matters.
    pub prompt: Prompt,
    scrollback: Vec<String>,
    state: String,
    command: String,
    earlier: Vec<String>,
}

impl Briefing {
    pub(crate) fn new(
        console: &mut Console,
        mut prompt: Prompt,
        command: &str,
        earlier: &[String],
        masker: &Masker,
    ) -> Self {
        for item in prompt.items.iter_mut().chain(&mut prompt.buttons) {
            (item.label, item.text) = (masker.mask(&item.label), masker.mask(&item.text));
        }
        (prompt.question, prompt.text) = (masker.mask(&prompt.question), masker.mask(&prompt.text));
        let (scrollback, screen) = (masker.mask(&console.scrollback()), console.screen().masked(masker));
        let scrollback: Vec<&str> = scrollback.lines().collect();
        Self {
            scrollback: scrollback[scrollback.len().saturating_sub(SCROLLBACK_LINES)..]
                .iter()
                .map(|line| (*line).to_owned())
                .collect(),
            state: console.state().to_string(),
            command: masker.mask(command),
            earlier: earlier[earlier.len().saturating_sub(EARLIER_STEPS)..]
                .iter()
                .map(|step| masker.mask(step))
                .collect(),
            screen,
            prompt,
        }
    }

    /// All the text that the model has seen of the program.
    pub(super) fn text(&self) -> String {
        format!("{}\n{}", self.scrollback.join("\n"), self.screen)
    }

    pub(super) fn has_typed(&self, text: &str) -> bool {
        self.earlier.iter().any(|step| newb_core::plan::text::shows(step, text))
    }

    /// Those that are empty are left out.
    pub(super) fn fields(&self) -> Vec<(&'static str, Value)> {
        let labels = |is: fn(&Item) -> bool| {
            self.prompt.items.iter().filter(|item| is(item)).map(|item| item.label.as_str()).collect()
        };
        let (row, column) = self.screen.cursor();
        let cursor = json!({ "row": row + 1, "column": column + 1, "on": self.screen.row(row) });
        let fields = [
            ("command", json!(self.command)),
            ("earlier_steps", json!(self.earlier)),
            ("scrolled_off", json!(self.scrollback)),
            ("screen", self.screen.lines().collect()),
            ("cursor", if self.screen.is_cursor_visible() { cursor } else { json!("hidden") }),
            ("styles", self.styles().take(STYLED_RUNS).collect()),
            ("items", labels(|_| true)),
            ("highlighted", labels(|item| item.highlighted)),
            ("ticked", labels(|item| item.ticked == Some(true))),
            ("disabled", labels(|item| item.disabled)),
            ("program", json!(self.state)),
        ];
        fields.into_iter().filter(|(name, value)| *name == "screen" || *value != json!([])).collect()
    }

    /// Each run of text that is not plain, as in `row 3, red bold: failed`.
    fn styles(&self) -> impl Iterator<Item = String> {
        self.screen.rows().iter().enumerate().flat_map(|(index, row)| {
            let cells: Vec<_> = row.cells().collect();
            let runs = cells.chunk_by(|a, b| a.style == b.style).filter(|run| run[0].style != Style::default());
            let runs = runs.map(|run| (run[0].style, run.iter().map(|cell| cell.text).collect::<String>()));
            let written =
                |(style, text): (Style, String)| format!("row {}, {}: {}", index + 1, describe(style), text.trim());
            runs.filter(|(_, text)| text.contains(char::is_alphanumeric)).map(written).collect::<Vec<_>>()
        })
    }
}

fn describe(style: Style) -> String {
    let colors = [("", style.foreground), ("on ", style.background)];
    let colors =
        colors.into_iter().filter_map(|(lead, color)| Some(format!("{lead}{}", newb_core::plan::color_name(color)?)));
    let flags = [
        ("bold", style.bold),
        ("dim", style.dim),
        ("italic", style.italic),
        ("underline", style.underline),
        ("inverse", style.inverse),
        ("struck", style.strikethrough),
    ];
    colors
        .chain(flags.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| name.to_owned()))
        .collect::<Vec<_>>()
        .join(" ")
}
