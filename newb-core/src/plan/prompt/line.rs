//! A row of the screen as a prompt would lay it out: some marks, then text. Panels side by side
//! give one row several lines.

use super::glyph;
use crate::plan::text::has_word;
use crate::terminal::{Color, Row, Screen, Style};

const KEY_WORDS: [&str; 13] =
    ["enter", "return", "space", "arrow", "arrows", "esc", "tab", "ctrl", "↑", "↓", "⏎", "up and down", "j/k"];
const KEY_USES: [&str; 16] = [
    "navigate",
    "move",
    "select",
    "submit",
    "confirm",
    "toggle",
    "quit",
    "keys",
    "choose",
    "cancel",
    "filter",
    "highlight",
    "complete",
    "reveal",
    "scroll",
    "up",
];

#[derive(Clone, Copy)]
pub(super) struct Mark<'a> {
    pub column: usize,
    pub text: &'a str,
    pub style: Style,
}

#[derive(Clone)]
pub(super) struct Line<'a> {
    pub row: usize,
    pub cells: &'a Row,
    pub marks: Vec<Mark<'a>>,
    /// The columns of the text, which may be empty.
    pub start: usize,
    pub end: usize,
    /// The columns between its walls.
    pub panel: std::ops::Range<usize>,
}

/// For each row, its lines. A blank row has none.
pub(super) fn read(screen: &Screen) -> Vec<Vec<Line<'_>>> {
    screen.rows().iter().enumerate().map(|(row, cells)| row_lines(row, cells)).collect()
}

fn row_lines(row: usize, cells: &Row) -> Vec<Line<'_>> {
    let (mut lines, mut column, width) = (Vec::new(), 0, cells.width());
    while column < width {
        let line = Line::read(row, cells, column..width);
        column = line.panel.end.max(column + 1);
        if line.start < line.end || (lines.is_empty() && !line.marks.is_empty()) {
            lines.push(line);
        }
    }
    lines
}

/// How many columns the mark at `column` takes; `None` where the text begins.
fn mark_width(cells: &Row, column: usize, is_first: bool) -> Option<usize> {
    let at = |offset: usize| cells.cell(column + offset).text;
    let first = at(0).chars().next()?;
    let in_box = |text: &str| text.chars().all(|c| " xX*?+".contains(c) || (!c.is_ascii() && !c.is_alphanumeric()));
    match first {
        '[' | '(' if at(2) == if first == '[' { "]" } else { ")" } && in_box(at(1)) => Some(3),
        '>' => Some(1),
        '-' | '=' if at(1) == ">" => Some(2),
        '*' | '+' | '-' | '=' | '~' | '#' | '?' | '^' | '!' | '$' if at(1) == " " => Some(1),
        'v' if is_first && at(1) == " " => Some(1),
        _ if first.is_ascii() || first.is_alphanumeric() || "“‘¿¡€£¥".contains(first) => None,
        _ => Some(1 + usize::from(at(1).is_empty())),
    }
}

impl<'a> Line<'a> {
    /// The first line in these columns.
    pub(super) fn read(row: usize, cells: &'a Row, columns: std::ops::Range<usize>) -> Self {
        let (mut marks, mut start) = (Vec::<Mark<'a>>::new(), columns.start);
        while start < columns.end {
            let cell = cells.cell(start);
            if cell.text.trim().is_empty() {
                start += 1;
            } else if let Some(width) = mark_width(cells, start, marks.is_empty()) {
                let style = cells.cell(start + width / 3).style;
                marks.push(Mark { column: start, text: cells.slice(start..start + width), style });
                start += width;
            } else {
                break;
            }
        }
        let start = start.min(columns.end);
        let right = (start..columns.end).find(|&column| glyph::is_wall(cells.cell(column).text)).unwrap_or(columns.end);
        let shows = |column: &usize| {
            let text = cells.cell(*column).text;
            text != " " && !glyph::is_frame(text) && !["█", "▒", "░", "▮"].contains(&text)
        };
        let end = (start..right).rfind(shows).map_or(start, |last| last + 1);
        let left = marks.iter().rfind(|mark| glyph::is_wall(mark.text)).map_or(columns.start, |wall| wall.column);
        Self { row, cells, marks, start, end, panel: left..right }
    }

    pub(super) fn text(&self) -> &'a str {
        self.cells.slice(self.start..self.end)
    }

