//! How output is laid out: its tables, and the lines that a heading or a label has under it.

use super::scene::{Line, Role, Scene};
use super::token::words;
use super::topic::{meaningful, names};

/// A table has at least this many rows, besides its header.
const MIN_ROWS: usize = 2;
/// A heading is looked for no further above a line than this.
const MAX_SECTION: usize = 100;

pub(super) struct Table<'a> {
    pub title: &'a str,
    /// Empty if there is none.
    pub header: Vec<&'a str>,
    /// Its first line, which is the header's if it has one.
    pub start: usize,
    /// Each with the index of its line.
    pub rows: Vec<(usize, Vec<&'a str>)>,
}

/// Without the frame, pointer or bullet that it starts with.
pub(super) fn bare(line: &str) -> &str {
    let is_frame = |c: char| c.is_whitespace() || ('\u{2500}'..='\u{259f}').contains(&c);
    line.trim_matches(is_frame).trim_start_matches(|c| is_frame(c) || "◇◆●○◉◯❯›»▸▶•".contains(c))
}

fn cells(line: &str) -> Vec<&str> {
    let (inside, walls) = (bare(line).trim_matches('|'), ['│', '┃', '║', '|']);
    if inside.contains(walls) {
        inside.split(walls).map(str::trim).collect()
    } else {
        inside.trim_start_matches("> ").split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
    }
}

fn is_rule(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) && line.matches(['─', '━', '═', '-', '=']).count() > 2
}

pub(super) fn tables(lines: &[Line]) -> Vec<Table<'_>> {
    let lines: Vec<&str> = lines.iter().map(|line| if line.is_echo() { "" } else { &line.text }).collect();
    let (mut tables, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let first = cells(lines[at]);
        let is_row = |cells: Vec<&str>| {
            cells.len() > 1
                && cells.len().abs_diff(first.len()) <= usize::from(first.len() > 2)
                && !cells[0].ends_with(':')
        };
        if is_rule(lines[at]) || !is_row(first.clone()) {
            at += 1;
            continue;
        }
        let length = lines[at..].iter().take_while(|line| is_rule(line) || is_row(cells(line))).count();
        let mut rows: Vec<_> =
            (at..at + length).filter(|&row| !is_rule(lines[row])).map(|row| (row, cells(lines[row]))).collect();
        let has_figures = |cell: &&str| cell.contains(char::is_numeric);
        let is_shouted = |cells: &[&str]| !cells.concat().contains(char::is_lowercase);
        let is_of_figures =
            |column: usize| rows[1..].iter().all(|(_, cells)| cells.get(column).is_some_and(has_figures));
        let is_titled = first.iter().all(|cell| cell.starts_with(char::is_uppercase));
        let has_header = !first.iter().any(has_figures)
            && (rows.get(1).is_some_and(|(row, _)| *row > at + 1)
                || (is_titled && rows.len() > MIN_ROWS && (0..first.len()).any(is_of_figures))
                || (is_shouted(&first) && rows.iter().any(|(_, cells)| !is_shouted(cells))));
        let header = if has_header { rows.remove(0).1 } else { Vec::new() };
        if has_header || rows.len() >= MIN_ROWS {
            let title = lines[..at].iter().rev().take(2).find(|line| !is_rule(line)).map_or("", |line| bare(line));
            tables.push(Table { title, header, start: at, rows });
        }
        at += length;
    }
    tables
}

fn indent(line: &Line) -> usize {
    line.text.chars().take_while(|c| !c.is_alphanumeric()).count()
}

/// The line ending in a colon that this one is indented under.
pub(super) fn heading_of(lines: &[Line], at: usize) -> Option<usize> {
    let line =
        lines.get(at).filter(|line| line.role == Role::Output && !line.is_blank() && !line.text.contains(": "))?;
    let above = (at.saturating_sub(MAX_SECTION)..at).rfind(|above| indent(&lines[*above]) < indent(line))?;
    Some(above).filter(|above| bare(&lines[*above].text).ends_with(':') && lines[*above].role == Role::Output)
}

/// Some of a view: each piece of text with the index of its line.
pub(super) type Region = Vec<(usize, String)>;

/// What the last panel, heading or label of this name has in it. Its own line comes first.
pub(super) fn section(scene: &Scene<'_>, name: &str) -> Option<Region> {
    let lines = scene.lines();
    let head = |line: &Line| {
        let text = bare(&line.text);
        text.split_once([':', '?', '=', '│']).or(text.split_once("  ")).map_or(text, |(head, _)| head).to_owned()
    };
    let denies = |text: &str| words(text).iter().any(|word| word == "no" || word == "not");
    // Prose that mentions a heading's words is not that heading.
    let is_heading = |at: &usize| {
        let (line, head) = (&lines[*at], head(&lines[*at]));
        let is_set_off = head != bare(&line.text)
            || lines.get(at + 1).is_some_and(|next| next.is_blank() || indent(next) > indent(line));
        !line.is_blank()
            && names(name, &head)
            && denies(name) == denies(&head)
            && meaningful(&head).len() <= meaningful(name).len() + usize::from(is_set_off)
    };
    if let Some(panel) = panel(scene, name) {
        return Some(panel);
    }
    let at = (0..lines.len()).rfind(is_heading)?;
    let beside = bare(&lines[at].text)[head(&lines[at]).len()..].to_owned();
    let has_value = beside.contains(char::is_alphanumeric);
    let first = (at + 1..lines.len()).find(|below| !lines[*below].is_blank()).unwrap_or(lines.len());
    let is_indented = lines.get(first).is_some_and(|first| indent(first) > indent(&lines[at]));
    let belongs = |below: &usize| {
        let line = &lines[*below];
        let is_heading = bare(&line.text).ends_with([':', '?']);
        match (has_value, is_indented) {
            _ if line.text.trim().is_empty() => false,
            // A form lines up its colons, so a shorter label is indented further.
            (true, _) => {
                indent(line) > indent(&lines[at])
                    && !line.text.contains(": ")
                    && !is_heading
                    && !beside.starts_with([' ', '│'])
            }
            (false, true) => line.is_blank() || indent(line) > indent(&lines[at]),
            (false, false) => !is_heading && !line.is_echo(),
        }
    };
    let below = (first..lines.len()).take_while(belongs).map(|below| (below, lines[below].text.clone()));
    Some([(at, beside.clone())].into_iter().chain(below).collect())
}

/// The text inside the frame that has this title.
fn panel(scene: &Scene<'_>, title: &str) -> Option<Region> {
    let rows = scene.view.rows();
    rows.iter().enumerate().filter(|(_, row)| row.text().contains(['┌', '╭', '╔', '┏'])).find_map(|(top, row)| {
        let corners = |set: &'static str| {
            (0..row.width()).filter(move |&column| row.cell(column).text.contains(|c| set.contains(c)))
        };
        let (left, right) =
            corners("┌╭╔┏").zip(corners("┐╮╗┓")).find(|&(left, right)| names(title, row.slice(left..right)))?;
        let line = rows[..top].iter().filter(|row| !row.wrapped).count();
        let inside = rows[top + 1..].iter().take_while(|row| !row.cell(left).text.contains(['└', '╰', '╚', '┗']));
        let texts = [String::new()].into_iter().chain(inside.map(|row| row.slice(left + 1..right).to_owned()));
        Some((line..scene.lines().len()).zip(texts).collect())
    })
}
