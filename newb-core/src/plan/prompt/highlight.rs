//! Which one of several lines stands out from the rest, and by how sure a sign.

use super::glyph;
use super::line::{Line, Mark};
use crate::terminal::{Color, Style};

/// From the least sure to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Colour,
    Emphasis,
    Radio,
    Pointer,
    /// It moved when an arrow was pressed.
    Movement,
}

/// All of how an item is drawn but its words, or the part of that which makes a highlight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Look(pub(super) Vec<Feature>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Marks(String),
    /// How many walls stand before it, of which one may be a bar that marks the highlight.
    Walls(usize),
    Foreground(Color),
    Background(Color),
    Faint(bool),
    /// Bold, italic, underlined and inverse.
    Attributes([bool; 4]),
}

impl Look {
    pub(super) fn of(line: &Line<'_>) -> Self {
        let (marks, style) = (line.marks.iter().map(|mark| mark.text), line.style());
        Self(vec![
            Feature::Marks(marks.clone().filter(|mark| !glyph::is_frame(mark)).collect()),
            Feature::Walls(marks.filter(|mark| glyph::is_wall(mark)).count()),
            Feature::Foreground(style.foreground),
            Feature::Background(style.background),
            Feature::Faint(glyph::is_faint(style)),
            Feature::Attributes([style.bold, style.italic, style.underline, style.inverse]),
        ])
    }

    pub(super) fn is_had_by(&self, line: &Line<'_>) -> bool {
        let own = Self::of(line);
        self.0.iter().all(|feature| own.0.contains(feature))
    }

    /// Whether ordinary text is unlikely to look so.
    pub(super) fn is_marked(&self) -> bool {
        self.0.iter().any(|feature| match feature {
            Feature::Marks(marks) => !marks.is_empty(),
            Feature::Walls(count) => *count > 0,
            Feature::Background(colour) => *colour != Color::Default,
            Feature::Attributes([.., underline, inverse]) => *underline || *inverse,
            Feature::Foreground(_) | Feature::Faint(_) => false,
        })
    }

    pub(crate) fn is_faint(&self) -> bool {
        self.0.contains(&Feature::Faint(true))
    }

    pub(super) fn has_mark(&self, mark: char) -> bool {
        self.0.iter().any(|feature| matches!(feature, Feature::Marks(marks) if marks.contains(mark)))
    }
}

/// The index of the one item for which `is` holds.
pub(super) fn only<T>(items: &[T], is: impl Fn(&T) -> bool) -> Option<usize> {
    let first = items.iter().position(&is)?;
    (!items[first + 1..].iter().any(is)).then_some(first)
}

/// In a list whose labels start at `labels`: the line with a mark where the others have none, or
/// all have another. Also gives the mark's column. A line alone with a bar counts if it `is_tall`.
pub(super) fn pointer(lines: &[&Line<'_>], labels: usize, is_tall: bool) -> Option<(usize, usize)> {
    let points = |mark: &&Mark<'_>| glyph::may_point(mark.text) && (mark.column < labels || glyph::is_arrow(mark.text));
    let mut columns: Vec<usize> =
        lines.iter().flat_map(|line| &line.marks).filter(points).map(|mark| mark.column).collect();
    columns.sort_unstable();
    columns.dedup();
    let is_box = |mark: &Mark<'_>, column: usize| mark.column == column && glyph::tick(mark.text, mark.style).is_some();
    columns.retain(|&column| !lines.iter().all(|line| line.marks.iter().any(|mark| is_box(mark, column))));
    let bar = || {
        let index = only(lines, |line| line.has_mark(glyph::is_wall)).filter(|index| lines[*index].has_bar())?;
        Some((index, lines[index].marks[0].column))
    };
    let glyph = columns.into_iter().find_map(|column| {
        let marks: Vec<Option<&Mark<'_>>> =
            lines.iter().map(|line| line.marks.iter().filter(points).find(|mark| mark.column == column)).collect();
        let alone = only(&marks, Option::is_some)
            .filter(|&index| lines.len() > 1 || marks[index].is_some_and(|mark| glyph::is_arrow(mark.text)));
        let arrow = || only(&marks, |mark| mark.is_some_and(|mark| glyph::is_arrow(mark.text)));
        Some((alone.or_else(arrow)?, column))
    });
    glyph.or_else(|| bar().filter(|_| lines.len() > 1 || is_tall))
}

/// The line that is drawn unlike the others.
pub(super) fn by_style(lines: &[&Line<'_>]) -> Option<(usize, Sign)> {
    let radios: Vec<Option<bool>> = (lines.iter())
        .map(|line| {
            line.marks
                .iter()
                .find(|mark| glyph::is_radio(mark.text))
                .and_then(|mark| glyph::tick(mark.text, mark.style))
        })
        .collect();
    if radios.iter().all(Option::is_some)
        && let Some(index) = only(&radios, |filled| *filled == Some(true))
    {
        return Some((index, Sign::Radio));
    }
    if lines.len() < 2 {
        return None;
    }
    let on_own_ground = |line: &Line<'_>, style: Style| {
        let wall = line.marks.iter().rfind(|mark| glyph::is_frame(mark.text));
        style.inverse || style.background != wall.map_or(Color::Default, |wall| wall.style.background)
    };
    let box_differs = |line: &Line<'_>| {
        line.marks
            .iter()
            .any(|mark| mark.text.starts_with(['[', '(']) && mark.style.background != line.style().background)
    };
    let grounds: Vec<Color> = lines.iter().map(|line| line.style().background).collect();
    let is_rare = |ground: &Color| lines.len() > 2 && grounds.iter().filter(|other| *other == ground).count() == 1;
    let emphasised = only(lines, |line| line.style().inverse)
        .or_else(|| only(lines, |line| !line.style().inverse).filter(|_| lines.len() > 2))
        .or_else(|| only(lines, |line| on_own_ground(line, line.style())))
        .or_else(|| only(&grounds, is_rare))
        .or_else(|| only(lines, |line| box_differs(line)))
        .or_else(|| only(lines, |line| line.style().underline))
        .or_else(|| {
            only(lines, |line| !glyph::is_faint(line.style()))
                .filter(|_| lines.iter().all(|line| !line.marks.is_empty()))
        });
    let coloured = || {
        only(lines, |line| line.style().foreground != Color::Default && !glyph::is_faint(line.style()))
            .or_else(|| only(lines, |line| line.style().bold))
            .or_else(|| only(lines, |line| !glyph::is_faint(line.style())))
    };
    emphasised.map(|index| (index, Sign::Emphasis)).or_else(|| Some((coloured()?, Sign::Colour)))
}