    pub(super) fn style(&self) -> Style {
        self.cells.cell(self.start).style
    }

    /// Whether its text, or one of its marks, begins in this column, or its number ends there.
    pub(super) fn lines_up_with(&self, column: usize) -> bool {
        self.start == column
            || self.number_end() == Some(column)
            || self.marks.iter().any(|mark| mark.column == column && !glyph::is_frame(mark.text))
    }

    /// A table's rows line up where their first number ends. Some have a flag of one letter before it.
    pub(super) fn number_end(&self) -> Option<usize> {
        let text = self.text();
        let rest = text
            .get(1..)
            .filter(|rest| rest.starts_with(' ') && !text.starts_with(char::is_numeric))
            .map_or(text, str::trim_start);
        let (first, _) = rest.split_once(' ')?;
        let is_number = first.starts_with(|c: char| c.is_ascii_digit())
            && first.chars().all(|c| c.is_ascii_digit() || ".,)".contains(c));
        is_number.then_some(self.start + text.len() - rest.len() + first.len())
    }

    /// Whether a wall stands before it and none after it, so that it is in no frame.
    pub(super) fn has_bar(&self) -> bool {
        self.has_mark(glyph::is_wall) && self.panel.end == self.cells.width()
    }

    /// Where a gap or a style sets a hint apart from the label that begins at `label`.
    pub(super) fn hint_start(&self, label: usize) -> Option<usize> {
        let is_label_faint = glyph::is_faint(self.style());
        let is_in_a_meter = |column: usize| {
            let before = self.cells.slice(label..column);
            before.rfind('[') > before.rfind(']') && self.cells.slice(column..self.end).contains(']')
        };
        (label + 1..self.end).filter(|column| self.cells.cell(*column).text == " " && !is_in_a_meter(*column)).find(
            |column| {
                let (before, next) = (self.cells.cell(column - 1), self.cells.cell(column + 1));
                let has_lost_colour =
                    before.style.foreground != Color::Default && next.style.foreground == Color::Default;
                before.text == " "
                    || (glyph::is_faint(next.style) && (!is_label_faint || has_lost_colour))
                    || (next.style != before.style
                        && (["(", "-", "–", "—"].contains(&next.text) || (next.style.italic && !self.style().italic)))
            },
        )
    }

    pub(super) fn has_mark(&self, is: impl Fn(&str) -> bool) -> bool {
        self.marks.iter().any(|mark| is(mark.text))
    }

    pub(super) fn has_words(&self) -> bool {
        self.text().contains(char::is_alphanumeric)
    }

    /// Marked as the question being asked. Behind a wall or a pointer the same glyph is a box.
    pub(super) fn is_marked_as_question(&self) -> bool {
        let opens =
            |mark: &Mark<'_>| glyph::is_asking(mark.text) && (mark.text.contains('?') || self.start >= mark.column + 3);
        self.marks.first().is_some_and(opens) && self.has_words()
    }

    pub(super) fn ends_as_question(&self) -> bool {
        let text = self.text();
        let before_hint = text
            .strip_suffix([')', ']'])
            .and_then(|text| text.rsplit_once(['(', '[']))
            .map_or(text, |(before, _)| before);
        before_hint.trim_end().ends_with([':', '?', '›', '：', '？'])
    }

    /// Help on the keys.
    pub(super) fn is_hint(&self) -> bool {
        let text = self.cells.slice(self.panel.start..self.end).to_lowercase().replace('-', " ");
        let has = |word: &&str| has_word(&text, word);
        let is_pointed_at = self.has_mark(|mark| glyph::is_arrow(mark) && mark != "→");
        (KEY_WORDS.iter().any(has)
            && KEY_USES.iter().any(has)
            && !is_pointed_at
            && !self.is_marked_as_question()
            && !self.ends_as_question())
            || text.trim() == "instructions:"
    }

    /// How many items match, if this is a search's line such as `3/10`.
    pub(super) fn counter(&self) -> Option<usize> {
        let mut words = self.text().split_whitespace().rev().skip_while(|word| word.starts_with(['(', '+']));
        let (matching, all) = words.next()?.split_once('/')?;
        let (matching, all): (usize, usize) = (matching.parse().ok()?, all.parse().ok()?);
        let stands_apart = words.next().is_none() || self.text().contains("  ");
        (matching <= all && stands_apart).then_some(matching)
    }
}
