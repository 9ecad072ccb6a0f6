//! Full-screen forms whose controls each have an edge above and below, as Textual draws them.
//! Tab moves between them, and the one in focus has a coloured edge or an inverse label.

use std::ops::Range;

use super::line::Line;
use super::{Item, Look, Prompt, PromptKind, glyph};
use crate::terminal::{Color, Row, Screen, Style};

const TOP: &str = "▔";
const BOTTOM: &str = "▁";
/// A box's mark is always drawn. It counts as there if its colour is this far from the one behind it.
const VISIBLE_CONTRAST: u32 = 180;

struct Widget {
    rows: Range<usize>,
    columns: Range<usize>,
    edge: Style,
    /// Buttons have no sides.
    has_sides: bool,
}

enum Control {
    Field { label: String, value: String },
    List(Vec<Item>),
}

pub(super) struct Form {
    /// Each with its first row, and whether it has the focus.
    controls: Vec<(Control, usize, bool)>,
    buttons: Vec<Item>,
}

fn widgets(screen: &Screen) -> Vec<Widget> {
    let (rows, mut widgets) = (screen.rows(), Vec::new());
    for (top, cells) in rows.iter().enumerate().filter(|(_, cells)| cells.text().contains(TOP)) {
        let columns: Vec<usize> = (0..cells.width()).filter(|column| cells.cell(*column).text == TOP).collect();
        for run in columns.chunk_by(|a, b| a + 1 == *b && cells.cell(*a).style == cells.cell(*b).style) {
            let (left, right) = (run[0], run[run.len() - 1] + 1);
            let bottom = (top + 1..rows.len()).find(|row| [TOP, BOTTOM].contains(&rows[*row].cell(left).text));
            let has_sides = left > 0 && cells.cell(left - 1).text == "▊";
            widgets.extend(bottom.filter(|row| *row > top + 1 && rows[*row].cell(left).text == BOTTOM).map(|bottom| {
                Widget { rows: top + 1..bottom, columns: left..right, edge: cells.cell(left).style, has_sides }
            }));
        }
    }
    widgets
}

/// The columns of each text that a gap sets apart.
fn texts(cells: &Row, columns: Range<usize>) -> Vec<Range<usize>> {
    let shown: Vec<usize> = columns.filter(|column| cells.cell(*column).text != " ").collect();
    shown.chunk_by(|a, b| b - a <= 2).map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

fn contrast(a: Color, b: Color) -> u32 {
    let pair = a.rgb().zip(b.rgb());
    pair.map_or(u32::MAX, |(a, b)| a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum())
}

impl Widget {
    fn has_focus(&self) -> bool {
        let is_coloured = |rgb: [u8; 3]| rgb.iter().any(|level| level.abs_diff(rgb[0]) > 40);
        self.edge.foreground.rgb().is_some_and(is_coloured)
    }

    fn item(&self, screen: &Screen, row: usize, columns: Range<usize>) -> Option<Item> {
        let cells = &screen.rows()[row];
        let first = columns.clone().find(|column| cells.cell(*column).text != " ")?;
        let mark = (cells.cell(first).text == "▐").then(|| cells.cell(first + 1).style);
        let line = Line::read(row, cells, if mark.is_some() { first + 3 } else { first }..columns.end);
        let label = cells.slice(texts(cells, line.start..line.end).into_iter().next()?);
        Some(Item {
            label: label.to_owned(),
            text: line.text().to_owned(),
            highlighted: if self.has_sides {
                line.style().background != self.edge.background
            } else {
                line.style().inverse
            },
            ticked: mark.map(|mark| contrast(mark.foreground, mark.background) > VISIBLE_CONTRAST),
            place: (row, line.start),
            look: Look::of(&line),
            ..Item::default()
        })
    }

    /// The text to its left, or else above it.
    fn caption<'a>(&self, screen: &'a Screen) -> Option<&'a str> {
        let rows = screen.rows();
        let left = self.columns.start - 1;
        let beside = [self.rows.start, self.rows.start - 1].into_iter().filter_map(|row| {
            let columns = texts(&rows[row], 0..left).pop()?;
            Some(rows[row].slice(columns))
        });
        let above = rows[..self.rows.start - 1].iter().rev().take(2);
        // A title bar has a background of its own.
        let ground = rows[self.rows.start].cell(left).style.background;
        let above = above
            .take_while(|row| row.cell(left).style.background == ground)
            .map(|row| row.slice(left..self.columns.end));
        let mut near = beside.chain(above.take_while(|text| !text.contains(BOTTOM))).map(str::trim);
        near.find(|text| text.contains(char::is_alphanumeric) && !text.contains(['▎', '▊']))
    }

    fn control(&self, screen: &Screen) -> Control {
        let items: Vec<Item> =
            self.rows.clone().filter_map(|row| self.item(screen, row, self.columns.clone())).collect();
        let is_typed_in = self.rows.contains(&screen.cursor().0) && self.columns.contains(&screen.cursor().1);
        if items.iter().any(|item| item.ticked.is_some()) || (items.len() > 1 && !is_typed_in) {
            return Control::List(items);
        }
        // The cursor is drawn over a placeholder's first letter.
        let is_placeholder = |item: &&Item| {
            screen
                .cell(item.place.0, item.place.1 + 1)
                .is_some_and(|cell| cell.text != " " && glyph::is_faint(cell.style))
        };
        let placeholder = items.first().filter(is_placeholder).map(|item| item.text.as_str());
        let value = items.first().filter(|_| placeholder.is_none()).map(|item| item.text.clone());
        let label = self.caption(screen).or(placeholder).unwrap_or_default().trim_end_matches(':');
        Control::Field { label: label.to_owned(), value: value.unwrap_or_default() }
    }
}

