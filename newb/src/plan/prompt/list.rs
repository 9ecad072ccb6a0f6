//! Lists that run down the screen: rows whose labels line up, one of which stands out.

use super::highlight::{self, Look, Sign};
use super::line::Line;
use super::{Item, Kind, Prompt, glyph, numbered};
use crate::terminal::Screen;

type Lines<'a> = [Vec<Line<'a>>];

pub(super) struct List<'a> {
    pub lines: Vec<&'a Line<'a>>,
    /// The column in which the labels start.
    column: usize,
    highlight: Option<(usize, Sign)>,
    pointer_column: Option<usize>,
    /// A search's line with its count of matches.
    pub counter: Option<&'a Line<'a>>,
    /// A row of dots stands for items out of view.
    is_cut: bool,
}

/// The list that is waiting for an answer.
pub(super) fn find<'a>(screen: &Screen, lines: &'a Lines<'a>, moving: Option<&Look>) -> Option<List<'a>> {
    let mut lists: Vec<List<'a>> = runs(lines);
    for list in &mut lists {
        if let Some(index) = moving.and_then(|look| highlight::only(&list.lines, |line| Look::of(line) == *look)) {
            list.highlight = Some((index, Sign::Movement));
        }
    }
    lists.retain(|list| list.is_credible(screen) && list.is_current(screen, lines));
    // Where lists share rows, the one with the most labels in its column is the true one.
    let fit = |list: &List<'_>| (list.lines.iter().filter(|line| line.start == list.column).count(), list.column);
    let beaten = |list: &List<'a>| {
        lists.iter().any(|other| fit(other) > fit(list) && other.lines.iter().any(|line| list.holds(line)))
    };
    let rank = |list: &List<'a>| {
        let sign = list.highlight.map(|(_, sign)| sign);
        let holds_cursor = list.lines.iter().any(|line| line.row == screen.cursor().0);
        // Output runs down the main screen, so the last list is the live one. A full screen has no order.
        if screen.is_alternate() {
            (sign, list.lines.len() + usize::from(holds_cursor))
        } else {
            (sign.min(Some(Sign::Emphasis)), list.last_row())
        }
    };
    let best = (0..lists.len()).filter(|&index| !beaten(&lists[index])).max_by_key(|&index| rank(&lists[index]))?;
    Some(lists.swap_remove(best))
}

pub(super) fn around(lines: &Lines<'_>, label: &str) -> Vec<Item> {
    let has_label = |items: &Vec<Item>| items.iter().any(|item| item.distance(label).is_some());
    runs(lines).iter().map(List::items).filter(has_label).max_by_key(Vec::len).unwrap_or_default()
}

fn is_item(line: &Line<'_>) -> bool {
    let is_heading = line.text().ends_with([':', '›']) && !line.has_mark(glyph::is_arrow);
    line.has_words()
        && !is_heading
        && !line.has_mark(glyph::is_corner)
        && !line.is_marked_as_question()
        && line.counter().is_none()
        && !line.is_hint()
}

