//! A page's screens as data, which its script draws when one is shown. Each distinct row is stored
//! once, as its pieces, and its text is escaped here, so that the script only joins markup.

use std::collections::HashMap;
use std::fmt::Write;

use newb_core::svg::{self, Look, pieces};
use newb_core::terminal::{Screen, Style};
use serde_json::{Value, json};

use super::html::Text;
use super::marks::Mark;

/// Screens are cropped to what the test used of them, but not below this.
const LEAST_SHOWN: (usize, usize) = (72, 10);

#[derive(Default)]
pub(super) struct Pictures {
    looks: Vec<Value>,
    look_numbers: HashMap<Style, usize>,
    /// A line of JSON for each.
    rows: String,
    row_numbers: HashMap<String, usize>,
    screens: Vec<Value>,
    columns: usize,
}

impl Pictures {
    /// Gives the number by which the page refers to it.
    pub(super) fn add(&mut self, screen: &Screen) -> usize {
        let cursor = pieces::cursor(screen);
        let mut rows: Vec<usize> = (0..screen.size().1).map(|row| self.add_row(screen, row)).collect();
        let used = screen.rows().iter().rposition(|row| row.width() > 0).unwrap_or(0).max(cursor.0) + 1;
        rows.truncate(used.max(LEAST_SHOWN.1));
        self.columns = self.columns.max(cursor.1 + 1).max(LEAST_SHOWN.0.min(screen.size().0));
        self.screens.push(json!({"rows": rows, "cursor": screen.is_cursor_visible().then_some(cursor)}));
        self.screens.len() - 1
    }

    fn add_row(&mut self, screen: &Screen, row: usize) -> usize {
        let mut line = String::from("[");
        for piece in pieces::of(&screen.rows()[row], screen.size().0) {
            let look = *self.look_numbers.entry(piece.style).or_insert_with(|| {
                let Look { background, attributes, has_line } = Look::of(piece.style);
                self.looks.push(json!([background, attributes, has_line]));
                self.looks.len() - 1
            });
            // A row has no control character, and `Text` leaves no quote.
            let text = Text(&piece.text).to_string().replace('\\', r"\\");
            let _ = write!(line, r#"{}[{},{look},"{text}"]"#, if line.len() > 1 { "," } else { "" }, piece.width);
            self.columns = self.columns.max(piece.column + piece.width);
        }
        let next = self.row_numbers.len();
        *self.row_numbers.entry(line).or_insert_with_key(|line| {
            let _ = write!(self.rows, "\n{line}]");
            next
        })
    }

    /// The first line has the screens, and how to draw them; each later one is a row.
    pub(super) fn element(&self) -> String {
        let head = json!({
            "cell": [svg::CELL_WIDTH, svg::CELL_HEIGHT], "baseline": svg::BASELINE, "margin": svg::MARGIN,
            "font": svg::FONT, "ground": svg::GROUND, "ink": svg::INK,
            "columns": self.columns, "looks": self.looks, "screens": self.screens,
        });
        format!("<script type=\"text/plain\" id=\"screens\">{head}{}</script>", self.rows)
    }
}

/// For each mark: its row, its first column and its width, as the screen is drawn.
pub(super) fn frames(screen: &Screen, marks: &[Mark]) -> Value {
    let frame = |(row, cells): &Mark| {
        let [start, end] = [cells.start, cells.end].map(|cell| pieces::column(&screen.rows()[*row], cell));
        // A row may have been cut where a secret's name made it longer.
        json!([row, start, end.min(screen.size().0).saturating_sub(start).max(1)])
    };
    marks.iter().map(frame).collect()
}
