//! Forms: several fields at once, whose colons line up, and one of whose labels stands out.

use super::line::Line;
use super::{Prompt, glyph};
use crate::terminal::Color;

impl Prompt {
    /// The question that this form would ask with another field in focus.
    pub fn at_field(&self, label: &str) -> Self {
        Self {
            question: label.to_owned(),
            text: format!("{label}:"),
            is_certain: true,
            title: self.title.clone(),
            fields: self.fields.clone(),
            has_widgets: self.has_widgets,
            ..Self::default()
        }
    }
}

/// The form as a question for the field that is in focus.
pub(super) fn find(lines: &[Vec<Line<'_>>]) -> Option<Prompt> {
    let heading = lines.iter().flatten().rfind(|line| line.is_marked_as_question())?;
    let colon_of = |line: &Line<'_>| (line.start + 1..line.end).find(|&at| line.cells.slice(at - 1..at + 1) == " :");
    let rows = lines[heading.row + 1..].iter().map_while(|row| row.first());
    let colon = colon_of(rows.clone().next()?)?;
    let fields: Vec<&Line<'_>> = rows.take_while(|line| colon_of(line) == Some(colon)).collect();
    let is_lit = |line: &&&Line<'_>| line.style().foreground != Color::Default && !glyph::is_faint(line.style());
    let [focused] = fields.iter().filter(is_lit).collect::<Vec<_>>()[..] else { return None };
    let label = |line: &Line<'_>| line.cells.slice(line.start..colon).trim().to_owned();
    let shown = focused.cells.slice(colon + 1..focused.end).trim().to_owned();
    // What Enter alone would send is greyed out.
    let is_default = !shown.is_empty() && glyph::is_faint(focused.cells.cell(focused.end - 1).style);
    (fields.len() > 1 && !fields.iter().any(|line| line.has_mark(glyph::is_arrow))).then(|| Prompt {
        question: label(focused),
        is_certain: true,
        title: heading.text().to_owned(),
        text: focused.text().to_owned(),
        row: focused.row,
        value: if is_default { String::new() } else { shown.clone() },
        default: is_default.then_some(shown),
        fields: fields.iter().map(|line| label(line)).collect(),
        ..Prompt::default()
    })
}
