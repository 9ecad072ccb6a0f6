//! Which line asks the question, and its parts: the words, the default and what has been typed.

use super::line::Line;
use super::list::List;
use super::{InputMode, Prompt, glyph, numbered};
use crate::terminal::Screen;

/// How far above its field or list a question may stand.
const MAX_DISTANCE: usize = 8;

#[derive(Default)]
pub(super) struct Question {
    row: usize,
    text: String,
    is_marked: bool,
    /// The field, when it has a line of its own.
    field: Option<String>,
}

/// The text of `line`, from where the terminal began to wrap it to where it stopped.
fn unwrapped(screen: &Screen, line: &Line<'_>) -> String {
    let rows = screen.rows();
    if !rows[line.row].wrapped {
        return line.text().to_owned();
    }
    let count = rows[line.row..].iter().take_while(|row| row.wrapped).count();
    let more = rows.iter().skip(line.row + 1).take(count).map(|row| row.text());
    std::iter::once(line.cells.slice(line.start..line.cells.width()))
        .chain(more)
        .collect::<String>()
        .trim_end()
        .to_owned()
}

/// The lines that could be the question of something at this row and column, nearest first.
fn above<'a>(lines: &'a [Vec<Line<'a>>], row: usize, column: usize) -> impl Iterator<Item = &'a Line<'a>> + Clone {
    let in_panel = move |row: &'a Vec<Line<'a>>| row.iter().rfind(|line| line.panel.start <= column);
    lines[..row]
        .iter()
        .rev()
        .take(MAX_DISTANCE)
        .filter_map(in_panel)
        .filter(|line| line.has_words() && !line.is_hint() && line.counter().is_none())
}

impl Question {
    fn on(screen: &Screen, line: &Line<'_>) -> Self {
        let mut question =
            Self { row: line.row, text: unwrapped(screen, line), is_marked: line.is_marked_as_question(), field: None };
        // With no punctuation, only the end of the bold type parts a question from its answer.
        let is_plain = |column: &usize| line.cells.cell(*column).text != " " && !line.cells.cell(*column).style.bold;
        let answer = (line.start..line.end).find(is_plain).filter(|&start| start > line.start && question.is_marked);
        if let Some(start) = answer.filter(|_| {
            split(&question.text).0 == question.text && !question.text.contains(['(', '[', ':', '?', '›', '…', '‣'])
        }) {
            question.text = line.cells.slice(line.start..start).trim_end().to_owned();
            question.field = Some(line.cells.slice(start..line.end).to_owned());
        }
        question
    }

