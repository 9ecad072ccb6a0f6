//! Lists that run down the screen: rows whose labels line up, one of which stands out.

use super::highlight::{self, Look, Sign};
use super::line::{Line, Mark};
use super::rows::{self, Lines, Run};
use super::{Item, Prompt, PromptKind, glyph, numbered};
use crate::terminal::Screen;

pub(super) struct List<'a> {
    pub lines: Vec<&'a Line<'a>>,
    /// The column in which the labels start.
    column: usize,
    /// For each item, the rows under it that describe it.
    descriptions: Vec<Vec<&'a Line<'a>>>,
    /// Blank or indented rows part the items.
    is_spaced: bool,
    highlight: Option<(usize, Sign)>,
    pointer_column: Option<usize>,
    /// A search's line with its count of matches.
    pub counter: Option<&'a Line<'a>>,
    /// A row of dots stands for items out of view.
    is_cut: bool,
}

/// The list that is waiting for an answer. `look` finds its highlight where nothing plainer does.
pub(super) fn find<'a>(screen: &Screen, lines: &'a Lines<'a>, look: Option<&Look>) -> Option<List<'a>> {
    let plain = best(screen, lines, runs(screen, lines));
    let is_plain = plain.as_ref().is_some_and(|list| list.highlight.is_some_and(|(_, sign)| sign > Sign::Colour));
    let Some(look) = look.filter(|_| !is_plain) else { return plain };
    let with_look = |list: List<'a>| {
        let index = highlight::only(&list.lines, |line| look.is_had_by(line))?;
        (list.lines.len() > 1 || look.is_marked()).then_some(List { highlight: Some((index, Sign::Movement)), ..list })
    };
    let longest = runs(screen, lines).into_iter().filter_map(with_look).max_by_key(List::fit);
    best(screen, lines, Vec::from_iter(longest)).or(plain)
}

fn best<'a>(screen: &Screen, lines: &'a Lines<'a>, mut lists: Vec<List<'a>>) -> Option<List<'a>> {
    lists.retain(|list| list.is_credible(screen) && list.is_current(screen, lines));
    let beaten = |list: &List<'a>| {
        lists.iter().any(|other| other.fit() > list.fit() && list.lines.iter().any(|line| other.holds(line)))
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

pub(super) fn around(screen: &Screen, lines: &Lines<'_>, label: Option<&str>) -> Vec<Item> {
    let has_label = |items: &Vec<Item>| label.is_none_or(|label| items.iter().any(|item| item.is_named(label)));
    runs(screen, lines).iter().map(List::items).filter(has_label).max_by_key(Vec::len).unwrap_or_default()
}

fn runs<'a>(screen: &Screen, lines: &'a Lines<'a>) -> Vec<List<'a>> {
    rows::runs(lines).into_iter().filter_map(|run| List::new(run, screen, lines)).collect()
}

fn tick_of(line: &Line<'_>, pointer_column: Option<usize>) -> Option<bool> {
    let boxes = line.marks.iter().filter(|mark| Some(mark.column) != pointer_column);
    boxes.filter_map(|mark| glyph::tick(mark.text, mark.style)).next()
}

