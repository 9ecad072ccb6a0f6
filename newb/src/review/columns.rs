//! Two texts side by side. A long line wraps, so that no difference is out of sight.

use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use newb_core::whole_text::visible;
use similar::{DiffTag, TextDiff};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const OLD: Style = AnsiColor::Red.on_default();
const NEW: Style = AnsiColor::Green.on_default();
const CONTEXT_LINES: usize = 3;
/// Past this, the diff is still right, but no longer the shortest.
const PATIENCE: Duration = Duration::from_secs(1);
/// Two signs with their spaces, the rule with its spaces, and a last column that stays free.
const FRAME: usize = 8;
const MIN_COLUMN: usize = 8;

/// `-` marks the old lines that go, and `+` the new ones.
pub(crate) fn side_by_side(old: &str, new: &str, width: usize) -> String {
    let [old, new] = [old, new].map(|text| text.split_terminator('\n').map(visible).collect::<Vec<_>>());
    let [old, new] = [&old, &new].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
    let room = width.saturating_sub(FRAME).max(2 * MIN_COLUMN);
    let left = old.iter().map(|line| line.width()).max().unwrap_or(0).clamp(MIN_COLUMN, room / 2);
    let mut table = Table { widths: [left, room - left], rows: Vec::new() };
    table.add([Some(if old.is_empty() { "(none)" } else { "old" }), Some("new")], false);
    table.rows.push(format!("{}┼{}", "─".repeat(left + 3), "─".repeat(left.min(room - left) + 3)));
    let mut shown = 0;
    for change in TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new).grouped_ops(CONTEXT_LINES).concat() {
        let (tag, before, after) = change.as_tag_tuple();
        if before.start > shown && tag == DiffTag::Equal {
            table.add([Some("…"); 2], false);
        }
        shown = shown.max(before.end);
        for at in 0..before.len().max(after.len()) {
            table.add(
                [old[before.clone()].get(at).copied(), new[after.clone()].get(at).copied()],
                tag != DiffTag::Equal,
            );
        }
    }
    if shown < old.len() {
        table.add([Some("…"); 2], false);
    }
    table.rows.join("\n")
}

struct Table {
    widths: [usize; 2],
    rows: Vec<String>,
}

impl Table {
    fn add(&mut self, lines: [Option<&str>; 2], differ: bool) {
        let pieces = [0, 1].map(|side| lines[side].map(|line| wrap(line, self.widths[side])).unwrap_or_default());
        for at in 0..pieces[0].len().max(pieces[1].len()) {
            let [left, right] = [(0, '-', OLD), (1, '+', NEW)].map(|(side, sign, style)| {
                let piece = pieces[side].get(at);
                let (sign, style) = if differ && piece.is_some() { (sign, style) } else { (' ', Style::new()) };
                let piece = piece.map_or("", String::as_str);
                let padding = " ".repeat(self.widths[side].saturating_sub(piece.width()));
                format!("{style}{} {piece}{style:#}{padding}", if at == 0 { sign } else { ' ' })
            });
            self.rows.push(format!("{left} │ {right}").trim_end().to_owned());
        }
    }
}

fn wrap(line: &str, width: usize) -> Vec<String> {
    let (mut pieces, mut piece, mut used) = (Vec::new(), String::new(), 0);
    for character in line.chars() {
        let own = character.width().unwrap_or(0);
        if used + own > width {
            pieces.push(std::mem::take(&mut piece));
            used = 0;
        }
        piece.push(character);
        used += own;
    }
    pieces.push(piece);
    pieces
}