/// Every stretch of rows that line up in some column.
fn runs<'a>(lines: &'a Lines<'a>) -> Vec<List<'a>> {
    let items: Vec<Vec<&Line<'_>>> =
        lines.iter().map(|row| row.iter().filter(|line| is_item(line)).collect()).collect();
    let mut columns: Vec<usize> = items.iter().flatten().map(|line| line.start).collect();
    columns.sort_unstable();
    columns.dedup();
    let mut lists = Vec::new();
    for column in columns {
        let (mut run, mut gap) = (Vec::<&Line<'_>>::new(), 0);
        for (row, candidates) in items.iter().enumerate() {
            // Some libraries shift a disabled item, and put rules between groups.
            let is_shifted = |line: &Line<'_>| line.start.abs_diff(column) <= 2 && line.has_mark(|mark| mark == "-");
            let is_rule = lines[row]
                .iter()
                .any(|line| !line.has_words() && line.cells.cell(column + 1).text.contains(['─', '-', '=']));
            match candidates.iter().find(|line| line.lines_up_with(column) || is_shifted(line)) {
                Some(line) => {
                    run.push(line);
                    gap = 0;
                }
                None if gap == 0 && is_rule && !lines[row].iter().any(|line| line.has_mark(glyph::is_corner)) => {
                    gap += 1
                }
                None => lists.extend(List::new(std::mem::take(&mut run), column, lines)),
            }
        }
        lists.extend(List::new(run, column, lines));
    }
    lists
}

fn tick_of(line: &Line<'_>, pointer_column: Option<usize>) -> Option<bool> {
    let boxes = line.marks.iter().filter(|mark| Some(mark.column) != pointer_column);
    boxes.filter_map(|mark| glyph::tick(mark.text, mark.style)).next()
}

impl<'a> List<'a> {
    fn new(mut run: Vec<&'a Line<'a>>, column: usize, lines: &'a Lines<'a>) -> Option<Self> {
        let first = run.first()?.row;
        let is_shouted = |line: &Line<'_>| line.text().contains("  ") && !line.text().contains(char::is_lowercase);
        let has_header = run.len() > 2 && is_shouted(run[0]) && !run[1..].iter().any(|line| is_shouted(line));
        if run.len() > 1 && (has_header || run[0].ends_as_question()) && !run[0].has_mark(|mark| !glyph::is_frame(mark))
        {
            run.remove(0);
        }
        let last = run.last()?.row;
        let neighbours =
            || [first.checked_sub(1), Some(last + 1)].into_iter().flatten().filter_map(|row| lines.get(row)).flatten();
        let counter = neighbours().find(|line| line.counter().is_some());
        let is_cut =
            neighbours().any(|line| line.text() == "..." || (line.has_mark(|mark| mark == "…") && !line.has_words()));
        // A header that happens to line up has no box or gutter as the items have.
        let has_box = |line: &Line<'_>| tick_of(line, None).is_some() || line.has_mark(|mark| mark == "-");
        let has_gutter =
            |line: &Line<'_>| !line.marks.is_empty() || line.cells.cell(line.panel.start).style != Default::default();
        if run.iter().filter(|line| tick_of(line, None).is_some()).count() * 2 > run.len() {
            run.retain(|line| has_box(line));
        } else if counter.is_some_and(|counter| counter.counter() < Some(run.len()))
            && run.iter().any(|line| has_gutter(line))
        {
            run.retain(|line| has_gutter(line));
        }
        let pointer = highlight::pointer(&run, column);
        let highlight = pointer.map(|(index, _)| (index, Sign::Pointer)).or_else(|| highlight::by_style(&run));
        Some(Self { lines: run, column, highlight, pointer_column: pointer.map(|(_, column)| column), counter, is_cut })
    }

    pub(super) fn first_row(&self) -> usize {
        self.lines[0].row
    }

    pub(super) fn last_row(&self) -> usize {
        self.lines[self.lines.len() - 1].row
    }

    pub(super) fn highlighted_row(&self) -> Option<usize> {
        self.highlight.map(|(index, _)| self.lines[index].row)
    }

    fn holds(&self, line: &Line<'_>) -> bool {
        self.lines.iter().any(|own| std::ptr::addr_eq(*own, line))
    }

    pub(super) fn grows_upward(&self) -> bool {
        self.counter.is_some_and(|counter| counter.row > self.last_row())
    }

    fn has_boxes(&self) -> bool {
        let mut usable = self.lines.iter().filter(|line| !line.has_mark(|mark| mark == "-")).peekable();
        let is_radio = matches!(self.highlight, Some((_, Sign::Radio)));
        !is_radio && usable.peek().is_some() && usable.all(|line| tick_of(line, self.pointer_column).is_some())
    }

    /// Plenty of ordinary output has one line that differs from its neighbours.
    fn is_credible(&self, screen: &Screen) -> bool {
        let is_typed_in = |line: &Line<'_>| {
            screen.is_cursor_visible() && screen.cursor() >= (line.row, line.start) && screen.cursor().0 == line.row
        };
        match (self.highlight, &self.lines[..]) {
            (None, _) => false,
            (Some(_), [only]) if self.counter.is_none() => {
                let is_complaint =
                    glyph::is_alarming(only.style()) || only.marks.iter().any(|mark| glyph::is_alarming(mark.style));
                !is_complaint && !is_typed_in(only)
            }
            (Some((index, Sign::Pointer)), _) => {
                !is_typed_in(self.lines[index])
                    || screen.cursor().1 == self.lines[index].start
                    || index + 1 < self.lines.len()
            }
            (Some((_, Sign::Colour)), _) => {
                self.has_boxes()
                    || (!screen.is_cursor_visible() && !self.lines.iter().any(|line| line.has_mark(glyph::is_answered)))
            }
            _ => true,
        }
    }

    /// An answered list may stay on the screen, with the next question below it.
    fn is_current(&self, screen: &Screen, lines: &Lines<'_>) -> bool {
        let (cursor, below) = (screen.cursor().0, lines[self.last_row() + 1..].iter().flatten());
        let mut text_below = below.filter(|line| line.has_words() && !line.is_hint());
        if self.counter.is_some() || screen.is_alternate() {
            return true;
        }
        let is_typed_below = screen.is_cursor_visible()
            && cursor > self.last_row()
            && !lines[cursor].is_empty()
            && !lines[cursor][0].is_hint();
        let is_typed_below = is_typed_below && !lines[cursor][0].text().to_lowercase().starts_with("answer:");
        let is_asking = |line: &Line<'_>| line.is_marked_as_question() || line.ends_as_question();
        !is_typed_below
            && text_below.clone().count() <= 6
            && !text_below.any(|line| is_asking(line) && line.row != cursor)
    }

    /// The column in which every item has a description, if they have.
    fn second_column(&self) -> Option<usize> {
        let is_blank = |line: &Line<'_>, column: usize| line.cells.cell(column).text == " ";
        let opens =
            |line: &Line<'_>, column: usize| column < line.end && is_blank(line, column - 1) && !is_blank(line, column);
        (self.column + 2..self.lines[0].end).find(|&column| {
            self.lines.iter().all(|line| opens(line, column))
                && self.lines.iter().any(|line| is_blank(line, column - 2))
        })
    }

    fn items(&self) -> Vec<Item> {
        let (highlighted, has_boxes, second_column) =
            (self.highlight.map(|(index, _)| index), self.has_boxes(), self.second_column());
        let is_dash = |line: &Line<'_>| line.has_mark(|mark| mark == "-");
        let others =
            || self.lines.iter().enumerate().filter(|(index, _)| Some(*index) != highlighted).map(|(_, line)| line);
        let (all_faint, all_dashed) = (
            others().all(|line| glyph::is_faint(line.style())),
            others().all(|line| is_dash(line)) && others().count() > 1,
        );
        // A search has no boxes, but marks what is picked beside its pointer.
        let is_picked = |line: &Line<'_>| {
            let picks = |text: &str| {
                if self.counter.is_some() { !glyph::is_frame(text) || text == "┃" } else { glyph::is_answered(text) }
            };
            line.marks.iter().any(|mark| {
                mark.column < self.column && mark.column > self.pointer_column.unwrap_or(0) && picks(mark.text)
            })
        };
        let shows_picks = self.lines.iter().any(|line| is_picked(line))
            || self.counter.is_some_and(|line| line.text().ends_with(')'));
        let item = |(index, line): (usize, &&Line<'_>)| {
            let style = line.style();
            let fades = |column: &usize| {
                let (before, cell) = (line.cells.cell(column - 1), line.cells.cell(*column));
                cell.text == " "
                    && (before.text == " "
                        || (!glyph::is_faint(style) && glyph::is_faint(line.cells.cell(column + 1).style)))
                    || (cell.text == " "
                        && line.cells.cell(column + 1).text == "("
                        && line.cells.cell(column + 1).style != before.style)
            };
            let (key, text) = numbered::split_number(line.text())
                .map_or((None, line.text()), |(key, rest)| (Some(key.to_owned()), rest));
            let start = line.cells.column_at(line.cells.slice(0..line.end).len() - text.len());
            let end = (start + 1..line.end)
                .find(fades)
                .into_iter()
                .chain(second_column.filter(|column| *column > start))
                .min();
            let is_greyed = glyph::is_faint(style) && !all_faint && Some(index) != highlighted;
            Item {
                label: line.cells.slice(start..end.unwrap_or(line.end)).trim().to_owned(),
                text: text.to_owned(),
                key,
                highlighted: Some(index) == highlighted,
                ticked: if has_boxes {
                    tick_of(line, self.pointer_column)
                } else {
                    shows_picks.then(|| is_picked(line))
                },
                disabled: (is_dash(line) && !all_dashed)
                    || is_greyed
                    || style.strikethrough
                    || text.to_lowercase().ends_with("(disabled)"),
                place: (line.row, line.start),
                look: Look::of(line),
            }
        };
        self.lines.iter().enumerate().map(item).collect()
    }

    pub(super) fn fill(&self, prompt: &mut Prompt) {
        prompt.items = self.items();
        prompt.kind = match self.counter {
            Some(_) => Kind::Search,
            None if self.has_boxes() => Kind::Checklist,
            None => Kind::Menu,
        };
        prompt.grows_upward = self.grows_upward();
        prompt.highlight_is_faint = matches!(self.highlight, Some((_, Sign::Colour)));
        let has_scroll_bar =
            |line: &&Line<'_>| line.cells.slice(line.end..line.panel.end).contains(['█', '▒', '░', '▮']);
        prompt.has_more = self.is_cut
            || self.counter.and_then(Line::counter).is_some_and(|matching| matching > self.lines.len())
            || self.lines.iter().any(|line| line.has_mark(glyph::is_scroll_hint) || has_scroll_bar(line));
    }
}