impl<'a> List<'a> {
    fn new(
        Run { lines: mut run, column, height, descriptions }: Run<'a>,
        screen: &Screen,
        lines: &'a Lines<'a>,
    ) -> Option<Self> {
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
        let pointer = highlight::pointer(&run, column, height > 1);
        let highlight = pointer.map(|(index, _)| (index, Sign::Pointer)).or_else(|| {
            // Of two rows, the plain one has the background of what is below them.
            let below = screen.cell(last + 1, column).map(|cell| cell.style.background);
            let of_two =
                highlight::only(&run, |line| Some(line.style().background) != below).filter(|_| run.len() == 2);
            let by_style = highlight::by_style(&run);
            by_style
                .filter(|(_, sign)| *sign > Sign::Colour)
                .or(of_two.map(|index| (index, Sign::Emphasis)))
                .or(by_style)
        });
        let below = |title: &&Line<'_>| {
            (1..=descriptions).filter_map(|offset| rows::under(lines, title, title.row + offset)).collect()
        };
        let descriptions: Vec<Vec<&Line<'_>>> = run.iter().map(below).collect();
        let is_spaced =
            height > descriptions.first()?.len() + 1 || descriptions.iter().flatten().any(|line| line.start > column);
        let pointer_column = pointer.map(|(_, column)| column);
        // Otherwise they are more likely a list of single rows, some of them disabled.
        (height == 1 || is_spaced).then_some(Self {
            lines: run,
            column,
            descriptions,
            is_spaced,
            highlight,
            pointer_column,
            counter,
            is_cut,
        })
    }

    /// Where lists share rows, the one that accounts for the most of them is the true one.
    fn fit(&self) -> (usize, bool, bool, usize) {
        let labels = self.lines.iter().filter(|line| line.start == self.column).count();
        let numbers = self.lines.iter().filter(|line| line.number_end() == Some(self.column)).count();
        (
            labels.max(numbers) + self.descriptions.iter().flatten().count(),
            self.is_spaced,
            labels >= numbers,
            self.column,
        )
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
        self.lines.iter().chain(self.descriptions.iter().flatten()).any(|own| std::ptr::addr_eq(*own, line))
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
            (Some((_, Sign::Colour)), _) if self.is_spaced => false,
            // As likely a caption and its field.
            (Some((index, Sign::Emphasis)), lines) if self.is_spaced => {
                (lines.len() > 2 || !self.descriptions[0].is_empty()) && !is_typed_in(lines[index])
            }
            (Some((_, sign)), [only]) if self.counter.is_none() && !self.is_spaced && sign != Sign::Movement => {
                let is_complaint =
                    glyph::is_alarming(only.style()) || only.marks.iter().any(|mark| glyph::is_alarming(mark.style));
                !is_complaint && !is_typed_in(only)
            }
            (Some((index, Sign::Pointer)), [.., last]) if index + 1 < self.lines.len() && is_typed_in(last) => {
                // A question may have an icon, and its field under it.
                let has_icon = self.lines[index].ends_as_question() && !self.lines[index].has_mark(glyph::is_arrow);
                // A debugger points at its line of code, and then prompts.
                let arrows = self.lines.iter().filter(|line| line.has_mark(glyph::is_arrow)).count();
                // The next question may stand right under an answered list, out of line with its labels.
                let is_next_question =
                    last.start < self.lines[index].start && [": ", "? "].iter().any(|end| last.text().contains(end));
                self.counter.is_some()
                    || screen.is_alternate()
                    || (arrows < 2 && screen.cursor().1 != last.end + 1 && !has_icon && !is_next_question)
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
        // A dialog's buttons hold the cursor, inside the frame that holds its list.
        let is_framed = |row: usize| lines[row].iter().any(|line| line.has_mark(glyph::is_frame));
        let shares_frame =
            cursor > self.last_row() && !self.lines[0].has_bar() && (self.first_row()..=cursor).all(is_framed);
        if self.counter.is_some() || screen.is_alternate() || shares_frame {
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
            others().all(|line| {
                let is_dim_bullet = |mark: &Mark<'_>| glyph::is_radio(mark.text) && mark.style.dim;
                glyph::is_faint(line.style()) || line.marks.iter().any(is_dim_bullet)
            }),
            others().all(|line| is_dash(line)) && (others().count() > 1 || self.lines.iter().all(|line| is_dash(line))),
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
            let (key, text) = numbered::split_number(line.text())
                .or_else(|| numbered::split_tag(line.text()))
                .map_or((None, line.text()), |(key, rest)| (Some(key.to_owned()), rest));
            let start = line.cells.column_at(line.cells.slice(0..line.end).len() - text.len());
            let end = line.hint_start(start).into_iter().chain(second_column.filter(|column| *column > start)).min();
            let whole = std::iter::once(text).chain(self.descriptions[index].iter().map(|line| line.text()));
            let is_greyed = glyph::is_faint(style) && !all_faint && Some(index) != highlighted;
            Item {
                label: line.cells.slice(start..end.unwrap_or(line.end)).trim().to_owned(),
                text: whole.collect::<Vec<_>>().join("  "),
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
            Some(_) => PromptKind::Search,
            None if self.has_boxes() => PromptKind::Checklist,
            None => PromptKind::Menu,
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