impl Form {
    pub(super) fn find(screen: &Screen) -> Option<Self> {
        let (boxes, buttons): (Vec<Widget>, Vec<Widget>) =
            widgets(screen).into_iter().partition(|widget| widget.has_sides);
        let labels = |widget: &Widget| {
            let row = widget.rows.start;
            let labels = texts(&screen.rows()[row], widget.columns.clone());
            labels.into_iter().filter_map(|columns| widget.item(screen, row, columns)).collect::<Vec<_>>()
        };
        let control = |widget: &Widget| (widget.control(screen), widget.rows.start, widget.has_focus());
        // A field whose value is refused has a red edge, in focus or not.
        let mut boxes: Vec<&Widget> = boxes.iter().collect();
        boxes.sort_by_key(|widget| glyph::is_red(Style { background: Color::Default, ..widget.edge }));
        let form = Self {
            controls: boxes.into_iter().map(control).collect(),
            buttons: buttons.iter().flat_map(labels).collect(),
        };
        (!form.controls.is_empty() || !form.buttons.is_empty()).then_some(form)
    }

    /// `otherwise` reads the screen where something else has the focus.
    pub(super) fn into_prompt(self, otherwise: impl FnOnce() -> Prompt) -> Prompt {
        let button = self.buttons.iter().find(|button| button.highlighted);
        let focus = self.controls.iter().position(|(.., has_focus)| *has_focus).filter(|_| button.is_none());
        let mut prompt = match focus.map(|index| &self.controls[index]) {
            Some((Control::Field { label, value }, row, _)) => Prompt {
                kind: if super::names_a_secret(label) { PromptKind::Password } else { PromptKind::Text },
                question: label.clone(),
                is_certain: !label.is_empty(),
                text: format!("{label} {value}").trim().to_owned(),
                value: value.clone(),
                row: *row,
                ..Prompt::default()
            },
            Some((Control::List(items), row, _)) => {
                let kind = if items[0].ticked.is_some() { PromptKind::Checklist } else { PromptKind::Menu };
                Prompt { kind, items: items.clone(), row: *row, ..Prompt::default() }
            }
            None => match button {
                Some(button) => Prompt { row: button.place.0, ..Prompt::default() },
                None => Some(otherwise()).filter(|prompt| !prompt.is_sideways).unwrap_or_default(),
            },
        };
        for (index, (control, ..)) in self.controls.into_iter().enumerate() {
            match control {
                Control::Field { label, .. } => prompt.fields.push(label),
                Control::List(items) if Some(index) != focus => prompt.other_items.extend(items),
                Control::List(_) => {}
            }
        }
        Prompt { buttons: self.buttons, has_widgets: true, ..prompt }
    }
}