    pub(super) fn of_list(screen: &Screen, lines: &[Vec<Line<'_>>], list: &List<'_>) -> Self {
        let typed_in = lines[screen.cursor().0]
            .first()
            .filter(|line| screen.is_cursor_visible() && line.has_words() && line.counter().is_none());
        let mut candidates = above(lines, list.first_row(), list.lines[0].start);
        let marked = candidates
            .clone()
            .take_while(|line| !line.has_mark(glyph::is_answered))
            .find(|line| line.is_marked_as_question());
        let line = match typed_in {
            Some(line) if list.counter.is_some() => Some(line),
            _ if list.grows_upward() => None,
            _ => marked.or_else(|| candidates.next()),
        };
        let question = line.map(|line| Self::on(screen, line));
        question.unwrap_or(Self { row: list.first_row(), ..Self::default() })
    }

    pub(super) fn yes_or_no_below(screen: &Screen, lines: &[Vec<Line<'_>>], list: &List<'_>) -> Option<Self> {
        let asks = |line: &&Line<'_>| {
            line.text().contains('?') && ["y/n", "yes/no"].iter().any(|hint| line.text().to_lowercase().contains(hint))
        };
        lines[list.last_row() + 1..].iter().flatten().find(asks).map(|line| Self::on(screen, line))
    }

    pub(super) fn at_cursor(screen: &Screen, lines: &[Vec<Line<'_>>], mode: InputMode) -> Self {
        let (mut row, column) = screen.cursor();
        while row > 0 && screen.rows()[row - 1].wrapped {
            row -= 1;
        }
        let own = lines[row].iter().rfind(|line| line.panel.start <= column);
        let is_typing = screen.is_cursor_visible() || mode != InputMode::Keys;
        let is_walled = |line: &Line<'_>| line.has_mark(glyph::is_frame);
        // Libraries that draw their own cursor mark the question instead.
        let last_marked = lines.iter().flatten().rev().find(|line| {
            line.is_marked_as_question() || line.marks.first().is_some_and(|mark| glyph::is_answered(mark.text))
        });
        if mode == InputMode::Keys
            && let Some(line) =
                last_marked.filter(|line| line.is_marked_as_question() && line.row.abs_diff(row) <= MAX_DISTANCE)
            && !own.is_some_and(|own| {
                is_typing
                    && own.row > line.row
                    && own.has_words()
                    && own.marks.is_empty()
                    && !own.text().starts_with("Answer:")
            })
        {
            let field =
                lines.get(line.row + 1).and_then(|next| next.first()).filter(|next| next.has_mark(glyph::is_wall));
            let question = Self::on(screen, line);
            return Self { field: field.map(|field| field.text().to_owned()).or(question.field), ..question };
        }
        let is_bare_field = |line: &Line<'_>| {
            let is_labelled = line.text().contains([':', '?']) || line.text().contains(glyph::SEPARATORS);
            (!line.has_words() && !line.text().contains('?'))
                || (!is_labelled && (is_walled(line) || line.has_mark(glyph::is_arrow)))
                || line.text().starts_with('<')
        };
        if let Some(question) = own.and_then(|own| Self::continued_on(screen, lines, own)) {
            return question;
        }
        match own {
            Some(line) if !is_bare_field(line) && (is_typing || !screen.is_alternate()) => Self::on(screen, line),
            _ => {
                let field = own.filter(|_| is_typing).map(|line| line.text().trim_end_matches('_').to_owned());
                let mut candidates = above(lines, row, column).filter(|line| !line.text().starts_with('<'));
                // Under a numbered list, the question is the list's heading, if it has one.
                let is_item = |line: &&Line<'_>| numbered::split_number(line.text()).is_some();
                if own.is_some() && is_typing && candidates.clone().take(2).filter(is_item).count() == 2 {
                    let heading = candidates.find(|line| !is_item(line)).filter(|line| line.ends_as_question());
                    let question = heading.map(|line| Self::on(screen, line));
                    return Self { field, ..question.unwrap_or(Self { row, ..Self::default() }) };
                }
                let punctuated =
                    candidates.clone().take(if is_typing { 1 } else { 3 }).find(|line| line.ends_as_question());
                let question = punctuated.or_else(|| candidates.next()).map(|line| Self::on(screen, line));
                // A line that has its answer on it is no longer asking.
                let question = question.filter(|question| split(&question.text).1.is_empty() || !is_typing);
                Self { field, ..question.unwrap_or(Self { row, ..Self::default() }) }
            }
        }
    }

    /// A question may leave its hint or its field to the next row, indented to match.
    fn continued_on(screen: &Screen, lines: &[Vec<Line<'_>>], own: &Line<'_>) -> Option<Self> {
        let first = lines[own.row.checked_sub(1)?].first().filter(|first| first.start == own.start)?;
        let (asked, answer) = split(first.text());
        let is_hint = own.text().starts_with(['(', '['])
            && groups(own.text()).next().is_some_and(|group| group.contains('/') && !group.contains(char::is_numeric));
        let is_field = own.start > 0 && own.marks.is_empty() && !own.text().contains([':', '?']);
        let question = Self::on(screen, first);
        match () {
            () if !answer.is_empty() || (first.marks.is_empty() && !is_hint) => None,
            () if is_hint => Some(Self { text: format!("{} {}", question.text, own.text()), ..question }),
            () => (is_field && asked.ends_with([':', '?']))
                .then(|| Self { field: Some(own.text().to_owned()), ..question }),
        }
    }

    pub(super) fn into_prompt(self) -> Prompt {
        let (asked, value) = split(&self.text);
        let default = groups(asked).filter(|group| !group.contains(['/', ',', '|'])).last().map(|group| {
            let named = group.to_lowercase().starts_with("default");
            (if named { group["default".len()..].trim_start_matches([':', '=', ' ']) } else { group }).to_owned()
        });
        let mut question = asked.to_owned();
        for group in groups(asked) {
            question = question.replacen(&format!("({group})"), "", 1).replacen(&format!("[{group}]"), "", 1);
        }
        let is_punctuation = |c: char| c.is_whitespace() || ":>|：".contains(c) || glyph::SEPARATORS.contains(&c);
        let question = question.trim_matches(is_punctuation).replace(" ?", "?").replace("??", "?");
        Prompt {
            is_certain: !question.is_empty() && (self.is_marked || asked.contains([':', '?', '>', '›'])),
            question,
            default,
            row: self.row,
            value: self.field.clone().filter(|field| !field.is_empty()).unwrap_or_else(|| value.to_owned()),
            text: [Some(self.text.as_str()), self.field.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(" "),
            ..Prompt::default()
        }
    }
}

/// The question with its hints, and the answer after it.
fn split(text: &str) -> (&str, &str) {
    let (mut depth, mut end) = (0_usize, None);
    for (at, c) in text.char_indices() {
        let after = at + c.len_utf8();
        let ends_word = text[after..].chars().next().is_none_or(char::is_whitespace);
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let closes_hint = matches!(c, ')' | ']') && at > 0;
        if depth == 0 && ends_word && (closes_hint || ":?>|：？".contains(c) || glyph::SEPARATORS.contains(&c)) {
            end = Some(after);
        }
    }
    let (asked, answer) = text.split_at(end.unwrap_or(text.len()));
    // A line such as "(1/2) Stage this" has had no end to its question yet.
    if asked.starts_with(['(', '[']) && groups(asked).next().is_some_and(|group| group.len() + 2 == asked.len()) {
        return (text, "");
    }
    (asked, answer.trim())
}

/// What stands in round or square brackets.
fn groups(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(['(', '[']).filter_map(|(at, open)| {
        let inside = &text[at + 1..];
        Some(&inside[..inside.find(if open == "(" { ')' } else { ']' })?])
    })
}

/// The answers that a question lists in brackets, as in `[y/N]` or `(red, green)`.
pub(super) fn inline_choices(text: &str) -> Vec<&str> {
    let choices = |group| {
        let choices: Vec<&str> =
            str::split(group, ['/', ',', '|']).map(|choice| choice.trim().trim_matches(['[', ']'])).collect();
        let is_list =
            choices.len() > 1 && choices.iter().all(|choice| !choice.is_empty() && choice.matches(' ').count() <= 1);
        (is_list && !text.starts_with(&format!("({group})"))).then_some(choices)
    };
    let bare = text
        .split_whitespace()
        .filter(|word| ["y/n", "yes/no"].contains(&word.trim_end_matches([':', '?']).to_lowercase().as_str()));
    groups(text)
        .chain(bare.map(|word| word.trim_end_matches([':', '?'])))
        .filter_map(choices)
        .last()
        .unwrap_or_default()
}

/// A pager keeps its cursor at the end of a status line on the last row.
pub(super) fn is_pager(screen: &Screen) -> bool {
    let (row, text) = (screen.cursor().0, screen.row(screen.cursor().0).unwrap_or_default());
    let is_inverse = screen.cell(row, 0).is_some_and(|cell| cell.style.inverse);
    text == "(END)" || text.starts_with("--More--") || (row + 1 == screen.size().1 && (text == ":" || is_inverse))
}

/// The title of the question's dialog or search, and the other text above it that is no answered question.
pub(super) fn surroundings(
    screen: &Screen,
    lines: &[Vec<Line<'_>>],
    row: usize,
    list: Option<&List<'_>>,
) -> (String, String) {
    let in_frame =
        screen.rows()[..row].iter().rev().find_map(|row| Some(row.text().split_once('┤')?.1.split_once('├')?.0));
    let header = list.and_then(|list| {
        let (counter, nearest) =
            (list.counter?.row, if list.grows_upward() { list.last_row() } else { list.first_row() });
        lines[counter.min(nearest) + 1..counter.max(nearest)].iter().flatten().next().map(Line::text)
    });
    let is_text = |line: &&Line<'_>| {
        !line.has_mark(glyph::is_answered) && !line.has_mark(glyph::is_asking) && !line.text().contains([':', '?'])
    };
    let setting: Vec<&str> = lines[..row].iter().flatten().filter(is_text).map(Line::text).collect();
    (in_frame.or(header).unwrap_or_default().trim().to_owned(), setting.join(" "))
}
