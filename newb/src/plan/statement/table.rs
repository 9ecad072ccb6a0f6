//! Tables in a program's output: rows of cells, with or without a header.

/// A table has at least this many rows, besides its header.
const MIN_ROWS: usize = 2;

#[derive(Default)]
pub(super) struct Table<'a> {
    pub title: &'a str,
    /// Empty if there is none.
    pub header: Vec<&'a str>,
    /// Each with the index of its line.
    pub rows: Vec<(usize, Vec<&'a str>)>,
}

fn is_wall(c: char) -> bool {
    "│┃║|".contains(c)
}

/// Without the frame, pointer or bullet that it starts with.
pub(super) fn bare(line: &str) -> &str {
    let is_frame = |c: char| c.is_whitespace() || ('\u{2500}'..='\u{259f}').contains(&c);
    line.trim_matches(is_frame).trim_start_matches(|c| is_frame(c) || "◇◆●○◉◯❯›»▸▶•".contains(c))
}

fn cells(line: &str) -> Vec<&str> {
    let inside = bare(line).trim_matches('|');
    if inside.contains(is_wall) {
        inside.split(is_wall).map(str::trim).collect()
    } else {
        inside.trim_start_matches("> ").split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
    }
}

fn is_rule(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) && line.matches(['─', '━', '═', '-', '=']).count() > 2
}

pub(super) fn find<'a>(lines: &[&'a str]) -> Vec<Table<'a>> {
    let (mut tables, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let first = cells(lines[at]);
        let is_row = |line: &str| {
            let cells = cells(line);
            cells.len() > 1
                && cells.len().abs_diff(first.len()) <= usize::from(first.len() > 2)
                && !cells[0].ends_with(':')
        };
        let length = lines[at..].iter().take_while(|line| is_row(line) || is_rule(line)).count();
        let mut rows: Vec<_> =
            (at..at + length).filter(|&row| !is_rule(lines[row])).map(|row| (row, cells(lines[row]))).collect();
        if is_rule(lines[at]) || rows.is_empty() {
            at += 1;
            continue;
        }
        let has_figures = |cell: &&str| cell.contains(char::is_numeric);
        let is_ruled_off = rows.get(1).is_some_and(|(row, _)| *row > at + 1);
        let is_shouted = |cells: &[&str]| !cells.concat().contains(char::is_lowercase);
        let heads_figures = first.iter().all(|cell| cell.starts_with(char::is_uppercase))
            && (0..first.len())
                .any(|column| rows[1..].iter().all(|(_, cells)| cells.get(column).is_some_and(has_figures)))
            && rows.len() > MIN_ROWS;
        let has_header = !first.iter().any(has_figures)
            && (is_ruled_off
                || heads_figures
                || (is_shouted(&first) && rows.iter().any(|(_, cells)| !is_shouted(cells))));
        let header = if has_header { rows.remove(0).1 } else { Vec::new() };
        if has_header || rows.len() >= MIN_ROWS {
            let title = lines[..at].iter().rev().take(2).find(|line| !is_rule(line)).map_or("", |line| bare(line));
            tables.push(Table { title, header, rows });
        }
        at += length;
    }
    tables
}
